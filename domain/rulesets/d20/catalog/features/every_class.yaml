- name: Hit Dice
  at: {any: 1}
  takes: free
  casting_time: 1 hour
  affects: self
  uses: "@level"
  2014: {long: "@level/2 min 1"}
  scaling: {by: cost}
  requires: [not fighting]
  sets: {type: humanoid}
  options:
    - name: d12
      at: {barbarian: 1, own: 1}
      uses: "@level"
      nodes: [{kind: heal, dice: 1d12+@con, more: 1d12+@con}]
    - name: d10
      at: {fighter: 1, paladin: 1, ranger: 1, own: 1}
      uses: "@level"
      nodes: [{kind: heal, dice: 1d10+@con, more: 1d10+@con}]
    - name: d8
      at: {bard: 1, cleric: 1, druid: 1, monk: 1, rogue: 1, warlock: 1, own: 1}
      uses: "@level"
      nodes: [{kind: heal, dice: 1d8+@con, more: 1d8+@con}]
    - name: d6
      at: {sorcerer: 1, wizard: 1, own: 1}
      uses: "@level"
      nodes: [{kind: heal, dice: 1d6+@con, more: 1d6+@con}]
  cost: {hit_dice: 1}
# For a class of one's own. The SRD's classes give their attacks by their tables.
- {name: Extra Attack, sets: {attacks_per_action: 2}}
