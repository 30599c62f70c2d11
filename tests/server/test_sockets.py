import json
from contextlib import ExitStack
from socket import create_connection

import pytest
from websockets.exceptions import ConnectionClosed

from server.hosting.connections import MAX_BEFORE_HELLO
from tests.support.server import ambush


def kinds(frames):
    return [frame["type"] for frame in frames]


def test_hello_gets_a_snapshot_and_nothing_else(table):
    with table.socket(protocol=1) as console:
        view = table.view()
        assert console.snapshot == {
            "type": "snapshot",
            "encounter": table.encounter,
            "position": 1,
            "view": view,
        }
        assert console.drain() == []


def test_a_table_with_no_fight_gives_an_empty_snapshot_and_refuses_commands(server):
    with server.table().socket() as console:
        assert console.snapshot == {"type": "snapshot", "encounter": None, "position": 0, "view": None}
        console.send({"type": "command", "id": "1", "text": "next"})
        assert console.receive()["message"] == "This table has no fight yet."


@pytest.mark.parametrize(
    ("first", "cause"),
    [
        ({"type": "ping"}, "hello"),
        ({"type": "hello"}, "token"),
        ({"type": "hello", "token": "t", "protocol": 2}, "protocol 1"),
        ([], "a map"),
    ],
)
def test_a_bad_first_frame_is_explained_and_the_socket_closed(table, first, cause):
    with table.socket(hello=False) as socket:
        socket.send(first)
        assert cause in socket.receive()["message"]
        with pytest.raises(ConnectionClosed):
            socket.receive()
        assert socket.connection.close_code == 4400


def test_an_update_comes_ahead_of_its_acknowledgement(table):
    with table.socket() as console:
        for n in range(20):
            console.send(
                {"type": "command", "id": str(n), "encounter": table.encounter, "text": "damage chief 1"}
            )
        frames = console.drain()
    assert [(f["type"], f["position"]) for f in frames] == [
        (k, n) for n in range(2, 22) for k in ("update", "ack")
    ]
    assert [frame["id"] for frame in frames[1::2]] == [str(n) for n in range(20)]


def test_frames_keep_their_order_when_many_screens_watch(table):
    with ExitStack() as stack:
        console, *screens = (
            stack.enter_context(table.socket(token)) for token in [table.dm] + [table.screen] * 30
        )
        for n in range(3):
            console.send({"type": "command", "id": str(n), "text": "damage alice 1"})
            assert kinds([console.receive(), console.receive()]) == ["update", "ack"]
        for screen in screens:
            assert [screen.receive()["position"] for _ in range(3)] == [2, 3, 4]


def test_a_refusal_goes_only_to_its_sender(table):
    with table.socket(table.seat("Bob")) as phone, table.socket() as console:
        phone.send({"type": "command", "id": "1", "encounter": table.encounter, "text": "attack chief"})
        [frame] = phone.drain()
        assert (frame["type"], frame["id"], frame["code"]) == ("refused", "1", "not-your-turn")
        assert console.drain() == []


def test_each_audience_counts_its_own_positions_with_no_gaps(table):
    alice = table.seat("Alice")
    tokens = {"dm": table.dm, "screen": table.screen, "alice": alice, "bob": table.seat("Bob")}
    with ExitStack() as stack:
        sockets = {who: stack.enter_context(table.socket(token)) for who, token in tokens.items()}
        table.run(
            "damage lurker 1",
            "damage alice 1",
            "undo",
            "redo",
            "roll d6 --secret --roll 1 --as lurker",
            "undo",
        )
        table.run("roll d6 --secret --roll 2", "next", token=alice)
        positions = {who: [frame["position"] for frame in socket.drain()] for who, socket in sockets.items()}
    assert positions == {
        who: list(range(2, 2 + count)) for who, count in {"dm": 8, "screen": 4, "alice": 5, "bob": 4}.items()
    }
    assert {who: table.summary(tokens[who])["position"] for who in tokens} == {
        w: p[-1] for w, p in positions.items()
    }


def test_a_screen_whose_view_did_not_change_is_sent_nothing(table):
    with table.socket(table.screen, table=True) as screen:
        screen.drain()
        table.run("damage lurker 3", "condition lurker prone", "undo", "attack chief --showmods")
        with table.socket(table.seat("Alice")):
            assert screen.drain() == []


def test_a_reconnection_gets_a_snapshot_of_all_that_was_missed(table):
    token = table.seat("Alice")
    with table.socket(token):
        table.run("damage alice 1")
    table.run("save alice dex 12")
    with table.socket(token) as phone:
        assert (phone.snapshot["position"], phone.snapshot["view"]) == (3, table.view(token))
        assert [prompt["mine"] for prompt in phone.snapshot["view"]["prompts"]] == [True]


def test_screens_follow_the_fight_that_is_showing(table):
    first = table.encounter
    with table.socket(table.screen) as screen:
        second = table.add(ambush())
        assert [(frame["type"], frame["encounter"]) for frame in screen.drain()] == [("snapshot", second)]
        table.encounter = first
        table.run("next")
        assert screen.drain() == []
        table.request("PUT", "/tables/{table}/showing", json={"encounter": first}).raise_for_status()
        table.run("next")
        frames = screen.drain()
    assert kinds(frames) == ["snapshot", "update"]
    assert (frames[0]["encounter"], frames[0]["view"]["turn"]["name"]) == (first, "Bob")


def test_the_dm_sees_a_phone_come_and_go(table):
    token = table.seat("Alice")
    with table.socket(table=True) as console:
        with table.socket(token):
            pass
        assert [console.receive()["seats"][0]["connected"] for _ in range(3)] == [False, True, False]


def test_the_dm_is_told_which_refusals_can_be_overruled(table):
    line = {"type": "command", "id": "1", "text": "attack chief --distance 500"}
    for token, forceable in ((table.dm, True), (table.seat("Alice"), False)):
        with table.socket(token) as socket:
            socket.send(line)
            frame = socket.receive()
        assert (frame["code"], frame.get("forceable", False)) == ("out-of-range", forceable)


def test_a_command_is_finished_though_its_sender_hangs_up(table):
    with table.socket(table.screen) as screen:
        with table.socket() as console:
            console.send({"type": "command", "id": "last words", "text": "damage alice 3"})
        assert screen.receive()["type"] == "update"


def masked(text, first=0x81):
    payload, mask = text if isinstance(text, bytes) else text.encode(), b"\x01\x02\x03\x04"
    size = bytes([0x80 | len(payload)]) if len(payload) < 126 else b"\xfe" + len(payload).to_bytes(2)
    return bytes([first]) + size + mask + bytes(byte ^ mask[n % 4] for n, byte in enumerate(payload))


PING = '{"type": "ping"}'
PACKETS = {
    "one frame": [masked(PING)],
    "a longer frame": [masked(PING + " " * 300)],
    "text that is not ASCII": [masked('{"type": "command", "id": "\u00e9", "text": "dance"}')],
    "a frame cut in two": [masked(PING)[:9], masked(PING)[9:]],
    "a frame whose second half looks whole": [masked(b"\0" * 22, 0x82)[:6], masked(PING)],
    "a pong and a frame together": [masked("", 0x8A) + masked(PING)],
    "fragments around a ping": [masked(PING[:5], 0x01), masked("", 0x89), masked(PING[5:], 0x80)],
}


@pytest.mark.parametrize("way", PACKETS)
def test_a_message_is_answered_once_however_it_is_packed_and_so_are_those_that_follow(table, way):
    with table.socket() as console:
        for packet in PACKETS[way]:
            console.connection.socket.sendall(packet)
            # The server has taken the packet by the time that it answers something later.
            table.summary()
        assert console.receive()["type"] == ("refused" if "ASCII" in way or "looks" in way else "pong")
        assert [console.drain(), console.drain()] == [[], []]


def test_a_socket_that_sends_much_before_its_hello_is_cut_off(table):
    with table.socket(hello=False) as socket, pytest.raises(ConnectionClosed):  # noqa: PT012
        socket.send({"type": "hello", "token": "x" * MAX_BEFORE_HELLO})
        socket.receive()


def test_a_socket_that_pings_and_never_reads_its_pongs_is_cut_off(server):
    table, pings = server.table(), masked(b"x" * 125, 0x89) * 1000
    with create_connection(("127.0.0.1", server.port), timeout=30) as line:
        line.sendall(
            f"GET /api/v1/tables/{table.id}/live HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\n"
            "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        assert line.recv(4096).startswith(b"HTTP/1.1 101")
        line.sendall(masked(json.dumps({"type": "hello", "token": table.dm})))
        assert b"snapshot" in line.recv(4096)
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(400):
                line.sendall(pings)
