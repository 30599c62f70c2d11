"""A browser's cookies give its tokens back to the server's own pages, and do nothing else."""

import httpx
import pytest

from tests.support.server import Server, ambush, bearer, refusal

RECALL = "/api/v1/browser/recall"


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


def keep(browser, table, token):
    return browser.put(f"/api/v1/tables/{table.id}/cookie", headers=bearer(token)).raise_for_status()


def test_a_browser_recalls_its_seat_at_each_table_and_no_token_that_has_ended(server, table, browser):
    other = server.table(ambush())
    here, there = table.seat("Alice"), other.seat("Bob")
    for where, token in ((table, here), (table, table.dm), (table, table.screen), (other, there)):
        keep(browser, where, token)
    table.request("POST", "/tables/{table}/revocations", json={"role": "screen"})
    recalled = browser.post(RECALL, json={"table": table.id}).json()
    assert recalled == {"tokens": {"dm": table.dm, "player": there}, "seat": here}


def test_the_cookie_outlasts_a_long_break_and_is_hidden_from_scripts_and_other_sites(table, browser):
    attributes = set(keep(browser, table, table.dm).headers["set-cookie"].split("; ")[1:])
    assert attributes == {"HttpOnly", f"Max-Age={400 * 86_400}", f"Path={RECALL}", "SameSite=strict"}


def test_a_cookie_authorizes_nothing(table, browser):
    cookie = {"Cookie": keep(browser, table, table.dm).headers["set-cookie"].partition(";")[0]}
    command = {"id": "1", "text": "next"}
    reply = browser.post(f"/api/v1/encounters/{table.encounter}/commands", json=command, headers=cookie)
    assert refusal(reply) == (401, "unauthorized")


def test_the_tokens_are_not_read_out_to_another_sites_page(tmp_path):
    with Server(tmp_path, "--allow-origin", "https://overlay.example") as server:
        table, browser = server.table(), server.http
        keep(browser, table, table.dm)
        for origin in ("https://elsewhere.example", "http://127.0.0.1:1", "null"):
            assert refusal(browser.post(RECALL, json={}, headers={"Origin": origin})) == (403, "forbidden")
        assert browser.get(RECALL).status_code == 405
        # Without this header, a browser withholds the answer to a request that carried cookies.
        allowed = browser.post(RECALL, json={}, headers={"Origin": "https://overlay.example"})
        assert "access-control-allow-credentials" not in allowed.headers
