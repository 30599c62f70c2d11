"""The yardstick: Starlette and uvicorn forwarding a small frame to a table's sockets. No rules, no storage.

`python -m tests.bench.relay` prints its port. It answers a hello and a command as Roundkeeper does, so that
one client drives both.
"""

import socket
from collections import defaultdict

import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute

TABLES = defaultdict(list)


async def live(screen):
    await screen.accept()
    await screen.receive_text()
    screens = TABLES[screen.path_params["table"]]
    screens.append(screen)
    try:
        await screen.send_text('{"type":"snapshot"}')
        async for command in screen.iter_text():
            update = f'{{"type":"update","command":{command}}}'
            for other in screens:
                await other.send_text(update)
            await screen.send_text('{"type":"ack"}')
    finally:
        screens.remove(screen)


def main():
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    print(listener.getsockname()[1], flush=True)
    app = Starlette(routes=[WebSocketRoute("/api/v1/tables/{table}/live", live)])
    config = uvicorn.Config(
        app, ws="websockets-sansio", ws_per_message_deflate=False, lifespan="off", log_level="warning"
    )
    uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
