"""The exports and statistics of a fight with spells, reactions, a summons, a form and corrections."""

import pytest

from projections.audience import THE_DM, THE_TABLE
from tests.support.exports import WRITERS, exported, imported, statistics_of
from tests.support.fights import Bout
from tests.support.mistakes import CAST, play
from tests.support.replays import rebuilt_from_bytes
from tests.support.spell_fights import ILSA, THUG


def casters_fight(*unused):
    """The Hexer declines each Counterspell, and never casts its `unused` spells."""
    spells = {
        "Ilsa": ["Shield", "Conjure Animals", "Polymorph", "Magic Missile", "Hold Person"],
        "Vex": [],
        "Hexer": ["Fireball", "Shield", "Magic Missile", *unused],
        "Troll": [],
    }
    cast = (CAST[name] | {"name": name, "spells": spells[name], "initiative": 9} for name in spells)
    bout = Bout(*cast)
    play(bout, "cast conjure_animals --creature bear --as Ilsa")
    play(bout, "attack Hexer --as Vex", 9, takes="shield")
    hit = play(bout, "attack Troll --as Vex", 15)
    play(bout, "do sneak_attack --as Vex")
    play(bout, f"correct {hit} --roll 20")
    play(bout, "cast fireball Ilsa,Vex --as Hexer", 3)
    play(bout, "cast magic_missile Ilsa --as Hexer", takes="shield")
    play(bout, "cast polymorph Troll --creature bear --as Ilsa", 2)
    play(bout, "damage Troll 20 --as Vex")
    play(bout, f"correct {play(bout, 'cast hold_person Troll --as Ilsa')} --target Hexer", 2)
    return bout


@pytest.fixture(scope="module")
def bout():
    return casters_fight("Counterspell", "Misty Step")


@pytest.mark.parametrize("audience", [THE_DM, THE_TABLE])
def test_the_statistics_count_what_stands(bout, audience):
    statistics = statistics_of(bout, audience)
    counts = {one.name: (one.dealt, one.taken) for one in statistics.fighters() if one.dealt or one.taken}
    assert counts == {"Ilsa": (0, 32), "Vex": (65, 0), "Hexer": (32, 0), "Troll": (0, 65)}
    arrivals = [point.text for point in statistics.turning_points() if point.title == "Arrival"]
    assert arrivals == ["Ilsa's Bear 1 and 7 more enter the fight."]


@pytest.mark.parametrize("kind", WRITERS)
def test_the_players_exports_tell_nothing_of_what_was_not_used(bout, kind):
    text = exported(bout, kind, THE_TABLE)
    assert "Fireball" in text
    assert [secret for secret in ("Counterspell", "Misty", "Mending", "Hexer: slot") if secret in text] == []


def test_the_players_log_is_that_of_a_fight_without_the_unused_spells(bout):
    assert bout.log(THE_TABLE) == casters_fight().log(THE_TABLE)


def test_the_audit_log_replays_and_imports(bout):
    assert bout.conditions("Hexer") == ["shield", "paralyzed"]
    assert rebuilt_from_bytes(bout.timeline).history.fight == bout.fight
    assert imported(exported(bout, "jsonl"))


def test_a_duration_does_not_give_away_an_enemys_slot():
    def seen(slot):
        hexer = THUG | {"spell_slots": [1] * 9, "spells": ["Dominate Person"], "spell_dc": 30}
        bout = Bout(ILSA, hexer).run("next", f"cast dominate_person Ilsa --slot {slot} --total 2")
        assert bout.conditions("Ilsa") == ["charmed"]
        return bout.view(THE_TABLE)

    assert seen(5) == seen(8)
