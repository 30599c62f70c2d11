"""What follows from the fields that were typed in a form, so that no other part of a stat block goes stale.

A form lists them under `was`, each with its earlier value. A field that was typed is never changed. A file
has no `was`, so it means just what it says.
"""

import re
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from domain import fields, limits
from domain.base import Document
from domain.dice import expressions
from domain.dice.expressions import Term
from domain.engine.attack_texts import OTHER_DICE, parts_of, restated
from domain.engine.vocabulary import EXPERIENCE
from domain.model.creatures import Creature, Weapon, usual_hit_points

WAS = "was"
LEADING = {"challenge", "hit_points", "hit_dice"}
"""The fields of a creature that others follow."""


def split(value: Any) -> tuple[Any, Document]:
    """The document without its `was`, and that."""
    if not isinstance(value, dict) or WAS not in value:
        return value, {}
    if not isinstance(was := value[WAS], dict):
        with fields.inside(WAS):
            raise fields.expected("a map of fields", was)
    return {key: entry for key, entry in value.items() if key != WAS}, {k: was[k] for k in was if k != WAS}


def creature_after(before: Creature, after: Creature, typed: Collection[str]) -> Creature:
    if after.challenge != before.challenge and after.experience is not None and "experience" not in typed:
        after = replace(after, experience=EXPERIENCE.get(after.challenge))
    if not (before.hit_dice and after.hit_dice and after.hit_points):
        return after
    if after.hit_points != before.hit_points and "hit_dice" not in typed:
        return replace(after, hit_dice=_dice_for(after, after.hit_points))
    was_average = before.hit_points == usual_hit_points(replace(before, hit_points=None))
    if after.hit_dice != before.hit_dice and was_average and "hit_points" not in typed:
        return replace(after, hit_points=usual_hit_points(replace(after, hit_points=None)))
    return after


def _dice_for(creature: Creature, hit_points: int) -> str:
    """Dice of the same size, each with the Constitution modifier, whose average is just so many."""
    sides = next((term.sides for term in expressions.parse(creature.hit_dice) if term.sides), 0)
    if not sides:
        return str(hit_points)
    each = max(1, (sides + 1) / 2 + creature.modifier("constitution"))
    dice = Term(min(limits.DICE, max(1, round(hit_points / each))), sides)
    return expressions.written((dice, Term(number=hit_points - expressions.average((dice,)))))


def weapon_after(before: Weapon, after: Weapon, typed: Collection[str]) -> Weapon:
    is_complete = after.has_complete_damage if "complete_damage" in typed else _is_complete(before, after)
    after = _with_one_type(before, after)
    others = {
        name: _with_number(dice, _number(before.damage), _number(after.damage))
        for name, dice in after.fields.items()
        if name in OTHER_DICE and name not in typed
    }
    # The field is left out where a file would mean the same without it.
    stated = None if is_complete == (after.to_hit is not None) else is_complete
    after = replace(after, fields=after.fields | others, complete_damage=stated)
    return after if "notes" in typed else replace(after, notes=restated(before, after)[: limits.NOTES])


def _is_complete(before: Weapon, after: Weapon) -> bool:
    """Damage typed with a number is a sheet's total. A to-hit, typed or cleared, changes no damage."""
    is_from_stat_block = before.damage and before.to_hit is not None and before.has_complete_damage
    if after.damage == before.damage or is_from_stat_block:
        return before.has_complete_damage
    return any(not term.sides for part in parts_of(after.damage)[:1] for term in part)


def _number(dice: str) -> int:
    return sum(term.number for part in parts_of(dice)[:1] for term in part)


def _with_number(dice: str, old: int, new: int) -> str:
    """The dice for two hands, and the like, have the same bonus as the usual ones if they had before."""
    if old == new or _number(dice) != old:
        return dice
    first, *others = parts_of(dice)
    parts = [(*first, Term(number=new - old)), *others]
    return " + ".join(f"{expressions.written(part)} {part[0].type}".strip() for part in parts)


def _with_one_type(before: Weapon, after: Weapon) -> Weapon:
    """The damage type is that of the first part, even where the dice name it."""
    named = next((part[0].type for part in parts_of(after.damage)), "")
    if not named or after.damage_type in ("", named):
        return after
    if after.damage_type == before.damage_type:
        return after if after.damage == before.damage else replace(after, damage_type=named)

    def retyped(dice: str) -> str:
        return re.sub(rf"(?<![a-z]){named}\b", after.damage_type, dice, flags=re.IGNORECASE)

    others = {name: retyped(dice) for name, dice in after.fields.items() if name in OTHER_DICE}
    return replace(after, damage=retyped(after.damage), fields=after.fields | others)
