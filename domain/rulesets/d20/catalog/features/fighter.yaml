- name: Second Wind
  at: {fighter: 1}
  takes: bonus-action
  uses: 1
  rest: short
  nodes: [{kind: heal, dice: 1d10+@fighter, on_user: true}]
  2024:
    uses: "@count"
    rest: long
    short: 1
    scale: {count: {1: 2, 4: 3, 10: 4}}
