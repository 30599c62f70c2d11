"""`scripts/bench`: the real server beside a bare relay. It exits with 1 if a required figure is missed."""

import argparse
import asyncio
import gc
import resource
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from statistics import median, quantiles
from typing import NamedTuple

import uvloop

from tests.bench import fights, opening, sockets, stalls, taps, traffic
from tests.bench.traffic import Group, times
from tests.support.server import Server

EVENTS_A_ROUND = 210
_DISTURBED = 0.02


class Figure(NamedTuple):
    """A measured value, and the bound that is required of it, if there is one."""

    name: str
    value: float
    detail: str
    unit: str = "x"
    at_most: float | None = None
    at_least: float | None = None

    @property
    def is_missed(self):
        return not (self.at_least or 0) <= self.value <= (self.at_most or self.value)

    def __str__(self):
        verdict = ""
        if bound := self.at_most or self.at_least:
            word = "MISSED" if self.is_missed else "met"
            verdict = f"  required at {'most' if self.at_most else 'least'} {bound:,g}: {word}"
        value = f"{self.value:,.2f}" if self.unit == "x" else f"{self.value:,.0f} "
        return f"{self.name}: {value}{self.unit}{verdict}\n    {self.detail}"


def ms(seconds):
    return f"{1000 * seconds:.2f} ms"


def p99(delays):
    return quantiles(delays, n=100)[-1]


@contextmanager
def roundkeeper(options):
    with (
        tempfile.TemporaryDirectory(dir=options.folder) as folder,
        Server(folder, database=options.database) as server,
    ):
        yield server


async def groups_on(servers, tables, screens):
    """The same tables and tokens on both, although the relay reads neither."""
    ours, relay = servers
    made = [ours.table(fights.encounter(seed)) for seed in range(tables)]
    seated = [(table.id, traffic.tokens_of(table, screens)) for table in made]
    return [[await Group.of(server, *table) for table in seated] for server in (ours, relay)]


async def in_turns(runs, measure, *subjects):
    """The results for each subject, from runs that alternate. A first run of each warms up."""
    results = [[await measure(subject) for subject in subjects] for _ in range(runs + 1)]
    return list(zip(*results[1:], strict=True))


def rounds(count):
    return times(count * len(fights.ROUND))


def hang_up(*sides):
    for groups in sides:
        for group in groups:
            for socket in group.sockets:
                socket.transport.abort()


async def delay(options):
    with roundkeeper(options) as server, traffic.relay() as relay:
        sides = await groups_on((server, relay), 1, 8)
        runs = await in_turns(options.runs, lambda side: side[0].play(rounds(10)), *sides)
        hang_up(*sides)
    ours, bare = (median(map(median, side)) for side in runs)
    slow, bare_slow = (median(map(p99, side)) for side in runs)
    detail = f"median {ms(ours)} against {ms(bare)}; 99th percentile {ms(slow)} against {ms(bare_slow)}"
    yield Figure("Command to 8 screens", ours / bare, detail, at_most=4)


async def throughput(options):
    async def run(side):
        server, groups = side
        before = traffic.cpu_seconds(server)
        rate, delays = await traffic.for_seconds(groups, options.seconds)
        return rate, p99(delays), (traffic.cpu_seconds(server) - before) / len(delays)

    with roundkeeper(options) as server, traffic.relay() as relay:
        sides = await groups_on((server, relay), 200, 6)
        # Each table starts at another place in the round, so that every run has the whole mix.
        await asyncio.gather(*(group.play(times(n % len(fights.ROUND))) for n, group in enumerate(sides[0])))
        runs = await in_turns(options.runs, run, *zip((server, relay), sides, strict=True))
        hang_up(*sides)
    (ours, slow, cpu), (bare, bare_slow, bare_cpu) = (map(median, zip(*side, strict=True)) for side in runs)
    detail = (
        f"{ours:,.0f} against {bare:,.0f}; 99th percentile {ms(slow)} against {ms(bare_slow)};"
        f" CPU for each {ms(cpu)} against {ms(bare_cpu)}"
    )
    yield Figure("Commands a second, 200 tables of 6", ours / bare, detail, at_least=0.3)


async def size(options):
    with roundkeeper(options) as server:
        table = server.table(fights.encounter())
        group = await Group.of(server, table.id, [table.dm])
        await group.play(rounds(20))
        hang_up([group])
    detail = f"the DM's median, of {len(group.sizes):,} commands; the largest is {max(group.sizes):,}"
    yield Figure("An update, 20 combatants", median(group.sizes), detail, "bytes", at_most=1200)


async def length(options):
    async def grown(server, events):
        table = server.table(fights.encounter())
        group = await Group.of(server, table.id, traffic.tokens_of(table, 6))
        await group.play(rounds(round(events / EVENTS_A_ROUND)))
        return table, group

    with ExitStack() as stack:
        # A server each, so that the short fight does not share the long one's memory.
        big, small = (stack.enter_context(roundkeeper(options)) for _ in range(2))
        table, long = await grown(big, 100_000)
        costs = []
        for _ in range(4 * options.runs):
            # A fresh short fight for each run, which takes it from about 800 events to 1,200.
            short_table, short = await grown(small, 800)
            costs.append([median(await group.play(rounds(2))) for group in (long, short)])
            hang_up([short])
        hang_up([long])
        late, early = map(median, zip(*costs, strict=True))
        detail = f"median delay to 6 screens {ms(late)} against {ms(early)}"
        yield Figure("A command at 100,000 events, against 1,000", late / early, detail, at_most=1.2)
        for server, stored in ((big, table), (small, short_table)):
            server.interrupt()
            events, opened, decoded = await opening.measured(server, stored, options.runs)
            detail = f"{ms(opened)} against {ms(decoded)}"
            yield Figure(
                f"Opening {events:,} events, against decoding them", opened / decoded, detail, at_most=4
            )


async def memory(options):
    with roundkeeper(options) as server, traffic.relay() as relay:
        tables = [server.table(fights.encounter(seed)) for seed in range(20)]
        each = []
        for side in (server, relay):

            async def crowd(count, side=side):
                return [
                    await sockets.connect(side.port, t.id, t.screen) for t in tables for _ in range(count)
                ]

            opened = await crowd(10)
            before = traffic.resident_bytes(side)
            opened += await crowd(100)
            each.append((traffic.resident_bytes(side) - before) / 2000 / 1024)
            hang_up([Group(opened)])
    detail = f"resident memory, over 2,000 more sockets; the relay takes {each[1]:.0f} KB"
    yield Figure("An idle socket", each[0], detail, "KB", at_most=60)


async def tap(options):
    with roundkeeper(options) as server:
        delays = await asyncio.to_thread(taps.measured, server)
    detail = f"median of {len(delays)} attacks from a phone; 99th percentile {ms(p99(delays))}"
    yield Figure("Tap to table screen, in Chromium", 1000 * median(delays), detail, "ms")


async def stall(options):
    found = await asyncio.to_thread(stalls.measured, folder=options.folder, database=options.database)
    worst = max(found, key=lambda one: one.longest_ms)
    detail = f"CPU time, the longest of {len(found)} worst cases: {worst.about}"
    yield Figure("One request holds the event loop", worst.longest_ms, detail, "ms", at_most=stalls.LIMIT_MS)


MEASURES = {measure.__name__: measure for measure in (delay, throughput, size, length, memory, tap, stall)}


def options_of(parser, measures):
    """The command line, with the `measures` that it names: all, if it names none."""
    parser.add_argument(
        "measures", nargs="*", metavar="MEASURE", help=f"{', '.join(measures)}; by default, all"
    )
    options = parser.parse_args()
    if unknown := set(options.measures) - set(measures):
        parser.error(f"there is no measure {', '.join(unknown)}")
    options.measures = options.measures or list(measures)
    return options


async def print_figures(figures):
    """Gives whether a required one is missed."""
    missed = False
    async for figure in figures:
        print(figure, flush=True)
        missed |= figure.is_missed
    return missed


async def report(options):
    missed = False
    for name in options.measures:
        gc.collect()
        before = traffic.processor_ticks()
        # A server that stops answering must not look like a slow benchmark.
        seconds = 3600 if name == "stall" else 240 + options.runs * (20 + 4 * options.seconds)
        async with asyncio.timeout(seconds):
            missed |= await print_figures(MEASURES[name](options))
        stolen, whole = (now - was for was, now in zip(before, traffic.processor_ticks(), strict=True))
        if stolen > _DISTURBED * whole:
            print(f"    Disturbed: the machine's host took {stolen / whole:.0%} of its time. Run it again.")
    return missed


def main():
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.add_argument("--runs", type=int, default=7, help="of each side, in turns")
    parser.add_argument("--seconds", type=float, default=2, help="of each run of throughput")
    parser.add_argument("--folder", help="where the store is kept: it should be on a real disk")
    parser.add_argument("--database", metavar="URL", help="an empty PostgreSQL database, in place of SQLite")
    options = options_of(parser, MEASURES)
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))
    # The client's own pauses would be counted as the servers'.
    gc.disable()
    return int(uvloop.run(report(options)))


if __name__ == "__main__":
    sys.exit(main())
