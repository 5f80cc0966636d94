"""209, 210 and 214: searching, what is found, and blasts."""

import pytest

from starhall.games.starfall import events
from starhall.games.starfall.mapboard import D66, around, distance
from starhall.games.starfall.reckoning.funds import links
from starhall.games.starfall.reckoning.searching import search_bar, search_chance, search_value
from starhall.games.starfall.reckoning.settling import needs
from starhall.games.starfall.rules.discovery import Probe, Search
from starhall.games.starfall.rules.movement import EndMovement, Move
from starhall.games.starfall.rules.operations import Colonize
from starhall.games.starfall.rules.standing import KeepSearching
from starhall.games.starfall.state import Feature, Natives
from tests.starfall.scenes import AMBER, FAR, HOME, ROSE, SPECTATOR, TEAL, Scene, d66, totals

EXPLORER = {"explorer": 1}
LIFELESS = d66(22, 11, 11, 15)  # A single T7 system of 1 point, with no natives.


def ring(radius, count):
    return [hex for hex, away in around(FAR, radius).items() if away == radius][:count]


def exploring(**options):
    return Scene(**options).fleet(TEAL, FAR, "A", explorer=1)


@pytest.mark.parametrize(
    ("sought", "radius", "die", "found"),
    [("system", 6, 2, True), ("system", 6, 3, False), ("point", 5, 1, True), ("point", 5, 2, False)],
)
def test_a_search_succeeds_at_or_below_the_table(sought, radius, die, found):
    """SF-19, with the examples of 502: four systems at six hexes, and four points at five."""
    scene = exploring().feature("3345", "cloud")
    for hex in ring(radius, 4):
        scene.system(hex) if sought == "system" else scene.point(hex)
    scene.move().dice(die, *LIFELESS).do(Search("A", sought))
    assert (FAR in scene.view().features) == found


@pytest.mark.parametrize(("count", "value"), [(0, 5), (1, 5), (2, 4), (5, 1), (6, 0), (7, 0)])
def test_the_count_ignores_owners_and_borders(count, value):
    """SF-20."""
    scene = exploring().point("3345").system("3144")
    for hex, holder in zip(ring(6, count), [TEAL, ROSE, None] * 3, strict=False):
        scene.system(hex, holder, planets=("T7", "G0"))
    assert search_value(scene.view(SPECTATOR), FAR, "system") == value
    if not value:
        scene.move().refused(Search("A", "system"), "502")


def test_an_empty_quadrant_gives_a_find_without_a_roll_even_on_a_dash():
    """SF-21."""
    scene = Scene(enemy_fleets=True).fleet(TEAL, "3321", "A", explorer=2).point("3261").point("3252").enemy("3366", 3)
    assert search_chance(scene.move().view(), "3321", "point") == 1
    scene.do(Search("A", "point"))
    assert (scene.last(events.Searched).die, scene.view().features["3321"]) == (None, Feature("point", 12))
    assert search_value(scene.view(), "3355", "system") == 5


@pytest.mark.parametrize("kind", ["system", "destroyed"])
def test_a_hex_holds_one_feature_and_like_never_touches_like(kind):
    """SF-22."""
    scene = Scene().fleet(TEAL, "3321", "A", explorer=2).feature("3264", kind).feature("4444", "storm").point("5544")
    assert [search_bar(scene.view(), hex, "point").rule for hex in ("4444", "5545")] == ["SF-22", "209 A5"]
    scene.move().refused(Search("A", "system"), "209 A4").do(Search("A", "point")).refused(
        Search("A", "point"), "SF-22"
    )


def test_each_explorer_may_search_the_same_hex_whoever_else_is_there():
    """SF-23."""
    scene = Scene().fleet(TEAL, FAR, "A", explorer=2).fleet(ROSE, FAR, military=1).feature("3311", "cloud").move()
    scene.dice(6, 6).do(Search("A", "point"), Search("A", "system")).refused(Search("A", "point"), "210 A1")
    assert [(it.sought, it.found) for it in scene.heard(events.Searched)] == [("point", None), ("system", None)]


def test_the_probe_of_209_c5_is_a_normal_search_once_for_each_player():
    """SF-24."""
    scene = Scene().system("3511", TEAL, developed=True).system("3555", ROSE, developed=True).system(FAR, TEAL).move()
    scene.refused(Probe("33"), "209 C1").dice(*d66(64), 1, *LIFELESS).do(Probe("35")).refused(Probe("35"), "209 C2")
    assert (scene.survey("3564").planets, scene.view().me.ledger.outlays) == (("T7",), ())
    scene.pass_until("movement", ROSE).dice(*d66(64)).do(Probe("35"))
    assert scene.last(events.Searched).barred.startswith("Something has already been found")


@pytest.mark.parametrize(("zone", "reason"), [(11, "with ships"), (12, "with ships"), (45, "next to another")])
def test_a_probe_is_barred_by_pieces_and_neighbours(zone, reason):
    scene = Scene().fleet(TEAL, "1111", "A").fleet(ROSE, "1112", explorer=1).move().dice(*d66(zone), 1).do(Probe("11"))
    assert reason in scene.last(events.Searched).barred
    assert scene.unthrown == [1]


@pytest.mark.parametrize("rule_302", [False, True])
def test_a_probe_finds_an_enemy_only_under_302(rule_302):
    """SF-24."""
    scene = Scene(enemy_fleets=rule_302).move().dice(*d66(11), 1, *d66(11)).do(Probe("11"))
    assert ([it.hex for it in scene.view().enemy_fleets.values()], scene.view().encounters) == (["1111"] * rule_302, ())


def test_ending_movement_makes_the_probes_that_are_left():
    scene = Scene().system(FAR, TEAL, developed=True).system("4444", TEAL, developed=True).move()
    scene.dice(*d66(44, 44, 44)).do(Probe("33"), EndMovement())
    assert [it.hex for it in scene.heard(events.Searched)] == [FAR, HOME, "4444"]


@pytest.mark.parametrize(("roll", "kind"), [(66, "storm"), (15, "cloud")])
def test_a_search_for_a_system_may_find_something_else(roll, kind):
    assert exploring().move().dice(*d66(roll)).do(Search("A", "system")).view().features[FAR].kind == kind


@pytest.mark.parametrize(
    ("rolls", "planets", "resources", "natives", "hostility"),
    [
        ((22, 33, 54, 12), ("H3",), 1, None, 0),
        ((22, 11, 12, 61), ("T7",), 6, None, 0),
        ((22, 24, 12, 45, 26, 42, 13), ("C9",), 6, Natives("H", -1, -6, 0), 0),
        ((42, 25, 22, 13, 11), ("M2", "C10"), 2, None, 0),
        ((42, 11, 11, 13, 16, 23, 21, 12), ("T7", "T7"), 2, Natives("Ro", 0, 1, 3), -2),
    ],
)
def test_a_system_is_rolled_table_by_table(rolls, planets, resources, natives, hostility):
    """SF-25, with the examples of 503 to 509."""
    scene = exploring().move().dice(*d66(*rolls), 6).do(Search("A", "system"))
    survey = scene.survey(FAR)
    assert (survey.planets, survey.resources, survey.natives, survey.hostility) == (
        planets,
        resources,
        natives,
        hostility,
    )
    assert scene.unthrown == [6]


def test_a_discovery_says_which_of_its_cells_are_reconstructed():
    scene = exploring().move().dice(*d66(22, 66, 11, 11)).do(Search("A", "system"))
    readings = scene.last(events.Surveyed).readings
    assert [(it.table, it.reconstructed) for it in readings] == [
        ("503", False),
        ("504", True),
        ("505", False),
        ("506", False),
    ]


def test_a_search_for_a_point_rolls_nothing_more_and_scenario_2_rolls_no_natives():
    """SF-25 and SF-62."""
    assert exploring().move().dice(1, 1).do(Search("A", "point")).unthrown == [1, 1]
    scene = exploring(scenario=2).move().dice(*d66(22, 11, 11, 11)).do(Search("A", "system"))
    assert (scene.survey(FAR).natives, scene.unthrown) == (None, [1, 1])


@pytest.mark.parametrize(
    ("rolls", "defense", "conquest"),
    [
        ((23, 21, 12), 1, None),
        ((12, 16, 12), 3, None),
        ((64, 15, 24), 4, None),
        ((25, 22, 12), 0, None),
        ((13, 21, 12), 4, 4),
    ],
)
def test_total_defense_and_the_need_for_conquest(rolls, defense, conquest):
    """SF-27, with the examples of 104 C6 and 210 H."""
    scene = exploring().move().dice(*d66(22, 11, 11, 11, *rolls)).do(Search("A", "system"))
    assert (scene.survey(FAR).defense, needs(scene.view(), FAR).conquest) == (defense, conquest)


def test_a_visitor_learns_the_system_in_passing_and_rolls_his_own_hostility_once():
    """SF-26."""
    natives = Natives("R", 2, 1, 3)
    scene = Scene().system(FAR, natives=natives, known={ROSE: -3}).fleet(TEAL, "3341", "A", development=2).move()
    scene.dice(*d66(11, 12)).do(*[Move("A", {"development": 1}, (FAR, "3361"))] * 2)
    assert (scene.survey(FAR).natives, scene.survey(FAR).hostility, scene.unthrown) == (natives, 4, [1, 2])
    assert (scene.survey(FAR).defense, scene.survey(FAR, ROSE).defense) == (9, 2)


def test_ships_in_the_hex_of_a_rivals_find_see_it_too():
    scene = exploring().fleet(ROSE, FAR, explorer=1).move().dice(*LIFELESS).do(Search("A", "system"))
    assert scene.survey(FAR, ROSE) == scene.survey(FAR)


def test_a_standing_search_spreads_explorers_over_the_best_hexes_turn_after_turn():
    scene = Scene().fleet(TEAL, HOME, "A", explorer=2, military=1).move().do(KeepSearching("A", "system"))
    scene.dice(*LIFELESS, *LIFELESS).end_movement()
    first, second = scene.heard(events.Searched)  # The two empty quadrants in reach make certain finds.
    assert [(it.hex[:2], it.die, distance(HOME, it.hex)) for it in (first, second)] == [
        ("12", None, 3),
        ("21", None, 3),
    ]
    assert (scene.ships("A"), scene.where("B"), scene.where("C")) == ({"military": 1}, first.hex, second.hex)
    scene.next_turn().default().dice(6, 6).end_movement()
    assert len(scene.heard(events.Searched)) == 4
    scene.do(KeepSearching("B", None), KeepSearching("C", None), seat=TEAL).next_turn().default().end_movement()
    assert len(scene.heard(events.Searched)) == 4


def test_a_standing_search_follows_a_move_by_hand_and_lapses_where_there_is_no_chance():
    scene = exploring().move().do(KeepSearching("A", "point"), Move("A", EXPLORER, ("3341",))).end_movement()
    assert scene.view().features["3341"].kind == "point"
    for hex in ring(3, 18):
        scene.point(hex)
    scene.next_turn().default().end_movement()
    assert (scene.last(events.SearchOrderLapsed).marker, scene.view().standing) == ("A", {})


# 214.


def all_points_out(*placed, **options):
    """Point 42 is at FAR, and those `placed` are 11, 12 and so on. The rest are far from everything."""
    scene = Scene(3, **options).fleet(TEAL, "6621", "A", explorer=1).point(FAR, "55", [TEAL], number=42)
    spare = iter(quadrant + zone for quadrant in ("51", "52", "61", "62", "15", "25") for zone in D66[::6])
    for index, number in enumerate(code for code in D66 if code != "42"):
        scene.point(placed[index] if index < len(placed) else next(spare), number=int(number))
    return scene


def test_a_new_point_takes_the_lowest_free_number():
    """SF-42."""
    scene = exploring().point("5511", number=11).point("5611", number=13).move().do(Search("A", "point"))
    assert scene.view().features[FAR].number == 12


def test_with_every_counter_out_one_is_rolled_and_moved():
    """SF-42, with the example of 214 A."""
    scene = all_points_out().move().dice(1, *d66(42)).do(Search("A", "point"))
    assert (scene.view().features["6621"], FAR in scene.view().features) == (Feature("point", 42), False)
    assert (links(scene.view()), scene.view().me.charts) == ((), {})
    scene.next_turn().default().dice(*d66(12, 11)).do(Move("A", EXPLORER, ("fall",)))
    assert scene.where("A") == "1211"


def test_the_blast_spares_nobody_within_two_hexes():
    """SF-43, with the diagram of 214 B."""
    scene = all_points_out(enemy_fleets=True).system("3345", ROSE).system("3336").system("3324", ROSE, 6)
    scene.fleet(TEAL, FAR, "B", carrier=2).fleet(ROSE, "3324", "A", military=1).fleet(AMBER, "3362", "A").enemy(
        "3364", 5
    )
    scene.fleet(ROSE, "3321", "D", military=1).feature("3353", "cloud").feature("3361", "storm")
    scene.move().dice(1, *d66(42)).do(Search("A", "point"))
    view = scene.view(SPECTATOR)
    assert [view.features[hex].kind for hex in ("3345", "3336", "3324", "3353", "3361")] == [
        "destroyed",
        "destroyed",
        "system",
        "cloud",
        "storm",
    ]
    assert ([list(it.stacks) for it in view.footprints.values()], view.enemy_fleets) == ([["6621"], ["3321"], []], {})
    assert scene.pass_until("building", ROSE).view(ROSE).me.ledger.income["33"] == 0
    assert scene.dice(1, 2, 3, *totals(7)).next_turn(ROSE).view(ROSE).me.ledger.income["33"] == 6


def test_each_blast_tests_the_points_near_it_in_number_order():
    """SF-43: 12 survives the first blast and fails in the second, and 13 is in reach of that alone."""
    scene = all_points_out("3324", "3342", "3264").system("3321", ROSE).fleet(TEAL, "3261", "D", military=1)
    scene.move().dice(1, *d66(42), 4, 3, 6, 1).do(Search("A", "point"))
    tested = [(it.number, it.failed) for it in scene.heard(events.PointTested)]
    assert tested == [(11, True), (12, False), (12, True), (13, False)]
    assert [it.number for it in scene.heard(events.PointEliminated)] == [42, 11, 12]
    assert (scene.view().features["3321"].kind, scene.ships("D")) == ("destroyed", {"military": 1})


def test_the_discoverer_can_die_in_the_blast_and_a_destroyed_system_cannot_be_settled():
    """SF-43."""
    scene = all_points_out().fleet(TEAL, "3324", "B", explorer=1).system("3345").fleet(TEAL, "4331", "C", development=1)
    scene.move().dice(1, *d66(42)).do(Search("B", "point"))
    assert (scene.ships("B"), scene.view().features["3324"].number) == (None, 42)
    scene.system("4444").fleet(TEAL, "4444", "D", development=1).next_turn().default()
    scene.do(Move("C", {"development": 1}, ("3343", "3345"))).end_movement().refused(Colonize("3345"), "211 C1")
