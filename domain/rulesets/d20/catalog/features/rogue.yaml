- name: Sneak Attack
  at: {rogue: 1}
  takes: free
  on: hit
  once_a_turn: true
  requires: [weapon, property finesse or ranged, not disadvantage]
  nodes: [{kind: damage, dice: "@dice"}]
  scale: {dice: {1: 1d6, 3: 2d6, 5: 3d6, 7: 4d6, 9: 5d6, 11: 6d6, 13: 7d6, 15: 8d6, 17: 9d6, 19: 10d6}}
- name: Uncanny Dodge
  at: {rogue: 5}
  takes: reaction
  on: would-be-damaged
  requires: [melee or ranged]
  nodes: [{kind: effect, on_user: true, once: true, duration: this turn, bonuses: [{to: [damage-taken], does: halve}]}]
- name: Evasion
  at: {rogue: 7, monk: 7}
  bonuses: [{to: [save], does: evade, when: [ability dexterity]}]
