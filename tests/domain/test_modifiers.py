"""What conditions and the scene add to rolls."""

from tests.support.creatures import HAG, WREN
from tests.support.fights import Bout, seat


def test_a_condition_can_give_advantage_on_one_roll_only():
    bout = Bout(WREN, HAG).run("condition Wren helped --adv --once", "attack mire --roll 2,5")
    assert (bout.attacks, bout.conditions("Wren")) == ([(12, "miss")], [])


def test_a_bonus_for_one_save_outlasts_an_attack():
    bout = Bout(WREN, HAG).run("condition Wren warded --bonus 1d4 --to save --once", "attack mire --roll 2")
    assert bout.run("save Wren wis 10").dice_asked == ["d20", "d4"]
    assert bout.run("answer Wren 3,3").conditions("Wren") == []


def test_the_scene_modifies_everyones_attacks_until_it_is_cleared():
    bout = Bout(WREN, HAG).run(
        "scene gale --bonus -2", "attack mire --roll 5", "next", "attack Wren --roll 5"
    )
    assert bout.run("scene gale --clear", "attack Wren --roll 5").attacks == [
        (10, "miss"),
        (9, "miss"),
        (11, "miss"),
    ]


def test_an_effect_on_the_scene_can_run_out():
    bout = Bout(WREN, HAG).run("scene fog --dis --rounds 1", "next", "attack Wren --roll 19,2", "next")
    assert bout.run("attack mire --roll 2").attacks == [(8, "miss"), (9, "miss")]


def test_a_secret_effect_on_the_scene_is_not_named_to_players():
    bout = Bout(WREN, HAG).run(
        "scene curse --bonus -1 --secret", "attack mire --roll 5", "scene curse --clear"
    )
    assert bout.attacks == [(11, "miss")]
    assert "curse" not in " ".join(bout.log(seat("Wren"))).lower()
