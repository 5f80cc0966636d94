"""211 and 304: battles between fleets, storms and encounters."""

import pytest

from starhall.engine import Delegate
from starhall.games.starfall import events
from starhall.games.starfall.rules.avoidance import Avoid, Stand
from starhall.games.starfall.rules.combat import Target
from starhall.games.starfall.rules.discovery import Search
from starhall.games.starfall.rules.losses import Lose
from starhall.games.starfall.rules.movement import Move
from starhall.games.starfall.rules.operations import Attack, EndTurn, Fight
from starhall.games.starfall.rules.standing import LoseFirst
from tests.starfall.scenes import AMBER, FAR, ROSE, TEAL, Scene, d66, totals


def factor(scene, seat):
    view = scene.view(seat)
    return view.components.combat_factor(view.me.force(FAR))


def test_the_fleet_to_fleet_example():
    """SF-32: 115 CF reads two columns with one roll."""
    scene = Scene().fleet(TEAL, FAR, "A", military=6).fleet(TEAL, FAR, "B", development=4).fleet(TEAL, FAR, explorer=2)
    scene.fleet(ROSE, FAR, "A", military=11, explorer=1).operate().dice(*totals(10, 7)).do(Fight(FAR))
    assert scene.shots(events.Exchanged) == [(TEAL, 78, 6), (ROSE, 115, 7)]
    assert scene.view(ROSE).field.forces[TEAL] == {"explorer": 2, "military": 6, "development": 4}
    scene.refused(Lose({"development": 4}), "211 E4").do(Lose({"development": 4, "military": 3}), seat=TEAL)
    scene.do(Lose({"military": 6}), seat=ROSE)
    assert scene.view().me.force(FAR) == {"explorer": 2, "military": 3}
    assert scene.ships("A", ROSE) == {"explorer": 1, "military": 5}
    assert (len(scene.heard(events.Exchanged)), scene.game.waiting) == (1, (ROSE,))
    assert scene.view().me.forces_seen[0].ships == {"explorer": 1, "military": 5}


def test_the_fleet_to_system_example_exchange_by_exchange():
    """SF-29, SF-33 and SF-34. Without its passengers the fleet has 95 CF, and with them 110, not the printed 115."""
    scene = Scene().system(FAR, ROSE, defense=8).fleet(ROSE, FAR, "A", military=2, pi_military=8, pi_development=4)
    scene.fleet(TEAL, FAR, "A", military=3, carrier=5, development=5).fleet(TEAL, FAR, explorer=1).operate()
    assert scene.view().components.combat_factor(scene.view().ships_owned) == 110
    scene.refused(Attack(FAR), "SF-34").dice(*totals(7, 8, 4, 7, 6, 5, 10, 11)).do(Fight(FAR))

    assert scene.shots(events.Exchanged) == [(TEAL, 95, 6), (ROSE, 44, 4)]
    scene.refused(Lose({"pi_military": 4}), "211 E4").do(Lose({"explorer": 1, "development": 2, "military": 1}))
    scene.do(Lose({"pi_development": 4, "pi_military": 2}))

    assert scene.shots(events.Exchanged) == [(TEAL, 91, 7), (ROSE, 38, 2)]
    scene.do(Lose({"pi_military": 2}), Lose({"pi_military": 6, "military": 1}))

    assert scene.shots(events.Exchanged) == [(TEAL, 85, 6), (ROSE, 10, 2)]
    scene.do(Lose({"pi_military": 2}))
    assert (factor(scene, TEAL), factor(scene, ROSE), scene.survey(FAR).defense) == (79, 0, 8)
    assert set(scene.view().decision.kinds) == {"attack", "end_turn"}

    scene.do(Attack(FAR))
    assert scene.shots(events.Exchanged) == [(TEAL, 79, 6), ("defense", 8, 2)]
    scene.do(Lose({"pi_military": 1, "military": 1}))
    assert (factor(scene, TEAL), scene.survey(FAR).defense, scene.view().features[FAR].holder) == (66, 2, ROSE)
    assert (scene.ships("A"), scene.unthrown) == ({"military": 6, "development": 3}, [])


def test_the_example_of_511():
    scene = Scene().fleet(TEAL, FAR, military=4, pi_military=2).fleet(ROSE, FAR, pi_development=9).operate()
    assert scene.dice(5, 1).do(Fight(FAR)).shots(events.Exchanged)[0] == (TEAL, 46, 4)


def test_combat_is_compulsory_for_ships_that_stay_and_nobody_is_pinned():
    """SF-28."""
    scene = Scene().fleet(TEAL, FAR, military=1).fleet(ROSE, FAR, military=1).operate().refused(EndTurn(), "SF-28")
    scene.dice(*totals(7, 7)).do(Fight(FAR)).take_losses().pass_until("operations", ROSE).refused(EndTurn(), "SF-28")
    scene.dice(*totals(7, 7), 6, 1).do(Fight(FAR)).take_losses().default()
    scene.do(Move(FAR, {"military": 1}, ("3341",))).end_movement()
    assert (len(scene.heard(events.BattleBegan)), scene.game.waiting) == (2, (ROSE,))


@pytest.mark.parametrize(("place", "exchanges"), [("neutral", 3), ("own", 3), ("destroyed", 1)])
def test_at_a_system_fleets_fight_to_the_finish_without_its_defense(place, exchanges):
    """SF-29."""
    scene = (
        Scene().feature(FAR, place) if place == "destroyed" else Scene().system(FAR, TEAL if place == "own" else None)
    )
    scene.fleet(TEAL, FAR, military=1).fleet(ROSE, FAR, military=1).operate()
    scene.dice(*totals(7, 7, 7, 7, 6, 7)).do(Fight(FAR)).take_losses()
    assert [[shot.strength for shot in it.shots] for it in scene.heard(events.Exchanged)] == [[10, 10]] * exchanges


def test_unarmed_fleets_coexist_and_never_roll():
    """SF-29 and SF-31."""
    scene = Scene().system(FAR, TEAL).system("3324", ROSE).fleet(TEAL, FAR, pi_development=1)
    scene.fleet(ROSE, FAR, pi_development=1).operate().dice(1, 1).do(Fight(FAR)).take_losses()
    assert (scene.unthrown, scene.ships(FAR), scene.ships(FAR, ROSE)) == ([1, 1], *[{"pi_development": 1}] * 2)


def test_excess_hits_are_lost_and_any_ship_absorbs_one():
    """SF-31."""
    scene = Scene().system(FAR, ROSE, defense=3).fleet(ROSE, FAR, pi_development=2).fleet(TEAL, FAR, military=10)
    scene.operate().dice(*totals(2)).do(Fight(FAR)).take_losses()
    assert (scene.last(events.ShipsLost).ships, scene.survey(FAR).defense) == ({"pi_development": 2}, 3)


def test_the_mover_picks_one_target_and_all_fire_at_him():
    """SF-30."""
    scene = Scene(3).fleet(TEAL, FAR, military=4, explorer=2).fleet(ROSE, FAR, military=2)
    scene.fleet(AMBER, FAR, military=3, explorer=2).operate().dice(*totals(7, 7, 7)).do(Fight(FAR), Target(AMBER))
    assert [(it.firer, it.target, it.hits) for it in scene.last(events.Exchanged).shots] == [
        (TEAL, AMBER, 3),
        (ROSE, TEAL, 1),
        (AMBER, TEAL, 2),
    ]
    assert (scene.game.waiting, scene.default().game.waiting) == ((TEAL,), (AMBER,))
    assert scene.default().ships(FAR, ROSE) == {"military": 2}


def test_the_systems_owner_is_the_first_target():
    """SF-30."""
    scene = Scene(3).system(FAR, AMBER).fleet(TEAL, FAR, military=9)
    scene.fleet(ROSE, FAR, explorer=1).fleet(AMBER, FAR, explorer=1).operate().do(Fight(FAR)).take_losses()
    assert [it.shots[0].target for it in scene.heard(events.Exchanged)] == [AMBER, ROSE]


def test_a_carrier_lost_in_the_first_exchange_takes_its_passenger():
    """SF-33."""
    scene = Scene().fleet(TEAL, FAR, "A", carrier=3).fleet(ROSE, FAR, military=9).operate()
    scene.dice(*totals(7, 7)).do(Fight(FAR))
    assert (scene.shots(events.Exchanged)[0], scene.game.question.count) == ((TEAL, 30, 2), 3)
    assert scene.take_losses().view().ships_owned == {}


def test_passengers_stay_in_the_fight_while_the_fleet_stays_and_then_reembark():
    """SF-33."""
    scene = Scene().fleet(TEAL, FAR, "A", carrier=3).fleet(ROSE, FAR, "A", development=5).operate()
    scene.dice(*totals(7, 7)).do(Fight(FAR)).take_losses().pass_until("operations", ROSE)
    scene.dice(*totals(5, 7)).do(Fight(FAR)).default()
    assert scene.shots(events.Exchanged) == [(ROSE, 6, 2), (TEAL, 39, 2)]
    scene.dice(6, 1).do(Lose({"military": 1, "pi_military": 1}))
    assert scene.ships("A") == {"carrier": 2}
    scene.default().do(Move("A", {"carrier": 2}, ("3341", FAR)))
    assert factor(scene, TEAL) == 20


def test_a_passenger_left_without_a_carrier_dies_at_step_13():
    """SF-33."""
    scene = Scene().system(FAR).fleet(TEAL, FAR, "A", carrier=2).fleet(ROSE, FAR, explorer=2).operate()
    scene.dice(*totals(7, 7, 7, 5)).do(Fight(FAR)).default().do(Lose({"military": 1}))
    assert scene.ships("A") == {"carrier": 1, "pi_military": 1}
    assert scene.do(EndTurn()).ships("A") == {"carrier": 1}


def test_losses_can_be_left_to_a_standing_order():
    scene = Scene().fleet(TEAL, FAR, military=2).fleet(ROSE, FAR, military=1, development=1, explorer=2).operate()
    scene.do(LoseFirst(("explorer", "military")), Delegate("losses"), seat=ROSE)
    scene.dice(*totals(3, 7)).do(Fight(FAR)).default()
    assert (scene.ships(FAR, ROSE), scene.question) == ({"development": 1}, "building")


# Encounters.


def test_a_storm_strikes_everyone_in_it_on_the_turn_of_each_who_is():
    """SF-36, with the second example of 512."""
    scene = Scene(3).feature(FAR, "storm").fleet(TEAL, FAR, development=3).fleet(AMBER, FAR, explorer=3)
    scene.move().dice(5, 2, *totals(2, 2, 6, 7, 7)).end_movement()
    assert [(it.shot.target, it.shot.strength, it.shot.hits) for it in scene.heard(events.Struck)] == [
        (TEAL, 1, 1),
        (AMBER, 41, 4),
    ]
    assert (scene.ships(FAR), scene.ships(FAR, AMBER)) == ({"development": 2}, None)
    assert len(scene.pass_until("building", AMBER).heard(events.Struck)) == 2  # None in rose's turn.
    assert len(scene.next_turn().default().end_movement().heard(events.Struck)) == 3
    assert scene.view().features[FAR].kind == "storm"


def test_a_basic_enemy_fleet_strikes_once_at_each_player_and_vanishes():
    """SF-36, with the first example of 512 corrected."""
    scene = Scene().fleet(TEAL, FAR, explorer=9).fleet(ROSE, FAR, development=1).move()
    scene.dice(*d66(11)).do(Search(FAR, "system"))
    assert not scene.heard(events.Struck)
    scene.dice(4, 4, *totals(7, 2, 7)).end_movement()
    assert [(it.shot.target, it.shot.strength) for it in scene.heard(events.Struck)] == [(TEAL, 40), (ROSE, 120)]
    assert (scene.ships(FAR), len(scene.next_turn().next_turn().heard(events.Struck))) == ({"explorer": 7}, 2)
    assert FAR not in scene.view().features


# 304.


def meeting(kind=None, players=2):
    scene = Scene(players, avoiding_combat=True)
    if kind:
        scene.feature(FAR, kind)
    return scene.fleet(TEAL, FAR, "A", military=2).fleet(ROSE, FAR, "A", military=3, development=4)


def test_without_304_there_is_no_combat_in_a_cloud():
    """SF-51."""
    scene = Scene().feature(FAR, "cloud").fleet(TEAL, FAR, military=1).fleet(ROSE, FAR, military=1).operate()
    assert (scene.game.waiting, scene.heard(events.BattleBegan)) == ((ROSE,), [])


def test_the_example_of_304():
    """SF-51."""
    scene = meeting("cloud").operate().do(Fight(FAR), Stand()).dice(3, 5, *totals(7, 7)).do(Avoid())
    assert scene.shots(events.Exchanged) == [(TEAL, 20, 1), (ROSE, 8, 0)]


@pytest.mark.parametrize(("kind", "die"), [(None, 5), ("cloud", 4), ("storm", 2), ("destroyed", 5)])
def test_a_tie_with_the_bonus_avoids_and_shows_nothing(kind, die):
    """SF-51."""
    scene = meeting(kind).move().dice(*totals(7, 7, 7, 7)).end_movement()
    scene.do(Fight(FAR), Avoid()).dice(die, 5).do(Stand())
    assert scene.last(events.AvoidanceRolled).avoided
    assert not scene.heard(events.ForcesShown) + scene.heard(events.Exchanged)


def test_if_both_avoid_there_is_no_roll_and_at_a_system_no_choice():
    assert meeting().operate().dice(1, 1).do(Fight(FAR), Avoid(), Avoid()).unthrown == [1, 1]
    scene = Scene(avoiding_combat=True).system(FAR).fleet(TEAL, FAR, military=1).fleet(ROSE, FAR, military=1)
    assert scene.operate().do(Fight(FAR)).question == "losses"


def test_the_mover_is_settled_against_each_opponent_and_penalised_once_down_to_0():
    """SF-51."""
    scene = (
        meeting(players=4)
        .fleet(TEAL, FAR, "A", military=2)
        .fleet(AMBER, FAR, explorer=1)
        .fleet("violet", FAR, explorer=1)
    )
    scene.operate().do(Fight(FAR), Avoid(), Stand(), Stand()).dice(1, 6, 6, 1, 1, 6).do(Stand(), Target(ROSE))
    assert [(firer, strength) for firer, strength, _ in scene.shots(events.Exchanged)] == [
        (TEAL, 10),
        (ROSE, 38),
        ("violet", 5),
    ]
    scene = meeting().operate().do(Fight(FAR), Avoid()).dice(1, 6).do(Stand())
    assert scene.shots(events.Exchanged)[0] == (TEAL, 0, 0)


def test_a_rule_302_fleet_can_be_avoided_and_never_avoids():
    """SF-51."""
    scene = Scene(avoiding_combat=True, enemy_fleets=True, controller=ROSE).enemy(FAR, 9).fleet(TEAL, FAR, explorer=1)
    assert scene.operate().do(Fight(FAR)).game.waiting == (TEAL,)
    assert scene.dice(6, 6).do(Avoid()).ships(FAR) == {"explorer": 1}
