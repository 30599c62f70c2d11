"""Blindsight and truesight, against invisibility and blindness."""

import pytest

from tests.domain.rulesets.casts import DRONE, GHOUL, delvers, destiny
from tests.support.fights import Bout, seat

ADA = {"name": "Ada", "side": "players", "initiative": 9, "hit_points": 30, "armor_class": 12}
ADA |= {"attacks": [{"name": "Dart", "to_hit": 4, "damage": "1d4", "reach": 5, "range": 200}]}
BAT = ADA | {"name": "Bat", "side": "enemies", "initiative": 1}
BLINDSIGHT, TRUESIGHT = "Blindsight 60 ft. (blind beyond this radius)", "darkvision 30 ft., truesight 60 ft."


@pytest.mark.parametrize("ruleset", ["5e", "destiny", "dual-ac"])
@pytest.mark.parametrize("attack", ["attack Ada --as Bat", "attack Bat --as Ada"])
@pytest.mark.parametrize(
    ("senses", "conditions", "flags", "dice"),
    [
        (BLINDSIGHT, ["Ada invisible"], "", 1),
        (TRUESIGHT, ["Ada invisible"], "", 1),
        (TRUESIGHT, ["Ada invisible"], "--distance 60", 1),
        (TRUESIGHT, ["Ada invisible"], "--distance 65", 2),
        ("darkvision 120 ft., tremorsense 60 ft.", ["Ada invisible"], "", 2),
        (BLINDSIGHT, ["Bat blinded"], "", 1),
        (TRUESIGHT, ["Bat blinded"], "", 2),
    ],
)
def test_a_sense_that_finds_the_other_takes_away_the_edge(ruleset, attack, senses, conditions, flags, dice):
    bout = Bout(ADA, BAT | {"senses": senses}, ruleset=ruleset).run(
        *(f"condition {one}" for one in conditions)
    )
    (preview,) = bout.send(f"{attack} {flags} --showmods").previews
    assert len(bout.run(f"{attack} {flags}").dice_asked) == dice
    assert (preview.odds == bout.view().prompts[0].odds, preview.odds.critical == 0.05) == (True, dice == 1)


def test_one_that_senses_its_invisible_attacker_can_dodge_it():
    bout = Bout(ADA, BAT | {"senses": BLINDSIGHT}).run("condition Ada invisible", "condition Bat dodging")
    assert bout.run("attack Bat --roll 18,3").attacks == [(7, "miss")]


def test_the_log_names_an_enemys_sense_to_the_dm_alone():
    bout = Bout(ADA, BAT | {"senses": BLINDSIGHT}).run("condition Ada invisible", "attack Bat --roll 2")
    assert "invisible, but blindsight makes up for it" in bout.log()[-1]
    assert not [line for line in bout.log(seat("Ada")) if "blindsight" in line]


@pytest.mark.parametrize(("senses", "prompts"), [(TRUESIGHT, [("Vesper", "opportunity")]), ("", [])])
def test_an_invisible_creature_provokes_one_who_senses_it(senses, prompts):
    bout = destiny(DRONE, vesper={"senses": senses})
    assert bout.run("condition drone invisible", "do provoke Vesper --as drone").prompts == prompts


@pytest.mark.parametrize(("senses", "dice"), [(BLINDSIGHT, 1), (TRUESIGHT, 2)])
def test_in_delvers_blindness_does_not_hinder_one_with_blindsight(senses, dice):
    bout = delvers(GHOUL | {"senses": senses}).run("condition ghoul blinded", "attack Odo --as ghoul")
    assert len(bout.dice_asked) == dice


@pytest.mark.parametrize("attack", ["attack Ada --as Bat", "attack Bat --as Ada"])
@pytest.mark.parametrize(
    ("conditions", "dice"),
    [
        (["Ada invisible", "Ada outlined"], 1),
        (["Ada invisible", "Bat seeing_invisible"], 1),
        (["Ada invisible", "Bat outlined", "Ada seeing_invisible"], 2),
        (["Bat blinded", "Ada outlined", "Bat seeing_invisible"], 2),
    ],
)
def test_an_outline_or_seeing_the_invisible_undoes_invisibility_but_not_blindness(attack, conditions, dice):
    bout = Bout(ADA, BAT).run(*(f"condition {one}" for one in conditions))
    assert len(bout.run(attack).dice_asked) == dice
