import pytest

from tests.support.games import with_toys
from tests.support.server import Server


@pytest.fixture(scope="session")
def beacons_server(tmp_path_factory):
    """A server that also has the tests' own small game."""
    folder = tmp_path_factory.mktemp("beacons")
    with Server(folder, env=with_toys(folder)) as running:
        yield running


@pytest.fixture
def beacons_table(beacons_server):
    return beacons_server.create("beacons", ["human", "human"])
