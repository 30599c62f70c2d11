"""The feed's channel on PostgreSQL: LISTEN and NOTIFY.

`eventsourcing`'s own subscription would have every server read every table's events, and ends when the
database restarts. Here a notification names the streams that grew, and a server reads its open ones.
"""

import asyncio
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress

import orjson
import psycopg
from eventsourcing.persistence import PersistenceError
from psycopg.rows import DictRow

from server.store.chain import Tip
from server.store.faults import Faults, StoreError
from server.store.feed import HEARTBEAT_SECONDS, Feed
from server.store.postgres.connections import ANSWER_SECONDS, Address, Connection, Connections, is_read_only

_RETRY_SECONDS = 0.25
_LONGEST_PAYLOAD = 7_900
# A line ends with its hash, a quote and a brace.
_TIPS = """
    SELECT stream, last.* FROM unnest(%s::text[]) AS stream, LATERAL (
        SELECT originator_version + 1 AS length, substring(state FROM length(state) - 65 FOR 64) AS hash
        FROM stored_events WHERE originator_id = stream ORDER BY originator_version DESC LIMIT 1
    ) AS last
"""


def announcement(lengths: Mapping[str, int]) -> str:
    """One notification for a commit. If it would be too long, an empty one says to check everything."""
    payload = orjson.dumps(lengths)
    return payload.decode() if len(payload) <= _LONGEST_PAYLOAD else ""


class Notifications:
    def __init__(self, address: Address, faults: Faults) -> None:
        self._connections = Connections(address)
        self._appends, self._notes = address.schema.appends_channel, address.schema.notes_channel
        self._faults = faults
        self._executor = ThreadPoolExecutor(1, "store-check")
        self._listener: threading.Thread | None = None
        self._closed = threading.Event()

    async def tips(self, streams: Sequence[str]) -> Mapping[str, Tip]:
        rows = await self._query(_TIPS, list(streams))
        return {row["stream"]: Tip(row["length"], (row["hash"] or b"").decode("latin-1")) for row in rows}

    async def send(self, notes: Mapping[str, str]) -> None:
        payloads = [f"{subject} {note}" for subject, note in notes.items()]
        fitting = [payload for payload in payloads if len(payload.encode()) <= _LONGEST_PAYLOAD]
        query = f"SELECT count(pg_notify('{self._notes}', note)) FROM unnest(%s::text[]) AS note"
        await self._query(query, fitting)

    async def _query(self, query: str, values: list[str]) -> list[DictRow]:
        def ask() -> list[DictRow]:
            with self._connections.connection() as connection:
                return connection.execute(query, [values], prepare=True).fetchall()

        if self._closed.is_set():
            raise StoreError
        try:
            return await asyncio.get_running_loop().run_in_executor(self._executor, ask)
        except (psycopg.Error, PersistenceError) as error:
            self._note(error)
            raise StoreError from error

    def _note(self, error: Exception) -> None:
        if not self._closed.is_set():
            self._faults.note(error)

    def listen(self, feed: Feed) -> None:
        if self._listener is None:
            arguments = (feed, asyncio.get_running_loop())
            self._listener = threading.Thread(
                None, self._keep_listening, "store-feed", arguments, daemon=True
            )
            self._listener.start()

    def _keep_listening(self, feed: Feed, loop: asyncio.AbstractEventLoop) -> None:
        while not self._closed.is_set() and not loop.is_closed():
            try:
                with self._connections.connection() as connection, closing(connection):
                    self._relay(connection, feed, loop)
            except StoreError:
                pass
            except Exception as error:
                # After any error it listens again, or else this server's screens would fall behind.
                self._note(error)
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(feed.on_disconnected)
            self._closed.wait(_RETRY_SECONDS)

    def _relay(self, connection: Connection, feed: Feed, loop: asyncio.AbstractEventLoop) -> None:
        def heartbeat() -> Future[None]:
            return asyncio.run_coroutine_threadsafe(feed.on_heartbeat(), loop)

        connection.execute(f"LISTEN {self._appends}; LISTEN {self._notes}")
        # Missed commits are caught up on first, so that followers learn of commits in their order.
        heartbeat().result()
        while not self._closed.is_set() and not is_read_only(connection):
            self._connections.allow(connection, HEARTBEAT_SECONDS + ANSWER_SECONDS)
            for notification in connection.notifies(timeout=HEARTBEAT_SECONDS):
                if notification.channel == self._notes:
                    subject, _, note = notification.payload.partition(" ")
                    loop.call_soon_threadsafe(feed.on_note, subject, note)
                elif notification.payload:
                    loop.call_soon_threadsafe(feed.on_lengths, orjson.loads(notification.payload))
                else:
                    heartbeat().result()
            # A connection that has died in silence shows it only when it is used.
            connection.execute("SELECT")
            heartbeat()

    def close(self) -> None:
        self._closed.set()
        self._connections.close()
        self._executor.shutdown(wait=False)
