import json
import socket

from websockets.sync.client import connect

from tests.support.server import Server, ambush
from tests.support.updates import applied


def test_a_phone_that_stops_reading_delays_nobody_is_let_go_and_does_not_hold_up_ctrl_c(tmp_path):
    crowded = ambush()
    crowded["combatants"].append({"name": "Orc", "count": 400, "hit_points": 9, "initiative": 1})
    with Server(tmp_path) as server, socket.socket() as line:
        table, welcome = server.table(), server.output
        fights = [table.add(crowded) for _ in range(2)]
        token = table.seat("Alice")
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.connect(("127.0.0.1", server.port))
        url = f"ws://127.0.0.1:{server.port}/api/v1/tables/{table.id}/live"
        with (
            connect(url, sock=line, max_size=None, max_queue=1, ping_interval=None, close_timeout=0) as phone,
            table.socket(table=True) as console,
        ):
            phone.send(json.dumps({"type": "hello", "token": token}))
            phone.recv(30)
            connected = True
            console.drain()
            for n in range(500):
                # Each fight that is shown is a large snapshot, which soon fills every buffer on the way.
                table.request("PUT", "/tables/{table}/showing", json={"encounter": fights[n % 2]})
                console.send({"type": "command", "id": str(n), "text": "damage alice 0"})
                frames = console.drain()
                assert [f["type"] for f in frames if f["type"] != "table"] == ["snapshot", "update", "ack"]
                connected = all(f["seats"][0]["connected"] for f in frames if f["type"] == "table")
                if not connected:
                    break
            assert not connected
            with table.socket(token) as woken:
                table.encounter = woken.snapshot["encounter"]
                table.run("damage chief 3")
                update = woken.receive()
                shown = applied(woken.snapshot["view"], update["position"], update["changes"])
                assert (table.encounter, shown) == (fights[n % 2], table.view(token))
            summaries = (table.request("GET", f"/encounters/{fight}/summary").json() for fight in fights)
            # Each of the console's commands counted once, as did the last one.
            assert sum(summary["position"] - 1 for summary in summaries) == (n + 1) + 1
            assert server.interrupt() == 0
        assert server.output == welcome + "Stopped. Everything is saved.\n"
