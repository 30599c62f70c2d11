"""Damage, healing and temporary hit points."""

from collections.abc import Mapping

from domain import vocabulary
from domain.commands import DealDamage, GrantTempHitPoints, Heal
from domain.events import DamageTaken, HealingReceived, NumberSet, Portion, RemarkMade
from domain.mechanics import effects
from domain.mechanics.handlers import handles
from domain.play import Play
from domain.procedures import Procedure, Task
from domain.rolls import Roll
from domain.situation import Blow
from domain.state import DEAD, Combatant


def deal(play: Play, blow: Blow, amounts: Mapping[str, int]) -> None:
    target = blow.target
    parts = portions(play, blow, amounts)
    left = total = sum([portion.taken for portion in parts])
    lost: dict[str, int] = {}
    for pool, held in _buffers(play, blow):
        if taken := min(left, held):
            lost[pool] = taken
            left -= taken
    overflow = 0 if target.hit_points is None else left
    qualities = () if blow.subject else blow.qualities
    event = DamageTaken(
        target.id, total, parts, lost, overflow, blow.source, blow.subject, qualities, blow.direct
    )
    play.emit(event)
    play.rules.after_damage(play, blow, event)


def portions(play: Play, blow: Blow, amounts: Mapping[str, int]) -> tuple[Portion, ...]:
    return tuple([_portion(play, blow, kind, amount) for kind, amount in amounts.items()])


def _portion(play: Play, blow: Blow, kind: str, amount: int) -> Portion:
    """Damage added to an attack is halved and rounded together with what came before it."""
    if blow.direct or blow.as_taken:
        return Portion(kind, amount, amount)
    before = blow.situation.attack.rolled.get(kind, 0) if blow.situation else 0
    whole = play.rules.mitigate(blow, kind, before + amount)
    if not before and whole.taken >= 0:
        return whole
    taken = whole.taken - (play.rules.mitigate(blow, kind, before).taken if before else 0)
    return Portion(kind, amount, max(0, taken), whole.reasons)


def _buffers(play: Play, blow: Blow) -> list[tuple[str, int]]:
    """What it comes off, in order."""
    target = blow.target
    hit_points = ("hit_points", target.hit_points or 0)
    if blow.direct:
        return [hit_points]
    pools = [(pool, target.pools.get(pool, 0)) for pool in play.rules.absorbs]
    return [("temp_hit_points", target.temp_hit_points), *pools, hit_points]


def heal(play: Play, who: str, amount: int, source: str = "", roll: Roll | None = None) -> None:
    target = play[who]
    most = play.rules.max_hit_points(target)
    room = amount if most is None or target.hit_points is None else max(0, most - target.hit_points)
    play.emit(HealingReceived(who, amount, min(amount, room), source, roll))
    play.rules.after_change(play, who)


def hold_to_maximum(play: Play, who: str, reason: str) -> None:
    """Bring hit points down to a maximum that a condition has lowered."""
    now, most = play[who].hit_points, play.rules.max_hit_points(play[who])
    if now is not None and most is not None and now > most:
        play.emit(NumberSet(who, "hit_points", most, now, reason=reason))


def require_alive(play: Play, target: Combatant) -> None:
    dead = target.effect(DEAD)
    if dead and not dead.secret:
        play.forbid("not-allowed", f"{play.name(target)} is dead, and healing does not bring back the dead.")
        effects.end_named(play, target.id, DEAD, "revived")


@handles(DealDamage)
def deal_damage(play: Play, command: DealDamage) -> None:
    targets = [play.own(target) for target in play.find_all(command.targets)]
    kind = vocabulary.read_damage_type(play.rules, command.damage_type)
    source = play.actor(command).id if command.actor else ""
    for target in targets:
        blow = Blow(play[target.id], source, qualities=("magical",) if command.magical else ())
        deal(play, blow, {kind: command.amount})


@handles(Heal)
def heal_targets(play: Play, command: Heal) -> None:
    for target in play.find_all(command.targets):
        require_alive(play, play.own(target))
        heal(play, target.id, command.amount)


@handles(GrantTempHitPoints)
def grant_temp_hit_points(play: Play, command: GrantTempHitPoints) -> None:
    for target in play.find_all(command.targets):
        had = play.own(target).temp_hit_points
        play.emit(
            NumberSet(target.id, "temp_hit_points", max(had, command.amount), had, offered=command.amount)
        )
        if command.amount <= had:
            text = f"keeps {had} temporary hit points: they do not stack."
            play.emit(RemarkMade(target.id, text, flag=not target.is_character))


def _roll_healing(task: Task) -> None:
    job = task.job
    assert job.plan is not None
    roll = task.roll(job.who, "healing", "Healing", job.plan, "damage")
    heal(task.play, job.subject, max(0, roll.total), job.who, roll)


HEALING = Procedure(
    "healing",
    (("roll", _roll_healing),),
    moot=lambda fight, job: (
        fight.combatants[job.subject].place == "gone" or fight.combatants[job.subject].has(DEAD)
    ),
)
