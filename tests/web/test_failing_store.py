"""A real server whose disk fills, or whose database goes away."""

from contextlib import contextmanager

import psutil
import pytest

from tests.support.games import with_toys
from tests.support.server import Server, eventually


@contextmanager
def full_disk(server, _):
    """No file can be written past its first few pages."""
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (2**14, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


@contextmanager
def lost_database(_, postgres):
    postgres.stop()
    try:
        yield
    finally:
        postgres.start()


@pytest.mark.parametrize("failure", [full_disk, lost_database])
def test_it_gives_a_clear_error_and_then_play_resumes(tmp_path, postgres, failure):
    options = ["--database", postgres.new_database()] * (failure is lost_database)
    with Server(tmp_path, env=with_toys(tmp_path), options=options, complains=True) as server:
        me = server.create("beacons", ["human", "normal"]).seats[0]
        before = me.view()
        command = {"decision": before["decision"]["id"], "action": {"kind": "scan", "dice": 2}}

        with failure(server, postgres):
            refused, health = me.post("/actions", command), server.http.get("/health")
            assert (refused.status_code, health.status_code, health.json()["status"]) == (503, 503, "failing")
            assert refused.json()["error"].startswith("The database cannot be ")

        eventually(lambda: server.http.get("/health").is_success)
        assert me.view() == before
        assert len(me.post("/actions", command).json()["view"]["found"]) == 2
        while me.wait()["decision"]:
            me.act()
        assert me.view()["result"]["winners"] == ["rose"]
    assert "The database cannot be " in server.errors
    assert "Traceback" not in server.errors
