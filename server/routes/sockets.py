"""The live socket of a table."""

import asyncio
import json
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
    except Exception:
        _log.exception("A screen could not be connected.")
        await _say_goodbye(socket, TRY_AGAIN, wire.internal_fault())
        return
    tasks: list[asyncio.Future[Any]] = [
        asyncio.create_task(_listen(socket, room, screen)),
        asyncio.create_task(_write(socket, screen)),
    ]
    try:
        await asyncio.wait([*tasks, screen.closing], return_when=asyncio.FIRST_COMPLETED)
    finally:
        room.screens.disconnect(screen)
        for task in tasks:
            task.cancel()
    if screen.closing.done():
        code = screen.closing.result()
        await _say_goodbye(socket, code, no_access() if code == UNAUTHORIZED else None)


async def _greet(socket: WebSocket) -> tuple[Room, Screen]:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            hello = _frame(await _receive(socket))
    except TimeoutError:
        raise Refusal("invalid", f"No hello came within {HELLO_SECONDS} seconds.") from None
    if not isinstance(hello, protocol.Hello):
        raise Refusal("invalid", 'The first frame must be {"type": "hello", "token": ...}.')
    if hello.protocol != protocol.PROTOCOL:
        raise Refusal("invalid", f"This server speaks protocol {protocol.PROTOCOL}, and no other.")
    room, caller = await wire.host_of(socket).enter(hello.token, socket.path_params["table"])
    screen = Screen(caller, wire.origin_of(socket), wants_table=hello.table)
    room.screens.connect(screen)
    return room, screen


async def _receive(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text: str | None = message.get("text")
    if text is None:
        raise Refusal("invalid", "Frames are JSON text, not binary.")
    return text


def _frame(text: str) -> protocol.ClientFrame:
    content = text.encode()
    if len(content) > wire.MAX_MESSAGE:
        raise wire.too_large(wire.MAX_MESSAGE)
    frame: protocol.ClientFrame = wire.fitted(wire.parsed(content), protocol.ClientFrame)
    return frame


async def _listen(socket: WebSocket, room: Room, screen: Screen) -> None:
    while True:
        text = ""
        try:
            text = await _receive(socket)
            answer = await _answer(_frame(text), room, screen)
        except WebSocketDisconnect:
            return
        except Refusal as refusal:
            answer = wire.refused(refusal, _id_of(text), to_dm=screen.audience.is_dm)
        except Exception:
            # A sender always gets an answer, or it would send the same command for ever.
            _log.exception("A frame could not be handled.")
            answer = wire.refused(wire.internal_fault(), _id_of(text))
        if answer is not None:
            screen.send(encoded(answer))
        # Frames that are already buffered would otherwise keep the writer from running.
        await asyncio.sleep(0)


def _id_of(text: str) -> str | None:
    """Read leniently: a frame that is too long, or holds half an emoji, is still answered by its id."""
    with suppress(ValueError, RecursionError):
        value = json.loads(text)
        if isinstance(value, dict) and isinstance(value.get("id"), str):
            return str.encode(value["id"]).decode()
    return None


async def _answer(frame: protocol.ClientFrame, room: Room, screen: Screen) -> protocol.Reply | None:
    if isinstance(frame, protocol.Ping):
        return protocol.Pong()
    if isinstance(frame, protocol.Watch):
        await room.screens.watch(screen, frame.encounter)
        return None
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
