- name: Favored Enemy
  only: 2024
  at: {ranger: 1}
  scale: {count: {1: 2, 5: 3, 9: 4, 13: 5, 17: 6}}
  spells: {1: [{name: Hunter's Mark, uses: "@count"}]}
- name: Tireless
  only: 2024
  at: {ranger: 10}
  affects: self
  uses: "@wis min 1"
  nodes: [{kind: temp-hit-points, dice: 1d8+@wis}]
  triggers: [{on: short-rest, when: [has exhaustion], nodes: [{kind: end, conditions: [exhaustion], dice: 1}]}]
- name: Relentless Hunter
  only: 2024
  at: {ranger: 13}
  bonuses: [{to: [save], does: succeeds, when: [concentration, sustains hunter's mark]}]
- {name: Vanish, only: 2014, at: {ranger: 14}, bonuses: [{to: [actions], does: bonus-action, when: [with hide]}]}
- name: Nature's Veil
  only: 2024
  at: {ranger: 14}
  takes: bonus-action
  affects: self
  uses: "@wis min 1"
  nodes: [{kind: effect, condition: invisible, duration: user end}]
- name: Precise Hunter
  only: 2024
  at: {ranger: 17}
  bonuses: [{advantage: 1, when: [target has hunter's mark from me]}]
- name: Feral Senses
  at: {ranger: 18}
  2014: {left: No disadvantage against a target that the ranger cannot see}
  2024: {sets: {senses: blindsight 30 ft.}}
- name: Foe Slayer
  at: {ranger: 20}
  2014:
    takes: free
    on: hit
    once_a_turn: true
    requires: [acting, said favored enemy]
    left: Adding it to the attack roll instead
    nodes: [{kind: damage, dice: "@wis min 0"}]
  2024: {left: A d10 in place of the mark's d6}

- name: Colossus Slayer
  once_a_turn: true
  bonuses: [{amount: 1d8, to: [damage], when: [weapon, target wounded]}]
- name: Giant Killer
  only: 2014
  takes: reaction
  on: was-attacked
  requires: [melee, target size >= large]
  nodes: [{kind: attack}]
- name: Horde Breaker
  takes: free
  affects: self
  once_a_turn: true
  requires: [attacked this turn]
  nodes: [{kind: restore, pool: attacks, dice: 1}]
- {name: Escape the Horde, bonuses: [{disadvantage: 1, to: [attack-against], when: [opportunity]}]}
- name: Multiattack Defense
  2014:
    triggers:
      - on: is-hit
        target: other
        once_a_turn: true
        nodes: [{kind: effect, duration: this turn, bonuses: [{amount: -4, when: [target is source]}]}]
  2024:
    triggers:
      - on: is-hit
        target: other
        once_a_turn: true
        nodes: [{kind: effect, duration: this turn, bonuses: [{disadvantage: 1, when: [target is source]}]}]
- {name: Steel Will, only: 2014, bonuses: [{advantage: 1, to: [save], when: [against frightened]}]}
- name: Volley
  only: 2014
  affects: self
  nodes: &many [{kind: restore, pool: attacks, dice: 20}]
  left: One attack for each creature that is near the point
- {name: Whirlwind Attack, only: 2014, affects: self, nodes: *many, left: One attack for each creature within reach}
- {name: Stand Against the Tide, only: 2014, takes: reaction, left: Turning a miss on another creature}
- name: Hunter's Lore
  only: 2024
  at: {ranger: 3}
  subclass: Hunter
  left: Learning a marked creature's resistances
- name: Superior Hunter's Prey
  only: 2024
  at: {ranger: 11}
  subclass: Hunter
  takes: free
  once_a_turn: true
  requires: [attacked this turn, sustains hunter's mark, not target has hunter's mark from me]
  nodes: [{kind: damage, dice: "@die", damage_type: force}]
  scale: {die: {1: 1d6, 20: 1d10}}
- name: Superior Hunter's Defense
  only: 2024
  at: {ranger: 15}
  subclass: Hunter
  takes: reaction
  on: would-be-damaged
  nodes: [{kind: effect, on_user: true, once: true, bonuses: [{to: [damage-taken], does: resistance}]}]
  left: Later damage of that type on the same turn
