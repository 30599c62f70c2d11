# The first demo's casters as a DM might write them with no class: spells as attacks, and slots as counters.
combatants:
  - name: Ilsabet
    side: players
    armor_class: 12
    hit_points: 22
    abilities: {strength: 8, dexterity: 14, constitution: 13, intelligence: 17}
    saves: {intelligence: 5, wisdom: 2}
    counters: {1st-level slot: 4, 2nd-level slot: 3}
    defenses:
      - {name: Shield, armor_class: +5, cost: 1st-level slot, lasting: true}
    attacks:
      - {name: Ember Dart, damage: 1d10, damage_type: fire, properties: [spell, ranged], range: 120}
      - {name: Fan of Flame, damage: 3d6, damage_type: fire, properties: [spell], area: 15 ft cone, save: {ability: dexterity}, cost: 1st-level slot}
      - name: Binding Word
        properties: [spell]
        range: 60
        save: {ability: wisdom, condition: paralyzed, rounds: 10, repeat: true}
        cost: 2nd-level slot
        concentration: true
  - name: Brother Odo
    side: players
    armor_class: 16
    hit_points: 31
    abilities: {strength: 14, dexterity: 8, constitution: 14, wisdom: 16}
    saves: {wisdom: 5}
    counters: {1st-level slot: 4}
    attacks:
      - Mace
      - {name: Dawn's Rebuke, damage: 1d8, damage_type: radiant, properties: [spell], range: 60, save: {ability: dexterity, half: false}}
      - {name: Mending Prayer, healing: 1d8+3, properties: [spell], cost: 1st-level slot}
