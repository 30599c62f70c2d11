import json
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from websockets.exceptions import WebSocketException

from tests.support.server import Server, ambush, hit_points, stored_lines

KILLS = 5
ACKS_BEFORE_A_KILL = 120
WINDOW = 8


class Client:
    """Keeps several commands on their way, and sends again whatever was not acknowledged."""

    def __init__(self, table, name, token, text):
        self.table, self.name, self.token, self.text = table, name, token, text
        self.sent = []
        self.acks = {}
        self.latest = 0

    def _send(self, socket, command_id):
        socket.send(
            {"type": "command", "id": command_id, "encounter": self.table.encounter, "text": self.text}
        )

    def _read_ack(self, socket):
        for frame in iter(socket.receive, None):
            assert frame["type"] in ("update", "ack"), frame
            if frame["type"] == "ack":
                assert self.acks.setdefault(frame["id"], frame) == frame
                return
            assert frame["position"] == self.latest + 1
            self.latest += 1

    def play(self, acknowledged, more):
        with self.table.socket(self.token) as socket:
            assert socket.snapshot["position"] >= self.latest, "Something that was pushed is lost."
            self.latest = socket.snapshot["position"]
            # A few that were acknowledged go again too, as if their answers had been lost.
            again = [*list(self.acks)[-3:], *(key for key in self.sent if key not in self.acks)]
            for command_id in again:
                self._send(socket, command_id)
            waiting = len(again)
            for _ in range(more):
                self.sent.append(f"{self.name}-{len(self.sent)}")
                self._send(socket, self.sent[-1])
                waiting += 1
                if waiting > WINDOW:
                    self._read_ack(socket)
                    waiting -= 1
                    acknowledged.release()
            for _ in range(waiting):
                self._read_ack(socket)


def stored_ids(table):
    return Counter(
        line["command"]["id"] for line in map(json.loads, stored_lines(table)) if "command" in line
    )


def test_a_server_killed_under_load_loses_nothing_acknowledged_and_doubles_nothing_retried(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(6) as pool:
        tables = [server.table(ambush()) for _ in range(2)]
        clients = []
        for table in tables:
            clients += [Client(table, name, table.dm, "damage chief 1") for name in ("console", "script")]
            clients.append(Client(table, "phone", table.seat("Alice"), "roll d6 --roll 3"))

        for _ in range(KILLS):
            acknowledged = threading.Semaphore(0)
            playing = [pool.submit(client.play, acknowledged, 100_000) for client in clients]
            loaded = all(acknowledged.acquire(timeout=60) for _ in range(ACKS_BEFORE_A_KILL))
            server.kill()
            for future in playing:
                assert isinstance(future.exception(), WebSocketException | OSError), future.result()
            assert loaded
            assert any(len(client.acks) < len(client.sent) for client in clients)
            server.start()
            for client in clients:
                assert client.acks.keys() <= stored_ids(client.table).keys()

        for client in clients:
            client.play(threading.Semaphore(0), 0)
            assert client.acks.keys() == set(client.sent)
        for table in tables:
            sent = [key for client in clients if client.table is table for key in client.sent]
            assert stored_ids(table) == Counter(sent)
            blows = sum(not key.startswith("phone") for key in sent)
            summary = table.summary()
            assert (summary["position"], hit_points(summary, "Chief")) == (1 + len(sent), 900_000 - blows)
