"""The routes of a table: its links and its fights."""

import asyncio
import io
import re
from functools import partial

import segno
from starlette.requests import Request
from starlette.responses import Response

from domain import fields
from domain.base import Document
from domain.model.access import Role
from domain.refusal import Refusal
from server import protocol, rules
from server.api.idempotency import ADDS_A_FIGHT, added_once, key_of
from server.api.routing import DM, HOST, TABLE, File, route
from server.api.wire import API, content_of, origin_of
from server.application import tables
from server.application.host import Host
from server.application.open_table import OpenTable
from server.application.screens import Caller
from server.formats.files.encounters import read_encounter
from server.formats.files.text import MAX_BYTES
from server.library import demos

_MAY_NAME_ONE = re.compile(rb"spells|features|\0", re.IGNORECASE)
"""Whether a file may name a spell or a feature of the library. UTF-16 has zeros between its letters."""
_SVG = File(("image/svg+xml",))


def _links(request: Request, open_table: OpenTable, issued: dict[Role, str]) -> protocol.TableLinks:
    tokens = {str(role): token for role, token in issued.items()}
    links = {
        str(role): open_table.reach.link(origin_of(request), role, token) for role, token in issued.items()
    }
    return protocol.TableLinks(open_table.id, tokens, links)


@route(f"POST {API}/tables", "Create a table", HOST, takes_key=True)
async def create_table(request: Request, host: Host, body: protocol.NewTable) -> protocol.TableLinks:
    name = fields.NAME.read(body.name)
    open_table = await host.open_table(await tables.new_id(host.key, key_of(request), name), new=True)
    assert open_table is not None
    return _links(request, open_table, await tables.issue_links(open_table, host.key, name))


@route(f"POST {TABLE}/links", "Recover a table's links", HOST)
async def recover_links(request: Request, host: Host, table: str) -> protocol.TableLinks:
    if (found := await host.open_table(table)) is None:
        raise Refusal("not-found", "There is no such table.")
    return _links(request, found, await tables.issue_links(found, host.key))


@route(f"POST {TABLE}/revocations", "Replace a link", DM)
async def revoke_link(
    request: Request, host: Host, open_table: OpenTable, caller: Caller, body: protocol.RevokeLink
) -> protocol.TableLinks:
    issued = await tables.issue_links(open_table, host.key, "", body.role, caller.token, body.keep)
    return _links(request, open_table, issued)


@route(
    f"POST {TABLE}/encounters",
    "Add a fight from an encounter file, in JSON or YAML",
    DM,
    body=Document,
    **ADDS_A_FIGHT,
)
async def add_encounter(request: Request, open_table: OpenTable, show: bool = True) -> protocol.Created:
    content = await content_of(request, MAX_BYTES)

    async def make() -> tables.NewFight:
        own = await open_table.library.own_entries() if _MAY_NAME_ONE.search(content) else None
        return await tables.prepared(
            open_table, await asyncio.to_thread(read_encounter, content, own), show=show
        )

    return await added_once(request, open_table, content, show, make)


@route(f"POST {TABLE}/demos/{{demo}}", "Add a demo fight", DM, **ADDS_A_FIGHT)
async def add_demo(request: Request, open_table: OpenTable, demo: str, show: bool = True) -> protocol.Created:
    make = partial(tables.prepared, open_table, demos.demo(demo), show=show, standalone=True)
    return await added_once(request, open_table, b"", show, make)


@route(f"PUT {TABLE}/showing", "Show a fight", DM)
async def show_encounter(open_table: OpenTable, body: protocol.ShowEncounter) -> None:
    await tables.show(open_table, body.encounter)


@route(f"PUT {TABLE}/edition", "Choose the edition that a table plays", DM)
async def choose_edition(open_table: OpenTable, body: protocol.ChooseEdition) -> None:
    await tables.choose_edition(open_table, rules.EDITION.read(body.edition))


@route(f"PUT {TABLE}/replay", "Show an earlier moment on the table screens", DM)
async def show_replay(open_table: OpenTable, body: protocol.ShowReplay) -> None:
    await open_table.screens.show_replay(body.encounter, body.at)


@route(f"POST {TABLE}/qr", "Draw a QR code", ("dm", "screen"), reply=_SVG)
async def draw_qr_code(body: protocol.QrText) -> Response:
    image = io.BytesIO()
    code = await asyncio.to_thread(segno.make_qr, body.text)
    code.save(image, kind="svg", light="white", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")
