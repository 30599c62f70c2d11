"""With `expect`, a command lands only while it still means what its sender meant."""

import pytest

from projections.audience import THE_DM
from tests.support.creatures import HAG, PELL, RAT, WREN, armed
from tests.support.fights import Bout, seat

PISTOL = {"name": "Pistol", "damage": "1d6", "properties": ["ranged"], "range": "30/90", "capacity": 1}
GUNNER = armed(WREN, PISTOL)
VETERAN = WREN | {"attacks_per_action": 2}
LURKER = RAT | {"name": "Lurker", "initiative": 12, "hidden": True}
MISS = "attack mire --roll 2"
WRENS, PELLS = seat("Wren"), seat("Pell")


def looking(bout, who=WRENS):
    """The keywords of a command that is given from the view that this audience has now."""
    return {"by": who, "expect": bout.timeline.position(who)}


@pytest.mark.parametrize("turns", [1, 3], ids=["in another's turn", "in its own next turn"])
@pytest.mark.parametrize(
    "line", [MISS, f"{MISS} --opportunity", "reload", "wield axe", "ready", "delay", "extra 1d6", "next"]
)
@pytest.mark.parametrize("who", [WRENS, THE_DM], ids=["player", "dm"])
def test_a_command_for_a_turn_that_has_passed_is_stale(who, line, turns):
    bout = Bout(GUNNER, PELL, HAG).run("attack mire --roll 19 --damage 1")
    view = looking(bout, who)
    assert bout.run(*["next"] * turns).refusal(line, **view).code == "stale"


@pytest.mark.parametrize(
    "line", ["damage wren 5", "heal wren 1", "spend pellet", "condition wren prone", "roll 1d6 --roll 3"]
)
def test_what_belongs_to_no_turn_lands_however_late_and_often(line):
    bout = Bout(WREN, PELL, HAG)
    view = looking(bout)
    bout.run(MISS, "spend pellet --as wren", "set wren pellet 3", "next", "next", "next")
    assert [bout.send(line, **view).seat for _ in range(3)] == [WRENS.seat] * 3


def test_the_dms_command_for_whoever_is_acting_does_not_pass_to_the_next():
    bout = Bout(WREN, PELL, HAG)
    view = looking(bout, THE_DM)
    assert bout.run("next").refusal("concentrate bless", **view).code == "stale"
    bout.send("concentrate bless --as wren", **view)
    assert (bout.conditions("Wren"), bout.conditions("Pell")) == (["concentrating"], [])


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("wren", [WREN, VETERAN, GUNNER], ids=["one attack", "two attacks", "one shot"])
def test_an_attack_that_the_dm_made_for_the_player_is_not_made_again(wren, strict):
    bout = Bout(wren, PELL, HAG, strict_actions=strict)
    view = looking(bout)
    assert bout.run(MISS).refusal(MISS, **view).code == "stale"
    bout.send("next", **view)
    assert bout.turn == (1, "Pell")


def test_nor_does_the_dm_make_again_what_the_player_has_made():
    bout = Bout(VETERAN, PELL, HAG)
    view = looking(bout, THE_DM)
    assert bout.run(MISS, by=WRENS).refusal(MISS, **view).code == "stale"


@pytest.mark.parametrize(("wren", "attacks"), [(WREN, 1), (GUNNER, 1), (VETERAN, 2)])
def test_one_view_gives_as_many_attacks_as_the_action_has_and_then_ends_the_turn(wren, attacks):
    bout = Bout(wren, PELL, HAG)
    view = looking(bout)
    for _ in range(attacks):
        bout.send(MISS, **view)
    assert bout.refusal("attack pell --roll 2", **view).code == "stale"
    bout.send("next", **view)
    assert (len(bout.attacks), bout.turn) == (attacks, (1, "Pell"))


def test_one_more_action_may_be_taken_by_a_player_who_sees_that_it_is_spent():
    bout = Bout(WREN, PELL, HAG).run(MISS)
    view = looking(bout)
    bout.run("damage mire 1").send(MISS, **view)
    assert bout.refusal(MISS, **view).code == "stale"
    assert len(bout.attacks) == 2


def test_a_second_attack_with_an_empty_weapon_is_refused_for_that():
    bout = Bout(GUNNER | {"attacks_per_action": 2}, PELL, HAG)
    view = looking(bout)
    bout.send(MISS, **view)
    assert bout.refusal(MISS, **view).code == "empty"


def test_a_bonus_action_lands_though_the_dm_has_spent_the_action():
    bout = Bout(PELL, HAG)
    view = looking(bout, PELLS)
    bout.run(MISS).send(f"{MISS} --offhand", **view)
    assert len(bout.attacks) == 2


@pytest.mark.parametrize("lines", [["undo"], ["correct 2 --cancel"], ["undo", "next", "undo"]])
def test_what_was_taken_back_meanwhile_makes_nothing_stale(lines):
    bout = Bout(WREN, PELL, HAG)
    view = looking(bout)
    bout.run(MISS, *lines).send(MISS, **view)
    assert len(bout.attacks) == 1


def test_what_was_redone_counts_again():
    bout = Bout(WREN, PELL, HAG).run(MISS, "undo")
    view = looking(bout)
    assert bout.run("redo").refusal(MISS, **view).code == "stale"


def test_a_turn_that_was_undone_has_passed_until_it_is_redone():
    bout = Bout(WREN, PELL, HAG).run("next")
    view = looking(bout, PELLS)
    assert bout.run("undo").refusal(MISS, **view).code == "stale"
    bout.run("redo").send(MISS, **view)


def test_a_turn_that_was_delayed_and_taken_up_again_is_another():
    bout = Bout(WREN, PELL, HAG)
    view = looking(bout)
    assert bout.run("delay", "act wren", "next").turn == (1, "Wren")
    assert bout.refusal(MISS, **view).code == "stale"


def test_a_pause_that_is_over_has_passed_no_turn():
    bout = Bout(WREN, PELL, HAG)
    view = looking(bout)
    bout.run("pause", "resume").send(MISS, **view)
    assert len(bout.attacks) == 1


def test_a_shared_turn_passes_for_each_who_ends_their_part():
    bout = Bout(WREN | {"group": "party"}, PELL | {"group": "party"}, HAG)
    wrens, pells, dms = looking(bout), looking(bout, PELLS), looking(bout, THE_DM)
    bout.send(MISS, **wrens)
    bout.send("next", **wrens)
    assert bout.refusal("next", **wrens).code == "stale"
    bout.send(MISS, **pells)
    bout.send("next", **dms)
    assert bout.turn == (1, "Mire Hag")


def test_a_reaction_is_taken_once_in_the_turn_that_called_for_it():
    bout = Bout(WREN, PELL, HAG).run("next", "next")
    view = looking(bout)
    bout.run("damage mire 1").send(f"{MISS} --opportunity", **view)
    assert bout.refusal(f"{MISS} --opportunity", **view).code == "stale"


@pytest.mark.parametrize("line", [f"{MISS} --opportunity", "next"])
def test_stale_does_not_tell_one_hidden_turn_from_two(line):
    def answer(*hidden_turns):
        bout = Bout(WREN, HAG, LURKER, LURKER | {"name": "Stalker"}).run("next")
        view = looking(bout)
        bout.run(*hidden_turns, "damage wren 1")
        return bout.refusal(line, **view).code if line == "next" else bout.send(line, **view).seat

    assert answer() == answer("next") != "stale"


def test_stale_does_not_tell_a_hidden_turn_from_a_pause():
    for line in ("next", "pause"):
        bout = Bout(WREN, HAG, LURKER)
        view = looking(bout)
        assert bout.run(line).refusal(f"{MISS} --opportunity", **view).code == "stale"


def test_an_answer_lands_in_any_turn_while_its_prompt_is_open():
    bout = Bout(WREN, PELL, HAG).run("save wren dex 12")
    view = looking(bout)
    bout.run("next", "next").send("answer 15", **view)
    assert bout.prompts == []


def test_an_attack_and_its_answers_may_be_given_from_one_view():
    bout = Bout(WREN, PELL, HAG)
    view = looking(bout)
    for line in ("attack mire", "answer 15", "answer 6"):
        bout.send(line, **view)
    assert bout["Mire Hag"].hit_points == 73


@pytest.mark.parametrize("also", [[], ["save wren dex 12"]], ids=["one that followed", "one that was behind"])
def test_an_answer_never_goes_to_another_prompt_than_was_meant(also):
    bout = Bout(WREN, PELL, HAG).run("attack mire", *also)
    view = looking(bout)
    assert bout.run("answer wren 15").refusal("answer 9", **view).code == "stale"


def test_extra_damage_that_the_dm_has_added_is_not_added_again():
    bout = Bout(WREN, PELL, HAG).run("attack mire --roll 19 --damage 1")
    view = looking(bout)
    assert bout.run("extra 1d6 --damage 3").refusal("extra 1d6", **view).code == "stale"


def test_a_move_belongs_to_its_turn_but_a_standing_choice_does_not():
    aiming = Bout(WREN, PELL, HAG, ruleset="destiny")
    view = looking(aiming)
    assert aiming.run("do aim").refusal("do aim", **view).code == "stale"
    choosing = Bout(WREN, PELL, HAG, ruleset="dual-ac")
    view = looking(choosing)
    assert choosing.run("next").send("do defense", **view).seat == WRENS.seat


def test_a_position_that_never_was_is_stale():
    assert Bout(WREN, HAG).refusal(MISS, by=WRENS, expect=99).code == "stale"


def test_a_typed_answer_goes_on_with_the_roll_that_has_some_of_its_faces():
    bout = Bout(WREN, PELL, HAG).run("attack mire --adv", "roll 1d20 --as pell", "answer 3", "answer 4")
    assert (bout.attacks, bout.prompts) == ([(11, "miss")], [("Pell", "roll")])
