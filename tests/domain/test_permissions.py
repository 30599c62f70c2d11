import pytest

from projections.audience import THE_TABLE
from server.formats.typed.grammar import VERBS
from tests.support.creatures import HAG, PELL, WREN
from tests.support.fights import Bout, seat

ME = seat("Wren")
FOR_THE_DM = [
    "correct 1 --cancel",
    *(
        "start",
        "end",
        "pause",
        "resume",
        "reorder Wren",
        "add mire",
        "remove mire",
        "hide Wren",
        "reveal Wren",
    ),
    *("cancel", "save mire dex 10", "set Wren hp 99", "setting dice auto", "rest long", "redo"),
    *("scene fog", "equip Wren club", "wait 1 hours"),
]


@pytest.fixture
def bout():
    return Bout(WREN, PELL, HAG)


@pytest.mark.parametrize("line", FOR_THE_DM)
def test_a_player_cannot_run_the_fight(bout, line):
    assert bout.refusal(line, ME).code == "forbidden"


def test_the_help_marks_exactly_those_commands_as_the_dms():
    assert {line.split()[0] for line in FOR_THE_DM} == {name for name, verb in VERBS.items() if verb.dm_only}


@pytest.mark.parametrize(
    "line",
    [
        *("attack mire --as Pell", "enemy mire attack Pell", "enemy mire attack Pell --showmods"),
        *("damage mire 5", "heal Pell 5", "temp Pell 5", "damage Wren,mire 1", "condition mire prone"),
        *("clear Pell prone", "initiative Pell 3", "initiative Wren 30", "spend slot --as Pell"),
        *("concentrate Pell", "answer Pell 5", "answer dm hit", "attack mire --force", "roll d6 --as Pell"),
        "condition Wren prone --secret",
    ],
)
def test_a_player_acts_only_for_their_own_character_and_within_the_rules(bout, line):
    assert bout.refusal(line, ME).code == "forbidden"


@pytest.mark.parametrize("line", ["attack mire", "next", "delay", "ready", "wield knife"])
def test_a_player_is_refused_out_of_turn(bout, line):
    assert bout.refusal(line, seat("Pell")).code == "not-your-turn"


def test_a_player_may_react_and_keep_their_own_sheet_out_of_turn(bout):
    lines = (
        "attack mire --opportunity --roll 2",
        "damage Pell 5",
        "heal Pell 1",
        "temp Pell 2",
        "spend slot",
    )
    pell = bout.run(*lines, "condition Pell prone", "clear Pell prone", by=seat("Pell")).row("Pell")
    assert (pell.hit_points, pell.temp_hit_points, bout.attacks) == (20, 2, [(7, "miss")])


def test_a_player_waits_during_a_pause(bout):
    assert bout.run("pause").refusal("attack mire", ME).code == "not-your-turn"
    assert bout.run("resume").run("attack mire --roll 2", by=ME).attacks == [(9, "miss")]


def test_a_player_cannot_answer_anothers_prompt_by_its_id(bout):
    prompt = bout.run("save Pell dex 10").summary()["prompts"][0]["id"]
    assert bout.refusal(f"answer 20 --prompt {prompt}", ME).code == "forbidden"


def test_a_seat_with_two_characters_acts_as_the_one_whose_turn_it_is(bout):
    bout.run("next", "attack mire --roll 2", by=seat("Wren", "Pell"))
    assert bout.summary()["attacks"][0]["attacker"] == "Pell"


def test_the_table_screen_cannot_act(bout):
    assert bout.refusal("roll d6", THE_TABLE).code == "forbidden"


def test_force_overrules_a_refusal_by_the_rules_and_the_log_says_so(bout):
    assert bout.refusal("attack mire --distance 30 --roll 2").code == "out-of-range"
    assert bout.run("attack mire --distance 30 --roll 2 --force").attacks == [(9, "miss")]
    assert any("The DM overrules" in line for line in bout.log(ME))


def test_force_does_not_make_sense_of_nonsense(bout):
    assert bout.refusal("attack mire --roll 21 --force").code == "invalid"
    assert bout.refusal("attack nobody --force").code == "unknown-name"


def test_a_player_cannot_raise_their_own_character_from_the_dead(bout):
    assert bout.run("damage Wren 80").refusal("clear Wren dead", ME).code in ("forbidden", "not-allowed")
