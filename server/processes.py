"""Calling a function in a child process, which holds up no table, gives its memory back, and can be stopped.

`multiprocessing` would not do: its workers outlive a parent that is killed, and cannot be stopped singly.
"""

import gc
import os
import pickle
import pkgutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from domain.refusal import Refusal

NICENESS = 10
_WATCH_SECONDS = 0.2


class Child:
    """The `function` is given as `module:name`, so that only the child need import it.

    A process starts with the first call, and serves the next ones. If it dies, the call is refused with the
    message `if_stopped`. `kill` may be called from any thread; the other methods block.
    """

    def __init__(self, function: str, if_stopped: str, *, low_priority: bool = False) -> None:
        self._function, self._if_stopped, self._low_priority = function, if_stopped, low_priority
        self._process: subprocess.Popen[bytes] | None = None
        self.is_killed = False

    def call(self, *arguments: object) -> Any:
        """What the function returns or, if it is a generator, first yields."""
        try:
            if self._process is None or self._process.poll() is not None:
                self.close()
                self._process = self._started()
            if self.is_killed:
                self._process.kill()
            assert self._process.stdin is not None
            pickle.dump(arguments, self._process.stdin)
            self._process.stdin.flush()
        except OSError as error:
            raise self._stopped() from error
        return self.next_answer()

    def next_answer(self) -> Any:
        """An answer that is an exception is raised."""
        assert self._process is not None
        assert self._process.stdout is not None
        try:
            answer = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise self._stopped() from error
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _stopped(self) -> Refusal:
        self.close()
        return Refusal("unavailable", self._if_stopped)

    def _started(self) -> subprocess.Popen[bytes]:
        # In a process group of its own, the child does not get the terminal's Ctrl-C.
        flags, group = 0, None
        if sys.platform == "win32":
            priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if self._low_priority else 0
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | priority
        else:
            group = 0
        process = subprocess.Popen(
            # With -P and this path, the child imports the same code as its parent, wherever that was started.
            [sys.executable, "-P", "-m", __name__, self._function],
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
        if process := self._process:
            process.kill()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            # Leaving the block closes the pipes, and waits for the process.
            with suppress(OSError), process:
                process.kill()


def _end_with(parent: int) -> None:
    """In the middle of a call, the child would not notice that its pipes have closed."""
    while os.getppid() == parent:
        time.sleep(_WATCH_SECONDS)
    os._exit(0)


def _send(answer: object) -> None:
    try:
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(0)


def _serve(name: str) -> None:
    """The pipes close however the parent ends, even by a kill."""
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
    function = pkgutil.resolve_name(name)
    # Nobody waits on a child's pauses, and `server.pacing` would add asyncio to its start.
    gc.freeze()
    gc.set_threshold(100_000)
    while True:
        try:
            arguments = pickle.load(sys.stdin.buffer)
        except (EOFError, OSError, pickle.UnpicklingError):
            os._exit(0)
        try:
            result = function(*arguments)
            for answer in result if isinstance(result, Iterator) else (result,):
                _send(answer)
        except Refusal as refusal:
            _send(refusal)


if __name__ == "__main__":
    _serve(sys.argv[1])
