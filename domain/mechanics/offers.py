"""Asking who reacts. One question lists all that a creature could choose at that moment.

A step makes its offers in turn. When one is taken, the reaction is played out, and the step begins again.
"""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from domain import names
from domain.engine.decision import Decision
from domain.engine.procedures import NONE, Answer, Task
from domain.engine.situation import imagined
from domain.mechanics import cues, economy, effects, offer_wording, payments
from domain.mechanics.cues import Choice
from domain.model import events as e
from domain.model.commands import AnswerPrompt, CastSpell, Command, MakeMove, Rolling
from domain.model.creatures import Bonus, Defense, Weapon
from domain.model.state import Combatant, Cue, Effect, Job, Option, Prompt, ReactionJob, Reply, RollInput
from domain.refusal import Refusal, quoted

REACTION, DEFENSE = "reaction", "defense"
"""The kinds of these prompts. One that lists only defences is of the second kind."""
NEVER = "never"


def make(task: Task, cue: Cue, defenses: Iterable[Defense] = ()) -> None:
    """`defenses` are those that apply for whoever the cue falls on."""
    decision, answer = task.decision, task.answer
    payer = decision[cue.who]
    payable = [d for d in defenses if not economy.shortfall(decision.rules, payer, d.cost)]
    parties = list(cues.parties(decision.fight, cue))
    if answer is not None:
        if answer.prompt.who not in dict(parties):
            return
        task.answer, task.offered = None, set(answer.choices)
        _offer(task, cue, answer.prompt.who, dict(parties)[answer.prompt.who], payable, answer)
    for who, moment in parties:
        if _mark(cue, who) not in task.job.asked:
            _offer(task, cue, who, moment, payable, None)


def _mark(cue: Cue, who: str, entry: str = "") -> str:
    return " ".join((cue.subject, cue.moment, who, entry))


def _offer(
    task: Task, cue: Cue, who: str, moment: str, defenses: Sequence[Defense], answer: Answer | None
) -> None:
    decision = task.decision
    defenses = defenses if who == cue.who else ()
    listed = _listed(task, cue, who, moment, defenses)
    if answer is None and not (listed or defenses):
        return
    if answer is not None:
        reply = _reply(answer)
    elif certain := next(
        (value for value, one in listed.items() if cues.costs_nothing(decision[who], one)), ""
    ):
        reply = Reply(who, "", certain)
    else:
        reply = _ask(task, cue, who, moment, options_of(listed, defenses))
    defense = next((d for d in defenses if d.name == reply.choice), None)
    if reply.choice not in (*listed, NONE, NEVER) and defense is None:
        assert answer is not None
        remedy = f"answer {NONE} --prompt {answer.prompt.id}"
        raise Refusal("not-allowed", f"{quoted(reply.choice)} is no longer possible.", remedy=remedy)
    if reply.choice in listed:
        choice = _with_slot(decision[who], listed[reply.choice], reply.words)
        task.job = replace(task.job, asked=(*task.job.asked, _mark(cue, who, choice.entry.name)))
        task.divert(_job(decision, cue, who, choice, reply.typed))
    task.job = replace(task.job, asked=(*task.job.asked, _mark(cue, who)))
    if reply.choice == NEVER:
        decision.emit(e.OffersSet(who, tuple(dict.fromkeys(c.entry.name for c in listed.values())), on=False))
    if defenses:
        decision.emit(e.DefenseChosen(cue.subject, who, (defense,) if defense else ()))
    if defense is not None:
        switch_on(decision, decision[who], defense)
    if _is_dart(cue):
        decision.emit(e.ActionSpent(who, _darts(cue), for_this_turn=True))


def _is_dart(cue: Cue) -> bool:
    return not cue.subject and cue.entry is not None and bool(cue.entry.times)


def _darts(cue: Cue) -> str:
    """One who lets a dart pass is not asked about the next."""
    return f"{cue.moment} by {cue.other}"


def _listed(task: Task, cue: Cue, who: str, moment: str, defenses: Sequence[Defense]) -> dict[str, Choice]:
    """The choices by the answer that takes each. A correction goes by what was chosen at the time."""
    decision, listed = task.decision, dict[str, Choice]()
    if who not in decision.fight.choosers or decision.backdating:
        return listed
    if _is_dart(cue) and (who, _darts(cue)) in decision.fight.spent_this_turn:
        return listed
    for choice in cues.choices(decision.rules, decision.fight, cue, who, moment):
        entry, value = choice.entry, cues.value_of(choice.entry)
        if _mark(cue, who, entry.name) in task.job.asked or names.exactly(value, (d.name for d in defenses)):
            continue
        if value in listed and listed[value].entry.option != entry.option:
            value += f"_{names.fold(entry.option).replace(' ', '_')}"
        listed.setdefault(f"{value}_{entry.slot}" if value in listed and entry.slot else value, choice)
    return listed


def _with_slot(user: Combatant, choice: Choice, slot: str) -> Choice:
    """An answer can name any slot, listed or not: by its level, or by its counter."""
    written = choice.found.entry
    if not slot:
        return choice
    if not written.level:
        raise Refusal("invalid", f"{written.name} takes no slot.")
    way = payments.payment(user, written, *((int(slot), "") if slot.isdecimal() else (None, slot)))
    if isinstance(way, Refusal):
        raise way
    return replace(choice, entry=payments.as_paid(written, user, way, option=choice.entry.option))


def _job(decision: Decision, cue: Cue, who: str, choice: Choice, typed: RollInput) -> ReactionJob:
    attack = imagined(decision.fight, who, choice.entry, choice.target).attack
    return ReactionJob(
        REACTION,
        who,
        cue.subject,
        attack=attack,
        nodes=(),
        targets=(choice.target,),
        roll=typed,
        cue=cue,
        granted_by=choice.found.effect,
    )


def options_of(listed: dict[str, Choice], defenses: Sequence[Defense]) -> list[Option]:
    options = [Option(d.name, describe_defense(d)) for d in defenses]
    options += [Option(value, offer_wording.label(choice.entry)) for value, choice in listed.items()]
    options.append(Option(NONE, "Let it pass" if listed else "No defence"))
    return [*options, Option(NEVER, "Stop asking in this fight")] if listed else options


def _ask(task: Task, cue: Cue, who: str, moment: str, options: Sequence[Option]) -> Reply:
    decision, is_played = task.decision, task.decision[who].is_played
    title, about = offer_wording.title(cue, moment), "" if is_played else offer_wording.account(decision, cue)
    kind = REACTION if any(option.value == NEVER for option in options) else DEFENSE
    if moment in cues.AFTERWARDS:
        task.job = replace(task.job, secret=not is_played)
        return _reply(task.ask(who, kind, title, options, about=about))
    return ask_unnoticed(task, who, kind, title, options, about)


def ask_unnoticed(
    task: Task, who: str, kind: str, title: str, options: Sequence[Option], about: str
) -> Reply:
    """Where a step waits for one of the DM's creatures, the whole command is held: see `held_commands`."""
    decision, hold = task.decision, task.decision.hold
    if decision[who].is_played or hold is None or task.answer is not None:
        return _reply(task.ask(who, kind, title, options, about=about))
    reply = next((one for one in hold.replies if (one.who, one.title) == (who, title)), None)
    if hold.unasked is None and reply is not None:
        hold.replies.remove(reply)
        if any(option.value == reply.choice for option in options):
            # Faces that were typed for the roll may no longer fit it.
            decision.answering |= reply.choice not in (NONE, NEVER)
            return reply
    hold.unasked = hold.unasked or Prompt("", who, kind, title, task.job, options=tuple(options), about=about)
    return Reply(who, title, NONE)


def _reply(answer: Answer) -> Reply:
    return Reply(answer.prompt.who, answer.prompt.title, answer.choices[0], answer.typed, answer.words)


def wait_for_jobs(task: Task, doing: str, is_awaited: Callable[[Job], bool]) -> None:
    """Hold the task back while any such job is stopped."""
    fight = task.decision.fight
    for prompt in fight.prompts.values():
        if is_awaited(prompt.job):
            task.wait_for(prompt, doing)
    for wait in fight.waits.values():
        if is_awaited(wait.job) and wait.prompt in fight.prompts:
            task.wait_for(fight.prompts[wait.prompt], doing)


def describe_defense(defense: Defense) -> str:
    gives = [f"{defense.armor_class:+} AC"] if defense.armor_class else []
    gives += [defense.grants] if defense.grants else []
    gives += [f"costs {amount} {pool.replace('_', ' ')}" for pool, amount in defense.cost.items()]
    return f"{defense.name} ({', '.join(gives)})" if gives else defense.name


def switch_on(decision: Decision, target: Combatant, chosen: Defense) -> None:
    decision.rules.pay_for_defense(decision, target, chosen)
    if chosen.lasting and chosen.armor_class:
        bonus = Bonus(chosen.name, str(chosen.armor_class), ("armor-class",))
        duration = effects.until(decision.fight, "start", target.id)
        effect = Effect("", chosen.name.lower(), source=target.id, duration=duration, bonuses=(bonus,))
        effects.lay(decision, target.id, effect)


def as_answer(decision: Decision, command: Command) -> Command:
    """To `cast` or `do` a reaction while it is on offer is to take that offer."""
    if not isinstance(command, CastSpell | MakeMove):
        return command
    value = cues.value_of(Weapon(command.spell if isinstance(command, CastSpell) else command.move))
    for prompt in decision.fight.prompts.values():
        values = [option.value for option in prompt.options]
        is_own = decision.runs(prompt.who) and (not command.actor or decision.actor(command).id == prompt.who)
        if NEVER in values and value in values and is_own and not command.option:
            rolls = {name: getattr(command, name) for name in Rolling.__struct_fields__}
            return AnswerPrompt(value=value, prompt=prompt.id, slot=command.slot, pay=command.pay, **rolls)
    return command


def has_lapsed(decision: Decision, prompt: Prompt) -> bool:
    """Whether a question can only be declined by now: its creature has left, or can take none of it."""
    if prompt.kind != REACTION:
        return False
    user, values = decision[prompt.who], [option.value for option in prompt.options]
    moment = cues.FALLING if prompt.title == offer_wording.TITLES[cues.FALLING] else ""
    entries = (one.entry for one in cues.chosen_entries(user))
    return not any(
        cues.value_of(entry) in values and cues.can_take(decision.rules, decision.fight, user, entry, moment)
        for entry in entries
    ) and not (
        economy.can_react(decision.rules, user) and any(d.name in values for d in user.creature.defenses)
    )
