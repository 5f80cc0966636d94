"""Teammates who act at the same time, and off-turn actions that are more than settings."""

from starhall.engine import Resign, Undo
from tests.engine.toys import barn, reloaded
from tests.engine.toys.barn import CallOff, Lay, Rest, Shout
from tests.engine.toys.helpers import AMBER, ROSE, TEAL, refused


def test_actions_apply_as_received_and_the_step_ends_when_both_are_done():
    game = barn.start()
    for seat in (ROSE, TEAL, ROSE):
        game.apply(seat, Lay())
    assert game.view(None).laid == (ROSE, TEAL, ROSE)
    assert refused(game, TEAL, Lay()) == "B1"
    game.apply(TEAL, Rest())
    game = reloaded(game)
    assert game.waiting == (ROSE,)
    game.apply(ROSE, Rest())
    assert game.result.scores == {TEAL: 1, ROSE: 2, AMBER: 0}


def test_a_teammates_action_closes_undo():
    game = barn.start()
    game.apply(TEAL, Lay())
    game.apply(ROSE, Lay())
    assert refused(game, TEAL, Undo()) == "undo"
    game.apply(ROSE, Undo())
    assert game.view(None).laid == (TEAL,)
    assert refused(game, ROSE, Undo()) == "undo"


def test_an_off_turn_event_leaves_decisions_and_undo_alone():
    game = barn.start()
    game.apply(TEAL, Lay())
    asked = game.view(TEAL).decision.id
    assert [event.kind for event in game.apply(AMBER, Shout())] == ["shouted"]
    assert game.view(TEAL).decision.id == asked
    game.apply(TEAL, Undo())
    assert game.view(None).laid == ()


def test_an_off_turn_action_may_end_the_game():
    game = barn.start()
    game.apply(AMBER, CallOff())
    assert (game.waiting, game.result.winners) == ((), ())


def test_the_rules_decide_whether_a_resignation_ends_the_game():
    game = barn.start()
    game.apply(TEAL, Resign())
    assert game.waiting == (TEAL, ROSE)
    game.apply(ROSE, Resign())
    assert (game.waiting, game.result.winners) == ((), (AMBER,))


def test_a_decision_keeps_its_id_when_the_teammate_finishes():
    game = barn.start()
    before = game.view(ROSE).decision.id
    game.apply(TEAL, Rest())
    assert game.view(ROSE).decision.id == before
