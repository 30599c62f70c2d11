"""Giving an attack or a save the roll that it really had. It is judged as things stood at the time."""

from collections.abc import Iterator
from itertools import filterfalse

from msgspec.structs import replace

from domain import limits, names
from domain.corrections import (
    attack_again,
    consequences,
    lapsed_spells,
    later_play,
    redoing,
    retargeting,
    reversals,
    save_again,
)
from domain.corrections.action_outcome import ActionOutcome, is_rider, of_kind
from domain.corrections.made_rolls import MadeRoll, rolls_of
from domain.dice import expressions, rolls
from domain.dice.rolls import MoreFaces, Roll, TypedFaces
from domain.engine import procedures
from domain.engine.decision import Decision
from domain.engine.procedures import one_after_another, run
from domain.engine.situation import IncomingDamage, Situation, situation_of
from domain.mechanics import attack_steps, saves
from domain.model import events as e
from domain.model.commands import CorrectAction
from domain.model.state import (
    Attack,
    AttackCorrection,
    AttackJob,
    Backdating,
    Change,
    CorrectedAttackJob,
    CorrectionJob,
    GiveBackJob,
    Job,
    Prompt,
    Recount,
    SaveCorrection,
)
from domain.refusal import Refusal

STILL_WAITS = "That action still waits for an answer. Give it, or cancel the prompt, first."


def correct_roll(decision: Decision, command: CorrectAction, done: ActionOutcome) -> None:
    if done.cancelled:
        raise Refusal("not-allowed", "That action was cancelled, so it has no roll to correct.")
    if done.still_waits(decision.fight):
        raise Refusal("not-allowed", STILL_WAITS)
    if not done.can_redo_rolls():
        raise Refusal(
            "not-allowed",
            "Too much followed from that action's rolls to work it out again. Cancel it, or undo it.",
            remedy=f"undo --line {done.number}",
        )
    every = rolls_of(done, decision.rules)
    made = roll_meant(decision, command, every)
    asked_in = decision.history.asker(decision.history.moment(made.first.line)).action
    if asked_in.number != done.number and is_rider(asked_in.events[0]):
        raise Refusal("invalid", f"That roll belongs to line {asked_in.number}. Correct it there.")
    roll = _new_roll(decision, command, made)
    is_being_corrected = any(prompt.kind == consequences.KIND for prompt in done.open_prompts(decision.fight))
    if is_being_corrected or not all(map(_can_wait, _waiting(decision, made))):
        raise Refusal("not-allowed", STILL_WAITS)
    subjects = tuple(dict.fromkeys(made.subjects))
    decision.emit(
        e.ActionCorrected(
            done.number,
            made.seen,
            made.about,
            attacks=subjects if made.kind == "attack" else (),
            lines=tuple(sorted({command.line, made.last.line})),
            roller=made.roller,
            rolls=subjects,
        )
    )
    concentration = [one for one in every if one.cause is made]
    when = Backdating(
        done.number, made.first.line, made.first.index + 1, subjects, withstood(concentration), not made.seen
    )
    if made.kind == "attack":
        _correct_attack(decision, command, made, decision.rules.read_roll(roll), when)
    elif made.kind == "save":
        _correct_save(decision, command, made, roll, when)
    else:
        _correct_death_save(decision, made, roll)


def withstood(saves_made: list[MadeRoll]) -> int | None:
    """The total of the save, among these, that kept a concentration. Legendary resistance meets any DC."""
    for made in reversed(saves_made):
        if made.kind == "save" and made.call.ends and made.call.ends_on == "failure":
            if _overruling(made) is not None:
                return limits.NUMBER
            return made.roll.total if made.passed else None
    return None


def roll_meant(decision: Decision, command: CorrectAction, every: list[MadeRoll]) -> MadeRoll:
    """The roll that a command means: one on the given line first, and an attack before the save it caused."""
    if not every:
        raise Refusal(
            "not-allowed",
            "That action has no attack roll or save to correct. Undo goes back to before it.",
            remedy=f"undo --line {command.line}",
        )
    listing = names.listed((f"{at} for {made.title()}" for at, made in enumerate(every, 1)), "or")
    if command.which is not None:
        if command.which > len(every):
            raise Refusal("invalid", f"That action has no roll {command.which}. Write --which {listing}.")
        return every[command.which - 1]
    found = every
    if command.of is not None:
        known = {who: decision[who].name for made in every for who in (made.about, made.roller)}
        who = names.find(command.of, known, "target of that action")
        found = [made for made in every if made.about == who] or [m for m in every if m.roller == who]
    found = [made for made in found if command.line in made.lines] or found
    found = [made for made in found if not any(cause in found for cause in made.causes())]
    if len(found) == 1:
        return found[0]
    if len({made.about for made in found}) == len(found):
        whose = names.listed(decision[made.about].name for made in found)
        raise Refusal("invalid", f"That action has rolls for {whose}. Say which, with --of NAME.")
    raise Refusal("invalid", f"That action has several rolls. Write --which {listing}.")


def _new_roll(decision: Decision, command: CorrectAction, made: MadeRoll) -> Roll:
    """The d20s are all given anew. A bonus's dice keep their faces, unless those are given too."""
    typed = decision.typed_roll(command)
    if typed.total is not None:
        roll = rolls.stated(made.plan, typed.total, typed.natural)
    else:
        d20s = next((at for at, sides in enumerate(made.dice) if sides != 20), len(made.dice))
        kept = made.faces[len(typed.faces) :] if len(typed.faces) >= d20s else ()
        faces = TypedFaces((*typed.faces, *kept), strict=True)
        wanted = f"{made.title()} takes {names.listed(f'd{sides}' for sides in made.dice) or 'a --total'}"
        try:
            roll = rolls.roll(made.plan, faces, "faces")
        except MoreFaces:
            raise Refusal("invalid", f"Too few faces: {wanted}.") from None
        if faces.left:
            raise Refusal("invalid", f"Too many faces: {wanted}.")
    same_faces = tuple(faces.used) == made.faces if typed.faces else made.roll.way == "total"
    if same_faces and (typed.faces or (roll.total, roll.natural) == (made.roll.total, made.roll.natural)):
        raise Refusal("not-allowed", f"That is what {made.title()} already shows.")
    return replace(roll, by=typed.by)


def _can_wait(prompt: Prompt) -> bool:
    """Whether a correction can go ahead with this prompt open: it keeps, withdraws or asks it afresh."""
    job = prompt.job
    if isinstance(job, CorrectedAttackJob):
        return job.procedure == attack_again.ATTACK and not job.correction.attack.hit
    return job.procedure in (attack_steps.ATTACK.name, saves.SAVE.name, saves.AREA_DAMAGE.name)


def _waiting(decision: Decision, made: MadeRoll) -> list[Prompt]:
    """The open prompts of the roll's attack, and those that followed from the roll."""
    prompts = decision.fight.prompts
    own = [one for one in prompts.values() if made.kind == "attack" and one.job.subject in made.subjects]
    asked = (one.event.prompt for one in made.consequences if isinstance(one.event, e.PromptOpened))
    return own + [prompt for prompt in asked if prompt.id in prompts and prompt not in own]


def _correct_attack(
    decision: Decision, command: CorrectAction, made: MadeRoll, roll: Roll, when: Backdating
) -> None:
    done, attack_id = made.action, made.subjects[-1]
    unfinished = [prompt for prompt in _waiting(decision, made) if isinstance(prompt.job, AttackJob)]
    for prompt in unfinished:
        decision.emit(e.PromptCancelled(prompt.id))
    correction = retargeting.same_attack(decision, done, made.about, made.about, attack_id)
    assert correction is not None
    old = replace(correction.attack, outcome=None) if unfinished else correction.attack
    before_roll, defense = made.last.after.attacks[attack_id], done.part(made.defense)
    chosen = [event for event in defense.of(e.DefenseChosen) if event.attack == attack_id]
    paid = [one for event in chosen for one in event.defenses]
    old = replace(old, armor=before_roll.armor, defenses=before_roll.defenses)
    if (last_hit := decision.trail[0].attacks.get(attack_id)) is not None:
        old = replace(old, rolled=last_hit.rolled, taken=last_hit.taken, overflow=last_hit.overflow)
    then = _situation(made, replace(old, roll=roll, outcome=None))
    # A defence that the right roll would not have offered is refunded.
    keeps = all(one in decision.rules.defenses_after_hit(then) for one in paid)
    correction = replace(
        correction,
        attack=old,
        roll=roll,
        reaction=tuple(paid) if chosen and keeps else None,
        typed=decision.typed_damage(command),
        felled=_only_ever_felled(made),
        on_miss=tuple(_taken_back(decision, made)),
        saves=_saves_that_followed(done.part(made.consequences), made.about),
    )
    if not keeps:
        reversals.reverse(decision, defense, made.about)
        reversals.refund(decision, defense, made.about)
    if keeps and not correction.typed.by and _changes_nothing(decision, made, correction, roll):
        run(decision, CorrectionJob(redoing.RECORD.name, correction=correction, backdating=when))
    else:
        if not old.hit:
            lapsed_spells.resume(decision, done)
        run(decision, replace(_redoing(decision, made, correction, roll), backdating=when))
    for prompt in unfinished:
        if not isinstance(prompt.job, CorrectedAttackJob) and (following := procedures.following(prompt.job)):
            run(decision, following)


def _saves_that_followed(followed: ActionOutcome, who: str) -> tuple[SaveCorrection, ...]:
    """The target's latest save of each name against a condition, with its roll, if that was made."""
    calls = {one.call.name: one.call for one in followed.of(e.SavesCalled) if one.call.targets == (who,)}
    rolled = {one.call: one.roll for one in followed.of(e.SaveRolled) if one.roll}
    return tuple(SaveCorrection(who, call, rolled.get(call.id)) for call in calls.values() if call.on_fail)


def _only_ever_felled(made: MadeRoll) -> bool:
    """Whether the hit has left its target out of the fight each time, since the attack last missed."""
    for one in reversed(made.action.log):
        if isinstance(one.event, e.AttackClosed) and one.event.attack in made.subjects:
            fight = one.before
            if not any(fight.attacks[attack].hit for attack in made.subjects if attack in fight.attacks):
                break
            if not fight.combatants[made.about].defeated:
                return False
    return True


def _situation(made: MadeRoll, attack: Attack) -> Situation:
    """The attack in the fight as it was when the dice were first rolled."""
    fight = made.first.after
    target = fight.combatants.get(attack.target) or made.last.after.combatants[attack.target]
    return situation_of(replace(fight, combatants=fight.combatants | {target.id: target}), attack)


def _changes_nothing(decision: Decision, made: MadeRoll, correction: AttackCorrection, roll: Roll) -> bool:
    """Whether the new roll has the old verdict and deals the old damage, and invites no new defence."""
    rules, old = decision.rules, correction.attack
    defenses = (*old.defenses, *(replace(one, lasting=False) for one in correction.reaction or ()))
    was, now = (_situation(made, replace(old, roll=one, defenses=defenses)) for one in (made.roll, roll))
    armor = rules.attack_armor(now)
    if armor is None or rules.judge(now, roll, roll.total >= armor.value).outcome != old.outcome:
        return False
    # The dice themselves may bring something about, such as a Dramatic Event, and then say so.
    if set(roll.reasons) - set(made.roll.reasons):
        return False
    if correction.reaction is None and rules.defenses_after_hit(now):
        return False
    if not old.hit or correction.rolled is None:
        return True
    dealt = correction.rolled.by_type().items()
    taken = [
        [rules.mitigate(IncomingDamage(one.target, situation=one), *part).taken for part in dealt]
        for one in (was, now)
    ]
    return taken[0] == taken[1] and (
        not now.activity.damage or rules.damage_roll(was) == rules.damage_roll(now)
    )


def _redoing(decision: Decision, made: MadeRoll, correction: AttackCorrection, roll: Roll) -> Job:
    """What a hit did is taken back only if the attack now misses: until then, its damage is replaced."""
    old = correction.attack
    if old.outcome is not None and not old.hit:
        applying = consequences.applying(correction=replace(correction, on_miss=()))
        return one_after_another(*correction.on_miss, applying)
    followed = made.action.part(made.consequences)
    tests = tuple(call for call in _open_calls(decision, followed) if decision.fight.saves[call].call.ends)
    injuries: tuple[Change, ...] = ()
    at_best = decision.rules.judge(_situation(made, replace(old, roll=roll)), roll, True).outcome
    if old.outcome == "critical-hit" and at_best == "hit":
        # Only a critical injures. A lost spell may come back after the smaller hit too, so its job has a
        # subject other than the attack.
        injuries = reversals.tallies(decision, followed, made.about)
        back = _taken_back(decision, made, but=injuries)
        on_miss = tuple(replace(job, subject=made.about) if _restores(job) else job for job in back)
        correction = replace(correction, on_miss=on_miss)
    giving_back = consequences.giving_back(combatant=made.about, changes=injuries, calls=tests)
    return one_after_another(giving_back, consequences.applying(correction=correction))


def _restores(job: Job) -> bool:
    return job.procedure == consequences.RESTORE_CONCENTRATION.name


def _open_calls(decision: Decision, part: ActionOutcome) -> tuple[str, ...]:
    return tuple(event.call.id for event in part.of(e.SavesCalled) if event.call.id in decision.fight.saves)


def _taken_back(
    decision: Decision, made: MadeRoll, *, but: tuple[Change, ...] = (), keep_damage: bool = False
) -> Iterator[GiveBackJob]:
    """The jobs that take back all that followed from the roll."""
    part = made.action.part(made.consequences)
    if calls := tuple(call for call in _open_calls(decision, part) if call not in made.subjects):
        yield consequences.giving_back(combatant=made.about, calls=calls)
    for who in part.touched:
        for job in reversals.reversal(decision, part, who, keep=made.subjects if keep_damage else ()):
            changes = tuple(one for one in job.changes if who != made.about or one not in but)
            yield replace(job, changes=changes)
    for who in dict.fromkeys(event.who for event in part.of(e.ActionSpent)):
        if spent := reversals.spending(part, who):
            yield consequences.giving_back(combatant=who, spent=spent)
    if scene := reversals.laid_on_scene(part):
        yield consequences.giving_back(combatant=made.roller, laid=scene)


def _overruling(made: MadeRoll) -> e.SaveRolled | None:
    """What made the save's latest roll count as passed, though it failed."""
    later = (one for one in made.consequences if (one.line, one.index) > (made.last.line, made.last.index))
    for save in of_kind(e.SaveRolled, (one.event for one in later)):
        if (save.call, save.who) == (made.subjects[-1], made.roller):
            return save
    return None


def _correct_save(
    decision: Decision, command: CorrectAction, made: MadeRoll, roll: Roll, when: Backdating
) -> None:
    done, call, who = made.action, made.call, made.roller
    passed, under_way = saves.judged(call, who, roll).passed, decision.fight.saves.get(call.id)
    unsettled = under_way is not None and who not in under_way.settled
    rolled = next((d.roll for d in reversed(done.of(e.DamageRolled)) if d.subject in made.subjects), None)
    again = replace(
        call, targets=(who,), damage=expressions.fixed(rolled.by_type()) if rolled else call.damage
    )
    correction = SaveCorrection(who, again, roll, decision.typed_damage(command))
    # What a failure lays may depend on how far it fell short.
    by_margin = not passed and call.on_failure and any(node.when for node in call.on_failure.nodes)
    if passed == made.passed and not (by_margin and not unsettled and _overruling(made) is None):
        call_id = call.id if unsettled else decision.context.new_id("s")
        if not unsettled:
            decision.emit(e.SavesCalled(replace(again, id=call_id)))
        decision.emit(e.SaveRolled(call_id, who, passed, roll))
        if overruling := _overruling(made):
            decision.emit(replace(overruling, call=call_id))
        if not unsettled:
            decision.emit(e.SaveSettled(call_id, who))
    elif unsettled:
        for prompt in decision.fight.prompts.values():
            if (prompt.job.procedure, prompt.job.subject, prompt.job.who) == (saves.SAVE.name, call.id, who):
                decision.emit(e.PromptCancelled(prompt.id))
        for job in _taken_back(decision, made):
            run(decision, job)
        save_again.go_on_with(decision, call, who, roll)
    elif under_way is not None and call.damage is not None and rolled is None:
        # The corrected save would get its own damage roll, not the one that the other targets wait for.
        raise Refusal("not-allowed", STILL_WAITS)
    else:
        reactions = of_kind(e.WeaponUsed, (one.event for one in made.consequences))
        if reactions and call.deals_damage(passed=passed):
            later_play.refuse(done.number, f"{reactions[0].weapon} was used in answer to that save.")
        if call.ends or call.on_success or not passed:
            lapsed_spells.resume(decision, done)
        back = list(_taken_back(decision, made, keep_damage=call.deals_damage(passed=passed)))
        spells = [job for job in back if _restores(job) and passed]
        jobs = (*filterfalse(_restores, back), consequences.applying(correction=correction), *spells)
        run(decision, replace(one_after_another(*jobs), backdating=when))


def _correct_death_save(decision: Decision, made: MadeRoll, roll: Roll) -> None:
    dying, who = decision.rules.dying, made.roller
    result = dying.save_result(made.plan, roll)
    decision.emit(e.DiceRolled(who, dying.save_title, roll, result))
    recount = Recount(made.action.number, replaces=(dying.save_title,), death_save=result)
    run(decision, consequences.giving_back(combatant=who, recount=recount))
