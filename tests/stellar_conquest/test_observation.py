"""A view as numbers."""

from math import prod

import pytest

import starhall
from starhall.games.stellar_conquest.observation import QUESTIONS
from starhall.games.stellar_conquest.rules.production import Build, Research
from starhall.games.stellar_conquest.state import change
from tests.stellar_conquest.scenes import BARNARD, HAMAL, ROSE, SCORPII, TEAL, Scene, new_game
from tests.stellar_conquest.secrecy import observed


def row(view, name, *index):
    """The cells of a block whose index begins so."""
    features = observed(view)
    block = features.blocks[name]
    start = block.start + sum(place * prod(block.shape[axis + 1 :]) for axis, place in enumerate(index))
    return [features.cells.get(start + offset, 0) for offset in range(prod(block.shape[len(index) :]))]


def test_it_shows_own_ships_by_type_and_a_rivals_only_as_a_stack():
    scene = Scene()
    scene.ships(TEAL, SCORPII, corvette=3, transport=5, destination=BARNARD)
    scene.ships(ROSE, HAMAL, fighter=2)
    scene.start()
    index, teal, rose = scene.board.index, scene.view(TEAL), scene.view(ROSE)

    assert row(teal, "ships", index[SCORPII]) == row(teal, "bound_for", index[BARNARD]) == [0, 0.5, 0.3, 0, 0]
    assert row(teal, "ships", index[HAMAL]) == [0] * 5
    assert row(teal, "stacks", 1, index[HAMAL]) == row(rose, "stacks", 0, index[HAMAL]) == [1]
    assert (sum(row(teal, "question")), sum(row(rose, "question"))) == (1, 0)


def test_it_shows_a_colony_its_technology_and_the_draft_so_far():
    scene = Scene()
    scene.card(SCORPII, 25)
    home = scene.colony(TEAL, SCORPII, 40, factories=8, missile_base=2)
    scene.technologies(TEAL, "industrial_technology", speed_4=10)
    scene.start_production()
    scene.apply(TEAL, Build(home, "corvette", 2))
    scene.apply(TEAL, Research(home, "speed_3", 15))
    view, star = scene.view(TEAL), list(scene.board.stars).index(SCORPII)

    assert row(view, "planets", star, 0) == [1, 0, 0, 0, 1, 0]
    assert row(view, "colonies", star, 0) == [0.5, 0.1, 0.2, 0, 0, 0]
    assert row(view, "ledgers", star * 3) == [0.56, 0.25, 0, 0, 0]
    assert row(view, "built", star * 3)[:3] == [0, 0, 0.2]
    assert row(view, "technologies")[:2] == [1, 0]
    assert row(view, "research")[:2] == [0, 0.25]


def test_it_shows_a_colony_that_came_back_at_a_star_never_explored():
    scene = Scene()
    scene.colony(TEAL, SCORPII, 8)
    change(scene.game, TEAL, surveys={})
    scene.start_production()

    assert row(scene.view(TEAL), "colonies", list(scene.board.stars).index(SCORPII), 0)[0] == 0.1


@pytest.mark.parametrize(("players", "options"), [(2, {}), (4, {"tournament": True})])
def test_the_shapes_hold_for_every_viewer_from_set_up_to_the_end(players, options):
    game, bot = new_game(players, seed=2, **options), starhall.bot("random", seed=2)
    shapes, moves = set(), 0
    while True:
        if game.result or moves % (5 if game.view(None).battle else 40) == 0:
            for viewer in (*game.seats, None):
                shapes.add(tuple((name, it.shape) for name, it in observed(game.view(viewer)).blocks.items()))
        if game.result:
            break
        view, moves = game.view(game.waiting[0]), moves + 1
        assert type(view.question) in QUESTIONS
        game.apply(view.seat, bot.choose(view))

    assert len(shapes) == 1
    assert row(game.view(None), "scores") == [score / 100 for score in game.result.scores.values()]
