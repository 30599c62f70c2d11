import asyncio
import itertools
import json
import re

import pytest

from server import pacing
from server.application import imports
from tests.support.exports import WRITERS, events_in, export, rehashed, send_import
from tests.support.party import members
from tests.support.server import Server, ambush, database, hit_points, refusal, stored_lines

EXPORT = "/encounters/{encounter}/export"


def branch(table, body, **query):
    return table.request("POST", "/encounters/{encounter}/branches", json=body, params=query)


def showing(table):
    with table.socket(table.screen) as screen:
        return screen.snapshot["encounter"]


def stored_count(table):
    with database(table.server) as connection:
        return connection.execute("SELECT count(*) FROM stored_events").fetchone()[0]


def test_the_dms_log_is_the_stored_bytes_and_a_closing_line(server):
    table = server.table(ambush(*["next"] * 300, "undo"))
    *lines, closing = export(table).encode().splitlines()
    assert lines == stored_lines(table)
    assert len(lines) > 500
    assert json.loads(closing) == {
        "format": "roundkeeper-audit-log",
        "version": 1,
        "count": len(lines),
        "hash": json.loads(lines[-1])["hash"],
    }


@pytest.mark.parametrize("kind", WRITERS)
def test_an_export_is_a_streamed_download_with_a_safe_name_that_runs_nothing(server, kind):
    table = server.table(ambush() | {"name": '../Café "Noir"; 夜'})
    headers = table.request("GET", EXPORT, params={"format": kind}).headers
    assert headers["content-disposition"] == f'attachment; filename="cafe-noir-dm.{kind}"'
    assert headers["content-security-policy"].startswith("sandbox; default-src 'none'")
    assert headers["transfer-encoding"] == "chunked"


@pytest.mark.parametrize("kind", WRITERS)
def test_each_token_exports_only_its_own_log_and_the_dm_also_the_players(table, kind):
    alice = table.seat("Alice")
    table.send("attack chief --roll 15 --damage 4", alice, id="my-own-id").raise_for_status()
    table.run("damage lurker 1")
    assert "Lurker" in export(table, kind)
    assert export(table, kind, **{"as": "players"}) == export(table, kind, table.screen)
    for token in (alice, table.screen):
        text = re.sub(r"[0-9a-f]{10,}", "", export(table, kind, token))
        assert "Chief" in text
        assert [
            s
            for s in ("Lurker", "899996", "899,996", "900000", "900,000", "my-own-id", "seat-", '"salt"')
            if s in text
        ] == []
        assert refusal(table.request("GET", EXPORT, token, params={"as": "dm"})) == (403, "forbidden")


def test_an_unknown_format_or_audience_is_refused(table):
    for query in ({"format": "pdf"}, {"format": ""}, {"as": "player-two"}):
        assert refusal(table.request("GET", EXPORT, params=query)) == (400, "invalid")


def test_a_fight_that_was_never_shown_is_exported_to_the_dm_alone(table):
    table.encounter = branch(table, {"at": 1}, show="false").json()["id"]
    assert refusal(table.request("GET", EXPORT, table.screen)) == (404, "not-found")


def test_long_work_lets_other_tasks_run_between_its_slices():
    async def race():
        other = asyncio.create_task(asyncio.sleep(0))
        await pacing.finish(itertools.takewhile(lambda _: not other.done(), range(10**8)))
        return other.done()

    assert asyncio.run(race())


def test_an_import_keeps_the_bytes_under_a_new_id_and_plays_on_after_a_restart(table, tmp_path):
    table.send("damage alice 3", id="again").raise_for_status()
    table.run("attack chief --roll 15")
    log = export(table)
    with Server(tmp_path) as elsewhere:
        other = elsewhere.table()
        other.encounter = send_import(other, log.replace("\n", "\r\n").encode("utf-16")).json()["id"]
        elsewhere.restart()
        assert showing(other) == other.encounter != table.encounter
        assert (export(other), other.view()) == (log, table.view())
        other.run("answer alice 4")
        other.send("damage alice 3", id="again").raise_for_status()
        assert [hit_points(other.summary(), name) for name in ("Alice", "Chief")] == [14, 899_996]


def test_an_import_or_a_branch_can_be_left_unshown(table):
    send_import(table, export(table), show="false").raise_for_status()
    branch(table, {"at": 0}, show="false").raise_for_status()
    assert showing(table) == table.encounter


def test_neither_an_import_nor_a_branch_writes_back_to_the_party(server):
    table, other = server.table(ambush("damage alice 9")), server.table()
    for target, reply in ((other, send_import(other, export(table))), (table, branch(table, {"at": 2}))):
        target.encounter = reply.json()["id"]
        party = members(target)
        target.run("damage alice 2", "end")
        assert members(target) == party
    assert members(other) == {}


def changed(kind, data=(), **fields):
    """Changes the first event of a type, and hashes the chain afresh."""

    def forge(log):
        events = events_in(log)
        event = next(event for event in events if event["type"] == kind)
        event |= fields | {"data": event["data"] | dict(data)}
        return rehashed(events)

    return forge


BAD_FILES = {
    "empty": (lambda log: "", "empty"),
    "an encounter file": (lambda log: json.dumps(ambush()), "not a Roundkeeper audit log"),
    "edited": (lambda log: log.replace('"face":15', '"face":16'), "does not match its hash"),
    "cut short": (lambda log: log[: log.rindex("{")], "cut short"),
    "a newer format": (lambda log: log.replace('log","version":1', 'log","version":2'), "newer"),
    "a newer event": (changed("damage-taken", version=99), "newer"),
    "an unknown event": (changed("damage-taken", type="time-reversed"), "newer"),
    "an unknown rule system": (changed("encounter-created", {"ruleset": "9e"}), "newer"),
    "version 0": (changed("damage-taken", version=0), "no proper type"),
    "no beginning": (lambda log: rehashed(events_in(log)[1:]), "does not begin"),
    "two beginnings": (lambda log: rehashed(events_in(log)[:1] + events_in(log)), "second fight"),
    "an event of a table": (changed("turn-ended", {"seat": "x"}, type="seat-released"), "cannot be replayed"),
    "nobody's damage": (changed("damage-taken", {"who": "nobody"}), "cannot be replayed"),
    "a wrong type": (changed("damage-taken", {"amount": "much"}), "cannot be replayed"),
    "a huge number": (changed("attack-judged", {"total": 10**30}), "too large"),
    "an action out of order": (changed("actions-undone", action=99), "where 4 is due"),
    "an undo of the future": (changed("actions-undone", {"first": 50}), "no line 50"),
    "an undo of the beginning": (changed("actions-undone", {"first": 0}), "no line 0"),
    "a redo of something else": (changed("actions-redone", {"last": 1}), "not undone"),
    "no time": (changed("encounter-created", time="=1+1"), "not a time"),
    "no settings": (changed("encounter-created", {"settings": {}}), "cannot be replayed"),
    "a strange setting": (changed("encounter-created", {"settings": {"dice": [1]}}), "cannot be replayed"),
    "no view for the table": (changed("encounter-created", seen_by=[]), "first action"),
    "dice that cannot be drawn": (
        lambda log: rehashed(events_in(log.replace('"damage":"1d12"', '"damage":"9999999d0"'))),
        "cannot be replayed",
    ),
}


@pytest.mark.parametrize("fault", BAD_FILES)
def test_a_bad_forged_or_newer_file_gets_a_clear_error_and_imports_nothing(table, log, fault):
    spoil, words = BAD_FILES[fault]
    before = stored_count(table)
    reply = send_import(table, spoil(log))
    assert refusal(reply) == (400, "invalid")
    assert words in reply.json()["message"]
    assert stored_count(table) == before


def test_the_players_copy_cannot_be_imported(table):
    assert "players' copy" in send_import(table, export(table, token=table.screen)).json()["message"]


def test_a_file_beyond_the_limit_is_refused(run, log, tmp_path, monkeypatch):
    monkeypatch.setattr(imports, "MAX_BYTES", len(log) - 1)
    (tmp_path / "log").write_text(log, "utf-8")
    assert "can be at most" in run("import", tmp_path / "log", "--data", tmp_path / "data").stderr


def test_a_branch_starts_from_any_moment_under_its_own_name_and_leaves_the_original_alone(table):
    table.run("damage alice 3", "damage alice 4", "undo")
    original, log, then = table.encounter, export(table), table.view(at=3)
    table.encounter = branch(table, {"at": 3, "name": "What if"}).json()["id"]
    assert (showing(table), table.view()) == (table.encounter, then)
    table.run("damage alice 1")
    assert hit_points(table.summary(), "Alice") == 12
    with table.socket(table=True) as console:
        listed = next(frame for frame in console.drain() if frame["type"] == "table")["encounters"]
    assert {fight["name"] for fight in listed} == {"Ambush", "What if"}
    table.encounter = original
    assert export(table) == log


@pytest.mark.parametrize(
    "body", [{}, {"at": 2}, {"at": -1}, {"at": "1"}, {"at": 1, "name": " "}, {"at": 1, "x": 1}]
)
def test_a_bad_branch_is_refused_and_stores_nothing(table, body):
    before = stored_count(table)
    assert refusal(branch(table, body)) == (400, "invalid")
    assert stored_count(table) == before
