"""The words of a stat block for an action that a file gives as numbers, beside its text or instead of it."""

from domain.base import Document
from server.formats.importers import labels
from server.formats.importers.records.values import items, number, record, words

_TEXTS = ("desc", "description", "text", "content", "entries", "effect")
_TO_HIT = ("attack bonus", "to hit", "tohit", "hit bonus")
_DICE = ("damage dice", "damage", "dmg", "dice", "on hit")
_DETAILS = ("reach", "range", "dc", "save dc", "save", "area", "target", "targets", "condition")
_ELSEWHERE = (
    "name",
    "damage bonus",
    "damage type",
    "uses",
    "recharge",
    "cost",
    "type",
    "action type",
    "usage",
)


def _first(action: Document, keys: tuple[str, ...]) -> object:
    return next((action[key] for key in keys if words(action.get(key))), None)


def _plain(action: Document) -> Document:
    """`hit` may be the bonus to hit, or what a hit deals."""
    plain = {labels.bare(key): value for key, value in action.items()}
    if hit := words(plain.pop("hit", None)):
        plain.setdefault("to hit" if hit.lstrip("+").isdigit() else "on hit", hit)
    return plain


def text(action: Document, *, is_hand_made: bool) -> str:
    """With no prose of its own, it gets its other fields as text, so that none is lost."""
    action = _plain(action)
    if (prose := words(_first(action, _TEXTS), "\n")) and not is_hand_made:
        return prose
    read = (*_TEXTS, *_TO_HIT, *_DICE, *_ELSEWHERE)
    others = [key for key in action if key not in read and (key in _DETAILS or not prose)]
    said = (f"{key.replace('dc', 'DC')} {value}" for key in others if (value := words(action[key])))
    unsaid = [one for one in said if one.rpartition(" ")[2].lower() not in prose.lower()]
    return "\n".join(filter(None, (prose, ", ".join(unsaid))))


def to_hit(action: Document) -> int | None:
    return number(_first(_plain(action), _TO_HIT)) or None


def damage(action: Document) -> str:
    """It may be one formula with its bonus and type beside it, or a list of such."""
    action = _plain(action)
    given = _first(action, _DICE)
    if isinstance(given, list | dict):
        parts = (record(one) or {"damage": one} for one in items(given))
        return " plus ".join(filter(None, (damage({"damage type": one.get("type")} | one) for one in parts)))
    dice, bonus, kind = words(given), number(action.get("damage bonus")), words(action.get("damage type"))
    dice += f"{bonus:+}" if bonus and not dice.replace(" ", "").endswith(f"{bonus:+}") else ""
    return f"{dice} {kind * (kind.lower() not in dice.lower())}".strip().lower() if given else ""


def limit(action: Document) -> str:
    action = _plain(action)
    if recharge := words(action.get("recharge")):
        return (
            recharge if recharge.lower().startswith("recharge") or "/" in recharge else f"Recharge {recharge}"
        )
    if uses := words(action.get("uses")):
        return f"{uses}/Day" if uses.isdigit() else uses
    cost = number(action.get("legendary action cost") or action.get("cost")) or 0
    return f"Costs {cost} Actions" if cost > 1 else words(action.get("usage"))
