"""A PostgreSQL store is in the schema that the search path names, and has nothing to do with another's."""

from urllib.parse import quote

import psycopg
import pytest

from domain.refusal import Refusal
from server.store.location import StoreLocation
from server.store.postgres.event_store import create_tables
from server.store.postgres.schemas import Schema, schema_of
from tests.server.backups.stores import done, rows, sql
from tests.support.postgres import PASSWORD
from tests.support.server import Server, ambush, hit_points


@pytest.fixture
def url(postgres):
    url = postgres.new_database()
    sql(StoreLocation(None, url), 'CREATE SCHEMA games; CREATE SCHEMA "Thursday\'s"')
    return url


def in_schema(url, path):
    return f"{url}?options={quote(f'-csearch_path={path}', safe='')}"


def schemas_with_a_store(url):
    with psycopg.connect(url) as connection:
        found = connection.execute("SELECT schemaname FROM pg_tables WHERE tablename = 'stored_events'")
        return {name for (name,) in found}


def test_a_store_in_another_schema_is_restored_played_backed_up_and_purged_beside_a_running_one(
    url, played, tmp_path
):
    location = StoreLocation(tmp_path / "data", in_schema(url, '"Thursday\'s"'))
    with Server(tmp_path / "neighbour", database=url) as neighbour:
        theirs = neighbour.table(ambush())
        before = rows(StoreLocation(tmp_path, url))
        done("restore", played.file, at=location)
        assert rows(location) == played.rows
        with Server(tmp_path, database=location.database) as server:
            played.kept.at(server).run("damage alice 1")
            assert hit_points(played.kept.at(server).summary(), "Alice") == 16
            with pytest.raises(Refusal, match="Another Roundkeeper"), location.exclusive_admin():
                pass
        done("purge", played.doomed.id, "--yes", at=location)
        done("backup", tmp_path / "after.backup", at=location)
        done("restore", tmp_path / "after.backup", at=StoreLocation(tmp_path / "copy"))
        assert rows(StoreLocation(tmp_path / "copy")) == rows(location)
        assert b"Zanzibar" not in b"".join(row[-1] for row in rows(location))
        assert rows(StoreLocation(tmp_path, url)) == before
        theirs.run("next")
    assert schemas_with_a_store(url) == {"public", "Thursday's"}


def test_a_damaged_store_is_set_aside_in_its_own_schema(url, played, tmp_path):
    location = StoreLocation(tmp_path, in_schema(url, "games"))
    done("restore", played.file, at=location)
    with location.exclusive_admin() as store:
        kept = store.keep_damaged(tmp_path / "replaced-1")
        store.replace(played.rows[:1])
        assert store.kept_damaged() == [kept]
    assert rows(location) == played.rows[:1]
    assert sql(location, "SELECT count(*) FROM games.replaced_1") == [(len(played.rows),)]


def test_a_server_tells_only_those_of_its_own_schema_what_happens(url, tmp_path):
    def heard_in(schema, connection):
        connection.execute(f"LISTEN {schema.appends_channel}; LISTEN {schema.notes_channel}")

    with (
        psycopg.connect(url, autocommit=True) as ours,
        psycopg.connect(url, autocommit=True) as theirs,
        Server(tmp_path, database=in_schema(url, "games")) as server,
    ):
        heard_in(Schema("games"), ours)
        heard_in(Schema("public"), theirs)
        with server.table(ambush()).socket():
            channels = set()
            for heard in ours.notifies(timeout=30):
                channels.add(heard.channel)
                if len(channels) == 2:
                    break
        assert len(channels) == 2
        assert list(theirs.notifies(timeout=0)) == []


def test_a_user_who_may_not_write_in_public_gets_a_store_in_their_own_schema(url):
    sql(
        StoreLocation(None, url),
        f"CREATE USER club PASSWORD '{PASSWORD}'; CREATE SCHEMA AUTHORIZATION club;"
        "REVOKE CREATE ON SCHEMA public FROM PUBLIC",
    )
    create_tables(url)
    create_tables(url.replace("keeper:", "club:"))
    assert schemas_with_a_store(url) == {"public", "club"}


@pytest.mark.parametrize("path", ["games", "games,public", "missing"])
def test_a_store_from_the_first_release_stays_in_public_whatever_the_search_path(url, played, tmp_path, path):
    done("restore", played.file, at=StoreLocation(tmp_path, url))
    sql(StoreLocation(None, url), "COMMENT ON TABLE store_format IS NULL")
    create_tables(in_schema(url, path))
    assert played.kept.id in done("purge", "--list", at=StoreLocation(tmp_path, in_schema(url, path)))
    assert schemas_with_a_store(url) == {"public"}


def test_a_store_is_not_left_for_an_empty_schema_earlier_in_the_search_path(url):
    create_tables(url)
    with psycopg.connect(in_schema(url, "games,public"), row_factory=psycopg.rows.dict_row) as connection:
        assert schema_of(connection) == Schema("public")


@pytest.mark.parametrize(("path", "cause"), [("missing", "names no schema"), ('"100%"', "must not hold a %")])
def test_a_schema_that_cannot_be_used_is_explained_and_nothing_is_made(url, tmp_path, path, cause):
    sql(StoreLocation(None, url), 'CREATE SCHEMA "100%"')
    location = StoreLocation(tmp_path, in_schema(url, path))
    for attempt in (location.open, location.holds_a_store):
        with pytest.raises(Refusal, match=cause):
            attempt()
    assert schemas_with_a_store(url) == set()
