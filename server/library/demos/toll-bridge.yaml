name: The toll at Crowfoot Bridge
ruleset: 5e
notes: Four adventurers, a gang of toll-takers, and something hidden under the bridge.
combatants:
  - name: Mira
    side: players
    armor_class: 15
    hit_points: 28
    abilities: {strength: 10, dexterity: 17, constitution: 13, wisdom: 14}
    saves: {dexterity: 5}
    supplies: {arrow: 12, shot: 4}
    attacks:
      - {from: Longbow, bonuses: [{name: Archery, amount: 2}]}
      - {name: Pistol, damage: 1d10, damage_type: piercing, properties: [ranged], range: 30/90, capacity: 1, ammo: shot}
      - Shortsword
  - name: Brannoch
    side: players
    armor_class: 18
    hit_points: 36
    abilities: {strength: 17, dexterity: 10, constitution: 16}
    saves: {strength: 5, constitution: 5}
    counters: {Second Wind: {maximum: 1, rest: short}}
    supplies: {javelin: 3}
    attacks:
      - {name: Warhammer, damage: 1d8, damage_type: bludgeoning, properties: [versatile], two_handed_damage: 1d10, magic: 1}
      - {name: Javelin, damage: 1d6, damage_type: piercing, properties: [thrown], range: 30/120, ammo: javelin}
      - {name: Second Wind, healing: 1d10+4, takes: bonus-action, cost: Second Wind}
  - name: Ilsabet
    side: players
    classes: {wizard: 4}
    armor_class: 12
    hit_points: 22
    abilities: {strength: 8, dexterity: 14, constitution: 13, intelligence: 17}
    attacks: [Dagger]
    spells: [Fire Bolt, Burning Hands, Magic Missile, Shield, Hold Person]
  - name: Brother Odo
    side: players
    classes: {cleric: 4}
    armor_class: 16
    hit_points: 31
    abilities: {strength: 14, dexterity: 8, constitution: 14, wisdom: 16}
    attacks: [Mace]
    spells: [Sacred Flame, Bless, Cure Wounds, Healing Word, Spiritual Weapon]
  - name: Captain Rook
    armor_class: 15
    hit_points: 42
    abilities: {strength: 14, dexterity: 15, constitution: 14}
    attacks_per_action: 2
    defenses:
      - {name: Parry, against: [melee], armor_class: +2}
    attacks:
      - {name: Sabre, to_hit: +4, reach: 5, damage: 1d8+2, damage_type: slashing}
  - name: Toll-taker
    count: 3
    armor_class: 12
    hit_dice: 2d8+2
    abilities: {dexterity: 13}
    supplies: {bolt: 6}
    attacks:
      - {name: Cudgel, to_hit: +3, reach: 5, damage: 1d6+1, damage_type: bludgeoning}
      - {name: Crossbow, to_hit: +3, range: 80/320, damage: 1d8+1, damage_type: piercing, properties: [loading], ammo: bolt}
  - name: Old Mudgullet
    hidden: true
    armor_class: 13
    hit_points: 52
    abilities: {strength: 18, dexterity: 9, constitution: 17, wisdom: 8}
    resistances: [cold]
    vulnerabilities: [fire]
    legendary_actions: 1
    legendary_resistance: 1
    notes: Lurks under the bridge until someone falls in, or the captain whistles.
    attacks:
      - {name: Bite, to_hit: +6, reach: 5, damage: 2d6+4, damage_type: piercing}
      - {name: Bilge Spray, damage: 3d6, damage_type: acid, area: 20 ft cone, save: {ability: dexterity, dc: 13}, recharge: 5}
      - name: Tail Slap
        to_hit: +6
        reach: 10
        damage: 1d6+4
        damage_type: bludgeoning
        save: {ability: strength, dc: 13, condition: prone}
        legendary: 1
  - name: Mastiff
    count: 2
    group: true
    reinforcement: true
    armor_class: 12
    hit_points: 7
    abilities: {dexterity: 14}
    attacks:
      - {name: Bite, to_hit: +3, reach: 5, damage: 1d6+1, damage_type: piercing}
