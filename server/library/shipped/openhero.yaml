hired-visor:
  name: Hired Visor
  size: Medium
  type: henchman
  armor_class: 12
  hit_points: 13
  blocks: 0
  abilities: {strength: 12, dexterity: 13}
  supplies: {clip: 2}
  attacks: [Service Pistol, Shock Baton]
  notes: Paid by the hour, and never told the plan.

madame-afterimage:
  name: Madame Afterimage
  size: Medium
  type: villain
  armor_class: 15
  hit_points: 46
  power: 11
  blocks: 2
  abilities: {dexterity: 18, intelligence: 15}
  resistances: [energy]
  defenses:
    - {name: Already Elsewhere, cost: 3, grants: disadvantage}
  attacks:
    - {name: Shutter Flash, to_hit: +6, range: 50/150, damage: 2d6+1, damage_type: energy, payload: 1d4 mental}
    - {name: Overexpose, damage: 3d6, damage_type: energy, area: 20 ft cone, save: {ability: constitution, dc: 14}, cost: 4}
  notes: What you are aiming at is where she stood a second ago.
