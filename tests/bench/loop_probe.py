"""Runs inside a benchmark's server, and records each stretch for which its event loop could not run.

A timer asks for the loop every millisecond. A stretch is the CPU time that the whole process used between two
ticks, so it includes a thread that holds the interpreter, and leaves out other programs on the machine.
"""

import asyncio
import time

from server.hosting import running

_TICK_SECONDS = 0.001
_TICKS_A_LINE = 10


def install(path):
    """The longest of every few stretches becomes a line of this file, in seconds."""
    record = open(path, "a", buffering=1)  # noqa: SIM115 - open for as long as the server runs
    run = running.run

    def tick(last, stretches):
        now = time.process_time()
        stretches.append(now - last)
        if len(stretches) == _TICKS_A_LINE:
            print(max(stretches), file=record)
            stretches.clear()
        asyncio.get_running_loop().call_later(_TICK_SECONDS, tick, now, stretches)

    async def probed(serving):
        tick(time.process_time(), [])
        await serving

    running.run = lambda serving: run(probed(serving))
