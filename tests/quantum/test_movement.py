"""Jumps, surveys, black holes, towing, detection and first contact."""

import pytest

from starhall.games.quantum import events
from starhall.games.quantum import orders as o
from starhall.games.quantum.naming import Names
from starhall.games.quantum.reckoning.forecast import forecast
from starhall.games.quantum.rules import days
from tests.quantum.scenes import FAR, FORT, GUARD, KRELL, LANCER, MISS, ROSE, SCOUT, SOL, TEAL, TERRANS, Scene, duel

LANE = (FAR, "9/5", "11/5", "13/5")
DIVER = "FF armor gravitic"


def scouting(fusion=1, design=SCOUT):
    return Scene().tech(fusion=fusion).fleet(TEAL, SOL, "Cook", design)


def test_four_jumps_from_rest_at_fusion_2():
    """QT-37: and the black hole that is passed over does no harm."""
    scene = scouting(2).system("6/5", "black hole").chart(TEAL, *LANE).population(TEAL, "13/5", "dome")
    scene.do(o.Move("Cook", "13/5"))
    expected = [(stop.year, stop.day) for stop in forecast(scene.view()).arrivals["Cook"]]
    assert expected == [(1, 60), (1, 180), (1, 300), (2, 60)]
    assert scene.year().jumps() == [(60, FAR), (180, "9/5"), (300, "11/5")]
    assert (scene.year().jumps(), scene.race().holes) == ([(60, "13/5")], ())


def test_a_jump_over_the_yearly_limit_waits_for_day_1():
    """Gravitic-1 has time for five jumps in its second year, and may make four."""
    scene = scouting(design=DIVER).chart(TEAL, FAR).do(*(o.Move("Cook", at) for at in (FAR, SOL) * 5))
    assert [day for day, _ in scene.year().jumps()] == [42, 126, 210, 294]
    assert [day for day, _ in scene.year().jumps()] == [18, 102, 186, 270]
    assert [day for day, _ in scene.year().jumps()] == [1, 85]


@pytest.mark.parametrize(("task", "day"), [(o.Move("Cook", "5/7"), 30), (o.Hold("Cook", 1), 91)])
def test_a_change_of_route_keeps_progress_and_a_stop_loses_it(task, day):
    scene = scouting().do(o.Hold("Cook", 300), o.Move("Cook", FAR)).year()
    assert scene.do(task, o.Move("Cook", "5/7")).year().jumps() == [(day, "5/7")]


def test_then_adds_to_the_old_queue():
    scene = scouting().chart(TEAL, FAR).do(o.Hold("Cook", 300), o.Move("Cook", FAR)).year()
    assert scene.do(o.Move("Cook", "7/7", then=True)).year().jumps() == [(30, FAR), (210, "7/7")]


def test_routes_take_the_lowest_x_and_avoid_holes_and_foreign_worlds():
    scene = scouting().system("5/7", "black hole").chart(TEAL, "5/7", "6/6", FAR).do(o.Move("Cook", "7/7"))
    assert scene.year().jumps() == [(90, "6/6"), (270, "7/7")]
    scene = scouting().relate("trade").population(ROSE, "6/6").chart(TEAL, "6/6", FAR)
    scene.arrange(lambda ref: setattr(ref.world.races[ROSE].contacts[TERRANS], "port", "6/6"))
    assert scene.do(o.Move("Cook", "7/7")).year().jumps() == [(90, FAR), (270, "7/7")]


@pytest.mark.parametrize(("sets_out", "years"), [(30, 1), (120, 1), (121, 2), (240, 2)])
def test_a_survey_needs_180_days_by_a_years_end(sets_out, years):
    """QT-40: a Fusion-2 scout arrives in April, on day 180, on day 181 or on day 300."""
    scene = scouting(2).system(FAR, "terraformable").do(o.Hold("Cook", sets_out), o.Explore("Cook", FAR))
    survey = scene.years(years).last(events.Surveyed)
    assert (survey.year, survey.chart.planets) == (years, "terraformable")


def test_a_task_waits_for_the_survey_into_the_next_year():
    """Impossible orders: the system is unsurveyed, or no route is known."""
    scene = scouting().do(o.Move("Cook", "9/5", (FAR,))).year()
    assert (scene.hindrances(), scene.year().jumps()) == ([("waits", "The system is not surveyed.")], [(90, "9/5")])
    assert scene.do(o.Move("Cook", "20/5")).year().hindrances() == [("waits", "No route to 20/5 is known.")]


def test_a_survey_is_paused_by_damage_and_lost_with_the_last_ship():
    """QT-40."""
    scene = scouting(2).do(o.Hold("Cook", 240), o.Move("Cook", FAR)).year().damage(TEAL, "S1", armor=7).year()
    assert scene.race().surveys[FAR].days in (60, 61)
    assert scene.do(o.Scuttle("S1")).year().race().surveys == {}


def test_scouts_on_auto_take_different_nearest_systems_year_after_year():
    scene = Scene().fleet(TEAL, SOL, "Pair", SCOUT, SCOUT).do(o.Explore("S1"), o.Explore("S2")).year()
    assert [scene.view().desk.galaxy.distance(SOL, to) for _, to in scene.jumps()] == [1, 1]
    assert len(scene.years(2).race().charts) == 7


def test_fusion_ships_die_in_a_black_hole_and_the_next_fleet_stops_short():
    """QT-2. Impossible orders: a unit is destroyed, and a known black hole lies ahead."""
    scene = Scene().system(FAR, "black hole").fleet(TEAL, SOL, "Pair", SCOUT, DIVER).fleet(TEAL, SOL, "Late", SCOUT)
    scene.do(o.Move("Pair", FAR), o.Orbit("Pair"), o.Hold("Late", 100), o.Move("Late", FAR)).year()
    assert [(it.ship, it.how, it.at) for it in scene.heard(events.ShipLost)] == [("S1", "black hole", FAR)]
    assert scene.race().fleets["Pair"].orbit
    assert scene.hindrances() == [("stopped", "The next jump, to 7/5, is into a black hole.")]
    assert scene.race().charts[FAR].black_hole


def test_a_transit_makes_a_link_that_works_both_ways_and_carries_supply():
    """QT-38."""
    scene = Scene().system(FAR, "black hole").system("25/12", "black hole").fleet(TEAL, FAR, "Deep", DIVER)
    assert scene.fleet(TEAL, SOL, "Slow", SCOUT).refused(o.Transit("Slow")) == "QT-38"
    race = scene.do(o.Transit("Deep")).year().race()
    assert (race.links, race.ships["S1"].unsupplied) == ({FAR: ("25/12",), "25/12": (FAR,)}, None)
    assert (scene.do(o.Transit("Deep", FAR)).year().jumps(), scene.race(ROSE).links) == ([(42, FAR)], {})


def test_a_fusion_ship_in_tow_dies_in_the_hole():
    """QT-38."""
    scene = Scene().system(FAR, "black hole").fleet(TEAL, SOL, "Tug", "FF armor gravitic tractor", SCOUT)
    assert list(scene.do(o.Tow("S2", "S1"), o.Move("Tug", FAR)).year().race().ships) == ["S1"]


def test_a_frigate_tows_a_destroyer_but_not_a_cruiser_at_half_the_pace():
    """QT-20: a base is towed by all its slots."""
    scene = Scene().fleet(TEAL, SOL, "Tug", "FF armor ion tractor").fleet(TEAL, SOL, "Rest", LANCER, GUARD)
    scene.fleet(TEAL, SOL, "Base", "DD base armor armor ion ion").fleet(TEAL, SOL, "Fort", FORT)
    assert scene.refused(o.Tow("S3", "S1")) == scene.refused(o.Tow("S5", "S1")) == "3.2.4"
    scene.do(o.Tow("S2", "S1"), o.Release("S2"), o.Tow("S4", "S1"), o.Move("Tug", FAR)).year()
    assert (scene.jumps(), scene.race().fleets["Tug"].ships) == ([(180, FAR)], ("S1", "S2", "S4"))


@pytest.mark.parametrize(
    ("order", "jumps", "fleets"), [("leave", [(90, FAR)], 2), ("stay", [], 1), ("tow", [(180, FAR)], 1)]
)
def test_ships_that_cannot_jump(order, jumps, fleets):
    """The standing order `cripples`. Impossible orders: a ship can no longer jump."""
    scene = Scene().fleet(TEAL, "8/5", "Pair", "DD armor ion tractor", SCOUT, cripples=order).chart(TEAL, FAR)
    scene.damage(TEAL, "S2", faults=("generator",)).do(o.Move("Pair", FAR)).year()
    assert (scene.jumps(), len(scene.race().fleets)) == (jumps, fleets)


def test_follow_and_join():
    scene = (
        scouting().chart(TEAL, FAR).tech(fusion=3).fleet(TEAL, SOL, "Shadow", SCOUT).fleet(TEAL, "5/7", "Late", SCOUT)
    )
    scene.do(o.Move("Cook", FAR), o.Follow("Shadow", "Cook"), o.Join("Late", "Shadow")).year()
    assert {name: (it.at, it.ships) for name, it in scene.race().fleets.items()} == {
        "Cook": (FAR, ("S1",)),
        "Shadow": (FAR, ("S2", "S3")),
    }
    assert scene.do(o.Scuttle("S1")).year().hindrances() == [("dropped", "That fleet is gone.")]


@pytest.mark.parametrize("pursuit", [o.Follow, o.Join])
@pytest.mark.parametrize("convoy", [False, True])
def test_a_later_namesake_is_not_the_leader(pursuit, convoy):
    scene = scouting().chart(TEAL, FAR).fleet(TEAL, SOL, "Late", SCOUT)
    scene.do(o.Move("Late", FAR), o.Hold("Late", 350, then=True), pursuit("Late", "Cook", then=True)).year()
    scene.arrange(lambda ref: ref.desks[TEAL].lose(ref.desks[TEAL].ship("S1"), "scuttled"))
    scene = scene.transport(TEAL, SOL, "Cook", regiment=1) if convoy else scene.fleet(TEAL, SOL, "Cook", SCOUT)
    queued = Names(scene.view().components, scene.race()).task(scene.race().fleets["Late"].tasks[-1])
    assert scene.year().hindrances() == [("dropped", "That fleet is gone.")]
    assert (queued, scene.race().fleets["Late"].ships) == (f"{pursuit.__name__.lower()} a fleet that is gone", ("S2",))


def test_a_follower_keeps_with_a_leader_that_is_merged():
    scene = scouting().fleet(TEAL, SOL, "Shadow", SCOUT).fleet(TEAL, SOL, "Host", SCOUT)
    scene.do(o.Follow("Shadow", "Cook"), o.Form("Host", "Cook")).year()
    assert ([task.fleet for task in scene.race().fleets["Shadow"].tasks], scene.hindrances()) == (["Host"], [])


def test_fleets_that_swap_systems_do_not_meet():
    scene = Scene().population(ROSE, "9/5", "dome").fleet(TEAL, FAR, "Own", SCOUT).fleet(ROSE, "8/5", "Foe", SCOUT)
    scene.do(o.Move("Own", "8/5")).do(o.Move("Foe", FAR), seat=ROSE).year()
    assert (scene.jumps(), scene.race().contacts, scene.heard(events.Sighted)) == ([(90, "8/5")], {}, [])


def visit(theirs=None, **own):
    scene = scouting().population(ROSE, FAR).set(ROSE, **(theirs or {})).set(**own)
    return scene.do(o.Explore("Cook", FAR)).year()


@pytest.mark.parametrize(
    ("own", "theirs", "relation"),
    [
        ("trade", "alliance", "trade"),
        ("alliance", "alliance", "alliance"),
        ("war", "trade", "war"),
        ("none", "trade", "none"),
    ],
)
def test_the_lower_offer_stands_at_first_contact(own, theirs, relation):
    """The standing order `contact`."""
    scene = visit({"contact": theirs}, contact=own)
    assert (scene.last(events.Met).description, scene.last(events.Met).day) == ("The Krell.", 90)
    assert scene.relation() == scene.relation(ROSE, TERRANS) == relation


def test_a_silent_population_sees_ships_and_is_seen_only_on_survey():
    """QT-39, and the standing order `hail`."""
    scene = visit({"hail": "no"})
    sighted = scene.heard(events.Sighted, ROSE)[0]
    assert (sighted.race, sighted.ships, sighted.heading, sighted.day) == ("unknown", 1, "west", 90)
    assert (scene.heard(events.PopulationSeen)[0].day, scene.last(events.Met).day) == (360, 360)


def test_a_treaty_partner_guides_a_ship_back_unless_it_gives_passage():
    """QT-25, and the standing order `passage`."""
    scene = visit()
    assert (scene.jumps(), FAR in scene.race().charts) == ([(90, FAR), (270, SOL)], False)
    scene = visit({"contact": "alliance", "passage": "yes"}, contact="alliance")
    assert (scene.jumps(), scene.last(events.Surveyed).source, scene.last(events.Surveyed).day) == (
        [(90, FAR)],
        "passage",
        90,
    )


def test_a_given_chart_counts_as_a_survey():
    """QT-25."""
    scene = scouting().relate("none").population(ROSE, FAR).do(o.GiveChart(TERRANS, (FAR,)), seat=ROSE).year()
    assert (scene.race().charts[FAR].habitable, scene.race().foreign[FAR].race) == (True, KRELL)
    assert scene.do(o.Move("Cook", "9/5", (FAR,))).year().jumps() == [(90, FAR), (270, "9/5")]


@pytest.mark.parametrize(
    ("blockade", "block", "leaves"), [("strict", "war", False), ("speed", "war", True), ("strict", "never", True)]
)
def test_a_slower_blocker_pins_a_fleet_that_avoids_battle(blockade, block, leaves):
    """QT-41, and the standing order `block`. Impossible orders: the route is blocked."""
    scene = duel([SCOUT], [LANCER], their_orders={"block": block}, blockade=blockade).do(o.Move("Own", SOL)).year()
    assert (scene.battles(), scene.jumps()) == ([], [(60, SOL)] * leaves)
    assert leaves or scene.hindrances() == [("waits", "Foreign warships bar the way out.")]


@pytest.mark.parametrize(
    ("orders", "charted", "relation"),
    [
        ({}, False, "none"),
        ({"intruders": "block"}, False, "war"),
        ({"intruders": "block"}, True, "none"),
        ({"intruders": "attack"}, True, "war"),
        ({"block": "all"}, False, "war"),
    ],
)
def test_intruders_without_a_treaty(orders, charted, relation):
    """QT-24, and the standing orders `intruders` and `block`: seeking battle starts a war, and stops a survey."""
    scene = Scene().relate("none").population(ROSE, FAR).fleet(ROSE, FAR, "Foe", LANCER, **orders)
    scene.fleet(TEAL, FAR, "Cook", SCOUT, charted=charted).year(*MISS)
    assert (scene.relation(), FAR in scene.race().charts) == (relation, charted or relation == "none")


@pytest.mark.parametrize("galaxy", [32, 100])
def test_a_year_costs_only_the_days_on_which_something_happens(galaxy, monkeypatch):
    visited, release = [], days._release
    monkeypatch.setattr(days, "_release", lambda ref: (visited.append(ref.day), release(ref)))
    Scene(galaxy=galaxy).fleet(TEAL, SOL, "Cook", SCOUT).do(o.Move("Cook", FAR), o.Orbit("Cook")).year()
    assert visited == [1, 90, 105]
