"""Stat blocks as PDFs, web pages and Markdown lay them out."""

import json
import re
import textwrap

import pytest

from server.formats.importers.formats import read_creatures
from tests.support.importing import HEAD, attacks, documents, holds, only, said, sample, texts

NAMES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
SCORES = (8, 15, 10, 3, 12, 7)
ROWS = [(name, score, f"{(score - 10) // 2:+}") for name, score in zip(NAMES, SCORES, strict=True)]
BITE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."


def each(form, joiner="\n", rows=ROWS):
    return joiner.join(form.format(*row) for row in rows)


@pytest.mark.parametrize(
    "table",
    [
        each("{0}\n{1} ({2})"),
        each("{0}\n\n{1}\n\n({2})\n"),
        each("{0}\n{1}\n{2}\n{2}"),
        each("{0} {1} ({2})", " "),
        each("{0}: {1}", ", "),
        each("{0}{1}({2})", ""),
        each("{0}") + "\n" + each("{1}") + "\n" + each("({2})"),
        each("{0}", "\t") + "\n" + each("{1}", "\t"),
        each("{0}", " ")
        + "\nScore "
        + each("{1}", " ")
        + "\nMod "
        + each("{2}", " ")
        + "\nSave "
        + each("{2}", " "),
        "\n".join(
            each("{0}", " ", rows) + "\n" + each("{1} ({2})", " ", rows) for rows in (ROWS[:3], ROWS[3:])
        ),
        "Ability Score Mod Save\n"
        + each("{0} {1} {2} {2}").replace("STR", "Strength").replace("DEX", "D ex"),
        each("{1} ({2})", " "),
        each("**{0}** {1} ({2})", " | "),
    ],
)
def test_ability_scores_are_read_in_any_layout(table):
    newt = only(f"{HEAD}{table}\nChallenge 1/8 (25 XP)")
    assert (tuple(newt.document["abilities"].values()), newt.warnings) == (SCORES, ())
    holds(newt.document, speed="20 ft.", challenge="1/8", saves=None)


def test_a_table_with_a_score_missing_gives_no_scores_and_stays_as_text():
    newt = only(f"{HEAD}STR DEX CON INT WIS CHA\n8 15 10 3 12")
    assert "abilities" not in newt.document
    assert "garbled" in said(newt)
    assert "8 15 10 3 12" in texts(newt.document)["The table of abilities"]


PASTES = {
    "labels above their values": "Newt\nTiny beast, unaligned\nArmor Class\n12\nHit Points\n7 (2d6)\n"
    "Speed\n20 ft.\n"
    f"Challenge\n1/8 (25 XP)\nProficiency Bonus\n+2\nActions\nBite\n{BITE}",
    "a site's own words": f"NEWT\nLegacy\n{HEAD[5:]}Challenge 1/8 (25 XP) Proficiency Bonus +2\n"
    f"ACTIONS\nBite: {BITE}\n"
    "Habitat: Swamp",
    "typed with colons": f"Name: Newt\nSize: Tiny\nType: beast\nAC: 12\nHP: 7 (2d6)\nCR: 1/8\n"
    f"Actions:\nBite. {BITE}",
    "one line of numbers": f"Newt\nTiny beast\nAC 12, HP 7 (2d6), Speed 20 ft., CR 1/8\nBite. {BITE}",
    "hit points first": f"Newt\nTiny beast\nHit Points 7\n(2d6)\nArmour Class 12\nChallenge ⅛\nBite. {BITE}",
    "broken labels": f"Newt\nTiny beast,\nunaligned\nArmor\nClass12\nHit\nPoints7 (2d6)\n"
    f"Challenge1/8\nActions\nBite.{BITE}",
    "no line breaks": f"{HEAD}STR DEX CON INT WIS CHA 8 15 10 3 12 7 Senses passive Perception 11 "
    f"Languages — "
    f"Challenge 1/8 (25 XP) Slick. It is hard to hold. Actions Bite. {BITE}".replace("\n", " "),
    "a note with links": "---\nname: Newt\ncssclasses: wide\n---\n# [[Bestiary|Newt]]\n![[newt.png]]\n"
    "> [!info] Stats\n> *Tiny [beast](beasts.md)*\n> **Armor Class:** 12\n"
    "> **Hit Points:** 7 (`2d6`)\n> **CR:** 1/8\n"
    f"## Actions\n#### Bite\n{BITE}\n^statblock",
    "a table of lines": "# Newt\n_Tiny beast_\n\n| | |\n|-|-|\n| **Armor Class** | 12 |\n"
    "| **Hit Points** | 7 (2d6) |\n"
    f"| **Challenge** | 1/8 |\n\n**Actions**\n\n- **Bite**: {BITE}",
    "a note with dice rollers": "```ad-statblock\ntitle: Newt\n![](newt.webp#token)\n*Tiny beast*\n\n"
    "- **Armor Class** 12\n- **Hit Points** `dice:2d6|noform|text(7)` (`2d6`)\n- **Saving Throws** ⏤\n"
    "- **Challenge** 1/8\n\n## Actions\n\n***Bite.*** *Melee Weapon Attack:* `dice: d20+4` (`+4`) to hit, "
    "reach 5 ft. *Hit:* `dice:1d6 + 2|avg` (`1d6 + 2`) piercing damage.\n```",
    "JSON with HTML in it": json.dumps(
        {
            "name": "Newt",
            "meta": "Tiny beast",
            "Armor Class": "12",
            "Hit Points": "7 (2d6)",
            "Challenge": "1/8",
        }
        | {"STR": "8", "STR_mod": "(-1)", "Actions": f"<p><em><strong>Bite.</strong></em> {BITE}</p>"}
    ),
    "HTML": "<h1>Newt</h1><p><em>Tiny beast</em></p><p><strong>Armor Class</strong> "
    "12<br><strong>Hit Points</strong>"
    f"&nbsp;7 (2d6)</p><p><b>Challenge</b> 1/8</p><h3>Actions</h3><p><em><strong>Bite.</strong></em> "
    f"{BITE}</p>",
}


@pytest.mark.parametrize("text", PASTES.values(), ids=PASTES)
def test_a_stat_block_is_read_in_any_of_the_usual_shapes(text):
    newt = only(text)
    holds(
        newt.document, name="Newt", size="Tiny", type="beast", armor_class=12, hit_dice="2d6", challenge="1/8"
    )
    assert attacks(newt.document) == {
        "Bite": {"to_hit": 4, "reach": 5, "damage": "1d6+2", "damage_type": "piercing"}
    }
    assert newt.warnings == ()


def test_several_stat_blocks_in_one_paste_are_each_read_and_a_bad_one_stops_none():
    broken = "Wisp\nTiny fey, neutral\nArmor Class 15\nSpeed 5 ft.\n"
    text = sample("pdf-2014.txt") + broken + HEAD.replace("Newt", "Giant Newt") + sample("pdf-2014.txt")
    first, wisp, newt, last = read_creatures(text).creatures
    assert first == last == only(sample("pdf-2014.txt"))
    assert (wisp.name, wisp.error, newt.name) == ("Wisp", "It has no hit points.", "Giant Newt")


@pytest.mark.parametrize("name", ["homebrewery-legacy.md", "homebrewery-v3.md"])
def test_a_whole_brew_gives_its_creatures_and_says_that_the_prose_is_left(name):
    block = sample(name)
    brew = f"```metadata\ntitle: Fens\n```\n<style>p {{}}</style>\n# The Fens\nMud lies deep.\n\n{block}\n"
    brew += "***Tactics.*** Drakes lurk.\n"
    brew += f"\\page\n{{{{pageNumber 2}}}}\n## Elders\n{block.replace('Fen D', 'Elder D')}"
    reading, drake = read_creatures(brew), only(block).document
    assert [creature.document for creature in reading.creatures] == [drake, drake | {"name": "Elder Drake"}]
    assert "Mud lies deep. Tactics. Drakes lurk." in reading.warnings[0].text


def test_text_around_a_lone_stat_block_is_kept():
    assert "Found under logs." in texts(only(f"Found under logs.\n\n{HEAD}").document).values()


def test_a_spell_list_stays_in_its_trait_and_the_next_trait_is_still_found():
    spells = "Spellcasting. The newt knows:\nCantrips (at will): light\n1st level (2 slots): sleep,\nshield\n"
    assert texts(only(f"{HEAD}Challenge 1\n{spells}Speed Burst. It darts off at a great pace.").document) == {
        "Spellcasting": "The newt knows:\nCantrips (at will): light\n1st level (2 slots): sleep, shield",
        "Speed Burst": "It darts off at a great pace.",
    }


def test_lair_actions_without_names_are_numbered():
    lair = "Lair Actions\nOn initiative count 20, one of these:\n"
    lair += "• Mud rises. Each creature must succeed on a DC 10\n"
    found = attacks(only(f"{HEAD}{lair}Strength saving throw or be restrained.\n• Fog rolls in.").document)
    assert [(name, a["lair"], "save" in a) for name, a in found.items()] == [
        ("Lair action 1", True, True),
        ("Lair action 2", True, False),
    ]


@pytest.mark.parametrize("marks", ["", "**"])
def test_markup_stays_text(marks):
    name, script = "<img src=x onerror=alert(1)>", "<script>alert(1)</script>"
    found = documents(f"{name}{HEAD[4:]}Challenge 1\n{marks}Sly.{marks} It says {script}.")
    assert texts(found[name]) == {"Sly": f"It says {script}."}


@pytest.mark.parametrize("name", ["pdf-2014.txt", "web-2024.txt"])
def test_the_width_of_the_column_changes_nothing(name):
    paragraphs = re.sub(r"(?<=[a-z,+])\n(?=[a-z\d]|Sunken|Dexterity)", " ", sample(name)).split("\n")
    expected = only("\n".join(paragraphs))
    for width in range(34, 70, 3):
        assert only("\n".join(textwrap.fill(line, width) for line in paragraphs)) == expected, width


def test_an_object_with_an_armour_class_in_an_action_is_no_creature():
    net = "Actions\nNet. The newt throws a net, which can be cut (the net has\nAC 10, HP 5) by a friend."
    assert list(texts(only(HEAD + net).document)) == ["Net"]
