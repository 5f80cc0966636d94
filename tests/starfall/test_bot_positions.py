"""Positions with a plain right answer, most of them blunders that the bots once made."""

import pytest

import starhall
from starhall.games.starfall.events import Charted, ImprovementAttempted, Searched, SystemAttacked
from starhall.games.starfall.mapboard import distance
from starhall.games.starfall.reckoning.routes import Routes
from starhall.games.starfall.reckoning.searching import search_value
from starhall.games.starfall.rules.avoidance import Avoid, Stand
from starhall.games.starfall.rules.enemy import Steer
from starhall.games.starfall.rules.movement import EndMovement
from starhall.games.starfall.rules.operations import Attack, Colonize, EndTurn, Fight
from starhall.games.starfall.state import Natives
from tests.starfall.scenes import AMBER, FAR, HOME, HOMES, ROSE, TEAL, Scene

NEAR = "1124"  # Two hexes from HOME, so Pi ships can reach it.
NEXT_DOOR = "2131"  # Three hexes from HOME, in another quadrant.
HOSTILE = Natives("R", 3, 1, 3)
both = pytest.mark.parametrize("name", ["easy", "normal"])


def choice(scene, name="normal", seat=TEAL):
    return starhall.bot(name, seed=1).choose(scene.view(seat))


def answer(scene, *questions, name="normal", seat=TEAL):
    """The bot plays for as long as it is asked one of these. Returns its actions."""
    actions = []
    while scene.question in questions and scene.game.waiting == (seat,):
        actions.append(choice(scene, name, seat))
        scene.do(actions[-1])
        assert len(actions) < 60
    return actions


def build(scene, name="normal"):
    return answer(scene.start(), "building", name=name)


def move(scene, name="normal"):
    """Its moves, with the end of the step held back, so that the position can be looked at."""
    scene.move()
    while not isinstance(action := choice(scene, name), EndMovement):
        scene.do(action)
    return scene


def places(scene, ship):
    return {fleet.hex for fleet in scene.view().me.fleets.values() if ship in fleet.ships}


def test_a_route_takes_a_point_only_if_it_is_shorter():
    routes = Routes({"1111": "66", "6611": "16"})

    assert routes.way(HOME, HOMES[ROSE]).point == "1111"
    assert routes.way(HOME, HOMES[AMBER]).point == "1111"
    assert routes.length(HOME, HOMES[AMBER]) < distance(HOME, HOMES[AMBER]) / 2
    assert routes.way(HOME, NEXT_DOOR) == (distance(HOME, NEXT_DOOR), None)


# Exploring.


@both
def test_an_explorer_moves_to_good_odds_and_searches(name):
    scene = Scene().fleet(TEAL, HOME, "A", explorer=1).dice(6)
    search = move(scene, name).last(Searched)

    assert search.sought == "system"
    assert search.value >= 2


def test_an_explorer_does_not_search_among_settlers_whom_an_enemy_fleet_would_kill():
    scene = Scene().fleet(TEAL, FAR, "A", explorer=1, development=4)
    assert search_value(scene.view(), FAR, "system") == 6
    scene.move()
    while not isinstance(action := choice(scene), EndMovement):
        if action.kind == "search":
            assert scene.where(action.fleet) not in places(scene, "development")
        scene.do(action)
    assert scene.heard(Searched)


def test_an_explorer_charts_a_point_in_a_quadrant_with_no_link():
    scene = Scene(scenario=7).point(NEAR, "33").fleet(TEAL, HOME, "A", explorer=1)
    assert move(scene).last(Charted).focus == "33"


def test_nobody_searches_or_probes_when_a_find_would_come_too_late():
    scene = move(Scene(turn=20).fleet(TEAL, HOME, "A", explorer=2))

    assert not scene.heard(Searched)
    assert choice(scene) == EndMovement(probes=False)


def test_a_lone_explorer_takes_a_system_with_no_defense_but_leaves_a_defended_one():
    for defense, expected in ((0, Attack(FAR, "conquer")), (6, EndTurn())):
        scene = Scene().system(FAR, ROSE, defense=defense).fleet(TEAL, FAR, "A", explorer=1).operate()
        assert choice(scene) == expected


# Settling.


@both
def test_pi_ships_are_built_for_a_system_in_range(name):
    scene = Scene().system(NEAR, planets=("A5",), known={TEAL: 0})
    build(scene, name)

    assert scene.view().ships_owned["pi_development"] == 4


@both
def test_settlers_go_together_to_the_system_that_they_can_win(name):
    scene = Scene().system(NEAR, resources=6, planets=("G0", "G0"), known={TEAL: 0})
    scene.system(NEXT_DOOR, planets=("A6",), known={TEAL: 0}).fleet(TEAL, HOME, "A", development=4)

    assert places(move(scene, name), "development") == {NEXT_DOOR}


def test_settlers_fall_through_a_charted_point():
    scene = Scene().point(NEAR, "33", [TEAL]).system(FAR, known={TEAL: 0}).fleet(TEAL, HOME, "A", development=4)

    assert places(move(scene.dice(3, 6)), "development") == {FAR}


@both
def test_settlers_do_not_cross_the_map_for_a_system_that_nobody_has_surveyed(name):
    scene = Scene().system("3311").fleet(TEAL, HOME, "A", development=8)

    assert places(move(scene, name), "development") == {HOME}


def test_too_few_settlers_wait_for_help_until_the_last_turns():
    for turn, expected in ((5, EndTurn()), (20, Colonize(FAR))):
        scene = Scene(turn=turn).system(FAR, planets=("G0",)).fleet(TEAL, FAR, "A", development=1).operate()
        assert choice(scene) == expected


def test_a_pi_ship_is_built_to_work_a_cloud():
    scene = Scene().feature(NEAR, "cloud")
    build(scene)
    answer(scene, "movement")

    assert places(scene, "pi_development") == {NEAR}


def test_ships_do_not_stop_in_a_storm():
    target = "2143"
    scene = Scene().system(target, known={TEAL: 0}).fleet(TEAL, HOME, "A", development=4)
    [stop] = places(move(scene), "development")
    scene = Scene().system(target, known={TEAL: 0}).fleet(TEAL, HOME, "A", development=4).feature(stop, "storm")

    assert places(move(scene), "development").isdisjoint({stop, HOME})


# War.


@both
def test_warships_conquer_natives_whom_they_can_beat(name):
    scene = Scene().system(NEXT_DOOR, resources=6, natives=HOSTILE, known={TEAL: -2}).fleet(TEAL, HOME, "A", military=5)
    move(scene, name).end_movement()

    assert choice(scene, name) == Attack(NEXT_DOOR, "conquer")


def test_the_opening_fleet_is_not_thrown_at_a_neighbours_garrison():
    """His Explorers have left under markers of their own, but the rest is still in port."""
    scene = Scene(turn=1).system(NEXT_DOOR, ROSE, 6, developed=True).fleet(TEAL, HOME, "A", military=4)
    scene.fleet(ROSE, NEXT_DOOR, "A", military=4, development=4)
    for marker, hex in zip("BCD", ("3111", "3144", "3166"), strict=True):
        scene.fleet(ROSE, hex, marker, explorer=1)

    assert NEXT_DOOR not in places(move(scene), "military")


def test_warships_raid_an_unguarded_neighbour():
    scene = Scene().system(NEXT_DOOR, ROSE, 6, developed=True).fleet(TEAL, HOME, "A", military=4)
    answer(move(scene).end_movement(), "operations")

    assert scene.last(SystemAttacked).hex == NEXT_DOOR
    assert scene.view().features[NEXT_DOOR].holder is None


def test_a_few_ships_are_not_sent_at_a_rival_whose_other_systems_proved_too_strong():
    scene = Scene(turn=8).system(NEXT_DOOR, ROSE, 6, developed=True)
    scene.system(FAR, ROSE, defense=20, known={TEAL: 0}).fleet(TEAL, HOME, "A", military=3)

    assert places(move(scene), "military") == {HOME}


def test_a_fleet_too_weak_to_attack_waits_at_the_front_but_goes_home_from_empty_space():
    front = Scene().system("4444", ROSE, defense=30, known={TEAL: 0}).fleet(TEAL, "4441", "A", military=4)
    empty = Scene().system("6111", ROSE, defense=30, known={TEAL: 0}).fleet(TEAL, "4441", "A", military=4)

    assert move(front).where("A") == "4441"
    assert distance(move(empty).where("A"), HOME) == distance("4441", HOME) - 3


def test_warships_hold_a_conquest_while_settlers_come_for_it():
    scene = Scene().system(FAR, resources=6).system("3324", ROSE, 6, developed=True).empire(TEAL, sieges={FAR: False})
    scene.fleet(TEAL, FAR, "A", military=4).fleet(TEAL, "2344", "B", development=5)

    assert places(move(scene), "military") == {FAR}


def test_a_conquest_too_far_off_to_settle_is_destroyed():
    for name, aim in (("normal", "destroy"), ("easy", "conquer")):
        scene = Scene(system_destruction=True).system(FAR, ROSE).fleet(TEAL, FAR, "A", military=2).operate()
        assert choice(scene, name) == Attack(FAR, aim)


def test_natives_who_could_revolt_are_killed():
    for revolts, aim in ((True, "exterminate"), (False, "conquer")):
        scene = Scene(life_form_destruction=True, revolts=revolts)
        scene.system(FAR, resources=6, natives=HOSTILE, known={TEAL: -2}).fleet(TEAL, FAR, "A", military=6)
        assert choice(scene.operate()) == Attack(FAR, aim)


def test_only_the_weaker_side_avoids_combat():
    scene = Scene(avoiding_combat=True).fleet(TEAL, FAR, military=6).fleet(ROSE, FAR, explorer=1)
    scene.operate().do(Fight(FAR))

    assert (choice(scene), choice(scene, seat=ROSE)) == (Stand(), Avoid())


def test_a_fleet_in_port_takes_on_passengers_but_keeps_ships_for_the_first_hits():
    scene = Scene(turn=18).system(NEAR, TEAL, 6, developed=True, defense=9).fleet(TEAL, HOME, "A", military=5)
    build(scene)
    answer(scene, "movement")

    assert scene.ships("A") == {"military": 3, "carrier": 2}


# Building.


@both
def test_a_besieged_system_gets_every_point(name):
    scene = Scene().system(NEAR, TEAL, defense=2).fleet(ROSE, NEAR, military=5)
    build(scene, name)

    assert scene.survey(NEAR).defense == 2 + 15 // 3


@both
def test_no_ship_is_ordered_that_would_arrive_after_the_end(name):
    scene = Scene(turn=17)
    build(scene, name)

    assert not scene.view().me.orders
    assert scene.survey(HOME).defense == 4


def test_points_are_kept_back_for_an_improvement():
    scene = Scene(turn=12, scenario=7, technological_improvement=True)
    scene.system(NEAR, TEAL, 6, developed=True, defense=9).system("1111", TEAL, 6, developed=True, defense=9)
    scene.fleet(TEAL, HOME, "A", explorer=4, development=18, military=3)
    build(scene)

    assert scene.last(ImprovementAttempted).points == 18


# Dying empires.


@both
def test_an_empire_with_only_ships_settles_again(name):
    scene = Scene(homeless=[TEAL]).system(FAR, known={TEAL: 0})
    scene.fleet(TEAL, "3341", "A", development=4, explorer=1, military=1).start()
    answer(scene, "building", "movement", "operations", "losses", name=name)

    assert FAR in scene.view().held


@both
def test_an_empire_with_only_a_colony_fortifies_it(name):
    scene = Scene(homeless=[TEAL]).system(FAR, TEAL, 6)
    build(scene, name)

    assert scene.survey(FAR).defense == 2


# Enemy Fleets.


def test_the_controller_steers_an_enemy_fleet_at_his_rival():
    scene = Scene(controller=TEAL, enemy_fleets=True).system("3311", TEAL).system("3351", ROSE).enemy("3331", 5)

    assert choice(scene.enemy_phase()) == Steer("3351", "3351")


def test_the_enemy_player_passes_a_garrison_that_would_beat_him_for_easier_prey():
    scene = Scene(3, controller=TEAL, scenario=6).system("3341", ROSE).system("3311", ROSE).enemy("3332", 3)
    scene.fleet(ROSE, "3341", military=8)
    answer(scene.enemy_phase(), "command", "raiding")

    assert scene.view().features["3311"].kind == "destroyed"
