"""Which entry each creature of a file is: one that is there already, a newer form of one, or a new one."""

import hashlib
import itertools
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from domain import library, limits
from domain.creatures import Creature
from domain.library import Entry, EntryImported
from server.library.catalog import OWN, Catalog
from server.library.editions import attribution
from server.library.protocol import Status

Clash = Literal["keep", "replace", "both"]
OUR_FORMAT = "roundkeeper"
_Key = tuple[str, str, str]


@dataclass(frozen=True)
class Newcomer:
    """Unless its source is `stated`, that was only made up from the file's name."""

    ruleset: str
    creature: Creature
    stated: bool
    format: str
    warnings: tuple[str, ...]


class Placed(NamedTuple):
    """`entry` is as the file has it, under the id that it has or would get. `event` stores it."""

    status: Status
    entry: Entry
    event: EntryImported | None


def _key(ruleset: str, creature: Creature) -> _Key:
    return ruleset, creature.name.casefold(), creature.source.casefold()


def _content(ruleset: str, creature: Creature) -> bytes:
    return msgspec.json.encode((ruleset, replace(creature, source="")), order="deterministic")


def merged(
    catalog: Catalog, newcomers: Sequence[Newcomer], clash: Clash, skip: Collection[int]
) -> list[Placed]:
    merger = _Merger(catalog, newcomers, clash)
    return [merger.place(one, wanted=index not in skip) for index, one in enumerate(newcomers)]


class _Merger:
    def __init__(self, catalog: Catalog, newcomers: Sequence[Newcomer], clash: Clash) -> None:
        self._catalog, self._clash = catalog, clash
        self._alike: dict[bytes, dict[str, Entry]] = {}
        self._namesakes: dict[_Key, deque[Entry]] = {}
        self._ids: dict[_Key, Iterator[str]] = {}
        coming = {one.creature.name.casefold() for one in newcomers}
        for entry in catalog.kept():
            # An entry is still its file's creature after the DM has changed it, or renamed it.
            for form in filter(None, (entry.creature, entry.original)):
                if form.name.casefold() in coming:
                    self._know(entry, form)
                    self._namesakes.setdefault(_key(entry.ruleset, form), deque()).append(entry)
        # A file may hold two of one name, and the second must not be taken for a change to the first.
        self._claimed = {same.id for same in map(self._same, newcomers) if same}

    def _know(self, entry: Entry, form: Creature) -> None:
        self._alike.setdefault(_content(entry.ruleset, form), {})[form.source.casefold()] = entry

    def _same(self, one: Newcomer) -> Entry | None:
        alike = self._alike.get(_content(one.ruleset, one.creature), {})
        source = one.creature.source.casefold()
        if one.stated:
            return alike.get(source) or alike.get(_other_source(one.creature).casefold())
        return alike.get(source) or next(iter(alike.values()), None)

    def _earlier(self, one: Newcomer) -> Entry | None:
        namesakes = self._namesakes.get(_key(one.ruleset, one.creature), deque())
        while namesakes:
            if (entry := namesakes.popleft()).id not in self._claimed:
                return entry
        if attribution(one.creature.source):
            # It came before in a file that was not known for the SRD's, and now gets its credit.
            alike = self._alike.get(_content(one.ruleset, one.creature), {}).values()
            uncredited = (e for e in alike if not e.is_dms and not attribution(e.creature.source))
            return next((entry for entry in uncredited if entry.id not in self._claimed), None)
        return None

    def _new_id(self, ruleset: str, creature: Creature) -> str:
        """The same on every server and in a preview. It never takes the DM's work out of the bin."""
        key = _key(ruleset, creature)
        if key not in self._ids:
            self._ids[key] = (
                hashlib.sha256(msgspec.json.encode((key, n))).hexdigest()[:16] for n in itertools.count()
            )
        held = self._catalog.by_id
        return next(i for i in self._ids[key] if i not in held or (held[i].deleted and not held[i].is_dms))

    def place(self, one: Newcomer, *, wanted: bool) -> Placed:
        creature, same = one.creature, self._same(one)
        if same and not (same.is_dms and self._clash == "replace" and same.creature != creature):
            return Placed("same", Entry(same.id, one.ruleset, creature, creature, one.warnings), None)
        earlier = same or self._earlier(one)
        status: Status = "new" if earlier is None else "edited" if _is_guarded(earlier, one) else "changed"
        if earlier:
            self._claimed.add(earlier.id)
        if earlier and self._clash == "both":
            creature, earlier = replace(creature, source=_other_source(creature)), None
        entry_id = earlier.id if earlier else self._new_id(one.ruleset, creature)
        event = EntryImported(entry_id, one.ruleset, creature, one.format, one.warnings)
        entry = library.evolve(earlier, event)
        assert entry is not None
        if not wanted or (status == "edited" and self._clash == "keep"):
            return Placed(status, entry, None)
        self._know(entry, creature)
        return Placed(status, entry, event)


def _is_guarded(entry: Entry, one: Newcomer) -> bool:
    """What came in our own format may hold edits from another table, which the SRD must not undo."""
    return entry.is_dms or entry.format == OUR_FORMAT != one.format


def _other_source(creature: Creature) -> str:
    """What tells a creature from its namesake, where both are kept."""
    return f"{creature.source or OWN} (other)"[-limits.NAME :].strip()
