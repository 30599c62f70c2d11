"""Counts the SRD's spells and features that are played by rule. `--write` updates docs/srd-coverage.md."""

import sys
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from domain.base import Document
from domain.engine.catalog import Catalog, Part
from server import rules

PAGE = Path(__file__).resolve().parent.parent / "docs" / "srd-coverage.md"
BY_RULE, IN_PART, LEFT = "By rule", "In part", "Left to the table"
PARTS: tuple[Part, ...] = ("spells", "features")
_PLAYED = ("nodes", "again", "bonuses", "triggers", "spells", "attacks", "sets")

INTRODUCTION = """\
# What is played by rule

Roundkeeper ships the spells and features of SRD 5.1 (the `2014` edition) and SRD 5.2.1 (`2024`). One that is
left to the table still spends its cost, holds concentration and shows for its duration. Its button says what
is left.

The features include feats and monsters' traits. There is no map, so movement and range are always the
table's, and a spell that leaves nothing else counts as played by rule.
"""


def standing(document: Document) -> str:
    if not document.get("left"):
        return BY_RULE
    ways = (document, *(document.get("options") or ()))
    return IN_PART if any(way.get(key) for way in ways for key in _PLAYED) else LEFT


def counts(catalog: Catalog) -> Iterator[str]:
    yield f"| | {BY_RULE} | {IN_PART} | {LEFT} | All |"
    yield "|---|---|---|---|---|"
    for part in PARTS:
        for edition in catalog.editions:
            found = Counter(map(standing, catalog.listed(part, edition)))
            numbers = (found[BY_RULE], found[IN_PART], found[LEFT], found.total())
            yield f"| {part.capitalize()}, {edition} | {' | '.join(map(str, numbers))} |"


def with_standing(catalog: Catalog, part: Part, wanted: str) -> Iterator[tuple[str, str]]:
    """Each name, with its edition unless that is every one, and what is left of it."""
    editions: dict[tuple[str, str], list[str]] = {}
    for edition in catalog.editions:
        for document in catalog.listed(part, edition):
            if standing(document) == wanted:
                editions.setdefault((document["name"], document["left"]), []).append(edition)
    for (name, left), own in sorted(editions.items(), key=lambda item: (item[0][0], item[1])):
        yield name if set(own) == set(catalog.editions) else f"{name} ({own[0]})", left


def page(catalog: Catalog) -> str:
    lines = [INTRODUCTION, *counts(catalog)]
    for part in PARTS:
        lines += [
            "",
            f"## {part.capitalize()} that are played in part",
            "",
            "| Name | What is left |",
            "|---|---|",
        ]
        lines += [f"| {name} | {left} |" for name, left in with_standing(catalog, part, IN_PART)]
        names = dict.fromkeys(name for name, _ in with_standing(catalog, part, LEFT))
        lines += [
            "",
            f"## {part.capitalize()} that are left to the table",
            "",
            *_filled(", ".join(names) + "."),
        ]
    return "\n".join(lines) + "\n"


def _filled(text: str) -> list[str]:
    return textwrap.wrap(text, 125, break_on_hyphens=False)


def main(arguments: list[str]) -> None:
    catalog = rules.chosen("5e").catalog
    assert catalog
    if arguments == ["--write"]:
        PAGE.write_text(page(catalog), encoding="utf-8")
    elif arguments:
        sys.exit("Usage: python -m scripts.coverage [--write]")
    print("\n".join(counts(catalog)))


if __name__ == "__main__":
    main(sys.argv[1:])
