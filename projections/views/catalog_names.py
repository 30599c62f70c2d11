"""The names in a rule system's catalog, for a creature's form to offer."""

from collections.abc import Iterable

from domain.base import Document
from domain.engine.catalog import Part
from domain.engine.ruleset import Ruleset
from projections.entry_shapes import CatalogName, CatalogNames


def catalog_names(rules: Ruleset) -> CatalogNames:
    """A feature that a class or a species brings by itself is left out."""

    def documents(part: Part) -> list[Document]:
        return list(rules.catalog.named(part).values()) if rules.catalog else []

    features = documents("features")
    chosen = (one["name"] for one in features if "at" not in one and "species" not in one)
    return CatalogNames(
        spells=tuple(sorted(map(_spell, documents("spells")), key=lambda spell: spell.name)),
        features=_sorted((*rules.features, *chosen)),
        classes=_sorted(one["name"] for one in documents("classes")),
        subclass=_sorted(one["subclass"] for one in features if isinstance(one.get("subclass"), str)),
        species=_sorted(one["name"] for one in documents("species")),
        every_feature=_sorted(one["name"] for one in features),
    )


def _spell(document: Document) -> CatalogName:
    level = "Cantrip" if document["level"] == "0" else f"Level {document['level']}"
    return CatalogName(document["name"], ", ".join((level, *document.get("classes", ()))))


def _sorted(names: Iterable[str]) -> tuple[CatalogName, ...]:
    return tuple(map(CatalogName, sorted(set(names), key=str.lower)))
