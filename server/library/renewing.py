"""A character's new sheet, with what was added or changed at the table since the earlier ones."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from domain.engine import statblocks
from domain.engine.ruleset import Ruleset
from domain.model.creatures import Creature, Weapon
from domain.names import fold
from domain.refusal import Refusal
from server.formats.files.creatures import read_fit

_THE_TABLES = ("portrait", "alias", "initiative", "group")
_THE_SHEETS = ("name", "side", "classes", "subclass", "species", "level", "edition", "stated")
_WHOLE = ("spell_slots", "wielding")
"""These lists are one value each."""


def renewed(
    old: Creature, new: Creature, sheets: Sequence[Creature], rules: Ruleset
) -> tuple[Creature, tuple[str, ...]]:
    """The stat block, and the names of what it has from the table and not from the `new` sheet.

    What no earlier sheet had was done at the table. It stays, unless the sheet has changed that too.
    Every earlier sheet counts, and not only the last, because an import may have been undone.
    """
    plain = replace(new, notes=old.notes or new.notes, **{name: getattr(old, name) for name in _THE_TABLES})
    plain = replace(plain, spells=_with_rules(new.spells, old.spells), fields=old.fields | new.fields)
    labels = {field.name: field.label.lower() for field in statblocks.creature_fields(rules)}
    values, kept = {}, list[str]()
    for name, value in asdict(plain).items():
        if name not in (*_THE_TABLES, *_THE_SHEETS, "notes", "fields"):
            mine, *earlier = (getattr(one, name) for one in (old, *sheets))
            if isinstance(value, dict | tuple) and name not in _WHOLE:
                values[name] = _merged_items(mine, value, earlier, kept)
            elif (chosen := _chosen(mine, value, earlier)) != value:
                values[name] = chosen
                kept.append(labels.get(name, name))
    merged = replace(plain, **values)
    try:
        if kept:
            read_fit(statblocks.written(merged), rules)
    except Refusal:
        # The two do not fit together, so the list of changes names what is lost.
        return plain, ()
    return merged, tuple(dict.fromkeys(kept))


def _with_rules(spells: Iterable[Weapon], old: Iterable[Weapon]) -> tuple[Weapon, ...]:
    """A spell that the sheet only names keeps the rule that was written for it."""
    written = {fold(spell.name): spell for spell in old if spell.nodes}
    return tuple(written.get(fold(one.name), one) if one.left and not one.nodes else one for one in spells)


def _chosen(mine: Any, new: Any, earlier: list[Any]) -> Any:
    """`None` stands for an item that is not there."""
    if mine in earlier:
        return new
    if new in earlier:
        return mine
    entries = [asdict(one) for one in earlier if isinstance(one, Weapon)]
    if isinstance(mine, Weapon) and isinstance(new, Weapon) and entries:
        pairs = asdict(new).items()
        return Weapon(**{k: _chosen(getattr(mine, k), v, [one[k] for one in entries]) for k, v in pairs})
    return new


def _name_of(item: Any) -> str:
    return item if isinstance(item, str) else str(getattr(item, "name", None) or getattr(item, "type", ""))


def _by_name(items: Any) -> dict[tuple[str, int], tuple[str, Any]]:
    """Each item with its name. Namesakes are told apart by their order."""
    seen, found = Counter[str](), {}
    for name, item in items.items() if isinstance(items, dict) else ((_name_of(one), one) for one in items):
        seen[fold(name)] += 1
        found[fold(name), seen[fold(name)]] = name, item
    return found


def _merged_items(mine: Any, new: Any, earlier: list[Any], kept: list[str]) -> Any:
    versions, merged = [_by_name(items) for items in (mine, new, *earlier)], []
    for key, (name, _) in (versions[1] | versions[0] | versions[1]).items():
        had, stated, *before = (version.get(key, ("", None))[1] for version in versions)
        if (chosen := _chosen(had, stated, before)) != stated:
            kept.append(f"no {name}" if chosen is None else name or "a text")
        merged += [(name, chosen)] * (chosen is not None)
    return dict(merged) if isinstance(new, dict) else tuple(item for _, item in merged)
