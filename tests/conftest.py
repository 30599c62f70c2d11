import os
import socket

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Bound and never listening, so it refuses: no server of a test can reach the SRD's real address.
_CLOSED = socket.socket()
_CLOSED.bind(("127.0.0.1", 0))
os.environ["ROUNDKEEPER_SRD_MIRROR"] = f"http://127.0.0.1:{_CLOSED.getsockname()[1]}"
# Nor can a test reach a database that its developer plays on.
os.environ.pop("ROUNDKEEPER_DATABASE", None)
# The other tests' work would starve a forecast's workers, and could use up the time for the last backup.
_ALLOWANCES = """
from server import processes
from server.backups import automatic
processes.NICENESS, automatic.AT_STOP_SECONDS = 1, 20
"""


@pytest.fixture(scope="session")
def postgres():
    """`postgres.new_database()` gives a URL. Other tests use it too, so one that stops it makes its own."""
    from tests.support.postgres import Postgres

    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgres"])
def either_database(request):
    """For `Server(database=...)` or `Place`: the test runs on SQLite, and on an empty PostgreSQL database."""
    return request.getfixturevalue("postgres").new_database() if request.param == "postgres" else None


@pytest.fixture
def anyio_backend():
    return "asyncio"


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips",
        action="store_true",
        help="Count a skipped test as a failure, unless it lacks only the public creature files.",
    )


def pytest_configure():
    from tests.support.dice import seed_dice
    from tests.support.server import Server

    seed_dice()
    Server.forked = hasattr(os, "fork")
    Server.allowances = _ALLOWANCES


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    from tests.support.public_data import ABSENT

    report = yield
    if report.skipped and item.config.getoption("--no-skips") and ABSENT not in str(report.longrepr):
        report.outcome = "failed"
    return report
