import pytest
from msgspec.structs import replace
from starhall_lodestar import RULES

import starhall
from starhall.lab import conformance


@pytest.mark.parametrize(("players", "options"), conformance.variants(RULES))
def test_it_conforms(players, options):
    assert conformance.play_defaults(RULES, players, options, seed=1).events["game_ended"] == 1
    assert conformance.play_at_random(RULES, players, options, seed=1, scrutiny=1).events["game_ended"] == 1


def test_only_a_prospector_learns_the_ore():
    game = starhall.new_game("lodestar", 2, seed=1)
    game.apply("teal", {"kind": "prospect", "star": "Vega"})
    twin = game.clone()
    twin.world = replace(game.world, ore={"Vega": game.world.ore["Vega"] + 1})
    assert [twin.view(seat) == game.view(seat) for seat in ("teal", "rose", None)] == [False, True, True]
