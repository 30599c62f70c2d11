"""The routes of a table: its links and its fights."""

import asyncio
import io
import re

import segno
from starlette.requests import Request
from starlette.responses import Response

from domain import fields
from domain.base import Document
from domain.refusal import Refusal
from server import protocol, rules
from server.api.idempotency import ADDS_A_FIGHT, added_once, key_of
from server.api.routing import DM, HOST, TABLE, File, Routes
from server.api.wire import API, bearer, body_of, content_of, host_of, origin_of, switch_in
from server.application import tables
from server.application.open_table import OpenTable
from server.formats.files.encounters import read_encounter
from server.formats.files.text import MAX_BYTES
from server.library.demos import demo

routes = Routes()
_MAY_NAME_ONE = re.compile(rb"spells|features|\0", re.IGNORECASE)
"""Whether a file may name a spell or a feature of the library. UTF-16 has zeros between its letters."""
_SVG = File(("image/svg+xml",))


@routes.add(f"POST {API}/tables", "Create a table", HOST, body=protocol.NewTable, takes_key=True)
async def create_table(request: Request) -> protocol.TableLinks:
    name = fields.NAME.read((await body_of(request, protocol.NewTable)).name)
    host = host_of(request)
    table_id = await tables.new_id(host.key, key_of(request), name)
    return await _links(request, await host.open_table(table_id, new=True), name)


@routes.add(f"POST {TABLE}/links", "Recover a table's links", HOST)
async def recover_links(request: Request) -> protocol.TableLinks:
    return await _links(request, await host_of(request).open_table(request.path_params["table"]))


@routes.add(f"POST {TABLE}/revocations", "Replace a link", DM, body=protocol.RevokeLink)
async def revoke_link(request: Request, open_table: OpenTable) -> protocol.TableLinks:
    return await _links(request, open_table, revoke=await body_of(request, protocol.RevokeLink))


async def _links(
    request: Request, open_table: OpenTable | None, name: str = "", revoke: protocol.RevokeLink | None = None
) -> protocol.TableLinks:
    if open_table is None:
        raise Refusal("not-found", "There is no such table.")
    key = host_of(request).key
    if revoke:
        issued = await tables.issue_links(open_table, key, name, revoke.role, bearer(request), revoke.keep)
    else:
        issued = await tables.issue_links(open_table, key, name)
    tokens = {str(role): token for role, token in issued.items()}
    origin = origin_of(request)
    links = {str(role): open_table.reach.link(origin, role, token) for role, token in issued.items()}
    return protocol.TableLinks(open_table.id, tokens, links)


@routes.add(
    f"POST {TABLE}/encounters",
    "Add a fight from an encounter file, in JSON or YAML",
    DM,
    body=Document,
    **ADDS_A_FIGHT,
)
async def add_encounter(request: Request, open_table: OpenTable) -> protocol.Created:
    content, show = await content_of(request, MAX_BYTES), switch_in(request, "show", True)

    async def add(id_prefix: str) -> str:
        own = await open_table.library.own_entries() if _MAY_NAME_ONE.search(content) else None
        encounter = await asyncio.to_thread(read_encounter, content, own)
        return await tables.add_encounter(open_table, encounter, show=show, id_prefix=id_prefix)

    return await added_once(request, open_table, content, add)


@routes.add(f"POST {TABLE}/demos/{{demo}}", "Add a demo fight", DM, **ADDS_A_FIGHT)
async def add_demo(request: Request, open_table: OpenTable) -> protocol.Created:
    encounter, show = demo(request.path_params["demo"]), switch_in(request, "show", True)

    async def add(id_prefix: str) -> str:
        return await tables.add_encounter(
            open_table, encounter, show=show, standalone=True, id_prefix=id_prefix
        )

    return await added_once(request, open_table, b"", add)


@routes.add(f"PUT {TABLE}/showing", "Show a fight", DM, body=protocol.ShowEncounter)
async def show_encounter(request: Request, open_table: OpenTable) -> None:
    await tables.show(open_table, (await body_of(request, protocol.ShowEncounter)).encounter)


@routes.add(f"PUT {TABLE}/edition", "Choose the edition that a table plays", DM, body=protocol.ChooseEdition)
async def choose_edition(request: Request, open_table: OpenTable) -> None:
    asked = await body_of(request, protocol.ChooseEdition)
    await tables.choose_edition(open_table, rules.EDITION.read(asked.edition))


@routes.add(
    f"PUT {TABLE}/replay", "Show an earlier moment on the table screens", DM, body=protocol.ShowReplay
)
async def show_replay(request: Request, open_table: OpenTable) -> None:
    asked = await body_of(request, protocol.ShowReplay)
    await open_table.screens.show_replay(asked.encounter, asked.at)


@routes.add(f"POST {TABLE}/qr", "Draw a QR code", ("dm", "screen"), body=protocol.QrText, reply=_SVG)
async def draw_qr_code(request: Request, _: OpenTable) -> Response:
    text = (await body_of(request, protocol.QrText)).text
    image = io.BytesIO()
    code = await asyncio.to_thread(segno.make_qr, text)
    code.save(image, kind="svg", light="white", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")
