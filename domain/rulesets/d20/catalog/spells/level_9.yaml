# Spells of level 9, by the rules of SRD 5.1 and 5.2.1. See ../README.md.

- name: Astral Projection
  level: 9
  school: necromancy
  classes: [cleric, warlock, wizard]
  casting_time: 1 hour
  range: 10
  duration: until dispelled
  targets: 9
  affects: friend
  left: The journey, and the bodies left behind

- name: Foresight
  level: 9
  school: divination
  classes: [bard, druid, warlock, wizard]
  casting_time: 1 minute
  reach: 5
  duration: 8 hours
  affects: friend
  nodes:
    - kind: effect
      bonuses:
        - {advantage: 1, to: [attack, save, check]}
        - {disadvantage: 1, to: [attack-against]}
        - {does: immunity, to: [condition], when: [against surprised]}
  2024:
    nodes:
      - kind: effect
        bonuses: [{advantage: 1, to: [attack, save, check]}, {disadvantage: 1, to: [attack-against]}]

- name: Gate
  level: 9
  school: conjuration
  classes: [cleric, sorcerer, wizard]
  range: 60
  concentration: true
  duration: 1 minute
  affects: self
  left: The portal, and who comes through
  2024: {classes: [cleric, sorcerer, warlock, wizard]}

- name: Imprisonment
  level: 9
  school: abjuration
  classes: [warlock, wizard]
  casting_time: 1 minute
  range: 30
  duration: until dispelled
  options:
    - {name: burial}
    - name: chaining
      nodes:
        - {kind: save, ability: wisdom, then: [{kind: effect, then: [{kind: effect, condition: restrained}]}]}
    - {name: hedged prison}
    - {name: minimus containment}
    - name: slumber
      nodes:
        - kind: save
          ability: wisdom
          then: [{kind: effect, then: [{kind: effect, condition: unconscious}]}]
  nodes:
    - kind: save
      ability: wisdom
      then:
        - kind: effect
          bonuses:
            - {does: immunity, to: [damage-taken]}
            - {does: fails, to: [attack-against]}
            - {does: blocks, to: [attack]}
  left: What ends it

- name: Mass Heal
  level: 9
  school: evocation
  classes: [cleric]
  range: 60
  area: 60-foot radius
  affects: friend
  nodes:
    - {kind: heal, dice: 700, when: ["not target is undead, construct"]}
    - {kind: end, conditions: [blinded, deafened, diseased], when: ["not target is undead, construct"]}
  left: The limit of 700 hit points in all
  2024:
    school: abjuration
    nodes: [{kind: heal, dice: 700}, {kind: end, conditions: [blinded, deafened, poisoned]}]

- name: Meteor Swarm
  level: 9
  school: evocation
  classes: [sorcerer, wizard]
  range: 5280
  area: four 40-foot spheres
  nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 20d6 fire + 20d6 bludgeoning}]}]

- name: Power Word Heal
  level: 9
  only: 2024
  school: enchantment
  classes: [bard, cleric]
  range: 60
  affects: friend
  nodes:
    - {kind: heal, dice: 999}
    - {kind: end, conditions: [charmed, frightened, paralyzed, poisoned, stunned]}

- name: Power Word Kill
  level: 9
  school: enchantment
  classes: [bard, sorcerer, warlock, wizard]
  range: 60
  nodes: [&power_word_kill {kind: effect, condition: dead, duration: none, when: [target hit points <= 100]}]
  2024:
    nodes: [*power_word_kill, {kind: damage, dice: 12d12, damage_type: psychic, when: [target hit points > 100]}]

- name: Prismatic Wall
  level: 9
  school: abjuration
  classes: [wizard]
  range: 60
  duration: 10 minutes
  affects: self
  again:
    takes: free
    area: 90-foot wall
    options:
      - &prismatic_wall
        name: glare
        nodes:
          - kind: save
            ability: constitution
            then: [{kind: effect, condition: blinded, duration: 1 minute}]
      - name: red
        nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 10d6, damage_type: fire}]}]
      - name: orange
        nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 10d6, damage_type: acid}]}]
      - name: yellow
        nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 10d6, damage_type: lightning}]}]
      - name: green
        nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 10d6, damage_type: poison}]}]
      - name: blue
        nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 10d6, damage_type: cold}]}]
      - &prismatic_wall_2
        name: indigo
        nodes:
          - kind: save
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
      - &prismatic_wall_3
        name: violet
        nodes:
          - kind: save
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
                            bonuses:
                              - {does: immunity, to: [damage-taken]}
                              - {does: fails, to: [attack-against]}
                            then: [{kind: effect, condition: incapacitated}]
                          - {kind: end}
                        otherwise: [{kind: end}]
  left: Breaking its layers; each one crossed is a use again
  2024:
    classes: [bard, wizard]
    again:
      takes: free
      area: 90-foot wall
      options:
        - *prismatic_wall
        - name: red
          nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 12d6, damage_type: fire}]}]
        - name: orange
          nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 12d6, damage_type: acid}]}]
        - name: yellow
          nodes:
            - {kind: save, ability: dexterity, then: [{kind: damage, dice: 12d6, damage_type: lightning}]}
        - name: green
          nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 12d6, damage_type: poison}]}]
        - name: blue
          nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 12d6, damage_type: cold}]}]
        - *prismatic_wall_2
        - *prismatic_wall_3

- name: Shapechange
  level: 9
  school: transmutation
  classes: [druid, wizard]
  concentration: true
  duration: 1 hour
  affects: self
  options:
    - {name: Adult Red Dragon}
    - {name: Adult Gold Dragon}
    - {name: Planetar}
    - {name: Marilith}
    - {name: Purple Worm}
    - {name: Storm Giant}
  nodes:
    - {kind: transform, creature: "@option", forms: &living ["not is construct, undead"], keeps: [mind, features, spells]}
  again: {takes: action}
  left: Legendary and lair actions, which the form does not give
  2024:
    nodes: [{kind: transform, creature: "@option", forms: *living, keeps: [mind, type, spells, hit-points], temporary: true}]

- name: Storm of Vengeance
  level: 9
  school: conjuration
  classes: [druid]
  area: 360-foot radius
  concentration: true
  duration: 1 minute
  nodes:
    - kind: save
      ability: constitution
      half: false
      then:
        - {kind: damage, dice: 2d6, damage_type: thunder}
        - {kind: effect, condition: deafened, duration: 5 minutes}
  again:
    takes: free
    area: the storm
    options:
      - {name: round 2, nodes: [{kind: damage, dice: 1d6, damage_type: acid}]}
      - &storm_of_vengeance
        name: round 3
        targets: 6
        nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 10d6, damage_type: lightning}]}]
      - &storm_of_vengeance_2 {name: round 4, nodes: [{kind: damage, dice: 2d6, damage_type: bludgeoning}]}
      - &storm_of_vengeance_3
        name: later rounds
        nodes:
          - {kind: damage, dice: 1d6, damage_type: cold}
          - kind: effect
            condition: in the gale
            duration: user start
            bonuses: [{does: blocks, to: [attack], when: [ranged, weapon]}]
  left: The gale's toll on concentration
  2024:
    range: 5280
    area: 300-foot radius
    nodes:
      - kind: save
        ability: constitution
        half: false
        then: [{kind: damage, dice: 2d6, damage_type: thunder}, {kind: effect, condition: deafened}]
    again:
      takes: free
      area: the storm
      options:
        - {name: round 2, nodes: [{kind: damage, dice: 4d6, damage_type: acid}]}
        - *storm_of_vengeance
        - *storm_of_vengeance_2
        - *storm_of_vengeance_3
    left: ""

- name: Time Stop
  level: 9
  school: transmutation
  classes: [sorcerer, wizard]
  affects: self
  nodes: [{kind: roll, dice: 1d4+1, on_user: true}]
  left: Taking that many turns in a row

- name: True Polymorph
  level: 9
  school: transmutation
  classes: [bard, warlock, wizard]
  range: 30
  concentration: true
  duration: 1 hour
  affects: any
  options:
    - {name: Adult Red Dragon}
    - {name: Adult Gold Dragon}
    - {name: Planetar}
    - {name: Marilith}
    - {name: Purple Worm}
    - {name: Storm Giant}
    - {name: Frog}
  nodes:
    - {kind: transform, creature: "@option", forms: [not is unique], when: [not target is foe, not target is shapechanger]}
    - kind: save
      ability: wisdom
      when: [target is foe, not target is shapechanger]
      then: [{kind: transform, creature: "@option", forms: [not is unique]}]
  left: Objects, and lasting for good
  2024:
    nodes:
      - kind: transform
        when: [not target is foe]
        creature: "@option"
        forms: [not is unique]
        keeps: [hit-points]
        temporary: true
      - kind: save
        ability: wisdom
        when: [target is foe]
        then:
          - kind: transform
            creature: "@option"
            forms: [not is unique]
            keeps: [hit-points]
            temporary: true

- name: True Resurrection
  level: 9
  school: necromancy
  classes: [cleric, druid]
  casting_time: 1 hour
  reach: 5
  affects: friend
  requires: [target dead]
  nodes:
    - {kind: revive, dice: 999, when: [target dead]}
    - {kind: end, conditions: [poisoned, diseased, cursed, bestow curse, hex, geas]}

- name: Weird
  level: 9
  school: illusion
  classes: [wizard]
  range: 120
  area: 30-foot sphere
  concentration: true
  duration: 1 minute
  nodes:
    - kind: save
      ability: wisdom
      then:
        - kind: effect
          condition: frightened
          triggers:
            - on: turn-end
              nodes:
                - kind: save
                  ability: wisdom
                  half: false
                  then: [{kind: damage, dice: 4d10, damage_type: psychic}]
                  otherwise: [{kind: end}]
  2024:
    classes: [warlock, wizard]
    nodes:
      - kind: save
        ability: wisdom
        then:
          - {kind: damage, dice: 10d10, damage_type: psychic}
          - kind: effect
            condition: frightened
            triggers:
              - on: turn-end
                nodes:
                  - kind: save
                    ability: wisdom
                    half: false
                    then: [{kind: damage, dice: 5d10, damage_type: psychic}]
                    otherwise: [{kind: end}]

- name: Wish
  level: 9
  school: conjuration
  classes: [sorcerer, wizard]
  affects: self
  left: The wish, and its toll
