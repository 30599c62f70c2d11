# Spells of level 2, by the rules of SRD 5.1 and 5.2.1. See ../README.md.

- name: Acid Arrow
  also: [Melf's Acid Arrow]
  level: 2
  school: evocation
  classes: [wizard]
  range: 90
  bonuses: [{does: half-on-miss, to: [damage]}]
  nodes:
    - kind: attack
      then:
        - {kind: damage, dice: 4d4, more: 1d4, damage_type: acid}
        - kind: effect
          once: true
          triggers:
            - {on: turn-end, nodes: [{kind: damage, dice: 2d4, more: 1d4, damage_type: acid}, {kind: end}]}

- name: Aid
  level: 2
  school: abjuration
  classes: [cleric, paladin]
  range: 30
  duration: 8 hours
  targets: 3
  affects: friend
  nodes: [{kind: effect, bonuses: [{amount: (@slot*5-5), to: [max-hit-points]}]}]
  2024: {classes: [bard, cleric, druid, paladin, ranger]}

- name: Alter Self
  level: 2
  school: transmutation
  classes: [sorcerer, wizard]
  concentration: true
  duration: 1 hour
  affects: self
  options:
    - name: natural weapons
      nodes:
        - kind: effect
          on_user: true
          bonuses:
            - {does: die, amount: 1d6, to: [damage], when: [unarmed]}
            - {amount: 1, to: [attack, damage], when: [unarmed]}
            - {does: magical, to: [damage], when: [unarmed]}
    - {name: aquatic}
    - {name: appearance}
  left: Gills, looks, and the type of the natural weapon
  2024:
    options:
      - name: natural weapons
        nodes:
          - kind: effect
            on_user: true
            bonuses:
              - {does: die, amount: 1d6, to: [damage], when: [unarmed]}
              - {does: ability, amount: "@ability", to: [attack, damage], when: [unarmed]}
      - {name: aquatic}
      - {name: appearance}

- name: Animal Messenger
  level: 2
  school: enchantment
  classes: [bard, druid, ranger]
  ritual: true
  range: 30
  duration: "@lasts"
  affects: self
  scale: {lasts: {2: 1 day, 3: 3 days, 4: 5 days, 5: 7 days, 6: 9 days, 7: 11 days, 8: 13 days, 9: 15 days}}
  left: A small beast that carries a message

- name: Arcane Lock
  level: 2
  school: abjuration
  classes: [wizard]
  reach: 5
  duration: until dispelled
  affects: self
  left: A magic lock

- name: Arcanist's Magic Aura
  also: [Nystul's Magic Aura]
  level: 2
  school: illusion
  classes: [wizard]
  reach: 5
  duration: 24 hours
  affects: self
  left: A false aura

- name: Augury
  level: 2
  school: divination
  classes: [cleric]
  casting_time: 1 minute
  ritual: true
  affects: self
  left: An omen
  2024: {classes: [cleric, druid, wizard]}

- name: Barkskin
  level: 2
  school: transmutation
  classes: [druid, ranger]
  reach: 5
  concentration: true
  duration: 1 hour
  affects: friend
  nodes: [{kind: effect, bonuses: [{does: at-least, amount: 16, to: [armor-class]}]}]
  2024:
    takes: bonus-action
    concentration: ""
    nodes: [{kind: effect, bonuses: [{does: at-least, amount: 17, to: [armor-class]}]}]

- name: Blindness/Deafness
  level: 2
  school: necromancy
  classes: [bard, cleric, sorcerer, wizard]
  range: 30
  duration: 1 minute
  targets: 1+@steps
  options:
    - name: blindness
      nodes: [{kind: save, ability: constitution, then: [{kind: effect, condition: blinded, repeat: true}]}]
    - name: deafness
      nodes: [{kind: save, ability: constitution, then: [{kind: effect, condition: deafened, repeat: true}]}]
  2024: {school: transmutation, range: 120}

- name: Blur
  level: 2
  school: illusion
  classes: [sorcerer, wizard]
  concentration: true
  duration: 1 minute
  affects: self
  nodes:
    - kind: effect
      on_user: true
      bonuses: [{disadvantage: 1, to: [attack-against], when: ["not target senses blindsight, truesight"]}]

- name: Branding Smite
  also: [Shining Smite]
  level: 2
  only: 2014
  school: evocation
  classes: [paladin]
  takes: bonus-action
  concentration: true
  duration: 1 minute
  affects: self
  nodes:
    - kind: effect
      on_user: true
      bonuses: [{amount: (@slot)d6 radiant, to: [damage], when: [weapon]}]
      triggers:
        - {on: hit, target: other, when: [weapon], nodes: [{kind: effect, condition: outlined}, {kind: end}]}

- name: Calm Emotions
  level: 2
  school: enchantment
  classes: [bard, cleric]
  range: 60
  area: 20-foot sphere
  concentration: true
  duration: 1 minute
  affects: any
  options:
    - name: steady
      nodes:
        - kind: effect
          bonuses: &calm_emotions [{does: immunity, to: [condition], when: ["against charmed, frightened"]}]
          when: [not target is foe, target is humanoid]
        - kind: save
          ability: charisma
          when: [target is foe, target is humanoid]
          then: [{kind: effect, bonuses: *calm_emotions}]
    - name: indifferent
      nodes:
        - kind: save
          ability: charisma
          when: [target is humanoid]
          then: [{kind: effect, condition: indifferent, until: [damaged]}]
  left: Setting aside a charm or fright that is already there

- name: Continual Flame
  level: 2
  school: evocation
  classes: [cleric, wizard]
  reach: 5
  duration: until dispelled
  affects: self
  left: A lasting light
  2024: {classes: [cleric, druid, wizard]}

- name: Darkness
  level: 2
  school: evocation
  classes: [sorcerer, warlock, wizard]
  range: 60
  area: 15-foot sphere
  concentration: true
  duration: 10 minutes
  affects: any
  nodes:
    - kind: effect
      bonuses:
        - advantage: 1
          to: [attack]
          when: &unseeing [not target has devil's sight, "not target senses blindsight, truesight, magical darkness"]
        - {disadvantage: 1, to: [attack-against], when: *unseeing}
      then:
        - kind: effect
          condition: blinded
          when: [not target has devil's sight, "not target senses truesight, magical darkness"]
  again: {takes: free}
  left: Shots through it

- name: Darkvision
  level: 2
  school: transmutation
  classes: [druid, ranger, sorcerer, wizard]
  reach: 5
  duration: 8 hours
  affects: friend
  left: Seeing in the dark

- name: Detect Thoughts
  level: 2
  school: divination
  classes: [bard, sorcerer, wizard]
  concentration: true
  duration: 1 minute
  affects: self
  again:
    range: 30
    nodes:
      - {kind: save, ability: wisdom, otherwise: [{kind: end, conditions: [concentrating], on_user: true}]}
  left: What the thoughts are

- name: Dragon's Breath
  level: 2
  only: 2024
  school: transmutation
  classes: [sorcerer, wizard]
  takes: bonus-action
  reach: 5
  concentration: true
  duration: 1 minute
  affects: friend
  options: [{name: fire}, {name: acid}, {name: cold}, {name: lightning}, {name: poison}]
  nodes:
    - kind: effect
      actions:
        - name: Exhale
          area: 15-foot cone
          nodes:
            - kind: save
              ability: dexterity
              then: [{kind: damage, dice: 3d6, more: 1d6, damage_type: "@option"}]

- name: Enhance Ability
  level: 2
  school: transmutation
  classes: [bard, cleric, druid, sorcerer]
  reach: 5
  concentration: true
  duration: 1 hour
  targets: 1+@steps
  affects: friend
  options:
    - {name: strength}
    - {name: dexterity}
    - {name: intelligence}
    - {name: wisdom}
    - {name: charisma}
    - name: constitution
      nodes:
        - &enhance_ability {kind: effect, bonuses: [{advantage: 1, to: [check], when: [ability @option]}]}
        - {kind: temp-hit-points, dice: 2d6}
  nodes: [*enhance_ability]
  2024:
    classes: [bard, cleric, druid, ranger, sorcerer, wizard]
    options: [{name: strength}, {name: dexterity}, {name: intelligence}, {name: wisdom}, {name: charisma}]

- name: Enlarge/Reduce
  level: 2
  school: transmutation
  classes: [sorcerer, wizard]
  range: 30
  concentration: true
  duration: 1 minute
  affects: any
  options:
    - name: enlarge
      nodes:
        - kind: effect
          condition: enlarged
          bonuses: &enlarge_reduce
            - {advantage: 1, to: [check, save], when: [ability strength]}
            - {amount: 1d4, to: [damage], when: [weapon or unarmed]}
          when: [not target is foe]
        - kind: save
          ability: constitution
          when: [target is foe]
          then: [{kind: effect, condition: enlarged, bonuses: *enlarge_reduce}]
    - name: reduce
      nodes:
        - kind: effect
          condition: reduced
          bonuses: &enlarge_reduce_2
            - {disadvantage: 1, to: [check, save], when: [ability strength]}
            - {amount: -1d4, to: [damage], when: [weapon or unarmed]}
          when: [not target is foe]
        - kind: save
          ability: constitution
          when: [target is foe]
          then: [{kind: effect, condition: reduced, bonuses: *enlarge_reduce_2}]
  left: The change of size
  2024: {classes: [bard, druid, sorcerer, wizard]}

- name: Enthrall
  level: 2
  school: enchantment
  classes: [bard, warlock]
  range: 60
  area: all in earshot
  duration: 1 minute
  bonuses: [{advantage: 1, to: [save-against], when: [target is foe, not said no fight yet]}]
  nodes:
    - kind: save
      ability: wisdom
      when: [not target immune charmed]
      then:
        - kind: effect
          until: [source-incapacitated]
          bonuses: [{disadvantage: 1, to: [check], when: [skill perception]}]
  2024:
    concentration: true
    bonuses: ""
    nodes:
      - kind: save
        ability: wisdom
        when: [not target is foe or said no fight yet]
        then: [{kind: effect, bonuses: [{amount: -10, to: [check], when: [skill perception]}]}]

- name: Find Steed
  level: 2
  school: conjuration
  classes: [paladin]
  casting_time: 10 minutes
  range: 30
  affects: self
  options: [{name: Warhorse}, {name: Pony}, {name: Camel}, {name: Elk}, {name: Mastiff}]
  nodes: [{kind: summon, creature: "@option"}]
  2024:
    casting_time: ""
    options: [{name: celestial}, {name: fey}, {name: fiend}]
    nodes: [{kind: summon, creature: "@option Steed", until: [source-dies]}]
    left: Sharing the healing of its rider

- name: Find Traps
  level: 2
  school: divination
  classes: [cleric, druid, ranger]
  range: 120
  affects: self
  left: Sensing traps

- name: Flame Blade
  level: 2
  school: evocation
  classes: [druid]
  takes: bonus-action
  concentration: true
  duration: 10 minutes
  affects: self
  again: {reach: 5, nodes: [{kind: attack, then: [{kind: damage, dice: (@steps/2+3)d6, damage_type: fire}]}]}
  2024:
    classes: [druid, sorcerer]
    again:
      reach: 5
      nodes: [{kind: attack, then: [{kind: damage, dice: 3d6+@mod, more: 1d6, damage_type: fire}]}]

- name: Flaming Sphere
  level: 2
  school: conjuration
  classes: [druid, wizard]
  range: 60
  area: 5-foot sphere
  concentration: true
  duration: 1 minute
  nodes: &flaming_sphere
    - &flaming_sphere_2
      kind: effect
      triggers:
        - on: turn-end
          nodes:
            - &flaming_sphere_3
              kind: save
              ability: dexterity
              then: [{kind: damage, dice: 2d6, more: 1d6, damage_type: fire}]
  again:
    options:
      - {name: ram, takes: bonus-action, targets: 1, nodes: [*flaming_sphere_2, *flaming_sphere_3]}
      - {name: beside it, takes: free, area: 5-foot sphere, nodes: *flaming_sphere}
  2024: {classes: [druid, sorcerer, wizard]}

- name: Gentle Repose
  level: 2
  school: necromancy
  classes: [cleric, wizard]
  ritual: true
  reach: 5
  duration: 10 days
  affects: self
  left: A preserved corpse
  2024: {classes: [cleric, paladin, wizard]}

- name: Gust of Wind
  level: 2
  school: evocation
  classes: [druid, sorcerer, wizard]
  area: 60-foot line
  concentration: true
  duration: 1 minute
  nodes:
    - kind: effect
      triggers:
        - on: turn-start
          nodes: &gust_of_wind
            - &gust_of_wind_2
              kind: save
              ability: strength
              then: [{kind: remark, text: The wind pushes it 15 feet.}]
  again: {takes: bonus-action}
  2024:
    classes: [druid, ranger, sorcerer, wizard]
    nodes: [{kind: effect, triggers: [{on: turn-end, nodes: *gust_of_wind}]}, *gust_of_wind_2]

- name: Heat Metal
  level: 2
  school: transmutation
  classes: [bard, druid]
  range: 60
  concentration: true
  duration: 1 minute
  options:
    - name: armor
      nodes:
        - {kind: damage, dice: 2d8, more: 1d8, damage_type: fire}
        - &heat_metal
          kind: effect
          condition: searing metal
          duration: user start
          bonuses: [{disadvantage: 1, to: [attack, check]}]
    - name: held
      nodes:
        - {kind: damage, dice: 2d8, more: 1d8, damage_type: fire}
        - kind: save
          ability: constitution
          then: [{kind: remark, text: It drops the object.}]
          otherwise: [*heat_metal]
  again: {takes: bonus-action}

- name: Hold Person
  level: 2
  school: enchantment
  classes: [bard, cleric, druid, sorcerer, warlock, wizard]
  range: 60
  concentration: true
  duration: 1 minute
  targets: 1+@steps
  nodes:
    - kind: save
      ability: wisdom
      when: [target is humanoid]
      then: [{kind: effect, condition: paralyzed, repeat: true}]

- name: Invisibility
  level: 2
  school: illusion
  classes: [bard, sorcerer, warlock, wizard]
  reach: 5
  concentration: true
  duration: 1 hour
  targets: 1+@steps
  affects: friend
  nodes:
    - kind: effect
      condition: invisible
      until: [attacks]
      triggers: [{on: casts, when: [not melee, not ranged], nodes: [{kind: end}]}]
  2024:
    nodes:
      - kind: effect
        condition: invisible
        until: [attacks, deals-damage]
        triggers: [{on: casts, when: [not melee, not ranged], nodes: [{kind: end}]}]

- name: Knock
  level: 2
  school: transmutation
  classes: [bard, sorcerer, wizard]
  range: 60
  affects: self
  left: An opened lock

- name: Lesser Restoration
  level: 2
  school: abjuration
  classes: [bard, cleric, druid, paladin, ranger]
  reach: 5
  affects: friend
  options: [{name: poisoned}, {name: paralyzed}, {name: blinded}, {name: deafened}, {name: diseased}]
  nodes: [{kind: end, conditions: ["@option"]}]
  2024:
    takes: bonus-action
    options: [{name: poisoned}, {name: paralyzed}, {name: blinded}, {name: deafened}]

- name: Levitate
  level: 2
  school: transmutation
  classes: [sorcerer, wizard]
  range: 60
  concentration: true
  duration: 10 minutes
  affects: any
  nodes:
    - {kind: effect, when: [not target is foe]}
    - {kind: save, ability: constitution, when: [target is foe], then: [{kind: effect}]}
  left: How high it floats

- name: Locate Animals or Plants
  level: 2
  school: divination
  classes: [bard, druid, ranger]
  ritual: true
  affects: self
  left: Where the nearest is

- name: Locate Object
  level: 2
  school: divination
  classes: [bard, cleric, druid, paladin, ranger, wizard]
  concentration: true
  duration: 10 minutes
  affects: self
  left: Where the object is

- name: Magic Mouth
  level: 2
  school: illusion
  classes: [bard, wizard]
  casting_time: 1 minute
  ritual: true
  range: 30
  duration: until dispelled
  affects: self
  left: A stored message

- name: Magic Weapon
  level: 2
  school: transmutation
  classes: [paladin, wizard]
  takes: bonus-action
  reach: 5
  concentration: true
  duration: 1 hour
  affects: friend
  scale: {plus: {2: 1, 4: 2, 6: 3}}
  nodes:
    - kind: effect
      bonuses:
        - {amount: "@plus", to: [attack, damage], when: [weapon]}
        - {does: magical, to: [damage], when: [weapon]}
  left: Keeping it to one weapon
  2024: {classes: [paladin, ranger, sorcerer, wizard], concentration: "", scale: {plus: {2: 1, 3: 2, 6: 3}}}

- name: Mind Spike
  level: 2
  only: 2024
  school: divination
  classes: [sorcerer, warlock, wizard]
  range: 120
  concentration: true
  duration: 1 hour
  nodes:
    - kind: save
      ability: wisdom
      then: [{kind: damage, dice: 3d8, more: 1d8, damage_type: psychic}, {kind: effect}]
  left: That it cannot hide from the caster, even invisible

- name: Mirror Image
  level: 2
  school: illusion
  classes: [sorcerer, warlock, wizard]
  duration: 1 minute
  affects: self
  nodes:
    - kind: effect
      on_user: true
      actions:
        - name: Duplicate
          takes: free
          on: is-hit
          requires: [not target has blinded, "not target senses blindsight, truesight"]
          nodes:
            - kind: roll
              dice: 1d20
              on_user: true
              when: [not has second duplicate]
              then:
                - kind: effect
                  condition: missed for a duplicate
                  on_user: true
                  once: true
                  duration: this turn
                  when: ["@roll >= 11"]
                  bonuses: [{does: fails, to: [attack-against]}]
                - {kind: end, conditions: [mirror image], on_user: true, when: ["@roll >= 11"]}
            - kind: roll
              dice: 1d20
              on_user: true
              when: [has second duplicate, not has third duplicate]
              then:
                - kind: effect
                  condition: missed for a duplicate
                  on_user: true
                  once: true
                  duration: this turn
                  when: ["@roll >= 8"]
                  bonuses: [{does: fails, to: [attack-against]}]
                - {kind: end, conditions: [second duplicate], on_user: true, when: ["@roll >= 8"]}
            - kind: roll
              dice: 1d20
              on_user: true
              when: [has third duplicate]
              then:
                - kind: effect
                  condition: missed for a duplicate
                  on_user: true
                  once: true
                  duration: this turn
                  when: ["@roll >= 6"]
                  bonuses: [{does: fails, to: [attack-against]}]
                - {kind: end, conditions: [third duplicate], on_user: true, when: ["@roll >= 6"]}
      then: &mirror_image
        - {kind: effect, condition: second duplicate}
        - {kind: effect, condition: third duplicate}
  left: A duplicate that is struck by an attack which misses the caster
  2024:
    classes: [bard, sorcerer, warlock, wizard]
    nodes:
      - kind: effect
        on_user: true
        actions:
          - name: Duplicate
            takes: free
            on: is-hit
            requires: [not target has blinded, "not target senses blindsight, truesight"]
            nodes:
              - kind: roll
                dice: 1d6
                on_user: true
                when: [not has second duplicate]
                then:
                  - &mirror_image_2
                    kind: effect
                    condition: missed for a duplicate
                    on_user: true
                    once: true
                    duration: this turn
                    when: ["@roll >= 3"]
                    bonuses: [{does: fails, to: [attack-against]}]
                  - {kind: end, conditions: [mirror image], on_user: true, when: ["@roll >= 3"]}
              - kind: roll
                dice: 2d6kh1
                on_user: true
                when: [has second duplicate, not has third duplicate]
                then:
                  - *mirror_image_2
                  - {kind: end, conditions: [second duplicate], on_user: true, when: ["@roll >= 3"]}
              - kind: roll
                dice: 3d6kh1
                on_user: true
                when: [has third duplicate]
                then:
                  - *mirror_image_2
                  - {kind: end, conditions: [third duplicate], on_user: true, when: ["@roll >= 3"]}
        then: *mirror_image
    left: ""

- name: Misty Step
  level: 2
  school: conjuration
  classes: [sorcerer, warlock, wizard]
  takes: bonus-action
  affects: self
  left: A teleport of 30 feet

- name: Moonbeam
  level: 2
  school: evocation
  classes: [druid]
  range: 120
  area: 5-foot cylinder
  concentration: true
  duration: 1 minute
  nodes:
    - kind: effect
      bonuses: [{disadvantage: 1, to: [save], when: [with moonbeam, is shapechanger]}]
      triggers:
        - on: turn-start
          nodes: &moonbeam
            - &moonbeam_2
              kind: save
              ability: constitution
              then: [{kind: damage, dice: 2d10, more: 1d10, damage_type: radiant}]
    - kind: save
      ability: constitution
      then: [{kind: damage, dice: 2d10, more: 1d10, damage_type: radiant}]
      when: [target acting]
  again: {takes: free}
  left: The action to move it, and undoing a changed shape
  2024:
    nodes:
      - {kind: effect, triggers: [{on: turn-end, when: [not has new to moonbeam], nodes: *moonbeam}]}
      - {kind: effect, condition: new to moonbeam, duration: this turn, when: [target acting]}
      - *moonbeam_2

- name: Pass without Trace
  level: 2
  school: abjuration
  classes: [druid, ranger]
  area: 30-foot aura
  concentration: true
  duration: 1 hour
  affects: friend
  nodes: [{kind: effect, bonuses: [{amount: 10, to: [check], when: [skill stealth]}]}]
  again: {takes: free}

- name: Phantasmal Force
  level: 2
  only: 2024
  school: illusion
  classes: [bard, sorcerer, wizard]
  range: 60
  concentration: true
  duration: 1 minute
  nodes:
    - kind: save
      ability: intelligence
      then:
        - kind: effect
          actions:
            - name: Study the Phantasm
              affects: self
              nodes:
                - kind: check
                  ability: intelligence
                  skill: Investigation
                  on_user: true
                  otherwise: [{kind: end}]
  again:
    takes: free
    once_a_turn: true
    nodes: [{kind: damage, dice: 2d8, damage_type: psychic, when: [target has phantasmal force]}]
  left: What the target believes

- name: Prayer of Healing
  level: 2
  school: evocation
  classes: [cleric]
  casting_time: 10 minutes
  range: 30
  targets: 6
  affects: friend
  nodes: [{kind: heal, dice: 2d8+@mod, more: 1d8, when: ["not target is undead, construct"]}]
  2024:
    school: abjuration
    classes: [cleric, paladin]
    targets: 5
    nodes:
      - {kind: heal, dice: 2d8, more: 1d8, when: [not target has prayer of healing]}
      - {kind: effect, duration: none, until: [long-rest]}
    left: The short rest

- name: Protection from Poison
  level: 2
  school: abjuration
  classes: [cleric, druid, paladin, ranger]
  reach: 5
  duration: 1 hour
  affects: friend
  nodes:
    - {kind: end, conditions: [poisoned]}
    - kind: effect
      bonuses:
        - {does: resistance, to: [damage-taken], when: [damage poison]}
        - {advantage: 1, to: [save], when: [against poisoned]}

- name: Ray of Enfeeblement
  level: 2
  school: necromancy
  classes: [warlock, wizard]
  range: 60
  concentration: true
  duration: 1 minute
  nodes:
    - kind: attack
      then:
        - kind: effect
          repeat: true
          ability: constitution
          dc: "@dc"
          bonuses: [{does: halve, to: [damage], when: [weapon, ability strength]}]
  2024:
    nodes:
      - kind: save
        ability: constitution
        then:
          - kind: effect
            repeat: true
            bonuses:
              - {disadvantage: 1, to: [attack, save, check], when: [ability strength]}
              - {amount: -1d8, to: [damage]}
        otherwise:
          - kind: effect
            condition: weakened
            once: true
            duration: user start
            bonuses: [{disadvantage: 1, to: [attack]}]

- name: Rope Trick
  level: 2
  school: transmutation
  classes: [wizard]
  reach: 5
  duration: 1 hour
  affects: self
  left: A hiding place

- name: Scorching Ray
  level: 2
  school: evocation
  classes: [sorcerer, wizard]
  range: 120
  times: 3+@steps
  nodes: [{kind: attack, then: [{kind: damage, dice: 2d6, damage_type: fire}]}]

- name: See Invisibility
  level: 2
  school: divination
  classes: [bard, sorcerer, wizard]
  duration: 1 hour
  affects: self
  nodes: [{kind: effect, on_user: true, then: [{kind: effect, condition: seeing invisible}]}]

- name: Shatter
  level: 2
  school: evocation
  classes: [bard, sorcerer, warlock, wizard]
  range: 60
  area: 10-foot sphere
  bonuses: [{disadvantage: 1, to: [save-against], when: [target is construct]}]
  nodes:
    - {kind: save, ability: constitution, then: [{kind: damage, dice: 3d8, more: 1d8, damage_type: thunder}]}
  2024: {classes: [bard, sorcerer, wizard]}

- name: Shining Smite
  also: [Branding Smite]
  level: 2
  only: 2024
  school: transmutation
  classes: [paladin]
  takes: bonus-action
  on: hit
  concentration: true
  duration: 1 minute
  requires: [melee, weapon or unarmed]
  nodes:
    - {kind: damage, dice: 2d6, more: 1d6, damage_type: radiant}
    - kind: effect
      bonuses: [{advantage: 1, to: [attack-against]}]
      then: [{kind: effect, condition: outlined}]

- name: Silence
  level: 2
  school: illusion
  classes: [bard, cleric, ranger]
  ritual: true
  range: 120
  area: 20-foot sphere
  concentration: true
  duration: 10 minutes
  affects: any
  nodes:
    - kind: effect
      bonuses:
        - {does: immunity, to: [damage-taken], when: [damage thunder]}
        - {does: blocks, to: [casting], when: [not said no verbal component]}
      then: [{kind: effect, condition: deafened}]
  again: {takes: free}

- name: Spider Climb
  level: 2
  school: transmutation
  classes: [sorcerer, warlock, wizard]
  reach: 5
  concentration: true
  duration: 1 hour
  affects: friend
  left: Climbing walls and ceilings
  2024: {targets: 1+@steps}

- name: Spike Growth
  level: 2
  school: transmutation
  classes: [druid, ranger]
  range: 150
  concentration: true
  duration: 10 minutes
  area: 20-foot radius
  again:
    takes: free
    options:
      - {name: 5 feet, nodes: [{kind: damage, dice: 2d4, damage_type: piercing}]}
      - {name: 10 feet, nodes: [{kind: damage, dice: 4d4, damage_type: piercing}]}
      - {name: 15 feet, nodes: [{kind: damage, dice: 6d4, damage_type: piercing}]}
      - {name: 20 feet, nodes: [{kind: damage, dice: 8d4, damage_type: piercing}]}
      - {name: 25 feet, nodes: [{kind: damage, dice: 10d4, damage_type: piercing}]}
      - {name: 30 feet, nodes: [{kind: damage, dice: 12d4, damage_type: piercing}]}
      - {name: 35 feet, nodes: [{kind: damage, dice: 14d4, damage_type: piercing}]}
      - {name: 40 feet, nodes: [{kind: damage, dice: 16d4, damage_type: piercing}]}

- name: Spiritual Weapon
  level: 2
  school: evocation
  classes: [cleric]
  takes: bonus-action
  range: 60
  reach: 5
  duration: 1 minute
  nodes: [{kind: attack, then: [{kind: damage, dice: (@steps/2+1)d8+@mod, damage_type: force}]}]
  again: {takes: bonus-action}
  2024:
    concentration: true
    nodes: [{kind: attack, then: [{kind: damage, dice: 1d8+@mod, more: 1d8, damage_type: force}]}]

- name: Suggestion
  level: 2
  school: enchantment
  classes: [bard, sorcerer, warlock, wizard]
  range: 30
  concentration: true
  duration: 8 hours
  nodes:
    - kind: save
      ability: wisdom
      when: [not target immune charmed]
      then: [{kind: effect, triggers: &harmed [{on: damaged, when: [target is ally], nodes: [{kind: end}]}]}]
  left: What it is led to do
  2024: {nodes: [{kind: save, ability: wisdom, then: [{kind: effect, condition: charmed, triggers: *harmed}]}]}

- name: Warding Bond
  level: 2
  school: abjuration
  classes: [cleric]
  reach: 5
  duration: 1 hour
  affects: friend
  nodes:
    - kind: effect
      bonuses: [{amount: 1, to: [armor-class, save]}, {does: resistance, to: [damage-taken]}]
      triggers:
        - {on: damaged, target: source, nodes: [{kind: damage, dice: "@damage"}]}
        - {on: source-incapacitated, when: [source down], nodes: [{kind: end}]}
  2024: {classes: [cleric, paladin]}

- name: Web
  level: 2
  school: conjuration
  classes: [sorcerer, wizard]
  range: 60
  area: 20-foot cube
  concentration: true
  duration: 1 hour
  nodes: &web
    - kind: effect
      triggers:
        - on: turn-start
          nodes:
            - kind: save
              ability: dexterity
              when: [not target has restrained]
              then: &web_2
                - kind: effect
                  condition: restrained
                  actions:
                    - name: Escape
                      affects: self
                      nodes: [{kind: check, ability: strength, on_user: true, otherwise: [{kind: end}]}]
    - {kind: save, ability: dexterity, when: [not target has restrained, target acting], then: *web_2}
  again:
    takes: free
    options:
      - {name: enters, nodes: *web}
      - {name: burns, nodes: [{kind: damage, dice: 2d4, damage_type: fire}]}
    area: 20-foot cube
  2024:
    nodes: &web_3
      - kind: effect
        triggers:
          - on: turn-start
            nodes:
              - kind: save
                ability: dexterity
                when: [not target has restrained]
                then: &web_4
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
      - {kind: save, ability: dexterity, when: [not target has restrained, target acting], then: *web_4}
    again:
      takes: free
      options:
        - {name: enters, nodes: *web_3}
        - {name: burns, nodes: [{kind: damage, dice: 2d4, damage_type: fire}]}
      area: 20-foot cube

- name: Zone of Truth
  level: 2
  school: enchantment
  classes: [bard, cleric, paladin]
  range: 60
  area: 15-foot sphere
  duration: 10 minutes
  affects: any
  nodes:
    - kind: effect
      triggers:
        - on: turn-start
          nodes:
            - kind: save
              ability: charisma
              when: [not target has truthful]
              then: [{kind: effect, condition: truthful}]
    - kind: save
      ability: charisma
      when: [not target has truthful, target acting]
      then: [{kind: effect, condition: truthful}]
  again: {takes: free}
  left: What may be said
