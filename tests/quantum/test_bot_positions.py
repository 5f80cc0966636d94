"""Positions with a plain right answer. Most are blunders that the bots once made."""

import pytest
from msgspec.structs import replace

from starhall.engine import Rewrite
from starhall.games.quantum import bot, events, orders
from starhall.games.quantum.reckoning import navigation
from starhall.games.quantum.reckoning.forecast import forecast
from starhall.games.quantum.regions import regions_of
from starhall.games.quantum.state import Foreign, Intelligence, Offer, Project, Sighting
from tests.quantum.scenes import BOMBER, FAR, GUARD, KRELL, LANCER, ROSE, SCOUT, SOL, TEAL, Scene

OUTPOST, SECOND = "9/5", "9/7"  # Krell colonies.
NEARBY = [f"{x}/{y}" for x in range(3, 11) for y in range(3, 9)]


def sheet(scene):
    """The suggested sheet, which is left in the draft."""
    scene.do(Rewrite(lines := bot.plan(scene.view())))
    assert not forecast(scene.view()).skipped
    return lines


def of(lines, kind):
    return [line for line in lines if isinstance(line, kind)]


def queues(scene):
    """After day 0: each fleet's size, and where it is bound."""
    fleets = forecast(scene.view()).desk.race.fleets.values()
    return [(len(it.ships), next((task.to for task in it.tasks if task.to), it.at)) for it in fleets if it.ships]


def know(scene, cruisers, troops=8, worlds=(OUTPOST,)):
    """Terrans have seen these Krell colonies, and have last year's military estimate."""
    year = scene.game.world.year
    for at in worlds:
        scene.population(ROSE, at).chart(TEAL, at)
    report = Intelligence(KRELL, "military", year - 1, (("CA", str(cruisers)), ("troops", str(troops))))
    return scene.edit(foreign={at: Foreign(KRELL, "colony", 0) for at in worlds}, intelligence=(report,))


def see(scene, at, ships):
    return scene.edit(sightings={at: Sighting((scene.game.world.year - 1) * 360, {KRELL: ships})})


def power(relation="war", cruisers=8, regiments=24, year=25):
    """Terrans late in a game, with a fleet and an army at Sol."""
    scene = Scene().at_year(year).tech(fusion=3).chart(TEAL, *NEARBY).relate(relation)
    for at in ("4/4", "4/5", "4/6", "5/4"):
        scene.population(TEAL, at)
    scene.fleet(TEAL, SOL, "Navy", BOMBER, *[GUARD] * cruisers, orbit=True)
    return scene.troops(TEAL, SOL, regiment=regiments)


# The opening and growth.


def test_the_first_years_savings_are_not_tied_up_in_projects_or_warships():
    lines = sheet(scene := Scene(fresh=True))

    first_year = lines[lines.index(orders.FirstYear()) :]
    assert len(of(lines, orders.Research)) <= 5
    assert not [it for it in of(first_year, orders.Build) if it.design != "Scout"]
    assert forecast(scene.view()).accounts.lost < 500


def test_scouts_go_to_different_systems_and_survey_them_within_the_year():
    scene = Scene().fleet(TEAL, SOL, "Scouts", *[SCOUT] * 8)
    sheet(scene)

    assert len(scene.year().heard(events.Surveyed)) == 8


def test_scouts_keep_out_of_a_known_black_hole():
    scene = Scene().fleet(TEAL, SOL, "Scouts", *[SCOUT] * 12).edit(holes=(FAR,))

    explored = {line.to for line in of(sheet(scene), orders.Explore)}

    assert len(explored) == 11
    assert FAR not in explored


def test_a_habitable_planet_is_settled_before_one_that_needs_terraforming():
    scene = (
        Scene()
        .at_year(3)
        .edit(reserve=2000)
        .system(FAR, "habitable")
        .system("6/5", "terraformable")
        .chart(TEAL, FAR, "6/5")
    )

    assert [(it.type, it.to) for it in of(sheet(scene), orders.Colonize)][:2] == [("colony", FAR), ("dome", "6/5")]


@pytest.mark.parametrize(("year", "begun"), [(5, True), (34, False)])
def test_terraforming_begins_only_with_time_to_finish(year, begun):
    scene = Scene().at_year(year).population(TEAL, FAR, "dome", "terraformable")

    assert (orders.Terraform(FAR) in sheet(scene)) == begun


def test_a_dome_widens_supply_when_there_is_nothing_left_to_survey():
    scene = Scene().at_year(6).fleet(TEAL, SOL, "Scout", SCOUT)
    scene.chart(TEAL, *scene.view().desk.galaxy.within(SOL, 4))

    dome = of(sheet(scene), orders.Colonize)[0]

    assert scene.view().desk.galaxy.distance(SOL, dome.to) == 4


def test_a_colony_among_hostile_natives_gets_a_guard():
    scene = Scene().primitives(FAR, teal="war").population(TEAL, FAR)

    assert orders.Raise(FAR, "militia", 1) in sheet(scene)


@pytest.mark.parametrize(("government", "stance"), [("hive", "conquered"), ("democracy", "indifferent")])
def test_a_race_that_may_conquers_the_primitives_on_its_colony(government, stance):
    scene = power("trade", year=12).tech(gft=3).primitives(FAR, teal="indifferent").population(TEAL, FAR)
    for _ in range(6):
        sheet(scene.edit(government=government, reserve=8000))
        scene.year()

    assert scene.race().natives[FAR].stance == stance


# Logistics.


def test_when_income_collapses_it_scraps_ships_before_any_bill_lapses():
    scene = Scene().at_year(20).fleet(TEAL, SOL, "Navy", *[GUARD] * 30, orbit=True)
    scene.edit(projects={"electronics": Project(2, paid=3, fresh=False)})

    assert of(sheet(scene), orders.Scrap)
    after = forecast(scene.view()).desk
    assert not [it for it in after.news if isinstance(it, events.Lapsed)]
    assert "electronics" in after.race.projects


def test_a_race_with_only_a_dome_left_lives_within_its_means():
    scene = Scene().at_year(20).war().population(TEAL, FAR, "dome").troops(TEAL, FAR, regiment=20)
    scene.edit(populations={FAR: scene.race().populations[FAR]}).fleet(TEAL, FAR, "Navy", GUARD, GUARD)
    sheet(scene)

    assert not scene.year().heard(events.Lapsed)
    assert not scene.race().out


def test_a_race_with_only_a_colony_ship_left_lands_it():
    scene = Scene().system(FAR, "habitable").chart(TEAL, FAR).population(ROSE, SOL)
    scene.arrange(lambda ref: orders.Colonize("colony", SOL, FAR).perform(ref.desks[TEAL]))
    scene.edit(foreign={SOL: Foreign(KRELL, "colony", 0)})
    scene.edit(populations={}, fleets={name: replace(it, tasks=()) for name, it in scene.race().fleets.items()})
    sheet(scene)

    assert list(scene.year().race().populations) == [FAR]


def test_a_scout_that_an_enemy_has_pinned_is_scuttled():
    scene = know(power(), cruisers=20).fleet(TEAL, OUTPOST, "Lost", SCOUT)
    scene.tech(ROSE, fusion=1).fleet(ROSE, OUTPOST, "Guard", LANCER, orbit=True)
    scene.do(orders.Move("Lost", SOL)).year()

    assert of(sheet(scene), orders.Scuttle) == [orders.Scuttle(scene.race().fleets["Lost"].ships[0])]


# Treaties and spies.


def test_it_offers_trade_and_a_border_and_answers_for_a_closed_port():
    lines = sheet(Scene().relate("nonaggression"))
    assert set(of(lines, orders.Propose)) == {orders.Propose(KRELL, "trade"), orders.Propose(KRELL, "border")}

    scene = Scene().relate("trade").population(TEAL, FAR).opinion(TEAL, KRELL, port="1/1")
    assert of(sheet(scene), orders.Port)


def test_an_outgunned_race_sues_for_peace_and_stays_at_home():
    lines = sheet(know(power(), cruisers=30))

    assert orders.Propose(KRELL, "peace") in lines
    assert not of(lines, orders.Lift)


def test_it_accepts_an_alliance_in_wartime():
    scene = Scene(3).war().relate("trade", TEAL, "amber")
    scene.opinion(TEAL, "Aquiton", their_offers=(Offer("alliance+trade", 0),))

    assert orders.Propose("Aquiton", "alliance+trade") in sheet(scene)


@pytest.mark.parametrize(
    ("relation", "cruisers", "year", "attacks"),
    [("trade", 2, 25, True), ("trade", 12, 25, False), ("trade", 2, 8, False), ("alliance", 2, 25, False)],
)
def test_it_starts_a_war_only_late_against_the_weak_and_never_against_an_ally(relation, cruisers, year, attacks):
    assert (orders.War(KRELL) in sheet(know(power(relation, year=year), cruisers))) == attacks


def test_a_democracy_breaks_its_treaties_a_year_before_it_attacks():
    scene = know(power("trade"), cruisers=2).edit(government="democracy")

    lines = sheet(scene)

    assert orders.Break(KRELL) in lines
    assert not of(lines, orders.Propose)
    assert orders.War(KRELL) in sheet(scene.year())


def test_it_spies_on_a_navy_before_it_starts_a_war():
    lines = sheet(know(power("nonaggression"), cruisers=2).edit(intelligence=(), reserve=4000))

    assert orders.SpyInfo(KRELL, "military") in lines
    assert not of(lines, orders.War)


@pytest.mark.parametrize(("relation", "sabotages"), [("war", True), ("trade", False)])
def test_it_sabotages_only_enemies(relation, sabotages):
    scene = know(power(relation, year=10), cruisers=2).edit(reserve=20_000)

    assert bool(of(sheet(scene), orders.SpySabotage)) == sabotages


# War.


def test_an_invasion_has_an_escort_and_support_and_takes_the_colony():
    scene = know(power(), cruisers=1).troops(ROSE, OUTPOST, militia=4).fleet(ROSE, OUTPOST, "Guard", LANCER, orbit=True)

    lines = sheet(scene)

    [lift] = of(lines, orders.Lift)
    assert lift.escort
    assert lift.troops.strength >= 12
    assert orders.Support(lift.escort) in lines
    assert [it.outcome for it in scene.year().battles()] == ["won"]
    for _ in range(2):
        sheet(scene)
        scene.year()
    assert scene.race().populations[OUTPOST].taken_from == KRELL
    assert scene.strength(TEAL, OUTPOST) >= 4


def test_standing_orders_left_by_an_isolationist_do_not_keep_it_from_fighting():
    scene = know(power(), cruisers=1).set(**{"engage": "accept", f"engage {KRELL}": "accept", "retreat": "30"})
    sheet(scene)

    settings = forecast(scene.view()).desk.race.settings
    assert not [key for key in settings if key.startswith("engage")]
    assert settings["retreat"] == "30"


def test_no_troops_sail_without_warships():
    scene = know(power(cruisers=0), cruisers=0)

    assert not of(sheet(scene), orders.Lift)


def test_it_keeps_its_fleet_together_against_a_navy_nearly_as_strong():
    scene = know(power(regiments=48), cruisers=7, worlds=(OUTPOST, SECOND))
    sheet(scene)

    assert [size for size, _ in queues(scene)] == [9]


def test_it_divides_its_fleet_against_a_weak_navy():
    scene = know(power(regiments=48), cruisers=1, worlds=(OUTPOST, SECOND))
    sheet(scene)

    assert {to for _, to in queues(scene)} >= {OUTPOST, SECOND}


def test_a_whole_fleet_does_not_sit_over_one_siege():
    scene = know(power(cruisers=0, regiments=8), cruisers=1).fleet(TEAL, OUTPOST, "Siege", *[GUARD] * 12, orbit=True)
    sheet(scene.troops(TEAL, OUTPOST, regiment=12).troops(ROSE, OUTPOST, militia=4))

    assert 0 < sum(size for size, to in queues(scene) if to == OUTPOST) <= 3


@pytest.mark.parametrize(("besiegers", "relieved"), [(3, True), (8, False)])
def test_it_relieves_a_colony_only_at_good_odds(besiegers, relieved):
    scene = power().population(TEAL, FAR).fleet(ROSE, FAR, "Raid", *[GUARD] * besiegers, orbit=True)
    sheet(see(scene, FAR, besiegers))

    assert ((9, FAR) in queues(scene)) == relieved


@pytest.mark.parametrize("strangers", [0, 2])
def test_a_weak_garrison_is_reinforced_unless_ships_without_a_treaty_are_there(strangers):
    scene = power("none", year=10).occupied(TEAL, ROSE, FAR, regiment=1)

    lines = sheet(see(scene, FAR, strangers) if strangers else scene)

    assert (orders.Move("Army", FAR) in lines) == (not strangers)


def test_a_transport_whose_escort_is_gone_turns_back():
    scene = know(power(), cruisers=1).transport(TEAL, FAR, "Spear", regiment=12)
    scene.arrange(lambda ref: orders.Move("Spear", OUTPOST).perform(ref.desks[TEAL]))
    scene.edit(fleets={name: replace(it, ordered=0) for name, it in scene.race().fleets.items()})

    assert orders.Move("Spear", SOL) in sheet(scene)


def test_the_nearest_place_is_the_closest_with_a_route_to_it():
    desk = Scene().chart(TEAL, "7/5", "9/5", "11/5").view().desk
    going = navigation.pace_at(desk, 1)

    assert navigation.nearest(desk, going, SOL, ["5/8", "5/1", "13/5", "14/5"]) == "13/5"
    assert set(regions_of(desk.galaxy).listed(navigation.reachable(desk, going, SOL))) == {
        at for at in desk.galaxy.squares if navigation.route(desk, going, SOL, at) is not None
    }
