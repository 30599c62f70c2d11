"""A corrected blow or heal gives the numbers that there would have been, had it been right at the time."""

from domain.model.events import ActionCorrected, NumberSet
from domain.model.history import Action
from tests.domain.rulesets import casts
from tests.domain.test_corrections import fight, hit_points, line


def test_cancelling_a_blow_that_was_healed_since_leaves_the_later_blow():
    bout = fight()
    wrong = line(bout, "damage wren 10")
    assert hit_points(bout.run("heal wren 10", "damage wren 8", f"correct {wrong} --cancel"), "Wren") == [32]


def test_temporary_hit_points_that_a_mistake_used_up_meet_the_later_blow():
    bout = fight().run("temp wren 5")
    wrong = line(bout, "damage wren 5")
    bout.run("damage wren 3", f"correct {wrong} --cancel")
    assert (bout["Wren"].hit_points, bout["Wren"].temp_hit_points) == (40, 2)


def test_temporary_hit_points_that_did_not_stack_count_once_there_is_room():
    bout = fight().run("temp wren 9")
    wrong = line(bout, "damage wren 1")
    assert bout.run("temp wren 4", f"correct {wrong} --amount 9")["Wren"].temp_hit_points == 4


def test_a_fall_that_a_mistake_led_to_is_taken_back_with_its_death_saves():
    bout = fight()
    wrong = line(bout, "damage pell 20")
    bout.run(
        "damage pell 10",
        "next",
        "answer pell 2",
        "damage pell 3",
        f"correct {wrong} --cancel",
        "answer dm yes",
    )
    pell = bout["Pell"]
    assert (pell.hit_points, pell.pools["death_failures"], pell.effects) == (11, 0, ())


def test_a_cancelled_heal_may_have_kept_a_later_blow_from_killing():
    bout = fight().run("damage pell 20")
    wrong = line(bout, "heal pell 20")
    bout.run("damage pell 30", f"correct {wrong} --cancel")
    assert "would be dead" in bout.view().prompts[0].title
    assert bout.run("answer dm yes")["Pell"].has("dead")


def test_one_who_stays_down_by_the_dms_word_does_so_through_later_corrections():
    bout = fight()
    first, second = line(bout, "damage goblin_1 2"), line(bout, "damage goblin_1 30")
    bout.run(f"correct {second} --cancel", "answer dm none", f"correct {first} --cancel")
    assert (hit_points(bout, "Goblin 1"), bout.prompts) == ([0], [])


def test_what_happens_while_the_dm_is_asked_is_counted_too():
    bout = fight()
    wrong = line(bout, "damage pell 24")
    bout.run(f"correct {wrong} --amount 4", "heal pell 10", "answer dm yes")
    assert hit_points(bout, "Pell") == [24]


def test_added_damage_is_cancelled_by_itself_and_only_once():
    bout = fight()
    attack, added = line(bout, "attack mire --roll 15 --damage 3"), line(bout, "extra 1d6 --damage 5")
    assert hit_points(bout.run("damage mire 20", f"correct {added} --cancel"), "Mire Hag") == [56]
    assert hit_points(bout.run(f"correct {attack} --cancel"), "Mire Hag") == [63]


def test_bleeding_still_goes_past_the_vitality_that_is_given_back():
    bout = casts.delvers(casts.GHOUL | {"vitality": 5})
    wrong = line(bout, "damage ghoul 5")
    bout.run("condition ghoul bleeding", "next", f"correct {wrong} --cancel")
    assert (bout["Ghoul"].hit_points, bout["Ghoul"].pools["vitality"]) == (39, 5)


def test_a_counter_that_was_refilled_since_is_owed_nothing():
    bout = fight()
    wrong = line(bout, "spend slot --as pell")
    bout.run("set pell slot 2", "spend slot --as pell", f"correct {wrong} --cancel")
    assert bout["Pell"].pools["slot"] == 1


def test_a_weapon_that_was_reloaded_since_gets_no_shot_back():
    bout, shot = casts.destiny(), "attack drone --weapon pistol --roll 2"
    wrong = line(bout, shot)
    loaded = bout.run("reload pistol", shot)["Vesper"].loaded
    assert bout.run(f"correct {wrong} --cancel")["Vesper"].loaded == loaded


def test_of_two_injuries_the_cancelled_one_is_mended():
    bout, critical = casts.openhero(casts.DRONE), ("answer flux injury", "answer flux 2,3")
    wrong = line(bout, "attack golem --roll 20")
    bout.run(*critical, "attack golem --roll 20", *critical, f"correct {wrong} --cancel")
    assert bout["Golem"].pools["injuries"] == 1


def test_an_amount_that_release_0_1_corrected_is_corrected_again():
    bout = fight()
    wrong, hag = line(bout, "attack mire --roll 15 --damage 5"), bout["Mire Hag"].id
    events = (
        ActionCorrected(wrong, True, hag, amount=4),
        NumberSet(hag, "hit_points", 79, 74, reason="corrected"),
    )
    bout.timeline.append(Action(wrong + 1, "dm", "dm", "", events, ("dm", "dm"), ()))
    assert hit_points(bout.run(f"correct {wrong} --amount 6"), "Mire Hag") == [77]
