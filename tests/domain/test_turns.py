import pytest

from domain.refusal import Refusal
from tests.support.creatures import HAG, PELL, RAT, WREN, unrolled
from tests.support.fights import Bout, seat

PACK = RAT | {"count": 3, "group": True}


def order(bout):
    return [row["name"] for row in bout.summary()["combatants"]]


def coming(bout, turns):
    return [bout.run("next").turn for _ in range(turns)]


@pytest.fixture
def bout():
    return Bout(RAT, HAG, PELL, WREN)


def test_turns_go_from_the_highest_initiative_down_and_round_again(bout):
    assert [bout.turn, *coming(bout, 4)] == [
        (1, "Wren"),
        (1, "Pell"),
        (1, "Mire Hag"),
        (1, "Rat"),
        (2, "Wren"),
    ]


def test_initiative_is_a_d20_plus_dexterity_and_everyone_is_asked_at_once():
    bout = Bout(unrolled(WREN), unrolled(PELL))
    assert bout.prompts == [("Wren", "initiative"), ("Pell", "initiative")]
    bout.run("answer Pell 10", "answer Wren 11")
    assert (bout.row("Pell").initiative, bout.row("Wren").initiative, bout.turn) == (13, 12, (1, "Pell"))


def test_ties_go_to_the_higher_bonus_then_to_players():
    nimble_rat = RAT | {"abilities": {"dexterity": 12}}
    bout = Bout(*(creature | {"initiative": 10} for creature in (nimble_rat, WREN, HAG)))
    assert order(bout) == ["Mire Hag", "Wren", "Rat"]


def test_the_dm_can_drag(bout):
    assert order(bout.run("reorder rat --before Pell")) == ["Wren", "Rat", "Pell", "Mire Hag"]
    assert order(bout.run("reorder Pell")) == ["Wren", "Rat", "Mire Hag", "Pell"]


def test_a_typed_initiative_settles_its_prompt():
    bout = Bout(unrolled(WREN), HAG).run("initiative Wren 12")
    assert (bout.prompts, bout.turn) == ([], (1, "Wren"))


def test_an_initiative_typed_before_the_start_is_kept():
    bout = Bout(WREN, HAG, start=False).run("initiative Wren 2", "start")
    assert order(bout) == ["Mire Hag", "Wren"]


def test_a_cancelled_initiative_leaves_nobody_without_a_turn():
    assert Bout(unrolled(PELL), HAG).run("cancel Pell").turn == (1, "Pell")


def test_no_round_begins_while_nobody_has_an_initiative():
    bout = Bout(unrolled(WREN), unrolled(HAG), dice="manual")
    with pytest.raises(Refusal, match="waits for the initiative of Wren and Mire Hag"):
        bout.run("next")
    turn = bout.run("next --force").view().turn
    assert (turn.round, turn.name) == (1, order(bout)[0])


def test_one_who_rolls_initiative_late_still_acts_in_that_round():
    bout = Bout(unrolled(WREN), HAG, RAT).run("next", "answer Wren 19")
    assert [bout.turn, *coming(bout, 2)] == [(1, "Mire Hag"), (1, "Wren"), (1, "Rat")]


def test_a_group_rolls_once_and_shares_a_turn():
    bout = Bout(WREN, unrolled(PACK))
    assert len(bout.prompts) == 1
    assert len(bout.run("answer rat_1 3", "next").view().turn.acting) == 3
    assert coming(bout, 1) == [(2, "Wren")]


def test_a_group_keeps_its_turn_until_the_last_member_is_removed():
    bout = Bout(WREN, PACK).run("next", "remove rat_1")
    assert bout.turn == (1, "Rat 2")
    assert bout.run("remove rat_2,rat_3").turn == (2, "Wren")


def test_a_group_whose_roller_leaves_still_gets_a_place():
    bout = Bout(WREN, unrolled(PACK)).run("remove rat_1", "answer rat_2 20")
    assert bout.turn == (1, "Rat 2")


def test_joining_a_group_that_has_acted_gives_it_no_second_turn():
    bout = Bout(WREN, PACK | {"initiative": 20}).run("next", "add rat", "next")
    assert [row.name for row in bout.view().combatants if row.id in bout.view().turn.acting] == ["Rat 4"]


def test_players_who_share_a_turn_each_end_their_own_part():
    bout = Bout(WREN | {"group": "party"}, PELL | {"group": "party"}, HAG)
    assert bout.run("next", by=seat("Wren")).turn == (1, "Pell")
    assert bout.run("next", by=seat("Pell")).turn == (1, "Mire Hag")


def test_the_surprised_neither_act_nor_react_until_their_first_turn_ends():
    bout = Bout(WREN, HAG | {"surprised": True})
    assert bout.refusal("enemy mire attack Wren --opportunity").code == "not-allowed"
    assert bout.run("next").refusal("attack Wren").code == "not-allowed"
    assert bout.run("next", "enemy mire attack Wren --opportunity --roll 2").attacks == [(8, "miss")]


def test_one_who_delays_and_never_asks_goes_last(bout):
    assert bout.run("delay").turn == (1, "Pell")
    assert coming(bout, 4) == [(1, "Mire Hag"), (1, "Rat"), (1, "Wren"), (2, "Wren")]


def test_one_who_delayed_goes_next_on_asking_and_keeps_that_place(bout):
    bout.run("delay", "act Wren")
    assert coming(bout, 5) == [(1, "Wren"), (1, "Mire Hag"), (1, "Rat"), (2, "Pell"), (2, "Wren")]


def test_a_delay_gives_no_second_action_and_no_second_death_save():
    assert Bout(WREN, HAG).run("attack mire --roll 2", "delay", "next").row("Wren").spent == ("action",)
    assert (
        Bout(WREN, PELL, HAG).run("damage Pell 24", "next", "answer Pell 12", "delay", "next").prompts == []
    )


def test_one_who_is_removed_while_delaying_is_passed_over():
    assert Bout(WREN, HAG).run("delay", "act", "remove Wren", "next").turn == (2, "Mire Hag")


def test_a_readied_attack_takes_the_action_then_the_reaction(bout):
    bout.run("ready if she moves", "next", "attack mire --roll 2", by=seat("Wren"))
    assert (bout.row("Wren").spent, bout.conditions("Wren")) == (("action", "reaction"), [])


def test_a_readied_action_lapses_at_the_next_turn():
    assert Bout(WREN, HAG).run("ready", "next", "next").conditions("Wren") == []


@pytest.mark.parametrize("line", ["initiative Wren 1", "reorder Wren", "set Wren initiative 7"])
def test_whoever_has_acted_waits_for_the_next_round(bout, line):
    bout.run("next", line)
    assert coming(bout, 3) == [(1, "Mire Hag"), (1, "Rat"), (2, "Pell")]


def test_moving_ahead_of_the_present_turn_skips_nobody(bout):
    bout.run("next", "initiative rat 30")
    assert coming(bout, 3) == [(1, "Rat"), (1, "Mire Hag"), (2, "Rat")]


def test_moving_whoever_is_acting_skips_nobody(bout):
    assert bout.run("initiative Wren 8").turn == (1, "Wren")
    assert coming(bout, 4) == [(1, "Pell"), (1, "Mire Hag"), (1, "Rat"), (2, "Pell")]


def test_removing_whoever_is_acting_passes_the_turn_on(bout):
    assert bout.run("remove Wren,Pell").turn == (1, "Mire Hag")
    assert bout.run("remove rat").turn == (1, "Mire Hag")
    assert bout.run("remove mire").turn == (2, "dm")


def test_defeated_enemies_are_skipped_until_healed(bout):
    assert bout.run("damage mire 83", "next", "next").turn == (1, "Rat")
    bout.run("heal mire 1")
    assert coming(bout, 3) == [(2, "Wren"), (2, "Pell"), (2, "Mire Hag")]


def test_reinforcements_wait_outside_the_order():
    bout = Bout(WREN, RAT | {"count": 2, "reinforcement": True})
    assert (order(bout), coming(bout, 1)) == (["Wren"], [(2, "Wren")])
    assert bout.refusal("attack rat_1").code == "not-allowed"
    assert (order(bout.run("add 1 rat")), coming(bout, 1)) == (["Wren", "Rat 1"], [(2, "Rat 1")])


def test_a_reinforcement_cannot_be_caught_in_an_area_before_it_arrives():
    bout = Bout(WREN, RAT | {"reinforcement": True})
    assert bout.refusal("save rat dex 12 --damage-roll 2d6").code == "not-allowed"


def test_a_number_is_never_reused_or_changed():
    bout = Bout(WREN, RAT | {"count": 3}).run("remove rat_1,rat_3", "add 2 rat")
    assert order(bout) == ["Wren", "Rat 2", "Rat 4", "Rat 5"]


def test_open_prompts_never_block_next(bout):
    bout.run("attack mire", "next", "next", "answer Wren 12", "answer Wren 1")
    assert (bout.turn, bout.row("Mire Hag").hit_points) == ((1, "Mire Hag"), 78)


def test_a_fight_starts_once_and_ends_once(bout):
    assert bout.refusal("start").code == "not-allowed"
    assert bout.run("attack mire", "end").prompts == []
    assert bout.refusal("next").code == bout.refusal("end").code == "not-allowed"


def test_two_people_who_press_next_together_skip_nobody(bout):
    seen = bout.summary()["position"]
    bout.run("damage rat 1").send("next", expect=seen)
    assert bout.refusal("next", expect=seen).code == "stale"


def test_a_group_is_placed_beside_a_member_that_has_left():
    bout = Bout(WREN, RAT | {"count": 3, "group": True}).run(
        "remove rat_3", "initiative rat_1 7", "initiative rat_2 25"
    )
    assert [combatant["name"] for combatant in bout.summary()["combatants"]] == ["Rat 1", "Rat 2", "Wren"]
