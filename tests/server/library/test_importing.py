import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from domain.refusal import Refusal
from server.library import importing
from server.library.open_library import OpenLibrary
from server.store.location import StoreLocation
from server.store.sqlite.files import FILE_NAME
from tests.support.library import OWL, Library, ids, outcomes

NEWT = OWL | {"name": "Newt"}
NEW, SAME = ("new", True), ("same", False)
PASTED = """Marsh Cat
Small beast, unaligned
Armor Class 13
Hit Points 9 (2d6 + 2)
Speed 40 ft.
STR DEX CON INT WIS CHA
8 (-1) 16 (+3) 12 (+1) 3 (-4) 12 (+1) 7 (-2)
Challenge 1/4 (50 XP)
Actions
Claws. {}
"""
OLD = PASTED.format(
    "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 5 (1d4 + 3) slashing damage."
)
NEWER = PASTED.format("Melee Attack Roll: +5, reach 5 ft. Hit: 6 (1d6 + 3) Slashing damage.")


def test_a_preview_stores_nothing_and_says_what_the_import_then_does(library):
    file, before = [OWL, {"name": "Broken"}, NEWT], library.search()
    preview = library.upload(file, "previews")
    assert library.search() == before
    assert [one["sheet"]["block"]["name"] for one in preview["creatures"]] == ["Bog Owl", "Newt"]
    assert [(one["name"], "hit_points" in one["message"]) for one in preview["unread"]] == [("Broken", True)]
    assert preview["text"] == "3 creatures: 2 new, 1 not understood."
    assert library.upload(file) == preview | {
        "creatures": [one | {"sheet": None} for one in preview["creatures"]]
    }
    assert [library.entry(key)["sheet"] for key in ids(preview)] == [
        one["sheet"] for one in preview["creatures"]
    ]


def test_a_long_preview_has_sheets_for_one_page(library):
    report = library.upload([OWL | {"name": f"Owl {n}"} for n in range(60)], "previews", sheets_from=5)
    assert [n for n, one in enumerate(report["creatures"]) if one["sheet"]] == list(range(5, 55))


def test_importing_again_makes_no_duplicates_in_any_order(library):
    twin = OWL | {"armor_class": 2}
    first = library.upload([OWL, twin, NEWT, NEWT])
    assert outcomes(first) == [NEW, NEW, NEW, SAME]
    again = library.upload([NEWT, NEWT, twin, OWL])
    assert (outcomes(again), ids(again)) == ([SAME] * 4, ids(first)[::-1])
    assert outcomes(library.upload([OWL | {"armor_class": 3}, OWL], clash="replace")) == [
        ("changed", True),
        SAME,
    ]
    assert [row["armor_class"] for row in library.search("bog owl")["rows"]] == [12, 3]


@pytest.mark.parametrize("edit", [{"armor_class": 20}, {"name": "Hooter", "armor_class": 20}])
def test_an_import_never_overwrites_an_edit_unasked(library, edit):
    (key,) = ids(library.upload([OWL]))
    library.save(OWL | edit, key)
    assert outcomes(library.upload([OWL])) == [SAME]
    assert outcomes(library.upload([OWL | {"armor_class": 5}], clash="keep")) == [("edited", False)]
    assert outcomes(library.upload([OWL | {"armor_class": 5}])) == [("edited", True)]
    assert library.creature(key)["armor_class"] == 20
    assert outcomes(library.upload([OWL], clash="replace")) == [("edited", True)]
    assert library.creature(key)["armor_class"] == 12


def test_an_edit_is_still_kept_after_it_has_moved_to_another_table(library, server):
    (key,) = ids(library.upload(OLD))
    library.save(library.creature(key) | {"armor_class": 20}, key)
    other = Library(server.table())
    other.upload(library.request("GET", "/export").content)
    assert outcomes(other.upload(OLD)) == [("edited", True)]
    assert [row["armor_class"] for row in other.search("marsh cat")["rows"]] == [20, 13]


def test_a_creature_that_the_dm_wrote_can_be_kept_beside_the_files_once(library):
    library.save(OWL | {"armor_class": 20})
    assert outcomes(library.upload([OWL], clash="keep")) == [("edited", False)]
    assert [outcomes(library.upload([OWL])) for _ in range(2)] == [[("edited", True)], [SAME]]
    assert [(row["source"], row["armor_class"]) for row in library.search("bog owl")["rows"]] == [
        ("Homebrew", 20),
        ("Homebrew (other)", 12),
    ]


def test_a_deleted_import_comes_back_and_an_edit_in_the_bin_stays_there(library):
    owl, newt = ids(library.upload([OWL, NEWT]))
    library.save(NEWT | {"armor_class": 20}, newt)
    for key in (owl, newt):
        library.call("DELETE", f"/entries/{key}")
    assert outcomes(library.upload([OWL, NEWT])) == [NEW, NEW]
    assert [(row["id"], row["armor_class"]) for row in library.search(deleted=True)["rows"]] == [(newt, 20)]


def test_skipped_creatures_are_left_out(library):
    assert outcomes(library.upload([OWL, NEWT], skip="0")) == [("new", False), NEW]
    assert library.names(source="Homebrew") == ["Newt"]
    report = library.upload([OWL | {"name": f"Owl {n}"} for n in range(8)], skip="6-9999,0-3,1-2")
    assert [one["row"]["name"] for one in report["creatures"] if one["stored"]] == ["Owl 4", "Owl 5"]


def test_namesakes_of_two_sources_are_both_kept_even_if_they_are_alike(library):
    assert outcomes(library.upload([OWL | {"source": "2014"}, OWL | {"source": "2024"}])) == [NEW, NEW]


def test_a_pasted_creature_of_each_wording_is_kept(library):
    assert [outcomes(library.upload(text)) for text in (OLD, NEWER, OLD)] == [[NEW], [NEW], [SAME]]
    assert [row["source"] for row in library.search("marsh cat")["rows"]] == [
        "Pasted",
        "Pasted, 2024 wording",
    ]


def test_a_files_name_is_the_source_and_another_name_makes_no_duplicate(library):
    assert library.upload(OLD, name="Fen Beasts.txt")["creatures"][0]["row"]["source"] == "Fen Beasts"
    assert outcomes(library.upload(OLD, name="renamed.txt")) == [SAME]
    assert outcomes(library.upload(NEWER, name="Fen Beasts (1).txt")) == [("changed", True)]


@pytest.mark.parametrize("route", ["/previews", "/imports"])
def test_a_bad_upload_is_refused_and_changes_nothing(library, route):
    before = library.search()
    log = library.table.request("GET", "/encounters/{encounter}/export").content
    assert library.refusal("POST", route, content=log) == "not-allowed"
    assert library.refusal("POST", route, content=b"") == "invalid"
    assert library.refusal("POST", route, content=b"\x89PNG\0\0\0") == "invalid"
    assert library.refusal("POST", route, content=b" " * (16 * 2**20 + 1)) == "too-large"
    for query in ({"clash": "win"}, {"skip": "first"}, {"skip": "5-2"}, {"ruleset": "6e"}):
        assert library.refusal("POST", route, json=OWL, params=query) == "invalid"
    assert library.search() == before


def test_an_import_that_the_store_cuts_short_says_so_and_is_finished_by_another(tmp_path):
    herd = importing.Upload(json.dumps([OWL | {"name": f"Owl {n}"} for n in range(70)]).encode())
    failing = (
        "CREATE TRIGGER failing BEFORE INSERT ON stored_events WHEN NEW.originator_version = 60 "
        "BEGIN SELECT json(NEW.originator_id); END"
    )

    async def twice():
        async with StoreLocation(tmp_path).opened() as store:
            live = OpenLibrary(store, "home")
            with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as connection:
                connection.execute(failing)
                with pytest.raises(Refusal) as caught:
                    await importing.store(live, herd)
                assert "after 50 of 70 creatures" in caught.value.message
                connection.execute("DROP TRIGGER failing")
            return await importing.store(live, herd)

    assert asyncio.run(twice()).text == "70 creatures: 50 already in the library, 20 new."
