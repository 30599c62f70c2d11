"""A concentration that ended because nobody was under its spell comes back if a correction may need it."""

from domain.corrections import later_play
from domain.corrections.action_outcome import ActionOutcome
from domain.engine.decision import Decision
from domain.mechanics import effects
from domain.model import events as e
from domain.model.state import CONCENTRATING, Laid


def resume(decision: Decision, done: ActionOutcome) -> None:
    """If the spell is still idle after the correction, it ends again by itself."""
    added = (Laid(event.who, event.effect) for event in done.of(e.EffectAdded))
    parents = {one.effect.parent for one in done.ended.values()}
    held = (
        Laid(c.id, one) for c in done.before.combatants.values() for one in c.effects if one.id in parents
    )
    for spell in {one.effect.id: one for one in (*added, *held)}.values():
        caster = decision[spell.who]
        is_free = caster.place == "present" and not caster.has(CONCENTRATING)
        in_time = spell.effect.name == CONCENTRATING and not effects.has_run_out(decision.fight, spell.effect)
        if is_free and in_time and _would_last(decision, done, spell):
            decision.emit(e.EffectAdded(spell.who, spell.effect))


def _would_last(decision: Decision, done: ActionOutcome, spell: Laid) -> bool:
    """Whether it ended for being idle, and nothing since would have ended it. Damage might have."""
    history, lasts, hurt = decision.history, False, False
    first = history.moment(done.number)
    for moment in (first, *history.standing.head.since(first)):
        for event in moment.action.events:
            if isinstance(event, e.EffectEnded) and event.effect == spell.effect.id:
                lasts, hurt = event.reason == effects.IDLE, False
            elif isinstance(event, e.EffectAdded) and event.who == spell.who:
                bearer = history.state(moment).combatants[spell.who]
                lasts &= event.effect.name != CONCENTRATING and not decision.rules.is_incapacitated(bearer)
            elif isinstance(event, e.DamageTaken) and event.who == spell.who:
                hurt |= bool(event.amount)
    if lasts and hurt:
        name = decision[spell.who].name
        later_play.refuse(done.number, f"{name} has taken damage since, which would have tested the spell.")
    return lasts
