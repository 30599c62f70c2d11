name: The salle at midnight
ruleset: dual-ac
notes: A fencer who dodges, a knight who trusts her plate, and a duellist who chooses blow by blow.
combatants:
  - name: Corentin
    side: players
    armor_class: 13
    hit_points: 27
    abilities: {dexterity: 17}
    defense: ask
    wielding: [Rapier, Parrying Dagger]
    attacks: [Rapier, Parrying Dagger]
  - name: Dame Hawise
    side: players
    armor_class: 16
    shield: 2
    hit_points: 35
    abilities: {strength: 17, dexterity: 10, constitution: 15}
    defense: hac
    wielding: [Arming Sword]
    attacks: [Arming Sword, Poleaxe]
  - name: Pell
    side: players
    armor_class: 11
    hit_points: 24
    abilities: {strength: 14, dexterity: 15}
    supplies: {arrow: 10}
    wielding: [Quarterstaff]
    attacks: [Quarterstaff, War Bow]
  - name: Maestra Orsola
    armor_class: 12
    hit_points: 45
    abilities: {dexterity: 18}
    attacks_per_action: 2
    wielding: [Rapier, Parrying Dagger]
    attacks: [Rapier, Parrying Dagger]
  - name: Bravo
    count: 3
    armor_class: 13
    hit_points: 14
    abilities: {strength: 13, dexterity: 12}
    attacks: [Flanged Mace]
