import errno
import itertools
import time

import pytest

from server.backups import archive, automatic, folder
from server.backups.automatic import BackupScheduler, automatic_backups
from server.store import chain, disk
from tests.server.backups.stores import FILE, break_chain, done, rows, sql

_names = itertools.count()


def play(location):
    content, _ = chain.sealed(chain.Tip(), {"type": "remark-made", "version": 1}, {})
    sql(location, f"INSERT INTO stored_events VALUES ('encounter:{next(_names)}', 0, '', x'{content.hex()}')")


@pytest.fixture
def start(laptop, monkeypatch):
    """Something is played at each of these times, and a server that has just started backs it up."""

    def at(*times):
        for when in times:
            monkeypatch.setattr(automatic, "now", lambda when=when: f"{when}:00.000Z")
            play(laptop)
            BackupScheduler(laptop.folder).back_up()
        return [kept.manifest.made[:16] for kept in folder.automatic(laptop.folder)]

    return at


def evening(day, count):
    return [f"{day}T20:{minute:02}" for minute in range(count)]


def test_many_restarts_in_one_evening_push_out_no_earlier_evening(start):
    days = ("2030-01-05", "2030-02-02", "2030-02-09", "2030-03-02", "2030-04-06", "2030-04-13", "2030-04-20")
    start(*(time for day in days for time in evening(day, 2)))
    assert start(*evening("2030-04-27", 10)) == [
        "2030-04-27T20:09",
        "2030-04-27T20:08",
        "2030-04-20T20:01",
        "2030-04-13T20:01",
        "2030-04-06T20:01",
        "2030-03-02T20:01",
        "2030-02-09T20:01",
    ]


def test_a_clock_that_is_set_back_does_not_make_the_latest_backup_look_old(start):
    assert start(*evening("2030-01-05", 3), *evening("1970-01-01", 3))[0] == "1970-01-01T20:02"


@pytest.mark.parametrize("harm", ["broken chain", "lost end", "emptied"])
def test_a_harmed_store_never_pushes_out_the_last_good_backup(laptop, played, start, harm, caplog):
    start("2029-12-01T19:00")
    [good] = folder.automatic(laptop.folder)
    stream = f"encounter:{played.kept.encounter}"
    if harm == "broken chain":
        break_chain(laptop, stream)
    else:
        where = f"originator_id = '{stream}' AND originator_version > 3" if harm == "lost end" else "true"
        sql(laptop, f"DELETE FROM stored_events WHERE {where}")
    kept = start(*evening("2029-12-01", 3), *(f"2030-{month:02}-01T20:00" for month in range(1, 7)))
    assert (len(kept), kept[-1]) == (5, "2029-12-01T19:00")
    if harm == "broken chain":
        assert f"roundkeeper restore {good.file} --force" in caplog.messages[-1]
    done("restore", good.file, "--force", at=laptop)
    assert rows(laptop)[:-1] == played.rows


def test_an_unchanged_or_unreadable_store_makes_no_backup(laptop, start, caplog):
    start("2030-01-05T20:00")
    before = list((laptop.folder / "backups").iterdir())
    BackupScheduler(laptop.folder).back_up()
    assert caplog.messages == []
    (laptop.folder / FILE).write_bytes(b"Ruined" * 1000)
    BackupScheduler(laptop.folder).back_up()
    assert list((laptop.folder / "backups").iterdir()) == before
    assert f"roundkeeper restore {before[0]} --force" in caplog.text


def test_events_that_a_damaged_index_hides_are_saved_and_reported(laptop, played, caplog):
    [(page,)] = sql(laptop, "SELECT rootpage FROM sqlite_master WHERE type = 'index'")
    with (laptop.folder / FILE).open("r+b") as file:
        # The page's count of entries.
        file.seek((page - 1) * 4096 + 3)
        file.write(b"\0\1")
    BackupScheduler(laptop.folder).back_up()
    [backup] = folder.automatic(laptop.folder)
    assert list(archive.read(backup.file)) == played.rows
    assert f"roundkeeper restore {backup.file} --force" in caplog.text


def test_a_backup_that_has_rotted_is_neither_recommended_nor_relied_on(laptop, start):
    start("2030-01-05T20:00", "2030-01-05T20:01")
    rotten, good = (kept.file for kept in folder.automatic(laptop.folder))
    rotten.write_bytes(rotten.read_bytes()[:200] + bytes(20) + rotten.read_bytes()[220:])
    assert f"restore {good} " in folder.recovery_advice(laptop.folder)
    BackupScheduler(laptop.folder).back_up()
    assert list(archive.read(folder.automatic(laptop.folder)[0].file)) == rows(laptop)
    assert good.exists()


def test_a_full_disk_costs_no_earlier_backup_and_leaves_no_half_file(laptop, start, monkeypatch, caplog):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = start(*evening("2030-01-05", 2))
    with monkeypatch.context() as patch:
        patch.setattr(disk, "sync", full)
        assert start("2030-01-05T21:00") == before
    assert "No space left" in caplog.text
    assert len(list((laptop.folder / "backups").iterdir())) == 2
    assert start("2030-01-05T22:00")[0] == "2030-01-05T22:00"


def test_backups_are_made_while_serving_and_at_the_stop(laptop, monkeypatch):
    def is_backed_up():
        return [kept.manifest.events for kept in folder.automatic(laptop.folder)[:1]] == [len(rows(laptop))]

    with monkeypatch.context() as patch:
        patch.setattr(automatic, "FIRST_SECONDS", 0)
        patch.setattr(automatic, "EVERY_SECONDS", 0.01)
        with automatic_backups(laptop):
            for _ in range(2):
                play(laptop)
                assert any(is_backed_up() or time.sleep(0.01) for _ in range(3000))
    monkeypatch.setattr(automatic, "FIRST_SECONDS", 3600)
    monkeypatch.setattr(automatic, "AT_STOP_SECONDS", 60)
    with automatic_backups(laptop):
        play(laptop)
        assert not is_backed_up()
    assert is_backed_up()


def test_a_backup_that_would_hold_up_the_stop_is_given_up(laptop, monkeypatch, caplog):
    scheduler, write = BackupScheduler(laptop.folder), archive.write
    monkeypatch.setattr(archive, "write", lambda found, *a, **k: write(itertools.cycle(found), *a, **k))
    scheduler.start()
    scheduler.stop(0.2)
    assert (list((laptop.folder / "backups").iterdir()), caplog.messages) == ([], [])
