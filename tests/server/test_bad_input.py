import json
import random
from typing import get_args

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from domain.model.commands import AnyCommand
from tests.support.server import HOST_KEY, refusal

COMMANDS = "/encounters/{encounter}/commands"


def nested(depth):
    return (
        '"command": {"type": "set", "target": "Bob", "field": "hp", "value": '
        + "[" * depth
        + "]" * depth
        + "}"
    )


BAD_FIELDS = {
    "no command": ('"expect": 1', "invalid", '"text" or "command"'),
    "both": ('"text": "next", "command": {"type": "next"}', "invalid", "not both"),
    "empty": ('"text": ""', "invalid", "empty"),
    "a number": ('"text": 5', "invalid", "text"),
    "a misspelt field": ('"txet": "next"', "invalid", 'Did you mean "text"'),
    "a misspelt verb": ('"text": "atack chief"', "invalid", 'Did you mean "attack"'),
    "a misspelt type": ('"command": {"type": "atack"}', "invalid", 'Did you mean "attack"'),
    "a misspelt name": ('"text": "attack cheif"', "unknown-name", 'Did you mean "Chief"'),
    "a negative position": ('"text": "next", "expect": -1', "invalid", "expect"),
    "a huge position": ('"text": "next", "expect": 1' + "0" * 30, "invalid", "expect"),
    "a huge amount": ('"text": "damage bob 99999999999999999999999"', "too-large", "9,999,999"),
    "not a number": ('"text": "next", "expect": NaN', "invalid", "not JSON"),
    "half an emoji": ('"text": "concentrate \\ud83c"', "invalid", "surrogate"),
    "too long": ('"text": "' + "é" * 70_000 + '"', "too-large", "128 KB"),
    "far too long": ('"text": "' + "x" * 2_000_000 + '"', "too-large", "128 KB"),
    "too deep": (nested(500), "too-large", "nested"),
}


@pytest.mark.parametrize("case", BAD_FIELDS)
def test_a_bad_command_is_refused_by_its_id_with_its_cause_and_changes_nothing(table, case):
    fields, code, cause = BAD_FIELDS[case]
    reply = table.request("POST", COMMANDS, content=f'{{"id": "x", {fields}}}')
    assert reply.status_code in (400, 413)
    with table.socket() as console:
        console.connection.send(f'{{"type": "command", "id": "x", {fields}}}')
        [frame] = console.drain()
    assert (frame["type"], frame["id"]) == ("refused", "x")
    for answer in (reply.json(), frame):
        assert answer["code"] == code
        assert cause in answer["message"]
    assert table.summary()["position"] == 1


def test_a_socket_outlives_every_bad_frame(table):
    frames = ["", "{", "null", "7", "[]", "{}", '{"type": 1}', '{"type": "pong"}', b"\x00\xff", "[" * 5000]
    frames += [
        '{"type": "command", "text": "next"}',
        '{"type": "command", "id": "\\ud83c"}',
        f"{{{nested(1010)}}}",
    ]
    frames += [json.dumps({"type": "command", "id": bad, "text": "next"}) for bad in ("", "x" * 65, 7, None)]
    frames.append(json.dumps({"type": "hello", "token": table.dm}))
    with table.socket() as console:
        for frame in frames:
            console.connection.send(frame)
        assert [answer["type"] for answer in console.drain()] == ["refused"] * len(frames)
    assert table.summary()["position"] == 1


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("POST", "/tables"),
        ("POST", "/tables/{table}/encounters"),
        ("PUT", "/tables/{table}/showing"),
        ("POST", "/tables/{table}/seats"),
        ("PUT", "/tables/{table}/dice"),
        ("POST", "/tables/{table}/qr"),
        ("POST", COMMANDS),
        ("POST", "/encounters/{encounter}/completions"),
    ],
)
def test_every_route_refuses_a_bad_body(table, method, path):
    token = HOST_KEY if path == "/tables" else table.dm
    for body in (
        b"",
        b"{",
        b"[]",
        b"null",
        b"\xff\xfe\xfd",
        b'{"nothing": 1}',
        b"[" * 5000,
        b'{"name": "\\ud83c"}',
    ):
        assert refusal(table.request(method, path, token, content=body))[0] in (400, 413), body
    assert refusal(table.request(method, path, token, content=b" " * 5_000_000)) == (413, "too-large")


def test_no_structured_command_is_a_fault_whatever_its_fields_hold(table):
    values = [
        None,
        True,
        0,
        3,
        -1,
        2**63,
        1.5,
        "",
        " ",
        "Bob",
        "chief",
        "hp",
        "name",
        "1d6",
        "\0",
        "dex",
        "x" * 90,
    ]
    values += [
        [],
        ["Bob"],
        ["chief", "chief"],
        [1],
        [None],
        {},
        {"name": 1},
        {"hit_points": 1e308},
        {"a": {"b": []}},
    ]
    fitting = {"target": "Bob", "targets": ["chief"], "name": "prone", "amount": 1, "value": 1, "field": "hp"}
    fitting |= {"expression": "1d6", "ability": "dex", "dc": 9, "counter": "shot", "weapons": ["Sword"]}
    pick = random.Random(0).choice
    with table.socket() as console:
        for n in range(1500):
            shape = pick(get_args(AnyCommand))
            fields = shape.__struct_fields__
            command = {name: fitting[name] for name in fields if name in fitting}
            command |= {"type": shape.__struct_config__.tag, pick(fields): pick(values)}
            console.send({"type": "command", "id": str(n), "command": command})
            answer = console.drain()[-1]
            assert answer["id"] == str(n)
            assert answer.get("code") != "unavailable", command
            if answer["type"] == "ack" and command["type"] in ("end", "remove", "pause"):
                table.run("undo")
    assert table.summary()["position"] > 50


def test_an_unknown_route_or_method_is_named(table):
    http = table.server.http
    assert refusal(http.get("/api/v1/tabels")) == (404, "not-found")
    assert "/api/v1/tabels" in http.get("/api/v1/tabels").text
    assert refusal(http.get("/api/v1/tables")) == (405, "invalid")
    assert http.get("/api/v1/tables").headers["allow"] == "POST"
    for path in ("/encounters/nothing", "/encounters/%00", "/encounters/%ff/summary"):
        assert refusal(table.request("GET", path)) == (404, "not-found")


@pytest.mark.parametrize(
    "name", ["nothing.js", "%00", "%2e%2e", "..%2findex.html", "x" * 5000], ids=lambda n: n[:20]
)
def test_an_asset_that_does_not_exist_is_not_found(server, name):
    assert refusal(server.http.get(f"/assets/{name}")) == (404, "not-found")


@pytest.mark.parametrize("path", ["/", "/assets/main.js", "/api/v1/tables"])
def test_a_socket_to_another_path_is_turned_away(server, path):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{server.port}{path}", proxy=None)
