"""Design, building, repair, refit and research."""

import pytest

from starhall.games.quantum import RULES, events
from starhall.games.quantum import orders as o
from starhall.games.quantum.reckoning import ships
from tests.quantum.scenes import FAR, GUARD, KRELL, LANCER, ROSE, SCOUT, SOL, TEAL, TERRANS, Scene

CHARTS = RULES.components


def designed(hull, systems, **more):
    scene = Scene().tech(particle=1, abs=1, tractor=1, axial=1, laser=3, fusion=3, gravitic=1, reflective=1)
    return scene.do(o.DrawUp.of("Revenge", hull, systems, **more)).view().desk.race.designs["Revenge"]


def test_the_rulebooks_destroyer():
    systems = {"armor": 1, "ion": 1, "particle": 1}
    assert ships.listing(CHARTS, designed("DD", systems), "Revenge") == "Revenge DD - 11 Arm, Ion, Part Cost=400, M=30"
    extras = designed("DD", systems | {"abs": 1, "tractor": 1})
    assert ships.listing(CHARTS, extras, "Revenge") == "Revenge DD - 11 Arm, Ion, Part, AbS, Trac Cost=475, M=30"


def test_hulls_may_be_under_filled():
    """QT-18."""
    assert (designed("CA", {"armor": 4}).cost, designed("BC", {"armor": 6}).cost) == (500, 700)
    assert designed("DD", {"armor": 1, "gravitic": 1}).cost == 300


@pytest.mark.parametrize(
    ("design", "rule"),
    [
        (o.DrawUp.of("X", "DD", {"armor": 4}), "QT-18"),
        (o.DrawUp.of("X", "DD", {"repair": 1}), "QT-18"),
        (o.DrawUp.of("X", "DD", {"particle": 1}), "QT-18"),
        (o.DrawUp.of("X", "DD", {"armor": 1, "abs": 1}), "QT-18"),
        (o.DrawUp.of("X", "LV", {"armor": 8}), "QT-18"),
        (o.DrawUp.of("X", "BC", {"armor": 1}, axial="laser"), "1.4.1"),
        (o.DrawUp.of("X", "BB", {"armor": 1}, axial="ion"), "1.4.1"),
        (o.DrawUp.of("X", "BB", {"armor": 1}, axial="lightgun"), "1.4.1"),
        (o.DrawUp.of("X", "BB", {"armor": 7}, axial="laser"), "QT-18"),
        (o.DrawUp.of("X", "DD", {"armor": 1, "gravitic": 1}, base=True), "1.5"),
    ],
)
def test_illegal_designs(design, rule):
    """QT-18."""
    assert Scene().tech(repair=1, axial=1, laser=3, lightgun=3, gravitic=1).refused(design) == rule


def test_leviathans_bases_and_axial_mounts():
    """QT-19, QT-20."""
    leviathan, fort = designed("LV", {"armor": 10}), designed("BB", {"armor": 9}, base=True)
    assert (leviathan.cost, leviathan.years, leviathan.upkeep) == (1300, 6, 100)
    assert (fort.cost, fort.years, fort.upkeep, ships.size(CHARTS, fort)) == (900, 4, 80, 9)
    axial = designed("BB", {"armor": 6}, axial="laser")
    assert (axial.cost, axial.armor, axial.upkeep) == (1100, 48, 80)


def test_a_poor_yard_takes_twice_the_cost_and_time():
    """QT-18."""
    scene = Scene().population(TEAL, FAR, "dome").population(TEAL, "6/5", "dome", produces_from=5)
    scene.population(TEAL, SOL, "homeworld", produces_from=5).edit(reserve=2000)
    scene.do(o.DrawUp.of("Scout", "FF", {"armor": 1}), o.Build("Scout", FAR), o.Build("Scout", SOL))
    assert scene.refused(o.Build("Scout", "6/5")) == "QT-18"
    assert (scene.year().accounts().spent, scene.race().fleets) == (800, {})
    assert [fleet.at for fleet in scene.year().race().fleets.values()] == [FAR, SOL]


def test_building_starts_when_the_last_instalment_is_paid():
    """QT-19."""
    scene = Scene().do(o.DrawUp.of("Scout", "FF", {"armor": 1}), o.DrawUp.of("Whale", "LV", {"armor": 9}))
    assert scene.refused(o.Build("Whale", SOL, pay=100)) == "QT-19"
    scene.do(o.Build("Scout", SOL, 2, into="Pair", pay=50), o.Move("Pair", FAR)).years(2)
    scene.do(o.Pay("S1", 150), o.Cancel("S2")).year()
    assert ([it.status for it in scene.race().ships.values()], scene.race().receipts) == (["active"], 0)
    assert scene.year().jumps() == [(90, FAR)]


def test_a_damaged_ship_is_billed_sent_home_and_mended_a_point_a_month():
    """QT-21: the rest of its fleet goes on. The critical hit comes after the armor."""
    scene = Scene().fleet(TEAL, FAR, "Pair", LANCER, LANCER).damage(TEAL, "S1", armor=7, wrecked=(1,))
    scene.do(o.Move("Pair", "7/7")).year()
    assert (scene.accounts().bills["repairs"], sorted(scene.jumps())) == (50, [(90, SOL), (90, "7/7")])
    assert (scene.last(events.ShipChanged).how, scene.last(events.ShipChanged).day) == ("repaired", 105 + 120)
    assert (ships.damaged(scene.race().ships["S1"]), scene.race().ships["S1"].repairs_paid) == (False, 0)


def test_a_ship_that_cannot_reach_repairs_is_not_billed():
    """QT-21."""
    scene = Scene().fleet(TEAL, FAR, "Hulk", LANCER).damage(TEAL, "S1", armor=0).year()
    assert (scene.accounts().bills, scene.race().ships["S1"].armor) == ({"navy": 30}, 0)


def test_a_module_mends_two_ships_at_a_time_and_a_shield_on_the_first_day():
    """QT-21."""
    scene = Scene().fleet(TEAL, FAR, "Train", "DD armor repair abs", SCOUT, SCOUT)
    scene.damage(TEAL, "S1", armor=7, faults=("shield",)).damage(TEAL, "S2", armor=6).damage(TEAL, "S3", armor=7)
    repaired = [(it.ship, it.day) for it in scene.year().heard(events.ShipChanged)]
    assert (repaired, scene.accounts().bills["repairs"]) == ([("S1", 30), ("S2", 60), ("S3", 60)], 90)


def test_a_democracy_that_rolls_seven_in_year_five():
    """QT-22: it pays in years 5 to 10, has it in 11, and is refitted at the end of 11."""
    scene = Scene().edit(government="democracy").at_year(5).tech(fusion=2, lightgun=1)
    scene.fleet(TEAL, SOL, "Home", "DD armor lightgun", SCOUT).do(o.Research("fusion"), o.Research("lightgun"))
    assert scene.refused(o.Research("fusion")) == "QT-22"
    scene.do(o.Refit("S2", False)).year(3, 4, 3, 4).years(4)
    assert (scene.race().projects["fusion"].paid, scene.heard(events.Discovered)) == (5, [])
    assert (scene.year().last(events.Discovered).year, scene.race().ships["S1"].tech["fusion"]) == (10, 2)
    race = scene.year().race()
    assert (scene.accounts().bills, race.ships["S2"].tech["fusion"]) == ({"navy": 30}, 2)
    assert (race.ships["S1"].tech["fusion"], race.ships["S1"].tech["lightgun"]) == (3, 2)


def years_taken(scene, tech, *dice):
    scene.do(o.Research(tech)).year(*dice)
    while tech in scene.race().projects:
        scene.year()
    return scene.game.world.year - 1


@pytest.mark.parametrize(
    ("government", "aid", "dice", "years"),
    [
        ("autocracy", 0, (3, 4), 7),
        ("democracy", 0, (1, 1), 2),
        ("hive", 0, (3, 4), 8),
        ("hive", 0, (6, 6), 12),
        ("democracy", 3, (3, 4), 4),
        ("autocracy", 1, (1, 2), 2),
    ],
)
def test_how_long_research_takes(government, aid, dice, years):
    """QT-23."""
    assert years_taken(Scene().edit(government=government, aid={"laser": aid}), "laser", *dice) == years


def test_a_gift_of_particle_3_still_begins_at_particle_1():
    """QT-23: any race that has been met may be given technology."""
    scene = Scene().war().tech(ROSE, particle=3).do(o.GiveTech(TERRANS, "particle", 3), seat=ROSE).year()
    assert (scene.race().aid, scene.refused(o.GiveTech(KRELL, "ion", 2))) == ({"particle": 3}, "2.6.2")
    assert (years_taken(scene, "particle", 3, 3), scene.race().tech["particle"]) == (1 + 4, 1)


def test_halted_research_starts_over_and_some_needs_other_technology():
    scene = Scene().do(o.Research("laser")).year(2, 2).years(2).do(o.Halt("laser"))
    assert [scene.refused(o.Research(it)) for it in ("gravitic", "heavygun")] == ["C2", "C2"]
    assert years_taken(scene, "laser", 2, 2) == 3 + 4
    assert scene.tech(fusion=6).refused(o.Research("fusion")) == "C2"


def with_prize(design=GUARD, **tech):
    scene = Scene().war().fleet(TEAL, SOL, "Prizes", design).damage(TEAL, "S1", prize=KRELL)
    scene.damage(TEAL, "S1", tech=scene.race().ships["S1"].tech | tech)
    return scene.edit(tech={"armor": 1, "fusion": 1, "electronics": 1, "gft": 1, "ion": 1})


def test_a_refitted_prize_has_voids_and_gives_aid_when_it_is_done():
    """QT-33: the Gravitic drive and the Laser become voids."""
    scene = with_prize("CA armor ion laser gravitic", ion=4, laser=2).damage(TEAL, "S1", armor=8)
    race = scene.do(o.Prize("S1", "refit")).year().race()
    ship = race.ships["S1"]
    assert (scene.accounts().spent, ship.prize, ship.design.slots) == (375 + 20, None, ("armor", "ion", "void", "void"))
    assert (ship.tech["ion"], ship.tech["fusion"], race.aid) == (1, 1, {"ion": 4, "laser": 2, "gravitic": 1})


def test_a_prize_moves_but_does_not_survey():
    """QT-33."""
    scene = with_prize(fusion=2).do(o.Explore("Prizes", FAR)).years(2)
    assert (scene.race().fleets["Prizes"].at, FAR in scene.race().charts) == (FAR, False)
    assert ships.rung(CHARTS, scene.race().ships["S1"]) == 2


@pytest.mark.parametrize(
    ("fate", "receipts", "aid"), [("scrap", 300, {"ion": 4}), ("destroy", 0, {}), ("return", 0, {})]
)
def test_prizes_are_disposed_of(fate, receipts, aid):
    """QT-31: one that is returned shows restraint."""
    scene = with_prize(ion=4).do(o.Prize("S1", fate)).year()
    assert (scene.race().ships, scene.race().receipts, scene.race().aid) == ({}, receipts, aid)
    assert len(scene.race(ROSE).ships) == scene.race(ROSE).contacts[TERRANS].restraint_shown == (fate == "return")


@pytest.mark.parametrize(
    "dodge",
    [
        (o.Repair("Own", "1/1"), o.Move("Own", "8/5")),
        (o.Repair("Own", "11/5"),),
        (o.Repair("Own"), o.Lift(FAR, "Spear", 1, escort="Own")),
    ],
    ids=("no site", "a farther site", "an escort"),
)
def test_no_order_gets_a_damaged_ship_out_of_its_repairs(dodge):
    """5.10, QT-21."""
    scene = Scene().population(TEAL, FAR).population(TEAL, "11/5").chart(TEAL, "9/5").troops(TEAL, FAR, regiment=4)
    scene.fleet(TEAL, FAR, "Own", LANCER, orbit=True).damage(TEAL, "S1", armor=8).do(*dodge).year()
    assert [(it.day, it.at) for it in scene.heard(events.ShipChanged) if it.how == "repaired"] == [(60, FAR)]
