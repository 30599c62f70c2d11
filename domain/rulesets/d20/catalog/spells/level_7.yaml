# Spells of level 7, by the rules of SRD 5.1 and 5.2.1. See ../README.md.

- name: Arcane Sword
  also: [Mordenkainen's Sword]
  level: 7
  school: evocation
  classes: [bard, wizard]
  range: 60
  reach: 5
  concentration: true
  duration: 1 minute
  nodes: [{kind: attack, then: [{kind: damage, dice: 3d10, damage_type: force}]}]
  again: {takes: bonus-action}
  2024: {range: 90, nodes: [{kind: attack, then: [{kind: damage, dice: 4d12+@mod, damage_type: force}]}]}

- name: Conjure Celestial
  level: 7
  school: conjuration
  classes: [cleric]
  casting_time: 1 minute
  range: 90
  concentration: true
  duration: 1 hour
  affects: self
  options: [{name: Couatl}, {name: Pegasus}]
  nodes: [{kind: summon, creature: "@option", forms: [is celestial, challenge <= 4+@steps/2]}]
  2024:
    casting_time: ""
    area: 10-foot cylinder
    duration: 10 minutes
    affects: any
    options: ""
    nodes:
      - kind: effect
        triggers:
          - on: turn-end
            when: [not has new to conjure celestial]
            nodes:
              - {kind: heal, dice: 4d12+@mod, more: 1d12, when: [not target is foe]}
              - &conjure_celestial
                kind: save
                ability: dexterity
                when: [target is foe]
                then: [{kind: damage, dice: 6d12, more: 1d12, damage_type: radiant}]
      - {kind: effect, condition: new to conjure celestial, duration: this turn, when: [target acting]}
      - {kind: heal, dice: 4d12+@mod, more: 1d12, when: [not target is foe]}
      - *conjure_celestial
    again: {takes: free}

- name: Delayed Blast Fireball
  level: 7
  school: evocation
  classes: [sorcerer, wizard]
  range: 150
  concentration: true
  duration: 1 minute
  affects: self
  again:
    takes: free
    area: 20-foot sphere
    options:
      - name: after 1 turn
        nodes:
          - {kind: end, conditions: [concentrating], on_user: true}
          - {kind: save, ability: dexterity, then: [{kind: damage, dice: 13d6, more: 1d6, damage_type: fire}]}
      - name: after 0 turns
        nodes:
          - {kind: end, conditions: [concentrating], on_user: true}
          - {kind: save, ability: dexterity, then: [{kind: damage, dice: 12d6, more: 1d6, damage_type: fire}]}
      - name: after 2 turns
        nodes:
          - {kind: end, conditions: [concentrating], on_user: true}
          - {kind: save, ability: dexterity, then: [{kind: damage, dice: 14d6, more: 1d6, damage_type: fire}]}
      - name: after 3 turns
        nodes:
          - {kind: end, conditions: [concentrating], on_user: true}
          - {kind: save, ability: dexterity, then: [{kind: damage, dice: 15d6, more: 1d6, damage_type: fire}]}
      - name: after 4 turns
        nodes:
          - {kind: end, conditions: [concentrating], on_user: true}
          - {kind: save, ability: dexterity, then: [{kind: damage, dice: 16d6, more: 1d6, damage_type: fire}]}
      - name: after 5 turns
        nodes:
          - {kind: end, conditions: [concentrating], on_user: true}
          - {kind: save, ability: dexterity, then: [{kind: damage, dice: 17d6, more: 1d6, damage_type: fire}]}
      - name: after 6 turns
        nodes:
          - {kind: end, conditions: [concentrating], on_user: true}
          - {kind: save, ability: dexterity, then: [{kind: damage, dice: 18d6, more: 1d6, damage_type: fire}]}
      - name: after 7 turns
        nodes:
          - {kind: end, conditions: [concentrating], on_user: true}
          - {kind: save, ability: dexterity, then: [{kind: damage, dice: 19d6, more: 1d6, damage_type: fire}]}
      - name: after 8 turns
        nodes:
          - {kind: end, conditions: [concentrating], on_user: true}
          - {kind: save, ability: dexterity, then: [{kind: damage, dice: 20d6, more: 1d6, damage_type: fire}]}
      - name: after 9 turns
        nodes:
          - {kind: end, conditions: [concentrating], on_user: true}
          - {kind: save, ability: dexterity, then: [{kind: damage, dice: 21d6, more: 1d6, damage_type: fire}]}
      - name: after 10 turns
        nodes:
          - {kind: end, conditions: [concentrating], on_user: true}
          - {kind: save, ability: dexterity, then: [{kind: damage, dice: 22d6, more: 1d6, damage_type: fire}]}
  left: Setting it off, as a use again, before concentration ends

- name: Divine Word
  level: 7
  school: evocation
  classes: [cleric]
  takes: bonus-action
  range: 30
  area: 30-foot radius
  nodes:
    - kind: save
      ability: charisma
      then:
        - kind: effect
          condition: deafened
          duration: 1 minute
          when: [target hit points <= 50, target hit points > 40]
        - kind: effect
          condition: blinded
          duration: 10 minutes
          when: [target hit points <= 40, target hit points > 30]
          then: [{kind: effect, condition: deafened}]
        - kind: effect
          condition: stunned
          duration: 1 hour
          when: [target hit points <= 30, target hit points > 20]
          then: [{kind: effect, condition: blinded}, {kind: effect, condition: deafened}]
        - {kind: effect, condition: dead, duration: none, when: [target hit points <= 20]}
        - kind: effect
          condition: banished
          duration: 24 hours
          when: ["target is celestial, elemental, fey, fiend", not target dead]
          bonuses: [{does: immunity, to: [damage-taken]}, {does: fails, to: [attack-against]}]
          then: [{kind: effect, condition: incapacitated}]

- name: Etherealness
  level: 7
  school: transmutation
  classes: [bard, cleric, sorcerer, warlock, wizard]
  duration: 8 hours
  affects: self
  left: Being on the Ethereal Plane
  2024: {school: conjuration}

- name: Finger of Death
  level: 7
  school: necromancy
  classes: [sorcerer, warlock, wizard]
  range: 60
  nodes: [{kind: save, ability: constitution, then: [{kind: damage, dice: 7d8+30, damage_type: necrotic}]}]
  left: The zombie that a slain humanoid becomes

- name: Fire Storm
  level: 7
  school: evocation
  classes: [cleric, druid, sorcerer]
  range: 150
  area: ten 10-foot cubes
  nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 7d10, damage_type: fire}]}]

- name: Forcecage
  level: 7
  school: evocation
  classes: [bard, warlock, wizard]
  range: 100
  area: 20-foot cube
  duration: 1 hour
  nodes:
    - kind: effect
      actions:
        - name: Teleport Out
          takes: free
          affects: self
          nodes: [{kind: save, ability: charisma, on_user: true, otherwise: [{kind: end}]}]
  left: What its walls stop
  2024: {concentration: true}

- name: Magnificent Mansion
  also: [Mordenkainen's Magnificent Mansion]
  level: 7
  school: conjuration
  classes: [bard, wizard]
  casting_time: 1 minute
  range: 300
  duration: 24 hours
  affects: self
  left: The dwelling

- name: Mirage Arcane
  level: 7
  school: illusion
  classes: [bard, druid, wizard]
  casting_time: 10 minutes
  duration: 10 days
  affects: self
  left: A false landscape

- name: Plane Shift
  level: 7
  school: conjuration
  classes: [cleric, druid, sorcerer, warlock, wizard]
  reach: 5
  options:
    - name: travel
      affects: self
      nodes: [{kind: remark, text: The caster and up to eight friends leave this plane.}]
    - name: banish
      nodes:
        - kind: attack
          then:
            - kind: save
              ability: charisma
              then:
                - kind: effect
                  condition: banished
                  duration: none
                  bonuses: [{does: immunity, to: [damage-taken]}, {does: fails, to: [attack-against]}]
                  then: [{kind: effect, condition: incapacitated}]
  left: The journey
  2024: {affects: self, options: ""}

- name: Prismatic Spray
  level: 7
  school: evocation
  classes: [sorcerer, wizard]
  area: 60-foot cone
  duration: this turn
  nodes:
    - kind: roll
      dice: 1d8
      then:
        - kind: save
          when: ["@roll = 1"]
          ability: dexterity
          then: [{kind: damage, dice: 10d6, damage_type: fire}]
        - kind: save
          when: ["@roll = 2"]
          ability: dexterity
          then: [{kind: damage, dice: 10d6, damage_type: acid}]
        - kind: save
          when: ["@roll = 3"]
          ability: dexterity
          then: [{kind: damage, dice: 10d6, damage_type: lightning}]
        - kind: save
          when: ["@roll = 4"]
          ability: dexterity
          then: [{kind: damage, dice: 10d6, damage_type: poison}]
        - kind: save
          when: ["@roll = 5"]
          ability: dexterity
          then: [{kind: damage, dice: 10d6, damage_type: cold}]
        - &prismatic_spray
          kind: save
          when: ["@roll = 6"]
          ability: dexterity
          then:
            - kind: effect
              condition: restrained
              duration: none
              triggers:
                - on: turn-end
                  when: [not has petrified]
                  nodes:
                    - kind: save
                      ability: constitution
                      then:
                        - kind: effect
                          condition: petrified
                          duration: none
                          when: [target has failed twice]
                        - kind: effect
                          condition: failed twice
                          duration: none
                          when: [target has failed once]
                        - kind: effect
                          condition: failed once
                          duration: none
                          when: [not target has failed once]
                      otherwise:
                        - kind: effect
                          condition: saved thrice
                          duration: none
                          when: [target has saved twice]
                        - kind: effect
                          condition: saved twice
                          duration: none
                          when: [target has saved once]
                        - kind: effect
                          condition: saved once
                          duration: none
                          when: [not target has saved once]
                        - {kind: end, when: [target has saved thrice]}
                - on: ends
                  nodes:
                    - kind: end
                      conditions: [failed once, failed twice, saved once, saved twice, saved thrice]
        - &prismatic_spray_2
          kind: save
          when: ["@roll = 7"]
          ability: dexterity
          then:
            - kind: effect
              condition: blinded
              duration: none
              triggers:
                - on: source-turn-start
                  nodes:
                    - kind: save
                      ability: wisdom
                      then:
                        - kind: effect
                          condition: banished
                          duration: none
                          bonuses: [{does: immunity, to: [damage-taken]}, {does: fails, to: [attack-against]}]
                          then: [{kind: effect, condition: incapacitated}]
                        - {kind: end}
                      otherwise: [{kind: end}]
        - &prismatic_spray_3
          kind: remark
          text: Two rays strike. Use the spell again on that creature for each, passing over any 8.
          when: ["@roll = 8"]
  again: {takes: free}
  left: On an 8, the two rays, each as a use again
  2024:
    classes: [bard, sorcerer, wizard]
    nodes:
      - kind: roll
        dice: 1d8
        then:
          - kind: save
            when: ["@roll = 1"]
            ability: dexterity
            then: [{kind: damage, dice: 12d6, damage_type: fire}]
          - kind: save
            when: ["@roll = 2"]
            ability: dexterity
            then: [{kind: damage, dice: 12d6, damage_type: acid}]
          - kind: save
            when: ["@roll = 3"]
            ability: dexterity
            then: [{kind: damage, dice: 12d6, damage_type: lightning}]
          - kind: save
            when: ["@roll = 4"]
            ability: dexterity
            then: [{kind: damage, dice: 12d6, damage_type: poison}]
          - kind: save
            when: ["@roll = 5"]
            ability: dexterity
            then: [{kind: damage, dice: 12d6, damage_type: cold}]
          - *prismatic_spray
          - *prismatic_spray_2
          - *prismatic_spray_3

- name: Project Image
  level: 7
  school: illusion
  classes: [bard, wizard]
  concentration: true
  duration: 1 day
  affects: self
  left: A distant double

- name: Regenerate
  level: 7
  school: transmutation
  classes: [bard, cleric, druid]
  casting_time: 1 minute
  reach: 5
  duration: 1 hour
  affects: friend
  nodes:
    - {kind: heal, dice: 4d8+15}
    - {kind: effect, triggers: [{on: turn-start, nodes: [{kind: heal, dice: 1}]}]}

- name: Resurrection
  level: 7
  school: necromancy
  classes: [bard, cleric]
  casting_time: 1 hour
  reach: 5
  affects: friend
  requires: [target dead]
  nodes:
    - {kind: end, conditions: [poisoned], when: [target dead, not target is undead]}
    - kind: effect
      condition: ordeal 4
      duration: none
      bonuses: [{amount: -4, to: [attack, save, check]}]
      triggers:
        - on: long-rest
          nodes:
            - kind: effect
              condition: ordeal 3
              duration: none
              bonuses: [{amount: -3, to: [attack, save, check]}]
              triggers:
                - on: long-rest
                  nodes:
                    - kind: effect
                      condition: ordeal 2
                      duration: none
                      bonuses: [{amount: -2, to: [attack, save, check]}]
                      triggers:
                        - on: long-rest
                          nodes:
                            - kind: effect
                              condition: ordeal 1
                              duration: none
                              bonuses: [{amount: -1, to: [attack, save, check]}]
                              triggers: [{on: long-rest, nodes: [{kind: end}]}]
                            - {kind: end}
                    - {kind: end}
            - {kind: end}
      when: [target dead, not target is undead]
    - {kind: revive, dice: 999, when: [target dead, not target is undead]}
  left: The toll on the caster, for one long dead

- name: Reverse Gravity
  level: 7
  school: transmutation
  classes: [druid, sorcerer, wizard]
  range: 100
  area: 50-foot cylinder
  concentration: true
  duration: 1 minute
  nodes: [{kind: save, ability: dexterity, then: [{kind: effect}]}]
  again: {takes: free}
  left: Damage from the falls

- name: Sequester
  level: 7
  school: transmutation
  classes: [wizard]
  reach: 5
  duration: until dispelled
  affects: friend
  nodes:
    - kind: effect
      until: [damaged]
      then: [{kind: effect, condition: invisible}, {kind: effect, condition: unconscious}]
  left: Its chosen end

- name: Simulacrum
  level: 7
  school: illusion
  classes: [wizard]
  casting_time: 12 hours
  reach: 5
  duration: until dispelled
  affects: self
  left: The duplicate

- name: Symbol
  level: 7
  school: abjuration
  classes: [bard, cleric, wizard]
  casting_time: 1 minute
  reach: 5
  duration: until dispelled
  affects: self
  options:
    - &symbol
      name: death
      again:
        takes: free
        area: 60-foot sphere
        nodes:
          - kind: effect
            triggers:
              - on: turn-end
                nodes:
                  - &symbol_2
                    kind: save
                    ability: constitution
                    then: [{kind: damage, dice: 10d10, damage_type: necrotic}]
          - *symbol_2
    - name: discord
      again:
        takes: free
        area: 60-foot sphere
        nodes:
          - kind: effect
            triggers:
              - on: turn-end
                nodes:
                  - &symbol_3
                    kind: save
                    ability: constitution
                    then: &symbol_4
                      - kind: effect
                        condition: quarreling
                        duration: 1 minute
                        bonuses: [{disadvantage: 1, to: [attack, check]}]
          - *symbol_3
    - &symbol_5
      name: fear
      again:
        takes: free
        area: 60-foot sphere
        nodes:
          - kind: effect
            triggers:
              - on: turn-end
                nodes:
                  - &symbol_6
                    kind: save
                    ability: wisdom
                    then: [{kind: effect, condition: frightened, duration: 1 minute}]
          - *symbol_6
    - &symbol_7
      name: pain
      again:
        takes: free
        area: 60-foot sphere
        nodes:
          - kind: effect
            triggers:
              - on: turn-end
                nodes:
                  - &symbol_8
                    kind: save
                    ability: constitution
                    then: [{kind: effect, condition: incapacitated, duration: 1 minute}]
          - *symbol_8
    - &symbol_9
      name: sleep
      again:
        takes: free
        area: 60-foot sphere
        nodes:
          - kind: effect
            triggers:
              - on: turn-end
                nodes:
                  - &symbol_10
                    kind: save
                    ability: wisdom
                    then: [{kind: effect, condition: unconscious, until: [damaged], duration: 10 minutes}]
          - *symbol_10
    - &symbol_11
      name: stunning
      again:
        takes: free
        area: 60-foot sphere
        nodes:
          - kind: effect
            triggers:
              - on: turn-end
                nodes:
                  - &symbol_12
                    kind: save
                    ability: wisdom
                    then: [{kind: effect, condition: stunned, duration: 1 minute}]
          - *symbol_12
    - name: hopelessness
      again:
        takes: free
        area: 60-foot sphere
        nodes:
          - kind: effect
            triggers:
              - on: turn-end
                nodes:
                  - &symbol_13
                    kind: save
                    ability: charisma
                    then:
                      - kind: effect
                        condition: hopeless
                        duration: 1 minute
                        bonuses: [{does: blocks, to: [attack]}]
          - *symbol_13
    - name: insanity
      again:
        takes: free
        area: 60-foot sphere
        nodes:
          - kind: effect
            triggers:
              - on: turn-end
                nodes:
                  - &symbol_14
                    kind: save
                    ability: intelligence
                    then:
                      - kind: effect
                        condition: insane
                        duration: 1 minute
                        bonuses: [{does: blocks, to: [actions]}]
          - *symbol_14
  left: Setting it off, as a use again, and its end 10 minutes later
  2024:
    classes: [bard, cleric, druid, wizard]
    options:
      - *symbol
      - name: discord
        again:
          takes: free
          area: 60-foot sphere
          nodes:
            - kind: effect
              triggers: [{on: turn-end, nodes: [&symbol_15 {kind: save, ability: wisdom, then: *symbol_4}]}]
            - *symbol_15
      - *symbol_5
      - *symbol_7
      - *symbol_9
      - *symbol_11

- name: Teleport
  level: 7
  school: conjuration
  classes: [bard, sorcerer, wizard]
  range: 10
  affects: self
  left: The journey, and any mishap
