alley-fencer:
  name: Alley Fencer
  size: Medium
  type: humanoid
  challenge: 1/2
  armor_class: 11
  hit_dice: 4d8
  speed: 30 ft.
  abilities: {dexterity: 16, charisma: 12}
  defense: dac
  wielding: [Rapier, Parrying Dagger]
  attacks: [Rapier, Parrying Dagger]
  notes: Hard to touch while both blades are out, and easy once they are not.

gatehouse-ironside:
  name: Gatehouse Ironside
  size: Medium
  type: humanoid
  challenge: 2
  armor_class: 17
  shield: 2
  hit_dice: 6d8+12
  speed: 25 ft.
  abilities: {strength: 17, dexterity: 9, constitution: 15}
  defense: hac
  attacks_per_action: 2
  wielding: [Flanged Mace]
  attacks: [Flanged Mace, Poleaxe]
  notes: Has not dodged anything in years.

tavern-cudgeller:
  name: Tavern Cudgeller
  size: Medium
  type: humanoid
  challenge: 1/8
  armor_class: 10
  hit_dice: 2d8
  speed: 30 ft.
  abilities: {strength: 13, dexterity: 12}
  attacks:
    - {name: Stool Leg, reach: 5, damage: 1d4, damage_type: bludgeoning, properties: [defense 1]}
    - {name: Pot Lid, reach: 5, damage: 1, damage_type: bludgeoning, properties: [light, defense 1]}
  notes: Fights with whatever was on the table.

pavise-archer:
  name: Pavise Archer
  size: Medium
  type: humanoid
  challenge: 1/4
  armor_class: 12
  shield: 3
  hit_dice: 2d8+2
  speed: 25 ft.
  abilities: {dexterity: 14, constitution: 12}
  defense: hac
  supplies: {arrow: 20}
  wielding: [War Bow]
  attacks: [War Bow, Arming Sword]
  notes: Shoots from behind a shield as tall as a door. A bow parries nothing.

towpath-pilgrim:
  name: Towpath Pilgrim
  size: Medium
  type: humanoid
  challenge: 1/2
  armor_class: 10
  hit_dice: 4d8
  speed: 35 ft.
  abilities: {strength: 14, dexterity: 15, wisdom: 13}
  defense: dac
  wielding: [Quarterstaff]
  attacks:
    - Quarterstaff
    - {name: Ankle Sweep, takes: bonus-action, reach: 5, recharge: 5, save: {ability: dexterity, dc: 12, condition: prone}}
  notes: Wears no armour, and with the staff in hand needs none.

anvil-tortoise:
  name: Anvil Tortoise
  size: Large
  type: beast
  challenge: 1
  armor_class: 18
  hit_dice: 3d10+9
  speed: 15 ft.
  abilities: {strength: 16, dexterity: 4, constitution: 16, intelligence: 2}
  defense: hac
  attacks:
    - {name: Shearing Beak, to_hit: +5, reach: 5, damage: 2d6+3, damage_type: slashing, properties: [natural]}
  defenses:
    - {name: Pull In, against: [bludgeoning, piercing, slashing], grants: resistance}
  notes: Anyone can hit it. Few can make that matter.

ribbon-stoat:
  name: Ribbon Stoat
  size: Small
  type: fey
  challenge: 1
  armor_class: 9
  hit_dice: 5d6
  speed: 50 ft.
  abilities: {strength: 6, dexterity: 20, wisdom: 13}
  defense: dac
  attacks_per_action: 2
  attacks:
    - {name: Needle Teeth, reach: 5, damage: 1d4, damage_type: piercing, properties: [natural, finesse, defense 3]}
  features: [Nimble Escape]
  notes: All dodge and no hide.

bridge-halberdier:
  name: Bridge Halberdier
  size: Medium
  type: humanoid
  challenge: 2
  armor_class: 15
  hit_dice: 6d8+12
  speed: 30 ft.
  abilities: {strength: 16, dexterity: 14, constitution: 14}
  defense: best
  attacks_per_action: 2
  wielding: [Poleaxe]
  attacks:
    - Poleaxe
    - name: Hook the Guard
      takes: bonus-action
      reach: 10
      nodes:
        - kind: save
          ability: strength
          dc: 13
          then: [{kind: effect, condition: guard open, duration: user end, bonuses: [{amount: -2, to: [armor-class]}]}]
  notes: Drags a shield or a blade aside, and strikes through the gap.

rust-widow:
  name: Rust Widow
  size: Large
  type: monstrosity
  challenge: 3
  armor_class: 14
  hit_dice: 8d10+16
  speed: 30 ft., climb 30 ft.
  senses: darkvision 60 ft.
  abilities: {strength: 15, dexterity: 16, constitution: 14, intelligence: 4}
  attacks_per_action: 2
  attacks:
    - {name: Sabre Leg, reach: 10, damage: 2d6, damage_type: slashing, properties: [natural, finesse, defense 3]}
    - {name: Guard Leg, reach: 5, damage: 1d8, damage_type: piercing, properties: [natural, finesse, light, defense 1]}
    - name: Pitting Spray
      area: 15 ft cone
      recharge: 5
      nodes:
        - kind: save
          ability: dexterity
          dc: 13
          then:
            - {kind: damage, dice: 3d6, damage_type: acid}
            - {kind: effect, condition: pitted, duration: 1 minute, bonuses: [{amount: -1, to: [armor-class]}]}
  notes: Nests in armouries, and fences with its forelegs.

salle-provost:
  name: Salle Provost
  size: Medium
  type: humanoid
  challenge: 4
  armor_class: 15
  hit_dice: 12d8+12
  speed: 35 ft.
  abilities: {strength: 12, dexterity: 19, constitution: 12, wisdom: 14}
  saves: {dexterity: 6}
  defense: ask
  attacks_per_action: 3
  wielding: [Rapier, Parrying Dagger]
  attacks: [Rapier, Parrying Dagger]
  defenses:
    - {name: Circle Parry, against: [melee], armor_class: +3}
  features:
    - name: Measure Taken
      triggers:
        - on: miss
          once_a_turn: true
          nodes: [{kind: effect, duration: this turn, once: true, bonuses: [{advantage: 1}]}]
  notes: Chooses between blade and breastplate, blow by blow. Each miss teaches it something.

empty-panoply:
  name: Empty Panoply
  size: Large
  type: construct
  challenge: 6
  armor_class: 18
  shield: 2
  hit_dice: 11d10+33
  speed: 25 ft.
  senses: blindsight 60 ft.
  proficiency_bonus: 3
  abilities: {strength: 20, dexterity: 8, constitution: 17, intelligence: 5}
  immunities: [poison, psychic]
  condition_immunities: [charmed, frightened, poisoned]
  defense: hac
  attacks_per_action: 2
  wielding: [Tourney Sword]
  attacks:
    - {name: Tourney Sword, reach: 10, damage: 3d8, damage_type: slashing, properties: [defense 2]}
    - {name: Shield Rush, takes: bonus-action, reach: 5, damage: 2d6, damage_type: bludgeoning, save: {ability: strength, dc: 16, half: false, condition: prone}}
  features:
    - name: Straps Give Way
      bonuses: [{amount: -4, to: [armor-class], when: [bloodied]}]
  notes: A giant's armour with nobody inside. At half its hit points, the plates start to fall off.

marquise-of-nine-duels:
  name: Marquise of Nine Duels
  size: Medium
  type: undead
  challenge: 10
  armor_class: 17
  shield: 1
  hit_dice: 22d8+66
  speed: 40 ft.
  senses: darkvision 60 ft.
  proficiency_bonus: 4
  abilities: {strength: 14, dexterity: 22, constitution: 16, intelligence: 15, wisdom: 15, charisma: 19}
  saves: {dexterity: 10, wisdom: 6}
  resistances: [necrotic]
  condition_immunities: [charmed, frightened]
  defense: best
  attacks_per_action: 3
  legendary_actions: 2
  legendary_resistance: 2
  wielding: [Widowing Blade, Parrying Dagger]
  attacks:
    - {name: Widowing Blade, reach: 5, damage: 1d8 piercing + 2d6 necrotic, properties: [finesse, magical, defense 4]}
    - Parrying Dagger
    - {name: Stop Thrust, legendary: 1, to_hit: +10, reach: 5, damage: 1d8+6, damage_type: piercing}
    - name: Demand Satisfaction
      legendary: 2
      range: 60
      save: {ability: wisdom, dc: 16, condition: frightened, rounds: 2, repeat: true}
  defenses:
    - {name: Ninth Parry, against: [melee], armor_class: +4}
  notes: Won eight. Part her from the blade, and she has only her armour.

# Ready-made characters

lucan-ferrant:
  name: Lucan Ferrant
  side: players
  classes: {rogue: 3}
  subclass: Thief
  species: Human
  type: humanoid
  tags: human rogue
  armor_class: 12
  hit_points: 24
  speed: 30 ft.
  skills: {Acrobatics: 7, Stealth: 7}
  abilities: {strength: 10, dexterity: 17, constitution: 14, intelligence: 12, wisdom: 10, charisma: 14}
  defense: dac
  wielding: [Rapier, Parrying Dagger]
  attacks: [Rapier, Parrying Dagger]
  notes: A fencer, who dodges. Keep both blades in hand, and add Sneak Attack when a friend is beside the foe.

dame-ysolt:
  name: Dame Ysolt
  side: players
  classes: {paladin: 3}
  subclass: Devotion
  species: Human
  type: humanoid
  tags: human paladin
  armor_class: 16
  shield: 2
  hit_points: 28
  speed: 30 ft.
  skills: {Athletics: 5}
  abilities: {strength: 17, dexterity: 9, constitution: 14, intelligence: 10, wisdom: 11, charisma: 15}
  defense: hac
  features: [Dueling]
  wielding: [Arming Sword]
  attacks: [Arming Sword, Flanged Mace]
  spells: [Bless, Cure Wounds, Shield of Faith]
  notes: A knight, who trusts her mail and shield. Smite after a hit, and heal with Lay on Hands.

garrick-thole:
  name: Garrick Thole
  side: players
  classes: {fighter: 3}
  subclass: Champion
  species: Half-Orc
  type: humanoid
  tags: half-orc fighter
  armor_class: 13
  hit_points: 28
  speed: 30 ft.
  skills: {Athletics: 5, Perception: 3}
  abilities: {strength: 16, dexterity: 16, constitution: 14, intelligence: 9, wisdom: 12, charisma: 9}
  defense: best
  features: [Archery]
  supplies: {arrow: 20}
  wielding: [Quarterstaff]
  attacks: [Quarterstaff, Poleaxe, War Bow]
  notes: A soldier with three weapons. The staff guards best, the poleaxe hits hardest, and the bow guards nothing.

mother-avice:
  name: Mother Avice
  side: players
  classes: {cleric: 3}
  subclass: Life
  species: Human
  type: humanoid
  tags: human cleric
  armor_class: 14
  shield: 2
  hit_points: 24
  speed: 30 ft.
  skills: {Medicine: 5}
  abilities: {strength: 14, dexterity: 12, constitution: 14, intelligence: 10, wisdom: 17, charisma: 11}
  defense: best
  wielding: [Flanged Mace]
  attacks: [Flanged Mace, Quarterstaff]
  spells: [Sacred Flame, Guiding Bolt, Healing Word, Shield of Faith, Hold Person]
  notes: A cleric. Sacred Flame calls for a save, so neither armour class stops it.
