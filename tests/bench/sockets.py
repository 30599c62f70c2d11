"""A screen's socket, through the `websockets` package, as a script would open one."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio import client
from websockets.exceptions import ConnectionClosed


class Socket:
    """`hear` is called with each text frame, as bytes."""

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


async def connect(port, table, token):
    """A socket that has said hello, and has had its snapshot."""
    url = f"ws://127.0.0.1:{port}/api/v1/tables/{table}/live"
    connection = await client.connect(url, proxy=None, max_size=None, ping_interval=None)
    await connection.send(json.dumps({"type": "hello", "token": token}))
    assert (await connection.recv()).startswith('{"type":"snapshot"')
    return Socket(connection)
