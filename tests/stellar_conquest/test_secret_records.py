"""The Secrets table in twin worlds: spending, technologies and the score."""

import pytest

from starhall.engine import Delegate, Undo
from starhall.games.stellar_conquest.rules.accounts import FLEET
from starhall.games.stellar_conquest.rules.movement import EndMovement
from starhall.games.stellar_conquest.rules.production import Build, Emigrate, OrderPost, Research
from starhall.games.stellar_conquest.rules.withdrawal import PickHex, Stay
from tests.stellar_conquest.battles import INNER
from tests.stellar_conquest.scenes import (
    AMBER,
    HAMAL,
    ROSE,
    SCORPII,
    SPECTATOR,
    TEAL,
    Scene,
)
from tests.stellar_conquest.secrecy import (
    EVERYONE,
    PROBES,
    Twins,
    play_to,
    table,
    twins_of,
    visit,
)

# Bonus spending, production orders, IP, research, technologies.


@pytest.mark.parametrize(
    ("orders", "shows"),
    [
        ([Build(FLEET, "scout", 2), Build(FLEET, "corvette", 2)], False),
        ([Research(FLEET, "controlled_environment", 25)], False),
        ([Research(FLEET, "speed_4", 25)], False),
        ([Research(FLEET, "speed_3", 15)], True),
    ],
    ids=["ships", "a technology", "a part payment", "speed"],
)
def test_bonus_spending_shows_only_in_what_ships_then_do(orders, shows):
    twins = Twins(Scene.opening(3), Scene.opening(3), PROBES)
    twins.scenes[1].do(*orders)
    for scene in twins:
        scene.produce()
        scene.send("FF20", SCORPII)
    twins.assert_known_to(TEAL)
    play_to(twins, ROSE)
    twins.assert_known_to(*(EVERYONE if shows else [TEAL]))


@pytest.mark.parametrize(
    "orders",
    [
        [Emigrate(INNER, 9, 3), Build(INNER, "corvette", 2)],
        [Research(INNER, "missile_base", 25), Build(INNER, "missile_base", 2)],
        [OrderPost(SCORPII), Undo(), Research(INNER, "fighter_ship", 30)],
    ],
    ids=["ships", "defences", "research"],
)
def test_production_orders_are_never_announced(orders):
    def arrange():
        scene = table(turn=40)
        scene.colony(TEAL, INNER, 40)
        scene.ships(TEAL, SCORPII, scout=1)
        return scene

    twins = Twins(arrange().start_production(), arrange().start_production(), PROBES)
    twins.scenes[1].do(*orders)
    for scene in twins:
        scene.produce()
    play_to(twins, AMBER, turn=44)
    twins.assert_known_to(TEAL)
    for scene in twins:
        scene.finish()
    twins.assert_known_to_all()


def test_a_second_shot_is_the_first_sign_of_improved_weaponry():
    def arrange(technologies):
        scene = table()
        scene.technologies(TEAL, *technologies)
        scene.ships(TEAL, SCORPII, corvette=1)
        scene.ships(ROSE, SCORPII, scout=2)
        scene.dice(1, 6, 6)
        return scene

    twins = twins_of(arrange, [], ["improved_weaponry"])
    for scene in twins:
        scene.end_movement()
        scene.aim(corvette=["rose-scout-1"])
    twins.assert_known_to(TEAL)
    for scene in twins:
        scene.do(Stay(), Stay())
    twins.assert_known_to_all()


@pytest.mark.parametrize("secret", ["unlimited range", "a colony for a post"])
def test_being_asked_about_posts_does_not_betray_whether_ships_can_be_saved(secret):
    """SC-25."""

    def arrange(safe):
        scene = table()
        scene.explored(TEAL, SCORPII, HAMAL)
        if safe and secret == "unlimited range":
            scene.technologies(TEAL, "unlimited_range")
        elif safe:
            scene.colony(TEAL, SCORPII, 1)
        scene.ships(TEAL, HAMAL, transport=1)
        scene.ships(ROSE, HAMAL, scout=1)
        return scene

    twins = twins_of(arrange, False, True)
    for scene in twins:
        scene.end_movement()
        scene.do(PickHex("AA14"))
    twins.assert_known_to(TEAL)
    for scene in twins:
        scene.apply(TEAL, Delegate("posts"))
    twins.assert_known_to_all()


@pytest.mark.parametrize(("factories", "shows"), [(0, False), (10, False), (15, True)])
def test_a_conqueror_learns_the_owners_industry_only_from_the_factories_that_work(factories, shows):
    """SC-32."""

    def arrange(industry):
        scene = table(turn=8)
        scene.technologies(TEAL, industry)
        scene.colony(TEAL, INNER, 10, factories=factories)
        scene.ships(ROSE, "AA18", corvette=1)
        return scene

    twins = twins_of(arrange, "industrial_technology", "robotic_industry")
    play_to(twins, ROSE)
    visit(twins, attack=True)
    play_to(twins, AMBER, turn=12)
    twins.assert_known_to(TEAL)
    play_to(twins, ROSE, turn=13)
    twins.assert_known_to(*([TEAL, ROSE] if shows else [TEAL]))


# Score.


def test_the_score_and_all_records_open_only_after_turn_44():
    def arrange(planet):
        scene = table(turn=44)
        scene.explored(TEAL, SCORPII, HAMAL)
        scene.colony(TEAL, planet, 5)
        return scene

    twins = twins_of(arrange, INNER, "AA15/2")
    play_to(twins, AMBER)
    assert all(scene.view(TEAL).result is scene.view(TEAL).records is None for scene in twins)
    twins.assert_known_to(TEAL)
    for scene in twins:
        scene.do(EndMovement())
    assert [scene.view(SPECTATOR).result.scores[TEAL] for scene in twins] == [4, 2]
    assert [scene.view(SPECTATOR).records.empires[TEAL] for scene in twins] == [scene.me(TEAL) for scene in twins]
    twins.assert_known_to_all()
