"""The account and the panels give every choice that the map does."""

import re

import pytest

from starhall import IllegalAction
from starhall.games.quantum import orders
from tests.quantum.scenes import DEN, FAR, GUARD, ROSE, SCOUT, SOL, SPECTATOR, TEAL, Scene
from tests.quantum.test_screen import reading, sheet


@pytest.mark.parametrize("typed", ["7/5", " 007 / 05 ", "7 5", "7,5", "the pit", "THE PIT "])
def test_a_fleet_is_sent_to_a_system_as_it_is_typed(typed):
    scene = Scene().fleet(TEAL, SOL, "Cook", SCOUT).do(orders.Name(FAR, "The Pit"))
    reader = reading(scene)
    reader.do(kind="open", fleet="Cook")

    reader.do(kind="locate", value=typed)

    assert sheet(scene)[-1] == "explore Cook 7/5"


@pytest.mark.parametrize("typed", ["", "33/1", "7", "1/2/3", "Krell Prime", "9" * 5000])
def test_an_unknown_system_is_refused_with_the_way_to_name_one(typed):
    with pytest.raises(IllegalAction, match="column and row"):
        reading(Scene()).do(kind="locate", value=typed)


def test_the_nearest_destinations_are_listed_but_not_one_that_another_scout_has():
    scene = Scene().fleet(TEAL, SOL, "Cook", SCOUT).fleet(TEAL, SOL, "Ross", SCOUT)
    reader = reading(scene)
    reader.do(kind="open", fleet="Cook")
    reader.click("4/5 day 90")
    reader.do(kind="open", fleet="Ross")

    assert sheet(scene) == ["explore Cook 4/5"]
    assert "Unsurveyed 5/4 day 90 5/6 day 90 6/5 day 90 3/5 day 90" in reader.text


def test_waypoints_and_a_spys_target_are_typed():
    scene = Scene().relate("none").chart(TEAL, FAR).fleet(TEAL, SOL, "Cook", SCOUT)
    reader = reading(scene)
    reader.do(kind="open", fleet="Cook")
    for label, square in (("Choose the route", "7/7"), ("Add from the map", FAR)):
        reader.click(label)
        assert reader.draw().chrome.count('id="locator"') == 1
        reader.do(kind="locate", value=square)
    reader.click("Add to my orders")
    reader.click("Races")
    reader.click("Steal charts")
    reader.do(kind="locate", value=DEN)
    reader.click("Add to my orders")

    assert sheet(scene) == ["move Cook to 7/7 via 7/5", "spy Krell navigation 20/20"]


def test_the_account_puts_danger_first_opens_any_system_and_outlasts_the_year():
    scene = Scene().war().fleet(ROSE, SOL, "Raid", GUARD, orbit=True).fleet(TEAL, FAR, "Cook", SCOUT)
    reader = reading(scene.population(ROSE, "5/3", "dome").population(TEAL, "9/5", "dome"))
    reader.click("In words")
    reader.log = scene.year().log

    assert re.search(
        r"Most urgent Terrans Prime \(5/5\) : An enemy controls the system.*1 ship of the enemy.*Money .*Scouts Cook :",
        reader.text,
    )
    reader.do(kind="locate", value="9/9")
    assert "9/9 Not surveyed" in reader.text


def test_a_spectator_is_told_why_the_map_is_dark_until_the_game_ends():
    scene = Scene(end_year=1)
    reader = reading(scene, SPECTATOR)
    assert "The galaxy is dark to onlookers" in reader.text
    reader.click("In words")
    assert "The map : Every world, ship and chart is some race" in reader.text
    reader.log = scene.year().log

    assert "dark" not in reader.text
    assert "system-5-5" in reader.draw().overlay["systems"]
