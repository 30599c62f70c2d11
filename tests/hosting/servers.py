"""Servers that are set up as a host would, and so may print no link to wait for."""

import os
import socket
import subprocess
import sys
import time

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.support.server import ROOT, Server, bearer

PUBLIC = "https://table.example"
OVERLAY = "https://overlay.example"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def until(happened, seconds=60):
    deadline = time.monotonic() + seconds
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Hosted(Server):
    """`prelude` is Python that runs first: it shrinks a limit, or plants a fault."""

    def __init__(self, folder, *flags, prelude="", environment=None, **more):
        super().__init__(folder, *flags, **more)
        self.port = free_port()
        self._program = f"{prelude}\nfrom server.cli import main\nmain()"
        self.environment = os.environ | {"ROUNDKEEPER_HOST_KEY": self._host_key} | (environment or {})

    def start(self):
        command = [sys.executable, "-c", self._program, "--host", "127.0.0.1", "--port", str(self.port)]
        with self._output.open("wb") as output:
            self.process = subprocess.Popen(
                [*command, *self.place, "--no-browser", *self._flags],
                cwd=ROOT,
                env=self.environment | {"PYTHONUTF8": "1"},
                stdout=output,
                stderr=output,
            )
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)
        until(lambda: "is running" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        assert self.http.get("/healthz").status_code == 200
        return self


def figures(server):
    """Each sample of /metrics, by its name less the prefix, and its label's value if it has one."""
    text = server.http.get("/metrics", headers=bearer(server._host_key)).raise_for_status().text
    return {
        " ".join([sample.name.removeprefix("roundkeeper_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
