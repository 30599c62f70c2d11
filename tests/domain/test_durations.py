import pytest

from tests.support.creatures import HAG, PELL, RAT, WREN
from tests.support.fights import Bout


def ends_at(bout, name="Rat"):
    """The first turn at which the bearer is free of its conditions."""
    for _ in range(20):
        if not bout.run("next").conditions(name):
            return bout.turn
    return None


@pytest.fixture
def bout():
    """It is Pell's turn, the second of four."""
    return Bout(WREN, PELL, HAG, RAT).run("next")


@pytest.mark.parametrize(
    ("duration", "turn"),
    [
        ("--until start:mire_hag", (1, "Mire Hag")),
        ("--until end:mire_hag", (1, "Rat")),
        ("--until start:Wren", (2, "Wren")),
        ("--until end:Wren", (2, "Pell")),
        ("--until start:Pell", (2, "Pell")),
        ("--until end:Pell", (2, "Mire Hag")),
        ("--rounds 1", (2, "Pell")),
        ("--rounds 3", (4, "Pell")),
        ("", None),
    ],
)
def test_a_duration_ends_where_it_says(bout, duration, turn):
    assert ends_at(bout.run(f"condition rat marked {duration}")) == turn


@pytest.mark.parametrize("leaves", ["remove Wren", "damage Wren 99"])
@pytest.mark.parametrize("edge", ["start", "end"])
def test_a_duration_ends_where_the_turn_of_its_lost_anchor_would_have_been(bout, leaves, edge):
    assert ends_at(bout.run(f"condition rat marked --until {edge}:Wren", leaves)) == (2, "Pell")


def test_removing_the_acting_anchor_does_not_cut_its_next_turns_duration_short(bout):
    bout.run("condition rat marked --until end:Pell", "remove Pell")
    assert ends_at(bout) == (2, "Mire Hag")


def test_reordering_the_anchor_does_not_end_a_duration_early(bout):
    assert ends_at(bout.run("condition rat marked --until start:Wren", "initiative Wren 1")) == (2, "Wren")


def test_a_duration_on_a_reinforcement_that_never_comes_still_ends():
    bout = Bout(WREN, RAT, HAG | {"reinforcement": True}).run("condition rat marked --until end:mire")
    assert ends_at(bout) == (2, "Wren")


def test_a_save_at_the_end_of_each_turn_ends_a_condition(bout):
    bout.run("condition Pell poisoned --save con:12", "next", "answer Pell 11")
    assert bout.conditions("Pell") == ["poisoned"]
    assert bout.run(*["next"] * 4, "answer Pell 12").conditions("Pell") == []


def test_clearing_a_condition_withdraws_its_save(bout):
    assert bout.run("condition Pell poisoned --save con:12", "next", "clear Pell poisoned").prompts == []


def test_expiry_is_logged_once(bout):
    bout.run("condition rat marked --rounds 1", *["next"] * 9)
    assert bout.log().count("Rat: marked ends (expired).") == 1


def test_the_longer_of_two_durations_holds(bout):
    assert ends_at(bout.run("condition rat marked --rounds 2", "condition rat marked --rounds 1")) == (
        3,
        "Pell",
    )


def test_a_condition_may_be_free_text_with_a_level(bout):
    bout.run('condition rat "On Fire" --level 2')
    assert [(c.name, c.level) for c in bout.row("Rat").conditions] == [("on fire", 2)]
    assert bout.run("clear rat on_fire").conditions("Rat") == []


@pytest.mark.parametrize(
    "flags", ["--until Wren", "--until soon:Wren", "--rounds 0", "--save con", "--save x:3"]
)
def test_a_duration_that_cannot_be_read_is_refused(bout, flags):
    assert bout.refusal(f"condition rat marked {flags}").code == "invalid"
