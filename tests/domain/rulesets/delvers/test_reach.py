"""Odo's glaive has reach 4, and a ghoul's claw 2."""

import pytest

from tests.domain.rulesets.casts import GHOUL, WARDEN, delvers, entry, hit_points, logged
from tests.support.fights import seat

CHARGE = "attack Odo --as ghoul --charge --roll 12 --damage 5"
ASKED = [("Odo", "first-strike")]


@pytest.mark.parametrize(("flag", "asked"), [("--approach", True), ("--charge", True), ("", False)])
def test_the_defender_is_asked_only_when_the_attacker_moves_in(flag, asked):
    assert (delvers().run(f"attack Odo --as ghoul {flag}").prompts == ASKED) == asked


@pytest.mark.parametrize(("reach", "asked"), [(3, True), (4, False), (5, False)])
def test_the_defenders_weapon_must_be_longer(reach, asked):
    ghoul = GHOUL | {"attacks": [entry("Claw", "1d6 slashing", to_hit=3, reach=reach)]}
    assert (delvers(ghoul).run(CHARGE).prompts == ASKED) == asked


@pytest.mark.parametrize(
    "line",
    [
        "wield stiletto",
        "wield bow",
        "condition Odo engaged",
        "condition Odo stunned",
        "attack ghoul --opportunity --roll 2",
        "attack warden --roll 2",
        "attack Odo --as warden --roll 2",
    ],
)
def test_there_is_no_first_strike_with_a_short_weapon_no_reaction_or_while_engaged(line):
    bout = delvers().run(line, CHARGE)
    assert (bout.prompts, hit_points(bout, "Odo")) == ([], 17)


def test_an_empty_weapon_is_not_offered():
    lance = entry("Lance", "1d8 fire", reach=5, capacity=1)
    assert delvers(odo={"attacks": [lance]}).run("set Odo lance 0", CHARGE).prompts == []


@pytest.mark.parametrize(
    ("lines", "settings", "engaged"),
    [
        (["next"] * 3, {}, True),
        (["next"] * 6, {}, False),
        (["next"] * 3, {"engaged_rounds": 1}, False),
        (["damage warden 50"], {}, False),
        (["remove warden"], {}, False),
    ],
)
def test_trading_blows_engages_this_round_and_the_next_while_the_other_stands(lines, settings, engaged):
    bout = delvers(**settings).run("attack warden --roll 2", *lines, CHARGE)
    assert bout.prompts == ([] if engaged else ASKED)


def test_blows_traded_with_the_attacker_itself_do_not_engage():
    assert delvers().run("attack ghoul --roll 2", CHARGE).prompts == ASKED


def test_the_strike_costs_the_reaction_and_is_resolved_before_the_attack():
    bout = delvers().run(CHARGE).run("answer strike", "answer 8", "answer 3", by=seat("Odo"))
    assert (bout.attacks, hit_points(bout, "Ghoul", "Odo")) == ([(12, "hit"), (15, "hit")], (35, 17))
    assert bout.row("Odo").spent == ("reaction",)
    assert logged(bout, "Odo strikes first, with the longer reach.")


def test_a_first_strike_that_fells_a_charging_attacker_ends_its_attack():
    bout = delvers(GHOUL | {"hit_points": 5}).run(CHARGE, "answer Odo strike", "answer Odo 8", "answer Odo 3")
    assert (bout.attacks, bout.prompts, hit_points(bout, "Odo")) == ([(12, "hit")], [], 22)
    assert bout.log()[-1] == "The attack is called off."


def test_letting_them_come_costs_nothing():
    bout = delvers().run(CHARGE, "answer Odo none")
    assert (hit_points(bout, "Odo"), bout.row("Odo").spent) == (17, ())


def test_an_attacker_that_stays_hidden_meets_no_first_strike():
    assert delvers(GHOUL | {"hidden": True}).run(f"{CHARGE} --stay-hidden").prompts == []


def test_the_players_do_not_learn_that_an_enemy_held_back():
    warden = WARDEN | {"attacks": [entry("Halberd", "1d10 slashing", reach=6)]}
    bout = delvers(warden).run("attack warden --approach --roll 2", "answer warden none")
    assert (logged(bout, "lets the attacker"), logged(bout, "lets the attacker", seat("Odo"))) == (
        True,
        False,
    )


@pytest.mark.parametrize(
    "flags", ["--weapon bow --approach", "--weapon bow --charge", "--weapon flask --charge"]
)
def test_only_a_melee_attack_moves_in(flags):
    assert delvers().refusal(f"attack ghoul {flags}").code == "not-allowed"
