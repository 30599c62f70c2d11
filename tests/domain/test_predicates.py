"""The tests under `when` and `requires`."""

import pytest

from domain.engine import predicates
from domain.engine.predicates import About
from domain.engine.situation import imagined
from domain.model.state import Circumstances
from domain.refusal import Refusal
from tests.support.fights import Bout

WREN = {"name": "Wren", "side": "players", "initiative": 20, "hit_points": 30, "level": 5, "size": "Small"}
WREN |= {"abilities": {"dexterity": 16}, "armor_notes": "half plate, shield", "attacks": ["Rapier"]}
WREN |= {"counters": {"ki_points": 2}}
GHOUL = {"name": "Ghoul", "initiative": 5, "hit_points": 20, "type": "Undead", "challenge": "1/2"}
GHOUL |= {"size": "Large", "armor_notes": "natural armor", "abilities": {"intelligence": 4}}


@pytest.fixture(scope="module")
def about():
    bout = Bout(WREN, GHOUL).run("damage Ghoul 10", "condition Ghoul marked --as Wren")
    wren, ghoul = bout["Wren"], bout["Ghoul"]
    said = Circumstances(said=("ally beside the target",))
    situation = imagined(bout.fight, wren.id, wren.creature.attacks[0], ghoul.id, said)
    return About(bout.timeline.rules, bout.fight, wren, ghoul, wren, situation)


TRUE = """target is undead, fiend; target is foe; is source; target has marked from me; size < medium;
target size <= large; target hit points <= 5+5; target challenge <= 1/2; level >= 5; target intelligence <= 4;
pool ki points = 2; target wounded; target bloodied; acting; not target has acted; target unarmored; shield;
not heavy armor; melee; weapon; with rapier; property heavy, finesse; ability dexterity; proficient;
damage piercing; round = 1; said Ally beside the target; spell or weapon; takes action"""
FALSE = """target is fiend; target is friend; target is source; has marked; target size < large; wounded;
target challenge < 0.5; target level >= 1; pool rage >= 1; target down; target dead; target incapacitated;
attacked this turn; unarmored; ranged; unarmed; cantrip; magical; opportunity; with rap; school evocation;
spell level >= 1; damage fire; damage >= 1; critical; advantage; offhand; two-handed; concentration;
death save; against prone; said sunlight; not melee or spell; hit points <= @slot"""


@pytest.mark.parametrize("test", [" ".join(one.split()) for one in TRUE.split(";")])
def test_what_is_so_holds(about, test):
    assert predicates.holds([predicates.read(test)], about)


@pytest.mark.parametrize("test", [" ".join(one.split()) for one in FALSE.split(";")])
def test_what_is_not_so_fails_and_is_named(about, test):
    assert predicates.failing(["melee", predicates.read(test)], about) == test


@pytest.mark.parametrize(
    ("test", "advice"),
    [
        ("wouned", 'Did you mean "wounded"?'),
        ("target size <= larg", 'Did you mean "large"?'),
        ("ability strenth", 'Did you mean "strength"?'),
        ("hit points", "Compare it with a number"),
        ("level >= high", "Expected a number"),
        ("target is", "A name must follow"),
        ("target is undead or fiend", 'There is no test "fiend"'),
    ],
)
def test_an_unknown_test_is_refused_with_advice(test, advice):
    with pytest.raises(Refusal) as caught:
        predicates.read(test)
    assert advice in caught.value.message
