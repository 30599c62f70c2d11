"""A library at one moment, to be looked through. It never changes, so a thread may hold it."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from domain.engine.ruleset import Ruleset
from domain.model.creatures import usual_hit_points
from domain.model.definitions import Definition
from domain.model.library import Entry
from domain.names import fold
from domain.refusal import Refusal
from projections.views.emblems import emblem_of
from projections.views.stat_blocks import subtitle
from server.library.protocol import Facet, LibraryPage, LibraryRow
from server.library.search import Index
from server.library.sources import OWN


def source_of(entry: Entry) -> str:
    return entry.creature.source or OWN


def can_join(made_for: str, rules: Ruleset) -> bool:
    return made_for == rules.name or made_for in rules.borrows_from


def _kind(entry: Entry) -> Literal["creature", "character"]:
    return "character" if entry.creature.side == "players" else "creature"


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
        kind=_kind(entry),
        challenge=creature.challenge,
        source=source_of(entry),
        hit_points=usual_hit_points(creature),
        armor_class=creature.armor_class,
        edited=entry.original is not None and entry.is_dms,
        deleted=entry.deleted,
        side=creature.side,
        portrait=creature.portrait,
        emblem=emblem_of(creature.type, creature.name),
    )


class _FilterKey(NamedTuple):
    """The fields that filters test. Thousands of entries share a few hundred keys, each tested once."""

    challenge: str
    type: str
    source: str
    kind: str
    ruleset: str
    deleted: bool


FACETS = _FilterKey._fields[:4]


def _filter_key(entry: Entry) -> _FilterKey:
    facets = entry.creature.challenge, entry.creature.type.lower(), source_of(entry), _kind(entry)
    return _FilterKey(*facets, entry.ruleset, entry.deleted)


@dataclass(frozen=True)
class Query:
    """`chosen` has, for some of the facets, the folded values of which an entry must have one."""

    q: str = ""
    ruleset: Ruleset | None = None
    chosen: Mapping[str, Collection[str]] = field(default_factory=dict)
    challenge_min: str = ""
    challenge_max: str = ""
    deleted: bool = False
    offset: int = 0
    limit: int = 50

    def admits(self, facet: str, value: str) -> bool:
        if facet == "challenge" and (self.challenge_min or self.challenge_max):
            low, high = (
                challenge_number(self.challenge_min or "0"),
                challenge_number(self.challenge_max or "999"),
            )
            if not value or not low <= challenge_number(value) <= high:
                return False
        return not self.chosen.get(facet) or fold(value) in self.chosen[facet]


class Catalog:
    """It takes tens of milliseconds to index thousands of entries, so make one in a thread."""

    def __init__(self, entries: Mapping[str, Entry], definitions: Mapping[str, Definition] | None = None):
        self.by_id, self.definitions = entries, definitions or {}
        self.own_entries = {fold(one.entry.name): one.entry for one in self.kept_definitions()}
        self._listed = sorted(entries.values(), key=lambda e: (e.creature.name.casefold(), e.creature.source))
        creatures = [entry.creature for entry in self._listed]
        besides = [f"{c.type} {c.tags} {c.source or OWN}" for c in creatures]
        self._index = Index([c.name for c in creatures], besides)
        numbers: dict[_FilterKey, int] = {}
        self._key_at = [numbers.setdefault(_filter_key(entry), len(numbers)) for entry in self._listed]
        self._keys = list(numbers)

    def entry(self, entry_id: str) -> Entry:
        if entry_id not in self.by_id:
            raise Refusal("not-found", "The library has no such entry.")
        return self.by_id[entry_id]

    def definition(self, key: str) -> Definition:
        if key not in self.definitions:
            raise Refusal("not-found", "The library has no such spell or feature.")
        return self.definitions[key]

    def kept_definitions(self) -> list[Definition]:
        return [one for one in self.definitions.values() if not one.deleted]

    def kept(self) -> list[Entry]:
        """The entries that are not deleted, in order of name."""
        return [entry for entry in self._listed if not entry.deleted]

    def _places(self, text: str, rules: Ruleset | None, *, deleted: bool) -> list[int]:
        fits = [s.deleted == deleted and (rules is None or can_join(s.ruleset, rules)) for s in self._keys]
        return [place for place in self._index.find(text) if fits[self._key_at[place]]]

    def found(self, text: str, rules: Ruleset | None = None) -> list[Entry]:
        """The entries that match the text, best first."""
        return [self._listed[place] for place in self._places(text, rules, deleted=False)]

    def page(self, query: Query) -> LibraryPage:
        places = self._places(query.q, query.ruleset, deleted=query.deleted)
        admits = cache(query.admits)
        counts: dict[str, Counter[str]] = {facet: Counter() for facet in FACETS}
        passing = set()
        for number, count in Counter(map(self._key_at.__getitem__, places)).items():
            values = dict(zip(FACETS, self._keys[number][:4], strict=True))
            failed = [facet for facet, value in values.items() if not admits(facet, value)]
            if not failed:
                passing.add(number)
            # A facet is counted with every filter but its own, so that its other values stay on offer.
            for facet in (failed or FACETS) if len(failed) < 2 else ():
                counts[facet][values[facet]] += count
        matching = [place for place in places if self._key_at[place] in passing]
        rows = (row(self._listed[place]) for place in matching[query.offset : query.offset + query.limit])
        return LibraryPage(tuple(rows), len(matching), *(_facets(name, counts[name]) for name in FACETS))


def _facets(name: str, counts: Counter[str]) -> tuple[Facet, ...]:
    values = filter(None, counts)
    ordered = sorted(values, key=challenge_number) if name == "challenge" else sorted(values, key=fold)
    return tuple(Facet(value, counts[value]) for value in ordered)
