- name: Grappler
  bonuses: [{advantage: 1, when: [target has grappled from me]}]
  2014: {left: Pinning a grappled creature}
  2024: {left: Grappling with the same strike that deals damage}
- name: Alert
  only: 2024
  bonuses: [{amount: "@prof", to: [initiative], listed: true}]
  left: Swapping initiative with an ally
- {name: Magic Initiate, only: 2024, left: "Its spells, which go under spells"}
- name: Savage Attacker
  only: 2024
  once_a_turn: true
  bonuses: [{to: [damage], does: best-of-two, when: [weapon, not unarmed]}]
- {name: Skilled, only: 2024, left: "Its skills, which go under skills"}

- name: Boon of Combat Prowess
  only: 2024
  takes: free
  on: misses
  uses: 1
  nodes: [{kind: effect, on_user: true, once: true, bonuses: [{does: succeeds}]}]
  triggers: [{on: turn-start, when: [pool boon_of_combat_prowess = 0], nodes: [{kind: restore, pool: boon_of_combat_prowess, dice: 1}]}]
- {name: Boon of Dimensional Travel, only: 2024, left: A 30-foot teleport after attacking or casting}
- name: Boon of Fate
  only: 2024
  takes: free
  on: [misses, fails-save, fails-check]
  uses: 1
  rest: short
  nodes: [{kind: effect, on_user: true, once: true, bonuses: [{amount: 2d4, to: [attack, save, check]}]}]
  triggers: [{on: fight-start, when: [pool boon_of_fate = 0], nodes: [{kind: restore, pool: boon_of_fate, dice: 1}]}]
  left: Changing the roll of another
- {name: Boon of Irresistible Offense, only: 2024, left: "Passing resistance, and the extra damage on a 20"}
- name: Boon of Spell Recall
  only: 2024
  triggers:
    - on: casts
      when: [spell level >= 1, spell level <= 4]
      nodes: [{kind: remark, text: "Roll a d4. If it shows the slot's level, take the slot back."}]
  left: The d4 that may save a slot
- name: Boon of the Night Spirit
  only: 2024
  takes: bonus-action
  affects: self
  nodes: [{kind: effect, condition: invisible, duration: fight, until: [attacks, casts]}]
  left: Its resistances in dim light
- {name: Boon of Truesight, only: 2024, sets: {senses: truesight 60 ft.}}
