"""The routes of a table's party, which need no fight."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from server import protocol
from server.api.wire import body_of, enter, reply
from server.application import party_page


async def get_party(request: Request) -> Response:
    open_table, _ = await enter(request, "dm")
    return reply(await party_page.view(open_table))


async def post_command(request: Request) -> Response:
    open_table, _ = await enter(request, "dm")
    lines = await party_page.execute(open_table, await body_of(request, protocol.PartyCommand))
    return reply(await party_page.view(open_table, lines))


async def restore_versions(request: Request) -> Response:
    open_table, _ = await enter(request, "dm")
    await party_page.restore(open_table, (await body_of(request, protocol.RestoreVersions)).versions)
    return reply(await party_page.view(open_table))


async def get_history(request: Request) -> Response:
    open_table, _ = await enter(request, "dm")
    return reply(await party_page.history(open_table, request.path_params["key"]))


async def retire_character(request: Request) -> Response:
    open_table, _ = await enter(request, "dm")
    await party_page.retire(open_table, request.path_params["key"])
    return reply({})


ROUTES = [
    Route("/tables/{table}/party", get_party),
    Route("/tables/{table}/party/commands", post_command, methods=["POST"]),
    Route("/tables/{table}/party/versions", restore_versions, methods=["PUT"]),
    Route("/tables/{table}/party/{key}", get_history),
    Route("/tables/{table}/party/{key}", retire_character, methods=["DELETE"]),
]
