import pytest

from tests.support.library import Library


@pytest.fixture
def server(sqlite_server):
    """The tests to which the database matters ask for it themselves."""
    before = sqlite_server.output
    yield sqlite_server
    assert sqlite_server.output == before


@pytest.fixture
def library(table):
    return Library(table)
