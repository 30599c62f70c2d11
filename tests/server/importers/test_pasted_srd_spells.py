"""Every spell of both SRDs is pasted, and held against the catalog, which was written by hand."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from domain.dice import expressions
from domain.engine.building import with_own_numbers
from domain.engine.entry_fields import definition
from domain.model import formulas
from domain.model.creatures import ABILITIES, Bonus, Creature, Node
from server import rules
from server.formats.importers.entries.reader import read_entry
from tests.support import srd_spells
from tests.support.public_data import needs_public_data

pytestmark = needs_public_data

FIFTH = rules.DEFAULT
HEAD = ("level", "school", "ritual", "takes", "casting_time", "range", "concentration", "duration")
AMOUNTS = ("damage", "heal", "temp-hit-points")

OTHER_HEADS = {
    "The catalog gives the effect's own end": "Chill Touch 2014, Color Spray 2014, Command 2014, Guiding "
    "Bolt, "
    "Shield, True Strike 2014",
    "The catalog keeps it going, to be used again": "Astral Projection 2014, Chromatic Orb 2024, "
    "Goodberry 2014, Prismatic Spray",
    "The catalog has the same time in other words": "Animal Messenger",
    "The catalog plays the attack that follows": "Produce Flame 2014, True Strike 2024",
}
OTHER_FACTS = {
    "Its growth is not read, and the warning quotes it": "Arcane Hand, Magic Weapon",
    "The damage type is a choice, and the warning quotes it": "Chromatic Orb 2024, Dragon's Breath 2024, "
    "Sorcerous Burst 2024",
    "The catalog leaves the save to the table": "Animal Messenger 2024, Hallow 2014",
    "The catalog repeats the save with a trigger": "Contagion 2024, Weird 2024",
}
"""By reason. A name with no year stands for both editions."""


def parts_of(entry):
    found = []
    formulas.changed(entry, lambda part: found.append(part) or part)
    return found


def terms(dice, kind=""):
    summed = Counter()
    for term in () if "@" in dice else expressions.of_type(dice, kind):
        summed[term.type, term.sides] += term.count if term.sides else term.number
    return {
        (kind, f"{count}d{sides}" if sides else count) for (kind, sides), count in summed.items() if count
    }


def facts_of(used):
    for field in ("times", "targets"):
        if (count := formulas.number(getattr(used, field) or 1)) > 1:
            yield field, count
    for part in parts_of(used):
        if isinstance(part, Bonus) and part.amount and not part.does:
            yield from (("bonus", scope, *term) for scope in part.to for term in terms(part.amount))
        if not isinstance(part, Node):
            continue
        if part.kind in AMOUNTS:
            yield from ((part.kind, *term) for term in terms(part.dice, part.damage_type))
        elif part.kind in ("attack", "save"):
            yield part.kind, part.ability
            if part.kind == "save" and any(node.kind == "damage" for node in part.then):
                yield "half", part.half
        elif part.condition in srd_spells.CONDITIONS:
            yield "condition", part.condition
            if part.repeat:
                yield "repeat", part.condition


def facts(entry):
    """What it rolls and lays with each option, at its own level and at three steps of growth."""
    found = set()
    for step, level in enumerate((1, *formulas.CANTRIP_LEVELS)):
        caster = Creature("", level=level, abilities=dict.fromkeys(ABILITIES, 16))
        own = with_own_numbers(entry, caster)
        for option in [variant.name for variant in own.options] or [""]:
            used = formulas.as_used(own, caster, slot=min(9, own.level + step), option=option)
            found |= {(step, *fact) for fact in facts_of(used)}
    return found


class Pasted(NamedTuple):
    name: str
    warnings: tuple
    head: set
    wrong: set
    missing: set
    does_something: bool


@cache
def pasted():
    found = []
    for edition in FIFTH.catalog.editions:
        for name, text in srd_spells.printed(edition).items():
            ours, warnings = read_entry(text)
            theirs = definition(FIFTH, "spells", name, edition)
            assert ours.name == name
            assert ours.left or not warnings or all("Not understood" not in one.message for one in warnings)
            theirs_used = formulas.as_used(theirs, Creature("")) if "@" in theirs.duration else theirs
            head = {
                (f, getattr(ours, f), getattr(theirs_used, f))
                for f in HEAD
                if getattr(ours, f) != getattr(theirs_used, f)
            }
            mine, right = facts(ours), facts(theirs)
            found.append(Pasted(f"{name} {edition}", warnings, head, mine - right, right - mine, bool(right)))
    return found


def named(exceptions):
    names = (name for listed in exceptions.values() for name in listed.split(", "))
    years = FIFTH.catalog.editions
    return {
        full for name in names for full in ([name] if name[-4:] in years else (f"{name} {y}" for y in years))
    }


def test_level_school_action_range_and_duration_are_the_catalogs():
    assert {one.name for one in pasted() if one.head} == named(OTHER_HEADS)


def test_no_die_save_or_count_is_read_that_the_catalog_lacks():
    assert {one.name for one in pasted() if one.wrong} == named(OTHER_FACTS)


def test_whatever_differs_from_the_catalog_has_a_warning():
    assert [one.name for one in pasted() if (one.wrong or one.missing) and not one.warnings] == []


def test_the_manual_gives_the_figures():
    rolling = [one for one in pasted() if one.does_something]
    same = sum(not (one.wrong or one.missing) for one in rolling)
    page = " ".join((Path(__file__).parents[3] / "docs" / "importing.md").read_text("utf-8").split())
    assert f"Of the {len(pasted())} spells of the two SRDs, {len(rolling)} have" in page
    assert f"Pasting gives {same} of those" in page
    assert f"the other {len(rolling) - same} each" in page
