# The choices of a character who is made from only a class and a level. Each class's keys replace those of `any`.
#
# `scores` go to the `abilities` in order, and each of the `improvements` adds two points.
# `armor`, `faster` (feet), `cantrips` and `toughness` (hit points for each level) are tables whose row holds until the next.
# `subclass`, `features`, `masteries`, `expertise`, `raises` and `extra_spells` add up their rows.
# `prepared` is a count for each level, or a formula. That many `spells` are taken, from each spell level in turn.
# The first of the `species` is the default. One `raises` scores, and the `free` best others, by a point for each mention.
- name: any
  improvements: [4, 8, 12, 16, 19]
  2014:
    scores: [15, 14, 13, 12, 10, 8]
    when_small: {Greataxe: Battleaxe, Longbow: Shortbow}
    species:
      Human: {free: 6}
      Dwarf: {raises: [constitution, constitution, wisdom], toughness: 1}
      High Elf: {raises: [dexterity, dexterity, intelligence], skills: [Perception]}
      Halfling: {raises: [dexterity, dexterity, charisma]}
      Rock Gnome: {raises: [intelligence, intelligence, constitution]}
      Half-Elf: {raises: [charisma, charisma], free: 2}
      Half-Orc: {raises: [strength, strength, constitution], skills: [Intimidation]}
      Tiefling: {raises: [charisma, charisma, intelligence]}
      Black Dragonborn: &dragonborn {raises: [strength, strength, charisma]}
      Blue Dragonborn: *dragonborn
      Brass Dragonborn: *dragonborn
      Bronze Dragonborn: *dragonborn
      Copper Dragonborn: *dragonborn
      Gold Dragonborn: *dragonborn
      Green Dragonborn: *dragonborn
      Red Dragonborn: *dragonborn
      Silver Dragonborn: *dragonborn
      White Dragonborn: *dragonborn
  2024:
    scores: [16, 15, 14, 12, 10, 8]
    feats: [Alert]
    species: {Human: {}, Dwarf: {toughness: 1}, Drow Elf: &elf {skills: [Perception]}, High Elf: *elf, Wood Elf: *elf,
      Halfling: {}, Forest Gnome: {}, Rock Gnome: {}, Orc: {}, Abyssal Tiefling: {}, Chthonic Tiefling: {}, Infernal Tiefling: {},
      Cloud Goliath: {}, Fire Goliath: {}, Frost Goliath: {}, Hill Goliath: {}, Stone Goliath: {}, Storm Goliath: {},
      Black Dragonborn: {}, Blue Dragonborn: {}, Brass Dragonborn: {}, Bronze Dragonborn: {}, Copper Dragonborn: {},
      Gold Dragonborn: {}, Green Dragonborn: {}, Red Dragonborn: {}, Silver Dragonborn: {}, White Dragonborn: {}}
- name: barbarian
  names: [Korga, Ulfric, Brenna, Thokk]
  hit_die: 12
  abilities: [strength, constitution, dexterity, wisdom, charisma, intelligence]
  raises: {20: [strength, strength, strength, strength, constitution, constitution, constitution, constitution]}
  skills: [Athletics, Intimidation, Perception, Survival]
  faster: {5: 10}
  attacks: [Greataxe, Handaxe, Javelin]
  subclass: {3: [Berserker]}
  2024: {masteries: {1: [Greataxe, Handaxe], 4: [Javelin]}}
- name: bard
  names: [Lark, Fennick, Isolde, Tamsin]
  hit_die: 8
  abilities: [charisma, dexterity, constitution, wisdom, intelligence, strength]
  skills: [Acrobatics, Deception, Perception, Performance, Persuasion]
  armor: &light {1: {name: Leather armour, base: 11}, 3: {name: Studded leather, base: 12}}
  supplies: &bolts {bolt: 20}
  subclass: {3: [Lore]}
  cantrips: &few_cantrips {1: 2, 4: 3, 10: 4}
  spells: [Vicious Mockery, Starry Wisp, True Strike,
    Healing Word, Dissonant Whispers, Faerie Fire, Thunderwave, Hideous Laughter, Cure Wounds, Bane,
    Shatter, Hold Person, Heat Metal, Invisibility, Lesser Restoration, Hypnotic Pattern, Mass Healing Word, Dispel Magic,
    Bestow Curse, Stinking Cloud, Greater Invisibility, Polymorph, Freedom of Movement, Mass Cure Wounds, Hold Monster,
    Irresistible Dance, Arcane Sword, Regenerate, Power Word Stun, Foresight, Power Word Kill]
  2014:
    attacks: [Rapier, Light Crossbow, Dagger]
    expertise: {3: [Performance, Persuasion], 10: [Deception, Perception]}
    prepared: [4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 15, 16, 18, 19, 19, 20, 22, 22, 22]
  2024:
    attacks: [Dagger, Light Crossbow]
    expertise: {2: [Performance, Persuasion], 9: [Deception, Perception]}
    prepared: &full [4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 16, 17, 17, 18, 18, 19, 20, 21, 22]
- name: cleric
  names: [Maren, Osric, Thessaly, Aldous]
  hit_die: 8
  abilities: [wisdom, constitution, dexterity, strength, charisma, intelligence]
  skills: [Insight, Medicine, Persuasion, Religion]
  armor: {1: {name: Scale mail and a shield, base: 16, dexterity: 2}, 5: {name: Half plate and a shield, base: 17, dexterity: 2}}
  attacks: [Mace, Light Crossbow]
  supplies: *bolts
  cantrips: &cantrips {1: 3, 4: 4, 10: 5}
  spells: [Sacred Flame, Guidance, Spare the Dying, Resistance,
    Healing Word, Guiding Bolt, Bless, Cure Wounds, Shield of Faith, Inflict Wounds, Bane, Protection from Evil and Good,
    Spiritual Weapon, Hold Person, Aid, Prayer of Healing, Blindness/Deafness, Silence, Warding Bond,
    Spirit Guardians, Mass Healing Word, Dispel Magic, Bestow Curse, Protection from Energy, Banishment, Freedom of Movement,
    Flame Strike, Insect Plague, Heal, Blade Barrier, Fire Storm, Divine Word, Holy Aura, Mass Heal]
  2014: {subclass: {1: [Life]}, prepared: "@wis+@level"}
  2024: {subclass: {3: [Life]}, prepared: *full, features: {7: [Potent Spellcasting]}}
- name: druid
  names: [Rowan, Sorrel, Ysolt, Bracken]
  hit_die: 8
  abilities: [wisdom, constitution, dexterity, intelligence, charisma, strength]
  skills: [Animal Handling, Nature, Perception, Survival]
  armor: {1: {name: Leather armour and a shield, base: 13}, 3: {name: Studded leather and a shield, base: 14}}
  attacks: [Quarterstaff, Sling]
  supplies: {bullet: 20}
  cantrips: *few_cantrips
  spells: [Produce Flame, Shillelagh, Guidance, Starry Wisp, Poison Spray,
    Healing Word, Entangle, Thunderwave, Faerie Fire, Cure Wounds, Ice Knife, Charm Person,
    Flaming Sphere, Heat Metal, Hold Person, Lesser Restoration, Pass without Trace, Call Lightning, Conjure Animals,
    Dispel Magic, Sleet Storm, Ice Storm, Blight, Polymorph, Wall of Fire, Mass Cure Wounds, Insect Plague,
    Sunbeam, Heal, Fire Storm, Sunburst, Foresight]
  2014: {subclass: {2: [Land]}, prepared: "@wis+@level", features: {3: [Mountain Land]}}
  2024: {subclass: {3: [Land]}, prepared: *full, features: {3: [Arid Land], 7: [Potent Spellcasting]}}
- name: fighter
  names: [Garrick, Hilde, Corvin, Petra]
  hit_die: 10
  abilities: [strength, constitution, dexterity, wisdom, charisma, intelligence]
  improvements: [4, 6, 8, 12, 14, 16, 19]
  skills: [Athletics, Intimidation, Perception, Survival]
  armor:
    1: {name: "Chain mail and a shield, with Defense", base: 19, dexterity: 0}
    5: {name: "Splint and a shield, with Defense", base: 20, dexterity: 0}
    8: {name: "Plate and a shield, with Defense", base: 21, dexterity: 0}
  attacks: [Longsword, Javelin, Longbow]
  supplies: {arrow: 20}
  subclass: {3: [Champion]}
  2014: {features: {1: [Defense], 10: [Dueling]}}
  2024: {features: {1: [Defense], 7: [Archery]}, masteries: {1: [Longsword, Javelin, Longbow]}}
- name: monk
  names: [Suri, Tenzo, Ilan, Mei]
  hit_die: 8
  abilities: [dexterity, wisdom, constitution, strength, intelligence, charisma]
  skills: [Acrobatics, Athletics, Insight, Stealth]
  faster: {2: 10, 6: 15, 10: 20, 14: 25, 18: 30}
  attacks: [Quarterstaff, Dart]
  subclass: {3: [Open Hand]}
  2024: {raises: {20: [dexterity, dexterity, dexterity, dexterity, wisdom, wisdom, wisdom, wisdom]}}
- name: paladin
  names: [Aurel, Seraphine, Godwin, Elowen]
  hit_die: 10
  abilities: [strength, charisma, constitution, wisdom, dexterity, intelligence]
  skills: [Athletics, Insight, Persuasion, Religion]
  armor:
    1: {name: Chain mail and a shield, base: 18, dexterity: 0}
    2: {name: "Chain mail and a shield, with Defense", base: 19, dexterity: 0}
    5: {name: "Splint and a shield, with Defense", base: 20, dexterity: 0}
    8: {name: "Plate and a shield, with Defense", base: 21, dexterity: 0}
  attacks: [Longsword, Javelin]
  subclass: {3: [Devotion]}
  features: {2: [Defense]}
  spells: [Bless, Cure Wounds, Shield of Faith, Divine Favor, Searing Smite, Heroism, Command,
    Aid, Branding Smite, Shining Smite, Lesser Restoration, Find Steed, Protection from Poison, Magic Weapon,
    Revivify, Dispel Magic, Remove Curse, Banishment, Death Ward, Dispel Evil and Good]
  2014: {prepared: "@cha+@level/2"}
  2024:
    masteries: {1: [Longsword, Javelin]}
    prepared: &half [2, 3, 4, 5, 6, 6, 7, 7, 9, 9, 10, 10, 11, 11, 12, 12, 14, 14, 15, 15]
- name: ranger
  names: [Ash, Kestrel, Doran, Linnet]
  hit_die: 10
  abilities: [dexterity, wisdom, constitution, strength, intelligence, charisma]
  skills: [Athletics, Nature, Perception, Stealth, Survival]
  armor: {1: {name: Studded leather, base: 12}}
  attacks: [Longbow, Shortsword, Scimitar]
  supplies: &arrows {arrow: 40}
  subclass: {3: [Hunter]}
  spells: [Hunter's Mark, Cure Wounds, Ensnaring Strike, Entangle, Animal Friendship, Fog Cloud,
    Lesser Restoration, Pass without Trace, Barkskin, Silence, Aid, Conjure Animals, Protection from Energy, Dispel Magic,
    Stoneskin, Freedom of Movement, Conjure Woodland Beings, Greater Restoration]
  2014:
    features: {2: [Archery], 3: [Colossus Slayer], 7: [Steel Will], 11: [Volley], 15: [Evasion]}
    prepared: [0, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11]
  2024:
    features: {2: [Archery], 3: [Colossus Slayer], 7: [Multiattack Defense]}
    masteries: {1: [Longbow, Shortsword]}
    expertise: {2: [Perception], 9: [Stealth, Survival]}
    faster: {6: 10}
    prepared: *half
- name: rogue
  names: [Vesper, Nix, Calloway, Sable]
  hit_die: 8
  abilities: [dexterity, constitution, wisdom, charisma, intelligence, strength]
  improvements: [4, 8, 10, 12, 16, 19]
  skills: [Acrobatics, Deception, Investigation, Perception, Sleight of Hand, Stealth]
  expertise: {1: [Stealth, Sleight of Hand], 6: [Acrobatics, Perception]}
  armor: *light
  attacks: [Rapier, Shortbow, Dagger]
  supplies: *arrows
  subclass: {3: [Thief]}
  2024: {masteries: {1: [Rapier, Shortbow]}}
- name: sorcerer
  names: [Ember, Zarek, Liora, Cinder]
  hit_die: 6
  abilities: [charisma, constitution, dexterity, wisdom, intelligence, strength]
  skills: [Arcana, Deception, Intimidation, Persuasion]
  attacks: [Dagger, Light Crossbow]
  supplies: *bolts
  cantrips: {1: 4, 4: 5, 10: 6}
  spells: [Fire Bolt, Ray of Frost, Shocking Grasp, Acid Splash, Chill Touch, Poison Spray,
    Burning Hands, Shield, Magic Missile, Thunderwave, Sleep, Ice Knife, Scorching Ray, Hold Person, Shatter, Blur, Web,
    Fireball, Counterspell, Haste, Lightning Bolt, Greater Invisibility, Wall of Fire, Ice Storm, Cone of Cold, Hold Monster,
    Disintegrate, Chain Lightning, Fire Storm, Sunburst, Meteor Swarm]
  2014:
    subclass: {1: [Draconic]}
    toughness: {1: 1}
    features: {3: [Quickened Spell, Twinned Spell], 6: [Fire Affinity], 10: [Heightened Spell], 17: [Careful Spell]}
    prepared: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 12, 13, 13, 14, 14, 15, 15, 15, 15]
  2024:
    subclass: {3: [Draconic]}
    toughness: {3: 1}
    features:
      2: [Quickened Spell, Careful Spell]
      6: [Fire Affinity]
      10: [Heightened Spell, Twinned Spell]
      17: [Empowered Spell, Subtle Spell]
    prepared: [2, 4, 6, 7, 9, 10, 11, 12, 14, 15, 16, 16, 17, 17, 18, 18, 19, 20, 21, 22]
- name: warlock
  names: [Morwen, Silas, Thorne, Hesper]
  hit_die: 8
  abilities: [charisma, constitution, dexterity, wisdom, intelligence, strength]
  skills: [Arcana, Deception, Intimidation, Investigation]
  armor: *light
  attacks: [Dagger, Light Crossbow]
  supplies: *bolts
  cantrips: *few_cantrips
  prepared: [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15]
  spells: [Eldritch Blast, Chill Touch, Poison Spray, True Strike,
    Hex, Hellish Rebuke, Charm Person, Protection from Evil and Good, Bane, Hold Person, Shatter, Invisibility,
    Ray of Enfeeblement, Counterspell, Hypnotic Pattern, Vampiric Touch, Dispel Magic, Blight, Banishment, Hold Monster]
  extra_spells:
    11: [{name: Circle of Death, uses: 1}]
    13: [{name: Finger of Death, uses: 1}]
    15: [{name: Power Word Stun, uses: 1}]
    17: [{name: Power Word Kill, uses: 1}]
  2014:
    subclass: {1: [Fiend]}
    extra_spells:
      1: [Burning Hands]
      3: [Scorching Ray]
      5: [Fireball]
      11: [{name: Circle of Death, uses: 1}]
      13: [{name: Finger of Death, uses: 1}]
      15: [{name: Power Word Stun, uses: 1}]
      17: [{name: Power Word Kill, uses: 1}]
    # The patron's three spells count among those that it knows.
    prepared: [1, 2, 2, 3, 3, 4, 5, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12]
    features:
      2: [Agonizing Blast, Fiendish Vigor]
      3: [Pact of the Tome]
      5: [Repelling Blast]
      7: [Armor of Shadows]
      9: [Ascendant Step]
      12: [Eldritch Spear]
      15: [Master of Myriad Forms]
      18: [Devil's Sight]
  2024:
    subclass: {3: [Fiend]}
    features:
      1: [Eldritch Mind]
      2: [Agonizing Blast, Fiendish Vigor]
      5: [Repelling Blast, Ascendant Step]
      7: [Armor of Shadows]
      9: [Pact of the Tome]
      12: [Gift of the Protectors]
      15: [Master of Myriad Forms]
      18: [Devil's Sight]
- name: wizard
  names: [Quill, Elspeth, Orrin, Nimue]
  hit_die: 6
  abilities: [intelligence, constitution, dexterity, wisdom, charisma, strength]
  skills: [Arcana, History, Insight, Investigation]
  attacks: [Dagger, Light Crossbow]
  supplies: *bolts
  cantrips: *cantrips
  spells: [Fire Bolt, Ray of Frost, Shocking Grasp, Acid Splash, Chill Touch,
    Magic Missile, Shield, Mage Armor, Burning Hands, Sleep, Thunderwave, Scorching Ray, Web, Shatter, Hold Person, Blur,
    Fireball, Counterspell, Lightning Bolt, Haste, Hypnotic Pattern, Ice Storm, Greater Invisibility, Polymorph, Wall of Fire,
    Cone of Cold, Hold Monster, Cloudkill, Chain Lightning, Disintegrate, Finger of Death, Sunburst, Maze, Meteor Swarm, Foresight]
  2014: {subclass: {2: [Evocation]}, prepared: "@int+@level"}
  2024:
    subclass: {3: [Evocation]}
    expertise: {2: [Arcana]}
    prepared: [4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 16, 17, 18, 19, 21, 22, 23, 24, 25]
