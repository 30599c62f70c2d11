"""A library that release 0.1 wrote gains spells and traits as it is read. Its stored events never change."""

import hashlib
import zlib

import msgspec
from msgspec.structs import replace

from domain.model.creatures import Creature
from domain.model.library import EntryImported, EntrySaved, LibraryEvent
from server.formats.importers.library_file import MAX_ENTRIES
from server.library.shipped import shipped

_UPGRADED: dict[bytes, bytes] = {}
"""An idle library leaves memory in the middle of a game, and its next `add` should not wait for all this."""


def upgraded(event: LibraryEvent) -> LibraryEvent:
    """What the DM saves later is stored as it is, so a trait or a spell that was deleted stays deleted."""
    if not isinstance(event, EntrySaved | EntryImported) or not event.prose_unread:
        return event
    key = hashlib.sha256(msgspec.json.encode(event)).digest()
    if packed := _UPGRADED.get(key):
        return msgspec.json.decode(zlib.decompress(packed), type=type(event))
    event = _upgraded(event)
    if len(_UPGRADED) < MAX_ENTRIES:
        _UPGRADED[key] = zlib.compress(msgspec.json.encode(event), 1)
    return event


def _upgraded(event: EntrySaved | EntryImported) -> EntrySaved | EntryImported:
    if isinstance(event, EntrySaved):
        creature = _with_shipped_features(event)
        return replace(event, creature=with_prose_read(event.ruleset, creature)[0])
    creature, warnings = with_prose_read(event.ruleset, event.creature, event.warnings)
    return replace(event, creature=creature, warnings=warnings)


def with_prose_read(
    ruleset: str, creature: Creature, warnings: tuple[str, ...] = ()
) -> tuple[Creature, tuple[str, ...]]:
    """This takes a millisecond or so, so call it in a thread."""
    # The readers' patterns are slow to compile, and most servers never need them.
    from server.formats.importers.automation import earlier

    return earlier.brought_up_to_date(ruleset, creature, warnings)


def _with_shipped_features(event: EntrySaved) -> Creature:
    """An edited shipped creature gains its spells, and the features of those traits that it still has."""
    creature, now = event.creature, shipped().by_id.get(event.entry)
    if now is None or now.ruleset != event.ruleset:
        return creature
    traits = {passage.name for passage in creature.texts}
    gained = (feature for feature in now.creature.own_features if feature.name in traits)
    casting = (
        {}
        if creature.spells
        else {"spells": now.creature.spells, "spell_ability": now.creature.spell_ability}
    )
    return replace(creature, own_features=(*creature.own_features, *gained), **casting)
