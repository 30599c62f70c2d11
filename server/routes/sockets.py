"""The live socket of a table."""

import asyncio
import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypedDict

import msgspec
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from domain.refusal import Refusal
from server import protocol
from server.hosting import outlets
from server.live import tables
from server.live.rooms import Room
from server.live.screens import TRY_AGAIN, UNAUTHORIZED, Outlet, Screen, encoded
from server.routes import wire
from server.store.faults import StoreError

HELLO_SECONDS = 10
_BAD_HELLO = 4400
_CLOSING_CODES = {
    "unauthorized": UNAUTHORIZED,
    "forbidden": UNAUTHORIZED,
    "unavailable": TRY_AGAIN,
    "too-fast": TRY_AGAIN,
}
_PLAIN_FRAME = 1024
_read_frame = msgspec.json.Decoder(protocol.ClientFrame).decode
_log = logging.getLogger("roundkeeper")


async def live(socket: WebSocket) -> None:
    await socket.accept()
    outlet: outlets.SocketConnection = socket.scope["extensions"][outlets.EXTENSION]["outlet"]
    try:
        room, screen = await _greet(socket, outlet)
    except WebSocketDisconnect:
        return
    except Exception as error:
        refusal = _refusal_for(error, "A screen could not be connected.")
        outlet.push(encoded(wire.refused(refusal)))
        outlet.hang_up(_CLOSING_CODES.get(refusal.code, _BAD_HELLO))
        return
    try:
        outlet.is_greeted = True
        # In a task of its own, a frame wakes it without waking every middleware above.
        await asyncio.create_task(_listen(socket, outlet, room, screen))
    finally:
        room.screens.disconnect(screen)


def _refusal_for(error: Exception, doing: str) -> Refusal:
    """A sender always gets an answer, or it would send the same command for ever."""
    if isinstance(error, Refusal):
        return error
    _log.error(doing, exc_info=error)
    return wire.internal_fault()


async def _greet(socket: WebSocket, outlet: Outlet) -> tuple[Room, Screen]:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            hello = _frame(_text(await socket.receive()))
    except TimeoutError:
        raise Refusal("invalid", f"No hello came within {HELLO_SECONDS} seconds.") from None
    if not isinstance(hello, protocol.Hello):
        raise Refusal("invalid", 'The first frame must be {"type": "hello", "token": ...}.')
    if hello.protocol != protocol.PROTOCOL:
        raise Refusal("invalid", f"This server speaks protocol {protocol.PROTOCOL}, and no other.")
    room, caller = await wire.admit(socket, hello.token)
    if caller.role == "dm" and hello.table:
        # The DM can play on without the missing link, and the next hello tries again.
        with suppress(StoreError):
            await tables.issue_missing_links(room, caller.token)
    await room.screens.draw_ahead(room.showing, room.audience(caller))
    # The link may have been revoked during those waits.
    room.caller(caller.token)
    screen = Screen(caller, wire.origin_of(socket), outlet, wants_table=hello.table)
    room.screens.connect(screen)
    return room, screen


def _text(message: Mapping[str, Any]) -> str:
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text: str | None = message.get("text")
    if text is None:
        raise Refusal("invalid", "Frames are JSON text, not binary.")
    return text


def _frame(text: str) -> protocol.ClientFrame:
    # A short, flat frame is read in one pass. Anything else, and any fault, takes the careful way.
    if len(text) < _PLAIN_FRAME and text.count("{") == 1:
        try:
            quick: protocol.ClientFrame = _read_frame(text)
        except (msgspec.DecodeError, RecursionError):
            pass
        else:
            return quick
    content = text.encode()
    if len(content) > wire.MAX_MESSAGE:
        raise wire.too_large(wire.MAX_MESSAGE)
    frame: protocol.ClientFrame = wire.fitted(wire.parsed(content), protocol.ClientFrame)
    return frame


async def _listen(socket: WebSocket, outlet: outlets.SocketConnection, room: Room, screen: Screen) -> None:
    while True:
        text = ""
        try:
            text = _text(await outlet.next_message())
            if screen.closed is not None:
                return
            frame = _frame(text)
            if type(frame) is protocol.CommandFrame:
                answer: protocol.Reply | None = await room.execute(screen.caller, frame.encounter, frame)
            else:
                answer = await _answer(frame, room, screen)
        except WebSocketDisconnect:
            return
        except Exception as error:
            refusal = _refusal_for(error, "A frame could not be handled.")
            answer = wire.refused(refusal, _id_of(text), to_dm=screen.audience.is_dm)
        if answer is not None:
            screen.send(encoded(answer))
        if type(answer) is not protocol.Ack:
            await wire.pause(socket)
        if not outlet.inbox.empty():
            # Frames that are already here would otherwise keep every other socket waiting.
            await asyncio.sleep(0)


class _OnlyId(TypedDict):
    """The decoder passes over all else without building it, which for 4 MB would hold up play."""

    id: str


def _id_of(text: str) -> str | None:
    """Read leniently: a frame that is too long, or holds half an emoji, is still answered by its id."""
    with suppress(ValueError, RecursionError):
        value = json.loads(text) if len(text) <= wire.MAX_MESSAGE else msgspec.json.decode(text, type=_OnlyId)
        if isinstance(value, dict) and isinstance(value.get("id"), str):
            return str.encode(value["id"]).decode()
    return None


async def _answer(frame: protocol.ClientFrame, room: Room, screen: Screen) -> protocol.Reply | None:
    if isinstance(frame, protocol.Ping):
        return protocol.Pong()
    if isinstance(frame, protocol.Watch):
        await room.screens.watch(screen, frame.encounter)
        return None
    if isinstance(frame, protocol.Withdraw):
        return await _withdraw(frame, room, screen)
    raise Refusal("invalid", "This socket has already said hello.")


async def _withdraw(frame: protocol.Withdraw, room: Room, screen: Screen) -> protocol.Reply:
    await room.refresh()
    audience = room.audience(room.caller(screen.caller.token))
    if not audience.seat:
        raise Refusal("forbidden", "The table screen only shows the fight.")
    fight = await room.fight_for(audience, frame.encounter)
    return await fight.withdraw(audience.seat, frame.id, lambda ack: screen.send(encoded(ack)))


ROUTES = [WebSocketRoute("/tables/{table}/live", live)]
