"""Any spell of the catalog, miscast and corrected some turns later, against a twin that was cast right."""

import random

import pytest

from domain.model.activities import every_node
from domain.model.formulas import as_used
from domain.names import typeable
from domain.refusal import Refusal
from server import rules
from tests.properties.conftest import SEEDS
from tests.support.mistakes import Mistake
from tests.support.spell_fights import duel

CATALOG = rules.chosen("5e").catalog
FRIENDS, FOES = ("Ilsa", "Vex", "Tor"), ("Thug", "Hexer", "Troll", "Zombie")
LATER = ("next", "next", "next", "damage {} 4", "damage {} 9", "heal {} 5", "temp {} 3")


def some_mistake(chance):
    """None for a spell that needs more than a target."""
    edition = chance.choice(("2014", "2024"))
    name = chance.choice(sorted({one["name"] for one in CATALOG.named("spells", edition).values()}))
    caster = duel(name, edition=edition)["Ilsa"].creature
    spell = next(entry for entry in caster.repertoire if entry.name == name)
    option = chance.choice([one.name for one in spell.options] or [""])
    used = as_used(spell, caster, option=option)
    kinds = {node.kind for node in every_node(used.nodes)}
    if spell.on or not kinds or kinds & {"summon", "transform", "revive"}:
        return None
    side = FRIENDS if used.affects == "friend" else FOES
    one, other = ("", "") if used.affects == "self" else chance.sample(side, 2)
    face, right = chance.sample((2, 9, 17, 20), 2)
    ways = [None, *[(other, face)] * bool(one), *[(one, right)] * 2 * bool(kinds & {"attack", "save"})]
    later = (chance.choice(LATER).format(chance.choice(side)) for _ in range(chance.choice((0, 2, 6))))
    line = f"cast {typeable(name)} {{}}" + f" --option {typeable(option)}" * bool(option)
    earlier = ("damage Ilsa,Vex,Tor,Thug,Troll 20", *["cast bless Tor"] * chance.randrange(2))
    return Mistake(
        line, (one, face), chance.choice(ways), (name, "Bless"), earlier, tuple(later), edition=edition
    )


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_corrected_casting_is_as_the_right_one_or_is_refused(seed):
    chance, compared = random.Random(seed), 0
    while compared < 20:
        if (mistake := some_mistake(chance)) and mistake.is_playable():
            found = mistake.differences()
            assert isinstance(found, Refusal) or found == {}, (mistake, *mistake.log)
            compared += found == {}
