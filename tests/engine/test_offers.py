"""Offers, half-built actions, malformed actions and decision ids."""

from collections import defaultdict
from random import Random

import pytest

from starhall import IllegalAction, to_json
from starhall.bots import RandomBot
from starhall.engine import Commit, Delegate, Resign, Undo
from tests.engine.toys import council, ledger, trek
from tests.engine.toys.helpers import ROSE, TEAL, refused, seen
from tests.engine.toys.trek import Lookout, Pay, Peek, Walk


def test_choices_walk_the_fields_in_order():
    decision = trek.start().view(TEAL).decision
    assert decision.choices({}).domain.values == decision.kinds
    assert to_json(decision.choices({"kind": "pay"})) == {
        "field": "purse",
        "domain": {"type": "one_of", "values": ["own"]},
    }
    assert to_json(decision.choices({"kind": "pay", "purse": "own"})) == {
        "field": "coins",
        "domain": {"type": "between", "low": 1, "high": 5},
    }
    assert decision.choices({"kind": "pay", "coins": 2}).field == "purse"
    assert decision.choices({"kind": "pay", "purse": "own", "coins": 2}) is None
    assert decision.choices(Pay("own", 2)) is None
    assert decision.choices({"kind": "rest"}) is None


@pytest.mark.parametrize(
    ("partial", "rule"),
    [({"kind": "pay", "purse": "rival's"}, "4.1"), ({"kind": "fly"}, "turn"), ("pay", "form"), ([], "form")],
)
def test_choices_refuse_a_bad_beginning(partial, rule):
    with pytest.raises(IllegalAction) as caught:
        trek.start().view(TEAL).decision.choices(partial)
    assert caught.value.rule == rule


def test_a_kind_that_is_barred_or_has_no_values_is_not_offered():
    game = trek.start(tolls=False)
    for action in (Peek(), Pay("own", 5), Walk(("ford", "peak"))):
        game.apply(TEAL, action)
    assert game.view(TEAL).decision.kinds == ("pack", "shout", "throw", "rest")
    assert [refused(game, TEAL, action) for action in (Peek(), Pay("own"), Walk(("peak",)))] == ["5", "4.2", "1"]


def test_a_field_with_a_default_may_be_left_out():
    game = trek.start()
    game.apply(TEAL, {"kind": "pay", "purse": "own"})
    assert game.view(None).pot == 1


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        *[(junk, "form") for junk in (None, 7, "rest", b"rest", [], ["rest"], {}, object(), Pay, trek.Walker())],
        *[({"kind": junk}, "form") for junk in (None, 7, [], {})],
        ({"kind": "fly"}, "turn"),
        (Commit(), "turn"),
        ({"kind": "pay"}, "form"),
        ({"kind": "pay", "coins": 1}, "form"),
        ({"kind": "rest", "colour": "red"}, "form"),
        ({"kind": "rest", 7: 7}, "form"),
        ({"kind": "undo", "steps": 2}, "form"),
        ({"kind": "delegate", "decision": "turn"}, "form"),
        (Pay("own", 6), "4.3"),
        (Pay("own", True), "4.3"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_malformed_action_is_refused_with_a_rule(action, rule):
    assert refused(trek.start(), TEAL, action) == rule


JUNK = [None, 1.0, float("nan"), -1, 10**400, b"own", "\ud800", "\0", "x" * 10**5, object(), {1}, [], [[]], [None]]
JUNK += [{}, {1: 1}, {"bread": "1"}, {"bread": 1.0}, {"bread": None}, {"bread": [1]}, {"bread": True}]


@pytest.mark.parametrize(
    "good",
    [
        *map(
            to_json,
            [Walk(("ford",)), trek.Pack({"bread": 1}), trek.Shout("Ho"), Pay("own"), Lookout(True), Delegate("toll")],
        )
    ],
    ids=lambda good: good["kind"],
)
def test_junk_in_any_field_is_refused(good):
    game = trek.start()
    game.clone().apply(TEAL, good)
    for field in good:
        for junk in JUNK:
            assert refused(game, TEAL, {**good, field: junk})


@pytest.mark.parametrize("seat", [None, "mauve", 0, []])
def test_only_seats_act(seat):
    assert refused(trek.start(), seat, trek.Rest()) == "turn"


def test_a_seat_that_is_not_waited_for_has_only_the_off_turn_offer():
    game = trek.start()
    assert game.view(ROSE).decision is None
    assert game.view(ROSE).anytime.kinds == ("delegate", "resign", "lookout")
    assert game.view(None).decision is game.view(None).anytime is None
    assert refused(game, ROSE, trek.Rest()) == "turn"


@pytest.mark.parametrize("start", [trek.start, council.start, ledger.start])
def test_an_id_never_recurs_once_it_is_used_or_withdrawn(start):
    for seed in range(20):
        game, bot, random = start(), RandomBot(seed), Random(seed)
        retired = defaultdict(set)
        while game.result is None:
            seat = random.choice(game.seats)
            view = game.view(seat)
            offer = view.decision if view.decision and random.random() < 0.7 else view.anytime
            ids = {other: {game.view(other).decision_id, game.view(other).anytime_id} for other in game.seats}
            if (action := bot.sample(offer)) is None:
                continue
            game.apply(seat, action)
            retired[seat] |= {offer.id, view.decision_id} - {None} if action == Undo() else {offer.id}
            for other in game.seats:
                now = {game.view(other).decision_id, game.view(other).anytime_id} - {None}
                assert not now & retired[other]
                retired[other] |= ids[other] - now


def test_ids_tell_nothing_of_how_much_others_have_done():
    busy, idle = trek.start(), trek.start()
    for action in (trek.Pack({"bread": 1}), Undo(), Lookout(False), Peek(), trek.Rest()):
        busy.apply(TEAL, action)
    idle.apply(TEAL, trek.Rest())
    assert seen(busy, ROSE) == seen(idle, ROSE)


def test_an_off_turn_action_leaves_the_decision_its_id():
    game = trek.start()
    before = game.view(TEAL)
    game.apply(TEAL, Resign())
    assert game.view(TEAL).decision.id == before.decision.id
    assert game.view(TEAL).anytime.id != before.anytime.id
