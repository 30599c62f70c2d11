"""Stuck arrows, bleeding and burning."""

from domain import dice
from domain.creatures import Bonus, rating
from domain.dice import Plan, Term
from domain.events import DiceRolled, EffectAdded, NumberSet
from domain.mechanics import attack_steps, economy, effects, saves
from domain.mechanics import damage as harm
from domain.play import Play
from domain.procedures import Procedure, Task, run
from domain.refusal import Refusal
from domain.ruleset import Move
from domain.rulesets import falling
from domain.rulesets.delvers import ammunition, damage, loading
from domain.rulesets.fifth import conditions
from domain.situation import Blow, Situation, boons, edges_of, terms_of
from domain.state import Combatant, Effect, Fight, Job, Option, SaveCall, Typed

STUCK, PAINED = "stuck arrow", "pained"


def arrows_in(combatant: Combatant) -> list[Effect]:
    return [effect for effect in combatant.effects if effect.name == STUCK]


def max_wound_points(combatant: Combatant) -> int | None:
    """A stuck arrow's level is the maximum WP that it costs."""
    most = combatant.max_hit_points
    return most and max(1, most - effects.total_level(combatant, STUCK))


def after_change(play: Play, who: str) -> None:
    now, most = play[who].hit_points, max_wound_points(play[who])
    if now is not None and most is not None and now > most:
        play.emit(NumberSet(who, "hit_points", most, now, reason="stuck arrows"))
    falling.after_change(play, who)


def aggravate(task: Task) -> None:
    """What follows when an attack takes WP."""
    play, situation = task.play, attack_steps.situation_of(task)
    target, settings = situation.target, play.fight.settings
    if not situation.attack.wounds or target.defeated:
        return
    arrow = (
        _stick(task, situation) if settings["stuck_arrows"] and ammunition.kind_of(situation).arrow else ""
    )
    dc = (
        settings["save_dc"]
        if ammunition.fired(situation) == "swallowtail"
        else rating(situation.weapon.properties, "wounding")
    )
    if dc and damage.is_flesh(target):
        _save_or(play, situation, "bleeding", dc, Effect("", "bleeding", 1, parent=arrow))
    if arrow and settings["stuck_penalty"]:
        penalty = Bonus("Stuck arrow", str(-settings["stuck_penalty"]), ("attack", "save", "check", "dc"))
        dc = settings["stuck_save_dc"] + situation.attack.wounds
        _save_or(play, situation, STUCK, dc, Effect("", PAINED, parent=arrow, bonuses=(penalty,)))


def _stick(task: Task, situation: Situation) -> str:
    """Gives the id of the arrow's effect, if it sticks."""
    play, who, settings = task.play, situation.attacker.id, situation.fight.settings
    if not ammunition.kind_of(situation).always_sticks:
        roll = task.roll(who, "stick", "Does the arrow stick?", Plan((Term(1, 6),)))
        sticks = roll.total <= settings["sticks_on"]
        play.emit(DiceRolled(who, "for the arrow", roll, "it sticks" if sticks else "it falls out"))
        if not sticks:
            return ""
    cost = settings["stuck_wound_points"]
    arrow = Effect(
        play.context.new_id("e"), STUCK, None if cost == 1 else cost, note=ammunition.fired(situation)
    )
    play.emit(EffectAdded(situation.target.id, arrow))
    after_change(play, situation.target.id)
    return arrow.id


def _save_or(play: Play, situation: Situation, name: str, dc: int, effect: Effect) -> None:
    targets = (situation.target.id,)
    saves.call_for(
        play, SaveCall("", targets, "constitution", dc, name, situation.attacker.id, on_fail=effect)
    )


def turn_started(play: Play, who: str) -> None:
    loading.go_on_loading(play, who)
    if (bleeding := effects.total_level(play[who], "bleeding")) > 0 and play[who].hit_points != 0:
        harm.deal(play, Blow(play[who], direct=True), {"bleeding": bleeding})
    run(play, Job(BURN.name, who))


def _burn(task: Task) -> None:
    play, who = task.play, task.job.who
    plan = Plan(dice.typed(dice.labelled(play.fight.settings["burning_damage"], "Burning"), "fire"))
    roll = task.roll(who, "damage", "Burning", plan, "damage")
    play.emit(DiceRolled(who, "for burning", roll))
    harm.deal(play, Blow(play[who]), roll.by_type())


def _is_not_burning(fight: Fight, job: Job) -> bool:
    return not fight.combatants[job.who].has("burning") or fight.combatants[job.who].defeated


BURN = Procedure("burning", (("roll", _burn),), moot=_is_not_burning)


def _spend_action(play: Play, actor: Combatant) -> None:
    if play.fight.phase == "running":
        economy.require_turn(play, actor)
        economy.require_able(play, actor)
        economy.take(play, actor.id, "action")


def _douse(play: Play, actor: Combatant, targets: list[Combatant], *_: str | Typed) -> None:
    if not any(effect.name == "burning" and not effect.secret for effect in targets[0].effects):
        raise Refusal("not-allowed", f"{play.name(targets[0])} is not burning.")
    _spend_action(play, actor)
    effects.end_named(play, targets[0].id, "burning", "put out")


def _pull(play: Play, actor: Combatant, targets: list[Combatant], option: str, typed: Typed) -> None:
    arrows = [arrow for arrow in arrows_in(targets[0]) if not arrow.secret]
    if not arrows:
        raise Refusal("not-allowed", f"{play.name(targets[0])} has no arrow stuck in them.")
    _spend_action(play, actor)
    causes = [effect.parent for effect in targets[0].effects]
    arrow = max(arrows, key=lambda one: causes.count(one.id)) if option == "worst" else arrows[0]
    run(play, Job(REMOVAL.name, actor.id, arrow.id, roll=typed, damage=Typed(dice=typed.dice)))


def _bearer(fight: Fight, arrow_id: str) -> tuple[Combatant, Effect] | None:
    return next(((c, arrow) for c in fight.present() for arrow in arrows_in(c) if arrow.id == arrow_id), None)


def _check_medicine(task: Task) -> None:
    play, healer = task.play, task.play[task.job.who]
    found = _bearer(play.fight, task.job.subject)
    assert found is not None
    patient, arrow = found
    added = tuple(boons(healer, "check"))
    skill = healer.creature.fields.get("medicine")
    own = (
        conditions.ability_term(healer, "intelligence")
        if skill is None
        else Term(number=skill, label="Medicine")
    )
    roll = task.roll(
        healer.id, "check", "Medicine check", conditions.d20(edges_of(added), (own, *terms_of(added)))
    )
    dc = play.fight.settings["barbed_removal_dc" if arrow.note == "barbed" else "removal_dc"]
    play.emit(
        DiceRolled(
            healer.id,
            f"Medicine against DC {dc}",
            roll,
            "it comes out cleanly" if roll.total >= dc else "it tears",
        )
    )
    effects.use_up(play, healer.id, "check")
    effects.end(play, patient.id, arrow, "pulled out")
    if roll.total < dc:
        run(play, Job(TEARING.name, healer.id, patient.id, damage=task.job.damage))


def _tear(task: Task) -> None:
    play, job = task.play, task.job
    roll = task.roll(
        job.who, "damage", "WP torn", Plan(dice.parse(play.fight.settings["removal_damage"])), "damage"
    )
    play.emit(DiceRolled(job.who, "for the tear", roll))
    harm.deal(play, Blow(play[job.subject], direct=True), {"": max(0, roll.total)})


REMOVAL = Procedure(
    "arrow-removal", (("check", _check_medicine),), moot=lambda fight, job: not _bearer(fight, job.subject)
)
TEARING = Procedure(
    "arrow-tearing", (("roll", _tear),), moot=lambda fight, job: fight.combatants[job.subject].place == "gone"
)

PULL = Move(
    "pull",
    "Pull an arrow",
    "A Medicine check. The arrow comes out either way, but a failure costs WP.",
    _pull,
    offered=lambda fight, _: any(map(arrows_in, fight.present())),
    targets="one",
    options=(Option("worst", "The one that does most harm"), Option("oldest", "The oldest")),
)
DOUSE = Move(
    "douse",
    "Put out a fire",
    "Takes an action.",
    _douse,
    offered=lambda fight, _: any(combatant.has("burning") for combatant in fight.present()),
    targets="one",
)
