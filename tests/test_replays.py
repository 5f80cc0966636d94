"""Each game's screen draws a stored game from every seat, and a fork of it plays on."""

import json
from random import Random

import pytest

from starhall import catalog
from starhall.hall import Hall, fairness, sequels
from starhall.hall.replay import Replay, viewers_for
from starhall.web import charts
from tests.support.games import SHORT
from tests.support.halls import answer
from tests.support.visitor import Visitor, parsed, replayed


@pytest.mark.parametrize("game_id", catalog.game_ids())
def test_a_finished_game_is_replayed_charted_checked_and_forked(game_id, tmp_path):
    random = Random(1)
    with Hall(tmp_path, strict_bots=True) as hall:
        table_id = hall.create(game_id, ["random", "easy"], SHORT.get(game_id)).id
        hall.settle(300)
        table = hall.room.table(table_id)
        assert table.game.result
        for viewer in viewers_for(table, None):
            last = len(Replay(hall.store, table, None, viewer).moments) - 1
            for place in (0, *random.choices(range(last), k=4), last):
                frame = replayed(hall, table_id, viewer=viewer, place=place)
                for _ in range(3):
                    gesture = random.choice(parsed(frame).cssselect("button[data-do], g[data-do]")).get("data-do")
                    asked = {"viewer": viewer, "at": frame["at"], "ui": frame["ui"]}
                    frame = replayed(hall, table_id, **asked, gesture=json.loads(gesture))
                assert "Replay," in frame["chrome"]
        assert b"<polyline" in charts.charts(table_id, None, hall).body
        with hall.store.database.reading() as db:
            verdict = fairness.check(db, table_id)
        assert (verdict.faults, verdict.rolls) == ([], table.game.state.dice.tick)

        seen = Replay(hall.store, table, None, "rose")
        fork = hall.found(sequels.fork(seen, len(seen.moments) // 2, "rose", friends=False)).id
        visitor = Visitor(hall, fork, "rose")
        for _ in range(5):
            if visitor.frame["decision"]:
                answer(hall, fork, "rose")
                visitor.send()
        assert hall.room.table(fork).step > 0
