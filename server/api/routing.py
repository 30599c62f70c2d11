"""How a handler declares its route: who may use it, and what it takes and gives."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from server.api.schema_shapes import Nothing
from server.api.wire import API

TABLE, FIGHT = f"{API}/tables/{{table}}", f"{API}/encounters/{{encounter}}"
ANYONE, HOST = (), ("host",)
DM, ACTORS, VIEWERS = ("dm",), ("dm", "player"), ("dm", "player", "screen", "spectator")

Handler = Callable[..., Awaitable[object]]
"""It takes the request and, if it is for a table's roles, that table. `None` is answered as `{}`."""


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
    query: Mapping[str, Any] = {}
    accepted: Any = None
    """The reply with status 202, if there is one."""
    takes_key: bool = False
    """Whether an `Idempotency-Key` makes it safe to send again."""


class Routes(dict[str, Operation]):
    """Operations, by method and path."""

    def add(self, route: str, about: str, who: tuple[str, ...], **more: Any) -> Callable[[Handler], Handler]:
        """`more` are fields of `Operation`. The `reply` is the handler's return type, unless it is given."""

        def register(handler: Handler) -> Handler:
            more.setdefault("reply", handler.__annotations__["return"] or Nothing)
            self[route] = Operation(handler, about, who, **more)
            return handler

        return register
