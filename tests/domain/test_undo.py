import pytest

from tests.support.creatures import HAG, PELL, RAT, WREN
from tests.support.fights import Bout, seat

ME = seat("Wren")


@pytest.fixture
def bout():
    return Bout(WREN, PELL, HAG, RAT)


@pytest.mark.parametrize(
    "line",
    [
        *(
            "next",
            "end",
            "pause",
            "resume",
            "delay",
            "ready",
            "initiative rat 25",
            "reorder rat --before Pell",
        ),
        *("add 2 rat", "remove Wren", "hide mire", "reveal mire", "wield sling", "concentrate Ward"),
        *("attack mire --weapon sling --roll 20 --damage 1,2", "save Pell,rat dex 12 --damage-roll 2d6"),
        *("damage Wren 45", "damage Wren 0", "heal Wren 3", "temp Wren 4", "condition rat prone"),
        *("clear rat prone", "roll 1d6", "spend pellet", "set rat ac 12", "setting dice auto"),
        *("scene fog --dis", "equip Wren shortbow"),
    ],
)
def test_every_accepted_command_is_one_exact_step_of_undo_and_redo(bout, line):
    before = bout.run("damage rat 1").fight
    after = bout.run(line).fight
    assert bout.run("undo").fight == before
    assert bout.run("redo").fight == after


def test_one_undo_takes_back_an_action_with_all_its_answers(bout):
    before = bout.fight
    after = bout.run(
        "save Pell,rat dex 12 --damage-roll 1d6", "answer Pell 1", "answer rat 1", "answer dm 4"
    ).fight
    assert bout.run("undo").fight == before
    assert bout.run("redo").fight == after


def test_undoing_an_answer_names_what_came_in_between(bout):
    before = bout.fight
    bout.run("attack mire", "damage rat 2", "answer Wren 2")
    assert len(bout.view().history.undo) == 2
    assert bout.run("undo").fight == before


def test_showing_modifiers_and_refusals_are_no_steps(bout):
    bout.run("damage rat 2", "attack mire --showmods").refusal("attack nobody")
    assert bout.run("undo").row("Rat").hit_points == 9


def test_undo_turn_goes_back_to_the_start_of_this_turn_then_of_the_last(bout):
    first = bout.fight
    second = bout.run("damage rat 1", "next").fight
    last = bout.run("damage rat 1", "attack mire --roll 15 --damage 1").fight
    assert bout.run("undo turn").fight == second
    assert bout.run("undo turn").fight == first
    assert bout.run("redo", "redo").fight == last


def test_a_new_action_leaves_nothing_to_redo(bout):
    assert bout.run("damage rat 1", "undo", "damage rat 2").refusal("redo").code == "not-allowed"


def test_undo_stops_at_the_encounter_as_it_was_loaded(bout):
    assert bout.run("undo").refusal("undo").code == bout.refusal("undo turn").code == "not-allowed"


def test_the_position_never_goes_back(bout):
    assert bout.run("next", "undo", "redo").summary()["position"] == 4


def test_an_undone_prompt_cannot_be_answered(bout):
    prompt = bout.run("attack mire").summary()["prompts"][0]["id"]
    assert bout.run("undo", "attack rat").refusal(f"answer Wren 5 --prompt {prompt}").code == "stale"


def test_two_people_who_press_undo_together_undo_once(bout):
    seen = bout.run("damage rat 1", "damage rat 1").summary()["position"]
    bout.send("undo", expect=seen)
    assert bout.refusal("undo", expect=seen).code == "stale"


def test_a_player_may_take_back_their_own_declaration(bout):
    before = bout.fight
    assert bout.run("attack mire --weapon sling", "undo", by=ME).fight == before


@pytest.mark.parametrize("line", ["attack mire --roll 15", "attack mire --adv --roll 2"])
def test_a_player_may_undo_nothing_rolled(bout, line):
    assert bout.run(line, by=ME).refusal("undo", ME).code == "forbidden"


def test_a_player_may_not_undo_once_something_followed(bout):
    assert bout.run("attack mire", by=ME).run("damage rat 1").refusal("undo", ME).code == "forbidden"


def test_a_player_may_not_undo_for_another_or_further(bout):
    bout.run("attack mire", by=ME)
    assert bout.refusal("undo", seat("Pell")).code == "forbidden"
    assert {bout.refusal(line, ME).code for line in ("undo turn", "undo --retract", "redo")} == {"forbidden"}


def test_undo_names_all_who_joined_together():
    bout = Bout({"name": "Rat", "hit_points": 1, "initiative": 1}, dice="auto").run("add 3 Rat")
    assert bout.view().history.undo == ("Rat 2 and 2 more join the fight",)
