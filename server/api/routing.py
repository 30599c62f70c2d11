"""How a handler declares its route: who may use it, and what it takes and gives."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from domain.fields import Kind
from server.api.schema_shapes import Nothing
from server.api.wire import API, MAX_MESSAGE

TABLE, FIGHT = f"{API}/tables/{{table}}", f"{API}/encounters/{{encounter}}"
ANYONE, HOST = (), ("host",)
DM, ACTORS, VIEWERS = ("dm",), ("dm", "player"), ("dm", "player", "screen", "spectator")

Handler = Callable[..., Awaitable[object]]
"""`app.py` gives it what its parameters name. `None` is answered as `{}`."""


class File(NamedTuple):
    """A body that is not one JSON value. With `lines`, each of its lines is JSON of that type."""

    media_types: tuple[str, ...]
    lines: Any = None


class Operation(NamedTuple):
    handler: Handler
    about: str
    who: tuple[str, ...]
    reply: Any
    body: Any = None
    most_bytes: int = MAX_MESSAGE
    query: Mapping[str, Kind] = {}
    accepted: Any = None
    """The reply with status 202, if there is one."""
    takes_key: bool = False
    """Whether an `Idempotency-Key` makes it safe to send again."""


OPERATIONS: dict[str, Operation] = {}
"""By method and path. Importing a module of `routes` adds its own."""


def route(name: str, about: str, who: tuple[str, ...], **more: Any) -> Callable[[Handler], Handler]:
    """`more` are fields of `Operation`. Unless given, `reply` and `body` have the handler's types."""

    def register(handler: Handler) -> Handler:
        more.setdefault("reply", handler.__annotations__["return"] or Nothing)
        more.setdefault("body", handler.__annotations__.get("body"))
        OPERATIONS[name] = Operation(handler, about, who, **more)
        return handler

    return register
