"""Declaring an attack, and adding to one that is under way."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from domain import limits, rolls, vocabulary
from domain.base import remembered
from domain.commands import AddDamage, DeclareAttack, ModifyAttack
from domain.creatures import Weapon
from domain.dice import Plan, parse, typed
from domain.events import AttackDeclared, AttackModified, PromptCancelled, WeaponUsed
from domain.mechanics import ammunition, attack_steps, damage, economy, effects, prompts, roster, saves
from domain.mechanics.handlers import handles
from domain.play import Play
from domain.procedures import run
from domain.refusal import Refusal
from domain.ruleset import Ruleset
from domain.situation import NOBODY, UNREMARKED, Situation, imagined, situation_of
from domain.state import READIED, Circumstances, Combatant, Fight, Job, Prompt, Typed

_FLAGS = (
    "distance",
    "cover",
    "advantage",
    "disadvantage",
    "offhand",
    "opportunity",
    "approach",
    "charge",
    "two_handed",
)
_flags_of = attrgetter(*_FLAGS)


@remembered
def _flagged(flags: tuple[Any, ...], forced: bool) -> Circumstances:
    """With no flag, it is `UNREMARKED` itself, which lets a rule system skip its checks."""
    said = Circumstances(**dict(zip(_FLAGS, flags, strict=True)), forced=forced)
    return UNREMARKED if said == UNREMARKED else said


def weapon_for(attacker: Combatant, command: DeclareAttack) -> Weapon:
    """Of two like weapons, a stowed or empty one is passed over, and for `--offhand` the one just used."""
    unfit = {
        weapon.name
        for weapon in attacker.creature.attacks
        if ammunition.is_stowed(attacker, weapon) or attacker.loaded.get(weapon.name) == 0
    }
    find = ammunition.offhand_weapon if command.offhand else ammunition.find_weapon
    return find(attacker, command.weapon, unfit)


def intended(play: Play, command: DeclareAttack, attacker: Combatant, weapon: Weapon) -> list[Situation]:
    """What the command means, for each target, before anything is spent."""
    targets, said = play.find_all(command.targets), _flagged(_flags_of(command), command.force)
    if command.bonus:
        said = replace(said, bonuses=_bonuses(play, command.bonus))
    if command.ammo:
        said = _with_ammunition(play, attacker, weapon, said, command.ammo)
    fight, situations = play.fight, []
    weapon, said = as_loaded(play.rules, fight, attacker, weapon, said)
    if not targets and needs_target(weapon):
        raise Refusal("invalid", f"{weapon.name} needs a target.")
    for target in targets or (NOBODY,):
        situations.append(situation := imagined(fight, attacker.id, weapon, play.joined(target).id, said))
        play.rules.check_attack(play, situation)
    return situations


def _with_ammunition(
    play: Play, attacker: Combatant, weapon: Weapon, said: Circumstances, typed: str
) -> Circumstances:
    kind, _, carrying = typed.partition(":")
    ammo = ammunition.read_ammo(play, attacker, weapon, kind)
    carrying = carrying and vocabulary.CONDITION.read(carrying)
    if carrying and not play.rules.ammunition:
        raise Refusal("invalid", "Ammunition carries no effect in this rule system.")
    return replace(said, ammo=ammo, carrying=carrying)


def as_loaded(
    rules: Ruleset, fight: Fight, attacker: Combatant, weapon: Weapon, said: Circumstances
) -> tuple[Weapon, Circumstances]:
    """The weapon as its ammunition makes it: the kind that was named, else what is in it."""
    weapon = ammunition.with_own_supply(rules, attacker, weapon)
    inside = attacker.loaded_with.get(weapon.name, weapon.ammo)
    if not said.ammo and inside != weapon.ammo:
        said = replace(said, ammo=inside)
    if rules.with_ammo is None:
        return weapon, said
    return rules.with_ammo(imagined(fight, attacker.id, weapon, circumstances=said)), said


def needs_target(weapon: Weapon) -> bool:
    return bool(weapon.healing) or (rolls_to_hit(weapon) and not weapon.target_optional)


def rolls_to_hit(weapon: Weapon) -> bool:
    """An entry with only a name and notes, such as a lair action, is used and not rolled."""
    if weapon.healing or weapon.calls_saves:
        return False
    return (
        weapon.damage != "" or weapon.to_hit is not None or not (weapon.notes or weapon.fields or weapon.cost)
    )


def _bonuses(play: Play, bonus: str) -> tuple[str, ...]:
    return (vocabulary.typed_dice(play.rules).read(bonus),) if bonus else ()


@handles(DeclareAttack)
def declare_attack(play: Play, command: DeclareAttack) -> None:
    play.require_running()
    attacker = play.actor(command)
    weapon = weapon_for(attacker, command)
    if not play.by_dm and not _is_reaction(play, attacker, weapon, command):
        economy.require_turn(play, attacker)
    economy.require_able(play, attacker)
    if why := play.rules.blocked(attacker, weapon):
        play.forbid("not-allowed", why)
    situations = intended(play, command, attacker, weapon)
    job = Job(attack_steps.ATTACK.name, attacker.id)
    if not command.says_nothing_of_dice():
        job = replace(job, roll=play.typed_roll(command), damage=play.typed_damage(command))
    if attacker.hidden and not command.stay_hidden:
        roster.reveal(play, [attacker.id])
    if rolls_to_hit(situations[0].weapon) and command.targets:
        _declare_rolls(play, command, situations, job)
    else:
        _use(play, command, situations, job)


def _is_reaction(play: Play, attacker: Combatant, weapon: Weapon, command: DeclareAttack) -> bool:
    readied = attacker.has(READIED) and attacker.id not in play.fight.acting
    return command.opportunity or readied or weapon.takes == "reaction"


def _pay(play: Play, command: DeclareAttack, situation: Situation) -> None:
    attacker, weapon = play.fight.combatants[situation.attacker.id], situation.weapon
    if play.rules.fires_at_once(weapon):
        ammunition.fire(play, situation)
    if _is_reaction(play, attacker, weapon, command):
        economy.take(play, attacker.id, "reaction")
        effects.end_named(play, attacker.id, READIED, "used")
    else:
        play.rules.pay_for_attack(play, situation, command.legendary)


def _pay_once(play: Play, situation: Situation) -> str:
    """Pay what is paid once, however many the targets. Gives the concentration that it begins."""
    attacker, weapon = situation.attacker, situation.weapon
    if cost := play.rules.weapon_cost(weapon):
        economy.pay(play, attacker.id, cost, weapon.name)
    if ammunition.is_stowed(attacker, weapon):
        play.flag(attacker.id, f"attacks with {weapon.name}, which is not in hand.")
    return effects.concentrate(play, attacker.id, weapon.name) if weapon.concentration else ""


def _declare_rolls(play: Play, command: DeclareAttack, situations: Sequence[Situation], job: Job) -> None:
    if job.roll.faces and not 1 <= job.roll.faces[0] <= 20:
        raise rolls.no_such_face(20, job.roll.faces[0])
    ids: tuple[str, ...] = ()
    for situation in situations:
        _announce(play, attack_id := play.context.new_id("a"), situation)
        # One casting of a spell buys all its rays.
        if not ids or "spell" not in situation.weapon.properties:
            _pay(play, command, situation)
        ids += (attack_id,)
    _pay_once(play, situations[0])
    run(play, replace(job, subject=ids[0], queue=ids[1:]))


def _is_special(play: Play, weapon: Weapon) -> bool:
    return play.rules.off_turn(weapon) not in ("no", "opportunity")


def _announce(play: Play, attack_id: str, situation: Situation) -> None:
    attack = situation.attack
    play.emit(
        AttackDeclared(
            attack_id,
            attack.attacker,
            attack.target,
            attack.weapon,
            attack.circumstances,
            not situation.ranged,
            _is_special(play, attack.weapon),
        )
    )


def strike_in_reaction(play: Play, situation: Situation) -> Job:
    """Declare an attack that a rule offered, and pay for it. Gives the job that resolves it."""
    attacker, attack_id = situation.attacker, play.context.new_id("a")
    if attacker.hidden:
        roster.reveal(play, [attacker.id])
    _announce(play, attack_id, situation)
    if play.rules.fires_at_once(situation.weapon):
        ammunition.fire(play, situation)
    economy.take(play, attacker.id, "reaction")
    _pay_once(play, situation)
    return Job(attack_steps.ATTACK.name, attacker.id, attack_id)


def _use(play: Play, command: DeclareAttack, situations: Sequence[Situation], job: Job) -> None:
    first = situations[0]
    weapon = first.weapon
    targets = tuple(situation.target.id for situation in situations if situation.target.id)
    play.emit(WeaponUsed(job.who, weapon.name, targets, weapon.notes, _is_special(play, weapon)))
    _pay(play, command, first)
    parent = _pay_once(play, first)
    play.rules.after_use(play, first)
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
        if job.roll.by and not play.by_dm:
            raise Refusal("invalid", f"{weapon.name} has no attack roll: its targets roll their own saves.")
        call = attack_steps.weapon_save(play, first, targets, parent)
        effects.use_up(play, job.who, "dc", "damage", *first.scopes[1:])
        saves.call_for(play, call, job.roll, job.damage)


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
    kind = vocabulary.read_damage_type(play.rules, command.damage_type)
    terms = parse(vocabulary.typed_dice(play.rules).read(command.expression))
    situation = situation_of(play.fight, attack)
    plan = Plan(typed(terms, kind or situation.main_damage_type))
    run(
        play,
        Job(
            attack_steps.EXTRA_DAMAGE.name, actor.id, attack.id, plan=plan, damage=play.typed_either(command)
        ),
    )
