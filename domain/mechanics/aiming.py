"""Whom an entry is used on: its default targets, its limit, and how its darts or rays are shared."""

from collections.abc import Sequence

from domain import limits, names
from domain.engine.decision import Decision
from domain.model import formulas
from domain.model.activities import activity_of
from domain.model.creatures import Weapon
from domain.model.state import Combatant
from domain.refusal import Refusal


def repeats(entry: Weapon) -> int:
    """How many darts or rays an entry has, as it is used."""
    return max(1, min(limits.ITEMS, formulas.number(entry.times))) if entry.times else 1


def most_targets(entry: Weapon) -> int | None:
    """How many may be named for an entry, as it is used. `None` is any number."""
    if entry.affects == "self":
        return 0
    if entry.times:
        return repeats(entry)
    if entry.targets:
        return max(1, formulas.number(entry.targets))
    return None if entry.area or entry.is_attack_entry else 1


def falls_on_user(entry: Weapon) -> bool:
    """Whether the user is the target when nobody is named."""
    if entry.affects:
        return entry.affects in ("self", "friend")
    activity = activity_of(entry)
    return activity.kind == "summon" or (
        not entry.is_attack_entry and activity.heals and activity.needs_target
    )


def needs_target(entry: Weapon) -> bool:
    """An area can be empty."""
    activity = activity_of(entry)
    if falls_on_user(entry):
        return False
    if entry.is_attack_entry:
        return activity.needs_target
    return not entry.area and any(not node.on_user and node.kind not in _UNAIMED for node in activity.nodes)


_UNAIMED = ("remark", "summon")


def targets_of(
    decision: Decision, user: Combatant, entry: Weapon, named: Sequence[Combatant]
) -> Sequence[Combatant]:
    """The targets in order. One who takes several darts or rays is listed once for each."""
    if not named:
        if needs_target(entry):
            raise Refusal("invalid", f"{entry.name} needs a target.")
        return (user,) * repeats(entry) if falls_on_user(entry) else ()
    distinct = list({one.id: one for one in named}.values())
    most, is_shared = most_targets(entry), bool(entry.times) and not activity_of(entry).calls_saves
    if most == 0:
        if [one.id for one in distinct] != [user.id]:
            later = f" While it lasts, aim it with: do {names.typeable(entry.name)} TARGET"
            why = f"{entry.name} affects only its user, so it takes no target."
            raise Refusal("invalid", why + later * bool(entry.again and entry.again.affects != "self"))
    elif most is not None and len(named if is_shared else distinct) > most:
        limit = "one target" if most == 1 else f"at most {most} targets"
        decision.forbid("invalid", f"{entry.name} takes {limit}{' with this slot' * bool(entry.level)}.")
    if not is_shared:
        return distinct
    each, spare = divmod(max(repeats(entry), len(named)), len(named))
    return [one for at, one in enumerate(named) for _ in range(each + (at < spare))]
