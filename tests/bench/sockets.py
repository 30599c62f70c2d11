"""A WebSocket client that does as little as it can.

The usual client costs more for each frame than the relay does. With it, the client would set the pace of
both servers, and Roundkeeper would look closer to the relay than it is.
"""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio import client
from websockets.exceptions import ConnectionClosed

_HANDSHAKE = (
    "GET /api/v1/tables/{table}/live HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\n"
    "Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
_TEXT, _PING, _PONG = 1, 9, 10


class Socket(asyncio.Protocol):
    """`hear` is called with each text frame, as bytes."""

    def __init__(self):
        self.opened = asyncio.get_running_loop().create_future()
        self.hear = lambda _: None
        self._buffer = b""

    def connection_made(self, transport):
        self.transport = transport

    def send(self, payload, opcode=_TEXT):
        # A mask of zeroes leaves the payload as it is.
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self.transport.write(bytes([0x80 | opcode]) + length + b"\0\0\0\0" + payload)

    def data_received(self, data):
        data, at = self._buffer + data, 0
        if not self.opened.done():
            head, found, rest = data.partition(b"\r\n\r\n")
            self._buffer = rest if found else data
            if found:
                self.opened.set_result(head)
            return
        while len(data) - at >= 2:
            start, size = at + 2, data[at + 1]
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            opcode, at = data[at] & 15, start + size
            if opcode == _TEXT:
                self.hear(data[start:at])
            elif opcode == _PING:
                self.send(data[start:at], _PONG)
        self._buffer = data[at:]


async def connect(port, table, token):
    """A socket that has said hello, and has had its snapshot."""
    loop = asyncio.get_running_loop()
    _, socket = await loop.create_connection(Socket, "127.0.0.1", port)
    socket.transport.write(_HANDSHAKE.format(table=table, port=port).encode())
    head = await socket.opened
    assert head.startswith(b"HTTP/1.1 101"), head
    first = loop.create_future()
    socket.hear = first.set_result
    socket.send(json.dumps({"type": "hello", "token": token}).encode())
    assert (await first).startswith(b'{"type":"snapshot"'), first.result()
    socket.hear = lambda _: None
    return socket


class LibrarySocket:
    """The same, through the `websockets` package, as a script would do it."""

    def __init__(self, connection):
        self.hear = lambda _: None
        self.transport = connection.transport
        self._connection = connection
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(ConnectionClosed):
            while True:
                frame = await self._connection.recv(decode=False)
                self.hear(frame)

    def send(self, payload):
        self._sending = asyncio.create_task(self._connection.send(payload, text=True))


async def connect_by_library(port, table, token):
    url = f"ws://127.0.0.1:{port}/api/v1/tables/{table}/live"
    connection = await client.connect(url, proxy=None, max_size=None, ping_interval=None)
    await connection.send(json.dumps({"type": "hello", "token": token}))
    assert (await connection.recv()).startswith('{"type":"snapshot"')
    return LibrarySocket(connection)
