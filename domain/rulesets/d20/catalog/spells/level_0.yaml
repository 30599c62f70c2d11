# Cantrips, by the rules of SRD 5.1 and 5.2.1. See ../README.md.

- name: Acid Splash
  level: 0
  school: conjuration
  classes: [sorcerer, wizard]
  range: 60
  targets: 2
  nodes:
    - kind: save
      ability: dexterity
      half: false
      then: [{kind: damage, dice: 1d6, more: 1d6, damage_type: acid}]
  2024: {school: evocation, area: 5-foot sphere, targets: ""}

- name: Chill Touch
  level: 0
  school: necromancy
  classes: [sorcerer, warlock, wizard]
  range: 120
  nodes:
    - kind: attack
      then:
        - {kind: damage, dice: 1d8, more: 1d8, damage_type: necrotic}
        - {kind: effect, duration: user start, bonuses: [{does: blocks, to: [healing-taken]}]}
        - kind: effect
          condition: chilled
          duration: user end
          when: [target is undead]
          bonuses: [{disadvantage: 1, to: [attack], when: [target is source]}]
  2024:
    range: ""
    reach: 5
    nodes:
      - kind: attack
        then:
          - {kind: damage, dice: 1d10, more: 1d10, damage_type: necrotic}
          - {kind: effect, duration: user end, bonuses: [{does: blocks, to: [healing-taken]}]}

- name: Dancing Lights
  level: 0
  school: evocation
  classes: [bard, sorcerer, wizard]
  range: 120
  concentration: true
  duration: 1 minute
  affects: self
  left: Four drifting lights
  2024: {school: illusion}

- name: Druidcraft
  level: 0
  school: transmutation
  classes: [druid]
  range: 30
  affects: self
  left: A small trick of nature

- name: Eldritch Blast
  level: 0
  school: evocation
  classes: [warlock]
  range: 120
  times: 1+@steps
  nodes: [{kind: attack, then: [{kind: damage, dice: 1d10, damage_type: force}]}]

- name: Elementalism
  level: 0
  only: 2024
  school: transmutation
  classes: [druid, sorcerer, wizard]
  range: 30
  affects: self
  left: A small trick of the elements

- name: Fire Bolt
  level: 0
  school: evocation
  classes: [sorcerer, wizard]
  range: 120
  nodes: [{kind: attack, then: [{kind: damage, dice: 1d10, more: 1d10, damage_type: fire}]}]

- name: Guidance
  level: 0
  school: divination
  classes: [cleric, druid]
  reach: 5
  concentration: true
  duration: 1 minute
  affects: friend
  nodes: [{kind: effect, once: true, bonuses: [{amount: 1d4, to: [check]}]}]
  2024:
    options:
      - {name: perception}
      - {name: stealth}
      - {name: athletics}
      - {name: acrobatics}
      - {name: animal handling}
      - {name: arcana}
      - {name: deception}
      - {name: history}
      - {name: insight}
      - {name: intimidation}
      - {name: investigation}
      - {name: medicine}
      - {name: nature}
      - {name: performance}
      - {name: persuasion}
      - {name: religion}
      - {name: sleight of hand}
      - {name: survival}
    nodes: [{kind: effect, bonuses: [{amount: 1d4, to: [check], when: [skill @option]}]}]

- name: Light
  level: 0
  school: evocation
  classes: [bard, cleric, sorcerer, wizard]
  reach: 5
  duration: 1 hour
  affects: self
  left: An object that shines

- name: Mage Hand
  level: 0
  school: conjuration
  classes: [bard, sorcerer, warlock, wizard]
  range: 30
  duration: 1 minute
  affects: self
  left: What the hand does

- name: Mending
  level: 0
  school: transmutation
  classes: [bard, cleric, druid, sorcerer, wizard]
  casting_time: 1 minute
  reach: 5
  affects: self
  left: A small repair

- name: Message
  level: 0
  school: transmutation
  classes: [bard, sorcerer, wizard]
  range: 120
  duration: 1 round
  affects: self
  left: A whisper and its reply
  2024: {classes: [bard, druid, sorcerer, wizard]}

- name: Minor Illusion
  level: 0
  school: illusion
  classes: [bard, sorcerer, warlock, wizard]
  range: 30
  duration: 1 minute
  affects: self
  left: A false sound or image

- name: Poison Spray
  level: 0
  school: conjuration
  classes: [druid, sorcerer, warlock, wizard]
  range: 10
  nodes:
    - kind: save
      ability: constitution
      half: false
      then: [{kind: damage, dice: 1d12, more: 1d12, damage_type: poison}]
  2024:
    school: necromancy
    range: 30
    nodes: [{kind: attack, then: [{kind: damage, dice: 1d12, more: 1d12, damage_type: poison}]}]

- name: Prestidigitation
  level: 0
  school: transmutation
  classes: [bard, sorcerer, warlock, wizard]
  range: 10
  duration: 1 hour
  affects: self
  left: A small trick

- name: Produce Flame
  level: 0
  school: conjuration
  classes: [druid]
  range: 30
  nodes: &produce_flame [{kind: attack, then: [{kind: damage, dice: 1d8, more: 1d8, damage_type: fire}]}]
  2024:
    takes: bonus-action
    range: ""
    duration: 10 minutes
    affects: self
    nodes: ""
    again: {range: 60, nodes: *produce_flame}

- name: Ray of Frost
  level: 0
  school: evocation
  classes: [sorcerer, wizard]
  range: 60
  nodes:
    - kind: attack
      then: [{kind: damage, dice: 1d8, more: 1d8, damage_type: cold}, {kind: effect, duration: user start}]

- name: Resistance
  level: 0
  school: abjuration
  classes: [cleric, druid]
  reach: 5
  concentration: true
  duration: 1 minute
  affects: friend
  nodes: [{kind: effect, once: true, bonuses: [{amount: 1d4, to: [save]}]}]
  2024:
    options:
      - {name: slashing}
      - {name: piercing}
      - {name: bludgeoning}
      - {name: acid}
      - {name: cold}
      - {name: fire}
      - {name: lightning}
      - {name: necrotic}
      - {name: poison}
      - {name: radiant}
      - {name: thunder}
    nodes:
      - kind: effect
        bonuses: [{amount: -1d4, to: [damage-taken], when: &unspent [damage @option, not has resisted]}]
        triggers:
          - {on: damaged, when: *unspent, nodes: &resisted [{kind: effect, condition: resisted, duration: this turn}]}
          - {on: unharmed, when: *unspent, nodes: *resisted}

- name: Sacred Flame
  level: 0
  school: evocation
  classes: [cleric]
  range: 60
  nodes:
    - kind: save
      ability: dexterity
      half: false
      then: [{kind: damage, dice: 1d8, more: 1d8, damage_type: radiant}]

- name: Shillelagh
  level: 0
  school: transmutation
  classes: [druid]
  takes: bonus-action
  reach: 5
  duration: 1 minute
  affects: self
  nodes:
    - kind: effect
      on_user: true
      bonuses:
        - &shillelagh
          does: ability
          amount: "@ability"
          to: [attack, damage]
          when: ["with club, quarterstaff"]
        - {does: die, amount: 1d8, to: [damage], when: ["with club, quarterstaff"]}
        - {does: magical, to: [damage], when: ["with club, quarterstaff"]}
  2024:
    reach: ""
    scale: {die: {1: 1d8, 5: 1d10, 11: 1d12, 17: 2d6}}
    options: [{name: force}, {name: bludgeoning}]
    nodes:
      - kind: effect
        on_user: true
        bonuses:
          - *shillelagh
          - {does: die, amount: "@die", to: [damage], when: ["with club, quarterstaff"]}
          - {does: type, amount: "@option", to: [damage], when: ["with club, quarterstaff"]}

- name: Shocking Grasp
  level: 0
  school: evocation
  classes: [sorcerer, wizard]
  reach: 5
  bonuses: [{advantage: 1, to: [attack], when: [said metal armor]}]
  nodes:
    - kind: attack
      then:
        - {kind: damage, dice: 1d8, more: 1d8, damage_type: lightning}
        - {kind: effect, duration: target start, bonuses: [{does: blocks, to: [reactions]}]}
  2024:
    bonuses: ""
    nodes:
      - kind: attack
        then:
          - {kind: damage, dice: 1d8, more: 1d8, damage_type: lightning}
          - kind: effect
            duration: target start
            bonuses: [{does: blocks, to: [attack], when: [opportunity]}]

- name: Sorcerous Burst
  level: 0
  only: 2024
  school: evocation
  classes: [sorcerer]
  range: 120
  options:
    - {name: acid}
    - {name: cold}
    - {name: fire}
    - {name: lightning}
    - {name: poison}
    - {name: psychic}
    - {name: thunder}
  nodes: [{kind: attack, then: [{kind: damage, dice: "1d8!", more: "1d8!", damage_type: "@option"}]}]
  left: Adding no more dice than the casting modifier

- name: Spare the Dying
  level: 0
  school: necromancy
  classes: [cleric]
  reach: 5
  affects: friend
  nodes:
    - kind: effect
      condition: stable
      when: [target down, not target dead, "not target is undead, construct"]
  2024:
    classes: [cleric, druid]
    range: 15
    reach: ""
    nodes: [{kind: effect, condition: stable, when: [target down, not target dead]}]

- name: Starry Wisp
  level: 0
  only: 2024
  school: evocation
  classes: [bard, druid]
  range: 60
  nodes:
    - kind: attack
      then:
        - {kind: damage, dice: 1d8, more: 1d8, damage_type: radiant}
        - {kind: effect, condition: outlined, duration: user end}

- name: Thaumaturgy
  level: 0
  school: transmutation
  classes: [cleric]
  range: 30
  duration: 1 minute
  affects: self
  left: A small wonder
  2024:
    options:
      - {name: wonder}
      - name: booming voice
        nodes:
          - {kind: effect, on_user: true, bonuses: [{advantage: 1, to: [check], when: [skill intimidation]}]}

- name: True Strike
  level: 0
  school: divination
  classes: [bard, sorcerer, warlock, wizard]
  range: 30
  concentration: true
  duration: user end
  nodes:
    - {kind: effect, once: true, bonuses: [{advantage: 1, to: [attack-against], when: [target is source]}]}
  2024:
    takes: free
    range: ""
    concentration: ""
    duration: ""
    affects: self
    scale: {extra: {1: 1d6, 11: 2d6, 17: 3d6}}
    options:
      - name: radiant
        nodes:
          - kind: effect
            on_user: true
            duration: this turn
            until: [hit, miss]
            bonuses:
              - &true_strike {does: ability, amount: "@ability", to: [attack, damage], when: [weapon]}
              - {amount: "@extra radiant", to: [damage], when: [weapon, level >= 5]}
              - {does: type, amount: radiant, to: [damage], when: [weapon]}
      - name: own type
        nodes:
          - kind: effect
            on_user: true
            duration: this turn
            until: [hit, miss]
            bonuses: [*true_strike, {amount: "@extra radiant", to: [damage], when: [weapon, level >= 5]}]
    nodes: ""
    left: Making the one weapon attack, which takes the action

- name: Vicious Mockery
  level: 0
  school: enchantment
  classes: [bard]
  range: 60
  nodes:
    - kind: save
      ability: wisdom
      half: false
      then:
        - {kind: damage, dice: 1d4, more: 1d4, damage_type: psychic}
        - &vicious_mockery
          kind: effect
          once: true
          duration: target end
          bonuses: [{disadvantage: 1, to: [attack]}]
  2024:
    nodes:
      - kind: save
        ability: wisdom
        half: false
        then: [{kind: damage, dice: 1d6, more: 1d6, damage_type: psychic}, *vicious_mockery]
