# Spells of level 6, by the rules of SRD 5.1 and 5.2.1. See ../README.md.

- name: Blade Barrier
  level: 6
  school: evocation
  classes: [cleric]
  range: 90
  area: 100-foot wall
  concentration: true
  duration: 10 minutes
  nodes:
    - kind: effect
      triggers:
        - on: turn-start
          nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 6d10, damage_type: slashing}]}]
    - kind: save
      ability: dexterity
      then: [{kind: damage, dice: 6d10, damage_type: slashing}]
      when: [target acting]
  again: {takes: free}
  2024:
    nodes:
      - kind: effect
        triggers:
          - on: turn-end
            when: [not has new to blade barrier]
            nodes:
              - &blade_barrier
                kind: save
                ability: dexterity
                then: [{kind: damage, dice: 6d10, damage_type: force}]
      - {kind: effect, condition: new to blade barrier, duration: this turn, when: [target acting]}
      - *blade_barrier

- name: Chain Lightning
  level: 6
  school: evocation
  classes: [sorcerer, wizard]
  range: 150
  targets: 4+@steps
  nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 10d8, damage_type: lightning}]}]

- name: Circle of Death
  level: 6
  school: necromancy
  classes: [sorcerer, warlock, wizard]
  range: 150
  area: 60-foot sphere
  nodes:
    - {kind: save, ability: constitution, then: [{kind: damage, dice: 8d6, more: 2d6, damage_type: necrotic}]}
  2024:
    nodes:
      - kind: save
        ability: constitution
        then: [{kind: damage, dice: 8d8, more: 2d8, damage_type: necrotic}]

- name: Conjure Fey
  level: 6
  school: conjuration
  classes: [druid, warlock]
  casting_time: 1 minute
  range: 90
  concentration: true
  duration: 1 hour
  affects: self
  options: [{name: Mammoth}, {name: Giant Crocodile}, {name: Triceratops}, {name: Green Hag}]
  nodes: [{kind: summon, creature: "@option", forms: ["is fey, beast", challenge <= @slot]}]
  left: Its turning hostile when concentration breaks
  2024:
    classes: [druid]
    casting_time: ""
    range: 60
    reach: 5
    duration: 10 minutes
    affects: ""
    options: ""
    nodes:
      - kind: attack
        then:
          - {kind: damage, dice: 3d12+@mod, more: 1d12, damage_type: psychic}
          - {kind: effect, condition: frightened, duration: user start}
    again: {takes: bonus-action}
    left: ""

- name: Contingency
  level: 6
  school: evocation
  classes: [wizard]
  casting_time: 10 minutes
  duration: 10 days
  affects: self
  left: The stored spell, and what sets it off
  2024: {school: abjuration}

- name: Create Undead
  level: 6
  school: necromancy
  classes: [cleric, warlock, wizard]
  casting_time: 1 minute
  range: 10
  affects: self
  nodes: [{kind: summon, creature: Ghoul, dice: 3, more: 1, duration: 24 hours}]
  left: Ghasts, wights or mummies with a higher slot, and keeping control

- name: Disintegrate
  level: 6
  school: transmutation
  classes: [sorcerer, wizard]
  range: 60
  nodes:
    - kind: save
      ability: dexterity
      half: false
      then:
        - {kind: damage, dice: 10d6+40, more: 3d6, damage_type: force}
        - {kind: effect, condition: dead, duration: none, when: [target down]}

- name: Eyebite
  level: 6
  school: necromancy
  classes: [bard, sorcerer, warlock, wizard]
  concentration: true
  duration: 1 minute
  options: &eyebite
    - &eyebite_2
      name: asleep
      nodes: [{kind: save, ability: wisdom, then: [{kind: effect, condition: unconscious, until: [damaged]}]}]
    - &eyebite_3
      name: panicked
      nodes: [{kind: save, ability: wisdom, then: [{kind: effect, condition: frightened}]}]
    - name: sickened
      nodes:
        - kind: save
          ability: wisdom
          then:
            - kind: effect
              condition: sickened
              repeat: true
              bonuses: [{disadvantage: 1, to: [attack, check]}]
  again: {options: *eyebite}
  left: Sparing one who has already saved
  2024:
    options: &eyebite_4
      - *eyebite_2
      - *eyebite_3
      - {name: sickened, nodes: [{kind: save, ability: wisdom, then: [{kind: effect, condition: poisoned}]}]}
    again: {options: *eyebite_4}

- name: Find the Path
  level: 6
  school: divination
  classes: [bard, cleric, druid]
  casting_time: 1 minute
  concentration: true
  duration: 1 day
  affects: self
  left: The way to a place

- name: Flesh to Stone
  level: 6
  school: transmutation
  classes: [warlock, wizard]
  range: 60
  concentration: true
  duration: 1 minute
  nodes:
    - kind: save
      ability: constitution
      then: &flesh_to_stone
        - kind: effect
          condition: restrained
          triggers:
            - on: turn-end
              when: [not has petrified]
              nodes:
                - kind: save
                  ability: constitution
                  then:
                    - {kind: effect, condition: petrified, when: [target has failed twice]}
                    - {kind: effect, condition: failed twice, duration: none, when: [target has failed once]}
                    - kind: effect
                      condition: failed once
                      duration: none
                      when: [not target has failed once]
                  otherwise:
                    - {kind: effect, condition: saved thrice, duration: none, when: [target has saved twice]}
                    - {kind: effect, condition: saved twice, duration: none, when: [target has saved once]}
                    - {kind: effect, condition: saved once, duration: none, when: [not target has saved once]}
                    - {kind: end, when: [target has saved thrice]}
            - on: ends
              nodes:
                - {kind: end, conditions: [failed once, failed twice, saved once, saved twice, saved thrice]}
  left: Stone for good, after the full minute
  2024:
    classes: [druid, sorcerer, wizard]
    nodes:
      - kind: save
        ability: constitution
        when: [not target is construct]
        then: *flesh_to_stone
        otherwise: [{kind: effect, condition: stiffened, duration: user start}]

- name: Forbiddance
  level: 6
  school: abjuration
  classes: [cleric]
  casting_time: 10 minutes
  ritual: true
  reach: 5
  area: warded ground
  duration: 1 day
  options: [{name: radiant}, {name: necrotic}]
  nodes:
    - kind: effect
      triggers:
        - on: turn-start
          nodes:
            - kind: damage
              dice: 5d10
              damage_type: "@option"
              when: ["target is celestial, elemental, fey, fiend, undead"]
    - kind: damage
      dice: 5d10
      damage_type: "@option"
      when: ["target is celestial, elemental, fey, fiend, undead", target acting]
  again: {takes: free}
  left: Barring magical travel
  2024:
    nodes:
      - kind: effect
        triggers:
          - on: turn-end
            nodes:
              - kind: damage
                dice: 5d10
                damage_type: "@option"
                when: ["target is aberration, celestial, elemental, fey, fiend, undead"]

- name: Freezing Sphere
  also: [Otiluke's Freezing Sphere]
  level: 6
  school: evocation
  classes: [wizard]
  range: 300
  area: 60-foot sphere
  nodes:
    - {kind: save, ability: constitution, then: [{kind: damage, dice: 10d6, more: 1d6, damage_type: cold}]}
  left: Frozen water, and a globe kept for later
  2024: {classes: [sorcerer, wizard]}

- name: Globe of Invulnerability
  level: 6
  school: abjuration
  classes: [sorcerer, wizard]
  area: 10-foot aura
  concentration: true
  duration: 1 minute
  affects: friend
  scale: {below: {6: 5, 7: 6, 8: 7, 9: 8}}
  nodes:
    - kind: effect
      bonuses:
        - does: immunity
          to: [damage-taken]
          when: &globe_of_invulnerability
            - spell
            - spell level <= @below
            - not target has globe of invulnerability
        - {does: succeeds, to: [save], when: *globe_of_invulnerability}
        - {does: fails, to: [attack-against], when: *globe_of_invulnerability}
  again: {takes: free}
  left: Spells with no roll or damage

- name: Guards and Wards
  level: 6
  school: abjuration
  classes: [bard, wizard]
  casting_time: 10 minutes
  reach: 5
  duration: 24 hours
  affects: self
  left: The wards on a building
  2024: {casting_time: 1 hour}

- name: Harm
  level: 6
  school: necromancy
  classes: [cleric]
  range: 60
  bonuses: [{does: spares, to: [damage]}]
  nodes:
    - kind: save
      ability: constitution
      then:
        - {kind: damage, dice: 14d6, damage_type: necrotic}
        - {kind: effect, duration: 1 hour, bonuses: [{amount: -@damage, to: [max-hit-points]}, &alive {does: spares, to: [max-hit-points]}]}
  2024:
    bonuses: ""
    nodes:
      - kind: save
        ability: constitution
        then:
          - {kind: damage, dice: 14d6, damage_type: necrotic}
          - {kind: effect, until: [long-rest], bonuses: [{amount: -@damage, to: [max-hit-points]}, *alive]}

- name: Heal
  level: 6
  school: evocation
  classes: [cleric, druid]
  range: 60
  affects: friend
  nodes:
    - {kind: heal, dice: 70, more: 10, when: ["not target is undead, construct"]}
    - kind: end
      conditions: [blinded, deafened, diseased, contagion, feeblemind]
      when: ["not target is undead, construct"]
  2024:
    school: abjuration
    nodes:
      - {kind: heal, dice: 70, more: 10}
      - {kind: end, conditions: [blinded, deafened, poisoned, befuddlement]}

- name: Heroes' Feast
  level: 6
  school: conjuration
  classes: [cleric, druid]
  casting_time: 10 minutes
  range: 30
  targets: 13
  affects: friend
  nodes:
    - {kind: end, conditions: [poisoned, diseased]}
    - kind: roll
      dice: 2d10
      then:
        - kind: effect
          duration: 24 hours
          bonuses:
            - {does: immunity, to: [damage-taken], when: [damage poison]}
            - &heroes_feast {does: immunity, to: [condition], when: ["against poisoned, frightened"]}
            - {advantage: 1, to: [save], when: [ability wisdom]}
            - {amount: "@roll", to: [max-hit-points]}
  2024:
    classes: [bard, cleric, druid]
    range: ""
    targets: 12
    nodes:
      - kind: roll
        dice: 2d10
        then:
          - kind: effect
            duration: 24 hours
            bonuses:
              - {does: resistance, to: [damage-taken], when: [damage poison]}
              - *heroes_feast
              - {amount: "@roll", to: [max-hit-points]}

- name: Instant Summons
  also: [Drawmij's Instant Summons]
  level: 6
  school: conjuration
  classes: [wizard]
  casting_time: 1 minute
  ritual: true
  reach: 5
  duration: until dispelled
  affects: self
  left: Calling a marked object

- name: Irresistible Dance
  also: [Otto's Irresistible Dance]
  level: 6
  school: enchantment
  classes: [bard, wizard]
  range: 30
  concentration: true
  duration: 1 minute
  nodes:
    - kind: effect
      when: [not target immune charmed]
      bonuses: &irresistible_dance
        - {disadvantage: 1, to: [attack]}
        - {disadvantage: 1, to: [save], when: [ability dexterity]}
        - {advantage: 1, to: [attack-against]}
      actions: &irresistible_dance_2
        - name: Stop Dancing
          affects: self
          nodes: [{kind: save, ability: wisdom, on_user: true, otherwise: [{kind: end}]}]
  2024:
    nodes:
      - kind: save
        ability: wisdom
        then:
          - kind: effect
            when: [not target immune charmed]
            bonuses: *irresistible_dance
            actions: *irresistible_dance_2
            then: [{kind: effect, condition: charmed}]
        otherwise: [{kind: effect, condition: dancing, duration: target end}]

- name: Magic Jar
  level: 6
  school: necromancy
  classes: [wizard]
  casting_time: 1 minute
  duration: until dispelled
  affects: self
  again:
    range: 100
    nodes:
      - kind: save
        ability: charisma
        when: [target is humanoid, "not target has protection from evil and good, magic circle"]
        then: [{kind: effect, condition: possessed}]
  left: The soul in its jar, and running a stolen body

- name: Mass Suggestion
  level: 6
  school: enchantment
  classes: [bard, sorcerer, warlock, wizard]
  range: 60
  duration: "@lasts"
  targets: 12
  scale: {lasts: {6: 24 hours, 7: 10 days, 8: 30 days, 9: 366 days}}
  nodes:
    - kind: save
      ability: wisdom
      when: [not target immune charmed]
      then: [{kind: effect, triggers: &harmed [{on: damaged, when: [target is ally], nodes: [{kind: end}]}]}]
  left: What they are led to do
  2024:
    classes: [bard, sorcerer, wizard]
    nodes: [{kind: save, ability: wisdom, then: [{kind: effect, condition: charmed, triggers: *harmed}]}]

- name: Move Earth
  level: 6
  school: transmutation
  classes: [druid, sorcerer, wizard]
  range: 120
  concentration: true
  duration: 2 hours
  affects: self
  left: Reshaped ground

- name: Planar Ally
  level: 6
  school: conjuration
  classes: [cleric]
  casting_time: 10 minutes
  range: 60
  affects: self
  left: Who is sent, and at what price

- name: Programmed Illusion
  level: 6
  school: illusion
  classes: [bard, wizard]
  range: 120
  duration: until dispelled
  affects: self
  left: The illusion, and what sets it off

- name: Sunbeam
  level: 6
  school: evocation
  classes: [druid, sorcerer, wizard]
  area: 60-foot line
  concentration: true
  duration: 1 minute
  bonuses: [{disadvantage: 1, to: [save-against], when: ["target is undead, ooze"]}]
  nodes:
    - kind: save
      ability: constitution
      then:
        - {kind: damage, dice: 6d8, damage_type: radiant}
        - {kind: effect, condition: blinded, duration: user start}
  again: {takes: action}
  2024: {classes: [cleric, druid, sorcerer, wizard], bonuses: ""}

- name: Transport via Plants
  level: 6
  school: conjuration
  classes: [druid]
  range: 10
  duration: 1 round
  affects: self
  left: A way between two plants
  2024: {duration: 1 minute}

- name: True Seeing
  level: 6
  school: divination
  classes: [bard, cleric, sorcerer, warlock, wizard]
  reach: 5
  duration: 1 hour
  affects: friend
  nodes: [{kind: effect, then: [{kind: effect, condition: seeing invisible}]}]
  left: Seeing through illusions and shapes

- name: Wall of Ice
  level: 6
  school: evocation
  classes: [wizard]
  range: 120
  area: 100-foot wall
  concentration: true
  duration: 10 minutes
  nodes: [{kind: save, ability: dexterity, then: [{kind: damage, dice: 10d6, more: 2d6, damage_type: cold}]}]
  again:
    takes: free
    nodes:
      - {kind: save, ability: constitution, then: [{kind: damage, dice: 5d6, more: 1d6, damage_type: cold}]}
  left: The wall's hit points; a use again is the frigid air

- name: Wall of Thorns
  level: 6
  school: conjuration
  classes: [druid]
  range: 120
  area: 60-foot wall
  concentration: true
  duration: 10 minutes
  nodes:
    - &wall_of_thorns
      kind: effect
      triggers:
        - on: turn-end
          nodes: &wall_of_thorns_2
            - &wall_of_thorns_3
              kind: save
              ability: dexterity
              then: [{kind: damage, dice: 7d8, more: 1d8, damage_type: slashing}]
    - {kind: save, ability: dexterity, then: [{kind: damage, dice: 7d8, more: 1d8, damage_type: piercing}]}
  again: {takes: free, area: 60-foot wall, nodes: [*wall_of_thorns, *wall_of_thorns_3]}
  2024:
    again:
      takes: free
      area: 60-foot wall
      nodes:
        - kind: effect
          triggers: [{on: turn-end, when: [not has new to wall of thorns], nodes: *wall_of_thorns_2}]
        - {kind: effect, condition: new to wall of thorns, duration: this turn, when: [target acting]}
        - *wall_of_thorns_3

- name: Wind Walk
  level: 6
  school: transmutation
  classes: [druid]
  casting_time: 1 minute
  range: 30
  duration: 8 hours
  targets: 11
  affects: friend
  nodes:
    - kind: effect
      bonuses:
        - {does: resistance, to: [damage-taken], when: [weapon, not magical]}
        - {does: blocks, to: [attack, casting]}
  left: Changing form and back
  2024:
    nodes:
      - kind: effect
        bonuses:
          - {does: resistance, to: [damage-taken], when: ["damage bludgeoning, piercing, slashing"]}
          - {does: immunity, to: [condition], when: [against prone]}
          - {does: blocks, to: [attack, casting]}

- name: Word of Recall
  level: 6
  school: conjuration
  classes: [cleric]
  range: 5
  affects: self
  left: A teleport to a sanctuary
