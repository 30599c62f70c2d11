# A feature's `species` names one of these, or a word under `is`.
- name: Dragonborn
  is: [dragonborn, acid, cold, fire, lightning, poison]
  sets: {type: humanoid, size: Medium, speed: 30 ft.}
  2024: {sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft.}}
- name: Black Dragonborn
  is: [dragonborn, acid, line]
  sets: {type: humanoid, size: Medium, speed: 30 ft., resistances: [acid]}
  2024: {sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft., resistances: [acid]}}
- name: Blue Dragonborn
  is: [dragonborn, lightning, line]
  sets: {type: humanoid, size: Medium, speed: 30 ft., resistances: [lightning]}
  2024: {sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft., resistances: [lightning]}}
- name: Brass Dragonborn
  is: [dragonborn, fire, line]
  sets: {type: humanoid, size: Medium, speed: 30 ft., resistances: [fire]}
  2024: {sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft., resistances: [fire]}}
- name: Bronze Dragonborn
  is: [dragonborn, lightning, line]
  sets: {type: humanoid, size: Medium, speed: 30 ft., resistances: [lightning]}
  2024: {sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft., resistances: [lightning]}}
- name: Copper Dragonborn
  is: [dragonborn, acid, line]
  sets: {type: humanoid, size: Medium, speed: 30 ft., resistances: [acid]}
  2024: {sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft., resistances: [acid]}}
- name: Gold Dragonborn
  is: [dragonborn, fire]
  sets: {type: humanoid, size: Medium, speed: 30 ft., resistances: [fire]}
  2024: {sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft., resistances: [fire]}}
- name: Green Dragonborn
  is: [dragonborn, poison]
  sets: {type: humanoid, size: Medium, speed: 30 ft., resistances: [poison]}
  2024: {sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft., resistances: [poison]}}
- name: Red Dragonborn
  is: [dragonborn, fire]
  sets: {type: humanoid, size: Medium, speed: 30 ft., resistances: [fire]}
  2024: {sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft., resistances: [fire]}}
- name: Silver Dragonborn
  is: [dragonborn, cold]
  sets: {type: humanoid, size: Medium, speed: 30 ft., resistances: [cold]}
  2024: {sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft., resistances: [cold]}}
- name: White Dragonborn
  is: [dragonborn, cold]
  sets: {type: humanoid, size: Medium, speed: 30 ft., resistances: [cold]}
  2024: {sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft., resistances: [cold]}}
- name: Dwarf
  also: [Hill Dwarf]
  is: [dwarf]
  sets: {type: humanoid, size: Medium, speed: 25 ft., senses: darkvision 60 ft.}
  2024: {sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 120 ft.}}
- name: Elf
  is: [elf]
  sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft.}
- name: High Elf
  is: [elf, high elf]
  sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft.}
- name: Wood Elf
  is: [elf, wood elf]
  sets: {type: humanoid, size: Medium, speed: 35 ft., senses: darkvision 60 ft.}
- name: Drow Elf
  also: [Drow]
  is: [elf, drow]
  sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 120 ft.}
- name: Half-Elf
  is: [elf]
  sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft.}
- name: Gnome
  is: [gnome]
  sets: {type: humanoid, size: Small, speed: 25 ft., senses: darkvision 60 ft.}
  2024: {sets: {type: humanoid, size: Small, speed: 30 ft., senses: darkvision 60 ft.}}
- name: Forest Gnome
  is: [gnome, forest gnome]
  sets: {type: humanoid, size: Small, speed: 25 ft., senses: darkvision 60 ft.}
  2024: {sets: {type: humanoid, size: Small, speed: 30 ft., senses: darkvision 60 ft.}}
- name: Rock Gnome
  is: [gnome, rock gnome]
  sets: {type: humanoid, size: Small, speed: 25 ft., senses: darkvision 60 ft.}
  2024: {sets: {type: humanoid, size: Small, speed: 30 ft., senses: darkvision 60 ft.}}
- name: Goliath
  is: [goliath]
  sets: {type: humanoid, size: Medium, speed: 35 ft.}
- name: Cloud Goliath
  is: [goliath, cloud giant]
  sets: {type: humanoid, size: Medium, speed: 35 ft.}
- name: Fire Goliath
  is: [goliath, fire giant]
  sets: {type: humanoid, size: Medium, speed: 35 ft.}
- name: Frost Goliath
  is: [goliath, frost giant]
  sets: {type: humanoid, size: Medium, speed: 35 ft.}
- name: Hill Goliath
  is: [goliath, hill giant]
  sets: {type: humanoid, size: Medium, speed: 35 ft.}
- name: Stone Goliath
  is: [goliath, stone giant]
  sets: {type: humanoid, size: Medium, speed: 35 ft.}
- name: Storm Goliath
  is: [goliath, storm giant]
  sets: {type: humanoid, size: Medium, speed: 35 ft.}
- name: Halfling
  also: [Lightfoot, Lightfoot Halfling]
  is: [halfling]
  sets: {type: humanoid, size: Small, speed: 25 ft.}
  2024: {sets: {type: humanoid, size: Small, speed: 30 ft.}}
- name: Human
  is: [human]
  sets: {type: humanoid, size: Medium, speed: 30 ft.}
- name: Half-Orc
  is: [half-orc]
  sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft.}
- name: Orc
  is: [orc]
  sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 120 ft.}
- name: Tiefling
  sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft.}
- name: Abyssal Tiefling
  is: [abyssal]
  sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft.}
- name: Chthonic Tiefling
  is: [chthonic]
  sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft.}
- name: Infernal Tiefling
  is: [infernal]
  sets: {type: humanoid, size: Medium, speed: 30 ft., senses: darkvision 60 ft.}
