"""The one attack pipeline: defence, roll, verdict, damage, effects. Rule systems add steps to it."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain import rolls
from domain.creatures import Bonus, Defense
from domain.dice import Plan, Term
from domain.events import (
    AttackClosed,
    AttackDeclared,
    AttackJudged,
    AttackRolled,
    DamageRolled,
    DefenseChosen,
)
from domain.mechanics import damage, economy, effects, saves
from domain.play import Play
from domain.procedures import NONE, Procedure, Step, Task
from domain.rolls import Roll
from domain.ruleset import Verdict
from domain.situation import Blow, Situation, situation_of
from domain.state import (
    CONCENTRATING,
    DEAD,
    DM,
    HITS,
    Attack,
    Combatant,
    Effect,
    Fight,
    Job,
    Mend,
    Option,
    SaveCall,
    Typed,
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


def describe_defense(defense: Defense) -> str:
    gives = [f"{defense.armor_class:+} AC"] if defense.armor_class else []
    gives += [defense.grants] if defense.grants else []
    gives += [f"costs {amount} {pool.replace('_', ' ')}" for pool, amount in defense.cost.items()]
    return f"{defense.name} ({', '.join(gives)})" if gives else defense.name


def offer_defenses(task: Task, defenses: Sequence[Defense], title: str) -> None:
    play, situation = task.play, task.situation()
    target = situation.target
    payable = {d.name: d for d in defenses if not economy.shortfall(play.rules, target, d.cost)}
    if not payable:
        return
    options = [*(Option(d.name, describe_defense(d)) for d in payable.values()), Option(NONE, "No defence")]
    chosen = payable.get(task.choose(target.id, "defense", title, options))
    play.emit(DefenseChosen(situation.attack.id, target.id, (chosen,) if chosen else ()))
    if chosen is not None:
        switch_on(play, target, chosen)


def switch_on(play: Play, target: Combatant, chosen: Defense) -> None:
    play.rules.pay_for_defense(play, target, chosen)
    if chosen.lasting and chosen.armor_class:
        bonus = Bonus(chosen.name, str(chosen.armor_class), ("armor-class",))
        duration = effects.until(play.fight, "start", target.id)
        effects.lay(
            play,
            target.id,
            Effect("", chosen.name.lower(), source=target.id, duration=duration, bonuses=(bonus,)),
        )


def _defend(task: Task) -> None:
    if defenses := task.play.rules.defenses_before_roll(task.situation()):
        offer_defenses(task, defenses, "Defend against the attack?")


def _roll(task: Task) -> None:
    play, situation = task.play, task.situation()
    plan = play.rules.attack_roll(situation)
    roll = task.roll(situation.attacker.id, "attack", f"{situation.weapon.name} attack", plan)
    play.emit(AttackRolled(situation.attack.id, play.rules.read_roll(roll)))
    if situation.attacker.effects:
        effects.use_up(play, situation.attacker.id, *situation.scopes)


def _react(task: Task) -> None:
    rules = task.play.rules
    if defenses := rules.defenses_after_hit(rules, task.situation()):
        offer_defenses(task, defenses, "The attack would hit. Defend?")


def _judge(task: Task) -> None:
    rules, situation = task.play.rules, task.situation()
    attack = situation.attack
    assert attack.roll is not None
    armor = rules.attack_armor(situation)
    total = attack.roll.total
    verdict = (
        _ruling(task, attack.roll)
        if armor is None
        else rules.judge(situation, attack.roll, total >= armor.value)
    )
    task.play.emit(
        AttackJudged(attack.id, attack.attacker, attack.target, verdict.outcome, total, armor, verdict.reason)
    )


def _ruling(task: Task, roll: Roll) -> Verdict:
    reached, short = (task.play.rules.judge(task.situation(), roll, reaches) for reaches in (True, False))
    options = (Option("hit", "It hits"), Option("miss", "It misses"))
    title = f"Does {roll.total} hit? No armour class is known"
    return reached if reached == short or task.choose(DM, "verdict", title, options) == "hit" else short


def _damage(task: Task) -> None:
    rules, situation = task.play.rules, task.situation()
    weapon, mend = situation.weapon, task.job.mend
    if situation.attack.outcome not in HITS or (weapon.save and not weapon.damage):
        return
    if weapon.damage:
        plan = rules.damage_roll(_as_it_was(situation, mend) if mend else situation)
        # Spare faces may be meant for a save's damage, or for another target that was missed.
        more = bool(task.job.damage.faces) and (
            _is_volley(task.play) or bool(weapon.save and weapon.save.damage)
        )
        roll = task.roll(situation.attacker.id, "damage", f"{weapon.name} damage", plan, "damage", more=more)
    else:
        amount = task.amount(DM, "amount", "How much damage? The attack lists none")
        roll = rolls.stated(Plan((Term(type=weapon.damage_type),)), amount, None)
    if borne := mend.borne if mend else situation.attacker.effects:
        effects.use_up(task.play, situation.attacker.id, "damage", among=borne)
    _strike(task, roll, extra=False)


def _is_volley(play: Play) -> bool:
    return list(map(type, play.events)).count(AttackDeclared) > 1


def _as_it_was(situation: Situation, mend: Mend) -> Situation:
    """A corrected attack keeps the attacker's effects of that moment, and gains none from since."""
    fight, attacker = situation.fight, replace(situation.attacker, effects=mend.borne)
    return situation_of(
        replace(fight, combatants=fight.combatants | {attacker.id: attacker}), situation.attack
    )


def _strike(task: Task, roll: Roll, *, extra: bool) -> None:
    play, situation = task.play, task.situation()
    attack = situation.attack
    play.emit(DamageRolled(attack.id, attack.attacker, roll, extra))
    blow = Blow(
        situation.target, attack.attacker, attack.id, play.rules.qualities(attack.weapon), situation=situation
    )
    damage.deal(play, blow, roll.by_type())


def weapon_save(play: Play, situation: Situation, targets: tuple[str, ...], parent: str) -> SaveCall:
    weapon = situation.weapon
    save = weapon.save
    assert save is not None
    call = SaveCall(
        "", targets, save.ability, save.dc, weapon.name, situation.attacker.id, half=save.half, full=save.full
    )
    call = play.rules.save_call(situation, replace(call, qualities=play.rules.qualities(weapon)))
    return replace(
        call,
        on_fail=saves.on_failure(play, call, save.condition, save.rounds, repeat=save.repeat, parent=parent),
    )


def _effects(task: Task) -> None:
    if not task.play.fight.attacks[task.job.subject].weapon.save:
        return
    situation = task.situation()
    if situation.attack.hit and not situation.target.defeated:
        held = situation.attacker.effect(CONCENTRATING) if situation.weapon.concentration else None
        call = weapon_save(task.play, situation, (situation.target.id,), held.id if held else "")
        if task.job.mend and task.job.mend.call:
            call = replace(call, damage=task.job.mend.call.damage)
        saves.call_for(
            task.play,
            call,
            typed_damage=task.job.damage if not task.job.queue else Typed(dice=task.job.damage.dice),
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
        ("close", lambda task: task.play.emit(AttackClosed(task.job.subject))),
    ),
    moot=_is_moot,
    abandon=lambda play, job: play.emit(AttackClosed(job.subject, abandoned=True)),
)


def _extra_damage(task: Task) -> None:
    assert task.job.plan is not None
    _strike(task, task.roll(task.job.who, "damage", "Extra damage", task.job.plan, "damage"), extra=True)


EXTRA_DAMAGE = Procedure("extra-damage", (("roll", _extra_damage),), moot=_is_moot)
