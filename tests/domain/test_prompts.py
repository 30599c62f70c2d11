from tests.support.creatures import HAG, PARRY, PELL, RAT, WREN
from tests.support.fights import Bout


def test_an_answer_goes_to_the_oldest_prompt_unless_one_is_named():
    bout = Bout(WREN, HAG, RAT).run("attack mire", "attack rat", "attack mire")
    second = bout.summary()["prompts"][1]["id"]
    bout.run(f"answer Wren 2 --prompt {second}", "answer Wren 3")
    assert [(a["target"], a["total"]) for a in bout.summary()["attacks"]] == [("Rat", 9), ("Mire Hag", 10)]


def test_an_answer_goes_to_the_innermost_prompt_first():
    bout = Bout(PELL, HAG).run(
        "concentrate Ward", "roll 1d4 --as Pell", "enemy mire attack Pell --roll 15 --damage 1,1"
    )
    assert bout.run("answer Pell 15").prompts == [("Pell", "roll")]


def test_answering_when_nothing_is_asked_is_invalid():
    assert Bout(WREN, HAG).refusal("answer Wren 5").code == "invalid"


def test_a_wrong_option_lists_the_right_ones():
    refusal = Bout(WREN, HAG | {"defenses": [PARRY]}).run("attack mire --roll 10").refusal("answer mire duck")
    assert (refusal.code, "Parry or none" in refusal.message) == ("invalid", True)


def test_a_cancelled_defence_counts_as_none_and_the_attack_goes_on():
    bout = Bout(WREN, HAG | {"defenses": [PARRY]}).run("attack mire --roll 10 --damage 1", "cancel mire")
    assert bout.row("Mire Hag").hit_points == 78


def test_a_cancelled_roll_drops_its_attack_but_the_shot_stays_spent():
    bout = Bout(WREN, HAG).run("attack mire --weapon sling", "cancel Wren")
    assert (bout.prompts, bout.attacks, bout.row("Wren").supplies[0].value) == ([], [], 2)


def test_a_cancelled_save_spares_only_that_target():
    bout = Bout(WREN, HAG, RAT).run("save mire,rat dex 15 --damage-roll 1d6 --damage 4")
    bout.run("cancel mire", "answer rat 1")
    assert (bout.row("Mire Hag").hit_points, bout.row("Rat").hit_points, bout.prompts) == (83, 5, [])


def test_cancelling_an_areas_damage_still_lays_its_condition_on_those_who_failed():
    bout = Bout(WREN, RAT).run("save rat dex 15 --damage-roll 1d6 --on-fail prone --roll 2", "cancel dm")
    assert (bout.row("Rat").hit_points, bout.conditions("Rat")) == (9, ["prone"])


def test_ending_the_fight_withdraws_every_prompt():
    bout = Bout(WREN, HAG, RAT).run("attack mire,rat", "save mire,rat dex 9 --damage-roll 1d6", "roll d6")
    assert bout.run("end").prompts == []


def test_the_dm_rolls_an_areas_damage_as_dm_whoevers_turn_it_is():
    bout = Bout(WREN, HAG).run("save mire dex 30 --damage-roll 2d6 --roll 1", "answer dm 3,4")
    assert bout["Mire Hag"].hit_points == 76
