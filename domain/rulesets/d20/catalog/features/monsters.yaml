# Traits that have no numbers of their own. The importers read all others from each stat block.

- name: Blood Frenzy
  bonuses: [{advantage: 1, to: [attack], when: [melee, target wounded]}]
  2024:
    bonuses: [{advantage: 1, to: [attack], when: [target wounded]}]

- name: Bloodied Frenzy
  bonuses: [{advantage: 1, to: [attack, save], when: [bloodied]}]

- name: Bloodied Fury
  bonuses: [{advantage: 1, to: [attack], when: [bloodied]}]

- name: Dark Devotion
  bonuses: [{advantage: 1, to: [save], when: ["against charmed, frightened"]}]

- name: Magic Weapons
  bonuses: [{does: magical, to: [damage], when: [weapon]}]

- name: Nimble Escape
  bonuses: [{does: bonus-action, to: [actions], when: ["with disengage, hide"]}]

- name: Pack Tactics
  bonuses: [{advantage: 1, to: [attack], when: [said ally beside the target]}]

- name: Reckless
  takes: free
  affects: self
  requires: [acting]
  nodes:
    - kind: effect
      on_user: true
      duration: user start
      bonuses: [{advantage: 1, when: [melee, weapon, acting]}, {advantage: 1, to: [attack-against]}]

- name: Sunlight Sensitivity
  takes: free
  affects: self
  nodes: &in_sunlight [{kind: effect, condition: in sunlight, on_user: true, duration: fight}]
  bonuses: [{disadvantage: 1, to: [attack], when: [has in sunlight]}]
  2024:
    bonuses: [{disadvantage: 1, to: [check, attack], when: [has in sunlight]}]

- name: Sunlight Weakness
  takes: free
  affects: self
  nodes: *in_sunlight
  bonuses: [{disadvantage: 1, to: [attack, check, save], when: [has in sunlight]}]

- name: Undead Fortitude
  triggers:
    - on: falling
      when: [not damage radiant, not critical]
      nodes: [{kind: save, ability: constitution, dc: 5+@damage, otherwise: [{kind: revive, dice: 1}]}]
