"""The save that damage calls for from one who concentrates."""

from domain.events import DamageTaken, SaveSettled
from domain.mechanics import saves
from domain.play import Play
from domain.situation import Blow
from domain.state import CONCENTRATING, SaveCall


def check(play: Play, blow: Blow, damage: DamageTaken) -> None:
    """One attack forces one save. Damage added before that save is rolled raises its DC."""
    who = damage.who
    held = play[who].effect(CONCENTRATING)
    if held is None:
        return
    earlier = blow.attack.taken if blow.attack else 0
    dc = max(10, (earlier + damage.amount) // 2)
    if earlier:
        asked = (
            s for s in play.fight.saves.values() if s.call.cause == blow.subject and s.call.ends == held.id
        )
        waiting = next((s.call for s in asked if not s.passed), None)
        if waiting is None or waiting.dc == dc:
            return
        play.emit(SaveSettled(waiting.id, who))
    call = SaveCall(
        "",
        (who,),
        "constitution",
        dc,
        "concentration",
        cause=blow.subject,
        open_dc=True,
        ends=held.id,
        secret=held.secret,
    )
    saves.call_for(play, call)
