"""The API as OpenAPI 3.1, generated from the types that the routes use."""

import re
from functools import cache
from importlib.metadata import version
from typing import Any, Literal

import msgspec

from domain.base import Document
from domain.fields import Kind
from server import protocol
from server.api import wire
from server.api.idempotency import KEY_HEADER
from server.api.routing import HOST, OPERATIONS, TABLE, File, Operation

SOCKET = f"{TABLE}/live"
_JSON = "application/json"
_SECURITY = {
    "host_key": {"type": "http", "scheme": "bearer", "description": "The server's host key."},
    "token": {"type": "http", "scheme": "bearer", "description": "A table's token; see `x-tokens`."},
}
_KEY = {
    "name": KEY_HEADER,
    "in": "header",
    "description": "The same request under the same key makes one table or fight, however often it is sent.",
    "schema": {"type": "string", "minLength": 1, "maxLength": 64},
}


class _Schemas:
    """msgspec names the shared parts only if given all types at once, so each is filled in last."""

    def __init__(self) -> None:
        self._wanted: list[tuple[Any, Document]] = []

    def of(self, shape: Any) -> Document:
        self._wanted.append((shape, {}))
        return self._wanted[-1][1]

    def content(self, shape: Any) -> Document:
        if not isinstance(shape, File):
            return {_JSON: {"schema": self.of(shape)}}
        return {kind: {"x-lines": self.of(shape.lines)} if shape.lines else {} for kind in shape.media_types}

    def components(self) -> Document:
        schemas, components = msgspec.json.schema_components(
            [shape for shape, _ in self._wanted], ref_template="#/components/schemas/{name}"
        )
        for (_, blank), schema in zip(self._wanted, schemas, strict=True):
            blank.update(schema)
        return components


def _in_path(path: str) -> list[Document]:
    return [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in re.findall(r"{(\w+)}", path)
    ]


def _type_of(kind: Kind) -> Any:
    others = {"number": int, "switch": bool, "list": list[str]}
    return Literal[kind.choices] if kind.control == "choice" else others.get(kind.control, str)


def _described(method: str, path: str, operation: Operation, schemas: _Schemas) -> Document:
    query = [
        {"name": k, "in": "query", "schema": schemas.of(_type_of(v))} for k, v in operation.query.items()
    ]
    replies = {"200": ("Done.", operation.reply), "202": ("Not yet.", operation.accepted)}
    replies["default"] = ("Refused. Nothing has changed.", wire.Problem)
    described: Document = {
        "operationId": "_".join(re.findall(r"\w+", f"{method} {path.removeprefix(wire.API)}")),
        "summary": operation.about,
        "security": [{"host_key" if operation.who == HOST else "token": []}] if operation.who else [],
        "x-tokens": list(operation.who),
        "parameters": [*_in_path(path), *query, *([_KEY] if operation.takes_key else [])],
        "responses": {
            status: {"description": about, "content": schemas.content(shape)}
            for status, (about, shape) in replies.items()
            if shape is not None
        },
    }
    if operation.body is not None:
        described["requestBody"] = {"required": True, "content": schemas.content(operation.body)}
    return described


def _socket(schemas: _Schemas) -> Document:
    return {
        "operationId": "live",
        "summary": "The table's WebSocket",
        "description": "Frames are JSON text, described in `x-frames`. The first is a hello, with the token.",
        "security": [],
        "parameters": _in_path(SOCKET),
        "responses": {"101": {"description": "The socket is open."}},
        "x-frames": {"client": schemas.of(protocol.ClientFrame), "server": schemas.of(protocol.ServerFrame)},
    }


@cache
def openapi() -> Document:
    schemas = _Schemas()
    paths: dict[str, Document] = {}
    for route, operation in OPERATIONS.items():
        method, path = route.split()
        paths.setdefault(path, {})[method.lower()] = _described(method.lower(), path, operation, schemas)
    paths[SOCKET] = {"get": _socket(schemas)}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Roundkeeper", "version": version("roundkeeper")},
        "paths": paths,
        "components": {"schemas": schemas.components(), "securitySchemes": _SECURITY},
    }
