"""The live socket of a table."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from domain.refusal import Refusal
from server import protocol
from server.live.rooms import Room, no_access
from server.live.screens import TRY_AGAIN, UNAUTHORIZED, Screen, encoded
from server.routes import wire

HELLO_SECONDS = 10
_GOODBYE_SECONDS = 2
_BAD_HELLO = 4400
_GONE = (WebSocketDisconnect, OSError, RuntimeError)
_log = logging.getLogger("roundkeeper")


async def live(socket: WebSocket) -> None:
    await socket.accept()
    try:
        room, screen = await _greet(socket)
    except Refusal as refusal:
        codes = {"unauthorized": UNAUTHORIZED, "forbidden": UNAUTHORIZED, "unavailable": TRY_AGAIN}
        await _say_goodbye(socket, codes.get(refusal.code, _BAD_HELLO), refusal)
        return
    except WebSocketDisconnect:
        return
    tasks: list[asyncio.Future[Any]] = [
        asyncio.create_task(_listen(socket, room, screen)),
        asyncio.create_task(_write(socket, screen)),
    ]
    try:
        await asyncio.wait([*tasks, screen.closing], return_when=asyncio.FIRST_COMPLETED)
    finally:
        room.disconnect(screen)
        for task in tasks:
            task.cancel()
    if screen.closing.done():
        code = screen.closing.result()
        await _say_goodbye(socket, code, no_access() if code == UNAUTHORIZED else None)


async def _greet(socket: WebSocket) -> tuple[Room, Screen]:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            hello = wire.fitted(await _receive(socket), protocol.ClientFrame)
    except TimeoutError:
        raise Refusal("invalid", f"No hello came within {HELLO_SECONDS} seconds.") from None
    if not isinstance(hello, protocol.Hello):
        raise Refusal("invalid", 'The first frame must be {"type": "hello", "token": ...}.')
    if hello.protocol != protocol.PROTOCOL:
        raise Refusal("invalid", f"This server speaks protocol {protocol.PROTOCOL}, and no other.")
    room, caller = await wire.host_of(socket).enter(hello.token, socket.path_params["table"])
    screen = Screen(caller, wire.origin_of(socket), wants_table=hello.table)
    room.connect(screen)
    return room, screen


async def _receive(socket: WebSocket) -> Any:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text = message.get("text")
    if text is None:
        raise Refusal("invalid", "Frames are JSON text, not binary.")
    if len(text) > wire.MAX_MESSAGE:
        raise wire.too_large(wire.MAX_MESSAGE)
    return wire.parsed(text)


async def _listen(socket: WebSocket, room: Room, screen: Screen) -> None:
    while True:
        value = None
        try:
            value = await _receive(socket)
            answer = await _answer(wire.fitted(value, protocol.ClientFrame), room, screen)
        except WebSocketDisconnect:
            return
        except Refusal as refusal:
            answer = wire.refused(refusal, _id_of(value), to_dm=screen.audience.is_dm)
        except Exception:
            # A sender always gets an answer, or it would send the same command for ever.
            _log.exception("A frame could not be handled.")
            answer = wire.refused(wire.internal_fault(), _id_of(value))
        screen.send(encoded(answer))
        # Frames that are already buffered would otherwise keep the writer from running.
        await asyncio.sleep(0)


def _id_of(value: Any) -> str | None:
    command_id = value.get("id") if isinstance(value, dict) else None
    return command_id if isinstance(command_id, str) else None


async def _answer(frame: protocol.ClientFrame, room: Room, screen: Screen) -> protocol.Reply:
    if isinstance(frame, protocol.Ping):
        return protocol.Pong()
    if isinstance(frame, protocol.Hello):
        raise Refusal("invalid", "This socket has already said hello.")
    return await room.execute(screen.caller, frame.encounter, frame)


async def _write(socket: WebSocket, screen: Screen) -> None:
    with suppress(*_GONE):
        while True:
            await socket.send_text(await screen.next_frame())


async def _say_goodbye(socket: WebSocket, code: int, refusal: Refusal | None) -> None:
    with suppress(*_GONE):
        async with asyncio.timeout(_GOODBYE_SECONDS):
            if refusal is not None:
                await socket.send_text(encoded(wire.refused(refusal)))
            await socket.close(code)


ROUTES = [WebSocketRoute("/tables/{table}/live", live)]
