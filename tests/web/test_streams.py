import json
import signal
from contextlib import contextmanager

import httpx
import pytest

from tests.support.games import with_toys
from tests.support.server import Server, eventually


@contextmanager
def listening(viewer, last_event_id=None):
    """Gives the stream's messages, each with its id."""
    headers = viewer.headers | ({} if last_event_id is None else {"Last-Event-ID": str(last_event_id)})
    url = f"{viewer.table.server.url}{viewer.table.path}/events"
    with httpx.stream("GET", url, headers=headers, timeout=30, trust_env=False) as response:
        assert response.headers["Content-Type"].startswith("text/event-stream")
        yield messages(response.iter_lines())


def messages(lines):
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        elif "data" in fields:
            yield {"id": int(fields["id"]), **json.loads(fields.pop("data"))}


def kinds(message):
    return [entry["event"]["kind"] for entry in message["events"]]


def test_each_viewer_hears_at_once_and_then_only_its_own_events(beacons_table):
    teal, rose = beacons_table.seats
    with listening(teal) as mine, listening(rose) as theirs, listening(beacons_table.spectator) as public:
        assert [next(stream)["events"] for stream in (mine, theirs, public)] == [[], [], []]

        teal.act()

        assert kinds(next(mine)) == ["scanned", "found"]
        assert next(public)["events"] == [{"number": 1, "event": {"kind": "scanned", "seat": "teal"}}]
        news = next(theirs)
        assert (news["id"], kinds(news), news["decision"]) == (1, ["scanned"], rose.view()["decision"]["id"])


def test_a_stream_resumes_after_its_last_id(beacons_table):
    teal, rose = beacons_table.seats
    teal.act()
    with listening(teal) as stream:
        last = next(stream)["id"]
    rose.act()
    with listening(teal, last) as stream:
        assert next(stream)["events"] == [{"number": 3, "event": {"kind": "scanned", "seat": "rose"}}]
    with listening(teal, 10**15) as stream:
        assert next(stream)["id"] == 3


def test_a_long_log_comes_whole_in_several_messages(toy_server):
    watcher = toy_server.create("beacons", ["normal", "normal"], options={"rounds": 300}).spectator
    eventually(lambda: watcher.view()["result"])
    with listening(watcher) as stream:
        first, second = next(stream), next(stream)
    assert [entry["number"] for entry in first["events"] + second["events"]] == list(range(1, 602))
    assert (first["id"], second["id"]) == (500, 601)


def test_a_rivals_drafting_sends_nothing_at_all(beacons_table):
    teal, rose = beacons_table.seats
    teal.act()
    rose.act()
    with listening(teal) as mine, listening(rose) as theirs:
        next(mine)
        next(theirs)
        for _ in range(3):
            teal.act({"kind": "bid", "amount": 2})
            assert next(mine)["events"] == []

        marker = rose.act({"kind": "bid", "amount": 1})

        assert next(theirs)["decision"] == marker["decision"]["id"]


def test_a_friend_joining_is_news(toy_server):
    me, friend = toy_server.create("beacons", ["human", "open"]).seats
    with listening(me) as stream:
        before = next(stream)
        toy_server.http.post(friend.url)
        assert next(stream)["version"] != before["version"]


@pytest.mark.parametrize("last", ["soon", "-1", "1.5", "9" * 5000, ""], ids=lambda last: last[:5])
def test_a_bad_last_id_is_400(toy_server, beacons_table, last):
    answer = toy_server.http.get(f"{beacons_table.path}/events", headers={"Last-Event-ID": last})
    assert answer.status_code == 400
    assert "last-event-id" in answer.json()["error"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_the_server_stops_cleanly_with_streams_open_and_bots_playing(tmp_path, how):
    with Server(tmp_path, env=with_toys(tmp_path)) as server:
        server.create("beacons", ["normal", "normal"], options={"rounds": 5000})
        with listening(server.create("beacons", ["human", "open"]).seats[0]) as stream:
            next(stream)
            assert server.stop(how) == 0
            assert list(stream) == []  # It was ended: one that is cut off raises.
