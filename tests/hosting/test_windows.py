"""What is done for Windows' sake, as far as any system can show it."""

import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from server.store.sqlite import files
from tests.hosting.servers import Hosted
from tests.support.server import Server, ambush, hit_points

# The first accept fails as it does on Windows, when a client has reset its connection.
AS_ON_WINDOWS = """
import socket, types
from server.hosting import connections, running
connections.sys = running.sys = types.SimpleNamespace(platform="win32")
accept = socket.socket.accept
def reset(listener):
    socket.socket.accept = accept
    raise ConnectionResetError("reset before it was accepted")
socket.socket.accept = reset
"""


def test_on_windows_a_reset_during_accept_stops_nothing_and_sockets_stay_within_selects_limit(tmp_path):
    with Hosted(tmp_path, "--log-level", "info", prelude=AS_ON_WINDOWS) as server:
        table = server.table(ambush())
        with table.socket() as console:
            table.run("next")
            assert console.drain()
        assert "reset before it was accepted" in server.output
        assert "room for 500 connections" in server.output


@pytest.mark.parametrize(
    "path", [r"\\nas\games\roundkeeper.sqlite", r"C:\Users\Zoë #1\100%\roundkeeper.sqlite"]
)
def test_sqlite_is_given_a_windows_path_exactly_even_on_a_network_share(tmp_path, monkeypatch, path):
    # Elsewhere a backslash is a character like any other, so the whole path is the name of one file.
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect(f"{files.uri(PureWindowsPath(path))}?mode=rwc", uri=True)) as connection:
        connection.execute("CREATE TABLE made (x)")
    assert [file.name for file in tmp_path.iterdir()] == [path]


def test_no_character_of_the_data_folders_name_is_taken_for_part_of_a_uri(tmp_path):
    with Server(tmp_path / "a?mode=memory#%41 é:memory:") as server:
        table = server.table(ambush("damage alice 3"))
        server.restart()
        assert hit_points(table.summary(), "Alice") == 17
