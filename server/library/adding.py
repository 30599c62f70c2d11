"""`add` and the library: which entry a name means, and which names to offer."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import asdict, replace

from domain import names
from domain.engine.ruleset import Ruleset
from domain.mechanics import roster
from domain.model.commands import AddCombatants, AddFromLibrary
from domain.model.library import Entry
from domain.model.state import Fight
from domain.names import fold
from domain.refusal import Refusal, quoted
from domain.slicing import yielding
from server.library.catalog import Catalog, can_join, row, source_of

_TYPED_CHANGES = {"hit_points", "armor_class", "side", "initiative"}


def may_mean_library(command: AddCombatants, fight: Fight) -> bool:
    """The library is not meant if the fight has that exact name, or if the command brings a stat block."""
    if command.library:
        return True
    in_fight = command.name in fight.combatants or names.exactly(command.name, roster.known_names(fight))
    return not in_fight and (command.creature or {}).keys() <= _TYPED_CHANGES


def resolved(command: AddCombatants, fight: Fight, rules: Ruleset, catalog: Catalog) -> AddCombatants:
    """The command with the library's creature filled in, or unchanged if it means no library entry."""
    if not may_mean_library(command, fight):
        return command
    usable, wanted = catalog.found(command.name, rules), fold(command.name)
    entry = catalog.by_id.get(command.name)
    by_id = [entry] if entry and not entry.deleted and can_join(entry.ruleset, rules) else []
    found = by_id if command.library else []
    found = found or [entry for entry in yielding(usable) if fold(entry.creature.name) == wanted]
    found = found or [entry for entry in yielding(usable) if fold(_with_source(entry)) == wanted] or by_id
    if not found:
        begins_one = any(fold(name).startswith(wanted) for name in roster.known_names(fight))
        if not command.library and (begins_one or roster.stands_alone(command.creature or {})):
            return command
        found = [
            entry for entry in yielding(usable) if wanted and fold(_with_source(entry)).startswith(wanted)
        ]
    if not found:
        raise _unknown(command, fight, rules, catalog)
    return AddFromLibrary(**asdict(command), original=_only(found, command, fight).creature)


def _with_source(entry: Entry) -> str:
    return f"{entry.creature.name} ({source_of(entry)})"


def _labels(entries: Sequence[Entry]) -> list[str]:
    """For each entry, the first of these that is unambiguous: its name, its name and source, its id."""
    ways = [(entry.creature.name, _with_source(entry), entry.id) for entry in entries]
    uses = Counter(fold(way) for own in yielding(ways) for way in own[:2])
    return [next((way for way in own[:2] if uses[fold(way)] == 1), own[2]) for own in yielding(ways)]


def _only(found: list[Entry], command: AddCombatants, fight: Fight) -> Entry:
    """Of namesakes, the DM's own comes first, then that of a source which the fight already draws on."""
    if len({fold(entry.creature.name) for entry in yielding(found)}) == 1:
        sources = {combatant.creature.source for combatant in fight.staying() if not combatant.is_character}
        # What the DM wrote still has no source after it has moved here in a library file.
        found = [entry for entry in found if entry.is_dms or not entry.creature.source] or found
        found = [entry for entry in found if entry.creature.source in sources] or found
    if len(found) > 1:
        labels = _labels(found)
        message = f"{quoted(command.name)} could be {names.listed(labels, 'or')}."
        raise Refusal("ambiguous-name", message, remedy=_typed(replace(command, name=labels[0])))
    return found[0]


def _typed(command: AddCombatants) -> str:
    """The command as a typed line. It is empty if the command changes the creature."""
    flags = ["--hidden"] * command.hidden + [f"--hit-dice {command.hit_dice}"] * bool(command.hit_dice)
    words = ("add", str(command.count or ""), names.typeable(command.name), *flags)
    return "" if command.creature else " ".join(filter(None, words))


def _unknown(command: AddCombatants, fight: Fight, rules: Ruleset, catalog: Catalog) -> Refusal:
    for entry in yielding(catalog.by_id.values()):
        if entry.id == command.name or fold(entry.creature.name) == fold(command.name):
            why = "is deleted" if entry.deleted else f"is made for {entry.ruleset}, and this is {rules.name}"
            return Refusal("unknown-name", f"The library's {entry.creature.name} {why}.")
    in_fight = names.hint(command.name, roster.known_names(fight))
    message, remedy = f"There is no creature {quoted(command.name)}.", ""
    if not in_fight.startswith(" Did") and (near := offers(command.name, rules, catalog, 1)):
        message += f' Did you mean "{near[0][0]}"?'
        remedy = _typed(replace(command, name=near[0][0]))
    else:
        message += in_fight
    return Refusal("unknown-name", message + roster.HOW_TO_MAKE_ONE, remedy=remedy)


def offers(typed: str, rules: Ruleset, catalog: Catalog, most: int) -> list[tuple[str, str]]:
    """What to type for each of the best matches, and a few words on it."""
    best = catalog.found(typed, rules)[:most]
    wanted = {entry.creature.name.casefold() for entry in best}
    rivals = [entry for entry in catalog.found("", rules) if entry.creature.name.casefold() in wanted]
    labels = dict(zip((entry.id for entry in rivals), _labels(rivals), strict=True))
    return [(labels[entry.id], _about(entry, labels[entry.id])) for entry in best]


def _about(entry: Entry, label: str) -> str:
    shown = row(entry)
    challenge = shown.challenge and f"challenge {shown.challenge}"
    facts = (shown.name if label == entry.id else "", challenge, entry.creature.type, shown.source)
    return ", ".join(filter(None, facts))
