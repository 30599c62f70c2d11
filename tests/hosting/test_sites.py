"""Host and Origin. Every request goes to a server of ours on loopback: only its headers name other places."""

import socket
from pathlib import Path

import pytest
from click.testing import CliRunner
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from domain.refusal import Refusal
from server import cli
from server.api import sites
from server.api.options import Options
from server.hosting import serving
from tests.hosting.servers import OVERLAY, PUBLIC
from tests.support.server import HOST_KEY, bearer, refusal


def handshake(server, host, origin=None):
    """The status that a socket is given."""
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        try:
            with connect(f"ws://{host}/api/v1/tables/home/live", sock=line, origin=origin, proxy=None):
                return 101
        except InvalidStatus as refused:
            response = refused.response
    assert b"--public-url" in response.body
    return response.status_code


def page(server, host, origin=None):
    return server.http.get(
        "/api/v1/commands", headers={"Host": host} | ({"Origin": origin} if origin else {})
    )


@pytest.mark.parametrize(
    "host",
    [
        *("192.168.1.7:8420", "203.0.113.9", "[::1]:8420", "[fe80::1]", "localhost:9", "den", "den.lan"),
        *("Dens-MacBook.local:8420", "den.local.:8420", socket.gethostname()),
    ],
)
def test_addresses_and_home_names_work_with_no_setting(laptop, host):
    assert page(laptop, host).status_code == page(laptop, host, f"http://{host}").status_code == 200
    assert handshake(laptop, host) == handshake(laptop, host, f"http://{host}") == 101


@pytest.mark.parametrize(
    "host",
    [
        *("rebound.example", "127.0.0.1.rebound.example:8420", "localhost.example", "den.local.example"),
        *("notlocal.xlocal", f"{socket.gethostname()}.rebound.example", "table.example.rebound.example"),
    ],
)
def test_a_public_name_that_was_pointed_here_is_refused_with_the_flag_to_set(laptop, public, host):
    for server in (laptop, public):
        assert refusal(page(server, host)) == (403, "forbidden")
        assert "--allow-host" in page(server, host).text
        assert server.http.get("/dm", headers={"Host": host}).status_code == 403
        assert handshake(server, host, f"http://{host}") == 403
        assert server.http.get("/healthz", headers={"Host": host}).status_code == 200
    assert laptop.output.count("--allow-host") >= 1
    assert host not in laptop.output


@pytest.mark.parametrize("host", ["[", "a b", "x:port", "", "a@localhost", "localhost/x"])
def test_a_garbled_host_is_refused(laptop, host):
    assert refusal(page(laptop, host)) == (403, "forbidden")


@pytest.mark.parametrize(
    "origin",
    [
        "https://other.example",
        "null",
        "http://localhost:9",
        "http://localhost:80.example",
        "http://table.example",
    ],
)
def test_another_sites_page_is_refused(laptop, public, origin):
    for server in (laptop, public):
        assert refusal(page(server, "localhost:8420", origin)) == (403, "forbidden")
        assert "--allow-origin" in page(server, "localhost:8420", origin).text
        assert handshake(server, "localhost:8420", origin) == 403


def test_this_computer_answers_within_its_networks_own_domain_and_no_other(monkeypatch, tmp_path):
    (tmp_path / "resolv.conf").write_text("nameserver 192.0.2.1\nsearch router.example club.example.\n")
    monkeypatch.setattr(sites, "_RESOLVER", tmp_path / "resolv.conf")
    monkeypatch.setattr(socket, "gethostname", lambda: "Den")
    known = sites.Sites(Options("0.0.0.0", 0, Path()))
    known.check("den.router.example:8420", None)
    known.check("den.club.example", None)
    for host in ("attic.router.example", "den.example"):
        with pytest.raises(Refusal):
            known.check(host, None)


@pytest.mark.parametrize("host", ["table.example", "other.example", "127.0.0.1:8420"])
def test_the_public_address_works_whether_or_not_the_proxy_keeps_the_host(public, host):
    assert page(public, host, PUBLIC).status_code == 200
    assert handshake(public, host, PUBLIC) == 101


def test_every_link_carries_the_public_address(public):
    table = public.table()
    with table.socket(table=True) as console:
        [frame] = console.drain()
    assert frame["links"] == table.links
    assert table.links["join"] == f"{PUBLIC}/join#{table.join}"


def test_an_allowed_site_can_use_the_socket_and_read_replies(public):
    assert handshake(public, "table.example", OVERLAY) == 101
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    preflight = public.http.options("/api/v1/tables", headers={"Origin": OVERLAY} | asking)
    for reply in (preflight, page(public, "table.example", OVERLAY)):
        assert (reply.status_code, reply.headers["access-control-allow-origin"]) == (200, OVERLAY)


def test_forwarded_headers_count_only_from_a_trusted_proxy(laptop, public):
    forwarded = {
        "X-Forwarded-Proto": "https",
        "X-Forwarded-Host": "x.example",
        "X-Forwarded-For": "192.0.2.8",
    }
    reply = laptop.http.post("/api/v1/tables/home/links", headers=bearer(HOST_KEY) | forwarded)
    assert reply.json()["links"]["dm"] == laptop.link("dm")
    public.http.get("/api/v1/commands", headers={"X-Forwarded-For": "192.0.2.66, 192.0.2.8"})
    public.http.get("/healthz")
    assert '"client": "192.0.2.8"' in public.output
    assert "192.0.2.66" not in public.output


@pytest.mark.parametrize(
    "flag",
    [
        *(
            ("--public-url", bad)
            for bad in ("table.example", "https://", "https://a.example/game", "ftp://a")
        ),
        *(("--allow-host", "https://a.example"), ("--allow-origin", "*"), ("--trusted-proxy", "*")),
    ],
)
def test_a_bad_address_is_refused_with_an_example(monkeypatch, flag):
    monkeypatch.setattr(serving, "serve", None)
    done = CliRunner().invoke(cli.main, flag)
    assert (done.exit_code, flag[0] in done.stderr, "such as" in done.stderr) == (2, True, True)


def test_a_variable_lists_several_addresses(monkeypatch):
    given = []
    monkeypatch.setattr(serving, "serve", given.append)
    lists = {
        "ROUNDKEEPER_ALLOW_HOST": "Würfel.example, b.example",
        "ROUNDKEEPER_TRUSTED_PROXY": "::1 10.0.0.9/8",
    }
    CliRunner().invoke(cli.main, [], env=lists)
    assert given[0].allow_host == ("xn--wrfel-kva.example", "b.example")
    assert given[0].trusted_proxy == ("::1/128", "10.0.0.0/8")
