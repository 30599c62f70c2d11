- name: Wild Shape
  at: {druid: 2}
  affects: self
  duration: "@druid/2 hours"
  left: The limits on flying and swimming forms
  options:
    - {name: Wolf}
    - {name: Panther}
    - {name: Riding Horse}
    - {name: Rat}
    - {name: Black Bear, at: {druid: 4}}
    - {name: Crocodile, at: {druid: 4}}
    - {name: Brown Bear, at: {druid: 8}}
    - {name: Dire Wolf, at: {druid: 8}}
    - {name: Giant Spider, at: {druid: 8}}
  2014:
    nodes:
      - kind: transform
        creature: "@option"
        forms: &beasts [is beast, challenge <= @challenge]
        keeps: [mind, features, spells]
        bonuses: &no_casting [{to: [casting], does: blocks, when: ["level < 18"]}]
    scale: {challenge: {2: 1/4, 4: 1/2, 8: 1}}
    uses: 2
    rest: short
    changes: [{at: {druid: 20}, uses: ""}]
  2024:
    takes: bonus-action
    uses: "@count"
    short: 1
    scale: {count: {1: 2, 6: 3, 17: 4}, challenge: {2: 1/4, 4: 1/2, 8: 1}}
    nodes:
      - kind: transform
        creature: "@option"
        forms: *beasts
        keeps: [mind, type, features, spells, hit-points]
        until: [incapacitated]
        bonuses: *no_casting
      - {kind: temp-hit-points, dice: "@druid"}
- {name: Druidic, only: 2024, at: {druid: 1}, spells: {1: [Speak with Animals]}}
- name: Wild Companion
  only: 2024
  at: {druid: 2}
  spells: {2: [{name: Find Familiar, pool: wild_shape}]}
- name: Wild Resurgence
  only: 2024
  at: {druid: 5}
  slot: 1
  takes: free
  affects: self
  once_a_turn: true
  requires: [pool wild_shape = 0]
  nodes: [{kind: restore, pool: wild_shape, dice: 1}]
- name: Resurgent Slot
  only: 2024
  at: {druid: 5}
  takes: free
  affects: self
  uses: 1
  cost: {resurgent_slot: 1, wild_shape: 1}
  nodes: [{kind: restore, pool: slot_1, dice: 1, beyond: true}]
- name: Primal Strike
  only: 2024
  classes: [druid]
  takes: free
  on: hit
  once_a_turn: true
  requires: [weapon, acting]
  scale: {dice: {1: 1d8, 15: 2d8}}
  options:
    - {name: cold, nodes: &strike [{kind: damage, dice: "@dice", damage_type: "@option"}]}
    - {name: fire, nodes: *strike}
    - {name: lightning, nodes: *strike}
    - {name: thunder, nodes: *strike}
- name: Archdruid
  only: 2024
  at: {druid: 20}
  triggers: [{on: fight-start, when: [pool wild_shape = 0], nodes: [{kind: restore, pool: wild_shape, dice: 1}]}]
- name: Nature Magician
  only: 2024
  at: {druid: 20}
  takes: free
  affects: self
  uses: 1
  options:
    - {name: slot 2, cost: {nature_magician: 1, wild_shape: 1}, nodes: [{kind: restore, pool: slot_2, dice: 1, beyond: true}]}
    - {name: slot 4, cost: {nature_magician: 1, wild_shape: 2}, nodes: [{kind: restore, pool: slot_4, dice: 1, beyond: true}]}
    - {name: slot 6, cost: {nature_magician: 1, wild_shape: 3}, nodes: [{kind: restore, pool: slot_6, dice: 1, beyond: true}]}
    - {name: slot 8, cost: {nature_magician: 1, wild_shape: 4}, nodes: [{kind: restore, pool: slot_8, dice: 1, beyond: true}]}

# Its uses are levels of slots.
- name: Natural Recovery
  subclass: Land
  2014: {at: {druid: 2}}
  2024: {at: {druid: 6}, left: The free casting of a circle spell}
  takes: free
  affects: self
  uses: "@druid-@druid/2"
  requires: [not fighting]
  casting_time: 1 hour
  options:
    - {name: slot 1, cost: {natural_recovery: 1}, nodes: [{kind: restore, pool: slot_1, dice: 1}]}
    - {name: slot 2, at: {druid: 3}, cost: {natural_recovery: 2}, nodes: [{kind: restore, pool: slot_2, dice: 1}]}
    - {name: slot 3, at: {druid: 5}, cost: {natural_recovery: 3}, nodes: [{kind: restore, pool: slot_3, dice: 1}]}
    - {name: slot 4, at: {druid: 7}, cost: {natural_recovery: 4}, nodes: [{kind: restore, pool: slot_4, dice: 1}]}
    - {name: slot 5, at: {druid: 9}, cost: {natural_recovery: 5}, nodes: [{kind: restore, pool: slot_5, dice: 1}]}
- name: Land's Aid
  only: 2024
  at: {druid: 3}
  subclass: Land
  ability: wisdom
  area: 10-foot sphere
  affects: any
  range: 60
  pool: wild_shape
  scale: {dice: {1: 2d6, 10: 3d6, 14: 4d6}}
  nodes:
    - {kind: heal, dice: "@dice", when: [target is friend]}
    - {kind: save, ability: constitution, when: [target is foe], then: [{kind: damage, dice: "@dice", damage_type: necrotic}]}
- name: Land's Stride
  only: 2014
  at: {ranger: 8}
  bonuses: &stride [{advantage: 1, to: [save], when: ["with entangle, wall of thorns"]}]
- name: Land's Stride
  only: 2014
  at: {druid: 6}
  subclass: Land
  bonuses: *stride
- name: Nature's Ward
  at: {druid: 10}
  subclass: Land
  2014:
    sets: {immunities: [poison], condition_immunities: [poisoned]}
    bonuses: [{to: [condition], does: immunity, when: ["against charmed, frightened", "target is elemental, fey"]}]
  2024: {sets: {condition_immunities: [poisoned]}}
- name: Nature's Sanctuary
  at: {druid: 14}
  subclass: Land
  2014:
    triggers:
      - on: attacked
        when: ["target is beast, plant"]
        nodes: [{kind: remark, text: "The attacker needs a Wisdom save against your spells, or it misses."}]
    left: The attacker's save
  2024:
    affects: friend
    area: 15-foot cube
    pool: wild_shape
    duration: 1 minute
    again: {takes: bonus-action}
    nodes:
      - kind: effect
        until: [source-incapacitated]
        bonuses:
          - {amount: 2, to: [armor-class]}
          - {amount: 2, to: [save], when: [ability dexterity]}
          - {to: [damage-taken], does: resistance, when: [damage fire, source has arid land]}
          - {to: [damage-taken], does: resistance, when: [damage cold, source has polar land]}
          - {to: [damage-taken], does: resistance, when: [damage lightning, source has temperate land]}
          - {to: [damage-taken], does: resistance, when: [damage poison, source has tropical land]}

- name: Arctic Land
  only: 2014
  classes: [druid]
  spells:
    3: [Hold Person, Spike Growth]
    5: [Sleet Storm, Slow]
    7: [Freedom of Movement, Ice Storm]
    9: [Commune with Nature, Cone of Cold]
- name: Coast Land
  only: 2014
  classes: [druid]
  spells:
    3: [Mirror Image, Misty Step]
    5: [Water Breathing, Water Walk]
    7: [Control Water, Freedom of Movement]
    9: [Conjure Elemental, Scrying]
- name: Desert Land
  only: 2014
  classes: [druid]
  spells:
    3: [Blur, Silence]
    5: [Create Food and Water, Protection from Energy]
    7: [Blight, Hallucinatory Terrain]
    9: [Insect Plague, Wall of Stone]
- name: Forest Land
  only: 2014
  classes: [druid]
  spells:
    3: [Barkskin, Spider Climb]
    5: [Call Lightning, Plant Growth]
    7: [Divination, Freedom of Movement]
    9: [Commune with Nature, Tree Stride]
- name: Grassland Land
  only: 2014
  classes: [druid]
  spells:
    3: [Invisibility, Pass without Trace]
    5: [Daylight, Haste]
    7: [Divination, Freedom of Movement]
    9: [Dream, Insect Plague]
- name: Mountain Land
  only: 2014
  classes: [druid]
  spells:
    3: [Spider Climb, Spike Growth]
    5: [Lightning Bolt, Meld into Stone]
    7: [Stone Shape, Stoneskin]
    9: [Passwall, Wall of Stone]
- name: Swamp Land
  only: 2014
  classes: [druid]
  spells:
    3: [Acid Arrow, Darkness]
    5: [Water Walk, Stinking Cloud]
    7: [Freedom of Movement, Locate Creature]
    9: [Insect Plague, Scrying]
- name: Arid Land
  only: 2024
  classes: [druid]
  spells:
    3: [Blur, Burning Hands, Fire Bolt]
    5: [Fireball]
    7: [Blight]
    9: [Wall of Stone]
  changes: [{at: {druid: 10}, sets: {resistances: [fire]}}]
- name: Polar Land
  only: 2024
  classes: [druid]
  spells:
    3: [Fog Cloud, Hold Person, Ray of Frost]
    5: [Sleet Storm]
    7: [Ice Storm]
    9: [Cone of Cold]
  changes: [{at: {druid: 10}, sets: {resistances: [cold]}}]
- name: Temperate Land
  only: 2024
  classes: [druid]
  spells:
    3: [Misty Step, Shocking Grasp, Sleep]
    5: [Lightning Bolt]
    7: [Freedom of Movement]
    9: [Tree Stride]
  changes: [{at: {druid: 10}, sets: {resistances: [lightning]}}]
- name: Tropical Land
  only: 2024
  classes: [druid]
  spells:
    3: [Acid Splash, Ray of Sickness, Web]
    5: [Stinking Cloud]
    7: [Polymorph]
    9: [Insect Plague]
  changes: [{at: {druid: 10}, sets: {resistances: [poison]}}]
