"""302 and scenario 6."""

import pytest

from starhall.engine import Delegate
from starhall.games.starfall import events
from starhall.games.starfall.mapboard import distance, hexes_of
from starhall.games.starfall.rules.construction import BuildDefense, BuildPi, OrderShips
from starhall.games.starfall.rules.discovery import Search
from starhall.games.starfall.rules.enemy import Advance, Bombard, FollowProcedure, SearchForPoint, Steer, Stop
from starhall.games.starfall.rules.operations import Fight
from starhall.games.starfall.rules.stacking import Scrap
from tests.starfall.scenes import AMBER, FAR, HOME, HOMES, ROSE, TEAL, Scene, d66, totals

FIRST = "enemy 1"
NOBODY_NEW = totals(7)


def raided(players=2, **options):
    return Scene(players, enemy_fleets=True, controller=ROSE if players > 1 else None, **options)


def at(scene, name=FIRST):
    return scene.view().enemy_fleets[name].hex


def test_the_controller_is_the_highest_roller():
    assert Scene.opening(3, script=(2, 5, 4), enemy_fleets=True).view().controller == ROSE


def test_a_fleet_found_by_a_search_is_military_ships_and_is_fought_in_step_10():
    """SF-45."""
    scene = (
        raided()
        .fleet(TEAL, FAR, "A", explorer=1, military=4)
        .move()
        .dice(*d66(11), *totals(2))
        .do(Search("A", "system"))
    )
    assert (at(scene), scene.view(ROSE).enemy_strength) == (FAR, {FIRST: 12})
    scene.end_movement().dice(*totals(7, 7)).do(Fight(FAR))
    assert (scene.shots(events.Exchanged), scene.heard(events.Struck)) == ([(TEAL, 45, 3), (FIRST, 120, 7)], [])
    assert scene.take_losses().view(ROSE).enemy_strength == {FIRST: 9}


def test_with_four_out_a_find_is_a_basic_encounter_and_none_appears():
    """SF-45."""
    scene = raided().fleet(TEAL, FAR, "A", explorer=1)
    for hex in ("2244", "2344", "2444", "2544"):
        scene.enemy(hex, 3)
    scene.dice(*totals(12), 6).enemy_phase()
    assert (len(scene.view().enemy_fleets), scene.unthrown) == (4, [6])
    scene.default().dice(*d66(11)).do(Search("A", "system")).end_movement()
    assert (len(scene.view().enemy_fleets), scene.last(events.Struck).shot.firer) == (4, "enemy")


@pytest.mark.parametrize(("roll", "appears"), [(2, True), (3, True), (4, False), (11, False), (12, True)])
def test_a_new_fleet_attacks_what_is_in_its_hex_but_does_not_move(roll, appears):
    """SF-45 and SF-46: it destroys the system although 301 is off."""
    scene = raided().system(FAR, TEAL).system("3324", TEAL).dice(*totals(roll), *d66(FAR), *totals(7)).enemy_phase()
    assert (scene.view().features[FAR].kind == "destroyed") == appears
    assert [fleet.hex for fleet in scene.view().enemy_fleets.values()] == [FAR] * appears


def test_a_fleet_goes_three_hexes_toward_the_nearest_held_system_of_its_quadrant():
    """SF-46: a neutral system is ignored, as is a nearer one over the border."""
    scene = (
        raided()
        .enemy("3321", 3)
        .system("3364", TEAL)
        .system("3264", TEAL)
        .system("3313")
        .dice(*NOBODY_NEW)
        .enemy_phase()
    )
    assert at(scene) == FAR


def test_the_controller_settles_equal_targets_and_paths():
    """SF-46."""
    scene = raided().enemy("3311", 3).system("3354", TEAL).system("3323", ROSE).enemy_phase()
    ways = scene.view(ROSE).decision.question.ways
    assert (scene.game.waiting, list(ways), len(ways["3323"])) == ((ROSE,), ["3323", "3354"], 3)
    scene.refused(Steer("3354", "3314"), "SF-46").dice(*NOBODY_NEW).do(Steer("3354", "3334"))
    assert at(scene) == "3334"
    assert scene.do(Delegate("enemy"), seat=ROSE).dice(*NOBODY_NEW).enemy_phase().question == "building"


@pytest.mark.parametrize(("die", "target"), [(1, "3324"), (2, "3364")])
def test_in_solitaire_the_dice_settle_them(die, target):
    """SF-66."""
    scene = raided(1).enemy(FAR, 3).system("3324", TEAL).system("3364", TEAL).dice(die, *NOBODY_NEW).enemy_phase()
    assert at(scene) == target


def test_a_fleet_fights_the_ships_then_the_defense_and_stays_until_it_is_done():
    """SF-46 and SF-8."""
    scene = raided().enemy("3341", 5).system(FAR, TEAL, 6, developed=True, defense=4).fleet(TEAL, FAR, explorer=1)
    scene.dice(*totals(7, 7, 7, 7), *NOBODY_NEW).enemy_phase().take_losses()
    assert [[shot.firer for shot in it.shots] for it in scene.heard(events.Exchanged)] == [
        [FIRST, TEAL],
        [FIRST, "defense"],
    ]
    assert scene.survey(FAR).defense == 1
    scene.refused(BuildPi(FAR, "pi_military"), "SF-8").dice(*totals(7, 7), *NOBODY_NEW).enemy_phase()
    assert (at(scene), scene.view().features[FAR].kind) == (FAR, "destroyed")


def test_fleets_move_oldest_first_suffer_storms_and_ignore_each_other():
    """SF-46."""
    scene = raided().enemy("3321", 3).enemy("3321", 9).feature(FAR, "storm").system("3364", TEAL)
    scene.dice(*totals(7, 2, 7, 7), *NOBODY_NEW).enemy_phase()
    assert (
        [it.side for it in scene.heard(events.Moved)]
        == [it.shot.target for it in scene.heard(events.Struck)]
        == [FIRST, "enemy 2"]
    )
    assert (scene.view(ROSE).enemy_strength, scene.heard(events.BattleBegan)) == ({FIRST: 2, "enemy 2": 9}, [])


def test_with_no_system_to_attack_it_falls_through_a_point_it_has_not_used():
    """SF-47."""
    scene = raided().enemy("3341", 3).point(FAR).point("5544", "33").dice(*d66(55, 41, 44), *NOBODY_NEW).enemy_phase()
    assert [(it.point, it.exit) for it in scene.heard(events.Fell)] == [(FAR, "5541"), ("5544", FAR)]
    assert scene.view().enemy_fleets[FIRST].quadrant == "33"


def test_with_no_point_it_searches_the_best_hex_and_falls_next_turn():
    """SF-47."""
    scene = raided().enemy(FAR, 3).feature("3311", "cloud").dice(6, *NOBODY_NEW).enemy_phase()
    scene.dice(5, *NOBODY_NEW).enemy_phase()
    assert [(it.hex, it.found) for it in scene.heard(events.Searched)] == [(FAR, None), (FAR, "point")]
    assert not scene.heard(events.Fell)
    assert scene.dice(*d66(66, 44)).enemy_phase().last(events.Fell).exit == HOMES[ROSE]


def test_with_no_chance_of_a_point_it_adopts_the_quadrant_of_the_nearest_system():
    """SF-47."""
    scene = raided().enemy(FAR, 3).system("3144", TEAL)
    for hex in hexes_of("33"):
        scene.feature(hex, "cloud")
    scene.dice(*NOBODY_NEW).enemy_phase()
    assert (scene.view().enemy_fleets[FIRST].quadrant, distance(at(scene), "3144")) == ("31", 9)


# Scenario 6.


def sixth(turn=5):
    return Scene(3, turn, scenario=6, controller=AMBER)


def test_the_enemy_player_begins_on_turn_2():
    """SF-64."""
    scene = sixth(1).fleet(TEAL, FAR, "A", explorer=1).dice(6, 1, 1, 1).game_turn()
    assert scene.unthrown == [1, 1]
    scene.default().dice(*d66(11)).do(Search("A", "system")).end_movement().take_losses()
    assert (scene.view().enemy_fleets, len(scene.heard(events.Struck))) == ({}, 1)
    assert scene.dice(6, 1, 1, 1, *d66(FAR)).next_turn().view().enemy_fleets[FIRST].hex == FAR


def test_he_moves_freely_uses_any_point_searches_and_may_hold_his_fire():
    """SF-64."""
    scene = sixth().enemy("3341", 5).enemy("5544", 3).point(FAR, "11").system("3324", TEAL).enemy_phase()
    assert scene.game.waiting == (AMBER,)
    scene.dice(*d66(41)).do(Advance((FAR, "fall"))).refused(Advance(("1124", "1121", "1122")), "208 A")
    assert scene.do(Advance((HOME,))).question == "raiding"
    scene.do(Stop(), Advance(("5541",))).dice(*NOBODY_NEW).do(SearchForPoint())
    assert (scene.view().features[HOME].holder, scene.view().features["5541"].kind) == (TEAL, "point")


def raid(scene, *rolls):
    return scene.dice(*totals(*rolls), *NOBODY_NEW).enemy_phase().do(FollowProcedure(), Bombard())


def banned(scene):
    return [seat for seat in (TEAL, ROSE) if scene.view(seat).me.banned]


def test_the_ban_covers_defense_scrap_and_both_military_types():
    """SF-65."""
    scene = sixth().system("1111", TEAL, 6).fleet(TEAL, HOME, "A", explorer=1).start()
    for action in (BuildDefense(HOME), BuildPi(HOME, "pi_military"), OrderShips("11", "military")):
        scene.refused(action, "SF-65")
    assert scene.do(Scrap("A", {"explorer": 1}), OrderShips("11", "explorer")).survey(HOME).defense == 0


def test_emptying_a_quadrant_lifts_it_for_all_and_the_enemy_scores_the_output():
    """SF-65, with the example of scenario 6."""
    scene = raid(sixth().system(FAR, TEAL, 6, developed=True).system("3324", TEAL, 2).enemy(FAR, 3))
    assert (scene.view(AMBER).me.spoils, banned(scene)) == (9, [TEAL, ROSE])
    assert (raid(scene).view(AMBER).me.spoils, banned(scene)) == (11, [])


def test_a_first_raid_on_a_home_quadrant_lifts_it_for_its_owner():
    """SF-65."""
    assert banned(raid(sixth().system("1111", TEAL).enemy("1111", 3))) == [ROSE]
    scene = Scene(3, scenario=6, controller=AMBER, homeless=[TEAL]).system(HOME, TEAL, defense=9).enemy(HOME, 3)
    assert banned(raid(scene, 7, 7)) == [ROSE]


def test_a_later_raid_on_a_home_quadrant_does_not():
    scene = raid(sixth().system(FAR, ROSE, defense=9).enemy(FAR, 1), 7, 2)
    assert banned(raid(scene.system("1111", TEAL).enemy("1111", 3))) == [TEAL, ROSE]


@pytest.mark.parametrize(("spoils", "winners"), [(24, None), (25, (AMBER,))])
def test_the_enemy_wins_at_the_end_of_any_turn_in_which_he_is_ahead(spoils, winners):
    """SF-65."""
    scene = sixth().empire(AMBER, spoils=spoils).start().dice(6, 1, *NOBODY_NEW).next_turn()
    assert (scene.game.result and scene.game.result.winners) == winners


def test_the_last_explorer_does_not_win_by_being_last():
    """SF-59 and SF-65."""
    scene = raid(sixth().enemy(HOME, 3))
    assert (scene.view().footprint.out, scene.view(AMBER).footprint.out, scene.game.result) == (True, False, None)


@pytest.mark.parametrize(("teal", "rose", "winners"), [(3, 2, (TEAL,)), (2, 1, ()), (3, 3, ())])
def test_after_turn_30_only_a_sole_leader_with_30_wins(teal, rose, winners):
    """SF-65."""
    scene = sixth(30)
    for seat, column, count in ((TEAL, "3", teal), (ROSE, "4", rose)):
        for row in range(1, count + 1):
            scene.system(f"{column}{row}44", seat, 6)
    assert scene.start().pass_until(None).game.result.winners == winners
