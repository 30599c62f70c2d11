"""The routes of a table's party, which need no fight."""

from starlette.requests import Request
from starlette.responses import Response

from server import protocol
from server.api.wire import body_of, reply
from server.application import party_page
from server.application.open_table import OpenTable


async def get_party(request: Request, open_table: OpenTable) -> Response:
    return reply(await party_page.view(open_table))


async def post_command(request: Request, open_table: OpenTable) -> Response:
    lines = await party_page.execute(open_table, await body_of(request, protocol.PartyCommand))
    return reply(await party_page.view(open_table, lines))


async def restore_versions(request: Request, open_table: OpenTable) -> Response:
    await party_page.restore(open_table, (await body_of(request, protocol.RestoreVersions)).versions)
    return reply(await party_page.view(open_table))


async def get_history(request: Request, open_table: OpenTable) -> Response:
    return reply(await party_page.history(open_table, request.path_params["key"]))


async def retire_character(request: Request, open_table: OpenTable) -> None:
    await party_page.retire(open_table, request.path_params["key"])
