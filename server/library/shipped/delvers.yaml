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

candle-thief:
  name: Candle Thief
  size: Small
  type: humanoid
  armor_class: 12
  hit_points: 5
  abilities: {strength: 8, dexterity: 14}
  supplies: {rough-stone: 10, stone: 4, bullet: 2}
  attacks: [Dagger, {from: Sling, ammo: rough-stone}]
  notes: Weak alone. Six of them gang up on whoever holds the light.

rafter-clinger:
  name: Rafter Clinger
  size: Small
  type: beast
  armor_class: 13
  hit_points: 7
  attack_bonus: 1
  abilities: {strength: 11, dexterity: 15}
  attacks:
    - {name: Gimlet Tooth, reach: 0, damage: 1d4, damage_type: piercing, properties: [natural, close-quarters 3, armor-penetration 1]}
    - name: Drop On
      takes: bonus-action
      nodes: [{kind: save, ability: dexterity, dc: 12, then: [{kind: effect, condition: climbed, escape: 12}]}]
  notes: Lands on a delver's back, and looks for the gap in the armour.

ossuary-pikeman:
  name: Ossuary Pikeman
  size: Medium
  type: undead
  armor_class: 11
  hit_points: 11
  armor: {reduction: 2, bypass: 4}
  attack_bonus: 2
  abilities: {strength: 13, dexterity: 11}
  resistances: [piercing]
  vulnerabilities: [bludgeoning]
  features: [bloodless]
  attacks:
    - {name: Grave Pike, reach: 6, damage: 1d8, damage_type: piercing, properties: [impale 2, two-handed]}
  notes: Outreaches any spear, and strikes first at whoever walks up to it.

gallery-tusker:
  name: Gallery Tusker
  size: Large
  type: beast
  armor_class: 11
  hit_points: 24
  armor: {reduction: 2, bypass: 5}
  attack_bonus: 3
  abilities: {strength: 17, dexterity: 10, constitution: 15}
  attacks:
    - {name: Tusks, reach: 2, damage: 1d8, damage_type: piercing, properties: [natural, impale 4, wounding 12]}
  features:
    - name: Maddened
      bonuses: [{amount: 2, to: [damage], when: [bloodied]}]
  notes: Its charge goes through plate. Set a long spear against it.

deepway-fletcher:
  name: Deepway Fletcher
  size: Medium
  type: humanoid
  armor_class: 14
  hit_points: 14
  vitality: 5
  armor: {reduction: 1, bypass: 3}
  attack_bonus: 3
  medicine: 3
  abilities: {strength: 14, dexterity: 16}
  features: [far-shot]
  supplies: {leaf: 12, needle-bodkin: 4, swallowtail: 2, flarrow: 2, flashpoint: 1, shrieker: 1, smoke: 1}
  attacks: [Hunting Bow, Hatchet]
  notes: Has an arrow for everyone. Bodkins are for the armoured, and swallowtails for the rest.

flask-pedlar:
  name: Flask Pedlar
  size: Medium
  type: humanoid
  armor_class: 12
  hit_points: 15
  vitality: 4
  attack_bonus: 2
  abilities: {strength: 11, dexterity: 14, intelligence: 16}
  resistances: [fire]
  supplies: {fireflask: 5, thunderstone: 2}
  attacks: [Alchemical Spear, Thrown Fireflask, Flaskdragon]
  features:
    - name: Breakable Stock
      triggers:
        - on: dies
          target: near
          nodes: [{kind: save, ability: dexterity, dc: 12, then: [{kind: damage, dice: 1d6, damage_type: fire}]}]
  notes: Clinks as it walks. Do not be beside it when it falls.

powder-deserter:
  name: Powder Deserter
  size: Medium
  type: humanoid
  armor_class: 12
  hit_points: 18
  vitality: 5
  armor: {reduction: 3, bypass: 5}
  attack_bonus: 3
  abilities: {strength: 14, dexterity: 13, constitution: 13}
  supplies: {charge: 2, bolt: 8}
  attacks: [Hand Cannon, Crossbow, Warhammer]
  notes: Has one terrible shot, and then an ordinary afternoon.

cistern-strangler:
  name: Cistern Strangler
  size: Large
  type: aberration
  armor_class: 12
  hit_points: 36
  armor: {reduction: 1, bypass: 2}
  attack_bonus: 4
  abilities: {strength: 17, dexterity: 12, constitution: 14}
  vulnerabilities: [fire]
  attacks_per_action: 2
  attacks:
    - name: Long Arm
      reach: 6
      damage: 1d4
      damage_type: bludgeoning
      properties: [natural]
      nodes: [{kind: attack, then: [{kind: save, ability: strength, dc: 13, then: [{kind: effect, condition: grabbed, escape: 13}]}]}]
    - {name: Beak, reach: 1, damage: 1d8, damage_type: piercing, properties: [natural, close-quarters 4]}
    - {name: Ink, area: 10 ft burst, cost: ink, save: {ability: constitution, dc: 12, condition: hindered, rounds: 1}}
  counters: {ink: 1}
  notes: Grabs from across the room, and bites what it has grabbed.

oathless-castellan:
  name: Oathless Castellan
  size: Medium
  type: humanoid
  armor_class: 14
  hit_points: 30
  vitality: 8
  armor: {reduction: 4, bypass: 7}
  attack_bonus: 4
  abilities: {strength: 16, dexterity: 13, constitution: 15}
  attacks_per_action: 2
  attacks:
    - {name: Heirloom Sword, from: Arming Sword, properties: [accurate 1, masterwork 2]}
    - Warhammer
  defenses:
    - {name: Turn the Blade, against: [melee], armor_class: +2}
  features:
    - name: Call Out
      takes: bonus-action
      range: 30
      nodes: [{kind: effect, condition: engaged, duration: user start}]
  notes: Swords skid off its plate. Bring a hammer, a bodkin or a cannon.

lode-wyrm:
  name: Lode Wyrm
  size: Huge
  type: dragon
  armor_class: 13
  hit_points: 60
  vitality: 10
  armor: {reduction: 4, bypass: 6}
  attack_bonus: 5
  abilities: {strength: 18, dexterity: 11, constitution: 18}
  immunities: [fire]
  attacks_per_action: 2
  counters: {breath: 1}
  attacks:
    - {name: Ore Crusher, reach: 4, damage: 1d8, damage_type: piercing, properties: [natural, armor-penetration 3, wounding 14]}
    - {name: Tail, reach: 7, damage: 1d6, damage_type: bludgeoning, properties: [natural], save: {ability: strength, dc: 14, condition: hindered, rounds: 1}}
    - {name: Smelter Breath, damage: 3d6, damage_type: fire, area: 30 ft cone, cost: breath, save: {ability: dexterity, dc: 14, condition: burning}}
  features:
    - name: Stoke
      triggers:
        - on: turn-start
          when: [pool breath = 0]
          nodes: [{kind: roll, dice: 1d6, then: [{kind: restore, pool: breath, when: ["@roll >= 5"]}]}]
    - name: Soft Between the Plates
      bonuses: [{advantage: 1, to: [attack-against], when: [has climbed, melee]}]
  notes: Eats iron, and wears it. Someone will have to climb it with a dagger.

# Ready-made characters

berrit-stonewall:
  name: Berrit Stonewall
  side: players
  level: 2
  type: humanoid
  tags: spear fighter
  armor_class: 12
  hit_points: 18
  vitality: 6
  armor: {reduction: 3, bypass: 5}
  attack_bonus: 2
  abilities: {strength: 16, dexterity: 14, constitution: 14, intelligence: 9, wisdom: 11, charisma: 10}
  wielding: [Boar Spear]
  attacks: [Boar Spear, Warhammer, Arming Sword]
  features:
    - {name: Catch Breath, takes: bonus-action, uses: 1, rest: short, affects: self, nodes: [{kind: restore, pool: vitality, on_user: true}]}
  notes: Stand in front. The long spear strikes first at whoever moves in, and the hammer is for armour.

wick-alder:
  name: Wick Alder
  side: players
  level: 2
  type: humanoid
  tags: archer
  armor_class: 14
  hit_points: 14
  vitality: 5
  armor: {reduction: 1, bypass: 3}
  attack_bonus: 2
  abilities: {strength: 13, dexterity: 17, constitution: 12, intelligence: 10, wisdom: 14, charisma: 9}
  features: [far-shot]
  supplies: {leaf: 16, needle-bodkin: 6, barbed: 4, swallowtail: 2, flarrow: 2, flashpoint: 1, shrieker: 1, smoke: 1}
  wielding: [Hunting Bow]
  attacks: [Hunting Bow, Hatchet]
  notes: An archer with eight kinds of arrow. Bodkins pierce armour, and barbs stay in.

nessa-pinch:
  name: Nessa Pinch
  side: players
  level: 2
  type: humanoid
  tags: knife fighter
  armor_class: 15
  hit_points: 13
  vitality: 5
  armor: {reduction: 1, bypass: 3}
  attack_bonus: 2
  abilities: {strength: 12, dexterity: 18, constitution: 11, intelligence: 12, wisdom: 10, charisma: 13}
  supplies: {stone: 12, bullet: 6}
  attacks: [{from: Dagger, properties: [armor-penetration 1, close-quarters 2, masterwork 1, thrown]}, Sling]
  features:
    - name: Clamber Up
      takes: bonus-action
      nodes: [{kind: save, ability: dexterity, dc: 14, then: [{kind: effect, condition: climbed, duration: user end}]}]
    - name: Find the Gap
      on: hit
      takes: free
      once_a_turn: true
      requires: [melee, "target has climbed, grabbed"]
      nodes: [{kind: damage, dice: 1d6}]
  notes: Clamber up a foe, stab it, and add Find the Gap to the hit.

doctor-fennick:
  name: Doctor Fennick
  side: players
  level: 2
  type: humanoid
  tags: alchemist
  armor_class: 12
  hit_points: 13
  vitality: 4
  armor: {reduction: 1, bypass: 3}
  attack_bonus: 1
  medicine: 5
  abilities: {strength: 11, dexterity: 15, constitution: 12, intelligence: 17, wisdom: 12, charisma: 9}
  supplies: {fireflask: 4, thunderstone: 2, charge: 2}
  counters: {salve: 3}
  attacks:
    - Alchemical Spear
    - Thrown Fireflask
    - Hand Cannon
    - {name: Salve, healing: 1d6+3, cost: salve}
  notes: Fire, thunder and one shot from a hand cannon. Also the one to pull arrows out of friends.
