import re

from tests.hosting.servers import Hosted, figures, until
from tests.support.postgres import Postgres
from tests.support.server import HOST_KEY, ROOT, ambush, bearer, refusal


def test_the_figures_follow_what_happens(laptop):
    until(lambda: (now := figures(laptop))["sockets"] == now["sockets_awaiting_hello"] == 0)
    table = laptop.table(ambush())
    # Those of an earlier test may still be closing.
    until(lambda: (now := figures(laptop))["sockets"] == now["sockets_awaiting_hello"] == 0)
    before = figures(laptop)
    with table.socket() as console, table.socket(table.screen), table.socket(hello=False):
        table.run("next")
        table.send("attack nobody")
        console.send({"type": "command", "id": "1", "text": "next"})
        console.drain()
        table.request("GET", "/encounters/{encounter}", "wrong")
        after = figures(laptop)
    grown = {
        "commands_total ok": 2,
        "commands_total unknown-name": 1,
        "commands_total fault": 0,
        "command_duration_seconds_count": 2,
        "command_duration_seconds_bucket +Inf": 2,
        "commands_under_way": 0,
        "store_commits_total": 2,
        "store_failures_total": 0,
        "turned_away_total token": 1,
        "sockets": 2,
        "sockets_awaiting_hello": 1,
    }
    assert {name: after[name] - before[name] for name in grown} == grown
    assert after["command_duration_seconds_sum"] > before["command_duration_seconds_sum"]
    assert (
        min(after[name] for name in ("open_tables", "open_encounters", "process_resident_memory_bytes")) >= 1
    )
    # So no label is a name or an id.
    laptop.table(ambush()).run("next")
    assert figures(laptop).keys() == after.keys()


def test_the_hosting_page_names_every_metric(laptop):
    served = re.findall(
        r"# TYPE (roundkeeper_\w+)", laptop.http.get("/metrics", headers=bearer(HOST_KEY)).text
    )
    assert set(served) == set(
        re.findall(r"`(roundkeeper_\w+)", (ROOT / "docs/hosting.md").read_text("utf-8"))
    )


def test_a_server_is_healthy_only_while_it_can_reach_its_store(tmp_path):
    with Postgres() as postgres, Hosted(tmp_path, database=postgres.url()) as server:
        table = server.table(ambush())
        postgres.stop()
        until(lambda: not server.http.get("/healthz").is_success)
        assert refusal(server.http.get("/healthz")) == refusal(table.send("next")) == (503, "unavailable")
        assert figures(server)["store_failures_total"] >= 1
        postgres.start()
        until(lambda: server.http.get("/healthz").is_success)
