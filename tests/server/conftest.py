import pytest

from tests.support.server import Server, ambush


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """Whatever a test sends, the server has nothing to complain of."""
    before = shared_server.output
    yield shared_server
    assert shared_server.output == before


@pytest.fixture
def table(server):
    return server.table(ambush())
