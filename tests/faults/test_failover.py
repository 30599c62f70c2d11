"""A real primary and its streaming standby, both in one URL."""

import pytest

from tests.hosting.servers import until
from tests.support.postgres import Postgres, Standby
from tests.support.server import Server, ambush, hit_points, roundkeeper


@pytest.fixture
def pair():
    with Postgres() as primary, Standby(primary) as standby:
        yield primary, standby


def both(first, second):
    return first.url().replace(f":{first.port}/", f":{first.port},127.0.0.1:{second.port}/")


def is_healthy(server):
    return server.http.get("/healthz").is_success


def test_a_server_passes_over_a_standby_and_follows_its_promotion(pair, tmp_path):
    primary, standby = pair
    with Server(tmp_path, database=both(standby, primary)) as server:
        table = server.table(ambush("damage alice 3"))
        standby.catch_up()
        primary.crash()
        assert table.send("damage alice 4", id="again").status_code == 503
        assert not is_healthy(server)

        refused = roundkeeper("--host", "127.0.0.1", "--port", 0, "--no-browser", *server.place)
        assert (refused.returncode, "read-only" in refused.stderr) == (1, True)
        assert f"on 127.0.0.1:{standby.port} or 127.0.0.1:{primary.port}" in refused.stderr
        # What only reads makes do with the standby.
        assert roundkeeper("backup", tmp_path / "saved.backup", *server.place).returncode == 0
        assert "Ambush" in roundkeeper("export", "--list", *server.place).stdout

        standby.sql("SELECT pg_promote()")
        until(lambda: is_healthy(server))
        assert table.send("damage alice 4", id="again").status_code == 200
        assert hit_points(table.summary(), "Alice") == 13


def test_a_server_leaves_a_primary_that_is_made_read_only_and_keeps_running(pair, tmp_path):
    primary, standby = pair
    with Server(tmp_path, database=both(primary, standby)) as server:
        table = server.table(ambush("damage alice 3"))
        primary.sql("ALTER SYSTEM SET default_transaction_read_only = on")
        primary.sql("SELECT pg_reload_conf()")
        standby.catch_up()
        standby.sql("SELECT pg_promote()")
        until(lambda: table.send("damage alice 4", id="again").is_success)
        assert hit_points(table.summary(), "Alice") == 13
        listeners = "SELECT count(*) FROM pg_stat_activity WHERE query ~ '^(LISTEN|SELECT$)'"
        until(lambda: (primary.sql(listeners), standby.sql(listeners)) == (0, 1))
