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
from server.store.clock import now
from server.store.faults import DamagedError
from server.store.location import StoreLocation
from server.store.sqlite.admin import SQLiteAdmin

FIRST_SECONDS, EVERY_SECONDS, AT_STOP_SECONDS = 5.0, 15 * 60.0, 2.0
_RECORDS_AT_A_TIME, _REST_SECONDS = 20, 0.001
_log = logging.getLogger("roundkeeper")


class _OutOfTimeError(Exception):
    """The server is stopping, and the next start will make the backup."""


class BackupScheduler:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._stopping = threading.Event()
        self._deadline = math.inf
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self, seconds: float) -> None:
        """A last backup is made, if that can be done in this time."""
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
        store, earlier = SQLiteAdmin(folder.location_of(self._data).sqlite_file), folder.automatic(self._data)
        disk.sweep(self._data / folder.NAME)
        count = store.count()
        # A damaged backup must not count as a copy of the store, or displace an older backup.
        while earlier and not archive.is_intact(earlier[0].file, self._paced):
            del earlier[0]
        if not count or (earlier and earlier[0].manifest.events == count):
            return
        made = now()
        file = folder.next_file(self._data, folder.AUTOMATIC, made)
        manifest = archive.write(store.records(), file, made, paced=self._paced)
        if manifest.damaged:
            _log.error("%s %s", damage_in(manifest), folder.recovery_advice(self._data, manifest.damaged))
        elif store.count() < manifest.events:
            _log.error(
                "The store's index is damaged, and hides events. %s", folder.recovery_advice(self._data)
            )
        for surplus in folder.surplus([folder.StoredBackup(file, manifest), *earlier]):
            surplus.unlink()

    def _paced(self, records: Records) -> Records:
        """Python runs one thread at a time, so this one keeps pausing to let play go on."""
        for number, record in enumerate(records):
            if number % _RECORDS_AT_A_TIME == 0:
                self._stopping.wait(_REST_SECONDS)
                if time.monotonic() > self._deadline:
                    raise _OutOfTimeError
            yield record


@contextmanager
def automatic_backups(location: StoreLocation) -> Iterator[None]:
    """There are none on PostgreSQL, which many servers share, and whose owner schedules backups."""
    if location.database:
        yield
        return
    data = location.folder
    scheduler, seconds = BackupScheduler(data), 0.0
    scheduler.start()
    try:
        yield
        seconds = AT_STOP_SECONDS
    except Refusal as refusal:
        # The refusal for a broken hash chain names no backup, so the advice is added here.
        if not isinstance(refusal, DamagedError) and (damaged := _broken_chains(location)):
            raise Refusal(
                refusal.code, f"{refusal.message} {folder.recovery_advice(data, damaged)}"
            ) from refusal
        raise
    finally:
        scheduler.stop(seconds)


def _broken_chains(location: StoreLocation) -> list[str]:
    try:
        return list(archive.manifest_for(SQLiteAdmin(location.sqlite_file).records()).damaged)
    except Refusal:
        return []
