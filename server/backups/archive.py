"""The backup file: a ZIP of `events` and `manifest.json`. Its format is frozen; see docs/backups.md."""

import errno
import hashlib
import io
import lzma
import os
import zlib
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from domain.refusal import Refusal
from server.store import chain, disk
from server.store.admin import EventRecord
from server.store.format import FORMAT, refuse_newer

VERSION = 1
_KIND = "roundkeeper-backup"
_EVENTS, _MANIFEST = "events", "manifest.json"
_MOST_BYTES = 256 * 1024 * 1024
_LONGEST_HEADING = 4096
_Size = Annotated[int, msgspec.Meta(ge=0, le=_MOST_BYTES)]
_read_heading = msgspec.json.Decoder(tuple[str, int, str, _Size]).decode
# What `zipfile` raises, depending on which byte is wrong.
_BROKEN = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, KeyError, ValueError, RuntimeError, OSError)

Records = Iterable[EventRecord]


class Upload(NamedTuple):
    """A backup that a DM has sent. It may unpack to `most_bytes`."""

    content: bytes
    most_bytes: int

    def __str__(self) -> str:
        return "This file"


class _Header(msgspec.Struct):
    """The fields that the manifest of every version has."""

    format: str
    version: int


class Manifest(_Header):
    """`streams` counts each stream's events. `damaged` counts the sound ones, where a chain was broken."""

    store_format: int
    made: str
    sha256: str
    streams: dict[str, int]
    damaged: dict[str, int]

    @property
    def events(self) -> int:
        return sum(self.streams.values())

    def sound(self, stream: str) -> int:
        return self.damaged.get(stream, self.streams.get(stream, 0))

    def covers(self, other: "Manifest") -> bool:
        return all(self.sound(stream) >= other.sound(stream) for stream in other.streams)


class _ManifestBuilder:
    """Counts and hashes the records as they go by, and checks every hash chain."""

    def __init__(self) -> None:
        self._digest = hashlib.sha256()
        self._counts: Counter[str] = Counter()
        self._tips: dict[str, chain.Tip] = {}
        self._damaged: dict[str, int] = {}

    def add(self, record: EventRecord) -> bytes:
        """Gives the record as it stands in the file."""
        heading = msgspec.json.encode((record.stream, record.number, record.topic, len(record.content)))
        written = b"%b\n%b\n" % (heading, record.content)
        self._digest.update(written)
        self._counts[record.stream] += 1
        if record.stream not in self._damaged:
            tip = self._tips.get(record.stream) or chain.Tip()
            if record.number == tip.length and (following := chain.follows(tip, record.content)):
                self._tips[record.stream] = following
            else:
                self._damaged[record.stream] = tip.length
        return written

    def manifest(self, made: str, store_format: int = FORMAT, version: int = VERSION) -> Manifest:
        return Manifest(
            _KIND, version, store_format, made, self._digest.hexdigest(), dict(self._counts), self._damaged
        )


def manifest_for(records: Records) -> Manifest:
    """The manifest that a backup of these records would have."""
    builder = _ManifestBuilder()
    for record in records:
        builder.add(record)
    return builder.manifest("")


def pack(records: Records, file: Path | BinaryIO, made: str) -> Manifest:
    builder = _ManifestBuilder()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        with archive.open(_EVENTS, "w", force_zip64=True) as events:
            for record in records:
                events.write(builder.add(record))
        manifest = builder.manifest(made)
        archive.writestr(_MANIFEST, msgspec.json.encode(manifest))
    return manifest


def write(
    records: Records,
    file: Path,
    made: str,
    *,
    replace: bool = False,
    paced: Callable[[Records], Records] = iter,
) -> Manifest:
    """The file gets its name only once it has been read back."""
    try:
        with disk.part_in(file.parent) as part:
            manifest = pack(paced(records), part, made)
            if not is_intact(part, paced):
                raise OSError(errno.EIO, "it did not read back as it was written")
            disk.publish(part, file, replace=replace)
    except OSError as error:
        raise Refusal("unavailable", f"{file} cannot be written: {error.strerror}.") from error
    return manifest


def is_intact(file: Path, paced: Callable[[Records], Records] = iter) -> bool:
    try:
        deque(paced(read(file)), maxlen=0)
    except Refusal:
        return False
    return True


def manifest_of(file: Path | Upload) -> Manifest:
    """Quick, because the events are not read."""
    with _opened(file) as (_, manifest):
        return manifest


def read(file: Path | Upload) -> Iterator[EventRecord]:
    """The digest is checked after the last record, so a caller must read to the end before it trusts any."""
    builder = _ManifestBuilder()
    with _opened(file) as (archive, manifest), io.BufferedReader(archive.open(_EVENTS)) as events:  # type: ignore[type-var]
        while heading := events.readline(_LONGEST_HEADING):
            stream, number, topic, size = _read_heading(heading)
            record = EventRecord(stream, number, topic, events.read(size + 1)[:-1])
            builder.add(record)
            yield record
        if builder.manifest(manifest.made, manifest.store_format, manifest.version) != manifest:
            raise BadZipFile("its events do not match its manifest")


@contextmanager
def _opened(file: Path | Upload) -> Iterator[tuple[ZipFile, Manifest]]:
    start = file.content[:64] if isinstance(file, Upload) else _start_of(file)
    try:
        with ZipFile(io.BytesIO(file.content) if isinstance(file, Upload) else file) as archive:
            if isinstance(file, Upload):
                _require_small(archive, file.most_bytes)
            with archive.open(_MANIFEST) as member:
                text = member.read(_MOST_BYTES)
            header = msgspec.json.decode(text, type=_Header)
            if header.format != _KIND:
                raise _foreign(file, start)
            refuse_newer(header.version, file, VERSION)
            manifest = msgspec.json.decode(text, type=Manifest)
            refuse_newer(manifest.store_format, file)
            yield archive, manifest
    except (*_BROKEN, msgspec.DecodeError) as error:
        # A ZIP file begins with its first member's name, which survives when its end is lost.
        if start[:2] != b"PK" or start[30:36] != _EVENTS.encode():
            raise _foreign(file, start) from error
        raise Refusal("invalid", f"{file} is damaged or cut short. Use another backup.") from error


def _require_small(archive: ZipFile, most: int) -> None:
    """`zipfile` gives no more of a member than the size that it declares, and inflates it piece by piece."""
    events, manifest = archive.getinfo(_EVENTS), archive.getinfo(_MANIFEST)
    if {events.compress_type, manifest.compress_type} != {ZIP_DEFLATED}:
        raise BadZipFile("it is packed in another way")
    if events.file_size > most or manifest.file_size > most // 64:
        message = f"A backup to restore here can unpack to at most {most // 2**20} MB."
        raise Refusal("too-large", f"{message} For a larger one, use `roundkeeper restore`.")


def _start_of(file: Path) -> bytes:
    if os.path.exists(file) and not os.path.isfile(file):
        raise Refusal("invalid", f"{file} is not a file. Name one backup.")
    try:
        with file.open("rb") as opened:
            return opened.read(64)
    except OSError as error:
        raise Refusal("not-found", f"{file} cannot be read: {error.strerror}.") from error


def _foreign(file: Path | Upload, start: bytes) -> Refusal:
    if start.startswith(b"SQLite format"):
        hint = " It is a database: make a backup of its folder with `roundkeeper backup --data`."
    elif start.startswith(b"{"):
        hint = " If it is an audit log, use `roundkeeper import`."
    else:
        hint = "" if start else " It is empty."
    return Refusal("invalid", f"{file} is not a Roundkeeper backup.{hint}")
