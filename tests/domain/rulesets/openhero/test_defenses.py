"""Flux is +4, and the golem has AC 15 and 6 Power."""

import pytest

from tests.domain.rulesets.casts import FLUX, GOLEM, PLATING, SCREEN, entry, hit_points, logged, openhero
from tests.support.fights import Bout, seat

BOTH = {"defenses": [SCREEN, PLATING]}


def options(bout):
    return [prompt["options"] for prompt in bout.summary()["prompts"] if prompt["options"]]


def power(bout):
    return bout["Golem"].pools["power"]


@pytest.mark.parametrize(
    ("left", "weapon", "offered"),
    [
        (6, "ray", [["Screen", "Plating", "none"]]),
        (6, "brand", [["Plating", "none"]]),
        (3, "ray", [["Plating", "none"]]),
        (1, "ray", []),
    ],
)
def test_a_target_is_offered_the_defences_that_apply_and_that_it_can_pay_for(left, weapon, offered):
    assert options(openhero(golem=BOTH | {"power": left}).run(f"attack golem --weapon {weapon}")) == offered


def test_several_are_paid_for_before_the_roll_even_if_the_attack_then_misses():
    bout = openhero(golem=BOTH).run("attack golem", "answer golem screen,plating")
    assert (power(bout), bout.dice_asked) == (0, ["d20", "d20"])
    assert (bout.run("answer Flux 19,13").attacks, power(bout)) == ([(17, "miss")], 0)
    assert logged(
        bout, "defends with Screen (disadvantage, costs 4 power) and Plating (+3 AC, costs 2 power)."
    )
    assert logged(bout, "vs AC 18 (Base 15, Plating +3): MISS")


def test_more_than_can_be_paid_for_is_refused():
    bout = openhero(golem=BOTH | {"power": 5}).run("attack golem")
    assert bout.refusal("answer golem screen,plating").code == "not-allowed"


def test_none_costs_nothing():
    bout = openhero(golem=BOTH).run("attack golem --roll 11", "answer golem none")
    assert (bout.attacks, power(bout)) == ([(15, "hit")], 6)


def test_a_free_defence_applies_by_itself():
    bout = openhero(golem={"defenses": [PLATING | {"cost": 0}]}).run("attack golem --roll 13")
    assert (bout.attacks, bout.prompts) == ([(17, "miss")], [])


def test_a_defence_takes_no_reaction_and_is_offered_for_each_attack():
    bout = openhero(golem={"defenses": [PLATING]}).run(*["attack golem --roll 2", "answer golem plating"] * 2)
    assert (power(bout), bout.row("Golem").spent) == (2, ())


def test_a_lasting_defence_is_not_sold_twice():
    bout = openhero(golem={"defenses": [PLATING | {"lasting": True}]})
    bout.run("attack golem --roll 13", "answer golem plating", "attack golem --roll 13")
    assert (bout.attacks, bout.prompts) == ([(17, "miss")] * 2, [])


def test_one_who_cannot_act_is_not_asked():
    assert options(openhero(golem=BOTH).run("condition golem stunned", "attack golem")) == []


@pytest.mark.parametrize("public", [True, False])
def test_the_armour_class_is_public_once_the_target_has_chosen(public):
    bout = openhero(golem=BOTH, **({} if public else {"public_armor_class": False})).run("attack golem")
    assert bout.row("Golem", seat("Flux")).armor == ()
    bout.run("answer golem none")
    assert [figure.value for figure in bout.row("Golem", seat("Flux")).armor] == ["15"] * public


def test_the_players_learn_a_defences_name_but_not_its_cost_or_the_others():
    bout = openhero(golem=BOTH).run("attack golem")
    assert bout.view(seat("Flux")).prompts[0].options == ()
    assert bout.run("answer golem screen").log(seat("Flux"))[-1] == "Golem defends with Screen."
    assert bout.row("Golem", seat("Flux")).pools == ()


def test_each_target_has_a_roll_of_its_own():
    bout = openhero(GOLEM | {"name": "Idol"}).run("attack golem,idol --roll 3,4")
    assert bout.attacks == [(7, "miss"), (8, "miss")]


def test_standing_modifiers_and_those_added_while_the_attack_waits_apply():
    bout = openhero().run("scene gale --dis 2 --bonus -1", "attack golem", "modify --adv --bonus 3")
    assert len(bout.dice_asked) == 4
    assert bout.run("answer Flux 12,19,2,8").attacks == [(14, "miss")]


def test_the_table_may_hold_every_attack_for_the_dm():
    bout = openhero(hold_for_dm=True).run("attack golem --roll 9", by=seat("Flux"))
    assert (bout.prompts, bout.attacks) == ([("dm", "modifiers")], [])
    assert bout.run("modify --bonus 2", "answer dm none").attacks == [(15, "hit")]


@pytest.mark.parametrize(
    ("golem", "total"),
    [
        ({"resistances": ["energy"]}, 16),
        ({"vulnerabilities": ["energy"]}, 22),
        ({"defenses": [{"name": "Hide", "grants": "resistance"}]}, 16),
    ],
)
def test_resistance_and_vulnerability_add_a_die_and_leave_the_damage_whole(golem, total):
    bout = openhero(golem=golem).run("attack golem --roll 12,18 --damage 4,5")
    assert (bout.attacks, hit_points(bout, "Golem")) == ([(total, "hit")], 61)


@pytest.mark.parametrize(
    "golem", [{"immunities": ["energy"]}, {"defenses": [{"name": "Void", "grants": "immunity"}]}]
)
def test_against_immunity_only_a_critical_hits_for_the_rolled_damage_and_no_more(golem):
    bout = openhero(golem=golem).run("attack golem --roll 19", "attack golem --roll 20 --damage 2,3")
    assert (bout.attacks, bout.prompts, hit_points(bout, "Golem")) == (
        [(23, "miss"), (24, "critical-hit")],
        [],
        65,
    )
    assert logged(bout, "immune: only a critical hits")


@pytest.mark.parametrize("field", ["resistances", "immunities"])
def test_every_type_that_an_attack_declares_counts(field):
    flux = FLUX | {"attacks": [entry("Sleet", "1d6 impact", to_hit=4) | {"damage": "1d6 + 1d6 cold"}]}
    bout = Bout(flux, GOLEM | {field: ["cold"]}, ruleset="openhero").run("attack golem --roll 19,12")
    assert bout.attacks == [(16, "hit")]


@pytest.mark.parametrize(("field", "taken"), [("resistances", 3), ("vulnerabilities", 14), ("immunities", 0)])
def test_against_area_damage_they_give_half_double_and_none(field, taken):
    bout = openhero(golem={field: ["energy"]}).run(
        "attack golem --weapon nova --damage 3,4", "answer golem 2"
    )
    assert hit_points(bout, "Golem") == 70 - taken
