"""What the PostgreSQL store has to get right by itself."""

import asyncio
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

import server.store.postgres
from domain.refusal import Refusal
from server.store.chain import StoredLine
from server.store.faults import ConflictError
from server.store.location import StoreLocation
from server.store.postgres.connections import Address, Connections
from server.store.postgres.event_store import create_tables
from server.store.postgres.schemas import Schema
from tests.support.postgres import PASSWORD
from tests.support.server import roundkeeper

FIRST, SECOND = [StoredLine(0, "t", b"first")], [StoredLine(1, "t", b"second")]
pytestmark = pytest.mark.anyio


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
async def store(url, tmp_path):
    async with StoreLocation(tmp_path, url).opened() as opened:
        yield opened


@pytest.fixture
def other(url):
    """Another program's connection."""
    with psycopg.connect(url, autocommit=True) as connection:
        yield connection


async def test_an_append_waits_for_the_advisory_lock_and_not_for_a_vacuum(store, other):
    with other.transaction():
        other.execute("LOCK TABLE stored_events IN SHARE UPDATE EXCLUSIVE MODE")
        await store.append({"a": FIRST})
    with other.transaction():
        other.execute("SELECT pg_advisory_xact_lock(%s)", [Schema("public").writers_lock])
        appending = asyncio.create_task(store.append({"a": SECOND}))
        while not other.execute("SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted").rowcount:
            assert not appending.done()
            await asyncio.sleep(0.01)
    await appending


async def test_a_stream_that_was_deleted_cannot_be_added_to(store, other):
    await store.append({"a": FIRST})
    other.execute("DELETE FROM stored_events")
    with pytest.raises(ConflictError):
        await store.append({"b": FIRST, "a": SECOND})
    assert not other.execute("SELECT FROM stored_events").rowcount


async def test_a_refusal_by_the_database_is_certain_and_its_words_are_only_logged(store, other, caplog):
    other.execute("ALTER TABLE stored_events RENAME TO away")
    with pytest.raises(Refusal, match=r"just now\. Nothing was changed; try again\.$"):
        await store.append({"a": FIRST})
    assert "stored_events" in caplog.text


async def test_connections_that_the_database_has_ended_are_replaced_without_a_fault(store, other):
    await store.append({"a": FIRST})
    other.execute(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    await store.append({"a": SECOND})
    assert (await store.read("a"), store.failures) == ([b"first", b"second"], 0)


@pytest.mark.parametrize(("configured", "used"), [("off", "on"), ("remote_apply", "remote_apply")])
def test_commits_wait_for_the_disk_and_a_stricter_setting_is_kept(postgres, configured, used):
    connections = Connections(Address(f"{postgres.url()}?options=-csynchronous_commit%3D{configured}"))
    with connections.connection() as connection:
        assert connection.execute("SHOW synchronous_commit").fetchone() == {"synchronous_commit": used}
    connections.close()


def test_many_can_set_up_an_empty_database_at_once(url, other):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(create_tables, [url] * 6))
    assert other.execute("SELECT FROM store_format").rowcount == 1


@pytest.mark.parametrize(
    "typed",
    [
        "keeper:hunter2@127.0.0.1/game",
        "mysql://keeper:hunter2@127.0.0.1/game",
        "password=hunter2",
        "postgresql://keeper:a@hunter2@127.0.0.1/game",
        "postgresql://keeper:hunter2/a@127.0.0.1/game",
        "postgresql://keeper:12/hunter2@127.0.0.1/game",
        "postgresql://keeper:hunter2%@127.0.0.1/game",
        "postgresql://keeper:hunter2@127.0.0.1/game?colour=red",
        "postgresql://keeper:hunter2\udcff@127.0.0.1/game",
    ],
)
def test_a_bad_url_is_explained_and_not_repeated(typed):
    with pytest.raises(Refusal, match="must be a URL such as") as refused:
        Address(typed)
    assert "hunter2" not in refused.value.message


def test_a_database_that_cannot_be_used_is_named_with_the_cause_and_without_the_password(postgres, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        down = postgres.url().replace(str(postgres.port), str(closed.getsockname()[1]))
        wrong = postgres.url().replace(PASSWORD, f"{PASSWORD}-not")
        for url, cause in ((down, "refused"), (wrong, "authentication"), (postgres.url("no"), "not exist")):
            with pytest.raises(Refusal, match=f"Cannot use the PostgreSQL database .*{cause}") as refused:
                StoreLocation(tmp_path, url).open()
            assert PASSWORD not in refused.value.message + repr(StoreLocation(tmp_path, url))
        done = roundkeeper("--host", "127.0.0.1", "--port", "0", "--data", tmp_path, "--database", down)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Error: Cannot use the PostgreSQL database postgres on 127.0.0.1:")
    assert PASSWORD not in done.stderr


def test_without_the_driver_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.delattr(server.store.postgres, "event_store")
    monkeypatch.delitem(sys.modules, "server.store.postgres.event_store")
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(Refusal, match=r"roundkeeper\[postgres\]"):
        StoreLocation(tmp_path, "postgresql://127.0.0.1:1/game").open()


def test_asking_whether_a_database_holds_a_store_creates_nothing(url, other, tmp_path):
    assert not StoreLocation(tmp_path, url).holds_a_store()
    assert not other.execute("SELECT FROM pg_tables WHERE schemaname = 'public'").rowcount
