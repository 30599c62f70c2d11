"""The offers around damage: before it is taken, as it brings a creature to 0, and after it or an attack."""

from collections.abc import Mapping

from domain.engine import triggers
from domain.engine.collector import FINAL, Source
from domain.engine.decision import Decision
from domain.engine.predicates import About
from domain.engine.procedures import Procedure, Task, has_left, run
from domain.engine.situation import IncomingDamage, Situation
from domain.mechanics import cues, damage, offers, stakes
from domain.model.events import DamageTaken
from domain.model.state import DEAD, Cue, CueJob, Fight, Job


def _cue(decision: Decision, moment: str, incoming: IncomingDamage, amounts: Mapping[str, int]) -> Cue:
    """It keeps the entry, because the attack or the call may be over before the offer is answered."""
    used = About(decision.rules, decision.fight, incoming.target, incoming=incoming).used
    who, entry = incoming.target.id, used if used.name else None
    return Cue(
        moment,
        who,
        incoming.source,
        incoming.subject,
        entry,
        dict(amounts),
        incoming.qualities,
        incoming.halved,
    )


def _has_offers(decision: Decision, cue: Cue) -> bool:
    rules, fight = decision.rules, decision.fight
    return any(cues.choices(rules, fight, cue, who, moment) for who, moment in cues.parties(fight, cue))


def _is_added(incoming: IncomingDamage) -> bool:
    """Damage that is added to a hit is part of it, and brings no second offer."""
    return incoming.attack is not None and bool(incoming.attack.rolled)


def deal(decision: Decision, incoming: IncomingDamage, amounts: Mapping[str, int]) -> None:
    """Deal damage, once everyone who could lessen it has answered."""
    if decision.fight.choosers and not (incoming.direct or incoming.as_taken or _is_added(incoming)):
        cue = _cue(decision, stakes.DAMAGE, incoming, amounts)
        if _has_offers(decision, cue):
            run(decision, CueJob(INCOMING.name, cue.who, cue.subject, cue=cue), depth=decision.depth - 1)
            return
    damage.deal(decision, incoming, amounts)


def _is_about(job: Job, who: str, moment: str) -> bool:
    """Whether the job makes such an offer, or plays out a reaction to one."""
    cue = getattr(job, "cue", None)
    return cue is not None and (cue.who, cue.moment) == (who, moment)


def is_pending(fight: Fight, subject: str, who: str) -> bool:
    jobs = fight.stopped_jobs() if fight.choosers else ()
    return any(job.subject == subject and _is_about(job, who, stakes.DAMAGE) for job in jobs)


def wait_for_damage(task: Task, who: str, doing: str) -> None:
    """What follows a hit or a save comes after its damage."""
    subject = task.job.subject
    if is_pending(task.decision.fight, subject, who):
        offers.wait_for_jobs(
            task, doing, lambda job: job.subject == subject and _is_about(job, who, stakes.DAMAGE)
        )


def wait_until_dealt(task: Task) -> None:
    if task.decision.fight.choosers:
        wait_for_damage(task, task.situation().target.id, "attack")


def _wait_for_earlier(task: Task[CueJob]) -> None:
    offers.wait_for_jobs(task, "damage", lambda job: _is_about(job, task.job.who, stakes.DAMAGE))


def _offer_before(task: Task[CueJob]) -> None:
    if task.answer or not _is_added(stakes.incoming(task.decision.fight, task.job.cue)):
        offers.make(task, task.job.cue)


def _deal(task: Task[CueJob]) -> None:
    damage.deal(task.decision, stakes.incoming(task.decision.fight, task.job.cue), task.job.cue.damage)


INCOMING = Procedure[CueJob](
    "incoming-damage", (("wait", _wait_for_earlier), ("offer", _offer_before), ("deal", _deal)), has_left
)


def _is_too_late(fight: Fight, job: CueJob) -> bool:
    one, other = fight.combatants[job.who], fight.combatants.get(job.cue.other)
    if job.cue.moment == cues.FALLING:
        return has_left(fight, job) or one.has(DEAD) or bool(one.hit_points)
    return has_left(fight, job) or fight.phase != "running" or (other is not None and other.place == "gone")


TAKEN = Procedure[CueJob](
    "damage-taken", (("offer", lambda task: offers.make(task, task.job.cue)),), _is_too_late
)


def _offer_after(decision: Decision, moment: str, incoming: IncomingDamage, taken: DamageTaken) -> None:
    fight = decision.fight
    if taken.who not in fight.choosers or not taken.amount or decision.backdating:
        return
    cue = _cue(decision, moment, incoming, {portion.type: portion.taken for portion in taken.portions})
    asked = (prompt.job for prompt in fight.prompts.values())
    if not any(
        isinstance(job, CueJob) and (job.cue.moment, job.who, job.cue.other) == (moment, cue.who, cue.other)
        for job in asked
    ):
        run(decision, CueJob(TAKEN.name, cue.who, cue.subject, cue=cue))


def _damaged(_: Source, decision: Decision, incoming: IncomingDamage, taken: DamageTaken) -> None:
    if not _is_added(incoming):
        _offer_after(decision, "damaged", incoming, taken)


def _fell(_: Source, decision: Decision, incoming: IncomingDamage, taken: DamageTaken) -> None:
    """One who is killed outright has no such choice."""
    if not decision[taken.who].is_character or taken.overflow < (
        decision.rules.max_hit_points(decision[taken.who]) or 0
    ):
        _offer_after(decision, cues.FALLING, incoming, taken)


def _attacked(_: Source, decision: Decision, situation: Situation) -> None:
    attack = situation.attack
    if attack.target in decision.fight.choosers and not decision.backdating:
        cue = Cue("was-attacked", attack.target, attack.attacker, attack.id, attack.weapon)
        run(decision, CueJob(TAKEN.name, cue.who, cue.subject, cue=cue))


RULES = (
    triggers.DAMAGED.do(_damaged, order=FINAL),
    triggers.FELL.do(_fell, order=FINAL),
    triggers.HIT.do(_attacked, order=FINAL),
    triggers.MISSED.do(_attacked, order=FINAL),
)
