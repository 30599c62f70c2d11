thatch-nipper:
  name: Thatch Nipper
  size: Tiny
  type: beast
  challenge: 0
  armor_class: 12
  hit_dice: 1d4+1
  speed: 25 ft., climb 25 ft.
  senses: darkvision 30 ft.
  abilities: {strength: 3, dexterity: 15, constitution: 12, intelligence: 2, wisdom: 11, charisma: 5}
  attacks:
    - {name: Nip, to_hit: +4, reach: 5, damage: 1, damage_type: piercing}
  texts:
    - {section: description, text: "A whiskered roof pest that steals buttons. Where you see one, thirty are listening."}

ditch-robber:
  name: Ditch Robber
  size: Medium
  type: humanoid
  challenge: 1/8
  armor_class: 11
  armor_notes: quilted coat
  hit_dice: 2d8+1
  speed: 30 ft.
  languages: Common
  abilities: {strength: 12, dexterity: 11, constitution: 11, intelligence: 9, wisdom: 10, charisma: 9}
  supplies: {stone: 8}
  attacks:
    - {name: Hedge Bill, to_hit: +3, reach: 5, damage: 1d6+1, two_handed_damage: 1d8+1, damage_type: slashing}
    - {name: Sling, to_hit: +2, range: 30/120, damage: 1d4, damage_type: bludgeoning, ammo: stone}
  features:
    - {name: In It for the Money, triggers: [{on: turn-start, when: [round > 1], nodes: [{kind: remark}]}]}
  texts:
    - {section: trait, name: In It for the Money, text: "It runs once half of its gang is down."}

cinder-moth:
  name: Cinder Moth
  size: Small
  type: elemental
  challenge: 1/8
  armor_class: 13
  hit_dice: 2d6-1
  speed: 5 ft., fly 40 ft.
  senses: blindsight 20 ft.
  abilities: {strength: 4, dexterity: 16, constitution: 9, intelligence: 2, wisdom: 10, charisma: 6}
  immunities: [fire]
  vulnerabilities: [cold]
  attacks:
    - {name: Smouldering Wing, to_hit: +4, reach: 5, damage: 1d4+1, damage_type: fire}
  features:
    - {name: Drawn to Flame, triggers: [{on: turn-start, when: [round = 1], nodes: [{kind: remark}]}]}
  texts:
    - {section: trait, name: Drawn to Flame, text: "It goes first for whoever carries a light."}

burrowkin-sneak:
  name: Burrowkin Sneak
  size: Small
  type: humanoid
  tags: burrowkin
  challenge: 1/4
  armor_class: 13
  hit_dice: 3d6
  speed: 30 ft., burrow 10 ft.
  senses: darkvision 60 ft.
  languages: Common, Burrow Cant
  skills: {Stealth: 5}
  abilities: {strength: 8, dexterity: 16, constitution: 10, intelligence: 11, wisdom: 9, charisma: 8}
  attacks:
    - {name: Root Knife, to_hit: +5, reach: 5, damage: 1d4+3, damage_type: piercing}
    - name: Fistful of Grit
      range: 10
      takes: bonus-action
      uses: 1
      save: {ability: dexterity, dc: 11, condition: blinded, rounds: 1}
      notes: It flings dirt at one creature's eyes.

bramble-hound:
  name: Bramble Hound
  size: Medium
  type: plant
  challenge: 1/2
  armor_class: 13
  armor_notes: thorns
  hit_dice: 4d8+4
  speed: 40 ft.
  senses: tremorsense 30 ft.
  abilities: {strength: 14, dexterity: 13, constitution: 12, intelligence: 3, wisdom: 12, charisma: 5}
  resistances: [piercing]
  vulnerabilities: [fire]
  condition_immunities: [blinded, deafened]
  attacks:
    - name: Snagging Bite
      to_hit: +4
      reach: 5
      damage: 1d8+2
      damage_type: piercing
      save: {ability: strength, dc: 12, condition: prone}
      notes: Its thorns catch, and drag the target off its feet.

barrow-drudge:
  name: Barrow Drudge
  size: Medium
  type: undead
  challenge: 1/2
  armor_class: 10
  hit_dice: 4d8+8
  speed: 25 ft.
  senses: darkvision 60 ft.
  abilities: {strength: 15, dexterity: 8, constitution: 14, intelligence: 4, wisdom: 7, charisma: 5}
  immunities: [poison]
  vulnerabilities: [radiant]
  condition_immunities: [exhaustion, frightened, poisoned]
  attacks:
    - {name: Grave Spade, to_hit: +4, reach: 5, damage: 1d6+2 bludgeoning + 1d4 necrotic}
  texts:
    - {section: description, text: "It was buried to dig its lord's tomb for ever, and takes the living for loose earth."}

hedge-hexer:
  name: Hedge Hexer
  size: Medium
  type: humanoid
  challenge: 1
  armor_class: 12
  hit_dice: 6d8
  speed: 30 ft.
  languages: Common, Sylvan
  abilities: {strength: 9, dexterity: 14, constitution: 11, intelligence: 12, wisdom: 16, charisma: 12}
  saves: {wisdom: 5}
  counters: {Charm knot: 3}
  spells: [{name: Bane, uses: 1}, {name: Faerie Fire, uses: 1}, Druidcraft]
  spell_ability: wisdom
  defenses:
    - {name: Turn Aside, armor_class: +3, cost: Charm knot}
  attacks:
    - {name: Nettle Spark, to_hit: +5, range: 60, damage: 2d6+1, damage_type: poison, properties: [spell, ranged]}
    - name: Knotted Roots
      properties: [spell]
      range: 60
      save: {ability: strength, dc: 13, condition: restrained, rounds: 10, repeat: true}
      cost: Charm knot
      concentration: true
      notes: It pulls a knot tight, and roots close on one creature's ankles.
    - {name: Poultice, healing: 2d4+3, takes: bonus-action, cost: Charm knot}

well-lurker:
  name: Well Lurker
  size: Medium
  type: ooze
  challenge: 1
  armor_class: 9
  hit_dice: 5d8+15
  speed: 15 ft., climb 15 ft., swim 30 ft.
  senses: blindsight 40 ft.
  abilities: {strength: 15, dexterity: 8, constitution: 16, intelligence: 1, wisdom: 8, charisma: 2}
  resistances: [acid, cold]
  condition_immunities: [blinded, charmed, deafened, frightened, prone]
  attacks:
    - name: Wet Rope
      to_hit: +4
      reach: 15
      damage: 1d6+2 bludgeoning + 1d6 acid
      nodes:
        - {kind: attack, then: [{kind: save, ability: strength, dc: 12, then: [{kind: effect, condition: grappled, escape: 12}]}]}
  texts:
    - {section: trait, name: Still Water, text: "Until it moves, it passes for the water at the bottom of a shaft."}

lantern-spider:
  name: Lantern Spider
  size: Large
  type: monstrosity
  challenge: 2
  armor_class: 14
  hit_dice: 6d10+6
  speed: 30 ft., climb 30 ft.
  senses: darkvision 60 ft.
  skills: {Stealth: 5}
  abilities: {strength: 13, dexterity: 17, constitution: 13, intelligence: 4, wisdom: 12, charisma: 11}
  attacks:
    - name: Fangs
      to_hit: +5
      reach: 5
      damage: 1d10+3
      damage_type: piercing
      save: {ability: constitution, dc: 12, damage: 3d4, damage_type: poison}
    - name: Beckoning Glow
      area: 20 ft radius
      recharge: 6
      save: {ability: wisdom, dc: 12, condition: charmed, rounds: 1}
      notes: Its belly shines like a window of home. Those who fail walk toward it.

free-company-sergeant:
  name: Free Company Sergeant
  size: Medium
  type: humanoid
  challenge: 2
  armor_class: 16
  armor_notes: brigandine and buckler
  hit_dice: 7d8+14
  speed: 30 ft.
  languages: Common
  skills: {Athletics: 5, Intimidation: 3}
  abilities: {strength: 16, dexterity: 12, constitution: 14, intelligence: 10, wisdom: 12, charisma: 13}
  attacks_per_action: 2
  supplies: {bolt: 10}
  defenses:
    - {name: Buckler, against: [melee], armor_class: +2}
  attacks:
    - {name: Falchion, to_hit: +5, reach: 5, damage: 1d8+3, damage_type: slashing}
    - {name: Latch Crossbow, to_hit: +3, range: 60/240, damage: 1d10+1, damage_type: piercing, capacity: 1, ammo: bolt}

kiln-drake:
  name: Kiln Drake
  size: Medium
  type: dragon
  challenge: 3
  armor_class: 15
  armor_notes: glazed scales
  hit_dice: 9d8+18
  speed: 30 ft., fly 50 ft.
  senses: darkvision 60 ft.
  languages: understands Draconic
  abilities: {strength: 17, dexterity: 12, constitution: 15, intelligence: 7, wisdom: 11, charisma: 10}
  saves: {constitution: 4}
  immunities: [fire]
  attacks_per_action: 2
  attacks:
    - {name: Hot Jaws, to_hit: +5, reach: 5, damage: 1d8+3 piercing + 1d4 fire}
    - name: Kiln Breath
      damage: 5d6
      damage_type: fire
      area: 20 ft cone
      save: {ability: dexterity, dc: 12}
      recharge: 5
      notes: The air in front of it turns white.

mourning-veil:
  name: Mourning Veil
  size: Medium
  type: undead
  challenge: 3
  armor_class: 13
  hit_dice: 9d8
  speed: fly 35 ft. (hover)
  senses: darkvision 60 ft.
  languages: those it knew in life
  abilities: {strength: 4, dexterity: 16, constitution: 10, intelligence: 10, wisdom: 13, charisma: 16}
  resistances: [cold, "bludgeoning, piercing and slashing from nonmagical attacks that aren't silvered"]
  immunities: [necrotic, poison]
  condition_immunities: [exhaustion, grappled, poisoned, prone, restrained]
  attacks:
    - {name: Cold Hem, to_hit: +5, reach: 5, damage: 3d6+3, damage_type: necrotic}
    - name: Keening
      damage: 2d8
      damage_type: psychic
      area: 30 ft radius
      save: {ability: wisdom, dc: 13, condition: frightened, rounds: 10, repeat: true}
      uses: 1
      notes: It sings the name of someone whom each listener has lost.

millstone-warden:
  name: Millstone Warden
  size: Large
  type: construct
  challenge: 4
  armor_class: 16
  hit_dice: 8d10+24
  speed: 25 ft.
  senses: blindsight 30 ft.
  abilities: {strength: 19, dexterity: 7, constitution: 17, intelligence: 3, wisdom: 10, charisma: 1}
  resistances: ["piercing and slashing from nonmagical attacks that aren't adamantine"]
  immunities: [poison, psychic]
  vulnerabilities: [thunder]
  condition_immunities: [charmed, exhaustion, frightened, paralyzed, poisoned]
  attacks_per_action: 2
  attacks:
    - {name: Grinding Fist, to_hit: +6, reach: 5, damage: 2d6+4, damage_type: bludgeoning}
    - name: Roll Through
      damage: 4d8
      damage_type: bludgeoning
      area: 30 ft line
      save: {ability: dexterity, dc: 14, condition: prone}
      recharge: 6
      notes: It tips onto its rim and rolls to the end of the line.

thorn-court-duellist:
  name: Thorn Court Duellist
  size: Medium
  type: fey
  challenge: 5
  armor_class: 17
  hit_dice: 14d8+14
  speed: 40 ft.
  senses: darkvision 60 ft.
  languages: Common, Sylvan
  proficiency_bonus: 3
  skills: {Acrobatics: 8, Deception: 6}
  abilities: {strength: 11, dexterity: 20, constitution: 12, intelligence: 13, wisdom: 12, charisma: 17}
  saves: {dexterity: 8, charisma: 6}
  condition_immunities: [charmed]
  attacks_per_action: 3
  defenses:
    - {name: Bow and Turn, against: [melee], armor_class: +3}
  attacks:
    - {name: Briar Foil, to_hit: +8, reach: 5, damage: 1d6+5 piercing + 1d4 poison, properties: [magical]}
    - name: Cutting Remark
      range: 30
      takes: bonus-action
      damage: 1d8
      damage_type: psychic
      save: {ability: charisma, dc: 14, half: false}
  features:
    - {name: Bound by Manners, triggers: [{on: turn-start, when: [round = 1], nodes: [{kind: remark}]}]}
  texts:
    - {section: trait, name: Bound by Manners, text: "It never strikes a creature that has not yet had a turn."}

scree-giant:
  name: Scree Giant
  size: Huge
  type: giant
  challenge: 6
  armor_class: 14
  hit_dice: 12d12+48
  speed: 40 ft., climb 30 ft.
  languages: Giant
  proficiency_bonus: 3
  abilities: {strength: 22, dexterity: 10, constitution: 18, intelligence: 8, wisdom: 11, charisma: 8}
  saves: {constitution: 7}
  attacks_per_action: 2
  attacks:
    - {name: Pine Trunk, to_hit: +9, reach: 15, damage: 4d6+6, damage_type: bludgeoning}
    - name: Kick the Slope
      damage: 6d6
      damage_type: bludgeoning
      area: 40 ft cone
      save: {ability: strength, dc: 15, condition: prone}
      recharge: 5
      notes: Half a hillside comes down.

tallyman-of-the-pit:
  name: Tallyman of the Pit
  size: Medium
  type: fiend
  challenge: 7
  armor_class: 16
  hit_dice: 15d8+45
  speed: 30 ft., fly 30 ft.
  senses: truesight 30 ft.
  languages: every language that a debt was ever written in
  proficiency_bonus: 3
  abilities: {strength: 14, dexterity: 16, constitution: 16, intelligence: 19, wisdom: 15, charisma: 17}
  saves: {intelligence: 7, wisdom: 5}
  resistances: [cold, "bludgeoning, piercing and slashing from nonmagical attacks"]
  immunities: [fire, poison]
  features: [magic-resistance]
  condition_immunities: [charmed, poisoned]
  attacks_per_action: 2
  attacks:
    - {name: Iron Quill, to_hit: +7, reach: 5, range: 30/90, damage: 2d6+4 piercing + 2d8 fire, properties: [magical, thrown]}
    - name: Call in the Debt
      range: 60
      damage: 5d8
      damage_type: psychic
      save: {ability: charisma, dc: 15, condition: stunned, rounds: 1}
      recharge: 5
      notes: It reads out, to the penny, what one creature owes.
    - {name: Late Fee, takes: reaction, range: 30, damage: 2d6, damage_type: fire, save: {ability: dexterity, dc: 15, half: false}, notes: "When a creature that it can see walks away from it."}

dawn-bell-herald:
  name: Dawn Bell Herald
  size: Large
  type: celestial
  challenge: 8
  armor_class: 18
  hit_dice: 14d10+42
  speed: 30 ft., fly 70 ft.
  senses: darkvision 120 ft.
  languages: Celestial, Common
  proficiency_bonus: 3
  abilities: {strength: 20, dexterity: 14, constitution: 17, intelligence: 13, wisdom: 18, charisma: 19}
  saves: {wisdom: 7, charisma: 7}
  resistances: [necrotic, radiant]
  immunities: [thunder]
  condition_immunities: [charmed, deafened, frightened]
  attacks_per_action: 2
  attacks:
    - {name: Clapper Mace, to_hit: +8, reach: 10, damage: 2d8+5 bludgeoning + 3d6 radiant, properties: [magical]}
    - {name: Peal, damage: 8d6, damage_type: thunder, area: 20 ft radius, save: {ability: constitution, dc: 15, condition: deafened, rounds: 2}, recharge: 6}
    - {name: First Light, healing: 3d8+4, takes: bonus-action, uses: 2}

choir-under-the-lake:
  name: Choir Under the Lake
  size: Huge
  type: aberration
  challenge: 10
  armor_class: 15
  hit_dice: 17d12+68
  speed: 15 ft., swim 50 ft.
  senses: blindsight 90 ft.
  languages: speaks in the voices of the drowned
  proficiency_bonus: 4
  abilities: {strength: 20, dexterity: 10, constitution: 19, intelligence: 16, wisdom: 14, charisma: 20}
  saves: {constitution: 8, wisdom: 6}
  resistances: [cold, psychic]
  condition_immunities: [blinded, prone]
  attacks_per_action: 3
  legendary_actions: 2
  legendary_resistance: 1
  attacks:
    - name: Pale Arm
      to_hit: +9
      reach: 20
      damage: 2d8+5
      damage_type: bludgeoning
      nodes:
        - {kind: attack, then: [{kind: save, ability: strength, dc: 16, then: [{kind: effect, condition: grappled, escape: 16}]}]}
    - {name: Drowning Hymn, damage: 7d8, damage_type: psychic, area: 40 ft radius, save: {ability: wisdom, dc: 17}, recharge: 6}
    - {name: Solo, legendary: 1, range: 90, damage: 2d8, damage_type: psychic, save: {ability: wisdom, dc: 17, half: false}, notes: "One mouth sings for one listener."}
    - {name: Undertow, lair: true, area: 20 ft radius, save: {ability: strength, dc: 15, condition: prone}, notes: "The shallows rush out from under everyone's feet."}

winter-regent:
  name: Winter Regent
  size: Medium
  type: undead
  challenge: 13
  armor_class: 18
  armor_notes: rimed plate
  hit_dice: 24d8+96
  speed: 30 ft.
  senses: darkvision 120 ft.
  languages: Common, and the speech of a kingdom under the ice
  proficiency_bonus: 5
  abilities: {strength: 21, dexterity: 12, constitution: 18, intelligence: 16, wisdom: 17, charisma: 20}
  saves: {constitution: 9, wisdom: 8, charisma: 10}
  resistances: [necrotic, "bludgeoning, piercing and slashing from nonmagical attacks"]
  immunities: [cold, poison]
  condition_immunities: [charmed, exhaustion, frightened, poisoned]
  attacks_per_action: 2
  legendary_actions: 3
  legendary_resistance: 2
  attacks:
    - {name: Sword of State, to_hit: +10, reach: 5, damage: 2d8+5 slashing + 3d6 cold, properties: [magical]}
    - {name: Long Night, damage: 9d8, damage_type: cold, area: 30 ft radius, save: {ability: constitution, dc: 18}, recharge: 6}
    - {name: Icicle, legendary: 1, to_hit: +10, range: 90, damage: 2d6+5, damage_type: cold, properties: [spell, ranged]}
    - {name: Kneel, legendary: 2, area: 20 ft radius, save: {ability: charisma, dc: 18, condition: prone}, notes: "It is still used to being obeyed."}

stormglass-wyrm:
  name: Stormglass Wyrm
  size: Gargantuan
  type: dragon
  challenge: 18
  armor_class: 20
  armor_notes: scales of fused sand
  hit_dice: 18d20+108
  speed: 40 ft., burrow 30 ft., fly 90 ft.
  senses: blindsight 40 ft., darkvision 120 ft.
  languages: Common, Draconic
  proficiency_bonus: 6
  skills: {Perception: 9}
  abilities: {strength: 26, dexterity: 13, constitution: 22, intelligence: 15, wisdom: 16, charisma: 18}
  saves: {dexterity: 7, constitution: 12, wisdom: 9}
  resistances: [fire]
  immunities: [lightning]
  vulnerabilities: [thunder]
  condition_immunities: [frightened, paralyzed]
  attacks_per_action: 3
  legendary_actions: 3
  legendary_resistance: 3
  attacks:
    - {name: Glass Talon, to_hit: +14, reach: 10, damage: 3d8+8 slashing + 1d10 lightning}
    - name: Forked Breath
      damage: 14d8
      damage_type: lightning
      area: 100 ft line
      save: {ability: dexterity, dc: 20}
      recharge: 5
      notes: The bolt can be seen climbing its throat, a moment before.
    - {name: Tail Sweep, legendary: 1, to_hit: +14, reach: 20, damage: 2d10+8, damage_type: bludgeoning, save: {ability: strength, dc: 20, condition: prone}}
    - {name: Shed Splinters, legendary: 2, damage: 4d6, damage_type: piercing, area: 20 ft radius, save: {ability: dexterity, dc: 20}}
  texts:
    - {section: legendary, text: "It acts as another creature's turn ends, and has all three back as its own begins."}
    - {section: description, text: "It hatches where lightning strikes a dune, and spends its life looking for the storm that did it."}

# Ready-made characters

maud-harrowgate:
  name: Maud Harrowgate
  side: players
  classes: {fighter: 5}
  subclass: Champion
  species: Human
  type: humanoid
  tags: human fighter
  armor_class: 19
  armor_notes: splint, shield
  hit_points: 49
  speed: 30 ft.
  abilities: {strength: 18, dexterity: 12, constitution: 16, intelligence: 9, wisdom: 13, charisma: 11}
  skills: {Athletics: 7, Perception: 4}
  features: [Dueling]
  supplies: {bolt: 20}
  attacks: [Longsword, Javelin, Light Crossbow]
  notes: A fighter, and the simplest to play. Stand in front, and attack twice a turn.

brother-oswin:
  name: Brother Oswin
  side: players
  classes: {cleric: 5}
  subclass: Life
  species: Dwarf
  type: humanoid
  tags: dwarf cleric
  armor_class: 18
  armor_notes: chain mail, shield
  hit_points: 43
  speed: 25 ft.
  senses: darkvision 60 ft.
  abilities: {strength: 14, dexterity: 9, constitution: 16, intelligence: 10, wisdom: 18, charisma: 12}
  skills: {Insight: 7, Medicine: 7}
  attacks: [Mace]
  spells: [Sacred Flame, Guidance, Spare the Dying, Guiding Bolt, Healing Word, Shield of Faith, Hold Person, Spirit Guardians, Mass Healing Word]
  notes: A cleric in heavy armour. Bless the party, and get the fallen back on their feet.

tansy-quickstep:
  name: Tansy Quickstep
  side: players
  classes: {rogue: 5}
  subclass: Thief
  species: Halfling
  type: humanoid
  tags: halfling rogue
  armor_class: 16
  armor_notes: studded leather
  hit_points: 38
  speed: 25 ft.
  abilities: {strength: 8, dexterity: 18, constitution: 14, intelligence: 12, wisdom: 13, charisma: 13}
  skills: {Acrobatics: 7, Perception: 7, Sleight of Hand: 7, Stealth: 10}
  supplies: {arrow: 20}
  attacks: [Rapier, Shortbow, Dagger]
  notes: A rogue. Hide, or pick a foe who is beside a friend, and add Sneak Attack to the hit.

ilvane-ashlar:
  name: Ilvane Ashlar
  side: players
  classes: {wizard: 5}
  subclass: Evocation
  species: Elf
  type: humanoid
  tags: elf wizard
  armor_class: 12
  hit_points: 32
  speed: 30 ft.
  senses: darkvision 60 ft.
  abilities: {strength: 8, dexterity: 15, constitution: 14, intelligence: 18, wisdom: 12, charisma: 10}
  skills: {Arcana: 7, Investigation: 7, Perception: 4}
  attacks: [Dagger]
  spells: [Fire Bolt, Ray of Frost, Shocking Grasp, Mage Armor, Magic Missile, Shield, Thunderwave, Misty Step, Scorching Ray, Web, Counterspell, Fireball]
  notes: A wizard, with the most to choose from. Cast Mage Armor first, and save Fireball for a crowd.
