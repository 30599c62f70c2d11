# Choices that go with a casting. Those of one `school` exclude each other.

- name: Careful Spell
  classes: [sorcerer]
  school: metamagic
  takes: free
  on: casting
  cost: sorcery_points
  requires: [calls for a save]
  targets: "@cha min 1"
  affects: friend
  2014: {bonuses: [{to: [save-against], does: succeeds}]}
  2024: {bonuses: &spared [{to: [save-against], does: succeeds}, {to: [save-against], does: evade}]}

- name: Distant Spell
  classes: [sorcerer]
  school: metamagic
  takes: free
  on: casting
  cost: sorcery_points
  requires: [reaches others]
  bonuses: [{to: [casting], does: double-range}]

- name: Empowered Spell
  classes: [sorcerer]
  takes: free
  on: casting
  cost: sorcery_points
  requires: [deals damage]
  bonuses: [{amount: "@cha min 1", to: [damage], does: reroll-chosen}]

- name: Extended Spell
  classes: [sorcerer]
  school: metamagic
  takes: free
  on: casting
  cost: sorcery_points
  requires: [lasts a minute]
  bonuses: [{to: [casting], does: double-duration}]
  2024: {left: Advantage on saves to keep the concentration}

- name: Heightened Spell
  classes: [sorcerer]
  school: metamagic
  takes: free
  on: casting
  requires: [calls for a save]
  targets: 1
  affects: foe
  bonuses: [{disadvantage: 1, to: [save-against]}]
  2014: {cost: {sorcery_points: 3}}
  2024:
    cost: {sorcery_points: 2}
    bonuses: [{disadvantage: 1, to: [save-against]}, {disadvantage: 1, to: [casting], does: later-saves}]

- name: Quickened Spell
  classes: [sorcerer]
  school: metamagic
  takes: free
  on: casting
  cost: {sorcery_points: 2}
  requires: [takes an action]
  bonuses: [{to: [casting], does: bonus-action}]

- name: Seeking Spell
  only: 2024
  classes: [sorcerer]
  takes: free
  on: misses
  cost: sorcery_points
  requires: [spell]
  nodes: [{kind: reroll}]

- name: Subtle Spell
  classes: [sorcerer]
  school: metamagic
  takes: free
  on: casting
  cost: sorcery_points
  bonuses: [{to: [casting], does: unseen}]

- name: Transmuted Spell
  only: 2024
  classes: [sorcerer]
  school: metamagic
  takes: free
  on: casting
  cost: sorcery_points
  requires: ["damage acid, cold, fire, lightning, poison, thunder"]
  options: [{name: acid}, {name: cold}, {name: fire}, {name: lightning}, {name: poison}, {name: thunder}]
  bonuses: [{amount: "@option", to: [damage], does: type}]

- name: Twinned Spell
  classes: [sorcerer]
  school: metamagic
  takes: free
  on: casting
  cost: sorcery_points
  bonuses: [{to: [casting], does: extra-target}]
  2014: {times: "@slot min 1", requires: [one target]}
  2024: {requires: [gains targets]}

- name: Sculpt Spells
  subclass: Evocation
  takes: free
  on: casting
  requires: [school evocation, calls for a save]
  targets: 1+@slot
  affects: friend
  bonuses: *spared
  2014: {at: {wizard: 2}}
  2024: {at: {wizard: 6}}

- name: Overchannel
  at: {wizard: 14}
  subclass: Evocation
  takes: free
  on: casting
  requires: [deals damage, spell level >= 1, spell level <= 5]
  bonuses: [{to: [damage], does: maximum}]
  left: The necrotic damage that each use after the day's first does to the caster
