"""Two servers on one PostgreSQL, each with its own data folder and host key."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.relay import Relay
from tests.support.server import Server, ambush


@pytest.fixture(scope="session")
def relay(postgres):
    """Between the second server and the database."""
    with Relay(postgres) as running:
        yield running


@pytest.fixture(scope="session")
def servers(postgres, relay, tmp_path_factory):
    """They start at the same moment, on an empty database."""
    url = postgres.new_database()
    one = Server(tmp_path_factory.mktemp("one"), database=url)
    other = Server(tmp_path_factory.mktemp("other"), database=relay.url(url), host_key="the-other-host-key")
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        yield list(pool.map(stack.enter_context, (one, other)))


@pytest.fixture
def here(servers):
    return servers[0].table(ambush())


@pytest.fixture
def there(here, servers):
    """The same table through the other server, which has it in memory."""
    there = here.at(servers[1])
    there.view()
    return there
