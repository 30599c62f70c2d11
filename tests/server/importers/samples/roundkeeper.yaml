- name: Fen Drake
  size: Large
  type: dragon
  tags: swamp
  alignment: neutral evil
  challenge: 5
  experience: 1800
  proficiency_bonus: 3
  armor_class: 16
  hit_points: 85
  hit_dice: 10d10+30
  speed: 30 ft., swim 40 ft.
  senses: darkvision 60 ft., passive Perception 11
  languages: Draconic
  abilities: {str: 18, dex: 12, con: 16, int: 8, wis: 13, cha: 7}
  saves: {con: 6, wis: 4}
  skills: {Stealth: 4}
  resistances: [cold, "bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered"]
  immunities: [acid, poisoned]
  attacks_per_action: 3
  legendary_actions: 2
  legendary_resistance: 1
  attacks:
    - &bite
      name: Bite
      to_hit: 7
      reach: 10
      damage: 2d10+4 piercing + 1d6 acid
      damage_type: piercing
      save: {ability: con, dc: 14, half: false, condition: poisoned, rounds: 10}
    - name: Gaff
      to_hit: 7
      reach: 5
      range: 20/60
      properties: thrown
      damage: 1d6+4
      damage_type: piercing
      two_handed_damage: 1d8+4
    - {name: Bile Breath, area: 30 ft cone, damage: 6d6, damage_type: acid, save: {ability: dex, dc: 14}, recharge: 5}
    - {<<: *bite, name: Snap, legendary: 2}
  texts:
    - {section: trait, name: Reed Walker, text: Reeds never slow the drake in the Sunken March. It leaves no trail there.}
