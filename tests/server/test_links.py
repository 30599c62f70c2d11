"""What a link lets in: new seats are announced, end with a revoked link, and spectators only watch."""

import asyncio
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from domain.model.access import LinksIssued, SeatClaimed, SeatRequested
from domain.model.table import TableCreated
from server.application import tokens
from server.application.network import Reach
from server.application.open_table import OpenTable
from server.store.location import StoreLocation
from tests.support.seats import answer, ask, held, revoke, seat_with, seats_of, table_frame, takeovers
from tests.support.server import Server, Table, ambush, refusal


def news(table):
    return {seat["id"]: seat["new"] for seat in seats_of(table) if "new" in seat}


def acknowledge(table, seen):
    table.request("POST", "/tables/{table}/acknowledgements", json={"seats": seen}).raise_for_status()


def seated(table):
    return [name for seat in seats_of(table) for name in seat["characters"]]


def test_a_seat_is_announced_until_the_dm_has_seen_it_even_across_a_restart(tmp_path):
    with Server(tmp_path) as server:
        table = server.table(ambush())
        token = table.seat("Alice")
        server.restart()
        seen = news(table)
        assert list(seen.values()) == [["Alice"]]
        table.request("POST", "/tables/{table}/seats", token, json={"character": "Bob"})
        acknowledge(table, seen)
        server.restart()
        assert list(news(table).values()) == [["Bob"]]
        acknowledge(table, news(table))
        assert news(table) == {}


@pytest.mark.parametrize("role", ["join", "screen", "dm"])
def test_revoking_a_link_ends_the_seats_that_came_through_it_and_are_not_kept(table, role):
    alice = table.seat("Alice")
    keep = [seat["id"] for seat in seats_of(table) if role in seat["through"]]
    stranger = table.seat("Bob")
    with table.socket(stranger) as phone:
        revoke(table, role, keep=keep)
        with pytest.raises(ConnectionClosed, match="4401"):
            phone.drain()
    assert (seated(table), held(table, alice)) == (["Alice"], ["Alice"])


def test_a_seat_is_judged_by_the_links_that_it_came_through(table):
    table.seat("Alice")
    revoke(table, "join")
    table.seat("Bob")
    assert [seat["through"] for seat in seats_of(table)] == [["dm", "screen"], ["dm", "screen", "join"]]
    revoke(table, "spectator", keep=[])
    assert seated(table) == ["Alice", "Bob"]
    revoke(table, "join", keep=[])
    assert seated(table) == ["Alice"]
    revoke(table, "screen", keep=[])
    assert seated(table) == []


def test_a_seat_that_was_handed_over_came_through_the_new_phones_link(table):
    table.seat("Alice")
    revoke(table, "screen")
    answer(table, ask(table, "Alice").json()["code"], agreed=True)
    assert seat_with(table, "Alice")["through"] == ["dm", "screen", "join"]


def test_a_spectator_sees_what_the_table_screen_sees_and_learns_no_other_token(table):
    spectator, others = table.tokens["spectator"], [table.dm, table.screen, table.join, table.seat("Alice")]
    with table.socket(spectator, table=True) as socket:
        table.run("damage alice 3")
        table.request("PUT", "/tables/{table}/replay", json={"encounter": table.encounter, "at": 1})
        frames = [socket.snapshot, *socket.drain()]
    assert [frame["type"] for frame in frames] == ["snapshot", "table", "update", "replay"]
    assert frames[1]["links"].keys() == {"spectator"}
    assert not [token for token in others if token in str(frames)]
    assert table.view(spectator) == table.view(table.screen)
    for role in ("screen", "join"):
        guess = tokens.derive(table.id, spectator, f"{role}:0")
        assert refusal(table.request("PUT", "/tables/{table}/cookie", guess)) == (401, "unauthorized")


def test_a_crowd_of_spectators_leaves_room_for_the_players(tmp_path):
    with Server(tmp_path, "--max-connections", 40) as server, ExitStack() as held_open:
        table = server.table(ambush())
        crowd = [held_open.enter_context(table.socket(table.tokens["spectator"])) for _ in range(11)]
        assert [socket.snapshot["type"] for socket in crowd] == ["snapshot"] * 10 + ["refused"]
        assert held(table, table.seat("Alice")) == ["Alice"]


def test_a_table_from_the_first_release_gains_a_spectators_link_and_keeps_its_seats(tmp_path):
    issued = tokens.from_host_key("old", "an earlier host key", "salt", {})
    del issued["spectator"]
    phone = "old.phone"
    events = [
        TableCreated("Old", "salt"),
        LinksIssued({role: tokens.digest(token) for role, token in issued.items()}),
        *(SeatClaimed("seat-1", name, tokens.digest(phone)) for name in ("Alice", "Bob")),
        SeatRequested("seat-1", tokens.digest(tokens.derive("old", issued["join"], f"seat:{'k' * 16}:Bob"))),
    ]

    async def store_them():
        async with StoreLocation(tmp_path / "data").opened() as store:
            open_table = OpenTable(store, "old", Reach("127.0.0.1", 0), 0)
            await open_table.load()
            await open_table.change("dm", lambda _: events)

    (tmp_path / "data").mkdir()
    asyncio.run(store_them())
    with Server(tmp_path) as server:
        table = Table(server, {"id": "old", "tokens": issued, "links": {}})
        spectator = table_frame(table)["links"]["spectator"].partition("#")[2]
        assert table_frame(table, spectator)["role"] == "spectator"
        assert (news(table), seat_with(table, "Bob")["through"]) == ({}, ["dm", "screen", "join"])
        code = ask(table, "Bob", "k" * 16).json()["code"]
        assert [takeover["characters"] for takeover in takeovers(table)] == [["Bob"]]
        answer(table, code, agreed=True)
        assert held(table, phone) == ["Alice"]
