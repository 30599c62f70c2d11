"""A fight in memory, driven by typed commands, with dice that the test controls."""

import copy
import itertools
import json
import random

import pytest

from domain.model.history import Action
from domain.refusal import Refusal
from projections.audience import THE_DM, Audience, character_visibility
from projections.summary import summary
from projections.updates.unseen_actions import repeated_after
from projections.updates.viewer import Viewer
from projections.views.board import BoardRenderer
from server.application.game import Chance, Game
from server.formats.files.encounters import read_encounter
from server.formats.typed.reader import read_command


class Loaded(Chance):
    """Shows the `faces` that are queued, and then seeded ones."""

    def __init__(self, seed=0):
        self.faces = []
        self._random = random.Random(seed)
        self._ids = itertools.count(1)

    def die(self, sides):
        return self.faces.pop(0) if self.faces else self._random.randint(1, sides)

    def new_id(self, prefix):
        return f"{prefix}{next(self._ids):010x}"


def seat(*characters):
    return Audience(f"seat-{characters[0]}", frozenset(map(character_visibility, characters)))


class Bout:
    """`Bout(alice, goblin)` is a started fight with manual dice. Keywords are settings."""

    def __init__(self, *combatants, ruleset="5e", start=True, seed=0, chance=None, **settings):
        document = {
            "name": "Test",
            "ruleset": ruleset,
            "settings": {"dice": "manual"} | settings,
            "combatants": combatants,
        }
        encounter = read_encounter(json.dumps(document).encode())
        self.chance = chance or Loaded(seed)
        self.game = Game(encounter.rules, self.chance)
        self.timeline = self.game.timeline
        self.timeline.append(self.game.opening(encounter))
        if start:
            self.run("start")

    @property
    def fight(self):
        return self.game.fight

    def __getitem__(self, name):
        return next(c for c in self.fight.combatants.values() if c.name == name)

    def send(self, line, by=THE_DM, **more):
        """Gives the action, or what `--showmods` showed."""
        outcome = self.game.decide(read_command(line), by, **more)
        if isinstance(outcome, Action):
            for action in (outcome, *repeated_after(self.timeline, by, outcome)):
                self.timeline.append(action)
        return outcome

    def run(self, *lines, by=THE_DM):
        for line in lines:
            self.send(line, by)
        return self

    def refusal(self, line, by=THE_DM, **more):
        """The refusal that a line must meet. It must change nothing."""
        before = self.fight, self.timeline.position(THE_DM)
        with pytest.raises(Refusal) as caught:
            self.send(line, by, **more)
        assert (self.fight, self.timeline.position(THE_DM)) == before
        return caught.value

    def summary(self, audience=THE_DM, at=None):
        return summary(self.timeline, audience, at)

    def viewer(self, audience):
        return Viewer(self.timeline, audience)

    def view(self, audience=THE_DM, at=None):
        """Drawn afresh, so that nothing that is kept for speed can make it agree with a stale screen."""
        fresh = copy.copy(self.timeline)
        fresh.renderer = BoardRenderer(fresh.rules)
        return Viewer(fresh, audience).view(at)

    def row(self, name, audience=THE_DM):
        return next(row for row in self.view(audience).combatants if row.name == name)

    def log(self, audience=THE_DM):
        return [line.text for entry in self.view(audience).log if not entry.undone for line in entry.lines]

    def conditions(self, name):
        return [effect.name for effect in self[name].effects]

    @property
    def attacks(self):
        return [(attack["total"], attack["outcome"]) for attack in self.summary()["attacks"]]

    @property
    def prompts(self):
        return [(prompt["for"], prompt["kind"]) for prompt in self.summary()["prompts"]]

    @property
    def dice_asked(self):
        """The dice of the latest prompt."""
        return self.summary()["prompts"][-1]["dice"]

    @property
    def turn(self):
        found = self.summary()
        return found["round"], found["turn"]
