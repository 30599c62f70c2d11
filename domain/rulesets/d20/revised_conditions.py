"""The conditions that SRD 5.2.1 changes."""

import dataclasses
from collections.abc import Mapping
from functools import partial
from typing import Any

from domain.dice.expressions import Term
from domain.engine import triggers
from domain.engine.collector import BASE, LATE, Condition, Rule, Source
from domain.engine.modifiers import ATTACK, CHECK, INITIATIVE, RESISTANCES, SAVE
from domain.engine.situation import Situation
from domain.mechanics import effects
from domain.model.state import CONCENTRATING, SURPRISED
from domain.rulesets.d20 import concentration, conditions
from domain.rulesets.d20.editions import REVISED

_HIGHEST_CONCENTRATION_DC = 30
_SLOW_TO_START = INITIATIVE.add("disadvantage")


def _weariness(source: Source, _: object) -> list[Term]:
    """Secret levels are a term of their own, so that the players' share of the roll can leave them out."""
    levels = (
        (hidden, sum(e.levels for e in source.effects if e.secret == hidden)) for hidden in (False, True)
    )
    return [Term(number=-2 * level, label="Exhaustion", secret=hidden) for hidden, level in levels]


def _held_by_another(source: Source, situation: Situation) -> list[str]:
    """A grapple whose source is not known is taken to be the target's."""
    holders = {effect.source for effect in source.effects}
    return ["disadvantage"] * (bool(situation.target.id) and holders.isdisjoint(("", situation.target.id)))


def _with(name: str, *more: Rule, **changes: Any) -> Condition:
    original = conditions.CONDITIONS[name]
    return dataclasses.replace(original, **{"rules": (*original.rules, *more), **changes})


_REVISED = {
    "exhaustion": _with(
        "exhaustion",
        about="Each level takes 2 from its d20 rolls. At level 6, death.",
        rules=(
            *(hook.add(_weariness, order=1) for hook in (ATTACK, SAVE, CHECK)),
            triggers.CHANGED.do(conditions.wear_out, order=BASE),
            triggers.LONG_REST.do(conditions.recover_a_level),
        ),
    ),
    "grappled": _with(
        "grappled",
        ATTACK.add(_held_by_another),
        about="Cannot move. Its attacks on any but the grappler have disadvantage.",
    ),
    **{
        name: _with(name, _SLOW_TO_START) for name in ("incapacitated", "paralyzed", "stunned", "unconscious")
    },
    "invisible": _with("invisible", INITIATIVE.add("advantage")),
    "petrified": _with(
        "petrified",
        about="Helpless, resists all damage, and cannot be poisoned.",
        rules=(*conditions.HELPLESS, RESISTANCES.add("resistance"), _SLOW_TO_START),
    ),
    SURPRISED: Condition(
        "Disadvantage on initiative.",
        (
            _SLOW_TO_START,
            triggers.TURN_STARTED.do(
                lambda _, decision, who: effects.end_named(decision, who, SURPRISED, "expired")
            ),
        ),
        fleeting=True,
    ),
    CONCENTRATING: _with(
        CONCENTRATING,
        rules=(
            triggers.DAMAGED.do(partial(concentration.check, most=_HIGHEST_CONCENTRATION_DC), order=LATE),
        ),
    ),
}

BOTH_EDITIONS: Mapping[str, Condition] = conditions.CONDITIONS | {
    name: dataclasses.replace(conditions.CONDITIONS[name], editions={REVISED: revised})
    for name, revised in _REVISED.items()
}
