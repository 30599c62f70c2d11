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

getaway-bruiser:
  name: Getaway Bruiser
  size: Medium
  type: henchman
  armor_class: 11
  hit_points: 18
  power: 2
  blocks: 1
  abilities: {strength: 15, constitution: 14}
  defenses:
    - {name: Cover Up, against: [melee], cost: 1, armor_class: +2}
  attacks: [Haymaker]
  notes: Was told that there would be no capes tonight.

picket-drone:
  name: Picket Drone
  size: Small
  type: robot
  armor_class: 13
  hit_points: 8
  abilities: {strength: 5, dexterity: 14}
  immunities: [mental, toxic]
  vulnerabilities: [electricity]
  features: [no-injuries]
  attacks:
    - {name: Stinger, to_hit: +3, range: 30/90, damage: 1d4, damage_type: piercing, payload: 1d4 electricity}
  notes: They come in boxes of six.

riot-frame:
  name: Riot Frame
  size: Large
  type: henchman
  armor_class: 14
  hit_points: 28
  power: 4
  blocks: 1
  abilities: {strength: 17, dexterity: 9, constitution: 14}
  defenses:
    - {name: Slab Plating, against: [piercing, slashing], grants: resistance}
    - {name: Lock Joints, against: [impact], cost: 2, armor_class: +3}
  attacks:
    - {from: Shock Baton, damage: 1d8}
    - name: Foam Gun
      range: 30
      cost: 2
      nodes:
        - kind: save
          ability: dexterity
          dc: 12
          then: [{kind: effect, condition: foamed, repeat: true, duration: 1 minute, bonuses: [{advantage: 1, to: [attack-against]}]}]
  notes: Its plating costs nothing, and does nothing against energy.

tripwire-jenny:
  name: Tripwire Jenny
  size: Medium
  type: villain
  armor_class: 14
  hit_points: 28
  power: 8
  blocks: 1
  abilities: {dexterity: 17, intelligence: 13}
  defenses:
    - {name: Backflip, cost: 2, armor_class: +2}
    - {name: Wire Web, against: [ranged], cost: 2, grants: disadvantage}
  attacks: [Monowire]
  features:
    - name: Line Up the Cut
      takes: bonus-action
      cost: 2
      affects: self
      nodes: [{kind: effect, on_user: true, duration: user end, once: true, bonuses: [{advantage: 2}]}]
  notes: Piles up advantage dice, and hopes for an injury.

mister-heckle:
  name: Mister Heckle
  size: Medium
  type: villain
  armor_class: 12
  hit_points: 30
  power: 10
  blocks: 1
  abilities: {dexterity: 12, charisma: 18}
  resistances: [mental]
  vulnerabilities: [sonic]
  defenses:
    - {name: Made You Look, cost: 2, grants: disadvantage}
  attacks:
    - name: Put-Down
      to_hit: +6
      range: 60/120
      damage: 1d8+2
      damage_type: mental
      nodes: [{kind: attack, then: [{kind: effect, condition: rattled, duration: target end, once: true, bonuses: [{disadvantage: 1}]}]}]
    - {name: Bring the House Down, damage: 2d8, damage_type: mental, area: 20 ft radius, save: {ability: wisdom, dc: 14}, cost: 4}
  notes: Hands out disadvantage dice. Things go wrong around him, dramatically.

runoff:
  name: Runoff
  size: Large
  type: monster
  armor_class: 9
  hit_points: 48
  abilities: {strength: 16, dexterity: 6, constitution: 18}
  resistances: [physical]
  immunities: [toxic]
  vulnerabilities: [cold]
  attacks:
    - {name: Slop, to_hit: +5, reach: 10, damage: 1d8+3, damage_type: impact, payload: 1d6 toxic}
  features:
    - no-injuries
    - name: Pool Together
      triggers:
        - {on: turn-start, when: [wounded, not down, not has chilled], nodes: [{kind: heal, dice: 4}]}
        - {on: damaged, when: [damage cold], nodes: [{kind: effect, condition: chilled, duration: target end}]}
  notes: What the chemical works put in the river, come back to complain. Cold stops it from mending.

brownout:
  name: Brownout
  size: Medium
  type: villain
  armor_class: 13
  hit_points: 42
  power: 8
  blocks: 2
  abilities: {dexterity: 15, constitution: 14}
  immunities: [electricity]
  defenses:
    - {name: Drink the Beam, against: [energy, disruption], cost: 4, grants: immunity}
  attacks:
    - name: Siphon
      to_hit: +5
      range: 30/60
      damage: 2d6+2
      damage_type: electricity
      nodes: [{kind: attack, then: [{kind: restore, pool: power, dice: 2, on_user: true}]}]
    - {name: Dump the Grid, damage: 4d6, damage_type: electricity, area: 30 ft line, save: {ability: dexterity, dc: 13}, cost: 6}
  notes: Each hit feeds its Power, which it spends on shrugging off beams.

the-glazier:
  name: The Glazier
  size: Medium
  type: villain
  armor_class: 14
  hit_points: 52
  power: 12
  blocks: 2
  abilities: {dexterity: 14, intelligence: 18}
  vulnerabilities: [sonic]
  attacks_per_action: 2
  defenses:
    - {name: Mirror Pane, against: [energy], grants: disadvantage}
    - {name: Ice Wall, cost: 3, armor_class: +3, lasting: true}
  attacks:
    - {name: Shard, to_hit: +6, range: 50/150, damage: 1d8+2, damage_type: slashing, payload: 1d4 cold}
  features:
    - name: Splinters
      triggers: [{on: is-hit, when: [melee], target: other, once_a_turn: true, nodes: [{kind: damage, dice: 1d4, damage_type: slashing}]}]
  notes: A wall, once paid for, stands until her next turn.

foreclosure:
  name: Foreclosure
  size: Huge
  type: robot
  armor_class: 15
  hit_points: 85
  power: 10
  blocks: 3
  abilities: {strength: 22, dexterity: 7, constitution: 19}
  resistances: [physical]
  immunities: [mental, toxic]
  vulnerabilities: [disruption]
  attacks_per_action: 2
  defenses:
    - {name: Blast Shutters, against: [energy, fire, electricity], cost: 3, grants: resistance}
  attacks:
    - {name: Wrecking Ball, to_hit: +7, reach: 15, damage: 2d6+5, damage_type: impact}
    - {from: Thunderclap, name: Pile Driver, damage: 3d6, save: {ability: constitution, dc: 15}, cost: 4}
  notes: A demolition machine with a list of addresses.

empress-perihelion:
  name: Empress Perihelion
  size: Medium
  type: archvillain
  armor_class: 16
  hit_points: 130
  power: 20
  blocks: 4
  abilities: {strength: 18, dexterity: 16, constitution: 18, wisdom: 15, charisma: 20}
  resistances: [energy]
  immunities: [fire]
  vulnerabilities: [cold]
  attacks_per_action: 2
  defenses:
    - {name: Corona, against: [ranged], cost: 2, grants: disadvantage}
    - {name: Orbit, cost: 3, armor_class: +3}
    - {name: Untouchable, against: [physical], cost: 6, grants: immunity}
  attacks:
    - {name: Sunspear, to_hit: +8, range: 100/300, damage: 2d8+4, damage_type: energy, payload: 1d6 fire}
    - {name: Tidal Grip, to_hit: +8, reach: 30, damage: 2d6+4, damage_type: disruption}
    - {name: High Noon, damage: 5d6, damage_type: fire, area: 30 ft radius, save: {ability: dexterity, dc: 16}, cost: 8}
  features:
    - name: Second Dawn
      triggers: [{on: turn-start, nodes: [{kind: restore, pool: power, dice: 3}]}]
    - name: Going Nova
      bonuses: [{advantage: 1, to: [attack, attack-against], when: [bloodied]}]
  notes: Regains 3 Power a turn. Make her spend it on defences, or she spends it on High Noon.

# Ready-made characters

keystone:
  name: Keystone
  side: players
  type: hero
  tags: strongman
  armor_class: 14
  hit_points: 44
  power: 8
  blocks: 3
  abilities: {strength: 19, dexterity: 10, constitution: 17, intelligence: 10, wisdom: 12, charisma: 11}
  resistances: [impact]
  defenses:
    - {name: Dig In, against: [physical], cost: 2, grants: resistance}
  attacks: [Haymaker, {from: Thunderclap, cost: 3}]
  features:
    - &rally {name: Rally, uses: 1, rest: short, takes: bonus-action, affects: self, nodes: [{kind: restore, pool: power, dice: 4, on_user: true}]}
  notes: The simplest to play. Stand in front, punch, and clap when they crowd you.

lumen-lass:
  name: Lumen Lass
  side: players
  type: hero
  tags: blaster
  armor_class: 13
  hit_points: 30
  power: 12
  blocks: 2
  abilities: {strength: 9, dexterity: 18, constitution: 12, intelligence: 13, wisdom: 11, charisma: 15}
  resistances: [energy]
  defenses:
    - {name: Dazzle, cost: 2, grants: disadvantage}
  attacks:
    - Cinder Bolt
    - Phase Lance
    - {name: Starburst, damage: 3d6, damage_type: energy, range: 60, area: 15 ft radius, save: {ability: dexterity, dc: 14}, cost: 4}
  features: [*rally]
  notes: Blast from afar. The same Power pays for Starburst and for not being hit.

swiftlet:
  name: Swiftlet
  side: players
  type: hero
  tags: speedster
  armor_class: 15
  hit_points: 28
  power: 10
  blocks: 2
  abilities: {strength: 11, dexterity: 19, constitution: 12, intelligence: 12, wisdom: 10, charisma: 13}
  defenses:
    - {name: Sidestep, cost: 1, armor_class: +2}
    - {name: Outrun It, against: [ranged], cost: 4, grants: immunity}
  attacks: [Shock Baton, Monowire]
  features:
    - name: Run-Up
      takes: bonus-action
      cost: 2
      affects: self
      nodes: [{kind: effect, on_user: true, duration: user end, once: true, bonuses: [{advantage: 2}]}]
    - *rally
  notes: Take a Run-Up for two advantage dice, and go looking for critical hits.

night-shift:
  name: Night Shift
  side: players
  type: hero
  tags: healer
  armor_class: 13
  hit_points: 32
  power: 12
  blocks: 2
  abilities: {strength: 10, dexterity: 14, constitution: 13, intelligence: 15, wisdom: 18, charisma: 12}
  resistances: [mental]
  defenses:
    - {name: Saw It Coming, cost: 2, armor_class: +3}
  attacks:
    - {name: Cold Hands, ability: wisdom, range: 40/120, damage: 1d8, damage_type: cold, payload: 1d4 mental}
    - {name: Patch Up, healing: 2d6+4, range: 30, cost: 3}
  features:
    - name: Diagnose
      takes: bonus-action
      range: 60
      cost: 1
      nodes: [{kind: effect, condition: diagnosed, duration: user start, once: true, bonuses: [{advantage: 1, to: [attack-against]}]}]
    - *rally
  notes: Heal friends, and Diagnose a foe to give the next attack on it an advantage die.
