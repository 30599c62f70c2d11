"""What the records of a store hold: its tables, and the streams that belong to each."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from server.backups.archive import Manifest
from server.store import chain
from server.store.admin import EventRecord

_TABLE, _FIGHT, _LIBRARY = "table:", "encounter:", "library:"


class _Named(msgspec.Struct):
    name: str = ""
    encounter: str = ""
    library: str = ""
    deleted: bool = False


class _Event(msgspec.Struct):
    data: _Named


@dataclass
class TableContents:
    """`hashes` are from the table's own lines, and tell it from another store's table with the same id."""

    id: str
    name: str = ""
    fights: set[str] = field(default_factory=set)
    pictures: set[str] = field(default_factory=set)
    deleted: set[str] = field(default_factory=set)
    library: str = ""
    hashes: set[bytes] = field(default_factory=set)
    touched: str = ""
    sound: bool = True

    @property
    def streams(self) -> set[str]:
        return {
            _TABLE + self.id,
            _LIBRARY + (self.library or self.id),
            *(_FIGHT + fight for fight in self.fights),
            *self.pictures,
        }


def tables_in(records: Iterable[EventRecord]) -> dict[str, TableContents]:
    """Read leniently, line by line, so that a table with a broken chain can still be purged."""
    tables: dict[str, TableContents] = {}
    last: dict[str, bytes] = {}
    tips: dict[str, chain.Tip] = {}
    for record in records:
        last[record.stream] = record.content
        if record.stream.startswith(_TABLE):
            key = record.stream.removeprefix(_TABLE)
            table = tables.setdefault(key, TableContents(key))
            _add_record(table, record)
            if tip := chain.follows(tips.get(key, chain.Tip()), record.content):
                tips[key] = tip
            else:
                table.sound = False
    for stream in last:
        kind, _, rest = stream.partition(":")
        if kind == "picture" and (owner := tables.get(rest.partition(":")[0])):
            owner.pictures.add(stream)
    for table in tables.values():
        table.touched = max(chain.time_of(last.get(stream, b"")) for stream in table.streams)
    return tables


def _add_record(table: TableContents, record: EventRecord) -> None:
    table.hashes.add(record.content[-32:])
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        data = msgspec.json.decode(record.content, type=_Event).data
        if record.topic == "table-created":
            table.name = data.name
        if data.encounter:
            table.fights.add(data.encounter)
        if record.topic == "table-restored":
            table.library = data.library
        if record.topic == "encounter-deleted" and data.deleted:
            table.deleted.add(data.encounter)
        elif record.topic in ("encounter-deleted", "encounter-added"):
            table.deleted.discard(data.encounter)


def streams_of(
    table: TableContents, tables: Iterable[TableContents], records: Iterable[EventRecord]
) -> set[str]:
    """A table's streams, and the fights that no table lists, which a crash in its long import may have left.

    Unlisted fights are spared if another table's list is damaged, because they may belong to that table.
    """
    others = [other for other in tables if other is not table]
    theirs = {stream for other in others for stream in other.streams}
    stored = {record.stream for record in records}
    fights = {stream for stream in stored if stream.startswith(_FIGHT)}
    libraries = {stream for stream in stored if f"{stream}:".startswith(f"{_LIBRARY}{table.id}:")}
    return (table.streams | libraries | (fights if all(other.sound for other in others) else set())) - theirs


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def described(manifest: Manifest) -> str:
    tables, fights = (sum(s.startswith(kind) for s in manifest.streams) for kind in (_TABLE, _FIGHT))
    return f"{counted(tables, 'table')}, {counted(fights, 'fight')} and {counted(manifest.events, 'event')}"


def damage_in(manifest: Manifest) -> str:
    places = [f"{stream} from event {number}" for stream, number in manifest.damaged.items()]
    more = f", and {len(places) - 5} more" if len(places) > 5 else ""
    return f"The store is damaged in {', '.join(places[:5])}{more}. The rest is sound."
