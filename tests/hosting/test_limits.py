"""The limits on connections, time and rates, on servers where each is made small."""

import asyncio
import itertools
import socket
import time
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from server.api import admission, limits
from server.api.admission import address_of
from server.api.options import Options
from server.application.rate_limits import Buckets
from tests.hosting.servers import Hosted, figures, until
from tests.support.server import HOST_KEY, ambush, bearer, refusal

SMALL = """
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (64, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
from server.api import admission, limits
limits.REQUESTS, limits.COSTLY_REQUESTS = limits.Rate(1, 20), limits.Rate(1, 5)
limits.WRONG_TOKENS = limits.WRONG_HOST_KEYS = limits.Rate(1, 5)
limits.OTHER_FRAMES = limits.Rate(100, 5)
admission._HOLD_SECONDS = 0
pause = admission.Admission.pause
async def counted(self, scope):
    self.turned_away["rate"] += 1
    await pause(self, scope)
admission.Admission.pause = counted
"""
IMPATIENT = """
from server.api import limits
from server.api import sockets
limits.HEAD_SECONDS = limits.STALL_SECONDS = limits.IDLE_SECONDS = sockets.HELLO_SECONDS = 3
"""
MOST = 16


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    """Only for the tests of its patience: on a slow machine it would hang up on any other."""
    with Hosted(tmp_path_factory.mktemp("impatient"), prelude=IMPATIENT) as server:
        # So that no request meets a connection that it is closing.
        server.http.headers["Connection"] = "close"
        welcome = server.output
        yield server
        assert server.output == welcome


@pytest.fixture(scope="module")
def small_server(tmp_path_factory):
    flags = ("--max-connections", str(MOST), "--trusted-proxy", "127.0.0.1")
    with Hosted(tmp_path_factory.mktemp("small"), *flags, prelude=SMALL) as server:
        # So that no request meets a connection that a full server is closing.
        server.http.headers["Connection"] = "close"
        yield server


@pytest.fixture
def small(small_server):
    before = small_server.output
    yield small_server
    until(lambda: (now := figures(small_server))["sockets"] == now["sockets_awaiting_hello"] == 0)
    assert small_server.output == before


def line_to(server, sent=b""):
    line = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    line.sendall(sent)
    return line


def rest_of(line):
    """All that comes until the server hangs up."""
    received = b""
    with line, suppress(ConnectionError):
        while part := line.recv(65536):
            received += part
    return received


def statuses(ask, times=100):
    """Those of the replies up to the first that says to slow down."""
    seen = []
    while 429 not in seen and len(seen) < times:
        seen.append(ask().status_code)
    return seen


def test_a_client_that_stalls_at_any_point_is_hung_up_on_and_a_live_socket_is_not(impatient):
    head = (
        f"POST /api/v1/tables HTTP/1.1\r\nAuthorization: Bearer {HOST_KEY}\r\nContent-Length: 99999\r\n\r\n"
    )
    table = impatient.table(ambush())
    with table.socket() as console, table.socket(hello=False) as silent:
        stalled = [line_to(impatient, sent) for sent in (b"", b"GET / HTTP/1.1\r\nHo", head.encode() + b"{")]
        idle = line_to(impatient, b"GET /healthz HTTP/1.1\r\n\r\n")
        assert idle.recv(12) == b"HTTP/1.1 200"
        idle.sendall(b"\r\n")
        never_read = b"GET /api/v1/openapi.json HTTP/1.1\r\n\r\n" * 300
        slow = [line_to(impatient, sent) for sent in (b"GET / HTTP/1.1\r\nA: ", head.encode(), never_read)]
        for dripping in slow:
            with dripping, pytest.raises(ConnectionError):  # noqa: PT012
                for _ in range(600):
                    dripping.sendall(b"\r\n" if dripping is slow[-1] else b" ")
                    time.sleep(0.05)
        assert [rest_of(line) for line in stalled] == [b""] * 3
        assert rest_of(idle).endswith(b'"ok"}')
        assert "No hello came" in silent.receive()["message"]
        assert console.drain() == []


def test_a_slow_upload_that_keeps_coming_is_taken(impatient):
    def slowly():
        for _ in range(40):
            yield b" " * 2048
            time.sleep(0.1)
        yield b'{"name": "Patient"}'

    assert (
        impatient.http.post("/api/v1/tables", content=slowly(), headers=bearer(HOST_KEY)).status_code == 200
    )


@pytest.mark.parametrize(("over", "status"), [(0, b"200"), (1, b"431")])
def test_a_head_has_a_greatest_size(laptop, over, status):
    start, end = b"GET /healthz HTTP/1.1\r\nConnection: close\r\nA: ", b"\r\n\r\n"
    head = start.ljust(limits.HEAD_BYTES + over - len(end), b"a") + end
    assert rest_of(line_to(laptop, head)).split()[1] == status


def test_so_have_the_headers_that_follow_a_body(laptop):
    head = f"POST /api/v1/tables HTTP/1.1\r\nAuthorization: Bearer {HOST_KEY}\r\n"
    head += "Transfer-Encoding: chunked\r\n\r\n"
    with line_to(laptop, head.encode() + b"0\r\nA: ") as line, pytest.raises(ConnectionError):
        line.sendall(b"a" * 1000 * limits.HEAD_BYTES)


def test_the_limit_on_open_files_is_raised(small):
    assert figures(small)["process_max_fds"] > MOST + 100


def test_a_table_has_half_of_the_sockets_and_its_dm_and_other_tables_still_get_in(small):
    table, other = small.table(ambush()), small.table(ambush())
    with ExitStack() as held:
        screens = [held.enter_context(table.socket(table.screen)) for _ in range(MOST // 2 + 1)]
        assert [screen.snapshot["type"] for screen in screens] == ["snapshot"] * (MOST // 2) + ["refused"]
        assert "--max-connections" in screens[-1].snapshot["message"]
        with pytest.raises(ConnectionClosed, match="1013"):
            screens[-1].receive()
        for socket_of in (table.socket, other.socket):
            assert held.enter_context(socket_of()).snapshot["type"] == "snapshot"


def test_one_address_can_keep_only_a_quarter_waiting_for_their_hello(small):
    table = small.table()
    with ExitStack() as held, pytest.raises(InvalidStatus, match="503"):  # noqa: PT012
        for opened in range(MOST):  # noqa: B007
            held.enter_context(table.socket(hello=False))
    assert opened >= MOST // 4


def test_a_full_server_says_so_and_serves_again_once_there_is_room(small):
    tables = [small.table(), small.table()]
    with ExitStack() as held:
        for number in range(MOST):
            held.enter_context(tables[number % 2].socket())
        assert b"--max-connections" in rest_of(line_to(small))
    until(lambda: small.http.get("/healthz").is_success)


def test_a_flood_of_requests_stops_only_its_own_token_and_never_a_command(small):
    table = small.table(ambush())
    for path, allowed in (("/export", 5), ("/summary", 20)):
        seen = statuses(lambda: table.request("GET", "/encounters/{encounter}" + path, table.screen))  # noqa: B023
        assert (seen[:allowed], seen[-1]) == ([200] * allowed, 429)
    assert statuses(lambda: table.request("GET", "/encounters/{encounter}"))[-1] == 429
    table.run(*["roll d6 --roll 1"] * 5)


def test_each_frame_of_a_flood_waits_its_turn_and_is_still_answered(small):
    with small.table().socket() as console:
        before = figures(small)["turned_away_total rate"]
        for _ in range(30):
            console.send({"type": "nonsense"})
        assert len(console.drain()) == 30
        assert figures(small)["turned_away_total rate"] - before >= 30


def test_frames_past_the_burst_get_their_turns_at_the_rate_even_if_sleeps_end_early(monkeypatch):
    now, scope = 0.0, {}

    async def sleep(seconds):
        nonlocal now
        now += seconds / 2

    async def flood():
        for _ in range(limits.OTHER_FRAMES.burst + 3 * limits.OTHER_FRAMES.a_second):
            await slowing.pause(scope)

    monkeypatch.setattr(admission, "Buckets", lambda rate, burst: Buckets(rate, burst, lambda: now))
    monkeypatch.setattr(asyncio, "sleep", sleep)
    slowing = admission.Admission(None, Options("127.0.0.1", 0, None, False, True, 50))
    asyncio.run(flood())
    assert now == pytest.approx(3, abs=0.01)


def test_wrong_tokens_are_slowed_and_a_right_one_from_the_same_address_works(small):
    def seats(token):
        headers = bearer(token) | {"X-Forwarded-For": "192.0.2.1"}
        return small.http.get(f"/api/v1/tables/{table.id}/seats", headers=headers)

    table = small.table()
    seen = statuses(lambda: seats(table.dm[:-1]))
    assert (seen[:5], seen[-1], seats(table.join).status_code) == ([401] * 5, 429, 200)


@pytest.mark.parametrize(
    ("route", "guesser"),
    [("GET /metrics", 2), ("POST /api/v1/tables", 3), ("POST /api/v1/tables/home/links", 4)],
)
def test_guessing_at_the_host_key_shuts_that_network_out_even_with_the_right_one(small, route, guesser):
    def ask(key, network=guesser):
        headers = bearer(key) | {"X-Forwarded-For": f"2001:db8:{network}::{next(devices)}"}
        return small.http.request(*route.split(), headers=headers, json={"name": "T"})

    devices = itertools.count()
    # One try is earned each second, which may fall between the two requests.
    until(lambda: statuses(lambda: ask("a guess"))[-1] == ask(HOST_KEY).status_code == 429, 10)
    assert ask(HOST_KEY, network=1).status_code == 200


def test_a_rate_limit_of_0_turns_the_other_rates_off(laptop):
    for _ in range(limits.WRONG_HOST_KEYS.burst + 20):
        assert refusal(laptop.http.get("/metrics", headers=bearer("a guess")))[0] == 401


def test_an_ipv4_address_is_itself_on_a_dual_stack():
    assert address_of({"client": ("::ffff:192.0.2.1", 1)}) == address_of({"client": ("192.0.2.1", 2)})


def test_addresses_that_have_gone_leave_memory():
    now = 0
    buckets = Buckets(1, 5, lambda: now)
    for now in range(10_000):
        assert buckets.take(now)
    assert len(buckets) < 100
