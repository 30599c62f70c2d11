- name: Lay on Hands
  at: {paladin: 1}
  affects: friend
  uses: "@paladin*5"
  cost: {lay_on_hands: 1}
  scaling: {by: cost}
  nodes: [{kind: heal, dice: 1, more: 1}]
- name: Divine Smite
  only: 2014
  at: {paladin: 2}
  takes: free
  on: hit
  slot: 1
  requires: [melee, weapon]
  nodes: [{kind: damage, dice: 2d8, more: 1d8, damage_type: radiant}]
- name: Aura of Protection
  at: {paladin: 6}
  takes: free
  affects: friend
  area: 10-foot aura
  bonuses: &protection [{amount: "@cha min 1", to: [save], when: [not down]}]
  nodes: [{kind: effect, when: [not target is self], duration: fight, bonuses: [{amount: "@cha min 1", to: [save], when: [not source down]}]}]
