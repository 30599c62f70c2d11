# Its uses are levels of slots.
- name: Arcane Recovery
  at: {wizard: 1}
  takes: free
  affects: self
  uses: "@wizard-@wizard/2"
  requires: [not fighting]
  casting_time: 1 hour
  options:
    - {name: slot 1, cost: {arcane_recovery: 1}, nodes: [{kind: restore, pool: slot_1, dice: 1}]}
    - {name: slot 2, at: {wizard: 3}, cost: {arcane_recovery: 2}, nodes: [{kind: restore, pool: slot_2, dice: 1}]}
    - {name: slot 3, at: {wizard: 5}, cost: {arcane_recovery: 3}, nodes: [{kind: restore, pool: slot_3, dice: 1}]}
    - {name: slot 4, at: {wizard: 7}, cost: {arcane_recovery: 4}, nodes: [{kind: restore, pool: slot_4, dice: 1}]}
    - {name: slot 5, at: {wizard: 9}, cost: {arcane_recovery: 5}, nodes: [{kind: restore, pool: slot_5, dice: 1}]}

- name: Potent Cantrip
  subclass: Evocation
  2014: {at: {wizard: 6}, bonuses: [{to: [damage], does: half-on-miss, when: [cantrip, not melee, not ranged]}]}
  2024: {at: {wizard: 3}, bonuses: [{to: [damage], does: half-on-miss, when: [cantrip]}]}
- name: Empowered Evocation
  at: {wizard: 10}
  subclass: Evocation
  once_a_turn: true
  bonuses: [{amount: "@int", to: [damage], when: [spell, school evocation]}]
