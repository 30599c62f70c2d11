from projections.audience import THE_DM, THE_TABLE
from projections.updates.viewer import Viewer
from tests.support.creatures import HAG, PELL, RAT, WREN
from tests.support.fights import Bout, seat

GOBLINS = {"name": "Goblin", "count": 2, "initiative": 3, "armor_class": 12, "hit_points": 20}


def fight(*more, **settings):
    return Bout(WREN, PELL, HAG, GOBLINS, *more, **settings)


def hit_points(bout, *names):
    return [bout[name].hit_points for name in names]


def line(bout, text):
    """Runs a command, and gives its position in the DM's log."""
    return bout.send(text).number


def test_the_wrong_goblin_is_put_right_and_what_followed_stays():
    bout = fight()
    wrong = line(bout, "attack goblin_1 --roll 10 --damage 5")
    bout.run("next", "damage goblin_1 2", f"correct {wrong} --target goblin_2")
    assert hit_points(bout, "Goblin 1", "Goblin 2") == [18, 11]
    assert bout.turn == (1, "Pell")
    assert [(a["target"], a["total"]) for a in bout.summary()["attacks"]] == [("Goblin 2", 17)]
    assert f"Correction of line {wrong}: it was meant for Goblin 2, not Goblin 1." in bout.log()


def test_a_correction_can_itself_be_undone_and_redone():
    bout = fight()
    wrong = line(bout, "attack goblin_1 --roll 10 --damage 5")
    before = bout.fight
    after = bout.run(f"correct {wrong} --target goblin_2").fight
    assert bout.run("undo").fight == before
    assert [a["target"] for a in bout.summary()["attacks"]] == ["Goblin 1"]
    assert bout.run("redo").fight == after


def test_the_same_roll_is_judged_against_the_new_targets_armour():
    bout = fight()
    wrong = line(bout, "attack goblin_1 --roll 6 --damage 5")
    bout.run(f"correct {wrong} --target mire")
    assert bout.attacks == [(13, "miss")]
    assert hit_points(bout, "Goblin 1", "Mire Hag") == [20, 83]


def test_a_miss_that_hits_its_new_target_asks_for_damage_and_pays_nothing_twice():
    bout = fight()
    wrong = line(bout, "attack mire --weapon sling --roll 9")
    bout.run(f"correct {wrong} --target goblin_1")
    assert bout.prompts == [("Wren", "damage")]
    assert hit_points(bout.run("answer wren 3"), "Goblin 1") == [16]
    assert bout["Wren"].supplies == {"pellet": 2}


def test_answers_and_added_damage_move_with_their_attack():
    bout = fight()
    bout.run("attack goblin_1", "answer wren 10")
    answer = line(bout, "answer wren 2")
    bout.run("extra 1d6 --damage 3", f"correct {answer} --target goblin_2")
    assert hit_points(bout, "Goblin 1", "Goblin 2") == [20, 11]


def test_the_servers_dice_are_not_rolled_again():
    bout = fight(dice="auto")
    bout.chance.faces = [15, 7, 1, 1]
    wrong = line(bout, "attack goblin_1")
    bout.run(f"correct {wrong} --target goblin_2")
    assert hit_points(bout, "Goblin 1", "Goblin 2") == [20, 9]
    assert not any("real dice" in text for text in bout.log())


def test_the_new_target_resists_by_its_own_rules():
    bout = fight(RAT | {"hit_points": 30, "resistances": ["fire"]})
    wrong = line(bout, "damage goblin_1 9 fire")
    assert hit_points(bout.run(f"correct {wrong} --target rat"), "Goblin 1", "Rat") == [20, 26]
    assert hit_points(bout.run(f"correct {wrong} --target goblin_2"), "Rat", "Goblin 2") == [30, 11]


def test_damage_is_given_back_to_the_pools_that_lost_it():
    bout = fight().run("temp wren 5")
    wrong = line(bout, "damage wren 8")
    bout.run(f"correct {wrong} --cancel")
    assert (bout["Wren"].hit_points, bout["Wren"].temp_hit_points) == (40, 5)


def test_a_smaller_amount_gives_back_hit_points_before_temporary_ones():
    bout = fight().run("temp wren 5")
    wrong = line(bout, "damage wren 8")
    bout.run(f"correct {wrong} --amount 4")
    assert (bout["Wren"].hit_points, bout["Wren"].temp_hit_points) == (40, 1)


def test_an_amount_can_be_corrected_again_and_again():
    bout = fight()
    wrong = line(bout, "damage mire 17")
    assert [hit_points(bout.run(f"correct {wrong} --amount {n}"), "Mire Hag")[0] for n in (7, 30, 1)] == [
        76,
        53,
        82,
    ]


def test_healing_is_corrected_too():
    bout = fight().run("damage wren 20", "damage pell 20")
    wrong = line(bout, "heal wren 9")
    assert hit_points(bout.run(f"correct {wrong} --amount 6"), "Wren") == [26]
    assert hit_points(bout.run(f"correct {wrong} --target pell"), "Wren", "Pell") == [20, 10]


def test_what_was_healed_since_is_not_given_back_above_the_maximum():
    bout = fight()
    wrong = line(bout, "damage wren 10")
    assert hit_points(bout.run("heal wren 8", f"correct {wrong} --cancel"), "Wren") == [40]


def test_cancelling_gives_back_the_shot_and_the_action():
    bout = fight()
    wrong = line(bout, "attack goblin_1 --weapon sling --roll 15 --damage 3")
    bout.run("damage mire 1", f"correct {wrong} --cancel")
    assert (bout["Wren"].supplies, bout["Wren"].spent, bout.attacks) == ({"pellet": 3}, frozenset(), [])
    assert hit_points(bout, "Goblin 1", "Mire Hag") == [20, 82]
    assert bout.refusal(f"correct {wrong} --cancel").code == "not-allowed"
    assert bout.refusal("extra 1d6").code == "not-allowed"


def test_a_condition_moves_to_the_right_target_with_its_duration():
    bout = fight()
    wrong = line(bout, "condition goblin_1 frightened --until end:Pell")
    bout.run(f"correct {wrong} --target goblin_2")
    assert (bout.conditions("Goblin 1"), bout.conditions("Goblin 2")) == ([], ["frightened"])
    assert bout.run("next", "next").conditions("Goblin 2") == []


def test_of_an_area_one_target_is_changed_and_the_new_one_saves_for_itself():
    bout = fight()
    wrong = line(bout, "save goblin_1,mire dex 14 --damage-roll 2d6 --half --roll 2,3 --damage 5,6")
    assert "--of" in bout.refusal(f"correct {wrong} --target goblin_2").message
    bout.run(f"correct {wrong} --of goblin_1 --target goblin_2", "answer goblin_2 18")
    assert hit_points(bout, "Goblin 1", "Goblin 2", "Mire Hag") == [20, 15, 72]


def test_a_death_is_put_to_the_dm_and_never_guessed():
    for answer, left in (("yes", 20), ("none", 0)):
        bout = fight()
        wrong = line(bout, "damage goblin_1 25")
        bout.run(f"correct {wrong} --cancel")
        assert (bout.prompts, hit_points(bout, "Goblin 1")) == ([("dm", "knock-on")], [0])
        assert hit_points(bout.run(f"answer dm {answer}"), "Goblin 1") == [left]


def test_a_character_who_is_brought_back_wakes_and_stands():
    bout = fight()
    wrong = line(bout, "damage pell 60")
    bout.run(f"correct {wrong} --amount 6", "answer dm yes")
    assert (hit_points(bout, "Pell"), bout.conditions("Pell")) == ([18], [])


def test_felling_the_new_target_is_put_to_the_dm():
    for answer, left in (("yes", 0), ("none", 9)):
        bout = fight(RAT)
        wrong = line(bout, "attack goblin_1 --roll 15 --damage 9")
        bout.run(f"correct {wrong} --target rat")
        assert hit_points(bout, "Goblin 1", "Rat") == [20, 9]
        assert hit_points(bout.run(f"answer dm {answer}"), "Rat") == [left]


def test_lost_concentration_is_put_to_the_dm_with_all_that_hung_on_it():
    bout = fight().run("condition mire slowed --concentration --as Pell")
    wrong = line(bout, "damage pell 6")
    bout.run("answer pell 2", f"correct {wrong} --target wren")
    assert (bout.conditions("Mire Hag"), bout.prompts) == ([], [("dm", "knock-on")])
    bout.run("answer dm yes")
    assert (bout.conditions("Pell"), bout.conditions("Mire Hag")) == (["concentrating"], ["slowed"])


def test_a_turn_or_an_undone_line_cannot_be_corrected():
    bout = fight()
    turn, undone = line(bout, "next"), line(bout, "damage mire 3")
    bout.run("undo")
    assert bout.refusal(f"correct {turn} --cancel").remedy == f"undo --line {turn}"
    assert bout.refusal(f"correct {undone} --cancel").code == "not-allowed"
    assert bout.refusal("correct 99 --cancel").code == "invalid"
    assert bout.refusal(f"correct {turn}").code == "invalid"


def test_an_action_that_still_waits_is_not_corrected():
    bout = fight()
    assert "waits" in bout.refusal(f"correct {line(bout, 'attack mire')} --target goblin_1").message


def test_only_the_dm_corrects_or_undoes_to_a_line():
    bout = fight()
    mine = line(bout, "damage wren 3")
    assert bout.refusal(f"correct {mine} --cancel", seat("Wren")).code == "forbidden"
    assert bout.refusal(f"undo --line {mine}", seat("Wren")).code == "forbidden"


def test_players_hear_nothing_of_a_correction_among_hidden_creatures():
    bout = fight(RAT | {"hidden": True, "count": 2})
    wrong, position = line(bout, "damage rat_1 3"), bout.timeline.position(THE_TABLE)
    bout.run(f"correct {wrong} --target rat_2")
    assert (hit_points(bout, "Rat 1", "Rat 2"), bout.timeline.position(THE_TABLE)) == ([9, 6], position)


def test_players_are_not_told_a_hidden_name_a_secret_number_or_the_dms_line():
    bout = fight(RAT | {"hidden": True})
    bout.run(f"correct {line(bout, 'damage goblin_1 3')} --target rat")
    assert (
        bout.log(THE_TABLE)[-1]
        == "Correction of an earlier action: it was meant for someone unseen, not Goblin 1."
    )


def test_undo_goes_back_to_any_line_and_says_beforehand_what_will_go():
    bout = fight()
    before = bout.fight
    first = line(bout, "damage mire 3")
    bout.run("next", "heal mire 1")
    going = Viewer(bout.timeline, THE_DM).line_view(first).undo
    assert going == ("Mire Hag takes 3 damage", "Pell's turn", "Mire Hag is healed for 1")
    assert bout.run(f"undo --line {first}").fight == before
    assert hit_points(bout.run("redo"), "Mire Hag") == [81]


def test_undoing_a_turn_says_beforehand_what_will_go_which_in_a_fresh_turn_is_the_one_before():
    bout = fight()
    before = bout.fight
    first = line(bout, "damage mire 3")
    fresh = Viewer(bout.run("next").timeline, THE_DM).turn_so_far()
    assert (fresh.first_line, fresh.undo) == (first, ("Mire Hag takes 3 damage", "Pell's turn"))
    healing = line(bout, "heal mire 1")
    begun = Viewer(bout.timeline, THE_DM).turn_so_far()
    assert (begun.first_line, begun.undo) == (healing, ("Mire Hag is healed for 1",))
    assert bout.run("undo turn", "undo turn").fight == before


def test_the_timeline_marks_each_turn_and_two_hidden_turns_as_one():
    bout = Bout(WREN, RAT | {"hidden": True, "count": 2}).run("next", "next", "next")
    marks = {
        audience: [(m.position, m.round, m.turn) for m in Viewer(bout.timeline, audience).marks()]
        for audience in (THE_DM, THE_TABLE)
    }
    assert marks[THE_DM] == [(1, 1, "Wren"), (2, 1, "Rat 1"), (3, 1, "Rat 2"), (4, 2, "Wren")]
    assert marks[THE_TABLE] == [(1, 1, "Wren"), (2, 1, "dm"), (3, 2, "Wren")]


def test_players_learn_the_corrected_damage_to_an_enemy_but_not_its_healing():
    bout = fight()
    bout.run(f"correct {line(bout, 'damage mire 30')} --amount 20")
    assert bout.log(THE_TABLE)[-1].endswith("the amount for Mire Hag is 20.")
    bout.run(f"correct {line(bout, 'heal mire 9')} --amount 7")
    assert bout.log(THE_TABLE)[-1].endswith("the amount for Mire Hag changes.")


def test_a_retracted_reveal_cannot_be_found_again_by_replay():
    bout = fight(RAT | {"name": "Lich", "hidden": True, "initiative": 17})
    bout.run("reveal lich", "next", "undo --line 2 --retract", "damage wren 1")
    replays = [(bout.view(THE_TABLE, at), bout.summary(THE_TABLE, at)) for at in range(6)]
    assert "Lich" not in str((replays, Viewer(bout.timeline, THE_TABLE).marks()))
    assert [view.position for view, _ in replays] == [0, 1, 4, 4, 4, 5]
    assert bout.summary(THE_DM, 3)["turn"] == "Lich"


def test_cancelling_a_hit_does_not_bring_back_an_earlier_one_to_add_damage_to():
    bout = fight()
    bout.run("attack goblin_1 --roll 15 --damage 3", "extra 1d6")
    [asking] = bout.fight.prompts
    later = line(bout, "attack goblin_2 --roll 15 --damage 3")
    bout.run(f"answer 2 --prompt {asking}", "attack goblin_2 --roll 2", f"correct {later} --cancel")
    assert "no hit to add damage to" in bout.refusal("extra 5").message
