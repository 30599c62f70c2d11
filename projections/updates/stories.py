"""Which story each event belongs to: an action with all that follows from it, in whichever command.

A story goes by the number of the action that began it. An answer carries on the story that asked, a step that
had to wait carries on its own, and a rider or added damage carries on its hit's.
"""

from collections.abc import Sequence

from domain.mechanics.attack_steps import EXTRA_DAMAGE
from domain.mechanics.riders import HIT
from domain.model import events as e
from domain.model.history import History, Moment
from domain.model.state import HITS


def stories_of(history: History, moment: Moment) -> list[int]:
    """The story of each of an action's events. Empty: all are of the story that the action begins."""
    parts = [(_story(history, owner), span) for owner, span in history.parts(moment)]
    if len(parts) == 1 and parts[0][0] == moment.action.number:
        return []
    return [story for story, span in parts for _ in span]


def _story(history: History, moment: Moment) -> int:
    asker = history.asker(moment)
    while (who := _adds_to_a_hit(asker.action.events)) and (hit := _last_hit(history, asker, who)):
        asker = history.asker(hit)
    return asker.action.number


def _adds_to_a_hit(events: Sequence[e.Event]) -> str:
    """Who does, if that is how the action begins."""
    for event in events:
        if type(event) is e.WeaponUsed:
            return event.who if event.entry and event.entry.on == HIT else ""
        if type(event) is e.DamageRolled:
            return event.who if event.extra else ""
        if type(event) is e.PromptOpened:
            return event.prompt.job.who if event.prompt.job.procedure == EXTRA_DAMAGE.name else ""
        if type(event) not in (e.RuleOverruled, e.CombatantRevealed, e.RemarkMade):
            break
    return ""


def _last_hit(history: History, moment: Moment, who: str) -> Moment | None:
    for earlier in moment.parent.back() if moment.parent else ():
        for owner, span in reversed(list(history.parts(earlier))):
            for event in earlier.action.events[span.start : span.stop]:
                if type(event) is e.AttackJudged and event.attacker == who and event.outcome in HITS:
                    return owner
    return None
