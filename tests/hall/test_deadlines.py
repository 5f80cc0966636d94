"""A game's own few seconds for a poll."""

from threading import Event

import pytest

from starhall.engine import TimeRanOut
from starhall.hall import StaleDecision, StoreError, runner
from starhall.hall.timekeeping import RECONNECTING
from tests.support.halls import answer, off_turn
from tests.support.parley import Object, Pass, Say
from tests.support.parley.bot import Contrary
from tests.support.server import eventually

RAN_OUT = TimeRanOut("rose", "vote")


def polling(hall, seats=("human", "open"), **options):
    """The id of a table whose invitations are claimed, and whose first poll has just opened."""
    table = hall.create("parley", seats, options)
    for place in table.places:
        if place.invitation:
            hall.claim(place.invitation)
    answer(hall, table.id, "teal")
    hall.settle()
    return table.id


def left(hall, table):
    return {seat: hall.seconds_left(hall.look(table, seat)) for seat in hall.look(table, None).view.seats}


def votes(hall, table):
    return hall.look(table, None).view.votes


def heard(hall, table, seat):
    return [entry.event for entry in hall.log(hall.look(table, seat))]


@pytest.mark.parametrize(("silence", "objectors"), [("default", ("teal",)), ("bot", ("teal", "rose"))])
def test_when_the_time_runs_out_the_default_or_the_bot_answers_and_only_that_seat_is_told(
    hall, wait, silence, objectors
):
    table = polling(hall, silence=silence)
    answer(hall, table, "teal", Object())
    wait(hall, 14)
    assert (left(hall, table), votes(hall, table)) == ({"teal": None, "rose": 1}, ())

    wait(hall, 1)

    assert votes(hall, table) == (objectors,)
    assert [heard(hall, table, seat) for seat in ("rose", "teal", None)] == [[RAN_OUT], [], []]
    assert hall.talk(hall.look(table, "teal"), 9) == []
    assert left(hall, table) == {"teal": 15, "rose": 15}


def test_a_long_silence_costs_one_answer_at_a_time(hall, wait):
    table = polling(hall, polls=3)
    wait(hall, 3600)
    assert (votes(hall, table), left(hall, table)) == (((),), {"teal": 15, "rose": 15})


def test_time_runs_out_with_nobody_asking(hall, clock):
    table = polling(hall)
    clock.now += 15
    eventually(lambda: votes(hall, table) == ((),))


def test_neither_talk_nor_a_rivals_answer_moves_a_deadline(hall, wait):
    table = polling(hall, ["human", "open", "open"])
    wait(hall, 10)
    off_turn(hall, table, "rose", Say("One moment"))
    answer(hall, table, "amber")
    assert left(hall, table) == {"teal": 5, "rose": 5, "amber": None}


def test_an_answer_that_comes_too_late_is_stale_and_does_not_fall_on_the_next_poll(hall, wait):
    table = polling(hall)
    before = hall.look(table, "rose")
    wait(hall, 15)
    with pytest.raises(StaleDecision):
        hall.act(table, "rose", before.view.decision.id, Object())
    assert left(hall, table)["rose"] == 15


def test_a_person_who_answers_while_their_stand_in_thinks_is_heard(hall, clock, monkeypatch):
    thinking, answered = Event(), Event()
    monkeypatch.setattr(Contrary, "choose", lambda *_: (thinking.set(), answered.wait(30), Object())[-1])
    table = polling(hall, silence="bot")
    answer(hall, table, "teal")
    clock.now += 15
    assert thinking.wait(30)

    answer(hall, table, "rose", Pass())
    answered.set()
    hall.settle()

    assert (votes(hall, table), heard(hall, table, "rose")) == (((),), [])
    assert left(hall, table) == {"teal": 15, "rose": 15}


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (["human", "normal", "normal"], {}),
        (["human", "human"], {}),
        (["human", "human", "open"], {}),
        (["human", "open"], {"seconds": None}),
    ],
    ids=["against bots", "shared screen", "shared screen and a friend", "no allowance"],
)
def test_nobody_is_hurried(hall, wait, seats, options):
    table = polling(hall, seats, **options)
    wait(hall, 3600)
    assert (set(left(hall, table).values()), votes(hall, table)) == ({None}, ())


def test_the_time_starts_when_the_last_invitation_is_claimed(hall, wait):
    table = hall.create("parley", ["human", "open", "open"])
    hall.claim(table.places[1].invitation)
    answer(hall, table.id, "teal")
    wait(hall, 3600)
    assert set(left(hall, table.id).values()) == {None}

    hall.claim(table.places[2].invitation)

    assert set(left(hall, table.id).values()) == {15}
    wait(hall, 15)
    assert votes(hall, table.id) == ((),)


def test_the_last_person_who_has_not_resigned_is_neither_hurried_nor_watched(hall, wait):
    table = polling(hall, ["human", "open", "normal"])
    assert (left(hall, table), hall.look(table, "teal").watched) == ({"teal": 15, "rose": 15, "amber": None}, True)

    off_turn(hall, table, "rose", {"kind": "resign"})
    wait(hall, 3600)

    assert (left(hall, table)["teal"], hall.look(table, "teal").watched, votes(hall, table)) == (None, False, ())


@pytest.mark.parametrize("outage", [30, 200, 86400])
def test_nobody_loses_time_to_a_restart_and_the_deadline_still_comes(hall, open_hall, clock, wait, outage):
    table = polling(hall, seconds=300)
    answer(hall, table, "teal")
    view = hall.look(table, "rose").view
    hall.close()
    clock.now += outage

    hall = open_hall()

    hall.settle()
    wait(hall, 300 + RECONNECTING - 1)
    assert (left(hall, table), hall.look(table, "rose").view) == ({"teal": None, "rose": 1}, view)
    wait(hall, 1)
    assert heard(hall, table, "rose") == [RAN_OUT]


def test_time_runs_out_at_a_table_that_has_left_memory(open_hall, wait):
    hall = open_hall(tables_in_memory=1)
    table = polling(hall)
    hall.create("parley", ["human", "open"])
    assert table not in hall.room.tables
    wait(hall, 15)
    assert votes(hall, table) == ((),)


def test_an_overdue_answer_that_could_not_be_stored_is_tried_again(hall, disk, wait, monkeypatch):
    monkeypatch.setattr(runner, "RETRY_SECONDS", 0.2)
    table = polling(hall)
    disk.fail()
    with pytest.raises(StoreError):
        wait(hall, 15)

    disk.mend()

    eventually(lambda: votes(hall, table))
    assert heard(hall, table, "rose") == [RAN_OUT]
