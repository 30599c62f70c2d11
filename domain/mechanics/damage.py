"""Damage, healing and temporary hit points."""

from collections.abc import Mapping

from msgspec.structs import replace

from domain.dice import expressions, rolls
from domain.dice.expressions import Plan
from domain.dice.rolls import Roll
from domain.engine import bonuses, triggers, vocabulary
from domain.engine.decision import Decision, handles
from domain.engine.predicates import About
from domain.engine.situation import IncomingDamage
from domain.mechanics import effects
from domain.model.commands import DealDamage, GrantTempHitPoints, Heal
from domain.model.events import DamageTaken, HealingReceived, NumberSet, Portion, RemarkMade
from domain.model.state import DEAD, Combatant


def deal(decision: Decision, incoming: IncomingDamage, amounts: Mapping[str, int]) -> None:
    target = incoming.target
    parts = portions(decision, incoming, amounts)
    left = total = sum(portion.taken for portion in parts)
    lost: dict[str, int] = {}
    if target.effects and (in_form := _left_form(decision, target, total)):
        left, target = total - in_form, decision[target.id]
        incoming = replace(incoming, target=target)
    for pool, held in _buffers(decision, incoming):
        if taken := min(left, held):
            lost[pool] = taken
            left -= taken
    overflow = 0 if target.hit_points is None else left
    qualities = () if incoming.subject else incoming.qualities
    event = DamageTaken(
        target.id, total, parts, lost, overflow, incoming.source, incoming.subject, qualities, incoming.direct
    )
    decision.emit(event)
    triggers.after_damage(decision, incoming, event)


def _left_form(decision: Decision, target: Combatant, total: int) -> int:
    """Damage that fells a borrowed form ends it, and the rest goes on. Gives the part that the form took."""
    form, held = target.form, target.hit_points or 0
    if not (form and form.own_form) or form.own_form.keeps_health or total < held + target.temp_hit_points:
        return 0
    effects.end(decision, target.id, form, "dropped to 0")
    text = f"loses the last {held} hit points of that form, and takes the rest of the damage."
    decision.emit(RemarkMade(target.id, text, flag=not target.is_played))
    return held


def portions(decision: Decision, incoming: IncomingDamage, amounts: Mapping[str, int]) -> tuple[Portion, ...]:
    incoming = replace(incoming, fight=decision.fight, amounts=amounts)
    if rolled := _bonus_rolls(decision, incoming):
        incoming = replace(incoming, bonus_rolls=rolled)
    return tuple(_portion(decision, incoming, kind, amount) for kind, amount in amounts.items())


def _bonus_rolls(decision: Decision, incoming: IncomingDamage) -> dict[str, int]:
    """The server rolls these dice, since damage that is being taken does not wait for a question."""
    found = {
        borne.bonus.name: Plan(expressions.parse(borne.bonus.amount))
        for kind in incoming.amounts
        for borne in bonuses.on_damage_taken(decision.rules, incoming, kind, "damage-taken")
        if not borne.bonus.does and borne.is_rolled
    }
    return {name: rolls.automatic(plan, decision.context.die).total for name, plan in found.items()}


def _portion(decision: Decision, incoming: IncomingDamage, kind: str, amount: int) -> Portion:
    """Damage added to an attack is halved and rounded together with what came before it."""
    if incoming.direct or incoming.as_taken:
        return Portion(kind, amount, amount)
    before = incoming.situation.attack.rolled.get(kind, 0) if incoming.situation else 0
    whole = decision.rules.mitigate(incoming, kind, before + amount)
    taken = whole.taken - (decision.rules.mitigate(incoming, kind, before).taken if before else 0)
    return replace(whole, rolled=amount, taken=max(0, taken))


def _buffers(decision: Decision, incoming: IncomingDamage) -> list[tuple[str, int]]:
    """The pools that the damage comes off, in order, with what each holds."""
    target = incoming.target
    hit_points = ("hit_points", target.hit_points or 0)
    if incoming.direct:
        return [hit_points]
    pools = [(pool, target.pools.get(pool, 0)) for pool in decision.rules.absorbs]
    return [("temp_hit_points", target.temp_hit_points), *pools, hit_points]


def heal(decision: Decision, who: str, amount: int, source: str = "", roll: Roll | None = None) -> None:
    target = decision[who]
    blocker = bonuses.blocker(About(decision.rules, decision.fight, target), "healing-taken")
    if blocker and not decision.forced:
        decision.emit(RemarkMade(who, f"regains no hit points{bonuses.why(blocker)}"))
        return
    most = decision.rules.max_hit_points(target)
    room = amount if most is None or target.hit_points is None else max(0, most - target.hit_points)
    decision.emit(HealingReceived(who, amount, min(amount, room), source, roll))
    triggers.CHANGED.fire(decision, who)


def hold_to_maximum(decision: Decision, who: str, reason: str) -> None:
    """Bring hit points down to a maximum that a condition has lowered."""
    now, most = decision[who].hit_points, decision.rules.max_hit_points(decision[who])
    if now is not None and most is not None and now > most:
        decision.emit(NumberSet(who, "hit_points", most, now, reason=reason))


def require_alive(decision: Decision, target: Combatant) -> None:
    dead = target.effect(DEAD)
    if dead and not dead.secret:
        name = decision.name(target)
        decision.forbid("not-allowed", f"{name} is dead, and healing does not bring back the dead.")
        effects.end_named(decision, target.id, DEAD, "revived")


@handles(DealDamage)
def deal_damage(decision: Decision, command: DealDamage) -> None:
    targets = [decision.own(target) for target in decision.find_all(command.targets)]
    kind = vocabulary.read_damage_type(decision.rules, command.damage_type)
    source = decision.actor(command).id if command.actor else ""
    qualities = ("magical",) if command.magical else ()
    for target in targets:
        incoming = IncomingDamage(decision[target.id], source, qualities=qualities)
        deal(decision, incoming, {kind: command.amount})


@handles(Heal)
def heal_targets(decision: Decision, command: Heal) -> None:
    for target in decision.find_all(command.targets):
        require_alive(decision, decision.own(target))
        heal(decision, target.id, command.amount)


@handles(GrantTempHitPoints)
def grant_temp_hit_points(decision: Decision, command: GrantTempHitPoints) -> None:
    for target in decision.find_all(command.targets):
        grant_temporary(decision, decision.own(target).id, command.amount)


def grant_temporary(decision: Decision, who: str, amount: int) -> None:
    had = decision[who].temp_hit_points
    decision.emit(NumberSet(who, "temp_hit_points", max(had, amount), had, offered=amount))
    if amount <= had:
        text = f"keeps {had} temporary hit points: they do not stack."
        decision.emit(RemarkMade(who, text, flag=not decision[who].is_played))
