"""Actions as lines of JSON in a hash chain. The stored bytes are the audit log.

Each line ends with `,"hash":"…"}`: the SHA-256 of the previous line's hash, in hex, followed by
all of this line before that ending. The first line has a random `salt`, and no previous hash.
"""

import logging
import secrets
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any

import msgspec

from domain.base import Data
from domain.model.events import Event
from domain.model.history import Action
from domain.refusal import Refusal, quoted
from domain.slicing import yielding
from server.store.topics import TOPICS, is_known

_log = logging.getLogger("roundkeeper")
_NAMES = {topic.event: name for name, topic in TOPICS.items()}
_DECODERS = {name: msgspec.json.Decoder(topic.event) for name, topic in TOPICS.items()}
_encode = msgspec.json.Encoder().encode
_ENDING = len(',"hash":""}') + 64


class Receipt(Data, frozen=True):
    """The command behind an action, so that a repeat of it can be told from a new one.

    `position` is what the command's acknowledgement said.
    """

    id: str
    digest: str
    position: int


class StoredLine(Data, frozen=True):
    number: int
    topic: str
    content: bytes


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


def digest_of(command: object) -> str:
    """What a `Receipt` keeps of a command's content."""
    return sha256(_encode(command)).hexdigest()[:16]


def topic_of(event: Event) -> str:
    return _NAMES[type(event)]


def _link(tip: Tip, body: bytes) -> tuple[bytes, Tip]:
    """The ending that chains a line's body to a tip, and the new tip."""
    digest = sha256(tip.hash.encode() + body).hexdigest()
    return b',"hash":"%b"}' % digest.encode(), Tip(tip.length + 1, digest)


def sealed(tip: Tip, fields: dict[str, Any], data: object) -> tuple[bytes, Tip]:
    """The line that follows a tip, and the new tip."""
    body = _encode(fields | {"data": data})[:-1]
    ending, tip = _link(tip, body)
    return body + ending, tip


def follows(tip: Tip, content: bytes) -> Tip | None:
    """The new tip, if this line's hash is the one that follows."""
    ending, tip = _link(tip, content[:-_ENDING])
    return tip if content.endswith(ending) else None


def type_of(content: bytes) -> str:
    return _read_envelope(content).type


def hash_of(content: bytes) -> str:
    return content[-66:-2].decode()


def time_of(content: bytes) -> str:
    """When a stored line was written; nothing, if it is damaged."""
    try:
        return _read_envelope(content).time
    except (msgspec.DecodeError, UnicodeDecodeError, TypeError):
        return ""


def write(tip: Tip, action: Action, receipt: Receipt | None = None) -> tuple[list[StoredLine], Tip]:
    """An action's lines, and the new tip. Only the first line has `seen_by` and the receipt."""
    shared = {"action": action.number, "seat": action.seat, "by": action.by, "time": action.time}
    first_only: dict[str, object] = {} if tip.length else {"salt": secrets.token_hex(16)}
    first_only["seen_by"] = action.seen_by
    if receipt:
        first_only["command"] = receipt
    lines: list[StoredLine] = []
    for event, visible in zip(yielding(action.events), action.visibility, strict=True):
        name, data, number = topic_of(event), _encode(event), tip.length
        # One event that can be written but not read would lose the whole fight at the next start.
        try:
            _DECODERS[name].decode(data)
        except msgspec.ValidationError as error:
            raise _misfit(name, error) from error
        fields = {"n": number, "type": name, "version": TOPICS[name].version, **shared, "visible": visible}
        content, tip = sealed(tip, fields if lines else fields | first_only, msgspec.Raw(data))
        lines.append(StoredLine(number, name, content))
    return lines, tip


def read(tip: Tip, contents: Iterable[bytes]) -> Iterator[tuple[Action, Receipt | None, Tip]]:
    """The actions that follow a tip, each with the tip after it. The chain is checked on the way."""
    first: _Envelope | None = None
    events: list[Event] = []
    visibility: list[str] = []
    for content in yielding(contents):
        try:
            line, following = _read_envelope(content), follows(tip, content)
        except (msgspec.DecodeError, UnicodeDecodeError, TypeError):
            following = None
        if following is None:
            raise Refusal(
                "unavailable", f"The stored log is damaged at event {tip.length}: it does not match its hash."
            )
        if first is None:
            first = line
        elif line.action != first.action:
            yield _action(first, events, visibility), first.command, tip
            first, events, visibility = line, [], []
        if not is_known(line.type, line.version):
            what = f"The stored event {quoted(line.type)}, version {line.version}"
            raise Refusal("unavailable", f"{what}, needs a newer Roundkeeper.")
        try:
            events.append(_event_of(line))
        except msgspec.ValidationError as error:
            raise _misfit(line.type, error) from error
        visibility.append(line.visible)
        tip = following
    if first is not None:
        yield _action(first, events, visibility), first.command, tip


def _action(first: _Envelope, events: list[Event], visibility: list[str]) -> Action:
    return Action(
        first.action, first.seat, first.by, first.time, tuple(events), tuple(visibility), first.seen_by
    )


def _misfit(name: str, error: Exception) -> Refusal:
    # The details may be secret, and the message may reach a player.
    _log.error("The event %s does not fit its stored form: %s", name, error)
    return Refusal("unavailable", "An event does not fit its stored form.")


def _event_of(line: _Envelope) -> Event:
    """An older version is upcast."""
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
        _event_of(_read_envelope(content))
    except (msgspec.DecodeError, RecursionError, LookupError, TypeError) as error:
        return str(error)[:200]
    return ""
