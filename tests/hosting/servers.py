"""Servers that are set up as a host would, and so may print no link to wait for."""

import time

from prometheus_client.parser import text_string_to_metric_families

from tests.support.ports import free_port
from tests.support.server import Server, bearer

PUBLIC = "https://table.example"
OVERLAY = "https://overlay.example"


def until(happened, seconds=60):
    deadline = time.monotonic() + seconds
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Hosted(Server):
    _usual_flags = ("--no-browser",)
    _welcome = "is running"

    def __init__(self, folder, *flags, prelude="", **more):
        super().__init__(folder, *flags, prelude=prelude, **more)
        if prelude:
            # It may have to come before the imports, which the nursery has done.
            self.forked = False
        self.port = free_port()


def figures(server):
    """Each sample of /metrics, by its name less the prefix, and its label's value if it has one."""
    text = server.http.get("/metrics", headers=bearer(server._host_key)).raise_for_status().text
    return {
        " ".join([sample.name.removeprefix("roundkeeper_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
