# Spells of level 1, by the rules of SRD 5.1 and 5.2.1. See ../README.md.

- name: Alarm
  level: 1
  school: abjuration
  classes: [ranger, wizard]
  casting_time: 1 minute
  ritual: true
  range: 30
  duration: 8 hours
  affects: self
  left: A warning of intruders

- name: Animal Friendship
  level: 1
  school: enchantment
  classes: [bard, druid, ranger]
  range: 30
  duration: 24 hours
  targets: 1+@steps
  nodes:
    - kind: save
      ability: wisdom
      when: [target is beast, target intelligence <= 3]
      then: &charmed_until_harmed
        - kind: effect
          condition: charmed
          triggers:
            - &harmed {on: damaged, when: [target is ally], nodes: [{kind: end}]}
            - {on: attacked, when: [target is ally], nodes: [{kind: end}]}
  2024:
    nodes:
      - kind: save
        ability: wisdom
        when: [target is beast]
        then: &charmed_until_damaged [{kind: effect, condition: charmed, triggers: [*harmed]}]

- name: Bane
  level: 1
  school: enchantment
  classes: [bard, cleric]
  range: 30
  concentration: true
  duration: 1 minute
  targets: 3+@steps
  nodes:
    - {kind: save, ability: charisma, then: [{kind: effect, bonuses: [{amount: -1d4, to: [attack, save]}]}]}
  2024: {classes: [bard, cleric, warlock]}

- name: Bless
  level: 1
  school: enchantment
  classes: [cleric, paladin]
  range: 30
  concentration: true
  duration: 1 minute
  targets: 3+@steps
  affects: friend
  nodes: [{kind: effect, bonuses: [{amount: 1d4, to: [attack, save]}]}]

- name: Burning Hands
  level: 1
  school: evocation
  classes: [sorcerer, wizard]
  area: 15-foot cone
  nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 3d6, more: 1d6, damage_type: fire}]}]

- name: Charm Person
  level: 1
  school: enchantment
  classes: [bard, druid, sorcerer, warlock, wizard]
  range: 30
  duration: 1 hour
  targets: 1+@steps
  bonuses: [{advantage: 1, to: [save-against], when: [target is foe, not said no fight yet]}]
  nodes:
    - kind: save
      ability: wisdom
      when: [target is humanoid]
      then: *charmed_until_harmed
  2024: {nodes: [{kind: save, ability: wisdom, when: [target is humanoid], then: *charmed_until_damaged}]}

- name: Chromatic Orb
  level: 1
  only: 2024
  school: evocation
  classes: [sorcerer, wizard]
  range: 90
  duration: this turn
  options: [{name: acid}, {name: cold}, {name: fire}, {name: lightning}, {name: poison}, {name: thunder}]
  nodes: [{kind: attack, then: [{kind: damage, dice: 3d8, more: 1d8, damage_type: "@option"}]}]
  again: {takes: free}
  left: Whether matching dice let it leap, as a use again

- name: Color Spray
  level: 1
  school: illusion
  classes: [sorcerer, wizard]
  area: 15-foot cone
  nodes:
    - kind: overcome
      dice: 6d10
      more: 2d10
      when: ["not target has unconscious, blinded"]
      then: [{kind: effect, condition: blinded, duration: user end}]
  2024:
    classes: [bard, sorcerer, wizard]
    nodes:
      - {kind: save, ability: constitution, then: [{kind: effect, condition: blinded, duration: user end}]}

- name: Command
  level: 1
  school: enchantment
  classes: [cleric, paladin]
  range: 60
  targets: 1+@steps
  options:
    - name: halt
      nodes:
        - kind: save
          ability: wisdom
          when: [not target is undead]
          then: &command
            - kind: effect
              condition: told to halt
              duration: target end
              bonuses: [{does: blocks, to: [actions]}]
    - name: grovel
      nodes:
        - kind: save
          ability: wisdom
          when: [not target is undead]
          then: &command_2
            - kind: effect
              condition: told to grovel
              duration: target end
              bonuses: [{does: blocks, to: [actions]}]
              triggers: [{on: turn-start, nodes: [{kind: effect, condition: prone, duration: none}]}]
    - name: flee
      nodes:
        - kind: save
          ability: wisdom
          when: [not target is undead]
          then: &command_3
            - kind: effect
              condition: told to flee
              duration: target end
              bonuses: [{does: blocks, to: [actions]}]
    - name: approach
      nodes:
        - kind: save
          ability: wisdom
          when: [not target is undead]
          then: &command_4
            - kind: effect
              condition: told to approach
              duration: target end
              bonuses: [{does: blocks, to: [actions]}]
    - name: drop
      nodes:
        - kind: save
          ability: wisdom
          when: [not target is undead]
          then: &command_5
            - kind: effect
              condition: told to drop
              duration: target end
              bonuses: [{does: blocks, to: [actions]}]
    - name: other
      nodes:
        - kind: save
          ability: wisdom
          when: [not target is undead]
          then: [{kind: effect, duration: target end}]
  left: What any other word brings about
  2024:
    classes: [bard, cleric, paladin]
    options:
      - {name: halt, nodes: [{kind: save, ability: wisdom, then: *command}]}
      - {name: grovel, nodes: [{kind: save, ability: wisdom, then: *command_2}]}
      - {name: flee, nodes: [{kind: save, ability: wisdom, then: *command_3}]}
      - {name: approach, nodes: [{kind: save, ability: wisdom, then: *command_4}]}
      - {name: drop, nodes: [{kind: save, ability: wisdom, then: *command_5}]}
      - {name: other, nodes: [{kind: save, ability: wisdom, then: [{kind: effect, duration: target end}]}]}

- name: Comprehend Languages
  level: 1
  school: divination
  classes: [bard, sorcerer, warlock, wizard]
  ritual: true
  duration: 1 hour
  affects: self
  left: Understanding any language

- name: Create or Destroy Water
  level: 1
  school: transmutation
  classes: [cleric, druid]
  range: 30
  affects: self
  left: The water or fog

- name: Cure Wounds
  level: 1
  school: evocation
  classes: [bard, cleric, druid, paladin, ranger]
  reach: 5
  affects: friend
  nodes: [{kind: heal, dice: 1d8+@mod, more: 1d8, when: ["not target is undead, construct"]}]
  2024: {school: abjuration, nodes: [{kind: heal, dice: 2d8+@mod, more: 2d8}]}

- name: Detect Evil and Good
  level: 1
  school: divination
  classes: [cleric, paladin]
  concentration: true
  duration: 10 minutes
  affects: self
  left: Sensing otherworldly creatures

- name: Detect Magic
  level: 1
  school: divination
  classes: [bard, cleric, druid, paladin, ranger, sorcerer, wizard]
  ritual: true
  concentration: true
  duration: 10 minutes
  affects: self
  left: Sensing magic
  2024: {classes: [bard, cleric, druid, paladin, ranger, sorcerer, warlock, wizard]}

- name: Detect Poison and Disease
  level: 1
  school: divination
  classes: [cleric, druid, paladin, ranger]
  ritual: true
  concentration: true
  duration: 10 minutes
  affects: self
  left: Sensing poison and disease

- name: Disguise Self
  level: 1
  school: illusion
  classes: [bard, sorcerer, wizard]
  duration: 1 hour
  affects: self
  left: The disguise

- name: Dissonant Whispers
  level: 1
  only: 2024
  school: enchantment
  classes: [bard]
  range: 60
  nodes:
    - kind: save
      ability: wisdom
      then:
        - {kind: damage, dice: 3d6, more: 1d6, damage_type: psychic}
        - {kind: effect, duration: target start, bonuses: [{does: blocks, to: [reactions]}]}

- name: Divine Favor
  level: 1
  school: evocation
  classes: [paladin]
  takes: bonus-action
  concentration: true
  duration: 1 minute
  affects: self
  nodes: [{kind: effect, on_user: true, bonuses: [{amount: 1d4 radiant, to: [damage], when: [weapon]}]}]
  2024: {school: transmutation, concentration: ""}

- name: Divine Smite
  level: 1
  only: 2024
  school: evocation
  classes: [paladin]
  takes: bonus-action
  on: hit
  requires: [melee, weapon or unarmed]
  nodes:
    - {kind: damage, dice: 2d8, more: 1d8, damage_type: radiant, when: ["not target is fiend, undead"]}
    - {kind: damage, dice: 3d8, more: 1d8, damage_type: radiant, when: ["target is fiend, undead"]}

- name: Ensnaring Strike
  level: 1
  only: 2024
  school: conjuration
  classes: [ranger]
  takes: bonus-action
  on: hit
  concentration: true
  duration: 1 minute
  requires: [weapon]
  bonuses: [{advantage: 1, to: [save-against], when: [target size >= large]}]
  nodes:
    - kind: save
      ability: strength
      then:
        - kind: effect
          condition: restrained
          triggers: [{on: turn-start, nodes: [{kind: damage, dice: 1d6, more: 1d6, damage_type: piercing}]}]
          actions:
            - name: Escape
              affects: self
              nodes:
                - {kind: check, ability: strength, skill: Athletics, on_user: true, otherwise: [{kind: end}]}
      otherwise: [{kind: end, conditions: [concentrating], on_user: true}]

- name: Entangle
  level: 1
  school: conjuration
  classes: [druid]
  range: 90
  area: 20-foot square
  concentration: true
  duration: 1 minute
  nodes:
    - {kind: effect, on_user: true}
    - kind: save
      ability: strength
      then:
        - kind: effect
          condition: restrained
          actions:
            - name: Escape
              affects: self
              nodes: [{kind: check, ability: strength, on_user: true, otherwise: [{kind: end}]}]
  2024:
    classes: [druid, ranger]
    nodes:
      - {kind: effect, on_user: true}
      - kind: save
        ability: strength
        then:
          - kind: effect
            condition: restrained
            actions:
              - name: Escape
                affects: self
                nodes:
                  - kind: check
                    ability: strength
                    skill: Athletics
                    on_user: true
                    otherwise: [{kind: end}]

- name: Expeditious Retreat
  level: 1
  school: transmutation
  classes: [sorcerer, warlock, wizard]
  takes: bonus-action
  concentration: true
  duration: 10 minutes
  affects: self
  nodes: [{kind: effect, on_user: true, bonuses: [{does: bonus-action, to: [actions], when: [with dash]}]}]

- name: Faerie Fire
  level: 1
  school: evocation
  classes: [bard, druid]
  range: 60
  area: 20-foot cube
  concentration: true
  duration: 1 minute
  nodes:
    - kind: save
      ability: dexterity
      then:
        - kind: effect
          bonuses: [{advantage: 1, to: [attack-against], when: [not target has blinded]}]
          then: [{kind: effect, condition: outlined}]

- name: False Life
  level: 1
  school: necromancy
  classes: [sorcerer, wizard]
  duration: 1 hour
  affects: self
  nodes:
    - {kind: temp-hit-points, dice: 1d4+4, more: 5}
    - kind: effect
      triggers:
        - on: ends
          when: [temp hit points <= 3+@slot*5]
          nodes: &fading [{kind: end, conditions: [temporary hit points]}]
  2024: {duration: "", nodes: [{kind: temp-hit-points, dice: 2d4+4, more: 5}]}

- name: Feather Fall
  level: 1
  school: transmutation
  classes: [bard, sorcerer, wizard]
  takes: reaction
  range: 60
  duration: 1 minute
  targets: 5
  affects: friend
  left: A slow, safe fall

- name: Find Familiar
  level: 1
  school: conjuration
  classes: [wizard]
  casting_time: 1 hour
  ritual: true
  range: 10
  affects: self
  options:
    - {name: Owl}
    - {name: Bat}
    - {name: Cat}
    - {name: Frog}
    - {name: Hawk}
    - {name: Lizard}
    - {name: Octopus}
    - {name: Rat}
    - {name: Raven}
    - {name: Spider}
    - {name: Weasel}
    - {name: Crab}
    - {name: Poisonous Snake}
    - {name: Quipper}
    - {name: Sea Horse}
  nodes: [{kind: summon, creature: "@option", bonuses: [{does: blocks, to: [attack]}]}]
  left: Seeing through its eyes, and touch spells that it delivers
  2024:
    options:
      - {name: Owl}
      - {name: Bat}
      - {name: Cat}
      - {name: Frog}
      - {name: Hawk}
      - {name: Lizard}
      - {name: Octopus}
      - {name: Rat}
      - {name: Raven}
      - {name: Spider}
      - {name: Weasel}

- name: Floating Disk
  also: [Tenser's Floating Disk]
  level: 1
  school: conjuration
  classes: [wizard]
  ritual: true
  range: 30
  duration: 1 hour
  affects: self
  left: A disk that carries loads

- name: Fog Cloud
  level: 1
  school: conjuration
  classes: [druid, ranger, sorcerer, wizard]
  range: 120
  area: 20-foot sphere
  concentration: true
  duration: 1 hour
  affects: any
  nodes:
    - kind: effect
      bonuses:
        - {advantage: 1, to: [attack], when: [not target senses blindsight]}
        - {disadvantage: 1, to: [attack-against], when: [not target senses blindsight]}
      then: [{kind: effect, condition: blinded}]
  again: {takes: free}
  left: Shots through it

- name: Goodberry
  level: 1
  school: transmutation
  classes: [druid, ranger]
  reach: 5
  duration: 24 hours
  affects: self
  nodes:
    - kind: effect
      levels: 10
      actions: [{affects: friend, nodes: &berry [{kind: heal, dice: 1}, {kind: end, dice: 1, on_user: true}]}]
  2024:
    school: conjuration
    reach: ""
    nodes: [{kind: effect, levels: 10, actions: [{takes: bonus-action, affects: friend, nodes: *berry}]}]

- name: Grease
  level: 1
  school: conjuration
  classes: [wizard]
  range: 60
  area: 10-foot square
  duration: 1 minute
  nodes:
    - kind: effect
      triggers:
        - on: turn-end
          nodes:
            - &grease
              kind: save
              ability: dexterity
              when: [not target has prone]
              then: [{kind: effect, condition: prone, duration: none}]
    - *grease
  again: {takes: free}
  2024: {classes: [sorcerer, wizard]}

- name: Guiding Bolt
  level: 1
  school: evocation
  classes: [cleric]
  range: 120
  nodes:
    - kind: attack
      then:
        - {kind: damage, dice: 4d6, more: 1d6, damage_type: radiant}
        - {kind: effect, once: true, duration: user end, bonuses: [{advantage: 1, to: [attack-against]}]}

- name: Healing Word
  level: 1
  school: evocation
  classes: [bard, cleric, druid]
  takes: bonus-action
  range: 60
  affects: friend
  nodes: [{kind: heal, dice: 1d4+@mod, more: 1d4, when: ["not target is undead, construct"]}]
  2024: {school: abjuration, nodes: [{kind: heal, dice: 2d4+@mod, more: 2d4}]}

- name: Hellish Rebuke
  level: 1
  school: evocation
  classes: [warlock]
  takes: reaction
  on: damaged
  range: 60
  nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 2d10, more: 1d10, damage_type: fire}]}]

- name: Heroism
  level: 1
  school: enchantment
  classes: [bard, paladin]
  reach: 5
  concentration: true
  duration: 1 minute
  targets: 1+@steps
  affects: friend
  nodes:
    - kind: effect
      bonuses: &fearless [{does: immunity, to: [condition], when: [against frightened]}]
      triggers:
        - &bolstered {on: turn-start, nodes: [{kind: temp-hit-points, dice: "@mod min 0"}]}
        - {on: ends, when: [temp hit points <= @mod], nodes: *fading}
  2024: {nodes: [{kind: effect, bonuses: *fearless, triggers: [*bolstered]}]}

- name: Hex
  level: 1
  only: 2024
  school: enchantment
  classes: [warlock]
  takes: bonus-action
  range: 90
  concentration: true
  duration: "@lasts"
  scale: {lasts: {1: 1 hour, 2: 4 hours, 3: 8 hours, 5: 24 hours}}
  options:
    - {name: strength}
    - {name: dexterity}
    - {name: constitution}
    - {name: intelligence}
    - {name: wisdom}
    - {name: charisma}
  nodes:
    - kind: effect
      bonuses:
        - {amount: 1d6 necrotic, to: [damage-against], when: [target is source, melee or ranged]}
        - {disadvantage: 1, to: [check], when: [ability @option]}
  again: {takes: bonus-action}

- name: Hideous Laughter
  also: [Tasha's Hideous Laughter]
  level: 1
  school: enchantment
  classes: [bard, wizard]
  range: 30
  concentration: true
  duration: 1 minute
  nodes:
    - kind: save
      ability: wisdom
      when: [target intelligence >= 5]
      then: &hideous_laughter
        - kind: effect
          condition: incapacitated
          repeat: true
          bonuses: [{advantage: 1, to: [save], when: [with hideous laughter, not acting]}]
          triggers: [{on: damaged, nodes: [{kind: save, ability: wisdom, otherwise: [{kind: end}]}]}]
        - {kind: effect, condition: prone, duration: none}
  2024:
    classes: [bard, warlock, wizard]
    targets: 1+@steps
    nodes: [{kind: save, ability: wisdom, then: *hideous_laughter}]

- name: Hunter's Mark
  level: 1
  school: divination
  classes: [ranger]
  takes: bonus-action
  range: 90
  concentration: true
  duration: "@lasts"
  scale: {lasts: {1: 1 hour, 3: 8 hours, 5: 24 hours}}
  nodes: [{kind: effect, bonuses: [{amount: 1d6, to: [damage-against], when: [target is source, weapon]}]}]
  again: {takes: bonus-action}
  2024:
    nodes:
      - kind: effect
        bonuses: [{amount: 1d6 force, to: [damage-against], when: [target is source, melee or ranged]}]

- name: Ice Knife
  level: 1
  only: 2024
  school: conjuration
  classes: [druid, sorcerer, wizard]
  range: 60
  area: 5-foot burst
  nodes:
    - {kind: attack, then: [{kind: damage, dice: 1d10, damage_type: piercing}]}
    - kind: save
      ability: dexterity
      half: false
      then: [{kind: damage, dice: 2d6, more: 1d6, damage_type: cold}]

- name: Identify
  level: 1
  school: divination
  classes: [bard, wizard]
  casting_time: 1 minute
  ritual: true
  reach: 5
  affects: self
  left: Learning an item's magic

- name: Illusory Script
  level: 1
  school: illusion
  classes: [bard, warlock, wizard]
  casting_time: 1 minute
  ritual: true
  reach: 5
  duration: 10 days
  affects: self
  left: Disguised writing

- name: Inflict Wounds
  level: 1
  school: necromancy
  classes: [cleric]
  reach: 5
  nodes: [{kind: attack, then: [{kind: damage, dice: 3d10, more: 1d10, damage_type: necrotic}]}]
  2024:
    nodes:
      - kind: save
        ability: constitution
        then: [{kind: damage, dice: 2d10, more: 1d10, damage_type: necrotic}]

- name: Jump
  level: 1
  school: transmutation
  classes: [druid, ranger, sorcerer, wizard]
  reach: 5
  duration: 1 minute
  affects: friend
  left: Longer jumps
  2024: {takes: bonus-action, targets: 1+@steps}

- name: Longstrider
  level: 1
  school: transmutation
  classes: [bard, druid, ranger, wizard]
  reach: 5
  duration: 1 hour
  targets: 1+@steps
  affects: friend
  left: 10 feet more speed

- name: Mage Armor
  level: 1
  school: abjuration
  classes: [sorcerer, wizard]
  reach: 5
  duration: 8 hours
  affects: friend
  nodes: [{kind: effect, bonuses: [{does: base, amount: 13, to: [armor-class], when: [unarmored]}]}]

- name: Magic Missile
  level: 1
  school: evocation
  classes: [sorcerer, wizard]
  range: 120
  times: 3+@steps
  nodes: [{kind: damage, dice: 1d4+1, damage_type: force}]

- name: Protection from Evil and Good
  level: 1
  school: abjuration
  classes: [cleric, paladin, warlock, wizard]
  reach: 5
  concentration: true
  duration: 10 minutes
  affects: friend
  nodes:
    - kind: effect
      bonuses:
        - disadvantage: 1
          to: [attack-against]
          when: ["target is aberration, celestial, elemental, fey, fiend, undead"]
        - does: immunity
          to: [condition]
          when: &protection_from_evil_and_good
            - against charmed, frightened
            - target is aberration, celestial, elemental, fey, fiend, undead
        - {advantage: 1, to: [save], when: *protection_from_evil_and_good}
  2024: {classes: [cleric, druid, paladin, warlock, wizard]}

- name: Purify Food and Drink
  level: 1
  school: transmutation
  classes: [cleric, druid, paladin]
  ritual: true
  range: 10
  affects: self
  left: Clean food and drink

- name: Ray of Sickness
  level: 1
  only: 2024
  school: necromancy
  classes: [sorcerer, wizard]
  range: 60
  nodes:
    - kind: attack
      then:
        - {kind: damage, dice: 2d8, more: 1d8, damage_type: poison}
        - {kind: effect, condition: poisoned, duration: user end}

- name: Sanctuary
  level: 1
  school: abjuration
  classes: [cleric]
  takes: bonus-action
  range: 30
  duration: 1 minute
  affects: friend
  nodes:
    - kind: effect
      until: [attacks]
      triggers: [{on: casts, when: [target is foe], nodes: [{kind: end}]}]
      actions: &sanctuary
        - name: Sanctuary
          takes: free
          on: attacked
          nodes:
            - kind: save
              ability: wisdom
              then:
                - kind: effect
                  condition: turned aside
                  once: true
                  duration: this turn
                  bonuses: [{does: fails, to: [attack]}]
  left: Spells with no attack roll, and choosing another target
  2024: {nodes: [{kind: effect, until: [attacks, casts, deals-damage], actions: *sanctuary}]}

- name: Searing Smite
  level: 1
  only: 2024
  school: evocation
  classes: [paladin]
  takes: bonus-action
  on: hit
  duration: 1 minute
  requires: [melee, weapon or unarmed]
  nodes:
    - {kind: damage, dice: 1d6, more: 1d6, damage_type: fire}
    - kind: effect
      triggers:
        - on: turn-start
          nodes:
            - {kind: damage, dice: 1d6, more: 1d6, damage_type: fire}
            - {kind: save, ability: constitution, otherwise: [{kind: end}]}

- name: Shield
  level: 1
  school: abjuration
  classes: [sorcerer, wizard]
  takes: reaction
  on: [is-hit, would-be-damaged]
  duration: user start
  affects: self
  nodes:
    - kind: effect
      on_user: true
      bonuses:
        - {amount: 5, to: [armor-class]}
        - {does: immunity, to: [damage-taken], when: [with magic missile]}

- name: Shield of Faith
  level: 1
  school: abjuration
  classes: [cleric, paladin]
  takes: bonus-action
  range: 60
  concentration: true
  duration: 10 minutes
  affects: friend
  nodes: [{kind: effect, bonuses: [{amount: 2, to: [armor-class]}]}]

- name: Silent Image
  level: 1
  school: illusion
  classes: [bard, sorcerer, wizard]
  range: 60
  concentration: true
  duration: 10 minutes
  affects: self
  left: A soundless image

- name: Sleep
  level: 1
  school: enchantment
  classes: [bard, sorcerer, wizard]
  range: 90
  area: 20-foot sphere
  duration: 1 minute
  nodes:
    - kind: overcome
      dice: 5d8
      more: 2d8
      when: [not target is undead, not target has unconscious, not target immune charmed]
      then: [{kind: effect, condition: unconscious, until: [damaged]}]
  2024:
    range: 60
    area: 5-foot sphere
    concentration: true
    nodes:
      - kind: save
        ability: wisdom
        when: [not target is elf, not target immune exhaustion]
        then:
          - kind: effect
            condition: incapacitated
            until: [damaged]
            triggers:
              - on: turn-end
                nodes:
                  - kind: save
                    ability: wisdom
                    then: [{kind: effect, condition: unconscious, until: [damaged]}, {kind: end}]
                    otherwise: [{kind: end}]

- name: Speak with Animals
  level: 1
  school: divination
  classes: [bard, druid, ranger]
  ritual: true
  duration: 10 minutes
  affects: self
  left: Talking with beasts
  2024: {classes: [bard, druid, ranger, warlock]}

- name: Thunderwave
  level: 1
  school: evocation
  classes: [bard, druid, sorcerer, wizard]
  area: 15-foot cube
  nodes:
    - {kind: save, ability: constitution, then: [{kind: damage, dice: 2d8, more: 1d8, damage_type: thunder}]}

- name: Unseen Servant
  level: 1
  school: conjuration
  classes: [bard, warlock, wizard]
  ritual: true
  range: 60
  duration: 1 hour
  affects: self
  left: The servant's chores
