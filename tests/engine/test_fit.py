"""Option values that only some numbers of players can use."""

from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from starhall.engine import BadSetup, Game
from starhall.engine.hexes import Axial
from starhall.lab.conformance import mixed_variant, variants
from tests.engine.toys import ledger


class Options(Struct, frozen=True):
    land: Annotated[Literal["near", "far"], Meta(title="Land", extra_json_schema={"value_players": {"far": [3]}})] = (
        "near"
    )
    era: Annotated[Literal[1, 2], Meta(title="Era", extra_json_schema={"value_players": {"2": [2]}})] = 1


class Choosy(type(ledger.RULES)):
    options_type = Options


def test_a_value_is_refused_to_the_wrong_number_of_players():
    assert Game.start(Choosy(), 3, 1, {"land": "far"}).options.land == "far"
    with pytest.raises(BadSetup, match="Land far is for 3 players, not 2"):
        Game.start(Choosy(), 2, 1, {"land": "far"})
    with pytest.raises(BadSetup, match="Era 2 is for 2 players, not 3"):
        Game.start(Choosy(), 3, 1, {"era": "2"})


def test_the_suite_leaves_out_what_does_not_fit():
    assert variants(Choosy()) == [(2, {}), (2, {"era": 2}), (3, {}), (3, {"land": "far"})]


def test_a_game_may_name_its_own_variants(monkeypatch):
    monkeypatch.setattr(Choosy, "variants", lambda self: [(3, {"land": "far"})])
    assert variants(Choosy()) == [(3, {"land": "far"})]


def test_mixed_variants_reach_every_combination_that_fits():
    drawn = {(players, *options.values()) for players, options in (mixed_variant(Choosy(), seed) for seed in range(40))}
    assert drawn == {(2, "near", 1), (2, "near", 2), (3, "near", 1), (3, "far", 1)}


def test_the_hexes_within_a_radius():
    centre = Axial(2, -5)
    assert set(centre.within(1)) == {centre, *centre.neighbours()}
    assert sorted(map(centre.distance, set(centre.within(3)))) == [0] + [1] * 6 + [2] * 12 + [3] * 18
