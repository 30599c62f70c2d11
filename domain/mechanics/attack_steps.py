"""The one attack pipeline: defence, roll, verdict, damage, effects. Rule systems add steps to it."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.corrections import kept_dice, recounts
from domain.dice import rolls
from domain.dice.expressions import Plan, Term
from domain.dice.rolls import Roll
from domain.engine.decision import Decision
from domain.engine.procedures import NONE, Procedure, Step, Task
from domain.engine.ruleset import Verdict
from domain.engine.situation import IncomingDamage, Situation, situation_of
from domain.mechanics import economy, effects, saves
from domain.model.creatures import Bonus, Defense
from domain.model.events import (
    AttackClosed,
    AttackDeclared,
    AttackJudged,
    AttackRolled,
    DamageRolled,
    DefenseChosen,
)
from domain.model.state import (
    CONCENTRATING,
    DEAD,
    DM,
    HITS,
    Attack,
    Combatant,
    Effect,
    Fight,
    Job,
    Option,
    RollInput,
    SaveCall,
)


def once(step: Step) -> Step:
    """A step that is left out when a correction sets the same roll against another target."""
    return step[0], lambda task: None if task.job.mend else step[1](task)


def corrected(task: Task) -> Attack | None:
    """The attack that a correction sets against this target, as it went on the last one."""
    return task.job.mend.attack if task.job.mend else None


def is_first_hit(task: Task) -> bool:
    """What a hit spends, or does to others, is not done again when only its target changes."""
    old = corrected(task)
    return task.situation().attack.hit and not (old and old.hit)


def hits_again(task: Task) -> Attack | None:
    """The hit on this same target whose roll was corrected. What it brought, beside damage, stands."""
    mend = task.job.mend
    old = mend.attack if mend and not mend.felled else None
    return old if old and old.hit and old.target == task.situation().target.id else None


def as_it_was(task: Task) -> Situation:
    """The attack as things stand or, if it is being corrected, with both parties as they were at the time."""
    decision, situation, mend = task.decision, task.situation(), task.job.mend
    if mend is None:
        return situation
    attack = situation.attack
    attacker, target = (recounts.as_it_was(decision, who) for who in (attack.attacker, attack.target))
    attacker = replace(attacker, effects=mend.borne) if mend.attack else attacker
    target = replace(target, spent=target.spent | situation.target.spent)
    # A lasting defence counts through its effect, which the target did not yet have.
    defenses = (replace(d, lasting=d.lasting and target.has(d.name.lower())) for d in attack.defenses)
    combatants = situation.fight.combatants | {target.id: target, attacker.id: attacker}
    return situation_of(
        replace(situation.fight, combatants=combatants), replace(attack, defenses=tuple(defenses))
    )


def describe_defense(defense: Defense) -> str:
    gives = [f"{defense.armor_class:+} AC"] if defense.armor_class else []
    gives += [defense.grants] if defense.grants else []
    gives += [f"costs {amount} {pool.replace('_', ' ')}" for pool, amount in defense.cost.items()]
    return f"{defense.name} ({', '.join(gives)})" if gives else defense.name


def offer_defenses(task: Task, defenses: Sequence[Defense], title: str) -> None:
    decision, situation = task.decision, task.situation()
    target = situation.target
    payable = {d.name: d for d in defenses if not economy.shortfall(decision.rules, target, d.cost)}
    if not payable:
        return
    options = [*(Option(d.name, describe_defense(d)) for d in payable.values()), Option(NONE, "No defence")]
    chosen = payable.get(task.choose(target.id, "defense", title, options))
    decision.emit(DefenseChosen(situation.attack.id, target.id, (chosen,) if chosen else ()))
    if chosen is not None:
        switch_on(decision, target, chosen)


def switch_on(decision: Decision, target: Combatant, chosen: Defense) -> None:
    decision.rules.pay_for_defense(decision, target, chosen)
    if chosen.lasting and chosen.armor_class:
        bonus = Bonus(chosen.name, str(chosen.armor_class), ("armor-class",))
        duration = effects.until(decision.fight, "start", target.id)
        effects.lay(
            decision,
            target.id,
            Effect("", chosen.name.lower(), source=target.id, duration=duration, bonuses=(bonus,)),
        )


def _defend(task: Task) -> None:
    if defenses := task.decision.rules.defenses_before_roll(task.situation()):
        offer_defenses(task, defenses, "Defend against the attack?")


def _roll(task: Task) -> None:
    decision, situation = task.decision, task.situation()
    plan = decision.rules.attack_roll(situation)
    roll = task.roll(situation.attacker.id, "attack", f"{situation.weapon.name} attack", plan)
    decision.emit(AttackRolled(situation.attack.id, decision.rules.read_roll(roll)))
    if situation.attacker.effects:
        effects.use_up(decision, situation.attacker.id, *situation.scopes)


def _react(task: Task) -> None:
    rules, mend = task.decision.rules, task.job.mend
    if mend and mend.reaction is not None:
        task.decision.emit(DefenseChosen(task.job.subject, mend.who, mend.reaction))
    elif defenses := rules.defenses_after_hit(rules, as_it_was(task)):
        offer_defenses(task, defenses, "The attack would hit. Defend?")


def _judge(task: Task) -> None:
    rules, situation = task.decision.rules, as_it_was(task)
    attack = situation.attack
    assert attack.roll is not None
    armor = rules.attack_armor(situation)
    total = attack.roll.total
    verdict = (
        _ruling(task, attack.roll)
        if armor is None
        else rules.judge(situation, attack.roll, total >= armor.value)
    )
    task.decision.emit(
        AttackJudged(attack.id, attack.attacker, attack.target, verdict.outcome, total, armor, verdict.reason)
    )


def _ruling(task: Task, roll: Roll) -> Verdict:
    reached, short = (task.decision.rules.judge(as_it_was(task), roll, reaches) for reaches in (True, False))
    options = (Option("hit", "It hits"), Option("miss", "It misses"))
    title = f"Does {roll.total} hit? No armour class is known"
    return reached if reached == short or task.choose(DM, "verdict", title, options) == "hit" else short


def _damage(task: Task) -> None:
    rules, situation = task.decision.rules, as_it_was(task)
    weapon, mend = situation.weapon, task.job.mend
    if situation.attack.outcome not in HITS or (weapon.save and not weapon.damage):
        return
    if weapon.damage:
        plan = rules.damage_roll(situation)
        # Spare faces may be meant for a save's damage, or for another target that was missed.
        more = bool(task.job.damage.faces) and (
            _is_volley(task.decision) or bool(weapon.save and weapon.save.damage)
        )
        roll = _kept(task, f"{weapon.name} damage", plan) or task.roll(
            situation.attacker.id, "damage", f"{weapon.name} damage", plan, "damage", more=more
        )
    elif mend and mend.rolled and not task.job.damage.by:
        roll = mend.rolled
    else:
        amount = task.amount(DM, "amount", "How much damage? The attack lists none")
        roll = rolls.stated(Plan((Term(type=weapon.damage_type),)), amount, None)
    if borne := mend.borne if mend else situation.attacker.effects:
        effects.use_up(task.decision, situation.attacker.id, "damage", among=borne)
    _strike(task, roll)


def _is_volley(decision: Decision) -> bool:
    return list(map(type, decision.events)).count(AttackDeclared) > 1


def _kept(task: Task, title: str, plan: Plan) -> Roll | None:
    """A corrected attack's damage, from the dice that it had, unless others were typed.

    A bare total follows a change in the plain bonus. If the dice change, it says nothing of them.
    """
    job, rules = task.job, task.decision.rules
    if job.mend is None or (rolled := job.mend.rolled) is None or job.damage.by:
        return None
    if rolled.way != "total":
        return kept_dice.roll_again(task, job.who, title, plan, rolled)
    if (old := job.mend.attack) is None:
        return rolled
    situation = as_it_was(task)
    outcome = old.outcome if old.hit else "hit"
    as_rolled = replace(situation.attack, roll=old.roll, outcome=outcome, choices=old.choices)
    was = rules.damage_roll(replace(situation, attack=as_rolled))
    if [term for term in was.terms if term.sides] != [term for term in plan.terms if term.sides]:
        return None
    more = sum(term.number for term in plan.terms) - sum(term.number for term in was.terms)
    return replace(rolls.stated(plan, rolled.total + more, None), by=rolled.by)


def _strike(task: Task, roll: Roll, *, extra: bool = False, added: Plan | None = None) -> None:
    decision, situation = task.decision, as_it_was(task)
    attack = situation.attack
    decision.emit(DamageRolled(attack.id, attack.attacker, roll, extra, added))
    incoming = IncomingDamage(
        situation.target,
        attack.attacker,
        attack.id,
        decision.rules.qualities(attack.weapon),
        situation=situation,
    )
    recounts.deal(decision, incoming, roll.by_type())


def weapon_save(decision: Decision, situation: Situation, targets: tuple[str, ...], parent: str) -> SaveCall:
    weapon = situation.weapon
    save = weapon.save
    assert save is not None
    call = SaveCall(
        "", targets, save.ability, save.dc, weapon.name, situation.attacker.id, half=save.half, full=save.full
    )
    call = decision.rules.save_call(situation, replace(call, qualities=decision.rules.qualities(weapon)))
    return replace(
        call,
        on_fail=saves.on_failure(
            decision, call, save.condition, save.rounds, repeat=save.repeat, parent=parent
        ),
    )


def _effects(task: Task) -> None:
    if not task.decision.fight.attacks[task.job.subject].weapon.save:
        return
    situation = task.situation()
    if situation.attack.hit and not situation.target.defeated and not hits_again(task):
        held = situation.attacker.effect(CONCENTRATING) if situation.weapon.concentration else None
        call = weapon_save(task.decision, situation, (situation.target.id,), held.id if held else "")
        if task.job.mend and task.job.mend.call:
            call = replace(call, damage=task.job.mend.call.damage)
        saves.call_for(
            task.decision,
            call,
            typed_damage=task.job.damage if not task.job.queue else RollInput(dice=task.job.damage.dice),
        )


def _is_moot(fight: Fight, job: Job) -> bool:
    attack = fight.attacks.get(job.subject)
    if attack is None or (fight.phase != "running" and attack.roll is None):
        return True
    attacker, target = fight.combatants[attack.attacker], fight.combatants[attack.target]
    # One who is felled before the roll, by a first strike say, never attacks.
    felled = (attacker.hit_points == 0 or attacker.has(DEAD)) and attack.roll is None
    left = target.place == "gone" or (attacker.place == "gone" and job.mend is None)
    return left or (felled and not attack.circumstances.forced)


ATTACK = Procedure(
    "attack",
    (
        once(("defense", _defend)),
        once(("roll", _roll)),
        ("reaction", _react),
        ("verdict", _judge),
        ("damage", _damage),
        ("effects", _effects),
        ("close", lambda task: task.decision.emit(AttackClosed(task.job.subject))),
    ),
    moot=_is_moot,
    abandon=lambda decision, job: decision.emit(AttackClosed(job.subject, abandoned=True)),
)


def _extra_damage(task: Task) -> None:
    job, title = task.job, "Extra damage"
    assert job.plan is not None
    # Damage that is known only by its sum has had its critical already.
    plan = (
        job.plan
        if job.mend and job.mend.damage
        else task.decision.rules.extra_damage(as_it_was(task), job.plan)
    )
    roll = _kept(task, title, plan) or task.roll(job.who, "damage", title, plan, "damage")
    _strike(task, roll, extra=True, added=None if plan == job.plan else job.plan)


EXTRA_DAMAGE = Procedure("extra-damage", (("roll", _extra_damage),), moot=_is_moot)
