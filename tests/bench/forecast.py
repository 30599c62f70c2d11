"""The forecast's speed: `python -m tests.bench.forecast`. It exits with 1 if a required figure is missed."""

import argparse
import gc
import json
import sys
import time
from collections import deque
from statistics import median
from unittest.mock import patch

import uvloop
import yaml
from msgspec.structs import replace

from domain import decide
from domain.model.party import Party
from domain.playouts.assumptions import Assumptions
from domain.playouts.playout import Playout
from domain.refusal import Refusal
from projections.audience import THE_DM
from projections.forecast.plan import Plan
from server.application.forecasts.batches import forecasts
from server.application.forecasts.pool import Pool
from server.application.game import Game
from server.application.scripts import scripted_game
from server.formats.files.encounters import read_encounter
from server.library.demos import demo
from tests.bench import traffic
from tests.bench.speed import (
    Figure,
    groups_on,
    hang_up,
    in_turns,
    ms,
    options_of,
    p99,
    print_figures,
    roundkeeper,
    rounds,
)
from tests.support.forecasts import following, lines_of
from tests.support.random_fights import cast

_WARM_UP = 3


def encounter():
    """The first demo's party, with handwritten spells, against its captain, monster and four toll-takers."""
    document = yaml.safe_load(demo("toll-bridge").text)
    present = [one for one in cast("5e") if not one.get("reinforcement")]
    return document | {"combatants": [one | {"count": 4} if "count" in one else one for one in present]}


def set_up():
    return scripted_game(read_encounter(json.dumps(encounter()).encode()), Party())


class Script:
    """The commands of one playout, and as a `Chance`, the faces and ids that they drew."""

    def __init__(self):
        self.commands, self.drawn = [], deque()

    def die(self, _):
        return self.drawn.popleft()

    new_id = die


def recorded(playout, number):
    script, real = Script(), decide.decide

    def noting(draw):
        return lambda what: script.drawn.append(draw(what)) or script.drawn[-1]

    def recording(fight, command, context):
        before = len(script.drawn)
        try:
            decision = real(
                fight, command, replace(context, die=noting(context.die), new_id=noting(context.new_id))
            )
        except Refusal:
            while len(script.drawn) > before:
                script.drawn.pop()
            raise
        script.commands.append(command)
        return decision

    with patch.object(decide, "decide", recording):
        assert not playout.result(0, number).refused
    return script


async def cores(options):
    plan = Plan(set_up().fight, 0, Assumptions(), 0)

    async def seconds(pool, fights):
        start = time.perf_counter()
        async for _ in forecasts(pool, plan, fights):
            pass
        return time.perf_counter() - start

    pools = [Pool(size, low_priority=False) for size in (1, 2)]
    try:
        for pool in pools:
            await seconds(pool, 20)
        one, two = [await seconds(pool, options.fights) for pool in pools]
    finally:
        for pool in pools:
            pool.close()
    name = f"{options.fights:,} fights of four against six, on two cores"
    yield Figure(name, 1000 * two, "with the workers already started; the aim for 1,000 is 2,000 ms", "ms")
    yield Figure("Two cores, against one", one / two, f"{two:.2f} s against {one:.2f} s", at_least=1.7)


async def first(options):
    def seconds(table):
        start = time.perf_counter()
        with following(table) as reply:
            next(lines_of(reply))
            return time.perf_counter() - start

    with roundkeeper(options) as server:
        table = server.table(encounter())
        cold, later = seconds(table), []
        for _ in range(5):
            table.run("add Thatch_Nipper")
            later.append(seconds(table))
    detail = f"median, after a creature is added; {ms(cold)} when the workers must start; the aim is 300 ms"
    yield Figure("A first picture", 1000 * median(later), detail, "ms")


async def turn(options):
    """`play` is given the forecast's own commands, dice and ids, so that both play the same turns.

    It is timed as it decides, appends and writes its log, without reading a file or typed lines.
    """
    start = set_up().timeline
    playout = Playout(start.history.fight, start.rules, Assumptions())
    ours, theirs, turns = 0.0, 0.0, 0
    for number in range(-_WARM_UP, max(1, options.fights // 25)):
        script = recorded(playout, number)
        game = Game(start.rules, script)
        game.timeline.history.append(start.history.actions[0], playout.start)
        began = time.process_time()
        result = playout.result(0, number)
        between = time.process_time()
        for command in script.commands:
            game.timeline.append(game.decide(command))
        assert list(game.timeline.entries(THE_DM, game.timeline.position(THE_DM)))
        ended = time.process_time()
        assert {who: game.fight.combatants[who].hit_points for who in result.hit_points} == result.hit_points
        if number >= 0:
            ours, theirs, turns = ours + between - began, theirs + ended - between, turns + result.turns
    detail = f"CPU for each of {turns:,} turns: {ms(ours / turns)} against {ms(theirs / turns)}"
    yield Figure("A forecast's turn, against the same turn in play", ours / theirs, detail, at_most=1)


async def delay(options):
    with roundkeeper(options) as server, traffic.relay() as relay:
        sides = await groups_on((server, relay), 1, 8)

        def play(side):
            return side[0].play(rounds(4))

        quiet, bare = await in_turns(3, play, *sides)
        with following(server.table(encounter()), fights=10_000) as reply:
            lines = lines_of(reply)
            while next(lines)["fights"] < 20:
                pass
            (busy,) = await in_turns(3, play, sides[0])
        hang_up(*sides)
    ours, usual, relayed = (median(map(median, side)) for side in (busy, quiet, bare))
    slow, usual_slow = (median(map(p99, side)) for side in (busy, quiet))
    detail = (
        f"median {ms(ours)}, against {ms(relayed)} for the relay and {ms(usual)} with no forecast;"
        f" 99th percentile {ms(slow)}, against {ms(usual_slow)} with none"
    )
    yield Figure("Command to 8 screens, during another table's forecast", ours / relayed, detail, at_most=4)


MEASURES = {measure.__name__: measure for measure in (cores, first, turn, delay)}


async def report(options):
    missed = False
    for name in options.measures:
        gc.collect()
        missed |= await print_figures(MEASURES[name](options))
    return missed


def main():
    parser = argparse.ArgumentParser("python -m tests.bench.forecast", description=__doc__)
    parser.add_argument("--fights", type=int, default=1000, help="for the measure of cores")
    parser.set_defaults(folder=None, database=None)
    options = options_of(parser, MEASURES)
    # The client's own pauses would be counted as the server's.
    gc.disable()
    return int(uvloop.run(report(options)))


if __name__ == "__main__":
    sys.exit(main())
