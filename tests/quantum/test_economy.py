"""Income, trade, bills, supply, colonies and terraforming."""

import pytest

from starhall.games.quantum import RULES, events
from starhall.games.quantum import orders as o
from starhall.games.quantum.reckoning.budget import logistics_bill
from starhall.games.quantum.state import Project, Term
from tests.quantum.scenes import DEN, FAR, FORT, GUARD, KRELL, LANCER, ROSE, SCOUT, SOL, TEAL, TERRANS, Scene


@pytest.mark.parametrize(("basic", "bill"), [(40, 40), (300, 300), (301, 332), (330, 363), (401, 482), (1000, 1700)])
def test_logistics_rise_faster_than_the_force(basic, bill):
    assert logistics_bill(RULES.components, basic) == bill


def test_a_system_has_one_population_and_a_colony_with_allied_primitives_makes_550():
    """QT-15: Earth makes 2,000 with all its domes."""
    scene = Scene()
    assert scene.refused(o.Colonize("dome", SOL, SOL)) == "QT-15"
    assert scene.year().accounts().income == 2000
    assert scene.primitives(FAR, teal="alliance").population(TEAL, FAR).year().accounts().income == 2550
    assert scene.population(TEAL, "6/5", "dome").year().accounts().income == 2600


def test_the_reserve_is_cut_to_production_without_trade():
    accounts = Scene().relate("trade").edit(reserve=1500).year().accounts()
    assert (accounts.trade, accounts.lost, accounts.kept) == (250, 1750, 2000)


def test_trade_stops_for_both_while_a_port_is_idle_until_another_is_named():
    """QT-8."""
    scene = Scene().relate("trade").population(ROSE, "21/20")
    assert scene.race().contacts[KRELL].their_port == DEN
    scene.race(ROSE).populations[DEN].produces_from = 9
    scene.edit().do(o.Port(TERRANS, "21/20"), seat=ROSE)
    assert scene.refused(o.Port(TERRANS, DEN), ROSE) == "QT-8"
    assert (scene.year().accounts().trade, scene.accounts(ROSE).trade) == (0, 0)
    assert (scene.year().accounts().trade, scene.accounts(ROSE).trade) == (250, 250)


def test_trade_that_is_cancelled_on_day_0_pays_neither():
    scene = Scene().relate("trade").do(o.Break(TERRANS, "trade"), seat=ROSE).year()
    assert (scene.accounts().trade, scene.accounts(ROSE).trade, scene.relation()) == (0, 0, "nonaggression")
    assert len(scene.heard(events.RelationChanged)) == 1


def test_scrap_arrives_next_year_and_is_no_income():
    """QT-9."""
    scene = Scene().fleet(TEAL, SOL, "Home", "DD armor ion tractor").fleet(TEAL, FAR, "Away", SCOUT)
    assert scene.refused(o.Scrap("S2")) == "1.5.5"
    assert scene.do(o.Scrap("S1"), o.Scuttle("S2")).year().accounts().receipts == 0
    accounts = scene.year().accounts()
    assert (accounts.receipts, accounts.income, accounts.kept, scene.race().ships) == (162, 2000, 2000, {})


@pytest.mark.parametrize(("colonies", "trade", "price"), [(16, False, 100), (16, True, 200), (37, False, 300)])
def test_research_is_dearer_for_the_rich(colonies, trade, price):
    """QT-9: the income that counts includes trade."""
    scene = Scene().relate("trade" if trade else "none")
    for index in range(colonies):
        scene.population(TEAL, f"{index % 10 + 10}/{index // 10 + 1}")
    assert scene.do(o.Research("laser")).year().accounts().spent == price


def test_unpaid_ships_are_mothballed_newest_first_and_other_bills_lapse():
    """QT-10: a lone dome pays for one Guard."""
    scene = Scene().fleet(TEAL, SOL, "Home", GUARD, GUARD, GUARD).troops(TEAL, SOL, regiment=3)
    scene.population(TEAL, SOL, "dome", "terraformable", terraforming=2).transport(TEAL, SOL, "Spear", regiment=1)
    scene.edit(reserve=10, counterintel=True, projects={"ion": Project(2, 1, False)})
    scene.game.world.dossiers[TEAL].research["ion"] = Term(5)
    race = scene.year().race()
    assert [ship.status for ship in race.ships.values()] == ["active", "mothballed", "mothballed"]
    assert (scene.accounts().bills, scene.strength(TEAL, SOL)) == ({"navy": 50, "army": 10}, 2)
    assert (race.projects, race.counterintel, race.populations[SOL].terraforming) == ({}, False, None)


def test_troops_whose_transport_is_not_paid_again_are_lost():
    scene = Scene().population(TEAL, SOL, "dome").transport(TEAL, SOL, "Spear", regiment=8).year()
    assert (scene.last(events.ConvoyLost).how, scene.race().fleets) == ("unpaid", {})


def test_unfinished_and_mothballed_units_owe_nothing_and_renovation_needs_a_yard():
    """QT-10."""
    scene = Scene().fleet(TEAL, SOL, "Home", "BC armor ion").fleet(TEAL, FAR, "Away", GUARD)
    scene.do(o.DrawUp.of("Guard", "CA", {"armor": 1}), o.Build("Guard", SOL), o.Mothball("S1"), o.Mothball("S2"))
    assert scene.years(2).accounts().bills == {}
    assert scene.refused(o.Renovate("S2")) == "QT-10"
    assert scene.do(o.Renovate("S1")).year().accounts().spent == 225
    assert scene.race().ships["S1"].status == "renovating"
    assert scene.year().race().ships["S1"].status == "active"
    scene.fleet(TEAL, FAR, "Tender", "DD armor repair").do(o.Renovate("S2")).year()
    assert scene.race().ships["S2"].status == "active"


def test_mothballed_units_neither_see_nor_fight_and_fall_to_an_enemy_in_control():
    """QT-10."""
    scene = (
        Scene().war().population(ROSE, "9/5", "dome").fleet(TEAL, FAR, "Away", GUARD).fleet(ROSE, FAR, "Foe", LANCER)
    )
    scene.do(o.Mothball("S1")).do(o.Orbit("Foe"), seat=ROSE).year()
    assert (scene.battles(), scene.heard(events.Sighted)) == ([], [])
    assert (scene.last(events.ShipLost).how, scene.last(events.ShipLost).day) == ("captured", 15)
    assert scene.race(ROSE).ships["S2"].prize == TERRANS


def test_a_fleet_stops_short_of_leaving_supply():
    """QT-11. Impossible orders: the next jump would leave supply."""
    scene = Scene().fleet(TEAL, SOL, "Cook", SCOUT).chart(TEAL, FAR, "9/5", "11/5")
    scene.do(o.Move("Cook", "11/5"), o.Orbit("Cook")).year()
    assert scene.hindrances() == [("stopped", "The next jump, to 11/5, would leave supply.")]
    assert (scene.race().fleets["Cook"].at, scene.race().fleets["Cook"].tasks) == ("9/5", ())
    scene.population(TEAL, "12/5", "dome", produces_from=9).do(o.Move("Cook", "11/5")).year()
    assert scene.race().fleets["Cook"].at == "11/5"


def test_convoys_need_no_supply():
    """QT-11."""
    scene = Scene().transport(TEAL, "9/5", "Spear", regiment=1).do(o.Move("Spear", "11/5")).year()
    assert scene.race().fleets["Spear"].at == "11/5"


def test_a_ship_that_loses_its_source_heads_for_supply():
    """QT-12: on day 15 the Krell take control of the dome."""
    scene = Scene().war().population(TEAL, "13/5", "dome").population(ROSE, "14/5", "dome").chart(TEAL, FAR, "9/5")
    scene.fleet(TEAL, "11/5", "Cook", SCOUT).fleet(ROSE, "13/5", "Foe", LANCER)
    scene.do(o.Hold("Cook")).do(o.Orbit("Foe"), seat=ROSE).year()
    assert (scene.last(events.Hindered).day, scene.last(events.Hindered).outcome) == (15, "replaced")
    assert (scene.jumps(), scene.race().ships["S1"].unsupplied) == ([(105, "9/5")], None)


@pytest.mark.parametrize(("order", "left"), [("mothball", ["mothballed"]), ("scuttle", [])])
def test_after_360_days_out_of_supply(order, left):
    """QT-12, and the standing order `unsupplied`."""
    scene = Scene().fleet(TEAL, "15/5", "Lost", SCOUT, unsupplied=order).year()
    assert [ship.status for ship in scene.race().ships.values()] == left
    assert scene.heard(events.ShipLost if order == "scuttle" else events.ShipChanged)[-1].day == 360


def test_an_ally_that_gives_supply_pays_for_the_ship_too():
    """2.6.3.1, and the standing order `supply`."""
    scene = Scene().relate("alliance").set(ROSE, supply="yes").fleet(TEAL, "21/20", "Guest", LANCER).years(2)
    assert (scene.accounts().bills, scene.accounts(ROSE).bills) == ({"navy": 30}, {"navy": 30})
    scene.do(o.Set("supply", "no"), seat=ROSE).year()
    assert scene.race().ships["S1"].status == "mothballed"


def test_a_colony_four_squares_away():
    """QT-13: sent in year 3 by a Fusion-1 Democracy, with a production die of 3."""
    scene = Scene().edit(government="democracy").at_year(3).system("9/5", "habitable").chart(TEAL, FAR, "9/5")
    assert scene.do(o.Colonize("colony", SOL, "9/5")).year().jumps() == [(180, FAR)]
    assert scene.tech(fusion=4).year(3).jumps() == [(180, "9/5")]
    founded = scene.last(events.PopulationNews)
    assert (founded.year, founded.day, founded.produces_from) == (4, 195, 9)
    assert scene.years(4).accounts().income == 2000
    assert scene.year().accounts().income == 2500


@pytest.mark.parametrize(("government", "natives", "first"), [("autocracy", "war", 7), ("democracy", "alliance", 5)])
def test_autocracy_delays_a_colony_and_allied_natives_hasten_it(government, natives, first):
    scene = Scene().edit(government=government).primitives(FAR, teal=natives)
    assert scene.do(o.Colonize("colony", SOL, FAR)).year(3).race().populations[FAR].produces_from == first


@pytest.mark.parametrize(("escort", "taken"), [(None, True), ("Picket", False)])
def test_an_unescorted_colony_ship_is_plundered(escort, taken):
    """QT-13."""
    scene = Scene().war().population(ROSE, "9/5", "dome").system(FAR, "habitable").chart(TEAL, FAR)
    scene.fleet(TEAL, SOL, "Picket", GUARD, GUARD).fleet(ROSE, FAR, "Foe", "FF ion", odds="off")
    scene.do(o.Colonize("colony", SOL, FAR, escort=escort)).year(*(2,) * 99)
    assert (FAR in scene.race().populations, scene.race(ROSE).receipts) == (not taken, 250 * taken)
    assert len(scene.jumps()) == 2 - taken


def test_a_colony_ship_is_lost_in_any_black_hole():
    """QT-13."""
    scene = Scene().tech(fusion=3, gravitic=6).system(FAR, "black hole").do(o.Colonize("dome", SOL, FAR)).year()
    assert (scene.last(events.ConvoyLost).how, scene.race().holes) == ("black hole", (FAR,))


@pytest.mark.parametrize(
    ("sent", "planets", "landed", "extra"),
    [("colony", "barren", "dome", 200), ("dome", "habitable", "colony", 200), ("dome", "barren", "dome", 0)],
)
def test_the_wrong_kind_of_planet_costs_200(sent, planets, landed, extra):
    """QT-14."""
    scene = Scene().system(FAR, planets).chart(TEAL, FAR).do(o.Colonize(sent, SOL, FAR)).year()
    assert (scene.race().populations[FAR].type, scene.race().reserve) == (landed, 1500 - extra)


def test_a_landing_waits_while_the_reserve_is_short():
    """QT-9."""
    scene = Scene().chart(TEAL, FAR).do(o.Colonize("colony", SOL, FAR), o.DrawUp.of("Big", "BB", {"armor": 6}))
    scene.do(o.Build("Big", SOL, 2)).year()
    assert scene.hindrances() == [("waits", "The reserve is short of what landing here costs.")]
    assert scene.year().last(events.Paid).amount == 200


def test_a_blind_dome_lands_free_learns_little_and_upgrades_later():
    """QT-14."""
    scene = Scene().system(FAR, "twins", "primitive")
    assert (scene.refused(o.Colonize("colony", SOL, FAR)), scene.refused(o.Colonize("dome", SOL, "8/5"))) == (
        "QT-14",
        "1.2.1",
    )
    race = scene.do(o.Colonize("dome", SOL, FAR)).year(1).race()
    assert (race.populations[FAR].type, race.populations[FAR].habitable, race.reserve) == ("dome", True, 1500)
    assert (FAR in race.charts, race.natives) == (False, {})
    upgraded = scene.do(o.Upgrade(FAR)).year().race().populations[FAR]
    assert (upgraded.type, upgraded.produces_from, scene.accounts().spent) == ("colony", 5, 200)


def test_rival_colonies_land_by_lot():
    """QT-15."""
    winners = set()
    for seed in range(8):
        scene = Scene(seed=seed).relate("none").population(ROSE, "9/5").system(FAR, "twins")
        scene.chart(TEAL, FAR).chart(ROSE, FAR).do(o.Colonize("colony", SOL, FAR))
        scene.do(o.Colonize("colony", "9/5", FAR), seat=ROSE).year()
        [winner] = [seat for seat in (TEAL, ROSE) if FAR in scene.race(seat).populations]
        winners.add(winner)
    assert winners == {TEAL, ROSE}


@pytest.mark.parametrize(("order", "ends_at"), [("wait", FAR), ("return", SOL), ("nearest", "7/6")])
def test_a_site_that_is_taken(order, ends_at):
    """The standing order `colonyblocked`. Impossible orders: the colony site is taken."""
    scene = Scene().relate("none").population(ROSE, FAR).system("7/6", "habitable").chart(TEAL, FAR, "7/6", "8/5")
    race = scene.do(o.Set("colonyblocked", order), o.Colonize("colony", SOL, FAR, name="Haven")).years(2).race()
    assert ends_at in race.populations if order == "nearest" else race.fleets["Haven"].at == ends_at


@pytest.mark.parametrize("leave", ["yes", "no"])
def test_settling_in_an_allys_space_needs_its_leave(leave):
    """The standing order `settle`."""
    scene = Scene().tech(fusion=4).relate("alliance").population(ROSE, "9/5").set(ROSE, settle=leave)
    scene.do(o.GiveChart(TERRANS, ("9/5",)), seat=ROSE).year()
    scene.chart(TEAL, "8/5").do(o.Colonize("dome", SOL, "8/5")).year()
    assert ("8/5" in scene.race().populations) == (leave == "yes")


@pytest.mark.parametrize(("government", "years"), [("autocracy", 3), ("hive", 2)])
def test_terraforming_converts_the_dome_and_keeps_its_date(government, years):
    """QT-16, QT-54."""
    scene = Scene().edit(government=government).population(TEAL, FAR, "dome", "terraformable", produces_from=9)
    scene.do(o.Terraform(FAR)).year(1, 1, 1).years(years - 2)
    assert (scene.race().populations[FAR].type, scene.race().populations[FAR].terraformed_in) == ("dome", None)
    colony = scene.year().race().populations[FAR]
    assert (colony.type, colony.produces_from, scene.accounts().bills) == ("colony", 9, {"terraforming": 100})
    assert scene.race().charts[FAR].habitable


def test_halted_terraforming_starts_over():
    scene = Scene().population(TEAL, FAR, "dome", "terraformable").do(o.Terraform(FAR)).year(1, 1, 1)
    assert scene.race().populations[FAR].terraformed_in == 3
    dome = scene.do(o.HaltTerraforming(FAR), o.Terraform(FAR)).year(2, 2, 2).race().populations[FAR]
    assert (dome.terraforming, dome.terraformed_in) == (1, 6)


def test_a_dome_produces_until_its_transport_has_come():
    """QT-17: three jumps at Fusion-1 end in the second year."""
    scene = Scene().chart(TEAL, FAR, "9/5").population(TEAL, "11/5", "dome").do(o.Evacuate("11/5")).year()
    assert scene.accounts().spent == 100
    assert (scene.year().accounts().income, scene.news()) == (2050, ["evacuated"])
    assert scene.year().accounts().income == 2000


def test_troops_cannot_stay_where_there_is_no_population():
    scene = Scene().troops(TEAL, FAR, regiment=2).fleet(TEAL, SOL, "Fort", FORT).year()
    assert (scene.last(events.TroopNews).how, scene.race().armies) == ("stranded", {})


@pytest.mark.parametrize(("design", "armor"), [(LANCER, 10), ("DD armor ion repair", 8)])
def test_an_order_to_repair_does_not_keep_a_ship_out_of_supply(design, armor):
    """QT-12."""
    scene = Scene().chart(TEAL, FAR, "9/5").fleet(TEAL, "11/5", "Own", design).damage(TEAL, "S1", armor=armor)
    assert scene.do(o.Repair("Own")).year().jumps()[:1] == [(90, "9/5")]
