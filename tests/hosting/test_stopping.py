import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
from websockets.exceptions import ConnectionClosed

from tests.hosting.servers import Hosted, until
from tests.support.server import ambush, stored_lines

# With a slow disk, the signal is sure to find commands under way.
SLOW_DISK = """
import asyncio
from server.store.streams import Store
append = Store.append
async def slowly(*arguments):
    await asyncio.sleep(0.03)
    await append(*arguments)
    await asyncio.sleep(0.12)
Store.append = slowly
"""
ROLL = "roll d6 --roll 1"


def over_a_socket(socket, acknowledged):
    """Keeps five commands in the air. Gives the close code."""
    ids = (f"sent-{number}" for number in itertools.count())

    def send():
        with suppress(ConnectionClosed):
            socket.send({"type": "command", "id": next(ids), "text": ROLL})

    for _ in range(5):
        send()
    with suppress(ConnectionClosed):
        while frame := socket.receive():
            assert frame["type"] != "refused"
            if frame["type"] == "ack":
                acknowledged.append(frame["id"])
                send()
    return socket.connection.close_code


def over_http(table, acknowledged):
    with suppress(httpx.TransportError):
        for number in itertools.count():
            reply = table.send(ROLL, id=f"sent-{number}")
            if not reply.is_success:
                return reply.json()["code"]
            acknowledged.append(reply.json()["id"])
    return "unavailable"


def test_under_load_just_the_stored_commands_are_acknowledged_and_sockets_are_told_to_move(
    tmp_path, postgres
):
    with (
        Hosted(tmp_path, "--rate-limit", "0", prelude=SLOW_DISK, database=postgres.new_database()) as server,
        ThreadPoolExecutor(12) as pool,
        ExitStack() as held,
    ):
        tables = list(pool.map(lambda _: server.table(ambush()), range(12)))
        heard, welcome = [[] for _ in tables], server.output
        sockets = [held.enter_context(table.socket()) for table in tables[:8]]
        ends = [pool.submit(over_a_socket, *pair) for pair in zip(sockets, heard, strict=False)]
        ends += [pool.submit(over_http, *pair) for pair in zip(tables[8:], heard[8:], strict=True)]
        until(lambda: all(len(acknowledged) >= 2 for acknowledged in heard))
        server.process.terminate()
        assert server.process.wait(60) == 0
        assert [end.result() for end in ends] == [1012] * 8 + ["unavailable"] * 4
    assert server.output == welcome + "Stopped. Everything is saved.\n"
    for table, acknowledged in zip(tables, heard, strict=True):
        stored = json.dumps([json.loads(bytes(line)) for line in stored_lines(table)])
        assert [f"sent-{n}" for n in range(stored.count('"sent-'))] == acknowledged
