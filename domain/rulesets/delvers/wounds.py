"""Stuck arrows, bleeding and burning."""

from msgspec.structs import replace

from domain.dice import expressions
from domain.dice.expressions import Plan, Term
from domain.engine import bonuses, modifiers, triggers
from domain.engine.collector import BASE, Condition, Source
from domain.engine.decision import Decision
from domain.engine.modifiers import D20Test
from domain.engine.procedures import Procedure, Task, run
from domain.engine.ruleset import Move
from domain.engine.situation import IncomingDamage, Situation
from domain.mechanics import attack_steps, economy, effects, once, saves
from domain.mechanics import damage as harm
from domain.model.creatures import Bonus, rating
from domain.model.events import DiceRolled
from domain.model.state import (
    DM,
    AttackJob,
    Combatant,
    Effect,
    Fight,
    Job,
    Option,
    RollInput,
    RollJob,
    SaveCall,
)
from domain.refusal import Refusal
from domain.rulesets.d20.saves import with_bonuses
from domain.rulesets.delvers import ammunition, damage

STUCK, PAINED = "stuck arrow", "pained"


def arrows_in(combatant: Combatant) -> list[Effect]:
    return [effect for effect in combatant.effects if effect.name == STUCK]


def _lower_maximum(source: Source, most: int | None, _: Combatant) -> int | None:
    """A stuck arrow's level is the maximum WP that it costs."""
    return most and max(1, most - source.level)


def _hold_to_maximum(source: Source, decision: Decision, who: str) -> None:
    harm.hold_to_maximum(decision, who, "" if any(e.secret for e in source.effects) else "stuck arrows")


def _aggravate(task: Task[AttackJob]) -> None:
    """Sticking is a separate job, so that its d6 takes none of the faces typed for the next target."""
    job = task.job
    if task.situation().attack.wounds:
        run(task.decision, RollJob(STICKING.name, job.who, job.subject, roll=RollInput(dice=job.roll.dice)))


def _pain_dc(situation: Situation) -> int:
    return int(situation.fight.settings["stuck_save_dc"]) + situation.attack.wounds


AGGRAVATE = attack_steps.Once(
    _aggravate,
    stands=lambda was, now: attack_steps.had_hit_this_target(was, now) and was.wounds > 0,
    withdraws=lambda now: () if now.wounds else (STUCK, PAINED, "bleeding"),
    dcs=lambda situation: {STUCK: _pain_dc(situation)},
)


def _worsen(task: Task) -> None:
    """An attack that takes WP may leave its arrow stuck, and may call for saves against bleeding and pain."""
    decision, situation = task.decision, task.situation()
    target, settings = situation.target, decision.fight.settings
    can_stick = settings["stuck_arrows"] and ammunition.kind_of(situation).arrow
    arrow = _stick(task, situation) if can_stick else ""
    call = SaveCall("", (target.id,), "constitution", None, source=situation.attacker.id)
    swallowtail = ammunition.fired(situation) == "swallowtail"
    dc = settings["save_dc"] if swallowtail else rating(situation.weapon.properties, "wounding")
    if (dc or swallowtail) and damage.is_flesh(target):
        bleeding = Effect("", "bleeding", 1, parent=arrow)
        dc = with_bonuses(decision.rules, situation, dc)
        saves.call_for(decision, replace(call, name="bleeding", dc=dc, on_fail=bleeding))
    if arrow and settings["stuck_penalty"]:
        penalty = Bonus("Stuck arrow", str(-settings["stuck_penalty"]), ("attack", "save", "check", "dc"))
        # The DC gives away the WP that were lost, so the archer is not shown it.
        call = replace(
            call,
            name=STUCK,
            dc=_pain_dc(situation),
            source=call.source if target.is_played else "",
            open_dc=target.is_played or settings["enemy_health"] == "exact",
            on_fail=Effect("", PAINED, parent=arrow, bonuses=(penalty,)),
        )
        saves.call_for(decision, call)


def _stick(task: Task, situation: Situation) -> str:
    """Gives the id of the arrow's effect, if it sticks."""
    decision, who, settings = task.decision, situation.attacker.id, situation.fight.settings
    highest = 6 if ammunition.kind_of(situation).always_sticks else settings["sticks_on"]
    sticks = highest == 6
    if 0 < highest < 6:
        roll = task.roll(who, "stick", "Does the arrow stick?", Plan((Term(1, 6),)))
        sticks = roll.total <= highest
        decision.emit(DiceRolled(who, "for the arrow", roll, "it sticks" if sticks else "it falls out"))
    if not sticks:
        return ""
    cost = settings["stuck_wound_points"]
    arrow = Effect("", STUCK, None if cost == 1 else cost, note=ammunition.fired(situation))
    arrow_id = effects.put(decision, situation.target.id, arrow)
    triggers.CHANGED.fire(decision, situation.target.id)
    return arrow_id


def _target_is_out(fight: Fight, job: Job) -> bool:
    attack = fight.attacks.get(job.subject)
    target = fight.combatants[attack.target] if attack else None
    return target is None or target.place == "gone" or target.defeated


STICKING = Procedure("arrow-sticking", (("roll", _worsen),), moot=_target_is_out)


def _bleed(source: Source, decision: Decision, who: str) -> None:
    lost = source.level * decision.fight.settings["bleeding_wound_points"]
    if lost > 0 and decision[who].hit_points != 0:
        kind = "" if any(effect.secret for effect in source.effects) else "bleeding"
        harm.deal(decision, IncomingDamage(decision[who], direct=True), {kind: lost})


def _burn(task: Task) -> None:
    """The DM rolls for a secret fire, since a question to its bearer would reveal it."""
    decision, who = task.decision, task.job.who
    secret = all(effect.secret for effect in decision[who].effects if effect.name == "burning")
    roller = DM if secret else who
    dice = expressions.labelled(decision.fight.settings["burning_damage"], "Burning")
    roll = task.roll(roller, "damage", "Burning", Plan(expressions.with_type(dice, "fire")), "damage")
    decision.emit(DiceRolled(roller, "for burning", roll, secret=secret))
    harm.deal(decision, IncomingDamage(decision[who]), roll.by_type())


def _is_not_burning(fight: Fight, job: Job) -> bool:
    bearer = fight.combatants[job.who]
    return not bearer.has("burning") or bearer.defeated or bearer.place == "gone"


BURN = Procedure("burning", (("roll", _burn),), moot=_is_not_burning)


def _douse(decision: Decision, actor: Combatant, targets: list[Combatant], *_: str | RollInput) -> None:
    if not any(effect.name == "burning" and not effect.secret for effect in targets[0].effects):
        raise Refusal("not-allowed", f"{decision.name(targets[0])} is not burning.")
    economy.take_own_action(decision, actor)
    effects.end_named(decision, targets[0].id, "burning", "put out")


def _pull(
    decision: Decision, actor: Combatant, targets: list[Combatant], option: str, typed: RollInput
) -> None:
    arrows = [arrow for arrow in arrows_in(targets[0]) if not arrow.secret]
    if not arrows:
        raise Refusal("not-allowed", f"{decision.name(targets[0])} has no arrow stuck in them.")
    economy.take_own_action(decision, actor)
    causes = [effect.parent for effect in targets[0].effects]
    arrow = max(arrows, key=lambda one: causes.count(one.id)) if option == "worst" else arrows[0]
    run(decision, RollJob(REMOVAL.name, actor.id, arrow.id, roll=typed))


def _bearer(fight: Fight, arrow_id: str) -> tuple[Combatant, Effect] | None:
    return next(((c, arrow) for c in fight.present() for arrow in arrows_in(c) if arrow.id == arrow_id), None)


def _check_medicine(task: Task[RollJob]) -> None:
    decision, healer = task.decision, task.decision[task.job.who]
    found = _bearer(decision.fight, task.job.subject)
    assert found is not None
    patient, arrow = found
    skill = healer.creature.fields.get("medicine")
    listed = None if skill is None else Term(number=skill, label="Medicine")
    test = D20Test(decision.fight, healer, "intelligence", listed)
    plan = modifiers.CHECK(decision.rules, test)
    roll = task.roll(healer.id, "check", "Medicine check", plan)
    dc = decision.fight.settings["barbed_removal_dc" if arrow.note == "barbed" else "removal_dc"]
    result = "it comes out cleanly" if roll.total >= dc else "it tears"
    decision.emit(DiceRolled(healer.id, f"Medicine against DC {dc}", roll, result))
    once.use_up(decision, bonuses.on_check(decision.rules, test))
    effects.end(decision, patient.id, arrow, "pulled out")
    if roll.total < dc:
        run(decision, RollJob(TEARING.name, healer.id, patient.id, roll=RollInput(dice=task.job.roll.dice)))


def _tear(task: Task) -> None:
    decision, job = task.decision, task.job
    plan = Plan(expressions.parse(decision.fight.settings["removal_damage"]))
    roll = task.roll(job.who, "damage", "WP torn", plan)
    decision.emit(DiceRolled(job.who, "for the tear", roll))
    harm.deal(decision, IncomingDamage(decision[job.subject], direct=True), {"": max(0, roll.total)})


REMOVAL = Procedure[RollJob](
    "arrow-removal", (("check", _check_medicine),), moot=lambda fight, job: not _bearer(fight, job.subject)
)
TEARING = Procedure(
    "arrow-tearing", (("roll", _tear),), moot=lambda fight, job: fight.combatants[job.subject].place == "gone"
)


def _two_turns_of_bleeding(fight: Fight, bearer: Combatant) -> float:
    levels = (effect.levels for effect in bearer.effects if effect.name == "bleeding" and effect.parent)
    return 2 * sum(levels) * int(fight.settings["bleeding_wound_points"])


def _two_turns_of_burning(fight: Fight, bearer: Combatant) -> float:
    return bearer.has("burning") and 2 * expressions.average(
        expressions.parse(fight.settings["burning_damage"])
    )


PULL = Move(
    "pull",
    "Pull an arrow",
    "A Medicine check. The arrow comes out either way, but a failure costs WP.",
    _pull,
    offered=lambda fight, _: any(map(arrows_in, fight.present())),
    targets="one",
    options=(Option("worst", "The one that does most harm"), Option("oldest", "The oldest")),
    gain=_two_turns_of_bleeding,
)
DOUSE = Move(
    "douse",
    "Put out a fire",
    "Takes an action.",
    _douse,
    offered=lambda fight, _: any(combatant.has("burning") for combatant in fight.present()),
    targets="one",
    gain=_two_turns_of_burning,
)


BLEEDING = Condition(
    "Loses WP for each level as its turn starts.", (triggers.TURN_STARTED.do(_bleed),), levels_add=True
)
BURNING = Condition(
    "Takes fire damage as its turn starts, until it is put out.",
    (triggers.TURN_STARTED.do(lambda _, decision, who: run(decision, Job(BURN.name, who))),),
)
STUCK_ARROW = Condition(
    "Lowers its maximum WP until it is pulled.",
    (modifiers.MAX_HIT_POINTS.change(_lower_maximum), triggers.CHANGED.do(_hold_to_maximum, order=BASE)),
)
