"""`--showmods`: a roll's bonus with its parts, and the defence if it is public."""

from msgspec.structs import replace

from domain import decide
from domain.engine.decision import Context, Decision
from domain.engine.situation import Situation, imagined
from domain.mechanics import attacks, casting, checks, riders, saves, using
from domain.mechanics.repertoire import Usable
from domain.model.commands import CallChecks, CallSaves, DeclareAttack, UseCommand
from domain.model.creatures import Weapon
from domain.model.state import Combatant, SaveCall
from domain.refusal import Refusal
from domain.slicing import yielding
from projections import wording
from projections.secrecy import Sight
from projections.shapes import Figure, Odds, Preview
from projections.views.figures import attack_figures, first_call, save_figure
from projections.views.odds import odds, of_save


def previews(
    sight: Sight, command: UseCommand | CallSaves | CallChecks, context: Context
) -> tuple[Preview, ...]:
    """The rules are run on the fight as the sender knows it, so they cannot tell a secret."""
    decision = decide.begin(sight.fight, context)
    decision.forced = command.force and context.sender.is_dm
    if isinstance(command, CallSaves | CallChecks):
        call = (
            saves.described(decision, command)
            if isinstance(command, CallSaves)
            else checks.described(decision, command)
        )
        return tuple(_save(sight, call, who) for who in yielding(call.targets))
    if not isinstance(command, DeclareAttack):
        command = casting.with_whole_name(decision, command)
    user = decision.actor(command)
    entry = casting.prepared(decision, command, user, _entry(decision, command))
    named = [decision.find(name) for name in command.targets]
    if entry.on == riders.HIT and not named:
        return (_attack(sight, imagined(sight.fight, user.id, entry)),)
    if len(named) > 1 and (entry.times or entry.targets or entry.requires or not entry.is_attack_entry):
        return tuple(_alone(sight, decision, command, entry, target) for target in yielding(named))
    situations = {s.target.id: s for s in using.intended(decision, command, user, entry, named)}.values()
    return tuple(_attack(sight, situation) for situation in yielding(situations))


def _alone(
    sight: Sight, decision: Decision, command: UseCommand, entry: Weapon, target: Combatant
) -> Preview:
    """Each target is shown as if it were the only one, so that more can be compared than the entry takes."""
    try:
        return _attack(sight, using.intended(decision, command, decision.actor(command), entry, [target])[0])
    except Refusal as refusal:
        return Preview(
            target.name, f"{target.name}: {refusal.message}", (), (), None, refusal=refusal.message
        )


def _entry(decision: Decision, command: UseCommand) -> Weapon:
    if isinstance(command, DeclareAttack):
        return attacks.weapon_for(decision.actor(command), command)
    found = casting.meant(decision, command)
    if not isinstance(found, Usable):
        raise Refusal("invalid", f"{found.name} has no modifiers to show.")
    return found.entry


def _attack(sight: Sight, situation: Situation) -> Preview:
    figures, entry = list(attack_figures(sight.rules, situation)), situation.weapon
    if entry.option and entry.cost and not entry.level:
        figures.append(Figure("Spends", wording.cost_words(entry.cost)))
    reasons: list[str] = []
    chances = None
    if situation.activity.rolls_to_hit:
        plan = sight.rules.attack_roll(situation)
        reasons, chances = wording.reasons_of(plan.reasons), odds(sight, situation, plan)
        if armor := sight.attack_armor(situation):
            figures.append(wording.armor_figure(armor))
    target = situation.target.name
    heading = f"{situation.weapon.name} on {target}" if target else situation.weapon.name
    preview = _preview(target, heading, figures, reasons, chances)
    return _with_save(sight, situation, preview) if situation.activity.calls_saves else preview


def _with_save(sight: Sight, situation: Situation, preview: Preview) -> Preview:
    """Adds the target's chance to fail, for an audience that knows its saves."""
    rules, target = sight.rules, situation.target
    call = first_call(rules, situation) if target.id and (sight.is_dm or target.is_played) else None
    if call is None or call.dc is None:
        return preview
    plan = rules.save_roll(sight.fight, target, call)
    if (chances := of_save(sight, target, call, plan)) is None:
        return preview
    fails, words = chances
    reasons = [str(plan)] if isinstance(plan, str) else wording.reasons_of(plan.reasons)
    own = wording.figure_text(save_figure(rules, sight.fight, target, call, f"{target.name}'s roll"))
    text = "; ".join((preview.text, own, *reasons, words))
    return replace(preview, text=text, reasons=tuple(reasons), fails=round(float(fails), 6))


def _save(sight: Sight, call: SaveCall, who: str) -> Preview:
    target = sight.fight.combatants[who]
    plan = sight.rules.save_roll(sight.fight, target, call)
    figures = [save_figure(sight.rules, sight.fight, target, call, call.title)]
    figures += [] if call.dc is None else [Figure("DC", str(call.dc))]
    reasons = [str(plan)] if isinstance(plan, str) else wording.reasons_of(plan.reasons)
    return _preview(target.name, target.name, figures, reasons)


def _preview(
    target: str, heading: str, figures: list[Figure], reasons: list[str], chances: Odds | None = None
) -> Preview:
    text = "; ".join((*map(wording.figure_text, figures), *reasons, *([chances.text] if chances else [])))
    return Preview(target, f"{heading}: {text}" if text else heading, tuple(figures), tuple(reasons), chances)
