"""3.11: exploration, its risk, and examining ships that pass."""

import pytest

from starhall.games.stellar_conquest.events import (
    Discovered,
    Examined,
    Explored,
    LostExploring,
    RiskRolled,
    ShipsSighted,
)
from starhall.games.stellar_conquest.state import SeenColony
from starhall.games.stellar_conquest.view import Examine
from tests.stellar_conquest.scenes import AMBER, BARNARD, CANIS, HAMAL, ROSE, SCORPII, TEAL, Scene


def arriving(*dice, **ships):
    scene = Scene()
    scene.ships(TEAL, "AA18", destination=SCORPII, **ships)
    scene.dice(*dice)
    return scene


def test_exploring_and_its_risk_cannot_be_declined():
    """SC-15: ending the movement is all it takes."""
    scene = arriving(1, 2, scout=2).start()
    scene.move("AA18", SCORPII)
    assert not scene.heard(TEAL, Explored | RiskRolled)  # 3.11.1: not before all have moved.
    scene.end_movement()
    assert scene.heard(None, LostExploring | Explored) == [
        LostExploring(TEAL, SCORPII, {"scout": 1}),
        Explored(TEAL, SCORPII),
    ]


@pytest.mark.parametrize("ship", ["scout", "transport"])
@pytest.mark.parametrize("die", range(1, 7))
def test_an_unescorted_ship_is_lost_on_a_1_and_then_discovers_nothing(ship, die):
    """3.11.3."""
    scene = arriving(die, **{ship: 1})
    scene.start().end_movement()
    assert scene.fleet(TEAL) == ({} if die == 1 else {ship: 1})
    assert list(scene.me(TEAL).surveys) == ([] if die == 1 else [SCORPII])


@pytest.mark.parametrize("escort", ["corvette", "fighter", "death_star"])
def test_any_warship_removes_the_risk(escort):
    scene = arriving(1, 1, 1, scout=1, transport=1, **{escort: 1})
    scene.start().end_movement()
    assert scene.fleet(TEAL) == {"scout": 1, "transport": 1, escort: 1}
    assert not scene.heard(TEAL, RiskRolled)


@pytest.mark.parametrize(("dice", "equipped"), [((1, 5), False), ((5, 1), True)])
def test_each_ship_has_its_own_die(dice, equipped):
    """SC-17: the dice say which transport is lost, and nobody is asked."""
    scene = arriving(*dice, transport=1, cet=True)
    scene.ships(TEAL, "AA18", transport=1, destination=SCORPII)
    scene.start().end_movement()
    assert [group.cet for group in scene.me(TEAL).groups] == [equipped]
    assert scene.asked == (TEAL, "planets")


def test_a_star_is_safe_once_explored_but_only_for_its_explorer():
    """3.11.5 and 3.11.7: the second explorer runs the risk, and finds the same card."""
    scene = arriving(2, 1, 2, scout=1)
    scene.ships(ROSE, "AA14", scout=2, destination=SCORPII)
    scene.start().skip_to(TEAL)
    scene.end_movement()
    scene.skip_to(TEAL)
    assert len(scene.heard(TEAL, RiskRolled)) == 1

    scene.send(SCORPII, BARNARD)
    scene.skip_to_planets()
    assert scene.heard(ROSE, RiskRolled) == [RiskRolled(SCORPII, (1, 2))]
    assert scene.heard(ROSE, Discovered) == scene.heard(TEAL, Discovered)


def test_ships_do_not_explore_stars_that_they_pass():
    """3.11.9."""
    scene = Scene()
    scene.ships(TEAL, "AA16", scout=1, destination="AA9")
    scene.ships(TEAL, "FF20", scout=1)
    scene.dice(1)
    scene.start().end_movement()
    assert scene.fleet(TEAL, "AA14") == {"scout": 1}
    assert not scene.me(TEAL).surveys


def test_every_star_with_the_players_ships_is_explored_in_map_order_moved_or_not():
    """SC-16."""
    scene = Scene()
    for star in (BARNARD, CANIS, SCORPII):
        scene.ships(TEAL, star, scout=1)
    scene.ships(ROSE, HAMAL, scout=1)
    scene.dice(2, 3, 4)
    scene.start().end_movement()
    rolls = [RiskRolled(CANIS, (2,)), RiskRolled(SCORPII, (3,)), RiskRolled(BARNARD, (4,))]
    assert scene.heard(TEAL, RiskRolled) == rolls
    assert scene.heard(None, Explored) == [Explored(TEAL, star) for star in (CANIS, SCORPII, BARNARD)]


def test_nobody_explores_in_another_players_turn():
    """SC-16: rose's scout sees nothing of the star, even in a battle there."""
    scene = arriving(6, corvette=1)
    scene.ships(ROSE, SCORPII, scout=1)
    scene.start().skip_to_planets()
    assert list(scene.me(TEAL).surveys) == [SCORPII]
    assert not scene.me(ROSE).surveys


def test_each_star_draws_its_own_card_of_its_own_colour_and_only_when_explored():
    """3.11.4 and SC-16."""
    scene = Scene(turn=44)
    *stars, unvisited = scene.board.stars
    for star in stars:
        scene.ships(TEAL, star, corvette=1)
    scene.start().finish()
    cards, decks = scene.view().records.cards, scene.view().components.decks
    assert cards == {event.star: event.card for event in scene.heard(TEAL, Discovered)}
    assert len(set(cards.values())) == 53
    assert all(cards[star] in decks[scene.board.stars[star].colour] for star in stars)
    assert unvisited not in cards


def test_an_explorer_sees_enemy_ships_colonies_and_shields():
    """3.11.6."""
    scene = Scene(players=3)
    inner, outer = scene.card(SCORPII)
    scene.colony(ROSE, inner, 30, factories=9, missile_base=2, planet_shield=1)
    scene.colony(AMBER, outer, 4)
    scene.ships(ROSE, SCORPII, scout=2, transport=3)
    scene.ships(TEAL, SCORPII, corvette=1)
    scene.start().end_movement()
    seen = {inner: SeenColony(ROSE, ROSE, shield=True), outer: SeenColony(AMBER, AMBER)}
    assert scene.me(TEAL).surveys[SCORPII].colonies == seen
    assert scene.heard(TEAL, ShipsSighted) == [ShipsSighted(ROSE, SCORPII, {"scout": 2, "transport": 3})]


def passing_hamal(**options):
    scene = Scene(players=3, **options)
    scene.technologies(TEAL, "unlimited_range")
    scene.ships(TEAL, "AA16", scout=1, corvette=2, destination="AA9")
    scene.colony(ROSE, HAMAL, 5)
    return scene


@pytest.mark.parametrize(
    ("order", "post", "examined"),
    [
        (None, True, True),
        (None, False, False),
        ("with_post", True, True),
        ("with_post", False, False),
        ("always", False, True),
        ("never", True, False),
    ],
)
def test_a_standing_order_decides_whether_a_colony_examines_passing_ships(order, post, examined):
    """3.11.10 and SC-18. Nobody is prompted (SC-52), and the ships fly on."""
    scene = passing_hamal()
    scene.posts(ROSE, *[HAMAL] * post)
    scene.start()
    if order:
        scene.apply(ROSE, Examine(HAMAL, order))
    scene.end_movement()
    assert scene.heard(ROSE, ShipsSighted) == [ShipsSighted(TEAL, HAMAL, {"scout": 1, "corvette": 2})] * examined
    assert scene.heard(AMBER, Examined) == [Examined(ROSE, HAMAL, TEAL)] * examined
    assert [report.hex for report in scene.view().notes.colonies] == [HAMAL] * examined
    assert not scene.heard(AMBER, ShipsSighted)
    assert (scene.stacks(TEAL), scene.asked) == ({"AA14"}, (TEAL, "movement"))


def test_only_an_unconquered_colony_examines():
    """SC-18."""
    scene = Scene()
    scene.colony(ROSE, SCORPII, 5)
    scene.ships(TEAL, SCORPII, corvette=1)
    scene.ships(TEAL, "AA16", scout=1, destination=SCORPII)
    scene.start().apply(ROSE, Examine(SCORPII, "always"))
    scene.end_movement()
    scene.attack(SCORPII)
    scene.skip_to(TEAL, turn=7)
    assert scene.fleet(TEAL, SCORPII) == {"scout": 1, "corvette": 1}
    assert not scene.heard(None, Examined)
    assert scene.refused(Examine(SCORPII, "always"), TEAL) == scene.refused(Examine(SCORPII, "never"), ROSE) == "SC-18"


def test_a_lone_scout_does_not_blot_out_the_fleet_examined_before_it():
    scene = passing_hamal()
    scene.posts(ROSE, HAMAL)
    scene.start().move("AA16", HAMAL, "AA14", corvette=2)
    scene.end_movement()
    assert [sighting.ships for sighting in scene.view(ROSE).notes.fleets] == [{"scout": 1, "corvette": 2}]
