"""Real processes that start in a tenth of a second: each is forked from one that has done the imports."""

import functools
import gc
import importlib
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

_IMPORTED = ("server.cli", "server.hosting.serving", "server.store.postgres.event_store", "uvloop")
_one_at_a_time = threading.Lock()


@functools.cache
def _nursery():
    """It ends when this process does, and takes its children with it."""
    return subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONUTF8": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=1,
        text=True,
    )


def _ask(*words):
    with _one_at_a_time:
        print(json.dumps(words), file=_nursery().stdin)
        return json.loads(_nursery().stdout.readline())


class Forked:
    """`python -c PROGRAM ARGUMENTS >>OUTPUT 2>&1`, with as much of `Popen` as the tests use."""

    def __init__(self, program, arguments, environment, output):
        self.pid = _ask("fork", program, arguments, environment, str(output))
        self.returncode = None

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask("poll", self.pid)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def wait(self, timeout=60):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            assert time.monotonic() < deadline, "The server does not stop."
            time.sleep(0.005)
        return self.returncode


def _become(program, arguments, environment, output):
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["-c", *arguments]
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for stream in (1, 2):
        os.dup2(os.open(output, os.O_WRONLY | os.O_APPEND), stream)
    exec(program, {"__name__": "__main__"})
    sys.exit()


def _serve_requests():
    for module in _IMPORTED:
        importlib.import_module(module)
    # Or each child's collector would touch, and so copy, every page.
    gc.freeze()
    alive = set()
    try:
        for verb, *rest in map(json.loads, sys.stdin):
            if verb == "fork":
                if not (answer := os.fork()):
                    alive.clear()
                    _become(*rest)
                alive.add(answer)
            else:
                pid, status = os.waitpid(rest[0], os.WNOHANG)
                answer = os.waitstatus_to_exitcode(status) if pid else None
                alive.discard(pid)
            print(json.dumps(answer), flush=True)
    finally:
        for pid in alive:
            os.kill(pid, signal.SIGKILL)


if __name__ == "__main__":
    _serve_requests()
