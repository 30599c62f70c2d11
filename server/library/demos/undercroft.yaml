name: The undercroft of Saint Orrin
ruleset: 5e
notes: Spells and features. Four heroes of level 7 meet a mage, a troll and a vampire spawn.
combatants:
  - name: Ysolde
    side: players
    classes: {wizard: 7}
    subclass: Evocation
    species: High Elf
    armor_class: 12
    hit_points: 44
    abilities: {str: 8, dex: 14, con: 14, int: 18, wis: 12}
    attacks: [Dagger]
    spells: [Fire Bolt, Ray of Frost, Mage Armor, Magic Missile, Shield, Scorching Ray, Web, Counterspell, Fireball, Haste, Ice Storm]
  - name: Pip
    side: players
    classes: {rogue: 7}
    subclass: Thief
    species: Halfling
    armor_class: 16
    hit_points: 45
    abilities: {str: 8, dex: 18, con: 12, int: 12, wis: 12, cha: 14}
    skills: {Acrobatics: 10, Stealth: 10}
    supplies: {arrow: 20, potion_of_healing: 1}
    attacks: [Rapier, Shortbow]
  - name: Maud
    side: players
    classes: {cleric: 7}
    subclass: Life
    species: Dwarf
    armor_class: 18
    hit_points: 59
    abilities: {str: 14, con: 16, wis: 18}
    attacks: [Mace]
    spells: [Sacred Flame, Guiding Bolt, Healing Word, Hold Person, Spirit Guardians, Mass Healing Word]
  - name: Corwin
    side: players
    classes: {paladin: 7}
    subclass: Devotion
    features: [Dueling]
    armor_class: 20
    hit_points: 60
    abilities: {str: 18, con: 14, cha: 16}
    attacks: [Longsword]
    spells: [Command, Shield of Faith, Aid]
  - name: Mage
    type: humanoid
    challenge: 6
    armor_class: 12
    hit_points: 40
    abilities: {str: 9, dex: 14, con: 11, int: 17, wis: 12, cha: 11}
    proficiency_bonus: 3
    saves: {int: 6, wis: 4}
    caster_level: 9
    spell_slots: [4, 3, 3, 3, 1]
    spells: [Fire Bolt, Mage Armor, Magic Missile, Shield, Misty Step, Counterspell, Fireball, Greater Invisibility, Ice Storm, Cone of Cold]
    attacks: [Dagger]
    notes: Came for the saint's bones, and will burn her own servants to get them.
  - name: Troll
    size: Large
    type: giant
    challenge: 5
    armor_class: 15
    hit_points: 84
    abilities: {str: 18, dex: 13, con: 20, int: 7, wis: 9, cha: 7}
    proficiency_bonus: 3
    attacks_per_action: 3
    texts: [{section: action, name: Multiattack, text: It makes two swipes with a Claw and follows them with one Bite.}]
    attacks:
      - {name: Claw, damage: 2d6+4, to_hit: +7, reach: 5, damage_type: slashing, in_multiattack: 2}
      - {name: Bite, damage: 1d6+4, to_hit: +7, reach: 5, damage_type: piercing, in_multiattack: 1}
    features:
      - name: Regeneration
        triggers:
          - {on: turn-start, when: [not has seared], nodes: [{kind: heal, dice: 10}]}
          - on: damaged
            when: ["damage acid, fire", not has seared]
            nodes: [{kind: effect, condition: seared, duration: fight, until: [turn-start]}]
    notes: Paid in mutton. Gets up again unless it is burned.
  - name: Vampire Spawn
    type: undead
    challenge: 5
    armor_class: 15
    hit_points: 82
    abilities: {str: 16, dex: 16, con: 16, int: 11, wis: 10, cha: 12}
    proficiency_bonus: 3
    saves: {dex: 6, wis: 3}
    resistances: [necrotic, bludgeoning (nonmagical), piercing (nonmagical), slashing (nonmagical)]
    attacks_per_action: 2
    attacks:
      - {name: Claws, damage: 2d4+3, to_hit: +6, reach: 5, damage_type: slashing}
      - name: Seize
        to_hit: +6
        reach: 5
        nodes: [{kind: attack, then: [{kind: effect, condition: grappled, escape: 13}]}]
      - name: Bite
        to_hit: +6
        reach: 5
        damage: 1d6+3 piercing + 2d6 necrotic
        requires: ["target has grappled, restrained or target incapacitated"]
        nodes:
          - kind: attack
            then:
              - {kind: effect, condition: drained, until: [long-rest], bonuses: [{amount: -@necrotic, to: [max-hit-points]}]}
              - {kind: heal, dice: "@necrotic", on_user: true}
    features:
      - name: Regeneration
        triggers:
          - {on: turn-start, when: [not down, not has seared], nodes: [{kind: heal, dice: 10}]}
          - on: damaged
            when: [damage radiant, not has seared]
            nodes: [{kind: effect, condition: seared, duration: fight, until: [turn-start]}]
    notes: Once the sexton here. Seizes whoever stands alone, and then bites.
script:
  - cast mage_armor --as Ysolde
  - cast mage_armor --as Mage
