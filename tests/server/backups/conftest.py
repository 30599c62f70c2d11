import asyncio
import shutil
from types import SimpleNamespace

import pytest

from domain.model.events import RemarkMade
from domain.model.history import Action
from server.store import chain
from server.store.location import StoreLocation
from tests.server.backups.stores import done, location_of, rows, sql
from tests.support.server import Server, ambush


async def _add_streams(location, words):
    """Purging goes by a stream's name, whatever it holds."""
    async with location.opened() as store:
        for stream, text in words.items():
            action = Action(0, "dm", "dm", "2020-01-01T00:00:00.000Z", (RemarkMade("", text),), ("dm",), ())
            await store.append({stream: chain.write(chain.Tip(), action)[0]})


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """Two tables, as a real server left them. Only the `doomed` one has the word Zanzibar."""
    folder = tmp_path_factory.mktemp("played")
    with Server(folder) as server:
        kept, doomed = server.table(ambush()), server.table(ambush() | {"name": "Zanzibar docks"})
        seat = kept.seat("Alice")
        doomed.add(ambush() | {"name": "Zanzibar market"})
        kept.run("attack chief --roll 15 --damage 4", token=seat)
        answer = kept.send("damage alice 3", id="once").json()
        doomed.run("damage bob 2")
        summary = kept.summary()
    shutil.copytree(server.data, folder / "killed")
    words = {f"library:{doomed.id}": "Zanzibar imp", f"library:{kept.id}": "Imp", "download:0a": "Shared"}
    asyncio.run(_add_streams(location_of(server), words | {"encounter:unlisted": "Zanzibar, half imported"}))
    file = folder / "played.backup"
    done("backup", file, at=location_of(server))
    return SimpleNamespace(
        file=file,
        rows=rows(location_of(server)),
        kept=kept,
        doomed=doomed,
        seat=seat,
        answer=answer,
        summary=summary,
    )


@pytest.fixture(scope="session")
def reused(postgres):
    return postgres.new_database()


@pytest.fixture
def url(reused):
    """An empty PostgreSQL database. Emptying one is much quicker than making one."""
    sql(StoreLocation(None, reused), "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return reused


@pytest.fixture(params=["sqlite", "postgres"])
def either_database(request):
    return request.getfixturevalue("url") if request.param == "postgres" else None


@pytest.fixture
def laptop(tmp_path, played):
    """What was played, on SQLite."""
    location = StoreLocation(tmp_path / "data")
    done("restore", played.file, at=location)
    return location


@pytest.fixture
def location(tmp_path, played, either_database):
    """What was played, on each database."""
    location = StoreLocation(tmp_path / "data", either_database)
    done("restore", played.file, at=location)
    return location
