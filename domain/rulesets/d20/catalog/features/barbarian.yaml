- name: Rage
  at: {barbarian: 1}
  takes: bonus-action
  affects: self
  uses: "@count"
  duration: 1 minute
  scale: {count: {1: 2, 3: 3, 6: 4, 12: 5, 17: 6}, bonus: {1: 2, 9: 3, 16: 4}}
  nodes:
    - kind: effect
      bonuses:
        - {amount: "@bonus", to: [damage], when: [melee, weapon, ability strength]}
        - {advantage: 1, to: [save, check], when: [ability strength]}
        - {to: [damage-taken], does: resistance, when: ["damage bludgeoning, piercing, slashing"]}
        - {to: [casting], does: blocks}
