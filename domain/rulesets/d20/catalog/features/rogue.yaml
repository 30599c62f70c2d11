- name: Sneak Attack
  at: {rogue: 1}
  takes: free
  on: hit
  ability: dexterity
  once_a_turn: true
  requires: [weapon, property finesse or ranged, not disadvantage, advantage or said ally beside the target]
  scale: {count: {1: 1, 3: 2, 5: 3, 7: 4, 9: 5, 11: 6, 13: 7, 15: 8, 17: 9, 19: 10}}
  2014: {nodes: &plain [{kind: damage, dice: (@count)d6}]}
  2024:
    changes: [{at: {rogue: 11}, left: A second cunning strike}]
    options:
      - {name: plain, nodes: *plain}
      - name: poison
        at: {rogue: 5}
        nodes:
          - &less_one {kind: damage, dice: (@count-1)d6}
          - {kind: save, ability: constitution, then: [{kind: effect, condition: poisoned, duration: 1 minute, repeat: true}]}
      - name: trip
        at: {rogue: 5}
        nodes:
          - *less_one
          - {kind: save, ability: dexterity, when: [target size <= large], then: [{kind: effect, condition: prone, duration: none}]}
      - {name: withdraw, at: {rogue: 5}, nodes: [*less_one, {kind: remark, text: Move half your speed freely.}]}
      - name: stealth
        at: {rogue: 9}
        subclass: Thief
        nodes: [*less_one, {kind: remark, text: You stay hidden if you end the turn behind good cover.}]
      - name: daze
        at: {rogue: 14}
        nodes:
          - {kind: damage, dice: (@count-2)d6}
          - {kind: save, ability: constitution, then: [{kind: effect, condition: dazed, duration: target end}]}
      - name: knock out
        at: {rogue: 14}
        nodes:
          - {kind: damage, dice: (@count-6)d6}
          - kind: save
            ability: constitution
            then: [{kind: effect, condition: unconscious, duration: 1 minute, repeat: true, until: [damaged]}]
      - name: obscure
        at: {rogue: 14}
        nodes:
          - {kind: damage, dice: (@count-3)d6}
          - {kind: save, ability: dexterity, then: [{kind: effect, condition: blinded, duration: target end}]}
- name: Cunning Action
  at: {rogue: 2}
  bonuses: [{to: [actions], does: bonus-action, when: ["with dash, disengage, hide"]}]
- name: Steady Aim
  only: 2024
  at: {rogue: 3}
  takes: bonus-action
  affects: self
  nodes: [{kind: effect, duration: this turn, once: true, bonuses: [{advantage: 1}]}]
- name: Uncanny Dodge
  at: {rogue: 5}
  takes: reaction
  on: would-be-damaged
  requires: [melee or ranged, not has blinded, not target has invisible]
  nodes: [{kind: effect, on_user: true, once: true, bonuses: [{to: [damage-taken], does: halve}]}]
- name: Evasion
  at: {rogue: 7, monk: 7}
  2014: {bonuses: [{to: [save], does: evade, when: [ability dexterity]}]}
  2024: {bonuses: [{to: [save], does: evade, when: [ability dexterity, not incapacitated]}]}
- name: Reliable Talent
  2014: {at: {rogue: 11}}
  2024: {at: {rogue: 7}}
  bonuses: [{amount: 10, to: [check], does: minimum, when: [proficient]}]
- {name: Blindsense, only: 2014, at: {rogue: 14}, left: Knowing where unseen creatures are within 10 feet}
- name: Slippery Mind
  at: {rogue: 15}
  2014: {sets: {saves: [wisdom]}}
  2024: {sets: {saves: [wisdom, charisma]}}
- name: Elusive
  at: {rogue: 18}
  bonuses: [{to: [attack-against], does: no-advantage, when: [not incapacitated]}]
- name: Stroke of Luck
  at: {rogue: 20}
  takes: free
  uses: 1
  rest: short
  2014:
    on: [misses, fails-check]
    nodes: [{kind: effect, on_user: true, once: true, bonuses: [{does: succeeds}, {amount: 20, to: [check], does: minimum}]}]
  2024:
    on: [misses, fails-save, fails-check]
    nodes: [{kind: effect, on_user: true, once: true, bonuses: [{amount: 20, to: [attack, save, check], does: minimum}]}]

- name: Fast Hands
  at: {rogue: 3}
  subclass: Thief
  takes: bonus-action
  affects: self
  left: The object that is used, or the sleight of hand
- name: Supreme Sneak
  only: 2014
  at: {rogue: 9}
  subclass: Thief
  bonuses: [{advantage: 1, to: [check], when: [skill stealth]}]
  left: It holds only at half speed
- name: Thief's Reflexes
  at: {rogue: 17}
  subclass: Thief
  triggers: [{on: turn-end, when: [round = 1], nodes: [{kind: remark, text: "You take a second turn this round, at 10 lower."}]}]
  left: The second turn of the first round
