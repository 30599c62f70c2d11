name: The warren gate
ruleset: delvers
notes: A spear set against a charge, a quiver of odd arrows, and one shot from a hand cannon.
combatants:
  - name: Hild
    side: players
    armor_class: 12
    hit_points: 18
    vitality: 6
    armor: {reduction: 3, bypass: 5}
    attack_bonus: 2
    abilities: {strength: 16, dexterity: 13, constitution: 14}
    wielding: [Boar Spear]
    attacks: [Boar Spear, Dagger]
  - name: Fenn
    side: players
    armor_class: 14
    hit_points: 14
    vitality: 5
    armor: {reduction: 1, bypass: 3}
    attack_bonus: 2
    medicine: 3
    abilities: {strength: 12, dexterity: 17}
    supplies: {leaf: 10, needle-bodkin: 4, barbed: 3, swallowtail: 2, flarrow: 1, flashpoint: 1, shrieker: 1, smoke: 1}
    attacks: [Hunting Bow, Hatchet]
  - name: Quill
    side: players
    armor_class: 12
    hit_points: 12
    vitality: 4
    attack_bonus: 1
    abilities: {dexterity: 14, intelligence: 17}
    supplies: {fireflask: 3, thunderstone: 1, charge: 2}
    attacks: [Alchemical Spear, Hand Cannon, Flaskdragon]
  - name: Warren Rat
    count: 3
    armor_class: 12
    hit_points: 7
    abilities: {dexterity: 14}
    attacks:
      - {name: Bite, to_hit: +2, damage: 1d4, damage_type: piercing, reach: 1}
  - name: Gate Archer
    armor_class: 13
    hit_points: 11
    attack_bonus: 1
    abilities: {dexterity: 15}
    supplies: {barbed: 6}
    attacks: [{from: Hunting Bow, ammo: barbed}, Dagger]
  - name: Rusted Sentinel
    armor_class: 11
    hit_points: 30
    armor: {reduction: 4, bypass: 6}
    attack_bonus: 3
    abilities: {strength: 17, dexterity: 9, constitution: 16}
    features: [bloodless]
    attacks: [Warhammer]
