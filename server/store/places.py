"""Where everything is stored: SQLite in the data folder or, given its URL, a PostgreSQL database."""

import os
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from domain.refusal import Refusal
from server.store import sqlite
from server.store.streams import Store


@dataclass(frozen=True)
class Place:
    """As text it names itself for a message, and never shows a password."""

    folder: Path
    database: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return str(_postgres().Address(self.database)) if self.database else str(self.folder)

    def holds_a_store(self) -> bool:
        """Asking creates nothing."""
        if not self.database:
            return os.path.isfile(self.folder / sqlite.FILE_NAME)
        with _postgres().connect(self.database) as connection:
            return bool(_postgres().check_format(connection, f"The store in {self}"))

    def open(self) -> Store:
        """An empty place is made ready for use."""
        if not self.database:
            return sqlite.open_store(self.folder)
        store: Store = _postgres().open_store(self.database)
        return store

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Store]:
        store = self.open()
        try:
            yield store
        finally:
            await store.close()

    def claimed(self, *advice: str) -> AbstractContextManager[None]:
        """The right to write. SQLite gives it to one process at a time, and PostgreSQL to any number."""
        return nullcontext() if self.database else sqlite.only_server_of(self.folder, *advice)


def _postgres() -> ModuleType:
    try:
        from server.store import postgres
    except ImportError as error:
        raise Refusal(
            "unavailable",
            "--database needs the PostgreSQL driver. Install the extra: roundkeeper[postgres].",
        ) from error
    return postgres
