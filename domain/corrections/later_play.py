"""What has happened since an action. A correction is refused where a rule would have played that otherwise.

Later attacks and saves were the table's own, and stand. But a trigger that did or did not fire, a change of
form and a fall that something could prevent were the rules' doing, and cannot be played again.
"""

from collections.abc import Iterable, Iterator
from typing import NoReturn

from domain.corrections.action_outcome import outcome_at
from domain.engine.decision import Decision
from domain.model import events as e
from domain.model.creatures import Trigger
from domain.model.history import Moment
from domain.model.state import Combatant, Effect
from domain.refusal import Refusal
from domain.slicing import yielding


def refuse(action: int, why: str) -> NoReturn:
    message = f"{why} That cannot be worked out again. Undo goes back to before line {action}."
    raise Refusal("not-allowed", message, remedy=f"undo --line {action}")


def since(decision: Decision, action: int) -> list[Moment]:
    """The standing actions that followed this one, and are no part of it."""
    history = decision.history
    if not isinstance(later := history.derived.get((since, action)), list):
        own = {logged.line for logged in outcome_at(history, action, decision.rules).log}
        after = history.standing.head.since(history.moment(action))
        later = history.derived[since, action] = [one for one in after if one.action.number not in own]
    return later


def events_since(decision: Decision, action: int) -> Iterator[e.Event]:
    return (event for moment in yielding(since(decision, action)) for event in moment.action.events)


def _moments(event: e.Event, who: str, source: str) -> Iterator[str]:
    """The moments that an event may have been for the bearer of an effect."""
    match event:
        case e.TurnStarted() | e.TurnEnded():
            edge = "turn-start" if isinstance(event, e.TurnStarted) else "turn-end"
            yield edge if who in event.who else f"other-{edge}"
            yield f"source-{edge}" * (source in event.who)
        case e.AttackDeclared() if who in (event.attacker, event.target):
            yield from ("attacks", "hit", "miss") if who == event.attacker else ("attacked", "is-hit")
        case e.DamageTaken() if who in (event.who, event.source):
            yield from ("damaged", "falling") if who == event.who else ("deals-damage", "fells")
        case e.WeaponUsed() if who == event.who and event.entry and event.entry.is_spell:
            yield "casts"
        case e.HealingReceived() | e.RemarkMade() if who == event.who:
            yield "healed"
        case e.SaveRolled() if who == event.who:
            yield "saved"


def triggers_of(bearer: Combatant, *moments: str) -> list[Trigger]:
    """Those of its features and its effects at these moments or, with none, at any."""
    features = (entry.triggers for entry in bearer.creature.repertoire if entry.feature)
    held = (*features, *(effect.triggers for effect in bearer.effects))
    return [trigger for some in held for trigger in some if not moments or trigger.on in moments]


def _acts_at(bearer: Combatant, effect: Effect) -> set[str]:
    """The moments of the effect's own triggers, and of those of its bearer that it could hold back.

    A recount goes by amounts as they were taken, so an effect that changes those acts on each.
    """
    scopes = {scope for bonus in effect.bonuses for scope in bonus.to}
    stops_healing = "healing-taken" in scopes
    tested = (
        trigger
        for trigger in triggers_of(bearer)
        if effect.name in " ".join(trigger.when) or (stops_healing and trigger.on == "turn-start")
    )
    amounts = [*["damaged"] * ("damage-taken" in scopes), *["healed"] * stops_healing]
    return {*(trigger.on for trigger in (*effect.triggers, *tested)), *amounts}


def _ends_at(effect: Effect) -> set[str]:
    scopes = (scope for bonus in effect.bonuses for scope in bonus.to) if effect.once else ()
    used = {"attack-against": "attacked", "save": "saved", "damage-taken": "damaged"}
    return {*effect.until, *(used.get(scope, "attacks") for scope in scopes)}


def require_idle(
    decision: Decision, action: int, effects: Iterable[tuple[str, Effect]], *, laying: bool
) -> None:
    """An entry's effect is taken back, or laid, only if it has had no moment to act or to end since."""
    for who, effect in effects:
        bearer = decision.fight.combatants.get(who)
        if bearer is None or effect.origin is None:
            continue
        moments = _acts_at(bearer, effect) | (_ends_at(effect) if laying else set())
        later = events_since(decision, action) if moments else ()
        if any(moments.intersection(_moments(event, who, effect.source)) for event in later):
            has = "would have had" if laying else "has had"
            refuse(action, f'Play has gone on, and "{effect.name}" on {bearer.name} {has} a part in it.')


def require_no_missed_healing(decision: Decision, action: int, who: str) -> None:
    """A trigger that heals as a turn starts has passed over one who was unhurt, or out of the fight."""
    nodes = (node for trigger in triggers_of(decision[who], "turn-start") for node in trigger.nodes)
    for moment in since(decision, action) if any(node.kind == "heal" for node in nodes) else ():
        began = (event.who for event in moment.action.events if isinstance(event, e.TurnStarted))
        skipped = (event.who for event in moment.action.events if isinstance(event, e.TurnSkipped))
        if any(who in acting for acting in began) or who in skipped:
            was = decision.history.before(moment).combatants[who]
            if was.hit_points in (0, decision.rules.max_hit_points(was)):
                refuse(action, f"{was.name}'s turn has started since, when it might have healed.")


def require_unchanged_form(decision: Decision, action: int, who: str) -> None:
    """A form is taken back only while the health that it brought is untouched."""
    for event in events_since(decision, action):
        is_health = isinstance(event, e.NumberSet) and not event.name
        if (is_health or isinstance(event, e.DamageTaken | e.HealingReceived)) and event.who == who:  # type: ignore[attr-defined]
            refuse(action, f"{decision[who].name}'s hit points have changed since, in another form.")
