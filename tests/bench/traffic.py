"""Tables with their screens connected, to Roundkeeper or to the relay, and commands sent through them."""

import asyncio
import itertools
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from tests.bench import fights
from tests.bench.sockets import connect
from tests.support.server import ROOT

_ids = itertools.count()


@contextmanager
def relay():
    command = [sys.executable, "-m", "tests.bench.relay"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
        try:
            yield SimpleNamespace(process=process, port=int(process.stdout.readline()))
        finally:
            process.kill()


def cpu_seconds(server):
    """Of all its threads, in the kernel too."""
    tasks = Path(f"/proc/{server.process.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def processor_ticks():
    """Those that a virtual machine's host gave to others, and all."""
    ticks = list(map(int, Path("/proc/stat").read_text().split()[1:9]))
    return ticks[7], sum(ticks)


def resident_bytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return 1024 * int(status.partition("VmRSS:")[2].split()[0])


def tokens_of(table, screens):
    """The DM, the table screen, a phone for each character, then more table screens."""
    phones = [table.seat(name) for name in fights.PARTY[: screens - 2]]
    return [table.dm, table.screen, *phones, *[table.screen] * (screens - 2 - len(phones))]


class Group:
    """One table's screens. The first is the DM's, and sends each command once the last has reached all."""

    def __init__(self, sockets):
        self.sockets = sockets
        self.sizes = []
        self._lines = itertools.cycle(fights.ROUND)
        sockets[0].hear = self._heard_by_the_dm
        for socket in sockets[1:]:
            socket.hear = self._heard

    @classmethod
    async def of(cls, server, table, tokens):
        return cls([await connect(server.port, table, token) for token in tokens])

    def play(self, more):
        """Sends commands while `more()`. The result is the delay of each, to its last screen."""
        self._more, self._delays, self._done = more, [], asyncio.get_running_loop().create_future()
        self._send()
        return self._done

    def _send(self):
        if not self._more():
            self._done.set_result(self._delays)
            return
        frame = f'{{"type":"command","id":"c{next(_ids)}","text":"{next(self._lines)}"}}'
        self._updates, self._acknowledged, self._sent = len(self.sockets), False, time.perf_counter()
        self.sockets[0].send(frame.encode())

    def _heard_by_the_dm(self, frame):
        if frame.startswith(b'{"type":"ack"'):
            self._acknowledged = True
            if not self._updates:
                self._send()
        else:
            self.sizes.append(len(frame))
            self._heard(frame)

    def _heard(self, frame):
        if not frame.startswith(b'{"type":"update"'):
            self._done.set_exception(AssertionError(frame))
            return
        self._updates -= 1
        if not self._updates:
            self._delays.append(time.perf_counter() - self._sent)
            if self._acknowledged:
                self._send()


def times(count):
    left = iter(range(count))
    return lambda: next(left, None) is not None


async def for_seconds(groups, seconds):
    """Commands a second, and the delay of each, with every table playing at once."""
    start = time.perf_counter()
    played = await asyncio.gather(*(g.play(lambda: time.perf_counter() < start + seconds) for g in groups))
    delays = [delay for some in played for delay in some]
    return len(delays) / (time.perf_counter() - start), delays
