"""Two server processes on one PostgreSQL."""

import json
from concurrent.futures import ThreadPoolExecutor

import starhall
from tests.support import seeded_server
from tests.support.server import Server, eventually


def test_they_play_one_game_as_one_would_and_either_can_finish_it_alone(tmp_path, postgres):
    options = ["--database", postgres.new_database()]
    copy, bot = starhall.new_game("stellar-conquest", 2, seeded_server.SEED), starhall.bot("random", seed=1)
    with (
        Server(tmp_path / "one", seeded_server.COMMAND, options=options) as one,
        Server(tmp_path / "two", seeded_server.COMMAND, options=options) as two,
        ThreadPoolExecutor(2) as pool,
    ):
        table = one.create("stellar-conquest", ["human", "open"])
        seats, servers, told = {it.seat: it for it in table.claimed()}, [one, two], []
        with two.http.stream("GET", f"{table.path}/events") as stream:
            messages = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
            heard = next(messages)["events"]
            start = len(heard)
            while copy.result is None:
                if one in servers and copy.view(None).turn > 12:
                    servers.remove(one)
                    one.kill()
                view = copy.view(seat := copy.waiting[0])
                command = {"decision": view.decision.id, "action": starhall.to_json(bot.choose(view))}
                told += [event.kind for event in copy.apply(seat, command["action"]) if event.seen_by(None)]
                sent = {"url": f"{table.path}/actions", "json": command, "headers": seats[seat].headers}
                for answer in [pool.submit(server.http.post, **sent) for server in servers]:
                    assert answer.result().json()["view"] == starhall.to_json(copy.view(seat))
            while len(heard) < start + len(told):
                heard += next(messages)["events"]

    assert [entry["event"]["kind"] for entry in heard[start:]] == told
    assert servers == [two]


def test_a_stream_at_one_hears_of_the_bots_whichever_plays_them(tmp_path, postgres):
    options = ["--database", postgres.new_database()]
    with Server(tmp_path / "one", options=options) as one, Server(tmp_path / "two", options=options) as two:
        table = one.create("stellar-conquest", ["human", "random"])
        with two.http.stream("GET", f"{table.path}/events", headers=table.seats[0].headers) as stream:
            offers = (json.loads(line[5:])["decision"] for line in stream.iter_lines() if line.startswith("data:"))
            for _ in range(10):
                decision = table.seats[0].wait()["decision"]["id"]
                eventually(lambda decision=decision: next(offers) == decision)
                table.seats[0].act()
        assert table.seats[0].view()["view"]["turn"] > 1
