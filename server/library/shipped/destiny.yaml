hull-picker:
  name: Hull Picker
  size: Medium
  type: humanoid
  challenge: 1/4
  armor_class: 12
  hit_dice: 3d8
  speed: 30 ft., climb 20 ft.
  abilities: {dexterity: 14}
  attacks:
    - {name: Rivet Gun, to_hit: +4, damage: 1d6+2, damage_type: kinetic, properties: [firearm], range: 20/40/80, range_band: close, capacity: 5}
    - {name: Cutting Torch, to_hit: +4, reach: 5, damage: 1d4+2, damage_type: solar}
  notes: Strips wrecks, and does not wait for the crew to leave.

siege-strider:
  name: Siege Strider
  size: Large
  type: construct
  challenge: 4
  armor_class: 16
  hit_dice: 8d10+16
  shields: 20
  speed: 35 ft.
  abilities: {strength: 18, dexterity: 12, constitution: 15, intelligence: 6}
  immunities: [poison]
  condition_immunities: [charmed, frightened, poisoned]
  attacks_per_action: 2
  attacks:
    - {name: Chin Turret, to_hit: +5, damage: 2d6+2, damage_type: arc, properties: [firearm, automatic-fire], range: 40/80/160, range_band: medium, capacity: 6}
    - {name: Stamp, to_hit: +6, reach: 5, damage: 1d10+4, damage_type: kinetic, save: {ability: strength, dc: 14, condition: prone}}
    - {name: Void Mortar, damage: 4d6, damage_type: void, area: 15 ft radius, save: {ability: dexterity, dc: 13}, recharge: 5}

static-mite:
  name: Static Mite
  size: Tiny
  type: construct
  challenge: 1/8
  armor_class: 13
  hit_dice: 2d4
  shields: 2
  speed: 10 ft., fly 40 ft.
  abilities: {strength: 3, dexterity: 16, intelligence: 2}
  immunities: [arc, poison]
  attacks:
    - {name: Spark, to_hit: +4, reach: 5, damage: 1d4, damage_type: arc}
  features:
    - name: Last Spark
      triggers: [{on: dies, target: other, nodes: [{kind: damage, dice: 1, damage_type: arc}]}]
  notes: A repair drone that has decided that everything is broken.

slag-hound:
  name: Slag Hound
  size: Medium
  type: beast
  challenge: 1/2
  armor_class: 13
  hit_dice: 3d8+6
  speed: 50 ft.
  abilities: {strength: 15, dexterity: 14, constitution: 14, intelligence: 3}
  resistances: [solar]
  vulnerabilities: [void]
  features: [Pack Tactics]
  attacks:
    - {name: Furnace Jaws, to_hit: +4, reach: 5, damage: 1d6+2 kinetic + 1d4 solar, save: {ability: strength, dc: 12, condition: prone}}
  notes: Runs at whoever is aiming, since they cannot shoot it as it passes.

dustline-gunhand:
  name: Dustline Gunhand
  size: Medium
  type: humanoid
  challenge: 1
  armor_class: 13
  hit_dice: 5d8
  shields: 5
  speed: 30 ft.
  abilities: {dexterity: 16, charisma: 12}
  supplies: {magazine: 4}
  wielding: [Six-gun, Holdout Pistol]
  attacks: [Six-gun, Holdout Pistol, Combat Knife]
  notes: Fires one pistol, and then the other with its off hand.

ridge-spotter:
  name: Ridge Spotter
  size: Medium
  type: humanoid
  challenge: 1
  armor_class: 13
  hit_dice: 4d8
  shields: 4
  speed: 30 ft.
  skills: {Perception: 4, Stealth: 5}
  abilities: {dexterity: 16, wisdom: 14}
  supplies: {cell: 3, arrow: 12}
  attacks: [Longeye Rifle, Recurve Bow, Combat Knife]
  features:
    - name: Dug In
      triggers: [{on: fight-start, nodes: [{kind: effect, condition: aiming, duration: fight}]}]
    - name: Held Breath
      bonuses: [{amount: 2, to: [damage], when: [has aiming, ranged]}]
  notes: Starts the fight aiming. Its rifle is clumsy against anyone who gets close.

scrap-bombardier:
  name: Scrap Bombardier
  size: Medium
  type: humanoid
  challenge: 2
  armor_class: 14
  hit_dice: 6d8+6
  shields: 8
  speed: 25 ft.
  abilities: {strength: 15, dexterity: 14, constitution: 13}
  supplies: {rocket: 3, shell: 2}
  attacks:
    - Sunlobber
    - Breacher
    - {name: Pipe Gun, to_hit: +4, damage: 2d8+2, damage_type: kinetic, properties: [firearm, miss-range 2], range: 20/40/80, range_band: close, capacity: 2}
  notes: Built all three of its weapons, and has most of its fingers.

phase-cutthroat:
  name: Phase Cutthroat
  size: Medium
  type: humanoid
  challenge: 3
  armor_class: 15
  hit_dice: 8d8+8
  shields: 10
  speed: 40 ft.
  skills: {Stealth: 6}
  abilities: {dexterity: 18, constitution: 12, intelligence: 13}
  attacks_per_action: 2
  wielding: [Null Blade, Combat Knife]
  attacks:
    - {name: Null Blade, reach: 5, damage: 2d6, damage_type: void, properties: [agile, finesse]}
    - Combat Knife
  features:
    - crit-range 1
    - name: Sidestep
      takes: bonus-action
      affects: self
      nodes: [{kind: effect, condition: teleported, on_user: true, duration: this turn}]
    - name: Bend Light
      uses: 2
      affects: self
      nodes: [{kind: effect, condition: invisible, on_user: true, duration: 1 minute, until: [hit, miss, damaged]}]
  notes: Leaves a melee without crossing the space between.

relay-deacon:
  name: Relay Deacon
  size: Medium
  type: construct
  challenge: 3
  armor_class: 14
  hit_dice: 8d8+8
  shields: 15
  overshield: 10
  speed: 0 ft., fly 30 ft.
  abilities: {strength: 6, dexterity: 14, constitution: 12, wisdom: 17}
  immunities: [poison]
  vulnerabilities: [darkness]
  attacks:
    - {name: Signal Lance, to_hit: +5, range: 60/120/240, damage: 3d6+3, damage_type: light, properties: [ranged]}
    - {name: Overclock, takes: bonus-action, range: 60, affects: friend, recharge: 4, nodes: [{kind: effect, condition: empowered, duration: target end}]}
  features:
    - name: Share the Field
      range: 60
      affects: friend
      targets: 3
      uses: 2
      nodes: [{kind: temp-hit-points, dice: 2d6+3}]
  notes: Makes every gun around it worse to face. Shoot it first.

belt-fed-brute:
  name: Belt-Fed Brute
  size: Large
  type: giant
  challenge: 5
  armor_class: 15
  hit_dice: 10d10+30
  shields: 15
  speed: 25 ft.
  proficiency_bonus: 3
  abilities: {strength: 19, dexterity: 9, constitution: 17, intelligence: 7}
  attacks_per_action: 2
  supplies: {belt: 2}
  wielding: [Storm Mill]
  attacks:
    - Storm Mill
    - {name: Backhand, reach: 10, damage: 2d6, damage_type: kinetic, properties: [unarmed], save: {ability: strength, dc: 15, condition: prone}}
  features:
    - heavy-weapons-expert
    - offhand-any
    - name: Red Mist
      bonuses: [{amount: 1d6, to: [damage], when: [bloodied, weapon]}]
  notes: The gun was taken off a ship. Wait for it to change the belt.

eclipse-cantor:
  name: Eclipse Cantor
  size: Medium
  type: aberration
  challenge: 7
  armor_class: 16
  hit_dice: 14d8+28
  shields: 30
  speed: 20 ft., fly 30 ft.
  senses: blindsight 30 ft.
  proficiency_bonus: 3
  abilities: {dexterity: 16, constitution: 15, wisdom: 15, charisma: 19}
  saves: {wisdom: 5, charisma: 7}
  resistances: [darkness, void]
  vulnerabilities: [light]
  attacks_per_action: 2
  attacks:
    - name: Black Note
      to_hit: +7
      range: 60/120/240
      properties: [ranged, spell]
      nodes:
        - kind: attack
          then:
            - {kind: damage, dice: 3d8+4, damage_type: darkness}
            - {kind: restore, pool: shields, dice: 5, on_user: true}
    - name: Sour the Powder
      takes: bonus-action
      range: 60
      nodes: [{kind: save, ability: charisma, dc: 15, then: [{kind: effect, condition: miss-range, duration: target end}]}]
    - {name: Totality, damage: 6d8, damage_type: darkness, area: 20 ft radius, save: {ability: constitution, dc: 15, condition: blinded, rounds: 1}, recharge: 6}
  features: [magic-resistance]
  notes: Each note that lands mends its shields.

admiral-of-wrecks:
  name: Admiral of Wrecks
  size: Huge
  type: construct
  challenge: 12
  armor_class: 18
  hit_dice: 15d12+60
  shields: 50
  overshield: 25
  speed: 30 ft.
  senses: truesight 60 ft.
  proficiency_bonus: 4
  abilities: {strength: 23, dexterity: 14, constitution: 19, intelligence: 17, wisdom: 14, charisma: 16}
  saves: {constitution: 8, wisdom: 6}
  immunities: [poison]
  condition_immunities: [charmed, frightened, poisoned]
  attacks_per_action: 2
  legendary_actions: 2
  legendary_resistance: 2
  lair: true
  attacks:
    - {name: Deck Guns, to_hit: +8, damage: 3d10+2, damage_type: kinetic, properties: [firearm, automatic-fire], range: 80/160/320, range_band: medium, capacity: 6, reload_takes: bonus-action}
    - {name: Anchor, to_hit: +10, reach: 15, damage: 3d8+6, damage_type: kinetic, save: {ability: strength, dc: 17, condition: prone}}
    - {name: Keel Torpedo, to_hit: +8, damage: 8d6, damage_type: solar, properties: [firearm, payload], area: 20 ft radius, range: 100/200/400, range_band: long, capacity: 1, reload_actions: 2}
    - {name: Point Defence, legendary: 1, to_hit: +8, damage: 2d6+2, damage_type: arc, properties: [ranged], range: 30/60/120}
    - {name: Gravity Fails, lair: true, area: 30 ft radius, damage: 2d6, damage_type: void, save: {ability: strength, dc: 15, condition: prone}}
  features:
    - name: Reroute Power
      triggers: [{on: turn-start, when: [not lately damaged], nodes: [{kind: restore, pool: shields, dice: 20}]}]
    - name: All Hands
      uses: 1
      takes: bonus-action
      affects: self
      nodes: [{kind: summon, creature: Static Mite, dice: 3}]
  notes: Nine dead ships, welded into one officer. Its shields come back in any round that it is left alone.

# Ready-made characters

kestrel-ondo:
  name: Kestrel Ondo
  side: players
  level: 3
  type: humanoid
  tags: pistoleer
  armor_class: 15
  hit_points: 24
  shields: 8
  speed: 30 ft.
  abilities: {strength: 10, dexterity: 17, constitution: 13, intelligence: 10, wisdom: 12, charisma: 14}
  saves: {dexterity: 5, charisma: 4}
  supplies: {magazine: 6}
  wielding: [Six-gun, Holdout Pistol]
  attacks: [Six-gun, Holdout Pistol, Combat Knife]
  features:
    - name: Hot Streak
      takes: bonus-action
      uses: 2
      rest: short
      affects: self
      nodes: [{kind: effect, condition: empowered, on_user: true, rounds: 3}]
    - &cycle_shields
      name: Cycle Shields
      takes: bonus-action
      uses: 1
      rest: short
      affects: self
      nodes: [{kind: restore, pool: shields, on_user: true}]
  notes: A pistol in each hand. Fire one, then the other as an offhand attack.

dagny-holt:
  name: Dagny Holt
  side: players
  level: 3
  type: humanoid
  tags: heavy gunner
  armor_class: 17
  hit_points: 31
  shields: 10
  overshield: 5
  speed: 30 ft.
  abilities: {strength: 17, dexterity: 12, constitution: 16, intelligence: 9, wisdom: 11, charisma: 10}
  saves: {strength: 5, constitution: 5}
  supplies: {belt: 2, rocket: 2}
  wielding: [Storm Mill]
  attacks: [Storm Mill, {from: Sunlobber, ability: strength}, Arc Glaive]
  features: [heavy-weapons-expert, *cycle_shields]
  notes: The biggest guns and the thickest shields. Keep the rockets for a crowd.

rook-tamsin:
  name: Rook Tamsin
  side: players
  level: 3
  type: humanoid
  tags: sniper
  armor_class: 14
  hit_points: 21
  shields: 8
  speed: 30 ft.
  skills: {Perception: 4, Stealth: 5}
  abilities: {strength: 9, dexterity: 17, constitution: 12, intelligence: 12, wisdom: 15, charisma: 10}
  saves: {dexterity: 5, wisdom: 4}
  supplies: {cell: 4, magazine: 2}
  wielding: [Longeye Rifle]
  attacks: [Longeye Rifle, Holdout Pistol, Combat Knife]
  features:
    - name: Patient Shot
      on: hit
      takes: free
      uses: 2
      rest: short
      requires: [has aiming, ranged]
      nodes: [{kind: damage, dice: 2d6}]
    - *cycle_shields
  notes: Stay far back and aim. While aiming, add Patient Shot to a hit.

imre-solace:
  name: Imre Solace
  side: players
  level: 3
  type: humanoid
  tags: field medic
  armor_class: 14
  hit_points: 21
  shields: 8
  speed: 30 ft.
  skills: {Medicine: 5}
  abilities: {strength: 9, dexterity: 15, constitution: 12, intelligence: 13, wisdom: 17, charisma: 10}
  saves: {intelligence: 3, wisdom: 5}
  counters: {charge: {maximum: 3, rest: short}}
  supplies: {magazine: 3, shell: 2}
  wielding: [Chatter Carbine]
  attacks:
    - Chatter Carbine
    - Breacher
    - {name: Gravity Grenade, damage: 3d6, damage_type: void, properties: [spell], range: 60, area: 10 ft radius, cost: charge}
    - {name: Mending Beam, healing: 2d6+3, range: 30, takes: bonus-action, cost: charge}
  features: [*cycle_shields]
  notes: Three charges, to spend on grenades or on healing.
