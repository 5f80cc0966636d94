"""Secret polls, priority and cancel chains, as a card game needs them."""

from starhall.engine import AnsweredFor, Poll
from tests.engine.toys import council, reloaded
from tests.engine.toys.council import Boon, Pass, Played, Veto, VetoAlways
from tests.engine.toys.helpers import AMBER, ROSE, TEAL, VIOLET, refused, seen


def boon_pending():
    game = council.start()
    game.apply(TEAL, Boon())
    return game


def poll(game, *vetoes):
    """One whole poll, answered against the order of priority."""
    return [event for seat in game.waiting[::-1] for event in game.apply(seat, Veto() if seat in vetoes else Pass())]


def test_everyone_but_the_player_is_asked_whatever_they_hold():
    game = boon_pending()
    assert game.waiting == (ROSE, AMBER, VIOLET)
    assert game.view(ROSE).decision.kinds == ("pass", "veto")
    assert game.view(VIOLET).decision.kinds == ("pass",)
    assert game.view(VIOLET).decision.terms.secret
    assert refused(game, VIOLET, Veto()) == "3.1"
    assert refused(game, TEAL, Veto()) == "turn"


def test_nobody_sees_who_has_answered():
    game = boon_pending()
    before = {seat: seen(game, seat) for seat in (TEAL, AMBER, VIOLET, None)}
    assert game.apply(ROSE, Veto()) == []
    assert {seat: seen(game, seat) for seat in before} == before
    assert game.view(AMBER).waiting == (AMBER,)
    assert game.view(None).waiting == ()
    assert refused(game, ROSE, Pass()) == "turn"


def test_only_the_first_reply_in_priority_happens_and_the_others_stay_unseen():
    both, one = boon_pending(), boon_pending()
    assert poll(both, ROSE, AMBER) == poll(one, ROSE) == [Played(ROSE, "veto", audience=None)]
    assert both.view(AMBER).hand == ("veto",)
    assert all(seen(both, seat) == seen(one, seat) for seat in (*both.seats, None))


def test_a_three_deep_cancel_chain_survives_a_reload_in_the_middle():
    game = boon_pending()
    poll(game, ROSE)
    poll(game, AMBER)
    game.apply(TEAL, Veto())
    game = reloaded(game)  # In mid-poll, with one secret answer in.
    assert game.waiting == (VIOLET, ROSE)
    poll(game)
    assert game.view(None).pending == ("boon", "veto", "veto", "veto")

    poll(game)  # Teal's veto cancels Amber's, so Rose's is polled on again.
    assert game.view(None).pending == ("boon", "veto")
    assert game.waiting == (AMBER, VIOLET, TEAL)
    poll(game)
    assert game.view(None).pending == ()
    assert game.view(None).points[TEAL] == 0
    assert game.waiting == (TEAL,)


def test_cancelling_the_cancel_leaves_the_first_card_in_force_and_earlier_passes_do_not_bind():
    game = boon_pending()
    first_id = game.view(VIOLET).decision.id
    poll(game, ROSE)
    poll(game, AMBER)
    poll(game)
    assert game.waiting == (ROSE, AMBER, VIOLET)
    assert game.view(VIOLET).decision.id != first_id
    poll(game)
    assert game.view(None).points[TEAL] == 10


def test_a_standing_order_answers_in_private_and_is_dropped_when_used():
    game, by_hand = council.start(), boon_pending()
    game.apply(ROSE, VetoAlways("boon"))
    events = game.apply(TEAL, Boon())
    assert AnsweredFor(ROSE, "window", "by standing order", audience=(ROSE,)) in events
    assert game.waiting == (AMBER, VIOLET)
    assert all(seen(game, seat) == seen(by_hand, seat) for seat in (TEAL, AMBER, VIOLET, None))
    poll(game)
    assert game.view(None).pending == ("boon", "veto")
    assert game.view(ROSE).standing == {}


def test_a_standing_order_given_during_a_poll_answers_it():
    game = boon_pending()
    game.apply(AMBER, VetoAlways("boon"))
    assert game.waiting == (ROSE, VIOLET)


class Unattended(Poll, frozen=True):
    left: int

    def answered(self, game, answers):
        return [Unattended((), self.left - 1)] if self.left else [council.Opening(ROSE)]


def test_any_number_of_polls_that_ask_nobody_close_at_once():
    game = council.start()
    game.begin([Unattended((), 5000)])
    assert game.waiting == (ROSE,)
