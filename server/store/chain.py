"""Actions as lines of JSON in a hash chain. The stored bytes are the audit log.

Each line ends with `,"hash":"…"}`: the SHA-256 of the previous line's hash, in hex, followed by
all of this line before that ending. The first line has a random `salt`, and no previous hash.
"""

import logging
import secrets
from binascii import hexlify
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any

import msgspec
import orjson

from domain.base import Data, memoized
from domain.model.events import Event
from domain.model.history import Action
from domain.refusal import Refusal, quoted
from domain.slicing import yielding
from server.store.topics import TOPICS

_log = logging.getLogger("roundkeeper")
_NAMES = {topic.event: name for name, topic in TOPICS.items()}
_DECODERS = {name: msgspec.json.Decoder(topic.event) for name, topic in TOPICS.items()}
_FORMS = {
    topic.event: (
        name,
        b',"type":"%b","version":%d,' % (name.encode(), topic.version),
        _DECODERS[name].decode,
    )
    for name, topic in TOPICS.items()
}
_CURRENT = {(name, topic.version): _DECODERS[name].decode for name, topic in TOPICS.items()}
_encode = msgspec.json.Encoder().encode
# A copy is a third quicker than a new one.
_new_hash = sha256().copy
_ENDING = len(',"hash":""}') + 64


class Receipt(Data, frozen=True):
    """The command behind an action, so that a repeat of it can be told from a new one.

    `position` is the one that its sender was told.
    """

    id: str
    digest: str
    position: int


class StoredLine(Data, frozen=True):
    number: int
    topic: str
    content: bytes


class _Shared(Data, frozen=True):
    action: int
    seat: str
    by: str
    time: str


class _Envelope(msgspec.Struct, gc=False):
    type: str
    version: int
    action: int
    seat: str
    by: str
    time: str
    visible: str
    data: msgspec.Raw
    hash: str
    seen_by: tuple[str, ...] = ()
    command: Receipt | None = None


_read_envelope = msgspec.json.Decoder(_Envelope).decode


class Tip(Data, frozen=True):
    """The end of a chain."""

    length: int = 0
    hash: str = ""


def _hash(previous: str, body: bytes) -> str:
    hashing = _new_hash()
    hashing.update(previous.encode() + body)
    return hashing.hexdigest()


def digest_of(command: object) -> str:
    """For its receipt."""
    return _hash("", _encode(command))[:16]


def topic_of(event: Event) -> str:
    return _NAMES[type(event)]


def sealed(tip: Tip, fields: dict[str, Any], data: object) -> tuple[bytes, Tip]:
    """The line that follows a tip, and the new tip."""
    body = orjson.dumps(fields | {"data": orjson.Fragment(msgspec.json.encode(data))})[:-1]
    digest = _hash(tip.hash, body)
    return b'%b,"hash":"%b"}' % (body, digest.encode()), Tip(tip.length + 1, digest)


def follows(tip: Tip, content: bytes) -> Tip | None:
    """The new tip, if this line's hash is the one that follows."""
    digest = _hash(tip.hash, content[:-_ENDING])
    return Tip(tip.length + 1, digest) if content.endswith(b',"hash":"%b"}' % digest.encode()) else None


def time_of(content: bytes) -> str:
    """When a stored line was written; nothing, if it is damaged."""
    try:
        return _read_envelope(content).time
    except (msgspec.DecodeError, UnicodeDecodeError, TypeError):
        return ""


def write(tip: Tip, action: Action, receipt: Receipt | None = None) -> tuple[list[StoredLine], Tip]:
    """Every command comes through here, so its lines are put together from bytes that they share."""
    shared = _encode(_Shared(action.number, action.seat, action.by, action.time))[1:-1]
    once = b',"salt":"%b"' % secrets.token_hex(16).encode() if not tip.length else b""
    once += b',"seen_by":' + _encode(action.seen_by) + (b',"command":' + _encode(receipt) if receipt else b"")
    number, digest, stamps = tip.length, tip.hash.encode(), map(_visible, action.stamps)
    lines: list[StoredLine] = []
    for event in yielding(action.events):
        name, kind, decode = _FORMS[type(event)]
        # One event that can be written but not read would lose the whole fight at the next start.
        try:
            decode(data := _encode(event))
        except msgspec.ValidationError as error:
            raise _misfit(name, error) from error
        body = b"".join((b'{"n":', _encode(number), kind, shared, next(stamps), once, b',"data":', data))
        hashing = _new_hash()
        hashing.update(digest + body)
        digest = hexlify(hashing.digest())
        lines.append(StoredLine(number, name, b"".join((body, b',"hash":"', digest, b'"}'))))
        number, once = number + 1, b""
    return lines, Tip(number, digest.decode())


@memoized
def _visible(stamp: str) -> bytes:
    return b',"visible":' + _encode(stamp)


def read(tip: Tip, contents: Iterable[bytes]) -> Iterator[tuple[Action, Receipt | None, Tip]]:
    """The actions that follow a tip, each with the tip after it. The chain is checked on the way."""
    length, previous = tip.length, tip.hash
    first: _Envelope | None = None
    events: list[Event] = []
    stamps: list[str] = []
    for content in yielding(contents):
        try:
            line = _read_envelope(content)
            intact = line.hash == _hash(previous, content[:-_ENDING])
        except (msgspec.DecodeError, UnicodeDecodeError, TypeError):
            intact = False
        if not intact:
            raise Refusal(
                "unavailable", f"The stored log is damaged at event {length}: it does not match its hash."
            )
        if first is None:
            first = line
        elif line.action != first.action:
            yield _action(first, events, stamps), first.command, Tip(length, previous)
            first, events, stamps = line, [], []
        try:
            decode = _CURRENT.get((line.type, line.version))
            events.append(decode(line.data) if decode else _older_or_newer(line))
        except msgspec.ValidationError as error:
            raise _misfit(line.type, error) from error
        stamps.append(line.visible)
        length, previous = length + 1, line.hash
    if first is not None:
        yield _action(first, events, stamps), first.command, Tip(length, previous)


def _action(first: _Envelope, events: list[Event], stamps: list[str]) -> Action:
    return Action(first.action, first.seat, first.by, first.time, tuple(events), tuple(stamps), first.seen_by)


def _older_or_newer(line: _Envelope) -> Event:
    topic = TOPICS.get(line.type)
    if topic is None or line.version > topic.version:
        raise Refusal(
            "unavailable",
            f"The stored event {quoted(line.type)}, version {line.version}, needs a newer Roundkeeper.",
        )
    return _upcast(line)


def _misfit(name: str, error: Exception) -> Refusal:
    # The details may be secret, and the message may reach a player.
    _log.error("The event %s does not fit its stored form: %s", name, error)
    return Refusal("unavailable", "An event does not fit its stored form.")


def _upcast(line: _Envelope) -> Event:
    topic = TOPICS[line.type]
    if line.version == topic.version:
        return _DECODERS[line.type].decode(line.data)
    data = msgspec.json.decode(line.data)
    for upcast in topic.upcasts[line.version - 1 :]:
        data = upcast(data)
    return msgspec.convert(data, topic.event)


def misfit(content: bytes) -> str:
    """Why a line of a known type, from outside the store, cannot be read; nothing, if it can."""
    try:
        _upcast(_read_envelope(content))
    except (msgspec.DecodeError, RecursionError, LookupError, TypeError) as error:
        return str(error)[:200]
    return ""
