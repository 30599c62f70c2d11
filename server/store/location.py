"""Where everything is stored: SQLite in the data folder or, given its URL, a PostgreSQL database."""

import errno
import os
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from domain.refusal import Refusal
from server.settings import SettingError
from server.store.disk import KEY_NAME
from server.store.sqlite import event_store
from server.store.streams import Store

_OWN_FILES = (event_store.FILE_NAME, event_store.LOCK_NAME, KEY_NAME)
_WRONG_FOLDER = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EEXIST, errno.ENOTDIR, errno.ENAMETOOLONG)


@dataclass(frozen=True)
class StoreLocation:
    """As text it names itself for a message, and never shows a password."""

    folder: Path
    database: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return str(_postgres().Address(self.database)) if self.database else str(self.folder)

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
        """Asking creates nothing."""
        if not self.database:
            return os.path.isfile(self.folder / event_store.FILE_NAME)
        with _postgres().connect(self.database) as connection:
            return bool(_postgres().check_format(connection, f"The store in {self}"))

    def open(self, *, reading: bool = False) -> Store:
        """An empty place is made ready for use. For `reading`, a PostgreSQL standby will do."""
        if not self.database:
            return event_store.open_store(self.folder)
        store: Store = _postgres().open_store(self.database, reading=reading)
        return store

    @asynccontextmanager
    async def opened(self, *, reading: bool = False) -> AsyncIterator[Store]:
        store = self.open(reading=reading)
        try:
            yield store
        finally:
            await store.close()

    def claimed(self, *advice: str) -> AbstractContextManager[None]:
        """The right to write. SQLite gives it to one process at a time, and PostgreSQL to any number."""
        return nullcontext() if self.database else event_store.only_server_of(self.folder, *advice)


def _postgres() -> ModuleType:
    try:
        from server.store.postgres import event_store
    except ImportError as error:
        raise SettingError(
            "--database needs the PostgreSQL driver. Install the extra: roundkeeper[postgres]."
        ) from error
    return event_store
