"""Files as a release wrote them. If one of these tests fails, mend the code, and never the files."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from domain.model.table import PictureStored
from server import rules
from server.application import pictures
from server.application.network import Reach
from server.application.open_table import OpenTable
from server.cli.verifying import verify
from server.library import downloads
from server.store import single_events
from server.store.location import StoreLocation
from server.store.sqlite.files import FILE_NAME
from server.store.topics import TOPICS
from tests.frozen.stable import BESTIARY, PICTURE, PINNED, stable, stable_library, stable_table
from tests.support.exports import WRITERS, export, imported
from tests.support.server import Server, hit_points, home_table

FOLDERS = sorted(file.parent for file in Path(__file__).parent.glob("*/expected.json"))
LOGS = [log for folder in FOLDERS for log in sorted(folder.glob("*.jsonl"))]
in_each_version = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def expected(folder):
    return json.loads((folder / "expected.json").read_text("utf-8"))


def copied(folder, data):
    """Opening a store writes beside it."""
    data.mkdir(parents=True)
    return shutil.copyfile(folder / FILE_NAME, data / FILE_NAME)


def test_the_frozen_files_hold_every_event_type_and_every_rule_system(tmp_path):
    stored = set()
    for folder in FOLDERS:
        with closing(sqlite3.connect(copied(folder, tmp_path / folder.name))) as connection:
            lines = (json.loads(row[0]) for row in connection.execute("SELECT state FROM stored_events"))
            stored |= {(line["type"], line["version"]) for line in lines}
    assert {(name, topic.version) for name, topic in TOPICS.items()} - stored == set()
    assert {name for name, _ in stored} == set(TOPICS)
    assert {log.stem for log in LOGS} >= {system.name for system in rules.ALL}


@pytest.mark.parametrize("log", LOGS, ids=lambda log: f"{log.parent.name}/{log.stem}")
def test_a_frozen_log_verifies_and_imports_as_the_fight_that_it_was(log):
    fight = expected(log.parent)["fights"][log.stem]
    with log.open("rb") as file:
        assert f"{fight['closing_hash']}\n" in verify(file, fight["closing_hash"])
    assert stable(imported(log.read_text("utf-8")).game.timeline) == fight["reads"]


@in_each_version
def test_a_frozen_store_opens_as_the_table_and_the_fights_that_it_was(folder, tmp_path):
    async def read():
        async with StoreLocation(copied(folder, tmp_path / "data").parent).opened() as store:
            open_table = OpenTable(store, "home", Reach("127.0.0.1", 0), 0)
            await open_table.load()
            table, then = stable_table(open_table.table), expected(folder)["table"]
            assert {name: table[name] for name in then} == then
            assert stable_library(await open_table.library.catalog()) == expected(folder)["library"]
            assert await downloads.kept(store, PINNED) == BESTIARY
            for picture in open_table.table.pictures:
                assert await single_events.read(
                    store, pictures.stream_of("home", picture), PictureStored
                ) == PictureStored(PICTURE)
            for fight in expected(folder)["fights"].values():
                opened = await open_table.fight(fight["id"])
                assert stable(opened.game.timeline) == fight["reads"]
                assert opened.closing_hash == fight["closing_hash"]

    asyncio.run(read())


@in_each_version
def test_a_server_resumes_a_frozen_store_and_exports_the_frozen_logs(folder, tmp_path):
    copied(folder, tmp_path / "data")
    with Server(tmp_path) as server:
        table = home_table(server)
        showing = table.encounter
        for name, fight in expected(folder)["fights"].items():
            table.encounter = fight["id"]
            assert export(table).encode() == (folder / f"{name}.jsonl").read_bytes()
            assert all(export(table, kind, table.screen) for kind in WRITERS)
        table.encounter = showing
        table.run("answer wren 1")
        assert hit_points(table.summary(), "Rat") == 4
