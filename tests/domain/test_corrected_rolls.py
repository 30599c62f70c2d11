"""`correct LINE --roll FACES`: the attack or the save is judged again, as things stood at the time."""

import pytest

from projections.audience import THE_DM, THE_TABLE
from projections.updates.viewer import Viewer
from tests.domain.rulesets import casts
from tests.domain.test_changing_the_target import VIPER, bitten, burst
from tests.domain.test_corrections import GOBLINS, fight, hit_points, line
from tests.domain.test_corrections_in_every_system import shielded
from tests.support.creatures import HAG, RAT, WREN, armed
from tests.support.exports import statistics_of
from tests.support.fights import Bout
from tests.support.random_fights import DEMO_OF


@pytest.mark.parametrize("ruleset", DEMO_OF)
def test_a_miss_that_becomes_a_hit_asks_for_its_damage_and_what_followed_stays(ruleset):
    sword = {"name": "Sword", "to_hit": 5, "damage": "1d8+3"}
    alice = {"name": "Alice", "side": "players", "initiative": 20, "attacks": [sword]}
    bout = Bout(
        alice, {"name": "Post", "initiative": 1, "armor_class": 14, "hit_points": 30}, ruleset=ruleset
    )
    wrong = line(bout, "attack post --roll 3")
    bout.run("next", "next", f"correct {wrong} --roll 13")
    assert bout.prompts == [("Alice", "damage")]
    assert hit_points(bout.run("answer alice 4"), "Post") == [23]
    assert (bout.attacks, bout.turn, bout["Alice"].spent) == ([(18, "hit")], (2, "Alice"), set())


def test_a_hit_that_becomes_a_miss_gives_back_its_damage_but_not_its_shot():
    bout = fight()
    wrong = line(bout, "attack goblin_1 --weapon sling --roll 15 --damage 3")
    bout.run("extra 1d6 --damage 2", f"correct {wrong} --roll 5")
    assert (hit_points(bout, "Goblin 1"), bout["Wren"].supplies, bout.attacks) == (
        [20],
        {"pellet": 2},
        [(9, "miss")],
    )


def test_a_roll_with_the_same_result_changes_only_the_record():
    bout = fight()
    wrong = line(bout, "attack goblin_1 --roll 15 --damage 12")
    bout.run("damage goblin_1 9", f"correct {wrong} --roll 16")
    assert (bout.prompts, bout.attacks, hit_points(bout, "Goblin 1")) == ([], [(23, "hit")], [0])
    assert bout.log()[-1].startswith("Wren: 16")


def test_damage_that_is_added_after_such_a_correction_is_still_part_of_the_same_blow():
    bout = Bout(WREN, HAG | {"resistances": ["slashing"]})
    bout.run(f"correct {line(bout, 'attack mire --roll 15 --damage 3')} --roll 16", "extra 1d6 --damage 3")
    assert hit_points(bout, "Mire Hag") == [83 - (7 + 3) // 2]


def test_a_critical_keeps_the_dice_that_were_rolled_and_asks_only_for_the_rest():
    brand = {"name": "Brand", "to_hit": 9, "damage": "1d8+3 slashing + 1d6 fire"}
    bout = Bout(armed(WREN, brand), HAG)
    wrong = line(bout, "attack mire --roll 10 --damage 8,1")
    bout.run("extra 1d4 --damage 2", f"correct {wrong} --roll 20")
    assert bout.dice_asked == ["d8", "d6"]
    assert bout.run("answer wren 7,5").dice_asked == ["d4"]
    assert hit_points(bout.run("answer wren 4"), "Mire Hag") == [83 - (8 + 7 + 3) - (1 + 5) - (2 + 4)]
    assert hit_points(bout.run(f"correct {wrong} --roll 12"), "Mire Hag") == [83 - 11 - 1 - 2]


def test_a_critical_that_was_only_a_hit_keeps_the_first_of_its_dice():
    bout = fight()
    wrong = line(bout, "attack mire --roll 20 --damage 3,9")
    bout.run("extra 1d6 --damage 1,6", f"correct {wrong} --roll 12")
    assert (hit_points(bout, "Mire Hag"), bout.prompts) == ([83 - 7 - 1], [])


def test_the_server_rolls_only_the_dice_that_a_critical_adds():
    bout = fight(dice="auto")
    bout.chance.faces = [12, 3, 9]
    bout.run(f"correct {line(bout, 'attack mire')} --roll 20")
    assert hit_points(bout, "Mire Hag") == [83 - 3 - 9 - 4]


def test_damage_can_be_typed_with_the_corrected_roll():
    bout = fight()
    bout.run(f"correct {line(bout, 'attack mire --roll 2')} --roll 12 --damage 6")
    assert (hit_points(bout, "Mire Hag"), bout.prompts) == ([73], [])


def test_advantage_takes_both_faces_and_a_bonus_keeps_its_die():
    bout = fight()
    wrong = line(bout, "attack mire --adv --bonus 1d4 --roll 2,3,4")
    assert "d20, d20 and d4" in bout.refusal(f"correct {wrong} --roll 13").message
    assert "no face 21" in bout.refusal(f"correct {wrong} --roll 21,3").message
    assert "Too many" in bout.refusal(f"correct {wrong} --roll 1,2,3,4").message
    assert "already" in bout.refusal(f"correct {wrong} --roll 2,3").message
    assert bout.run(f"correct {wrong} --roll 2,5").attacks == [(16, "miss")]
    assert bout.run(f"correct {wrong} --roll 2,5,1").attacks == [(13, "miss")]


def test_a_total_is_corrected_by_faces_or_by_another_total():
    bout = fight()
    wrong = line(bout, "attack mire --total 19 --damage-total 9")
    assert (bout.run(f"correct {wrong} --roll 3").attacks, hit_points(bout, "Mire Hag")) == (
        [(10, "miss")],
        [83],
    )
    assert hit_points(bout.run(f"correct {wrong} --total 18"), "Mire Hag") == [74]


@pytest.mark.parametrize("which", [0, 1])
def test_a_roll_that_was_an_answer_is_corrected_by_either_line(which):
    bout = fight()
    lines = line(bout, "attack mire"), line(bout, "answer wren 2")
    assert bout.run(f"correct {lines[which]} --roll 12", "answer wren 1").attacks == [(19, "hit")]


def test_a_roll_that_was_asked_afresh_by_modify_is_corrected_with_its_attack():
    bout = fight().run("attack mire", "modify --adv")
    wrong = line(bout, "answer wren 12,3")
    assert hit_points(bout.run("answer wren 5", f"correct {wrong} --roll 2,3"), "Mire Hag") == [83]


def test_a_wrong_hit_is_corrected_while_it_still_waits_for_its_damage():
    bout = fight()
    wrong = line(bout, "attack goblin_1,goblin_2 --roll 15")
    bout.run(f"correct {wrong} --roll 2")
    assert (bout.attacks, bout.prompts) == ([(9, "miss")], [("Wren", "attack")])


def test_a_correction_that_waits_for_its_damage_can_be_corrected_again():
    bout = fight()
    wrong = line(bout, "attack mire --roll 2")
    bout.run(f"correct {wrong} --roll 13", f"correct {wrong} --roll 3")
    assert (bout.attacks, bout.prompts) == ([(10, "miss")], [])


def test_of_several_attacks_one_is_named():
    bout = fight()
    wrong = line(bout, "attack goblin_1,goblin_2 --roll 15,16 --damage 1,2")
    assert "--of" in bout.refusal(f"correct {wrong} --roll 2").message
    assert hit_points(bout.run(f"correct {wrong} --roll 2 --of goblin_2"), "Goblin 1", "Goblin 2") == [15, 20]


def test_the_roll_meets_the_armour_and_the_conditions_of_its_time():
    bout = fight()
    wrong = line(bout, "attack mire --roll 2")
    bout.run("set mire ac 30", "condition mire petrified", f"correct {wrong} --roll 10", "answer wren 6")
    assert (bout.attacks, hit_points(bout, "Mire Hag")) == ([(17, "hit")], [73])


def test_the_new_damage_lands_before_the_healing_that_followed():
    bout = fight()
    wrong = line(bout, "attack mire --roll 2")
    bout.run("heal mire 6", "temp mire 5", f"correct {wrong} --roll 10", "answer wren 6")
    assert (bout["Mire Hag"].hit_points, bout["Mire Hag"].temp_hit_points) == (79, 5)


def test_a_correction_is_undone_with_its_damage_and_redone():
    bout = fight()
    wrong = line(bout, "attack mire --roll 2")
    before = bout.fight
    after = bout.run(f"correct {wrong} --roll 10", "answer wren 6").fight
    assert (bout.run("undo").fight, bout.attacks) == (before, [(9, "miss")])
    assert (bout.run("redo").fight, bout.attacks) == (after, [(17, "hit")])


def test_the_roll_and_the_target_are_corrected_in_either_order():
    for order in (1, -1):
        bout = fight()
        wrong = line(bout, "attack goblin_1 --roll 6 --damage 5")
        bout.run(*[f"correct {wrong} --roll 11", f"correct {wrong} --target mire"][::order])
        assert (hit_points(bout, "Goblin 1", "Mire Hag"), bout.attacks) == ([20, 74], [(18, "hit")])
        assert hit_points(bout.run(f"correct {wrong} --cancel"), "Mire Hag") == [83]


def test_raising_the_fallen_by_a_corrected_roll_is_put_to_the_dm():
    for answer, left in (("yes", 9), ("none", 0)):
        bout = fight(RAT)
        bout.run(f"correct {line(bout, 'attack rat --roll 12 --damage 9')} --roll 2", f"answer dm {answer}")
        assert (hit_points(bout, "Rat"), bout.attacks) == ([left], [(9, "miss")])


@pytest.mark.parametrize(("face", "slots", "left"), [(9, 1, 24), (2, 2, 24), (19, 2, 17)])
def test_a_shield_stands_only_if_the_right_roll_would_have_invited_it(face, slots, left):
    bout = shielded()
    wrong = line(bout, "attack pell --as mire --roll 10")
    bout.run("answer pell shield", f"correct {wrong} --roll {face} --damage 2,2")
    assert (bout["Pell"].pools["slot"], hit_points(bout, "Pell"), bout.prompts) == (slots, [left], [])


def test_a_shield_that_was_given_back_has_to_be_paid_for_again():
    bout = shielded()
    wrong = line(bout, "attack pell --as mire --roll 10")
    bout.run("answer pell shield", f"correct {wrong} --roll 2", f"correct {wrong} --roll 9")
    assert (bout.prompts, bout["Pell"].pools["slot"], bout.conditions("Pell")) == (
        [("Pell", "defense")],
        2,
        [],
    )


def test_a_miss_that_becomes_a_hit_may_be_met_by_a_shield():
    bout = shielded()
    bout.run(f"correct {line(bout, 'attack pell --as mire --roll 2')} --roll 10", "answer pell shield")
    assert (bout.attacks, bout["Pell"].pools["slot"]) == ([(16, "miss")], 1)


def test_a_save_that_rides_on_the_hit_goes_with_it_and_is_not_asked_twice():
    bout, wrong = bitten()
    bout.run(f"correct {wrong} --roll 20", "answer viper 1")
    assert (hit_points(bout, "Goblin 1"), bout.prompts) == ([20 - 3 - 11], [])
    assert hit_points(bout.run(f"correct {wrong} --roll 2"), "Goblin 1") == [20]


def test_a_save_that_is_still_asked_is_withdrawn_with_its_hit():
    bout = Bout(VIPER, GOBLINS)
    assert bout.run(f"correct {line(bout, 'attack goblin_1 --roll 15 --damage 2')} --roll 2").prompts == []


def test_a_save_that_rides_on_the_hit_is_corrected_by_its_own_line_or_its_number():
    bout, wrong = bitten()
    assert hit_points(bout.run(f"correct {wrong + 1} --roll 18"), "Goblin 1") == [20 - 2 - 5]
    assert hit_points(bout.run(f"correct {wrong} --which 2 --roll 4"), "Goblin 1") == [20 - 2 - 11]
    assert "1 for Viper's attack on Goblin 1" in bout.refusal(f"correct {wrong} --which 3 --roll 4").message


def test_one_save_of_an_area_changes_its_damage_and_its_condition():
    bout = fight()
    save = "save goblin_1,mire dex 14 --damage-roll 2d6 --half --on-fail blinded --roll 2,19 --damage 5,6"
    wrong = line(bout, save)
    bout.run(f"correct {wrong} --of goblin_1 --roll 14", f"correct {wrong} --of mire --roll 1")
    assert hit_points(bout, "Goblin 1", "Mire Hag") == [15, 72]
    assert (bout.conditions("Goblin 1"), bout.conditions("Mire Hag")) == ([], ["blinded"])


def test_a_save_is_corrected_while_the_others_and_the_damage_are_still_to_come():
    bout = fight()
    wrong = line(bout, "save goblin_1,mire dex 14 --damage-roll 2d6 --half --roll 2")
    bout.run(f"correct {wrong} --roll 15", "answer mire 1", "answer dm 5,5")
    assert hit_points(bout, "Goblin 1", "Mire Hag") == [15, 73]


def test_a_passed_save_that_now_fails_asks_for_the_damage_that_was_never_rolled():
    bout = fight()
    bout.run(
        f"correct {line(bout, 'save mire dex 14 --damage-roll 2d6 --roll 19')} --roll 1", "answer dm 5,5"
    )
    assert hit_points(bout, "Mire Hag") == [73]


def test_a_condition_whose_time_is_over_is_not_laid_by_a_corrected_save():
    bout = Bout(WREN, HAG)
    wrong = line(bout, "save mire dex 14 --on-fail blinded --rounds 1 --roll 19")
    assert bout.run("next", "next", f"correct {wrong} --roll 1").conditions("Mire Hag") == []


def test_legendary_resistance_is_given_back_or_offered_by_the_right_roll():
    bout = Bout(WREN, HAG | {"legendary_resistance": 2})
    wrong = line(bout, "save mire wis 14 --on-fail stunned --roll 2")
    bout.run("answer mire resist", f"correct {wrong} --roll 3")
    assert (bout["Mire Hag"].pools["legendary_resistance"], bout.prompts) == (1, [])
    assert bout.run(f"correct {wrong} --roll 19")["Mire Hag"].pools["legendary_resistance"] == 2
    assert bout.run(f"correct {wrong} --roll 4", "answer mire none").conditions("Mire Hag") == ["stunned"]


def test_a_concentration_save_is_corrected_with_all_that_hung_on_the_spell():
    bout = fight().run("condition mire slowed --concentration --as Pell", "damage pell 6")
    wrong = line(bout, "answer pell 2")
    bout.run(f"correct {wrong} --roll 12", "answer dm yes")
    assert (bout.conditions("Mire Hag"), hit_points(bout, "Pell")) == (["slowed"], [18])
    assert (bout.run(f"correct {wrong} --roll 3").conditions("Mire Hag"), bout.prompts) == ([], [])


@pytest.mark.parametrize(("face", "holds"), [(13, True), (9, False)])
def test_a_concentration_save_is_not_rolled_again_but_meets_the_dc_of_a_critical(face, holds):
    maul = {"name": "Maul", "to_hit": 9, "damage": "1d12+6"}
    bout = Bout(WREN, armed(HAG, maul)).run("concentrate Haze")
    wrong = line(bout, "attack wren --as mire --roll 10 --damage 12")
    bout.run(
        f"answer wren {face}",
        f"correct {wrong} --roll 20",
        *["answer dm yes"] * (not holds),
        "answer mire 12",
    )
    assert (bout["Wren"].has("concentrating"), bout.prompts) == (holds, [])


def test_a_repeated_save_ends_its_condition_or_brings_it_back():
    bout = Bout(WREN, HAG).run("condition wren paralyzed --save wis:12", "next")
    wrong = line(bout, "answer wren 2")
    assert bout.run(f"correct {wrong} --roll 12").conditions("Wren") == []
    assert bout.run(f"correct {wrong} --roll 11").conditions("Wren") == ["paralyzed"]


def dying(*faces):
    bout = Bout(WREN, HAG).run("damage wren 40")
    return bout, [line(bout.run("next", "next"), f"answer wren {face}") for face in faces]


def test_a_death_save_is_counted_again_with_those_that_followed():
    bout, (first, _) = dying(2, 3)
    tallies = bout.run(f"correct {first} --roll 12")["Wren"].pools
    assert tallies == {"death_successes": 1, "death_failures": 1}
    bout.run(f"correct {first} --roll 20", "answer dm yes")
    assert (hit_points(bout, "Wren"), bout.conditions("Wren")) == ([1], ["prone"])
    assert not any(bout["Wren"].pools.values())


def test_a_death_by_a_mistyped_save_is_put_right_with_the_dms_word():
    bout, (_, last) = dying(2, 1)
    bout.run(f"correct {last} --roll 11", "answer dm yes")
    assert (bout["Wren"].has("dead"), bout["Wren"].pools["death_failures"]) == (False, 1)
    assert bout.run(f"correct {last} --roll 1", "answer dm yes")["Wren"].has("dead")


def test_openheros_dice_keep_their_roles():
    bout = casts.openhero(casts.DRONE)
    wrong = line(bout, "attack golem --adv 2 --dis --roll 2,3,4,5")
    # The first die of advantage cancels the one of disadvantage, so the 19 does not count.
    assert bout.run(f"correct {wrong} --roll 2,19,5,5").attacks == [(9, "miss")]
    bout.run(f"correct {wrong} --roll 20,3,4,1")
    assert bout.prompts == [("dm", "dramatic-event")]


def test_openheros_jam_and_injury_come_and_go_with_the_critical():
    bout = casts.openhero(casts.DRONE)
    wrong = line(bout, "attack golem --roll 1")
    bout.run("answer dm jam", f"correct {wrong} --roll 20", "answer flux injury", "answer flux 2,3")
    left = bout["Golem"].hit_points
    assert (bout.conditions("Flux"), bout["Golem"].pools["injuries"]) == ([], 1)
    golem = bout.run(f"correct {wrong} --roll 19")["Golem"]
    assert (golem.hit_points, golem.pools["injuries"], bout.conditions("Golem")) == (left, 0, [])
    assert bout.run(f"correct {wrong} --roll 20")["Golem"].pools["injuries"] == 1


def test_delvers_margin_and_armour_follow_the_roll():
    knight = {"name": "Knight", "initiative": 1, "armor_class": 10, "hit_points": 30}
    odo = {
        "name": "Odo",
        "side": "players",
        "initiative": 9,
        "attacks": [{"name": "Mace", "to_hit": 0, "damage": "1d6"}],
    }
    bout = Bout(odo, knight | {"armor": {"reduction": 3, "bypass": 7}}, ruleset="delvers")
    wrong = line(bout, "attack knight --roll 10 --damage 4")
    left = [hit_points(bout.run(f"correct {wrong} --roll {face}"), "Knight")[0] for face in (15, 17, 20, 11)]
    assert left == [30 - 2, 30 - 5, 30 - 8, 30 - 1]


def test_a_spearhead_that_now_misses_is_kept_and_catches_nobody():
    bout, wrong = burst()
    bout.run(f"correct {wrong} --roll 2")
    assert (hit_points(bout, "Ghoul 1", "Ghoul 3"), bout["Odo"].loaded["Alchemical Spear"]) == ([40, 40], 1)


def test_a_line_offers_its_rolls_and_a_line_with_none_is_refused():
    bout, wrong = bitten()
    view = Viewer(bout.timeline, THE_DM).line_view(wrong + 1)
    assert [(roll.title, roll.faces, roll.on_this_line) for roll in view.rolls] == [
        ("Viper's attack on Goblin 1", (15,), False),
        ("Goblin 1's Dexterity save (Fang)", (3,), True),
    ]
    assert bout.refusal(f"correct {line(bout, 'damage viper 1')} --roll 3").code == "not-allowed"
    assert bout.refusal(f"correct {wrong} --roll 3 --cancel").code == "invalid"
    assert bout.refusal(f"correct {wrong} --amount 3 --damage 2").code == "invalid"


def test_the_statistics_count_only_the_right_roll():
    bout = fight()
    wrong = line(bout, "attack mire --roll 2")
    bout.run(f"correct {wrong} --roll 20", "answer wren 3,4", f"correct {wrong} --roll 12")
    for audience in (THE_DM, THE_TABLE):
        wren = statistics_of(bout, audience).fighters()[0]
        assert (wren.d20s, wren.attacks, wren.hits, wren.criticals, wren.dealt) == ([12], 1, 1, 0, 7)


def test_players_get_the_verdict_of_a_corrected_secret_roll_but_not_its_dice():
    bout = fight(secret_rolls=True)
    bout.run(f"correct {line(bout, 'attack wren --as mire --roll 2')} --roll 7")
    assert bout.log(THE_TABLE)[-1].startswith("Mire Hag: a secret roll")


def test_a_roll_that_the_players_never_saw_is_corrected_unseen_even_after_a_reveal():
    bout = fight(RAT | {"hidden": True, "count": 2})
    wrong = line(bout, "attack rat_1 --as rat_2 --roll 2 --stay-hidden")
    told = bout.run("reveal rat_1,rat_2").log(THE_TABLE)
    assert bout.run(f"correct {wrong} --roll 3").log(THE_TABLE) == told
