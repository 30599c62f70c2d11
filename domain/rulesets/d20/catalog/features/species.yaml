- name: Breath Weapon
  species: [dragonborn]
  ability: constitution
  2014:
    uses: 1
    rest: short
    scale: {dice: {1: 2d6, 6: 3d6, 11: 4d6, 16: 5d6}}
    area: 15-foot cone
    changes: [{species: [line], area: 30-foot line}]
    options:
      - {name: fire, species: [fire], nodes: &fire [{kind: save, ability: dexterity, then: [{kind: damage, dice: "@dice", damage_type: fire}]}]}
      - {name: acid, species: [acid], nodes: &acid [{kind: save, ability: dexterity, then: [{kind: damage, dice: "@dice", damage_type: acid}]}]}
      - name: lightning
        species: [lightning]
        nodes: &lightning [{kind: save, ability: dexterity, then: [{kind: damage, dice: "@dice", damage_type: lightning}]}]
      - {name: cold, species: [cold], nodes: [{kind: save, ability: constitution, then: [{kind: damage, dice: "@dice", damage_type: cold}]}]}
      - {name: poison, species: [poison], nodes: [{kind: save, ability: constitution, then: [{kind: damage, dice: "@dice", damage_type: poison}]}]}
  2024:
    takes: attack
    uses: "@prof"
    scale: {dice: {1: 1d10, 5: 2d10, 11: 3d10, 17: 4d10}}
    area: 15-foot cone or 30-foot line
    options:
      - {name: fire, species: [fire], nodes: *fire}
      - {name: acid, species: [acid], nodes: *acid}
      - {name: lightning, species: [lightning], nodes: *lightning}
      - {name: cold, species: [cold], nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: "@dice", damage_type: cold}]}]}
      - {name: poison, species: [poison], nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: "@dice", damage_type: poison}]}]}
- name: Draconic Flight
  only: 2024
  species: [dragonborn]
  at: {level: 5}
  takes: bonus-action
  affects: self
  uses: 1
  nodes: [{kind: effect, duration: 10 minutes, until: [incapacitated]}]

- name: Dwarven Resilience
  species: [dwarf]
  sets: {resistances: [poison]}
  2014: {bonuses: [{advantage: 1, to: [save], when: [against poisoned or damage poison]}]}
  2024: {bonuses: [{advantage: 1, to: [save], when: [against poisoned]}]}
- {name: Stonecunning, only: 2024, species: [dwarf], takes: bonus-action, affects: self, uses: "@prof", duration: 10 minutes}

- name: Fey Ancestry
  species: [elf]
  bonuses:
    - {advantage: 1, to: [save], when: [against charmed]}
    - {to: [condition], does: immunity, when: [with sleep]}
- name: Drow Lineage
  species: [drow]
  spells: {1: [Dancing Lights], 3: [{name: Faerie Fire, uses: 1}], 5: [{name: Darkness, uses: 1}]}
- name: High Elf Lineage
  only: 2024
  species: [high elf]
  spells: {1: [Prestidigitation], 3: [{name: Detect Magic, uses: 1}], 5: [{name: Misty Step, uses: 1}]}
- name: Wood Elf Lineage
  only: 2024
  species: [wood elf]
  spells: {1: [Druidcraft], 3: [{name: Longstrider, uses: 1}], 5: [{name: Pass without Trace, uses: 1}]}

- name: Gnome Cunning
  only: 2014
  species: [gnome]
  bonuses: [{advantage: 1, to: [save], when: [&mind "ability intelligence, wisdom, charisma", magical]}]
- {name: Gnomish Cunning, only: 2024, species: [gnome], bonuses: [{advantage: 1, to: [save], when: [*mind]}]}
- {name: Forest Gnome Lineage, only: 2024, species: [forest gnome], spells: {1: [Minor Illusion, {name: Speak with Animals, uses: "@prof"}]}}
- {name: Rock Gnome Lineage, only: 2024, species: [rock gnome], spells: {1: [Mending, Prestidigitation]}}

- {name: Powerful Build, species: [goliath], bonuses: [{advantage: 1, to: [check], when: [against grappled or with escape]}]}
- name: Large Form
  species: [goliath]
  at: {level: 5}
  takes: bonus-action
  affects: self
  uses: 1
  duration: 10 minutes
  nodes: [{kind: effect, bonuses: [{advantage: 1, to: [check], when: [ability strength]}]}]
- {name: Cloud's Jaunt, species: [cloud giant], takes: bonus-action, affects: self, uses: "@prof"}
- name: Fire's Burn
  species: [fire giant]
  takes: free
  on: hit
  uses: "@prof"
  nodes: [{kind: damage, dice: 1d10, damage_type: fire}]
- name: Frost's Chill
  species: [frost giant]
  takes: free
  on: hit
  uses: "@prof"
  nodes: [{kind: damage, dice: 1d6, damage_type: cold}, {kind: effect, duration: user start}]
- name: Hill's Tumble
  species: [hill giant]
  takes: free
  on: hit
  uses: "@prof"
  nodes: [{kind: effect, condition: prone, duration: none, when: [target size <= large]}]
- name: Stone's Endurance
  species: [stone giant]
  takes: reaction
  on: would-be-damaged
  uses: "@prof"
  nodes: [{kind: effect, on_user: true, once: true, bonuses: [{amount: -1d12-@con, to: [damage-taken]}]}]
- name: Storm's Thunder
  species: [storm giant]
  takes: reaction
  on: damaged
  uses: "@prof"
  nodes: [{kind: damage, dice: 1d8, damage_type: thunder}]

- {name: Lucky, only: 2014, species: [halfling], bonuses: &luck [{amount: 1, to: [attack, save, check], does: reroll}]}
- {name: Luck, only: 2024, species: [halfling], bonuses: *luck}
- {name: Brave, species: [halfling], bonuses: [{advantage: 1, to: [save], when: [against frightened]}]}

- name: Resourceful
  only: 2024
  species: [human]
  takes: free
  on: [misses, fails-save, fails-check]
  pool: heroic_inspiration
  uses: 1
  nodes: [{kind: reroll}]

- name: Relentless Endurance
  species: [half-orc, orc]
  uses: 1
  triggers: [{on: falling, cost: relentless_endurance, nodes: [{kind: revive, dice: 1}]}]
- name: Savage Attacks
  species: [half-orc]
  bonuses: [{amount: 1, to: [damage], does: critical-dice, when: [melee, weapon]}]
- name: Adrenaline Rush
  species: [orc]
  takes: bonus-action
  affects: self
  uses: "@prof"
  rest: short
  nodes: [{kind: temp-hit-points, dice: "@prof"}]

- name: Infernal Legacy
  2014:
    species: [Tiefling, infernal]
    sets: {resistances: [fire]}
    spells:
      1: [{name: Thaumaturgy, ability: charisma}]
      3: [{name: Hellish Rebuke, slot: 2, uses: 1, ability: charisma}]
      5: [{name: Darkness, uses: 1, ability: charisma}]
  2024:
    species: [infernal]
    sets: {resistances: [fire]}
    spells: {1: [Thaumaturgy, Fire Bolt], 3: [{name: Hellish Rebuke, uses: 1}], 5: [{name: Darkness, uses: 1}]}
- name: Abyssal Legacy
  species: [abyssal]
  sets: {resistances: [poison]}
  spells: {1: [Thaumaturgy, Poison Spray], 3: [{name: Ray of Sickness, uses: 1}], 5: [{name: Hold Person, uses: 1}]}
- name: Chthonic Legacy
  species: [chthonic]
  sets: {resistances: [necrotic]}
  spells: {1: [Thaumaturgy, Chill Touch], 3: [{name: False Life, uses: 1}], 5: [{name: Ray of Enfeeblement, uses: 1}]}
