import pytest

from tests.support.server import Server, ambush


@pytest.fixture(scope="session")
def sqlite_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared")) as server:
        yield server


@pytest.fixture(scope="session")
def postgres_server(tmp_path_factory, postgres):
    with Server(tmp_path_factory.mktemp("shared"), database=postgres.new_database()) as server:
        yield server


@pytest.fixture(scope="session", params=["sqlite", "postgres"])
def shared_server(request):
    """Every test that uses it runs on both databases."""
    return request.getfixturevalue(f"{request.param}_server")


@pytest.fixture
def server(shared_server):
    """Whatever a test sends, the server has nothing to complain of."""
    before = shared_server.output
    yield shared_server
    assert shared_server.output == before


@pytest.fixture
def table(server):
    return server.table(ambush())
