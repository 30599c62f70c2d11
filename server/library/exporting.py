"""From a library into a file."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

from domain.engine.ruleset import Ruleset
from domain.model.definitions import Definition
from domain.model.library import Entry
from server import pacing
from server.formats.importers import definition_lists, library_file
from server.library.catalog import Catalog
from server.library.editions import attribution
from server.library.shipped import shipped


async def exported(
    catalog: Catalog, rules: Ruleset | None, read_picture: Callable[[str], Awaitable[bytes | None]]
) -> AsyncIterator[bytes]:
    """Every entry but deleted ones and unchanged shipped ones. Changed shipped ones are also listed by id."""

    def is_wanted(entry: Entry | Definition) -> bool:
        return rules is None or entry.ruleset == rules.name

    untouched = {key for key, entry in shipped().by_id.items() if _is_as_shipped(catalog.entry(key), entry)}
    without = [key for key, entry in shipped().by_id.items() if key not in untouched and is_wanted(entry)]
    entries = [entry for entry in catalog.kept() if entry.id not in untouched and is_wanted(entry)]
    credits = dict.fromkeys(attribution(entry.creature.source) for entry in entries)
    pictures = {key: await read_picture(key) for key in {entry.creature.portrait for entry in entries} if key}
    creatures = ((entry.ruleset, entry.creature, pictures.get(entry.creature.portrait)) for entry in entries)
    defined = ((one.ruleset, one.entry) for one in catalog.kept_definitions() if is_wanted(one))
    lists = await asyncio.to_thread(definition_lists.written, defined)
    written = library_file.written(creatures, " ".join(filter(None, credits)), without, lists)
    async for parts in pacing.in_slices(written):
        yield b"".join(parts)


def _is_as_shipped(entry: Entry, original: Entry) -> bool:
    return not entry.deleted and (entry.ruleset, entry.creature) == (original.ruleset, original.creature)
