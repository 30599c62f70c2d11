"""A real Roundkeeper process on loopback, and a client for its API."""

import copy
import itertools
import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import psycopg
from websockets.sync.client import connect

from tests.support import dice
from tests.support.nursery import Forked

HOST_KEY = "the-host-key-of-these-tests"
ROOT = Path(__file__).parents[2]
_ids = itertools.count()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class Server:
    """`with Server(folder) as server:`. A restart keeps the port and the data.

    `database` is a URL, from the fixture `postgres`. Servers that share one each need a folder.
    `prelude` is Python that runs first: it shrinks a limit, or plants a fault.
    """

    forked = False
    """Under pytest, servers come from the nursery. A benchmark's start as a user's do."""
    allowances = ""
    """Python that runs after the prelude: under pytest, what a server needs on a crowded machine."""
    _usual_flags = ("--no-browser", "--rate-limit", "0")
    _welcome = r"http://127\.0\.0\.1:(\d+)/dm#"

    def __init__(self, folder, *flags, host_key=HOST_KEY, database=None, prelude=""):
        Path(folder).mkdir(exist_ok=True)
        self.database = database
        self.data = Path(folder, "data")
        self.port = 0
        self._output = Path(folder, "output.txt")
        self._flags = flags
        self._host_key = host_key
        self._program = dice.program(f"{prelude}\n{self.allowances}")
        self.process = self.http = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def output(self):
        return self._output.read_text(encoding="utf-8")

    @property
    def place(self):
        """The flags that lead another command to this server's store."""
        return ["--data", str(self.data), *(["--database", self.database] if self.database else [])]

    def link(self, page):
        """The link that was printed for `dm`, `table` or `join`."""
        return re.search(rf"http://\S+/{page}#\S+", self.output)[0]

    def launch(self):
        """Does not wait for it."""
        arguments = ["serve", "--host", "127.0.0.1", "--port", str(self.port), *self.place]
        arguments += [*self._usual_flags, *map(str, self._flags)]
        environment = os.environ | {"ROUNDKEEPER_HOST_KEY": self._host_key, "PYTHONUTF8": "1"}
        environment.pop("ROUNDKEEPER_DATABASE", None)
        with self._output.open("wb") as output:
            if self.forked:
                self.process = Forked(self._program, arguments, environment, self._output)
            else:
                command = [sys.executable, "-c", self._program, *arguments]
                self.process = subprocess.Popen(
                    command, cwd=ROOT, env=environment, stdout=output, stderr=output
                )

    def starts(self):
        """Whether it comes to serve."""
        self.launch()
        deadline = time.monotonic() + 60
        while not (found := re.search(self._welcome, self.output)):
            if self.process.poll() is not None:
                return False
            assert time.monotonic() < deadline, self.output
            time.sleep(0.01)
        self.port = self.port or int(found[1])
        self.url = f"http://127.0.0.1:{self.port}"
        if self.http:
            self.http.close()
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)
        return True

    def start(self):
        assert self.starts(), self.output
        assert self.http.get("/healthz").status_code == 200
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def interrupt(self):
        """Ctrl-C. Gives the exit code."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(30)

    def restart(self):
        self.kill()
        return self.start()

    def table(self, encounter=None):
        """A new table, showing this encounter."""
        made = self.http.post("/api/v1/tables", json={"name": "Thursday"}, headers=bearer(self._host_key))
        table = Table(self, made.raise_for_status().json())
        if encounter is not None:
            table.add(encounter)
        return table


class Table:
    def __init__(self, server, made):
        self.server = server
        self.id, self.tokens, self.links = made["id"], made["tokens"], made["links"]
        self.dm, self.screen, self.join = (self.tokens[role] for role in ("dm", "screen", "join"))
        self.encounter = None
        self.places = {}

    def request(self, method, path, token=None, **more):
        """`path` is below /api/v1, and may hold {table} and {encounter}. The token is the DM's by default."""
        path = path.format(table=self.id, encounter=self.encounter)
        return self.server.http.request(method, f"/api/v1{path}", headers=bearer(token or self.dm), **more)

    def at(self, server):
        """The same table, through another server."""
        there = copy.copy(self)
        there.server = server
        return there

    def add(self, encounter, *, show=True):
        query = "" if show else "?show=false"
        reply = self.request("POST", "/tables/{table}/encounters" + query, json=encounter)
        assert reply.status_code == 200, reply.text
        self.encounter = reply.json()["id"]
        return self.encounter

    def seat(self, character):
        """Claims a character, and gives the seat's token."""
        reply = self.request("POST", "/tables/{table}/seats", self.join, json={"character": character})
        return reply.raise_for_status().json()["token"]

    def send(self, text, token=None, **more):
        body = {"id": f"c{next(_ids)}", "text": text} | more
        return self.request("POST", "/encounters/{encounter}/commands", token, json=body)

    def run(self, *lines, token=None):
        for line in lines:
            reply = self.send(line, token)
            assert reply.status_code == 200, f"{line}: {reply.text}"

    def summary(self, token=None, **query):
        return (
            self.request("GET", "/encounters/{encounter}/summary", token, params=query)
            .raise_for_status()
            .json()
        )

    def view(self, token=None, **query):
        return self.request("GET", "/encounters/{encounter}", token, params=query).raise_for_status().json()

    @contextmanager
    def socket(self, token=None, *, hello=True, **more):
        """A live socket. After the hello, its `snapshot` is read for you."""
        url = f"ws://127.0.0.1:{self.server.port}/api/v1/tables/{self.id}/live"
        with connect(url, proxy=None, max_size=None, close_timeout=1) as connection:
            socket = Socket(connection)
            if hello:
                socket.send({"type": "hello", "token": token or self.dm} | more)
                socket.snapshot = socket.receive()
            yield socket


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, frame):
        self.connection.send(json.dumps(frame))

    def receive(self):
        return json.loads(self.connection.recv(timeout=30))

    def drain(self):
        """Every frame that was sent to it before now."""
        self.send({"type": "ping"})
        return list(iter(self.receive, {"type": "pong"}))


def ambush(*script, **settings):
    """Two characters, a chief and a hidden lurker, in that order. Dice are typed."""
    sword = {"name": "Sword", "to_hit": 5, "damage": "1d8", "damage_type": "slashing"}
    pistol = sword | {
        "name": "Pistol",
        "properties": ["ranged"],
        "range": "30/90",
        "capacity": 1,
        "ammo": "shot",
    }
    body = {"armor_class": 14, "hit_points": 20, "attacks": [sword]}
    party = body | {"side": "players"}
    return {
        "name": "Ambush",
        "ruleset": "5e",
        "settings": {"dice": "manual"} | settings,
        "combatants": [
            party | {"name": "Alice", "initiative": 20, "attacks": [sword, pistol], "supplies": {"shot": 5}},
            party | {"name": "Bob", "initiative": 15, "defenses": [{"name": "Shield", "armor_class": 5}]},
            body | {"name": "Chief", "initiative": 10, "hit_points": 900_000},
            body | {"name": "Lurker", "initiative": 5, "hidden": True},
        ],
        "script": ["start", *script],
    }


def hit_points(summary, name):
    return next(row["hit_points"] for row in summary["combatants"] if row["name"] == name)


def refusal(reply):
    """The status and code of a reply that must be a refusal."""
    assert reply.status_code >= 400, reply.text
    assert reply.json()["message"]
    return reply.status_code, reply.json()["code"]


@contextmanager
def database(server):
    """A connection of our own to the server's store, in autocommit."""
    if server.database:
        connection = psycopg.connect(server.database, autocommit=True)
    else:
        connection = sqlite3.connect(server.data / "roundkeeper.sqlite", isolation_level=None)
    with closing(connection):
        yield connection


def stored_lines(table):
    """The bytes that are stored for the table's latest fight."""
    with database(table.server) as connection:
        query = "SELECT state FROM stored_events WHERE originator_id = ? ORDER BY originator_version"
        query = query.replace("?", "%s") if table.server.database else query
        return [row[0] for row in connection.execute(query, [f"encounter:{table.encounter}"])]


def roundkeeper(*arguments, **environment):
    """Runs the command to its end."""
    return subprocess.run(
        dice.command_line(*arguments),
        cwd=ROOT,
        env=os.environ | {"PYTHONUTF8": "1"} | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def home_table(server):
    """The table whose links were printed, with the fight that is showing."""
    pages = {"dm": "dm", "screen": "table", "join": "join"}
    tokens = {role: server.link(page).partition("#")[2] for role, page in pages.items()}
    table = Table(server, {"id": "home", "tokens": tokens, "links": {}})
    with table.socket() as console:
        table.encounter = console.snapshot["encounter"]
    return table
