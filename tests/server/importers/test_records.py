"""The corners of 5etools and Improved Initiative."""

import json

import pytest

from server.formats.importers.formats import read_creatures
from tests.support.importing import attacks, holds, only, said, sample, texts

(DRAKE,) = json.loads(sample("5etools.json"))["monster"]
IMPROVED = json.loads(sample("improved-initiative.json"))


def bestiary(*monsters, **more):
    return read_creatures(json.dumps({"monster": monsters} | more)).creatures


def copy(name, of="Fen Drake", **changes):
    return {"name": name, "source": "Fens", "_copy": {"name": of, "source": "fens", "_mod": changes}}


def test_a_copy_is_its_original_with_its_changes():
    tail = {
        "name": "Tail",
        "entries": ["{@atkr m} {@hit 9}, reach 15 ft. {@h}2 ({@damage 1d4}) Cold damage."],
    }
    changes = {
        "*": {"mode": "replaceTxt", "replace": "the drake", "with": "Old Moss", "flags": "i"},
        "action": [
            {"mode": "replaceArr", "replace": "Gaff", "items": tail},
            {"mode": "removeArr", "names": "Bite"},
        ],
        "immune": {"mode": "appendArr", "items": "fire"},
        "legendary": "remove",
    }
    heir, moss, drake = bestiary(copy("Heir", "Old Moss"), copy("Old Moss", **changes) | {"ac": [19]}, DRAKE)
    holds(moss.document, armor_class=19, hit_points=85, immunities=["acid", "fire"], legendary_actions=None)
    assert list(attacks(moss.document)) == ["Tail", "Bile Breath"]
    assert texts(moss.document)["Reed Walker"].startswith("Reeds never slow Old Moss in")
    assert heir.document == moss.document | {"name": "Heir"}
    assert drake == only(sample("5etools.json"))


def test_a_copy_of_nothing_or_of_itself_says_so():
    lost, loop, drake = bestiary(copy("Lost", "Moor Drake"), copy("Loop", "Loop"), DRAKE)
    assert 'copy of "Moor Drake" from "fens", which is not in this file' in lost.error
    assert "copy of itself" in loop.error
    assert drake.document


@pytest.mark.parametrize("change", [{"mode": "scalarAddHit"}, {"mode": "replaceTxt", "replace": "(a+)+$"}])
def test_a_change_that_is_not_made_is_warned_of(change):
    assert change["mode"] in said(bestiary(copy("Odd", action=change), DRAKE)[0])


def test_2024_tags_and_nested_entries_are_read():
    blast = (
        "{@actSave con} {@dc 13}, each creature in a 15-foot {@variantrule Cone [Area of Effect]|XPHB|Cone}. "
    )
    blast += "{@actSaveFail} 7 ({@damage 2d6}) Cold damage. {@actSaveSuccess} Half damage."
    sleep = (
        "{@actSave wis} {@dc 13}. {@actSaveFail} {@b The target has the {@condition Stunned|XPHB} condition}."
    )
    options = [{"type": "item", "name": "Frost", "entry": blast}, {"name": "Lull.", "entries": [sleep]}]
    action = {
        "name": "Rays {@recharge}",
        "entries": ["It uses one of these:", {"type": "list", "items": options}],
    }
    more = {
        "action": [action],
        "legendary": None,
        "initiative": {"proficiency": 2},
        "cr": {"cr": "9", "lair": "10"},
    }
    (drake,) = bestiary(DRAKE | more)
    holds(attacks(drake.document)["Frost"], damage="2d6", area="15 ft cone", recharge=6)
    holds(attacks(drake.document)["Lull"], cost={"Frost": 1})
    holds(drake.document, initiative_bonus=9, challenge="9")
    assert drake.warnings == ()


def test_special_hit_points_and_armour_are_not_guessed():
    fixed, tied = bestiary(
        DRAKE | {"hp": {"special": "40 + 10 for each level"}, "ac": [{"special": "11 + the level"}]},
        DRAKE | {"hp": {"special": "half its summoner's"}},
    )
    assert "40 + 10 for each level" in said(fixed)
    assert "11 + the level" in said(fixed)
    assert "half its summoner's" in tied.error


def test_lair_actions_come_from_the_group_in_the_same_file():
    group = {"name": "Drakes", "lairActions": ["On 20:", {"type": "list", "items": ["Fog rolls in."]}]}
    (drake,) = bestiary(DRAKE | {"legendaryGroup": {"name": "Drakes"}}, legendaryGroup=[group])
    assert attacks(drake.document)["Lair action 1"] == {"lair": True}


def test_a_backup_gives_creatures_and_characters_from_every_shelf():
    hero = IMPROVED | {"Name": "Hero", "Player": "player", "InitiativeModifier": 2}
    backup = {
        "ImprovedInitiative.Creatures": '["a"]',
        "ImprovedInitiative.Creatures.a": json.dumps(IMPROVED),
        "Creatures.Creatures.b": IMPROVED | {"Name": "Twin"},
        "Creatures.c": "{broken",
        "PersistentCharacters.d": {"Name": "Hero", "CurrentHP": 3, "StatBlock": hero},
        "Spells.e": {"Name": "Sleep"},
    }
    reading = read_creatures(json.dumps(backup))
    drake, twin, broken, character = reading.creatures
    assert twin.document == drake.document | {"name": "Twin"}
    assert (broken.name, broken.document) == ("Creatures.c", None)
    holds(character.document, name="Hero", side="players", level=5, initiative_bonus=3, challenge=None)
    assert reading.warnings[0].text == "Sleep"
