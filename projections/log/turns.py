"""Lines about the fight as a whole, and whose turn it is."""

from domain.model import events as e
from domain.model.state import LAIR
from domain.names import listed
from projections import wording
from projections.log.scene import Scene, writes
from projections.shapes import Line

_PLAIN: dict[type, str] = {
    e.FightStarted: "The fight begins.",
    e.FightEnded: "The fight is over.",
    e.PlayPaused: "Play is paused.",
    e.PlayResumed: "Play goes on.",
}


@writes(*_PLAIN)
def _plain(_: Scene, event: e.Event) -> Line:
    return Line("note", _PLAIN[type(event)])


@writes(e.SettingChanged)
def _setting_changed(_: Scene, event: e.SettingChanged) -> Line:
    value = {True: "on", False: "off"}[event.value] if isinstance(event.value, bool) else event.value
    return Line("note", f"The setting {event.name} is now {value}.")


@writes(e.PartyRested)
def _rested(_: Scene, event: e.PartyRested) -> Line:
    return Line("note", f"The party takes a {event.length} rest.")


@writes(e.InitiativeSet)
def _initiative_set(scene: Scene, event: e.InitiativeSet) -> Line | None:
    if event.who == LAIR:
        return None
    if roll := event.roll:
        return scene.about(
            event.who, f"rolls initiative: {wording.sum_of(roll)}{wording.how(roll)}", "roll", roll
        )
    return scene.about(event.who, f"has initiative {event.initiative}.")


@writes(e.RoundStarted)
def _round_started(_: Scene, event: e.RoundStarted) -> Line:
    return Line("round", f"Round {event.round}")


@writes(e.TurnStarted)
def _turn_started(scene: Scene, event: e.TurnStarted) -> Line | None:
    if event.who == (LAIR,):
        return Line("turn", "The lair's turn")
    if event.who:
        return Line("turn", f"{listed(map(scene.sight.name, event.who))}'s {'delayed ' * event.resumed}turn")
    # A second heading would tell the players that there are two unseen turns.
    goes_on = not scene.opening.course.acting and not scene.has(e.RoundStarted)
    return None if goes_on else Line("turn", "DM's turn")


@writes(e.TurnDelayed)
def _delayed(scene: Scene, event: e.TurnDelayed) -> Line:
    return scene.about(event.who, "delays.")


@writes(e.TurnReclaimed)
def _reclaimed(scene: Scene, event: e.TurnReclaimed) -> Line:
    return scene.about(event.who, "will act next.")


@writes(e.PromptOpened)
def _prompt_opened(scene: Scene, event: e.PromptOpened) -> Line | None:
    """An action that only asks still needs a line, for the undo button to name."""
    only_asks = scene.kinds <= {e.PromptOpened, e.PromptAnswered}
    return scene.about(event.prompt.who, f"is asked: {event.prompt.title}.") if only_asks else None


@writes(e.PromptCancelled)
def _prompt_cancelled(scene: Scene, event: e.PromptCancelled) -> Line | None:
    prompt = scene.sight.fight.prompts[event.prompt]
    return (
        scene.about(prompt.who, f"is no longer asked: {prompt.title}.") if scene.seen[0][1] is event else None
    )


@writes(e.ActionCorrected)
def _corrected(scene: Scene, event: e.ActionCorrected) -> Line:
    name = scene.sight.name
    if not event.target:
        what = "it is cancelled"
    elif event.roller:
        what = f"{name(event.roller)}'s roll changes"
    elif event.new_target:
        what = f"it was meant for {name(event.new_target)}, not {name(event.target)}"
    else:
        change = "changes" if event.amount is None else f"is {event.amount}"
        what = f"the amount for {name(event.target)} {change}"
    return Line(
        "correction",
        f"Correction of {f'line {event.action}' if event.action else 'an earlier action'}: {what}.",
    )


@writes(e.RuleOverruled)
def _overruled(_: Scene, event: e.RuleOverruled) -> Line:
    return Line(
        "note", f"The DM overrules: {event.message}" if event.message else "The DM overrules the rules."
    )


@writes(e.RemarkMade)
def _remarked(scene: Scene, event: e.RemarkMade) -> Line:
    if not event.who:
        return Line("flag" if len(scene.seen) > 1 else "note", event.text)
    return scene.about(event.who, event.text, "flag" if event.flag else "note")
