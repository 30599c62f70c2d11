"""Reading requests and writing replies, the same way on every route."""

import io
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, get_args

import msgspec
import orjson
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from domain import fields, names
from domain.base import Document
from domain.engine.decision import RuleRefusal
from domain.model.commands import AnyCommand
from domain.refusal import Code, Refusal
from server import protocol
from server.api.admission import Admission
from server.application.open_table import OpenTable
from server.application.screens import Caller
from server.formats.misfits import unfit

API = "/api/v1"
MAX_MESSAGE = 128 * 1024
MAX_DEPTH = 32
_ENTERED = "roundkeeper.entered"
TEXT = fields.Kind("text", str)

_STATUS = {
    "invalid": 400,
    "unknown-name": 400,
    "ambiguous-name": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not-found": 404,
    "too-large": 413,
    "too-fast": 429,
    "unavailable": 503,
}
_BY_THE_RULES = 409
_HEADERS = {"unauthorized": {"WWW-Authenticate": "Bearer"}, "too-fast": {"Retry-After": "1"}}


class Problem(protocol.Reply, frozen=True):
    """A refusal. `remedy` is a typed command that is the way out; `path` is the fault's place."""

    code: Code
    message: str
    remedy: str = ""
    path: tuple[str | int, ...] = ()


def admission_of(connection: HTTPConnection) -> Admission:
    admission: Admission = connection.app.state.admission
    return admission


def origin_of(connection: HTTPConnection) -> str:
    return f"{'https' if connection.url.is_secure else 'http'}://{connection.url.netloc}"


def bearer(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Refusal("unauthorized", "Send a token, as Authorization: Bearer TOKEN.")
    # Headers arrive as Latin-1, and a host key may be in any script.
    return token.encode("latin-1").strip().decode(errors="replace")


async def enter(request: Request, roles: Sequence[str]) -> tuple[OpenTable, Caller]:
    open_table, caller = await admission_of(request).request(request.scope, bearer(request))
    if caller.role not in roles:
        needed = names.listed(roles, "or")
        raise Refusal("forbidden", f"This needs a {needed} token, and yours is a {caller.role} token.")
    request.scope[_ENTERED] = open_table, caller
    return open_table, caller


async def content_of(
    request: Request, limit: int = MAX_MESSAGE, limit_by_opening: Callable[[bytes], int] | None = None
) -> bytes:
    """Where the limit depends on the kind of file, it is lowered once `MAX_MESSAGE` bytes have come."""
    header = request.headers.get("content-length", "")
    declared = int(header) if header.isdecimal() else 0
    if declared > limit:
        raise too_large(limit)
    content = io.BytesIO()
    async for chunk in request.stream():
        if limit_by_opening and content.tell() >= MAX_MESSAGE:
            limit, limit_by_opening = limit_by_opening(content.getvalue()), None
        if max(declared, content.tell() + len(chunk)) > limit:
            raise too_large(limit)
        content.write(chunk)
    if entered := request.scope.get(_ENTERED):
        # A body can be held back for minutes, and its sender's link revoked meanwhile.
        open_table, caller = entered
        open_table.caller(caller.token)
    return content.getvalue()


def too_large(limit: int) -> Refusal:
    most = f"{limit // 2**20:,} MB" if limit >= 2**20 else f"{limit // 2**10:,} KB"
    return Refusal("too-large", f"This message can be at most {most}.")


def _require_shallow(value: Any, depth: int) -> None:
    """The parser allows more nesting than Python's stack does."""
    if isinstance(value, dict | list):
        if not depth:
            raise Refusal("too-large", f"Lists and maps can be nested at most {MAX_DEPTH} deep.")
        for inner in value.values() if isinstance(value, dict) else value:
            _require_shallow(inner, depth - 1)


def decoded(content: bytes, shape: Any) -> Any:
    try:
        value = orjson.loads(content.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError as error:
        raise Refusal("invalid", f"This is not JSON: {error}.") from None
    _require_shallow(value, MAX_DEPTH)
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise unfit(error, value, known=_known_words()) from None


@cache
def _known_words() -> tuple[str, ...]:
    shapes: list[Any] = [*protocol.Request.__subclasses__(), protocol.CommandFrame, *get_args(AnyCommand)]
    words = (word for shape in shapes for word in (*shape.__struct_fields__, shape.__struct_config__.tag))
    return tuple(str(word) for word in words if word)


def _read_position(written: str) -> int:
    if not re.fullmatch(r"[0-9]{1,15}", written):
        raise fields.expected("a position, which is a whole number from 0", written)
    return int(written)


POSITION = fields.Kind("number", _read_position)


def query_of(request: Request, kinds: Mapping[str, fields.Kind]) -> Document:
    """The query parameters that are given. An empty count, name or list is taken as missing."""
    found = {}
    for name, kind in kinds.items():
        takes_empty = kind in (TEXT, POSITION) or kind.control in ("switch", "choice")
        given = [one for one in request.query_params.getlist(name) if one or takes_empty]
        try:
            if given:
                found[name] = kind.read(given if kind.control == "list" else given[-1])
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{name}: {refusal.message}") from None
    return found


def reply(body: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    content = orjson.dumps(body) if isinstance(body, dict) else msgspec.json.encode(body)
    return Response(content, status, headers, media_type="application/json")


def refused(refusal: Refusal, command_id: str | None = None, *, to_dm: bool = False) -> protocol.Refused:
    forceable = to_dm and isinstance(refusal, RuleRefusal)
    return protocol.Refused(
        command_id, refusal.code, refusal.message, refusal.remedy, forceable, refusal.path
    )


def refusal_reply(_: Request | None, refusal: Exception) -> Response:
    assert isinstance(refusal, Refusal)
    body = Problem(refusal.code, refusal.message, refusal.remedy, refusal.path)
    return reply(body, _STATUS.get(refusal.code, _BY_THE_RULES), _HEADERS.get(refusal.code))


def internal_fault() -> Refusal:
    return Refusal("unavailable", "Roundkeeper met a fault of its own. Its terminal or log has the details.")
