"""Bombardment, landings, ground combat, occupation and Primitives. The Krell hold FAR."""

import pytest

from starhall.games.quantum import events
from starhall.games.quantum import orders as o
from starhall.games.quantum.state import Troops
from tests.quantum.scenes import (
    AMBER,
    BOMBER,
    FAR,
    FORT,
    GUARD,
    HULK,
    KRELL,
    LANCER,
    MISS,
    ROSE,
    SOL,
    SURE,
    TEAL,
    TERRANS,
    Scene,
)


def siege(type="colony", *designs, players=2, **troops):
    scene = Scene(players).war().population(ROSE, FAR, type).chart(TEAL, FAR).troops(ROSE, FAR, **troops)
    return scene.fleet(TEAL, FAR, "Own", *designs, orbit=True) if designs else scene


def unrestrained(scene):
    return scene.set(warfare="unrestrained")


def first_income(scene, seat=ROSE):
    return scene.race(seat).populations[FAR].produces_from


@pytest.mark.parametrize(("order", "left"), [("destroy", 0), ("spare", 1)])
def test_unfinished_units_under_an_enemy_in_orbit(order, left):
    """6.1, QT-46, and the standing order `yards`."""
    scene = (
        siege("colony", LANCER)
        .set(yards=order)
        .do(o.DrawUp.of("New", "CA", {"ion": 3}), o.Build("New", FAR), seat=ROSE)
    )
    assert (len(scene.year().race(ROSE).ships), scene.battles()) == (left, [])


@pytest.mark.parametrize(
    ("domes", "warfare", "stands"),
    [("fire", "unrestrained", False), ("spare", "unrestrained", True), ("fire", "restrained", True)],
)
def test_a_dome_is_destroyed_from_orbit(domes, warfare, stands):
    """QT-31, and the standing orders `domes` and `warfare`."""
    scene = siege("dome", LANCER, regiment=1).set(domes=domes, warfare=warfare).year()
    assert (FAR in scene.race(ROSE).populations, scene.strength(ROSE, FAR)) == (stands, stands)
    assert scene.race(ROSE).contacts[TERRANS].unrestrained != stands


@pytest.mark.parametrize(("hits", "news"), [(1, "bombarded"), (2, "destroyed")])
def test_guns_reach_a_dome_from_extreme_at_five_times_the_damage(hits, news):
    """QT-47: a Heavy Gun does 30, and a dome takes 50."""
    scene = unrestrained(siege("dome", "BB armor armor armor heavygun heavygun")).set(domes="fire", demand="no")
    scene.fleet(ROSE, FAR, "Fort", FORT, orbit=True).year(*(2, 2) * hits, *MISS)
    assert (scene.deeds("fires")[0][1].target, scene.news(ROSE)[0]) == ("dome", news)


def test_bombardment_clocks_carry_over_and_more_batteries_are_no_faster():
    """QT-47."""
    scene = unrestrained(siege("homeworld", BOMBER, BOMBER)).fleet(TEAL, FAR, "More", BOMBER, orbit=True)
    for name in ("Own", "More"):
        scene.do(o.Hold(name, 90), o.Bombard(name, "production"))
    assert [it.day for it in scene.year(4).heard(events.PopulationNews, ROSE) if it.how == "bombarded"] == [270]
    assert first_income(scene) == 6
    scene.year(1, 1)
    assert [(it.day, it.how) for it in scene.heard(events.PopulationNews, ROSE)] == [
        (90, "bombarded"),
        (90, "reduced"),
        (270, "bombarded"),
    ]
    assert (first_income(scene), scene.race(ROSE).populations[FAR].type) == (6, "colony")


def test_the_clock_resets_when_bombardment_stops():
    """QT-47."""
    scene = unrestrained(siege("colony", BOMBER))
    scene.do(o.Bombard("Own", "production", 5), o.Hold("Own", 160), o.Bombard("Own", "production", 5)).year()
    assert (first_income(scene), scene.race().fleets["Own"].tasks) == (0, ())


def test_troops_are_bombarded_militia_first_down_to_those_dug_in():
    """QT-47. QT-31: it is restrained, and bombarding production is not."""
    scene = siege("colony", BOMBER, regiment=6, militia=1, commando=1)
    assert scene.refused(o.Bombard("Own", "both")) == "2.4"
    scene.do(o.Bombard("Own", "troops")).year(*MISS)
    assert [it.day for it in scene.heard(events.TroopNews, ROSE)] == [60, 120, 180]
    assert (scene.race(ROSE).armies[FAR].troops, scene.race(ROSE).contacts[TERRANS].unrestrained) == (
        Troops(4, 1),
        False,
    )


def test_each_division_fires_monthly_at_the_weakest_mission_ship():
    """QT-50: a Laser-3 does its first shot's damage."""
    scene = siege("homeworld", BOMBER, "CA armor bombardment", "FF ion", regiment=8).edit(
        ROSE, tech={"armor": 1, "fusion": 1, "electronics": 1, "gft": 1, "laser": 3, "lightgun": 1}
    )
    scene.tech(ROSE, laser=5).do(o.Bombard("Own", "troops", 1)).year(*SURE)
    assert [(it.day, it.weapon, it.ship, it.damage) for it in scene.heard(events.GroundFire)] == [
        (30, "laser", "S2", 4)
    ] * 2
    assert {(it.ship, it.damage) for it in scene.heard(events.GroundFire, ROSE)} == {(None, None)}


def test_a_mission_waits_for_the_orbit_and_is_dropped_when_a_treaty_protects_the_target():
    """Impossible orders: the orbit is not controlled, and the target is now protected."""
    scene = siege("colony", BOMBER).set(demand="no").fleet(ROSE, FAR, "Fort", FORT, orbit=True)
    scene.do(o.Bombard("Own", "troops"), o.Move("Own", SOL)).year(*MISS)
    assert scene.hindrances() == [("waits", "It does not control the orbit.")]
    scene.relate("nonaggression").year()
    assert (scene.hindrances(), scene.jumps()) == ([("dropped", "A treaty protects the planet.")], [(90, SOL)])


def ecocide(planets="habitable"):
    scene = unrestrained(siege("colony", GUARD, regiment=4)).system(FAR, planets, "primitive").population(ROSE, "9/5")
    return scene.year()


@pytest.mark.parametrize(("planets", "after"), [("habitable", "barren"), ("twins", "habitable")])
def test_ecosystem_destruction_outlasts_a_defeated_incursion(planets, after):
    """QT-48. QT-15: a second habitable planet can then be settled."""
    scene = ecocide(planets).fleet(ROSE, "9/5", "Relief", "FF ion", odds="off", retreat="never").do(o.Ecocide("Own"))
    scene.do(o.Move("Relief", FAR), o.Orbit("Relief"), seat=ROSE).year(6, 1, *SURE)
    assert (scene.accounts().spent, scene.battles()[0].outcome, scene.news(ROSE)) == (
        1000,
        "won",
        ["ecosystem destroyed"],
    )
    assert (scene.race().charts[FAR].planets, scene.race().charts[FAR].natives, scene.strength(ROSE, FAR)) == (
        after,
        "none",
        0,
    )


def test_ecosystem_destruction_fails_when_control_is_broken():
    """QT-48."""
    scene = ecocide().set(demand="no").fleet(ROSE, "9/5", "Relief", HULK, demand="no").do(o.Ecocide("Own"))
    scene.do(o.Move("Relief", FAR), o.Orbit("Relief"), seat=ROSE).year(*MISS)
    assert FAR in scene.race(ROSE).populations
    assert scene.hindrances() == [("dropped", "Control of the system was broken, and the fee is lost.")]


def invade(scene, day=0, **troops):
    scene.transport(TEAL, FAR, "Spear", **troops)
    return scene.do(*[o.Hold("Spear", day)] * bool(day), o.Land("Spear"))


def test_sixteen_attack_eight_with_support_and_roll_seven():
    """QT-49, C12: total 11. Two Divisions fire at the ship each month."""
    scene = invade(siege("colony", BOMBER, regiment=8), regiment=16).do(o.Support("Own")).year(*(6, 6) * 22, 3, 4, 2)
    fight = scene.last(events.GroundBattle)
    assert (fight.attacking, fight.own_losses, fight.enemy_losses, first_income(scene)) == (True, 4, 4, 4)
    assert (scene.year(*MISS).accounts().bills, scene.accounts(ROSE).bills) == ({"navy": 40}, {})


@pytest.mark.parametrize(
    ("type", "design", "day", "losses"),
    [
        ("colony", BOMBER, 100, 2),
        ("colony", BOMBER, 170, 1),
        ("colony", "CA armor laser", 100, 1),
        ("dome", "CA armor laser", 100, 2),
    ],
)
def test_support_needs_180_days_and_a_battery_or_a_laser_over_an_airless_world(type, design, day, losses):
    """QT-49: 3 attack 3 and roll 9."""
    scene = invade(siege(type, design, regiment=3), day, regiment=3).do(o.Support("Own")).year(4, 5)
    assert scene.last(events.GroundBattle).enemy_losses == losses


@pytest.mark.parametrize(("day", "fought"), [(315, True), (316, False)])
def test_troops_landed_after_day_330_fight_next_year(day, fought):
    """QT-49: the population stops producing all the same."""
    scene = invade(siege(regiment=4), day, regiment=4).year(3, 3)
    assert (bool(scene.heard(events.GroundBattle)), scene.year().accounts(ROSE).income) == (fought, 2000)


@pytest.mark.parametrize(
    ("own", "theirs", "defenders", "attacker"),
    [("auto", "attack", 4, TEAL), ("auto", "auto", 8, ROSE), ("auto", "auto", 7, TEAL), ("defend", "auto", 7, None)],
)
def test_who_attacks(own, theirs, defenders, attacker):
    """QT-49, and the standing order `ground`."""
    scene = invade(siege(regiment=defenders).set(ground=own).set(ROSE, ground=theirs), regiment=4).year(3, 3)
    assert [TEAL if it.attacking else ROSE for it in scene.heard(events.GroundBattle)] == [attacker] * bool(attacker)


def test_better_ground_forces_add_up_to_three():
    scene = invade(siege(regiment=8).tech(gft=6), regiment=8).year(3, 4)
    assert scene.last(events.GroundBattle).enemy_losses == 4


@pytest.mark.parametrize(("regiments", "falls"), [(4, True), (3, False)])
def test_an_undefended_population_falls_to_a_garrison_with_no_lost_production(regiments, falls):
    """QT-49. Impossible orders: the yard is lost. The conqueror gets the charts around it."""
    scene = invade(siege().chart(ROSE, "8/5", "9/5"), regiment=regiments)
    scene.do(o.DrawUp.of("New", "CA", {"ion": 3}), o.Build("New", FAR), seat=ROSE).year()
    assert (FAR in scene.race().populations, len(scene.race(ROSE).ships)) == (falls, not falls)
    assert ("8/5" in scene.race().charts, "9/5" in scene.race().charts, scene.race(ROSE).receipts) == (falls, False, 0)
    assert (scene.year().accounts().income, scene.accounts(ROSE).income) == (2000 + 500 * falls, 2000)


@pytest.mark.parametrize(
    ("own", "die", "outcome"), [(20, 1, "overrun"), (10, 6, "surrender"), (14, 5, "surrender"), (10, 5, "fought")]
)
def test_long_odds_on_the_ground(own, die, outcome):
    """6.5.2. QT-32: the population does not roll, but falls to the troops."""
    scene = invade(siege(regiment=2), regiment=own).year(die, 6, 6, 3)
    assert (scene.last(events.GroundBattle).outcome, first_income(scene, TEAL)) == (
        outcome,
        5 if outcome == "fought" else 0,
    )


def test_commandoes_are_not_overrun():
    scene = invade(siege(regiment=1, commando=1), regiment=20).year(1, 1)
    assert (scene.last(events.GroundBattle).outcome, scene.last(events.GroundBattle).own_losses) == ("fought", 1)


def test_five_divisions_shoot_down_one_that_lands():
    scene = invade(siege("homeworld", regiment=20), 340, regiment=8, commando=1).year()
    assert scene.race().armies[FAR].troops == Troops(4, 1)


def test_allies_share_their_losses():
    scene = siege(players=3, regiment=12).relate("alliance", other=AMBER).war(AMBER)
    scene.troops(TEAL, FAR, regiment=8).troops(AMBER, FAR, regiment=4).year(1, 2)
    assert [scene.strength(seat, FAR) for seat in (TEAL, AMBER)] == [4, 2]


def test_transports_fly_at_the_best_rung_and_land_on_an_ally():
    """QT-51."""
    scene = (
        Scene()
        .tech(fusion=2)
        .relate("alliance")
        .population(ROSE, FAR)
        .chart(TEAL, FAR)
        .troops(TEAL, SOL, regiment=5, militia=1)
    )
    assert scene.refused(o.Lift(SOL, "Spear", 1, 2)) == "6.7"
    scene.do(o.Lift(SOL, "Spear", 1, 1), o.Move("Spear", FAR), o.Land("Spear")).year()
    assert (scene.jumps(), scene.accounts().spent, scene.strength(TEAL, FAR), scene.relation()) == (
        [(60, FAR)],
        50,
        5,
        "alliance",
    )


@pytest.mark.parametrize(("relation", "after", "landed"), [("none", "war", 2), ("nonaggression", "nonaggression", 0)])
def test_landing_starts_a_war_unless_a_treaty_stands(relation, after, landed):
    """QT-24."""
    scene = invade(siege().relate(relation), regiment=2).year()
    assert (scene.relation(), scene.strength(TEAL, FAR)) == (after, landed)


@pytest.mark.parametrize(("defenders", "stay"), [(3, 2), (4, 0)])
def test_raiders_land_when_cpa_is_reached(defenders, stay):
    """QT-51: a Division kills them, but production is knocked out either way."""
    scene = (
        siege("colony", HULK, regiment=defenders)
        .set(demand="no", ground="defend")
        .fleet(ROSE, FAR, "Fort", FORT, orbit=True)
    )
    scene.transport(TEAL, FAR, "Knife", commando=2).do(o.Raid("Knife")).year(*MISS)
    assert (scene.strength(TEAL, FAR), first_income(scene), scene.race().fleets.get("Knife")) == (stay, 8, None)


def test_raiders_die_if_their_escort_does_before_cpa():
    scene = (
        siege("colony", "FF ion").fleet(ROSE, FAR, "Fort", FORT, orbit=True).transport(TEAL, FAR, "Knife", commando=2)
    )
    scene.do(o.Raid("Knife")).year(*SURE)
    assert (scene.last(events.ConvoyLost).how, first_income(scene)) == ("destroyed", 0)


def test_what_a_population_can_raise():
    """C11: troops are ready at the year's end."""
    scene = Scene().population(TEAL, FAR, produces_from=5).do(o.Raise(SOL, "division", 2), o.Raise(FAR, "militia", 2))
    too_many = (
        o.Raise(SOL, "regiment"),
        o.Raise(SOL, "commando"),
        o.Raise(FAR, "militia"),
        o.Raise(FAR, "regiment", 2),
    )
    assert {scene.refused(it) for it in too_many} == {"C11"}
    assert (scene.year().accounts().spent, scene.accounts().bills, scene.strength(TEAL, SOL)) == (440, {}, 8)
    scene.tech(gft=2).do(o.Raise(SOL, "commando", 2), o.Disband(SOL, "division")).year()
    assert (scene.race().armies[SOL].troops, scene.accounts().bills) == (Troops(4, 2), {"army": 24})


def occupation(type="colony", **troops):
    return Scene().war().occupied(TEAL, ROSE, FAR, type, **troops)


def test_resistance_starts_without_a_garrison_and_ends_with_twice_one():
    """QT-52: an occupied world builds ships, but raises no troops and sends no colony."""
    scene = occupation(regiment=4).do(o.DrawUp.of("New", "FF", {"ion": 1}), o.Build("New", FAR))
    assert (scene.refused(o.Raise(FAR, "regiment")), scene.refused(o.Colonize("dome", FAR, "8/5"))) == ("C11", "1.2.1")
    assert scene.do(o.Disband(FAR, "regiment")).year().news() == ["resisting"]
    assert scene.troops(TEAL, FAR, regiment=7).years(2).accounts().income == 2000
    assert (scene.troops(TEAL, FAR, regiment=8).year().news(), scene.year().accounts().income) == (["pacified"], 2500)


def test_a_landing_by_its_own_people_causes_resistance_and_retakes_it_without_a_garrison():
    """QT-52."""
    scene = (
        occupation(regiment=8).set(ROSE, ground="defend").set(ground="defend").transport(ROSE, FAR, "Home", regiment=1)
    )
    assert scene.do(o.Land("Home"), seat=ROSE).year().race().populations[FAR].resistance
    scene.do(o.Disband(FAR, "division", 2)).year()
    assert (scene.news(ROSE), scene.year().accounts(ROSE).income) == (["retaken"], 2500)


@pytest.mark.parametrize(("type", "years"), [("colony", 2), ("homeworld", 3)])
def test_eradication_starts_again_below_three_divisions(type, years):
    """QT-52."""
    scene = occupation(type, regiment=12)
    assert scene.refused(o.Ground(FAR, "eradicate")) == "2.4"
    unrestrained(scene).do(o.Ground(FAR, "eradicate")).year().troops(TEAL, FAR, regiment=11).year()
    assert FAR in scene.troops(TEAL, FAR, regiment=12).years(years - 1).race().populations
    assert (scene.year().news(), scene.race(ROSE).contacts[TERRANS].exterminated) == (["eradicated"], True)


def test_xenophobes_exterminate_without_orders():
    scene = unrestrained(occupation(regiment=12)).edit(government="xenophobic")
    assert scene.refused(o.Propose(KRELL, "trade")) == "7.4"
    assert scene.years(2).news() == ["eradicated"]


@pytest.mark.parametrize(("government", "allowed"), [("hive", True), ("autocracy", False)])
def test_only_a_hive_bombards_its_own_people(government, allowed):
    scene = unrestrained(Scene()).edit(government=government).fleet(TEAL, SOL, "Own", BOMBER, orbit=True)
    assert ("bombarded" in scene.do(o.Bombard("Own", "production", 6)).year().news()) == allowed


@pytest.mark.parametrize(
    ("die", "stance", "income"), [(2, "war", 2000), (4, "indifferent", 2000), (5, "alliance", 2050)]
)
def test_each_race_rolls_once_for_primitives(die, stance, income):
    """QT-27."""
    scene = Scene().system(FAR, "habitable", "primitive").fleet(TEAL, FAR, "Cook", LANCER, charted=False).year(die)
    assert (scene.last(events.NativesNews).how, scene.year().accounts().income) == (stance, income)
    assert scene.refused(o.Approach(FAR, "talk")) in ("QT-27", "2.2")


def test_primitives_can_be_ignored_and_approached_later():
    """The standing order `natives`."""
    scene = (
        Scene().system(FAR, "habitable", "primitive").fleet(TEAL, FAR, "Cook", LANCER, charted=False, natives="ignore")
    )
    assert scene.year().race().natives[FAR].stance == "unmet"
    assert scene.do(o.Approach(FAR, "talk")).year(6).race().natives[FAR].pays
    assert not scene.do(o.Approach(FAR, "war")).year().race().natives[FAR].pays


def test_whom_primitives_pay():
    """QT-27."""

    def payee(scene):
        return [seat for seat in (TEAL, ROSE, AMBER) if scene.race(seat).natives[FAR].pays]

    scene = Scene(3).primitives(FAR, rose="alliance", teal="alliance", amber="war")
    assert (payee(scene), payee(scene.population(TEAL, FAR))) == ([ROSE], [TEAL])
    assert payee(scene.primitives(FAR, rose="alliance", teal="alliance", amber="conquered")) == [AMBER]


@pytest.mark.parametrize(("militia", "income"), [(0, 2000), (1, 2500)])
def test_one_point_of_troops_keeps_off_native_raids(militia, income):
    """QT-27."""
    scene = Scene().primitives(FAR, teal="war").population(TEAL, FAR).troops(TEAL, FAR, militia=militia)
    assert scene.years(2).accounts().income == income


def test_an_ally_raises_and_pays_primitive_militia_and_cannot_disband_them():
    """QT-27."""
    scene = Scene().primitives(FAR, teal="alliance")
    assert scene.refused(o.Raise(FAR, "regiment")) == "C11"
    assert scene.do(o.Raise(FAR, "militia", 2)).years(2).accounts().bills == {"army": 4}
    assert scene.refused(o.Disband(FAR, "militia")) == "2.2"


@pytest.mark.parametrize(("government", "stance"), [("autocracy", "conquered"), ("democracy", "war")])
def test_hostile_primitives_field_two_militia_and_no_democracy_conquers_them(government, stance):
    """QT-27, QT-53."""
    scene = invade(Scene().edit(government=government).primitives(FAR, teal="war"), regiment=6).year(6, 6)
    assert scene.race().natives[FAR].stance == stance
    assert [it.enemy_strength for it in scene.heard(events.GroundBattle)] == [2] * (stance == "conquered")


def test_a_democracy_bars_an_allys_conquest_of_its_neighbours():
    """QT-53."""
    scene = (
        Scene().relate("alliance").edit(ROSE, government="democracy").primitives(FAR, teal="war").population(ROSE, FAR)
    )
    assert invade(scene, regiment=6).year().hindrances()[0][1].startswith("A Democracy lets no ally")


def test_raiders_land_in_the_battle_that_their_arrival_brings():
    """6.8: it is fought on the day of the jump."""
    scene = siege().fleet(ROSE, FAR, "Foe", HULK, orbit=True).fleet(TEAL, SOL, "Own", HULK, demand="no")
    scene.troops(TEAL, SOL, commando=2).set(ground="defend").do(o.Lift(SOL, "Knife", commandoes=2, escort="Own"))
    scene.do(o.Move("Knife", FAR), o.Raid("Knife")).year(*MISS)
    assert [it.day for it in scene.heard(events.PopulationNews, ROSE) if it.how == "raided"] == [90]


def test_months_spent_on_the_troops_alone_do_not_count_against_production():
    """6.2.2, 6.2.3."""
    scene = unrestrained(siege("homeworld", BOMBER))
    scene.do(o.Bombard("Own", "troops", 5), o.Bombard("Own", "production")).year(1)
    assert [(it.day, it.how) for it in scene.heard(events.PopulationNews)] == [(330, "bombarded")]
    assert [(it.day, it.how) for it in scene.year(1).heard(events.PopulationNews)][:2] == [
        (150, "bombarded"),
        (150, "reduced"),
    ]


def test_a_division_fires_once_a_month_however_many_fleets_are_over_it():
    """6.6, QT-50: at the weakest ship of them all."""
    scene = siege("colony", "BB armor armor armor armor armor armor armor bombardment", regiment=4)
    scene.fleet(TEAL, FAR, "More", BOMBER, orbit=True).do(o.Bombard("Own", "troops", 2), o.Bombard("More", "troops", 2))
    assert [(it.day, it.ship) for it in scene.year(*SURE).heard(events.GroundFire)] == [(30, "S2"), (60, "S2")]


@pytest.mark.parametrize(("relation", "after", "lost"), [("nonaggression", "nonaggression", 3), ("none", "war", 4)])
def test_support_for_an_allys_invasion_is_an_act_of_war(relation, after, lost):
    """QT-24: under a treaty it is dropped, and without one it starts a war."""
    scene = Scene(3).relate(relation).relate("alliance", other=AMBER).war(AMBER).population(ROSE, FAR)
    scene.troops(ROSE, FAR, militia=8).troops(AMBER, FAR, regiment=16).fleet(TEAL, FAR, "Own", BOMBER, orbit=True)
    scene.do(o.Support("Own")).year(3, 4)
    assert (scene.relation(), scene.last(events.GroundBattle, AMBER).enemy_losses) == (after, lost)


def test_a_treaty_protects_an_occupied_people_from_its_occupier():
    scene = unrestrained(Scene().relate("nonaggression").occupied(TEAL, ROSE, FAR, regiment=12))
    scene.fleet(TEAL, FAR, "Own", BOMBER, orbit=True)
    assert {scene.refused(it) for it in (o.Ground(FAR, "eradicate"), o.Ecocide("Own"))} == {"QT-24"}
    assert scene.do(o.Bombard("Own", "production")).year().hindrances() == [
        ("dropped", "A treaty protects the planet.")
    ]


def test_a_treaty_stops_an_eradication_that_has_begun():
    scene = unrestrained(Scene().war().occupied(TEAL, ROSE, FAR, regiment=12)).do(o.Ground(FAR, "eradicate")).year()
    assert scene.relate("nonaggression").years(2).race().populations[FAR].taken_from == KRELL


def test_any_warship_in_orbit_follows_its_own_orders_for_domes_and_yards():
    scene = unrestrained(siege("dome", "FF armor")).fleet(TEAL, FAR, "Axe", LANCER, orbit=True, domes="fire")
    assert FAR not in scene.year().race(ROSE).populations
    scene = siege("colony", "FF armor").fleet(TEAL, FAR, "Axe", LANCER, orbit=True, yards="spare")
    scene.do(o.DrawUp.of("New", "CA", {"ion": 3}), o.Build("New", FAR), seat=ROSE)
    assert len(scene.year().race(ROSE).ships) == 1


def test_reinforcements_join_a_fleet_in_orbit_without_breaking_its_bombardment():
    scene = unrestrained(siege("colony", BOMBER)).fleet(TEAL, SOL, "More", LANCER)
    scene.do(o.Bombard("Own", "production"), o.Join("More", "Own")).year()
    assert [it.day for it in scene.heard(events.PopulationNews) if it.how == "bombarded"] == [180, 360]
    assert list(scene.race().fleets) == ["Own"]


@pytest.mark.parametrize(("regiments", "battles"), [(0, 0), (1, 1)])
def test_primitive_militia_attack_only_beside_other_troops(regiments, battles):
    """2.2."""
    scene = Scene().war().primitives(FAR, teal="alliance").do(o.Raise(FAR, "militia", 2)).year()
    scene.troops(TEAL, FAR, militia=2, regiment=regiments).set(ROSE, ground="defend").population(ROSE, "9/5")
    assert len(scene.troops(ROSE, FAR, regiment=1).year().heard(events.GroundBattle)) == battles


def test_an_allys_troops_keep_off_native_raids():
    scene = Scene().relate("alliance").primitives(FAR, teal="war").population(TEAL, FAR).population(ROSE, "9/5")
    assert scene.troops(ROSE, FAR, regiment=1).year().news() == []


def test_troops_that_sit_among_hostile_primitives_are_paid_for():
    """6.10 frees only those who fight."""
    scene = Scene().primitives(FAR, teal="war").troops(TEAL, FAR, regiment=20).do(o.Ground(FAR, "defend")).year()
    assert scene.year().accounts().bills == {"army": 100}


def test_ground_combat_knocks_primitives_out_of_production():
    """6.11: the dice are the battle's, and then 2 years."""
    scene = invade(Scene().primitives(FAR, teal="war"), regiment=6).year(6, 6, 2)
    assert [scene.year().accounts().income for _ in range(3)] == [2000, 2000, 2050]


def test_primitives_pay_nobody_while_their_planet_is_fought_over():
    """6.10."""
    scene = Scene().war().primitives(FAR, teal="alliance").set(ground="defend").set(ROSE, ground="defend")
    assert scene.troops(TEAL, FAR, regiment=1).troops(ROSE, FAR, regiment=1).year().accounts().income == 2000


def test_xenophobes_make_no_allies_of_primitives():
    """7.4."""
    scene = Scene().edit(government="xenophobic").primitives(FAR).do(o.Approach(FAR, "talk")).year(6)
    assert scene.race().natives[FAR].stance == "indifferent"


def test_a_garrison_that_is_lifted_and_back_within_the_year_has_still_caused_resistance():
    """6.12."""
    scene = Scene().war().occupied(TEAL, ROSE, FAR, regiment=4).do(o.Lift(FAR, "Trip", 1), o.Land("Trip")).year()
    assert (scene.strength(TEAL, FAR), scene.race().populations[FAR].resistance) == (4, True)


@pytest.mark.parametrize(("until", "lost"), [(89, 3), (90, 4)])
def test_support_counts_to_the_day_on_which_it_is_broken_off(until, lost):
    """QT-49: its months end on days 10, 40 and so on, and the Krell drive it off 90 days after they set out."""
    scene = siege("colony", BOMBER, militia=8).troops(TEAL, FAR, regiment=16).set(ground="defend", odds="off")
    scene.do(o.Hold("Own", 340), o.Support("Own")).year().set(ground="attack", engage="avoid")
    scene.population(ROSE, "9/5", "dome")
    scene.fleet(ROSE, "9/5", "Foe", LANCER).do(o.Hold("Foe", until), o.Move("Foe", FAR), seat=ROSE)
    assert scene.year(3, 4).last(events.GroundBattle).enemy_losses == lost


def test_militia_raised_after_the_primitives_own_have_fallen_can_be_disbanded():
    scene = Scene().primitives(FAR, teal="alliance").do(o.Raise(FAR, "militia", 2)).year().troops(TEAL, FAR)
    scene.population(TEAL, FAR).do(o.Raise(FAR, "militia", 2)).year()
    assert scene.do(o.Disband(FAR, "militia", 2)).year().strength(TEAL, FAR) == 0


@pytest.mark.parametrize("type", ["colony", "dome"])
def test_primitive_militia_alone_neither_invade_nor_conquer_the_enemy_beside_them(type):
    """2.2: or 20 RP would stop a colony from afar."""
    scene = Scene().war().primitives(FAR, teal="alliance").population(ROSE, FAR, type, "habitable")
    scene.do(o.Raise(FAR, "militia", 2)).years(2)
    assert (scene.strength(TEAL, FAR), scene.news(ROSE), scene.accounts(ROSE).income > 2000) == (2, [], True)
