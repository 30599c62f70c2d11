"""The classes' numbers, level by level, against the tables in the SRD's own files."""

import re
from functools import cache

import pytest

from domain.model.activities import every_node
from domain.model.formulas import as_used
from domain.names import fold
from tests.support.characters import EDITIONS, FIFTH, entry, made, most
from tests.support.public_data import PUBLIC, needs_public_data

pytestmark = needs_public_data
CLASSES = list(FIFTH.catalog.named("classes"))
each_class = pytest.mark.parametrize("name", CLASSES)
each_edition = pytest.mark.parametrize("edition", EDITIONS)


@cache
def chapter(name, edition):
    if edition == "2024":
        return (PUBLIC / "srd/classes.md").read_text().split(f"\n## {name.title()}\n")[1].split("\n## ")[0]
    text = (PUBLIC / "srd/SRD5.1-CCBY4.0License-TT.txt").read_text()
    return re.split(rf"\n{name.title()}\s+Class Features", text)[1].split("\nClass Features")[0]


def table(name, edition):
    """The twenty rows of a class's table, each as its words."""
    text = chapter(name, edition)
    if edition == "2024":
        rows = [re.sub(r"<[^>]+>", " ", row) for row in re.findall(r"<tr>(.*?)</tr>", text, re.DOTALL)]
    else:
        rows = text.splitlines()
    found = [row.replace("—", "-").split() for row in rows if re.match(r"\s*\d+(st|nd|rd|th)?\s+\+\d", row)]
    assert len(found) == 20
    return found


def numbers(words):
    return [int(re.sub(r"\D", "", word) or 0) for word in words]


def by_level(name, edition):
    return [(made({name: level}, edition), row) for level, row in enumerate(table(name, edition), 1)]


def dice(creature, feature):
    nodes = every_node(as_used(entry(creature, feature), creature).nodes)
    return next(node.dice for node in nodes if node.dice)


@each_edition
@each_class
def test_proficiency_and_slots_are_those_of_the_class_table(name, edition):
    columns = {"paladin": 5, "ranger": 5} | dict.fromkeys(
        ("bard", "cleric", "druid", "sorcerer", "wizard"), 9
    )
    for creature, row in by_level(name, edition):
        slots = numbers(row[-columns[name] :]) if name in columns else []
        assert (creature.proficiency_bonus, list(creature.spell_slots)) == (
            int(row[1]),
            [n for n in slots if n],
        )


@each_edition
@each_class
def test_saves_hit_dice_and_the_casting_ability_are_those_of_the_class(name, edition):
    text, creature = (
        " ".join(re.sub(r"<[^>]+>", " ", chapter(name, edition)).split()),
        made({name: 2}, edition),
    )
    saves = re.search(r"Saving ?Throw(?:s: ?| Proficiencies )(\w+)(?:, ?| and )(\w+)", text).groups()
    die = re.search(r"Hit (?:Dice: ?1d|Point Die D)(\d+)", text)[1]
    ability = re.search(r"(Intelligence|Wisdom|Charisma) is (?:your|the) spellcasting ability", text)
    assert set(creature.saves) == {save.lower() for save in saves}
    assert dice(creature, "Hit Dice") == f"1d{die}+2"
    assert creature.spell_ability == (ability[1].lower() if ability else "")


@each_edition
@each_class
def test_attacks_grow_where_the_table_says(name, edition):
    attacks = 1
    for creature, row in by_level(name, edition):
        attacks += "Extra Attack" in " ".join(row)
        assert creature.attacks_per_action == attacks


def rage_bonus(creature):
    return entry(creature, "Rage").nodes[-1].bonuses[0].amount


def inspiration_die(creature):
    return entry(creature, "Bardic Inspiration").nodes[0].actions[0].nodes[0].bonuses[0].amount[1:]


COLUMNS = [
    ("barbarian", "2014", -2, lambda creature: most(creature, "rage")),
    ("barbarian", "2014", -1, rage_bonus),
    ("barbarian", "2024", -3, lambda creature: most(creature, "rage")),
    ("barbarian", "2024", -2, rage_bonus),
    ("bard", "2024", -12, inspiration_die),
    ("cleric", "2024", -12, lambda creature: most(creature, "channel_divinity")),
    ("druid", "2024", -12, lambda creature: most(creature, "wild_shape")),
    ("fighter", "2024", -2, lambda creature: most(creature, "second_wind")),
    ("monk", "2014", 2, lambda creature: creature.weapon("Unarmed Strike").damage),
    ("monk", "2014", 3, lambda creature: most(creature, "ki")),
    ("paladin", "2024", -7, lambda creature: most(creature, "channel_divinity")),
    ("ranger", "2024", -7, lambda creature: most(creature, "hunters_mark")),
    ("rogue", "2014", 2, lambda creature: dice(creature, "Sneak Attack")),
    ("rogue", "2024", -1, lambda creature: dice(creature, "Sneak Attack")),
    ("sorcerer", "2014", 2, lambda creature: most(creature, "sorcery_points")),
    ("sorcerer", "2024", -12, lambda creature: most(creature, "sorcery_points")),
    ("warlock", "2014", -3, lambda creature: creature.pact_slots),
    ("warlock", "2014", -2, lambda creature: creature.pact_level),
    ("warlock", "2024", -2, lambda creature: creature.pact_slots),
    ("warlock", "2024", -1, lambda creature: creature.pact_level),
]


@pytest.mark.parametrize(("name", "edition", "column", "value"), COLUMNS)
def test_uses_and_dice_are_those_of_the_class_table(name, edition, column, value):
    rows = by_level(name, edition)
    assert numbers(str(value(creature)) for creature, _ in rows) == numbers(row[column] for _, row in rows)


def test_the_revised_monks_die_and_focus_are_those_of_its_table():
    for creature, row in by_level("monk", "2024"):
        die, focus = re.search(r"(1d\d+) (\S+)", " ".join(row)).groups()
        assert (creature.weapon("Unarmed Strike").damage, [most(creature, "focus")]) == (
            die,
            numbers([focus]),
        )


def given_at(name, edition):
    """The level at which the class gives each of its features, and whether that is a subclass's."""
    features = (one for one in FIFTH.catalog.listed("features", edition) if name in one.get("at", ()))
    return {fold(one["name"]): (int(one["at"][name]), "subclass" in one) for one in features}


PARTS_OF_OTHERS = {
    "2014": {"turn undead", "flurry of blows", "patient defense", "step of the wind", "convert slot"}
    | {"return missile"},
    "2024": {"turn undead", "flurry of blows", "patient defense", "step of the wind", "convert slot"}
    | {"divine spark", "divine sense", "resurgent slot", "nature magician", "redirect attack"},
}
"""Entries that the SRD lists under another heading. Restoring Touch has Lay on Hands' cure for poison too."""


@each_class
def test_a_revised_feature_comes_at_the_level_of_its_heading(name):
    headings = re.findall(r"#### Level (\d+): (.+)", chapter(name, "2024"))
    listed = {fold(title): int(level) for level, title in reversed(headings)}
    exempt = PARTS_OF_OTHERS["2024"] | {"restoring touch"}
    given = {
        feature: level for feature, (level, _) in given_at(name, "2024").items() if feature not in exempt
    }
    assert given == {feature: listed.get(feature) for feature in given}


@each_class
def test_an_original_feature_comes_in_the_row_that_first_names_it(name):
    rows = [re.sub(r"\W", "", "".join(row).lower()) for row in table(name, "2014")]
    # The file breaks these names over two lines, or leaves them out of its table.
    exempt = PARTS_OF_OTHERS["2014"] | {"restoring touch", "relentless rage"}
    given = {
        f: level
        for f, (level, of_subclass) in given_at(name, "2014").items()
        if not of_subclass and f not in exempt
    }
    first = {
        f: next((n for n, row in enumerate(rows, 1) if re.sub(r"\W", "", f) in row), None) for f in given
    }
    assert given == first
