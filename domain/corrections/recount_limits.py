"""What a recount of health cannot play again: a change of form, and what damage or a fall set off."""

from collections.abc import Iterable, Sequence

from domain.corrections import later_play
from domain.corrections.action_outcome import of_kind
from domain.corrections.health_ledger import Ledger, Posting
from domain.engine import bonuses
from domain.engine.decision import Decision
from domain.model import events as e
from domain.model.creatures import FORM
from domain.model.state import Recount


def changes_of_health(postings: Iterable[Posting]) -> list[e.Event]:
    """The postings' events, but for payments and for effects that leave the maximum alone."""
    return [
        event
        for event in (posting.event for posting in postings)
        if isinstance(event, e.DamageTaken | e.HealingReceived)
        or (isinstance(event, e.NumberSet) and not event.name)
        or (isinstance(event, e.EffectAdded) and any(map(bonuses.is_boon, event.effect.bonuses)))
    ]


def require_one_form(decision: Decision, who: str, recount: Recount, events: Iterable[e.Event]) -> None:
    if any(edit.field == FORM for edit in of_kind(e.CreatureEdited, events)):
        later_play.refuse(recount.action, f"{decision[who].name}'s hit points go through a change of form.")


def require_same_triggers(decision: Decision, who: str, recount: Recount, dealer: str) -> None:
    """What the old damage set off stands, so it must not depend on the amount."""
    then = decision.history.before(decision.history.moment(recount.action)).combatants
    for one, at in ((then.get(who), ("damaged", "unharmed")), (then.get(dealer), ("deals-damage",))):
        held = later_play.triggers_of(one, *at) if one else []
        ended = one and one.id == who and any("damaged" in effect.until for effect in one.effects)
        if one and ("@damage" in repr(held) or (not recount.damage and (held or ended))):
            later_play.refuse(recount.action, f"That damage set off something of {one.name}'s.")


def falls_anew(
    decision: Decision,
    ledger: Ledger,
    recount: Recount,
    old: list[Posting],
    new: list[Posting],
    postings: Sequence[Posting],
    *,
    replaces: bool,
) -> bool:
    """Whether new damage fells one whom a rule may keep up. Any other change in such a fall is refused.

    A fall that the corrected action brought goes with all that it set off, if its damage is withdrawn.
    """
    bearers = (ledger.start.combatants[ledger.who], decision[ledger.who])
    may_stay_up = any(
        later_play.triggers_of(one, "falling") or any("falling" in x.on for x in one.creature.repertoire)
        for one in bearers
    )
    if old == new or not (may_stay_up or any(later_play.triggers_of(one, "dies") for one in bearers)):
        return False
    undone, added = [one for one in old if one not in new], [one for one in new if one not in old]
    is_own = all(recount.action in one.actions for one in (*undone, *added))
    is_latest = not added or (added == postings[-1:] and recount.damage is not None)
    if not (is_own and is_latest) or (replaces and (may_stay_up or not added)):
        later_play.refuse(recount.action, f"That changes how {bearers[1].name} drops to 0 hit points.")
    return bool(added) and may_stay_up
