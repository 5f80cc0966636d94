"""Blunders that `hard` once made."""

from starhall.games.stellar_conquest.events import ColonyFreed
from tests.stellar_conquest.scenes import HAMAL, ROSE, SCORPII, TEAL
from tests.stellar_conquest.test_bots_positions import TERRAN_60, homeland, play_through


def test_the_guard_of_a_conquest_waits_until_its_relief_has_come():
    scene, _ = homeland(13)
    scene.card(HAMAL, TERRAN_60)
    conquest = scene.colony(TEAL, HAMAL, 20, people=ROSE)
    scene.ships(TEAL, HAMAL, corvette=1)
    scene.ships(TEAL, "EE20", corvette=1, destination=HAMAL)
    scene.start(TEAL)
    play_through(scene, 13, "hard")

    assert not scene.heard(TEAL, ColonyFreed)
    assert conquest in scene.me(TEAL).colonies


def test_the_last_warship_does_not_leave_the_capital_to_explore_once_a_rival_has_settled_near():
    scene, _ = homeland(7, population=25)
    scene.colony(ROSE, "T12", 10)
    scene.posts(ROSE, "T12")
    scene.ships(TEAL, SCORPII, corvette=1)
    scene.start(TEAL)
    play_through(scene, 7, "hard")

    assert scene.fleet(TEAL, SCORPII) == {"corvette": 1}
