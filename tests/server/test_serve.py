import os
import signal
import socket
import stat
import subprocess
import time
from contextlib import suppress

import pytest
from click.testing import CliRunner
from websockets.exceptions import ConnectionClosed

from server import cli
from server.api.options import Options
from server.hosting import serving
from tests.support.dice import command_line
from tests.support.server import (
    HOST_KEY,
    ROOT,
    Server,
    ambush,
    bearer,
    database,
    home_table,
    refusal,
    roundkeeper,
)

LOCAL = ("--host", "127.0.0.1", "--no-browser")


def options(monkeypatch, *arguments, **environment):
    """What the command line would serve with."""
    given = []
    monkeypatch.setattr(serving, "serve", given.append)
    cleared = dict.fromkeys(name for name in os.environ if name.startswith("ROUNDKEEPER_"))
    done = CliRunner().invoke(cli.main, arguments, env=cleared | environment)
    assert done.exit_code == 0, done.output
    return given[0]


def test_with_no_command_it_serves_on_the_lan(monkeypatch):
    bare = options(monkeypatch)
    assert bare == options(monkeypatch, "serve")
    assert (bare.host, bare.port, bare.demo, bare.no_browser, bare.rate_limit) == (
        "0.0.0.0",
        8420,
        False,
        False,
        50,
    )


def test_each_flag_is_also_an_environment_variable_and_the_flag_wins(monkeypatch, tmp_path):
    values = {
        "HOST": "127.0.0.1",
        "PORT": "9",
        "DATA": "~/d",
        "DEMO": "1",
        "NO_BROWSER": "true",
        "RATE_LIMIT": "0",
    }
    environment = {f"ROUNDKEEPER_{name}": value for name, value in values.items()}
    monkeypatch.setenv("HOME", str(tmp_path))
    wanted = Options("127.0.0.1", 9, tmp_path / "d", True, True, 0)
    assert options(monkeypatch, **environment) == wanted
    assert (
        options(monkeypatch, *LOCAL, "--port", "9", "--data", "~/d", "--demo", "--rate-limit", "0") == wanted
    )
    assert options(monkeypatch, "--port", "10", **environment).port == 10


@pytest.mark.parametrize("flag", [("--port", "70000"), ("--rate-limit", "-1"), ("--prot", "1"), ("sevre",)])
def test_a_bad_flag_exits_with_2_and_is_named(monkeypatch, flag):
    monkeypatch.setattr(serving, "serve", None)
    done = CliRunner().invoke(cli.main, flag)
    assert done.exit_code == 2
    assert flag[0] in done.stderr


def fails(*arguments, code=1):
    done = roundkeeper(*LOCAL, "--port", "0", *arguments)
    assert (done.returncode, done.stdout) == (code, "")
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_busy_port_is_explained_and_nothing_is_made(server, tmp_path):
    assert f"Port {server.port} is in use" in fails("--port", server.port, "--data", tmp_path / "data")
    assert not (tmp_path / "data").exists()


def test_a_second_server_on_the_same_data_is_refused(sqlite_server):
    assert "Another Roundkeeper is running" in fails("--data", sqlite_server.data)


def test_a_host_that_is_no_address_is_explained(tmp_path):
    assert "is not an address" in fails("--host", "é..", "--data", tmp_path, code=2)


def test_data_that_cannot_be_used_is_explained_and_left_as_it_is(tmp_path):
    file = tmp_path / "roundkeeper.sqlite"
    file.write_text("Not a database. " * 100)
    assert "--data" in fails("--data", file, code=2)
    assert "cannot be opened" in fails("--data", tmp_path)
    assert file.read_text() == "Not a database. " * 100


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_with_sockets_open_and_a_request_half_sent(tmp_path, number):
    with Server(tmp_path) as server:
        table, welcome = server.table(ambush()), server.output
        with (
            socket.create_connection(("127.0.0.1", server.port)) as slow,
            table.socket(hello=False),
            table.socket() as console,
        ):
            head = f"POST /api/v1/tables HTTP/1.1\r\nAuthorization: Bearer {HOST_KEY}\r\n"
            slow.sendall(head.encode() + b"Content-Length: 9\r\n\r\n{")
            console.drain()
            server.process.send_signal(number)
            assert server.process.wait(30) == 0
            with pytest.raises(ConnectionClosed):
                console.receive()
            assert console.connection.close_code == 1012
        assert server.output == welcome + "Stopped. Everything is saved.\n"


def test_it_prints_the_links_and_a_qr_code_and_opens_the_console(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.new" && mv "{opened}.new" "{opened}"\n')
    browser.chmod(0o700)
    command = command_line("--host", "127.0.0.1", "--port", "0", "--data", tmp_path / "data")
    environment = os.environ | {"BROWSER": str(browser), "PYTHONUTF8": "1"}
    with subprocess.Popen(
        command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        for _ in range(1200):
            if opened.exists():
                break
            time.sleep(0.05)
        process.terminate()
        printed = process.stdout.read()
    assert "/dm#home." in opened.read_text()
    for part in (opened.read_text(), "/join#home.", "/table#home.", "█", "Phones cannot reach"):
        assert part in printed


def test_a_restart_resumes_the_fight_its_prompts_its_seats_and_its_command_ids(tmp_path):
    with Server(tmp_path) as server:
        table = server.table(ambush())
        alice = table.seat("Alice")
        table.run("damage lurker 2", "damage bob 1", "undo")
        first = table.send("attack chief --roll 15", alice, id="x").json()
        tokens = (table.dm, table.screen, alice)
        before = [table.view(token) for token in tokens]
        server.restart()
        with table.socket(alice) as phone:
            assert phone.snapshot["view"] == before[2]
        assert table.send("attack chief --roll 15", alice, id="x").json() == first
        assert refusal(table.send("next", alice, id="x")) == (400, "invalid")
        assert [table.view(token) for token in tokens] == before
        table.run(f"answer alice 4 --prompt {before[2]['prompts'][0]['id']}", token=alice)
        assert table.summary()["prompts"] == []


def test_the_demo_is_resumed_until_it_has_ended(tmp_path):
    with Server(tmp_path, "--demo") as server:
        demo = home_table(server)
        demo.run("damage mira 1")
        view = demo.view()
        home_table(server).add(ambush())
        assert home_table(server.restart()).view() == view
        demo.send("start")
        demo.run("end")
        assert home_table(server.restart()).encounter != demo.encounter


def test_the_generated_host_key_is_private_and_keeps_the_links_until_another_replaces_it(tmp_path):
    def create_table(key):
        headers = {"Authorization": f"Bearer {key}".encode()}
        return server.http.post("/api/v1/tables", json={"name": "T"}, headers=headers).status_code

    with Server(tmp_path, host_key="") as server:
        file, link = server.data / "host-key", server.link("dm")
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert create_table(file.read_text().strip()) == 200
        assert server.restart().link("dm") == link
    with Server(tmp_path, host_key="Schlüssel 鍵\n") as server:
        assert (create_table("Schlüssel 鍵"), create_table(file.read_text().strip())) == (200, 401)
        assert server.http.get("/api/v1/tables/home/seats", headers=bearer(link.partition("#")[2])).is_success


def test_no_token_is_stored_or_logged(table):
    server, alice = table.server, table.seat("Alice")
    table.run("next", token=alice)
    server.http.get(f"/api/v1/{table.dm}", params={"token": table.dm})
    with table.socket(alice, protocol=9):
        pass
    stored = b""
    for file in server.data.rglob("*"):
        # An automatic backup may be under way, and rename its file.
        with suppress(FileNotFoundError, IsADirectoryError):
            stored += file.read_bytes()
    with database(server) as store:
        stored += b"".join(state for (state,) in store.execute("SELECT state FROM stored_events"))
    assert b"seat-claimed" in stored
    for token in (HOST_KEY, alice, *table.tokens.values()):
        assert token.rpartition(".")[2].encode() not in stored + server.output.encode()
    assert server.link("dm").rpartition(".")[2].encode() not in stored
