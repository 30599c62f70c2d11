"""A step waits for an open save that can change it, and only for that."""

import pytest

from domain.model import events as e
from projections.audience import THE_TABLE
from tests.support.creatures import HAG, PELL, RAT, WREN
from tests.support.exports import exported, imported, statistics_of
from tests.support.fights import Bout, seat
from tests.support.scenario import event, given

HELD = ["condition wren paralyzed --save wis:12", "next"]
"""Wren's turn has ended, and her save against the paralysis is open. It is the hag's turn."""
CLAW = "attack wren --roll 15,3 --damage 1,1,1,1"
DECLARED = (e.AttackDeclared, e.ActionSpent)
FREED = (e.PromptAnswered, e.SaveRolled, e.EffectEnded, e.SaveSettled)


def waiting(bout):
    return [(bout.fight.combatants[wait.job.who].name, wait.doing) for wait in bout.fight.waits.values()]


def test_an_attack_waits_for_its_targets_save_against_paralysis_and_keeps_its_typed_faces():
    given(WREN, HAG, after=HELD).when(CLAW).then(
        *DECLARED, event(e.WaitBegan, wait={"doing": "attack", "job": {"who": "Mire Hag"}})
    ).when("answer wren 19").then(
        *FREED,
        e.WaitEnded,
        event(e.AttackRolled, roll={"total": 21}),
        event(e.AttackJudged, outcome="hit"),
        e.DamageRolled,
        event(e.DamageTaken, who="Wren", amount=5),
        e.AttackClosed,
    )


@pytest.mark.parametrize(
    ("save", "faces", "answer", "kept", "asked"),
    [
        ("save mire con 12 --on-fail poisoned", "15,4", "answer mire 1", (15,), (20, 4)),
        ("condition wren restrained --as pell --concentration", "15,3,2", "answer pell 1", (15,), (4,)),
    ],
)
def test_a_face_typed_for_one_die_never_counts_for_another_after_a_wait(save, faces, answer, kept, asked):
    lines = ["next", "condition mire blessed --bonus 1d4", save, "damage pell 1"]
    bout = given(WREN, HAG, PELL, after=[*lines, f"attack wren --as mire --roll {faces}", answer]).bout
    assert [(one.faces, one.dice) for one in bout.fight.prompts.values()] == [(kept, asked)]


@pytest.mark.parametrize(
    ("line", "closing"),
    [("answer wren 2", (e.PromptAnswered, e.SaveRolled)), ("cancel wren", (e.PromptCancelled,))],
)
def test_the_attack_is_critical_once_the_save_fails_or_is_cancelled(line, closing):
    given(WREN, HAG, after=[*HELD, CLAW]).when(line).then(
        *closing,
        e.SaveSettled,
        e.WaitEnded,
        e.AttackRolled,
        event(e.AttackJudged, outcome="critical-hit"),
        e.DamageRolled,
        event(e.DamageTaken, amount=7),
        e.AttackClosed,
    )


def test_all_other_play_goes_on():
    given(WREN, HAG, RAT, after=[*HELD, CLAW]).when("attack rat --roll 2").then(
        *DECLARED, e.AttackRolled, e.AttackJudged, e.AttackClosed
    )


@pytest.mark.parametrize(
    ("lines", "waits"),
    [
        (["condition wren poisoned --save con:12", "next"], False),
        (["save wren con 12 --on-fail deafened", "next"], False),
        (["save wren con 12", "next"], False),
        (["save wren con 12 --on-fail prone", "next"], True),
        (["next", "save mire con 12 --on-fail blinded"], True),
        (["condition wren paralyzed --save con:11", *HELD], True),
        (["next", "condition wren restrained --as pell --concentration", "damage pell 2"], True),
        (["next", "condition wren deafened --as pell --concentration", "damage pell 2"], False),
        (
            [
                "next",
                "condition wren restrained --as pell --concentration",
                "save pell wis 9 --on-fail stunned",
            ],
            True,
        ),
    ],
)
def test_an_attack_waits_only_for_a_save_that_can_change_it(lines, waits):
    bout = given(WREN, HAG, PELL | {"initiative": 1}, after=[*lines, "attack wren"]).bout
    assert bout.fight.saves
    assert waiting(bout) == [("Mire Hag", "attack")] * waits


def test_an_attack_waits_for_the_attackers_own_save_against_a_condition_that_bears_on_its_roll():
    given(WREN, HAG, after=["condition wren poisoned --save con:12", "next"]).when(
        "attack mire --as wren --opportunity"
    ).then(*DECLARED, e.WaitBegan).when("answer wren 19").then(
        *FREED, e.WaitEnded, event(e.PromptOpened, prompt={"dice": (20,)})
    )


def test_an_attacker_who_is_stunned_by_the_awaited_save_does_not_attack():
    given(WREN, HAG, after=["save wren con 12 --on-fail stunned", "attack mire"]).when("answer wren 1").then(
        e.PromptAnswered,
        e.SaveRolled,
        e.EffectAdded,
        e.SaveSettled,
        e.WaitEnded,
        event(e.AttackClosed, abandoned=True),
    )


def test_a_dexterity_save_waits_and_the_other_targets_do_not():
    given(WREN, HAG, after=HELD).when("save wren,mire dex 10 --damage-roll 1d6 --damage 4").then(
        e.SavesCalled,
        event(e.WaitBegan, wait={"doing": "Dexterity save"}),
        event(e.PromptOpened, prompt={"who": "Mire Hag"}),
        e.DamageRolled,
    ).when("answer wren 19").then(
        *FREED, e.WaitEnded, event(e.PromptOpened, prompt={"title": "Dexterity save"})
    )


def test_saves_that_bear_on_each_other_are_made_in_order_and_an_attack_waits_for_both():
    saves = ["save wren dex 12 --on-fail stunned", "save wren dex 12 --on-fail restrained"]
    bout = given(WREN, HAG, after=["next", *saves, "attack wren"]).bout
    assert waiting(bout) == [("Wren", "Dexterity save"), ("Mire Hag", "attack")]
    assert waiting(bout.run("answer wren 19")) == [("Mire Hag", "attack")]
    assert bout.run("answer wren 19").prompts == [("Mire Hag", "attack")]


def test_what_a_turns_start_brings_waits_for_a_save_against_it():
    given(PELL | {"attacks": []}, HAG, ruleset="delvers", after=["save mire con 12 --on-fail bleeding"]).when(
        "next"
    ).then(e.TurnEnded, e.TurnStarted, event(e.WaitBegan, wait={"doing": "start of turn"})).when(
        "answer mire 1"
    ).then(
        e.PromptAnswered,
        e.SaveRolled,
        e.EffectAdded,
        e.SaveSettled,
        e.WaitEnded,
        event(e.DamageTaken, who="Mire Hag"),
    )


@pytest.mark.parametrize("line", ["remove mire", "end"])
def test_a_waiting_attack_is_called_off_when_it_loses_its_point(line):
    bout = given(WREN, HAG, RAT, after=[*HELD, CLAW, line]).bout
    assert (waiting(bout), bout.fight.attacks, bout["Wren"].hit_points) == ([], {}, 40)


def test_a_wait_survives_undo_redo_and_a_stored_log():
    bout = given(WREN, HAG, after=[*HELD, CLAW]).bout
    held = bout.fight
    assert waiting(bout.run("undo")) == []
    assert bout.run("redo").fight == held
    assert imported(exported(bout, "jsonl")).game.fight == held


def test_an_answer_after_the_wait_belongs_to_the_attack_and_not_to_the_save():
    bout = given(WREN, HAG, after=HELD).bout
    before = bout.fight
    assert bout.run("attack wren", "answer wren 19", "answer mire 2", "undo").fight == before


def test_a_player_can_take_back_an_attack_that_waits():
    bout = given(WREN, HAG, after=["save mire wis 12 --on-fail paralyzed"]).bout
    before = bout.fight
    assert waiting(bout.run("attack mire", by=seat("Wren"))) == [("Wren", "attack")]
    assert bout.run("undo", by=seat("Wren")).fight == before


def test_an_attack_is_not_corrected_while_it_waits():
    given(WREN, HAG, after=[*HELD, CLAW]).when("correct 4 --cancel").then_refused(
        "not-allowed", "still waits"
    )


@pytest.mark.parametrize(
    ("change", "left"), [("--cancel", 40), ("--roll 2", 40), ("--amount 9", 31), ("--target rat", 40)]
)
def test_an_attack_that_waited_is_corrected_by_the_line_that_declared_it(change, left):
    bout = given(WREN, HAG, RAT, after=[*HELD, CLAW, "answer wren 19", f"correct 4 {change}"]).bout
    assert (bout["Wren"].hit_points, bout.conditions("Wren")) == (left, [])


def test_cancelling_the_awaited_save_by_a_correction_leaves_the_attack():
    lines = ["next", "save wren wis 12 --on-fail prone", CLAW, "answer wren 2", "correct 3 --cancel"]
    bout = given(WREN, HAG, after=lines).bout
    assert (bout["Wren"].hit_points, bout.conditions("Wren")) == (35, [])
    assert [one.dealt for one in statistics_of(bout).fighters() if one.name == "Mire Hag"] == [5]


@pytest.mark.parametrize(
    ("lines", "dm_reads", "players_read"),
    [
        (
            [*HELD, CLAW],
            "Mire Hag's attack waits for Wren's Wisdom save",
            ("Mire Hag's attack waits for Wren's Wisdom save",),
        ),
        (
            ["condition mire restrained --as rat --concentration", "hide rat", "damage rat 1", "attack mire"],
            "Wren's attack waits for Rat's Constitution save",
            ("Wren's attack waits for the DM",),
        ),
        (
            [*HELD, "hide mire", f"{CLAW} --as mire --stay-hidden"],
            "Mire Hag's attack waits for Wren's Wisdom save",
            (),
        ),
        (
            ["hide rat", "save rat con 9 --on-fail prone", "attack rat --as mire"],
            "Mire Hag's attack waits for Rat's Constitution save",
            ("Mire Hag's attack waits for the DM",),
        ),
    ],
)
def test_the_screens_say_what_waits_and_tell_the_players_of_nobody_hidden(lines, dm_reads, players_read):
    bout = given(WREN, HAG, RAT, after=lines).bout
    assert (bout.view().turn.waits, bout.view(THE_TABLE).turn.waits) == ((dm_reads,), players_read)


def test_whether_an_attack_waits_does_not_show_an_immunity():
    immune = HAG | {"condition_immunities": ["prone"]}
    bout = given(WREN, immune, after=["save mire con 9 --on-fail prone", "attack mire"]).bout
    assert waiting(bout) == [("Wren", "attack")]


@pytest.mark.parametrize(("flag", "is_told"), [("", True), ("--secret", False)])
def test_players_read_that_a_turns_start_waits_only_if_they_know_of_the_save(flag, is_told):
    lines = [f"condition mire bleeding --save con:12 {flag}", "next", "next", "next"]
    bout = Bout(WREN | {"attacks": []}, HAG, ruleset="delvers").run(*lines)
    assert waiting(bout) == [("Mire Hag", "start of turn")]
    assert (bool(bout.view().turn.waits), bool(bout.view(THE_TABLE).turn.waits)) == (True, is_told)
