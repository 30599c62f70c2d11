"""What bonuses add to a turn, or take from it: attacks, actions and reactions."""

from domain.engine import bonuses
from domain.engine.bonuses import Borne, doing
from domain.engine.decision import Decision
from domain.engine.predicates import About
from domain.mechanics import once
from domain.model.creatures import Scope
from domain.model.events import ActionSpent, RemarkMade


def _of(decision: Decision, who: str, scope: Scope) -> list[Borne]:
    return bonuses.applying(About(decision.rules, decision.fight, decision[who]), scope)


def attacks_in_action(decision: Decision, who: str) -> int:
    found = _of(decision, who, "attacks")
    count = decision[who].creature.attacks_per_action
    if not found:
        return count
    once.use_up(decision, found)
    return max(1, min([count + bonuses.total(found), *(borne.number for borne in doing(found, "at-most"))]))


def take_spare(decision: Decision, who: str, what: str) -> Borne | None:
    """Spend a further action or reaction that a bonus gives on each turn, if one is left."""
    found = _of(decision, who, "actions" if what == "action" else "reactions")
    for borne in (*doing(found, ""), *doing(found, "one-attack")):
        name = f"{what} from {borne.bonus.name}"
        used = decision.fight.spent_this_turn.count((who, name))
        if used < borne.number:
            decision.emit(ActionSpent(who, name, for_this_turn=True))
            if what == "action":
                decision.emit(RemarkMade(who, f"takes an extra {name}.", flag=borne.has_secret_name))
            once.use_up(decision, [borne] * (used + 1 == borne.number))
            return borne
    return None


def either(decision: Decision, who: str) -> Borne | None:
    """The bonus that leaves its bearer an action or a bonus action, but not both."""
    return next(iter(doing(_of(decision, who, "actions"), "either")), None)
