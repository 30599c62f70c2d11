"""Where one PostgreSQL runs out: `python -m tests.bench.database`. It starts one of its own.

It prints the figures of docs/scaling.md and, with `--write`, puts them there.
"""

import asyncio
import datetime
import itertools
import json
import os
import re
import secrets
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path

import psycopg

from server.store.chain import StoredLine
from server.store.location import StoreLocation
from server.store.postgres.schemas import Schema
from tests.bench.fights import encounter
from tests.support.postgres import Postgres
from tests.support.server import ROOT, Server, stored_lines

SECONDS, RUNS = 1.0, 3
BATCHES, WRITERS, LISTENERS = (1, 8, 48), (1, 2, 4), (0, 8, 32)
ATTACKS = ("attack Raider_1 --as Bryn", "attack Bryn --as Raider_1")
PAGE = ROOT / "docs/scaling.md"


def delays(url, folder):
    """Real attacks through one of two real servers. Gives the delays in ms, and what each attack stored."""
    with Server(folder / "a", database=url) as one, Server(folder / "b", database=url) as other:
        table, taken = one.table(encounter()), {one: [], other: []}
        before = len(stored_lines(table))
        with table.socket() as console:
            for server, texts in zip([one, other] * RUNS, itertools.repeat(itertools.cycle(ATTACKS))):
                with table.at(server).socket(table.screen) as screen:
                    for text in itertools.islice(texts, 100):
                        sent = time.perf_counter()
                        console.send({"type": "command", "id": secrets.token_hex(8), "text": text})
                        assert screen.receive()["type"] == "update"
                        taken[server].append(1000 * (time.perf_counter() - sent))
                        assert [console.receive()["type"] for _ in range(2)] == ["update", "ack"]
        lines = [(json.loads(content), content) for content in stored_lines(table)[before:]]
    actions = itertools.groupby(lines, lambda line: line[0]["action"])
    commands = [[(fields["type"], content) for fields, content in action] for _, action in actions]
    return [statistics.median(taken[server]) for server in (one, other)], commands


def write(url, batch, commands, start):
    """One server's store, with `batch` fights that each append at once, again and again. No rules run."""

    async def run():
        streams = {f"encounter:{secrets.token_hex(8)}": 0 for _ in range(batch)}
        coming, count = itertools.cycle(commands), 0

        def append(stream):
            lines = [StoredLine(number, *line) for number, line in enumerate(next(coming), streams[stream])]
            streams[stream] += len(lines)
            return store.append({stream: lines})

        async with StoreLocation(Path(), url).opened() as store:
            await asyncio.sleep(start - time.time())
            began = time.perf_counter()
            while (took := time.perf_counter() - began) < SECONDS:
                await asyncio.gather(*map(append, streams))
                count += batch
            return count, took

    return asyncio.run(run())


class Bench:
    def __init__(self, url, connection, pool, commands):
        self.url, self.connection, self.pool, self.commands = url, connection, pool, commands

    def ask(self, query):
        return float(self.connection.execute(query).fetchone()[0])

    def totals(self):
        """Milliseconds that the database has been busy, and its bytes: in the table, and of log written."""
        # A connection reports its time as it ends.
        time.sleep(0.1)
        return [
            self.ask("SELECT active_time FROM pg_stat_database WHERE datname = current_database()"),
            self.ask("SELECT pg_total_relation_size('stored_events')"),
            self.ask("SELECT pg_current_wal_lsn() - '0/0'"),
        ]

    def once(self, batch, writers):
        before, start = self.totals(), time.time() + 0.3
        jobs = [self.pool.submit(write, self.url, batch, self.commands, start) for _ in range(writers)]
        done = [job.result() for job in jobs]
        count = sum(count for count, _ in done)
        each = [(now - then) / count for now, then in zip(self.totals(), before, strict=True)]
        return sum(count / took for count, took in done), *each

    def measure(self, batch, writers=1):
        """Commands a second, and then `totals` for each command: the median of a few runs."""
        runs = [self.once(batch, writers) for _ in range(RUNS)]
        return [statistics.median(column) for column in zip(*runs, strict=True)]

    def with_listeners(self, number):
        """Commits a second. What the listeners are sent waits in their sockets, so only its cost shows."""
        with ExitStack() as stack:
            for _ in range(number):
                listener = stack.enter_context(psycopg.connect(self.url, autocommit=True))
                listener.execute(f"LISTEN {Schema('public').appends_channel}")
            return self.measure(1)[0]


def table(head, rows):
    return "\n".join("| " + " | ".join(row) + " |" for row in (head, ["---"] * len(head), *rows))


def figures(bench, near, far):
    found = {(batch, writers): bench.measure(batch, writers) for batch in BATCHES for writers in WRITERS}
    rates = [
        [
            str(batch),
            *(f"{found[batch, writers][0]:,.0f}" for writers in WRITERS),
            f"{found[batch, 1][1] * batch:.2f} ms",
            f"{1000 / found[batch, 1][1]:,.0f}",
        ]
        for batch in BATCHES
    ]
    events = [content for command in bench.commands for _, content in command]
    others = [
        ["Events in an attack", f"{len(events) / len(bench.commands):.1f}"],
        ["Bytes of those events", f"{sum(map(len, events)) / len(bench.commands):,.0f}"],
        ["Bytes in the database, with its indexes", f"{found[BATCHES[-1], 1][2]:,.0f}"],
        ["Bytes of write-ahead log", f"{found[1, 1][3]:,.0f}"],
        ["Median delay to a screen on the same server", f"{near:.1f} ms"],
        ["Median delay to a screen on another server", f"{far:.1f} ms"],
        *([f"Commits a second, with {n} listeners", f"{bench.with_listeners(n):,.0f}"] for n in LISTENERS),
    ]
    head = ["Commands in a commit", *(f"{n} writer{'s' * (n > 1)}" for n in WRITERS), "One commit", "Ceiling"]
    version = bench.connection.info.server_version // 10_000
    return "\n\n".join(
        [
            f"Measured on {datetime.date.today()}, with PostgreSQL {version} and everything else on the same "
            f"{os.cpu_count()} cores, at a load average of {os.getloadavg()[0]:.1f}. Commands a second:",
            table(head, rates),
            table(["Measure", "Figure"], others),
        ]
    )


def main():
    with ExitStack() as stack:
        url = stack.enter_context(Postgres(shared_buffers="128MB")).new_database()
        (near, far), commands = delays(url, Path(stack.enter_context(tempfile.TemporaryDirectory())))
        connection = stack.enter_context(psycopg.connect(url, autocommit=True))
        pool = stack.enter_context(ProcessPoolExecutor(max(WRITERS), get_context("spawn")))
        bench = Bench(url, connection, pool, commands)
        # So that every process has started.
        bench.once(1, max(WRITERS))
        text = figures(bench, near, far)
    print(text)
    if "--write" in sys.argv:
        marked = r"(?s)(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)"
        PAGE.write_text(re.sub(marked, f"\n{text}\n\n", PAGE.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
