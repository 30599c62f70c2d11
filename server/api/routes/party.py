"""The routes of a table's party, which need no fight."""

from server import protocol
from server.api.routing import DM, TABLE, route
from server.application import party_page
from server.application.open_table import OpenTable


@route(f"GET {TABLE}/party", "The party", DM)
async def get_party(open_table: OpenTable) -> protocol.PartyView:
    return await party_page.view(open_table)


@route(f"POST {TABLE}/party/commands", "Change the party", DM)
async def post_command(open_table: OpenTable, body: protocol.PartyCommand) -> protocol.PartyView:
    lines = await party_page.execute(open_table, body)
    return await party_page.view(open_table, lines)


@route(f"PUT {TABLE}/party/versions", "Put characters back as they were", DM)
async def restore_versions(open_table: OpenTable, body: protocol.RestoreVersions) -> protocol.PartyView:
    await party_page.restore(open_table, body.versions)
    return await party_page.view(open_table)


@route(f"GET {TABLE}/party/{{key}}", "A character's history", DM)
async def get_history(open_table: OpenTable, key: str) -> protocol.CharacterHistory:
    return await party_page.history(open_table, key)


@route(f"DELETE {TABLE}/party/{{key}}", "Retire a character from the party", DM)
async def retire_character(open_table: OpenTable, key: str) -> None:
    if key in open_table.table.party:
        await party_page.restore(open_table, {key: 0})
