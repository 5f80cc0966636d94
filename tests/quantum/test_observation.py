"""A view as numbers."""

import math

import pytest

import starhall
from starhall.games.quantum import RULES
from starhall.games.quantum import orders as o
from starhall.games.quantum.observation import PLANES
from tests.quantum.scenes import FAR, GUARD, KRELL, ROSE, SOL, TEAL, Scene, new_game, observed


def cell(features, name, *index):
    block, offset = features.blocks[name], 0
    for place, length in zip(index, block.shape, strict=True):
        offset = offset * length + place
    return features.cells.get(block.start + offset, 0)


def test_the_map_shows_worlds_and_forces_from_the_home():
    scene = Scene().population(TEAL, FAR).fleet(TEAL, "4/7", "Own", GUARD, GUARD).troops(TEAL, FAR, regiment=8)
    own, theirs = observed(scene.view()), observed(scene.view(ROSE))
    expected = {("homeworld", 0, 0): 1, ("colony", 2, 0): 1, ("troops", 2, 0): 0.25, ("warships", 31, 2): 0.12}
    assert {it: cell(own, "map", PLANES.index(it[0]), *it[1:]) for it in expected} == pytest.approx(expected)
    assert [cell(theirs, "map", PLANES.index(it[0]), *it[1:]) for it in expected] == [1, 0, 0, 0]


def test_it_shows_money_technology_relations_and_the_draft():
    scene = Scene().edit(reserve=1500).tech(fusion=3).war()
    fusion = list(RULES.components.systems).index("fusion")
    before = observed(scene.view())
    assert [cell(before, "money", index) * 30_000 for index in (0, 2, 7)] == pytest.approx([1500, 2000, 0])
    assert (cell(before, "technology", fusion), cell(before, "contacts", 0, 0)) == (0.3, 1)
    assert (cell(before, "question", 0), cell(before, "research", fusion)) == (1, 0)
    after = observed(scene.do(o.Research("fusion"), o.Raise(SOL, "division"), o.Propose(KRELL, "peace")).view())
    assert cell(after, "money", 7) * 30_000 == pytest.approx(300)
    assert cell(after, "research", fusion) > 0
    assert cell(after, "lines", o.ORDERS.index(o.Raise)) == 0.1
    assert cell(after, "map", PLANES.index("recruits"), 0, 0) == 0.125


def test_every_viewer_has_the_same_shapes_from_the_start_to_the_end():
    game = new_game(3, galaxy=12, galaxy_height=14, home_gap=2, end_year=4, game_master=True)
    bot, shapes = starhall.bot("random", seed=1), set()
    while True:
        for viewer in (*game.seats, None):
            features = observed(game.view(viewer))
            shapes.add(tuple((name, block.shape) for name, block in features.blocks.items()))
            assert all(map(math.isfinite, features.cells.values()))
        if game.result:
            break
        game.apply(game.waiting[0], bot.choose(game.view(game.waiting[0])))
    assert len(shapes) == 1
    assert cell(observed(game.view(game.result.winners[0])), "seats", 0, 3) == 1
