from concurrent.futures import ThreadPoolExecutor

import pytest

from domain.model.library import Entry, EntryRestored, EntrySaved
from domain.refusal import Refusal
from server.formats.importers import library_file
from server.library.capacity import Capacity
from server.library.catalog import Catalog
from server.library.shipped import shipped
from tests.support.library import OWL, Library, outcomes
from tests.support.server import Server, ambush, database, refusal


def test_an_entry_that_is_read_and_saved_again_is_unchanged(library):
    for key, entry in shipped().by_id.items():
        shown = library.entry(key)
        assert library.put(key, creature=shown["sheet"]["creature"]) == shown
        assert shown["row"]["ruleset"] == entry.ruleset


def test_a_save_that_is_sent_twice_counts_once(library):
    first = library.put("owl", creature=OWL, revision=0)
    assert library.put("owl", creature=OWL, revision=0) == first
    assert library.names("bog owl") == ["Bog Owl"]


def test_an_edit_of_an_old_revision_is_stale_and_changes_nothing(library):
    library.save(OWL, "owl")
    library.save(OWL | {"armor_class": 13}, "owl", revision=1)
    assert library.refusal("PUT", "/entries/owl", json={"creature": OWL, "revision": 1}) == "stale"
    assert library.creature("owl")["armor_class"] == 13


def test_a_copy_gets_a_free_name_and_is_made_once(library):
    for key in ("one", "one", "two"):
        library.put(key, copy="kiln-drake")
    library.put("three", copy="one")
    assert library.names("kiln") == [
        "Kiln Drake",
        "Kiln Drake copy",
        "Kiln Drake copy 2",
        "Kiln Drake copy 3",
    ]
    assert library.entry("one")["row"]["source"] == "Homebrew"
    assert library.creature("one")["attacks"] == library.creature("kiln-drake")["attacks"]


def test_a_copy_of_the_longest_name_can_be_saved_again(library):
    copied = library.put(copy=library.save(OWL | {"name": "x" * 80}))
    assert library.put(copied["row"]["id"], creature=copied["sheet"]["creature"]) == copied


def test_a_copy_of_an_srd_creature_keeps_the_attribution(library):
    copied = library.put(copy=library.put(copy=library.save(OWL | {"source": "SRD 5.1"}))["row"]["id"])
    assert copied["row"]["source"] == "Adapted from SRD 5.1"
    assert "Wizards of the Coast" in copied["sheet"]["block"]["attribution"]


@pytest.mark.parametrize("key", ["owl", "kiln-drake"])
def test_a_deleted_entry_waits_in_the_bin_and_comes_back_as_it_was(library, key):
    library.save(OWL, "owl")
    before = library.entry(key)
    name = before["row"]["name"]
    for _ in range(2):
        assert library.call("DELETE", f"/entries/{key}")["row"]["deleted"]
    assert (library.names(name), library.names(deleted=True)) == ([], [name])
    assert "is deleted" in library.table.send(f"add {name}").json()["message"]
    for _ in range(2):
        assert library.call("POST", f"/entries/{key}/restore") == before
    assert library.names(name) == [name]


def test_an_edit_of_a_shipped_creature_is_marked_and_is_this_tables_alone(library, server):
    library.save(library.creature("kiln-drake") | {"armor_class": 1}, "kiln-drake")
    mine, theirs = (one.entry("kiln-drake")["row"] for one in (library, Library(server.table())))
    assert [(row["armor_class"], row["edited"]) for row in (mine, theirs)] == [(1, True), (15, False)]


def test_a_combatant_is_kept_without_its_wounds_or_its_initiative_and_only_once(library):
    table = library.table
    table.run("damage alice 5")
    kept = [library.put(encounter=table.encounter, combatant="Alice") for _ in range(2)]
    assert kept[0] == kept[1]
    assert (kept[0]["row"]["kind"], kept[0]["row"]["hit_points"]) == ("character", 20)
    assert "initiative" not in kept[0]["sheet"]["creature"]


def test_a_combatant_from_the_library_is_a_new_entry_only_once_it_differs(library):
    table = library.table
    table.run("add 2 kiln drake")
    asked = {"encounter": table.encounter, "combatant": "Kiln Drake 2"}
    assert library.put(**asked)["row"]["id"] == "kiln-drake"
    table.run("set kiln_drake_2 ac 19")
    rows = [library.put(**asked)["row"] for _ in range(2)]
    assert (rows[0]["name"], rows[0]["armor_class"], rows[0]) == ("Kiln Drake copy", 19, rows[1])
    table.run("set kiln_drake_1 name Ember")
    assert library.put(**asked | {"combatant": "Ember"})["row"]["name"] == "Ember"


@pytest.mark.parametrize(
    ("key", "body", "code"),
    [
        ("a", {}, "invalid"),
        ("a", {"creature": OWL, "copy": "kiln-drake"}, "invalid"),
        ("a", {"creature": {"name": "Owl"}}, "invalid"),
        ("a", {"creature": OWL | {"name": "DM"}}, "invalid"),
        ("a", {"creature": OWL, "ruleset": "6e"}, "invalid"),
        ("a", {"creature": OWL | {"ruleset": ["5e"]}}, "invalid"),
        ("a", {"creature": OWL | {"hit_points": 10**8}}, "too-large"),
        ("a", {"copy": "nothing"}, "not-found"),
        ("a", {"encounter": "nothing", "combatant": "Alice"}, "not-found"),
        ("a b", {"creature": OWL}, "invalid"),
    ],
)
def test_a_bad_entry_is_refused_and_changes_nothing(library, key, body, code):
    before = library.search()
    assert library.refusal("PUT", f"/entries/{key}", json=body) == code
    assert library.search() == before


def test_a_refusal_places_the_fault_in_the_creature(library):
    creature = OWL | {"attacks": [{"name": "Beak", "damage": "lots"}]}
    assert library.request("PUT", "/entries/a", json={"creature": creature}).json()["path"] == [
        "attacks",
        0,
        "damage",
    ]


def test_a_full_library_takes_an_edit_and_no_new_entry(monkeypatch):
    drake = shipped().entry("kiln-drake")
    catalog = Catalog({**shipped().by_id, "binned": Entry("binned", "5e", drake.creature, deleted=True)})
    monkeypatch.setattr(library_file, "MAX_ENTRIES", len(shipped().by_id))
    Capacity().require(catalog, [EntrySaved(drake.id, "5e", drake.creature)])
    for event in (EntrySaved("another", "5e", drake.creature), EntryRestored("binned")):
        with pytest.raises(Refusal, match="at most"):
            Capacity().require(catalog, [event])


def test_two_servers_and_a_restart_share_one_library_and_a_damaged_one_stops_no_fight(tmp_path, postgres):
    url = postgres.new_database()
    with Server(tmp_path / "a", database=url) as one, Server(tmp_path / "b", database=url) as other:
        here = Library(one.table(ambush()))
        there = Library(here.table.at(other))
        assert there.names("bog") == []
        here.save(OWL, "owl")
        there.table.run("add bog owl")
        herd = [OWL | {"name": f"Newt {n}"} for n in range(120)]
        with ThreadPoolExecutor() as pool:
            reports = list(pool.map(lambda library: library.upload(herd), (here, there)))
        assert all(outcome in (("new", True), ("same", False)) for r in reports for outcome in outcomes(r))
        assert [library.search("newt")["total"] for library in (here, there)] == [120, 120]

        stream = f"library:{here.table.id}"
        with database(one) as connection:
            query = "UPDATE stored_events SET state = %s WHERE originator_id = %s AND originator_version = 0"
            connection.execute(query, [b"{}", stream])
        one.restart()
        here.table.run("next", "add chief", "add Rat --hp 3")
        assert refusal(here.request("GET")) == (503, "unavailable")
