"""The features on a PDF sheet, as D&D Beyond prints them or as a player types them."""

import re
from collections.abc import Iterator

from domain.base import Document
from domain.names import fold
from server import rules
from server.formats.importers.characters import arms, entries
from server.formats.importers.characters.sheet import SUBCLASS_CHOICES, Listed
from server.formats.importers.prose import usage

_TAKES = re.compile(r"(?:^|[•:] ?)(?:1 )?(Bonus Action|Reaction|Action|Special|No Action|[0-9]+ \w+)$")
_MASTERY = re.compile(r"(?i)\b(?:cleave|graze|nick|push|sap|slow|topple|vex)\b")
_AFTER_A_NAME = re.compile(r"(?:: ?|\. | [-\u2013\u2014] )(?![^()]*\))")
_LONGEST_NAME = 40


def uses_in(text: str) -> Document:
    limits = (usage.read(f"({found[0]})") for found in usage.USAGE.finditer(text))
    return next((one.counted for one in limits if one.counted), {})


def _counted(text: str, takes: str = "") -> Document:
    uses = uses_in(text)
    return uses and uses | {"takes": entries.takes_of(takes) or "free"} | entries.fields_of(entries.Numbers())


def printed(text: str) -> list[Listed]:
    """A star marks a feature. A bar marks a choice, or says how the feature above it is used."""
    found: list[Listed] = []
    for line in map(str.strip, text.split("\n")):
        if line.startswith("* "):
            found.append(Listed(re.sub(r"^[0-9]+: ", "", line[2:].partition("•")[0].strip())))
        elif line.startswith("| ") and found:
            line = line[2:].strip()
            takes, uses = _TAKES.search(line), re.search(r"[0-9]+ / \w|•", line)
            name = line[: min(one.start() for one in (takes, uses, re.search("$", line)) if one)].strip(" :")
            if name:
                # A subclass is printed as a choice under the feature that offers it.
                found[-1].choice = found[-1].choice or name
                found.append(Listed(name))
            found[-1].own = _counted(line, takes[1] if takes else "") or found[-1].own
        elif found and not line.startswith("==="):
            found[-1].text = f"{found[-1].text} {line}".strip()
    return found


def typed(text: str) -> Iterator[Listed]:
    """One a line, with or without its text, or several between commas. A long line gets no name."""
    known = rules.DEFAULT.catalog.named("features") if rules.DEFAULT.catalog else {}
    for line in filter(None, (re.sub(r"^[\W_]+", "", line).strip() for line in text.split("\n"))):
        name, said, *_ = (*_AFTER_A_NAME.split(line, 1), "")
        several = re.split(r"[,;] ?(?![^()]*\))", name)
        if max(len(one.partition("(")[0]) for one in several) > _LONGEST_NAME:
            yield Listed("", line)
            continue
        yield from (Listed(one, own=_counted(one)) for one in several[:-1])
        takes = re.search(r"(?i)bonus action|reaction|action", said)
        own = _counted(f"{several[-1]} {said}", takes[0] if takes else "")
        choice = said or several[-1].partition("(")[2].rstrip(")")
        if said or not line.endswith(":"):
            yield Listed(several[-1], said, own=own, choice=choice)
        # `Fighting Style: Archery`, `Metamagic (Quickened, Twinned)`.
        for part in re.split(r"[,;] ?| and | & ", choice.rstrip(".")):
            yield from (Listed(one) for one in (part, f"{part} Spell") if fold(one) in known)


def subclasses(features: list[Listed]) -> list[str]:
    choices = (one.choice for one in features if SUBCLASS_CHOICES.fullmatch(fold(one.name.partition("(")[0])))
    return [choice for choice in choices if 0 < len(choice) <= _LONGEST_NAME]


def masteries(features: list[Listed]) -> dict[str, Listed]:
    """Each mastered weapon, with what names it: `Greatsword (Graze)`, or `Weapon Mastery: Dagger, Rapier`."""
    found = {}
    for one in features:
        is_one = "(" in one.name and _MASTERY.search(one.name)
        listing = one.choice[:200] if "weapon master" in fold(one.name) else one.name if is_one else ""
        for part in re.split(r"[,;/&]| and ", listing) if not is_one else [listing]:
            if weapon := arms.armory_entry(part):
                found[weapon["name"]] = one
    return found
