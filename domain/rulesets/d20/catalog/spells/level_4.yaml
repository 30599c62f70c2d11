# Spells of level 4, by the rules of SRD 5.1 and 5.2.1. See ../README.md.

- name: Arcane Eye
  level: 4
  school: divination
  classes: [wizard]
  range: 30
  concentration: true
  duration: 1 hour
  affects: self
  left: What the eye sees

- name: Aura of Life
  level: 4
  only: 2024
  school: abjuration
  classes: [cleric, paladin]
  area: 30-foot aura
  concentration: true
  duration: 10 minutes
  affects: friend
  nodes:
    - kind: effect
      bonuses: [{does: resistance, to: [damage-taken], when: [damage necrotic]}]
      triggers: [{on: turn-start, when: [down, not dead], nodes: [{kind: heal, dice: 1}]}]
  again: {takes: free}
  left: Keeping hit point maximums from falling

- name: Banishment
  level: 4
  school: abjuration
  classes: [cleric, paladin, sorcerer, warlock, wizard]
  range: 60
  concentration: true
  duration: 1 minute
  targets: 1+@steps
  nodes:
    - kind: save
      ability: charisma
      then:
        - kind: effect
          bonuses: [{does: immunity, to: [damage-taken]}, {does: fails, to: [attack-against]}]
          then: [{kind: effect, condition: incapacitated}]
  left: Whether one from another plane returns
  2024: {range: 30}

- name: Black Tentacles
  also: [Evard's Black Tentacles]
  level: 4
  school: conjuration
  classes: [wizard]
  range: 90
  area: 20-foot square
  concentration: true
  duration: 1 minute
  nodes:
    - kind: effect
      triggers:
        - on: turn-start
          when: [has restrained]
          nodes: [{kind: damage, dice: 3d6, damage_type: bludgeoning}]
        - on: turn-start
          when: [not has restrained]
          nodes:
            - kind: save
              ability: dexterity
              half: false
              then: &black_tentacles
                - {kind: damage, dice: 3d6, damage_type: bludgeoning}
                - {kind: effect, condition: restrained, escape: "@dc"}
    - {kind: save, ability: dexterity, half: false, when: [target acting], then: *black_tentacles}
  again: {takes: free}
  2024:
    nodes:
      - kind: effect
        triggers:
          - on: turn-end
            when: [not has new to black tentacles]
            nodes:
              - &black_tentacles_2
                kind: save
                ability: strength
                half: false
                then:
                  - {kind: damage, dice: 3d6, damage_type: bludgeoning}
                  - kind: effect
                    condition: restrained
                    actions:
                      - name: Escape
                        affects: self
                        nodes:
                          - kind: check
                            ability: strength
                            skill: Athletics
                            on_user: true
                            otherwise: [{kind: end}]
      - {kind: effect, condition: new to black tentacles, duration: this turn, when: [target acting]}
      - *black_tentacles_2

- name: Blight
  level: 4
  school: necromancy
  classes: [druid, sorcerer, warlock, wizard]
  range: 30
  bonuses:
    - {disadvantage: 1, to: [save-against], when: [target is plant]}
    - {does: maximum, to: [damage], when: [target is plant]}
  nodes:
    - kind: save
      ability: constitution
      when: ["not target is undead, construct"]
      then: [{kind: damage, dice: 8d8, more: 1d8, damage_type: necrotic}]
  2024:
    bonuses: ""
    nodes:
      - {kind: damage, dice: 8d8, more: 1d8, damage_type: necrotic, when: [target is plant]}
      - kind: save
        ability: constitution
        when: [not target is plant]
        then: [{kind: damage, dice: 8d8, more: 1d8, damage_type: necrotic}]

- name: Charm Monster
  level: 4
  only: 2024
  school: enchantment
  classes: [bard, druid, sorcerer, warlock, wizard]
  range: 30
  duration: 1 hour
  targets: 1+@steps
  bonuses: [{advantage: 1, to: [save-against], when: [target is foe, not said no fight yet]}]
  nodes:
    - kind: save
      ability: wisdom
      then:
        - kind: effect
          condition: charmed
          triggers: [{on: damaged, when: [target is ally], nodes: [{kind: end}]}]

- name: Compulsion
  level: 4
  school: enchantment
  classes: [bard]
  range: 30
  area: 30-foot radius
  concentration: true
  duration: 1 minute
  nodes:
    - {kind: save, ability: wisdom, when: [not target immune charmed], then: [{kind: effect, repeat: true}]}
  left: Where they must move
  2024: {nodes: [{kind: save, ability: wisdom, then: [{kind: effect, condition: charmed, repeat: true}]}]}

- name: Confusion
  level: 4
  school: enchantment
  classes: [bard, druid, sorcerer, wizard]
  range: 90
  area: 10-foot sphere
  concentration: true
  duration: 1 minute
  nodes:
    - kind: save
      ability: wisdom
      then:
        - kind: effect
          repeat: true
          bonuses: [{does: blocks, to: [reactions]}]
          triggers:
            - on: turn-start
              nodes:
                - kind: roll
                  dice: 1d10
                  then:
                    - kind: effect
                      condition: wandering
                      duration: this turn
                      when: ["@roll = 1"]
                      bonuses: [{does: blocks, to: [actions]}]
                    - kind: effect
                      condition: idle
                      duration: this turn
                      when: ["@roll >= 2", "@roll <= 6"]
                      bonuses: [{does: blocks, to: [actions]}]
                    - kind: effect
                      condition: striking at random
                      duration: this turn
                      when: ["@roll >= 7", "@roll <= 8"]
                      bonuses: [{does: at-most, amount: 1, to: [attacks]}]
  left: Where it wanders, and whom it strikes

- name: Conjure Minor Elementals
  level: 4
  school: conjuration
  classes: [druid, wizard]
  casting_time: 1 minute
  range: 90
  concentration: true
  duration: 1 hour
  affects: self
  scale: {many: {4: 1, 6: 2, 8: 3}}
  options:
    - {name: Steam Mephit, nodes: [{kind: summon, creature: Steam Mephit, dice: "@many*8"}]}
    - {name: Dust Mephit, nodes: [{kind: summon, creature: Dust Mephit, dice: "@many*4"}]}
    - {name: Ice Mephit, nodes: [{kind: summon, creature: Ice Mephit, dice: "@many*4"}]}
    - {name: Magma Mephit, nodes: [{kind: summon, creature: Magma Mephit, dice: "@many*4"}]}
    - {name: Magmin, nodes: [{kind: summon, creature: Magmin, dice: "@many*4"}]}
    - {name: Azer, nodes: [{kind: summon, creature: Azer, dice: "@many"}]}
    - {name: Gargoyle, nodes: [{kind: summon, creature: Gargoyle, dice: "@many"}]}
  2024:
    casting_time: ""
    range: ""
    duration: 10 minutes
    scale: ""
    options: [{name: fire}, {name: acid}, {name: cold}, {name: lightning}]
    nodes:
      - kind: effect
        on_user: true
        bonuses:
          - {amount: (@steps+2)d8 @option, to: [damage], when: [melee or ranged, not said beyond 15 feet]}
    left: Another damage type for each attack

- name: Conjure Woodland Beings
  level: 4
  school: conjuration
  classes: [druid, ranger]
  range: 60
  concentration: true
  duration: 1 hour
  affects: self
  scale: {many: {4: 1, 6: 2, 8: 3}}
  options:
    - {name: Sprite, nodes: [{kind: summon, creature: Sprite, dice: "@many*8"}]}
    - {name: Blink Dog, nodes: [{kind: summon, creature: Blink Dog, dice: "@many*8"}]}
    - {name: Satyr, nodes: [{kind: summon, creature: Satyr, dice: "@many*4"}]}
    - {name: Dryad, nodes: [{kind: summon, creature: Dryad, dice: "@many*2"}]}
    - {name: Sea Hag, nodes: [{kind: summon, creature: Sea Hag, dice: "@many"}]}
  2024:
    range: ""
    area: 10-foot aura
    duration: 10 minutes
    affects: ""
    scale: ""
    options: ""
    nodes:
      - kind: effect
        condition: woodland spirits
        on_user: true
        bonuses: [{does: bonus-action, to: [actions], when: [with disengage]}]
      - kind: effect
        triggers:
          - on: turn-end
            when: [not has new to conjure woodland beings]
            nodes:
              - &conjure_woodland_beings
                kind: save
                ability: wisdom
                then: [{kind: damage, dice: 5d8, more: 1d8, damage_type: force}]
      - {kind: effect, condition: new to conjure woodland beings, duration: this turn, when: [target acting]}
      - *conjure_woodland_beings
    again: {takes: free}

- name: Control Water
  level: 4
  school: transmutation
  classes: [cleric, druid, wizard]
  range: 300
  concentration: true
  duration: 10 minutes
  affects: self
  again:
    takes: free
    area: whirlpool
    nodes: [{kind: save, ability: strength, then: [{kind: damage, dice: 2d8, damage_type: bludgeoning}]}]
  left: What the water does; a use again is the whirlpool

- name: Death Ward
  level: 4
  school: abjuration
  classes: [cleric, paladin]
  reach: 5
  duration: 8 hours
  affects: friend
  nodes:
    - kind: effect
      once: true
      bonuses: [{does: immunity, to: [condition], when: [against dead]}]
      triggers: [{on: falling, nodes: [{kind: revive, dice: 1}, {kind: end}]}]

- name: Dimension Door
  level: 4
  school: conjuration
  classes: [bard, sorcerer, warlock, wizard]
  range: 500
  affects: self
  left: The teleport, and harm if the place is taken

- name: Divination
  level: 4
  school: divination
  classes: [cleric]
  ritual: true
  affects: self
  left: One true answer
  2024: {classes: [cleric, druid, wizard]}

- name: Dominate Beast
  level: 4
  school: enchantment
  classes: [druid, sorcerer]
  range: 60
  concentration: true
  duration: "@lasts"
  scale: {lasts: {4: 1 minute, 5: 10 minutes, 6: 1 hour, 7: 8 hours}}
  bonuses: [{advantage: 1, to: [save-against], when: [target is foe, not said no fight yet]}]
  nodes:
    - kind: save
      ability: wisdom
      when: [target is beast]
      then:
        - kind: effect
          condition: charmed
          triggers: [{on: damaged, nodes: [{kind: save, ability: wisdom, otherwise: [{kind: end}]}]}]
  left: What it is ordered to do
  2024: {classes: [druid, ranger, sorcerer]}

- name: Fabricate
  level: 4
  school: transmutation
  classes: [wizard]
  casting_time: 10 minutes
  range: 120
  affects: self
  left: What is made

- name: Faithful Hound
  also: [Mordenkainen's Faithful Hound]
  level: 4
  school: conjuration
  classes: [wizard]
  range: 30
  duration: 8 hours
  affects: self
  again:
    takes: free
    once_a_turn: true
    reach: 5
    nodes: [{kind: attack, then: [{kind: damage, dice: 4d8, damage_type: piercing}]}]
  2024:
    again:
      takes: free
      once_a_turn: true
      reach: 5
      nodes:
        - {kind: save, ability: dexterity, half: false, then: [{kind: damage, dice: 4d8, damage_type: force}]}

- name: Fire Shield
  level: 4
  school: evocation
  classes: [wizard]
  duration: 10 minutes
  affects: self
  options:
    - name: warm
      nodes:
        - kind: effect
          on_user: true
          bonuses: [{does: resistance, to: [damage-taken], when: [damage cold]}]
          triggers:
            - on: is-hit
              target: other
              when: [melee]
              nodes: [{kind: damage, dice: 2d8, damage_type: fire}]
    - name: chill
      nodes:
        - kind: effect
          on_user: true
          bonuses: [{does: resistance, to: [damage-taken], when: [damage fire]}]
          triggers:
            - on: is-hit
              target: other
              when: [melee]
              nodes: [{kind: damage, dice: 2d8, damage_type: cold}]
  2024: {classes: [druid, sorcerer, wizard]}

- name: Freedom of Movement
  level: 4
  school: abjuration
  classes: [bard, cleric, druid, ranger]
  reach: 5
  duration: 1 hour
  affects: friend
  nodes:
    - kind: effect
      bonuses: [{does: immunity, to: [condition], when: ["against paralyzed, restrained", magical]}]
      actions:
        - name: Slip Free
          takes: free
          affects: self
          nodes: [{kind: end, conditions: [grappled, restrained]}]
  2024: {targets: 1+@steps}

- name: Giant Insect
  level: 4
  school: transmutation
  classes: [druid]
  range: 30
  concentration: true
  duration: 10 minutes
  affects: self
  options:
    - {name: Giant Centipede, nodes: [{kind: summon, creature: Giant Centipede, dice: 10}]}
    - {name: Giant Spider, nodes: [{kind: summon, creature: Giant Spider, dice: 3}]}
    - {name: Giant Wasp, nodes: [{kind: summon, creature: Giant Wasp, dice: 5}]}
    - {name: Giant Scorpion, nodes: [{kind: summon, creature: Giant Scorpion}]}
  2024:
    school: conjuration
    range: 60
    options: [{name: wasp}, {name: spider}, {name: centipede}]
    nodes: [{kind: summon, creature: Summoned @option}]

- name: Greater Invisibility
  level: 4
  school: illusion
  classes: [bard, sorcerer, wizard]
  reach: 5
  concentration: true
  duration: 1 minute
  affects: friend
  nodes: [{kind: effect, condition: invisible}]

- name: Guardian of Faith
  level: 4
  school: conjuration
  classes: [cleric]
  range: 30
  duration: 8 hours
  affects: self
  nodes:
    - kind: effect
      levels: 60
      actions:
        - takes: free
          area: 10-foot radius
          nodes:
            - {kind: save, ability: dexterity, then: [{kind: damage, dice: 20, damage_type: radiant}]}
            - {kind: end, dice: "@damage", on_user: true}

- name: Hallucinatory Terrain
  level: 4
  school: illusion
  classes: [bard, druid, warlock, wizard]
  casting_time: 10 minutes
  range: 300
  duration: 24 hours
  affects: self
  left: A false landscape

- name: Ice Storm
  level: 4
  school: evocation
  classes: [druid, sorcerer, wizard]
  range: 300
  area: 20-foot cylinder
  nodes:
    - kind: save
      ability: dexterity
      then: [{kind: damage, dice: 2d8 bludgeoning + 4d6 cold, more: 1d8 bludgeoning}]
  2024:
    nodes:
      - kind: save
        ability: dexterity
        then: [{kind: damage, dice: 2d10 bludgeoning + 4d6 cold, more: 1d10 bludgeoning}]

- name: Locate Creature
  level: 4
  school: divination
  classes: [bard, cleric, druid, paladin, ranger, wizard]
  concentration: true
  duration: 1 hour
  affects: self
  left: Where the creature is

- name: Phantasmal Killer
  level: 4
  school: illusion
  classes: [wizard]
  range: 120
  concentration: true
  duration: 1 minute
  nodes:
    - kind: save
      ability: wisdom
      then:
        - kind: effect
          condition: frightened
          triggers: &phantasmal_killer
            - on: turn-end
              nodes:
                - kind: save
                  ability: wisdom
                  half: false
                  then: [{kind: damage, dice: 4d10, more: 1d10, damage_type: psychic}]
                  otherwise: [{kind: end}]
  2024:
    classes: [bard, wizard]
    nodes:
      - kind: save
        ability: wisdom
        then:
          - {kind: damage, dice: 4d10, more: 1d10, damage_type: psychic}
          - {kind: effect, bonuses: [{disadvantage: 1, to: [attack, check]}], triggers: *phantasmal_killer}

- name: Polymorph
  level: 4
  school: transmutation
  classes: [bard, druid, sorcerer, wizard]
  range: 60
  concentration: true
  duration: 1 hour
  affects: any
  options:
    - {name: Giant Ape}
    - {name: Tyrannosaurus Rex}
    - {name: Mammoth}
    - {name: Giant Crocodile}
    - {name: Elephant}
    - {name: Killer Whale}
    - {name: Brown Bear}
    - {name: Frog}
    - {name: Rat}
  nodes:
    - {kind: transform, creature: "@option", forms: [is beast], when: [not target is foe, not target is shapechanger]}
    - kind: save
      ability: wisdom
      when: [target is foe, not target is shapechanger]
      then: [{kind: transform, creature: "@option", forms: [is beast]}]
  2024:
    nodes:
      - kind: transform
        when: [not target is foe]
        creature: "@option"
        forms: [is beast]
        keeps: [type, hit-points]
        temporary: true
        triggers: [{on: damaged, when: [temp hit points = 0], nodes: [{kind: end}]}]
      - kind: save
        ability: wisdom
        when: [target is foe]
        then:
          - kind: transform
            creature: "@option"
            forms: [is beast]
            keeps: [type, hit-points]
            temporary: true
            triggers: [{on: damaged, when: [temp hit points = 0], nodes: [{kind: end}]}]

- name: Private Sanctum
  also: [Mordenkainen's Private Sanctum]
  level: 4
  school: abjuration
  classes: [wizard]
  casting_time: 10 minutes
  range: 120
  duration: 24 hours
  affects: self
  left: A warded place

- name: Resilient Sphere
  also: [Otiluke's Resilient Sphere]
  level: 4
  school: evocation
  classes: [wizard]
  range: 30
  concentration: true
  duration: 1 minute
  affects: any
  nodes:
    - kind: effect
      bonuses: &resilient_sphere
        - {does: immunity, to: [damage-taken]}
        - {does: fails, to: [attack-against]}
        - {does: blocks, to: [attack]}
      when: [not target is foe, target size <= large]
    - kind: save
      ability: dexterity
      when: [target is foe, target size <= large]
      then: [{kind: effect, bonuses: *resilient_sphere}]
  left: Stopping other effects at its wall
  2024: {school: abjuration}

- name: Secret Chest
  also: [Leomund's Secret Chest]
  level: 4
  school: conjuration
  classes: [wizard]
  reach: 5
  affects: self
  left: A hidden chest
  2024: {duration: until dispelled}

- name: Stone Shape
  level: 4
  school: transmutation
  classes: [cleric, druid, wizard]
  reach: 5
  affects: self
  left: Reshaped stone

- name: Stoneskin
  level: 4
  school: abjuration
  classes: [druid, ranger, sorcerer, wizard]
  reach: 5
  concentration: true
  duration: 1 hour
  affects: friend
  nodes:
    - kind: effect
      bonuses:
        - does: resistance
          to: [damage-taken]
          when: ["damage bludgeoning, piercing, slashing", not magical]
  2024:
    school: transmutation
    nodes:
      - kind: effect
        bonuses: [{does: resistance, to: [damage-taken], when: ["damage bludgeoning, piercing, slashing"]}]

- name: Vitriolic Sphere
  level: 4
  only: 2024
  school: evocation
  classes: [sorcerer, wizard]
  range: 150
  area: 20-foot sphere
  nodes:
    - kind: save
      ability: dexterity
      then:
        - {kind: damage, dice: 10d4, more: 2d4, damage_type: acid}
        - kind: effect
          once: true
          triggers: [{on: turn-end, nodes: [{kind: damage, dice: 5d4, damage_type: acid}, {kind: end}]}]

- name: Wall of Fire
  level: 4
  school: evocation
  classes: [druid, sorcerer, wizard]
  range: 120
  area: 60-foot wall
  concentration: true
  duration: 1 minute
  nodes:
    - &wall_of_fire
      kind: effect
      triggers: [{on: turn-end, nodes: [{kind: damage, dice: 5d8, more: 1d8, damage_type: fire}]}]
    - {kind: save, ability: dexterity, then: [{kind: damage, dice: 5d8, more: 1d8, damage_type: fire}]}
  again:
    takes: free
    area: 60-foot wall
    options:
      - {name: enters, nodes: [*wall_of_fire, {kind: damage, dice: 5d8, more: 1d8, damage_type: fire}]}
      - {name: beside it, nodes: [*wall_of_fire]}
