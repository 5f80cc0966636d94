"""The engine, and never a rule, decides when undo is closed."""

import pytest

from starhall.engine import Delegate, Resign, Undo, Undone
from tests.engine.toys import reloaded, trek
from tests.engine.toys.helpers import AMBER, ROSE, TEAL, refused
from tests.engine.toys.trek import Demand, Lookout, Pack, Pay, Peek, Rest, Shout, Throw, Walk


def test_undo_steps_back_one_action_at_a_time_across_a_reload():
    game = trek.start()
    worlds = []
    for action in [Walk(("ford",)), Pay("own", 2), Pack({"bread": 1})]:
        worlds.append(game.world)
        game.apply(TEAL, action)
    game = reloaded(game)
    assert refused(game, ROSE, Undo()) == "undo"
    for world in reversed(worlds):
        game.apply(TEAL, Undo())
        assert game.world == world
    assert "undo" not in game.view(TEAL).anytime.kinds
    assert refused(game, TEAL, Undo()) == "undo"


@pytest.mark.parametrize("closer", [Throw(), Peek(), Rest()], ids=["roll", "reveal", "end of the decision"])
def test_what_closes_undo(closer):
    game = trek.start()
    game.apply(TEAL, Pay("own"))
    game.apply(TEAL, closer)
    assert refused(game, TEAL, Undo()) == refused(game, ROSE, Undo()) == "undo"


@pytest.mark.parametrize("delegated", [False, True])
def test_a_rivals_reply_closes_undo(delegated):
    game = trek.start()
    game.apply(ROSE, Delegate("toll", delegated))
    game.apply(TEAL, Pay("own"))
    game.apply(TEAL, Demand())
    if not delegated:
        game.apply(ROSE, Rest())
    assert game.waiting == (TEAL,)
    assert refused(game, TEAL, Undo()) == "undo"


def test_undo_opens_again_after_a_roll_but_stops_there():
    game = trek.start()
    game.apply(TEAL, Throw())
    thrown = game.world
    game.apply(TEAL, Pay("own"))
    game.apply(TEAL, Undo())
    assert game.world == thrown
    assert refused(game, TEAL, Undo()) == "undo"


def test_off_turn_actions_neither_close_undo_nor_are_undone():
    game = trek.start()
    game.apply(TEAL, Pay("own"))
    game.apply(ROSE, Lookout(True))
    game.apply(ROSE, Resign())
    game.apply(TEAL, Delegate("toll"))
    game.apply(TEAL, Undo())
    assert game.view(TEAL).me.coins == trek.PURSE
    assert game.view(TEAL).delegated == ["toll"]
    assert game.view(ROSE).standing == {"lookout": Lookout(True)}
    assert game.view(None).resigned == (ROSE,)


@pytest.mark.parametrize("posted_first", [False, True])
def test_a_later_standing_order_does_not_rewrite_the_actions_that_are_kept(posted_first):
    game = trek.start()
    game.apply(ROSE, Lookout(posted_first))
    game.apply(TEAL, Pack({"bread": 1}))
    game.apply(TEAL, Walk(("ford",)))
    walked = game.world
    game.apply(ROSE, Lookout(not posted_first))
    game.apply(TEAL, Pay("own"))
    game = reloaded(game)
    game.apply(TEAL, Undo())
    assert game.world == walked
    assert game.view(ROSE).standing == {"lookout": Lookout(not posted_first)}


def test_a_standing_order_that_an_undone_action_used_up_comes_back_unless_replaced():
    game = trek.start()
    game.apply(ROSE, Lookout(True))
    game.apply(TEAL, Shout("Ho"))
    assert game.view(ROSE).standing == {}
    replaced = game.clone()
    game.apply(TEAL, Undo())
    assert game.view(ROSE).standing == {"lookout": Lookout(True)}
    replaced.apply(ROSE, Lookout(False))
    replaced.apply(TEAL, Undo())
    assert replaced.view(ROSE).standing == {"lookout": Lookout(False)}


def test_undo_does_not_betray_an_event_that_the_seat_did_not_hear():
    game = trek.start(players=3)
    game.apply(ROSE, Lookout(True))
    game.apply(TEAL, Walk(("ford",)))
    events = game.apply(TEAL, Undo())
    assert [event for event in events if event.seen_by(TEAL)] == [Undone(TEAL, audience=(TEAL,))]
    assert [seat for seat in (ROSE, AMBER, None) if any(event.seen_by(seat) for event in events)] == [ROSE]


def test_all_who_heard_an_action_hear_that_it_was_undone():
    game = trek.start()
    game.apply(TEAL, Pay("own"))
    game.apply(TEAL, Pay("own"))
    assert game.apply(TEAL, Undo()) == [Undone(TEAL, ("paid",), audience=None)]


class Tithe(trek.Turn, frozen=True):
    def automatic(self, view):
        return (Pay("own"), "a full purse pays a tithe") if view.me.coins == trek.PURSE else None


def test_an_automatic_answer_cannot_be_undone():
    game = trek.start()
    game.begin([Tithe(TEAL)])
    assert game.view(TEAL).me.coins == trek.PURSE - 1
    assert "undo" not in game.view(TEAL).anytime.kinds
