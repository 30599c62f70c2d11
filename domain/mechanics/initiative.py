"""Rolling initiative, and each combatant's place in the order."""

from bisect import bisect_left
from itertools import filterfalse

from domain.dice.rolls import Roll
from domain.engine import bonuses
from domain.engine.decision import Decision, handles
from domain.engine.procedures import Procedure, Task, run
from domain.mechanics import once
from domain.model.commands import Reorder, SetInitiative
from domain.model.events import InitiativeSet
from domain.model.state import FOLLOWS_SUMMONER, LAIR, SUMMONED, Combatant, Fight, Job
from domain.refusal import Refusal

LAIR_COUNT = 20


def group_of(fight: Fight, who: str) -> list[str]:
    """Everyone present who shares this combatant's turn, itself included."""
    group = "" if who == LAIR else fight.combatants[who].creature.group
    if not group:
        return [who]
    everyone = fight.combatants.values()
    return [c.id for c in everyone if c.id == who or (c.place == "present" and c.creature.group == group)]


def count_of(fight: Fight, who: str) -> int:
    return LAIR_COUNT if who == LAIR else fight.combatants[who].initiative or 0


def _bonus(decision: Decision, who: str) -> int:
    return sum(term.number for term in decision.rules.initiative_roll(decision.fight, decision[who]).terms)


def _tie_rank(decision: Decision, who: str) -> tuple[int, ...]:
    """Ties go to the higher bonus, then to players, then to whoever was listed first. The lair loses all."""
    return () if who == LAIR else (_bonus(decision, who), decision[who].is_character)


def place(decision: Decision, who: str, initiative: int, roll: Roll | None = None) -> None:
    """Put a combatant, with its group, before the first whom it beats."""
    fight = decision.fight
    group = group_of(fight, who)
    listed = list(fight.combatants)
    rank = _tie_rank(decision, who)

    def beats(other: str) -> bool:
        if count_of(fight, other) != initiative:
            return count_of(fight, other) < initiative
        theirs = _tie_rank(decision, other)
        return theirs < rank or (theirs == rank and listed.index(other) > listed.index(who))

    # The order is sorted, so a few comparisons find the place among hundreds.
    followers = [one.id for one in fight.present() if one.effects and _leader(fight, one) in group]
    others = list(filterfalse({*group, *followers}.__contains__, fight.order))
    at, before = bisect_left(others, True, key=beats), ""
    if at < len(others):
        before = next(filter(set(group_of(fight, others[at])).__contains__, others))
    for member in (*group, *followers):
        decision.emit(InitiativeSet(member, initiative, before, roll if member == who else None))


def _leader(fight: Fight, follower: Combatant) -> str:
    """The summoner whose turn its own follows, if that one is here."""
    bond = follower.effect(SUMMONED) if FOLLOWS_SUMMONER in follower.creature.features else None
    summoner = bond and fight.combatants.get(bond.source)
    return summoner.id if summoner and summoner.place == "present" else ""


def move(decision: Decision, who: str, before: str) -> None:
    """Move a combatant in the order. Its initiative changes only as far as keeps the order sorted."""
    fight = decision.fight
    group = group_of(fight, who)
    others = [other for other in fight.order if other not in group]
    at = others.index(before) if before else len(others)
    initiative = count_of(fight, who)
    if at < len(others):
        initiative = max(initiative, count_of(fight, others[at]))
    if at > 0:
        initiative = min(initiative, count_of(fight, others[at - 1]))
    for member in group:
        decision.emit(InitiativeSet(member, initiative, before))


def join_order(decision: Decision, who: str) -> None:
    fight, combatant = decision.fight, decision[who]
    if who in fight.order:
        return
    group = set(group_of(fight, who))
    if any(p.who in group and p.job.procedure == INITIATIVE.name for p in fight.prompts.values()):
        return
    if leader := _leader(fight, combatant):
        group.update(group_of(fight, leader))
    if placed := [member for member in fight.order if member in group]:
        following = fight.order[fight.order.index(placed[-1]) + 1 :]
        decision.emit(InitiativeSet(who, count_of(fight, placed[-1]), following[0] if following else ""))
    elif combatant.creature.initiative is not None:
        place(decision, who, combatant.creature.initiative)
    elif not leader:
        run(decision, Job(INITIATIVE.name, who))


def _roll(task: Task) -> None:
    decision, who = task.decision, task.job.who
    plan = decision.rules.initiative_roll(decision.fight, decision[who])
    roll = task.roll(who, "initiative", "Initiative", plan)
    test = decision.rules.initiative_test(decision.fight, decision[who])
    once.use_up(decision, bonuses.on_check(decision.rules, test))
    place(decision, who, roll.total, roll)


def _take_average(decision: Decision, job: Job) -> None:
    """A cancelled roll counts as a 10, so that nobody is left without a turn."""
    if decision.fight.phase != "running" or job.who in decision.fight.order:
        return
    if decision[job.who].place == "present":
        place(decision, job.who, 10 + _bonus(decision, job.who))
        return
    for member in group_of(decision.fight, job.who):
        if member != job.who:
            join_order(decision, member)


INITIATIVE = Procedure(
    "initiative", (("roll", _roll),), moot=lambda fight, job: job.who in fight.order, abandon=_take_average
)


@handles(SetInitiative)
def set_initiative(decision: Decision, command: SetInitiative) -> None:
    target = decision.joined(decision.own(decision.find(command.target)))
    if target.id in decision.fight.order and decision.fight.round:
        decision.require_dm("change an initiative once the fight is under way")
    place(decision, target.id, command.value)


@handles(Reorder)
def reorder(decision: Decision, command: Reorder) -> None:
    decision.require_dm("change the order")
    target = decision.joined(decision.find(command.target))
    before = decision.find(command.before) if command.before else None
    if before is not None and before.id not in decision.fight.order:
        raise Refusal("not-allowed", f"{before.name} has no place in the order yet.")
    if before is None or before.id not in group_of(decision.fight, target.id):
        move(decision, target.id, before.id if before else "")
