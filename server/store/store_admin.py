"""Opening either store as a whole."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from server.store import disk
from server.store.admin import STOP_IT_FIRST, StoreAdmin, nothing_in
from server.store.location import StoreLocation
from server.store.sqlite import event_store
from server.store.sqlite.admin import SQLiteAdmin


def shared(place: StoreLocation) -> AbstractContextManager[StoreAdmin]:
    """For reading, beside any servers."""
    return _postgres(place, alone=False) if place.database else nullcontext(SQLiteAdmin(place.folder))


@contextmanager
def alone(place: StoreLocation, *, create: bool = False) -> Iterator[StoreAdmin]:
    """For changing. It is refused while a server is running."""
    if place.database:
        with _postgres(place, alone=True, create=create) as whole:
            yield whole
        return
    if not create and not os.path.isdir(place.folder):
        raise nothing_in(place)
    place.make_folder()
    with event_store.only_server_of(place.folder, STOP_IT_FIRST):
        disk.hand_over(place.folder / event_store.LOCK_NAME)
        yield SQLiteAdmin(place.folder)


def _postgres(
    place: StoreLocation, *, alone: bool, create: bool = False
) -> AbstractContextManager[StoreAdmin]:
    # Naming the place refuses a missing driver, and a URL that is none.
    name = str(place)
    from server.store.postgres import admin

    return admin.opened(place.database or "", name, alone=alone, create=create)
