- name: Turn Undead
  at: {cleric: 2}
  ability: wisdom
  area: 30 feet
  duration: 1 minute
  pool: channel_divinity
  uses: "@count"
  2014:
    rest: short
    scale: {count: {1: 1, 6: 2, 18: 3}, destroys: {5: 1/2, 8: 1, 11: 2, 14: 3, 17: 4}}
    nodes:
      - kind: save
        ability: wisdom
        when: [target is undead]
        then: [{kind: effect, condition: turned, until: [damaged], bonuses: [{to: [reactions, attack], does: blocks}]}]
    changes:
      - at: {cleric: 5}
        nodes:
          - kind: save
            ability: wisdom
            when: [target is undead]
            then:
              - {kind: effect, condition: dead, duration: none, when: [target challenge <= @destroys]}
              - kind: effect
                condition: turned
                until: [damaged]
                when: [not target challenge <= @destroys]
                bonuses: [{to: [reactions, attack], does: blocks}]
  2024:
    short: 1
    scale: {count: {1: 2, 6: 3, 18: 4}}
    nodes:
      - kind: save
        ability: wisdom
        when: [target is undead]
        then:
          - &routed
            kind: effect
            condition: frightened
            until: [damaged, source-incapacitated]
            then: [{kind: effect, condition: incapacitated}]
    changes:
      - at: {cleric: 5}
        nodes:
          - kind: save
            ability: wisdom
            half: false
            when: [target is undead]
            then: [{kind: damage, dice: (@wis min 1)d8, damage_type: radiant}, *routed]
- name: Divine Spark
  only: 2024
  at: {cleric: 2}
  ability: wisdom
  range: 30
  pool: channel_divinity
  scale: {dice: {1: 1d8, 7: 2d8, 13: 3d8, 18: 4d8}}
  options:
    - {name: heal, affects: friend, nodes: [{kind: heal, dice: "@dice+@wis"}]}
    - {name: radiant, nodes: &spark [{kind: save, ability: constitution, then: [{kind: damage, dice: "@dice+@wis", damage_type: "@option"}]}]}
    - {name: necrotic, nodes: *spark}
- name: Divine Strike
  classes: [cleric]
  takes: free
  on: hit
  once_a_turn: true
  requires: [weapon, acting]
  scale: {dice: {1: 1d8, 14: 2d8}}
  2014: {at: {cleric: 8}, subclass: Life, nodes: [{kind: damage, dice: "@dice", damage_type: radiant}]}
  2024:
    options:
      - {name: radiant, nodes: &strike [{kind: damage, dice: "@dice", damage_type: "@option"}]}
      - {name: necrotic, nodes: *strike}
- name: Potent Spellcasting
  only: 2024
  bonuses: [{amount: "@wis", to: [damage], when: [cantrip, spell]}]
  changes: [{at: {cleric: 14}, left: The temporary hit points after a cantrip}]
- name: Divine Intervention
  at: {cleric: 10}
  affects: self
  uses: 1
  2014: {left: The percentile roll and what comes of it}
  2024: {left: The spell that it calls for}

- name: Life Domain Spells
  subclass: Life
  2014:
    at: {cleric: 1}
    spells:
      1: [Bless, Cure Wounds]
      3: [Lesser Restoration, Spiritual Weapon]
      5: [Beacon of Hope, Revivify]
      7: [Death Ward, Guardian of Faith]
      9: [Mass Cure Wounds, Raise Dead]
  2024:
    at: {cleric: 3}
    spells:
      3: [Aid, Bless, Cure Wounds, Lesser Restoration]
      5: [Mass Healing Word, Revivify]
      7: [Aura of Life, Death Ward]
      9: [Greater Restoration, Mass Cure Wounds]
- name: Disciple of Life
  subclass: Life
  2014: {at: {cleric: 1}}
  2024: {at: {cleric: 3}}
  bonuses: [{amount: 2+@slot, to: [healing], when: [spell, spell level >= 1]}]
- name: Preserve Life
  subclass: Life
  affects: friend
  area: 30 feet
  pool: channel_divinity
  2014:
    at: {cleric: 2}
    nodes: [{kind: heal, dice: "@cleric*5", shared: true, when: ["not target is undead, construct"]}]
  2024:
    at: {cleric: 3}
    nodes: [{kind: heal, dice: "@cleric*5", shared: true}]
- name: Blessed Healer
  at: {cleric: 6}
  subclass: Life
  triggers:
    - on: casts
      when: [healing, spell level >= 1, not target is self]
      nodes: [{kind: heal, dice: 2+@slot}]
- name: Supreme Healing
  at: {cleric: 17}
  subclass: Life
  2014: {bonuses: [{to: [healing], does: maximum, when: [spell]}]}
  2024: {bonuses: [{to: [healing], does: maximum, when: [spell or with divine spark]}]}
