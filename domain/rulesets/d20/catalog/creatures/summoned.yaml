# Creatures whose numbers come from the spell that summons them. `@attack` is its caster's bonus to hit.

- &object
  name: Tiny Object
  type: construct
  size: tiny
  speed: 30 ft.
  senses: blindsight 30 ft.
  armor_class: 18
  hit_points: 20
  abilities: {str: 4, dex: 18, con: 10, int: 3, wis: 3, cha: 1}
  attacks: [{name: Slam, to_hit: 8, damage: 1d4+4, damage_type: bludgeoning}]
- name: Small Object
  like: *object
  size: small
  armor_class: 16
  hit_points: 25
  abilities: {str: 6, dex: 14, con: 10, int: 3, wis: 3, cha: 1}
  attacks: [{name: Slam, to_hit: 6, damage: 1d8+2, damage_type: bludgeoning}]
- name: Medium Object
  like: *object
  size: medium
  armor_class: 13
  hit_points: 40
  abilities: {str: 10, dex: 12, con: 10, int: 3, wis: 3, cha: 1}
  attacks: [{name: Slam, to_hit: 5, damage: 2d6+1, damage_type: bludgeoning}]
- name: Large Object
  like: *object
  size: large
  armor_class: 10
  hit_points: 50
  abilities: {str: 14, dex: 10, con: 10, int: 3, wis: 3, cha: 1}
  attacks: [{name: Slam, to_hit: 6, damage: 2d10+2, damage_type: bludgeoning}]
- name: Huge Object
  like: *object
  size: huge
  armor_class: 10
  hit_points: 80
  abilities: {str: 18, dex: 6, con: 10, int: 3, wis: 3, cha: 1}
  attacks: [{name: Slam, to_hit: 8, damage: 2d12+4, damage_type: bludgeoning}]

- &animated
  name: Medium Animated Object
  type: construct
  size: medium
  speed: 30 ft.
  senses: blindsight 30 ft.
  armor_class: 15
  hit_points: 10
  abilities: {str: 16, dex: 10, con: 10, int: 3, wis: 3, cha: 1}
  immunities: [poison, psychic]
  condition_immunities: [charmed, exhaustion, frightened, paralyzed, poisoned]
  attacks: [{name: Slam, to_hit: "@attack", damage: (@steps+1)d4+3, damage_type: force}]
  features: [follows-summoner]
- name: Large Animated Object
  like: *animated
  size: large
  hit_points: 20
  attacks: [{name: Slam, to_hit: "@attack", damage: (@steps+2)d6+3+@mod, damage_type: force}]
- name: Huge Animated Object
  like: *animated
  size: huge
  hit_points: 40
  attacks: [{name: Slam, to_hit: "@attack", damage: (@steps+2)d12+3+@mod, damage_type: force}]

- &steed
  name: Fey Steed
  type: "@option"
  size: large
  speed: 60 ft., and from a slot of level 4 fly 60 ft.
  armor_class: (10+@slot)
  hit_points: (5+@slot*10)
  abilities: {str: 18, dex: 12, con: 14, int: 6, wis: 12, cha: 8}
  attacks: [{name: Otherworldly Slam, to_hit: "@attack", damage: 1d8+@slot, damage_type: psychic}]
  features:
    - follows-summoner
    - {name: Fey Step, takes: bonus-action, uses: 1, affects: self, left: A teleport of 60 feet with its rider}
- name: Celestial Steed
  like: *steed
  attacks: [{name: Otherworldly Slam, to_hit: "@attack", damage: 1d8+@slot, damage_type: radiant}]
  features:
    - follows-summoner
    - {name: Healing Touch, takes: bonus-action, uses: 1, affects: friend, nodes: [{kind: heal, dice: 2d8+@slot}]}
- name: Fiend Steed
  like: *steed
  attacks: [{name: Otherworldly Slam, to_hit: "@attack", damage: 1d8+@slot, damage_type: necrotic}]
  features:
    - follows-summoner
    - name: Fell Glare
      takes: bonus-action
      uses: 1
      range: 60
      nodes: [{kind: save, ability: wisdom, dc: "@dc", then: [{kind: effect, condition: frightened, duration: user start}]}]

- &insect
  name: Summoned Wasp
  type: beast
  size: large
  speed: 40 ft., climb 40 ft., fly 40 ft.
  senses: darkvision 60 ft.
  armor_class: (11+@slot)
  hit_points: (30+@steps*10)
  abilities: {str: 17, dex: 13, con: 15, int: 4, wis: 14, cha: 3}
  attacks_per_action: "@slot/2"
  attacks: [&jab {name: Poison Jab, to_hit: "@attack", reach: 10, damage: 1d6+(3+@slot) piercing + 1d4 poison}]
  features: [follows-summoner]
- name: Summoned Spider
  like: *insect
  speed: 40 ft., climb 40 ft.
  attacks:
    - *jab
    - name: Web Bolt
      to_hit: "@attack"
      range: 60
      damage: 1d10+(3+@slot)
      damage_type: bludgeoning
      nodes: [{kind: attack, then: [{kind: effect, condition: webbed, duration: user start}]}]
- name: Summoned Centipede
  like: *insect
  speed: 40 ft., climb 40 ft.
  features:
    - follows-summoner
    - name: Venomous Spew
      takes: bonus-action
      range: 10
      nodes: [{kind: save, ability: constitution, dc: "@dc", then: [{kind: effect, condition: poisoned, duration: user start}]}]

- name: Draconic Spirit
  type: dragon
  size: large
  speed: 30 ft., fly 60 ft., swim 30 ft.
  senses: blindsight 30 ft., darkvision 60 ft.
  armor_class: (14+@slot)
  hit_points: (50+@steps*10)
  abilities: {str: 19, dex: 14, con: 17, int: 10, wis: 14, cha: 14}
  resistances: [acid, cold, fire, lightning, poison]
  condition_immunities: [charmed, frightened, poisoned]
  attacks_per_action: "@slot/2"
  attacks: [{name: Rend, to_hit: "@attack", reach: 10, damage: 1d6+(4+@slot), damage_type: piercing}]
  features:
    - follows-summoner
    - name: Breath
      takes: free
      once_a_turn: true
      area: 30-foot cone
      nodes: [{kind: save, ability: dexterity, dc: "@dc", then: [{kind: damage, dice: 2d6, damage_type: "@option"}]}]
