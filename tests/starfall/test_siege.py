"""211 C and F, 301, 305 and 306: attacks on systems, and revolts."""

import pytest

from starhall.games.starfall import events
from starhall.games.starfall.reckoning.funds import spendable
from starhall.games.starfall.reckoning.searching import search_value
from starhall.games.starfall.reckoning.settling import needs
from starhall.games.starfall.rules.construction import BuildDefense, BuildPi
from starhall.games.starfall.rules.movement import Move
from starhall.games.starfall.rules.operations import Attack, Colonize, Develop, EndTurn, Fight, Suppress
from starhall.games.starfall.state import Natives
from tests.starfall.scenes import AMBER, FAR, HOMES, ROSE, TEAL, Scene, d66, totals

NATIVES = Natives("R", 2, 1, 3)


def natives(known, players=2, **options):
    """Their total defense is 5 more than their Hostility."""
    return Scene(players, **options).system(FAR, natives=NATIVES, known=known)


def attack(scene, *rolls, aim="conquer"):
    return scene.dice(*totals(*rolls)).do(Attack(FAR, aim)).take_losses()


def test_damage_to_natives_is_shared_and_one_conquest_serves_all():
    """SF-27."""
    scene = natives({TEAL: 4, ROSE: 0}).fleet(TEAL, FAR, "A", military=4, development=1).fleet(ROSE, "3341", military=3)
    scene.operate().refused(Colonize(FAR), "212 A3")
    assert not scene.heard(events.Exchanged)
    attack(scene, 7, 7).refused(Attack(FAR), "211 C4")
    assert (scene.shots(events.Exchanged), scene.survey(FAR).defense) == ([(TEAL, 42, 3), ("natives", 9, 0)], 6)
    scene.move().do(Move("A", {"military": 4, "development": 1}, ("3361",))).pass_until("movement", ROSE)
    assert scene.do(Move("3341", {"military": 3}, (FAR,))).survey(FAR, ROSE).defense == 2
    attack(scene.end_movement(), 7, 7)
    scene.move().do(Move("A", {"development": 1}, (FAR,)))
    assert (scene.survey(FAR).conquered, scene.survey(FAR).defense, needs(scene.view(), FAR).conquest) == (
        True,
        0,
        None,
    )


def test_natives_left_with_no_defense_by_a_rivals_fire_yield_to_a_declaration():
    """SF-27."""
    scene = Scene().system(FAR, natives=NATIVES, known={TEAL: 0, ROSE: 4}, damage=6).fleet(TEAL, FAR, development=1)
    scene.operate().refused(Colonize(FAR), "212 A3")
    assert (attack(scene, 2).unthrown, scene.survey(FAR).conquered) == ([1, 1], True)


def test_an_attack_needs_a_combat_factor_and_the_defense_fires_even_as_it_falls():
    """SF-34 and SF-35."""
    scene = Scene().system(FAR, ROSE, defense=3).system("3324", TEAL).fleet(TEAL, FAR, "A", pi_development=1)
    scene.operate().refused(Attack(FAR), "SF-34")
    scene = attack(Scene().system(FAR, ROSE, defense=3).fleet(TEAL, FAR, military=1).operate(), 2, 2)
    assert (scene.shots(events.Exchanged), scene.ships(FAR)) == ([(TEAL, 10, 3), ("defense", 3, 2)], None)
    assert scene.view().features[FAR].holder is None


def test_the_defense_holds_its_fire_until_it_is_attacked():
    scene = Scene().system(FAR, ROSE, defense=9).fleet(TEAL, FAR, explorer=1).operate().do(EndTurn()).next_turn()
    assert (scene.ships(FAR), scene.heard(events.Exchanged)) == ({"explorer": 1}, [])


def test_a_taken_home_turns_neutral_and_must_be_settled_afresh():
    """SF-35, SF-38 and SF-57: conquest, colonization and development in one turn."""
    home = HOMES[ROSE]
    scene = Scene().empire(TEAL, planet="T8").fleet(TEAL, home, "A", development=9).fleet(ROSE, FAR, explorer=1)
    scene.operate().dice(*totals(7, 7, 7, 7)).do(Attack(home)).take_losses()
    survey = scene.survey(home, ROSE)
    assert (survey.status, survey.conquered, survey.resources, len(scene.unthrown)) == ("neutral", True, 6, 8)
    assert (scene.view(ROSE).me.planet, needs(scene.view(ROSE), home).development) == ("T7", 6)
    assert scene.do(Colonize(home)).survey(home).output == 6
    assert scene.do(Develop(home)).survey(home).output == 12


def test_conquest_clears_progress_and_keeps_the_natives():
    """SF-35."""
    scene = Scene().system(FAR, ROSE, 5, natives=NATIVES, known={TEAL: 5}).empire(ROSE, progress={FAR: 4})
    attack(scene.fleet(TEAL, FAR, military=1).operate())
    assert (scene.view(ROSE).me.progress, scene.survey(FAR).natives, scene.survey(FAR).defense) == ({}, NATIVES, 0)


# 301.


def test_destruction_binds_for_one_attack_and_is_for_good():
    """SF-44."""
    scene = Scene(system_destruction=True).system(FAR, ROSE, defense=4).fleet(TEAL, FAR, military=3)
    attack(scene.operate(), 7, 7, aim="destroy").next_turn().pass_until("operations")
    conquering = scene.game.clone()
    attack(scene, 7, 7, aim="destroy")
    assert (scene.view().features[FAR].kind, scene.view(ROSE).held) == ("destroyed", (HOMES[ROSE],))
    assert search_value(scene.view(), "3321", "system") == 2
    scene.game = conquering
    assert attack(scene, 7, 7).view().features[FAR].kind == "system"


def test_an_undefended_system_is_destroyed_by_declaration_but_never_ones_own():
    """SF-44."""
    scene = Scene(system_destruction=True).system(FAR).system("4444", TEAL).fleet(TEAL, FAR, explorer=1)
    scene.fleet(TEAL, "4444", military=1).operate().refused(Attack("4444", "destroy"), "SF-44").refused(
        Attack(FAR), "211 F1"
    )
    assert (attack(scene, 2, aim="destroy").unthrown, scene.view().features[FAR].kind) == ([1, 1], "destroyed")


def test_peaceful_natives_never_fire_but_must_be_shot_away():
    """SF-27 and SF-44."""
    scene = attack(
        natives({TEAL: -2}, system_destruction=True).fleet(TEAL, FAR, military=2).operate(), 7, aim="destroy"
    )
    assert (scene.shots(events.Exchanged), scene.survey(FAR).defense) == ([(TEAL, 20, 1), ("natives", 0, 0)], 2)


def test_each_aim_needs_its_switch():
    scene = natives({TEAL: 0}).fleet(TEAL, FAR, military=1).operate()
    scene.refused(Attack(FAR, "destroy"), "301").refused(Attack(FAR, "exterminate"), "305")


# 305.


def test_the_example_of_305_and_what_becomes_of_the_natives():
    """SF-52."""
    scene = natives({TEAL: 1}, life_form_destruction=True).fleet(TEAL, FAR, military=8)
    attack(scene.operate(), 7, 7, aim="exterminate")
    assert [(it.before, it.after) for it in scene.heard(events.DefenseChanged)] == [(6, 9), (9, 4)]
    scene.next_turn().pass_until("operations").refused(Attack(FAR), "305 B2")
    attack(scene, 7, 7, aim="exterminate")
    survey = scene.survey(FAR)
    assert scene.shots(events.Exchanged)[1] == ("natives", 4, 0)
    assert (survey.natives, survey.temper, survey.conquered, survey.planets, survey.resources) == (
        None,
        0,
        True,
        ("T7",),
        3,
    )


def test_a_held_systems_defense_rises_too_rounded_up():
    """SF-52."""
    scene = Scene(life_form_destruction=True).system(FAR, ROSE, natives=NATIVES, defense=5).fleet(TEAL, FAR, military=1)
    assert attack(scene.operate(), 7, 7, aim="exterminate").survey(FAR, ROSE).defense == 8


def test_it_needs_natives_and_must_be_declared_before_the_first_attack():
    """SF-52."""
    scene = (
        natives({TEAL: 4}, life_form_destruction=True).fleet(TEAL, FAR, military=1).fleet(TEAL, HOMES[ROSE], military=1)
    )
    scene.operate().refused(Attack(HOMES[ROSE], "exterminate"), "SF-52")
    attack(scene, 7, 7).next_turn().pass_until("operations").refused(Attack(FAR, "exterminate"), "305 B1")


# 306.


def restless(turn=10, hostility=2, players=2, **fields):
    """Teal holds a conquered system that would rise with 2 CF more than its Hostility."""
    fields = {"conquered": True, "natives": NATIVES, "damage": 7, "developed": True, "defense": 2} | fields
    known = {TEAL: hostility, ROSE: 0}
    return Scene(players, turn, revolts=True).system(FAR, TEAL, 6, known=known, **fields)


def rising(scene):
    return scene.dice(6, 1, *d66(33)).game_turn()


@pytest.mark.parametrize(
    ("changes", "rises"),
    [
        ({}, True),
        ({"turn": 9}, False),
        ({"hostility": -1}, True),
        ({"hostility": -2}, False),
        ({"conquered": False}, False),
        ({"natives": None}, False),
    ],
)
def test_who_can_revolt(changes, rises):
    """SF-53 and SF-52."""
    assert rising(restless(**changes)).view().features[FAR].revolt == rises


def test_a_revolt_stops_its_system_and_cuts_off_a_quadrant_that_has_no_other():
    scene = rising(restless().link("11", "33").link("33", "44").system("4444", TEAL, 3))
    assert [spendable(scene.view(), quadrant) for quadrant in ("11", "33", "44")] == [12, 0, 3]
    scene = rising(restless().link("11", "33").link("33", "44").system("4444", TEAL, 3).system("3355", TEAL, 1))
    assert [spendable(scene.view(), quadrant) for quadrant in ("11", "33", "44")] == [12, 13, 16]
    scene.refused(BuildDefense(FAR), "306 D").refused(BuildPi(FAR, "pi_military"), "306 D")


def test_a_revolt_is_fought_once_a_turn_hitting_the_defense_first():
    """SF-54 and SF-53: one that is running does not start again."""
    scene = (
        rising(restless(hostility=5).fleet(TEAL, FAR, explorer=2)).pass_until("operations").refused(EndTurn(), "SF-28")
    )
    scene.dice(*totals(7, 2)).do(Suppress(FAR)).take_losses()
    assert scene.shots(events.Exchanged) == [(TEAL, 12, 1), ("revolt", 7, 3)]
    assert (scene.survey(FAR).defense, scene.ships(FAR), scene.game.waiting) == (0, {"explorer": 1}, (ROSE,))
    scene.dice(6, 1, *d66(33)).next_turn()
    assert (scene.survey(FAR).revolt, len(scene.heard(events.RevoltBegan))) == (6, 1)


def test_a_revolt_fails_at_0_even_if_the_defense_dies_with_it():
    """SF-54."""
    scene = rising(restless(hostility=-1, defense=1)).pass_until("operations").dice(*totals(2, 2)).do(Suppress(FAR))
    assert (scene.view().features[FAR].holder, scene.view().features[FAR].revolt, scene.survey(FAR).defense) == (
        TEAL,
        False,
        0,
    )


def test_a_revolt_succeeds_whenever_the_owner_has_no_combat_factor_there():
    """SF-54."""
    scene = rising(restless()).pass_until("operations").dice(*totals(7, 2)).do(Suppress(FAR))
    survey = scene.survey(FAR)
    assert (survey.status, survey.conquered, survey.defense) == ("neutral", False, 7)
    assert rising(restless(defense=0)).last(events.RevoltEnded).succeeded
    scene = rising(restless(defense=0).fleet(TEAL, FAR, military=1)).default().do(Move(FAR, {"military": 1}, ("3341",)))
    assert scene.end_movement().last(events.RevoltEnded).succeeded


def test_an_attack_may_set_off_a_revolt_whose_exchange_comes_first_and_is_the_turns_only_one():
    """SF-53 and SF-54."""
    scene = restless(defense=9).fleet(ROSE, FAR, military=1).operate(ROSE)
    scene.dice(*d66(14), *totals(7, 2, 7, 7)).do(Attack(FAR)).take_losses()
    assert [[shot.firer for shot in it.shots] for it in scene.heard(events.Exchanged)] == [
        [TEAL, "revolt"],
        [ROSE, "defense"],
    ]
    assert (scene.shots(events.Exchanged)[1], scene.survey(FAR, ROSE).hostility) == (("defense", 7, 0), 0)
    scene.default().end_movement()
    assert (scene.view().turn, scene.view().features[FAR].revolt, len(scene.heard(events.Exchanged))) == (11, True, 2)


def test_the_test_is_made_once_in_a_stay():
    """SF-53."""
    scene = restless(defense=20).fleet(ROSE, FAR, military=9).operate(ROSE)
    scene.dice(*d66(12), *totals(7, 7)).do(Attack(FAR)).take_losses()
    scene.operate(ROSE).dice(*totals(7, 7), 1).do(Attack(FAR))
    assert (scene.unthrown, scene.heard(events.RevoltBegan)) == ([1], [])
    ships = scene.take_losses().ships(FAR, ROSE)
    scene.move(ROSE).do(Move(FAR, ships, ("3341",))).end_movement().move(ROSE).do(
        Move("3341", ships, (FAR,))
    ).end_movement()
    assert scene.dice(*d66(11)).do(Attack(FAR)).last(events.RevoltBegan).provoked_by == ROSE


def test_with_no_defense_a_provoked_revolt_succeeds_despite_ships():
    """SF-54."""
    scene = restless(players=3, defense=0).fleet(TEAL, FAR, military=5).fleet(ROSE, FAR, explorer=1).operate(ROSE)
    scene.dice(*d66(11)).do(Fight(FAR))
    assert scene.last(events.RevoltEnded, AMBER).succeeded
