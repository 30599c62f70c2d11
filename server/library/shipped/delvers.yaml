sump-crawler:
  name: Sump Crawler
  size: Small
  type: beast
  armor_class: 12
  hit_points: 9
  armor: {reduction: 1, bypass: 3}
  abilities: {strength: 12, dexterity: 13}
  attacks:
    - {name: Pincers, to_hit: +2, reach: 1, damage: 1d6, damage_type: slashing, properties: [natural, wounding 11]}
  notes: A crab the size of a shield, at home in flooded stairwells.

tomb-poacher:
  name: Tomb Poacher
  size: Medium
  type: humanoid
  armor_class: 13
  hit_points: 13
  vitality: 4
  armor: {reduction: 2, bypass: 4}
  attack_bonus: 2
  abilities: {strength: 13, dexterity: 15, constitution: 12}
  supplies: {barbed: 8}
  attacks: [{from: Hunting Bow, ammo: barbed}, Boar Spear, Hatchet]
  notes: Lets other delvers clear the way in, and waits for them on the way out.
