"""The save that damage calls for from one who concentrates."""

from domain import limits
from domain.engine.collector import Source
from domain.engine.decision import Decision
from domain.engine.situation import IncomingDamage
from domain.mechanics import saves
from domain.model.events import DamageTaken, SaveSettled
from domain.model.state import SaveCall


def check(
    source: Source,
    decision: Decision,
    incoming: IncomingDamage,
    damage: DamageTaken,
    most: int = limits.NUMBER,
) -> None:
    """One attack forces one save. Damage added before that save is rolled raises its DC."""
    who, held = damage.who, source.effects[0]
    if not damage.amount:
        return
    earlier = incoming.attack.taken if incoming.attack else 0
    dc = min(most, max(10, (earlier + damage.amount) // 2))
    if earlier:
        unrolled = (asked.call for asked in decision.fight.saves.values() if not asked.passed)
        waiting = next((c for c in unrolled if c.cause == incoming.subject and c.ends == held.id), None)
        if waiting is None or waiting.dc == dc:
            return
        decision.emit(SaveSettled(waiting.id, who))
    call = SaveCall(
        "",
        (who,),
        "constitution",
        dc,
        "concentration",
        cause=incoming.subject,
        open_dc=True,
        ends=held.id,
        secret=held.secret,
    )
    saves.call_for(decision, call)
