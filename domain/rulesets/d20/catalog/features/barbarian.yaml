- name: Rage
  at: {barbarian: 1}
  takes: bonus-action
  affects: self
  uses: "@count"
  scale: {count: {1: 2, 3: 3, 6: 4, 12: 5, 17: 6}, bonus: {1: 2, 9: 3, 16: 4}}
  2014:
    duration: 1 minute
    nodes:
      - &drop {kind: end, conditions: [concentrating]}
      - &clear {kind: end, conditions: [charmed, frightened], when: [has mindless rage]}
      - kind: effect
        bonuses:
          - {amount: "@bonus", to: [damage], when: [melee, weapon, ability strength, not heavy armor]}
          - &strong {advantage: 1, to: [save, check], when: [ability strength, not heavy armor]}
          - &tough
            to: [damage-taken]
            does: resistance
            when: ["damage bludgeoning, piercing, slashing", not heavy armor]
          - &no_spells {to: [casting], does: blocks}
        triggers:
          - on: turn-end
            when: ["not lately attacked, damaged", not has persistent rage]
            nodes: [{kind: end}]
          - {on: incapacitated, when: [down or has unconscious], nodes: [{kind: end}]}
          - {on: turn-start, when: [down or has unconscious], nodes: [{kind: end}]}
          - on: ends
            when: [has frenzy from me]
            nodes: [{kind: end, conditions: [frenzy]}, {kind: effect, condition: exhaustion, duration: none}]
        actions: [{name: End Rage, takes: bonus-action, affects: self, nodes: [{kind: end, conditions: [rage]}]}]
    changes: [{at: {barbarian: 20}, uses: ""}]
  2024:
    duration: 10 minutes
    short: 1
    requires: [not heavy armor]
    nodes:
      - *drop
      - *clear
      - kind: effect
        bonuses: [{amount: "@bonus", to: [damage], when: [weapon, ability strength]}, *strong, *tough, *no_spells]
        triggers:
          - on: turn-end
            when: ["not lately attacked, called for a save, rage, extend rage", not has persistent rage]
            nodes: [{kind: end}]
          - {on: incapacitated, when: [not has persistent rage or down or has unconscious], nodes: [{kind: end}]}
          - {on: turn-start, when: [down or has unconscious], nodes: [{kind: end}]}
          - {on: fight-end, when: [not has persistent rage], nodes: [{kind: end}]}
        actions: [{name: Extend Rage, takes: bonus-action, affects: self}]
- name: Unarmored Defense
  at: {barbarian: 1, monk: 1}
  sets: {armor_class: 10+@dex+@con}
  changes: [{at: {monk: 1}, sets: {armor_class: 10+@dex+@wis}}]
- name: Reckless Attack
  at: {barbarian: 2}
  takes: free
  affects: self
  duration: user start
  requires: [not attacked this turn]
  2014:
    nodes:
      - kind: effect
        bonuses: [{advantage: 1, when: [melee, weapon, ability strength, acting]}, &exposed {advantage: 1, to: [attack-against]}]
  2024:
    nodes: [{kind: effect, bonuses: [{advantage: 1, when: [ability strength]}, *exposed]}]
    changes:
      - at: {barbarian: 9}
        nodes: [{kind: effect, bonuses: [{advantage: 1, when: [ability strength, not said brutal strike]}, *exposed]}]
- name: Danger Sense
  at: {barbarian: 2}
  bonuses: [{advantage: 1, to: [save], when: [ability dexterity, not incapacitated, "not has blinded, deafened"]}]
  2024: {bonuses: [{advantage: 1, to: [save], when: [ability dexterity, not incapacitated]}]}
- name: Feral Instinct
  at: {barbarian: 7}
  bonuses: [{advantage: 1, to: [initiative]}]
  2014: {left: Raging to act while surprised}
- name: Brutal Critical
  only: 2014
  at: {barbarian: 9}
  bonuses: [{amount: "@dice", to: [damage], does: critical-dice, when: [melee, weapon]}]
  scale: {dice: {1: 1, 13: 2, 17: 3}}
- name: Brutal Strike
  only: 2024
  at: {barbarian: 9}
  takes: free
  on: hit
  once_a_turn: true
  requires: [has reckless attack, ability strength, not advantage, acting]
  scale: {dice: {1: 1d10, 17: 2d10}}
  changes: [{at: {barbarian: 17}, left: A second kind of blow}]
  options:
    - {name: forceful, nodes: [&brutal {kind: damage, dice: "@dice"}, {kind: remark, text: Push the target 15 feet.}]}
    - {name: hamstring, nodes: [*brutal, {kind: effect, condition: hamstrung, duration: user start}]}
    - name: staggering
      at: {barbarian: 13}
      nodes:
        - *brutal
        - {kind: effect, condition: staggered, duration: user start, once: true, bonuses: [{disadvantage: 1, to: [save]}]}
    - name: sundering
      at: {barbarian: 13}
      nodes:
        - *brutal
        - kind: effect
          condition: sundered
          duration: user start
          once: true
          bonuses: [{amount: 5, to: [attack-against], when: [not target is source]}]
- name: Relentless Rage
  at: {barbarian: 11}
  uses: 5
  rest: short
  scale: {health: {1: 1}}
  2024: {scale: {health: {11: 22, 12: 24, 13: 26, 14: 28, 15: 30, 16: 32, 17: 34, 18: 36, 19: 38, 20: 40}}}
  triggers:
    - on: falling
      when: [has rage]
      cost: relentless_rage
      nodes:
        - {kind: save, ability: constitution, dc: 10, when: [pool relentless_rage >= 4], otherwise: &up [{kind: revive, dice: "@health"}]}
        - {kind: save, ability: constitution, dc: 15, when: [pool relentless_rage = 3], otherwise: *up}
        - {kind: save, ability: constitution, dc: 20, when: [pool relentless_rage = 2], otherwise: *up}
        - {kind: save, ability: constitution, dc: 25, when: [pool relentless_rage = 1], otherwise: *up}
        - {kind: save, ability: constitution, dc: 30, when: [pool relentless_rage = 0], otherwise: *up}
- name: Persistent Rage
  at: {barbarian: 15}
  2024:
    uses: 1
    triggers: [{on: fight-start, when: [pool rage = 0], cost: persistent_rage, nodes: [{kind: restore, pool: rage, dice: 6}]}]
- name: Indomitable Might
  at: {barbarian: 18}
  left: Counting the Strength score in place of a lower total

- name: Frenzy
  at: {barbarian: 3}
  subclass: Berserker
  2014:
    takes: free
    affects: self
    requires: [has rage]
    duration: 1 minute
    nodes:
      - kind: effect
        actions: [{name: Frenzied Attack, takes: bonus-action, affects: self, nodes: [{kind: restore, pool: attacks, dice: 1}]}]
  2024:
    once_a_turn: true
    bonuses: [{amount: "@dice", to: [damage], when: [has rage, has reckless attack, ability strength, acting]}]
    scale: {dice: {1: 2d6, 9: 3d6, 16: 4d6}}
- name: Mindless Rage
  at: {barbarian: 6}
  subclass: Berserker
  bonuses: [{to: [condition], does: immunity, when: [has rage, "against charmed, frightened"]}]
  2014: {left: A charm or fear from before the rage returns after it}
- name: Intimidating Presence
  subclass: Berserker
  2014:
    at: {barbarian: 10}
    ability: charisma
    range: 30
    nodes: [{kind: save, ability: wisdom, then: [{kind: effect, condition: frightened, duration: user end}]}]
    left: Keeping it up with later actions
  2024:
    at: {barbarian: 14}
    ability: strength
    takes: bonus-action
    area: 30-foot emanation
    uses: 1
    duration: 1 minute
    options:
      - {name: daily use, nodes: &terror [{kind: save, ability: wisdom, then: [{kind: effect, condition: frightened, repeat: true}]}]}
      - {name: for a rage, cost: rage, nodes: *terror}
- name: Retaliation
  subclass: Berserker
  2014: {at: {barbarian: 14}}
  2024: {at: {barbarian: 10}}
  takes: reaction
  on: damaged
  requires: [melee]
  nodes: [{kind: attack}]
