"""The prompts view: who is being waited for, and why."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.engine.situation import situation_of
from domain.mechanics.attacks import is_modifiable
from domain.model.state import DM, Prompt
from domain.slicing import yielding
from projections import wording
from projections.audience import Audience
from projections.secrecy import Sight
from projections.shapes import Odds, PromptView
from projections.views.odds import odds


def prompt_views(
    sight: Sight, audience: Audience, drawn: Iterable[PromptView] = ()
) -> tuple[PromptView, ...]:
    """`drawn` are views of the same sight for another audience, whose odds need not be worked out again."""
    known = {view.id: view for view in drawn}
    return tuple(
        _addressed(known.get(prompt.id) or _view(sight, prompt), sight, prompt, audience)
        for prompt in yielding(sight.prompts(audience))
    )


def _addressed(view: PromptView, sight: Sight, prompt: Prompt, audience: Audience) -> PromptView:
    """Fill in the fields that depend on who is looking."""
    asked, attacker = sight.combatant(prompt.who), sight.combatant(prompt.job.who)
    return replace(
        view,
        mine=audience.is_dm if prompt.who == DM or asked is None else audience.runs(asked),
        modifiable=attacker is not None and audience.runs(attacker) and is_modifiable(sight.fight, prompt),
    )


def _view(sight: Sight, prompt: Prompt) -> PromptView:
    asked, plan = sight.combatant(prompt.who), prompt.plan
    d20 = plan is not None and plan.terms[0].sides == 20 and prompt.kind != "roll"
    return PromptView(
        id=prompt.id,
        who=prompt.who,
        name=asked.name if asked else "DM",
        kind=prompt.kind,
        title=prompt.title,
        mine=False,
        dice=prompt.dice,
        options=prompt.options,
        figure=wording.plan_figure("Bonus" if d20 else "Roll", plan, bonus_only=d20) if plan else None,
        reasons=tuple(_reasons(sight, prompt)),
        roles=_roles(prompt),
        several=prompt.several,
        about=prompt.about,
        odds=_odds(sight, prompt),
    )


def _roles(prompt: Prompt) -> tuple[str, ...]:
    """Dice that are rolled again, after all of the plan's own, have no label."""
    labels = [term.label for term in (prompt.plan.terms if prompt.plan else ()) for _ in range(term.count)]
    return (*labels[len(prompt.faces) :], *[""] * len(prompt.dice))[: len(prompt.dice)]


def _odds(sight: Sight, prompt: Prompt) -> Odds | None:
    attack = sight.attack(prompt.job.subject)
    if attack is None or attack.roll is not None or prompt.plan is None or prompt.faces:
        return None
    return odds(sight, situation_of(sight.fight, attack), prompt.plan)


def _reasons(sight: Sight, prompt: Prompt) -> Iterator[str]:
    if attack := sight.attack(prompt.job.subject):
        weapon = f" with {attack.weapon.name}" if attack.weapon.name else ""
        total = f": {attack.roll.total} to hit" if attack.roll and attack.outcome is None else ""
        attacker, target = sight.name(attack.attacker), sight.name(attack.target)
        yield wording.sentence(f"{attacker} attacks {target}{weapon}{total}")
    elif (call := sight.call(prompt.job.subject)) and (about := wording.about_call(call)):
        yield about
    if prompt.plan:
        yield from wording.reasons_of(prompt.plan.reasons)
    if prompt.faces:
        yield f"so far: {', '.join(map(str, prompt.faces))}"
