- name: Martial Arts
  at: {monk: 1}
  takes: bonus-action
  ability: strength
  properties: [unarmed]
  nodes: &blow [{kind: attack, then: [{kind: damage, dice: "@die", damage_type: bludgeoning}]}]
  attacks: [{name: Unarmed Strike, damage: "@die", damage_type: bludgeoning, properties: [unarmed]}]
  2014:
    requires: [attacked this turn]
    scale: &old {die: {1: 1d4, 5: 1d6, 11: 1d8, 17: 1d10}}
    bonuses:
      - amount: dexterity
        to: [attack, damage]
        does: ability
        when: &old_weapons
          - unarmed or with shortsword, club, dagger, handaxe, javelin, light hammer, mace, quarterstaff, staff, sickle, spear
          - unarmored
          - not shield
      - {amount: "@die", to: [damage], does: die, when: *old_weapons}
  2024:
    scale: &new {die: {1: 1d6, 5: 1d8, 11: 1d10, 17: 1d12}}
    bonuses:
      - amount: dexterity
        to: [attack, damage]
        does: ability
        when: &new_weapons
          - >-
            unarmed or with shortsword, scimitar, club, greatclub, dagger, handaxe, javelin, light hammer, mace,
            quarterstaff, staff, sickle, spear
          - unarmored
          - not shield
      - {amount: "@die", to: [damage], does: die, when: *new_weapons}
- name: Flurry of Blows
  at: {monk: 2}
  takes: bonus-action
  ability: strength
  properties: [unarmed]
  uses: "@monk"
  rest: short
  times: 2
  nodes: *blow
  2014: {pool: ki, scale: *old, requires: [attacked this turn]}
  2024: {pool: focus, scale: *new, changes: [{at: {monk: 10}, times: 3}]}
- name: Patient Defense
  at: {monk: 2}
  takes: bonus-action
  affects: self
  nodes: [&dodge {kind: effect, condition: dodging, duration: user start}]
  2014: {pool: ki}
  2024:
    pool: focus
    scale: *new
    bonuses: [{to: [actions], does: bonus-action, when: [with disengage]}]
    changes: [{at: {monk: 10}, nodes: [*dodge, {kind: temp-hit-points, dice: "@die+@die"}]}]
- name: Step of the Wind
  at: {monk: 2}
  takes: bonus-action
  affects: self
  duration: this turn
  2014: {pool: ki}
  2024: {pool: focus, bonuses: [{to: [actions], does: bonus-action, when: [with dash]}]}
- name: Uncanny Metabolism
  only: 2024
  at: {monk: 2}
  takes: free
  affects: self
  uses: 1
  requires: [round <= 1]
  scale: *new
  nodes: [{kind: restore, pool: focus, dice: "@monk"}, {kind: heal, dice: "@die+@monk"}]
- name: Deflect Missiles
  only: 2014
  at: {monk: 3}
  takes: reaction
  on: would-be-damaged
  requires: [ranged, weapon]
  nodes: &deflect [{kind: effect, on_user: true, once: true, bonuses: [{amount: -1d10-@dex-@monk, to: [damage-taken]}]}]
- name: Return Missile
  only: 2014
  at: {monk: 3}
  takes: free
  ability: dexterity
  area: 60 feet
  range: 20/60
  targets: 1
  pool: ki
  scale: *old
  nodes: [{kind: attack, then: [{kind: damage, dice: "@die", damage_type: piercing}]}]
  left: Whether a deflection stopped all the damage
- name: Deflect Attacks
  only: 2024
  at: {monk: 3}
  takes: reaction
  on: would-be-damaged
  requires: [melee or ranged, "damage bludgeoning, piercing, slashing"]
  changes: [{at: {monk: 13}, requires: [melee or ranged]}]
  nodes: *deflect
- name: Redirect Attack
  only: 2024
  at: {monk: 3}
  takes: free
  ability: wisdom
  area: 60 feet
  targets: 1
  pool: focus
  scale: *new
  left: Whether a deflection stopped all the damage
  options:
    - name: bludgeoning
      nodes: &redirect [{kind: save, ability: dexterity, half: false, then: [{kind: damage, dice: "@die+@die+@dex", damage_type: "@option"}]}]
    - {name: piercing, nodes: *redirect}
    - {name: slashing, nodes: *redirect}
- {name: Slow Fall, at: {monk: 4}, left: Five less damage from a fall for each monk level}
- name: Stunning Strike
  at: {monk: 5}
  takes: free
  on: hit
  ability: wisdom
  2014:
    pool: ki
    requires: [melee, weapon]
    nodes: [{kind: save, ability: constitution, then: [{kind: effect, condition: stunned, duration: user end}]}]
  2024:
    pool: focus
    once_a_turn: true
    requires: [weapon, melee or property thrown]
    nodes:
      - kind: save
        ability: constitution
        then: [{kind: effect, condition: stunned, duration: user start}]
        otherwise: [{kind: effect, condition: reeling, duration: user start, once: true, bonuses: [{advantage: 1, to: [attack-against]}]}]
- {name: Ki-Empowered Strikes, only: 2014, at: {monk: 6}, bonuses: [{to: [damage], does: magical, when: [unarmed]}]}
- name: Empowered Strikes
  only: 2024
  at: {monk: 6}
  bonuses: [{amount: force, to: [damage], does: type, when: [unarmed, said force]}]
- name: Stillness of Mind
  only: 2014
  at: {monk: 7}
  affects: self
  options:
    - {name: frightened, nodes: &shed [{kind: end, conditions: ["@option"]}]}
    - {name: charmed, nodes: *shed}
- {name: Purity of Body, only: 2014, at: {monk: 10}, sets: {immunities: [poison], condition_immunities: [poisoned]}}
- name: Self-Restoration
  only: 2024
  at: {monk: 10}
  triggers:
    - on: turn-end
      nodes:
        - {kind: end, conditions: [poisoned], when: ["not has charmed, frightened"]}
        - {kind: end, conditions: [frightened], when: [not has charmed]}
        - {kind: end, conditions: [charmed]}
- name: Diamond Soul
  only: 2014
  at: {monk: 14}
  takes: free
  on: fails-save
  pool: ki
  nodes: [{kind: reroll}]
  sets: &every_save {saves: [strength, dexterity, constitution, intelligence, wisdom, charisma]}
- name: Disciplined Survivor
  only: 2024
  at: {monk: 14}
  takes: free
  on: fails-save
  pool: focus
  nodes: [{kind: reroll}]
  sets: *every_save
- name: Perfect Focus
  only: 2024
  at: {monk: 15}
  triggers:
    - on: fight-start
      when: [pool focus <= 3]
      nodes:
        - {kind: restore, pool: focus, dice: 4, when: [pool focus = 0]}
        - {kind: restore, pool: focus, dice: 3, when: [pool focus = 1]}
        - {kind: restore, pool: focus, dice: 2, when: [pool focus = 2]}
        - {kind: restore, pool: focus, dice: 1, when: [pool focus = 3]}
- name: Empty Body
  only: 2014
  at: {monk: 18}
  affects: self
  cost: {ki: 4}
  duration: 1 minute
  nodes:
    - kind: effect
      bonuses: &all_but_force
        - to: [damage-taken]
          does: resistance
          when:
            - >-
              damage acid, bludgeoning, cold, fire, lightning, necrotic, piercing, poison, psychic, radiant,
              slashing, thunder
      then: [{kind: effect, condition: invisible}]
- name: Superior Defense
  only: 2024
  at: {monk: 18}
  takes: free
  affects: self
  cost: {focus: 3}
  duration: 1 minute
  nodes: [{kind: effect, until: [incapacitated], bonuses: *all_but_force}]
- name: Perfect Self
  only: 2014
  at: {monk: 20}
  triggers: [{on: fight-start, when: [pool ki = 0], nodes: [{kind: restore, pool: ki, dice: 4}]}]

- name: Open Hand Technique
  at: {monk: 3}
  subclass: Open Hand
  takes: free
  on: hit
  ability: wisdom
  requires: [with flurry of blows]
  2014:
    options:
      - &topple {name: topple, nodes: [{kind: save, ability: dexterity, then: [{kind: effect, condition: prone, duration: none}]}]}
      - &push {name: push, nodes: [{kind: save, ability: strength, then: [{kind: remark, text: Push the target up to 15 feet.}]}]}
      - {name: addle, nodes: [{kind: effect, condition: addled, duration: user end, bonuses: [{to: [reactions], does: blocks}]}]}
  2024:
    options:
      - *topple
      - *push
      - {name: addle, nodes: [{kind: effect, condition: addled, duration: target start, bonuses: [{does: blocks, when: [opportunity]}]}]}
- name: Wholeness of Body
  at: {monk: 6}
  subclass: Open Hand
  affects: self
  2014: {uses: 1, nodes: [{kind: heal, dice: "@monk*3"}]}
  2024: {takes: bonus-action, uses: "@wis min 1", scale: *new, nodes: [{kind: heal, dice: "@die+@wis"}]}
- name: Tranquility
  only: 2014
  at: {monk: 11}
  subclass: Open Hand
  spells: {11: [{name: Sanctuary, uses: 1, ability: wisdom, affects: self, takes: free, duration: 1 day}]}
- name: Quivering Palm
  at: {monk: 17}
  subclass: Open Hand
  takes: free
  on: hit
  ability: wisdom
  requires: [unarmed]
  duration: "@monk days"
  nodes: [{kind: effect}]
  2014:
    cost: {ki: 3}
    again:
      name: Release the Palm
      requires: [target has quivering palm from me]
      nodes:
        - kind: save
          ability: constitution
          half: false
          then: [{kind: remark, text: The target drops to 0 hit points.}]
          otherwise: [{kind: damage, dice: 10d10, damage_type: necrotic}]
        - &spent {kind: end, conditions: [quivering palm]}
    left: Setting the hit points to 0 after a failed save
  2024:
    cost: {focus: 4}
    again:
      name: Release the Palm
      takes: attack
      requires: [target has quivering palm from me]
      nodes: [{kind: save, ability: constitution, then: [{kind: damage, dice: 10d12, damage_type: force}]}, *spent]
