"""The SRD's own texts of its spells, from the files that were downloaded."""

import asyncio
import re
from collections.abc import Iterator
from weakref import WeakKeyDictionary

import orjson
from msgspec.structs import replace

from domain.engine.ruleset import Ruleset
from domain.model.creatures import Creature, Weapon
from domain.names import fold
from projections.entry_shapes import EntryText
from server.library import downloads
from server.library.editions import EDITIONS, Edition
from server.store.faults import StoreError
from server.store.streams import Store

_SPELL = re.compile(r"^#### (.+)\n\n_(?:Level \d \w+|\w+ Cantrip) \(.*\)_\n", re.MULTILINE)
_READ: WeakKeyDictionary[Store, dict[str, dict[str, str]]] = WeakKeyDictionary()


def _of_json(content: bytes) -> Iterator[tuple[str, list[str]]]:
    for spell in orjson.loads(content):
        material = f" ({spell['material'].rstrip('.')})" if "material" in spell else ""
        head = [
            f"Casting Time: {spell['casting_time']}",
            f"Range: {spell['range']}",
            f"Components: {', '.join(spell['components'])}{material}",
            f"Duration: {'Concentration, ' * spell['concentration']}{spell['duration']}",
        ]
        higher = [f"At Higher Levels. {words}" for words in spell.get("higher_level", ())]
        rows = [line for line in spell["desc"] if line.strip("|-: ")]
        yield spell["name"], ["\n".join(head), *(line.strip("| ") for line in rows), *higher]


def _of_markdown(content: bytes) -> Iterator[tuple[str, list[str]]]:
    parts = _SPELL.split(content.decode())
    for name, body in zip(parts[1::2], parts[2::2], strict=True):
        body = re.sub(r"(\*\*Duration:.*)", r"\1\n", body)
        body = re.sub(r"\s*</t[dh]>\s*<t[dh][^>]*>\s*", " | ", body)
        yield name, re.split(r"\n\s*\n", re.sub(r"<[^>]*>", "", body))


def texts_in(edition: Edition, content: bytes) -> dict[str, str]:
    """By folded name, as plain paragraphs."""
    spells = (_of_json if edition.texts.name.endswith(".json") else _of_markdown)(content)
    plain = ((name, (re.sub(r"[*_]|^\s*#+", "", part).strip() for part in parts)) for name, parts in spells)
    return {fold(name): "\n\n".join(filter(None, parts)) for name, parts in plain}


async def _texts(store: Store, edition: Edition) -> dict[str, str]:
    read = _READ.setdefault(store, {})
    if edition.id not in read and (content := await downloads.kept(store, edition.texts)):
        read[edition.id] = await asyncio.to_thread(texts_in, edition, content)
    return read.get(edition.id, {})


async def described(
    store: Store, text: EntryText, entry: Weapon, creature: Creature, rules: Ruleset, edition: str
) -> EntryText:
    """With the SRD's text, if the entry is a spell of the catalog. Another edition's text would mislead."""
    is_own = any(fold(one.name) == fold(entry.name) and one.level is not None for one in creature.spells)
    edition = creature.edition or edition
    if entry.feature or is_own or rules.catalog is None:
        return text
    catalog = rules.catalog
    document = catalog.named("spells", edition).get(fold(entry.spell or entry.name))
    having = (one for one in (edition or catalog.editions[0], *catalog.editions))
    edition = next((one for one in having if document in catalog.listed("spells", one)), "")
    source = next((one for one in EDITIONS if one.year == edition), None)
    if document is None or source is None:
        return text
    try:
        description = (await _texts(store, source)).get(fold(document["name"]), "")
    except StoreError:
        return text
    return replace(text, description=description, attribution=description and source.attribution)
