"""The routes that copy a fight: out to a file, in from one, or into a branch."""

import io
from functools import partial

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from domain import fields
from domain.refusal import Refusal
from projections.audience import THE_TABLE, Audience
from server import protocol
from server.api.idempotency import ADDS_A_FIGHT, added_once
from server.api.routing import DM, FIGHT, TABLE, VIEWERS, File, route
from server.api.wire import content_of
from server.application import branches, imports
from server.application.open_fight import OpenFight
from server.application.open_table import OpenTable
from server.formats.exports import formats, recap

_EXPORT_QUERY = {
    "format": fields.choice("format", *formats.MEDIA_TYPES),
    "as": fields.choice("audience", "dm", "players"),
}
_EXPORT = File(tuple(formats.MEDIA_TYPES.values()))
_AUDIT_LOG = File((formats.MEDIA_TYPES["jsonl"],))


@route(f"GET {FIGHT}/export", "The log, as a file", VIEWERS, query=_EXPORT_QUERY, reply=_EXPORT)
async def get_export(fight: OpenFight, audience: Audience, **query: str) -> Response:
    kind = query.get("format", "jsonl")
    if query.get("as") == "players" and audience.is_dm:
        audience = THE_TABLE
    elif query.get("as") == "dm" and not audience.is_dm:
        raise Refusal("forbidden", "Only the DM can export the DM's log.")
    file_name, content = formats.export(fight.export_source(), audience, kind)
    headers = {
        "Content-Disposition": f'attachment; filename="{file_name}"',
        # Even if it is opened in place, it runs nothing and has no origin.
        "Content-Security-Policy": f"sandbox; {recap.POLICY}",
    }
    return StreamingResponse(content, headers=headers, media_type=formats.MEDIA_TYPES[kind])


@route(f"POST {TABLE}/imports", "Add a fight from an audit log", DM, body=_AUDIT_LOG, **ADDS_A_FIGHT)
async def post_import(request: Request, open_table: OpenTable, show: bool = True) -> protocol.Created:
    content = await content_of(request, imports.MAX_BYTES)
    return await added_once(
        request, open_table, content, show, partial(imports.read_log, io.BytesIO(content))
    )


@route(f"POST {FIGHT}/branches", "Branch from an earlier moment", DM, **ADDS_A_FIGHT)
async def post_branch(
    request: Request, open_table: OpenTable, fight: OpenFight, body: protocol.NewBranch, show: bool = True
) -> protocol.Created:
    make = partial(branches.branch, open_table, fight, body.at, body.name)
    return await added_once(request, open_table, msgspec.json.encode(body), show, make)
