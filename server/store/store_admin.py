"""Opening either store as a whole."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from server.store import disk, sqlite
from server.store.places import Place
from server.store.sqlite_whole import SQLiteWhole
from server.store.whole import STOP_IT_FIRST, Whole, nothing_in


def shared(place: Place) -> AbstractContextManager[Whole]:
    """For reading, beside any servers."""
    return _postgres(place, alone=False) if place.database else nullcontext(SQLiteWhole(place.folder))


@contextmanager
def alone(place: Place, *, create: bool = False) -> Iterator[Whole]:
    """For changing. It is refused while a server is running."""
    if place.database:
        with _postgres(place, alone=True, create=create) as whole:
            yield whole
        return
    if not create and not os.path.isdir(place.folder):
        raise nothing_in(place)
    place.make_folder()
    with sqlite.only_server_of(place.folder, STOP_IT_FIRST):
        disk.hand_over(place.folder / sqlite.LOCK_NAME)
        yield SQLiteWhole(place.folder)


def _postgres(place: Place, *, alone: bool, create: bool = False) -> AbstractContextManager[Whole]:
    # Naming the place refuses a missing driver, and a URL that is none.
    name = str(place)
    from server.store import postgres_whole

    return postgres_whole.opened(place.database or "", name, alone=alone, create=create)
