"""Whether an action let the players in on a secret. The undo of such an action retracts it."""

from collections.abc import Sequence

from domain.model import events as e
from domain.model.history import Action
from domain.model.state import DM, Combatant, Fight
from projections.secrecy.players import SECRET_SETTINGS, shown_portrait


def discloses(action: Action, trail: Sequence[Fight]) -> bool:
    """`trail` has the fight before each event, and after the last."""
    events = zip(action.events, action.visibility, trail, trail[1:], strict=False)
    return any(_discloses(event, to != DM, before, after) for event, to, before, after in events)


def _discloses(event: e.Event, is_seen: bool, before: Fight, after: Fight) -> bool:
    match event:
        case e.FightStarted():
            return True
        case e.SettingChanged() if event.name in SECRET_SETTINGS:
            return bool(before.settings.get(event.name) != event.value)
        case e.AttackDeclared() if is_seen:
            return not (before.combatants[event.attacker].seen and before.combatants[event.target].seen)
        case e.SavesCalled() if is_seen and not event.call.ends:
            return _is_unseen(before, event.call.source)
        case e.DamageTaken() | e.HealingReceived() if is_seen:
            return _is_unseen(before, event.source)
        case e.ActionCorrected() if is_seen:
            return _is_unseen(before, event.new_target)
        case e.EffectAdded() if is_seen:
            borne = before.combatants[event.who].effects
            return any(effect.secret and effect.name == event.effect.name for effect in borne)
        case e.SceneEffectAdded() if is_seen:
            return any(effect.secret and effect.name == event.effect.name for effect in before.scene)
    now = after.combatants.get(getattr(event, "who", ""))
    return now is not None and now.seen and _known(now) != _known(before.combatants.get(now.id))


def _is_unseen(fight: Fight, who: str) -> bool:
    return who in fight.combatants and not fight.combatants[who].seen


def _known(combatant: Combatant | None) -> tuple[object, ...]:
    """All that decides how much the players are told of a combatant."""
    if combatant is None or not combatant.seen:
        return ()
    return combatant.known_as, combatant.is_played, combatant.armor_class_revealed, shown_portrait(combatant)
