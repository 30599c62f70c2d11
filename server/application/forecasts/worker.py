"""One worker process, as its parent sees it.

`multiprocessing` would not do: its workers outlive a parent that is killed, and cannot be stopped singly.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress

from domain.refusal import Refusal
from projections.forecast.tally import Tally

NICENESS = 10


class Worker:
    """`play` and `close` block, so the pool calls them in a thread. `kill` may be called from any."""

    def __init__(self, *, low_priority: bool) -> None:
        self._low_priority = low_priority
        self._process: subprocess.Popen[bytes] | None = None
        self.is_killed = False

    def play(self, pickled_plan: bytes, numbers: range) -> Tally:
        try:
            process = self._process = self._process or self._started()
            if self.is_killed:
                process.kill()
            assert process.stdin is not None
            assert process.stdout is not None
            pickle.dump((pickled_plan, numbers), process.stdin)
            process.stdin.flush()
            tally: Tally = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.close()
            message = "The forecast's process stopped. The terminal or the log may say why."
            raise Refusal("unavailable", message) from error
        return tally

    def _started(self) -> subprocess.Popen[bytes]:
        # In a process group of its own, the worker does not get the terminal's Ctrl-C.
        flags, group = 0, None
        if sys.platform == "win32":
            priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if self._low_priority else 0
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | priority
        else:
            group = 0
        process = subprocess.Popen(
            # With -P and this path, the child imports the same code as its parent, wherever that was started.
            [sys.executable, "-P", "-m", f"{__package__}.worker_main"],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=flags,
            process_group=group,
        )
        if sys.platform != "win32" and self._low_priority:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + NICENESS)
        return process

    def kill(self) -> None:
        self.is_killed = True
        if self._process:
            self._process.kill()

    def close(self) -> None:
        self.kill()
        if self._process:
            # Leaving the block closes the pipes, and waits for the process.
            with suppress(OSError), self._process:
                pass
