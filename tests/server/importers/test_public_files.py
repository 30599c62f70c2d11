"""Real files that DMs bring."""

import csv

import pytest

from server.formats.importers.formats import read_creatures
from tests.support.importing import attacks, documents, holds, texts
from tests.support.public_data import PUBLIC, needs_public_data

pytestmark = needs_public_data


def blow(to_hit, damage, kind, **more):
    return {"to_hit": to_hit, "damage": damage, "damage_type": kind} | more


def breath(damage, kind, ability, dc, **more):
    return {
        "damage": damage,
        "damage_type": kind,
        "save": {"ability": ability, "dc": dc, "half": True},
    } | more


GOBLIN = (
    ("Goblin", 15, 7, "1/4", (8, 14, 10, 10, 8, 8)),
    {
        "Scimitar": blow(4, "1d6+2", "slashing", reach=5),
        "Shortbow": blow(4, "1d6+2", "piercing", range="80/320"),
    },
)
CENTAUR = (
    ("Centaur", 12, 45, "2", (18, 14, 14, 9, 13, 11)),
    {
        "Pike": blow(6, "1d10+4", "piercing", reach=10),
        "Longbow": blow(4, "1d8+2", "piercing", range="150/600"),
    },
)
FILES = {
    "text/2014-goblin-glued-labels.txt": GOBLIN,
    "text/2014-bugbear.txt": (
        ("Bugbear", 16, 27, "1", (15, 14, 13, 8, 11, 9)),
        {"Javelin": blow(4, "2d6+2", "piercing", reach=5, range="30/120", ranged_damage="1d6+2")},
    ),
    "text/2014-ghost.txt": (
        ("Ghost", 11, 45, "4", (7, 13, 10, 10, 12, 17)),
        {"Withering Touch": blow(5, "4d6+3", "necrotic"), "Possession": {"recharge": 6}},
    ),
    "text/2024-air-elemental.txt": (
        ("Air Elemental", 15, 90, "5", (14, 20, 14, 6, 10, 6)),
        {
            "Thunderous Slam": blow(8, "2d8+5", "thunder", reach=10),
            "Whirlwind": {"damage": "4d10+2", "recharge": 4},
        },
    ),
    "text/2024-ankheg.txt": (
        ("Ankheg", 14, 45, "2", (17, 11, 14, 1, 13, 6)),
        {
            "Bite": blow(5, "2d6+3 slashing + 1d6 acid", "slashing"),
            "Acid Spray": breath("4d6", "acid", "dexterity", 12, recharge=6),
        },
    ),
    "markdown/centaur-legacy.md": CENTAUR,
    "markdown/centaur-v3.md": CENTAUR,
    "markdown/goblin-warrior-no-hit-label.md": (
        ("Goblin Warrior", 15, 10, "1/4", (8, 15, 10, 10, 8, 8)),
        {"Scimitar": blow(4, "1d6+2", "slashing", advantage_damage="1d6+2+1d4")},
    ),
    "markdown/sphinx-of-wonder-2024.md": (
        ("Sphinx of Wonder", 13, 24, "1", (6, 17, 13, 15, 12, 11)),
        {"Rend": blow(5, "1d4+3 slashing + 2d6 radiant", "slashing"), "Burst of Ingenuity": {"uses": 2}},
    ),
    "csv/dm-sheet-srd-rows.csv": (
        ("Guard", 16, 11, "1/8", ()),
        {"Attack 1": {"damage": "1d6+1", "to_hit": None}},
    ),
    "csv/srd51-summary.csv": (("Acolyte", 10, 9, "1/4", ()), {}),
    "5etools/srd51-tagged-subset.json": GOBLIN,
    "improved-initiative/single-goblin.json": GOBLIN,
    "improved-initiative/sample_players.json": (("Gregorr", 17, 12, None, (16, 9, 15, 11, 13, 14)), {}),
    "improved-initiative/backup-current-trimmed.json": (
        ("Aboleth", 17, 135, "10", (21, 9, 15, 18, 15, 18)),
        {"Tail Swipe": blow(9, "3d6+5", "bludgeoning", legendary=1), "Enslave": {"uses": 3}},
    ),
    "improved-initiative/backup-legacy.json": (
        ("Adult White Dragon", 18, 200, "13", (22, 10, 22, 8, 12, 12)),
        {"Cold Breath": breath("12d8", "cold", "constitution", 19, recharge=5)},
    ),
}


def read(name):
    return documents((PUBLIC / "imports" / name).read_bytes())


def test_every_file_is_checked_here():
    assert {file.relative_to(PUBLIC / "imports").as_posix() for file in PUBLIC.glob("imports/*/*")} == set(
        FILES
    )


@pytest.mark.parametrize("file", FILES)
def test_a_file_converts_with_the_right_values(file):
    (name, armor_class, hit_points, challenge, scores), expected = FILES[file]
    found = read(file)
    assert all(found.values())
    holds(found[name], armor_class=armor_class, hit_points=hit_points, challenge=challenge)
    assert tuple(found[name].get("abilities", {}).values()) == scores
    for attack, values in expected.items():
        holds(attacks(found[name])[attack], **values)


def test_wrapped_lines_and_hyphenated_words_are_made_whole():
    ghost = read("text/2014-ghost.txt")["Ghost"]
    assert ghost["resistances"][3:5] == ["thunder", "bludgeoning (nonmagical)"]
    assert (len(ghost["condition_immunities"]), ghost["immunities"]) == (9, ["cold", "necrotic", "poison"])
    assert list(texts(ghost)) == ["Ethereal Sight", "Incorporeal Movement", "Etherealness"]
    assert ghost["attacks"][1]["notes"].startswith("Each non-undead creature within 60 feet")
    assert "Grappled condition" in read("text/2024-ankheg.txt")["Ankheg"]["attacks"][0]["notes"]


def test_every_row_of_the_summary_keeps_its_numbers():
    file = PUBLIC / "imports/csv/srd51-summary.csv"
    rows = csv.DictReader(file.read_text(encoding="utf-8").splitlines())
    found = [creature.document for creature in read_creatures(file.read_bytes()).creatures]
    assert [(d["name"], d["hit_points"], d["armor_class"]) for d in found] == [
        (row["name"], int(row["hp"]), int(row["armor"])) for row in rows
    ]
    holds(found[0], type="aberration", alignment="lawful evil", speed="10 ft.", experience=5900)


def test_5etools_gives_the_usual_armour_class_spells_and_qualified_immunities():
    found = read("5etools/srd51-tagged-subset.json")
    assert (len(found), found["Mage"]["armor_class"], found["Werewolf"]["armor_class"]) == (8, 12, 11)
    assert "fire bolt" in texts(found["Mage"])["Spellcasting"]
    assert "slashing (nonmagical, not silvered)" in found["Werewolf"]["immunities"]
    holds(attacks(found["Guard"])["Spear"], two_handed_damage="1d8+1")
    assert "{@" not in str(found)


def test_improved_initiatives_players_are_characters():
    found = read("improved-initiative/sample_players.json").values()
    assert [(document["side"], document["level"]) for document in found] == [("players", 1)] * 4
