import json
import logging
import socket
from urllib.parse import quote

import pytest
from click.testing import CliRunner

from server import cli
from server.hosting import logs
from tests.hosting.servers import Hosted
from tests.support.ports import free_port
from tests.support.postgres import PASSWORD
from tests.support.server import HOST_KEY, ambush, bearer, refusal, roundkeeper

KEY = "Schlüssel / 鍵+1"
FORGED = "2030-01-01 00:00:00,000 ERROR forged"
# A fault whose text repeats all that the server knows of the request, as a careless library's might.
FAULT = """
import sys, threading
from server.api import app
async def fail(request):
    said = [str(request.url), request.scope["raw_path"], dict(request.headers), sys.argv]
    error = ValueError(f"{said} {request.app.state.host.key} {request.query_params['text']}")
    def throw(): raise error
    thread = threading.Thread(target=throw); thread.start(); thread.join()
    throw()
app.ROUTES[-1].routes.insert(0, app.Route("/fault/{rest:path}", fail))
"""


def secret_of(token):
    return token.partition(".")[2]


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_traceback_holds_no_secret_and_no_forged_line(tmp_path, postgres, form):
    flags = ("--no-links", "--log-format", form)
    with Hosted(tmp_path, *flags, prelude=FAULT, host_key=KEY, database=postgres.new_database()) as server:
        with_key = {"Authorization": f"Bearer {KEY}".encode()}
        issued = server.http.post("/api/v1/tables/home/links", headers=with_key).json()["tokens"]
        query = {"key": KEY, "token": issued["join"], "text": f"\n{FORGED}\r{FORGED}\x1b[2J\u2028{FORGED}"}
        path = f"/api/v1/fault/{issued['dm'].replace('.', '%2E')}/{issued['screen'][:-9]}/{quote(KEY)}"
        assert refusal(server.http.get(path, params=query, headers=with_key)) == (503, "unavailable")
        assert server.interrupt() == 0
    assert server.output.count("ValueError: ") == 2
    for secret in (
        PASSWORD,
        "ssel",
        "u9375",
        "%E9%8D%B5",
        "鍵",
        *(secret_of(t)[:10] for t in issued.values()),
    ):
        assert secret not in server.output
    assert "\x1b" not in server.output
    for line in server.output.splitlines():
        assert json.loads(line)["message"] if form == "json" else not line.startswith(FORGED)


def test_a_request_is_logged_by_its_route_and_never_by_what_was_sent(public):
    table = public.table(ambush())
    alice = table.seat("Alice")
    table.request("GET", f"/encounters/{alice}/summary", params={"token": HOST_KEY})
    public.http.get(f"/{table.dm}")
    public.http.get(f"/api/v1/{HOST_KEY}", headers={"Host": f"{table.dm}.example"})
    with table.socket(alice, protocol=9):
        pass
    public.http.get("/healthz")
    records = [json.loads(line) for line in public.output.splitlines()]
    [summary] = [r for r in records if r.get("route") == "/api/v1/encounters/{encounter}/summary"]
    assert set(summary) == {"time", "level", "logger", "message", "method", "route", "status", "ms", "client"}
    assert (summary["level"], summary["method"], summary["status"]) == ("info", "GET", 404)
    assert "/healthz" not in public.output
    assert "[secret]" not in public.output
    for secret in (HOST_KEY, "home.", *map(secret_of, (alice, *table.tokens.values()))):
        assert secret not in public.output


def test_a_laptops_terminal_stays_quiet_under_a_port_scan(laptop):
    before = laptop.output
    for sent in (b"\x16\x03\x01 hello", b"GET / HTTP/1.1\r\nConnection: upgrade\r\nUpgrade: h2c\r\n\r\n"):
        with socket.create_connection(("127.0.0.1", laptop.port)) as line:
            line.sendall(sent)
            assert line.recv(9) == b"HTTP/1.1 "
    laptop.http.get("/api/v1/tables/home/seats", headers=bearer("wrong"))
    assert laptop.output == before


@pytest.mark.parametrize(
    "database",
    [
        "postgresql://keeper:hunter%zztwo@127.0.0.1:{}/x",
        "host=127.0.0.1 port={} password='hunter two' nonsense",
    ],
)
def test_a_database_that_cannot_be_used_is_reported_without_its_password(tmp_path, database):
    flags = ("--host", "127.0.0.1", "--port", 0, "--no-browser", "--data", tmp_path, "--log-format", "json")
    done = roundkeeper(*flags, "--database", database.format(free_port()))
    assert done.returncode == 2
    assert "hunter" not in done.stdout + done.stderr
    assert json.loads(done.stderr.splitlines()[-1])["level"] == "critical"


def test_what_is_no_secret_is_left_readable():
    text = 'File "/home/den/server/live/rooms.py": the fight 0123456789abcdef, at http://127.0.0.1:8420/dm'
    record = logging.makeLogRecord({"msg": text, "levelname": "ERROR", "fields": {"status": 200}})
    assert logs.LogFormatter(as_json=False).format(record).endswith(f" ERROR {text} status=200")


def test_links_prints_what_a_service_does_not_and_revokes_those_of_an_earlier_key(tmp_path, monkeypatch):
    def links(*flags):
        place = ["--port", str(server.port), "--data", str(server.data)]
        return CliRunner().invoke(cli.main, ["links", *place, *flags], env={"ROUNDKEEPER_HOST_KEY": None})

    def works(token):
        return server.http.get("/api/v1/tables/home/seats", headers=bearer(token)).is_success

    with Hosted(tmp_path, "--no-links") as server:
        earlier = server.http.post("/api/v1/tables/home/links", headers=bearer(HOST_KEY)).json()["tokens"]
    with Hosted(tmp_path, "--no-links", host_key="") as server:
        assert refusal(server.http.get("/metrics", headers=bearer(HOST_KEY))) == (401, "unauthorized")
        first = links().stdout.rpartition("/dm#")[2].split()[0]
        assert [works(token) for token in (first, earlier["dm"], earlier["join"])] == [True] * 3
        second = links("--revoke").stdout.rpartition("/dm#")[2].split()[0]
        assert [works(token) for token in (second, first, earlier["dm"], earlier["join"])] == [True] + [
            False
        ] * 3
        assert "no such table" in links("--table", "nobody").stderr
        assert "#" not in server.output
    monkeypatch.setattr("server.cli.links._START_SECONDS", 0.2)
    assert "No Roundkeeper answers" in links().stderr
