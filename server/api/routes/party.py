"""The routes of a table's party, which need no fight."""

from starlette.requests import Request

from server import protocol
from server.api.routing import DM, TABLE, Routes
from server.api.wire import body_of
from server.application import party_page
from server.application.open_table import OpenTable

routes = Routes()


@routes.add(f"GET {TABLE}/party", "The party", DM)
async def get_party(request: Request, open_table: OpenTable) -> protocol.PartyView:
    return await party_page.view(open_table)


@routes.add(f"POST {TABLE}/party/commands", "Change the party", DM, body=protocol.PartyCommand)
async def post_command(request: Request, open_table: OpenTable) -> protocol.PartyView:
    lines = await party_page.execute(open_table, await body_of(request, protocol.PartyCommand))
    return await party_page.view(open_table, lines)


@routes.add(
    f"PUT {TABLE}/party/versions", "Put characters back as they were", DM, body=protocol.RestoreVersions
)
async def restore_versions(request: Request, open_table: OpenTable) -> protocol.PartyView:
    await party_page.restore(open_table, (await body_of(request, protocol.RestoreVersions)).versions)
    return await party_page.view(open_table)


@routes.add(f"GET {TABLE}/party/{{key}}", "A character's history", DM)
async def get_history(request: Request, open_table: OpenTable) -> protocol.CharacterHistory:
    return await party_page.history(open_table, request.path_params["key"])


@routes.add(f"DELETE {TABLE}/party/{{key}}", "Retire a character from the party", DM)
async def retire_character(request: Request, open_table: OpenTable) -> None:
    await party_page.retire(open_table, request.path_params["key"])
