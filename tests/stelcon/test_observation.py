"""A view as numbers."""

from itertools import product

import pytest

import starhall
from starhall.engine import Question
from starhall.engine.records import family
from starhall.games.stelcon.observation import FIREPOWER, FUEL, QUESTIONS
from starhall.games.stelcon.rules.building import BuildShip
from tests.stelcon.scenes import AMBER, ROSE, TEAL, Scene
from tests.stelcon.twins import features_of


def block(scene, seat, name):
    """Its cells that are not 0, by index."""
    features = features_of(scene.view(seat))
    it = features.blocks[name]
    cells = enumerate(product(*map(range, it.shape)), it.start)
    return {index: features.cells[cell] for cell, index in cells if features.cells.get(cell)}


def place(scene, at):
    return scene.table.layout.locations.index(at)


def card(scene, name):
    return list(scene.game.components.cards).index(name)


def test_it_shows_fuel_and_ships_with_the_viewer_first():
    scene = Scene()
    scene.sector("L0", TEAL, "xetar")
    scene.start()
    assert block(scene, TEAL, "surplus") == {(0,): 7 / FUEL}
    scene.do(TEAL, BuildShip("corvette"))
    assert block(scene, TEAL, "surplus") == {(0,): 5 / FUEL}
    assert block(scene, TEAL, "production")[0,] == block(scene, ROSE, "production")[3,] == 7 / FUEL
    assert block(scene, TEAL, "ships") == {(0, 1, place(scene, "H0")): 1}
    assert block(scene, ROSE, "ships") == {(3, 1, place(scene, "H0")): 1}
    assert block(scene, TEAL, "holder")[place(scene, "L0"), 0] == 1


def test_a_draft_a_hand_and_a_scouted_card_show_only_to_their_seat():
    scene = Scene()
    probe = scene.ship(TEAL, "probe", "H0")
    scene.hand(TEAL, "hubris", "hubris")
    scene.face_down("R0", "xetar", TEAL)
    scene.start(step="movement")
    scene.hop(probe, "L0")
    assert block(scene, TEAL, "ships") == {(0, 0, place(scene, "L0")): 1}
    assert block(scene, ROSE, "ships") == {(3, 0, place(scene, "H0")): 1}
    assert block(scene, TEAL, "hands") == {(0, card(scene, "hubris")): 2}
    assert block(scene, TEAL, "yield")[place(scene, "R0"),] == 3 / FUEL
    assert not block(scene, ROSE, "hands")
    assert not block(scene, ROSE, "sector_card")


def test_it_shows_a_battle_and_the_card_that_may_be_answered():
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel")
    scene.ship(TEAL, "probe", "L1")
    scene.hand(TEAL, "changing_fate")
    scene.onlooker()
    scene.dice(2, 4)
    scene.start_battle("L1").pass_to("post")
    scene.declare(TEAL, "changing_fate")
    assert block(scene, AMBER, "battle_at") == {(place(scene, "L1"),): 1}
    assert [block(scene, AMBER, f"{role}_sums")[0,] * FIREPOWER for role in ("attacker", "defender")] == [5, 6]
    assert block(scene, AMBER, "newest_card") == {(card(scene, "changing_fate"),): 1}
    assert block(scene, AMBER, "newest_player") == {(2,): 1}


def test_every_kind_of_question_has_a_place():
    own = (kind for kind in family(Question) if kind.__module__.startswith("starhall.games.stelcon"))
    assert {kind for kind in own if kind.actions} == set(QUESTIONS)


@pytest.mark.parametrize(
    ("players", "options"), [(2, {"neutral_boards": True, "round_limit": 8}), (6, {"victory_points": True})]
)
def test_its_shape_is_the_same_for_every_viewer_from_set_up_to_the_end(players, options):
    game, bot = starhall.new_game("stelcon", players, 3, **{"round_limit": 2} | options), starhall.bot("random", seed=3)
    viewers, shapes, turn = (*game.seats, None), set(), 0
    while True:
        for viewer in viewers if game.result else (viewers[turn % len(viewers)], game.waiting[0]):
            features = features_of(game.view(viewer))
            shapes.add(tuple((name, it.shape) for name, it in features.blocks.items()))
            assert all(-2 <= value <= 6 for value in features.cells.values())
        if game.result:
            break
        game.apply(game.waiting[0], bot.choose(game.view(game.waiting[0])))
        turn += 1
    assert len(shapes) == 1
