"""The embedded store: `eventsourcing`'s SQLite recorder, made to wait for the disk."""

import sqlite3
from pathlib import Path

from eventsourcing.persistence import PersistenceError
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteDatastore,
)

from domain.refusal import Refusal
from server.store.streams import Store

FILE_NAME = "roundkeeper.sqlite"


class _DurablePool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        # The library leaves `synchronous` to SQLite's build, and has no setting for it.
        connection = super()._create_connection()
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous=FULL")
            cursor.execute("PRAGMA fullfsync=ON")
        return connection


def datastore(file: Path) -> SQLiteDatastore:
    uri = file.resolve().as_uri()
    opened = SQLiteDatastore(uri, originator_id_type="text")
    opened.pool = _DurablePool(db_name=uri)
    return opened


def open_store(folder: Path) -> Store:
    file = folder / FILE_NAME
    opened = datastore(file)
    recorder = SQLiteApplicationRecorder(opened)
    try:
        recorder.create_table()
    except (PersistenceError, sqlite3.Error) as error:
        raise Refusal("unavailable", f"{file} cannot be opened: {error}.") from error
    return Store(recorder, opened.close)
