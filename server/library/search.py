"""Finding names from what has been typed so far: exact, then by prefix, by word, and through typos."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import takewhile

from rapidfuzz import process
from rapidfuzz.distance import OSA

MAX_QUERY = 200
_MAX_WORDS = 8
# What one typed word costs, by how it was found. A typo costs more than any number of the others.
_WHOLE, _START, _BESIDE, _TYPO = 0, 1, 100, 10_000
_INSIDE = _BESIDE - 1
_PLURALS = (("ves", "f"), ("ies", "y"), ("es", ""))
"""Plural endings that are too far from their singular to be found as a typo."""


@lru_cache(maxsize=65_536)
def words_of(text: str) -> tuple[str, ...]:
    """A text's words without case, accents or punctuation, which nobody types in a hurry."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", plain)))


class _Words:
    """Which texts hold each word."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.holders: dict[str, list[int]] = {}
        for index, text in enumerate(texts):
            for word in words_of(text):
                self.holders.setdefault(word, []).append(index)
        self._all = sorted(self.holders)
        self._cut = cache(lambda length: [word[:length] for word in self._all])

    def starting(self, typed: str) -> Iterator[str]:
        return takewhile(lambda word: word.startswith(typed), self._all[bisect_left(self._all, typed) :])

    def near(self, typed: str) -> Iterator[tuple[str, int]]:
        """Words that are a slip or two away, whole or as far as they are typed, with what that costs."""
        slips = 1 if len(typed) < 7 else 2
        starts = (len(typed), len(typed) + 1) if len(typed) > 3 else ()
        for choices, cost in ((self._all, _WHOLE), *((self._cut(length), _START) for length in starts)):
            found = process.extract(typed, choices, scorer=OSA.distance, score_cutoff=slips, limit=None)
            yield from ((self._all[index], int(distance) * _TYPO + cost) for _, distance, index in found)


class Index:
    """`besides` has, for each name, other words that find it: its type, its source."""

    def __init__(self, names: Sequence[str], besides: Sequence[str]) -> None:
        self._joined = ["".join(words_of(name)) or name for name in names]
        self._shortest_first = sorted(range(len(names)), key=lambda index: len(self._joined[index]))
        self._names, self._besides = _Words(names), _Words(besides)

    def find(self, query: str) -> list[int]:
        """The places of the names that match, best first, and of equals the shortest."""
        words = words_of(query[:MAX_QUERY])
        joined = "".join(words) or query.strip()
        if not joined:
            return list(range(len(self._joined)))
        costs = self._costs(words[0]) if words else {}
        for word in words[1:_MAX_WORDS]:
            own = self._costs(word)
            costs = {index: cost + own[index] for index, cost in costs.items() if index in own}
        for index, name in enumerate(self._joined):
            if joined in name:
                cost = min(costs.get(index, _INSIDE), _INSIDE)
                # Below zero: the name itself, then those that begin so, with whole words first.
                costs[index] = -1000 if name == joined else cost - 500 if name.startswith(joined) else cost
        return sorted(filter(costs.__contains__, self._shortest_first), key=costs.__getitem__)

    def _costs(self, typed: str) -> dict[int, int]:
        names, besides = self._names, self._besides
        found = [(_WHOLE if word == typed else _START, names.holders[word]) for word in names.starting(typed)]
        found += ((_BESIDE, besides.holders[word]) for word in besides.starting(typed))
        # One slip in three letters is most short words, so that is only a last resort.
        if not typed.isdigit() and len(typed) > (3 if found else 2):
            found += ((cost, names.holders[word]) for word, cost in names.near(typed))
        for plural, singular in _PLURALS:
            if typed.endswith(plural):
                found.append((_TYPO, names.holders.get(typed.removesuffix(plural) + singular, [])))
        found.sort(key=lambda pair: -pair[0])
        return {index: cost for cost, holders in found for index in holders}
