"""A request that adds a table or a fight is safe to send again."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from domain.refusal import Refusal
from server.application import tables
from server.application.host import Host
from server.application.network import Reach
from server.formats.files.encounters import read_encounter
from server.hosting import serving
from server.store import streams
from server.store.faults import StoreError
from server.store.location import StoreLocation
from tests.support.server import HOST_KEY, Server, Table, ambush, bearer, refusal

TABLE, FIGHT = "/api/v1/tables/{table}", "/api/v1/encounters/{encounter}"
ROUTES = (f"{TABLE}/encounters", f"{TABLE}/demos/toll-bridge", f"{TABLE}/imports", f"{FIGHT}/branches")


def add(table, route, key, query="", at=1):
    body = json.dumps({"at": at} if route.endswith("branches") else ambush())
    if route.endswith("imports"):
        body = table.request("GET", "/encounters/{encounter}/export").content
    path = route.format(table=table.id, encounter=table.encounter) + query
    return table.server.http.post(path, content=body, headers=bearer(table.dm) | {"Idempotency-Key": key})


def listed(table):
    with table.socket(table=True) as console:
        return {fight["id"]: fight["showing"] for fight in console.receive()["encounters"]}


@pytest.mark.parametrize("route", ROUTES)
def test_a_fight_that_is_sent_again_with_its_key_is_added_once(table, route):
    with ThreadPoolExecutor() as pool:
        (first,) = set(pool.map(lambda _: add(table, route, "one").json()["id"], range(3)))
    second = add(table, route, "two").json()["id"]
    assert add(table, route, "one").json() == {"id": first}
    unseen = add(table, route, "one", "?show=false").json()["id"]
    assert listed(table) == {table.encounter: False, first: False, second: True, unseen: False}


def test_a_key_belongs_to_its_table_and_its_body_and_is_short(table, server):
    made = [add(one, ROUTES[0], "key") for one in (table, server.table())]
    made += [add(table, ROUTES[3], "key", at=at) for at in (0, 1)]
    assert len({reply.json()["id"] for reply in made}) == 4
    assert refusal(add(table, ROUTES[0], "x" * 65)) == (400, "invalid")


def create(server, key, name="Friday", host_key=HOST_KEY):
    headers = bearer(host_key) | {"Idempotency-Key": key}
    return server.http.post("/api/v1/tables", json={"name": name}, headers=headers)


def test_a_table_that_is_sent_again_with_its_key_is_made_once(server):
    with ThreadPoolExecutor() as pool:
        first, *repeats = pool.map(lambda _: create(server, "one").json(), range(3))
    assert repeats == [first, first]
    table = Table(server, first)
    table.add(ambush())
    current = table.request("POST", "/tables/{table}/revocations", json={"role": "join"}).json()
    assert create(server, "one").json() == current != first
    assert listed(table) == {table.encounter: True}


def test_a_tables_key_belongs_to_its_name_and_is_nothing_without_the_host_key(server):
    made = [create(server, "a"), create(server, "b"), create(server, "a", "Saturday")]
    assert len({reply.json()["id"] for reply in made}) == 3
    assert refusal(create(server, "a", host_key=made[0].json()["tokens"]["dm"])) == (401, "unauthorized")
    assert {refusal(create(server, key)) for key in ("", "x" * 65)} == {(400, "invalid")}


def test_servers_with_one_host_key_make_one_table_and_store_no_secret(postgres_server, tmp_path):
    key = "a-key-that-two-servers-get"
    earlier = create(postgres_server, key, "Before the other started").json()
    with Server(tmp_path, database=postgres_server.database) as other, ThreadPoolExecutor() as pool:
        assert create(other, key, "Before the other started").json()["tokens"] == earlier["tokens"]
        here, there = pool.map(lambda server: create(server, key).json(), (postgres_server, other))
    assert here["tokens"] == there["tokens"]

    async def stored():
        async with StoreLocation(tmp_path, postgres_server.database).opened() as store:
            return b"".join(await store.read(f"table:{here['id']}")).decode()

    lines = asyncio.run(stored())
    assert lines.count("table-created") == lines.count("links-issued") == 1
    assert not [secret for secret in (key, HOST_KEY, *here["tokens"].values()) if secret in lines]


async def home(store):
    open_table = await Host(store, HOST_KEY, Reach("127.0.0.1", 0), 0).open_table("home", new=True)
    await tables.issue_links(open_table, HOST_KEY, "Ours")
    return open_table


def test_a_long_fight_whose_first_try_left_pieces_is_stored_by_the_second(tmp_path, monkeypatch):
    async def fail(*_):
        raise StoreError

    async def run():
        async with StoreLocation(tmp_path).opened() as store:
            open_table, encounter = await home(store), read_encounter(json.dumps(ambush()).encode())
            id_prefix = tables.id_prefix_of(open_table.table, b"key")
            with monkeypatch.context() as patch:
                patch.setattr(open_table, "change", fail)
                with pytest.raises(StoreError):
                    await tables.store_fight(
                        open_table, await tables.prepared(open_table, encounter), id_prefix=id_prefix
                    )
            key = await tables.store_fight(
                open_table, await tables.prepared(open_table, encounter), id_prefix=id_prefix
            )
            assert len(await store.streams_with("encounter-created")) == 2
            assert list(open_table.table.encounters) == [key]
            assert open_table.showing.game.fight.phase == "running"

    monkeypatch.setattr(streams, "_AT_ONCE", 3)
    asyncio.run(run())


def test_a_revocation_that_waited_behind_that_of_its_own_link_gets_no_links(tmp_path):
    async def run():
        async with StoreLocation(tmp_path).opened() as store:
            open_table = await home(store)
            dm = (await tables.issue_links(open_table, HOST_KEY))["dm"]
            both = (
                tables.issue_links(open_table, HOST_KEY, revoke=role, holder=dm) for role in ("dm", "join")
            )
            first, second = await asyncio.gather(*both, return_exceptions=True)
            assert open_table.caller(first["dm"]).role == "dm"
            assert isinstance(second, Refusal)

    asyncio.run(run())


def test_servers_that_start_together_add_one_demo(tmp_path, postgres):
    async def run(place):
        async with place.opened() as one, place.opened() as other:
            open_tables = [await home(one), await home(other)]
            await asyncio.gather(*map(serving.show_demo, open_tables))
            assert len((await home(one)).table.encounters) == 1

    asyncio.run(run(StoreLocation(tmp_path, postgres.new_database())))
