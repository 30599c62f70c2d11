"""Seeded random campaigns on a real server, against a model that knows only numbers.

The model has one set of numbers for each character. Whatever is done in a fight or on the party's page
changes those, unless the fight has ended and a later one has begun since.
"""

import copy
import os
import random
from dataclasses import dataclass, field

import pytest

from tests.support.party import between_fights, conditions, members, rows, send_to_party, show
from tests.support.server import Server

CAMPAIGNS = int(os.environ.get("RANDOM_FIGHTS", "4"))
STEPS = 120
NAMES = ("Ada", "Bo")
FIRST = {"wounds": 0, "most": 900, "armor": 10, "arrow": 500, "ki": 400, "cursed": False}
FOE = {"name": "Post", "hit_points": 5, "initiative": 1}


def sheet(name):
    stock = {"supplies": {"arrow": 500}, "counters": {"ki": {"maximum": 400, "rest": "short"}}}
    return {"name": name, "side": "players", "initiative": 9, "armor_class": 10, "hit_points": 900} | stock


def numbers(row):
    return {
        "wounds": row["max_hit_points"] - row["hit_points"],
        "most": row["max_hit_points"],
        "armor": int(row["armor"][0]["value"]),
        "arrow": row["supplies"][0]["value"],
        "ki": next(pool["value"] for pool in row["pools"] if pool["name"] == "ki"),
        "cursed": conditions(row) == ["cursed"],
    }


@dataclass
class Fight:
    """`done` and `undone` hold, for each command, the phase and the party on its other side."""

    phase: str = "preparing"
    past: bool = False
    done: list = field(default_factory=list)
    undone: list = field(default_factory=list)


class Campaign:
    def __init__(self, server, seed):
        self.server, self.table, self.random = server, server.table(), random.Random(seed)
        self.party = {name: dict(FIRST) for name in NAMES}
        self.fights, self.begun, self.showing = {}, [], None
        self.prepare()

    @property
    def fight(self):
        return self.fights[self.table.encounter]

    @property
    def is_past(self):
        later = [key for key in self.begun if self.fights[key].phase != "preparing"][-1:]
        return self.fight.past or (self.fight.phase == "ended" and later != [self.table.encounter])

    @property
    def is_played(self):
        return self.showing is not None and self.fights[self.showing].phase == "running"

    def prepare(self):
        """From the first evening's file or, once there is a party, with that."""
        cast = {"party": True, "combatants": [FOE]}
        if not self.fights or self.random.random() < 0.5:
            cast = {"combatants": [*map(sheet, NAMES), FOE]}
        self.fights[self.table.add(cast, show=False)] = Fight()

    def open(self):
        self.table.encounter = self.random.choice(list(self.fights))

    def show(self):
        self.open()
        show(self.table, self.table.encounter)
        self.showing = self.table.encounter

    def restart(self):
        self.server.restart()

    def change(self):
        """A command, and the party after it."""
        party, name, n = copy.deepcopy(self.party), self.random.choice(NAMES), self.random.randint(1, 6)
        own = party[name]
        line, change = self.random.choice(
            [
                (f"damage {name} {n}", {"wounds": own["wounds"] + n}),
                (f"heal {name} {n}", {"wounds": max(0, own["wounds"] - n)}),
                (f"spend arrow {n} --as {name}", {"arrow": own["arrow"] - n}),
                (f"spend ki --as {name}", {"ki": own["ki"] - 1}),
                (f"set {name} ac {10 + n}", {"armor": 10 + n}),
                (
                    f"set {name} max_hp {own['most'] + n}",
                    {"most": own["most"] + n, "wounds": own["wounds"] + n},
                ),
                (f"condition {name} cursed", {"cursed": True}),
                *[(f"clear {name} cursed", {"cursed": False})] * own["cursed"],
            ]
        )
        own |= change
        return line, party

    def rested(self):
        length = self.random.choice(("short", "long"))
        healed = {"wounds": 0} if length == "long" else {}
        return f"rest {length}", {name: own | healed | {"ki": 400} for name, own in self.party.items()}

    def take(self, party, source=None):
        """Once one source has changed the party, no other's undo is simple enough for the model."""
        for fight in self.fights.values() if party != self.party else ():
            if fight is not source:
                fight.done.clear()
                fight.undone.clear()
        self.party = party

    def send(self, line, party, phase=None):
        fight, past = self.fight, self.is_past
        self.table.run(line)
        fight.done.append((fight.phase, self.party))
        fight.undone.clear()
        self.move(phase or fight.phase, party, past)

    def move(self, phase, party, past):
        fight, key = self.fight, self.table.encounter
        if not past:
            self.take(party, fight)
            if phase not in (fight.phase, "preparing"):
                self.begun = [*(other for other in self.begun if other != key), key]
        elif phase != fight.phase:
            fight.past, self.begun = True, [other for other in self.begun if other != key]
        fight.phase = phase

    def play(self):
        line, party = self.change()
        self.send("damage Ada 1" if self.is_past else line, party)

    def advance(self):
        if self.fight.phase != "ended":
            line, phase = ("start", "running") if self.fight.phase == "preparing" else ("end", "ended")
            self.send(line, self.party, phase)

    def rest(self):
        if self.fight.phase != "running" and not self.is_played:
            self.send(*self.rested())

    def travel(self, line, start, end):
        if start:
            past = self.is_past
            self.table.run(line)
            end.append((self.fight.phase, self.party))
            self.move(*start.pop(), past)

    def undo(self):
        self.travel("undo", self.fight.done, self.fight.undone)

    def redo(self):
        self.travel("redo", self.fight.undone, self.fight.done)

    def edit(self):
        line, party = self.change()
        between_fights(self.table, line)
        self.take(party)

    def camp(self):
        line, party = self.rested()
        assert send_to_party(self.table, line).status_code == (409 if self.is_played else 200)
        self.take(self.party if self.is_played else party)

    def check(self):
        assert {name: numbers(member["row"]) for name, member in members(self.table).items()} == self.party
        if not self.is_past and (self.fight.phase != "ended" or self.table.encounter == self.showing):
            shown = rows(self.table)
            assert {name: numbers(shown[name]) for name in NAMES} == self.party


WEIGHTS = {
    "play": 12,
    "advance": 5,
    "undo": 6,
    "redo": 4,
    "show": 4,
    "open": 3,
    "prepare": 2,
    "rest": 2,
    "edit": 2,
    "camp": 1,
    "restart": 0.5,
}


@pytest.mark.parametrize("seed", range(CAMPAIGNS))
def test_a_campaign_in_any_order_changes_each_character_once_and_never_back(tmp_path, either_database, seed):
    with Server(tmp_path, database=either_database) as server:
        campaign = Campaign(server, f"{seed} {bool(either_database)}")
        for step in campaign.random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
            print(step, campaign.table.encounter)
            getattr(campaign, step)()
            # Looking makes the server catch up, so a campaign must also come out right unwatched.
            if campaign.random.random() < 0.4:
                campaign.check()
        campaign.check()
        assert "Traceback" not in server.output
