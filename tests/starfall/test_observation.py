"""The view as numbers."""

from math import isfinite

import pytest

import starhall
from starhall.engine import Question
from starhall.engine.records import family, kind_of
from starhall.games.starfall.mapboard import column_and_row
from starhall.games.starfall.observation import QUESTIONS
from starhall.games.starfall.options import OPTIONAL_RULES
from starhall.games.starfall.rules.construction import OrderShips
from starhall.games.starfall.ships import TYPES
from tests.starfall.scenes import FAR, HOME, HOMES, ROSE, TEAL, Scene, new_game, observed


def written(view, name):
    """A block's cells that are not 0, by their offsets."""
    features = observed(view)
    start = features.blocks[name].start
    end = min((it.start for it in features.blocks.values() if it.start > start), default=features.size)
    return {cell - start: value for cell, value in features.cells.items() if start <= cell < end and value}


def at(plane, hex):
    column, row = column_and_row(hex)
    return (plane * 36 + row) * 36 + column


def test_it_shows_where_the_seats_own_ships_are_but_only_a_rivals_marker():
    scene = Scene().fleet(TEAL, FAR, "A", military=4).start()

    assert written(scene.view(TEAL), "ships") == {at(TYPES.index("military"), FAR): 0.4}
    assert written(scene.view(ROSE), "ships") == {}
    assert written(scene.view(ROSE), "markers") == {at(1, FAR): 1}
    assert written(scene.view(ROSE), "holders") == {at(0, HOMES[ROSE]): 1, at(1, HOME): 1}


def test_it_shows_points_being_spent_and_the_ship_that_they_ordered():
    scene = Scene().start()
    assert written(scene.view(), "spendable") == written(scene.view(), "income") == {0: 0.6}
    assert written(scene.view(), "question") == {QUESTIONS.index("building"): 1}

    scene.do(OrderShips("11", "development"))

    assert written(scene.view(), "spendable") == {}
    assert written(scene.view(), "orders") == {(2 * 5 + 4) * 36: 0.1}
    assert written(scene.view(ROSE), "question") == {}


def test_every_question_has_a_place():
    ours = (it for it in family(Question) if it.__module__.startswith("starhall.games.starfall"))
    assert {kind_of(it) for it in ours if not it.__subclasses__()} == set(QUESTIONS)


@pytest.mark.parametrize(("players", "scenario"), [(1, 1), (2, 2), (3, 6)])
def test_its_shape_holds_for_any_viewer_from_set_up_to_the_end(players, scenario):
    game = new_game(players, scenario=scenario, **dict.fromkeys(OPTIONAL_RULES, True))
    bot, shapes, decisions = starhall.bot("random", seed=1), set(), 0
    while True:
        for viewer in (*game.seats, None) if game.result or decisions % 23 == 0 else game.waiting[: decisions % 2]:
            features = observed(game.view(viewer))
            shapes.add(tuple((name, block.shape) for name, block in features.blocks.items()))
            assert all(0 <= cell < features.size and isfinite(value) for cell, value in features.cells.items())
        if game.result:
            break
        game.apply(game.waiting[0], bot.choose(game.view(game.waiting[0])))
        decisions += 1

    assert len(shapes) == 1
