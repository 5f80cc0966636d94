"""Setting up, delegation, resigning, clones, and what happens when a rule goes wrong."""

from typing import ClassVar

import pytest
from msgspec.structs import replace

from starhall import BadSetup, dumps, to_json
from starhall.bots import RandomBot
from starhall.engine import Action, AnsweredFor, Delegate, Game, GameEnded, OneOf, Refusal, Resign, Resigned, Task
from tests.engine.toys import council, ledger, trek
from tests.engine.toys.helpers import ROSE, TEAL, refused, seen
from tests.engine.toys.trek import Demand, Pay, Rest, Throw


@pytest.mark.parametrize(
    ("setup", "named"),
    [
        ({"players": 4}, "2, 3 players, not 4"),
        ({"players": "2"}, "not '2'"),
        ({"players": 2, "seed": 1.5}, "seed"),
        ({"players": 2, "options": {"snow": True}}, "no option 'snow'"),
        ({"players": 2, "options": {"rounds": 9}}, "rounds"),
        ({"players": 2, "options": {"tolls": "perhaps"}}, "tolls"),
    ],
)
def test_a_bad_setup_is_named(setup, named):
    with pytest.raises(BadSetup, match=named):
        Game.start(trek.RULES, **setup)


def test_options_may_be_text():
    assert trek.start(rounds="3", tolls="False").options == trek.Options(rounds=3, tolls=False)


def test_a_finished_game_waits_for_nobody_and_takes_no_action():
    game = trek.start(rounds=1)
    game.apply(TEAL, Pay("own"))
    game.apply(TEAL, Rest())
    assert game.apply(ROSE, Rest()) == [GameEnded((ROSE,), audience=None)]
    assert (game.waiting, game.result.scores) == ((), {TEAL: 4, ROSE: 5})
    assert game.view(TEAL).result == game.result
    assert game.view(TEAL).decision is game.view(TEAL).anytime is None
    assert refused(game, TEAL, Resign()) == "turn"


def test_a_delegated_decision_is_answered_and_logged_until_it_is_taken_back():
    game = trek.start()
    game.apply(ROSE, Delegate("toll"))
    assert game.apply(TEAL, Demand()) == [AnsweredFor(ROSE, "toll", "by standing order", audience=(ROSE,))]
    assert game.waiting == (TEAL,)
    game.apply(ROSE, Delegate("toll", enabled=False))
    game.apply(TEAL, Demand())
    assert game.waiting == (ROSE,)
    game.apply(ROSE, Delegate("toll"))
    assert game.waiting == (TEAL,)


def test_a_seat_resigns_once_in_public_and_is_still_asked():
    game = trek.start()
    assert game.apply(TEAL, Resign()) == [Resigned(TEAL, audience=None)]
    assert (game.view(None).resigned, game.waiting) == ((TEAL,), (TEAL,))
    assert refused(game, TEAL, Resign()) == "turn"


def test_rules_may_give_a_resigned_seat_back():
    game = trek.start()
    game.apply(TEAL, Resign())
    game.apply(ROSE, Resign())
    assert game.view(None).resigned == (TEAL, ROSE)
    game.reinstate(TEAL)
    assert game.view(None).resigned == (ROSE,)


def test_a_clone_has_the_same_dice_and_its_own_life():
    game = trek.start()
    game.apply(TEAL, Pay("own"))
    clone, before = game.clone(), dumps(game)
    clone.apply(ROSE, Delegate("toll"))
    clone.apply(TEAL, Throw())
    assert dumps(game) == before
    game.apply(TEAL, Throw())
    assert game.world == clone.world


@pytest.mark.parametrize("start", [trek.start, council.start, ledger.start])
def test_later_play_changes_no_view_or_event(start):
    game, bot, kept = start(), RandomBot(3), []
    while game.result is None:
        views = [game.view(seat) for seat in game.seats]
        events = game.apply(game.waiting[0], bot.choose(game.view(game.waiting[0])))
        kept.append(([*views, events], to_json([*views, events])))
    assert len(kept) > 3
    assert all(to_json(things) == shown for things, shown in kept)


class Crash(Task, frozen=True):
    def run(self, game):
        game.world = replace(game.world, pot=sum(game.roll(3)))
        game.tell(trek.Paid(1), to=None)
        game.view(TEAL)
        raise ZeroDivisionError


class Cheat(trek.Toll, frozen=True):
    def automatic(self, view):
        return Pay("rival's"), "by mistake"


@pytest.mark.parametrize(
    ("then", "error"), [([Crash()], ZeroDivisionError), ([], RuntimeError), ([Cheat(ROSE)], RuntimeError)]
)
def test_a_faulty_rule_leaves_the_game_unchanged_and_is_not_blamed_on_the_seat(then, error):
    game = trek.start()
    game.begin([trek.Turn(TEAL), *then])
    events = game.apply(TEAL, Pay("own"))
    before = dumps(game), seen(game, TEAL), list(events)
    with pytest.raises(error):
        game.apply(TEAL, Rest())
    assert (dumps(game), to_json(game.view(TEAL)), game.events) == before


def test_there_is_no_view_for_a_stranger():
    with pytest.raises(ValueError, match="no seat 'mauve'"):
        trek.start().view("mauve")


class Sulk(Action, frozen=True):
    weight: ClassVar = 0


class Sulking(trek.Turn, frozen=True):
    actions: ClassVar = (Sulk,)

    def default(self, view):
        return Sulk()


def test_the_random_bot_seldom_begins_an_action_whose_values_all_weigh_little(monkeypatch):
    def payments():
        bot, view = RandomBot(1), trek.start().view(TEAL)
        return sum(isinstance(bot.choose(view), Pay) for _ in range(800))

    assert payments() > 70
    monkeypatch.setattr(Pay, "purse_choices", lambda view: OneOf(["own"], Refusal("4", "No."), weight=lambda _: 0.1))
    assert 0 < payments() < 30


def test_the_random_bot_falls_back_on_the_default_and_needs_a_decision():
    game = trek.start()
    game.begin([Sulking(TEAL)])
    assert RandomBot(1).choose(game.view(TEAL)) == Sulk()
    with pytest.raises(ValueError, match="no decision"):
        RandomBot(1).choose(game.view(ROSE))
