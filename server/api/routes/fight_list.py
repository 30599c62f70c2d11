"""The routes that keep a table's list of fights. All of them are the DM's alone."""

import msgspec
from starlette.requests import Request

from domain import fields
from server import protocol
from server.api.idempotency import ADDS_A_FIGHT, added_once
from server.api.routing import DM, FIGHT, TABLE, Routes
from server.api.wire import body_of, switch_in
from server.application import branches, fight_list, imports
from server.application.open_table import OpenTable
from server.application.table_frames import listed_fights

routes = Routes()


@routes.add(f"GET {TABLE}/encounters", "The table's fights", DM)
async def get_fights(_: Request, open_table: OpenTable) -> protocol.Encounters:
    return protocol.Encounters(listed_fights(open_table.table, open_table.purged))


@routes.add(f"GET {FIGHT}/outline", "Who is in a fight, and how far it has come", DM)
async def get_outline(request: Request, open_table: OpenTable) -> protocol.Outline:
    return fight_list.outline(await open_table.fight(request.path_params["encounter"], deleted_too=True))


@routes.add(f"PUT {FIGHT}/name", "Rename a fight", DM, body=protocol.Rename)
async def rename_fight(request: Request, open_table: OpenTable) -> None:
    name = fields.NAME.read((await body_of(request, protocol.Rename)).name)
    await fight_list.rename(open_table, request.path_params["encounter"], name)


@routes.add(
    f"POST {FIGHT}/copies", "Copy a fight as it was prepared", DM, body=protocol.NewCopy, **ADDS_A_FIGHT
)
async def copy_fight(request: Request, open_table: OpenTable) -> protocol.Created:
    fight = await open_table.fight(request.path_params["encounter"])
    show, asked = switch_in(request, "show", True), await body_of(request, protocol.NewCopy)
    name = None if asked.name is None else fields.NAME.read(asked.name)

    async def add(id_prefix: str) -> str:
        standalone = open_table.table.encounters[fight.id].standalone
        copy = await branches.as_prepared(open_table, fight, name)
        return await imports.store_copy(
            open_table, copy, show=show, standalone=standalone, id_prefix=id_prefix
        )

    return await added_once(request, open_table, msgspec.json.encode(asked), add)


@routes.add(f"PUT {FIGHT}/archived", "Archive a fight, or bring it back", DM, body=protocol.Archive)
async def archive_fight(request: Request, open_table: OpenTable) -> None:
    asked = await body_of(request, protocol.Archive)
    await fight_list.archive(open_table, request.path_params["encounter"], asked.archived)


@routes.add(f"DELETE {FIGHT}", "Delete a fight, until it is restored or purged", DM)
async def delete_fight(request: Request, open_table: OpenTable) -> None:
    await fight_list.set_deleted(open_table, request.path_params["encounter"], deleted=True)


@routes.add(f"POST {FIGHT}/restore", "Bring a deleted fight back", DM)
async def restore_fight(request: Request, open_table: OpenTable) -> None:
    await fight_list.set_deleted(open_table, request.path_params["encounter"], deleted=False)
