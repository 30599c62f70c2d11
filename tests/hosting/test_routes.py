"""Every route, from every kind of token, held to what the API's schema says of it."""

import json

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate
from starlette.routing import Mount

from server.api import app, sockets, wire
from server.api.app import OPERATIONS
from server.api.schema import SOCKET
from server.library.demos import demos
from tests.hosting import holders, tour
from tests.support.server import HOST_KEY, refusal


@pytest.fixture(scope="module")
def schema(laptop):
    return laptop.http.get("/api/v1/openapi.json").raise_for_status().json()


@pytest.fixture(scope="module")
def fits(schema):
    # Replies may gain fields, so the schema allows more. Here a field that it lacks is a fault.
    parts = schema["components"]["schemas"]
    strict = {"schemas": {name: part | {"additionalProperties": False} for name, part in parts.items()}}
    return lambda value, shape: Draft202012Validator(shape | {"components": strict}).validate(value)


@pytest.fixture(scope="module")
def check(schema, fits):
    def check(route, reply):
        method, path = route.split()
        replies = schema["paths"][path][method.lower()]["responses"]
        described = replies[str(reply.status_code) if reply.is_success else "default"]["content"]
        content = described[reply.headers["content-type"].partition(";")[0]]
        if "schema" in content:
            fits(reply.json(), content["schema"])
        for line in reply.text.splitlines() if "x-lines" in content else ():
            fits(json.loads(line), content["x-lines"])

    return check


def routes_in(routes, prefix=""):
    for route in routes:
        if isinstance(route, Mount):
            yield from routes_in(route.routes, route.path)
        else:
            yield from (f"{method} {prefix}{route.path}" for method in route.methods - {"HEAD"})


def test_the_schema_is_valid_openapi_and_lists_every_route(schema):
    validate(schema)
    listed = {f"{method.upper()} {path}" for path, methods in schema["paths"].items() for method in methods}
    assert listed == {*routes_in(app.ROUTES), *(f"GET {wire.API}{route.path}" for route in sockets.ROUTES)}


@pytest.mark.parametrize("route", OPERATIONS)
def test_a_route_serves_just_the_tokens_that_the_schema_names_and_replies_as_it_says(
    laptop, schema, check, fits, route
):
    table = tour.for_route(laptop, route)
    example, who = tour.examples(table).get(route, tour.Example()), OPERATIONS[route].who
    method, path = route.split()
    described = schema["paths"][path][method.lower()]
    assert set(example.query) == {
        given["name"] for given in described["parameters"] if given["in"] == "query"
    }
    assert (example.body is not None) == ("requestBody" in described)
    if isinstance(example.body, dict):
        fits(example.body, described["requestBody"]["content"]["application/json"]["schema"])
    # The DM is last, since what the DM does may end the others' tokens.
    tokens = holders.own(table) | {"host": HOST_KEY} if who else {"none": ""}
    for kind, token in reversed(tokens.items()):
        reply = tour.send(table, route, token, example)
        check(route, reply)
        if who and kind not in who:
            assert refusal(reply) in ((401, "unauthorized"), (403, "forbidden")), kind
        elif route == f"POST {tour.TABLE}/seats":
            assert reply.status_code == (200 if kind == "join" else 409)
        elif route == f"DELETE {tour.TABLE}/proposals/{{proposal}}":
            assert reply.status_code == (200 if kind == "player" else 404)
        else:
            assert reply.status_code == 200, (kind, reply.text)


def test_no_route_serves_a_revoked_released_or_foreign_token(laptop):
    table = tour.played(laptop)
    outsiders, examples = holders.outsiders(table), tour.examples(table)
    with table.socket(table=True) as console:
        console.drain()
        for route in (route for route, operation in OPERATIONS.items() if operation.who):
            for kind, token in outsiders.items():
                status, _ = refusal(tour.send(table, route, token, examples.get(route)))
                assert status in ((401, 403, 404) if kind.startswith("another") else (401,)), (route, kind)
        assert console.drain() == []


def test_a_dm_cannot_reach_another_tables_fight_by_naming_it_in_a_body(laptop):
    ours, theirs = tour.played(laptop), tour.played(laptop)
    examples = tour.examples(theirs).items()
    naming = {route: example for route, example in examples if theirs.encounter in str(example.body)}
    assert len(naming) >= 3
    for route, example in naming.items():
        assert refusal(tour.send(ours, route, ours.dm, example)) == (404, "not-found")
    with ours.socket() as console:
        console.send({"type": "watch", "encounter": theirs.encounter})
        assert [frame["code"] for frame in console.drain()] == ["not-found"]


def test_a_takeover_that_waits_is_in_the_schema(laptop, check):
    table = tour.played(laptop)
    table.seat("Bob")
    reply = holders.claim(table, "Bob", take_over=True)
    assert reply.status_code == 202
    check(f"POST {tour.TABLE}/seats", reply)


@pytest.mark.parametrize("demo", demos())
def test_the_summary_of_every_rule_system_is_in_the_schema(laptop, check, demo):
    table = laptop.table()
    table.encounter = table.request("POST", f"/tables/{{table}}/demos/{demo}").json()["id"]
    table.send("start")
    for token in (table.dm, table.screen):
        check(f"GET {tour.FIGHT}/summary", tour.send(table, f"GET {tour.FIGHT}/summary", token))


def test_a_summary_with_secret_health_is_in_the_schema(laptop, check):
    table = tour.played(laptop)
    table.send("setting enemy_health nothing")
    reply = tour.send(table, f"GET {tour.FIGHT}/summary", table.screen)
    assert None in [row["health"] for row in reply.json()["combatants"]]
    check(f"GET {tour.FIGHT}/summary", reply)


def test_every_kind_of_frame_is_in_the_schema(laptop, schema, fits):
    shapes, table = schema["paths"][SOCKET]["get"]["x-frames"], tour.played(laptop)
    sent = [
        {"type": "command", "id": "1", "text": "attack chief --roll 15", "encounter": table.encounter},
        {"type": "command", "id": "2", "command": {"type": "damage", "targets": ["lurker"], "amount": 3}},
        {"type": "command", "id": "3", "text": "undo"},
        {"type": "withdraw", "id": "4", "encounter": table.encounter},
        {"type": "watch", "encounter": None},
        {"type": "ping"},
        {"type": "hello", "token": table.dm, "protocol": 1, "table": True},
    ]
    with table.socket(table=True) as console, table.socket(table.screen, table=True) as screen:
        table.request("PUT", "/tables/{table}/replay", json={"encounter": table.encounter, "at": 1})
        for frame in sent:
            fits(frame, shapes["client"])
            console.send(frame)
        received = [
            *iter(console.receive, {"type": "pong"}),
            {"type": "pong"},
            *console.drain(),
            *screen.drain(),
        ]
    for frame in received:
        fits(frame, shapes["server"])
    for frames, side in ((sent, "client"), (received, "server")):
        assert {frame["type"] for frame in frames} == set(shapes[side]["discriminator"]["mapping"])
