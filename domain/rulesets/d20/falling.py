"""For systems with no death saves: a character at 0 is unconscious until it is healed."""

from domain.engine.decision import Decision
from domain.engine.ruleset import COMMON_CONDITIONS, Condition, Dying
from domain.engine.situation import IncomingDamage
from domain.mechanics import effects
from domain.model.events import DamageTaken
from domain.model.state import CONCENTRATING, SURPRISED

CONDITIONS = {
    "incapacitated": Condition("No actions or reactions.", incapacitates=True),
    "stunned": Condition("No actions or reactions.", incapacitates=True),
    "unconscious": Condition("No actions or reactions.", incapacitates=True),
    **COMMON_CONDITIONS,
}
DYING = Dying(("unconscious",))


def after_change(decision: Decision, who: str) -> None:
    combatant = decision[who]
    down = combatant.hit_points == 0 and not combatant.defeated
    effects.keep(decision, who, "unconscious", "down", while_true=down, reason="healed")
    if decision.rules.hindrance(decision[who]) not in ("", SURPRISED):
        effects.end_named(decision, who, CONCENTRATING, "incapacitated")


def after_damage(decision: Decision, _: IncomingDamage, taken: DamageTaken) -> None:
    decision.rules.after_change(decision, taken.who)
