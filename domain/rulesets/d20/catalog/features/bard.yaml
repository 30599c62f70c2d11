- name: Bardic Inspiration
  at: {bard: 1}
  takes: bonus-action
  affects: friend
  range: 60
  uses: "@cha min 1"
  requires: [not target is self]
  scale: &die {die: {1: 1d6, 5: 1d8, 10: 1d10, 15: 1d12}}
  changes: [{at: {bard: 5}, rest: short}]
  2014: {duration: 10 minutes}
  2024: {duration: 1 hour}
  nodes:
    - kind: effect
      once: true
      actions:
        - on: [misses, fails-save, fails-check]
          takes: free
          nodes: [{kind: effect, on_user: true, once: true, bonuses: [{amount: "@die", to: [attack, save, check]}]}]
- name: Jack of All Trades
  at: {bard: 2}
  2014:
    bonuses: [{amount: "@prof/2", to: [check], when: [not proficient]}]
  2024:
    bonuses:
      - amount: "@prof/2"
        to: [check]
        when: [not proficient, any skill]
- name: Song of Rest
  only: 2014
  at: {bard: 2}
  takes: free
  affects: friend
  area: earshot
  requires: [not fighting]
  casting_time: 1 hour
  nodes: [{kind: heal, dice: "@die"}]
  scale: {die: {1: 1d6, 9: 1d8, 13: 1d10, 17: 1d12}}
- name: Font of Inspiration
  only: 2024
  at: {bard: 5}
  slot: 1
  takes: free
  affects: self
  nodes: [{kind: restore, pool: bardic_inspiration, dice: 1}]
- name: Countercharm
  2014:
    at: {bard: 6}
    affects: friend
    area: 30-foot aura
    duration: user end
    nodes:
      - kind: effect
        until: [source-incapacitated]
        bonuses: [{advantage: 1, to: [save], when: ["against charmed, frightened"]}]
  2024:
    at: {bard: 7}
    takes: reaction
    on: [fails-save, other-fails-save]
    requires: ["against charmed, frightened"]
    nodes: [{kind: effect, once: true, bonuses: [{advantage: 1, to: [save]}]}, {kind: reroll}]
- name: Superior Inspiration
  2014:
    at: {bard: 20}
    triggers: [{on: fight-start, when: [pool bardic_inspiration = 0], nodes: &back [{kind: restore, pool: bardic_inspiration, dice: 1}]}]
  2024:
    at: {bard: 18}
    triggers:
      - {on: fight-start, when: [pool bardic_inspiration = 1], nodes: *back}
      - {on: fight-start, when: [pool bardic_inspiration = 0], nodes: [{kind: restore, pool: bardic_inspiration, dice: 2}]}
- name: Words of Creation
  only: 2024
  at: {bard: 20}
  spells: {20: [{name: Power Word Heal, targets: 2}, {name: Power Word Kill, targets: 2}]}

- name: Cutting Words
  at: {bard: 3}
  subclass: Lore
  takes: reaction
  on: [is-hit, other-hits, other-damages]
  pool: bardic_inspiration
  scale: *die
  nodes: [{kind: effect, once: true, bonuses: [{amount: -@die, to: [attack, damage]}]}]
  left: Spoiling an ability check
- name: Peerless Skill
  at: {bard: 14}
  subclass: Lore
  takes: free
  pool: bardic_inspiration
  scale: *die
  nodes: [{kind: effect, on_user: true, once: true, bonuses: [{amount: "@die", to: [attack, check]}]}]
  2014: {on: fails-check}
  2024: {on: [misses, fails-check], left: Keeping the use if the roll still fails}
