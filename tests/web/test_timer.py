"""Deadlines at a real server, by the real clock."""

import re
import sys

from tests.support.games import with_toys
from tests.support.server import Server, eventually


def seconds_left(seat):
    return float(re.search(r'data-left="([\d.]+)"', seat.table.server.http.get(seat.url).text)[1])


def test_the_view_does_not_change_as_time_passes(toy_server):
    table = toy_server.create("parley", ["human", "open"], options={"seconds": 600})
    teal, _ = table.claimed()
    teal.act()
    before, left = teal.get("/view").content, seconds_left(teal)

    eventually(lambda: seconds_left(teal) < left)

    assert teal.get("/view").content == before
    assert teal.view()["decision"]["terms"] == {"seconds": 600, "on_expiry": "default", "secret": True}


def test_a_deadline_outlives_a_killed_server_and_comes_after_the_grace(tmp_path):
    grace = "from starhall.hall import timekeeping; timekeeping.RECONNECTING = 2; from starhall import cli; cli.main()"
    with Server(tmp_path, (sys.executable, "-c", grace), with_toys(tmp_path)) as server:
        teal, rose = server.create("parley", ["human", "open"], options={"seconds": 4, "polls": 1}).claimed()
        teal.act()
        teal.act({"kind": "object"})
        before = rose.get("/view").content

        server.kill()
        server.start()

        assert rose.get("/view").content == before
        assert eventually(lambda: teal.view()["result"])["scores"] == {"teal": 1, "rose": 0}
        assert "the time ran out" in server.http.get(rose.url).text
        assert "the time ran out" not in server.http.get(teal.url).text
