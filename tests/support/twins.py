"""Twin fights are given the same open commands. One of them is full of secrets."""

import itertools
import json
import random
import re

from domain.model.events import ActionsUndone
from projections.audience import THE_DM, THE_TABLE
from tests.support.casters import MEND
from tests.support.entries import effect, node, trigger, with_trait
from tests.support.fights import Bout, Loaded
from tests.support.random_fights import (
    HARD_CASES,
    MOST_EXTRA_LINES,
    Mirror,
    Typist,
    attempt,
    audiences,
    cast,
    hard_cases,
)

SECRET_ACTIONS = (
    "damage Zargothrax 3",
    "heal Zargothrax 2",
    "temp Zargothrax 9",
    "condition Zargothrax prone --rounds 1",
    "condition {enemy} marked --secret --rounds 1",
    "condition {character} cursed --secret",
    "roll 3d6 --secret --dice auto",
    "set {enemy} notes Zargothrax",
    "set {enemy} charisma 19",
    "set Zargothrax ac 21",
    "set {enemy} max_hp 9000000",
    "attack Zargothrax --as Vex --stay-hidden --dice auto",
    "save Zargothrax dex 9 --damage-roll 2d6 --dice auto",
    "concentrate Gloom --as Zargothrax",
    "remove Vex --force",
    "setting enemy_health {health}",
    "set Dread_Reserve hp 5",
)
UNSEEN_TRIGGERS = (
    *(
        trigger(on, node("remark", text="Vex stirs."))
        for on in ("hit", "is-hit", "damaged", "saved", "turn-end")
    ),
    trigger("turn-start", effect("plotting", duration="target end")),
    trigger("other-turn-start", effect("alert", duration="this turn")),
)
OPEN_ACTIONS = ("attack", "attack", "attack", "act", "condition", "question", "correct", "next", "undo")
DAMAGE_TELLS_OF_ARMOR = ("delvers",)
"""There, a hit deals more for every 5 over Defense, so two fights with another Defense play differently."""
KEEPS_ARMOR_SECRET = {"openhero": {"public_armor_class": False}}


class NeverMiddling(Loaded):
    """A d20 that is very low or very high, so that a hit does not hang on a point of armour class."""

    def die(self, sides):
        return self._random.choice((1, 2, 20, 20)) if sides == 20 else super().die(sides)

    def reseed(self, seed):
        self._random.seed(seed)


def twin(ruleset, seed, *, secrets):
    combatants = []
    for place, creature in enumerate(
        c for c in cast(ruleset) if not c.get("hidden") and not c.get("reinforcement")
    ):
        creature = creature | {"initiative": 30 - 2 * place}
        if creature.get("side") != "players":
            creature |= {"hit_points": 900_000 + 1_234 * secrets, "notes": "Vex's spy" * secrets}
            creature |= {
                "armor_class": 18 + (secrets and ruleset not in DAMAGE_TELLS_OF_ARMOR),
                "defenses": [],
            }
            creature = with_trait(creature, "Zargothrax's mark", *UNSEEN_TRIGGERS) if secrets else creature
            creature |= {"spells": [MEND | {"name": "Vex's Boon"}], "spell_slots": [3]} if secrets else {}
        combatants.append(creature)
    lurker = {
        "hidden": True,
        "initiative": 27,
        "hit_points": 10_000,
        "armor_class": 10,
        "attacks": [{"name": "Maw", "damage": "1d4"}],
    }
    combatants += [lurker | {"name": name} for name in (("Zargothrax", "Vex") if secrets else ("Lurker",))]
    if secrets:
        # A hidden namesake takes the first number, and another creature waits in the wings.
        numbered = next(c for c in combatants if c.get("count"))
        combatants.insert(0, lurker | {"name": numbered["name"]})
        combatants.append(lurker | {"name": "Dread Reserve", "reinforcement": True})
    settings = {"dice": ("auto", "manual")[seed % 2], "enemy_health": "nothing"}
    settings |= KEEPS_ARMOR_SECRET.get(ruleset, {})
    return Bout(*combatants, ruleset=ruleset, start=False, chance=NeverMiddling(), **settings)


def without_ids(frames):
    seen = {}
    return json.loads(
        re.sub(
            r"\b[kapes][0-9a-f]{10}\b",
            lambda found: f"#{seen.setdefault(found[0], len(seen))}",
            json.dumps(frames),
        )
    )


def played_twins(ruleset, seed, lines=120):
    """The plain fight, the secretive one, and for each the mirrors of the table screen and two seats."""
    plain, secretive = twins = [twin(ruleset, seed, secrets=secrets) for secrets in (False, True)]
    mirrors = [[Mirror(bout, audience) for audience in audiences(bout)[1:4]] for bout in twins]
    chance = random.Random(seed)
    typist = Typist(
        plain,
        seed,
        among=lambda c: c.seen,
        faces=lambda sides: chance.choice((1, 2, 20)) if sides == 20 else 1,
    )
    counterpart, secret_actions = {}, 0

    def send(bout, line, by=THE_DM):
        action = attempt(bout, line, by)
        for mirror in mirrors[twins.index(bout)] if action else ():
            mirror.follow(action)
        return action

    def in_both(line, by):
        roll = chance.random()
        plain.chance.reseed(roll)
        secretive.chance.reseed(roll)
        known = {c.known_as: c.name for c in secretive.fight.present() if c.seen}
        renamed = re.sub(
            r"[\w'-]+", lambda word: known.get(word[0].replace("_", " "), word[0]).replace(" ", "_"), line
        )
        renamed = re.sub(r"(?<=^correct )\d+", lambda number: str(counterpart[int(number[0])]), renamed)
        one, other = send(plain, line, by), send(secretive, renamed if by.is_dm else line, by)
        assert (one is None) == (other is None), line
        if one:
            counterpart[one.number] = other.number

    def catch_up():
        """The DM steps through the extra hidden turns, which look like one."""
        while plain.summary(THE_TABLE)["turn"] != secretive.summary(THE_TABLE)["turn"]:
            send(secretive, "next")

    in_both("start", THE_DM)
    for tried in itertools.count():
        if tried >= lines and not (missing := HARD_CASES - hard_cases(plain)):
            break
        assert tried < lines + MOST_EXTRA_LINES, f"The twins never drew: {missing}"
        if chance.random() < 0.4:
            names = {
                kind: chance.choice(
                    [
                        c
                        for c in secretive.fight.present()
                        if c.seen and c.is_character == (kind == "character")
                    ]
                ).id
                for kind in ("enemy", "character")
            }
            asked = set(secretive.fight.prompts)
            secret_actions += bool(
                send(secretive, chance.choice(SECRET_ACTIONS).format(health="nothing", **names))
            )
            while secret_prompts := secretive.fight.prompts.keys() - asked:
                send(secretive, f"cancel --prompt {min(secret_prompts)}")
        if plain.fight.prompts and chance.random() < 0.7:
            line, by = typist.answer()
            if "Lurker" not in line:
                in_both(line, by)
        elif (kind := chance.choice(OPEN_ACTIONS)) == "next":
            in_both("next", THE_DM)
            catch_up()
        elif kind == "undo" and plain.timeline.history.standing.head.depth > 1:
            undone = send(plain, "undo").events[0]
            assert isinstance(undone, ActionsUndone)
            while secretive.timeline.history.standing.head.action.number >= counterpart[undone.first]:
                send(secretive, "undo")
        elif kind == "correct":
            in_both(f"correct {chance.choice(list(counterpart)[-3:])} {typist.correction()}", THE_DM)
        elif kind != "undo":
            in_both(*getattr(typist, kind)())

    assert secret_actions > lines / 12
    return plain, secretive, mirrors
