from threading import Event
from types import SimpleNamespace

import pytest

from starhall import IllegalAction
from starhall.hall import StoreError, computer, runner
from starhall.hall.computer import Budget
from tests.support.beacons import Bid, Bidding, Scan
from tests.support.beacons.bot import BOTS, Steady
from tests.support.halls import answer, play_defaults
from tests.support.parley import Pass
from tests.support.parley.bot import Contrary
from tests.support.server import eventually


@pytest.fixture
def bots_do(monkeypatch):
    """Give the `normal` bot another way to choose."""
    return lambda choose: monkeypatch.setitem(BOTS, "normal", type("Odd", (Steady,), {"choose": choose}))


@pytest.fixture
def gate(bots_do):
    """Bots that the test holds up in mid-thought, whenever `gate.when(view)`, until `gate.open` is set."""

    class Gate:
        reached, open = Event(), Event()

        def when(self, view):
            return True

    def choose(bot, view):
        if held.when(view):
            held.reached.set()
            held.open.wait(30)
        return Steady.choose(bot, view)

    held = Gate()
    bots_do(choose)
    yield held
    held.open.set()


def test_bots_play_a_whole_game_with_one_instance_for_each_seat(hall, bots_do):
    players = set()
    bots_do(lambda bot, view: players.add((bot, view.seat)) or Steady.choose(bot, view))
    table = hall.create("beacons", ["normal", "human", "normal"]).id

    play_defaults(hall, table)

    assert hall.look(table, None).view.result.scores == {"teal": 21, "rose": 0, "amber": 21}
    assert len(players) == len({bot for bot, _ in players}) == 2


def test_a_run_of_bot_actions_is_one_change(open_hall):
    hall = open_hall(budget=Budget(run_seconds=60))
    table = hall.create("beacons", ["human", "normal", "normal"]).id
    steps = []
    with hall.watching(table, lambda: steps.append(hall.room.tables[table].step)):
        answer(hall, table, "teal")
        hall.settle()
    assert steps == [1, 7]


def test_a_thinking_bot_holds_up_neither_its_own_table_nor_another(hall, gate):
    gate.when = lambda view: view.options.fog and isinstance(view.question, Bidding)
    table = hall.create("beacons", ["human", "normal"], {"fog": True}).id
    answer(hall, table, "teal")
    assert gate.reached.wait(30)

    other = hall.create("beacons", ["normal", "normal"]).id
    eventually(lambda: hall.look(other, None).view.result)
    view = hall.look(table, "teal").view
    hall.act(table, "teal", view.anytime.id, {"kind": "delegate", "decision": "scanning"})
    gate.open.set()
    hall.settle()

    look = answer(hall, table, "teal")
    assert (look.view.delegated, look.view.points) == (["scanning"], {"teal": 0, "rose": 7})


def test_bots_resume_after_a_restart(hall, gate, open_hall):
    table = hall.create("beacons", ["normal", "human"]).id
    assert gate.reached.wait(30)
    gate.when = lambda view: False

    hall = open_hall()
    hall.settle()

    eventually(lambda: hall.look(table, None).view.waiting == ("rose",))


def test_moves_planned_past_a_commit_are_dropped_when_it_is_reopened(hall, gate, open_hall):
    gate.when = lambda view: view.draft
    table = hall.create("beacons", ["normal", "human"]).id
    eventually(lambda: hall.look(table, "rose").view.decision)
    answer(hall, table, "rose")
    assert gate.reached.wait(30)
    committed = answer(hall, table, "rose")
    gate.reached.clear()
    hall = open_hall(budget=Budget(run_seconds=60))  # Now the bot plans from the commit on, into round 2.
    assert gate.reached.wait(30)

    hall.act(table, "rose", committed.view.anytime.id, {"kind": "reopen"})
    gate.open.set()
    hall.settle()

    bot = hall.look(table, "teal").view
    assert (bot.round, bot.waiting, bot.draft.sheet, len(bot.found)) == (1, ("rose",), 7, 1)


def test_a_resigned_seat_is_played_by_the_normal_bot_and_not_by_its_person(hall, table):
    hall.act(table, "teal", hall.look(table, "teal").view.anytime.id, {"kind": "resign"})
    hall.settle()
    with pytest.raises(IllegalAction, match="resigned"):
        hall.act(table, "teal", hall.look(table, "teal").view.anytime.id, {"kind": "undo"})

    play_defaults(hall, table)

    assert hall.look(table, None).view.result.scores == {"teal": 21, "rose": 0}


FAILURES = {
    "raises": (lambda bot, view: 1 / 0, ZeroDivisionError),
    "cheats": (lambda bot, view: Scan(99), IllegalAction),
    "resigns": (lambda bot, view: {"kind": "resign"}, IllegalAction),
    "hangs": (lambda bot, view: Event().wait(2), TimeoutError),
    "circles": (lambda bot, view: Bid(1) if view.draft else Scan(), TimeoutError),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_bot_that_fails_is_logged_and_its_default_played(open_hall, bots_do, caplog, failure):
    hall = open_hall(strict_bots=False, budget=Budget(seconds=0.3, actions=10))
    bots_do(FAILURES[failure][0])
    table = hall.create("beacons", ["normal", "human"], {"rounds": 1}).id

    play_defaults(hall, table)

    assert len(hall.look(table, "teal").view.found) == 1
    assert {record.exc_info[0] for record in caplog.records} == {FAILURES[failure][1]}


@pytest.mark.parametrize("failure", FAILURES)
def test_when_strict_a_bots_failure_is_a_failure(open_hall, bots_do, failure):
    hall = open_hall(budget=Budget(seconds=0.3, actions=10))
    bots_do(FAILURES[failure][0])
    with pytest.raises(FAILURES[failure][1]):
        play_defaults(hall, hall.create("beacons", ["normal", "human"]).id)


def test_moves_that_could_not_be_stored_are_tried_again(hall, gate, disk, monkeypatch):
    monkeypatch.setattr(runner, "RETRY_SECONDS", 0.2)
    table = hall.create("beacons", ["normal", "human"]).id
    disk.fail()
    gate.open.set()
    with pytest.raises(StoreError):
        hall.settle()
    assert hall.look(table, None).view.waiting == ("teal",)

    disk.mend()

    eventually(lambda: hall.look(table, None).view.waiting == ("rose",))


@pytest.fixture
def stopwatch(monkeypatch):
    """The computer's own sense of time. It passes only in sleep, or when a test adds to `stopwatch.seconds`."""
    watch = SimpleNamespace(seconds=0.0)
    monkeypatch.setattr(computer, "monotonic", lambda: watch.seconds)
    monkeypatch.setattr(computer, "sleep", lambda seconds: setattr(watch, "seconds", watch.seconds + seconds))
    return watch


@pytest.mark.parametrize(
    ("first", "thought", "taken"),
    [("human", 0.0001, 0.005), ("human", 0.0049, 0.005), ("human", 0.0051, 0.01), ("normal", 0.0001, 0.0002)],
    ids=["a glance", "a long look", "an overrun", "nobody to notice"],
)
def test_a_bots_answer_to_a_secret_poll_takes_whole_slots(hall, stopwatch, monkeypatch, first, thought, taken):
    def choose(bot, view):
        stopwatch.seconds += thought if view.decision.default == Pass() else 0
        return view.decision.default

    monkeypatch.setattr(Contrary, "choose", choose)
    table = hall.create("parley", [first, "normal"], {"polls": 1}).id
    if first == "human":
        answer(hall, table, "teal")
    hall.settle()
    assert stopwatch.seconds == pytest.approx(taken)


def test_a_bots_answer_to_an_open_question_is_not_drawn_out(hall, stopwatch, bots_do):
    bots_do(lambda bot, view: setattr(stopwatch, "seconds", 0.001) or view.decision.default)
    hall.create("beacons", ["normal", "human"])
    hall.settle()
    assert stopwatch.seconds == 0.001


def test_a_person_cannot_see_when_bots_answer_a_secret_poll(hall):
    table = hall.create("parley", ["human", "normal", "normal"]).id
    asked = answer(hall, table, "teal")
    hall.settle()
    assert hall.room.table(table).game.waiting == ("teal",)
    assert hall.look(table, "teal").version == asked.version
