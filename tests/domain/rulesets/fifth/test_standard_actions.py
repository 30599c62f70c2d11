"""The actions that everyone has, and healing potions."""

import pytest

from tests.support.characters import hero
from tests.support.creatures import HAG, PELL, RAT, WREN
from tests.support.fights import Bout, seat
from tests.support.spell_fights import duel

BOTH = pytest.mark.parametrize("edition", ["2014", "2024"])
TWICE = WREN | {"attacks_per_action": 2}


def offered(bout, name):
    row = bout.row(name)
    return [button.name for button in (*row.granted, *row.carried)]


@BOTH
@pytest.mark.parametrize("action", ["dash", "disengage", "dodge", "hide", "help pell"])
def test_a_standard_action_takes_the_action(edition, action):
    assert Bout(WREN, PELL, edition=edition).run(f"do {action}", by=seat("Wren"))["Wren"].spent == {"action"}


def test_a_dodge_lasts_until_the_dodgers_next_turn():
    bout = Bout(WREN, HAG).run("do dodge", "next", "attack wren")
    assert bout.dice_asked == ["d20", "d20"]
    assert bout.run("next").conditions("Wren") == []


@pytest.mark.parametrize("named", ["pell", "mire"])
def test_help_gives_one_attack_advantage_whether_the_friend_or_the_foe_is_named(named):
    bout = Bout(WREN, PELL, HAG).run(f"do help {named}", "next", "attack mire")
    assert bout.dice_asked == ["d20", "d20"]
    assert bout.run("answer pell 1,2", "attack mire").dice_asked == ["d20"]


@BOTH
def test_one_who_hides_has_advantage_on_one_attack(edition):
    bout = Bout(PELL, HAG, edition=edition).run("do hide --roll 12", by=seat("Pell")).run("attack mire")
    assert bout.dice_asked == ["d20", "d20"]
    assert bout.run("answer pell 1,2").conditions("Pell") == []


def test_in_the_2024_rules_hiding_takes_a_check_of_15():
    assert Bout(PELL, edition="2024").run("do hide --roll 11").conditions("Pell") == []


@BOTH
def test_an_unarmed_strike_is_one_attack_for_one_plus_strength(edition):
    bout = Bout(TWICE, HAG, edition=edition).run("do unarmed mire --roll 10")
    assert (bout.attacks, bout["Mire Hag"].hit_points, bout["Wren"].attacks_left) == ([(17, "hit")], 78, 1)


@pytest.mark.parametrize(("face", "conditions"), [(11, ["grappled"]), (12, [])])
def test_a_2014_grapple_is_a_contest_that_the_target_meets_with_its_better_skill_and_wins_on_a_tie(
    face, conditions
):
    bout = Bout(TWICE, HAG).run("do grapple mire", "answer 10", by=seat("Wren")).run(f"answer mire {face}")
    assert "Acrobatics check for Mire Hag (Grapple, DC 14)." in bout.log()
    assert (bout.conditions("Mire Hag"), bout["Wren"].attacks_left) == (conditions, 1)


def test_a_contest_is_previewed_with_no_dc():
    (preview,) = Bout(WREN, HAG).send("do grapple mire --showmods").previews
    assert preview.text == "Grapple on Mire Hag: Contest Athletics"


def test_a_player_cannot_roll_the_other_side_of_a_contest():
    assert Bout(WREN, HAG).refusal("do grapple mire --roll 10,1", seat("Wren")).code == "invalid"


@pytest.mark.parametrize(("faces", "conditions"), [("12,10", ["grappled"]), ("13,10", [])])
def test_a_2014_escape_is_a_contest_with_the_grappler(faces, conditions):
    bout = Bout(WREN, HAG).run("do grapple mire --roll 20,1", "next")
    assert (offered(bout, "Mire Hag"), offered(bout, "Wren")) == (["Escape"], [])
    assert bout.run(f"do escape --roll {faces}").conditions("Mire Hag") == conditions


def test_a_2024_grapple_is_a_save_and_its_dc_is_that_of_the_escape():
    bout = Bout(WREN, HAG, edition="2024").run("do grapple mire --roll 12", "next", "do escape --roll 12")
    assert "Dexterity save for Mire Hag (Grapple, DC 15)." in bout.log()
    assert bout.conditions("Mire Hag") == ["grappled"]
    assert bout.run("do escape --roll 13").conditions("Mire Hag") == []


@pytest.mark.parametrize(("edition", "faces"), [("2014", "20,1"), ("2024", "1")])
def test_a_shove_knocks_down_or_pushes_away_one_that_is_not_too_large(edition, faces):
    bout = Bout(WREN, HAG | {"size": "large"}, RAT | {"size": "huge"}, edition=edition)
    assert bout.run(f"do shove mire --option away --roll {faces}").conditions("Mire Hag") == []
    assert bout.run(f"do shove mire --roll {faces}").conditions("Mire Hag") == ["prone"]
    assert bout.refusal("do shove rat").code == "not-allowed"


def test_an_escape_needs_something_to_escape():
    assert Bout(WREN).refusal("do escape").message == "Wren is not grappled."


def test_first_aid_stabilises_the_dying_on_a_medicine_check_of_10():
    bout = Bout(WREN, PELL)
    assert bout.refusal("do stabilise pell").code == "not-allowed"
    assert "stable" not in bout.run("damage pell 24", "do stabilise pell --roll 9").conditions("Pell")
    bout.run("do stabilize pell --roll 10", by=seat("Wren"))
    assert ("stable" in bout.conditions("Pell"), bout.conditions("Wren")) == (True, [])


@pytest.mark.parametrize(("edition", "takes"), [("2014", "action"), ("2024", "bonus-action")])
def test_a_potion_is_offered_to_whoever_carries_one_and_is_used_up(edition, takes):
    bout = Bout(WREN, PELL, edition=edition).run("damage wren 20")
    assert bout.refusal("do potion_of_healing").code == "no-supply"
    bout.run("equip wren potion_of_healing")
    assert (offered(bout, "Wren"), offered(bout, "Pell")) == (["Potion of Healing"], [])
    bout.run("do potion --damage 1,2", by=seat("Wren"))
    assert (bout["Wren"].hit_points, bout["Wren"].spent) == (25, {takes})
    assert bout.refusal("do potion").code == "no-supply"


@pytest.mark.parametrize(
    ("supply", "healed"),
    [
        ("healing potions", 4),
        ("Potion of Healing (greater)", 8),
        ("superior healing potion", 16),
        ("Potion of Supreme Healing", 30),
    ],
)
def test_a_potion_can_be_given_to_the_fallen_however_its_supply_is_worded(supply, healed):
    bout = Bout(WREN | {"supplies": {supply: 2}}, PELL | {"hit_points": 50}).run("damage pell 50")
    bout.chance.faces += [1] * 10
    bout.run("do potion pell --dice auto")
    assert (bout["Pell"].hit_points, bout["Wren"].supplies) == (healed, {supply: 1})


def test_the_largest_hit_dice_are_spent_first():
    bout = Bout(hero("sorcerer 3, paladin 2"), start=False).run("damage ash 50")
    bout.run("do hit_dice --damage 10", "do hit_dice --amount 2 --damage 9,5", by=seat("Ash"))
    assert (bout["Ash"].hit_points, bout["Ash"].pools["hit_dice"]) == (40, 2)
    assert "Ash uses Hit Dice (d10 and d6)." in bout.log()
    assert bout.refusal("do hit_dice --amount 3", seat("Ash")).code == "no-supply"
    assert bout.run("do hit_dice --amount 2", by=seat("Ash")).dice_asked == ["d6", "d6"]


@pytest.mark.parametrize("action", ["grapple thug", "shove thug", "hide"])
@pytest.mark.parametrize(("edge", "total"), [("--adv", 17), ("--dis", 4)])
def test_the_users_own_check_can_have_advantage(action, edge, total):
    bout = duel(ilsa={"abilities": {}}).run(f"do {action} {edge}", "answer ilsa 4,17")
    assert any(f"{total}" in line and "given" in line for line in bout.log())
    assert total in [line.total for entry in bout.view().log for line in entry.lines]
