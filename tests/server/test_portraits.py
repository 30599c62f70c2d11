"""Portraits and backdrops on a real server: giving them, and how long they last."""

import json

import pytest

from domain.model.party import key_of
from server.formats.pictures.files import MAX_BYTES
from tests.support.library import OWL, Library, ids, outcomes
from tests.support.pictures import (
    BLUE,
    GREEN,
    RED,
    bands,
    fetch,
    is_colour,
    opened,
    plain,
    portrait_of,
    portraits,
    saved,
    upload,
)
from tests.support.server import Server, ambush, database, refusal, roundkeeper, stored_lines

ALICE = f"/tables/{{table}}/party/{key_of('5e', 'Alice')}/portrait"
OWLS = "/tables/{table}/library/entries/owl/portrait"
BACKDROP = "/encounters/{encounter}/backdrop"


@pytest.fixture
def one_table(sqlite_server):
    """For rules that do not depend on the database."""
    return sqlite_server.table(ambush())


def test_a_picture_is_served_as_a_private_webp_that_can_run_nothing(table):
    picture = upload(table, portrait_of("Chief"), saved(bands(RED, GREEN, BLUE)), x=100)
    reply = fetch(table, picture, table.screen)
    assert is_colour(reply.content, BLUE)
    assert reply.headers["content-type"] == "image/webp"
    assert reply.headers["x-content-type-options"] == "nosniff"
    assert reply.headers["content-security-policy"] == "default-src 'none'; sandbox"
    assert (reply.headers["cache-control"].split(",")[0], reply.headers["vary"]) == (
        "private",
        "Authorization",
    )
    assert fetch(table, "0" * 32).headers["cache-control"] == "no-store"


def test_a_fights_log_and_its_updates_hold_only_the_id(one_table):
    with one_table.socket(one_table.screen) as screen:
        picture = upload(one_table, portrait_of("Chief"))
        (update,) = screen.drain()
    (row,) = update["changes"]["combatants"]
    assert row == {"id": row["id"], "portrait": picture}
    assert len(stored_lines(one_table)[-1]) < 1_000


def test_a_players_picture_outlasts_undo_and_follows_the_character(table):
    alice = table.seat("Alice")
    table.run("damage alice 3", "damage bob 4")
    picture = upload(table, portrait_of("Alice"), token=alice)
    table.run("undo")
    assert portraits(table, table.screen) == {"Alice": picture}
    table.run("end")
    table.add(ambush())
    assert portraits(table, alice) == {"Alice": picture}
    rows = {row["name"]: row for row in table.view()["combatants"]}
    assert (rows["Alice"]["hit_points"], rows["Bob"]["hit_points"]) == (17, 20)
    listed = table.request("GET", "/tables/{table}/seats", table.join).json()["characters"]
    assert [one.get("portrait") for one in listed] == [picture, None]
    assert fetch(table, picture, table.join).status_code == 200
    assert table.request("DELETE", portrait_of("Alice"), alice).json() == {"id": ""}
    assert portraits(table) == {}


def test_the_party_page_changes_the_picture_in_the_fight_and_an_open_form_does_not_put_it_back(one_table):
    form = one_table.request("GET", "/encounters/{encounter}/combatants/Alice").json()["creature"]
    picture = upload(one_table, ALICE)
    assert portraits(one_table) == {"Alice": picture}
    edit = {"type": "edit", "target": "Alice", "creature": form | {"armor_class": 17}}
    one_table.send(None, command=edit).raise_for_status()
    assert portraits(one_table) == {"Alice": picture}


def test_a_picture_changes_neither_a_borrowed_form_nor_an_open_question(sqlite_server):
    druid = {"name": "Alice", "side": "players", "hit_points": 20, "initiative": 30, "classes": {"druid": 2}}
    table = sqlite_server.table(ambush() | {"combatants": [druid, *ambush()["combatants"][1:]]})
    Library(table).save(OWL, "owl")
    upload(table, OWLS, plain(BLUE))
    table.run('do "wild shape" --creature "Bog Owl"', "save bob dex 12")
    before = table.view()
    assert portraits(table) == {}
    picture = upload(table, portrait_of("Alice"))
    after = table.view()
    assert after["prompts"] == before["prompts"]
    assert after["combatants"][0] == before["combatants"][0] | {"portrait": picture}
    table.run('clear alice "wild shape"')
    assert portraits(table) == {"Alice": picture}


def test_a_player_has_a_picture_in_a_demo_too(sqlite_server):
    table = sqlite_server.table()
    table.encounter = table.request("POST", "/tables/{table}/demos/toll-bridge").json()["id"]
    hero = table.view(table.screen)["combatants"][0]
    picture = upload(table, portrait_of(hero["id"]), token=table.seat(hero["name"]))
    assert portraits(table, table.screen) == {hero["name"]: picture}


def test_a_player_can_change_no_other_picture(one_table):
    alice, first = one_table.seat("Alice"), one_table.encounter
    for method in ("PUT", "DELETE"):
        for path in (portrait_of("Bob"), portrait_of("Chief"), ALICE, BACKDROP):
            assert refusal(one_table.request(method, path, alice, content=plain())) == (403, "forbidden")
    assert refusal(one_table.send(f"set alice portrait {'0' * 32}", alice)) == (403, "forbidden")
    one_table.add(ambush())
    one_table.encounter = first
    assert refusal(one_table.request("PUT", portrait_of("Alice"), alice, content=plain()))[0] == 403


def test_numbered_copies_get_a_picture_together_and_one_undo_takes_it_back(one_table):
    one_table.run("add 2 Rat --hp 1 --ac 10")
    picture = upload(one_table, portrait_of("Rat 1"), alike=True)
    assert portraits(one_table) == {"Rat 1": picture, "Rat 2": picture}
    one_table.run("undo")
    assert portraits(one_table) == {}
    upload(one_table, portrait_of("Rat 2"))
    assert portraits(one_table) == {"Rat 2": picture}


def test_a_library_creature_takes_its_picture_into_a_fight_and_through_a_library_file(table, server):
    library, other = Library(table), server.table(ambush())
    library.save(OWL, "owl")
    picture = upload(table, OWLS)
    assert library.search("bog owl")["rows"][0]["portrait"] == picture
    file = library.request("GET", "/export").content
    assert outcomes(library.upload(file)) == [("same", False)]
    Library(other).upload(file, "previews")
    assert fetch(other, picture).status_code == 404
    assert outcomes(Library(other).upload(file)) == [("new", True)]
    assert Library(other).request("GET", "/export").content == file
    other.run("add Bog Owl")
    assert list(portraits(other, other.screen).values()) == [picture]
    assert fetch(other, picture, other.screen).content == fetch(table, picture).content
    table.request("DELETE", OWLS).raise_for_status()
    assert "portrait" not in json.loads(library.request("GET", "/export").content)["creatures"][0]


def test_a_newer_file_in_place_of_an_entry_leaves_its_picture(one_table):
    library = Library(one_table)
    (entry,) = ids(library.upload([OWL]))
    picture = upload(one_table, OWLS.replace("owl", entry))
    assert outcomes(library.upload([OWL])) == [("same", False)]
    library.upload([OWL | {"armor_class": 15}], clash="replace")
    assert (library.creature(entry)["armor_class"], library.creature(entry)["portrait"]) == (15, picture)


def test_a_backdrop_reaches_the_table_screen_once_the_fight_starts(server):
    table = server.table(ambush() | {"script": []})
    with table.socket(table.screen, table=True) as screen:
        screen.drain()
        picture = upload(table, BACKDROP, plain(size=(320, 320)))
        assert (screen.drain(), fetch(table, picture, table.screen).status_code) == ([], 404)
        table.run("start")
        assert [frame["backdrop"] for frame in screen.drain() if frame["type"] == "table"] == [picture]
        assert opened(fetch(table, picture, table.screen).content).size == (320, 180)
        table.request("DELETE", BACKDROP).raise_for_status()
        assert "backdrop" not in screen.drain()[-1]


@pytest.mark.parametrize(("route", "body"), [("copies", {}), ("branches", {"at": 1})])
def test_a_copy_of_a_fight_has_its_backdrop(one_table, route, body):
    picture = upload(one_table, BACKDROP)
    one_table.request("POST", f"/encounters/{{encounter}}/{route}", json=body).raise_for_status()
    with one_table.socket(table=True) as console:
        assert console.snapshot["encounter"] != one_table.encounter
        assert console.drain()[-1]["backdrop"] == picture


def test_the_consoles_backup_takes_pictures_to_another_table_and_on_from_there(table, server):
    portrait, backdrop = upload(table, ALICE, plain(RED)), upload(table, BACKDROP, plain(BLUE))
    for other in (server.table(), server.table()):
        file = table.request("GET", "/tables/{table}/backup").raise_for_status().content
        other.request("POST", "/tables/{table}/restores", content=file).raise_for_status()
        assert is_colour(fetch(other, portrait, other.screen).content, RED)
        assert is_colour(fetch(other, backdrop, other.screen).content, BLUE)
        table = other


def test_a_refused_upload_changes_nothing(one_table):
    before, path = one_table.view(), portrait_of("Chief")
    assert refusal(one_table.request("PUT", path, content=plain()[:60])) == (400, "invalid")
    assert refusal(one_table.request("PUT", path, content=bytes(MAX_BYTES + 1))) == (413, "too-large")
    assert refusal(one_table.request("PUT", path, content=plain(), params={"zoom": 0})) == (400, "invalid")
    for missing in (portrait_of("Nobody"), OWLS, "/tables/{table}/party/none/portrait"):
        assert refusal(one_table.request("PUT", missing, content=plain())) == (404, "not-found")
    assert one_table.view() == before


def test_players_cannot_use_up_the_dms_room_for_pictures(tmp_path):
    with Server(
        tmp_path, prelude="from server.application import pictures\npictures.PLAYERS_BYTES = 100"
    ) as server:
        table = server.table(ambush())
        alice = table.seat("Alice")
        upload(table, portrait_of("Alice"), plain(RED, (4, 4)), alice)
        reply = table.request("PUT", portrait_of("Alice"), alice, content=plain(BLUE))
        assert refusal(reply) == (413, "too-large")
        upload(table, portrait_of("Alice"), plain(BLUE))


def test_pictures_are_in_a_backup_and_leave_with_their_table(tmp_path, postgres):
    file = tmp_path / "backup.zip"
    with Server(tmp_path / "laptop") as laptop:
        ours, theirs = laptop.table(ambush()), laptop.table(ambush())
        picture = upload(ours, ALICE)
        assert upload(theirs, ALICE) == picture
        assert roundkeeper("backup", file, *laptop.place).returncode == 0
    club = Server(tmp_path / "club", database=postgres.new_database())
    assert roundkeeper("restore", file, *club.place).returncode == 0
    assert roundkeeper("purge", theirs.id, "--yes", *club.place).returncode == 0
    with club, database(club) as connection:
        assert portraits(ours.at(club)) == {"Alice": picture}
        assert is_colour(fetch(ours.at(club), picture).content, RED)
        streams = connection.execute("SELECT originator_id FROM stored_events WHERE topic = 'picture-stored'")
        assert streams.fetchall() == [(f"picture:{ours.id}:{picture}",)]
