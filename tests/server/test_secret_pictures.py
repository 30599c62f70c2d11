"""No picture of a secret reaches a player: twin tables differ only in their secret pictures."""

import json
import re

import pytest

from tests.support.library import OWL, Library
from tests.support.pictures import fetch, plain, portrait_of, portraits, upload
from tests.support.server import ambush

BODY = {"armor_class": 10, "hit_points": 5}


@pytest.fixture
def table(sqlite_server):
    return sqlite_server.table(ambush())


def twin(server, *, has_secrets):
    """The table, its secret pictures, and all that its outsiders were sent."""
    fight = ambush()
    fight["combatants"] += [
        BODY | {"name": "Vampire", "alias": "Stranger", "initiative": 2},
        BODY | {"name": "Reserve", "reinforcement": True},
        BODY | {"name": "Lord Vane", "initiative": 1},
    ]
    for creature in fight["combatants"][2:] if has_secrets else ():
        creature["type"] = "undead"
    table = server.table(fight)
    shown, table.alice = table.encounter, table.seat("Alice")
    table.unshown = table.add(ambush(), show=False)
    table.encounter = shown
    Library(table).save(OWL, "owl")
    paths = [
        *map(portrait_of, ("Lurker", "Vampire", "Reserve")),
        "/tables/{table}/library/entries/owl/portrait",
        f"/encounters/{table.unshown}/combatants/Chief/portrait",
        f"/encounters/{table.unshown}/backdrop",
    ]
    with table.socket(table.alice, table=True) as phone, table.socket(table.screen) as screen:
        secrets = [upload(table, path, plain((40 * n, 0, 0))) for n, path in enumerate(paths) if has_secrets]
        table.run("damage vampire 1", "next")
        sent = [phone.snapshot, screen.snapshot, *screen.drain()]
        sent += [{key: value for key, value in frame.items() if key != "id"} for frame in phone.drain()]
    sent += [table.view(table.alice, at=at) for at in range(table.view(table.alice)["position"] + 1)]
    sent.append(table.request("GET", "/tables/{table}/seats", table.join).json())
    return table, secrets, sent


def without_ids(sent):
    """An update's rows are in the order of their random ids, so they are sorted afresh."""
    frames = json.loads(re.sub(r'"(k[0-9a-f]{10}|[0-9a-f]{16})"', '"id"', json.dumps(sent)))
    for frame in frames:
        frame.get("changes", {}).get("combatants", []).sort(key=json.dumps)
    return frames


def test_players_cannot_tell_a_table_with_secret_pictures_and_types_from_one_without(sqlite_server):
    table, secrets, sent = twin(sqlite_server, has_secrets=True)
    bare, _, sent_bare = twin(sqlite_server, has_secrets=False)
    assert without_ids(sent) == without_ids(sent_bare)
    assert len(set(secrets)) == 6
    nothing = fetch(bare, secrets[0], bare.alice)
    moments = [
        {},
        {"encounter": table.unshown},
        *({"encounter": table.encounter, "at": at} for at in (0, 1, 99)),
    ]
    export = table.request("GET", "/encounters/{encounter}/export", table.alice).raise_for_status().text
    for picture in secrets:
        assert fetch(table, picture).status_code == 200
        assert picture not in export
        for token in (table.alice, table.screen, table.join, table.tokens["spectator"]):
            for moment in moments:
                reply = fetch(table, picture, token, **moment)
                assert (reply.status_code, reply.content) == (404, nothing.content)


def test_an_upload_for_a_hidden_creature_is_refused_like_one_for_nobody(table):
    alice = table.seat("Alice")
    hidden = table.request("PUT", portrait_of("Lurker"), alice, content=plain())
    table.run("remove lurker")
    assert hidden.content == table.request("PUT", portrait_of("Lurker"), alice, content=plain()).content


def test_a_picture_can_be_fetched_just_while_its_creature_is_seen_as_itself(table):
    picture = upload(table, portrait_of("Lurker"))
    for line, is_seen in (
        ("reveal lurker", True),
        ("set lurker alias Shape", False),
        ("set lurker alias none", True),
        ("hide lurker", False),
    ):
        table.run(line)
        assert (picture in portraits(table, table.screen).values()) == is_seen
        assert fetch(table, picture, table.screen).status_code == (200 if is_seen else 404)
        assert fetch(table, picture, table.join).status_code == 404


def test_a_replay_has_the_pictures_that_were_seen_then(table):
    picture = upload(table, portrait_of("Chief"))
    seen_at, dms_at = table.view(table.screen)["position"], table.view()["position"]
    table.run("remove chief")
    assert fetch(table, picture, table.screen).status_code == 404
    assert fetch(table, picture, table.screen, encounter=table.encounter, at=seen_at).status_code == 200
    with table.socket():
        table.request("PUT", "/tables/{table}/replay", json={"encounter": table.encounter, "at": dms_at})
        assert fetch(table, picture, table.screen).status_code == 200


def test_a_picture_that_was_given_by_mistake_and_undone_is_in_no_replay(table):
    picture = upload(table, portrait_of("Chief"))
    seen_at = table.view(table.screen)["position"]
    table.run("undo")
    assert portraits(table, table.screen, at=seen_at) == {}
    assert fetch(table, picture, table.screen, encounter=table.encounter, at=seen_at).status_code == 404


def test_another_tables_dm_cannot_fetch_a_picture(table):
    assert fetch(table.server.table(), upload(table, portrait_of("Chief"))).status_code == 404
