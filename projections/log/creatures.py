"""Lines about one combatant: its coming and going, its numbers and its conditions."""

import re

from msgspec.structs import replace

from domain import limits
from domain.dice.words import in_text
from domain.mechanics.reloading import LOADING
from domain.model import events as e
from domain.model.creatures import FORM, slot_pool
from domain.model.state import CONCENTRATING, Effect
from domain.names import fold, listed, singular
from projections import wording
from projections.log.context import LineContext, writes
from projections.secrecy import SeenEvents, Sight
from projections.shapes import LogLine

_NUMBERS = {
    "hit_points": "hit points",
    "max_hit_points": "maximum hit points",
    "temp_hit_points": "temporary hit points",
}
_SLOT_LEVELS = {slot_pool(level): level for level in range(1, limits.SPELL_LEVEL + 1)}
_ADJECTIVE = re.compile(
    r".*(ed|ing|ous|ble|prone|dead|less|ful|argic|sane|idle|drawn|strung|ethereal|different)"
    r"|(immune to|in|told to|new to|turned|missed|striking) .*"
)
_UNCOUNTED = "not counted, as no supply of it is listed"
_PLAIN: dict[type, str] = {
    e.CombatantArrived: "joins the fight.",
    e.CombatantHidden: "is hidden.",
    e.TurnDelayed: "delays.",
    e.TurnReclaimed: "will act next.",
}
_PlainEvent = e.CombatantArrived | e.CombatantHidden | e.TurnDelayed | e.TurnReclaimed


@writes(e.CombatantAdded)
def _added(_: LineContext, event: e.CombatantAdded) -> LogLine:
    how = "waits as a reinforcement" if event.reinforcement else "joins the fight"
    text = f"{event.name} {how}{', hidden' * event.hidden}"
    if roll := event.hit_dice:
        return LogLine("note", f"{text}, with hit points {wording.sum_of(roll)}{wording.how(roll)}")
    return LogLine("note", f"{text}.")


@writes(*_PLAIN)
def _plain(context: LineContext, event: _PlainEvent) -> LogLine:
    return context.about(event.who, _PLAIN[type(event)])


@writes(e.CombatantRemoved)
def _removed(context: LineContext, event: e.CombatantRemoved) -> LogLine:
    return context.about(event.who, "leaves the fight." if context.sight.is_dm else "is gone from sight.")


@writes(e.CombatantRevealed)
def _revealed(context: LineContext, event: e.CombatantRevealed) -> LogLine | None:
    known = context.sight.combatant(event.who)
    if known is None:
        return None if e.FightStarted in context.kinds else LogLine("note", f"{event.known_as} appears.")
    alias = f", as {event.known_as}" if event.known_as not in ("", known.name) else ""
    return context.about(event.who, f"is revealed{alias}.") if known.hidden else None


@writes(e.CombatantRenamed)
def _renamed(context: LineContext, event: e.CombatantRenamed) -> LogLine | None:
    is_news = event.name != context.sight.name(event.who)
    return context.about(event.who, f"is now called {event.name}.") if is_news else None


@writes(e.CreatureEdited)
def _edited(context: LineContext, event: e.CreatureEdited) -> LogLine | None:
    if event.field == FORM:
        return None
    if event.field == "portrait":
        return context.about(
            event.who, "has a new picture." if event.creature.portrait else "has no picture now."
        )
    change = f"is now {event.value}" if event.value else "is edited"
    return context.about(event.who, f": {event.field.replace('_', ' ')} {change}.")


def pool_label(sight: Sight, who: str, name: str) -> str:
    rules = sight.rules
    if name in _NUMBERS:
        return _NUMBERS[name].replace("hit points", rules.hit_points_name)
    combatant = sight.combatant(who)
    pool = rules.pools(combatant.creature).get(name) if combatant else None
    return pool.label if pool else name.replace("_", " ")


def passing_forms(seen: SeenEvents) -> dict[int, e.Event | None]:
    """A form that is left and taken in one action is told by what differs. These events replace the rest."""
    laid: dict[str, int] = {}
    numbers: dict[tuple[str, str], tuple[int, int | None]] = {}
    merged: dict[int, e.Event | None] = {}
    for at, (_, event) in enumerate(seen):
        if type(event) is e.EffectAdded and (first := laid.setdefault(event.effect.id, at)) != at:
            bearer = seen[first][0].combatant(event.who)
            worn = (
                next((one for one in bearer.effects if one.id == event.effect.id), None) if bearer else None
            )
            again = (first, seen[first][1]), (at, event)
            merged |= {place: None for place, one in again if worn and _restates(one, worn)}
        elif type(event) is e.NumberSet and event.reason == FORM:
            place, was = numbers.get(key := (event.who, event.name or event.kind), (at, event.was))
            if place != at:
                merged |= {place: None, at: None if was == event.value else replace(event, was=was)}
            numbers[key] = at, was
    return merged


def _restates(event: e.Event, worn: Effect) -> bool:
    told = ("name", "note", "level", "duration")
    return type(event) is e.EffectAdded and all(getattr(event.effect, x) == getattr(worn, x) for x in told)


@writes(e.NumberSet)
def _number_set(context: LineContext, event: e.NumberSet) -> LogLine | None:
    if event.offered is not None and event.value == event.was:
        return None
    label = pool_label(context.sight, event.who, event.name or event.kind)
    if level := _SLOT_LEVELS.get(event.name):
        label = f"level {level} slots"
    reason = "" if fold(event.reason).replace("'", "") == fold(label) else event.reason
    what = f"{label} loaded" if event.kind == "loaded" else label
    change = (
        f"{'are' if level else 'is'} {event.value}"
        if event.was is None
        else f"from {event.was} to {event.value}"
    )
    return context.about(event.who, f": {what} {change}{f' ({reason})' if reason else ''}.")


@writes(e.HealingReceived)
def _healed(context: LineContext, event: e.HealingReceived) -> LogLine:
    name = context.sight.name(event.who)
    if event.amount is None:
        return context.about(event.who, "is healed.", "healing", target=name)
    text = f"is healed for {wording.sum_of(event.roll) if event.roll else event.amount}"
    if event.gained not in (None, event.amount):
        text += f", and regains {event.gained}"
    text += (wording.how(event.roll) if event.roll else "") or "."
    return context.about(event.who, text, "healing", event.roll, target=name, total=event.amount)


@writes(e.WeaponsWielded)
def _wielded(context: LineContext, event: e.WeaponsWielded) -> LogLine:
    if event.weapons is None:
        return context.about(event.who, "has every weapon at hand.")
    return context.about(event.who, f"wields {listed(event.weapons) or 'nothing'}.")


@writes(e.ShotFired)
def _shot_fired(context: LineContext, event: e.ShotFired) -> LogLine | None:
    spent = [f"fires {event.weapon}: {event.loaded} left in it"] * (event.loaded is not None)
    left = _UNCOUNTED if event.left is None else f"{event.left} left"
    spent += [f"spends 1 {singular(event.supply)}: {left}"] * bool(event.supply)
    return context.about(event.who, f"{', and '.join(spent)}.", "ammunition") if spent else None


@writes(e.WeaponReloaded)
def _reloaded(context: LineContext, event: e.WeaponReloaded) -> LogLine:
    loaded = "" if event.loaded is None else f": {event.loaded} in it"
    supply = "" if event.left is None else f", for 1 {singular(event.supply)} ({event.left} left)"
    loader = context.sight.combatant(event.who)
    if event.supply and loader and event.supply not in loader.supplies:
        supply = f", for 1 {singular(event.supply)} ({_UNCOUNTED})"
    return context.about(event.who, f"reloads {event.weapon}{loaded}{supply}.", "ammunition")


def _described(context: LineContext, effect: Effect) -> str:
    time, ends = wording.time_left(effect, context.sight, context.sight.round), effect.duration
    is_acting = ends and effect.origin and ends.anchor in context.sight.outline.acting
    if ends and is_acting and ends.round == context.sight.round + 1:
        time = time.replace("'s turn", "'s next turn")
    notes = "; ".join(filter(None, (wording.effect_note(effect), time, "secret" * effect.secret)))
    return wording.effect_name(effect) + (f" ({notes})" if notes else "")


@writes(e.SceneEffectAdded)
def _scene_effect_added(context: LineContext, event: e.SceneEffectAdded) -> LogLine:
    return LogLine("condition", f"On the scene: {_described(context, event.effect)}.")


@writes(e.SceneEffectEnded)
def _scene_effect_ended(context: LineContext, event: e.SceneEffectEnded) -> LogLine:
    effect = next(effect for effect in context.sight.outline.scene if effect.id == event.effect)
    return LogLine("condition", f"On the scene: {effect.name} ends ({event.reason}).")


@writes(e.EffectAdded)
def _effect_added(context: LineContext, event: e.EffectAdded) -> LogLine:
    effect = event.effect
    if effect.name == LOADING and effect.level is not None:
        return context.about(event.who, f"is loading {effect.note}".strip() + ".", "condition")
    is_a_spells_name = effect.origin and effect.origin.is_spell and effect.name == effect.origin.name.lower()
    is_adjective = _ADJECTIVE.fullmatch(effect.name) and not is_a_spells_name
    is_title = effect.origin is not None and effect.origin.name.lower() == effect.name
    verb = "is" if is_adjective and effect.level is None and not is_title else "has"
    text, name = f"{verb} {_described(context, effect)}.", context.sight.name(event.who)
    return context.about(event.who, text, "condition", target=name, title=wording.effect_name(effect))


@writes(e.EffectEnded)
def _effect_ended(context: LineContext, event: e.EffectEnded) -> LogLine | None:
    bearer = context.sight.combatant(event.who)
    if bearer is None or bearer.place == "gone":
        return None
    effect = next(effect for effect in bearer.effects if effect.id == event.effect)
    name, title = context.sight.name(event.who), wording.effect_name(effect)
    text = f": {title} ends ({event.reason})."
    if effect.name == CONCENTRATING:
        text = f"stops concentrating{effect.note and f' on {effect.note}'} ({event.reason})."
    return context.about(event.who, text, "condition", target=name, title=title, result="ends")


@writes(e.DiceRolled)
def _dice_rolled(context: LineContext, event: e.DiceRolled) -> LogLine:
    roll = event.roll
    result = f": {event.result}" if event.result else ""
    how = wording.how(roll, "secret" * event.secret, d20=True)
    name, title = context.sight.name(event.who), in_text(event.title)
    text = f"rolls {title}: {wording.sum_of(roll)}{result}{how}"
    return context.about(event.who, text, "roll", roll, actor=name, title=title, result=event.result)
