"""Declaring an attack, and adding to one that is under way."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain import limits
from domain.dice import rolls
from domain.dice.expressions import Plan, of_type
from domain.engine import triggers, vocabulary
from domain.engine.decision import Decision, handles
from domain.engine.procedures import run
from domain.engine.ruleset import Ruleset
from domain.engine.situation import NOBODY, Situation, imagined, situation_of
from domain.mechanics import ammunition, attack_steps, damage, economy, effects, nodes, prompts, roster
from domain.model.activities import activity_of
from domain.model.commands import AddDamage, DeclareAttack, ModifyAttack
from domain.model.creatures import Weapon
from domain.model.events import AttackDeclared, AttackModified, PromptCancelled, WeaponUsed
from domain.model.formulas import as_used
from domain.model.state import (
    READIED,
    AttackJob,
    Circumstances,
    Combatant,
    Fight,
    PlannedJob,
    Prompt,
    RollInput,
)
from domain.refusal import Refusal

_FLAGS = frozenset(Circumstances.__struct_fields__).intersection(DeclareAttack.__struct_fields__) - {"ammo"}
"""The flags of `attack` that are copied to its circumstances as they were typed."""


def weapon_for(attacker: Combatant, command: DeclareAttack) -> Weapon:
    """Among copies of a weapon, a stowed or empty one is passed over, and for `--offhand` one just used."""
    unfit = {
        weapon.name
        for weapon in attacker.creature.attacks
        if ammunition.is_stowed(attacker, weapon) or attacker.loaded.get(weapon.name) == 0
    }
    find = ammunition.offhand_weapon if command.offhand else ammunition.find_weapon
    return find(attacker, command.weapon, unfit)


def intended(
    decision: Decision, command: DeclareAttack, attacker: Combatant, weapon: Weapon
) -> list[Situation]:
    """The situation of the attack on each target, checked by the rules before anything is spent."""
    targets = decision.find_all(command.targets)
    flags = {name: getattr(command, name) for name in _FLAGS}
    circumstances = Circumstances(**flags, bonuses=_bonuses(decision, command.bonus), forced=command.force)
    if command.ammo:
        circumstances = _with_ammunition(decision, attacker, weapon, circumstances, command.ammo)
    if command.amount is not None:
        _require_scaling_cost(weapon, command.amount)
    fight, situations = decision.fight, []
    weapon, circumstances = as_loaded(decision.rules, fight, attacker, weapon, circumstances, command.amount)
    if not targets and activity_of(weapon).needs_target:
        raise Refusal("invalid", f"{weapon.name} needs a target.")
    for target in targets or (NOBODY,):
        situations.append(imagined(fight, attacker.id, weapon, decision.joined(target).id, circumstances))
        triggers.DECLARING.fire(decision, situations[-1])
    return situations


def _require_scaling_cost(weapon: Weapon, amount: int) -> None:
    if weapon.scaling is None or weapon.scaling.by != "cost":
        raise Refusal("invalid", f"{weapon.name} does not scale by its cost, so it takes no --amount.")
    if amount < (least := sum(weapon.cost.values())):
        raise Refusal("invalid", f"{weapon.name} takes an --amount of at least {least}.")


def _with_ammunition(
    decision: Decision, attacker: Combatant, weapon: Weapon, circumstances: Circumstances, typed: str
) -> Circumstances:
    kind, _, carrying = typed.partition(":")
    ammo = ammunition.read_ammo(decision, attacker, weapon, kind)
    carrying = carrying and vocabulary.CONDITION.read(carrying)
    if carrying and not decision.rules.ammunition:
        raise Refusal("invalid", "Ammunition carries no effect in this rule system.")
    return replace(circumstances, ammo=ammo, carrying=carrying)


def as_loaded(
    rules: Ruleset,
    fight: Fight,
    attacker: Combatant,
    weapon: Weapon,
    circumstances: Circumstances,
    amount: int | None = None,
) -> tuple[Weapon, Circumstances]:
    """The weapon as scaling and ammunition make it: the kind that was named, else what is in it."""
    weapon = ammunition.with_own_supply(rules, attacker, as_used(weapon, attacker.creature, amount=amount))
    inside = attacker.loaded_with.get(weapon.name, weapon.ammo)
    if not circumstances.ammo and inside != weapon.ammo:
        circumstances = replace(circumstances, ammo=inside)
    if rules.with_ammo is None:
        return weapon, circumstances
    return rules.with_ammo(imagined(fight, attacker.id, weapon, circumstances=circumstances)), circumstances


def _bonuses(decision: Decision, bonus: str) -> tuple[str, ...]:
    return (vocabulary.typed_dice(decision.rules).read(bonus),) if bonus else ()


@handles(DeclareAttack)
def declare_attack(decision: Decision, command: DeclareAttack) -> None:
    decision.require_running()
    attacker = decision.actor(command)
    weapon = weapon_for(attacker, command)
    if not decision.by_dm and not _is_reaction(decision, attacker, weapon, command):
        economy.require_turn(decision, attacker)
    economy.require_able(decision, attacker)
    if why := decision.rules.blocked(attacker, weapon):
        decision.forbid("not-allowed", why)
    situations = intended(decision, command, attacker, weapon)
    roll, typed_damage = decision.typed_roll(command), decision.typed_damage(command)
    job = AttackJob(attack_steps.ATTACK.name, attacker.id, roll=roll, damage=typed_damage)
    if attacker.hidden and not command.stay_hidden:
        roster.reveal(decision, [attacker.id])
    if situations[0].activity.rolls_to_hit and command.targets:
        _declare_rolls(decision, command, situations, job)
    else:
        _use(decision, command, situations, job)


def _is_reaction(decision: Decision, attacker: Combatant, weapon: Weapon, command: DeclareAttack) -> bool:
    readied = attacker.has(READIED) and attacker.id not in decision.fight.acting
    return command.opportunity or readied or weapon.takes == "reaction"


def _pay(decision: Decision, command: DeclareAttack, situation: Situation) -> None:
    attacker, weapon = decision.fight.combatants[situation.attacker.id], situation.weapon
    if decision.rules.fires_at_once(weapon):
        ammunition.fire(decision, situation)
    if _is_reaction(decision, attacker, weapon, command):
        economy.take(decision, attacker.id, "reaction")
        effects.end_named(decision, attacker.id, READIED, "used")
    else:
        decision.rules.pay_for_attack(decision, situation, command.legendary)


def _pay_once(decision: Decision, situation: Situation) -> str:
    """Pay what is paid once, however many the targets. Gives the concentration that it begins."""
    attacker, weapon = situation.attacker, situation.weapon
    if cost := decision.rules.weapon_cost(weapon):
        economy.pay(decision, attacker.id, cost, weapon.name)
    if ammunition.is_stowed(attacker, weapon):
        decision.flag(attacker.id, f"attacks with {weapon.name}, which is not in hand.")
    held = effects.concentrate(decision, attacker.id, weapon.name) if weapon.concentration else ""
    triggers.USED.fire(decision, situation)
    return held


def _declare_rolls(
    decision: Decision, command: DeclareAttack, situations: Sequence[Situation], job: AttackJob
) -> None:
    if job.roll.faces and not 1 <= job.roll.faces[0] <= 20:
        raise rolls.no_such_face(20, job.roll.faces[0])
    ids: tuple[str, ...] = ()
    for situation in situations:
        ids += (_announce(decision, situation),)
        # One casting of a spell buys all its rays.
        if len(ids) == 1 or not situation.activity.is_spell:
            _pay(decision, command, situation)
    run(decision, _attack_job(decision, situations, replace(job, subject=ids[0], queue=ids[1:])))


def _attack_job(decision: Decision, situations: Sequence[Situation], job: AttackJob) -> AttackJob:
    """Pay the activity's cost. Gives the job for its attack node, followed by its other nodes."""
    first, targets = situations[0], tuple(situation.target.id for situation in situations)
    rest = nodes.job_for(first, first.activity.nodes[1:], targets, _pay_once(decision, first))
    way = RollInput(dice=job.roll.dice)
    return replace(job, then=replace(rest, roll=way, damage=way)) if rest.nodes else job


def _is_special(decision: Decision, weapon: Weapon) -> bool:
    return decision.rules.off_turn(weapon) not in ("no", "opportunity")


def _announce(decision: Decision, situation: Situation) -> str:
    """Gives the attack's id."""
    attack, attack_id = situation.attack, decision.context.new_id("a")
    melee, special = not situation.ranged, _is_special(decision, attack.weapon)
    who, target, weapon = attack.attacker, attack.target, attack.weapon
    decision.emit(AttackDeclared(attack_id, who, target, weapon, attack.circumstances, melee, special))
    return attack_id


def strike_in_reaction(decision: Decision, situation: Situation) -> AttackJob:
    """Declare an attack that a rule offered, and pay for it. Gives the job that resolves it."""
    attacker = situation.attacker
    if attacker.hidden:
        roster.reveal(decision, [attacker.id])
    attack_id = _announce(decision, situation)
    if decision.rules.fires_at_once(situation.weapon):
        ammunition.fire(decision, situation)
    economy.take(decision, attacker.id, "reaction")
    return _attack_job(decision, [situation], AttackJob(attack_steps.ATTACK.name, attacker.id, attack_id))


def _use(decision: Decision, command: DeclareAttack, situations: Sequence[Situation], job: AttackJob) -> None:
    """An activity that makes no attack roll."""
    first = situations[0]
    weapon, activity = first.weapon, first.activity
    targets = tuple(situation.target.id for situation in situations if situation.target.id)
    decision.emit(WeaponUsed(job.who, weapon.name, targets, weapon.notes, _is_special(decision, weapon)))
    _pay(decision, command, first)
    parent = _pay_once(decision, first)
    for target in targets if activity.heals else ():
        damage.require_alive(decision, decision[target])
    if activity.calls_saves and targets and job.roll.by and not decision.by_dm:
        raise Refusal("invalid", f"{weapon.name} has no attack roll: its targets roll their own saves.")
    typed = job.damage if activity.calls_saves else decision.typed_either(command)
    use = nodes.job_for(first, activity.nodes, targets, parent)
    nodes.perform(decision, first, replace(use, roll=job.roll, damage=typed))


@handles(ModifyAttack)
def modify_attack(decision: Decision, command: ModifyAttack) -> None:
    waiting = list(decision.fight.prompts.values())
    if command.prompt is not None:
        waiting = [prompts.find_prompt(decision, None, command.prompt)]
    own = (prompt for prompt in reversed(waiting) if decision.runs(prompt.job.who))
    prompt = next((prompt for prompt in own if is_modifiable(decision.fight, prompt)), None)
    if prompt is None:
        raise Refusal("invalid", "No attack is waiting for its roll.")
    attack = decision.fight.attacks[prompt.job.subject]
    was = attack.circumstances
    now = replace(
        was,
        advantage=min(limits.ITEMS, was.advantage + command.advantage),
        disadvantage=min(limits.ITEMS, was.disadvantage + command.disadvantage),
        bonuses=(*was.bonuses, *_bonuses(decision, command.bonus)),
        cover=command.cover or was.cover,
    )
    if len(now.bonuses) > limits.TERMS:
        raise Refusal("too-large", f"An attack can have at most {limits.TERMS} added bonuses.")
    decision.emit(AttackModified(attack.id, now))
    if prompt.dice:
        # The question showed other dice, so it is asked afresh, with the faces already given.
        decision.emit(PromptCancelled(prompt.id))
        decision.answering = True
        by = decision.sender.name if prompt.faces else ""
        run(decision, replace(prompt.job, roll=RollInput(prompt.faces, dice="manual", by=by)))


def is_modifiable(fight: Fight, prompt: Prompt) -> bool:
    attack = fight.attacks.get(prompt.job.subject)
    return prompt.job.procedure == attack_steps.ATTACK.name and attack is not None and attack.roll is None


@handles(AddDamage)
def add_damage(decision: Decision, command: AddDamage) -> None:
    decision.require_running()
    actor = decision.actor(command)
    attack = decision.fight.last_hit(actor.id)
    if attack is None or decision[attack.target].place == "gone":
        raise Refusal("not-allowed", f"{decision.name(actor)} has no hit to add damage to.")
    kind = vocabulary.read_damage_type(decision.rules, command.damage_type)
    dice = vocabulary.typed_dice(decision.rules).read(command.expression)
    plan = Plan(of_type(dice, kind or situation_of(decision.fight, attack).main_damage_type))
    typed = decision.typed_either(command)
    run(decision, PlannedJob(attack_steps.EXTRA_DAMAGE.name, actor.id, attack.id, plan=plan, roll=typed))
