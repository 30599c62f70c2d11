import pytest

from tests.support.creatures import HAG, PARRY, PELL, SHIELD, WREN
from tests.support.fights import Bout


def facing(*defenses):
    """The hag (+6) is about to attack Pell (AC 13)."""
    return Bout(PELL | {"defenses": defenses}, HAG).run("next")


@pytest.mark.parametrize(("face", "offered"), [(1, False), (6, False), (7, True), (11, True), (12, False)])
def test_a_defence_is_offered_only_if_it_could_turn_the_hit_into_a_miss(face, offered):
    assert (("Pell", "defense") in facing(SHIELD).run(f"attack Pell --roll {face}").prompts) == offered


def test_no_defence_turns_a_natural_twenty():
    bout = facing(SHIELD | {"armor_class": 30}).run("attack Pell --roll 20")
    assert bout.prompts == [("Mire Hag", "damage")]


def test_a_defence_costs_the_reaction_and_its_counter():
    bout = facing(SHIELD).run("attack Pell --roll 9 --damage 1,1", "answer Pell shield")
    pell = bout.row("Pell")
    assert (bout.attacks, pell.hit_points, pell.spent, pell.pools[0].value) == (
        [(15, "miss")],
        24,
        ("reaction",),
        1,
    )


def test_declining_costs_nothing_and_the_faces_typed_ahead_are_used():
    pell = facing(SHIELD).run("attack Pell --roll 9 --damage 1,2", "answer Pell none").row("Pell")
    assert (pell.hit_points, pell.spent) == (18, ())


@pytest.mark.parametrize(("defense", "second"), [(SHIELD, "miss"), (PARRY, "hit")])
def test_only_a_lasting_defence_meets_the_next_attack(defense, second):
    bout = facing(defense).run(
        "attack Pell --roll 7", f"answer Pell {defense['name']}", "attack Pell --roll 7"
    )
    assert bout.attacks == [(13, "miss"), (13, second)]
    assert bout.run("next").row("Pell").armor[0].value == "13"


@pytest.mark.parametrize("line", ["spend slot 2 --as Pell", "condition Pell incapacitated"])
def test_a_defence_that_cannot_be_used_is_not_offered(line):
    assert facing(SHIELD).run(line, "attack Pell --roll 9").attacks == [(15, "hit")]


def test_a_defence_applies_only_against_what_it_names():
    bout = Bout(WREN, HAG | {"defenses": [PARRY]}).run("attack mire --weapon sling --roll 13")
    assert bout.attacks == [(17, "hit")]
    assert facing(PARRY | {"against": ["fire"]}).run("attack Pell --roll 7").attacks == [(13, "hit")]


def test_one_shield_answers_two_attacks_that_wait_together():
    bout = facing(SHIELD).run("attack Pell --roll 9", "attack Pell --roll 9", "answer Pell shield")
    if bout.prompts:
        bout.run("answer Pell none")
    assert (bout.attacks, bout.row("Pell").pools[0].value) == ([(15, "miss")] * 2, 1)


def test_a_defence_that_gives_disadvantage_comes_first_and_the_new_die_is_asked_for():
    bout = facing({"name": "Flare", "grants": "disadvantage"}).run(
        "attack Pell --roll 18", "answer Pell flare"
    )
    assert bout.dice_asked == ["d20"]
    assert bout.run("answer mire 3").attacks == [(9, "miss")]


@pytest.mark.parametrize(("grants", "left"), [("resistance", 24 - 4), ("immunity", 24)])
def test_a_defence_may_soften_the_blow(grants, left):
    bout = facing({"name": "Roll", "grants": grants}).run(
        "attack Pell --roll 19 --damage 3,3", "answer Pell roll"
    )
    assert bout.row("Pell").hit_points == left


def test_a_defence_that_was_lost_while_it_was_offered_cannot_be_used():
    bout = facing(SHIELD).run("attack Pell --roll 9 --damage 1,1", "spend slot 2 --as Pell")
    if bout.prompts:
        refusal = bout.refusal("answer Pell shield")
    assert refusal.code == "not-allowed"
    bout.run(refusal.remedy)
    assert bout.attacks == [(15, "hit")]
