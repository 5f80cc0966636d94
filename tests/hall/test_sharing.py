"""Several servers on one PostgreSQL database."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from starhall.engine import TimeRanOut
from starhall.hall import Hall, StoreError, UnknownToken
from starhall.hall.affairs import DAY
from tests.support.beacons import Bid
from tests.support.beacons.bot import Steady
from tests.support.halls import Party, answer
from tests.support.server import eventually

pytestmark = pytest.mark.parametrize("place", ["postgres"], indirect=True)


@pytest.fixture
def halls(new_hall):
    with ThreadPoolExecutor(2) as pool:  # Both meet an empty database.
        return list(pool.map(lambda _: new_hall(), range(2)))


def test_a_change_at_one_is_seen_at_once_and_wakes_the_watchers_at_the_other(halls):
    party, woken = Party(halls[0], "beacons"), Event()
    assert halls[1].look(party.id, None).view.waiting == ("teal",)
    with halls[1].watching(party.id, woken.set):
        party.answer("teal")
        assert halls[1].look(party.id, None).view.waiting == ("rose",)
        assert woken.wait(30)
    assert halls[1].find_seat(party.tokens["rose"])
    party.ask("rose", "new_link")
    with pytest.raises(UnknownToken):
        halls[1].find_seat(party.tokens["rose"])


def test_every_command_sent_to_both_at_once_counts_once(halls):
    party = Party(halls[0], "beacons")
    party.play(lambda: party.view("teal").draft)

    def bid(seat):
        with ThreadPoolExecutor(2) as pool:
            for _ in range(20):
                decision = halls[1].look(party.id, seat).view.decision_id
                list(pool.map(lambda hall, decision=decision: hall.act(party.id, seat, decision, Bid(1)), halls))

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(bid, party.seats))

    assert [hall.look(party.id, seat).view.draft.sheet for hall in halls for seat in party.seats] == [20] * 4


def test_each_deadline_bot_turn_and_notice_is_claimed_by_one(halls, clock, post, monkeypatch):
    thoughts, choose = Counter(), Steady.choose
    monkeypatch.setattr(Steady, "choose", lambda bot, view: thoughts.update([view.options.rounds]) or choose(bot, view))
    parties = [Party(halls[0], "beacons", options={"rounds": rounds}).subscribe() for rounds in range(1, 9)]
    post.sent.clear()

    clock.now += 2 * DAY
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(Hall.settle, halls))
    eventually(lambda: post.to("rose") == ["turn"] * 8)

    assert [len(party.heard("teal", TimeRanOut)) for party in parties] == [1] * 8
    assert thoughts == dict.fromkeys(range(1, 9), 1)
    assert post.to("teal").count("news") == 8
    assert len({parcel.notice.id for parcel in post.sent}) == len(post.sent)


def test_one_that_restarts_while_another_runs_moves_no_deadline(halls, new_hall, wait):
    party = Party(halls[0], "beacons")
    halls[1].close()
    wait(halls[0], 3600)
    new_hall().settle()
    assert party.left("teal") == DAY - 3600


def test_a_lost_database_gives_a_clear_error_and_play_resumes(halls, postgres):
    party, woken = Party(halls[0], "beacons", 1, bots=["normal"]), Event()
    postgres.stop()
    try:
        with pytest.raises(StoreError, match="The database cannot be read: connection"):
            answer(halls[0], party.id, "teal")
    finally:
        postgres.start()

    with halls[1].watching(party.id, woken.set):
        answer(halls[0], party.id, "teal")
        assert woken.wait(30)
    eventually(lambda: halls[1].look(party.id, "teal").view.draft)
