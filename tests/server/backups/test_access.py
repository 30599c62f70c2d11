"""A restore sets the game back, and never who may use a table."""

import shutil

import pytest

from server.store.location import StoreLocation
from tests.server.backups.stores import FILE, FROZEN, break_chain, done, location_of, rows
from tests.support.seats import answer, ask, revoke, seat_with, take_links
from tests.support.server import HOST_KEY, Server, ambush, bearer, hit_points, home_table

SEATS = "/tables/{table}/seats"


def works(table, token):
    status = table.request("GET", SEATS, token).status_code
    assert status in (200, 401, 403)
    return status != 401


def release(table, character):
    table.request("DELETE", f"{SEATS}/{seat_with(table, character)['id']}").raise_for_status()


def hand_over(table, character):
    answer(table, ask(table, character).json()["code"], agreed=True).raise_for_status()
    return ask(table, character).json()["token"]


def restore(server, file, *flags):
    """The server is killed, so that it makes no last automatic backup."""
    server.kill()
    said = done("restore", file, "--force", *flags, at=location_of(server))
    server.start()
    return said


@pytest.fixture
def server(tmp_path, either_database):
    with Server(tmp_path, database=either_database) as server:
        yield server


@pytest.fixture
def table(server, tmp_path):
    """It is backed up as `before`, with Alice and Bob seated."""
    table = server.table(ambush())
    table.alice, table.bob = table.seat("Alice"), table.seat("Bob")
    done("backup", tmp_path / "before", at=location_of(server))
    return table


on_sqlite = pytest.mark.parametrize("either_database", [None])


def test_what_has_ended_since_stays_ended_and_what_was_issued_since_works(server, table, tmp_path):
    ended = {*table.tokens.values(), table.alice, table.bob}
    table.run("damage alice 3")
    ended |= revoke(table, "dm")
    current = revoke(table, "join")
    release(table, "Alice")
    current |= {hand_over(table, "Bob"), table.seat("Alice")}
    for _ in range(2):
        assert "--new-links" not in restore(server, tmp_path / "before")
        assert {token for token in ended | current if works(table, token)} == current
        assert hit_points(table.summary(), "Alice") == 20
    assert not revoke(table, "dm") & (ended | current)


def test_one_character_that_was_handed_over_stays_with_its_new_phone(server, table, tmp_path):
    release(table, "Bob")
    table.request("POST", SEATS, table.alice, json={"character": "Bob"}).raise_for_status()
    done("backup", tmp_path / "both", at=location_of(server))
    heir = hand_over(table, "Alice")
    restore(server, tmp_path / "both")
    assert (table.send("next", table.alice).is_error, table.send("next", heir).is_error) == (True, False)
    table.run("next", token=table.alice)


def test_a_revocation_outlasts_a_restore_that_left_its_table_out(server, table, played, tmp_path):
    old = table.join
    revoke(table, "join")
    restore(server, played.file)
    restore(server, tmp_path / "before")
    assert (works(table, old), works(table, table.join)) == (False, True)


def test_of_two_computers_that_went_their_own_ways_neither_revives_what_the_other_ended(
    server, table, tmp_path
):
    done("restore", tmp_path / "before", at=StoreLocation(tmp_path / "other" / "data"))
    ended = {table.screen, table.join, table.tokens["spectator"], table.alice, table.bob}
    with Server(tmp_path / "other") as other:
        there = table.at(other)
        revoke(there, "spectator")
        release(there, "Alice")
        done("backup", tmp_path / "theirs", at=location_of(other))
    revoke(table, "screen")
    release(table, "Bob")
    restore(server, tmp_path / "theirs")
    current = {table.dm, table.screen, table.join, there.tokens["spectator"]}
    assert {token for token in ended | current if works(table, token)} == current
    once = len(rows(location_of(server)))
    restore(server, tmp_path / "theirs")
    assert len(rows(location_of(server))) == once


def test_a_backup_from_0_1_revives_no_link_either(server):
    restore(server, FROZEN / "1.backup")
    home = home_table(server)
    old = home.screen
    revoke(home, "screen")
    restore(server, FROZEN / "1.backup")
    assert (works(home, old), works(home, home.screen)) == (False, True)


def ruin(server, table):
    for file in server.data.glob(f"{FILE}*"):
        file.write_bytes(b"Ruined" * 1000)


def delete(server, table):
    for file in server.data.glob(f"{FILE}*"):
        file.unlink()


def tear(server, table):
    break_chain(location_of(server), f"table:{table.id}", 3)


@on_sqlite
@pytest.mark.parametrize("harm", [ruin, delete, tear])
def test_the_data_folder_remembers_what_a_lost_store_cannot_tell(server, table, tmp_path, harm):
    ended = {table.screen, table.join, table.alice}
    current = revoke(table, "screen") | {table.bob}
    release(table, "Alice")
    server.kill()
    harm(server, table)
    restore(server, tmp_path / "before")
    assert {token for token in ended | current if works(table, token)} == current


def test_where_damage_hides_what_has_ended_every_link_and_seat_ends(server, table, tmp_path):
    ended = {*table.tokens.values(), table.alice, table.bob} | revoke(table, "dm")
    server.kill()
    tear(server, table)
    shutil.rmtree(server.data / "access", ignore_errors=True)
    assert f"every link and seat has ended at the table {table.id}." in restore(server, tmp_path / "before")
    current = take_links(
        table, server.http.post(f"/api/v1/tables/{table.id}/links", headers=bearer(HOST_KEY))
    )
    assert {token for token in ended | current if works(table, token)} == current - ended == current


def test_the_host_may_keep_the_links_of_a_damaged_store_or_end_those_of_a_sound_one(server, table, tmp_path):
    server.kill()
    tear(server, table)
    shutil.rmtree(server.data / "access", ignore_errors=True)
    restore(server, tmp_path / "before", "--keep-links")
    assert (works(table, table.dm), works(table, table.alice)) == (True, True)
    restore(server, tmp_path / "before", "--new-links")
    assert (works(table, table.dm), works(table, table.alice)) == (False, False)


@on_sqlite
def test_a_new_computer_says_what_it_cannot_know_and_never_issues_a_revoked_link_again(table, tmp_path):
    there = table.at(None)
    revoked = revoke(table, "dm") | revoke(table, "dm")
    assert "--new-links" in done("restore", tmp_path / "before", at=StoreLocation(tmp_path / "new" / "data"))
    with Server(tmp_path / "new") as there.server:
        assert not (revoke(there, "dm") | revoke(there, "dm")) & revoked
