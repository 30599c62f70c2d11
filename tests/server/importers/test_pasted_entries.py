"""The text of a spell or a feature becomes an entry, and what is not understood gets a warning."""

from pathlib import Path

import pytest

from domain.engine.entry_fields import written_weapon
from domain.refusal import Refusal
from server import rules
from server.formats.importers.entries.reader import read_entry

SAMPLES = sorted((Path(__file__).parent / "entries").iterdir())
RIME_LASH = {
    "name": "Rime Lash",
    "level": 2,
    "school": "evocation",
    "takes": "bonus-action",
    "range": "60",
    "concentration": True,
    "duration": "1 minute",
    "nodes": [
        {
            "kind": "save",
            "ability": "constitution",
            "then": [
                {"kind": "damage", "dice": "3d6", "more": "1d6", "damage_type": "cold"},
                {"kind": "effect", "condition": "restrained", "repeat": True},
            ],
        }
    ],
}


def read(text, *more):
    entry, warnings = read_entry(text, *more)
    document = written_weapon(entry)
    document.pop("notes", None)
    return document, [warning.text or warning.message for warning in warnings]


def spell(body, kind="1st-level evocation", duration="Instantaneous"):
    return read(f"Test\n{kind}\nCasting Time: 1 action\nRange: 30 feet\nDuration: {duration}\n{body}")


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_each_layout_gives_the_same_spell(sample):
    assert read(sample.read_text("utf-8")) == (RIME_LASH, [])


@pytest.mark.parametrize("system", rules.ALL, ids=lambda system: system.name)
def test_every_rule_system_takes_a_pasted_spell(system):
    document, _ = read(SAMPLES[0].read_text("utf-8"), system)
    assert document["nodes"][0]["then"][0]["dice"] == "3d6"


def test_a_paste_that_lost_its_line_breaks_is_read_too():
    assert read(" ".join(SAMPLES[1].read_text("utf-8").split())) == (RIME_LASH, [])


def test_a_cantrip_grows_only_if_its_text_has_the_usual_steps():
    hit = "Make a melee spell attack. On a hit, the target takes 1d8 acid damage. "
    grows = (
        "The damage increases by 1d8 when you reach 5th level (2d8), 11th level (3d8), and 17th level (4d8)."
    )
    document, warnings = spell(hit + grows, "Conjuration cantrip")
    assert (document["nodes"][0]["then"][0]["more"], warnings) == ("1d8", [])
    for odd in (grows.replace("11th", "9th"), grows.replace("(4d8)", "(5d8)")):
        document, warnings = spell(hit + odd, "Conjuration cantrip")
        assert ("more" in document["nodes"][0]["then"][0], warnings) == (False, [odd])


@pytest.mark.parametrize(
    "sentence",
    [
        "If the target is wet, it takes 2d6 lightning damage instead.",
        "A creature that touches the ward takes 1d4 fire damage.",
        "Its allies must each pass a DC 12 test of nerve.",
        "While it sings, its foes are frightened.",
        "The target regains 1d4 hit points at the start of each of its turns.",
    ],
)
def test_a_sentence_that_is_not_understood_gives_a_warning_and_no_number(sentence):
    document, warnings = spell(sentence, duration="1 minute")
    assert ("nodes" in document, warnings, bool(document["left"])) == (False, [sentence], True)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("You hurl three shards. Make a ranged spell attack for each shard.", {"times": "3"}),
        ("Make two melee spell attacks.", {"times": "2"}),
        ("Two creatures of your choice must each make a Dex save.", {"targets": "2"}),
        (
            "You take 2 fire damage.",
            {"nodes": [{"kind": "damage", "dice": "2", "damage_type": "fire", "on_user": True}]},
        ),
        ("You gain a +2 bonus to AC.", {"affects": "self"}),
    ],
)
def test_counts_and_the_user_are_told_apart(body, expected):
    document, warnings = spell(body)
    assert ({name: document[name] for name in expected}, warnings) == (expected, [])


@pytest.mark.parametrize(
    "body",
    [
        "Make a ranged spell attack. On a hit, the target takes 2d6 fire damage twice.",
        "Make a ranged spell attack for each of your fingers.",
        "It must succeed on a Wisdom saving throw or be stunned for 1d4 rounds.",
        "You can direct the rays at the same target, for 1d4 more.",
        "a " * 2000,
    ],
    ids=lambda body: body[-30:],
)
def test_a_number_beside_what_is_understood_is_not_passed_over(body):
    assert len(spell(body)[1]) == 1


def test_growth_is_not_guessed_where_two_amounts_could_be_meant():
    both = "It must succeed on a Dexterity saving throw or take 2d6 fire damage and 1d6 cold damage. "
    document, warnings = spell(
        both + "At Higher Levels. The damage increases by 1d6 for each slot level above 1st."
    )
    assert ([node.get("more") for node in document["nodes"][0]["then"]], len(warnings)) == ([None, None], 1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Dig Deep\nAs a bonus action, you can regain hit points equal to 1d8 + your fighter level. Once "
            "you "
            "use this feature, you can't use it again until you finish a short or long rest.",
            {"takes": "bonus-action", "uses": "1", "rest": "short", "affects": "self"}
            | {"nodes": [{"kind": "heal", "dice": "1d8+@fighter", "on_user": True}]},
        ),
        (
            "Level 3: Ember Breath\nAs a Magic action, you exhale in a 15-foot Cone. Each creature there "
            "makes a "
            "Dexterity saving throw (DC 8 plus your Constitution modifier and Proficiency Bonus), taking "
            "2d6 Fire "
            "damage on a failed save or half as much damage on a successful one. The damage increases to "
            "3d6 at "
            "6th level and 4d6 at 11th level. You can use this feature a number of times equal to your "
            "Wisdom "
            "modifier (minimum of once), and you regain all expended uses when you finish a Long Rest.",
            {"ability": "constitution", "area": "15-foot cone", "uses": "@wis min 1"}
            | {"scale": {"dice": {"1": "2d6", "6": "3d6", "11": "4d6"}}}
            | {
                "nodes": [
                    {
                        "kind": "save",
                        "ability": "dexterity",
                        "then": [{"kind": "damage", "dice": "@dice", "damage_type": "fire"}],
                    }
                ]
            },
        ),
        (
            "Dread Stare (2/Day). One creature must succeed on a DC 14 Wisdom saving throw or be frightened "
            "for 1 minute.",
            {"uses": "2"}
            | {
                "nodes": [
                    {
                        "kind": "save",
                        "ability": "wisdom",
                        "dc": 14,
                        "half": False,
                        "then": [{"kind": "effect", "condition": "frightened", "duration": "1 minute"}],
                    }
                ]
            },
        ),
        (
            "Thick Hide\nYou gain a +1 bonus to AC.",
            {"bonuses": [{"amount": "1", "to": ["armor-class"]}]},
        ),
    ],
)
def test_a_feature_has_its_action_uses_and_dc_in_its_text(text, expected):
    document, warnings = read(text)
    assert document.pop("name") in text
    assert (document, warnings) == (expected, [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" \n", "no text"),
        ("x" * 30_000, "10,000 characters"),
        (SAMPLES[0].read_text("utf-8") * 2, "one at a time"),
    ],
    ids=["empty", "long", "two"],
)
def test_what_is_not_one_entry_is_refused(text, words):
    with pytest.raises(Refusal, match=words):
        read_entry(text)
