"""Where everything is stored: SQLite in the data folder or, given its URL, a PostgreSQL database."""

import errno
import os
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from domain.refusal import Refusal
from server.settings import SettingError
from server.store import disk
from server.store.admin import STOP_IT_FIRST, StoreAdmin, nothing_in
from server.store.sqlite import files
from server.store.sqlite.admin import SQLiteAdmin
from server.store.sqlite.event_store import open_store
from server.store.streams import Store

_OWN_FILES = (files.FILE_NAME, files.LOCK_NAME, disk.KEY_NAME)
_WRONG_FOLDER = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EEXIST, errno.ENOTDIR, errno.ENAMETOOLONG)


@dataclass(frozen=True)
class StoreLocation:
    """As text, a location is a name for messages, with no password.

    `recovery_advice` tells the owner of a damaged SQLite store in a folder how to get the games back.
    """

    folder: Path
    database: str | None = field(default=None, repr=False)
    recovery_advice: Callable[[Path], str] = field(default=lambda _: "", repr=False)

    def __str__(self) -> str:
        return str(_postgres().Address(self.database)) if self.database else str(self.folder)

    @property
    def sqlite_file(self) -> files.StoreFile:
        return files.StoreFile(self.folder, lambda: self.recovery_advice(self.folder))

    def make_folder(self) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            raise self.unusable(error) from error

    def unusable(self, error: OSError) -> Refusal:
        message = f"Cannot keep data in {self.folder}: {error.strerror}. Choose a folder with --data."
        return SettingError(message) if error.errno in _WRONG_FOLDER else Refusal("unavailable", message)

    def refuse_own(self, file: Path) -> None:
        """An export or a backup must not take the place of a file of the data folder."""
        real = Path(os.path.realpath(file))
        if real.parent == Path(os.path.realpath(self.folder)) and real.name.casefold().startswith(_OWN_FILES):
            raise Refusal("invalid", f"{file} is one of Roundkeeper's own files. Choose another name.")

    def holds_a_store(self) -> bool:
        """Unlike `open`, this creates nothing."""
        if not self.database:
            return os.path.isfile(self.sqlite_file.path)
        with _postgres().connect(self.database) as connection:
            return bool(_postgres().check_format(connection, f"The store in {self}"))

    def open(self, *, reading: bool = False) -> Store:
        """An empty location is made ready for use. For `reading`, a PostgreSQL standby will do."""
        if not self.database:
            return open_store(self.sqlite_file)
        store: Store = _postgres().open_store(self.database, reading=reading)
        return store

    @asynccontextmanager
    async def opened(self, *, reading: bool = False) -> AsyncIterator[Store]:
        store = self.open(reading=reading)
        try:
            yield store
        finally:
            await store.close()

    def write_lock(
        self, advice: str = "Stop it, or choose another folder with --data."
    ) -> AbstractContextManager[None]:
        """The right to write. SQLite gives it to one process at a time, and PostgreSQL to any number."""
        return nullcontext() if self.database else files.locked(self.folder, advice)

    def admin(self) -> AbstractContextManager[StoreAdmin]:
        """For reading, while servers may be running."""
        return self._postgres_admin() if self.database else nullcontext(SQLiteAdmin(self.sqlite_file))

    @contextmanager
    def exclusive_admin(self, *, create: bool = False) -> Iterator[StoreAdmin]:
        """For changing the store, which is refused while a server is running."""
        if self.database:
            with self._postgres_admin(exclusive=True, create=create) as admin:
                yield admin
            return
        if not create and not os.path.isdir(self.folder):
            raise nothing_in(self)
        self.make_folder()
        with self.write_lock(STOP_IT_FIRST):
            disk.hand_over(self.folder / files.LOCK_NAME)
            yield SQLiteAdmin(self.sqlite_file)

    def _postgres_admin(self, **how: bool) -> AbstractContextManager[StoreAdmin]:
        # Naming the location comes first, because it refuses a missing driver or a malformed URL.
        name = str(self)
        from server.store.postgres import admin

        return admin.opened(self.database or "", name, **how)


def _postgres() -> ModuleType:
    try:
        from server.store.postgres import event_store
    except ImportError as error:
        raise SettingError(
            "--database needs the PostgreSQL driver. Install the extra: roundkeeper[postgres]."
        ) from error
    return event_store
