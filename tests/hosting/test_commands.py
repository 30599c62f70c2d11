"""Every command, typed and structured, over HTTP and the socket, from every kind of token."""

import itertools
from contextlib import ExitStack
from typing import NamedTuple, get_args

import msgspec
import pytest
from websockets.exceptions import ConnectionClosed

from domain.model.commands import AnyCommand
from server.formats.typed.grammar import ENEMY, VERBS
from server.formats.typed.reader import read_command
from tests.hosting import holders
from tests.support.server import HOST_KEY, ambush, bearer


class Case(NamedTuple):
    """The DM may send `line`, and so may Alice's `player`; Bob's never may. The DM runs `before` first."""

    line: str | dict
    player: bool = False
    before: tuple[str, ...] = ()


HIT = "attack chief --roll 15 --damage 4"
CASES = {
    "start": Case("start", before=("undo",)),
    "end": Case("end"),
    "pause": Case("pause"),
    "resume": Case("resume", before=("pause",)),
    "reorder": Case("reorder alice --before lurker"),
    "add": Case("add chief"),
    "remove": Case("remove chief"),
    "hide": Case("hide chief"),
    "reveal": Case("reveal chief", before=("hide chief",)),
    "cancel": Case("cancel alice", before=("save alice dex 10",)),
    "equip": Case("equip alice club"),
    "scene": Case("scene fog"),
    "save": Case("save alice dex 10"),
    "set": Case("set alice hp 3"),
    "edit": Case({"type": "edit", "target": "Alice", "creature": {"name": "Alice", "side": "players"}}),
    "setting": Case("setting dice auto"),
    "rest": Case("rest long", before=("undo",)),
    "wait": Case("wait 1 hours", before=("undo",)),
    "correct": Case("correct 2 --cancel", before=(HIT,)),
    "undo": Case("undo", before=(HIT,)),
    "redo": Case("redo", before=(HIT, "undo")),
    "enemy": Case("enemy chief attack bob"),
    "initiative": Case("initiative alice 30"),
    "next": Case("next", True),
    "delay": Case("delay --as alice", True),
    "act": Case("act alice", True, ("delay",)),
    "ready": Case("ready --as alice", True),
    "attack": Case("attack chief --as alice", True),
    "modify": Case("modify --adv --as alice", True, ("attack chief",)),
    "extra": Case("extra 1d6 --as alice", True, (HIT,)),
    "answer": Case("answer alice 12", True, ("save alice dex 10",)),
    "reload": Case("reload pistol --as alice", True, ("attack chief --weapon pistol --roll 2",)),
    "wield": Case("wield pistol --as alice", True),
    "cast": Case("cast fire_bolt chief --as alice", True),
    "check": Case("check alice stealth", True),
    "offers": Case("offers off --as alice", True),
    "do": Case("do defense --as alice", True),
    "damage": Case("damage alice 1", True),
    "heal": Case("heal alice 1", True),
    "temp": Case("temp alice 1", True),
    "condition": Case("condition alice prone", True),
    "clear": Case("clear alice prone", True, ("condition alice prone",)),
    "roll": Case("roll d6 --as alice", True),
    "concentrate": Case("concentrate bless --as alice", True),
    "spend": Case("spend slot --as alice", True),
}
_ids = map(str, itertools.count())


def forms_of(line):
    if isinstance(line, dict):
        return [{"command": line}]
    return [{"text": line}, {"command": msgspec.to_builtins(read_command(line))}]


def over_http(table, token, encounter, form):
    path, headers = f"/api/v1/encounters/{encounter}/commands", bearer(token) if token else {}
    return table.server.http.post(path, headers=headers, json={"id": next(_ids)} | form).json()


def over_the_socket(socket, encounter, form):
    socket.send({"type": "command", "id": next(_ids), "encounter": encounter} | form)
    return next(frame for frame in socket.drain() if frame["type"] in ("ack", "refused"))


@pytest.fixture(scope="module")
def gathering(laptop):
    """A table, every kind of token, and the socket of each that can have one, at whichever table."""
    table = laptop.table(ambush())
    tokens = holders.outsiders(table) | holders.own(table) | {"bob": table.seat("Bob"), "host": HOST_KEY}
    with ExitStack() as held:
        sockets = {}
        for kind in (
            "dm",
            "player",
            "bob",
            "screen",
            "spectator",
            "another table's dm",
            "another table's player",
        ):
            theirs = table.at(laptop)
            theirs.id = tokens[kind].partition(".")[0]
            sockets[kind] = held.enter_context(theirs.socket(tokens[kind]))
        yield table, tokens, sockets


def test_every_command_is_listed():
    assert set(CASES) == {
        *VERBS,
        ENEMY.name,
        *(shape.__struct_config__.tag for shape in get_args(AnyCommand)),
    }


@pytest.mark.parametrize("name", CASES)
def test_a_command_is_taken_from_those_who_may_send_it_and_from_no_other(gathering, name):
    (table, tokens, sockets), case = gathering, CASES[name]
    encounter = ambush(*case.before) | ({"ruleset": "dual-ac"} if name == "do" else {})
    encounter["combatants"][0] |= {"counters": {"slot": 2}, "spells": ["Fire Bolt", "Shield"]}
    table = table.at(table.server)
    table.add(encounter)
    before, allowed = table.summary(), {"dm", "player"} if case.player else {"dm"}

    def answers(kinds, fight):
        for kind, form in itertools.product(kinds, forms_of(case.line)):
            yield kind, over_http(table, tokens[kind], fight(), form)
            if kind in sockets:
                yield kind, over_the_socket(sockets[kind], fight(), form)

    def branch():
        at = {"at": before["position"]}
        return table.request("POST", "/encounters/{encounter}/branches", json=at).json()["id"]

    for kind, answer in answers(tokens.keys() - allowed, lambda: table.encounter):
        assert answer.get("code") in ("unauthorized", "forbidden", "not-found", "not-your-turn"), (
            kind,
            answer,
        )
    assert table.summary() == before
    for kind, answer in answers(allowed, branch):
        assert answer.get("type") == "ack", (kind, answer)


def test_no_other_token_gets_a_socket_to_send_on(gathering):
    table, tokens, _ = gathering
    before = table.summary()
    for kind in tokens.keys() - {"dm", "player", "bob", "screen", "spectator"}:
        with table.socket(hello=False) as socket, pytest.raises(ConnectionClosed, match="4401"):  # noqa: PT012
            socket.send({"type": "hello", "token": tokens[kind]})
            assert socket.receive()["code"] in ("unauthorized", "forbidden"), kind
            socket.send({"type": "command", "id": "1", "encounter": table.encounter, "text": "next"})
            socket.receive()
    assert table.summary() == before


def test_an_open_socket_ends_with_its_token(laptop):
    table = laptop.table(ambush())
    with ExitStack() as held:
        tokens = holders.own(table)
        sockets = [held.enter_context(table.socket(tokens[kind])) for kind in ("dm", "player", "screen")]
        table.request("DELETE", f"/tables/{{table}}/seats/{holders.seat_of(table, 'Alice')}")
        table.request("POST", "/tables/{table}/revocations", json={"role": "dm"})
        for socket in sockets:
            with pytest.raises(ConnectionClosed, match="4401"):
                socket.drain()
