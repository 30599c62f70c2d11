"""We build on private parts of two libraries. An override that a release stops calling fails in silence."""

import inspect
import tomllib
from importlib.metadata import version

import pytest

from server.hosting import connections, outlets, running
from server.store import postgres, sqlite
from tests.support.server import ROOT

OVERRIDES = {
    connections.Connection: (
        "handle_websocket_upgrade",
        "on_response_complete",
        "connection_made",
        "connection_lost",
        "data_received",
    ),
    outlets.SocketConnection: ("connection_made", "run_asgi", "data_received", "handle_ping"),
    running._Server: ("on_tick", "shutdown"),
    sqlite._DurablePool: ("_create_connection",),
    postgres.Recorder: ("_lock_table", "_notify_channel"),
    postgres.Datastore: ("register_type_adapters",),
}


@pytest.mark.parametrize("library", ["eventsourcing", "uvicorn"])
def test_an_install_gets_the_very_release_that_is_tested(library):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert f"{library}=={version(library)}" in project["dependencies"]


@pytest.mark.parametrize("ours", OVERRIDES, ids=lambda ours: ours.__name__)
def test_each_override_replaces_a_method_with_the_same_parameters(ours):
    for name in OVERRIDES[ours]:
        mine, theirs = vars(ours)[name], getattr(ours.__base__, name)
        assert list(inspect.signature(mine).parameters) == list(inspect.signature(theirs).parameters)
