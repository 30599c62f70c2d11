"""How long the largest requests hold the event loop: `python -m tests.bench.stalls [SCENARIO...]`.

Each scenario has a server of its own. It exits with 1 if any request holds the loop for over the limit.
"""

import os
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tests.bench import largest_fights, largest_files
from tests.support.server import Server

LIMIT_MS = 200
USUAL = {scenario.__name__: scenario for scenario in largest_fights.SCENARIOS + largest_files.SCENARIOS}
SCENARIOS = USUAL | {"longest_fight": largest_files.longest_fight}


class Stall(NamedTuple):
    """Of one request: the longest stretch, all the CPU time that it took, and the memory that it added."""

    about: str
    longest_ms: float
    total_ms: float
    memory_mb: float

    def __str__(self):
        verdict = "MISSED" if self.longest_ms > LIMIT_MS else "met"
        figures = f"{self.longest_ms:7,.0f} ms{self.total_ms:9,.0f} ms{self.memory_mb:6,.0f} MB"
        return f"{figures}  {verdict:8}{self.about}"


class Meter:
    """`with meter("what is asked"):` measures all that the server and its children do for that block."""

    def __init__(self, server, stretches, report):
        self._server = server
        self._stretches = stretches
        self._report = report

    @contextmanager
    def __call__(self, about):
        cpu = self._cpu_once_idle()
        self._recorded()
        peaks, done = [self._resident_megabytes()], threading.Event()

        def watch_memory():
            while not done.wait(0.02):
                peaks.append(self._resident_megabytes())

        with ThreadPoolExecutor(1) as thread:
            watching = thread.submit(watch_memory)
            try:
                yield
                total = self._cpu_once_idle() - cpu
            finally:
                done.set()
        watching.result()
        self._report(Stall(about, 1000 * max(self._recorded()), 1000 * total, max(peaks) - peaks[0]))

    def _recorded(self):
        """All stretches since the last call. Two lines more show that none is still under way."""
        lines, deadline = self._stretches.readlines(), time.monotonic() + 60
        wanted = len(lines) + 2
        while len(lines) < wanted:
            assert time.monotonic() < deadline, "The probe has stopped."
            time.sleep(0.01)
            lines += self._stretches.readlines()
        return map(float, lines)

    def _cpu_once_idle(self):
        """Work may go on after the reply, such as writing the log of a fight that was just opened."""
        before, now = -1, self._cpu()
        while now - before > 0.015:
            time.sleep(0.1)
            before, now = now, self._cpu()
        return now

    def _cpu(self):
        """User and system time, with that of children that have ended."""
        return sum(int(ticks) for stat in self._stats() for ticks in stat[11:15]) / os.sysconf("SC_CLK_TCK")

    def _resident_megabytes(self):
        return sum(int(stat[21]) for stat in self._stats()) * os.sysconf("SC_PAGE_SIZE") / 2**20

    def _stats(self):
        """The fields of /proc/PID/stat that follow the name, for the server and each of its children."""
        pids = [self._server.process.pid]
        for children in Path(f"/proc/{pids[0]}/task").glob("*/children"):
            with suppress(OSError):
                pids += children.read_text().split()
        for pid in pids:
            with suppress(OSError):
                yield Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def measured(names=USUAL, *, folder=None, database=None, prelude=""):
    """Prints each request as it is measured, and gives them all."""
    stalls = []

    def report(stall):
        stalls.append(stall)
        print(stall, flush=True)

    for name in names:
        print(f"{'Longest':>10}{'In all':>12}{'Memory':>9}  {name}", flush=True)
        with tempfile.TemporaryDirectory(dir=folder) as own:
            record = Path(own, "stretches.txt")
            probe = f"from tests.bench import loop_probe\nloop_probe.install({str(record)!r})\n{prelude}"
            with Server(own, database=database, prelude=probe) as server, record.open() as stretches:
                server.http.timeout = 600
                SCENARIOS[name](server, Meter(server, stretches, report))
    return stalls


def main():
    if unknown := set(sys.argv[1:]) - set(SCENARIOS):
        sys.exit(f"There is no scenario {', '.join(unknown)}. Choose from {', '.join(SCENARIOS)}.")
    worst = max(measured(sys.argv[1:] or USUAL), key=lambda stall: stall.longest_ms)
    print(f"The worst, against {LIMIT_MS} ms:\n{worst}")
    return int(worst.longest_ms > LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
