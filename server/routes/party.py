"""The routes of a table's party, which need no fight."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from server import protocol
from server.live import party_page
from server.routes.wire import body_of, enter, reply


async def get_party(request: Request) -> Response:
    room, _ = await enter(request, "dm")
    return reply(await party_page.view(room))


async def post_command(request: Request) -> Response:
    room, _ = await enter(request, "dm")
    lines = await party_page.execute(room, await body_of(request, protocol.PartyCommand))
    return reply(await party_page.view(room, lines))


async def restore_versions(request: Request) -> Response:
    room, _ = await enter(request, "dm")
    await party_page.restore(room, (await body_of(request, protocol.RestoreVersions)).versions)
    return reply(await party_page.view(room))


async def get_history(request: Request) -> Response:
    room, _ = await enter(request, "dm")
    return reply(await party_page.history(room, request.path_params["key"]))


async def retire_character(request: Request) -> Response:
    room, _ = await enter(request, "dm")
    await party_page.retire(room, request.path_params["key"])
    return reply({})


ROUTES = [
    Route("/tables/{table}/party", get_party),
    Route("/tables/{table}/party/commands", post_command, methods=["POST"]),
    Route("/tables/{table}/party/versions", restore_versions, methods=["PUT"]),
    Route("/tables/{table}/party/{key}", get_history),
    Route("/tables/{table}/party/{key}", retire_character, methods=["DELETE"]),
]
