"""Positions with a plain right answer for `hard`, many of them blunders that it once made, and for `grab`."""

import pytest

import starhall
from starhall import catalog
from starhall.games.starfall.bot.hard.crews import crews_of
from starhall.games.starfall.events import Colonized, Searched
from starhall.games.starfall.mapboard import distance, hexes_of
from starhall.games.starfall.reckoning.searching import search_value
from starhall.games.starfall.reckoning.settling import Needs, prospect
from starhall.games.starfall.rules.movement import EndMovement
from starhall.games.starfall.state import Natives, update
from tests.starfall.scenes import HOME, ROSE, TEAL, Scene

NEAR = "1124"  # Two hexes from HOME, so Pi ships can reach it.
NEXT_DOOR = "2131"  # Three hexes from HOME, in another quadrant.
UNSEEN = {"military": 4}  # What a rival's marker holds is hidden from the bot.


def play(scene, *questions, name="hard"):
    """One bot plays a new turn for as long as it is asked one of these. Returns its actions."""
    bot, actions = catalog.bot_for("starfall", name, 1), []
    scene.start()
    while scene.question in questions and scene.game.waiting == (TEAL,):
        actions.append(bot.choose(scene.view()))
        if isinstance(actions[-1], EndMovement) and "operations" not in questions:
            break
        scene.do(actions[-1])
        assert len(actions) < 60
    return actions


def build(scene):
    return play(scene, "building")


def move(scene):
    return play(scene, "building", "movement", "emerged")


def turn(scene):
    return play(scene, "building", "movement", "emerged", "operations", "losses")


def places(scene, ship):
    return {fleet.hex for fleet in scene.view().me.fleets.values() if ship in fleet.ships}


def rich(**options):
    """With 21 Resource Points a turn."""
    return Scene(**options).system("1161", TEAL, 6, developed=True)


def walled():
    return Scene(homeless=[TEAL]).system(HOME, TEAL, 6, developed=True, home_output=12, defense=12)


# Odds.


@pytest.mark.parametrize(("pi", "infinity", "difference"), [(9, 0, 7), (0, 4, 3), (3, 2, 5), (2, 0, 0)])
def test_a_crews_odds_agree_with_those_that_players_are_shown(pi, infinity, difference):
    view, task = Scene().view(), Needs(None, difference, 3, 4, False, 4, 6)
    shown = prospect(view, task, {"pi_development": pi, "development": infinity})
    outlook = crews_of(view.components).outlook(pi, infinity, task)

    assert (outlook.chance, outlook.losses) == pytest.approx((shown.chance, shown.losses))
    saved = shown.attempts - outlook.turns  # SF-38: a development may follow a colonization in the same turn.
    assert shown.chance - 1e-9 <= saved <= 1 if difference else saved == pytest.approx(0)


# Settling.


def test_pi_military_ships_are_built_against_natives_in_range_and_attack_them():
    scene = rich().system(NEAR, natives=Natives("R", 1, 1, 1), known={TEAL: 1})
    attacks = [action.system for action in turn(scene) if action.kind == "attack"]

    assert attacks == [NEAR]


def test_pi_ships_with_no_work_give_up_their_counters():
    scene = rich(players=4).system(NEAR, planets=("H3",), known={TEAL: 0})
    scene.system("3344", TEAL, developed=True).fleet(TEAL, "3344", "A", pi_development=25)
    move(scene)

    assert scene.view().me.force(NEAR).get("pi_development", 0) >= 4


def test_a_poor_colony_is_developed_when_there_is_no_race():
    scene = Scene(scenario=7).system(NEAR, TEAL, resources=1)
    move(scene)

    assert NEAR in places(scene, "pi_development")


def test_settlers_keep_to_a_known_system_rather_than_a_rivals_find_at_his_door():
    scene = Scene().system("2144", planets=("A5",), resources=4, known={TEAL: 0}).system("1222")
    scene.system("1254", ROSE).fleet(TEAL, HOME, "A", development=5)
    move(scene)

    assert [distance(hex, "2144") for hex in places(scene, "development")] == [3]


def test_a_ship_is_built_for_a_cloud():
    scene = Scene().feature(NEAR, "cloud")
    move(scene)

    assert places(scene, "pi_development") == {NEAR}


def test_a_crew_that_falls_goes_on_to_its_system_even_if_the_bot_is_restarted():
    for restarted in (False, True):
        scene = Scene().point(NEAR, "44", [TEAL]).system("4444", known={TEAL: 0}).fleet(TEAL, NEAR, "A", development=4)
        bot = starhall.bot("hard", seed=1)
        scene.start().dice(4, 1)
        while scene.game.waiting == (TEAL,):
            scene.do((starhall.bot("hard", seed=1) if restarted else bot).choose(scene.view()))

        assert scene.last(Colonized).hex == "4444"


# Searching.


def test_explorers_search_rather_than_set_out_for_a_rivals_distant_system():
    scene = rich(turn=2).system("1111", known={TEAL: 0}).system("2244", ROSE)
    move(scene.fleet(TEAL, HOME, "A", explorer=2).dice(6, 6))

    assert [search.hex in scene.view().pi_range for search in scene.heard(Searched)[:2]] == [True, True]
    assert all(distance(hex, "2244") > distance(HOME, "2244") - 3 for hex in places(scene, "explorer"))


def test_an_explorer_abroad_searches_where_a_find_will_not_spoil_the_odds_at_home():
    """SF-19: each system within six hexes lowers them, unless it is the new farthest."""
    scene = rich().system("2144", known={TEAL: 0}).fleet(TEAL, "2153", "A", explorer=1).dice(6)
    move(scene)
    found = scene.heard(Searched)[0].hex

    def best_at_home(position):
        view = position.view()
        return max(search_value(view, hex, "system") for hex in hexes_of("11") if hex in view.pi_range)

    assert best_at_home(rich().system("2144").system(found)) >= best_at_home(rich().system("2144"))


# Defense.


def test_a_system_is_fortified_against_warships_that_can_reach_it():
    scene = Scene().fleet(ROSE, NEXT_DOOR, "A", **UNSEEN)
    build(scene)

    assert scene.survey(HOME).defense == 4  # All that 12 points buy.


def test_no_defense_is_bought_against_a_rival_who_cannot_come_before_the_next_purchases():
    """SF-2: from five hexes he needs two moves, and gets them only if he has yet to move in this turn."""
    defense = {}
    for order in ((TEAL, ROSE), (ROSE, TEAL)):
        scene = Scene().fleet(ROSE, "2133", "A", **UNSEEN)
        update(scene.game, order=order)
        build(scene)
        defense[order[0]] = scene.survey(HOME).defense

    assert defense[ROSE] == 0 < defense[TEAL]


def test_a_pi_crew_within_reach_of_warships_has_an_escort():
    scene = walled().system(NEAR, planets=("H3",), known={TEAL: 0}).fleet(TEAL, HOME, "A", pi_development=9)
    scene.fleet(ROSE, "2111", "A", **UNSEEN)
    move(scene)

    assert places(scene, "pi_military") == {NEAR}


def test_a_lone_ship_that_blocks_a_system_is_thrown_out():
    scene = walled().system(NEAR, TEAL, defense=6).fleet(ROSE, NEAR, explorer=1)

    assert NEAR in [action.hex for action in turn(scene) if action.kind == "fight"]


def test_home_is_fortified_in_solitaire_before_a_search_turns_up_an_enemy_fleet():
    alone, together = rich(players=1), rich()
    for scene in (alone, together):
        scene.system(NEAR, planets=("G0",), known={TEAL: 0})
        build(scene)

    assert alone.survey(HOME).defense >= 4 > together.survey(HOME).defense


# War.


@pytest.mark.parametrize(("number", "strikes"), [(12, False), (19, True)])
def test_grab_lies_in_wait_until_the_end_is_near(number, strikes):
    scene = Scene(turn=number).system("3344", ROSE, defense=1, known={TEAL: 0})
    scene.fleet(TEAL, "3341", "A", military=4)
    actions = play(scene, "building", "movement", "operations", "losses", name="grab")

    assert any(action.kind == "attack" for action in actions) == strikes
    assert [distance(hex, "3344") for hex in places(scene, "military")] == [0 if strikes else 4]


def test_warships_fall_on_a_rivals_crew():
    scene = Scene().system("3344").fleet(ROSE, "3344", "A", pi_development=9)
    scene.system("3356", ROSE, defense=20, known={TEAL: 0})
    scene.fleet(ROSE, "6644", "B", **UNSEEN).fleet(TEAL, "3341", "A", military=4)

    assert [action.hex for action in turn(scene) if action.kind == "fight"] == ["3344"]
