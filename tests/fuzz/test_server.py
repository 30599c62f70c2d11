"""Whatever a route or a socket is sent, it is answered, and never with a fault."""

import json
from typing import get_args
from urllib.parse import quote

import pytest

from domain.model.commands import AnyCommand
from server.api.app import OPERATIONS
from server.api.routing import HOST
from tests.fuzz.bending import ROUNDS, Bender
from tests.hosting import tour
from tests.hosting.test_commands import CASES, forms_of
from tests.support.server import HOST_KEY, Server, ambush

FIELDS = {shape.__struct_config__.tag: shape.__struct_fields__ for shape in get_args(AnyCommand)}
SHORT_FORECASTS = """
from server.application.forecasts.forecaster import Forecaster
Forecaster.run = lambda self, table, plan, fights, run=Forecaster.run: run(self, table, plan, min(fights, 5))
"""


@pytest.fixture(scope="module")
def fuzzed(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("fuzzed"), prelude=SHORT_FORECASTS) as server:
        yield server


@pytest.fixture
def server(fuzzed):
    before = fuzzed.output
    yield fuzzed
    assert fuzzed.output.removeprefix(before) == ""


def body_from(bend, body):
    if isinstance(body, bytes):
        return bend.content(body)
    if bend.random() < 0.15:
        return bend.content(json.dumps(body).encode())
    return json.dumps(bend.value(body)).encode()


@pytest.mark.parametrize(
    "route", [route for route, operation in OPERATIONS.items() if "{" in route or operation.body]
)
def test_bodies_queries_and_paths(server, route):
    bend, table = Bender(route), tour.played(server)
    body, query = tour.examples(table).get(route, tour.Example())
    token = HOST_KEY if OPERATIONS[route].who == HOST else table.dm
    places = tour.PLACES | {"table": table.id, "encounter": table.encounter}
    names = [name for name in places if f"{{{name}}}" in route]
    # More tries where there is more to bend.
    parts = ["body"] * (20 if body else 0) + ["query"] * 3 * len(query) + ["path"] * 2 * len(names)
    for part in parts * ROUNDS:
        example, place = tour.Example(body, query), {}
        if part == "body":
            example = tour.Example(body_from(bend, body), query)
        elif part == "query":
            name = bend.choice(list(query))
            example = tour.Example(body, query | {name: str(bend.value(query[name]))[:2000]})
        else:
            name = bend.choice(names)
            place = {name: quote(bend.text(places[name])[:2000], safe="")}
        reply = tour.send(table, route, token, example, **place)
        assert reply.status_code < 500, (example, place, reply.text)
        assert reply.status_code < 400 or reply.json()["message"]
        if route.endswith("/revocations") and reply.is_success:
            token = table.dm = reply.json()["tokens"]["dm"]
    table.view()


@pytest.mark.parametrize("role", ["dm", "player"])
def test_frames(server, role):
    bend, accepted = Bender(role), 0
    forms = [form for case in CASES.values() for form in forms_of(case.line)]
    frames = [{"type": "command", "id": "ID"} | form for form in forms]
    commands = [form["command"] for form in forms if "command" in form]
    for _ in range(2 * ROUNDS):
        table = server.table(ambush(dice=bend.choice(("auto", "manual"))))
        others = [
            {"type": "watch", "encounter": table.encounter},
            frames[0] | {"expect": 1, "encounter": None},
        ]
        with table.socket(table.seat("Alice") if role == "player" else None, table=True) as socket:
            for number in range(150):
                if number % 2:
                    # A command with a field that it has, but that its example leaves out.
                    command = bend.choice(commands)
                    command = command | {bend.choice(FIELDS[command["type"]]): bend.value(None)}
                    text = json.dumps({"type": "command", "id": "ID", "command": command})
                else:
                    text = body_from(bend, bend.choice(frames + others * 4)).decode(errors="replace")
                socket.connection.send(text.replace('"ID"', f'"{number}"'))
                answers = [
                    frame for frame in socket.drain() if frame["type"] in ("ack", "refused", "snapshot")
                ]
                assert answers, text
                assert answers[-1].get("code") != "unavailable", text
                accepted += answers[-1]["type"] == "ack"
                if answers[-1]["type"] == "ack" and ('"end"' in text or '"pause"' in text):
                    table.run("undo")
        table.view(table.screen)
    assert accepted > 5


def test_hellos(server):
    bend, table = Bender("hello"), server.table(ambush())
    for _ in range(40 * ROUNDS):
        hello = body_from(bend, {"type": "hello", "token": table.dm, "protocol": 1, "table": False})
        with table.socket(hello=False) as socket:
            socket.connection.send(hello.decode(errors="replace"))
            answer = socket.receive()
            assert answer["type"] == "snapshot" or answer["code"] != "unavailable", hello
