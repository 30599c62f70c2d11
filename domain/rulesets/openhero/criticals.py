"""What criticals bring: the attacker's choice, jams and wild shots, and Dramatic Events."""

from math import inf

from domain import names
from domain.dice import expressions
from domain.engine import modifiers
from domain.engine.collector import Condition, Source
from domain.engine.decision import Decision
from domain.engine.procedures import NONE, Procedure, Task, run
from domain.engine.ruleset import Move
from domain.engine.situation import IncomingDamage, Situation
from domain.mechanics import economy, effects
from domain.model.activities import activity_of
from domain.model.creatures import Weapon
from domain.model.events import ChoiceMade, DiceRolled, DramaAnnounced
from domain.model.state import DM, Attack, AttackJob, Combatant, Effect, Option, PlannedJob, RollInput
from domain.refusal import Refusal
from domain.rulesets.openhero import damage, defenses, prime_die

JAMMED = "jammed"
_DRAMA = "Dramatic Event"
_EVENTS = {
    "collapse": ("Collapse", "Something gives way, and comes down."),
    "elements": ("The elements", "Fire, water or weather breaks into the fight."),
    "arrival": ("An arrival", "Someone new steps onto the scene."),
    "terrain": ("The ground shifts", "The battlefield is not what it was."),
    "malfunction": ("Malfunction", "A machine or a power goes wrong."),
    "getaway": ("A getaway", "Someone sees a way out."),
}


def had_drama(was: Attack, now: Attack) -> bool:
    """An attack has one Dramatic Event at most."""
    return "dramatic-event" in was.choices


def had_this_outcome(was: Attack, now: Attack) -> bool:
    return was.outcome == now.outcome


def _is_dramatic(task: Task) -> bool:
    roll = task.situation().attack.roll
    return roll is not None and prime_die.is_dramatic(roll)


def announce_drama(task: Task) -> None:
    if _is_dramatic(task):
        text = "As many critical hits as fails. The DM decides what happens."
        task.decision.emit(DramaAnnounced(task.job.subject, _DRAMA, text))


def choose_drama(task: Task) -> None:
    if not _is_dramatic(task):
        return
    options = (
        *(Option(value, label) for value, (label, _) in _EVENTS.items()),
        Option(NONE, "Nothing happens"),
        Option("", "Write your own", "What happens?"),
    )
    about = "Favour neither side, fit the scene, and leave the players an opening."
    answer = task.ask(DM, "dramatic-event", f"A {_DRAMA}. What happens?", options, about=about)
    chosen = answer.choices[0]
    task.decision.emit(ChoiceMade(task.job.subject, DM, "dramatic-event", chosen))
    written = (_DRAMA, answer.words) if answer.words else ("The moment passes", "")
    task.decision.emit(DramaAnnounced(task.job.subject, *_EVENTS.get(chosen, written)))


def choose_effect(task: Task) -> None:
    situation = task.situation()
    if situation.attack.outcome != "critical-hit" or defenses.is_immune(task.decision.rules, situation):
        return
    has_dice = any(term.sides for term in expressions.parse(situation.activity.damage or "0"))
    can_injure = "no-injuries" not in situation.target.creature.features
    options = [Option(damage.MAXIMUM, "Maximum damage")] * has_dice
    options += [Option(damage.INJURY, "An injury")] * can_injure
    if options:
        who = situation.attacker.id
        chosen = task.choose(who, damage.EFFECT, "A critical hit. Choose its effect", options)
        text = "chooses maximum damage." if chosen == damage.MAXIMUM else "chooses an injury."
        task.decision.emit(ChoiceMade(situation.attack.id, who, damage.EFFECT, chosen, text))


def choose_fail(task: Task[AttackJob]) -> None:
    decision, situation = task.decision, task.situation()
    attack = situation.attack
    if attack.outcome != "critical-miss":
        return
    near = [c.name for c in decision.fight.present() if c.id != attack.target and not c.defeated]
    options = (
        Option("wild-shot", "A wild shot", "What did it hit?", tuple(near)),
        Option("jam", "The weapon jams"),
    )
    answer = task.ask(DM, "critical-fail", "A critical fail. What goes wrong?", options)
    if answer.choices[0] == "jam":
        decision.emit(ChoiceMade(attack.id, attack.attacker, "critical-fail", "jam"))
        duration = effects.until(decision.fight, "start", attack.attacker)
        effects.lay(decision, attack.attacker, Effect("", JAMMED, note=attack.weapon.name, duration=duration))
    else:
        _shoot_wild(task, situation, answer.words)


def _shoot_wild(task: Task[AttackJob], situation: Situation, words: str) -> None:
    """The whole table reads what was hit, so a combatant's true name is never repeated."""
    decision, attack = task.decision, situation.attack
    struck = next((c for c in decision.fight.combatants.values() if names.exactly(words, [c.name])), None)
    seen = struck is not None and struck.seen
    what = "someone" if seen else "something" if struck else words or "nothing that matters"
    text = f"shoots wild, and hits {what}."
    decision.emit(ChoiceMade(attack.id, attack.attacker, "critical-fail", "wild-shot", text))
    if struck and struck.place == "present" and activity_of(attack.weapon).damage:
        # In a volley, typed damage faces are kept for the next target.
        typed = RollInput(dice=task.job.damage.dice) if task.job.queue else task.job.damage
        plan = decision.rules.damage_roll(situation)
        job = PlannedJob(WILD_SHOT.name, attack.attacker, struck.id, plan=plan, roll=typed, secret=not seen)
        run(decision, job)


def _roll_wild_shot(task: Task[PlannedJob]) -> None:
    """To ask a player for the damage would tell them of a victim that they cannot see."""
    decision, job = task.decision, task.job
    roller = DM if job.secret else job.who
    roll = task.roll(roller, "damage", "Wild shot damage", job.plan)
    decision.emit(DiceRolled(roller, "for the wild shot", roll, secret=job.secret))
    decision.deal(decision, IncomingDamage(decision[job.subject], job.who), roll.by_type())


WILD_SHOT = Procedure[PlannedJob](
    "wild-shot",
    (("roll", _roll_wild_shot),),
    moot=lambda fight, job: fight.combatants[job.subject].place == "gone",
)


def _jam(source: Source, why: str, _: Combatant, weapon: Weapon) -> str:
    """A jam that names no weapon stops them all."""
    jams = [effect for effect in source.effects if effect.note in ("", weapon.name)]
    if any(not jam.secret for jam in jams):
        return f"{weapon.name} is jammed. Clearing it takes movement."
    return f"{weapon.name} cannot be used." if jams else why


JAM = Condition(
    "A weapon is jammed, until it is cleared or its owner's next turn.", (modifiers.BLOCKED.change(_jam),)
)


def _unjam(decision: Decision, actor: Combatant, *_: list[Combatant] | str | RollInput) -> None:
    if not actor.has(JAMMED):
        raise Refusal("not-allowed", f"{decision.name(actor)} has no jammed weapon.")
    economy.require_turn(decision, actor)
    effects.end_named(decision, actor.id, JAMMED, "cleared with movement")


UNJAM = Move(
    "unjam",
    "Clear the jam",
    "Takes movement, never an action.",
    _unjam,
    offered=lambda _, combatant: combatant.has(JAMMED),
    gain=lambda _, combatant: inf if combatant.has(JAMMED) else 0,
)
