"""The setting `edition` chooses the conditions' rules."""

import pytest

from domain.model import events as e
from projections.audience import THE_TABLE
from tests.support.fights import Bout

TOR = {
    "name": "Tor",
    "side": "players",
    "initiative": 20,
    "armor_class": 10,
    "hit_points": 200,
    "attacks": [{"name": "Blade", "to_hit": 5, "damage": "4", "damage_type": "slashing"}],
}
OGRE = {"name": "Ogre", "initiative": 10, "armor_class": 11, "hit_points": 90}
RAT = {"name": "Rat", "initiative": 5, "armor_class": 11, "hit_points": 90}


def fight(edition, *combatants, **more):
    return Bout(*combatants or (TOR, OGRE, RAT), edition=edition, **more)


def dice_asked(bout):
    (prompt,) = bout.fight.prompts.values()
    return prompt.dice


@pytest.mark.parametrize(("edition", "dice", "bonus"), [("2014", (20, 20), 5), ("2024", (20,), -1)])
def test_three_levels_of_exhaustion_give_disadvantage_in_2014_and_take_6_in_2024(edition, dice, bonus):
    bout = fight(edition).run("condition Tor exhaustion 3", "attack Ogre")
    (prompt,) = bout.fight.prompts.values()
    assert (prompt.dice, sum(term.number for term in prompt.plan.terms)) == (dice, bonus)


@pytest.mark.parametrize(("edition", "left"), [("2014", 100), ("2024", 200)])
def test_exhaustion_halves_hit_points_only_in_2014(edition, left):
    assert fight(edition).run("condition Tor exhaustion 4")["Tor"].hit_points == left


@pytest.mark.parametrize("edition", ["2014", "2024"])
def test_the_sixth_level_of_exhaustion_kills(edition):
    assert fight(edition).run("condition Tor exhaustion 6")["Tor"].has("dead")


def test_secret_levels_of_exhaustion_are_not_named_to_the_players():
    bout = fight("2024").run("condition Tor exhaustion 2 --secret", "attack Ogre --roll 10")
    assert "Exhaustion" in " ".join(bout.log())
    assert "xhaustion" not in " ".join(bout.log(THE_TABLE))


@pytest.mark.parametrize(
    ("edition", "target", "dice"),
    [("2014", "Rat", (20,)), ("2024", "Rat", (20, 20)), ("2024", "Ogre", (20,))],
)
def test_in_2024_the_grappled_have_disadvantage_against_all_but_the_grappler(edition, target, dice):
    assert dice_asked(fight(edition).run("condition Tor grappled --as Ogre", f"attack {target}")) == dice


@pytest.mark.parametrize(("edition", "dc"), [("2014", 40), ("2024", 30)])
def test_the_dc_of_concentration_is_at_most_30_in_2024(edition, dc):
    events = fight(edition).run("concentrate ward").send("damage Tor 80").events
    assert [event.call.dc for event in events if isinstance(event, e.SavesCalled)] == [dc]


@pytest.mark.parametrize(("edition", "left"), [("2014", 90), ("2024", 85)])
def test_the_petrified_only_resist_poison_in_2024(edition, left):
    assert fight(edition).run("condition Ogre petrified", "damage Ogre 10 poison")["Ogre"].hit_points == left


def test_in_2024_surprise_costs_initiative_and_no_turn():
    bout = fight("2024", TOR | {"initiative": None, "surprised": True}, OGRE)
    assert dice_asked(bout) == (20, 20)
    assert bout.run("answer Tor 18,15", "attack Ogre --roll 10")["Ogre"].hit_points == 86
    assert not bout["Tor"].has("surprised")


def test_in_2014_the_surprised_lose_their_turn():
    assert fight("2014", TOR | {"surprised": True}, OGRE).refusal("attack Ogre").code == "not-allowed"


@pytest.mark.parametrize(("condition", "initiative"), [("invisible", 15), ("stunned", 3)])
def test_in_2024_conditions_change_initiative(condition, initiative):
    bout = fight("2024", TOR | {"initiative": None}, OGRE, start=False)
    assert bout.run(f"condition Tor {condition}", "start", "answer Tor 3,15")["Tor"].initiative == initiative


def test_changing_the_edition_changes_the_rules_at_once_and_can_be_undone():
    bout = fight("2014").run("condition Tor grappled --as Ogre", "setting edition 2024", "attack Rat")
    assert dice_asked(bout) == (20, 20)
    assert dice_asked(bout.run("undo", "undo", "attack Rat")) == (20,)


@pytest.mark.parametrize(("edition", "most"), [("2014", 150), ("2024", 200)])
def test_a_long_rest_restores_a_lowered_maximum_in_2024(edition, most):
    tor = fight(edition).run("set Tor max_hp 150", "end", "rest long")["Tor"]
    assert (tor.max_hit_points, tor.hit_points) == (most, most)


@pytest.mark.parametrize(("edition", "left"), [("2014", 3), ("2024", 7)])
def test_a_long_rest_gives_back_half_the_hit_dice_in_2014_and_all_in_2024(edition, left):
    bout = fight(edition, TOR | {"classes": {"fighter": 7}}, start=False)
    assert bout.run("spend hit_dice 7 --as Tor", "rest long")["Tor"].pools["hit_dice"] == left
