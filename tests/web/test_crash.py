"""A real server, killed with SIGKILL."""

import shutil
import sqlite3
from contextlib import closing
from itertools import count

import pytest

import starhall
from starhall.engine.dice import Dice
from starhall.hall import Hall, usual_bot
from starhall.hall.database import FILE_NAME
from tests.support import ordeal
from tests.support.server import eventually

GAME = "stellar-conquest"


def can_produce(view):
    return view.turn > 4 and view.draft and view.decision and "build" in view.decision.kinds


def table_in_mid_game(folder):
    """Bots stand in for two people, until the first can build something."""
    with Hall(folder, strict_bots=True) as hall:
        for seed in range(100):
            table = hall.create(GAME, ["human", "human"])
            players = {seat: starhall.bot(usual_bot(GAME), seed) for seat in ("teal", "rose")}
            while True:
                views = [hall.look(table.id, seat).view for seat in players]
                if can_produce(views[0]):
                    return table
                if views[0].result:
                    break
                view = next(view for view in views if view.decision)
                hall.act(table.id, view.seat, view.decision.id, players[view.seat].choose(view))
    pytest.fail("Nobody ever had a colony.")


def test_a_half_written_production_sheet_and_every_view_come_back_byte_for_byte(server, monkeypatch):
    server.stop()
    # Hosted tables take no seed, and the test should play the same games each time.
    dice = map(Dice.from_seed, count())
    monkeypatch.setattr(Dice, "from_seed", lambda _: next(dice))
    table = table_in_mid_game(server.data)
    server.start()
    path = f"/api/tables/{table.id}"
    teal, rose = ({"Authorization": f"Bearer {place.token}"} for place in table.places[:2])

    def post(route, body):
        return server.http.post(path + route, json=body, headers=teal).raise_for_status().json()

    def views():
        return [server.http.get(f"{path}/view", headers=who).raise_for_status().content for who in (teal, rose, {})]

    order = {"kind": "build"}
    while (choice := post("/choices", order))["field"]:
        domain = choice["domain"]
        order[choice["field"]] = domain["values"][0] if domain["type"] == "one_of" else domain["low"]
    command = {"decision": server.http.get(f"{path}/view", headers=teal).json()["decision"]["id"], "action": order}
    draft = post("/actions", command)["view"]["draft"]
    assert (draft["lines"], draft["confirmed"]) == ([order], [])
    before = views()

    server.kill()
    server.start()

    assert views() == before
    post("/actions", command)
    assert views() == before
    shown = post(
        "/actions", {"decision": post("/actions", command)["view"]["anytime"]["id"], "action": {"kind": "undo"}}
    )
    assert shown["view"]["draft"]["lines"] == []


def test_bots_that_were_playing_finish_their_games(server, tmp_path):
    tables = [server.create(GAME, ["random"] * 4) for _ in range(3)]
    server.kill()
    left = shutil.copytree(server.data, tmp_path / "left")
    with closing(sqlite3.connect(left / FILE_NAME)) as db:
        assert db.execute("SELECT 1 FROM tables WHERE alarm = 0").fetchall()

    server.start()

    eventually(lambda: all(table.spectator.view()["result"] for table in tables), timeout=120)


@pytest.mark.parametrize("shared", [False, True], ids=["sqlite", "postgres"])
def test_killed_under_load_it_loses_doubles_and_rolls_again_no_acknowledged_action(tmp_path, postgres, shared):
    tally = ordeal.run(tmp_path, kills=3, seed=0, database=postgres.new_database() if shared else None)
    assert tally["actions acknowledged"] > 0
