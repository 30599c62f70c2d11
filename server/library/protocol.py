"""The bodies of the library's routes. The TypeScript types are generated from these."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from domain.model.commands import Name
from domain.model.creatures import Side
from domain.refusal import Code
from projections.entry_shapes import EntryText
from projections.shapes import Emblem, Figure, ViewModel
from projections.stat_block_shapes import StatBlockView
from server.formats.files.definitions import Kind
from server.protocol import ClaimKey, Position, Reply, Request

Status = Literal["new", "same", "changed", "edited"]
"""What a file's creature is to the library. `edited`: it differs from one that the DM wrote or changed."""

Clash = Literal["keep", "replace", "both"]
"""What an import does where the library has another creature of that name and source."""


class LibraryRow(ViewModel, frozen=True):
    """`kind` is `character` for one of the players' side. `edited` marks an import that the DM changed."""

    id: str
    name: str
    subtitle: str
    ruleset: str
    kind: Literal["creature", "character"]
    challenge: str
    source: str
    hit_points: int | None
    armor_class: int | None
    edited: bool
    deleted: bool
    side: Side
    portrait: str
    emblem: Emblem


class Facet(ViewModel, frozen=True):
    """A value of a filter, and how many entries would match with it."""

    value: str
    count: int


class LibraryPage(ViewModel, frozen=True):
    """`total` counts all that match. Each list of facets is in the order to show."""

    rows: tuple[LibraryRow, ...]
    total: int
    challenges: tuple[Facet, ...]
    types: tuple[Facet, ...]
    sources: tuple[Facet, ...]
    kinds: tuple[Facet, ...]


class Sheet(ViewModel, frozen=True):
    """A creature twice: as in a file, to edit or send back, and ready to be drawn."""

    ruleset: str
    creature: dict[str, Any]
    block: StatBlockView


class LibraryEntry(ViewModel, frozen=True):
    """`warnings` are those of its import, until it is edited."""

    row: LibraryRow
    sheet: Sheet
    revision: int
    warnings: tuple[str, ...]


class SaveEntry(Request, frozen=True):
    """One of: a `creature` as in a file; `copy`, an entry's id; or an `encounter` and its `combatant`.

    With `revision`, the entry must not have changed since it was read.
    """

    creature: dict[str, Any] | None = None
    ruleset: Name | None = None
    copy: Name | None = None
    encounter: Name | None = None
    combatant: Name | None = None
    revision: Position | None = None


class DraftCreature(Request, frozen=True):
    """A stat block that is being typed. With `encounter`, that fight's settings hold."""

    ruleset: str
    creature: dict[str, Any]
    encounter: str | None = None


class TryRoll(Request, frozen=True):
    """Rolls an `attack` or a `save` of a creature that is in no fight. Nothing is stored."""

    ruleset: Name
    creature: dict[str, Any]
    attack: Name | None = None
    save: Name | None = None


class TriedRoll(ViewModel, frozen=True):
    """`text` says all of it."""

    title: str
    figures: tuple[Figure, ...]
    text: str


class Incoming(ViewModel, frozen=True):
    """One creature of a file. `row.id` is the entry that it is, or would be. `stored`: it is written.

    `clash` is what is done about its namesake, where the DM has that choice.
    """

    row: LibraryRow
    status: Status
    stored: bool
    warnings: tuple[str, ...]
    sheet: Sheet | None
    clash: Clash | None


class DefinitionRow(ViewModel, frozen=True):
    id: str
    name: str
    kind: Kind
    subtitle: str
    ruleset: str
    deleted: bool


class DefinitionRows(ViewModel, frozen=True):
    rows: tuple[DefinitionRow, ...]


class DefinitionView(ViewModel, frozen=True):
    """`entry` is as in a file. Of its `holders`, those who are `behind` have an earlier version.

    `others` are those in the party and the shown fight who lack it.
    """

    row: DefinitionRow
    entry: dict[str, Any]
    text: EntryText
    revision: int
    holders: tuple[str, ...]
    behind: tuple[str, ...]
    others: tuple[str, ...]


class GiveDefinition(Request, frozen=True):
    name: Name


class SaveDefinition(Request, frozen=True):
    """With `revision`, it must not have changed since it was read."""

    kind: Kind
    entry: dict[str, Any]
    ruleset: Name | None = None
    revision: Position | None = None


class ReadEntry(Request, frozen=True):
    """One of: an `entry` as in a file; its `text`, as a book prints it; or `copy`, a shipped one's name."""

    kind: Kind | None = None
    ruleset: Name | None = None
    entry: dict[str, Any] | None = None
    text: str | None = None
    copy: Name | None = None


class EntryDraft(ViewModel, frozen=True):
    """`name_taken`: the rule system has one of this name, so it needs another to be kept."""

    kind: Kind
    entry: dict[str, Any]
    text: EntryText
    warnings: tuple[str, ...]
    name_taken: bool


class IncomingDefinition(ViewModel, frozen=True):
    """A spell or a feature of a file. `edited`: the library has another of its name."""

    row: DefinitionRow
    status: str
    stored: bool


class Unread(ViewModel, frozen=True):
    """A part of a file that gave no creature."""

    name: str
    message: str


class ImportReport(ViewModel, frozen=True):
    """What an import did or, in a preview, would do. `text` sums it up; `warnings` are of the whole file."""

    format: str
    creatures: tuple[Incoming, ...]
    unread: tuple[Unread, ...]
    warnings: tuple[str, ...]
    attribution: str
    text: str
    definitions: tuple[IncomingDefinition, ...]


class SrdFile(ViewModel, frozen=True):
    """`url` is where a DM can fetch it by hand, on a computer that has a network."""

    name: str
    url: str
    size: int


class SrdEdition(ViewModel, frozen=True):
    """`in_library` counts this table's entries from it. Once `downloaded`, it needs no network.

    `texts` is the file of its spells' texts, which the server has if `has_texts`.
    """

    id: str
    source: str
    about: str
    creatures: int
    in_library: int
    downloaded: bool
    files: tuple[SrdFile, ...]
    attribution: str
    texts: SrdFile
    has_texts: bool


class SrdState(ViewModel, frozen=True):
    editions: tuple[SrdEdition, ...]


class FetchSrd(Request, frozen=True):
    """With no `editions`, all of them. With `texts_only`, their spells' texts and no creatures."""

    editions: Annotated[tuple[Name, ...], Meta(max_length=10)] = ()
    texts_only: bool = False


class SrdProgress(Reply, frozen=True, tag="progress"):
    """`done` runs from 0 to 1 over the whole request."""

    text: str
    done: float


class SrdDone(Reply, frozen=True, tag="done"):
    text: str
    editions: tuple[SrdEdition, ...]


class SrdFailed(Reply, frozen=True, tag="failed"):
    """`offline`: the files could not be reached. `damaged`: what came was not the pinned file."""

    code: Literal["offline", "damaged"] | Code
    message: str


SrdLine = SrdProgress | SrdDone | SrdFailed


class ReadyMade(ViewModel, frozen=True):
    id: str
    name: str
    about: str


class CharacterChoices(ViewModel, frozen=True):
    """Each class has so many `levels`. A system that `takes_sheets` reads those of other programs."""

    ruleset: str
    classes: tuple[str, ...]
    levels: int
    ready_made: tuple[ReadyMade, ...]
    takes_sheets: bool
    species: tuple[str, ...]


class DraftCharacter(Request, frozen=True):
    """One of `class_name`, `ready_made` and `creature`. It is the new sheet of `replaces`.

    `level` and `species` go with a class.
    """

    class_name: Name | None = None
    level: int = 1
    species: Name | None = None
    ready_made: Name | None = None
    creature: dict[str, Any] | None = None
    name: Name | None = None
    ruleset: Name | None = None
    replaces: Name | None = None


class CharacterDraft(Reply, frozen=True):
    """It is not stored. Only the DM, and the player of the character that it `replaces`, get `changes`."""

    ruleset: str
    creature: dict[str, Any]
    calling: str
    block: StatBlockView
    changes: tuple[str, ...] | None = None
    replaces: str = ""
    warnings: tuple[str, ...] = ()


class SubmitCharacter(Request, frozen=True):
    """The fields of a draft, and a random `key` that makes it safe to send again."""

    key: ClaimKey
    creature: dict[str, Any]
    ruleset: Name | None = None
    replaces: Name | None = None
    warnings: tuple[str, ...] = ()


class AskAfter(Request, frozen=True):
    key: ClaimKey


class ProposalState(Reply, frozen=True):
    """The console shows the same `code`. `token` is that of the new seat, for a phone that had none."""

    state: Literal["none", "waiting", "accepted", "declined", "withdrawn"]
    id: str = ""
    code: str = ""
    token: str = ""


class ProposalReview(Reply, frozen=True):
    """A character's `draft`, or else what each of the spells and features that are `added` would do."""

    draft: CharacterDraft | None = None
    added: tuple[EntryText, ...] = ()
