"""The routes that keep a table's list of fights. All of them are the DM's alone."""

from functools import partial

import msgspec
from starlette.requests import Request

from domain import fields
from server import protocol
from server.api.idempotency import ADDS_A_FIGHT, added_once
from server.api.routing import DM, FIGHT, TABLE, route
from server.application import branches, fight_list
from server.application.open_fight import OpenFight
from server.application.open_table import OpenTable
from server.application.table_frames import listed_fights


@route(f"GET {TABLE}/encounters", "The table's fights", DM)
async def get_fights(open_table: OpenTable) -> protocol.Encounters:
    return protocol.Encounters(listed_fights(open_table.table, open_table.purged))


@route(f"GET {FIGHT}/outline", "Who is in a fight, and how far it has come", DM)
async def get_outline(open_table: OpenTable, encounter: str) -> protocol.Outline:
    return fight_list.outline(await open_table.fight(encounter, deleted_too=True))


@route(f"PUT {FIGHT}/name", "Rename a fight", DM)
async def rename_fight(open_table: OpenTable, encounter: str, body: protocol.Rename) -> None:
    name = fields.NAME.read(body.name)
    await fight_list.rename(open_table, encounter, name)


@route(f"POST {FIGHT}/copies", "Copy a fight as it was prepared", DM, **ADDS_A_FIGHT)
async def copy_fight(
    request: Request, open_table: OpenTable, fight: OpenFight, body: protocol.NewCopy, show: bool = True
) -> protocol.Created:
    make = partial(branches.as_prepared, open_table, fight, body.name)
    return await added_once(request, open_table, msgspec.json.encode(body), show, make)


@route(f"PUT {FIGHT}/archived", "Archive a fight, or bring it back", DM)
async def archive_fight(open_table: OpenTable, encounter: str, body: protocol.Archive) -> None:
    await fight_list.archive(open_table, encounter, body.archived)


@route(f"DELETE {FIGHT}", "Delete a fight, until it is restored or purged", DM)
async def delete_fight(open_table: OpenTable, encounter: str) -> None:
    await fight_list.set_deleted(open_table, encounter, deleted=True)


@route(f"POST {FIGHT}/restore", "Bring a deleted fight back", DM)
async def restore_fight(open_table: OpenTable, encounter: str) -> None:
    await fight_list.set_deleted(open_table, encounter, deleted=False)
