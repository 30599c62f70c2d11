"""The routes by which a DM backs up and restores their own table."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import Request
from starlette.responses import Response

from domain.fields import SWITCH
from domain.model.table import TableRestored
from domain.refusal import Refusal
from server import protocol
from server.api.idempotency import key_of
from server.api.routing import DM, POSITION, TABLE, File, Routes
from server.api.wire import content_of
from server.application.open_table import OpenTable
from server.backups import folder, table_backup, table_restore
from server.formats.exports.formats import file_stem
from server.store.chain import Receipt

routes = Routes()
_BACKUP = File(("application/zip",))
_BEFORE = {"before": POSITION}


@contextmanager
def _one_at_a_time(open_table: OpenTable) -> Iterator[None]:
    """Each holds the whole table in memory."""
    if open_table.is_copying:
        raise Refusal("too-fast", "This table is being backed up or restored. Try again when that is done.")
    open_table.is_copying = True
    try:
        yield
    finally:
        open_table.is_copying = False


def _earlier_restore(open_table: OpenTable, number: int) -> TableRestored | None:
    restores = open_table.table.restores
    if number > len(restores):
        raise Refusal("not-found", f"This table has had no restore {number}.")
    return restores[number - 1] if number else None


@routes.add(f"GET {TABLE}/backup", "The table's fights, party and library", DM, query=_BEFORE, reply=_BACKUP)
async def get_backup(open_table: OpenTable, before: int = 0) -> Response:
    with _one_at_a_time(open_table):
        games, content = await table_backup.backup(open_table, _earlier_restore(open_table, before))
    name = f"{file_stem(games.name, 'table')}-{folder.stamp(games.made)}{folder.ENDING}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=_BACKUP.media_types[0])


@routes.add(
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
    with _one_at_a_time(open_table):
        if earlier := _earlier_restore(open_table, before):
            games = await table_backup.stored_games(open_table, earlier.replaced, earlier.time)
        else:
            content = await content_of(request, table_backup.MAX_BYTES)
            games = await asyncio.to_thread(table_backup.unpacked, content, open_table.id)
        if preview:
            return await table_restore.preview(games)
        receipt = Receipt(f"restore {games.made} {key}", "", 0) if key else None
        return await table_restore.restore(open_table, games, receipt)
