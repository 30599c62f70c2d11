"""Fight Club's compendiums, Foundry's monsters, and the formats that are only named."""

import pytest

from domain.refusal import Refusal
from server.formats.importers.formats import read_creatures
from tests.support.importing import attacks, documents, holds, only, said, sample


def test_a_compendium_gives_its_monsters_and_says_what_it_leaves_out():
    drake, midge = documents(sample("compendium.xml")).values()
    holds(drake, armor_class=16, hit_points=75, size="Large", type="dragon", source="home game")
    holds(drake, saves={"dexterity": 4, "constitution": 5}, resistances=["fire"])
    holds(attacks(drake)["Bite"], to_hit=7, damage="2d10+4", reach=10)
    holds(attacks(drake)["Smoke Breath"], damage="6d6", recharge=5)
    holds(midge, challenge="0", experience=0)
    assert [warning.text for warning in read_creatures(sample("compendium.xml")).warnings] == ["Rope"]


def test_a_compendium_may_be_larger_than_other_files():
    spells = f"<spell><text>{'a' * 100_000}</text></spell>" * 170
    assert len(documents(sample("compendium.xml").replace("<item>", f"{spells}<item>"))) == 2


def test_a_foundry_monsters_numbers_are_worked_out_from_its_items():
    warden = only(sample("foundry-npc.json")).document
    holds(warden, armor_class=15, hit_points=39, immunities=["poison"], saves={"constitution": 4})
    holds(attacks(warden)["Spade"], to_hit=5, damage="1d10+3", damage_type="slashing")


def test_a_foundry_monsters_numbers_may_have_a_point_and_one_that_is_unreadable_is_named():
    written = sample("foundry-npc.json").replace('"proficient": 1', '"proficient": 1.0')
    warden = only(written.replace('"value": 12', '"value": null'))
    holds(warden.document, saves={"constitution": 4})
    assert "taken to be 10: dexterity" in said(warden)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('<?xml version="1.0"?><!DOCTYPE c [<!ENTITY a "b">]><compendium>&a;</compendium>', "entities"),
        ("<compendium>\n<monster><name>Imp", "Line 2: this XML is broken"),
        ('<?xml version="1.0"?><root><npc/></root>', "Fantasy Grounds"),
        (b"PK\x03\x04....xl/workbook.xml", "Excel workbook"),
        (b"\x89PNG\r\n", "a picture"),
        ('{"flavor": {}, "stats": {}, "name": "Imp"}', "CritterDB"),
        ('{"schema_version": 3, "character": {}}', "Roll20"),
    ],
)
def test_a_file_that_is_not_read_is_named_for_what_it_is(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_creatures(content)
