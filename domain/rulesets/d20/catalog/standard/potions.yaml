- name: Potion of Healing
  affects: friend
  cost: Potion of Healing
  nodes: [{kind: heal, dice: 2d4+2}]
  2024: {takes: bonus-action}

- name: Potion of Greater Healing
  affects: friend
  cost: Potion of Greater Healing
  nodes: [{kind: heal, dice: 4d4+4}]
  2024: {takes: bonus-action}

- name: Potion of Superior Healing
  affects: friend
  cost: Potion of Superior Healing
  nodes: [{kind: heal, dice: 8d4+8}]
  2024: {takes: bonus-action}

- name: Potion of Supreme Healing
  affects: friend
  cost: Potion of Supreme Healing
  nodes: [{kind: heal, dice: 10d4+20}]
  2024: {takes: bonus-action}
