"""Saving throws: cover, and the save that an attack calls for."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.dice import expressions
from domain.dice.expressions import Term
from domain.engine import modifiers
from domain.engine.collector import Declarations, Source
from domain.engine.modifiers import D20Test
from domain.engine.situation import Situation
from domain.model.state import SaveCall
from domain.rulesets.d20 import attack_rolls, defenses


def cover(_: Source, test: D20Test) -> Iterator[Term]:
    if test.ability == "dexterity" and test.call.cover:
        yield Term(number=defenses.COVER[test.call.cover], label=f"{test.call.cover} cover")


def with_bonuses(rules: Declarations, situation: Situation, dc: int) -> int:
    return dc + expressions.average(modifiers.SAVE_DC(rules, situation).terms)


def save_call(source: Source, call: SaveCall, situation: Situation, _: SaveCall) -> SaveCall:
    """Fill in the DC of the save or the check that an activity calls for."""
    creature = situation.attacker.creature
    dc = 8 + creature.proficiency_bonus + creature.modifier(attack_rolls.ability_of(source.rules, situation))
    return replace(call, dc=with_bonuses(source.rules, situation, dc if call.dc is None else call.dc))
