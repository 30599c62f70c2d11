"""What a player may take back: their own last action, if it told them nothing that they did not know.

Only what that player was shown counts, so the button is the same whatever the DM keeps secret.
"""

from typing import Any

from domain.engine import bonuses
from domain.engine.situation import NOBODY
from domain.model import events as e
from domain.model.activities import every_node
from domain.model.commands import Undo
from domain.model.creatures import Weapon
from domain.model.history import Moment
from domain.refusal import Refusal
from projections.audience import Audience
from projections.secrecy.players import PlayersSight
from projections.updates.timeline import Timeline, sees
from projections.wording import capital

_NO_NEWS = (
    *(e.TurnStarted, e.RoundStarted, e.EffectEnded, e.SceneEffectEnded),
    *(e.AttackModified, e.AttackClosed),
)
_NO_NEWS_OF_THE_PARTY = (
    *(e.TurnDelayed, e.TurnReclaimed, e.ShotFired, e.WeaponsWielded, e.WeaponReloaded, e.OffersSet),
    *(e.NumberSet, e.TriggerFired, e.RemarkMade, e.CombatantAdded, e.CombatantRemoved, e.CombatantRenamed),
    *(e.CombatantHidden, e.ChoiceMade),
)
_JUDGED = (
    *(e.WeaponUsed, e.AttackDeclared, e.SavesCalled, e.EffectAdded),
    *(e.DamageTaken, e.HealingReceived, e.InitiativeSet),
)
_ALLOWED = frozenset((*_NO_NEWS, *_NO_NEWS_OF_THE_PARTY, *_JUDGED))
"""Any other event that a player sees, such as a roll, makes the action final for them."""


def undoable(timeline: Timeline, audience: Audience, last: Moment) -> Moment | None:
    """The action that this player's Undo offers to take back, when the fight stands at `last`."""
    while last.parent is not None and (last.is_party_update or not sees(audience, last.action)):
        last = last.parent
    action = last.action
    if not audience.seat or last.seat != audience.seat or last.root != action.number:
        return None
    shown = _shown(last, audience)
    if not _ALLOWED.issuperset(map(type, shown)):
        return None
    fight = timeline.history.state(last)
    sight = PlayersSight(fight, timeline.rules)
    asked = (one.prompt for one in action.events if type(one) is e.PromptOpened)
    is_part_rolled = any(prompt.faces and audience.plays(fight.combatants[prompt.who]) for prompt in asked)
    return None if is_part_rolled or any(_is_news(sight, last, one) for one in shown) else last


def decide(timeline: Timeline, audience: Audience, command: Undo) -> e.ActionsUndone:
    """An undo strikes all that follows. `unseen_actions` brings back what the player knew nothing of."""
    history = timeline.history
    moment = undoable(timeline, audience, history.standing.head) if command == Undo() else None
    if moment is None:
        raise Refusal(
            "forbidden",
            "You can take back only your own last action, if nothing has followed it and it showed you "
            "no roll or secret. Ask the DM.",
        )
    return e.ActionsUndone(history.undone_from(moment))


def label(moment: Moment, audience: Audience) -> str:
    """The action in a word or two, if it has such a name."""
    action = moment.action
    if any(type(event) is e.TurnDelayed for event in action.events):
        return "Delay"
    if type(action.events[0]) is e.TurnEnded:
        return "End turn"
    shown = _shown(moment, audience)
    uses = [one for one in shown if isinstance(one, e.WeaponUsed | e.AttackDeclared | e.WeaponReloaded)]
    match uses or shown:
        case [e.WeaponUsed(weapon=name), *_]:
            return name
        case [e.AttackDeclared(weapon=weapon), *_]:
            return weapon.name or "Attack"
        case [e.WeaponReloaded(), *_]:
            return "Reload"
        case [e.WeaponsWielded(), *_]:
            return "Wield"
        case [e.DamageTaken(amount=amount), *_]:
            return f"{amount} damage"
        case [e.HealingReceived(), *_]:
            return "Healing"
        case [e.EffectAdded(effect=effect), *_]:
            return capital(effect.name)
    return ""


def _shown(moment: Moment, audience: Audience) -> list[e.Event]:
    action = moment.action
    return [one for one, to in zip(action.events, action.visibility, strict=True) if audience.may_see(to)]


def _is_news(sight: PlayersSight, moment: Moment, event: Any) -> bool:
    match event:
        case e.AttackDeclared():
            return not sight.in_party(event.attacker) or _probes(
                sight, event.attacker, event.weapon, event.target
            )
        case e.WeaponUsed():
            return not sight.in_party(event.who) or _tests_a_foe(sight, moment, event)
        case e.SavesCalled():
            return not (event.call.ends or _is_partys_doing(sight, moment, event.call.source))
        case e.EffectAdded():
            return not _is_partys_doing(sight, moment, event.effect.source, event.who)
        case e.InitiativeSet():
            return event.roll is not None or not sight.in_party(event.who)
        case e.DamageTaken() | e.HealingReceived():
            roll = getattr(event, "roll", None)
            is_rolled = roll is not None and (roll.way != "auto" or any(part.dice for part in roll.parts))
            return is_rolled or not (
                sight.in_party(event.who) and _is_partys_doing(sight, moment, event.source)
            )
    return not (isinstance(event, _NO_NEWS) or sight.in_party(event.who))


def _is_partys_doing(sight: PlayersSight, moment: Moment, source: str, bearer: str = "") -> bool:
    """What has no known source is the player's doing, unless it came with a new turn or befell a foe."""
    if sight.sees(source):
        return sight.in_party(source)
    passes_turn = any(type(event) in (e.TurnEnded, e.TurnStarted) for event in moment.action.events)
    return not passes_turn and (not bearer or sight.in_party(bearer))


def _probes(sight: PlayersSight, who: str, entry: Weapon, *targets: str) -> bool:
    """Whether the dice that are asked for, or the lack of a question, can tell of a foe's stat block."""
    user = sight.combatant(who) or NOBODY
    borne = (one.bonus for one in bonuses.carried(sight.outline, user, entry.bonuses))
    tests = [test for bonus in borne if "attack" in bonus.to for test in bonus.when]
    tests += (*entry.requires, *(test for node in every_node(entry.nodes) for test in node.when))
    return not all(map(sight.in_party, targets)) and any(map(sight.is_secret_test, tests))


def _tests_a_foe(sight: PlayersSight, moment: Moment, used: e.WeaponUsed) -> bool:
    """Whether a foe was or was not affected tells of its hit points, its type or its immunities."""
    if not any(sight.sees(who) and not sight.in_party(who) for who in used.targets):
        return False
    if used.entry and _probes(sight, used.who, used.entry, *used.targets):
        return True
    nodes = [node for node in every_node(used.entry.nodes if used.entry else ()) if not node.on_user]
    if used.entry and all(
        node.kind == "effect" and not (node.when or node.condition in sight.rules.conditions)
        for node in nodes
    ):
        return False
    events = moment.action.events
    asked = (one.prompt for one in events if type(one) is e.PromptOpened)
    waits = any(prompt.kind != "reaction" or not prompt.job.secret for prompt in asked)
    return not (waits or any(type(one) is e.WaitBegan for one in events))
