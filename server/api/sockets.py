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
from server.api import wire
from server.api.socket_writer import CONNECTION, Connection, SocketWriter
from server.application import tables
from server.application.open_table import OpenTable
from server.application.screens import TRY_AGAIN, UNAUTHORIZED, Screen, encoded
from server.store.faults import StoreError

HELLO_SECONDS = 10
_BAD_HELLO = 4400
_CLOSING_CODES = {
    "unauthorized": UNAUTHORIZED,
    "forbidden": UNAUTHORIZED,
    "unavailable": TRY_AGAIN,
    "too-fast": TRY_AGAIN,
}
_log = logging.getLogger("roundkeeper")


async def live(socket: WebSocket) -> None:
    await socket.accept()
    connection: Connection = socket.scope["state"][CONNECTION]
    writer = SocketWriter(socket, connection)
    try:
        open_table, screen = await _greet(socket, writer)
    except WebSocketDisconnect:
        pass
    except Exception as error:
        refusal = _refusal_for(error, "A screen could not be connected.")
        writer.push(encoded(wire.refused(refusal)))
        writer.close(_CLOSING_CODES.get(refusal.code, _BAD_HELLO))
    else:
        connection.is_greeted = True
        try:
            await _listen(socket, open_table, screen)
        finally:
            open_table.screens.disconnect(screen)
    finally:
        await writer.finish()


def _refusal_for(error: Exception, doing: str) -> Refusal:
    """A sender always gets an answer, or it would send the same command for ever."""
    if isinstance(error, Refusal):
        return error
    _log.error(doing, exc_info=error)
    return wire.internal_fault()


async def _greet(socket: WebSocket, writer: SocketWriter) -> tuple[OpenTable, Screen]:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            hello = _frame(_text(await socket.receive()))
    except TimeoutError:
        raise Refusal("invalid", f"No hello came within {HELLO_SECONDS} seconds.") from None
    if not isinstance(hello, protocol.Hello):
        raise Refusal("invalid", 'The first frame must be {"type": "hello", "token": ...}.')
    if hello.protocol != protocol.PROTOCOL:
        raise Refusal("invalid", f"This server speaks protocol {protocol.PROTOCOL}, and no other.")
    open_table, caller = await wire.admission_of(socket).hello(socket.scope, hello.token)
    if caller.role == "dm" and hello.table:
        # The DM can play on without the missing link, and the next hello tries again.
        with suppress(StoreError):
            await tables.issue_missing_links(open_table, caller.token)
    await open_table.screens.draw_ahead(open_table.showing, open_table.audience(caller))
    # The link may have been revoked during those waits.
    open_table.caller(caller.token)
    screen = Screen(caller, wire.origin_of(socket), writer, wants_table=hello.table)
    open_table.screens.connect(screen)
    return open_table, screen


def _text(message: Mapping[str, Any]) -> str:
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
    frame: protocol.ClientFrame = wire.decoded(content, protocol.ClientFrame)
    return frame


async def _listen(socket: WebSocket, open_table: OpenTable, screen: Screen) -> None:
    while True:
        text = ""
        try:
            text = _text(await socket.receive())
            if screen.closed is not None:
                return
            answer = await _answer(_frame(text), open_table, screen)
        except WebSocketDisconnect:
            return
        except Exception as error:
            refusal = _refusal_for(error, "A frame could not be handled.")
            answer = wire.refused(refusal, _id_of(text), to_dm=screen.audience.is_dm)
        if answer is not None:
            screen.send(encoded(answer))
        if type(answer) is not protocol.Ack:
            await wire.admission_of(socket).pause(socket.scope)
        # Frames that have already arrived would otherwise keep every other socket waiting.
        await asyncio.sleep(0)


class _OnlyId(TypedDict):
    """The decoder skips every other field, because building 4 MB of values would hold up play."""

    id: str


def _id_of(text: str) -> str | None:
    """Read leniently: a frame that is too long, or holds half an emoji, is still answered by its id."""
    with suppress(ValueError, RecursionError):
        value = json.loads(text) if len(text) <= wire.MAX_MESSAGE else msgspec.json.decode(text, type=_OnlyId)
        if isinstance(value, dict) and isinstance(value.get("id"), str):
            return str.encode(value["id"]).decode()
    return None


async def _answer(
    frame: protocol.ClientFrame, open_table: OpenTable, screen: Screen
) -> protocol.Reply | None:
    if isinstance(frame, protocol.CommandFrame):
        return await open_table.execute(screen.caller, frame.encounter, frame)
    if isinstance(frame, protocol.Ping):
        return protocol.Pong()
    if isinstance(frame, protocol.Watch):
        await open_table.screens.watch(screen, frame.encounter)
        return None
    if isinstance(frame, protocol.Withdraw):
        return await _withdraw(frame, open_table, screen)
    raise Refusal("invalid", "This socket has already said hello.")


async def _withdraw(frame: protocol.Withdraw, open_table: OpenTable, screen: Screen) -> protocol.Reply:
    await open_table.refresh()
    audience = open_table.audience(open_table.caller(screen.caller.token))
    if not audience.seat:
        raise Refusal("forbidden", "The table screen only shows the fight.")
    fight = await open_table.fight_for(audience, frame.encounter)
    return await fight.withdraw(audience.seat, frame.id, lambda ack: screen.send(encoded(ack)))


ROUTES = [WebSocketRoute("/tables/{table}/live", live)]
