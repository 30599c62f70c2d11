# Two-weapon fighting is a word of the rule system.
- {name: Archery, bonuses: [{amount: 2, when: [weapon, ranged, not property thrown or with dart], listed: true}]}
- {name: Defense, left: "Its +1, which belongs in the written armour class"}
- name: Dueling
  only: 2014
  bonuses: [{amount: 2, to: [damage], when: [weapon, melee, not unarmed, not two-handed, not offhand], listed: true}]
- name: Great Weapon Fighting
  2014: {bonuses: [{amount: 2, to: [damage], does: reroll, when: [weapon, melee, two-handed]}]}
  2024: {bonuses: [{amount: 3, to: [damage], does: minimum, when: [weapon, melee, two-handed]}]}
- name: Protection
  only: 2014
  takes: reaction
  on: other-attacks
  nodes: [{kind: effect, once: true, bonuses: [{disadvantage: 1}]}]
