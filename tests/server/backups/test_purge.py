import shutil

import pytest

from server.backups import archive
from server.backups.automatic import BackupScheduler
from server.store.location import StoreLocation
from tests.server.backups.stores import FROZEN, break_chain, done, files, refused, rows, run, sql


def without_the_doomed(played):
    gone = {stream for stream, *_, content in played.rows if b"Zanzibar" in content}
    assert len(gone) == 5
    return [row for row in played.rows if row[0] not in gone]


def on_the_disk(location, request):
    if not location.database:
        return b"".join(files(location.folder).values())
    sql(location, "CHECKPOINT")
    [(number,)] = sql(location, "SELECT oid FROM pg_database WHERE datname = current_database()")
    return b"".join(files(request.getfixturevalue("postgres").folder / f"data/base/{number}").values())


def test_a_table_leaves_the_store_its_files_and_what_was_kept_aside_and_no_other_does(
    location, played, request
):
    done("restore", played.file, "--force", at=location)
    assert b"Zanzibar" in on_the_disk(location, request)
    assert "its 2 fights and its library" in done("purge", played.doomed.id, "--yes", at=location)
    [aside] = (location.folder / "backups").iterdir()
    assert rows(location) == list(archive.read(aside)) == without_the_doomed(played)
    left = on_the_disk(location, request)
    assert b"Zanzibar" not in left
    assert played.doomed.id.encode() not in left


def test_a_table_leaves_the_log_that_a_killed_server_left(played, tmp_path, request):
    location = StoreLocation(tmp_path / "data")
    shutil.copytree(played.file.parent / "killed", location.folder)
    assert b"Zanzibar" in files(location.folder)["roundkeeper.sqlite-wal"]
    done("purge", played.doomed.id, "--yes", at=location)
    assert b"Zanzibar" not in on_the_disk(location, request)
    assert played.kept.encounter in done("export", "--list", at=location)


def test_a_table_leaves_a_file_that_is_kept_on_another_disk(laptop, played, tmp_path):
    link = laptop.folder / "roundkeeper.sqlite"
    link.symlink_to(real := link.rename(tmp_path / "games.sqlite"))
    done("purge", played.doomed.id, "--yes", at=laptop)
    assert b"Zanzibar" not in real.read_bytes()
    assert (link.is_symlink(), rows(laptop)) == (True, without_the_doomed(played))


def test_automatic_backups_lose_the_table_and_keep_the_rest(laptop, played):
    BackupScheduler(laptop.folder).back_up()
    [backup] = (laptop.folder / "backups").iterdir()
    made = archive.manifest_of(backup).made
    (cut := backup.with_name("automatic-0002-x.backup")).write_bytes(backup.read_bytes()[:-1])
    (half := backup.with_name(".roundkeeper-0a.part")).write_bytes(backup.read_bytes())
    assert f"{cut}, which cannot be read" in done("purge", played.doomed.id, "--yes", at=laptop)
    assert (list(archive.read(backup)), archive.manifest_of(backup).made) == (
        without_the_doomed(played),
        made,
    )
    assert not half.exists()


def test_another_stores_table_with_the_same_id_stays_in_its_backup(laptop, played):
    done("restore", FROZEN / "1.backup", "--force", at=laptop)
    done("purge", "home", "--yes", at=laptop)
    [aside] = (laptop.folder / "backups").iterdir()
    assert list(archive.read(aside)) == played.rows


def test_it_asks_for_the_id_and_anything_else_deletes_nothing(laptop, played):
    for typed in ("y\n", "\n", "", played.kept.id + "\n"):
        assert "nothing was deleted" in refused("purge", played.doomed.id, at=laptop, typed=typed)
    assert played.doomed.id in refused("purge", "thursday", "--yes", at=laptop)
    assert "--list" in refused("purge", played.doomed.id[:-1], "--yes", at=laptop)
    assert {run("purge", *words, at=laptop).exit_code for words in ([], ["home", "--list"])} == {2}
    assert rows(laptop) == played.rows
    done("purge", played.doomed.id, at=laptop, typed=played.doomed.id + "\n")
    assert rows(laptop) == without_the_doomed(played)


def test_the_list_gives_each_tables_id_fights_and_name(laptop, played):
    listed = [line.split(maxsplit=4) for line in done("purge", "--list", at=laptop).splitlines()[1:]]
    assert [(key, fights, name) for key, _, _, fights, name in listed] == [
        ("home", "0", '"Our table"'),
        (played.kept.id, "1", '"Thursday"'),
        (played.doomed.id, "2", '"Thursday"'),
    ]


@pytest.mark.parametrize("which", ["doomed", "kept"])
def test_a_damaged_list_of_fights_neither_saves_its_own_fights_nor_loses_anothers(laptop, played, which):
    stream = f"table:{getattr(played, which).id}"
    number = next(row[1] for row in played.rows if (row[0], row[2]) == (stream, "encounter-added"))
    for later in range(number, number + 3):
        break_chain(laptop, stream, later)
    done("purge", played.doomed.id, "--yes", at=laptop)
    fights = {row[0] for row in rows(laptop) if row[0].startswith("encounter:")}
    assert fights - {"encounter:unlisted"} == {f"encounter:{played.kept.encounter}"}
