"""Matching what somebody typed against the names that exist."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches

from domain.base import memoized
from domain.refusal import Code, Refusal, quoted
from domain.slicing import yielding

_LISTED = 12


@memoized
def fold(name: str) -> str:
    """The form in which names are compared: any letter case, `_` or `-` for a space."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'")
    return re.sub(r"[\s_-]+", " ", plain).strip()


@memoized
def has_words(text: str, words: str) -> bool:
    """Whether the words are in the text, whole and in their order."""
    whole, wanted = (" ".join(re.findall(r"[\w']+", fold(one))) for one in (text, words))
    return f" {wanted} " in f" {whole} "


def listed(names: Iterable[str], joiner: str = "and") -> str:
    items = list(names)
    if len(items) > _LISTED:
        items[_LISTED:] = [f"{len(items) - _LISTED} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def hint(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest name or, if none is near, the choice."""
    by_folded = {fold(name): name for name in names}
    near = get_close_matches(fold(typed[:100]), yielding(by_folded), n=1, cutoff=0.6)
    if near:
        return f' Did you mean "{by_folded[near[0]]}"?'
    return f" Choose from {listed(by_folded.values(), 'or')}." if by_folded else ""


def find(typed: str, names: Mapping[str, str], what: str, code: Code = "unknown-name") -> str:
    """The key that `typed` means: a key itself, a whole name, or the start of only one name."""
    if typed in names:
        return typed
    wanted = fold(typed)
    found = [key for key, name in names.items() if fold(name) == wanted]
    if wanted and not found:
        found = [key for key, name in names.items() if fold(name).startswith(wanted)]
    if len(found) > 1:
        candidates = listed((names[key] for key in found), "or")
        raise Refusal("ambiguous-name", f"{quoted(typed)} could be {candidates}.")
    if not found:
        raise Refusal(code, f"There is no {what} {quoted(typed)}.{hint(typed, names.values())}")
    return found[0]


class Names(dict[str, str]):
    """Names by their keys. Look-ups are cached, so the map must not be changed."""

    def __init__(self, names: Mapping[str, str]) -> None:
        super().__init__(names)
        self._found: dict[str, str] = {}

    def find(self, typed: str, what: str) -> str:
        if (key := self._found.get(typed)) is None:
            key = find(typed, self, what)
            if len(self._found) < 4 * len(self):
                self._found[typed] = key
        return key


def pick(typed: str, names: Iterable[str], what: str, code: Code = "unknown-name") -> str:
    return find(typed, {name: name for name in names}, what, code)


def exactly(typed: str, names: Iterable[str]) -> str | None:
    wanted = fold(typed)
    return next((name for name in names if fold(name) == wanted), None)


@memoized
def stem(noun: str) -> str:
    """What a noun shares with its plural: `arrow`, `torches`, `knives`, `batteries`. It is only compared."""
    root = fold(noun).rstrip("es")
    return root[:-1] + {"v": "f", "i": "y"}.get(root[-1], root[-1]) if root else fold(noun)


def singular(noun: str) -> str:
    """One of a supply that is listed in the plural: `bolts`, `torches`, `knives`, `flasks of oil`."""
    head, of, rest = noun.partition(" of ")
    endings = (("(?<=kni)ves", "fe"), ("(?<=[^aeiou])ies", "y"), ("(?<=ch|sh|ss)es", ""), ("(?<![isu])s", ""))
    for plural, single in endings:
        if re.search(f"{plural}$", head):
            return re.sub(f"{plural}$", single, head) + of + rest
    return noun


def unnumbered(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def numbered(name: str, count: int, taken: Iterable[str], *, of_a_kind: bool = False) -> list[str]:
    """Names for `count` newcomers, carrying on from the highest number that was ever taken.

    A single newcomer keeps a free name, unless `of_a_kind` is set and the name has numbered copies.
    """
    names = [fold(other) for other in taken]
    has_copies = of_a_kind and any(unnumbered(other) == fold(name) for other in names)
    if count == 1 and fold(name) not in names and not has_copies:
        return [name]
    stem = unnumbered(name) if fold(name) in names else name
    copy = re.compile(rf"{re.escape(fold(stem))}(?: (\d+))?")
    last = max((int(m[1] or 1) for other in names if (m := copy.fullmatch(other))), default=0)
    return [f"{stem} {last + n}" for n in range(1, count + 1)]


def namesakes(name: str, names: Iterable[str]) -> list[str]:
    """This name, and those that are it with a number."""
    return [name, *(other for other in names if other != name and fold(unnumbered(other)) == fold(name))]


def one_each(chosen: Iterable[str], names: Collection[str]) -> tuple[str, ...]:
    """A name that is chosen twice means its next numbered copy, as `Dagger 2`, while there is one."""
    taken: list[str] = []
    for name in chosen:
        taken.append(next((free for free in namesakes(name, names) if free not in taken), name))
    return tuple(taken)


def typeable(name: str) -> str:
    """A name as one word of a typed command."""
    if re.fullmatch(r"\w[\w '.-]*", name):
        return name.replace(" ", "_")
    return '"' + name.replace('"', '""') + '"'
