"""Which entry each creature of a file is: one that is there already, a namesake of one, or a new one."""

import hashlib
import itertools
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from domain.model import library
from domain.model.creatures import Creature
from domain.model.library import Entry, EntryDeleted, EntryEvent, EntryImported
from server.formats.importers.reading import CreatureFile
from server.library import sources
from server.library.catalog import Catalog
from server.library.editions import attribution
from server.library.protocol import Clash, Status
from server.library.shipped import shipped
from server.library.upgrading import with_prose_read

OUR_FORMAT = "roundkeeper"
_Key = tuple[str, str, str]
_ANY_SOURCE = None


@dataclass(frozen=True)
class FileCreature:
    """A creature of the file. Unless its source is `stated`, the source was made up from the file's name."""

    ruleset: str
    creature: Creature
    stated: bool
    warnings: tuple[str, ...]


class Placed(NamedTuple):
    """`entry` is as the file has it, under the id that it has or would get. `event` stores it.

    `clash` is how a clash with a namesake was settled, if the DM has that choice.
    """

    status: Status
    entry: Entry
    event: EntryImported | None = None
    clash: Clash | None = None


def _key(ruleset: str, creature: Creature) -> _Key:
    return ruleset, creature.name.casefold(), creature.source.casefold()


def _content(ruleset: str, creature: Creature) -> bytes:
    encoded = msgspec.json.encode((ruleset, replace(creature, source="")), order="deterministic")
    return hashlib.sha256(encoded).digest()


def _is_unedited(one: FileCreature, same: Entry) -> bool:
    return not same.is_dms or _content(one.ruleset, one.creature) == _content(same.ruleset, same.creature)


class Merge:
    """A file set against a library. Nothing is stored.

    `binned` are the ids of shipped creatures that the saved library had done away with.
    """

    def __init__(
        self,
        catalog: Catalog,
        reading: CreatureFile,
        incoming: Sequence[FileCreature],
        clash: Clash,
        skip: Collection[int],
    ) -> None:
        self._catalog, self._reading, self._clash = catalog, reading, clash
        # A library that nobody has touched has nothing to lose, so it becomes the one that was saved.
        self._restoring = reading.is_library and catalog is shipped() and clash != "keep"
        self._alike: dict[tuple[bytes, str | None], deque[Entry]] = defaultdict(deque)
        self._namesakes: dict[_Key, deque[Entry]] = defaultdict(deque)
        self._other_sources: dict[_Key, Iterator[str]] = {}
        self._ids: dict[_Key, Iterator[str]] = {}
        self._claimed: set[str] = set()
        self._settled: set[str] = set()
        """Entries that already match a creature of the file, so no other creature of it may replace them."""
        sames = self._match(incoming)
        self.placed = [self._place(one, sames[at], wanted=at not in skip) for at, one in enumerate(incoming)]
        without = (reading.without_shipped or ()) if self._restoring else ()
        self.binned = [key for key in shipped().by_id if key in without and key not in self._claimed]

    @property
    def events(self) -> list[EntryEvent]:
        """Shipped creatures come first: once an import is cut short, the library is no longer untouched."""
        imported = (one.event for one in self.placed if one.event)
        events: list[EntryEvent] = [*map(EntryDeleted, self.binned), *imported]
        return sorted(events, key=lambda event: event.entry not in shipped().by_id)

    def _match(self, incoming: Sequence[FileCreature]) -> list[Entry | None]:
        """Each creature's equal entry, if any. Finding these first keeps namesakes from replacing them."""
        coming = {one.creature.name.casefold() for one in incoming}
        for entry in self._catalog.kept():
            if self._restoring and not self._gives_way(entry):
                continue
            # An entry is still its file's creature after the DM has changed it, or renamed it.
            for form in filter(None, (entry.creature, entry.original if entry.is_dms else None)):
                if form.name.casefold() in coming:
                    self._know(entry, form)
                    self._namesakes[_key(entry.ruleset, form)].append(entry)
        sames = [self._same(one) for one in incoming]
        self._claimed = {same.id for same in sames if same}
        pairs = zip(incoming, sames, strict=True)
        self._settled = {same.id for one, same in pairs if same and _is_unedited(one, same)}
        return sames

    def _gives_way(self, entry: Entry) -> bool:
        """A file from 0.1 does not say which shipped creatures its library had changed."""
        return self._reading.without_shipped is None or entry.id in self._reading.without_shipped

    def _know(self, entry: Entry, form: Creature) -> None:
        content = _content(entry.ruleset, form)
        for source in {sources.key(form.source), sources.key(sources.before_other(form.source)), _ANY_SOURCE}:
            self._alike[content, source].append(entry)

    def _same(self, one: FileCreature) -> Entry | None:
        content = _content(one.ruleset, one.creature)
        alike = self._alike.get((content, sources.key(one.creature.source)))
        if self._reading.is_library:
            # Each creature of a library was an entry, even where two were alike.
            return alike.popleft() if alike else None
        if not alike and not one.stated:
            alike = self._alike.get((content, _ANY_SOURCE))
        if (
            not alike
            and self._reading.format == OUR_FORMAT
            and _key(one.ruleset, one.creature) in self._namesakes
        ):
            # A file that release 0.1 imported has had its prose read since.
            since = _content(one.ruleset, with_prose_read(one.ruleset, one.creature)[0])
            alike = self._alike.get((since, sources.key(one.creature.source)))
        return alike[0] if alike else None

    def _namesake(self, one: FileCreature) -> Entry | None:
        namesakes = self._namesakes.get(_key(one.ruleset, one.creature))
        while namesakes:
            if (entry := namesakes.popleft()).id not in self._claimed:
                return entry
        return None

    def _uncredited(self, one: FileCreature) -> Entry | None:
        """An equal entry that was imported without the SRD's attribution, and now gets it."""
        if self._reading.is_library or not attribution(one.creature.source):
            return None
        alike = self._alike.get((_content(one.ruleset, one.creature), _ANY_SOURCE), ())
        uncredited = (e for e in alike if not e.is_dms and not attribution(e.creature.source))
        return next((entry for entry in uncredited if entry.id not in self._claimed), None)

    def _beside(self, ruleset: str, creature: Creature) -> Creature:
        """The creature with a source that tells it from its namesakes."""
        others = self._other_sources.setdefault(_key(ruleset, creature), sources.others(creature.source))
        forms = (replace(creature, source=source) for source in others)
        return next(form for form in forms if _key(ruleset, form) not in self._namesakes)

    def _new_id(self, ruleset: str, creature: Creature) -> str:
        """Derived, so that all servers and previews agree. A deleted id is reused only by its creature."""
        key = _key(ruleset, creature)
        if key not in self._ids:
            self._ids[key] = (
                hashlib.sha256(msgspec.json.encode((key, n))).hexdigest()[:16] for n in itertools.count()
            )
        held = self._catalog.by_id
        return next(
            i for i in self._ids[key] if i not in held or (held[i].deleted and held[i].creature == creature)
        )

    def _place(self, one: FileCreature, same: Entry | None, *, wanted: bool) -> Placed:
        creature = one.creature
        if not self._reading.is_library:
            # The same creature may have come earlier in this file.
            same = self._same(one)
        if same and (self._clash != "replace" or same.id in self._settled):
            return Placed("same", Entry(same.id, one.ruleset, creature, creature, one.warnings))
        earlier = same or self._namesake(one)
        clash = self._clash if earlier and not self._restoring else None
        earlier = earlier or self._uncredited(one)
        status: Status = "new"
        if earlier:
            status = "edited" if self._is_guarded(earlier) else "changed"
            self._claimed.add(earlier.id)
        if clash == "both":
            creature, earlier = self._beside(one.ruleset, creature), None
        entry_id = earlier.id if earlier else self._new_id(one.ruleset, creature)
        event = EntryImported(entry_id, one.ruleset, creature, self._reading.format, one.warnings)
        entry = library.evolve(earlier, event)
        assert entry is not None
        if not wanted or clash == "keep":
            return Placed(status, entry, None, clash)
        self._know(entry, creature)
        self._settled.add(entry.id)
        return Placed(status, entry, event, clash)

    def _is_guarded(self, entry: Entry) -> bool:
        """What came in our own format may hold edits from another table."""
        return entry.is_dms or entry.format == OUR_FORMAT != self._reading.format
