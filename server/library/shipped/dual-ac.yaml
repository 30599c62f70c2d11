alley-fencer:
  name: Alley Fencer
  size: Medium
  type: humanoid
  challenge: 1/2
  armor_class: 11
  hit_dice: 4d8
  speed: 30 ft.
  abilities: {dexterity: 16, charisma: 12}
  defense: dac
  wielding: [Rapier, Parrying Dagger]
  attacks: [Rapier, Parrying Dagger]
  notes: Hard to touch while both blades are out, and easy once they are not.

gatehouse-ironside:
  name: Gatehouse Ironside
  size: Medium
  type: humanoid
  challenge: 2
  armor_class: 17
  shield: 2
  hit_dice: 6d8+12
  speed: 25 ft.
  abilities: {strength: 17, dexterity: 9, constitution: 15}
  defense: hac
  attacks_per_action: 2
  wielding: [Flanged Mace]
  attacks: [Flanged Mace, Poleaxe]
  notes: Has not dodged anything in years.
