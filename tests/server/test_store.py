import asyncio
import hashlib
import json
import runpy
import sqlite3
from contextlib import closing

import msgspec
import pytest

from domain.model import access, events
from domain.model.history import Action
from domain.refusal import Refusal
from server.store import chain
from server.store.chain import StoredLine, Tip
from server.store.faults import ConflictError
from server.store.location import StoreLocation
from server.store.topics import TOPICS, Topic
from tests.support.fights import Bout
from tests.support.server import ambush, stored_lines


def action(*happened):
    return Action(0, "dm", "dm", "2030-01-01T00:00:00.000Z", happened, ("dm",) * len(happened), ())


def sealed(**changes):
    """A first line with a true hash, as another release might have written it."""
    [line], _ = chain.write(Tip(), action(access.SeatReleased("s")))
    fields = json.loads(line.content) | changes
    del fields["hash"]
    body = json.dumps(fields)[:-1]
    return f'{body},"hash":"{hashlib.sha256(body.encode()).hexdigest()}"}}'.encode()


def read(*contents):
    return [found for found, _, _ in chain.read(Tip(), contents)]


def test_the_store_waits_for_the_disk(tmp_path):
    async def settings():
        async with StoreLocation(folder).opened() as store:
            await store.append({"s": [StoredLine(0, "t", b"x")]})
            names = ("synchronous", "fullfsync", "journal_mode")
            with store._datastore.get_connection(commit=True) as connection, connection.cursor() as cursor:
                return [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in names]

    (folder := tmp_path / "a ?#% b").mkdir()
    # FULL is the default of some builds of SQLite, so `fullfsync` shows that our settings were made.
    assert asyncio.run(settings()) == [2, 1, "wal"]


def test_a_commit_that_meets_a_lock_leaves_the_loop_free_and_is_made_once_the_lock_is_gone(tmp_path):
    async def commit():
        async with StoreLocation(tmp_path).opened() as store:
            await store.append({"s": [StoredLine(0, "t", b"x")]})
            with closing(sqlite3.connect(tmp_path / "roundkeeper.sqlite", isolation_level=None)) as other:
                other.execute("BEGIN IMMEDIATE")
                # Had the loop itself waited for the lock, it could never have come to release it.
                asyncio.get_running_loop().call_later(0.05, other.rollback)
                await store.append({"s": [StoredLine(1, "t", b"y")]})
            return await store.read("s")

    assert asyncio.run(commit()) == [b"x", b"y"]


def test_appends_that_share_a_commit_keep_their_streams_topics_and_every_byte(tmp_path, either_database):
    contents = [bytes(range(n, 256, 7)) + "\n\0\N{CROSSED SWORDS}".encode() * n for n in range(30)]
    streams = {
        f"\"{n}' é": [StoredLine(at, f"t{n}", line) for at, line in enumerate(contents[n:])] for n in range(4)
    }

    async def scenario():
        async with StoreLocation(tmp_path, either_database).opened() as store:
            await asyncio.gather(*(store.append({stream: lines}) for stream, lines in streams.items()))
            assert store.commits == 1
            for n, stream in enumerate(streams):
                assert await store.read(stream) == contents[n:]
                assert await store.read(stream, 20, 1) == [contents[n + 20]]
                assert await store.streams_with(f"t{n}") == [stream]

    asyncio.run(scenario())


def test_every_event_has_one_stored_name():
    def kinds(base):
        return {kind for sub in base.__subclasses__() for kind in (sub, *kinds(sub))}

    named = [topic.event for topic in TOPICS.values()]
    assert len(named) == len(set(named))
    assert set(named) == {kind for kind in kinds(events.Event) if kind.__module__.startswith("domain.")}


def test_declaration_defence_roll_damage_shot_and_reload_are_separate_events(server):
    played = server.table(ambush())
    played.run("attack bob --weapon pistol --roll 12 --damage 4", "answer bob no", "reload pistol")
    stored = {(line["type"], line["version"]) for line in map(json.loads, stored_lines(played))}
    names = (
        "attack-declared",
        "defense-chosen",
        "attack-rolled",
        "damage-rolled",
        "damage-taken",
        "shot-fired",
    )
    assert stored >= {(name, 1) for name in (*names, "weapon-reloaded")}


def test_two_fights_from_one_file_share_no_hash_and_name_no_store_id(server):
    one, other = server.table(ambush()), server.table(ambush())
    first = [json.loads(stored_lines(played)[0]) for played in (one, other)]
    assert first[0]["salt"] != first[1]["salt"]
    assert not any(key.encode() in line for key in (one.id, one.encounter) for line in stored_lines(one))


@pytest.fixture
def log():
    bout = Bout(*ambush()["combatants"])
    bout.run("attack chief --roll 15 --damage 4", "undo")
    contents, tip = [], Tip()
    for done in bout.timeline.history.actions:
        lines, tip = chain.write(tip, done)
        contents += [line.content for line in lines]
    assert read(*contents) == bout.timeline.history.actions
    return contents


def test_any_changed_byte_is_found(log):
    for at, byte in enumerate(log[-2]):
        changed = log[-2][:at] + bytes([byte ^ 1]) + log[-2][at + 1 :]
        with pytest.raises(Refusal, match=f"damaged at event {len(log) - 2}"):
            read(*log[:-2], changed, log[-1])


def test_a_line_that_is_dropped_doubled_moved_or_no_longer_bytes_is_found(log):
    for middle in ([log[4]], [log[2], log[3]], [log[4], log[3]], [log[3].decode()], [b""], [None]):
        with pytest.raises(Refusal, match="damaged at event 3"):
            read(*log[:3], *middle, *log[5:])


@pytest.mark.parametrize("newer", [{"version": 2}, {"type": "seat-upholstered"}])
def test_an_event_from_a_newer_release_is_refused(newer):
    with pytest.raises(Refusal, match="needs a newer Roundkeeper"):
        read(sealed(**newer))


def test_an_older_event_is_upcast_on_reading_through_each_later_version(monkeypatch):
    upcasts = (lambda data: {"place": data["chair"]}, lambda data: {"seat": data["place"]})
    monkeypatch.setitem(TOPICS, "seat-released", Topic(access.SeatReleased, upcasts))
    # Its own copy of the module, which reads the topics once, as a later release would.
    later = runpy.run_path(chain.__file__)
    monkeypatch.setattr(chain, "read", later["read"])
    monkeypatch.setattr(chain, "write", later["write"])
    for version, field in enumerate(("chair", "place", "seat"), 1):
        assert read(sealed(version=version, data={field: "s"}))[0].events == (access.SeatReleased("s"),)
    assert msgspec.json.decode(sealed())["version"] == 3


def test_an_event_that_could_not_be_read_back_is_never_written():
    with pytest.raises(Refusal, match="does not fit"):
        chain.write(Tip(), action(access.SeatReleased(None)))


def test_a_conflict_fails_only_its_own_append_and_all_of_it(tmp_path, either_database):
    async def scenario():
        store = StoreLocation(tmp_path, either_database).open()
        first = [StoredLine(0, "t", b"first")]
        await store.append({"a": first})
        appends = ({"b": first}, {"c": first, "a": first}, {"d": first})
        outcomes = await asyncio.gather(*map(store.append, appends), return_exceptions=True)
        assert [type(outcome) for outcome in outcomes] == [type(None), ConflictError, type(None)]
        assert [await store.read(stream) for stream in "abcd"] == [[b"first"], [b"first"], [], [b"first"]]
        await store.close()
        with pytest.raises(Refusal, match="stopping"):
            await store.append({"e": first})

    asyncio.run(scenario())


def test_a_long_stream_is_staged_in_pieces_that_let_other_appends_through(tmp_path, either_database):
    lines = [StoredLine(number, "t", b"%d" % number) for number in range(6_000)]

    async def scenario():
        async with StoreLocation(tmp_path, either_database).opened() as store:
            staging = asyncio.create_task(store.stage("long", lines))
            await asyncio.sleep(0)
            await store.append({"other": lines[:1]})
            assert not staging.done()
            assert await staging == lines[4_000:]
            await store.append({"long": lines[4_000:]})
            assert await store.read("long") == [line.content for line in lines]
            assert await store.read("long", 10, 2_001) == [line.content for line in lines[10:2_011]]

    asyncio.run(scenario())
