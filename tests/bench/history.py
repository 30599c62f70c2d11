"""What undo and seeking cost in a long fight, against a short one: `python -m tests.bench.history`.

It exits with 1 if either costs over twice as much. `--profile` shows where seeking spends its time.
"""

import cProfile
import random
import statistics
import sys
import time

import msgspec

from projections.audience import THE_DM, THE_TABLE
from projections.summary import summary
from projections.updates.timeline import sees
from projections.updates.viewer import Viewer
from server.store import chain
from tests.support.fights import Bout
from tests.support.random_fights import cast

SIZES = (1_000, 100_000)
SAMPLES = 400
LIMIT = 2
MEASURES = (
    "seek_as_the_dm",
    "seek_as_the_table",
    "seek_the_summary",
    "step_through_a_replay",
    "undo",
    "undo_a_turn",
)
UNEQUAL = ("seek_the_summary",)
"""Shown, but not held to the limit: it lists 200 attacks in the long fight, and about 60 in the short."""


def fight_of(events):
    """The 5e demo's cast, too hardy to fall, trading blows."""
    hardy = {"hit_points": 900_000, "defenses": [], "hidden": False, "reinforcement": False}
    sword = {"attacks": [{"name": "Sword", "to_hit": 5, "damage": "1d8+3", "damage_type": "slashing"}]}
    bout = Bout(*(creature | hardy | sword for creature in cast("5e")), dice="auto")
    chance, count = random.Random(0), sum(len(action.events) for action in bout.timeline.history.actions)
    while count < events:
        actor = bout.fight.combatants[bout.fight.acting[0]]
        target = chance.choice([other for other in bout.fight.present() if other.opposes(actor)])
        count += len(bout.send(f"attack {target.id}").events) + len(bout.send("next").events)
    return bout


class Subject:
    def __init__(self, events):
        self.bout = fight_of(events)
        self.timeline = self.bout.timeline
        # A server does this in its idle moments.
        list(self.timeline.write_ahead())
        self.length = self.timeline.position(THE_DM)
        self.viewers = {audience: Viewer(self.timeline, audience) for audience in (THE_DM, THE_TABLE)}
        self.chance = random.Random(1)
        self.cursor = 0

    def _seek(self, audience, position):
        msgspec.json.encode(self.viewers[audience].view(position))

    def _command(self, line):
        """All that a command costs but the disk: deciding, its stored line, and each audience's update."""
        action = self.bout.send(line)
        chain.write(chain.Tip(), action)
        for audience, viewer in self.viewers.items():
            if sees(audience, action):
                msgspec.json.encode(viewer.latest())

    def seek_as_the_dm(self):
        return timed(self._seek, THE_DM, self.chance.randrange(self.length))

    def seek_as_the_table(self):
        return timed(self._seek, THE_TABLE, self.chance.randrange(self.length))

    def seek_the_summary(self):
        return timed(summary, self.timeline, THE_DM, self.chance.randrange(self.length))

    def step_through_a_replay(self):
        self.cursor = (self.cursor + 1) % self.length
        return timed(self._seek, THE_DM, self.cursor)

    def undo(self):
        cost = timed(self._command, "undo")
        self._command("redo")
        return cost

    def undo_a_turn(self):
        cost = timed(self._command, "undo turn")
        self._command("redo")
        return cost


def timed(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def main():
    subjects = [Subject(size) for size in SIZES]
    if "--profile" in sys.argv:
        with cProfile.Profile() as profile:
            for _ in range(SAMPLES):
                subjects[-1].seek_as_the_dm()
        profile.print_stats("cumulative")
        return 0
    print(f"{'Median CPU time':24}{SIZES[0]:>10,}{SIZES[1]:>10,}   Ratio")
    ratios = []
    for name in MEASURES:
        # In turns, so that a busy machine slows both alike.
        samples = [[getattr(subject, name)() for subject in subjects] for _ in range(SAMPLES)]
        short, long = map(statistics.median, zip(*samples, strict=True))
        if name not in UNEQUAL:
            ratios.append(long / short)
        print(f"{name.replace('_', ' '):24}{short:7.2f} ms{long:7.2f} ms{long / short:8.2f}")
    return int(max(ratios) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
