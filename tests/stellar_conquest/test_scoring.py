"""2.5: how to win. Scorpii has a Terran planet, worth 3, and a sub-Terran one, worth 1."""

import pytest

from tests.stellar_conquest.battles import INNER, OUTER
from tests.stellar_conquest.scenes import AMBER, BARNARD, HAMAL, ROSE, SCORPII, TEAL, Scene


def last_move():
    """Only violet has yet to move on turn 44, and she has nothing."""
    scene = Scene(players=4, turn=44)
    scene.card(SCORPII)
    return scene


def scores(scene):
    return {seat: score for seat, score in scene.start("violet").finish().scores.items() if score}


@pytest.mark.parametrize(("card", "points"), [(25, 3), (58, 1), (31, 0), (35, 0)])
def test_what_each_kind_of_planet_is_worth(card, points):
    """2.5.1 and 2.5.3."""
    scene = last_move()
    scene.card(HAMAL, card)
    scene.colony(TEAL, HAMAL, 1)
    assert scores(scene).get(TEAL, 0) == points


def test_a_colony_scores_under_enemy_ships_which_take_the_empty_planet():
    """2.5.2a, c and d, and SC-48."""
    scene = last_move()
    scene.colony(TEAL, INNER, 1)
    scene.ships(ROSE, SCORPII, scout=1)
    assert scores(scene) == {TEAL: 3, ROSE: 1}


def test_a_conquered_colony_scores_for_the_conqueror_only():
    """2.5.2b and SC-48."""
    scene = last_move()
    scene.colony(TEAL, INNER, 1, people=ROSE)
    scene.colony(ROSE, OUTER, 1)
    scene.ships(TEAL, SCORPII, corvette=1)
    assert scores(scene) == {TEAL: 3, ROSE: 1}


@pytest.mark.parametrize("ship", ["scout", "transport", "corvette"])
def test_any_ship_holds_all_the_empty_planets_of_its_star(ship):
    """2.5.2c and SC-48."""
    scene = last_move()
    scene.ships(TEAL, SCORPII, **{ship: 1})
    scene.ships(ROSE, "AA18", death_star=1)
    assert scores(scene) == {TEAL: 4}


@pytest.mark.parametrize("ships", [0, 1])
def test_a_colony_holds_its_empty_neighbours_and_no_planet_scores_twice(ships):
    """2.5.2d and SC-48."""
    scene = last_move()
    scene.colony(TEAL, OUTER, 1)
    scene.ships(TEAL, SCORPII, scout=ships)
    assert scores(scene) == {TEAL: 4}


def test_two_neighbours_both_miss_an_empty_planet():
    """SC-48."""
    scene = last_move()
    terran, minimal, barren = scene.card(HAMAL, 12)
    scene.colony(TEAL, minimal, 1)
    scene.colony(ROSE, barren, 1)
    assert scores(scene) == {}
    assert [held.by for held in scene.view().records.holdings if held.planet.id == terran] == ["disputed"]


def test_two_players_with_ships_there_both_miss_it_too():
    scene = last_move()
    scene.ships(TEAL, SCORPII, scout=1)
    scene.ships(ROSE, SCORPII, transport=1)
    assert scores(scene) == {}


def test_a_star_first_reached_on_the_last_turn_counts():
    scene = Scene(turn=44)
    scene.card(SCORPII)
    scene.ships(ROSE, "AA18", scout=1, destination=SCORPII)
    scene.dice(2)
    result = scene.start().finish()
    assert (result.winners, result.scores) == ((ROSE,), {TEAL: 0, ROSE: 4})


def test_players_level_on_the_highest_score_share_the_win():
    """SC-49."""
    scene = last_move()
    scene.colony(TEAL, INNER, 80)
    scene.colony(ROSE, OUTER, 1)
    scene.colony(AMBER, BARNARD, 1)
    assert scene.start("violet").finish().winners == (TEAL, AMBER)
