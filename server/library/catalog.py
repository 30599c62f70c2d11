"""A library at one moment, to be looked through. It never changes, so a thread may hold it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from domain.library import Entry
from domain.mechanics.roster import usual_hit_points
from domain.names import fold
from domain.refusal import Refusal
from domain.ruleset import Ruleset
from projections.stat_blocks import subtitle
from server.library.protocol import Facet, LibraryPage, LibraryRow
from server.library.search import Index

OWN = "Homebrew"
"""The source of an entry that names none."""


def source_of(entry: Entry) -> str:
    return entry.creature.source or OWN


def can_join(entry: Entry, rules: Ruleset) -> bool:
    return entry.ruleset == rules.name or entry.ruleset in rules.borrows_from


@lru_cache(maxsize=256)
def challenge_number(challenge: str) -> float:
    top, _, bottom = challenge.partition("/")
    return int(top) / int(bottom or 1)


def row(entry: Entry) -> LibraryRow:
    creature = entry.creature
    return LibraryRow(
        id=entry.id,
        name=creature.name,
        subtitle=subtitle(creature),
        ruleset=entry.ruleset,
        kind="character" if creature.side == "players" else "creature",
        challenge=creature.challenge,
        source=source_of(entry),
        hit_points=usual_hit_points(creature),
        armor_class=creature.armor_class,
        edited=entry.original is not None and entry.is_dms,
        deleted=entry.deleted,
    )


_FACETS: dict[str, Callable[[Entry], str]] = {
    "challenge": lambda entry: entry.creature.challenge,
    "type": lambda entry: entry.creature.type.lower(),
    "source": source_of,
    "kind": lambda entry: "character" if entry.creature.side == "players" else "creature",
}
FACETS = tuple(_FACETS)


@dataclass(frozen=True)
class Query:
    """`chosen` has, for some of the facets, the folded values of which an entry must have one."""

    text: str = ""
    rules: Ruleset | None = None
    chosen: Mapping[str, Collection[str]] = field(default_factory=dict)
    lowest: str = ""
    highest: str = ""
    deleted: bool = False
    offset: int = 0
    limit: int = 50

    def admits(self, facet: str, value: str) -> bool:
        if facet == "challenge" and (self.lowest or self.highest):
            low, high = challenge_number(self.lowest or "0"), challenge_number(self.highest or "999")
            if not value or not low <= challenge_number(value) <= high:
                return False
        return not self.chosen.get(facet) or fold(value) in self.chosen[facet]


class Catalog:
    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self.by_id = dict(entries)

    @cached_property
    def _listed(self) -> list[Entry]:
        return sorted(self.by_id.values(), key=lambda e: (e.creature.name.casefold(), e.creature.source))

    @cached_property
    def _index(self) -> Index:
        creatures = [entry.creature for entry in self._listed]
        return Index([c.name for c in creatures], [f"{c.type} {c.tags} {c.source or OWN}" for c in creatures])

    def entry(self, entry_id: str) -> Entry:
        if entry_id not in self.by_id:
            raise Refusal("not-found", "The library has no such entry.")
        return self.by_id[entry_id]

    def kept(self) -> list[Entry]:
        """All that are not deleted, by name."""
        return [entry for entry in self._listed if not entry.deleted]

    def found(self, text: str, rules: Ruleset | None = None, *, deleted: bool = False) -> list[Entry]:
        """Best first."""
        entries = (self._listed[index] for index in self._index.find(text))
        return [e for e in entries if e.deleted == deleted and (rules is None or can_join(e, rules))]

    def page(self, query: Query) -> LibraryPage:
        entries = self.found(query.text, query.rules, deleted=query.deleted)
        values = {facet: list(map(read, entries)) for facet, read in _FACETS.items()}
        shut_out: dict[str, set[int]] = {}
        for facet, column in values.items():
            unwanted = {value for value in set(column) if not query.admits(facet, value)}
            shut_out[facet] = {index for index, value in enumerate(column) if value in unwanted}

        def facets(facet: str) -> tuple[Facet, ...]:
            """Counted with every filter but its own, so that its other values stay on offer."""
            out = set().union(*(places for other, places in shut_out.items() if other != facet))
            return _counted(facet, (value for index, value in enumerate(values[facet]) if index not in out))

        out = set().union(*shut_out.values())
        matching = [entry for index, entry in enumerate(entries) if index not in out]
        shown = matching[query.offset : query.offset + query.limit]
        return LibraryPage(tuple(map(row, shown)), len(matching), *map(facets, FACETS))


def _counted(facet: str, values: Iterable[str]) -> tuple[Facet, ...]:
    counts = Counter(filter(None, values))
    ordered = sorted(counts, key=challenge_number) if facet == "challenge" else sorted(counts, key=fold)
    return tuple(Facet(value, counts[value]) for value in ordered)
