"""A DM backs up and restores their own table, while the server runs."""

import io
import json
import zipfile

import pytest

from domain.model import table as t
from domain.model.party import EncounterApplied
from server.backups import table_backup
from tests.support.server import (
    Server,
    ambush,
    bearer,
    database,
    hit_points,
    home_table,
    refusal,
    roundkeeper,
)

OWL = "/tables/{table}/library/entries/owl"


def backup(table, **query):
    return table.request("GET", "/tables/{table}/backup", params=query).raise_for_status().content


def restore(table, content=b"", **query):
    return table.request("POST", "/tables/{table}/restores", content=content, params=query)


def fights(table):
    return table.request("GET", "/tables/{table}/encounters").json()["encounters"]


def state(table):
    """The fights' names, Alice's hit points in the one that is showing, and the owl's in the library."""
    table.encounter = next(one["id"] for one in fights(table) if one["showing"])
    names = [one["name"] for one in fights(table) if not one["deleted"]]
    owl = table.request("GET", OWL).json().get("row", {}).get("hit_points")
    return names, hit_points(table.summary(), "Alice"), owl


def keep_owl(table, points):
    table.request("PUT", OWL, json={"creature": {"name": "Owl", "hit_points": points}}).raise_for_status()


@pytest.fixture
def played(table):
    keep_owl(table, 5)
    table.run("damage Alice 3")
    return table


def test_a_restore_sets_back_fights_party_and_library_and_can_itself_be_taken_back(played):
    saved, dates = backup(played), [one["added"] for one in fights(played)]
    played.run("damage Alice 4", "end")
    played.add({"name": "Later", "party": True})
    keep_owl(played, 9)
    assert restore(played, saved).json()["party"] == ["Alice", "Bob"]
    assert state(played) == (["Ambush"], 17, 5)
    assert [one["added"] for one in fights(played) if not one["deleted"]] == dates
    assert [one["name"] for one in fights(played) if one["deleted"]] == ["Ambush", "Later"]
    played.run("undo", "damage Alice 1")
    keep_owl(played, 6)
    restore(played, before=1).raise_for_status()
    assert state(played) == (["Ambush", "Later"], 13, 9)
    restore(played, backup(played, before=2)).raise_for_status()
    assert state(played) == (["Ambush"], 19, 6)


def test_a_fight_that_a_restore_set_aside_no_longer_changes_the_party(played):
    saved, old = backup(played), played.encounter
    played.run("damage Alice 4")
    restore(played, saved).raise_for_status()
    played.request("POST", f"/encounters/{old}/restore").raise_for_status()
    played.run("damage Alice 5")
    assert hit_points(played.summary(), "Alice") == 8
    assert state(played)[1] == 17


def test_what_has_not_changed_is_not_stored_again_and_a_preview_stores_nothing(played):
    saved, before = backup(played), fights(played)
    assert restore(played, saved, preview=True).json()["fights"] == ["Ambush"]
    assert refusal(restore(played, before=1)) == (404, "not-found")
    restore(played, saved).raise_for_status()
    assert fights(played) == before
    played.run("damage Alice 1")
    assert state(played) == (["Ambush"], 16, 5)


def test_a_restore_that_is_sent_again_counts_once(played):
    saved, headers = backup(played), bearer(played.dm) | {"Idempotency-Key": "once"}
    for _ in range(2):
        url = f"/api/v1/tables/{played.id}/restores"
        played.server.http.post(url, content=saved, headers=headers).raise_for_status()
        played.run("damage Alice 1")
    assert state(played)[1] == 15


def test_links_and_seats_stay_as_they_are_and_screens_follow(played):
    ended, saved = played.seat("Alice"), backup(played)
    revoking = {"role": "screen", "keep": []}
    tokens = played.request("POST", "/tables/{table}/revocations", json=revoking).json()["tokens"]
    played.join = tokens["join"]
    since = played.seat("Bob")
    played.run("damage Alice 4")
    with played.socket(since) as phone:
        restore(played, saved).raise_for_status()
        rows = phone.drain()[-1]["view"]["combatants"]
    assert (rows[0]["hit_points"], rows[1]["mine"]) == (17, True)
    state(played)
    answers = [played.request("GET", "/encounters/{encounter}", one) for one in (ended, played.screen, since)]
    assert [reply.status_code for reply in answers] == [401, 401, 200]


def test_a_backup_holds_one_tables_games_and_nothing_that_a_token_comes_from(played, server):
    other = server.table({"name": "Another group's secret"})
    played.seat("Alice")
    events = zipfile.ZipFile(io.BytesIO(backup(played))).read("events")
    with database(server) as connection:
        query = f"SELECT state FROM stored_events WHERE originator_id = 'table:{played.id}'"
        query += " AND topic = 'table-created'"
        salt = json.loads(connection.execute(query).fetchone()[0])["data"]["salt"]
    for secret in ("Another group", other.id, salt, "links-issued", "seat-claimed"):
        assert secret.encode() not in events
    for token in (played.screen, played.seat("Bob"), other.dm):
        assert refusal(played.request("GET", "/tables/{table}/backup", token))[0] == 403
        assert refusal(played.request("POST", "/tables/{table}/restores", token))[0] == 403


def test_a_backup_moves_to_another_table_and_the_two_then_part(played, server):
    other = server.table()
    restore(other, backup(played)).raise_for_status()
    assert state(other) == (["Ambush"], 17, 5)
    other.run("damage Alice 2")
    keep_owl(other, 7)
    assert state(played) == (["Ambush"], 17, 5)


def test_a_backup_that_names_another_tables_fight_does_not_reach_it(played, server):
    other = server.table()
    games = table_backup.unpacked(backup(played), played.id)
    games.fights[played.encounter] = []
    assert restore(other, table_backup.packed(games, other.id)).json()["unread"] == ["Ambush"]
    assert refusal(other.request("GET", f"/encounters/{played.encounter}")) == (404, "not-found")
    assert other.request("GET", "/tables/{table}/party").json()["characters"]


@pytest.mark.parametrize(
    "event", [t.EncounterShown("nowhere"), EncounterApplied("", 1), t.EncounterAdded("a", "A", "chess")]
)
def test_a_table_whose_events_do_not_fit_is_refused(played, event):
    games = table_backup.unpacked(backup(played), played.id)
    games.events.append(event)
    assert refusal(restore(played, table_backup.packed(games, played.id))) == (400, "invalid")
    assert state(played) == (["Ambush"], 17, 5)


def test_a_foreign_cut_or_swollen_file_is_refused(played):
    saved, swollen = backup(played), io.BytesIO()
    with zipfile.ZipFile(swollen, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("events", b"")
        archive.writestr("manifest.json", b" " * 2**23)
    for content, words in ((b"", "empty"), (b"{}", "not a Roundkeeper backup"), (saved[:-40], "cut short")):
        assert words in restore(played, content).json()["message"]
    assert refusal(restore(played, swollen.getvalue())) == (413, "too-large")
    assert state(played) == (["Ambush"], 17, 5)


def test_the_console_and_the_command_line_read_each_others_backups(tmp_path):
    with Server(tmp_path / "one") as server:
        server.table({"name": "Another group's"})
        home = home_table(server)
        home.add(ambush("damage Alice 3"))
        keep_owl(home, 5)
        (tmp_path / "table.backup").write_bytes(backup(home))
        keep_owl(home, 9)
        restore(home, (tmp_path / "table.backup").read_bytes()).raise_for_status()
        assert roundkeeper("backup", tmp_path / "all.backup", *server.place).returncode == 0
        home.run("damage Alice 4")
        restore(home, (tmp_path / "all.backup").read_bytes()).raise_for_status()
        assert "2 tables" in restore(server.table(), (tmp_path / "all.backup").read_bytes()).json()["message"]
        server.restart()
        assert state(home) == (["Ambush"], 17, 5)
        server.interrupt()
        assert roundkeeper("purge", "home", "--yes", *server.place).returncode == 0
        assert b"Owl" not in (server.data / "roundkeeper.sqlite").read_bytes()
    moved = Server(tmp_path / "two")
    assert roundkeeper("restore", tmp_path / "table.backup", *moved.place).returncode == 0
    with moved:
        assert state(home_table(moved)) == (["Ambush"], 17, 5)


def test_every_server_on_one_postgres_follows_a_restore(tmp_path, postgres):
    url = postgres.new_database()
    with Server(tmp_path / "one", database=url) as one, Server(tmp_path / "two", database=url) as two:
        table = one.table(ambush())
        keep_owl(table, 5)
        saved, there = backup(table), table.at(two)
        there.run("damage Alice 4")
        keep_owl(there, 9)
        restore(table, saved).raise_for_status()
        assert state(there) == (["Ambush"], 20, 5)
