"""The routes by which a DM backs up and restores their own table."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response

from domain.fields import SWITCH
from domain.model.table import TableRestored
from domain.refusal import Refusal
from server import protocol
from server.api.idempotency import key_of
from server.api.routing import DM, TABLE, File, route
from server.api.wire import POSITION, content_of
from server.application.open_table import OpenTable
from server.application.rate_limits import at_most
from server.backups import folder, table_backup, table_restore
from server.formats.exports.formats import file_stem
from server.store.chain import Receipt

_BACKUP = File(("application/zip",))
_BEFORE = {"before": POSITION}
_BUSY = "This table is being backed up or restored. Try again when that is done."


def _earlier_restore(open_table: OpenTable, number: int) -> TableRestored | None:
    restores = open_table.table.restores
    if number > len(restores):
        raise Refusal("not-found", f"This table has had no restore {number}.")
    return restores[number - 1] if number else None


@route(f"GET {TABLE}/backup", "The table's fights, party and library", DM, query=_BEFORE, reply=_BACKUP)
async def get_backup(open_table: OpenTable, before: int = 0) -> Response:
    with at_most(1, open_table, _BUSY):
        games, content = await table_backup.backup(open_table, _earlier_restore(open_table, before))
    name = f"{file_stem(games.name, 'table')}-{folder.stamp(games.made)}{folder.ENDING}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=_BACKUP.media_types[0])


@route(
    f"POST {TABLE}/restores",
    "Set the table's games back to a backup",
    DM,
    body=_BACKUP,
    query=_BEFORE | {"preview": SWITCH},
    takes_key=True,
)
async def post_restore(
    request: Request, open_table: OpenTable, before: int = 0, preview: bool = False
) -> protocol.Restored:
    key = key_of(request)
    with at_most(1, open_table, _BUSY):
        if earlier := _earlier_restore(open_table, before):
            games = await table_backup.stored_games(open_table, earlier.replaced, earlier.time)
        else:
            content = await content_of(request, table_backup.MAX_BYTES)
            games = await asyncio.to_thread(table_backup.unpacked, content, open_table.id)
        if preview:
            return await table_restore.preview(games)
        receipt = Receipt(f"restore {games.made} {key}", "", 0) if key else None
        return await table_restore.restore(open_table, games, receipt)
