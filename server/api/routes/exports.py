"""The routes that copy a fight: out to a file, in from one, or into a branch."""

import io
from typing import Literal

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from domain import fields
from domain.refusal import Refusal
from projections.audience import THE_TABLE
from server import protocol
from server.api.idempotency import ADDS_A_FIGHT, added_once
from server.api.routes.encounters import open_fight
from server.api.routing import DM, FIGHT, TABLE, VIEWERS, File, Routes
from server.api.wire import body_of, content_of, switch_in
from server.application import branches, imports
from server.application.open_table import OpenTable
from server.formats.exports import formats, recap

routes = Routes()
_FORMAT = fields.choice("format", *formats.MEDIA_TYPES)
_READER = fields.choice("audience", "dm", "players")
_EXPORT_QUERY = {"format": Literal[tuple(formats.MEDIA_TYPES)], "as": Literal["dm", "players"]}
_EXPORT = File(tuple(formats.MEDIA_TYPES.values()))
_AUDIT_LOG = File((formats.MEDIA_TYPES["jsonl"],))


@routes.add(f"GET {FIGHT}/export", "The log, as a file", VIEWERS, query=_EXPORT_QUERY, reply=_EXPORT)
async def get_export(request: Request, open_table: OpenTable) -> Response:
    fight, audience = await open_fight(request, open_table)
    kind = _FORMAT.read(request.query_params.get("format", "jsonl"))
    if "as" in request.query_params:
        if _READER.read(request.query_params["as"]) == "players":
            audience = THE_TABLE if audience.is_dm else audience
        elif not audience.is_dm:
            raise Refusal("forbidden", "Only the DM can export the DM's log.")
    file_name, content = formats.export(fight.export_source(), audience, kind)
    headers = {
        "Content-Disposition": f'attachment; filename="{file_name}"',
        # Even if it is opened in place, it runs nothing and has no origin.
        "Content-Security-Policy": f"sandbox; {recap.POLICY}",
    }
    return StreamingResponse(content, headers=headers, media_type=formats.MEDIA_TYPES[kind])


@routes.add(f"POST {TABLE}/imports", "Add a fight from an audit log", DM, body=_AUDIT_LOG, **ADDS_A_FIGHT)
async def post_import(request: Request, open_table: OpenTable) -> protocol.Created:
    show, content = switch_in(request, "show", True), await content_of(request, imports.MAX_BYTES)

    async def add(id_prefix: str) -> str:
        copy = await imports.read_log(io.BytesIO(content))
        return await imports.store_copy(open_table, copy, show=show, id_prefix=id_prefix)

    return await added_once(request, open_table, content, add)


@routes.add(
    f"POST {FIGHT}/branches", "Branch from an earlier moment", DM, body=protocol.NewBranch, **ADDS_A_FIGHT
)
async def post_branch(request: Request, open_table: OpenTable) -> protocol.Created:
    fight = await open_table.fight(request.path_params["encounter"])
    show, asked = switch_in(request, "show", True), await body_of(request, protocol.NewBranch)
    name = None if asked.name is None else fields.NAME.read(asked.name)

    async def add(id_prefix: str) -> str:
        called = name or branches.free_name(open_table.table, fight, "branch")
        copy = await branches.branch(open_table, fight, asked.at, called)
        return await imports.store_copy(open_table, copy, show=show, id_prefix=id_prefix)

    return await added_once(request, open_table, msgspec.json.encode(asked), add)
