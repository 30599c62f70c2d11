"""Whatever a file of several entries holds that is not read is named."""

import json

import pytest

from domain.refusal import Refusal
from server.formats.importers.formats import read_creatures
from tests.support.importing import sample

WARDEN = json.loads(sample("foundry-npc.json"))
HERO = {
    "name": "Ash",
    "type": "character",
    "system": {"abilities": {"cha": {"value": 16}}},
    "items": [{"type": "class", "name": "Sorcerer", "system": {"levels": 1}}],
}
CART = WARDEN | {"name": "Cart", "type": "vehicle"}
ROPE = {"name": "Rope", "type": "loot", "system": {"quantity": 1}}
NEWT = {"name": "Newt", "ac": [12], "hp": {"average": 7}}
BEYOND = {
    "name": "Garrick",
    "stats": [{"id": 1, "value": 16}],
    "baseHitPoints": 9,
    "classes": [{"level": 1, "definition": {"name": "Fighter"}}],
}


@pytest.mark.parametrize(
    ("document", "read", "named"),
    [
        ([WARDEN, CART, ROPE, HERO, {"name": "Lore"}], ["Dyke Warden", "Ash"], ["Cart", "Rope", "Lore"]),
        ({"name": "Tale", "actors": [WARDEN], "items": [ROPE]}, ["Dyke Warden"], ["Rope"]),
        ({"type": "Actor", "items": [WARDEN, CART]}, ["Dyke Warden"], ["Cart"]),
        ([BEYOND, {"name": "Mule"}], ["Garrick"], ["Mule"]),
        (
            {"monster": [NEWT], "spell": [{"name": "Zap"}], "object": [{"name": "Door"}]},
            ["Newt"],
            ["Zap", "Door"],
        ),
        ({"monsters": [{"name": "Newt", "hp": 7}], "npcs": [{"name": "Ann", "hp": 4}]}, ["Newt"], ["Ann"]),
        (
            {"combatants": [{"name": "Newt", "hit_points": 7}], "creatures": [{"name": "Ann"}]},
            ["Newt"],
            ["Ann"],
        ),
        (
            {"Creatures.a": {"Name": "Newt", "HP": {"Value": 7}}, "Spells.b": {"Name": "Zap"}},
            ["Newt"],
            ["Zap"],
        ),
    ],
)
def test_each_entry_that_is_not_read_is_named(document, read, named):
    reading = read_creatures(json.dumps(document))
    assert [one.name for one in reading.creatures if one.arrival] == read
    assert [warning.text for warning in reading.warnings] == named


def test_a_compendium_names_entries_of_any_kind():
    others = "<background><name>Sailor</name></background><background><name>Sage</name></background>"
    reading = read_creatures(sample("compendium.xml").replace("<item>", f"{others}<item>"))
    assert str(reading.warnings[0]) == 'Left out: 2 entries of the kind "background". "Sailor, Sage"'


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"type": "ncp"}, 'This Foundry actor has the "type" "ncp"'),
        ({"type": None}, 'This Foundry actor has no "type"'),
        ({"_stats": {"systemId": "pf2e"}}, 'of the system "pf2e"'),
    ],
)
def test_a_foundry_actor_that_is_not_read_is_given_the_cause(change, cause):
    (warden,) = read_creatures(json.dumps(WARDEN | change)).creatures
    assert cause in warden.error


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps(ROPE), "from Foundry holds no creatures.*Rope"),
        (json.dumps([HERO] * 21), "at most 20 character sheets"),
        ("Newt\nActions\nNip. It nips.\nAttributes\nAC\n12\nHP\n7\n" * 2, "several of Roll20's pages"),
    ],
    ids=["an item", "many sheets", "two pages"],
)
def test_a_file_is_refused_rather_than_read_in_part(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_creatures(content)
