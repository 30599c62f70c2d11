# `slots` goes by caster level. A class with a `pace` of 2 gains one for every two of its own levels, once it has
# reached `from`. `pact` gives a number of slots and their level. A table's row holds until the next.
- name: barbarian
  saves: [strength, constitution]
  attacks: {5: 2}
  subclasses: [{name: Berserker, also: [Path of the Berserker]}]
- name: bard
  saves: [dexterity, charisma]
  spell_ability: charisma
  slots: &slots
    1: [2]
    2: [3]
    3: [4, 2]
    4: [4, 3]
    5: [4, 3, 2]
    6: [4, 3, 3]
    7: [4, 3, 3, 1]
    8: [4, 3, 3, 2]
    9: [4, 3, 3, 3, 1]
    10: [4, 3, 3, 3, 2]
    11: [4, 3, 3, 3, 2, 1]
    13: [4, 3, 3, 3, 2, 1, 1]
    15: [4, 3, 3, 3, 2, 1, 1, 1]
    17: [4, 3, 3, 3, 2, 1, 1, 1, 1]
    18: [4, 3, 3, 3, 3, 1, 1, 1, 1]
    19: [4, 3, 3, 3, 3, 2, 1, 1, 1]
    20: [4, 3, 3, 3, 3, 2, 2, 1, 1]
  subclasses: [{name: Lore, also: [College of Lore]}]
- name: cleric
  saves: [wisdom, charisma]
  spell_ability: wisdom
  slots: *slots
  subclasses: [{name: Life, also: [Life Domain]}]
- name: druid
  saves: [intelligence, wisdom]
  spell_ability: wisdom
  slots: *slots
  subclasses: [{name: Land, also: [Circle of the Land]}]
- name: fighter
  saves: [strength, constitution]
  attacks: {5: 2, 11: 3, 20: 4}
  subclasses: [{name: Champion}]
- name: monk
  saves: [strength, dexterity]
  attacks: {5: 2}
  subclasses: [{name: Open Hand, also: [Way of the Open Hand, Warrior of the Open Hand]}]
- name: paladin
  saves: [wisdom, charisma]
  attacks: {5: 2}
  spell_ability: charisma
  slots: *slots
  pace: 2
  2014: {from: 2}
  2024: {rounds: up}
  subclasses: [{name: Devotion, also: [Oath of Devotion]}]
- name: ranger
  saves: [strength, dexterity]
  attacks: {5: 2}
  spell_ability: wisdom
  slots: *slots
  pace: 2
  2014: {from: 2}
  2024: {rounds: up}
  subclasses: [{name: Hunter}]
- name: rogue
  saves: [dexterity, intelligence]
  subclasses: [{name: Thief}]
- name: sorcerer
  saves: [constitution, charisma]
  spell_ability: charisma
  slots: *slots
  subclasses: [{name: Draconic, also: [Draconic Bloodline, Draconic Sorcery]}]
- name: warlock
  saves: [wisdom, charisma]
  spell_ability: charisma
  pact: {1: [1, 1], 2: [2, 1], 3: [2, 2], 5: [2, 3], 7: [2, 4], 9: [2, 5], 11: [3, 5], 17: [4, 5]}
  subclasses: [{name: Fiend, also: [The Fiend, Fiend Patron]}]
- name: wizard
  saves: [intelligence, wisdom]
  spell_ability: intelligence
  slots: *slots
  subclasses: [{name: Evocation, also: [Evoker, School of Evocation]}]
