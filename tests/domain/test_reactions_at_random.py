"""Fights full of reactions, which are taken, declined, left open, undone and corrected in any order."""

import os
import random

import pytest

from projections.audience import THE_DM, THE_TABLE
from tests.support.exports import exported, imported
from tests.support.fights import seat
from tests.support.random_fights import Mirror, attempt, plain
from tests.support.reaction_twins import DMS_LINES, PARTY, PLAYERS_LINES, twin

UPSETS = (
    "condition {anyone} stunned --rounds 1",
    "hide {foe}",
    "reveal {foe}",
    "remove Imp",
    "offers on --as {anyone}",
    "cancel {anyone}",
    "correct {line} --cancel",
    "correct {line} --roll {face}",
    "correct {line} --target {anyone}",
    "redo",
)


def a_line(bout, chance):
    fight = bout.fight
    if fight.prompts and chance.random() < 0.75:
        prompt = chance.choice(list(fight.prompts.values()))
        values = [option.value for option in prompt.options if option.value != "never"] or ["roll"]
        return f"answer {chance.choice(values)} --prompt {prompt.id}", THE_DM
    foe, other_foe = chance.sample(("Ogre", "Hexer", "Imp"), 2)
    hero, line = chance.choice(PARTY)["name"], len(bout.timeline.history.actions) - chance.randint(1, 4)
    words = {"foe": foe, "other_foe": other_foe, "hero": hero, "anyone": chance.choice((foe, hero))}
    words |= {"face": chance.choice((2, 5, 6, 7, 20)), "line": max(1, line)}
    acting = fight.combatants.get(next(iter(fight.acting), ""))
    if acting and acting.is_character and chance.random() < 0.6:
        return chance.choice(PLAYERS_LINES).format(**words), seat(acting.name)
    return chance.choice((*DMS_LINES, *DMS_LINES, *UPSETS)).format(**words), THE_DM


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_FIGHTS", "4"))))
def test_nothing_is_left_waiting_and_the_stored_log_gives_the_same_fight(seed):
    chance, bout = random.Random(seed), twin(seed, secrets=True)
    mirrors = [Mirror(bout, audience) for audience in (THE_DM, THE_TABLE, seat("Ilsa"))]

    def send(line, by=THE_DM):
        action = attempt(bout, line, by)
        for mirror in mirrors if action else ():
            mirror.follow(action)
        return action

    for _ in range(200):
        send(*a_line(bout, chance))
    assert imported(exported(bout, "jsonl")).game.fight == bout.fight
    while shown := bout.summary()["prompts"]:
        prompt = shown[-1]
        assert send(f"answer {(prompt['options'] or ['roll'])[-1]} --prompt {prompt['id']}") or send(
            f"cancel --prompt {prompt['id']}"
        )

    assert (bout.fight.prompts, bout.fight.waits, bout.fight.saves) == ({}, {}, {})
    assert all(attack.closed for attack in bout.fight.attacks.values())
    for mirror in mirrors:
        assert mirror.view["combatants"] == plain(bout.view(mirror.audience))["combatants"]
