"""Declaring an attack, and adding to one that is under way."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain import limits, names, rolls, vocabulary
from domain.commands import AddDamage, DeclareAttack, ModifyAttack
from domain.creatures import Weapon
from domain.dice import Plan, parse, typed
from domain.events import AttackDeclared, AttackModified, PromptCancelled, WeaponUsed
from domain.mechanics import ammunition, attack_steps, damage, economy, effects, prompts, roster, saves
from domain.mechanics.handlers import handles
from domain.play import Play
from domain.procedures import run
from domain.refusal import Refusal
from domain.situation import Situation
from domain.state import READIED, Circumstances, Combatant, Fight, Job, Prompt, Typed


def intended(play: Play, command: DeclareAttack) -> list[Situation]:
    """What the command means, for each target, before anything is spent."""
    attacker = play.actor(command)
    weapon = ammunition.find_weapon(attacker, command.weapon)
    targets = play.find_all(command.targets)
    if not targets and (weapon.healing or rolls_to_hit(weapon)):
        raise Refusal("invalid", f"{weapon.name} needs a target.")
    circumstances = Circumstances(
        command.distance,
        command.cover,
        command.advantage,
        command.disadvantage,
        _bonuses(play, command.bonus),
        names.pick(command.ammo, {*attacker.supplies, weapon.ammo} - {""}, "ammunition")
        if command.ammo
        else "",
        command.offhand,
        command.opportunity,
        command.approach,
        command.charge,
    )
    situations = [
        Situation.imagined(play.fight, attacker.id, weapon, target, circumstances)
        for target in [target.id for target in targets] or [""]
    ]
    for situation in situations:
        if situation.target.place == "waiting":
            raise Refusal("not-allowed", f"{play.name(situation.target)} has not joined the fight yet.")
        play.rules.check_attack(play, situation)
    return situations


def rolls_to_hit(weapon: Weapon) -> bool:
    """An entry with only a name and notes, such as a lair action, is used and not rolled."""
    if weapon.calls_saves or weapon.healing:
        return False
    return (
        bool(weapon.damage) or weapon.to_hit is not None or not (weapon.notes or weapon.fields or weapon.cost)
    )


def _bonuses(play: Play, bonus: str) -> tuple[str, ...]:
    return (vocabulary.typed_dice(play.rules).read(bonus),) if bonus else ()


@handles(DeclareAttack)
def declare_attack(play: Play, command: DeclareAttack) -> None:
    play.require_running()
    attacker = play.actor(command)
    weapon = ammunition.find_weapon(attacker, command.weapon)
    if not _is_reaction(play, attacker, weapon, command):
        economy.require_turn(play, attacker)
    economy.require_able(play, attacker)
    situations = intended(play, command)
    job = Job(
        attack_steps.ATTACK.name,
        attacker.id,
        roll=play.typed_roll(command),
        damage=play.typed_damage(command),
    )
    if attacker.hidden and not command.stay_hidden:
        roster.reveal(play, [attacker.id])
    if rolls_to_hit(weapon):
        _declare_rolls(play, command, situations, job)
    else:
        _use(play, command, situations, job)


def _is_reaction(play: Play, attacker: Combatant, weapon: Weapon, command: DeclareAttack) -> bool:
    readied = attacker.has(READIED) and attacker.id not in play.fight.acting
    return command.opportunity or readied or weapon.takes == "reaction"


def _pay(play: Play, command: DeclareAttack, situation: Situation) -> None:
    attacker, weapon = play[situation.attacker.id], situation.weapon
    ammunition.fire(play, situation)
    if _is_reaction(play, attacker, weapon, command):
        economy.take(play, attacker.id, "reaction")
        effects.end_named(play, attacker.id, READIED, "used")
    else:
        play.rules.pay_for_attack(play, situation, command.legendary)


def _pay_once(play: Play, situation: Situation) -> str:
    """Pay what is paid once, however many the targets. Gives the concentration that it begins."""
    attacker, weapon = situation.attacker, situation.weapon
    economy.pay(play, attacker.id, play.rules.weapon_cost(weapon), weapon.name)
    if ammunition.is_stowed(attacker, weapon):
        play.flag(attacker.id, f"attacks with {weapon.name}, which is not in hand.")
    return effects.concentrate(play, attacker.id, weapon.name) if weapon.concentration else ""


def _declare_rolls(play: Play, command: DeclareAttack, situations: Sequence[Situation], job: Job) -> None:
    if job.roll.faces and not 1 <= job.roll.faces[0] <= 20:
        raise rolls.no_such_face(20, job.roll.faces[0])
    ids = [play.context.new_id("a") for _ in situations]
    for attack_id, situation in zip(ids, situations, strict=True):
        attack = situation.attack
        play.emit(
            AttackDeclared(attack_id, attack.attacker, attack.target, attack.weapon, attack.circumstances)
        )
        # One casting of a spell buys all its rays.
        if attack_id == ids[0] or "spell" not in attack.weapon.properties:
            _pay(play, command, situation)
    _pay_once(play, situations[0])
    run(play, replace(job, subject=ids[0], queue=tuple(ids[1:])))


def _use(play: Play, command: DeclareAttack, situations: Sequence[Situation], job: Job) -> None:
    first = situations[0]
    weapon = first.weapon
    targets = tuple(situation.target.id for situation in situations if situation.target.id)
    play.emit(WeaponUsed(job.who, weapon.name, targets, weapon.notes))
    _pay(play, command, first)
    parent = _pay_once(play, first)
    if weapon.healing:
        for target in targets:
            damage.require_alive(play, play[target])
        plan = play.rules.healing_roll(first)
        healing = Job(
            damage.HEALING.name,
            job.who,
            targets[0],
            plan=plan,
            damage=play.typed_either(command),
            queue=targets[1:],
        )
        run(play, healing)
    elif weapon.save and targets:
        if job.roll.by and not play.sender.is_dm:
            raise Refusal("invalid", f"{weapon.name} has no attack roll: its targets roll their own saves.")
        saves.call_for(play, attack_steps.weapon_save(play, first, targets, parent), job.roll, job.damage)


@handles(ModifyAttack)
def modify_attack(play: Play, command: ModifyAttack) -> None:
    if command.prompt is not None:
        waiting = [prompts.find_prompt(play, None, command.prompt)]
    else:
        waiting = [p for p in play.fight.prompts.values() if play.runs(p.job.who)]
    prompt = next(
        (p for p in reversed(waiting) if is_modifiable(play.fight, p) and play.runs(p.job.who)), None
    )
    if prompt is None:
        raise Refusal("invalid", "No attack is waiting for its roll.")
    attack = play.fight.attacks[prompt.job.subject]
    was = attack.circumstances
    now = replace(
        was,
        advantage=min(limits.ITEMS, was.advantage + command.advantage),
        disadvantage=min(limits.ITEMS, was.disadvantage + command.disadvantage),
        bonuses=(*was.bonuses, *_bonuses(play, command.bonus)),
        cover=command.cover or was.cover,
    )
    if len(now.bonuses) > limits.TERMS:
        raise Refusal("too-large", f"An attack can have at most {limits.TERMS} added bonuses.")
    play.emit(AttackModified(attack.id, now))
    if prompt.dice:
        # The question showed other dice, so it is asked afresh, with the faces already given.
        play.emit(PromptCancelled(prompt.id))
        play.answering = True
        by = play.sender.name if prompt.faces else ""
        run(play, replace(prompt.job, roll=Typed(prompt.faces, dice="manual", by=by)))


def is_modifiable(fight: Fight, prompt: Prompt) -> bool:
    attack = fight.attacks.get(prompt.job.subject)
    return prompt.job.procedure == attack_steps.ATTACK.name and attack is not None and attack.roll is None


@handles(AddDamage)
def add_damage(play: Play, command: AddDamage) -> None:
    play.require_running()
    actor = play.actor(command)
    attack = play.fight.last_hit(actor.id)
    if attack is None or play[attack.target].place == "gone":
        raise Refusal("not-allowed", f"{play.name(actor)} has no hit to add damage to.")
    kind = vocabulary.damage_type(play.rules).read(command.damage_type) if command.damage_type else ""
    terms = parse(vocabulary.typed_dice(play.rules).read(command.expression))
    plan = Plan(typed(terms, kind or attack.weapon.damage_type))
    if attack.outcome == "critical-hit":
        plan = play.rules.critical_damage(Situation(play.fight, attack), plan)
    run(
        play,
        Job(
            attack_steps.EXTRA_DAMAGE.name, actor.id, attack.id, plan=plan, damage=play.typed_either(command)
        ),
    )
