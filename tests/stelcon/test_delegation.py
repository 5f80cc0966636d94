"""Compulsory choices that a seat leaves to their defaults in other sides' turns."""

import pytest

from starhall.engine import Delegate
from starhall.games.stelcon import events
from tests.stelcon.scenes import AMBER, ROSE, TEAL, Scene


def attack(*dice):
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel")
    scene.dice(*dice)
    return scene


def fight(scene, seat, *orders):
    scene.start(step="operations").do(seat, *orders)
    scene.fight("L1")
    return scene


@pytest.mark.parametrize("enabled", [True, False])
def test_a_defender_may_leave_its_casualty_to_the_weakest_ship_and_take_that_back(enabled):
    scene = attack(6, 1)
    scene.ship(TEAL, "flagship", "L1")
    scene.ship(ROSE, "cruiser", "L1")
    scene.ship(ROSE, "probe", "L1")
    fight(scene, ROSE, Delegate("casualties"), Delegate("casualties", enabled))
    expected = ("operations", "salvage_yard") if enabled else ("choosing_casualty", None)
    assert (scene.asked, scene.docked(ROSE, "probe")) == expected


def test_the_active_seat_is_always_asked():
    scene = attack(1, 6)
    scene.ship(TEAL, "probe", "L1")
    scene.ship(TEAL, "corvette", "L1")
    assert fight(scene, TEAL, Delegate("casualties")).asked == "choosing_casualty"


def test_a_beaten_fleet_is_not_driven_at_ones_own_homeworld():
    scene = attack(1, 6)
    scene.ship(TEAL, "probe", "L1")
    scene.ship(TEAL, "corvette", "L1")
    fight(scene, ROSE, Delegate("retreats")).do(TEAL, {"kind": "lose_ship", "ship": "teal-probe"})
    assert [event.at for event in scene.heard(events.BattleBegan)][:2] == ["L1", "T1"]


def test_warriors_fate_is_paid_with_mods_where_it_can_be():
    scene = attack(1, 6)
    scene.ship(TEAL, "probe", "L1")
    ship = scene.ship(ROSE, "flagship", "L1", "gun", "engine")
    scene.hand(ROSE, "warriors_fate")
    fight(scene, ROSE, Delegate("payments")).pass_to("post")
    scene.play(ROSE, "warriors_fate")
    assert scene.mods_on(ship) == ["disabled engine", "disabled gun"]


def test_an_infiltrator_finds_its_own_next_ship():
    scene = attack(6, 1)
    ship = scene.ship(TEAL, "flagship", "L1")
    scene.attach(scene.ship(ROSE, "probe", "L1"), "infiltrator_crew", owner=AMBER)
    assert fight(scene, AMBER, Delegate("crews")).cards_on(ship) == ["infiltrator_crew"]


def test_a_lone_squad_is_sent_far_from_ones_own_homeworld():
    scene = Scene()
    scene.sector("T1", ROSE, "kestrel")
    for at in ("R1", "R2"):
        scene.sectors(TEAL, at)
        scene.attach(at, "trading_outpost")
    scene.ship(TEAL, "probe", "T1", "squad")
    scene.dice(1, 6)
    scene.start(step="operations").do(ROSE, Delegate("retreats"))
    scene.fight("T1")
    assert scene.craft_at("R2") == ["squad"]
