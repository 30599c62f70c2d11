"""Turning the words of an entry's `duration` into a point in the fight."""

from domain.mechanics import effects
from domain.model import formulas
from domain.model.state import ROUNDS_IN, Duration, Fight

ENDLESS, UNTIL_DISPELLED, FIGHT = "none", "until dispelled", "fight"


def duration_of(fight: Fight, words: str, user: str, target: str = "") -> Duration | None:
    """None where no clock ends it. If the user is not known, the target's turn stands in."""
    head, _, last = words.rpartition(" ")
    if last in ("start", "end"):
        anchor = (user or target) if head == "user" else (target or user)
        return effects.until(fight, "start" if last == "start" else "end", anchor)
    if words == "this turn":
        return Duration(fight.round, fight.acting[0], "end") if fight.acting else effects.for_rounds(fight, 1)
    if unit := {"rounds": 1, **ROUNDS_IN}.get(last.removesuffix("s") + "s"):
        return effects.for_rounds(fight, max(1, formulas.number(head) * unit))
    return None
