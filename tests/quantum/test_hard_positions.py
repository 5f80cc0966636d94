"""Blunders that `hard` once made."""

import pytest

import starhall
from starhall.games.quantum import orders
from starhall.games.quantum.reckoning.forecast import forecast
from starhall.games.quantum.state import Foreign
from tests.quantum.scenes import FAR, GUARD, KRELL, ROSE, SOL, TEAL, Scene
from tests.quantum.test_bot_positions import NEARBY, OUTPOST, know, of, power


def sheet(scene, name="hard"):
    """The bot's sheet, which is left in the draft."""
    scene.do(rewrite := starhall.bot(name, seed=1).choose(scene.view()))
    assert not forecast(scene.view()).skipped
    return rewrite.lines


def test_it_does_not_sue_for_peace_in_the_sheet_that_declares_war():
    lines = sheet(know(power("nonaggression", cruisers=1, year=29), cruisers=20))

    assert orders.War(KRELL) in lines
    assert orders.Propose(KRELL, "peace") not in lines


@pytest.mark.parametrize("under_way", [True, False])
def test_when_outgunned_it_sues_for_peace_unless_that_would_strand_an_invasion(under_way):
    scene = know(power(cruisers=1, regiments=0), cruisers=20)
    if under_way:
        scene.transport(TEAL, SOL, "Spear", regiment=12)
        scene.arrange(lambda ref: orders.Move("Spear", OUTPOST).perform(ref.desks[TEAL]))

    assert (orders.Propose(KRELL, "peace") in sheet(scene)) != under_way


@pytest.mark.parametrize(("cruisers", "years_ago", "sails"), [(0, 10, False), (0, 1, True), (12, 10, True)])
def test_troops_sail_for_a_homeworld_only_with_warships_or_fresh_news_of_an_empty_orbit(cruisers, years_ago, sails):
    scene = know(power(cruisers=cruisers, regiments=60), cruisers=4, worlds=()).population(ROSE, OUTPOST, "homeworld")
    scene.edit(foreign={OUTPOST: Foreign(KRELL, "homeworld", (25 - years_ago) * 360 - 1)})

    assert bool(of(sheet(scene), orders.Lift)) == sails


def last_years(year):
    scene = Scene(end_year=25).at_year(year).tech(fusion=3).chart(TEAL, *NEARBY).war()
    return know(scene.fleet(TEAL, SOL, "Navy", GUARD, orbit=True), cruisers=8).edit(reserve=2000)


@pytest.mark.parametrize(("year", "built"), [(23, True), (24, False)])
def test_it_lays_down_no_cruiser_that_cannot_sail_before_the_end(year, built):
    assert any(it.design == "Cruiser" for it in of(sheet(last_years(year)), orders.Build)) == built


def test_it_saves_nothing_in_the_last_year():
    scene = Scene(end_year=25).at_year(25).tech(fusion=3).chart(TEAL, *NEARBY)
    for at in NEARBY[:12]:
        scene.population(TEAL, at)
    sheet(scene)

    assert forecast(scene.view()).accounts.kept < scene.game.components.prices.colony


@pytest.mark.parametrize("name", ["easy", "normal", "hard"])
def test_a_race_whose_homeworld_a_game_master_took_before_play_still_writes_a_sheet(name):
    scene = Scene(fresh=True).population(TEAL, FAR)
    scene.edit(populations={FAR: scene.race().populations[FAR]})

    assert orders.FirstYear() in sheet(scene, name)
