"""What is done only to save time gives the same answers as the plain way."""

from itertools import takewhile
from random import Random

import msgspec
import pytest

import starhall
from starhall.games.quantum import orders
from starhall.games.quantum.galaxy import Galaxy, xy
from starhall.games.quantum.regions import regions_of
from tests.quantum.scenes import new_game


@pytest.mark.parametrize("galaxy", [Galaxy(12, 12), Galaxy(13, 17)])
def test_regions_and_distances_wrap_as_the_map_does(galaxy):
    regions, random = regions_of(galaxy), Random(1)
    for reach in range(9):
        origins = [*random.sample(galaxy.squares, 2), "1/1", galaxy.squares[-1]][reach % 4 :]
        nearest = {at: min(sum(map(abs, galaxy.offset(at, it))) for it in origins) for at in galaxy.squares}

        assert galaxy.distances(origins) == nearest
        assert {at: min(galaxy.distance(at, it) for it in origins) for at in galaxy.squares} == nearest
        spread = regions.listed(regions.spread(regions.of(origins), reach))
        assert spread == sorted((at for at in nearest if nearest[at] <= reach), key=xy)


def test_a_line_leaves_alone_the_tables_that_it_shares_with_the_sheet_before():
    sharing, wanted = set(), {orders.Move, orders.Colonize, orders.Raise, orders.Lift, orders.SpyComms}
    for seed in takewhile(lambda _: not sharing >= wanted, range(1, 20)):
        game, bot = new_game(4, seed, galaxy=12, home_gap=2, end_year=9, quick_start=True), starhall.bot("random", seed)
        while game.result is None:
            view = game.view(game.waiting[0])
            action, before = bot.choose(view), msgspec.json.encode(view.draft.sheet)
            if isinstance(action, orders.Line) and action.changes(view.desk) is not None:
                sharing.add(type(action))
            game.apply(view.seat, action)
            assert msgspec.json.encode(view.draft.sheet) == before
    assert sharing >= wanted
