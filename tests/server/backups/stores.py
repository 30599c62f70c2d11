"""Stores to back up, and ways to look into them that share no code with the product."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
from click.testing import CliRunner

from server.cli import main
from server.store.location import StoreLocation

FROZEN = Path(__file__).parent / "frozen"
FILE = "roundkeeper.sqlite"


def run(*arguments, at=None, typed=None):
    """A command, in this process. `at` is the place that it works on."""
    flags = ["--data", at.folder, *(["--database", at.database] if at.database else [])] if at else []
    return CliRunner().invoke(main, [*map(str, (*arguments, *flags))], input=typed, catch_exceptions=False)


def done(*arguments, **more):
    result = run(*arguments, **more)
    assert result.exit_code == 0, result.output
    return result.output


def refused(*arguments, **more):
    result = run(*arguments, **more)
    assert result.exit_code == 1, result.output
    return result.stderr


def location_of(server):
    return StoreLocation(server.data, server.database)


@contextmanager
def connected(location):
    if location.database:
        connection = psycopg.connect(location.database, autocommit=True)
    else:
        connection = sqlite3.connect(location.folder / FILE, isolation_level=None)
    with closing(connection):
        yield connection


def sql(location, statement):
    with connected(location) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def rows(location):
    order = "notification_id" if location.database else "rowid"
    return sql(
        location,
        f"SELECT originator_id, originator_version, topic, state FROM stored_events ORDER BY {order}",
    )


def files(folder):
    """SQLite's shared memory and the lock hold nothing."""
    found = (file for file in folder.rglob("*") if file.is_file())
    return {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for file in found
        if not file.name.endswith(("-shm", ".lock"))
    }


def break_chain(location, stream, number=1):
    where = f"originator_id = '{stream}' AND originator_version = {number}"
    sql(location, f"UPDATE stored_events SET state = substr(state, 2) WHERE {where}")
