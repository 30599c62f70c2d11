import json
import os
import re
import shutil
from contextlib import suppress
from zipfile import ZipFile

import pytest

from domain.refusal import Refusal
from server.backups import archive
from server.store import chain
from server.store.admin import EventRecord
from server.store.location import StoreLocation
from tests.server.backups.stores import FILE, connected, done, files, location_of, refused, rows, sql
from tests.support.postgres import Postgres
from tests.support.server import Server


def test_a_store_moves_to_postgresql_and_back_byte_for_byte(played, url, tmp_path):
    club, home = StoreLocation(tmp_path / "club", url), StoreLocation(tmp_path / "home")
    done("restore", played.file, at=club)
    done("backup", tmp_path / "b", at=club)
    done("restore", tmp_path / "b", at=home)
    assert rows(club) == rows(home) == played.rows


def test_on_another_computer_links_and_command_ids_hold_and_only_backup_runs_beside_it(
    location, played, tmp_path
):
    with Server(tmp_path, host_key="the-key-of-another-computer", database=location.database) as server:
        table = played.kept.at(server)
        assert table.send("damage alice 3", id="once").json() == played.answer
        assert table.summary() == played.summary
        table.run("next", token=played.seat)
        assert table.summary(table.screen)["turn"] == "Bob"
        assert table.seat("Bob")
        before = rows(location)
        for command in (["restore", played.file, "--force"], ["purge", table.id, "--yes"]):
            assert "Another Roundkeeper is running" in refused(*command, at=location_of(server))
        done("backup", tmp_path / "b", at=location)
        assert table.id in done("purge", "--list", at=location)
        assert list(archive.read(tmp_path / "b")) == rows(location) == before
        table.run("next")


def test_a_store_is_replaced_only_with_force_and_can_be_had_back(location, played):
    sql(location, f"DELETE FROM stored_events WHERE originator_id = 'library:{played.kept.id}'")
    before = rows(location)
    assert "--force" in refused("restore", played.file, at=location)
    assert rows(location) == before
    aside = re.search(r"kept in (.*)\.\n", done("restore", played.file, "--force", at=location))[1]
    assert rows(location) == played.rows
    done("restore", aside, "--force", at=location)
    assert rows(location) == before


def test_a_restore_that_fails_half_way_changes_nothing(location, played, tmp_path, monkeypatch):
    shutil.copy(played.file, file := tmp_path / "b")
    sql(location, "DELETE FROM stored_events WHERE originator_id = 'download:0a'")
    before, read, readings = rows(location), archive.read, []

    def unplugged(path):
        readings.append(path)
        for number, row in enumerate(read(path)):
            if readings.count(file) == 3 and number == 20:
                raise Refusal("not-found", "The stick was pulled out.")
            yield row

    monkeypatch.setattr(archive, "read", unplugged)
    assert "pulled out" in refused("restore", file, "--force", at=location)
    assert rows(location) == before
    assert not list(tmp_path.rglob("*.part"))


def test_a_file_that_another_program_has_open_is_not_replaced(laptop, played):
    with connected(laptop) as browser:
        browser.execute("DELETE FROM stored_events WHERE originator_id = 'download:0a'")
        assert "Another program has" in refused("restore", played.file, "--force", at=laptop)
    assert len(rows(laptop)) == len(played.rows) - 1


def test_a_damaged_store_is_kept_aside_as_it_is(laptop, played):
    (laptop.folder / FILE).write_bytes(b"Ruined" * 1000)
    (laptop.folder / f"{FILE}-wal").write_bytes(b"Its log" * 1000)
    before = files(laptop.folder)
    assert "--force" in refused("restore", played.file, at=laptop)
    assert files(laptop.folder) == before
    done("restore", played.file, "--force", at=laptop)
    [aside] = (laptop.folder / "backups").iterdir()
    stored = {name: content for name, content in before.items() if name.startswith(FILE)}
    assert (files(aside), rows(laptop)) == (stored, played.rows)


def test_a_table_that_postgresql_cannot_read_is_kept_aside_in_its_database(played, tmp_path):
    with Postgres() as own:
        location = StoreLocation(tmp_path, own.new_database())
        done("restore", played.file, at=location)
        [(path,)] = sql(location, "SELECT pg_relation_filepath('stored_events')")
        own.stop()
        with (own.folder / "data" / path).open("r+b") as file:
            file.write(b"\xff" * 100)
        own.start()
        assert "--force" in refused("restore", played.file, at=location)
        said = done("restore", played.file, "--force", at=location)
        aside = re.search(r"the table (\w+)", said)[1]
        assert "every link and seat has ended" in said
        assert rows(location)[: len(played.rows)] == played.rows
        assert sql(location, f"SELECT pg_relation_filepath('{aside}')") == [(path,)]
        assert aside in done("purge", "home", "--yes", at=location)
        sql(location, f"DROP TABLE {aside}")
        done("restore", played.file, "--force", at=location)
        assert rows(location)[: len(played.rows)] == played.rows


def test_what_is_restored_belongs_to_the_owner_of_the_data_folder(laptop, played):
    # Only root can give a file away, so for anyone else the owner is themselves.
    owner = os.geteuid() or 12345
    os.chown(laptop.folder, owner, -1)
    done("restore", played.file, "--force", at=laptop)
    assert {path.stat().st_uid for path in laptop.folder.rglob("*")} == {owner}


def rezipped(source, file, events=lambda content: content, **manifest):
    with ZipFile(source) as old, ZipFile(file, "w") as new:
        new.writestr("events", events(old.read("events")))
        new.writestr("manifest.json", json.dumps(json.loads(old.read("manifest.json")) | manifest))


def with_a_later_event(file):
    content, _ = chain.sealed(chain.Tip(), {"n": 0, "type": "seat-upholstered", "version": 1}, {})
    archive.write([EventRecord("table:home", 0, "seat-upholstered", content)], file, "2040-01-01T00:00:00Z")


def another_zip(file):
    with ZipFile(file, "w") as new:
        new.writestr("manifest.json", '{"name": "An extension"}')


BAD_FILES = {
    "No such file": lambda good, file: None,
    "is not a file": lambda good, file: file.mkdir(),
    "It is empty": lambda good, file: file.touch(),
    "roundkeeper import": lambda good, file: file.write_text('{"n":0}\n'),
    "It is a database": lambda good, file: shutil.copy(good.parent / "data" / FILE, file),
    "not a Roundkeeper backup": lambda good, file: another_zip(file),
    "cut short": lambda good, file: file.write_bytes(good.read_bytes()[:-1]),
    "damaged": lambda good, file: rezipped(
        good, file, lambda it: it.replace(b'"table:home"', b'"table:hone"')
    ),
    "format 2": lambda good, file: rezipped(good, file, version=2, streams="elsewhere"),
    "format 7": lambda good, file: rezipped(good, file, store_format=7),
    '"seat-upholstered"': lambda good, file: with_a_later_event(file),
}


def test_a_bad_file_is_explained_before_anything_changes(laptop, played, tmp_path):
    before = files(laptop.folder)
    for number, (cause, make) in enumerate(BAD_FILES.items()):
        make(played.file, file := tmp_path / str(number))
        assert cause in refused("restore", file, "--force", at=laptop)
        assert cause in refused("restore", file, at=StoreLocation(tmp_path / "new"))
    assert files(laptop.folder) == before
    assert not (tmp_path / "new").exists()


def test_no_changed_byte_and_no_cut_is_read_as_other_rows(played, tmp_path):
    good, file = tmp_path / "good", tmp_path / "bad"
    archive.write(map(EventRecord._make, played.rows[:1]), good, "2030-01-01T00:00:00Z")
    whole = good.read_bytes()
    for at in range(len(whole)):
        file.write_bytes(whole[:at] + bytes([whole[at] ^ 0x0C]) + whole[at + 1 :])
        # Some bytes of a ZIP file, such as its dates, mean nothing here.
        with suppress(Refusal):
            assert list(archive.read(file)) == played.rows[:1]
        file.write_bytes(whole[:at])
        with pytest.raises(Refusal):
            list(archive.read(file))
