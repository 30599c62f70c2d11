- name: Lay on Hands
  at: {paladin: 1}
  affects: friend
  uses: "@paladin*5"
  cost: {lay_on_hands: 1}
  scaling: {by: cost}
  2014: {nodes: [{kind: heal, dice: 1, more: 1, when: ["not target is undead, construct"]}]}
  2024: {takes: bonus-action, nodes: [{kind: heal, dice: 1, more: 1}]}
- name: Restoring Touch
  at: {paladin: 1}
  affects: friend
  cost: {lay_on_hands: 5}
  2014: {nodes: &cure [{kind: end, conditions: [poisoned]}]}
  2024:
    takes: bonus-action
    options:
      - {name: poisoned, nodes: *cure}
      - {name: blinded, at: {paladin: 14}, nodes: &lift [{kind: end, conditions: ["@option"]}]}
      - {name: charmed, at: {paladin: 14}, nodes: *lift}
      - {name: deafened, at: {paladin: 14}, nodes: *lift}
      - {name: frightened, at: {paladin: 14}, nodes: *lift}
      - {name: paralyzed, at: {paladin: 14}, nodes: *lift}
      - {name: stunned, at: {paladin: 14}, nodes: *lift}
- name: Divine Sense
  affects: self
  left: What the paladin senses
  2014: {at: {paladin: 1}, uses: "@cha+1", duration: user end}
  2024:
    at: {paladin: 3}
    takes: bonus-action
    duration: 10 minutes
    pool: channel_divinity
    uses: "@count"
    short: 1
    scale: {count: {1: 2, 11: 3}}
- name: Divine Smite
  only: 2014
  at: {paladin: 2}
  slot: 1
  takes: free
  on: hit
  requires: [melee, weapon]
  scale: {dice: {1: 2d8, 2: 3d8, 3: 4d8, 4: 5d8}, unholy: {1: 3d8, 2: 4d8, 3: 5d8, 4: 6d8}}
  nodes:
    - {kind: damage, dice: "@dice", damage_type: radiant, when: ["not target is undead, fiend"]}
    - {kind: damage, dice: "@unholy", damage_type: radiant, when: ["target is undead, fiend"]}
- {name: Paladin's Smite, only: 2024, at: {paladin: 2}, spells: {2: [{name: Divine Smite, uses: 1}]}}
- {name: Faithful Steed, only: 2024, at: {paladin: 5}, spells: {5: [{name: Find Steed, uses: 1}]}}
# Those who are named as inside it gain the paladin's other auras too.
- name: Aura of Protection
  at: {paladin: 6}
  takes: free
  affects: friend
  area: "@feet-foot aura"
  scale: &reach {feet: {1: 10, 18: 30}}
  2014:
    bonuses: [{amount: "@cha min 1", to: [save], when: [&awake "not has unconscious, dead"]}]
    nodes:
      - kind: effect
        when: [not target is self]
        duration: fight
        bonuses:
          - {amount: "@cha min 1", to: [save], when: [&source_awake "not source has unconscious, dead"]}
          - {name: Aura of Courage, to: [condition], does: immunity, when: [against frightened, source has aura of courage, *source_awake]}
          - {name: Aura of Devotion, to: [condition], does: immunity, when: [against charmed, source has aura of devotion, *source_awake]}
  2024:
    bonuses: [{amount: "@cha min 1", to: [save], when: [not incapacitated]}]
    nodes:
      - kind: effect
        when: [not target is self]
        duration: fight
        bonuses:
          - {amount: "@cha min 1", to: [save], when: [&able not source incapacitated]}
          - {name: Aura of Courage, to: [condition], does: immunity, when: [against frightened, source has aura of courage, *able]}
          - {name: Aura of Devotion, to: [condition], does: immunity, when: [against charmed, source has aura of devotion, *able]}
          - {name: Smite of Protection, amount: 2, to: [armor-class], when: [source has protective smite, *able]}
          - {name: Smite of Protection, amount: 2, to: [save], when: [ability dexterity, source has protective smite, *able]}
- name: Abjure Foes
  only: 2024
  at: {paladin: 9}
  ability: charisma
  range: 60
  targets: "@cha min 1"
  pool: channel_divinity
  duration: 1 minute
  nodes:
    - kind: save
      ability: wisdom
      then: [{kind: effect, condition: frightened, until: [damaged], bonuses: [{does: either, to: [actions]}]}]
- name: Aura of Courage
  at: {paladin: 10}
  takes: free
  affects: friend
  area: "@feet-foot aura"
  scale: *reach
  2014:
    bonuses: [{to: [condition], does: immunity, when: [against frightened, *awake]}]
    nodes:
      - kind: effect
        when: [not target is self]
        duration: fight
        bonuses: [{to: [condition], does: immunity, when: [against frightened, *source_awake]}]
  2024:
    bonuses: [{to: [condition], does: immunity, when: [against frightened, not incapacitated]}]
    nodes:
      - kind: effect
        when: [not target is self]
        duration: fight
        bonuses: [{to: [condition], does: immunity, when: [against frightened, *able]}]
- name: Improved Divine Smite
  only: 2014
  at: {paladin: 11}
  bonuses: [{amount: 1d8 radiant, to: [damage], when: [melee, weapon, not unarmed]}]
- {name: Radiant Strikes, only: 2024, at: {paladin: 11}, bonuses: [{amount: 1d8 radiant, to: [damage], when: [melee, weapon]}]}
- name: Cleansing Touch
  only: 2014
  at: {paladin: 14}
  affects: friend
  uses: "@cha min 1"
  left: Clearing the one spell that is chosen

- name: Oath of Devotion Spells
  at: {paladin: 3}
  subclass: Devotion
  2014:
    spells:
      3: [Protection from Evil and Good, Sanctuary]
      5: [Lesser Restoration, Zone of Truth]
      9: &ninth [Beacon of Hope, Dispel Magic]
      13: &thirteenth [Freedom of Movement, Guardian of Faith]
      17: &seventeenth [Commune, Flame Strike]
  2024:
    spells: {3: [Protection from Evil and Good, Shield of Faith], 5: [Aid, Zone of Truth], 9: *ninth, 13: *thirteenth, 17: *seventeenth}
- name: Sacred Weapon
  at: {paladin: 3}
  subclass: Devotion
  affects: self
  pool: channel_divinity
  2014:
    uses: 1
    rest: short
    duration: 1 minute
    nodes:
      - kind: effect
        bonuses: [{amount: "@cha min 1", when: [weapon]}, {to: [damage], does: magical, when: [weapon]}]
        triggers: [{on: incapacitated, when: [has unconscious], nodes: [{kind: end}]}]
  2024:
    takes: free
    duration: 10 minutes
    nodes:
      - kind: effect
        bonuses:
          - {amount: "@cha min 1", when: [weapon, melee]}
          - {amount: radiant, to: [damage], does: type, when: [weapon, melee, said radiant]}
- name: Turn the Unholy
  only: 2014
  at: {paladin: 3}
  subclass: Devotion
  ability: charisma
  area: 30 feet
  pool: channel_divinity
  duration: 1 minute
  nodes:
    - kind: save
      ability: wisdom
      when: ["target is fiend, undead"]
      then: [{kind: effect, condition: turned, until: [damaged], bonuses: [{to: [reactions, attack], does: blocks}]}]
- name: Aura of Devotion
  at: {paladin: 7}
  subclass: Devotion
  takes: free
  affects: friend
  area: "@feet-foot aura"
  scale: *reach
  2014:
    bonuses: [{to: [condition], does: immunity, when: [against charmed, *awake]}]
    nodes:
      - kind: effect
        when: [not target is self]
        duration: fight
        bonuses: [{to: [condition], does: immunity, when: [against charmed, *source_awake]}]
  2024:
    bonuses: [{to: [condition], does: immunity, when: [against charmed, not incapacitated]}]
    nodes:
      - kind: effect
        when: [not target is self]
        duration: fight
        bonuses: [{to: [condition], does: immunity, when: [against charmed, *able]}]
- name: Purity of Spirit
  only: 2014
  at: {paladin: 15}
  subclass: Devotion
  bonuses:
    - {disadvantage: 1, to: [attack-against], when: [&otherworldly "target is aberration, celestial, elemental, fey, fiend, undead"]}
    - {to: [condition], does: immunity, when: ["against charmed, frightened, possessed", *otherworldly]}
- name: Smite of Protection
  only: 2024
  at: {paladin: 15}
  subclass: Devotion
  triggers:
    - on: casts
      when: [with divine smite]
      nodes:
        - kind: effect
          condition: protective smite
          duration: user start
          bonuses: [{amount: 2, to: [armor-class]}, {amount: 2, to: [save], when: [ability dexterity]}]
- name: Holy Nimbus
  at: {paladin: 20}
  subclass: Devotion
  area: 30-foot aura
  uses: 1
  2014:
    duration: 1 minute
    nodes:
      - {kind: effect, condition: holy ward, on_user: true, bonuses: [{advantage: 1, to: [save], when: [spell, "target is fiend, undead"]}]}
      - &old_light
        kind: effect
        when: [target is foe]
        triggers: [{on: turn-start, nodes: [{kind: damage, dice: 10, damage_type: radiant}]}]
    again: {takes: free, nodes: [*old_light]}
  2024:
    takes: bonus-action
    duration: 10 minutes
    nodes:
      - {kind: effect, condition: holy ward, on_user: true, bonuses: [{advantage: 1, to: [save], when: ["target is fiend, undead"]}]}
      - &new_light
        kind: effect
        when: [target is foe]
        triggers: [{on: turn-start, nodes: [{kind: damage, dice: "@cha+@prof", damage_type: radiant}]}]
    again: {takes: free, nodes: [*new_light]}
    left: Another use for a level 5 slot
