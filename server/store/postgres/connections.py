"""Connections to PostgreSQL, on which every wait has a deadline.

psycopg's own pool connects in the background and backs off. So with the database down every command would
wait out a timeout, and play would resume seconds after it is back. Here, whoever needs a connection makes it.
"""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import zip_longest
from typing import Any

import psycopg
from eventsourcing.persistence import PersistenceError
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.pq import PGconn, Ping
from psycopg.rows import DictRow, dict_row

from server.settings import SettingError
from server.store.postgres.schemas import Schema, schema_of

Connection = psycopg.Connection[DictRow]
ANSWER_SECONDS = 5
_DEFAULTS = {
    "application_name": "roundkeeper",
    "client_encoding": "utf8",
    "connect_timeout": "3",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    # Otherwise the first host that answers is taken, even if it is a standby.
    "target_session_attrs": "read-write",
}
# Every other value of synchronous_commit waits for the disk, and some for a standby too.
_SETTINGS = """
    SET lock_timeout = '3s';
    SET statement_timeout = '120s';
    SET idle_in_transaction_session_timeout = '10s';
    SET default_transaction_isolation = 'read committed';
    SELECT set_config(name, replace(setting, 'off', 'on'), false)
    FROM pg_settings WHERE name = 'synchronous_commit'
"""


class UnreachableError(PersistenceError):
    """No connection could be made, so nothing was sent."""


class Address:
    """A database's URL. As text, it has no password.

    For `reading`, a standby will do when no host takes writes.
    """

    def __init__(self, url: str, *, reading: bool = False) -> None:
        try:
            is_url = url.strip().startswith(("postgresql://", "postgres://"))
            given = {key: str(value) for key, value in conninfo_to_dict(url.strip()).items()}
        except (psycopg.Error, ValueError):
            # The driver's complaint quotes the URL.
            is_url, given = False, {}
        # An unescaped @ or / in a password moves the rest of it into these, which messages show.
        shown = [given.get(key, "") for key in ("host", "port", "dbname")]
        if not is_url or "@" in "".join(shown) or not all(map(_is_port, filter(None, shown[1].split(",")))):
            raise SettingError(
                "--database must be a URL such as postgresql://USER:PASSWORD@HOST:5432/NAME. "
                "In a password, write @ as %40, / as %2F, ? as %3F and % as %25.",
            )
        self._host, self._port, self._name = shown
        self._parameters: dict[str, Any] = _DEFAULTS | given
        self.reading = reading

    def __str__(self) -> str:
        hosts = zip_longest(self._host.split(","), self._port.split(","))
        where = " or ".join(":".join(filter(None, (host or "this computer", port))) for host, port in hosts)
        return " ".join(filter(None, ("the PostgreSQL database", self._name, "on", where)))

    def connect(self) -> Connection:
        """In autocommit, with none of our settings."""
        if not self.reading:
            return _connect(self._parameters)
        try:
            return _connect(self._parameters)
        except UnreachableError:
            return _connect(self._parameters | {"target_session_attrs": "any"})

    @cached_property
    def schema(self) -> Schema:
        """The schema is looked up once, so that all of a server's connections lead to one store."""
        with self.connect() as connection:
            return schema_of(connection)

    def is_malformed(self) -> bool:
        """Whether libpq will not even try it, as with an unknown `sslmode`. Asking may take a connection."""
        return PGconn.ping(make_conninfo(**self._parameters).encode()) == Ping.NO_ATTEMPT


def _is_port(text: str) -> bool:
    return text.isdecimal() and len(text) <= 5 and 0 < int(text) < 2**16


def _connect(parameters: dict[str, Any]) -> Connection:
    try:
        return psycopg.connect(**parameters, autocommit=True, row_factory=dict_row)
    except psycopg.ProgrammingError as error:
        raise SettingError(f"--database cannot be used: {error}.") from None
    except (psycopg.Error, UnicodeError) as error:
        raise UnreachableError(str(error)) from None


def is_read_only(connection: Connection) -> bool:
    """A primary that is being replaced is made read-only, and may keep its connections. No query is sent."""
    return connection.info.parameter_status("default_transaction_read_only") == "on"


class Connections:
    """A connection pool, which holds as many connections as threads have used at once."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self.schema = address.schema
        self._idle: list[Connection] = []
        self._deadlines: dict[Connection, float] = {}
        self._lock = threading.Lock()
        self._closed = threading.Event()
        threading.Thread(target=self._enforce_deadlines, name="database-watch", daemon=True).start()

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        connection = self._take_idle()
        is_new = connection is None
        connection = connection or self._address.connect()
        self.allow(connection, ANSWER_SECONDS)
        try:
            if is_new:
                _set_up(connection, self.schema)
            yield connection
        finally:
            with self._lock:
                self._deadlines.pop(connection, None)
                if self._can_be_kept(connection):
                    self._idle.append(connection)
                else:
                    connection.close()

    def _can_be_kept(self, connection: Connection) -> bool:
        if self._closed.is_set() or connection.info.transaction_status.name != "IDLE":
            return False
        return self._address.reading or not is_read_only(connection)

    def allow(self, connection: Connection, seconds: float) -> None:
        """How long from now a connection may stay in use."""
        with self._lock:
            self._deadlines[connection] = time.monotonic() + seconds

    def _take_idle(self) -> Connection | None:
        while True:
            with self._lock:
                if not self._idle:
                    return None
                connection = self._idle.pop()
            try:
                # This needs no round trip: a database that restarted has sent an error, and then closed.
                connection.pgconn.consume_input()
                connection.pgconn.consume_input()
            except psycopg.OperationalError:
                connection.close()
            else:
                return connection

    def _enforce_deadlines(self) -> None:
        """A database that is frozen, or cut off, applies no timeout of its own."""
        while not self._closed.wait(0.5):
            with self._lock:
                for connection, deadline in self._deadlines.items():
                    if deadline < time.monotonic():
                        _cut_off(connection)
                        # The idle connections lead to the same database, and would take as long to fail.
                        self._close_idle()

    def _close_idle(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            self._close_idle()
            for connection in self._deadlines:
                _cut_off(connection)


def _set_up(connection: Connection, schema: Schema) -> None:
    try:
        connection.execute(_SETTINGS)
        schema.enter(connection)
        shared = connection.execute("SELECT WHERE pg_try_advisory_lock_shared(%s)", [schema.serving_lock])
        if not shared.rowcount:
            raise UnreachableError("A restore or a purge is under way.")
    except (psycopg.Error, UnreachableError) as error:
        connection.close()
        raise UnreachableError(str(error)) from None


def _cut_off(connection: Connection) -> None:
    """Shutting the socket down wakes the thread that waits on it, which closing would not."""
    with suppress(OSError, psycopg.Error), socket.socket(fileno=socket.dup(connection.fileno())) as copy:
        copy.shutdown(socket.SHUT_RDWR)
