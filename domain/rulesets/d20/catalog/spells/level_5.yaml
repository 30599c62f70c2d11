# Spells of level 5, by the rules of SRD 5.1 and 5.2.1. See ../README.md.

- name: Animate Objects
  level: 5
  school: transmutation
  classes: [bard, sorcerer, wizard]
  range: 120
  concentration: true
  duration: 1 minute
  affects: self
  options:
    - {name: tiny, nodes: [{kind: summon, creature: Tiny Object, dice: "@slot*2"}]}
    - {name: small, nodes: [{kind: summon, creature: Small Object, dice: "@slot*2"}]}
    - {name: medium, nodes: [{kind: summon, creature: Medium Object, dice: "@slot"}]}
    - {name: large, nodes: [{kind: summon, creature: Large Object, dice: "@slot/2"}]}
    - {name: huge, nodes: [{kind: summon, creature: Huge Object, dice: "@slot/4"}]}
  left: A mix of sizes
  2024:
    options:
      - {name: medium, nodes: [{kind: summon, creature: Medium Animated Object, dice: "@mod min 1"}]}
      - {name: large, nodes: [{kind: summon, creature: Large Animated Object, dice: "@mod/2 min 1"}]}
      - {name: huge, nodes: [{kind: summon, creature: Huge Animated Object, dice: "@mod/3 min 1"}]}

- name: Antilife Shell
  level: 5
  school: abjuration
  classes: [druid]
  concentration: true
  duration: 1 hour
  affects: self
  left: A barrier against the living

- name: Arcane Hand
  also: [Bigby's Hand]
  level: 5
  school: evocation
  classes: [wizard]
  range: 120
  reach: 5
  concentration: true
  duration: 1 minute
  options: &arcane_hand
    - name: clenched fist
      nodes: [{kind: attack, then: [{kind: damage, dice: 4d8, more: 2d8, damage_type: force}]}]
    - name: forceful hand
      nodes:
        - kind: check
          ability: strength
          skill: Athletics
          dc: 18
          then: [{kind: remark, text: The hand pushes it back.}]
    - name: grasping hand
      nodes:
        - kind: check
          ability: strength
          skill: Athletics
          dc: 18
          when: [target size <= huge]
          then: [{kind: effect, condition: grappled, escape: 18}]
    - name: crush
      nodes:
        - {kind: damage, dice: 2d6+@mod, more: 2d6, damage_type: bludgeoning, when: [target has grappled]}
    - &arcane_hand_2
      name: interposing hand
      affects: self
      nodes:
        - kind: effect
          condition: half cover
          on_user: true
          duration: user start
          bonuses: [{amount: 2, to: [armor-class]}, {amount: 2, to: [save], when: [ability dexterity]}]
  again: {takes: bonus-action, reach: 5, options: *arcane_hand}
  left: The hand's hit points, and its side of a contest, taken as 18
  2024:
    classes: [sorcerer, wizard]
    options: &arcane_hand_3
      - name: clenched fist
        nodes: [{kind: attack, then: [{kind: damage, dice: 5d8, more: 2d8, damage_type: force}]}]
      - name: forceful hand
        nodes:
          - kind: save
            ability: strength
            when: [target size <= huge]
            then: [{kind: remark, text: The hand pushes it back.}]
      - name: grasping hand
        nodes:
          - kind: save
            ability: dexterity
            when: [target size <= huge]
            then: [{kind: effect, condition: grappled, escape: "@dc"}]
      - name: crush
        nodes:
          - {kind: damage, dice: 4d6+@mod, more: 2d6, damage_type: bludgeoning, when: [target has grappled]}
      - *arcane_hand_2
    again: {takes: bonus-action, reach: 5, options: *arcane_hand_3}
    left: The hand's hit points

- name: Awaken
  level: 5
  school: transmutation
  classes: [bard, druid]
  casting_time: 8 hours
  reach: 5
  affects: any
  nodes:
    - kind: effect
      condition: charmed
      duration: 30 days
      triggers: [{on: damaged, when: [target is ally], nodes: [{kind: end}]}]
      when: ["target is beast, plant", target intelligence <= 3]
  left: Its new mind and speech

- name: Cloudkill
  level: 5
  school: conjuration
  classes: [sorcerer, wizard]
  range: 120
  area: 20-foot sphere
  concentration: true
  duration: 10 minutes
  nodes:
    - kind: effect
      triggers:
        - on: turn-start
          nodes: &cloudkill
            - &cloudkill_2
              kind: save
              ability: constitution
              then: [{kind: damage, dice: 5d8, more: 1d8, damage_type: poison}]
    - kind: save
      ability: constitution
      then: [{kind: damage, dice: 5d8, more: 1d8, damage_type: poison}]
      when: [target acting]
  again: {takes: free}
  2024:
    nodes:
      - {kind: effect, triggers: [{on: turn-end, when: [not has new to cloudkill], nodes: *cloudkill}]}
      - {kind: effect, condition: new to cloudkill, duration: this turn, when: [target acting]}
      - *cloudkill_2

- name: Commune
  level: 5
  school: divination
  classes: [cleric]
  casting_time: 1 minute
  ritual: true
  duration: 1 minute
  affects: self
  left: Three answers

- name: Commune with Nature
  level: 5
  school: divination
  classes: [druid, ranger]
  casting_time: 1 minute
  ritual: true
  affects: self
  left: Three facts about the land

- name: Cone of Cold
  level: 5
  school: evocation
  classes: [sorcerer, wizard]
  area: 60-foot cone
  nodes:
    - {kind: save, ability: constitution, then: [{kind: damage, dice: 8d8, more: 1d8, damage_type: cold}]}
  2024: {classes: [druid, sorcerer, wizard]}

- name: Conjure Elemental
  level: 5
  school: conjuration
  classes: [druid, wizard]
  casting_time: 1 minute
  range: 90
  concentration: true
  duration: 1 hour
  affects: self
  options: [{name: Air Elemental}, {name: Earth Elemental}, {name: Fire Elemental}, {name: Water Elemental}]
  nodes: [{kind: summon, creature: "@option", forms: [is elemental, challenge <= @slot]}]
  left: Its turning hostile when concentration breaks
  2024:
    casting_time: ""
    range: 60
    duration: 10 minutes
    options: [{name: fire}, {name: cold}, {name: lightning}, {name: thunder}]
    nodes: ""
    again:
      takes: free
      nodes:
        - kind: save
          ability: dexterity
          half: false
          then:
            - {kind: damage, dice: 8d8, more: 1d8, damage_type: "@option"}
            - kind: effect
              condition: restrained
              triggers:
                - on: turn-start
                  nodes:
                    - kind: save
                      ability: dexterity
                      half: false
                      then: [{kind: damage, dice: 4d8, more: 1d8, damage_type: "@option"}]
                      otherwise: [{kind: end}]
    left: Holding only one creature at a time

- name: Contact Other Plane
  level: 5
  school: divination
  classes: [warlock, wizard]
  casting_time: 1 minute
  ritual: true
  duration: 1 minute
  affects: self
  nodes:
    - kind: save
      ability: intelligence
      half: false
      dc: 15
      then:
        - {kind: damage, dice: 6d6, damage_type: psychic}
        - {kind: effect, condition: incapacitated, duration: none, until: [long-rest]}
  left: Five answers

- name: Contagion
  level: 5
  school: necromancy
  classes: [cleric, druid]
  reach: 5
  duration: 7 days
  options:
    - name: blinding sickness
      nodes:
        - kind: attack
          then:
            - kind: effect
              bonuses: [{disadvantage: 1, to: [check, save], when: [ability wisdom]}]
              triggers: &contagion
                - &contagion_2
                  on: turn-end
                  when: [not has diseased]
                  nodes:
                    - kind: save
                      ability: constitution
                      then:
                        - {kind: effect, condition: diseased, when: [target has failed twice]}
                        - kind: effect
                          condition: failed twice
                          duration: none
                          when: [target has failed once]
                        - kind: effect
                          condition: failed once
                          duration: none
                          when: [not target has failed once]
                      otherwise:
                        - kind: effect
                          condition: saved thrice
                          duration: none
                          when: [target has saved twice]
                        - kind: effect
                          condition: saved twice
                          duration: none
                          when: [target has saved once]
                        - kind: effect
                          condition: saved once
                          duration: none
                          when: [not target has saved once]
                        - {kind: end, when: [target has saved thrice]}
                - &contagion_3
                  on: ends
                  nodes:
                    - kind: end
                      conditions: [failed once, failed twice, saved once, saved twice, saved thrice]
              then: [{kind: effect, condition: blinded}]
    - name: filth fever
      nodes:
        - kind: attack
          then:
            - kind: effect
              bonuses: [{disadvantage: 1, to: [attack, save, check], when: [ability strength]}]
              triggers: *contagion
    - name: flesh rot
      nodes:
        - kind: attack
          then:
            - kind: effect
              bonuses:
                - {disadvantage: 1, to: [check], when: [ability charisma]}
                - {does: vulnerability, to: [damage-taken]}
              triggers: *contagion
    - name: mindfire
      nodes:
        - kind: attack
          then:
            - kind: effect
              bonuses: [{disadvantage: 1, to: [check, save], when: [ability intelligence]}]
              triggers: *contagion
    - name: seizure
      nodes:
        - kind: attack
          then:
            - kind: effect
              bonuses: [{disadvantage: 1, to: [attack, save, check], when: [ability dexterity]}]
              triggers: *contagion
    - name: slimy doom
      nodes:
        - kind: attack
          then:
            - kind: effect
              bonuses: [{disadvantage: 1, to: [check, save], when: [ability constitution]}]
              triggers:
                - {on: damaged, nodes: [{kind: effect, condition: stunned, duration: target end}]}
                - *contagion_2
                - *contagion_3
  left: Mindfire's confusion
  2024:
    options:
      - {name: strength}
      - {name: dexterity}
      - {name: constitution}
      - {name: intelligence}
      - {name: wisdom}
      - {name: charisma}
    nodes:
      - kind: save
        ability: constitution
        half: false
        then:
          - {kind: damage, dice: 11d8, damage_type: necrotic}
          - kind: effect
            condition: poisoned
            bonuses: [{disadvantage: 1, to: [save], when: [ability @option]}]
            triggers: *contagion
    left: The save before a cure works

- name: Creation
  level: 5
  school: illusion
  classes: [sorcerer, wizard]
  casting_time: 1 minute
  range: 30
  affects: self
  left: The object, and how long it lasts

- name: Dispel Evil and Good
  level: 5
  school: abjuration
  classes: [cleric, paladin]
  concentration: true
  duration: 1 minute
  affects: self
  nodes:
    - kind: effect
      on_user: true
      bonuses:
        - disadvantage: 1
          to: [attack-against]
          when: ["target is celestial, elemental, fey, fiend, undead"]
  again:
    reach: 5
    options:
      - &dispel_evil_and_good
        name: break enchantment
        affects: friend
        nodes:
          - {kind: end, conditions: [charmed, frightened]}
          - {kind: end, conditions: [concentrating], on_user: true}
      - name: dismissal
        nodes:
          - kind: attack
            then:
              - &dispel_evil_and_good_2
                kind: save
                ability: charisma
                when: ["target is celestial, elemental, fey, fiend, undead"]
                then:
                  - kind: effect
                    condition: banished
                    duration: none
                    bonuses: [{does: immunity, to: [damage-taken]}, {does: fails, to: [attack-against]}]
                    then: [{kind: effect, condition: incapacitated}]
          - {kind: end, conditions: [concentrating], on_user: true}
  left: Whose enchantments it can break
  2024:
    again:
      reach: 5
      options:
        - *dispel_evil_and_good
        - name: dismissal
          nodes: [{kind: end, conditions: [concentrating], on_user: true}, *dispel_evil_and_good_2]

- name: Dominate Person
  level: 5
  school: enchantment
  classes: [bard, sorcerer, wizard]
  range: 60
  concentration: true
  duration: "@lasts"
  scale: {lasts: {5: 1 minute, 6: 10 minutes, 7: 1 hour, 8: 8 hours}}
  bonuses: [{advantage: 1, to: [save-against], when: [target is foe, not said no fight yet]}]
  nodes:
    - kind: save
      ability: wisdom
      when: [target is humanoid]
      then:
        - kind: effect
          condition: charmed
          triggers: [{on: damaged, nodes: [{kind: save, ability: wisdom, otherwise: [{kind: end}]}]}]
  left: What it is ordered to do

- name: Dream
  level: 5
  school: illusion
  classes: [bard, warlock, wizard]
  casting_time: 1 minute
  duration: 8 hours
  affects: any
  options:
    - {name: message, affects: self}
    - name: nightmare
      nodes:
        - {kind: save, ability: wisdom, half: false, then: [{kind: damage, dice: 3d6, damage_type: psychic}]}
  left: The dream, and the lost rest

- name: Flame Strike
  level: 5
  school: evocation
  classes: [cleric]
  range: 60
  area: 10-foot cylinder
  options: [{name: radiant}, {name: fire}]
  nodes:
    - kind: save
      ability: dexterity
      then: [{kind: damage, dice: 4d6 fire + 4d6 radiant, more: 1d6 @option}]
  2024:
    options: ""
    nodes:
      - kind: save
        ability: dexterity
        then: [{kind: damage, dice: 5d6 fire + 5d6 radiant, more: 1d6 fire + 1d6 radiant}]

- name: Geas
  level: 5
  school: enchantment
  classes: [bard, cleric, druid, paladin, wizard]
  casting_time: 1 minute
  range: 60
  duration: "@lasts"
  scale: {lasts: {5: 30 days, 7: 365 days, 9: until dispelled}}
  nodes:
    - kind: save
      ability: wisdom
      then: [{kind: effect, when: [not target immune charmed], then: [{kind: effect, condition: charmed}]}]
  again: {takes: free, nodes: [{kind: damage, dice: 5d10, damage_type: psychic, when: [target has geas]}]}
  left: The command; a use again punishes a breach

- name: Greater Restoration
  level: 5
  school: abjuration
  classes: [bard, cleric, druid]
  reach: 5
  affects: friend
  options:
    - {name: exhaustion, nodes: [{kind: end, conditions: [exhaustion], dice: 1}]}
    - {name: charmed}
    - {name: petrified}
    - {name: curse, nodes: [{kind: end, conditions: [cursed, bestow curse, hex, geas]}]}
    - {name: mind, nodes: [{kind: end, conditions: [feeblemind, befuddlement]}]}
    - {name: drain, nodes: [{kind: end, conditions: [life drain, drained, harm]}]}
  nodes: [{kind: end, conditions: ["@option"]}]
  left: Lowered scores, and curses or drains under other names
  2024: {classes: [bard, cleric, druid, paladin, ranger]}

- name: Hallow
  level: 5
  school: evocation
  classes: [cleric]
  casting_time: 24 hours
  reach: 5
  duration: until dispelled
  affects: self
  left: The ward, and its added effect
  2024: {school: abjuration}

- name: Hold Monster
  level: 5
  school: enchantment
  classes: [bard, sorcerer, warlock, wizard]
  range: 90
  concentration: true
  duration: 1 minute
  targets: 1+@steps
  nodes:
    - kind: save
      ability: wisdom
      when: [not target is undead]
      then: [{kind: effect, condition: paralyzed, repeat: true}]
  2024: {nodes: [{kind: save, ability: wisdom, then: [{kind: effect, condition: paralyzed, repeat: true}]}]}

- name: Insect Plague
  level: 5
  school: conjuration
  classes: [cleric, druid, sorcerer]
  range: 300
  area: 20-foot sphere
  concentration: true
  duration: 10 minutes
  nodes:
    - kind: effect
      triggers:
        - on: turn-end
          nodes: &insect_plague
            - &insect_plague_2
              kind: save
              ability: constitution
              then: [{kind: damage, dice: 4d10, more: 1d10, damage_type: piercing}]
    - *insect_plague_2
  again: {takes: free}
  2024:
    nodes:
      - kind: effect
        triggers: [{on: turn-end, when: [not has new to insect plague], nodes: *insect_plague}]
      - {kind: effect, condition: new to insect plague, duration: this turn, when: [target acting]}
      - *insect_plague_2

- name: Legend Lore
  level: 5
  school: divination
  classes: [bard, cleric, wizard]
  casting_time: 10 minutes
  affects: self
  left: The lore

- name: Mass Cure Wounds
  level: 5
  school: evocation
  classes: [bard, cleric, druid]
  range: 60
  area: 30-foot sphere
  targets: 6
  affects: friend
  nodes: [{kind: heal, dice: 3d8+@mod, more: 1d8, when: ["not target is undead, construct"]}]
  2024: {school: abjuration, nodes: [{kind: heal, dice: 5d8+@mod, more: 1d8}]}

- name: Mislead
  level: 5
  school: illusion
  classes: [bard, wizard]
  concentration: true
  duration: 1 hour
  affects: self
  nodes:
    - {kind: effect, on_user: true}
    - kind: effect
      condition: invisible
      until: [attacks]
      on_user: true
      triggers: [{on: casts, when: [not melee, not ranged], nodes: [{kind: end}]}]
  left: The double
  2024:
    classes: [bard, warlock, wizard]
    nodes:
      - {kind: effect, on_user: true}
      - kind: effect
        condition: invisible
        until: [attacks, deals-damage]
        on_user: true
        triggers: [{on: casts, when: [not melee, not ranged], nodes: [{kind: end}]}]

- name: Modify Memory
  level: 5
  school: enchantment
  classes: [bard, wizard]
  range: 30
  concentration: true
  duration: 1 minute
  bonuses: [{advantage: 1, to: [save-against], when: [target is foe, not said no fight yet]}]
  nodes:
    - kind: save
      ability: wisdom
      then:
        - kind: effect
          condition: charmed
          until: [damaged]
          then: [{kind: effect, condition: incapacitated}]
  left: The changed memory

- name: Passwall
  level: 5
  school: transmutation
  classes: [wizard]
  range: 30
  duration: 1 hour
  affects: self
  left: A passage through a wall

- name: Planar Binding
  level: 5
  school: abjuration
  classes: [bard, cleric, druid, wizard]
  casting_time: 1 hour
  range: 60
  duration: "@lasts"
  scale: {lasts: {5: 24 hours, 6: 10 days, 7: 30 days, 8: 180 days, 9: 366 days}}
  nodes:
    - kind: save
      ability: charisma
      when: ["target is celestial, elemental, fey, fiend"]
      then: [{kind: effect}]
  left: Its service
  2024: {classes: [bard, cleric, druid, warlock, wizard]}

- name: Raise Dead
  level: 5
  school: necromancy
  classes: [bard, cleric, paladin]
  casting_time: 1 hour
  reach: 5
  affects: friend
  requires: [target dead]
  nodes:
    - {kind: end, conditions: [poisoned], when: [target dead, not target is undead]}
    - kind: effect
      condition: ordeal 4
      duration: none
      bonuses: [{amount: -4, to: [attack, save, check]}]
      triggers:
        - on: long-rest
          nodes:
            - kind: effect
              condition: ordeal 3
              duration: none
              bonuses: [{amount: -3, to: [attack, save, check]}]
              triggers:
                - on: long-rest
                  nodes:
                    - kind: effect
                      condition: ordeal 2
                      duration: none
                      bonuses: [{amount: -2, to: [attack, save, check]}]
                      triggers:
                        - on: long-rest
                          nodes:
                            - kind: effect
                              condition: ordeal 1
                              duration: none
                              bonuses: [{amount: -1, to: [attack, save, check]}]
                              triggers: [{on: long-rest, nodes: [{kind: end}]}]
                            - {kind: end}
                    - {kind: end}
            - {kind: end}
      when: [target dead, not target is undead]
    - {kind: revive, dice: 1, when: [target dead, not target is undead]}
  left: Whether it died within ten days

- name: Reincarnate
  level: 5
  school: transmutation
  classes: [druid]
  casting_time: 1 hour
  reach: 5
  affects: friend
  requires: [target dead]
  nodes: [{kind: revive, dice: 999, when: [target dead, target is humanoid]}]
  left: The new body
  2024: {school: necromancy}

- name: Scrying
  level: 5
  school: divination
  classes: [bard, cleric, druid, warlock, wizard]
  casting_time: 10 minutes
  concentration: true
  duration: 10 minutes
  affects: any
  nodes: [{kind: save, ability: wisdom, then: [{kind: effect}]}]
  left: What is seen, and how familiarity changes the save

- name: Seeming
  level: 5
  school: illusion
  classes: [bard, sorcerer, wizard]
  range: 30
  area: 30-foot radius
  duration: 8 hours
  affects: any
  nodes:
    - {kind: effect, when: [not target is foe]}
    - {kind: save, ability: charisma, when: [target is foe], then: [{kind: effect}]}
  left: The disguises

- name: Summon Dragon
  level: 5
  only: 2024
  school: conjuration
  classes: [wizard]
  range: 60
  concentration: true
  duration: 1 hour
  affects: self
  options: [{name: fire}, {name: acid}, {name: cold}, {name: lightning}, {name: poison}]
  nodes:
    - {kind: summon, creature: Draconic Spirit}
    - {kind: effect, on_user: true, bonuses: [{does: resistance, to: [damage-taken], when: [damage @option]}]}

- name: Telekinesis
  level: 5
  school: transmutation
  classes: [sorcerer, wizard]
  range: 60
  concentration: true
  duration: 10 minutes
  nodes:
    - kind: check
      ability: strength
      contest: [Intelligence, Wisdom, Charisma]
      when: [target size <= huge]
      then: [{kind: effect, condition: restrained, duration: user end}]
  again: {takes: action}
  left: Moving objects
  2024:
    nodes:
      - kind: save
        ability: strength
        when: [target size <= huge]
        then: [{kind: effect, condition: restrained, duration: user end}]

- name: Telepathic Bond
  also: [Rary's Telepathic Bond]
  level: 5
  school: divination
  classes: [wizard]
  ritual: true
  range: 30
  duration: 1 hour
  targets: 8
  affects: friend
  left: Speaking mind to mind
  2024: {classes: [bard, wizard]}

- name: Teleportation Circle
  level: 5
  school: conjuration
  classes: [bard, sorcerer, wizard]
  casting_time: 1 minute
  range: 10
  duration: 1 round
  affects: self
  left: A portal to a known circle
  2024: {classes: [bard, sorcerer, warlock, wizard]}

- name: Tree Stride
  level: 5
  school: conjuration
  classes: [druid, ranger]
  concentration: true
  duration: 1 minute
  affects: self
  left: Stepping between trees

- name: Wall of Force
  level: 5
  school: evocation
  classes: [wizard]
  range: 120
  concentration: true
  duration: 10 minutes
  affects: self
  left: A wall that nothing passes

- name: Wall of Stone
  level: 5
  school: evocation
  classes: [druid, sorcerer, wizard]
  range: 120
  concentration: true
  duration: 10 minutes
  affects: self
  left: The wall, and saves to escape being enclosed
