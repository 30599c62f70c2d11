import pytest

from tests.hosting.servers import OVERLAY, PUBLIC, Hosted
from tests.support.server import Server


@pytest.fixture(scope="session")
def laptop(tmp_path_factory):
    """With no setting for hosting."""
    with Server(tmp_path_factory.mktemp("laptop")) as server:
        yield server


@pytest.fixture(scope="session")
def public(tmp_path_factory):
    """As behind a proxy on the same computer."""
    flags = ["--public-url", f"{PUBLIC.upper()}:443/", "--allow-host", "other.example"]
    flags += ["--allow-origin", OVERLAY, "--no-links", "--log-format", "json", "--log-level", "info"]
    with Hosted(tmp_path_factory.mktemp("public"), *flags, "--trusted-proxy", "127.0.0.1") as server:
        yield server
