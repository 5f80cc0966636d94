import pytest

from tests.support.games import with_toys
from tests.support.server import Server


@pytest.fixture(scope="session")
def toy_server(tmp_path_factory):
    """A server that also has the tests' own small games."""
    folder = tmp_path_factory.mktemp("toys")
    with Server(folder, env=with_toys(folder), options=["--most-new-tables", "10000"]) as running:
        yield running


@pytest.fixture
def beacons_table(toy_server):
    return toy_server.create("beacons", ["human", "human"])
