"""A fight in which one caster knows spells of the catalog, and every question gets seeded dice."""

from domain.names import typeable
from tests.support.fights import Bout

ILSA = {
    "name": "Ilsa",
    "side": "players",
    "type": "humanoid",
    "initiative": 20,
    "level": 17,
    "armor_class": 12,
    "hit_points": 100,
    "abilities": {"intelligence": 18, "dexterity": 14},
    "spell_slots": [2] * 9,
    "spell_dc": 15,
    "spell_attack": 7,
    "attacks": [{"name": "Club", "to_hit": 5, "damage": "1d4+1", "damage_type": "bludgeoning"}],
}
TOR = {
    "name": "Tor",
    "side": "players",
    "type": "humanoid",
    "initiative": 5,
    "armor_class": 14,
    "hit_points": 100,
    "attacks": [{"name": "Blade", "to_hit": 5, "damage": "1d8+3", "damage_type": "slashing"}],
}
THUG = {
    "name": "Thug",
    "type": "humanoid",
    "initiative": 10,
    "armor_class": 11,
    "hit_points": 300,
    "attacks": [{"name": "Mace", "to_hit": 5, "damage": "1d6+2", "damage_type": "bludgeoning"}],
}


def duel(*spells, edition="2014", ilsa=(), thug=(), **settings):
    """Ilsa acts first, then her foe Thug, then her friend Tor."""
    return Bout(
        ILSA | {"spells": list(spells)} | dict(ilsa), THUG | dict(thug), TOR, edition=edition, **settings
    )


def settle(bout):
    """Answers each open question: with the server's dice, or else with its first option."""
    for _ in range(100):
        if not bout.fight.prompts:
            return bout
        prompt = max(bout.fight.prompts.values(), key=lambda one: one.depth)
        asked = bout.fight.combatants.get(prompt.who)
        value = typeable(prompt.options[0].value) if prompt.options else "roll"
        bout.run(f"answer {typeable(asked.name) if asked else 'dm'} {value}")
    raise AssertionError("The questions never end.")
