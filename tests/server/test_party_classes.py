"""Characters with classes, from fight to fight and through the library."""

from tests.support.characters import BRUTE, hero
from tests.support.library import Library
from tests.support.party import between_fights, health, members, rows

ASH = hero("paladin 5, barbarian 1", subclass="Oath of Devotion", species="Dwarf", attacks_per_action=1)
FIGHT = (
    "start",
    "attack brute --roll 15",
    "do divine_smite --slot 2",
    "do lay_on_hands --amount 7",
    "do rage",
    "end",
)
NEXT = {"name": "Second", "party": True, "combatants": [BRUTE]}


def pools(table, *names):
    found = next(one for one in table.summary()["combatants"] if one["name"] == "Ash")["pools"]
    return [found.get(name) for name in names]


def first_fight(server, ash=ASH, script=FIGHT):
    return server.table(
        {"name": "First", "settings": {"dice": "auto"}, "combatants": [ash, BRUTE], "script": script}
    )


def test_slots_and_uses_stay_spent_in_the_next_fight_and_at_a_new_level(server):
    table = first_fight(server)
    between_fights(table, "set ash classes 'paladin 9, barbarian 3'")
    table.add(NEXT)
    assert pools(table, "slot_2", "slot_3", "lay_on_hands", "rage") == [2, 2, 38, 2]
    between_fights(table, "rest long")
    assert pools(table, "slot_2", "slot_3", "lay_on_hands", "rage") == [3, 2, 45, 3]


def test_a_characters_history_has_its_levels_and_the_counters_of_the_tables_edition(server):
    table = server.table()
    table.request("PUT", "/tables/{table}/edition", json={"edition": "2024"}).raise_for_status()
    between_fights(table, {"type": "add", "name": "Ash", "creature": hero("monk 2")})
    between_fights(table, "set ash classes 'monk 3'", "set ash attacks_per_action 1")
    versions = table.request("GET", f"/tables/{{table}}/party/{members(table)['Ash']['key']}").json()[
        "versions"
    ]
    assert [one["changes"] for one in versions[1:]] == [
        ["Hit dice from 2 to 3", "Focus from 2 to 3", "Monk 3"]
    ]


def test_the_library_keeps_a_character_as_it_was_written(server):
    library = Library(server.table())
    kept = library.creature(library.save(ASH))
    assert (kept["classes"], kept["attacks_per_action"]) == ({"paladin": 5, "barbarian": 1}, 1)
    assert not kept.keys() & {"level", "saves", "counters", "resistances", "spell_slots", "features"}
    other = Library(server.table())
    other.upload(library.request("GET", "/export").content)
    assert other.creature(other.search("Ash")["rows"][0]["id"]) == kept


def test_hit_points_that_a_spell_raised_stay_so_in_the_next_fight_until_it_ends(server):
    table = first_fight(
        server, hero("cleric 5", spells=["Aid"], hit_points=30), ("start", "cast aid ash", "end")
    )
    table.add(NEXT)
    assert health(rows(table)["Ash"]) == (35, 35)
    between_fights(table, "rest long")
    assert health(rows(table)["Ash"]) == (30, 30)
