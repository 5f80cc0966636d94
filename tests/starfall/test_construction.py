"""203 to 205 and 303: income, links and what they buy."""

from itertools import combinations
from random import Random

import pytest

from starhall.engine import Undo
from starhall.games.starfall import events
from starhall.games.starfall.reckoning.funds import available, forecast, spendable
from starhall.games.starfall.rules.construction import BuildDefense, BuildPi, EndBuilding, OrderShips, Receive
from starhall.games.starfall.rules.improvement import Improve
from starhall.games.starfall.rules.movement import Move
from starhall.games.starfall.rules.operations import Attack, Colonize, Develop
from starhall.games.starfall.rules.stacking import Scrap
from starhall.games.starfall.state import Ledger, Outlay, ShipOrder, show
from tests.starfall.scenes import FAR, HOME, ROSE, TEAL, Scene, totals


def spending(scene, *quadrants):
    return [spendable(scene.view(), quadrant) for quadrant in quadrants]


def example_of_203():
    scene = Scene().link("65", "32")
    scene.system("6522", TEAL, 3).system("6544", TEAL, 2).system("6531", TEAL, 4, developed=True).system(
        "6566", None, 5
    )
    scene.system("3244", TEAL, 5, developed=True).system("3211", TEAL, 3).system("3255", None, 1)
    return scene.system("4111", TEAL, 4).system("4144", TEAL, 2).system("4155", None, 4)


def test_the_example_of_203_and_204_a7():
    scene = example_of_203().start()
    assert scene.view().me.ledger.income == {"11": 12, "65": 11, "32": 11, "41": 6}
    assert spending(scene, "65", "32", "41") == [11, 22, 6]
    assert forecast(scene.view()) == {"11": 12, "65": 11, "32": 22, "41": 6}
    scene.do(OrderShips("32", "military"))
    assert spending(scene, "65", "32", "41") == [6, 6, 6]


def test_the_example_of_204_c():
    scene = Scene().link("63", "51").system("6344", TEAL, 5, developed=True).system("6331", TEAL, 6)
    scene.system("5144", TEAL, 3, developed=True).system("5111", TEAL, 3).start()
    assert spending(scene, "63", "51") == [14, 21]
    assert spending(scene.do(OrderShips("63", "development")), "63", "51") == [2, 9]


@pytest.mark.parametrize(("with_16_to_52", "points"), [(True, [15, 15, 15]), (False, [15, 14, 8])])
def test_the_sample_map_of_105(with_16_to_52, points):
    scene = Scene().link("52", "23").link("52", "45").link("45", "16").link("23", "45").link("23", "14")
    scene.system("1644", TEAL, 1).system("2344", TEAL, 2).system("4544", TEAL, 4).system(
        "5244", TEAL, 5, developed=True
    )
    if with_16_to_52:
        scene.link("16", "52")
    assert spending(scene.start(), "16", "45", "52") == points


def test_links_chain_through_empty_and_blockaded_quadrants_but_only_for_who_charted_them():
    """SF-4."""
    scene = Scene().link("11", "22").link("22", "33").link("11", "21", seat=ROSE).fleet(ROSE, "2211", military=9)
    scene.system(FAR, TEAL, 1).system("2144", TEAL, 2).start()
    assert spending(scene, "11", "33", "21") == [12, 13, 2]


def test_a_later_purchase_reroutes_the_funds_of_an_earlier_one_and_loops_create_nothing():
    """SF-5."""
    scene = Scene().system(FAR, TEAL, 6).system("4444", TEAL, 3).link("11", "33").link("11", "44").link("44", "11")
    scene.start().do(BuildDefense(FAR, 2))
    assert spending(scene, "11", "33", "44") == [15, 15, 15]
    scene.do(OrderShips("11", "development"), BuildDefense("4444"))
    assert spending(scene, "11", "33", "44") == [0, 0, 0]
    scene.refused(BuildDefense(FAR), "205 A2")


def test_the_flow_agrees_with_the_tightest_cut():
    """SF-5, against Hall's condition on every set of sources."""
    random, quadrants, scene = Random(5), ("11", "12", "13", "14", "15"), Scene()
    for _ in range(60):
        income, outlays = {quadrant: random.randint(0, 9) for quadrant in quadrants}, []
        for _ in range(5):
            sources = tuple(random.sample(quadrants, random.randint(1, 3)))
            cuts = [
                set(cut) for size in range(1, 6) for cut in combinations(quadrants, size) if set(sources) <= set(cut)
            ]
            room = min(
                sum(map(income.get, cut)) - sum(it.amount for it in outlays if set(it.sources) <= cut) for cut in cuts
            )
            assert available(scene.empire(TEAL, ledger=Ledger(income, outlays=tuple(outlays))).view(), sources) == room
            outlays.append(Outlay(sources, random.randint(0, room)))


def test_points_do_not_carry_over():
    assert spending(Scene().start().next_turn(), "11") == [12]


def test_a_cloud_yields_one_die_for_each_player_with_a_development_ship_in_it():
    """SF-6, with the example of 203 C."""
    scene = Scene().feature("1145", "cloud").feature("1111", "cloud").feature("3345", "cloud").system(FAR, TEAL, 1)
    scene.fleet(TEAL, "1145", pi_development=3).fleet(TEAL, "1111", military=1).fleet(TEAL, "3345", development=1)
    scene.system("1131", ROSE, 1, developed=True).fleet(ROSE, "1145", development=1).point("1166", "33", [TEAL])
    scene.dice(5, 2).start()
    assert (scene.last(events.IncomeCounted).clouds, spending(scene, "11", "33")) == ({"1145": 5}, [17, 18])
    assert scene.pass_until("building", ROSE).last(events.IncomeCounted, ROSE).clouds == {"1145": 2}


def test_infinity_ships_come_four_turns_later_where_the_owner_chooses():
    """SF-7, with the example of 204 B4."""
    scene = Scene(turn=3).link("33", "11")
    for hex in ("1111", "1155", FAR, "3355"):
        scene.system(hex, TEAL, 6, developed=True)
    scene.start().do(OrderShips("11", "explorer"), OrderShips("11", "development", 2))
    assert spending(scene, "11") == [48 - 42]
    scene.pass_until("building", turn=6).refused(Receive(HOME, {"explorer": 1}), "204 B4").next_turn()
    scene.refused(Receive(FAR, {"explorer": 1}), "204 B4").do(Receive("1155", {"explorer": 1}, "loose"), EndBuilding())
    assert (scene.ships("1155"), scene.ships("A"), scene.where("A")) == ({"explorer": 1}, {"development": 2}, HOME)
    assert not scene.view().me.orders
    assert scene.do(Move("A", {"development": 2}, ("1145",))).where("A") == "1145"


def test_ships_may_be_ordered_too_late_to_arrive():
    """SF-7."""
    scene = Scene(turn=20).start().do(OrderShips("11", "development"), EndBuilding())
    assert scene.end_movement().view().footprint.orders_due == (24,)


def on_order(scene, quadrant):
    show(scene.game, TEAL, orders_due=(5,))
    return scene.empire(TEAL, orders=(ShipOrder("military", quadrant, 5),))


def test_an_order_with_no_developed_system_left_is_lost():
    """SF-7."""
    scene = on_order(Scene().system(FAR, TEAL), "33").move()
    assert (scene.last(events.DeliveryFailed).lost, scene.view().me.orders, scene.view().me.fleets) == (True, (), {})


def test_a_system_under_attack_buys_defense_but_neither_builds_nor_receives():
    """SF-7 and SF-8."""
    scene = on_order(Scene(homeless=[TEAL]).system(HOME, TEAL, 6, developed=True, defense=4), "11")
    scene.fleet(ROSE, HOME, "A", military=1).operate(ROSE).dice(*totals(7, 7)).do(Attack(HOME)).take_losses()
    assert (scene.game.waiting, spending(scene, "11")) == ((TEAL,), [9])
    for action in (BuildPi(HOME, "pi_military"), OrderShips("11", "development"), Receive(HOME, {"military": 1})):
        scene.refused(action, "SF-8")
    scene.do(BuildDefense(HOME), EndBuilding()).dice(6, 1).end_movement()
    assert (scene.view().footprint.orders_due, scene.heard(events.OrdersShown)) == ((6,), [])
    scene.do(BuildPi(HOME, "pi_military"), EndBuilding())  # He moves first this time.
    assert scene.ships("A") == {"military": 1, "pi_military": 1}


def test_a_system_is_not_under_attack_once_the_attacker_is_gone():
    """SF-8."""
    scene = Scene().system(FAR, TEAL, 6, developed=True, defense=9).fleet(ROSE, FAR, "A", military=1)
    scene.operate(ROSE).dice(*totals(7, 2)).do(Attack(FAR)).take_losses().do(BuildPi(FAR, "pi_military"))
    assert scene.ships("A") == {"pi_military": 1}


def test_only_a_developed_system_builds_and_only_within_the_counters():
    scene = Scene(3).system("1111", TEAL, 6).fleet(TEAL, HOME, "A", carrier=25, pi_military=24, explorer=9)
    scene.empire(TEAL, orders=(ShipOrder("explorer", "11", 8),)).start()
    scene.refused(BuildPi("1111", "pi_military"), "204 A1").refused(OrderShips("11", "explorer"), "204 B5")
    scene.refused(BuildPi(HOME, "pi_military", 2), "204 A7").do(BuildPi(HOME, "pi_military"))
    scene.refused(BuildPi(HOME, "pi_military"), "204 B5")


def test_two_players_have_twice_the_counters():
    scene = Scene().system("1111", TEAL, 6).fleet(TEAL, HOME, "A", explorer=19).start()
    assert scene.do(OrderShips("11", "explorer")).view().ships_owned == {"explorer": 20}


def test_defense_has_no_limit_and_does_not_grow_back():
    """SF-10, with the examples of 205 B."""
    scene = Scene().system("1111", TEAL, 6, defense=4).system("1155", TEAL, 6, defense=15).start()
    scene.do(BuildDefense("1111", 4), BuildDefense("1155", 4))
    assert [scene.survey(hex).defense for hex in ("1111", "1155")] == [8, 19]
    scene.fleet(ROSE, "1111", "A", military=1).pass_until("operations", ROSE)
    scene.dice(*totals(2, 2)).do(Attack("1111")).take_losses().next_turn()
    assert scene.survey("1111").defense == 5


def test_a_purchase_can_be_taken_back():
    scene = Scene().start().do(OrderShips("11", "development"), Undo())
    assert (spending(scene, "11"), scene.view().me.orders) == ([12], ())


def test_scrap_is_pooled_by_system_for_the_turn_and_never_mixed_with_income():
    """SF-9, with the example of 204 B7 corrected."""
    scene = Scene().fleet(TEAL, HOME, "A", pi_development=6, explorer=1).fleet(TEAL, FAR, "B", military=1).start()
    scene.do(Scrap("A", {"pi_development": 3}))
    assert (scene.last(events.Scrapped).proceeds, scene.survey(HOME).defense) == (6, 2)
    scene.do(Scrap("A", {"pi_development": 1}))
    assert (scene.survey(HOME).defense, spending(scene, "11")) == (2, [12])
    scene.do(EndBuilding(), Scrap("A", {"explorer": 1}), Scrap("B", {"military": 1}))
    assert (scene.survey(HOME).defense, scene.last(events.Scrapped).proceeds) == (6, 0)
    assert scene.next_turn().do(Scrap("A", {"pi_development": 1})).survey(HOME).defense == 6


# 303.

SUCCESS = totals(7, 2)  # At 3 to 5 points: column 0, where a 2 succeeds.


def chain():
    """The example of 303 A: 23 leads to 14, that to 36, and that to 25 and 61."""
    scene = Scene(technological_improvement=True, homeless=[TEAL]).empire(TEAL, home="2344")
    for quadrant in ("23", "14", "36", "25", "61"):
        scene.system(quadrant + "44", TEAL, 6, developed=True)
    return scene.link("23", "14").link("14", "36").link("36", "25").link("36", "61")


def test_improvement_spreads_from_home_one_link_a_turn():
    """SF-48."""
    scene = chain().start().refused(Improve("14", None, 3), "303 A8")
    scene.dice(*totals(7, 7)).do(Improve("23", None, 3)).refused(Improve("23", None, 3), "SF-48")
    scene.refused(BuildDefense("2344"), "303 A3").next_turn()
    for quadrant, too_soon in (("23", "14"), ("14", "36"), ("36", "61")):
        scene.dice(*SUCCESS).do(Improve(quadrant, None, 3)).refused(Improve(too_soon, None, 3), "303 A8").next_turn()
    scene.dice(*SUCCESS, *SUCCESS).do(Improve("61", None, 3), Improve("25", None, 3))
    assert list(scene.view().me.improved) == ["23", "14", "36", "61", "25"]
    scene.next_turn().refused(Improve("23", None, 3), "SF-48").refused(Improve("44", None, 3), "SF-48")


def test_an_attempt_draws_on_its_quadrant_and_one_direct_partner():
    """SF-49, with the examples of 303 B."""
    scene = chain().empire(TEAL, improved={"23": 1, "14": 2}).start().refused(Improve("36", "23", 3), "303 B1")
    scene.refused(Improve("36", None, 10), "SF-49").refused(Improve("36", "14", 2), "SF-49")
    scene.do(BuildDefense("1444", 3))  # Quadrant 23 can be made to pay for this.
    scene.dice(*totals(9, 8)).do(Improve("36", "14", 15))
    assert (scene.last(events.ImprovementAttempted).column, scene.last(events.ImprovementAttempted).success) == (
        3,
        False,
    )
    assert spending(scene, "36") == [3]


@pytest.mark.parametrize(
    ("points", "roll", "column"), [(3, 11, 0), (5, 11, 0), (6, 11, 2), (17, 11, 4), (18, 11, 5), (18, 2, 6)]
)
def test_a_column_must_be_paid_in_full_and_an_8_counts_as_6(points, roll, column):
    """SF-49."""
    scene = Scene(technological_improvement=True).system("1111", TEAL, 6, developed=True).start()
    scene.refused(Improve("11", None, 19), "SF-49").dice(*totals(roll, 7)).do(Improve("11", None, points))
    assert (scene.last(events.ImprovementAttempted).column, scene.unthrown) == (column, [])


def test_the_bonus_follows_each_systems_status_and_stays_with_the_player():
    """SF-50."""
    scene = Scene(technological_improvement=True).system("1111", resources=4).fleet(TEAL, "1111", "A", development=9)
    scene.start().dice(*SUCCESS).do(Improve("11", None, 3))
    assert (scene.survey(HOME).output, spending(scene, "11")) == (14, [9])
    scene.pass_until("operations").do(Colonize("1111"))
    assert scene.survey("1111").output == 5
    scene.dice(*totals(7, 7)).do(Develop("1111")).next_turn()
    assert (scene.survey("1111").resources, spending(scene, "11")) == (4, [14 + 8])
    scene.fleet(ROSE, HOME, "A", development=1).operate(ROSE).do(Attack(HOME)).take_losses().do(Colonize(HOME))
    assert scene.survey(HOME, ROSE).output == 6


def test_improvement_needs_its_switch():
    Scene().start().refused(Improve("11", None, 3), "303")
