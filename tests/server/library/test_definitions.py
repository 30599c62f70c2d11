"""A table's own spells and features."""

import json

import pytest

from domain.model.creatures import Weapon
from domain.model.definitions import DefinitionSaved
from domain.refusal import Refusal
from server import rules
from server.formats.files.definitions import read_own
from server.formats.importers import definition_lists
from server.library.capacity import Capacity
from server.library.catalog import Catalog
from server.library.drafts import drafted
from server.library.protocol import ReadEntry
from tests.support.library import OWL
from tests.support.own_spells import GRIT, LASH, OwnSpells, duel, with_dice
from tests.support.server import Server, hit_points


@pytest.fixture
def own(server):
    own = OwnSpells(server.table())
    own.define("lash", LASH)
    own.define("grit", GRIT)
    return own


def dice_of(creature):
    return creature["spells"][0]["nodes"][0]["then"][0]["dice"]


def test_they_are_found_edited_deleted_and_restored_and_outlast_a_restart(either_database, tmp_path):
    with Server(tmp_path, database=either_database) as server:
        own = OwnSpells(server.table())
        own.define("lash", LASH)
        own.define("grit", GRIT)
        assert own.define("lash", LASH)["revision"] == 1
        assert own.define("lash", with_dice("3d6"), revision=1)["revision"] == 2
        late = {"kind": "spell", "entry": LASH, "revision": 1}
        assert own.refusal("PUT", "/definitions/lash", json=late) == "stale"
        own.call("DELETE", "/definitions/grit")
        server.restart()
        assert (own.listed(), own.listed(deleted=True)) == (["Rime Lash"], ["Grit"])
        own.call("POST", "/definitions/grit/restore")
        assert (own.listed(q="rmie"), own.listed(q="feature")) == (["Rime Lash"], ["Grit"])
        assert "3d6" in own.call("GET", "/definitions/lash")["text"]["summary"][0]


@pytest.mark.parametrize(
    ("entry", "path", "words"),
    [
        (LASH | {"name": "fireball"}, ["name"], "have a spell"),
        (LASH | {"name": "grit"}, ["name"], "another"),
        ({"name": "Nameless"}, None, '"level" is missing'),
        (with_dice("2x6", name="Odd"), ["nodes", 0, "then", 0, "dice"], "2x6"),
    ],
)
def test_a_fault_names_its_field_and_nothing_is_kept(own, entry, path, words):
    problem = own.request("PUT", "/definitions/new", json={"kind": "spell", "entry": entry}).json()
    assert (problem.get("path"), words in problem["message"]) == (path, True)
    assert own.listed() == ["Grit", "Rime Lash"]


@pytest.mark.parametrize("system", rules.ALL, ids=lambda system: system.name)
def test_a_combatant_names_them_and_uses_them_in_every_rule_system(own, system):
    own.define("bolt", {"name": "Bolt", "level": 1, "nodes": [{"kind": "damage", "dice": 7, "more": 2}]})
    own.table.add(duel("bolt", ruleset=system.name, features=["Grit"]))
    own.call("DELETE", "/definitions/bolt")
    own.table.run("cast bolt ogre --slot 2", "next", "next", "do grit")
    summary = own.table.summary()
    wren = next(one for one in summary["combatants"] if one["name"] == "Wren")
    assert hit_points(summary, "Ogre") == 50
    assert (wren["temp_hit_points"], wren["pools"]["grit"], wren["pools"]["slot_2"]) == (5, 1, 1)


def test_set_add_the_party_the_library_and_files_all_take_their_names(own):
    table = own.table
    table.add(duel() | {"script": ['set ogre spells "rime lash, Shield"', "set ogre features grit"]})
    assert own.spells_of("Ogre") == ["Rime Lash", "Shield"]
    table.run("set wren spells rime_lash")
    creature = {"hit_points": 5, "spells": [{"name": "Rime Lash", "uses": 1}]}
    table.send(None, command={"type": "add", "name": "Imp", "creature": creature}).raise_for_status()
    assert (own.stat_block("Imp")["spells"][0]["uses"], dice_of(own.stat_block("Wren"))) == ("1", "2d6")
    party = table.request(
        "POST", "/tables/{table}/party/commands", json={"id": "1", "text": "set wren features Grit"}
    )
    assert party.json()["characters"][0]["creature"]["features"][0]["nodes"] == GRIT["nodes"]
    assert dice_of(own.creature(own.save(OWL | {"spells": ["Rime Lash"]}))) == "2d6"
    (imported,) = own.upload([OWL | {"name": "Owlet", "spells": ["Rime Lash"]}])["creatures"]
    assert dice_of(own.creature(imported["row"]["id"])) == "2d6"
    assert 'Did you mean "Rime Lash"?' in table.send("set ogre spells rimelsh").json()["message"]
    assert "is a feature" in table.send("set ogre spells grit").json()["message"]


def test_after_an_edit_one_request_updates_all_who_have_it_and_keeps_their_own_uses(own):
    own.table.add(duel({"name": "Rime Lash", "uses": 2}))
    own.table.run("set ogre spells rime_lash", "damage wren 3", "cast rime ogre --roll 1")
    owl = own.save(OWL | {"spells": ["Rime Lash"]})
    rival = own.save(OWL | {"name": "Rival", "spells": [with_dice("9d9")]})
    edited = own.define("lash", with_dice("4d6", name="Ice Lash"))
    assert (edited["behind"], dice_of(own.stat_block("Wren"))) == (["Wren", "Ogre", "Bog Owl"], "2d6")
    updated = own.call("POST", "/definitions/lash/updates")
    assert (updated["behind"], updated["holders"]) == ([], edited["behind"])
    having = own.stat_block("Wren"), own.stat_block("Ogre"), own.creature(owl), own.creature(rival)
    assert list(map(dice_of, having)) == ["4d6", "4d6", "4d6", "9d9"]
    assert (having[0]["spells"][0]["name"], having[0]["spells"][0]["uses"]) == ("Ice Lash", "2")
    wren = own.table.summary()["combatants"][0]
    assert wren["hit_points"] == 17


def test_an_update_gives_back_nothing_spent_and_passes_over_one_who_cannot_take_it(own):
    own.table.add(duel("Rime Lash", counters={"ki": 2}))
    own.call("POST", "/definitions/lash/holders", json={"name": "ogre"})
    own.table.run("cast rime ogre --roll 1")
    own.define("lash", with_dice("4d6", cost={"ki": 1}))
    assert own.request("POST", "/definitions/lash/updates").json()["message"].startswith("Ogre: ")
    assert own.call("GET", "/definitions/lash")["behind"] == ["Ogre"]
    assert own.table.summary()["combatants"][0]["pools"]["slot_1"] == 2


@pytest.mark.parametrize("creatures", [[], [OWL]])
def test_a_library_file_carries_them_to_another_table_once(own, server, creatures):
    for creature in creatures:
        own.save(creature)
    file, other = own.request("GET", "/export").content, OwnSpells(server.table())
    assert "2 spells and features: 2 new." in other.upload(file, "previews")["text"]
    assert other.listed() == []
    other.upload(file)
    assert other.request("GET", "/export").content == file
    assert [one["stored"] for one in other.upload(file)["definitions"]] == [False, False]


def test_an_imported_namesake_is_kept_beside_left_out_or_put_in_its_place(own):
    file = {"spells": [with_dice("5d6"), {"name": "Broken", "level": 12}]}
    report = own.upload(file, clash="keep")
    assert ([one["name"] for one in report["unread"]], own.listed()) == (["Broken"], ["Grit", "Rime Lash"])
    for _ in range(2):
        own.upload(file)
    assert own.listed() == ["Grit", "Rime Lash", "Rime Lash (other)"]
    own.upload(file, clash="replace")
    assert "5d6" in json.dumps(own.call("GET", "/definitions/lash")["entry"])


def test_a_backup_brings_them_back_and_leaves_a_proposal_waiting(own):
    table = own.table
    table.add(duel())
    saved = table.request("GET", "/tables/{table}/backup").content
    asked = {"key": "p" * 16, "character": "Wren", "spells": ["Bless"]}
    key = table.request("POST", "/tables/{table}/proposals/entries", table.seat("Wren"), json=asked).json()[
        "id"
    ]
    own.call("DELETE", "/definitions/lash")
    table.request("POST", "/tables/{table}/restores", content=saved).raise_for_status()
    assert own.listed() == ["Grit", "Rime Lash"]
    assert table.request("PUT", f"/tables/{{table}}/proposals/{key}/answer", json={"agreed": True}).is_success


def test_a_library_holds_only_so_many(monkeypatch):
    monkeypatch.setattr(definition_lists, "MAX_DEFINITIONS", 2)
    events = [DefinitionSaved(name, "5e", Weapon(name, level=1)) for name in "abc"]
    Capacity().require(Catalog({}), events[:2])
    with pytest.raises(Refusal, match="at most 2 spells and features"):
        Capacity().require(Catalog({}), events)


def test_every_shipped_spell_and_feature_can_be_the_start_of_ones_own():
    for edition in rules.DEFAULT.catalog.editions:
        for kind in ("spell", "feature"):
            for listed in rules.DEFAULT.catalog.listed(f"{kind}s", edition):
                draft = drafted(ReadEntry(kind, copy=listed["name"]), rules.DEFAULT, edition)
                assert draft.name_taken
                assert read_own(draft.entry | {"name": "Mine"}, kind, rules.DEFAULT).name == "Mine"
