# Spells of level 8, by the rules of SRD 5.1 and 5.2.1. See ../README.md.

- name: Animal Shapes
  level: 8
  school: transmutation
  classes: [druid]
  range: 30
  area: 30-foot radius
  concentration: true
  duration: 24 hours
  affects: friend
  options:
    - {name: Polar Bear}
    - {name: Giant Scorpion}
    - {name: Rhinoceros}
    - {name: Saber-Toothed Tiger}
    - {name: Dire Wolf}
    - {name: Owl}
  nodes: [{kind: transform, creature: "@option", forms: &beasts [is beast, size <= large, challenge <= 4], keeps: [mind]}]
  again: {takes: action}
  2024:
    concentration: ""
    nodes: [{kind: transform, creature: "@option", forms: *beasts, keeps: [mind, type, hit-points], temporary: true}]

- name: Antimagic Field
  level: 8
  school: abjuration
  classes: [cleric, wizard]
  area: 10-foot aura
  concentration: true
  duration: 1 hour
  affects: any
  nodes:
    - kind: effect
      bonuses:
        - {does: blocks, to: [casting]}
        - {does: immunity, to: [damage-taken], when: [spell]}
        - {does: succeeds, to: [save], when: [spell]}
        - {does: fails, to: [attack-against], when: [spell]}
  again: {takes: free}
  left: Suppressing magic items, and spells already there

- name: Antipathy/Sympathy
  level: 8
  school: enchantment
  classes: [druid, wizard]
  casting_time: 1 hour
  range: 60
  duration: 10 days
  affects: self
  options:
    - &antipathy_sympathy
      name: antipathy
      again:
        takes: free
        area: all who come near
        nodes:
          - kind: save
            ability: wisdom
            then:
              - kind: effect
                condition: frightened
                actions: &antipathy_sympathy_2
                  - name: Resist the Urge
                    takes: free
                    affects: self
                    nodes: [{kind: save, ability: wisdom, on_user: true, otherwise: [{kind: end}]}]
    - name: sympathy
      again:
        takes: free
        area: all who come near
        nodes:
          - kind: save
            ability: wisdom
            then: [{kind: effect, condition: drawn, actions: *antipathy_sympathy_2}]
  left: Who comes near, as a use again, and when they may resist
  2024:
    classes: [bard, druid, wizard]
    options:
      - *antipathy_sympathy
      - name: sympathy
        again:
          takes: free
          area: all who come near
          nodes:
            - kind: save
              ability: wisdom
              then: [{kind: effect, condition: charmed, actions: *antipathy_sympathy_2}]

- name: Befuddlement
  also: [Feeblemind]
  level: 8
  only: 2024
  school: enchantment
  classes: [bard, druid, warlock, wizard]
  range: 150
  nodes:
    - kind: save
      ability: intelligence
      then:
        - {kind: damage, dice: 10d12, damage_type: psychic}
        - {kind: effect, bonuses: [{does: blocks, to: [casting]}]}
  left: Other magic actions, and a new save every 30 days

- name: Clone
  level: 8
  school: necromancy
  classes: [wizard]
  casting_time: 1 hour
  reach: 5
  affects: self
  left: A spare body

- name: Control Weather
  level: 8
  school: transmutation
  classes: [cleric, druid, wizard]
  casting_time: 10 minutes
  concentration: true
  duration: 8 hours
  affects: self
  left: The weather

- name: Demiplane
  level: 8
  school: conjuration
  classes: [warlock, wizard]
  range: 60
  duration: 1 hour
  affects: self
  left: A door to an empty room
  2024: {classes: [sorcerer, warlock, wizard]}

- name: Dominate Monster
  level: 8
  school: enchantment
  classes: [bard, sorcerer, warlock, wizard]
  range: 60
  concentration: true
  duration: "@lasts"
  scale: {lasts: {8: 1 hour, 9: 8 hours}}
  bonuses: [{advantage: 1, to: [save-against], when: [target is foe, not said no fight yet]}]
  nodes:
    - kind: save
      ability: wisdom
      then:
        - kind: effect
          condition: charmed
          triggers: [{on: damaged, nodes: [{kind: save, ability: wisdom, otherwise: [{kind: end}]}]}]
  left: What it is ordered to do

- name: Earthquake
  level: 8
  school: evocation
  classes: [cleric, druid, sorcerer]
  range: 500
  area: 100-foot circle
  concentration: true
  duration: 1 minute
  nodes:
    - kind: save
      ability: constitution
      when: [target has concentrating, not target is self]
      then: [{kind: end, conditions: [concentrating]}]
    - &earthquake {kind: save, ability: dexterity, then: [{kind: effect, condition: prone, duration: none}]}
  again:
    takes: free
    area: 100-foot circle
    options:
      - {name: tremor, nodes: [*earthquake]}
      - name: collapse
        nodes:
          - kind: save
            ability: dexterity
            then:
              - {kind: damage, dice: 5d6, damage_type: bludgeoning}
              - {kind: effect, condition: prone, duration: none}
              - {kind: effect, condition: buried, escape: 20, duration: none}
  left: Fissures and buildings; each round's tremor is a use again
  2024:
    school: transmutation
    nodes: &earthquake_2
      - kind: save
        ability: dexterity
        then: [{kind: effect, condition: prone, duration: none}, {kind: end, conditions: [concentrating]}]
    again:
      takes: free
      area: 100-foot circle
      options:
        - {name: tremor, nodes: *earthquake_2}
        - name: collapse
          nodes:
            - kind: save
              ability: dexterity
              then:
                - {kind: damage, dice: 12d6, damage_type: bludgeoning}
                - {kind: effect, condition: prone, duration: none}
                - {kind: effect, condition: buried, escape: 20, duration: none}

- name: Feeblemind
  also: [Befuddlement]
  level: 8
  only: 2014
  school: enchantment
  classes: [bard, druid, warlock, wizard]
  range: 150
  nodes:
    - {kind: damage, dice: 4d6, damage_type: psychic}
    - {kind: save, ability: intelligence, then: [{kind: effect, bonuses: [{does: blocks, to: [casting]}]}]}
  left: Intelligence and Charisma of 1, and a new save every 30 days

- name: Glibness
  level: 8
  school: transmutation
  classes: [bard, warlock]
  duration: 1 hour
  affects: self
  nodes:
    - kind: effect
      on_user: true
      bonuses: [{does: minimum, amount: 15, to: [check], when: [ability charisma]}]
  2024: {school: enchantment}

- name: Holy Aura
  level: 8
  school: abjuration
  classes: [cleric]
  area: 30-foot aura
  concentration: true
  duration: 1 minute
  affects: friend
  nodes:
    - kind: effect
      bonuses: [{advantage: 1, to: [save]}, {disadvantage: 1, to: [attack-against]}]
      triggers:
        - on: is-hit
          target: other
          when: [melee, "target is fiend, undead"]
          nodes: [{kind: save, ability: constitution, then: [{kind: effect, condition: blinded}]}]
  2024:
    nodes:
      - kind: effect
        bonuses: [{advantage: 1, to: [save]}, {disadvantage: 1, to: [attack-against]}]
        triggers:
          - on: is-hit
            target: other
            when: [melee, "target is fiend, undead"]
            nodes:
              - kind: save
                ability: constitution
                then: [{kind: effect, condition: blinded, duration: target end}]
    again: {takes: free}

- name: Incendiary Cloud
  level: 8
  school: conjuration
  classes: [sorcerer, wizard]
  range: 150
  area: 20-foot sphere
  concentration: true
  duration: 1 minute
  nodes:
    - kind: effect
      triggers:
        - on: turn-end
          nodes: &incendiary_cloud
            - &incendiary_cloud_2
              kind: save
              ability: dexterity
              then: [{kind: damage, dice: 10d8, damage_type: fire}]
    - *incendiary_cloud_2
  again: {takes: free}
  2024:
    classes: [druid, sorcerer, wizard]
    nodes:
      - kind: effect
        triggers: [{on: turn-end, when: [not has new to incendiary cloud], nodes: *incendiary_cloud}]
      - {kind: effect, condition: new to incendiary cloud, duration: this turn, when: [target acting]}
      - *incendiary_cloud_2

- name: Maze
  level: 8
  school: conjuration
  classes: [wizard]
  range: 60
  concentration: true
  duration: 10 minutes
  nodes:
    - kind: effect
      bonuses: &maze
        - {does: immunity, to: [damage-taken]}
        - {does: fails, to: [attack-against]}
        - {does: blocks, to: [attack]}
      actions:
        - name: Find the Way Out
          affects: self
          nodes: [{kind: check, ability: intelligence, dc: 20, on_user: true, otherwise: [{kind: end}]}]
  2024:
    nodes:
      - kind: effect
        bonuses: *maze
        actions:
          - name: Find the Way Out
            affects: self
            nodes:
              - kind: check
                ability: intelligence
                dc: 20
                skill: Investigation
                on_user: true
                otherwise: [{kind: end}]

- name: Mind Blank
  level: 8
  school: abjuration
  classes: [bard, wizard]
  reach: 5
  duration: 24 hours
  affects: friend
  nodes:
    - kind: effect
      bonuses:
        - {does: immunity, to: [damage-taken], when: [damage psychic]}
        - {does: immunity, to: [condition], when: [against charmed]}
  left: Being hidden from divination

- name: Power Word Stun
  level: 8
  school: enchantment
  classes: [bard, sorcerer, warlock, wizard]
  range: 60
  nodes:
    - &power_word_stun
      kind: effect
      condition: stunned
      repeat: true
      ability: constitution
      dc: "@dc"
      when: [target hit points <= 150]
  2024:
    nodes:
      - *power_word_stun
      - {kind: effect, condition: rooted, duration: user start, when: [target hit points > 150]}

- name: Sunburst
  level: 8
  school: evocation
  classes: [druid, sorcerer, wizard]
  range: 150
  area: 60-foot sphere
  bonuses: [{disadvantage: 1, to: [save-against], when: ["target is undead, ooze"]}]
  nodes:
    - kind: save
      ability: constitution
      then:
        - {kind: damage, dice: 12d6, damage_type: radiant}
        - {kind: effect, condition: blinded, duration: 1 minute, repeat: true}
  2024: {classes: [cleric, druid, sorcerer, wizard], bonuses: ""}

- name: Tsunami
  level: 8
  only: 2024
  school: conjuration
  classes: [druid]
  casting_time: 1 minute
  range: 5280
  area: 300-foot wall
  concentration: true
  duration: 6 rounds
  nodes: [{kind: save, ability: strength, then: [{kind: damage, dice: 6d10, damage_type: bludgeoning}]}]
  again:
    takes: free
    area: 300-foot wall
    options:
      - name: round 2
        nodes:
          - kind: save
            ability: strength
            half: false
            when: [target size <= huge]
            then: [{kind: damage, dice: 5d10, damage_type: bludgeoning}]
      - name: round 3
        nodes:
          - kind: save
            ability: strength
            half: false
            when: [target size <= huge]
            then: [{kind: damage, dice: 4d10, damage_type: bludgeoning}]
      - name: round 4
        nodes:
          - kind: save
            ability: strength
            half: false
            when: [target size <= huge]
            then: [{kind: damage, dice: 3d10, damage_type: bludgeoning}]
      - name: round 5
        nodes:
          - kind: save
            ability: strength
            half: false
            when: [target size <= huge]
            then: [{kind: damage, dice: 2d10, damage_type: bludgeoning}]
      - name: round 6
        nodes:
          - kind: save
            ability: strength
            half: false
            when: [target size <= huge]
            then: [{kind: damage, dice: 1d10, damage_type: bludgeoning}]
