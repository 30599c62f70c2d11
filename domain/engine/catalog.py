"""The spells, features and classes that ship with a rule system. Each part is read when first needed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources.abc import Traversable
from typing import Literal

import yaml

from domain.base import Document
from domain.names import fold
from domain.slicing import yielding

Part = Literal["spells", "features", "standard", "classes", "species", "starters", "creatures"]


@dataclass(frozen=True, eq=False)
class Catalog:
    """`folder` has a folder of YAML lists for each part. The first of the `editions` is the default."""

    folder: Traversable
    editions: tuple[str, ...]

    def listed(self, part: Part, edition: str = "") -> tuple[Document, ...]:
        """The definitions that one edition has."""
        return _listed(self, part, edition or self.editions[0])

    def named(self, part: Part, edition: str = "") -> Mapping[str, Document]:
        """Definitions by folded name, or `also` name. One that the edition lacks is taken from another."""
        return _named(self, part, edition or self.editions[0])


@cache
def _documents(catalog: Catalog, part: Part) -> tuple[Document, ...]:
    """The base loader keeps every value as text, which the fields read as they do a user's."""
    files = sorted((catalog.folder / part).iterdir(), key=lambda file: file.name)
    return tuple(
        found for file in yielding(files) for found in yaml.load(file.read_bytes(), yaml.CBaseLoader)
    )


def _of_edition(catalog: Catalog, part: Part, edition: str) -> Iterator[Document]:
    for document in _documents(catalog, part):
        if document.get("only", edition) == edition:
            shared = {key: value for key, value in document.items() if key not in ("only", *catalog.editions)}
            yield shared | document.get(edition, {})


@cache
def _listed(catalog: Catalog, part: Part, edition: str) -> tuple[Document, ...]:
    return tuple(_of_edition(catalog, part, edition))


@cache
def _named(catalog: Catalog, part: Part, edition: str) -> Mapping[str, Document]:
    found: dict[str, Document] = {}
    for each in (edition, *catalog.editions):
        documents = catalog.listed(part, each)
        for document in documents:
            found.setdefault(fold(document["name"]), document)
        for document in documents:
            for name in document.get("also", ()):
                found.setdefault(fold(name), document)
                found.setdefault(fold(name).replace("'", ""), document)
    return found
