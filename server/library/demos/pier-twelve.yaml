name: Trouble on Pier Twelve
ruleset: openhero
notes: Spend Power to defend, pile up dice on both sides, and wait for a Dramatic Event.
combatants:
  - name: Halcyon
    side: players
    armor_class: 13
    hit_points: 30
    power: 10
    blocks: 2
    abilities: {dexterity: 16}
    defenses:
      - {name: Hard Light, against: [energy, disruption, piercing], cost: 3, grants: disadvantage}
      - {name: Blur, cost: 2, armor_class: +2}
    attacks: [Phase Lance, Cinder Bolt]
  - name: Bulwark
    side: players
    armor_class: 15
    hit_points: 44
    power: 6
    blocks: 3
    abilities: {strength: 19, constitution: 17}
    resistances: [impact]
    defenses:
      - {name: Brace, against: [melee], cost: 2, grants: resistance}
    attacks: [Haymaker, {from: Thunderclap, cost: 3}]
  - name: Doctor Undertow
    armor_class: 14
    hit_points: 50
    power: 12
    blocks: 2
    abilities: {dexterity: 15}
    vulnerabilities: [sonic]
    defenses:
      - {name: Wall of Water, against: [ranged], cost: 3, grants: disadvantage}
    attacks:
      - {name: Pressure Jet, to_hit: +5, damage: 2d6+2, damage_type: piercing, range: 40/120, payload: 1d4 cold}
  - name: Dockhand
    count: 3
    armor_class: 11
    hit_points: 11
    blocks: 0
    abilities: {strength: 13, dexterity: 12}
    supplies: {clip: 1}
    attacks: [Shock Baton, Service Pistol]
