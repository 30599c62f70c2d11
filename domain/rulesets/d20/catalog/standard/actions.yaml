- {name: Dash, affects: self, requires: [fighting]}

- name: Disengage
  affects: self
  requires: [fighting]
  nodes: [{kind: effect, condition: disengaging, duration: this turn}]

- name: Dodge
  affects: self
  requires: [fighting]
  nodes: [{kind: effect, condition: dodging, duration: user start}]

- name: Help
  affects: any
  requires: [not target is self]
  duration: user start
  nodes:
    - kind: effect
      condition: helped
      when: [target is friend]
      once: true
      bonuses: [{advantage: 1, to: [attack, check]}]
    - kind: effect
      condition: distracted
      when: [target is foe]
      once: true
      bonuses: [{advantage: 1, to: [attack-against], when: [target is foe, not target is source]}]

- name: Hide
  affects: self
  left: Whether a foe's Perception beats the roll
  nodes:
    - {kind: check, on_user: true, ability: dexterity, skill: Stealth, dc: 0}
    - kind: effect
      condition: hiding
      duration: fight
      until: [hit, miss, casts]
      bonuses: [{advantage: 1, to: [attack]}, {disadvantage: 1, to: [attack-against]}]
  2024:
    left: Being found
    nodes:
      - kind: check
        on_user: true
        ability: dexterity
        skill: Stealth
        dc: 15
        otherwise: [{kind: effect, condition: invisible, duration: fight, until: [hit, miss, casts]}]

- name: Unarmed Strike
  takes: attack
  affects: foe
  ability: strength
  requires: [fighting]
  damage: 1
  damage_type: bludgeoning

- name: Grapple
  takes: attack
  affects: foe
  ability: strength
  requires: &within_reach [fighting, target sizes larger <= 1]
  nodes:
    - kind: check
      contest: [Athletics]
      ability: strength
      skill: Athletics
      alternative: Acrobatics
      then: [{kind: effect, condition: grappled}]
  2024:
    nodes:
      - kind: save
        ability: strength
        alternative: dexterity
        then: [{kind: effect, condition: grappled, escape: "@dc"}]

- name: Shove
  takes: attack
  affects: foe
  ability: strength
  requires: *within_reach
  options:
    - name: prone
      nodes:
        - kind: check
          contest: [Athletics]
          ability: strength
          skill: Athletics
          alternative: Acrobatics
          then: [{kind: effect, condition: prone}]
    - name: away
      nodes: [{kind: check, contest: [Athletics], ability: strength, skill: Athletics, alternative: Acrobatics}]
  2024:
    options:
      - name: prone
        nodes: [{kind: save, ability: strength, alternative: dexterity, then: [{kind: effect, condition: prone}]}]
      - name: away
        nodes: [{kind: save, ability: strength, alternative: dexterity}]

# An effect that has a DC to escape brings its own entry of this name.
- name: Escape
  affects: foe
  requires: [has grappled]
  nodes:
    - kind: check
      contest: [Athletics, Acrobatics]
      ability: strength
      skill: Athletics
      then: [{kind: end, on_user: true, conditions: [grappled]}]

- name: Stabilize
  affects: any
  requires: [target down, not target has stable, not target has dead]
  nodes:
    - kind: check
      on_user: true
      ability: wisdom
      skill: Medicine
      dc: 10
      otherwise: [{kind: effect, condition: stable, duration: none}]
