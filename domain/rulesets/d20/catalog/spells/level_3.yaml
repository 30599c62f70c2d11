- name: Fireball
  level: 3
  school: evocation
  classes: [sorcerer, wizard]
  range: 150
  area: 20-foot sphere
  nodes:
    - kind: save
      ability: dexterity
      then: [{kind: damage, dice: 8d6, more: 1d6, damage_type: fire}]
