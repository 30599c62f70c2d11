- name: Second Wind
  at: {fighter: 1}
  takes: bonus-action
  affects: self
  uses: 1
  rest: short
  nodes: [{kind: heal, dice: 1d10+@fighter}]
  2024:
    uses: "@count"
    rest: long
    short: 1
    scale: {count: {1: 2, 4: 3, 10: 4}}
- name: Action Surge
  at: {fighter: 2}
  takes: free
  affects: self
  uses: "@count"
  rest: short
  once_a_turn: true
  scale: {count: {1: 1, 17: 2}}
  nodes: [{kind: effect, duration: this turn, bonuses: [{amount: 1, to: [actions]}]}]
- name: Tactical Mind
  only: 2024
  at: {fighter: 2}
  takes: free
  on: fails-check
  pool: second_wind
  nodes: [{kind: effect, on_user: true, once: true, bonuses: [{amount: 1d10, to: [check]}]}]
  left: Keeping the use if the check still fails
- name: Indomitable
  at: {fighter: 9}
  takes: free
  on: fails-save
  uses: "@count"
  scale: {count: {1: 1, 13: 2, 17: 3}}
  2014: {nodes: [{kind: reroll}]}
  2024: {nodes: [{kind: effect, on_user: true, once: true, bonuses: [{amount: "@fighter", to: [save]}]}, {kind: reroll}]}
- {name: Tactical Master, only: 2024, at: {fighter: 9}, left: "Trading a weapon's mastery for push, sap or slow"}
- name: Studied Attacks
  only: 2024
  at: {fighter: 13}
  triggers:
    - on: miss
      target: other
      nodes:
        - kind: effect
          condition: studied
          duration: user end
          once: true
          bonuses: [{advantage: 1, to: [attack-against], when: [target is source]}]

- name: Improved Critical
  at: {fighter: 3}
  subclass: Champion
  bonuses: [{amount: "@least", does: critical, when: [weapon]}]
  scale: {least: {1: 19, 15: 18}}
- name: Remarkable Athlete
  subclass: Champion
  2014:
    at: {fighter: 7}
    bonuses: [{amount: "@prof-@prof/2", to: [check], when: ["ability strength, dexterity, constitution", not proficient]}]
  2024:
    at: {fighter: 3}
    bonuses: [{advantage: 1, to: [initiative]}, {advantage: 1, to: [check], when: [skill athletics]}]
- name: Heroic Warrior
  only: 2024
  at: {fighter: 10}
  subclass: Champion
  takes: free
  on: [misses, fails-save, fails-check]
  pool: heroic_inspiration
  uses: 1
  nodes: [{kind: reroll}]
  triggers: [{on: turn-start, when: [pool heroic_inspiration = 0], nodes: [{kind: restore, pool: heroic_inspiration, dice: 1}]}]
- name: Survivor
  at: {fighter: 18}
  subclass: Champion
  triggers: [{on: turn-start, when: [bloodied, not down], nodes: [{kind: heal, dice: 5+@con}]}]
  2024:
    bonuses: [{advantage: 1, to: [save], when: [death save]}]
    left: An 18 or 19 on a death save counts as a 20
