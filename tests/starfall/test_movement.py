"""206 to 208: moving, carrying, falling and dummies."""

from starhall.engine import Undo
from starhall.games.starfall import events
from starhall.games.starfall.mapboard import around, shortest_path
from starhall.games.starfall.reckoning.funds import spendable
from starhall.games.starfall.reckoning.navigation import course
from starhall.games.starfall.rules.discovery import Probe, Search
from starhall.games.starfall.rules.movement import GoOn, Halt, Move, SendDummy
from starhall.games.starfall.rules.operations import Attack, Fight
from starhall.games.starfall.rules.stacking import Load, PlaceDummy, Regroup, Scrap, Unload, WithdrawDummy
from tests.starfall.scenes import AMBER, FAR, HOME, ROSE, SPECTATOR, TEAL, Scene, d66, totals

EXPLORER, MILITARY, PI = {"explorer": 1}, {"military": 1}, {"pi_military": 1}
NORTH = ("3341", "3324", "3321", "3264")  # From FAR.


def test_a_ship_makes_one_move_of_up_to_three_hexes():
    """SF-11."""
    scene = Scene().fleet(TEAL, FAR, "A", military=2).move()
    assert set(course(scene.view(), FAR, MILITARY).reach()) == set(around(FAR, 3))
    scene.refused(Move("A", MILITARY, NORTH), "208 A").refused(Move("A", MILITARY, NORTH[1:]), "208 C1")
    scene.do(Move("A", MILITARY, NORTH[:1])).refused(Move("B", MILITARY, NORTH[1:2]), "SF-11")
    scene.do(Move("A", MILITARY, NORTH[:1]), Regroup("A", MILITARY, "B")).refused(
        Move("B", MILITARY, NORTH[1:2]), "SF-11"
    )
    scene.next_turn().default().do(Move("B", {"military": 2}, NORTH[1:]))
    assert scene.where("B") == "3264"


def test_regrouping_remembers_which_ships_have_moved():
    """SF-11."""
    scene = Scene().fleet(TEAL, FAR, "A", military=1).fleet(TEAL, "3341", military=1).move()
    scene.do(Move("A", MILITARY, ("3341",)), Regroup("3341", MILITARY, "A"))
    scene.refused(Move("A", {"military": 2}, ("3324",)), "208 A1").do(Regroup("A", MILITARY, "new"))
    assert scene.do(Move("B", MILITARY, ("3324",))).where("B") == "3324"


def test_groups_move_in_the_step_and_at_the_pace_of_their_slowest():
    """SF-11."""
    scene = Scene().system(FAR, TEAL).fleet(TEAL, FAR, "A", explorer=3, military=3, pi_military=2).move()
    scene.refused(Move("A", MILITARY | PI, ("3341", "3324", "3325")), "208 A").do(Move("A", MILITARY | PI, NORTH[:2]))
    scene.do(Move("A", MILITARY | EXPLORER, NORTH[:3])).refused(Move("A", PI, NORTH[:1]), "202")
    scene.dice(6).do(Search("C", "point")).refused(Move("A", MILITARY, NORTH[:1]), "202")
    scene.do(Move("A", EXPLORER, NORTH[:2])).dice(*d66(44)).do(Probe("11"))
    scene.refused(Move("A", EXPLORER, NORTH[:1]), "202").refused(Search("D", "point"), "209 C4")


def test_part_of_a_marker_goes_loose_when_no_marker_is_free():
    scene = Scene(3).fleet(TEAL, FAR, "A", military=2)
    for marker in scene.view().free_markers:
        scene.fleet(TEAL, HOME, marker)
    scene.move().refused(PlaceDummy(HOME), "SF-18").do(Move("A", MILITARY, NORTH[:1]))
    assert scene.last(events.Moved, ROSE).loose == scene.ships("3341") == MILITARY


def test_nothing_stops_or_strikes_ships_in_passing():
    """SF-12."""
    scene = Scene().fleet(TEAL, "3324", "A", military=1).fleet(ROSE, "3321", "A", military=9).feature("3264", "storm")
    scene.move().do(Move("A", MILITARY, ("3321", "3264", "3261"))).end_movement()
    assert (scene.where("A"), scene.ships("A"), scene.game.waiting) == ("3261", MILITARY, (ROSE,))


def test_pi_ships_keep_to_their_quadrant_and_within_two_hexes_of_a_system():
    """SF-13."""
    scene = Scene().system("3264", TEAL).fleet(TEAL, "3324", "A", pi_military=3).move()
    scene.refused(Move("A", PI, ("3341", "3324")), "SF-13").refused(Move("A", PI, ("3321", "3264")), "208 C8")
    assert scene.do(Move("A", PI, ("3321",))).next_turn().ships("B") == PI


def test_pi_ships_out_of_range_die_at_step_13_whoever_owns_them():
    """SF-13."""
    scene = Scene().system(FAR, ROSE).fleet(ROSE, "3341", "A", pi_military=2, carrier=1).fleet(TEAL, FAR, military=1)
    scene.operate().do(Attack(FAR)).take_losses()
    assert (scene.game.waiting, scene.ships("A", ROSE)) == ((ROSE,), {"carrier": 1})
    assert scene.last(events.ShipsLost, ROSE).cause == "range"


def test_and_at_the_end_of_the_enemy_phase():
    """SF-13."""
    scene = Scene(enemy_fleets=True).system(FAR, TEAL).fleet(TEAL, "3341", pi_military=1).enemy(FAR, 3)
    assert scene.dice(*totals(7)).enemy_phase().ships("3341") is None


def test_a_carried_pi_ship_goes_anywhere_and_is_unloaded_only_in_range():
    """SF-14."""
    scene = Scene().fleet(TEAL, HOME, "A", military=2, pi_military=3).point("1145", "33", [TEAL]).system("3324", TEAL)
    scene.move().refused(Load("A", 3), "SF-14").do(Load("A", 2)).refused(Move("A", PI, ("1145", "fall")), "208 D4")
    scene.dice(*d66(61)).do(Move("A", {"carrier": 2}, ("1145", "fall")), Halt()).refused(Unload("B"), "SF-14")
    scene.next_turn().default().do(Move("B", {"carrier": 2}, (FAR,)), Unload("B"))
    assert scene.ships("B") == {"military": 1, "carrier": 1, "pi_military": 1}
    scene.refused(Move("B", PI, ("3341",)), "SF-11").next_turn().default().do(Move("B", PI, ("3341",)))
    scene.do(Scrap("B", {"carrier": 1}))
    assert scene.view().ships_owned == {"military": 1, "pi_military": 2}


def test_a_pi_ship_that_has_moved_itself_is_not_carried_on():
    """SF-14."""
    scene = Scene().fleet(TEAL, HOME, pi_military=1).fleet(TEAL, "1145", military=1).move()
    scene.do(Move(HOME, PI, ("1145",))).refused(Load("1145"), "SF-14")


def test_the_focus_is_rolled_at_the_first_fall_and_the_exit_every_time():
    """SF-15, with the example of 208 D11."""
    scene = Scene().point(FAR).fleet(TEAL, FAR, "A", explorer=1).fleet(ROSE, FAR, "A", explorer=1).move()
    scene.dice(*d66(42, 65)).do(Move("A", EXPLORER, ("fall",)), Halt())
    assert (scene.where("A"), scene.view().me.charts[FAR].focus) == ("4265", "42")
    scene.pass_until("movement", ROSE).dice(*d66(11)).do(Move("A", EXPLORER, ("fall",)))
    assert scene.where("A", ROSE) == "4211"


def test_only_explorers_use_a_point_until_the_turn_after_it_is_charted():
    """SF-16."""
    scene = Scene().point("1145", "33").system(FAR, TEAL, 1).fleet(TEAL, "1145", "A", explorer=2, military=1)
    scene.fleet(TEAL, "1145", "T").fleet(ROSE, "1146", "A", military=1).move()
    scene.refused(Move("A", EXPLORER | MILITARY, ("fall",)), "SF-16").do(Move("A", EXPLORER, ("fall",)), Halt())
    scene.refused(Move("T", {}, ("fall",)), "SF-16").do(Move("A", EXPLORER, ("fall",)), Halt())
    assert spendable(scene.view(), "33") == 1
    scene.pass_until("movement", ROSE).refused(Move("A", MILITARY, ("1145", "fall")), "SF-16").next_turn()
    assert spendable(scene.view(), "33") == 13
    scene.default().do(Move("A", MILITARY, ("fall",)), Halt(), Move("T", {}, ("fall",)), Halt())
    assert scene.where("A")[:2] == scene.where("T")[:2] == "33"


def test_the_examples_of_208_d8():
    scene = Scene().point(FAR, "55", [TEAL]).fleet(TEAL, "3341", "A", military=1).fleet(TEAL, "3321", "B", explorer=1)
    scene.move().dice(*d66(44)).do(Move("A", MILITARY, (FAR, "fall")))
    scene.refused(GoOn(("5541", "5524", "5521")), "208 A").do(GoOn(("5541", "5524")))
    scene.dice(*d66(11)).do(Move("B", EXPLORER, ("3324", "3341", FAR, "fall")))
    assert (scene.where("A"), scene.where("B"), scene.question) == ("5524", "5511", "movement")


def test_a_move_may_hold_several_falls_but_one_through_each_point():
    """SF-15 and SF-17: a point may lead to its own quadrant, and loose ships share an exit."""
    scene = Scene().point(FAR, "33", [TEAL]).point("3311", "55", [TEAL]).fleet(TEAL, FAR, military=2, development=1)
    scene.fleet(ROSE, "5566", "A").move().dice(*d66(44)).do(Move(FAR, {"military": 2, "development": 1}, ("fall",)))
    scene.refused(GoOn(("fall",)), "SF-17").refused(GoOn(("3341", "fall")), "208 D2").do(Halt())
    scene.next_turn().default().dice(*d66(11, 66, 11)).do(Move(FAR, {"military": 2, "development": 1}, ("fall",)))
    scene.do(GoOn(("fall",)))
    assert (scene.unthrown, scene.ships("5566")) == ([1, 1], {"military": 2, "development": 1})
    assert "A" in scene.do(GoOn(("5565",))).view(ROSE).me.fleets  # They did not end their move on the dummy.


def test_a_search_ends_the_explorers_move():
    """SF-17."""
    scene = Scene().fleet(TEAL, FAR, "A", explorer=1).move().do(Search("A", "point"))
    scene.refused(Move("A", EXPLORER, ("fall",)), "SF-11")


def test_a_move_can_be_undone_until_it_reveals_something():
    scene = Scene().fleet(TEAL, FAR, "A", military=1).system("3345").fleet(ROSE, "3361", "A").move()
    assert scene.do(Move("A", MILITARY, NORTH[:3]), Undo()).where("A") == FAR
    for path in (("3345",), ("3361",)):
        game = scene.game.clone()
        game.apply(TEAL, Move("A", MILITARY, path))
        assert not game.view(TEAL).can_undo


def test_a_dummy_starts_with_ships_or_a_system_goes_anywhere_and_learns_nothing():
    """SF-18."""
    scene = Scene().system("3341").system("4444", ROSE).fleet(ROSE, "3345", "A").move()
    scene.refused(PlaceDummy(FAR), "SF-18").do(PlaceDummy(HOME), SendDummy("A", FAR))
    assert scene.last(events.Moved, SPECTATOR).path == (HOME, *shortest_path(HOME, FAR))
    scene.refused(SendDummy("A", "4444"), "207 A3").refused(Move("A", {}, ("3345",)), "207 A3")
    scene.do(Move("A", {}, ("3341",))).refused(Search("A", "point"), "210 A1")
    assert scene.survey("3341") is None
    assert not scene.do(WithdrawDummy("A")).view().me.fleets


def test_a_dummy_falls_through_each_point_once_a_turn_and_comes_off_if_it_stops_on_a_rival():
    """SF-17 and SF-18."""
    scene = Scene().point(FAR, "33", [TEAL]).fleet(TEAL, HOME, "A").fleet(ROSE, "3311", explorer=1).move()
    scene.dice(*d66(45)).do(SendDummy("A", FAR, fall=True), Halt()).refused(Move("A", {}, (FAR, "fall")), "SF-17")
    scene.next_turn().default().dice(*d66(11)).do(Move("A", {}, (FAR, "fall")), Halt())
    assert scene.last(events.MarkerRemoved).reason == "stranded"


def test_a_dummy_is_exposed_by_ships_that_end_a_move_on_it_even_in_a_cloud():
    """SF-18."""
    scene = Scene().feature(FAR, "cloud").fleet(ROSE, FAR, "A").fleet(ROSE, FAR, "B", explorer=1)
    scene.fleet(TEAL, "3341", "A", military=1).move().do(Move("A", MILITARY, (FAR,)))
    exposed = scene.last(events.MarkerRemoved, SPECTATOR)
    assert (exposed.marker, exposed.reason) == ("A", "exposed")
    assert scene.pass_until("movement", ROSE).view(ROSE).free_markers[0] == "C"
    assert scene.next_turn(ROSE).view(ROSE).free_markers[0] == "A"


def test_a_dummy_is_exposed_when_its_stack_is_shown_and_an_emptied_marker_stays_where_it_may():
    """SF-18."""
    scene = Scene(3).fleet(TEAL, FAR, "A", military=1).fleet(TEAL, FAR, "B").fleet(ROSE, FAR, "A", military=5)
    scene.fleet(TEAL, "4444", "C", military=1).fleet(AMBER, "2222", "A").move().do(Regroup("C", MILITARY, "loose"))
    scene.end_movement().dice(*totals(7, 7)).do(Fight(FAR)).take_losses()
    assert [(it.marker, it.reason) for it in scene.heard(events.MarkerRemoved)] == [("B", "exposed"), ("A", "stranded")]
    assert scene.ships("C") == {}
