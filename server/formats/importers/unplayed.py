"""The last check of an import: no entry loses dice, a DC, a recharge or a count of uses without a warning."""

import re
from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from domain.model.creatures import Creature, Weapon
from domain.names import fold
from server.formats.importers.automation.parts import Part, parts_of
from server.formats.importers.draft import caveat
from server.formats.importers.prose.damage import TYPE
from server.formats.importers.reading import Caveat

_DICE = re.compile(r"(?<![\w-])[1-9]\d{0,2}d\d{1,3}\b")
_DC = re.compile(r"\bDC:? ?(\d\d?)\b")
_RECHARGE = re.compile(r"(?i)\brecharges?:? (?:on )?(?:an? )?[1-6]\b|(?<=\()recharge[^()]{0,40}")
_USES = re.compile(
    r"(?i)\b(?:\d\d? ?/ ?|(?:once|twice|\w{1,5} times) (?:per|an?|each) )"
    r"(?:day|night|hour|week|month|year|fight|combat|battle|encounter|(?:short |long )?rest)\b"
)
_UNROLLED = re.compile(
    rf"(?i)\b(?:takes?|deals?) \d{{1,3}} (?:{TYPE}) damage"
    r"|\bmust (?:make|succeed on) an? \w{3,12} sav(?:e|ing throw)"
)
"""These have no dice and no DC, and are lost only if their action has nothing to press."""
_COUNTED = re.compile(r'"(?:uses|cost|pool|recharge)"')


def warnings(creature: Creature, earlier: Sequence[Caveat]) -> Iterator[Caveat]:
    for part in parts_of(creature):
        lost = list(dict.fromkeys(_lost(part, creature)))
        if lost and not any(_is_about(one, part) for one in earlier):
            title = part.name or "A text with no name"
            yield caveat(f"{title}: nothing is rolled or counted for {', '.join(lost[:5])}.", part.text)


def _is_about(warning: Caveat, part: Part) -> bool:
    names_it = bool(part.name) and warning.message.startswith(part.name)
    return names_it or (bool(warning.text) and part.text.startswith(warning.text[:80]))


def _lost(part: Part, creature: Creature) -> Iterator[str]:
    text = f"{part.name} {part.text}"
    dice, dcs = _DICE.findall(text), _DC.findall(text)
    limits = [found[0] for pattern in (_RECHARGE, _USES) if (found := pattern.search(text))]
    if part.section not in ("trait", "description") and (found := _UNROLLED.search(text)):
        yield from [found[0]] * (not any(_entries(part, creature)))
    if (
        not (dice or dcs or limits)
        or fold(part.name) in map(fold, creature.features)
        or "included in" in text
    ):
        return
    played = _played(part, creature)
    yield from (written for written in dice if written not in played)
    yield from (f"DC {dc}" for dc in dcs if not re.search(rf'(?:dc|escape)":"?{dc}\b', played))
    if not (_COUNTED.search(played) or fold(part.name).startswith("legendary resistance")):
        yield from limits


def _entries(part: Part, creature: Creature) -> Iterator[Weapon]:
    name = fold(part.name).partition(" (")[0]
    for entry in (*creature.attacks, *creature.own_features) if name else ():
        if fold(entry.name).startswith((name, "charge")) or entry.notes == part.text:
            yield entry


def _played(part: Part, creature: Creature) -> str:
    """All that the importers made of one entry, as text to be searched."""
    made: list[object] = [replace(one, notes="") for one in _entries(part, creature)]
    if re.search(r"(?i)spell|\bcasts?\b", f"{part.name} {part.text[:300]}"):
        made += ({"dc": creature.spell_dc}, creature.spells)
    return msgspec.json.encode(made).decode()
