- {name: Agonizing Blast, bonuses: [{amount: "@cha", to: [damage], when: [with eldritch blast]}]}
- name: Repelling Blast
  triggers: [{on: hit, when: [with eldritch blast], nodes: &push [{kind: remark, text: You may push the target 10 feet.}]}]
  2024: {triggers: [{on: hit, when: [with eldritch blast, target size <= large], nodes: *push}]}
- name: Eldritch Spear
  classes: [warlock]
  2014: {spells: {1: [{name: Eldritch Blast, range: 300}]}}
  2024: {left: The cantrip's longer range}
- {name: Devil's Sight, left: Seeing in darkness other than the Darkness spell's}
- {name: Eldritch Mind, only: 2024, bonuses: [{advantage: 1, to: [save], when: [concentration]}]}
- name: Witch Sight
  2014: {left: Seeing true forms}
  2024: {sets: {senses: truesight 30 ft.}}

# The pact weapon is whichever melee weapon the warlock attacks with.
- name: Pact of the Blade
  2014: {bonuses: [{to: [damage], does: magical, when: &blade [weapon, melee, not unarmed]}]}
  2024:
    bonuses:
      - {amount: charisma, to: [attack, damage], does: ability, when: *blade}
      - {amount: necrotic, to: [damage], does: type, when: [weapon, melee, said necrotic]}
      - {amount: psychic, to: [damage], does: type, when: [weapon, melee, said psychic]}
      - {amount: radiant, to: [damage], does: type, when: [weapon, melee, said radiant]}
- {name: Thirsting Blade, sets: {attacks_per_action: 2}}
- {name: Devouring Blade, only: 2024, sets: {attacks_per_action: 3}}
- name: Eldritch Smite
  only: 2024
  classes: [warlock]
  takes: free
  on: hit
  once_a_turn: true
  cost: pact_slot
  requires: *blade
  scale: {dice: {1: 2d8, 3: 3d8, 5: 4d8, 7: 5d8, 9: 6d8}}
  options:
    - name: knock down
      nodes: [&force {kind: damage, dice: "@dice", damage_type: force}, {kind: effect, condition: prone, duration: none, when: [target size <= huge]}]
    - {name: damage only, nodes: [*force]}
- name: Lifedrinker
  2014: {bonuses: [{amount: "@cha min 1 necrotic", to: [damage], when: *blade}]}
  2024:
    takes: free
    on: hit
    once_a_turn: true
    requires: *blade
    options:
      - {name: necrotic, nodes: &drink [{kind: damage, dice: 1d6, damage_type: "@option"}]}
      - {name: psychic, nodes: *drink}
      - {name: radiant, nodes: *drink}
      - name: healing
        cost: hit_dice
        nodes: [{kind: damage, dice: 1d6, damage_type: necrotic}, {kind: heal, dice: 1d8+@con, on_user: true}]
- name: Pact of the Chain
  classes: [warlock]
  spells: {1: [{name: Find Familiar, at_will: true, nodes: [{kind: summon, creature: "@option"}]}]}
- {name: Investment of the Chain Master, only: 2024, left: What the familiar gains}
- {name: Pact of the Tome, left: "Its spells, which go under spells"}
- name: Gift of the Protectors
  only: 2024
  takes: free
  affects: friend
  targets: "@cha min 1"
  uses: 1
  duration: 1 day
  nodes: [{kind: effect, triggers: [{on: falling, nodes: [{kind: revive, dice: 1}, {kind: end}]}]}]
  left: Ending it for the others once it has saved one
- name: One with Shadows
  classes: [warlock]
  2014:
    affects: self
    nodes: [{kind: effect, condition: invisible, duration: fight, until: [attacks, casts]}]
  2024: {spells: {1: [{name: Invisibility, at_will: true, affects: self}]}}
- name: Fiendish Vigor
  classes: [warlock]
  2014: {spells: {1: [{name: False Life, at_will: true}]}}
  2024: {spells: {1: [{name: False Life, at_will: true, nodes: [{kind: temp-hit-points, dice: 12, on_user: true}]}]}}
- {name: Gift of the Depths, only: 2024, classes: [warlock], spells: {1: [{name: Water Breathing, uses: 1}]}}

- {name: Armor of Shadows, classes: [warlock], spells: {1: [{name: Mage Armor, at_will: true, affects: self}]}}
- {name: Ascendant Step, classes: [warlock], spells: {1: [{name: Levitate, at_will: true, affects: self}]}}
- {name: Beast Speech, only: 2014, classes: [warlock], spells: {1: [{name: Speak with Animals, at_will: true}]}}
- {name: Chains of Carceri, only: 2014, classes: [warlock], spells: {1: [{name: Hold Monster, at_will: true}]}, left: Which creatures it can hold}
- {name: Eldritch Sight, only: 2014, classes: [warlock], spells: {1: [{name: Detect Magic, at_will: true}]}}
- {name: Mask of Many Faces, classes: [warlock], spells: {1: [{name: Disguise Self, at_will: true}]}}
- {name: Master of Myriad Forms, classes: [warlock], spells: {1: [{name: Alter Self, at_will: true}]}}
- {name: Misty Visions, classes: [warlock], spells: {1: [{name: Silent Image, at_will: true}]}}
- {name: Otherworldly Leap, classes: [warlock], spells: {1: [{name: Jump, at_will: true, affects: self}]}}
- {name: Visions of Distant Realms, classes: [warlock], spells: {1: [{name: Arcane Eye, at_will: true}]}}
- {name: Whispers of the Grave, classes: [warlock], spells: {1: [{name: Speak with Dead, at_will: true}]}}

- name: Bewitching Whispers
  only: 2014
  classes: [warlock]
  sets: {counters: {bewitching_whispers: 1}}
  spells: {1: [{name: Compulsion, cost: bewitching_whispers}]}
- name: Dreadful Word
  only: 2014
  classes: [warlock]
  sets: {counters: {dreadful_word: 1}}
  spells: {1: [{name: Confusion, cost: dreadful_word}]}
- name: Minions of Chaos
  only: 2014
  classes: [warlock]
  sets: {counters: {minions_of_chaos: 1}}
  spells: {1: [{name: Conjure Elemental, cost: minions_of_chaos}]}
- name: Mire the Mind
  only: 2014
  classes: [warlock]
  sets: {counters: {mire_the_mind: 1}}
  spells: {1: [{name: Slow, cost: mire_the_mind}]}
- name: Sculptor of Flesh
  only: 2014
  classes: [warlock]
  sets: {counters: {sculptor_of_flesh: 1}}
  spells: {1: [{name: Polymorph, cost: sculptor_of_flesh}]}
- name: Sign of Ill Omen
  only: 2014
  classes: [warlock]
  sets: {counters: {sign_of_ill_omen: 1}}
  spells: {1: [{name: Bestow Curse, cost: sign_of_ill_omen}]}
- name: Thief of Five Fates
  only: 2014
  classes: [warlock]
  sets: {counters: {thief_of_five_fates: 1}}
  spells: {1: [{name: Bane, cost: thief_of_five_fates}]}
