- name: Innate Sorcery
  only: 2024
  at: {sorcerer: 1}
  takes: bonus-action
  affects: self
  uses: 2
  duration: 1 minute
  options:
    - name: daily use
      nodes: &innate [{kind: effect, bonuses: [{amount: 1, to: [dc], when: [spell]}, {advantage: 1, when: [spell]}]}]
    - {name: for points, at: {sorcerer: 7}, cost: {sorcery_points: 2}, nodes: *innate}
- name: Font of Magic
  at: {sorcerer: 2}
  takes: bonus-action
  affects: self
  pool: sorcery_points
  uses: "@sorcerer"
  options:
    - {name: slot 1, cost: {sorcery_points: 2}, nodes: [{kind: restore, pool: slot_1, dice: 1, beyond: true}]}
    - {name: slot 2, at: {sorcerer: 3}, cost: {sorcery_points: 3}, nodes: [{kind: restore, pool: slot_2, dice: 1, beyond: true}]}
    - {name: slot 3, at: {sorcerer: 5}, cost: {sorcery_points: 5}, nodes: [{kind: restore, pool: slot_3, dice: 1, beyond: true}]}
    - {name: slot 4, at: {sorcerer: 7}, cost: {sorcery_points: 6}, nodes: [{kind: restore, pool: slot_4, dice: 1, beyond: true}]}
    - {name: slot 5, at: {sorcerer: 9}, cost: {sorcery_points: 7}, nodes: [{kind: restore, pool: slot_5, dice: 1, beyond: true}]}
- name: Convert Slot
  at: {sorcerer: 2}
  slot: 1
  affects: self
  nodes: [{kind: restore, pool: sorcery_points, dice: "@slot"}]
  2014: {takes: bonus-action}
  2024: {takes: free}
- name: Sorcerous Restoration
  2014:
    at: {sorcerer: 20}
    triggers: [{on: short-rest, nodes: [{kind: restore, pool: sorcery_points, dice: 4}]}]
  2024:
    at: {sorcerer: 5}
    takes: free
    affects: self
    uses: 1
    requires: [not fighting]
    casting_time: 1 hour
    nodes: [{kind: restore, pool: sorcery_points, dice: "@sorcerer/2"}]
- {name: Arcane Apotheosis, only: 2024, at: {sorcerer: 20}, left: One free metamagic a turn during Innate Sorcery}

- name: Draconic Resilience
  subclass: Draconic
  2014: {at: {sorcerer: 1}, sets: {armor_class: 13+@dex}}
  2024: {at: {sorcerer: 3}, sets: {armor_class: 10+@dex+@cha}}
- name: Draconic Spells
  only: 2024
  at: {sorcerer: 3}
  subclass: Draconic
  spells:
    3: [Alter Self, Chromatic Orb, Command, Dragon's Breath]
    5: [Fear, Fly]
    7: [Arcane Eye, Charm Monster]
    9: [Legend Lore, Summon Dragon]
    18: [{name: Summon Dragon, uses: 1}]
- name: Dragon Wings
  at: {sorcerer: 14}
  subclass: Draconic
  takes: bonus-action
  affects: self
  2014: {duration: until dispelled}
  2024:
    uses: 1
    duration: 1 hour
    options: [{name: daily use}, {name: for points, cost: {sorcery_points: 3}}]
- name: Draconic Presence
  only: 2014
  at: {sorcerer: 18}
  subclass: Draconic
  ability: charisma
  area: 60-foot aura
  cost: {sorcery_points: 5}
  concentration: true
  duration: 1 minute
  again: {takes: free}
  options:
    - name: frightened
      nodes: &presence
        - kind: effect
          when: [target is foe]
          triggers:
            - on: turn-start
              when: [not has @option]
              nodes: [{kind: save, ability: wisdom, then: [{kind: effect, condition: "@option"}], otherwise: [{kind: end}]}]
    - {name: charmed, nodes: *presence}

# Elemental Affinity, by the damage type that was chosen.
- name: Acid Affinity
  once_a_turn: true
  bonuses: [{amount: "@cha", to: [damage], when: [spell, damage acid]}]
  2024: {sets: {resistances: [acid]}}
- name: Cold Affinity
  once_a_turn: true
  bonuses: [{amount: "@cha", to: [damage], when: [spell, damage cold]}]
  2024: {sets: {resistances: [cold]}}
- name: Fire Affinity
  once_a_turn: true
  bonuses: [{amount: "@cha", to: [damage], when: [spell, damage fire]}]
  2024: {sets: {resistances: [fire]}}
- name: Lightning Affinity
  once_a_turn: true
  bonuses: [{amount: "@cha", to: [damage], when: [spell, damage lightning]}]
  2024: {sets: {resistances: [lightning]}}
- name: Poison Affinity
  once_a_turn: true
  bonuses: [{amount: "@cha", to: [damage], when: [spell, damage poison]}]
  2024: {sets: {resistances: [poison]}}
- name: Elemental Resistance
  only: 2014
  at: {sorcerer: 6}
  subclass: Draconic
  takes: free
  affects: self
  cost: sorcery_points
  duration: 1 hour
  options: [{name: fire}, {name: acid}, {name: cold}, {name: lightning}, {name: poison}]
  nodes: [{kind: effect, bonuses: [{to: [damage-taken], does: resistance, when: [damage @option]}]}]
  left: That it goes with a spell of the sorcerer's own element
