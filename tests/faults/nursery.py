"""Real servers that start in a tenth of a second: each is forked from a process that has done the imports."""

import functools
import importlib
import json
import os
import signal
import subprocess
import sys
import time

import httpx

from tests.support.server import HOST_KEY, ROOT, Server


@functools.cache
def _nursery():
    """It ends when this process does, and takes its children with it."""
    environment = os.environ | {"ROUNDKEEPER_HOST_KEY": HOST_KEY, "PYTHONUTF8": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 1, "text": True}
    return subprocess.Popen([sys.executable, "-m", __name__], cwd=ROOT, env=environment, **pipes)


def _ask(*words):
    print(json.dumps(words), file=_nursery().stdin)
    return json.loads(_nursery().stdout.readline())


class _Child:
    """As much of `Popen` as a `Server` uses."""

    def __init__(self, arguments, output, first_backup):
        self.pid = _ask("fork", arguments, str(output), first_backup)
        self.returncode = None

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask("poll", self.pid)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def wait(self, timeout=60):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            assert time.monotonic() < deadline, "The server does not stop."
            time.sleep(0.002)
        return self.returncode


class ForkedServer(Server):
    """`first_backup` is how many seconds after each start an automatic backup begins."""

    first_backup = 3600

    def launch(self):
        flags = ["--host", "127.0.0.1", "--port", str(self.port), "--no-browser", "--rate-limit", "0"]
        self._output.write_bytes(b"")
        self.process = _Child(["serve", *flags, *self.place], self._output, self.first_backup)

    def starts(self):
        """Whether it comes to serve."""
        self.launch()
        deadline = time.monotonic() + 60
        while "/dm#" not in self.output:
            if self.process.poll() is not None:
                return False
            assert time.monotonic() < deadline, self.output
            time.sleep(0.005)
        self.port = httpx.URL(self.link("dm")).port
        self.url = f"http://127.0.0.1:{self.port}"
        if hasattr(self, "http"):
            self.http.close()
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)
        return True

    def start(self):
        assert self.starts(), self.output
        return self


def _become_a_server(arguments, output, first_backup):
    from server.backups import automatic
    from server.cli import main

    automatic.FIRST_SECONDS = first_backup
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for stream in (1, 2):
        os.dup2(os.open(output, os.O_WRONLY | os.O_APPEND), stream)
    main(arguments)


def _serve_requests():
    os.environ.pop("ROUNDKEEPER_DATABASE", None)
    for module in ("server.cli", "server.serving", "server.store.postgres", "uvloop"):
        importlib.import_module(module)
    alive = set()
    try:
        for verb, *rest in map(json.loads, sys.stdin):
            if verb == "fork":
                if not (answer := os.fork()):
                    alive.clear()
                    _become_a_server(*rest)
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
