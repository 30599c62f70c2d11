"""The backups that a server on SQLite makes by itself, on a thread that gives way to play."""

import logging
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from domain.refusal import Refusal
from server.backups import archive, folder
from server.backups.archive import Records
from server.backups.contents import damage_in
from server.store import disk
from server.store.admin import DamagedError
from server.store.clock import now
from server.store.location import StoreLocation
from server.store.sqlite.admin import SQLiteAdmin

FIRST_SECONDS, EVERY_SECONDS, AT_STOP_SECONDS = 5.0, 15 * 60.0, 2.0
_ROWS_AT_A_TIME, _REST_SECONDS = 20, 0.001
_log = logging.getLogger("roundkeeper")


class _OutOfTimeError(Exception):
    """The server is stopping, and the next start will make the backup."""


class Keeper:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._stopping = threading.Event()
        self._deadline = math.inf
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self, seconds: float) -> None:
        """The end of the evening is backed up too, if that can be done in this time."""
        self._deadline = time.monotonic() + seconds
        self._stopping.set()
        self._thread.join(seconds + 1)

    def _run(self) -> None:
        wait = FIRST_SECONDS
        while not self._stopping.wait(wait):
            self.back_up()
            wait = EVERY_SECONDS
        if time.monotonic() < self._deadline:
            self.back_up()

    def back_up(self) -> None:
        """Nothing that goes wrong here stops the game, or the next backup."""
        try:
            self._back_up_changes()
        except _OutOfTimeError:
            pass
        except (Refusal, OSError) as error:
            _log.error("No automatic backup was made. %s", error)
        except Exception:
            _log.exception("No automatic backup was made.")

    def _back_up_changes(self) -> None:
        store, earlier = SQLiteAdmin(self._data), folder.automatic(self._data)
        disk.sweep(self._data / folder.NAME)
        count = store.count()
        # One that has rotted must not stand in for the store, or for an older backup.
        while earlier and not archive.is_intact(earlier[0].file, self._paced):
            del earlier[0]
        if not count or (earlier and earlier[0].manifest.events == count):
            return
        made = now()
        file = folder.next_file(self._data, folder.AUTOMATIC, made)
        manifest = archive.write(store.rows(), file, made, paced=self._paced)
        if manifest.damaged:
            _log.error("%s %s", damage_in(manifest), folder.way_back(self._data, manifest.damaged))
        elif store.count() < manifest.events:
            _log.error("The store's index is damaged, and hides events. %s", folder.way_back(self._data))
        for surplus in folder.surplus([folder.Kept(file, manifest), *earlier]):
            surplus.unlink()

    def _paced(self, rows: Records) -> Records:
        """Python runs one thread at a time, so this one keeps stepping aside."""
        for number, row in enumerate(rows):
            if number % _ROWS_AT_A_TIME == 0:
                self._stopping.wait(_REST_SECONDS)
                if time.monotonic() > self._deadline:
                    raise _OutOfTimeError
            yield row


@contextmanager
def automatic_backups(place: StoreLocation) -> Iterator[None]:
    """A PostgreSQL database has many servers, and a schedule of its owner's."""
    if place.database:
        yield
        return
    data = place.folder
    keeper, seconds = Keeper(data), 0.0
    keeper.start()
    try:
        yield
        seconds = AT_STOP_SECONDS
    except Refusal as refusal:
        # A start that failed on a broken hash chain knows nothing of backups.
        if not isinstance(refusal, DamagedError) and (damaged := _broken_chains(data)):
            raise Refusal(refusal.code, f"{refusal.message} {folder.way_back(data, damaged)}") from refusal
        raise
    finally:
        keeper.stop(seconds)


def _broken_chains(data: Path) -> list[str]:
    try:
        return list(archive.surveyed(SQLiteAdmin(data).rows()).damaged)
    except Refusal:
        return []
