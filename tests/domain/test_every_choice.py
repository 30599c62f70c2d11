"""Every reaction of the catalog is offered at some provocation, and can be taken. Every rider joins a hit."""

import pytest

from domain.engine import entry_fields
from domain.mechanics import cues
from domain.model.events import DamageTaken, EffectAdded, RemarkMade, SavesCalled
from server.rules import DEFAULT
from tests.support.fights import Bout
from tests.support.reactors import HEXER, OGRE, TOR, hero

PROVOCATIONS = (
    "attack Ash --as Ogre --weapon club --total 13",
    "attack Ash --as Ogre --weapon rock --total 13",
    "attack Tor --as Ogre --weapon club --total 13",
    "cast fireball Ash --as Hexer --roll 1",
    "attack Ogre --as Ash --roll 2",
    "cast fire_bolt Ogre --as Ash --roll 2",
    "save Ash wis 30 --on-fail frightened --roll 1",
    "check Ash str 30 --roll 1",
)
POOLS = dict.fromkeys(("ki", "focus", "sorcery_points", "second_wind", "bardic_inspiration"), 5)


def chosen(is_wanted):
    for edition in DEFAULT.catalog.editions:
        for part in ("spells", "features"):
            for document in DEFAULT.catalog.listed(part, edition):
                entry = entry_fields.definition(DEFAULT, part, document["name"], edition)
                if entry.on and is_wanted(entry.on):
                    yield pytest.param(edition, part, entry, id=f"{entry.name} {edition}")


@pytest.mark.parametrize(("edition", "part", "entry"), list(chosen(lambda on: on not in cues.NEVER_ASKED)))
def test_a_reaction_is_offered_taken_and_undone(edition, part, entry):
    own = {"spells": ["Fire Bolt"], "features": [], "spell_slots": [1, 1, 1], "counters": POOLS, "level": 20}
    own[part] += [entry.name]
    ogre = OGRE | {"size": "Large", "armor_class": 20}
    bout = Bout(hero("Ash", 9, {}, **own), TOR, ogre, HEXER, edition=edition, dice="auto")
    value, before = cues.value_of(entry), bout.fight
    for line in PROVOCATIONS:
        if bout.run(line).prompts:
            break
        bout.run("undo")
    bout.run(f"answer Ash {value}")

    assert any(f" {entry.name}" in line and line.startswith("Ash ") for line in bout.log())
    assert bout.run("undo").fight == before


@pytest.mark.parametrize(("edition", "part", "entry"), list(chosen(lambda on: on == "hit")))
def test_a_rider_does_something_to_the_hit_with_each_option_and_is_undone(edition, part, entry):
    classes = dict.fromkeys(("barbarian", "monk", "rogue", "warlock"), 5)
    own = {"spells": [], "features": [], "spell_slots": [1, 1, 1], "counters": POOLS}
    own[part] += [entry.name]
    bout = Bout(hero("Ash", 40, classes, **own), OGRE, edition=edition, dice="auto").run(
        "attack Ogre --roll 10"
    )
    before, built = bout.fight, next(one for one in bout["Ash"].creature.repertoire if one.name == entry.name)
    for option in [f'--option "{variant.name}"' for variant in built.options] or [""]:
        action = bout.send(f'do "{entry.name}" {option} --force')
        assert {type(event) for event in action.events} & {DamageTaken, EffectAdded, SavesCalled, RemarkMade}
        assert bout.run("undo").fight == before
