"""How long a fight of 100,000 events takes to import and export, and how long play waits meanwhile.

`python -m tests.bench.exports`. It starts a server of its own.
"""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from tests.bench.history import SIZES, fight_of
from tests.support.exports import export, exported, send_import
from tests.support.server import Server, ambush


def measure(name, work, playing):
    """Another table sends a command every 50 ms, for as long as the work lasts."""
    waits, start = [], time.perf_counter()
    with ThreadPoolExecutor(1) as thread:
        done = thread.submit(work)
        while not done.done():
            sent = time.perf_counter()
            playing.run("next")
            waits.append(1000 * (time.perf_counter() - sent))
            time.sleep(0.05)
    took = time.perf_counter() - start
    print(f"{name:16}{took:7.1f} s{statistics.median(waits):9.0f} ms{max(waits):9.0f} ms", flush=True)
    return done.result()


def main():
    log = exported(fight_of(SIZES[-1]), "jsonl").encode()
    print(f"{len(log) / 2**20:.0f} MB{'Takes':>20}{'Median wait':>12}{'Longest':>12}")
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        server.http.timeout = 600
        table, playing = server.table(), server.table(ambush())
        measure("nothing", lambda: time.sleep(2), playing)
        table.encounter = measure("import", lambda: send_import(table, log), playing).json()["id"]
        for kind in ("csv", "md", "html", "jsonl"):
            measure(kind, lambda kind=kind: export(table, kind), playing)
        measure("jsonl, players", lambda: export(table, token=table.screen), playing)


if __name__ == "__main__":
    main()
