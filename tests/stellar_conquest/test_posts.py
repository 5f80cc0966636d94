"""3.6: command posts and range."""

import pytest

from starhall.games.stellar_conquest.events import PostLifted, PostPlaced
from starhall.games.stellar_conquest.rules.navigation import voyage
from starhall.games.stellar_conquest.rules.posts import LiftPost, PlacePost
from starhall.games.stellar_conquest.rules.production import Build, Emigrate, OrderPost, RecallPost
from tests.stellar_conquest.scenes import ALTAIR, BARNARD, CANIS, CYGNI, HAMAL, INDI, ROSE, SCORPII, TEAL, Scene

EDGE = "AA16"  # 8 from teal's off-map post. Hamal, next to it, is 9.


def at_the_edge(ship="corvette", **options):
    scene = Scene(**options)
    scene.ships(TEAL, EDGE, **{ship: 1}, destination=HAMAL)
    return scene


def may_go_on(scene):
    if "move" in scene.view(TEAL).decision.kinds:
        return scene.choices("move", origin=EDGE).admit([HAMAL]) == (HAMAL,)
    assert scene.refused(scene.moving(EDGE, HAMAL)) == "3.6.1"
    return False


@pytest.mark.parametrize("ship", ["scout", "transport", "corvette", "fighter", "death_star"])
def test_only_scouts_may_step_out_of_range(ship):
    """3.6.1, 3.6.6 and SC-11: the step is refused, and no ship is lost."""
    scene = at_the_edge(ship).start()
    assert may_go_on(scene) == (ship == "scout")
    assert scene.fleet(TEAL) == {ship: 1}


def test_unlimited_range_lifts_the_limit():
    """3.6.4."""
    scene = at_the_edge()
    scene.technologies(TEAL, "unlimited_range")
    assert may_go_on(scene.start())


def test_range_is_plain_distance_whatever_lies_between():
    """SC-11: the post is at Cygni, behind a cloud and an enemy fleet."""
    scene = at_the_edge()
    scene.colony(TEAL, CYGNI, 1)
    scene.posts(TEAL, CYGNI)
    scene.ships(ROSE, ALTAIR, death_star=1)
    assert may_go_on(scene.start())


def test_range_is_tested_on_every_hex_entered():
    """SC-11: the path ends in range, but leaves it on the way."""
    scene = at_the_edge()
    scene.technologies(TEAL, "unlimited_communications")
    scene.start()
    assert scene.refused(scene.moving(EDGE, HAMAL, "BB15")) == "3.6.1"
    scene.move(EDGE, "BB15")


def test_a_destination_out_of_range_is_legal_and_the_stall_is_foreseen():
    """SC-11."""
    scene = Scene()
    scene.ships(TEAL, SCORPII, corvette=1)
    scene.start().send(SCORPII, HAMAL)
    view = scene.view(TEAL)
    assert voyage(view, view.me.groups, HAMAL).stalls
    assert not voyage(view, view.me.groups, BARNARD).stalls
    scene.skip_to(TEAL, turn=9)
    assert scene.fleet(TEAL, EDGE) == {"corvette": 1}


def test_the_off_map_post_serves_its_own_player_whatever_other_posts_he_has():
    """SC-12: Canis is just in range for rose, who enters at A1, and G6 is not."""
    scene = Scene()
    scene.colony(ROSE, SCORPII, 1)
    scene.posts(ROSE, SCORPII)
    for seat in (TEAL, ROSE):
        scene.technologies(seat, "unlimited_communications")
        scene.ships(seat, "G4", corvette=1)
    scene.start()
    assert scene.refused(scene.moving("G4", "F3")) == "3.6.1"
    scene.skip_to(ROSE)
    assert scene.refused(scene.moving("G4", CANIS, "G6")) == "3.6.1"
    scene.move("G4", CANIS)


def test_a_stranded_ship_survives_and_may_only_come_closer():
    """SC-13, with the post lifted."""
    scene = Scene()
    scene.technologies(TEAL, "unlimited_communications")
    scene.colony(TEAL, SCORPII, 1)
    scene.posts(TEAL, SCORPII)
    scene.ships(TEAL, "AA13", corvette=1)
    scene.start().do(LiftPost(SCORPII))
    scene.skip_to(TEAL)
    assert scene.fleet(TEAL, "AA13") == {"corvette": 1}
    assert scene.refused(scene.moving("AA13", "AA12")) == "3.6.1"
    assert scene.refused(scene.moving("AA13", "BB12")) == "3.6.1"  # No farther, but no closer.
    assert scene.refused(scene.moving("AA13", "AA14", "Z14")) == "3.6.1"
    scene.move("AA13", "AA14", HAMAL)


def test_a_ship_built_out_of_range_survives():
    """SC-13."""
    scene = Scene()
    planet = scene.colony(TEAL, INDI, 10)
    scene.start_production().produce(teal=[Build(planet, "corvette")])
    scene.skip_to(TEAL)
    assert scene.fleet(TEAL, INDI) == {"corvette": 1}


def test_a_post_needs_a_free_colony_of_the_players_own_people():
    """3.6.2 and SC-14."""
    scene = at_the_edge()
    scene.colony(TEAL, SCORPII, 1)
    scene.colony(TEAL, BARNARD, 9, people=ROSE)
    scene.ships(TEAL, BARNARD, corvette=1)
    scene.start()
    assert scene.refused(PlacePost(BARNARD)) == scene.refused(PlacePost(HAMAL)) == "SC-14"
    assert scene.refused(LiftPost(SCORPII)) == "3.6.3"
    assert scene.refused(scene.moving(EDGE, HAMAL)) == "3.6.1"
    scene.do(PlacePost(SCORPII))
    assert scene.refused(PlacePost(SCORPII)) == "3.6.2"
    assert may_go_on(scene)


def test_every_change_of_a_post_is_public_even_if_reversed_at_once():
    """SC-14."""
    scene = at_the_edge()
    scene.colony(TEAL, SCORPII, 1)
    scene.start().do(PlacePost(SCORPII))
    scene.move(EDGE, HAMAL)
    scene.do(LiftPost(SCORPII))
    assert scene.heard(None, PostPlaced | PostLifted) == [PostPlaced(TEAL, SCORPII), PostLifted(TEAL, SCORPII)]
    assert [(report.hex, report.seat) for report in scene.view(ROSE).notes.colonies] == [(SCORPII, TEAL)]


def test_posts_change_at_any_pause_of_ones_own_turn_but_not_of_a_rivals():
    """SC-14."""
    scene = Scene()
    scene.colony(TEAL, BARNARD, 1)
    scene.colony(ROSE, HAMAL, 1)
    for seat in (TEAL, ROSE):
        scene.ships(seat, SCORPII, corvette=2)
    scene.dice(6, 6, 6, 6)
    scene.start().end_movement()
    assert scene.asked == (TEAL, "targets")
    scene.do(PlacePost(BARNARD), scene.view(TEAL).decision.default)
    assert scene.refused(PlacePost(HAMAL), ROSE) == "3.1.2"
    scene.do(scene.view(ROSE).decision.default, LiftPost(BARNARD))
    assert scene.heard(None, PostPlaced | PostLifted) == [PostPlaced(TEAL, BARNARD), PostLifted(TEAL, BARNARD)]


def test_posts_change_with_production_orders_at_no_cost():
    """SC-14."""
    scene = Scene()
    scene.colony(TEAL, SCORPII, 1)
    scene.colony(TEAL, BARNARD, 1)
    scene.posts(TEAL, BARNARD)
    scene.start_production().produce(teal=[RecallPost(BARNARD), OrderPost(SCORPII)])
    assert scene.view().footprints[TEAL].posts == (SCORPII,)
    assert [ledger.unspent for ledger in scene.me(TEAL).last_production] == [1, 1]


def test_under_siege_a_post_stays_but_is_useless_and_none_can_be_placed():
    """4.3.2, SC-13 and SC-14."""
    scene = at_the_edge()
    for star in (SCORPII, BARNARD):
        scene.colony(TEAL, star, 1)
        scene.ships(ROSE, star, corvette=1)
    scene.posts(TEAL, SCORPII)
    scene.start()
    assert scene.view().footprints[TEAL].posts == (SCORPII,)
    assert not may_go_on(scene)
    assert scene.refused(PlacePost(BARNARD)) == "4.3.2"


def test_a_post_goes_with_the_last_colony_in_its_hex():
    """3.6.3 and SC-14."""
    scene = Scene()
    inner, outer = (scene.colony(ROSE, planet, 1) for planet in scene.card(SCORPII))
    scene.posts(ROSE, SCORPII)
    scene.ships(TEAL, SCORPII, corvette=1)
    scene.start().end_movement()
    scene.attack(inner)
    assert scene.view().footprints[ROSE].posts == (SCORPII,)
    scene.attack(outer)
    assert scene.view().footprints[ROSE].posts == ()


def test_a_post_goes_at_once_though_another_players_colony_there_fights_on():
    scene = Scene(players=3)
    inner, outer = scene.card(SCORPII)
    scene.colony(ROSE, inner, 1)
    scene.colony("amber", outer, 1, missile_base=2)
    scene.posts(ROSE, SCORPII)
    scene.ships(TEAL, SCORPII, corvette=1)
    scene.start().end_movement()
    scene.attack(SCORPII)
    assert scene.asked == (TEAL, "targets")
    assert scene.view().footprints[ROSE].posts == ()


def test_a_post_goes_when_its_colony_is_abandoned():
    """3.6.3."""
    scene = Scene()
    planet = scene.colony(TEAL, SCORPII, 2)
    scene.posts(TEAL, SCORPII)
    scene.start_production().produce(teal=[Emigrate(planet, 2)])
    assert scene.heard(None, PostLifted) == [PostLifted(TEAL, SCORPII)]


def test_there_are_ten_posts_and_each_can_be_used_again():
    """3.6.5 and SC-4."""
    scene = at_the_edge()
    *ten, another = list(scene.board.stars)[:11]
    for star in (*ten, another):
        scene.colony(TEAL, star, 1)
    scene.start().do(*map(PlacePost, ten))
    assert scene.refused(PlacePost(another)) == "3.6.5"
    scene.do(LiftPost(ten[0]), PlacePost(another))
    assert scene.me(TEAL).posts == (*ten[1:], another)


@pytest.mark.parametrize("option", ["no_command_posts", "tournament"])
@pytest.mark.parametrize("colony", ["free", "none", "besieged", "conquered"])
def test_without_posts_range_runs_from_every_colony_that_could_hold_one(option, colony):
    """SC-51c."""
    scene = at_the_edge(**{option: True})
    if colony != "none":
        scene.colony(TEAL, SCORPII, 1, people=ROSE if colony == "conquered" else TEAL)
    if colony in ("besieged", "conquered"):
        scene.ships(ROSE if colony == "besieged" else TEAL, SCORPII, corvette=1, held=True)
    scene.start()
    assert may_go_on(scene) == (colony == "free")
    assert scene.refused(PlacePost(SCORPII)) == "SC-51"
