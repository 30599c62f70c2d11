# Spells of level 3, by the rules of SRD 5.1 and 5.2.1. See ../README.md.

- name: Animate Dead
  level: 3
  school: necromancy
  classes: [cleric, wizard]
  casting_time: 1 minute
  range: 10
  affects: self
  options: [{name: Skeleton}, {name: Zombie}]
  nodes: [{kind: summon, creature: "@option", dice: 1, more: 2, duration: 24 hours}]
  left: Keeping control for another day

- name: Beacon of Hope
  level: 3
  school: abjuration
  classes: [cleric]
  range: 30
  area: 30-foot radius
  concentration: true
  duration: 1 minute
  affects: friend
  nodes:
    - kind: effect
      bonuses:
        - {advantage: 1, to: [save], when: [ability wisdom or death save]}
        - {does: maximum, to: [healing-taken]}

- name: Bestow Curse
  level: 3
  school: necromancy
  classes: [bard, cleric, wizard]
  reach: 5
  concentration: true
  duration: "@lasts"
  scale:
    lasts: {3: 1 minute, 4: 10 minutes, 5: 8 hours, 7: 24 hours, 9: until dispelled}
    concentration: {3: true, 5: false}
  options:
    - &bestow_curse
      name: attacks
      nodes:
        - kind: save
          ability: wisdom
          then: [{kind: effect, bonuses: [{disadvantage: 1, to: [attack], when: [target is source]}]}]
    - name: actions
      nodes:
        - kind: save
          ability: wisdom
          then:
            - kind: effect
              triggers:
                - on: turn-start
                  nodes:
                    - kind: save
                      ability: wisdom
                      then:
                        - &bestow_curse_2
                          kind: effect
                          condition: listless
                          duration: this turn
                          bonuses: [{does: blocks, to: [actions]}]
    - &bestow_curse_3
      name: wounds
      nodes:
        - kind: save
          ability: wisdom
          then:
            - kind: effect
              bonuses: [{amount: 1d8 necrotic, to: [damage-against], when: [target is source]}]
    - {name: strength}
    - {name: dexterity}
    - {name: constitution}
    - {name: intelligence}
    - {name: wisdom}
    - {name: charisma}
  nodes:
    - kind: save
      ability: wisdom
      then: [{kind: effect, bonuses: [{disadvantage: 1, to: [check, save], when: [ability @option]}]}]
  2024:
    options:
      - *bestow_curse
      - name: actions
        nodes:
          - kind: save
            ability: wisdom
            then:
              - kind: effect
                triggers:
                  - on: turn-start
                    nodes:
                      - kind: save
                        ability: wisdom
                        then: [*bestow_curse_2, {kind: effect, condition: dodging, duration: target start}]
      - *bestow_curse_3
      - {name: strength}
      - {name: dexterity}
      - {name: constitution}
      - {name: intelligence}
      - {name: wisdom}
      - {name: charisma}

- name: Blink
  level: 3
  school: transmutation
  classes: [sorcerer, wizard]
  duration: 1 minute
  affects: self
  nodes:
    - kind: effect
      on_user: true
      triggers:
        - on: turn-end
          nodes:
            - kind: roll
              dice: 1d20
              then:
                - kind: effect
                  condition: ethereal
                  duration: target start
                  when: ["@roll >= 11"]
                  bonuses: &blink [{does: immunity, to: [damage-taken]}, {does: fails, to: [attack-against]}]
        - {on: ends, nodes: [{kind: end, conditions: [ethereal]}]}
  2024:
    nodes:
      - kind: effect
        on_user: true
        triggers:
          - on: turn-end
            nodes:
              - kind: roll
                dice: 1d6
                then:
                  - kind: effect
                    condition: ethereal
                    duration: target start
                    when: ["@roll >= 4"]
                    bonuses: *blink
          - {on: ends, nodes: [{kind: end, conditions: [ethereal]}]}

- name: Call Lightning
  level: 3
  school: conjuration
  classes: [druid]
  range: 120
  area: 5-foot radius
  concentration: true
  duration: 10 minutes
  options:
    - name: own cloud
      nodes:
        - kind: save
          ability: dexterity
          then: [{kind: damage, dice: 3d10, more: 1d10, damage_type: lightning}]
    - name: in a storm
      nodes:
        - kind: save
          ability: dexterity
          then: [{kind: damage, dice: 4d10, more: 1d10, damage_type: lightning}]
  again: {takes: action}

- name: Clairvoyance
  level: 3
  school: divination
  classes: [bard, cleric, sorcerer, wizard]
  casting_time: 10 minutes
  range: 5280
  concentration: true
  duration: 10 minutes
  affects: self
  left: Seeing or hearing from afar

- name: Conjure Animals
  level: 3
  school: conjuration
  classes: [druid, ranger]
  range: 60
  concentration: true
  duration: 1 hour
  affects: self
  scale: {many: {3: 1, 5: 2, 7: 3, 9: 4}}
  options:
    - {name: Wolf, nodes: [{kind: summon, creature: Wolf, dice: "@many*8"}]}
    - {name: Giant Poisonous Snake, nodes: [{kind: summon, creature: Giant Poisonous Snake, dice: "@many*8"}]}
    - {name: Giant Owl, nodes: [{kind: summon, creature: Giant Owl, dice: "@many*8"}]}
    - {name: Black Bear, nodes: [{kind: summon, creature: Black Bear, dice: "@many*4"}]}
    - {name: Ape, nodes: [{kind: summon, creature: Ape, dice: "@many*4"}]}
    - {name: Dire Wolf, nodes: [{kind: summon, creature: Dire Wolf, dice: "@many*2"}]}
    - {name: Brown Bear, nodes: [{kind: summon, creature: Brown Bear, dice: "@many*2"}]}
    - {name: Giant Eagle, nodes: [{kind: summon, creature: Giant Eagle, dice: "@many*2"}]}
    - name: Giant Constrictor Snake
      nodes: [{kind: summon, creature: Giant Constrictor Snake, dice: "@many"}]
    - {name: Polar Bear, nodes: [{kind: summon, creature: Polar Bear, dice: "@many"}]}
  2024:
    area: 10-foot radius
    duration: 10 minutes
    affects: ""
    scale: ""
    options: ""
    nodes:
      - kind: effect
        condition: spirit pack
        on_user: true
        bonuses: [{advantage: 1, to: [save], when: [ability strength, said beside the pack]}]
      - kind: effect
        triggers:
          - on: turn-end
            when: [not has new to conjure animals]
            nodes:
              - &conjure_animals
                kind: save
                ability: dexterity
                half: false
                then: [{kind: damage, dice: 3d10, more: 1d10, damage_type: slashing}]
      - {kind: effect, condition: new to conjure animals, duration: this turn, when: [target acting]}
      - *conjure_animals
    again: {takes: free}

- name: Counterspell
  level: 3
  school: abjuration
  classes: [sorcerer, warlock, wizard]
  takes: reaction
  on: other-casts
  range: 60
  requires: [not has blinded, not target has invisible]
  nodes:
    - {kind: counter, when: [spell level <= @slot]}
    - kind: check
      on_user: true
      ability: "@ability"
      dc: 10+@casting
      when: [spell level > @slot]
      otherwise: [{kind: counter}]
  2024: {nodes: [{kind: save, ability: constitution, then: [{kind: counter, refund: true}]}]}

- name: Create Food and Water
  level: 3
  school: conjuration
  classes: [cleric, paladin]
  range: 30
  affects: self
  left: Food and water

- name: Daylight
  level: 3
  school: evocation
  classes: [cleric, druid, paladin, ranger, sorcerer]
  range: 60
  duration: 1 hour
  affects: self
  left: Bright light

- name: Dispel Magic
  level: 3
  school: abjuration
  classes: [bard, cleric, druid, paladin, sorcerer, warlock, wizard]
  range: 120
  affects: any
  nodes: [{kind: end, conditions: [spells]}]
  2024: {classes: [bard, cleric, druid, paladin, ranger, sorcerer, warlock, wizard]}

- name: Fear
  level: 3
  school: illusion
  classes: [bard, sorcerer, warlock, wizard]
  area: 30-foot cone
  concentration: true
  duration: 1 minute
  nodes:
    - kind: save
      ability: wisdom
      then:
        - kind: effect
          condition: frightened
          actions:
            - name: Shake Off Fear
              takes: free
              affects: self
              nodes: [{kind: save, ability: wisdom, on_user: true, otherwise: [{kind: end}]}]
  left: Dropping things and running; out of sight it may use Shake Off Fear

- name: Fireball
  level: 3
  school: evocation
  classes: [sorcerer, wizard]
  range: 150
  area: 20-foot sphere
  nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 8d6, more: 1d6, damage_type: fire}]}]

- name: Fly
  level: 3
  school: transmutation
  classes: [sorcerer, warlock, wizard]
  reach: 5
  concentration: true
  duration: 10 minutes
  targets: 1+@steps
  affects: friend
  left: Flight at 60 feet

- name: Gaseous Form
  level: 3
  school: transmutation
  classes: [sorcerer, warlock, wizard]
  reach: 5
  concentration: true
  duration: 1 hour
  affects: friend
  nodes:
    - kind: effect
      until: [falling]
      bonuses:
        - {does: resistance, to: [damage-taken], when: [not magical]}
        - &gaseous_form {advantage: 1, to: [save], when: ["ability strength, dexterity, constitution"]}
        - {does: blocks, to: [attack, casting]}
  2024:
    targets: 1+@steps
    nodes:
      - kind: effect
        until: [falling]
        bonuses:
          - {does: resistance, to: [damage-taken], when: ["damage bludgeoning, piercing, slashing"]}
          - {does: immunity, to: [condition], when: [against prone]}
          - *gaseous_form
          - {does: blocks, to: [attack, casting]}

- name: Glyph of Warding
  level: 3
  school: abjuration
  classes: [bard, cleric, wizard]
  casting_time: 1 hour
  reach: 5
  duration: until dispelled
  affects: self
  options: [{name: fire}, {name: acid}, {name: cold}, {name: lightning}, {name: thunder}]
  again:
    takes: free
    area: 20-foot sphere
    nodes:
      - {kind: end, conditions: [glyph of warding], on_user: true}
      - {kind: save, ability: dexterity, then: [{kind: damage, dice: 5d8, more: 1d8, damage_type: "@option"}]}
  left: What sets it off, and a stored spell

- name: Haste
  level: 3
  school: transmutation
  classes: [sorcerer, wizard]
  range: 30
  concentration: true
  duration: 1 minute
  affects: friend
  nodes:
    - kind: effect
      bonuses: &haste
        - {amount: 2, to: [armor-class]}
        - {advantage: 1, to: [save], when: [ability dexterity]}
        - {does: one-attack, amount: 1, to: [actions]}
      triggers:
        - on: ends
          nodes:
            - kind: effect
              condition: lethargic
              duration: target end
              bonuses: [{does: blocks, to: [actions]}]
  2024:
    nodes:
      - kind: effect
        bonuses: *haste
        triggers: [{on: ends, nodes: [{kind: effect, condition: incapacitated, duration: target end}]}]

- name: Hypnotic Pattern
  level: 3
  school: illusion
  classes: [bard, sorcerer, warlock, wizard]
  range: 120
  area: 30-foot cube
  concentration: true
  duration: 1 minute
  nodes:
    - kind: save
      ability: wisdom
      when: [not target has blinded]
      then:
        - kind: effect
          condition: charmed
          until: [damaged]
          then: [{kind: effect, condition: incapacitated}]

- name: Lightning Bolt
  level: 3
  school: evocation
  classes: [sorcerer, wizard]
  area: 100-foot line
  nodes:
    - {kind: save, ability: dexterity, then: [{kind: damage, dice: 8d6, more: 1d6, damage_type: lightning}]}

- name: Magic Circle
  level: 3
  school: abjuration
  classes: [cleric, paladin, warlock, wizard]
  casting_time: 1 minute
  range: 10
  area: 10-foot cylinder
  duration: "@lasts"
  affects: friend
  scale: {lasts: {3: 1 hour, 4: 2 hours, 5: 3 hours, 6: 4 hours, 7: 5 hours, 8: 6 hours, 9: 7 hours}}
  options:
    - name: all
      nodes:
        - kind: effect
          bonuses:
            - disadvantage: 1
              to: [attack-against]
              when: ["target is celestial, elemental, fey, fiend, undead"]
            - does: immunity
              to: [condition]
              when: ["against charmed, frightened", "target is celestial, elemental, fey, fiend, undead"]
    - {name: celestial}
    - {name: elemental}
    - {name: fey}
    - {name: fiend}
    - {name: undead}
  nodes:
    - kind: effect
      bonuses:
        - {disadvantage: 1, to: [attack-against], when: [target is @option]}
        - {does: immunity, to: [condition], when: ["against charmed, frightened", target is @option]}
  again: {takes: free}
  left: Barring the way, and a reversed circle

- name: Major Image
  level: 3
  school: illusion
  classes: [bard, sorcerer, warlock, wizard]
  range: 120
  concentration: true
  duration: "@lasts"
  affects: self
  scale: {lasts: {3: 10 minutes, 6: until dispelled}, concentration: {3: true, 6: false}}
  left: The image
  2024: {scale: {lasts: {3: 10 minutes, 4: until dispelled}, concentration: {3: true, 4: false}}}

- name: Mass Healing Word
  level: 3
  school: evocation
  classes: [cleric]
  takes: bonus-action
  range: 60
  targets: 6
  affects: friend
  nodes: [{kind: heal, dice: 1d4+@mod, more: 1d4, when: ["not target is undead, construct"]}]
  2024: {school: abjuration, classes: [bard, cleric], nodes: [{kind: heal, dice: 2d4+@mod, more: 1d4}]}

- name: Meld into Stone
  level: 3
  school: transmutation
  classes: [cleric, druid]
  ritual: true
  reach: 5
  duration: 8 hours
  affects: self
  left: Hiding in stone, and harm if it breaks
  2024: {classes: [cleric, druid, ranger]}

- name: Nondetection
  level: 3
  school: abjuration
  classes: [bard, ranger, wizard]
  reach: 5
  duration: 8 hours
  affects: friend
  left: Being hidden from divination

- name: Phantom Steed
  level: 3
  school: illusion
  classes: [wizard]
  casting_time: 1 minute
  ritual: true
  range: 30
  duration: 1 hour
  affects: self
  nodes: [{kind: summon, creature: Riding Horse, until: [damaged]}]
  left: Its speed

- name: Plant Growth
  level: 3
  school: transmutation
  classes: [bard, druid, ranger]
  range: 150
  affects: self
  left: Overgrown or fertile ground

- name: Protection from Energy
  level: 3
  school: abjuration
  classes: [cleric, druid, ranger, sorcerer, wizard]
  reach: 5
  concentration: true
  duration: 1 hour
  affects: friend
  options: [{name: fire}, {name: acid}, {name: cold}, {name: lightning}, {name: thunder}]
  nodes: [{kind: effect, bonuses: [{does: resistance, to: [damage-taken], when: [damage @option]}]}]

- name: Remove Curse
  level: 3
  school: abjuration
  classes: [cleric, paladin, warlock, wizard]
  reach: 5
  affects: friend
  nodes: [{kind: end, conditions: [cursed, bestow curse, hex, geas]}]
  left: Curses under other names

- name: Revivify
  level: 3
  school: necromancy
  classes: [cleric, paladin]
  reach: 5
  affects: friend
  requires: [target dead]
  nodes: [{kind: revive, dice: 1, when: [target dead]}]
  left: Whether it died within the minute
  2024: {classes: [cleric, druid, paladin, ranger]}

- name: Sending
  level: 3
  school: evocation
  classes: [bard, cleric, wizard]
  duration: 1 round
  affects: self
  left: A message to anywhere
  2024: {school: divination, duration: ""}

- name: Sleet Storm
  level: 3
  school: conjuration
  classes: [druid, sorcerer, wizard]
  range: 150
  area: 40-foot cylinder
  concentration: true
  duration: 1 minute
  nodes:
    - kind: effect
      triggers:
        - on: turn-start
          nodes:
            - kind: save
              ability: dexterity
              when: [not target has prone]
              then: [{kind: effect, condition: prone, duration: none}]
        - on: turn-start
          when: [has concentrating]
          nodes: [{kind: save, ability: constitution, then: [{kind: end, conditions: [concentrating]}]}]
    - kind: save
      ability: dexterity
      when: [target acting]
      then: [{kind: effect, condition: prone, duration: none}]
  again: {takes: free}
  2024:
    area: 20-foot cylinder
    nodes:
      - kind: effect
        triggers:
          - on: turn-start
            nodes:
              - kind: save
                ability: dexterity
                then: &sleet_storm
                  - {kind: effect, condition: prone, duration: none}
                  - {kind: end, conditions: [concentrating]}
      - {kind: save, ability: dexterity, then: *sleet_storm, when: [target acting]}

- name: Slow
  level: 3
  school: transmutation
  classes: [sorcerer, wizard]
  range: 120
  area: 40-foot cube
  concentration: true
  duration: 1 minute
  targets: 6
  nodes:
    - kind: save
      ability: wisdom
      then:
        - kind: effect
          repeat: true
          bonuses:
            - {amount: -2, to: [armor-class]}
            - {amount: -2, to: [save], when: [ability dexterity]}
            - {does: blocks, to: [reactions]}
            - {does: at-most, amount: 1, to: [attacks]}
            - {does: either, to: [actions]}
  left: The roll that hinders its spells
  2024: {classes: [bard, sorcerer, wizard]}

- name: Speak with Dead
  level: 3
  school: necromancy
  classes: [bard, cleric]
  range: 10
  duration: 10 minutes
  affects: self
  left: Five questions for a corpse
  2024: {classes: [bard, cleric, wizard]}

- name: Speak with Plants
  level: 3
  school: transmutation
  classes: [bard, druid, ranger]
  duration: 10 minutes
  affects: self
  left: Talking with plants

- name: Spirit Guardians
  level: 3
  school: conjuration
  classes: [cleric]
  area: 15-foot aura
  concentration: true
  duration: 10 minutes
  options: [{name: radiant}, {name: necrotic}]
  nodes:
    - kind: effect
      triggers:
        - on: turn-start
          nodes: &spirit_guardians
            - &spirit_guardians_2
              kind: save
              ability: wisdom
              then: [{kind: damage, dice: 3d8, more: 1d8, damage_type: "@option"}]
    - kind: save
      ability: wisdom
      then: [{kind: damage, dice: 3d8, more: 1d8, damage_type: "@option"}]
      when: [target acting]
  again: {takes: free}
  2024:
    nodes:
      - kind: effect
        triggers: [{on: turn-end, when: [not has new to spirit guardians], nodes: *spirit_guardians}]
      - {kind: effect, condition: new to spirit guardians, duration: this turn, when: [target acting]}
      - *spirit_guardians_2

- name: Stinking Cloud
  level: 3
  school: conjuration
  classes: [bard, sorcerer, wizard]
  range: 90
  area: 20-foot sphere
  concentration: true
  duration: 1 minute
  nodes:
    - kind: effect
      triggers:
        - on: turn-start
          nodes:
            - kind: save
              ability: constitution
              when: [not target immune poison]
              then:
                - kind: effect
                  condition: retching
                  duration: this turn
                  bonuses: [{does: blocks, to: [actions]}]
  again: {takes: free}
  2024:
    nodes:
      - kind: effect
        triggers:
          - on: turn-start
            nodes:
              - kind: save
                ability: constitution
                then:
                  - kind: effect
                    condition: poisoned
                    duration: this turn
                    bonuses: [{does: blocks, to: [actions]}]

- name: Tiny Hut
  also: [Leomund's Tiny Hut]
  level: 3
  school: evocation
  classes: [bard, wizard]
  casting_time: 1 minute
  ritual: true
  duration: 8 hours
  affects: self
  left: A dome that keeps others out

- name: Tongues
  level: 3
  school: divination
  classes: [bard, cleric, sorcerer, warlock, wizard]
  reach: 5
  duration: 1 hour
  affects: friend
  left: Understanding every language

- name: Vampiric Touch
  level: 3
  school: necromancy
  classes: [warlock, wizard]
  reach: 5
  concentration: true
  duration: 1 minute
  nodes:
    - kind: attack
      then:
        - {kind: damage, dice: 3d6, more: 1d6, damage_type: necrotic}
        - {kind: heal, dice: "@damage/2", on_user: true}
  again: {takes: action}
  2024: {classes: [sorcerer, warlock, wizard]}

- name: Water Breathing
  level: 3
  school: transmutation
  classes: [druid, ranger, sorcerer, wizard]
  ritual: true
  range: 30
  duration: 24 hours
  targets: 10
  affects: friend
  left: Breathing under water

- name: Water Walk
  level: 3
  school: transmutation
  classes: [cleric, druid, ranger, sorcerer]
  ritual: true
  range: 30
  duration: 1 hour
  targets: 10
  affects: friend
  left: Walking on liquids

- name: Wind Wall
  level: 3
  school: evocation
  classes: [druid, ranger]
  range: 120
  area: 50-foot wall
  concentration: true
  duration: 1 minute
  nodes: [{kind: save, ability: strength, then: [{kind: damage, dice: 3d8, damage_type: bludgeoning}]}]
  left: Turning arrows and gases aside
  2024:
    nodes: [{kind: save, ability: strength, then: [{kind: damage, dice: 4d8, damage_type: bludgeoning}]}]
