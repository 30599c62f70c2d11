import pytest

from domain.model.events import ArmorClassChosen
from tests.domain.rulesets.casts import CUTPURSE, dual_ac, hit_points, logged
from tests.support.fights import seat

ASKS = {"defense": "ask"}


def classes(bout, name="Isolde", *audience):
    return {figure.label: int(figure.value) for figure in bout.row(name, *audience).armor}


@pytest.mark.parametrize(
    ("wielded", "dodge"),
    [("sabre,gauche", 15), ("gauche,sabre", 14), ("sabre", 14), ("cosh,sabre", 11), ("sabre,cosh", 14)],
)
def test_dodge_is_eight_dexterity_the_main_hand_and_at_most_one_for_the_other(wielded, dodge):
    assert classes(dual_ac().run(f"wield {wielded} --as Isolde")) == {"dAC": dodge, "hAC": 13}


def test_with_no_wielding_the_first_two_weapons_are_in_hand():
    assert classes(dual_ac(isolde={"wielding": None}))["dAC"] == 15


def test_cover_and_effects_add_to_either_class():
    bout = dual_ac().run("condition Isolde warded --bonus 1 --to armor-class")
    assert classes(bout) == {"dAC": 16, "hAC": 14}
    assert bout.run("attack Isolde --cover half --roll 12").attacks == [(17, "miss")]


@pytest.mark.parametrize(
    ("fields", "chosen"),
    [
        ({}, "dAC"),
        ({"shield": 4}, "hAC"),
        ({"defense": "hac"}, "hAC"),
        ({"defense": "dac", "shield": 4}, "dAC"),
    ],
)
def test_a_standing_choice_asks_nothing_and_is_an_event(fields, chosen):
    bout = dual_ac(isolde=fields)
    events = bout.send("attack Isolde").events
    assert [(e.armor_class, e.standing) for e in events if isinstance(e, ArmorClassChosen)] == [
        (chosen, True)
    ]
    assert bout.prompts == [("Cutpurse", "attack")]


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("dac", "vs dAC 15 (Base 8, DEX +2, Sabre +4, Gauche +1): MISS"),
        ("hac", "vs hAC 13 (Armour 12, Shield +1): HIT"),
    ],
)
def test_one_who_asks_chooses_before_the_roll(answer, verdict):
    bout = dual_ac(isolde=ASKS).run("attack Isolde --roll 9")
    assert (bout.attacks, bout.summary()["prompts"][0]["options"]) == ([], ["dac", "hac"])
    assert logged(bout.run(f"answer {answer}", by=seat("Isolde")), verdict)


def test_equal_classes_are_no_choice():
    assert dual_ac(isolde=ASKS | {"shield": 3}).run("attack Isolde --roll 9").attacks == [(14, "miss")]


def test_a_player_changes_the_standing_choice_out_of_turn_and_sees_that_it_is_taken():
    bout = dual_ac().run("do defense --option hac", by=seat("Isolde"))
    assert bout.log(seat("Isolde"))[-1] == "Isolde makes a standing choice of AC: always trust the armour."
    assert bout.run("attack Isolde --roll 9").attacks == [(14, "hit")]


def test_with_no_hard_class_the_dm_rules():
    bout = dual_ac(isolde={"armor_class": None, "shield": None}).run("attack Isolde --roll 12")
    assert bout.prompts == [("dm", "verdict")]


def test_a_natural_twenty_always_hits_and_doubles_the_dice_but_not_the_modifier():
    bout = dual_ac(isolde={"shield": 30}).run("attack Isolde --roll 20 --damage 2,4")
    assert (bout.attacks, hit_points(bout, "Isolde")) == ([(25, "critical-hit")], 19)


@pytest.mark.parametrize(
    ("settings", "bonus", "outcome"),
    [({}, 9, "hit"), ({}, 8, "miss"), ({"natural_one_misses": True}, 9, "critical-miss")],
)
def test_a_natural_one_is_just_a_low_roll_unless_the_table_says_otherwise(settings, bonus, outcome):
    assert dual_ac(**settings).run(f"attack Isolde --roll 1 --bonus {bonus}").attacks == [
        (6 + bonus, outcome)
    ]


def test_the_prompt_leaves_out_a_secret_bonus():
    bout = dual_ac(isolde=ASKS).run(
        "condition Isolde hexed --secret --bonus -2 --to armor-class", "attack Isolde"
    )
    assert [option.label for option in bout.view(seat("Isolde")).prompts[0].options] == ["dAC 15", "hAC 13"]


def test_an_enemys_classes_and_its_choice_are_secret():
    bout = dual_ac(CUTPURSE | ASKS).run("attack cutpurse --as Isolde --roll 3")
    assert bout.view(seat("Isolde")).prompts[0].options == ()
    bout.run("answer cutpurse hac")
    assert not logged(bout, "AC", seat("Isolde"))
    assert classes(bout, "Cutpurse", seat("Isolde")) == {}
