hull-picker:
  name: Hull Picker
  size: Medium
  type: humanoid
  challenge: 1/4
  armor_class: 12
  hit_dice: 3d8
  speed: 30 ft., climb 20 ft.
  abilities: {dexterity: 14}
  attacks:
    - {name: Rivet Gun, to_hit: +4, damage: 1d6+2, damage_type: kinetic, properties: [firearm], range: 20/40/80, range_band: close, capacity: 5}
    - {name: Cutting Torch, to_hit: +4, reach: 5, damage: 1d4+2, damage_type: solar}
  notes: Strips wrecks, and does not wait for the crew to leave.

siege-strider:
  name: Siege Strider
  size: Large
  type: construct
  challenge: 4
  armor_class: 16
  hit_dice: 8d10+16
  shields: 20
  speed: 35 ft.
  abilities: {strength: 18, dexterity: 12, constitution: 15, intelligence: 6}
  immunities: [poison]
  condition_immunities: [charmed, frightened, poisoned]
  attacks_per_action: 2
  attacks:
    - {name: Chin Turret, to_hit: +5, damage: 2d6+2, damage_type: arc, properties: [firearm, automatic-fire], range: 40/80/160, range_band: medium, capacity: 6}
    - {name: Stamp, to_hit: +6, reach: 5, damage: 1d10+4, damage_type: kinetic, save: {ability: strength, dc: 14, condition: prone}}
    - {name: Void Mortar, damage: 4d6, damage_type: void, area: 15 ft radius, save: {ability: dexterity, dc: 13}, recharge: 5}
