"""A bot beside a teammate: in a joint step, and on a shared draft."""

from threading import Event
from types import SimpleNamespace

import pytest

from starhall import catalog
from starhall.engine import Commit, Rewrite
from starhall.hall.computer import Budget
from tests.engine.toys import barn, council
from tests.engine.toys.barn import Lay, Rest
from tests.engine.toys.council import Hire
from tests.support.halls import answer, off_turn


@pytest.fixture(autouse=True)
def bot(monkeypatch):
    """Every `normal` bot. A test gives it `choose`."""
    bot = SimpleNamespace()
    monkeypatch.setattr(catalog, "_packages", lambda: {"barn": barn.__name__, "council": council.__name__})
    monkeypatch.setattr(catalog, "bots", lambda game: {"normal": lambda seed: bot})
    return bot


def lay_all(view):
    return Lay() if view.decision.offers(Lay) else Rest()


def hire_one(view):
    return Hire() if view.draft and not view.draft.lines else view.decision.default


def planning(hall):
    """A table at which teal, the only person, shares a draft with a bot that has done its part."""
    table = hall.create("council", ["human", "normal", "normal", "normal"]).id
    answer(hall, table, "teal")
    hall.settle()
    [mate] = set(hall.look(table, "teal").view.draft.seats) - {"teal"}
    return table, mate


def draft(hall, table):
    hall.settle()
    shared = hall.look(table, "teal").view.draft
    return len(shared.lines), shared.confirmed


def test_a_bot_does_its_part_of_a_joint_step_without_waiting_for_the_person(hall, bot):
    bot.choose = lambda view: Rest() if view.laid else Lay()
    table = hall.create("barn", ["human", "normal", "normal"]).id
    hall.settle()
    assert hall.look(table, None).view.waiting == ("teal",)

    answer(hall, table, "teal", Lay())

    assert answer(hall, table, "teal").view.result.scores == {"teal": 1, "rose": 1, "amber": 0}


def test_a_bot_thinks_again_when_the_person_takes_what_it_meant_to_use(hall, bot):
    thinking, taken = Event(), Event()
    bot.choose = lambda view: (thinking.set(), taken.wait(30), lay_all(view))[-1]
    table = hall.create("barn", ["human", "normal", "normal"]).id
    assert thinking.wait(30)

    answer(hall, table, "teal", Lay())
    answer(hall, table, "teal", Lay())
    taken.set()
    hall.settle()

    view = hall.look(table, None).view
    assert (view.laid, view.waiting) == (("teal", "teal", "rose"), ("teal",))


def test_a_person_who_talks_all_the_time_does_not_starve_the_bot(hall, bot):
    made, seen = Event(), []

    def choose(view):
        assert made.wait(30)
        seen.append(view.laid)
        off_turn(hall, table, "teal", barn.Shout())
        return lay_all(view)

    bot.choose = choose
    table = hall.create("barn", ["human", "normal", "normal"]).id
    made.set()
    hall.settle()

    assert seen == [("rose",) * planks for planks in range(barn.PLANKS + 1)]


def test_a_bot_leaves_a_shared_draft_alone_from_the_persons_edit_to_their_commit(hall, bot):
    bot.choose = hire_one
    table, mate = planning(hall)
    assert draft(hall, table) == (1, (mate,))

    answer(hall, table, "teal", Hire())
    answer(hall, table, "teal", Hire())
    assert draft(hall, table) == (3, ())
    off_turn(hall, table, "teal", {"kind": "undo"})
    assert draft(hall, table) == (2, ())

    answer(hall, table, "teal", Commit())
    hall.settle()
    assert hall.look(table, None).view.result


def test_a_bots_late_edit_waits_for_the_person_to_confirm_it(hall, bot):
    bot.choose = hire_one
    table, mate = planning(hall)
    answer(hall, table, "teal", Rewrite(()))

    answer(hall, table, "teal", Commit())

    assert draft(hall, table) == (1, (mate,))
    assert answer(hall, table, "teal", Commit()).view.result


def test_two_bots_that_undo_each_others_edits_are_stopped(open_hall, bot, caplog):
    def quarrel(view):
        wanted = (Hire(),) * (1 + view.draft.seats.index(view.seat)) if view.draft else None
        return view.decision.default if not view.draft or view.draft.lines == wanted else Rewrite(wanted)

    bot.choose = quarrel
    hall = open_hall(strict_bots=False, budget=Budget(actions=10))
    table = hall.create("council", ["normal"] * 4).id
    hall.settle(20)

    assert hall.look(table, None).view.result
    assert {record.exc_info[0] for record in caplog.records} == {TimeoutError}
