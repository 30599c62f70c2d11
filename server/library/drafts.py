"""A spell or a feature that is being written: read, and put into plain words. Nothing is stored."""

import msgspec
from msgspec.structs import replace

from domain.engine import entry_fields
from domain.engine.building import built
from domain.engine.catalog import Part
from domain.engine.ruleset import Ruleset
from domain.model import formulas
from domain.model.creatures import ABILITIES, Creature, Node, Weapon
from domain.model.formulas import CANTRIP_LEVELS
from domain.names import fold, hint, listed
from domain.refusal import Refusal, quoted
from projections.entry_shapes import EntryText
from projections.views import entry_texts
from server.formats.files.definitions import Kind, is_shipped, kind_of, read_whole
from server.library.protocol import EntryDraft, ReadEntry

_ANYBODY = Creature("", "players", abilities=dict.fromkeys(ABILITIES, 16), level=1)
"""Whose numbers a summary shows where it has no creature's: +3 in each ability, and so DC 13."""
_BESIDE_THE_ENTRY = {
    "spells": "the spells that it grants",
    "attacks": "the attacks that it grants",
    "sets": "its changes to the stat block",
    "changes": "what it gains at later levels",
}


def text_of(entry: Weapon, rules: Ruleset, edition: str = "", user: Creature | None = None) -> EntryText:
    """The entry as `user` would have it. A cantrip also says what its next step changes."""
    user = user or _ANYBODY
    listed = replace(user, own_features=(entry,)) if entry.feature else replace(user, spells=(entry,))
    whole = built(listed, rules, edition)
    held = next(one for one in whole.repertoire if fold(one.name) == fold(entry.name))
    text = entry_texts.entry_text(rules, whole, held)
    level = whole.caster_level or whole.level or 1
    if held.level == 0 and (step := next((at for at in CANTRIP_LEVELS if at > level), None)):
        grown = entry_texts.summary(replace(whole, caster_level=step), held)
        if changed := [line for line in grown if line not in text.summary]:
            return replace(text, summary=(*text.summary, f"From caster level {step}. {' '.join(changed)}"))
    return text


def _renamable(entry: Weapon) -> Weapon:
    """An effect takes its entry's name. Where a test looks for that name, the effect must keep it."""
    name = entry.name.lower()
    if f"has {name}" not in msgspec.json.encode(entry).decode():
        return entry
    return formulas.with_parts(entry, Node, lambda n: n.kind == "effect" and not n.condition, condition=name)


def _shipped(name: str, kind: Kind, rules: Ruleset, edition: str) -> tuple[Weapon, tuple[str, ...]]:
    part: Part = "spells" if kind == "spell" else "features"
    if rules.catalog and (found := entry_fields.definition(rules, part, fold(name), edition)):
        document = rules.catalog.named(part, edition)[fold(name)]
        lost = [words for key, words in _BESIDE_THE_ENTRY.items() if key in document]
        return _renamable(found), (f"A copy lacks {listed(lost)}.",) if lost else ()
    near = hint(name, entry_fields.catalog_names(rules, part).values())
    raise Refusal("not-found", f"There is no {kind} {quoted(name)}.{near}")


def drafted(asked: ReadEntry, rules: Ruleset, edition: str) -> EntryDraft:
    """Call it in a thread, since reading prose can take a while."""
    warnings: tuple[str, ...] = ()
    match asked:
        case ReadEntry(entry=dict() as document, text=None, copy=None):
            entry = read_whole(document, asked.kind or "spell", rules)
        case ReadEntry(entry=None, text=str() as text, copy=None):
            # The readers' patterns are slow to compile, and most servers never need them.
            from server.formats.importers.entries.reader import read_entry

            entry, caveats = read_entry(text, rules, asked.kind)
            warnings = tuple(map(str, caveats))
        case ReadEntry(entry=None, text=None, copy=str() as name):
            entry, warnings = _shipped(name, asked.kind or "spell", rules, edition)
        case _:
            raise Refusal("invalid", 'Send one of "entry", "text" and "copy".')
    kind = kind_of(entry)
    words, is_taken = text_of(entry, rules, edition), is_shipped(entry.name, kind, rules)
    return EntryDraft(kind, entry_fields.written_weapon(entry), words, warnings, is_taken)
