name: Hold Relay Nine
ruleset: destiny
notes: A fireteam low on magazines. Count shots, aim at range, and drop a rocket on a crowd.
combatants:
  - name: Juno
    side: players
    armor_class: 15
    hit_points: 26
    shields: 8
    abilities: {strength: 10, dexterity: 18, constitution: 12}
    supplies: {magazine: 3, cell: 1}
    wielding: [Six-gun, Holdout Pistol]
    attacks: [{from: Six-gun, capacity: 3}, Holdout Pistol, Longeye Rifle]
  - name: Tor
    side: players
    armor_class: 17
    hit_points: 34
    shields: 10
    overshield: 5
    abilities: {strength: 18, dexterity: 12, constitution: 16}
    features: [heavy-weapons-expert]
    supplies: {belt: 1, rocket: 2}
    wielding: [Storm Mill]
    attacks: [Storm Mill, Sunlobber]
  - name: Sable
    side: players
    armor_class: 14
    hit_points: 22
    shields: 8
    abilities: {dexterity: 15, intelligence: 17}
    counters: {Grenade charge: {maximum: 1, rest: short}}
    supplies: {magazine: 2}
    attacks:
      - Chatter Carbine
      - Combat Knife
      - {name: Null Grenade, damage: 3d6, damage_type: void, properties: [spell], area: 10 ft radius, cost: Grenade charge}
  - name: Scrapper
    count: 4
    armor_class: 12
    hit_points: 12
    abilities: {dexterity: 13}
    attacks:
      - {name: Spark Pistol, to_hit: +3, damage: 1d6+1, damage_type: arc, properties: [firearm], range: 20/40/80, range_band: close, capacity: 4}
  - name: Wreck Baron
    armor_class: 15
    hit_points: 48
    shields: 15
    abilities: {strength: 16, dexterity: 14, constitution: 15}
    attacks_per_action: 2
    attacks:
      - {name: Slag Cannon, to_hit: +5, damage: 1d10+2, damage_type: solar, properties: [firearm, automatic-fire], range: 30/60/120, range_band: medium, capacity: 4}
      - {name: Hook, to_hit: +5, reach: 10, damage: 1d8+3, damage_type: kinetic}
  - name: Cloaked Sniper
    hidden: true
    armor_class: 13
    hit_points: 18
    abilities: {dexterity: 17}
    attacks:
      - {name: Needle Rifle, to_hit: +5, damage: 2d6+3, damage_type: arc, properties: [firearm, crit-range 1], range: 120/300/900, range_band: long, capacity: 2}
