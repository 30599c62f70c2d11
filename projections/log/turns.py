"""Lines about the fight as a whole, and whose turn it is."""

from domain.model import events as e
from domain.model.state import LAIR, HeldJob, Prompt
from domain.names import listed
from projections import wording
from projections.log.context import LineContext, writes
from projections.shapes import LogLine

_PLAIN: dict[type, str] = {
    e.FightStarted: "The fight begins.",
    e.FightEnded: "The fight is over.",
    e.PlayPaused: "Play is paused.",
    e.PlayResumed: "Play goes on.",
}


@writes(*_PLAIN)
def _plain(_: LineContext, event: e.Event) -> LogLine:
    return LogLine("note", _PLAIN[type(event)])


@writes(e.SettingChanged)
def _setting_changed(_: LineContext, event: e.SettingChanged) -> LogLine:
    value = {True: "on", False: "off"}[event.value] if isinstance(event.value, bool) else event.value
    return LogLine("note", f"The setting {event.name} is now {value}.")


@writes(e.PartyRested)
def _rested(_: LineContext, event: e.PartyRested) -> LogLine:
    return LogLine("note", f"The party takes a {event.length} rest.")


@writes(e.TimePassed)
def _time_passed(_: LineContext, event: e.TimePassed) -> LogLine:
    return LogLine("note", f"Time passes: {wording.length_of(event.rounds)}.")


@writes(e.InitiativeSet)
def _initiative_set(context: LineContext, event: e.InitiativeSet) -> LogLine | None:
    if event.who == LAIR:
        return None
    if roll := event.roll:
        text = f"rolls initiative: {wording.sum_of(roll)}{wording.how(roll)}"
        return context.about(event.who, text, "roll", roll)
    return context.about(event.who, f"has initiative {event.initiative}.")


@writes(e.RoundStarted)
def _round_started(_: LineContext, event: e.RoundStarted) -> LogLine:
    return LogLine("round", f"Round {event.round}")


@writes(e.TurnStarted)
def _turn_started(context: LineContext, event: e.TurnStarted) -> LogLine | None:
    if event.who == (LAIR,):
        return LogLine("turn", "The lair's turn")
    if event.who:
        names = listed(map(context.sight.name, event.who))
        return LogLine("turn", f"{names}'s {'delayed ' * event.resumed}turn")
    # A second heading would tell the players that there are two unseen turns.
    goes_on = not context.opening.outline.acting and e.RoundStarted not in context.kinds
    return None if goes_on else LogLine("turn", "DM's turn")


@writes(e.PromptOpened)
def _prompt_opened(context: LineContext, event: e.PromptOpened) -> LogLine | None:
    """An action that only asks still needs a line, for the undo button to name."""
    only_asks = context.kinds <= {e.PromptOpened, e.PromptAnswered}
    return context.about(event.prompt.who, f"is asked: {_question(event.prompt)}") if only_asks else None


def _question(prompt: Prompt) -> str:
    """Nothing else in the log tells of a command that is held."""
    return f"{prompt.title} {prompt.about}" if type(prompt.job) is HeldJob else f"{prompt.title}."


@writes(e.PromptCancelled)
def _prompt_cancelled(context: LineContext, event: e.PromptCancelled) -> LogLine | None:
    prompt = context.sight.fight.prompts[event.prompt]
    is_first = context.seen[0][1] is event
    return context.about(prompt.who, f"is no longer asked: {prompt.title}.") if is_first else None


@writes(e.ActionCorrected)
def _corrected(context: LineContext, event: e.ActionCorrected) -> LogLine:
    name = context.sight.name
    if not event.target:
        what = "it is cancelled"
    elif event.roller:
        what = f"{name(event.roller)}'s roll changes"
    elif event.new_target:
        what = f"it was meant for {name(event.new_target)}, not {name(event.target)}"
    else:
        change = "changes" if event.amount is None else f"is {event.amount}"
        what = f"the amount for {name(event.target)} {change}"
    which = f"line {event.action}" if event.action else "an earlier action"
    return LogLine("correction", f"Correction of {which}: {what}.")


@writes(e.RuleOverruled)
def _overruled(_: LineContext, event: e.RuleOverruled) -> LogLine:
    text = f"The DM overrules: {event.message}" if event.message else "The DM overrules the rules."
    return LogLine("note", text)


@writes(e.RemarkMade)
def _remarked(context: LineContext, event: e.RemarkMade) -> LogLine:
    if not event.who:
        return LogLine("flag" if event.flag or len(context.seen) > 1 else "note", event.text)
    if event.title:
        text, actor = f": {event.title}. {event.text}".rstrip(), context.sight.name(event.who)
        return context.about(event.who, text, "remark", actor=actor, title=event.title)
    return context.about(event.who, event.text, "flag" if event.flag else "note")


_MOMENTS = {
    "ends": "as it ends",
    "dies": "on death",
    "fells": "a foe falls",
    "falling": "at 0 hit points",
    "other-turn-start": "another's turn starts",
    "source-turn-start": "its user's turn starts",
    "source-turn-end": "its user's turn ends",
}


@writes(e.TriggerFired)
def _trigger_fired(context: LineContext, event: e.TriggerFired) -> LogLine:
    if event.moment == "damaged":
        return context.about(event.who, f": {event.name} responds to the damage.")
    moment = _MOMENTS.get(event.moment) or event.moment.replace("-", " ")
    return context.about(event.who, f": {event.name} takes effect ({moment}).", title=event.name)
