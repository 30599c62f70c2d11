"""For systems with no death saves: a character at 0 is unconscious until it is healed."""

from domain.engine import triggers
from domain.engine.collector import EARLY, Condition, Source
from domain.engine.decision import Decision
from domain.engine.ruleset import COMMON_CONDITIONS, Dying
from domain.mechanics import damage, effects
from domain.model.state import CONCENTRATING, SURPRISED
from domain.rulesets.d20.dying import is_down

CONDITIONS = {
    "incapacitated": Condition("No actions or reactions.", incapacitates=True),
    "stunned": Condition("No actions or reactions.", incapacitates=True),
    "unconscious": Condition("No actions or reactions.", incapacitates=True),
    **COMMON_CONDITIONS,
}
DYING = Dying(("unconscious",))
HOLD_TO_MAXIMUM = triggers.CHANGED.do(
    lambda _, decision, who: damage.hold_to_maximum(decision, who, ""), order=EARLY
)


def follow_health(_: Source, decision: Decision, who: str) -> None:
    effects.keep(decision, who, "unconscious", "down", while_true=is_down(decision[who]), reason="healed")
    if decision.rules.hindrance(decision[who]) not in ("", SURPRISED):
        effects.end_named(decision, who, CONCENTRATING, "incapacitated")
