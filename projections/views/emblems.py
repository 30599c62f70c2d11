"""The emblem on the token of a creature that has no picture."""

import re
from functools import lru_cache

from projections.shapes import Emblem

_WORDS: dict[Emblem, str] = {
    "aberration": "aboleth chuul cloaker horror mouther otyugh",
    "beast": """ape badger bat bear boar camel cat crab crocodile deer dog eagle elephant elk frog goat hawk
        horse hound hyena jackal lion lizard mammoth mastiff mule octopus owl panther pony rat raven scorpion
        shark snake spider tiger toad vulture warhorse wasp weasel whale wolf wolves""",
    "celestial": "angel couatl deva pegasus planetar solar unicorn",
    "construct": "android armor armour automaton drone golem homunculus mech robot turret",
    "dragon": "drake pseudodragon wyrm wyrmling wyvern",
    "elemental": "azer djinni efreeti gargoyle magmin mephit salamander xorn",
    "fey": "dryad fairy hag pixie satyr sprite",
    "fiend": "balor demon devil dretch hezrou imp incubus lemure marilith quasit rakshasa succubus vrock",
    "giant": "cyclops ettin ogre oni troll",
    "humanoid": """acolyte archer bandit captain cultist goblin guard hunter keeper knight mage man orc priest
        rider scout slayer soldier tamer thug woman""",
    "monstrosity": """ankheg basilisk behir bulette chimera cockatrice gorgon griffon harpy hydra kraken
        manticore medusa mimic minotaur monster owlbear roc roper tarrasque werewolf worg worm""",
    "ooze": "cube jelly pudding slime",
    "plant": "fungus mound myconid shrieker shrub treant tree vine",
    "undead": "banshee ghast ghost ghoul lich mummy skeleton specter spectre vampire wight wraith zombie",
}
_EMBLEMS = {word: emblem for emblem, words in _WORDS.items() for word in (emblem, *words.split())}


@lru_cache(maxsize=1024)
def emblem_of(creature_type: str, name: str) -> Emblem:
    """From the type or else the name, whose last known word counts: a giant rat is a beast.

    The players' sight has no enemy's type, so their emblem says no more than the name that they know.
    """
    for text in (creature_type.partition("(")[0], name):
        for word in reversed(re.findall(r"[a-z]+", text.lower())):
            if emblem := _EMBLEMS.get(word) or _EMBLEMS.get(word.removesuffix("s")):
                return emblem
    return "humanoid"
