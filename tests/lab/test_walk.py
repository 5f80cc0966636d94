"""Actions as runs of small picks."""

from random import Random

import pytest

import starhall
from starhall import catalog
from starhall.engine import Between, Counts, OneOf, Path, Refusal, Several, Text
from starhall.lab import walk
from starhall.lab.episode import MAX_STEPS
from starhall.lab.walk import ACTIONS, Menu, Walk
from tests.support.spelling import line_by_line, spell

NO = Refusal("test", "No.")
TRAIL = {"a": "bc", "b": "d", "c": "d", "d": ""}


def every_value(domain, default=None, places=()):
    """What each run of picks comes to."""
    picking = walk._value("field", domain, default)
    try:
        menu = next(picking)
        for place in places:
            menu = picking.send(place)
    except StopIteration as whole:
        return [domain.admit(whole.value)]
    assert len(menu.labels) == len(menu.numbers) > 1
    return [value for place in range(len(menu.labels)) for value in every_value(domain, default, (*places, place))]


@pytest.mark.parametrize(
    ("domain", "values"),
    [
        (OneOf([None, True, 3, "x"], NO, lambda it: NO if it == 3 else None), [None, True, "x"]),
        (Between(4, 4, NO), [4]),
        (Between(-25, 1234, NO), list(range(-25, 1235))),
        (Counts({"a": 2, "b": 1}, NO, 2, 2), [{"a": 1, "b": 1}, {"a": 2}]),
        (Path("a", lambda at: {it: it for it in TRAIL[at]}, NO), [("b", "d"), ("b",), ("c", "d"), ("c",)]),
        (Several(Between(1, 2, NO), 1, 2, NO), [(1,), (1, 1), (1, 2), (2,), (2, 1), (2, 2)]),
    ],
)
def test_each_legal_value_is_reached_by_one_run_of_picks(domain, values):
    assert every_value(domain) == values


def test_a_menu_that_is_too_long_is_put_by_pages(monkeypatch):
    monkeypatch.setattr(walk, "LONGEST_MENU", 3)
    assert next(walk._value("field", OneOf("abcdefg", NO))).labels == ["a to c", "d to f", "g to g"]
    assert every_value(OneOf("abcdefg", NO)) == list("abcdefg")


def test_text_takes_its_default_or_else_a_free_name():
    assert every_value(Text(9, NO)) == [""]
    assert every_value(Text(9, NO), default="Hail") == ["Hail"]
    assert every_value(Text(9, NO, required=True, unless=lambda it: NO if it == "N1" else None)) == ["N2"]


def test_a_label_keeps_its_number_from_menu_to_menu_and_clashes_are_kept_apart():
    assert next(iter(Menu("one", ["scout", "corvette"]).numbers)) == [*Menu("other", ["x", "scout"]).numbers][1]
    numbers = Menu("long", [str(number) for number in range(walk.LONGEST_MENU)]).numbers
    assert sorted(numbers.values()) == list(range(walk.LONGEST_MENU))
    assert set(numbers) <= set(range(ACTIONS))


@pytest.mark.parametrize("game_id", catalog.game_ids())
def test_any_run_of_picks_gives_a_legal_action(game_id):
    game, random, kinds = starhall.new_game(game_id, 3, seed=2), Random(2), set()
    for _ in range(400):
        walked = Walk(game.view(seat := game.waiting[0]).decision)
        while walked.action is None:
            walked.pick(random.choice(list(walked.menu.numbers)))
        game.apply(seat, walked.action)
        kinds.add(walked.action.kind)
        if game.result:
            break
    assert len(kinds) > 8


def picks_for(action, decision):
    walked = Walk(decision)
    for label in spell(action, lambda: None if walked.action else walked, decision):
        if walked.action is None:  # Another name for a thing may have left the later fields no choice.
            walked.pick(next(it for it, place in walked.menu.numbers.items() if walked.menu.labels[place] == label))
    return walked


@pytest.mark.parametrize("game_id", catalog.game_ids())
def test_a_game_among_normal_bots_can_be_picked_out_well_within_the_default_limit(game_id):
    game, steps = starhall.new_game(game_id, 2, seed=1), 0
    bots = {seat: starhall.bot("normal", seed=1) for seat in game.seats}
    while game.result is None:
        view = game.view(seat := game.waiting[0])
        chosen, trial = bots[seat].choose(view), game.clone()
        for line in line_by_line(chosen, view):
            decision = trial.view(seat).decision
            action = decision.check(line)
            walked = picks_for(action, decision)
            named = any(isinstance(domain, Text) for domain in _domains(action, decision))
            assert walked.action == action or (named and walked.action.kind == action.kind)
            steps += len(walked.picks)
            if line is not chosen:
                trial.apply(seat, action)
        game.apply(seat, chosen)
    assert 100 < steps < MAX_STEPS / 20


def _domains(action, decision):
    values = [getattr(action, name) for name in action.__struct_fields__]
    domains = [decision.domain(type(action), values[:place]) for place in range(len(values))]
    return [getattr(domain, "each", domain) for domain in domains]
