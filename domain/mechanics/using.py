"""The one path of `attack`, `cast` and `do`: check an entry's use, pay for it, and perform it."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.dice import rolls
from domain.engine import predicates, triggers, vocabulary
from domain.engine.decision import Decision
from domain.engine.facts import About
from domain.engine.procedures import Procedure, Task, has_left, run
from domain.engine.ruleset import Ruleset
from domain.engine.situation import NOBODY, Situation, imagined, situation_of
from domain.mechanics import (
    aiming,
    ammunition,
    attack_steps,
    counters,
    damage,
    economy,
    effects,
    foe_tests,
    lasting,
    metamagic,
    nodes,
    payments,
    roster,
    said,
)
from domain.model.commands import Using
from domain.model.creatures import Weapon
from domain.model.events import AttackDeclared, WeaponUsed
from domain.model.formulas import as_used
from domain.model.state import READIED, AttackJob, Circumstances, Combatant, Fight, NodesJob, RollInput
from domain.refusal import Refusal

_FLAGS = frozenset(Circumstances.__struct_fields__).intersection(Using.__struct_fields__) - {"ammo", "said"}
"""The flags of a command that are copied to its circumstances as they were typed."""


def intended(
    decision: Decision, command: Using, user: Combatant, entry: Weapon, named: Sequence[Combatant]
) -> list[Situation]:
    """The situation of the use on each target, checked by the rules before anything is spent."""
    flags = {name: getattr(command, name) for name in _FLAGS}
    circumstances = Circumstances(**flags, bonuses=typed_bonus(decision, command.bonus), forced=command.force)
    if command.said:
        entry, chosen, others = metamagic.applied(decision, command.said, user, entry, named)
        words = said.read(decision, others, user, entry, named) if others else ()
        circumstances = replace(circumstances, said=(*chosen, *words))
    if command.ammo:
        circumstances = _with_ammunition(decision, user, entry, circumstances, command.ammo)
    fight, situations = decision.fight, []
    entry, circumstances = as_loaded(decision.rules, fight, user, entry, circumstances)
    for target in aiming.targets_of(decision, user, entry, named) or (NOBODY,):
        situations.append(imagined(fight, user.id, entry, decision.joined(target).id, circumstances))
        triggers.DECLARING.fire(decision, situations[-1])
        if entry.requires and not entry.on:
            tests = entry.requires
            if not (decision.by_dm or target.is_played):
                tests, target = foe_tests.open_tests(decision.rules, fight, tests), foe_tests.as_seen(target)
            about = About(decision.rules, fight, user, target, situation=situations[-1])
            if test := predicates.failing(tests, about):
                decision.forbid("not-allowed", payments.unmet(entry, test))
    return situations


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
    rules: Ruleset, fight: Fight, attacker: Combatant, weapon: Weapon, circumstances: Circumstances
) -> tuple[Weapon, Circumstances]:
    """The weapon as scaling, bonuses and ammunition make it: the kind that was named, else what is in it."""
    weapon = ammunition.with_own_supply(rules, attacker, as_used(weapon, attacker.creature))
    inside = attacker.loaded_with.get(weapon.name, weapon.ammo)
    if not circumstances.ammo and inside != weapon.ammo:
        circumstances = replace(circumstances, ammo=inside)
    if rules.with_ammo is not None:
        weapon = rules.with_ammo(imagined(fight, attacker.id, weapon, circumstances=circumstances))
    return rules.as_wielded(imagined(fight, attacker.id, weapon, circumstances=circumstances)), circumstances


def typed_bonus(decision: Decision, bonus: str) -> tuple[str, ...]:
    return (vocabulary.typed_dice(decision.rules).read(bonus),) if bonus else ()


def require_ready(decision: Decision, command: Using, user: Combatant, entry: Weapon) -> None:
    """What is free may be used on another's turn if it answers a moment, or carries on a zone or a spell."""
    is_ongoing = entry.on or entry.area or (entry.feature and "spell" in entry.properties)
    at_any_time = entry.takes == "free" and bool(is_ongoing) and not entry.is_attack_entry
    needs_turn = decision.fight.phase == "running" and not (decision.by_dm or at_any_time)
    if needs_turn and not _is_reaction(decision, user, entry, command):
        economy.require_turn(decision, user)
    if not {"dead", "down"}.intersection(entry.requires):
        economy.require_able(decision, user)
    if why := decision.rules.blocked(user, entry):
        decision.forbid("not-allowed", why)


def _is_reaction(decision: Decision, user: Combatant, entry: Weapon, command: Using) -> bool:
    readied = user.has(READIED) and user.id not in decision.fight.acting and entry.takes != "free"
    return command.opportunity or readied or entry.takes == "reaction"


def declare(
    decision: Decision, command: Using, situations: Sequence[Situation], parent: str = ""
) -> AttackJob:
    """Announce a use, and pay for it. Gives the job that performs it, whose effects end with `parent`."""
    first = situations[0]
    user, entry, activity = first.attacker, first.weapon, first.activity
    targets = tuple([situation.target.id for situation in situations if situation.target.id])
    roll, typed = decision.typed_roll(command), decision.typed_damage(command)
    if user.hidden and not command.stay_hidden and _gives_away(decision, user, entry, targets):
        roster.reveal(decision, [user.id])
    named = tuple(dict.fromkeys(targets))
    if entry.requires and not entry.on and not decision.by_dm:
        situations = [one for one in situations if not _is_spared(decision, one)]
        targets = tuple([situation.target.id for situation in situations if situation.target.id])
    if activity.rolls_to_hit and named:
        decision.require_running()
        if roll.faces and not 1 <= roll.faces[0] <= 20:
            raise rolls.no_such_face(20, roll.faces[0])
        if entry.is_attack_entry and targets:
            return _strike(decision, situations, roll, typed, command)
    elif not activity.calls_saves:
        typed = decision.typed_either(command)
    elif named and roll.by and not (decision.by_dm or activity.nodes[0].on_user or activity.nodes[0].contest):
        raise Refusal("invalid", f"{entry.name} has no attack roll: its targets roll their own saves.")
    used = None if entry.is_attack_entry else entry
    special, words = _is_special(decision, entry), first.circumstances.said
    decision.emit(WeaponUsed(user.id, entry.name, named, entry.notes, special, used, words))
    _take_action(decision, first, command)
    _pay(decision, first)
    for target in targets if activity.heals else ():
        damage.require_alive(decision, decision[target])
    return job_of(first, targets, roll, typed, parent)


def _is_spared(decision: Decision, use: Situation) -> bool:
    about = About(decision.rules, use.fight, use.attacker, use.target, situation=use)
    return foe_tests.is_spared(decision, use.weapon, about)


def job_of(
    situation: Situation, targets: tuple[str, ...], roll: RollInput, typed: RollInput, parent: str = ""
) -> NodesJob:
    job = nodes.job_for(situation, situation.activity.nodes, targets, parent)
    return replace(job, procedure=USE.name, roll=roll, damage=typed)


def _gives_away(decision: Decision, user: Combatant, entry: Weapon, targets: tuple[str, ...]) -> bool:
    """One who lies in wait can prepare, and can do what falls only on its own side."""
    is_hostile = entry.is_attack_entry or any(decision[who].opposes(user) for who in targets)
    return decision.fight.phase == "running" and (is_hostile or (bool(entry.area) and not targets))


def _take_action(decision: Decision, situation: Situation, command: Using | None) -> None:
    """With no command, the use is a reaction that a rule offered. Between fights, time is not counted."""
    user, entry = decision.fight.combatants[situation.attacker.id], situation.weapon
    if decision.rules.fires_at_once(entry):
        ammunition.fire(decision, situation)
    if command is None:
        economy.take(decision, user.id, "reaction")
    elif decision.fight.phase != "running":
        return
    elif _is_reaction(decision, user, entry, command):
        economy.take(decision, user.id, "reaction")
        effects.end_named(decision, user.id, READIED, "used")
    else:
        decision.rules.pay_for_attack(decision, situation, command.legendary)


def _pay(decision: Decision, situation: Situation) -> None:
    """Pay what is paid once, however many the targets."""
    user, entry = situation.attacker, situation.weapon
    if cost := decision.rules.weapon_cost(entry):
        economy.pay(decision, user.id, cost, entry.name)
    if entry.once_a_turn:
        economy.take_once_a_turn(decision, user.id, entry.name)
    if entry.is_spell:
        triggers.CASTING.fire(decision, situation)
    elif entry.is_attack_entry and ammunition.is_stowed(user, entry):
        decision.flag(user.id, f"attacks with {entry.name}, which is not in hand.")


def _is_special(decision: Decision, entry: Weapon) -> bool:
    return not entry.is_attack_entry or decision.rules.off_turn(entry) not in ("no", "opportunity")


def _announce(decision: Decision, situation: Situation) -> str:
    """Gives the attack's id."""
    attack, attack_id = situation.attack, decision.context.new_id("a")
    melee, special = not situation.ranged, _is_special(decision, attack.weapon)
    who, target, weapon = attack.attacker, attack.target, attack.weapon
    said, dice = attack.circumstances, decision.rules.other_dice(situation)
    decision.emit(AttackDeclared(attack_id, who, target, weapon, said, melee, special, other_dice=dice))
    return attack_id


def _strike(
    decision: Decision,
    situations: Sequence[Situation],
    roll: RollInput,
    typed: RollInput,
    command: Using | None,
) -> AttackJob:
    """Attack rolls with an entry under `attacks`. Each takes its own part of a turn, but for rays."""
    first = situations[0]
    ids: tuple[str, ...] = ()
    for situation in _struck(situations):
        ids += (_announce(decision, situation),)
        if len(ids) == 1 or not (situation.activity.is_spell or situation.weapon.times):
            _take_action(decision, situation, command)
    _pay(decision, first)
    return _attack_job(situations, ids, roll, typed, _begin(decision, situations))


def _struck(situations: Sequence[Situation]) -> Sequence[Situation]:
    """Where an area follows an attack, only the first of those who are named is attacked."""
    first = situations[0]
    return situations[:1] if first.weapon.area and len(first.activity.nodes) > 1 else situations


def strike_in_reaction(decision: Decision, situation: Situation) -> AttackJob:
    """Declare an attack that a rule offered, and pay for it. Gives the job that resolves it."""
    if situation.attacker.hidden:
        roster.reveal(decision, [situation.attacker.id])
    return _strike(decision, [situation], RollInput(), RollInput(), None)


def _begin(decision: Decision, situations: Sequence[Situation], parent: str = "") -> str:
    """The use takes effect. Gives the effect that those which it lays will end with."""
    if parent:
        lasting.move_on(decision, situations, parent)
    else:
        parent = lasting.begin(decision, situations)
    triggers.USED.fire(decision, situations[0])
    return parent


def _attack_job(
    situations: Sequence[Situation], ids: tuple[str, ...], roll: RollInput, typed: RollInput, parent: str
) -> AttackJob:
    """The job for the attack node, followed by the activity's other nodes."""
    first = situations[0]
    job = AttackJob(
        attack_steps.ATTACK.name, first.attacker.id, ids[0], queue=ids[1:], roll=roll, damage=typed
    )
    if len(first.activity.nodes) == 1:
        return job
    targets = tuple(dict.fromkeys(situation.target.id for situation in situations))
    rest, way = nodes.job_for(first, first.activity.nodes[1:], targets, parent), RollInput(dice=roll.dice)
    return replace(job, then=replace(rest, roll=way, damage=way))


def _perform(task: Task[NodesJob]) -> None:
    decision, job = task.decision, task.job
    entry, circumstances = job.attack.weapon, job.attack.circumstances
    targets = tuple(who for who in job.targets if decision[who].place != "gone")
    situations = [imagined(decision.fight, job.who, entry, who, circumstances) for who in targets or ("",)]
    if job.attack.id:
        # A rider is part of its hit.
        situations = [situation_of(decision.fight, job.attack)]
    parent = _begin(decision, situations, job.parent)
    if situations[0].activity.rolls_to_hit and targets:
        ids = tuple(_announce(decision, situation) for situation in _struck(situations))
        run(decision, _attack_job(situations, ids, job.roll, job.damage, parent), depth=task.depth)
    else:
        decision.depth = task.depth
        performing = nodes.job_for(situations[0], job.nodes, targets, parent)
        kept = {name: getattr(job, name) for name in ("roll", "damage", "regardless", "moment_damage")}
        nodes.perform(decision, replace(performing, **kept))


USE = Procedure[NodesJob](
    "use",
    (("counter", counters.hold_back), ("perform", _perform)),
    moot=has_left,
)
"""A use that has been paid for. It takes effect unless it is countered."""
