import pytest

from domain.corrections.action_outcome import numbers_of
from tests.domain.rulesets import casts
from tests.domain.test_corrections import fight, hit_points, line
from tests.support.creatures import HAG, PELL, SHIELD, WREN
from tests.support.fights import Bout
from tests.support.random_fights import DEMO_OF, Typist, attempt, cast

CLAW = "attack {} --as mire --roll 10 --damage 2,2"


def shielded():
    return Bout(WREN, PELL | {"defenses": [SHIELD]}, HAG)


def test_the_new_target_may_raise_its_shield_and_added_damage_waits_for_the_verdict():
    for answer, left in (("shield", 24), ("none", 14)):
        bout = shielded()
        wrong = line(bout, CLAW.format("wren"))
        bout.run("extra 1d6 --damage 3 --as mire", f"correct {wrong} --target pell", f"answer pell {answer}")
        assert hit_points(bout, "Wren", "Pell") == [40, left]


def test_felling_a_new_target_that_may_still_defend_is_put_to_the_dm_first():
    bout = shielded().run("damage pell 20")
    bout.run(f"correct {line(bout, CLAW.format('wren'))} --target pell")
    assert bout.prompts == [("dm", "knock-on")]
    assert hit_points(bout.run("answer dm yes", "answer pell none"), "Wren", "Pell") == [40, 0]


def test_the_old_target_gets_back_the_reaction_that_it_defended_with():
    bout = shielded()
    wrong = line(bout, "attack pell --as mire --roll 10")
    bout.run("answer pell shield", f"correct {wrong} --target wren")
    assert (bout["Pell"].spent, bout["Pell"].pools["slot"], bout.conditions("Pell")) == (set(), 2, [])


def test_a_reaction_comes_back_in_a_later_turn_too():
    bout = fight()
    wrong = line(bout, "attack wren --as mire --opportunity --roll 2")
    assert not bout.run("next", f"correct {wrong} --cancel")["Mire Hag"].spent


def test_cancelling_one_of_two_attacks_gives_back_one_attack():
    bout = Bout(WREN | {"attacks_per_action": 2}, HAG)
    wrong = line(bout, "attack mire --roll 2")
    bout.run("attack mire --roll 2", f"correct {wrong} --cancel")
    assert (bout["Wren"].spent, bout["Wren"].attacks_left) == ({"action"}, 1)


def test_the_dice_and_the_added_damage_outlast_any_number_of_wrong_targets():
    bout = fight()
    wrong = line(bout, "attack goblin_1 --roll 6 --damage 5")
    bout.run(
        "extra 1d6 --damage 3", *(f"correct {wrong} --target {who}" for who in ("pell", "mire", "goblin_2"))
    )
    assert (hit_points(bout, "Goblin 1", "Pell", "Goblin 2"), bout.prompts) == ([20, 24, 8], [])


def test_a_corrected_amount_moves_with_its_attack():
    bout = fight()
    wrong = line(bout, "attack goblin_1 --roll 10 --damage 5")
    bout.run(f"correct {wrong} --amount 12", f"correct {wrong} --target goblin_2")
    assert hit_points(bout, "Goblin 1", "Goblin 2") == [20, 8]


def test_the_attack_of_one_who_has_left_still_reaches_its_new_target():
    bout = fight()
    wrong = line(bout, CLAW.format("wren"))
    bout.run("remove mire", "end", f"correct {wrong} --target pell")
    assert hit_points(bout, "Wren", "Pell") == [40, 17]


def test_a_former_target_is_owed_nothing_more():
    bout = fight()
    wrong = line(bout, "damage wren 10")
    bout.run("heal wren 8", f"correct {wrong} --target pell", "damage wren 15", f"correct {wrong} --cancel")
    assert hit_points(bout, "Wren", "Pell") == [25, 24]


def test_a_larger_amount_is_no_second_blow_on_the_fallen():
    bout = fight()
    wrong = line(bout, "damage pell 30")
    assert bout.run(f"correct {wrong} --amount 32")["Pell"].pools["death_failures"] == 0
    assert hit_points(bout.run("heal pell 5", f"correct {wrong} --amount 35"), "Pell") == [5]


def test_death_by_massive_damage_follows_the_amount_and_is_put_to_the_dm():
    bout = fight()
    wrong = line(bout, "damage pell 40")
    assert not bout.run(f"correct {wrong} --amount 50")["Pell"].has("dead")
    assert bout.run("answer dm yes")["Pell"].has("dead")
    bout.run(f"correct {wrong} --amount 30", "answer dm yes")
    assert (hit_points(bout, "Pell"), set(bout.conditions("Pell"))) == ([0], {"unconscious", "prone"})


def test_the_death_of_a_new_target_who_is_already_down_is_put_to_the_dm():
    bout = fight().run("damage pell 24")
    bout.run(f"correct {line(bout, 'damage mire 30')} --target pell")
    assert (bout.prompts, bout["Pell"].has("dead")) == ([("dm", "knock-on")], False)


def test_no_damage_is_no_failed_death_save():
    bout = fight().run("damage pell 24")
    assert bout.run(f"correct {line(bout, 'damage pell 3')} --amount 0")["Pell"].pools["death_failures"] == 0


def test_more_healing_fills_only_the_room_that_there_was():
    bout = fight().run("damage wren 3")
    wrong = line(bout, "heal wren 9")
    assert hit_points(bout.run("damage wren 10", f"correct {wrong} --amount 12"), "Wren") == [30]


def test_healing_is_not_turned_on_the_dead():
    bout = fight().run("damage pell 60", "damage wren 9")
    assert "dead" in bout.refusal(f"correct {line(bout, 'heal wren 9')} --target pell").message


@pytest.mark.parametrize("first", ["pell", "mire"])
def test_a_spell_moves_and_its_caster_goes_on_concentrating(first):
    bout = fight()
    bout.run(f"correct {line(bout, f'condition {first} blessed --concentration --as Pell')} --target wren")
    assert [bout.conditions(who) for who in ("Pell", "Wren", "Mire Hag")] == [
        ["concentrating"],
        ["blessed"],
        [],
    ]


def test_only_its_own_levels_of_a_condition_move():
    bout = fight().run("condition wren exhaustion")
    wrong = line(bout, "condition wren exhaustion")
    bout.run("condition wren exhaustion", f"correct {wrong} --target pell")
    assert [bout[who].effect("exhaustion").level for who in ("Wren", "Pell")] == [2, 1]


def test_the_new_target_chooses_its_armour_class():
    for answer, outcome in (("dac", "miss"), ("hac", "hit")):
        bout = casts.dual_ac(casts.CUTPURSE, WREN, isolde={"defense": "ask"})
        wrong = line(bout, "attack wren --as cutpurse --roll 9")
        assert bout.run(f"correct {wrong} --target isolde", f"answer isolde {answer}").attacks == [
            (14, outcome)
        ]


def test_the_new_target_is_offered_the_paid_defences_that_the_dice_leave_of_use():
    bout = casts.openhero(casts.DRONE, golem={"defenses": [casts.SCREEN, casts.PLATING]})
    bout.run(f"correct {line(bout, 'attack drone --roll 12 --damage 3,3')} --target golem")
    assert [option.value for p in bout.fight.prompts.values() for option in p.options] == ["Plating", "none"]
    assert bout.run("answer golem plating").attacks == [(16, "miss")]


def test_a_critical_fail_is_not_suffered_twice():
    bout = casts.openhero(casts.DRONE)
    wrong = line(bout, "attack drone --roll 1")
    bout.run("answer dm jam", f"correct {wrong} --target golem")
    assert (bout.prompts, bout.conditions("Flux")) == ([], ["jammed"])


def test_an_arrow_that_was_never_shot_is_not_found_after_the_fight():
    bout = casts.delvers(recovered_percent=100)
    bout.run(f"correct {line(bout, 'attack warden --weapon bow --roll 2')} --cancel", "end")
    assert bout["Odo"].supplies["leaf"] == 9


def test_a_smaller_amount_that_still_wounds_leaves_the_arrow_in():
    bout = casts.delvers(
        casts.GHOUL | {"side": "players", "hit_points": 6}, casts.WARDEN, sticks_on=6, stuck_penalty=0
    )
    wrong = line(bout, "attack ghoul --weapon bow --roll 10 --damage 8")
    bout.run(f"correct {wrong} --amount 3", "answer dm yes")
    assert (hit_points(bout, "Ghoul"), bout.conditions("Ghoul")) == ([3], ["stuck arrow"])


def test_a_cancelled_reload_leaves_the_kind_that_was_loaded():
    bout = casts.destiny().run("attack drone --weapon pistol --roll 2")
    bout.run(f"correct {line(bout, 'reload pistol --ammo rocket')} --cancel")
    assert (bout["Vesper"].loaded["Pistol"], bout["Vesper"].loaded_with["Pistol"]) == (2, "clip")


def standing(bout):
    return {
        c.name: (
            {number: n for number, n in (numbers_of(c) | c.fired).items() if n},
            sorted((effect.name, effect.level or 1) for effect in c.effects if effect.name != "dead"),
            (c.spent, c.attacks_left, c.attacked_with),
        )
        for c in bout.fight.combatants.values()
    }


@pytest.mark.parametrize("ruleset", DEMO_OF)
@pytest.mark.parametrize("seed", range(3))
def test_cancelling_the_last_action_and_agreeing_to_all_leaves_everyone_as_they_were(ruleset, seed):
    bout = Bout(*cast(ruleset), ruleset=ruleset, seed=seed, dice="auto")
    typist = Typist(bout, seed)
    for _ in range(60):
        before, waiting = standing(bout), bout.fight.prompts
        text, by = typist.line(undo=False)
        action = attempt(bout, text, by)
        for _ in range(20):
            if bout.fight.prompts:
                attempt(bout, *typist.answer())
        fresh = action and not waiting and not text.startswith("correct")
        if fresh and (correction := attempt(bout, f"correct {action.number} --cancel")):
            while bout.fight.prompts:
                bout.run("answer dm yes")
            assert standing(bout) == before, text
            bout.run(f"undo --line {correction.number}")
