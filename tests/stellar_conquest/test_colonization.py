"""5.0: landing colonists."""

from starhall.games.stellar_conquest.events import Overcrowded
from starhall.games.stellar_conquest.rules.colonization import Land
from starhall.games.stellar_conquest.rules.production import Build, Emigrate, Research
from tests.stellar_conquest.battles import INNER, OUTER
from tests.stellar_conquest.scenes import BARNARD, ROSE, SCORPII, TEAL, Scene

WITH_A_BARREN_PLANET = 37  # Barren for 20 on the inner orbit, Terran for 60 on the outer.


def in_orbit(transports, card=24, turn=5):
    scene = Scene(turn=turn)
    scene.card(SCORPII, card)
    scene.explored(TEAL, SCORPII)
    scene.ships(TEAL, SCORPII, transport=transports)
    return scene


def populations(scene):
    return {planet: colony.population for planet, colony in scene.me(TEAL).colonies.items()}


def test_transports_found_or_join_colonies_and_leave_play():
    """5.1.1, 5.2.2, 5.2.6, and SC-36: an empty planet is a friendly one."""
    scene = in_orbit(10)
    scene.colony(TEAL, OUTER, 5)
    scene.start().end_movement()
    scene.land(INNER, 4)
    scene.land(OUTER, 3)
    assert populations(scene) == {INNER: 4, OUTER: 8}
    scene.finish()
    assert scene.fleet(TEAL) == {"transport": 3}


def test_a_landed_transport_goes_back_to_stock():
    """4.1.14 and 3.8.6."""
    scene = in_orbit(158, turn=4)
    scene.start().end_movement()
    scene.land(INNER, 20)
    scene.end_turn()
    assert scene.choices("emigrate", colony=INNER).high == 20


def test_a_transport_lands_only_at_its_own_star_and_never_on_an_enemy():
    scene = in_orbit(2)
    scene.colony(ROSE, INNER, 1)
    elsewhere = scene.colony(TEAL, BARNARD, 1)
    scene.start().end_movement()
    ships = scene.pick(SCORPII)
    assert scene.refused(Land(elsewhere, TEAL, ships)) == "5.1.2"
    assert (
        scene.refused(Land(INNER, TEAL, ships)) == scene.refused(Land(OUTER, TEAL, dict.fromkeys(ships, 3))) == "5.1.1"
    )
    scene.land(OUTER)
    assert populations(scene) == {elsewhere: 1, OUTER: 2}


def test_the_excess_dies_at_the_end_of_the_players_own_turn():
    """5.1.7 and SC-36."""
    scene = in_orbit(43)
    scene.ships(ROSE, "A1", scout=1)
    scene.start().end_movement()
    scene.land(OUTER)
    assert populations(scene) == {OUTER: 43}
    scene.end_turn()
    assert (scene.seat, populations(scene)) == (ROSE, {OUTER: 40})
    assert [event.millions for event in scene.heard(TEAL, Overcrowded)] == [3]


def test_a_colony_founded_on_the_fourth_turn_produces_after_it():
    """6.1.3 and SC-36."""
    scene = in_orbit(10, turn=4)
    scene.start().end_movement()
    scene.land(INNER)
    scene.end_turn()
    scene.produce(teal=[Research(INNER, "speed_3", 12)])
    assert (populations(scene), scene.me(TEAL).research) == ({INNER: 12}, {"speed_3": 12})


def test_every_landing_on_a_barren_planet_needs_a_transport_built_for_it():
    """5.1.3 and SC-37: owning the technology does not help older transports, even to reinforce."""
    scene = in_orbit(2, WITH_A_BARREN_PLANET)
    scene.technologies(TEAL, "controlled_environment")
    scene.ships(TEAL, SCORPII, transport=1, cet=True)
    scene.start().end_movement()
    old, new = ({group.id: group.count} for group in scene.me(TEAL).groups)
    assert scene.refused(Land(INNER, TEAL, old)) == "5.1.3"
    scene.do(Land(INNER, TEAL, new))
    assert scene.refused(Land(INNER, TEAL, old)) == "5.1.3"
    assert populations(scene) == {INNER: 1}


def test_all_transports_of_the_production_that_completes_controlled_environment_have_it():
    """SC-37: the colony that loads them gives its orders before the one that pays."""
    scene = in_orbit(1, WITH_A_BARREN_PLANET)
    scene.colony(TEAL, OUTER, 10)
    payer = scene.colony(TEAL, BARNARD, 25)
    scene.start_production().produce(teal=[Emigrate(OUTER, 2), Research(payer, "controlled_environment", 25)])
    scene.end_movement()
    assert list(scene.choices("land", planet=INNER, people=TEAL).limits.values()) == [2]


def test_moving_to_a_neighbouring_planet_takes_transports_that_cannot_come_back():
    """5.2.3 to 5.2.5, 6.4.7, and SC-38: not even once the colony that built them has been replaced."""
    scene = in_orbit(1)
    scene.colony(TEAL, INNER, 4)
    scene.start_production()
    assert scene.refused(Build(INNER, "transport")) == "5.2.3"
    scene.produce(teal=[Emigrate(INNER, 4)])
    assert scene.refused(Emigrate(INNER, 1)) == "turn"
    scene.end_movement()
    stranger, emigrants = ({group.id: group.count} for group in scene.me(TEAL).groups)
    assert scene.refused(Land(INNER, TEAL, emigrants)) == "6.4.7"
    scene.do(Land(INNER, TEAL, stranger))
    assert scene.refused(Land(INNER, TEAL, emigrants)) == "6.4.7"
    scene.do(Land(OUTER, TEAL, emigrants))
    assert populations(scene) == {INNER: 1, OUTER: 4}
