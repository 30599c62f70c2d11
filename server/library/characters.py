"""A player character on its way to the table: read from a sheet, made from a class, or ready-made.

Players use all of this, so nothing here reads a table's library.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from domain import limits, names
from domain.base import Document
from domain.engine import starters, statblocks
from domain.engine.ruleset import Ruleset
from domain.model.creatures import Creature
from domain.model.library import Entry
from domain.refusal import Refusal, quoted
from projections.views import new_sheets
from projections.views.stat_blocks import alone, in_edition, stat_block, subtitle
from server import rules as rule_systems
from server.formats.files.creatures import read_fit
from server.formats.importers import child_process, sizes
from server.formats.importers.characters import pdf
from server.formats.importers.draft import left_out
from server.library.catalog import can_join
from server.library.protocol import CharacterChoices, CharacterDraft, DraftCharacter, ReadyMade
from server.library.renewing import renewed
from server.library.shipped import shipped

MAX_FILE_BYTES = 10 * 2**20
MAX_BYTES = 512 * 2**10
"""Of a character, as it is sent."""
_WARNINGS_KEPT, _LONGEST_WARNING = 50, 1000


def most_bytes(opening: bytes) -> int:
    return sizes.MAX_PDF_BYTES if pdf.is_pdf(opening) else MAX_FILE_BYTES


def _ready_made(rules: Ruleset) -> dict[str, Entry]:
    every = shipped().by_id.items()
    return {key: one for key, one in every if one.ruleset == rules.name and one.creature.side == "players"}


def choices(rules: Ruleset, edition: str) -> CharacterChoices:
    ready = (
        ReadyMade(key, one.creature.name, one.creature.notes or subtitle(one.creature))
        for key, one in _ready_made(rules).items()
    )
    classes, takes_sheets = starters.class_names(rules), can_join(rule_systems.DEFAULT.name, rules)
    species = starters.species_names(rules, edition)
    return CharacterChoices(rules.name, classes, limits.CLASS_LEVELS, tuple(ready), takes_sheets, species)


def read(document: Document, rules: Ruleset) -> Creature:
    """Without what only the DM may give: a picture's id could be that of one which players may not see."""
    creature = read_fit(document | {"side": "players"}, rules).creature
    return replace(creature, portrait="", initiative=None, group="", alias="")


def clipped(warnings: Collection[str]) -> tuple[str, ...]:
    return tuple(warning[:_LONGEST_WARNING] for warning in warnings)[:_WARNINGS_KEPT]


def of_file(content: bytes, rules: Ruleset) -> tuple[Creature, tuple[str, ...]]:
    """The file's one player character, and the warnings. It blocks, so call it in a thread."""
    reading = child_process.read_creatures(content, rules)
    found = [one for one in reading.creatures if one.arrival and one.arrival.creature.side == "players"]
    if len(found) > 1:
        raise Refusal("invalid", f"This file holds {len(found):,} characters. Send a file with only one.")
    if not found or not found[0].arrival:
        errors = (f"{one.name} could not be read. {one.error}" for one in reading.creatures if one.error)
        raise Refusal("invalid", next(errors, "This file holds no player's character sheet."))
    one, creature = found[0], found[0].arrival.creature
    if not can_join(one.ruleset, rules):
        raise Refusal("invalid", f"{one.name} is made for {one.ruleset}, and this table plays {rules.name}.")
    others = left_out(("creature", other.name) for other in reading.creatures if other is not one)
    warnings = clipped([str(caveat) for caveat in (*reading.warnings, *others, *one.warnings)])
    return read(statblocks.written(creature), rules), warnings


def picked(asked: DraftCharacter, rules: Ruleset, edition: str, taken: Collection[str]) -> Creature:
    """One that is given no name gets one that is not `taken`."""
    match asked:
        case DraftCharacter(creature=dict() as document, class_name=None, ready_made=None):
            return read(document | ({"name": asked.name} if asked.name else {}), rules)
        case DraftCharacter(creature=None, class_name=str() as class_name, ready_made=None):
            creature = starters.character(
                rules, class_name, asked.level, edition, species=asked.species or ""
            )
            usual = starters.suggested_names(rules, class_name)
        case DraftCharacter(creature=None, class_name=None, ready_made=str() as key):
            if key not in (ready := _ready_made(rules)):
                raise Refusal("not-found", f"There is no ready-made character {quoted(key)}.")
            creature = ready[key].creature
            usual = [creature.name]
        case _:
            raise Refusal("invalid", 'Send one of "creature", "class_name" and "ready_made".')
    free = next((name for name in usual if not names.exactly(name, taken)), None)
    name = asked.name or free or names.numbered(usual[0], 1, taken)[0]
    return read(statblocks.written(creature) | {"name": name}, rules)


def drafted(
    creature: Creature, rules: Ruleset, edition: str, old: Creature | None, sheets: Sequence[Creature]
) -> CharacterDraft:
    """With the changes from `old`, which the caller must have the right to see, and its earlier `sheets`."""
    block = stat_block(*alone(creature, rules, in_edition(edition, rules)), "")
    changes = None
    if old:
        whole, kept = renewed(old, creature, sheets, rules)
        stays = [f"Stays as it was changed here: {', '.join(kept)}"] * bool(kept)
        changes = (*new_sheets.changes(rules, old, whole, edition), *stays)
    return CharacterDraft(
        rules.name, statblocks.written(creature), new_sheets.calling(creature), block, changes
    )
