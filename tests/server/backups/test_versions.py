"""If a test of a frozen backup fails, mend the code, and never the file."""

import hashlib
import json
import shutil
from zipfile import ZipFile

import pytest

from server.backups import archive
from server.store.format import FORMAT
from server.store.location import StoreLocation
from tests.server.backups.stores import FILE, FROZEN, connected, done, files, refused, rows, sql
from tests.support.server import roundkeeper


def as_documented(file):
    """The rows, read as docs/backups.md says, with none of the product's code."""
    with ZipFile(file) as opened:
        manifest, events = json.loads(opened.read("manifest.json")), opened.read("events")
    assert hashlib.sha256(events).hexdigest() == manifest["sha256"]
    found = []
    while events:
        heading, _, events = events.partition(b"\n")
        *names, size = json.loads(heading)
        found.append((*names, events[:size]))
        events = events[size + 1 :]
    return manifest, found


@pytest.mark.parametrize("version", range(1, archive.VERSION + 1))
def test_a_frozen_backup_restores_as_the_store_that_it_was(version, tmp_path, either_database):
    location, file = StoreLocation(tmp_path / "data", either_database), FROZEN / f"{version}.backup"
    done("restore", file, at=location)
    assert rows(location) == as_documented(file)[1]
    assert "Alice attacks Chief" in done("export", "ambush", "--format", "md", at=location).replace("*", "")


def test_todays_backup_is_written_as_the_frozen_one_was(tmp_path):
    location, frozen = StoreLocation(tmp_path / "data"), FROZEN / f"{archive.VERSION}.backup"
    done("restore", frozen, at=location)
    done("backup", tmp_path / "b", at=location)
    (old, old_rows), (new, new_rows) = as_documented(frozen), as_documented(tmp_path / "b")
    assert (old | {"made": new["made"]}, old_rows) == (new, new_rows)


def refused_by_every_command(location, played, log):
    for command in (
        ["backup", log.with_name("b")],
        ["restore", played.file, "--force"],
        ["purge", "--list"],
        ["purge", "home", "--yes"],
        ["export", "--list"],
        ["import", log],
    ):
        assert "newer Roundkeeper" in refused(*command, at=location), command
    flags = ["--host", "127.0.0.1", "--port", 0, "--no-browser", "--data", location.folder]
    keys = {
        "ROUNDKEEPER_HOST_KEY": "the-key-of-this-one-test",
        "ROUNDKEEPER_DATABASE": location.database or "",
    }
    served = roundkeeper("serve", *flags, **keys)
    assert (served.returncode, "newer Roundkeeper" in served.stderr) == (1, True)


@pytest.fixture
def log(laptop, played, tmp_path):
    done("export", played.kept.encounter, "--output", tmp_path / "log.jsonl", at=laptop)
    return tmp_path / "log.jsonl"


@pytest.mark.parametrize("killed", [False, True], ids=["stopped", "killed"])
def test_a_newer_file_is_refused_untouched_by_every_command(laptop, played, log, tmp_path, killed):
    with connected(laptop) as newer:
        assert newer.execute("PRAGMA user_version").fetchall() == [(FORMAT,)]
        newer.execute(f"PRAGMA user_version={FORMAT + 1}")
        newer.execute("ALTER TABLE stored_events RENAME TO events")
        # The new version is still only in the log.
        shutil.copytree(laptop.folder, tmp_path / "killed")
    location = StoreLocation(tmp_path / "killed") if killed else laptop
    before = files(location.folder)
    assert (f"{FILE}-wal" in before) == killed
    refused_by_every_command(location, played, log)
    assert files(location.folder) == before


def test_a_newer_database_is_refused_untouched_by_every_command(url, played, log, tmp_path):
    location = StoreLocation(tmp_path / "club", url)
    done("restore", played.file, at=location)
    assert sql(location, "UPDATE store_format SET version = version + 1 RETURNING version") == [(FORMAT + 1,)]
    refused_by_every_command(location, played, log)
    assert (rows(location), sql(location, "SELECT * FROM store_format")) == (played.rows, [(FORMAT + 1,)])


def test_a_store_that_a_server_made_carries_its_format(played):
    assert sql(StoreLocation(played.file.parent / "data"), "PRAGMA user_version") == [(FORMAT,)]


def test_another_programs_database_is_refused_untouched(tmp_path):
    sql(StoreLocation(tmp_path), "CREATE TABLE recipes (name)")
    before = files(tmp_path)
    assert "no table of events" in refused("export", "--list", at=StoreLocation(tmp_path))
    assert files(tmp_path) == before
