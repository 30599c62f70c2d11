- name: Magical Cunning
  only: 2024
  at: {warlock: 2}
  takes: free
  affects: self
  uses: 1
  requires: [not fighting]
  casting_time: 1 minute
  nodes: [{kind: restore, pool: pact_slot, dice: "@count"}]
  scale: {count: {1: 1, 11: 2, 20: 4}}
- {name: Contact Patron, only: 2024, at: {warlock: 9}, spells: {9: [{name: Contact Other Plane, uses: 1}]}}
- name: Eldritch Master
  only: 2014
  at: {warlock: 20}
  takes: free
  affects: self
  uses: 1
  requires: [not fighting]
  casting_time: 1 minute
  nodes: [{kind: restore, pool: pact_slot, dice: 4}]

- name: Dark One's Blessing
  subclass: Fiend
  2014: {at: {warlock: 1}}
  2024: {at: {warlock: 3}, left: Foes that others fell within 10 feet}
  triggers: [{on: fells, when: [target is foe], nodes: [{kind: temp-hit-points, dice: "@cha+@warlock"}]}]
- name: Fiend Spells
  only: 2024
  at: {warlock: 3}
  subclass: Fiend
  spells:
    3: [Burning Hands, Command, Scorching Ray, Suggestion]
    5: [Fireball, Stinking Cloud]
    7: [Fire Shield, Wall of Fire]
    9: [Geas, Insect Plague]
- name: Dark One's Own Luck
  at: {warlock: 6}
  subclass: Fiend
  takes: free
  on: [fails-save, fails-check]
  nodes: [{kind: effect, on_user: true, once: true, bonuses: [{amount: 1d10, to: [save, check]}]}]
  2014: {uses: 1, rest: short}
  2024: {uses: "@cha min 1"}
- name: Fiendish Resilience
  at: {warlock: 10}
  subclass: Fiend
  takes: free
  affects: self
  uses: 1
  rest: short
  duration: until dispelled
  2014: {left: Magical and silvered weapons pass it}
  options:
    - name: fire
      nodes: &resist
        - {kind: end, conditions: [fiendish resilience]}
        - {kind: effect, bonuses: [{to: [damage-taken], does: resistance, when: [damage @option]}]}
    - {name: acid, nodes: *resist}
    - {name: bludgeoning, nodes: *resist}
    - {name: cold, nodes: *resist}
    - {name: lightning, nodes: *resist}
    - {name: necrotic, nodes: *resist}
    - {name: piercing, nodes: *resist}
    - {name: poison, nodes: *resist}
    - {name: psychic, nodes: *resist}
    - {name: radiant, nodes: *resist}
    - {name: slashing, nodes: *resist}
    - {name: thunder, nodes: *resist}
- name: Hurl Through Hell
  at: {warlock: 14}
  subclass: Fiend
  takes: free
  on: hit
  ability: charisma
  uses: 1
  2014:
    nodes:
      - kind: effect
        duration: user end
        then: [{kind: effect, condition: incapacitated}]
        triggers: [{on: ends, when: [not is fiend], nodes: [{kind: damage, dice: 10d10, damage_type: psychic}]}]
  2024:
    once_a_turn: true
    options:
      - name: daily use
        nodes: &hurl
          - kind: save
            ability: charisma
            half: false
            then:
              - {kind: damage, dice: 8d10, damage_type: psychic, when: [not target is fiend]}
              - {kind: effect, condition: incapacitated, duration: user end}
      - {name: for a slot, cost: pact_slot, nodes: *hurl}
