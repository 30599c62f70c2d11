import re

import pytest
from websockets.exceptions import ConnectionClosed

from domain.model.party import key_of
from server.api.app import API_ROUTES
from tests.support.server import HOST_KEY, ambush, hit_points, refusal

VIEWERS = {"dm", "player", "screen", "spectator"}
CLAIMERS = {"dm", "player", "join"}
WHO_MAY = {
    ("POST", "/tables"): {"host"},
    ("POST", "/tables/{table}/links"): {"host"},
    ("POST", "/tables/{table}/encounters"): {"dm"},
    ("POST", "/tables/{table}/demos/{demo}"): {"dm"},
    ("PUT", "/tables/{table}/edition"): {"dm"},
    ("PUT", "/tables/{table}/showing"): {"dm"},
    ("GET", "/tables/{table}/seats"): CLAIMERS,
    ("POST", "/tables/{table}/seats"): CLAIMERS,
    ("DELETE", "/tables/{table}/seats/{seat}"): {"dm"},
    ("DELETE", "/tables/{table}/seat"): {"player"},
    ("PUT", "/tables/{table}/dice"): {"dm", "player"},
    ("POST", "/tables/{table}/qr"): {"dm", "screen"},
    ("GET", "/encounters/{encounter}"): VIEWERS,
    ("GET", "/encounters/{encounter}/summary"): VIEWERS,
    ("GET", "/encounters/{encounter}/log"): VIEWERS,
    ("PUT", "/tables/{table}/seats/{seat}/request"): {"dm"},
    ("POST", "/tables/{table}/withdrawals"): CLAIMERS,
    ("POST", "/tables/{table}/acknowledgements"): {"dm"},
    ("PUT", "/tables/{table}/cookie"): VIEWERS | CLAIMERS,
    ("PUT", "/tables/{table}/replay"): {"dm"},
    ("POST", "/tables/{table}/revocations"): {"dm"},
    ("GET", "/tables/{table}/party"): {"dm"},
    ("POST", "/tables/{table}/party/commands"): {"dm"},
    ("PUT", "/tables/{table}/party/versions"): {"dm"},
    ("GET", "/tables/{table}/party/{key}"): {"dm"},
    ("DELETE", "/tables/{table}/party/{key}"): {"dm"},
    ("PUT", "/encounters/{encounter}/archived"): {"dm"},
    ("GET", "/encounters/{encounter}/log/{position}"): {"dm"},
    ("GET", "/encounters/{encounter}/turn"): {"dm"},
    ("GET", "/encounters/{encounter}/combatants/{combatant}"): {"dm"},
    ("GET", "/encounters/{encounter}/timeline"): VIEWERS,
    ("POST", "/encounters/{encounter}/commands"): {"dm", "player"},
    ("POST", "/encounters/{encounter}/completions"): VIEWERS,
    ("GET", "/encounters/{encounter}/export"): VIEWERS,
    ("POST", "/encounters/{encounter}/branches"): {"dm"},
    ("POST", "/tables/{table}/imports"): {"dm"},
    ("GET", "/encounters/{encounter}/combatants/{combatant}/sheet"): {"dm"},
    ("GET", "/encounters/{encounter}/combatants/{combatant}/text"): {"dm", "player"},
    ("GET", "/encounters/{encounter}/difficulty"): {"dm"},
    ("GET", "/encounters/{encounter}/forecast"): {"dm"},
    ("GET", "/encounters/{encounter}/forecast/progress"): {"dm"},
    ("GET", "/encounters/{encounter}/forecast/replay"): {"dm"},
    ("GET", "/encounters/{encounter}/forecast/timeline"): {"dm"},
    ("GET", "/tables/{table}/library"): {"dm"},
    ("GET", "/tables/{table}/library/entries/{entry}"): {"dm"},
    ("PUT", "/tables/{table}/library/entries/{entry}"): {"dm"},
    ("DELETE", "/tables/{table}/library/entries/{entry}"): {"dm"},
    ("POST", "/tables/{table}/library/entries/{entry}/restore"): {"dm"},
    ("POST", "/tables/{table}/library/rolls"): {"dm"},
    ("POST", "/tables/{table}/library/previews"): {"dm"},
    ("POST", "/tables/{table}/library/imports"): {"dm"},
    ("GET", "/tables/{table}/library/export"): {"dm"},
    ("GET", "/tables/{table}/library/srd"): {"dm"},
    ("POST", "/tables/{table}/library/srd"): {"dm"},
}

_DEFINITION, _PROPOSAL = (
    "/tables/{table}/library/definitions/{definition}",
    "/tables/{table}/proposals/{proposal}",
)
_PICTURES = {
    "/encounters/{encounter}/backdrop": {"dm"},
    "/encounters/{encounter}/combatants/{combatant}/portrait": {"dm", "player"},
    "/tables/{table}/library/entries/{entry}/portrait": {"dm"},
    "/tables/{table}/party/{key}/portrait": {"dm"},
}
WHO_IS_HEARD = {
    **{(method, path): roles for path, roles in _PICTURES.items() for method in ("PUT", "DELETE")},
    **{(method, _DEFINITION): {"dm"} for method in ("GET", "PUT", "DELETE")},
    **{("POST", f"{_DEFINITION}/{step}"): {"dm"} for step in ("holders", "restore", "updates")},
    ("GET", "/tables/{table}/library/definitions"): {"dm"},
    ("GET", "/tables/{table}/pictures/{picture}"): VIEWERS | CLAIMERS,
    ("GET", "/tables/{table}/encounters"): {"dm"},
    ("DELETE", "/encounters/{encounter}"): {"dm"},
    ("GET", "/encounters/{encounter}/outline"): {"dm"},
    ("PUT", "/encounters/{encounter}/name"): {"dm"},
    ("POST", "/encounters/{encounter}/copies"): {"dm"},
    ("POST", "/encounters/{encounter}/restore"): {"dm"},
    ("GET", "/tables/{table}/backup"): {"dm"},
    ("POST", "/tables/{table}/restores"): {"dm"},
    ("POST", "/tables/{table}/figures"): {"dm"},
    ("POST", "/tables/{table}/drafts"): {"dm", "player"},
    ("GET", "/tables/{table}/spellbooks"): {"player"},
    ("GET", _PROPOSAL): {"dm", "player"},
    ("POST", "/tables/{table}/proposals/entries"): {"player"},
    ("DELETE", _PROPOSAL): {"join", "player"},
    ("PUT", f"{_PROPOSAL}/answer"): {"dm"},
    ("POST", "/tables/{table}/characters"): {"dm"},
    ("GET", "/tables/{table}/characters/choices"): CLAIMERS,
    ("POST", "/tables/{table}/characters/drafts"): CLAIMERS,
    ("POST", "/tables/{table}/characters/previews"): CLAIMERS,
    ("POST", "/tables/{table}/proposals/characters"): {"join", "player"},
    ("POST", "/tables/{table}/proposals/state"): {"join", "player"},
}
"""These are sent with no body, or about a thing that is not there. Their own tests send what is served."""


def tokens_of(table):
    return table.tokens | {"player": table.seat("Alice")}


def call(table, method, path, token):
    owl = {"name": "Owl", "hit_points": 1}
    bodies = {
        "tables": {"name": "Friday"},
        "encounters": ambush(),
        "showing": {"encounter": table.encounter},
        "seats": {"character": "Bob"},
        "edition": {"edition": "2024"},
        "dice": {"dice": "auto"},
        "request": {"request": "0123456789abcdef", "agreed": False},
        "withdrawals": {"character": "Bob", "key": "k" * 16},
        "acknowledgements": {"seats": {}},
        "replay": {"encounter": table.encounter, "at": 0},
        "revocations": {"role": "join"},
        "archived": {"archived": False},
        "qr": {"text": "a link"},
        "commands": {"id": "1", "text": "heal Alice 1"},
        "versions": {"versions": {}},
        "completions": {"text": "att"},
        "branches": {"at": 1},
        "kiln-drake": {"creature": owl},
        "rolls": {"ruleset": "5e", "creature": owl, "save": "dex"},
        "previews": owl,
        "imports": owl,
        "srd": {},
        "name": {"name": "Ambush"},
    }
    if path == "/tables/{table}/imports":
        log = table.request("GET", "/encounters/{encounter}/export").content
        return table.request(method, path, token, content=log)
    path = (
        path.replace("{demo}", "toll-bridge")
        .replace("{seat}", "seat-0")
        .replace("{key}", key_of("5e", "Alice"))
    )
    path = re.sub(r"\{(definition|picture|proposal)\}", "0" * 32, path)
    path = path.replace("{position}", "1").replace("{combatant}", "Alice").replace("{entry}", "kiln-drake")
    path = path.replace("/text", "/text?name=dodge") + "?fights=1" * ("/forecast" in path)
    return table.request(method, path, token, json=bodies.get(path.rpartition("/")[2]))


def test_every_route_but_the_open_ones_is_in_this_list():
    routes = {(m, route.path) for route in API_ROUTES for m in route.methods - {"HEAD"}}
    readable = {
        ("GET", path) for path in ("/commands", "/rulesets", "/rulesets/{ruleset}/names", "/openapi.json")
    }
    assert routes == {*WHO_MAY, *WHO_IS_HEARD, *readable, ("POST", "/browser/recall")}


@pytest.mark.parametrize(("method", "path"), WHO_MAY)
def test_a_route_serves_its_own_kinds_of_token_and_no_other(server, method, path):
    served = set()
    for kind in ("host", "dm", "player", "screen", "join", "spectator"):
        table = server.table(ambush())
        reply = call(table, method, path, (tokens_of(table) | {"host": HOST_KEY})[kind])
        if reply.status_code == 200:
            served.add(kind)
        else:
            assert refusal(reply) in ((401, "unauthorized"), (403, "forbidden"))
    assert served == WHO_MAY[method, path]


@pytest.mark.parametrize(("method", "path"), WHO_IS_HEARD)
def test_a_route_turns_other_kinds_of_token_away_before_it_reads_the_request(table, method, path):
    tokens = tokens_of(table) | {"host": HOST_KEY}
    replies = {kind: call(table, method, path, token).status_code for kind, token in reversed(tokens.items())}
    assert {kind for kind, status in replies.items() if status not in (401, 403)} == WHO_IS_HEARD[
        method, path
    ]


def test_no_route_serves_a_token_of_another_table_or_a_made_up_one(table):
    strangers = [
        *tokens_of(table.server.table(ambush())).values(),
        table.dm[:-1],
        table.id,
        "...",
        "x" * 5000,
    ]
    before = table.view()
    for method, path in WHO_MAY | WHO_IS_HEARD:
        for token in strangers:
            assert refusal(call(table, method, path, token))[0] in (401, 403, 404), (method, path)
    assert table.view() == before


def test_a_token_counts_only_as_a_bearer(table):
    path = f"/api/v1/encounters/{table.encounter}"
    for more in ({}, {"params": {"token": table.dm}}, {"headers": {"Authorization": table.dm}}):
        reply = table.server.http.get(path, **more)
        assert refusal(reply) == (401, "unauthorized")
        assert reply.headers["www-authenticate"] == "Bearer"


def test_the_socket_refuses_the_join_token_the_host_key_and_another_tables(table):
    for token in (table.join, HOST_KEY, "nonsense", *tokens_of(table.server.table(ambush())).values()):
        with table.socket(token) as socket:
            assert socket.snapshot["code"] in ("unauthorized", "forbidden")
            with pytest.raises(ConnectionClosed):
                socket.receive()
            assert socket.connection.close_code == 4401


def test_a_socket_cannot_reach_a_fight_of_another_table(table):
    other = table.server.table(ambush())
    with table.socket() as console:
        console.send({"type": "command", "id": "1", "encounter": other.encounter, "text": "next"})
        assert console.receive()["code"] == "not-found"
    assert other.summary()["turn"] == "Alice"


def test_the_table_screen_cannot_act(table):
    with table.socket(table.screen) as screen:
        screen.send({"type": "command", "id": "1", "encounter": table.encounter, "text": "next"})
        assert [(frame["id"], frame["code"]) for frame in screen.drain()] == [("1", "forbidden")]
    assert table.summary()["turn"] == "Alice"


@pytest.mark.parametrize(
    "line",
    [
        "attack chief --as bob",
        "enemy chief attack bob",
        "answer bob 12",
        "roll d6 --as bob",
        "set chief hp 1",
        "remove chief",
        "attack chief --force",
        "end",
        "undo",
    ],
)
def test_a_player_acts_only_for_their_own_characters(table, line):
    table.run("save bob dex 12")
    before = table.view()
    assert refusal(table.send(line, table.seat("Alice"))) == (403, "forbidden")
    assert table.view() == before


def test_a_player_is_refused_out_of_turn(table):
    assert refusal(table.send("attack chief", table.seat("Bob"))) == (409, "not-your-turn")


def test_no_reply_to_a_player_names_a_hidden_creature(table):
    table.run("damage lurker 1", "condition lurker prone", "undo")
    alice = table.seat("Alice")
    replies = [table.send("attack lurkr", alice), table.send("attack l", alice)]
    for token in (alice, table.screen):
        replies += [
            table.request("GET", "/encounters/{encounter}" + end, token) for end in ("", "/summary", "/log")
        ]
        replies.append(
            table.request("POST", "/encounters/{encounter}/completions", token, json={"text": "attack "})
        )
    assert [reply.status_code for reply in replies] == [400] * 2 + [200] * 8
    assert "lurker" not in "".join(reply.text for reply in replies).lower()
    assert hit_points(table.summary(alice), "Chief") is None


def test_a_player_reads_only_the_entries_of_their_own_character(server):
    table = server.table(ambush())
    token, path = table.seat("Alice"), "/encounters/{encounter}/combatants/%s/text?name=dodge"
    statuses = [table.request("GET", path % name, token).status_code for name in ("Alice", "Bob", "Chief")]
    assert statuses == [200, 403, 403]
