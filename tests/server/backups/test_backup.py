import errno
import os
import stat
import subprocess

import pytest

from server.backups import archive
from server.store.location import StoreLocation
from server.store.sqlite.admin import SQLiteAdmin
from tests.server.backups.stores import FILE, break_chain, done, files, refused, rows, run, sql
from tests.support.dice import command_line
from tests.support.postgres import PASSWORD
from tests.support.server import ROOT


def test_a_backup_is_one_private_file_with_every_row_and_no_key(location, played, tmp_path, monkeypatch):
    (folder := tmp_path / "my backups é").mkdir()
    monkeypatch.chdir(folder)
    assert f"3 tables, 4 fights and {len(played.rows)} events" in done("backup", at=location)
    [file] = folder.iterdir()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert list(archive.read(file)) == played.rows
    stored = b"".join(row.content for row in archive.read(file))
    assert not any(token.encode() in stored for token in (played.seat, *played.kept.tokens.values()))


def test_a_backup_is_of_one_moment_though_the_store_changes_as_it_is_read(
    location, played, tmp_path, monkeypatch
):
    write = archive.write

    def interrupted(found):
        yield next(found)
        sql(location, "DELETE FROM stored_events")
        yield from found

    monkeypatch.setattr(archive, "write", lambda found, *a, **k: write(interrupted(found), *a, **k))
    done("backup", tmp_path / "b", at=location)
    assert (rows(location), list(archive.read(tmp_path / "b"))) == ([], played.rows)


def test_a_file_is_replaced_only_with_force_and_the_stores_own_files_never(laptop, played, tmp_path):
    (file := tmp_path / "b").write_text("Mine")
    assert "--force" in refused("backup", file, at=laptop)
    assert file.read_text() == "Mine"
    done("backup", file, "--force", at=laptop)
    assert list(archive.read(file)) == played.rows
    (link := tmp_path / "link").symlink_to(laptop.folder / FILE)
    for own in (link, laptop.folder / f"{FILE}-wal", laptop.folder / "host-key"):
        assert "own files" in refused("backup", own, "--force", at=laptop)
    os.mkfifo(pipe := tmp_path / "pipe")
    assert "is not a file" in refused("backup", pipe, "--force", at=laptop)
    assert "No such file" in refused("backup", tmp_path / "no" / "b", at=laptop)
    assert rows(laptop) == played.rows


@pytest.mark.parametrize("links", [True, False], ids=["disk", "memory stick"])
def test_a_backup_appears_only_when_whole_and_spares_a_file_made_meanwhile(
    laptop, tmp_path, monkeypatch, links
):
    def no_links(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if not links:
        monkeypatch.setattr(os, "link", no_links)
    done("backup", tmp_path / "first", at=laptop)
    file, read = tmp_path / "second", archive.read

    def meanwhile(part):
        assert not file.exists()
        file.write_text("Mine")
        return read(part)

    monkeypatch.setattr(archive, "read", meanwhile)
    assert "File exists" in refused("backup", file, at=laptop)
    assert file.read_text() == "Mine"
    assert {each.name for each in tmp_path.iterdir()} == {"data", "first", "second"}


def test_a_backup_that_does_not_read_back_is_not_kept(laptop, tmp_path, monkeypatch):
    read = archive.read

    def from_a_bad_disk(part):
        part.write_bytes(part.read_bytes()[:200] + bytes(20) + part.read_bytes()[220:])
        return read(part)

    monkeypatch.setattr(archive, "read", from_a_bad_disk)
    assert "did not read back" in refused("backup", tmp_path / "b", at=laptop)
    assert [each.name for each in tmp_path.iterdir()] == ["data"]


def test_a_full_disk_leaves_the_earlier_backup_and_no_half_file(laptop, tmp_path):
    (file := tmp_path / "b").write_text("Earlier")
    # An open store has its shared memory already, which is larger than the limit.
    held = SQLiteAdmin(laptop.sqlite_file).records()
    next(held)
    command = command_line("backup", file, "--force", "--data", laptop.folder)
    result = subprocess.run(
        ["env", "PYTHONDONTWRITEBYTECODE=1", "prlimit", "--fsize=2000", *command],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr) == (1, f"Error: {file} cannot be written: File too large.\n")
    assert {name: content for name, content in files(tmp_path).items() if "data/" not in name} == {
        "b": b"Earlier"
    }


def test_one_damaged_fight_is_reported_and_does_not_keep_the_rest_from_a_backup(location, played, tmp_path):
    stream = f"encounter:{played.doomed.encounter}"
    break_chain(location, stream)
    assert f"damaged in {stream} from event 1" in refused("backup", tmp_path / "b", at=location)
    elsewhere = StoreLocation(tmp_path / "elsewhere")
    assert f"damaged in {stream}" in done("restore", tmp_path / "b", at=elsewhere)
    assert rows(elsewhere) == rows(location) != played.rows


def test_whichever_page_is_damaged_a_backup_is_complete_or_says_that_it_is_not(laptop, played, tmp_path):
    file, outcomes = laptop.folder / FILE, set()
    whole = file.read_bytes()
    for start in range(0, len(whole), 4096):
        # The whole page, and then only its count of rows.
        for at, harm in ((start, bytes(4096)), (start + 3, b"\0\1")):
            file.write_bytes(whole[:at] + harm + whole[at + len(harm) :])
            result = run("backup", tmp_path / "b", "--force", at=laptop)
            outcomes.add(result.exit_code)
            if result.exit_code:
                assert "damaged" in result.stderr
            else:
                assert list(archive.read(tmp_path / "b")) == played.rows
    assert outcomes == {0, 1}


def test_an_empty_place_is_not_backed_up_and_is_left_empty(tmp_path, either_database):
    location = StoreLocation(tmp_path / "data", either_database)
    for command in (["backup", tmp_path / "b"], ["purge", "--list"], ["purge", "home", "--yes"]):
        assert "Nothing is stored" in refused(*command, at=location)
    assert list(tmp_path.iterdir()) == []
    assert not either_database or sql(location, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []


def test_a_database_that_cannot_be_used_is_named_without_its_password(postgres, played, tmp_path):
    location = StoreLocation(tmp_path, postgres.url("missing"))
    for command in (["backup", tmp_path / "b"], ["restore", played.file], ["purge", "home", "--yes"]):
        message = refused(*command, at=location)
        assert '"missing" does not exist' in message
        assert PASSWORD not in message
