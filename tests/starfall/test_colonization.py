"""212, 213 and 307."""

import pytest

from starhall.engine import Delegate
from starhall.games.starfall import events
from starhall.games.starfall.reckoning.funds import spendable
from starhall.games.starfall.reckoning.settling import needs
from starhall.games.starfall.rules.construction import BuildPi
from starhall.games.starfall.rules.losses import Lose
from starhall.games.starfall.rules.movement import Move
from starhall.games.starfall.rules.operations import Attack, Colonize, Develop, EndTurn, Fight
from starhall.games.starfall.rules.standing import KeepColonizing
from starhall.games.starfall.state import Natives
from tests.starfall.scenes import FAR, ROSE, TEAL, Scene, totals


def settling(planets=("M1",), holder=None, resources=3, ships=None, **options):
    return Scene(**options).system(FAR, holder, resources, planets).fleet(TEAL, FAR, "A", **ships or {"development": 4})


@pytest.mark.parametrize(
    ("home", "planets", "difference"),
    [("T7", ("C10",), 3), ("T8", ("F11",), 3), ("A6", ("M2", "C9"), 7), ("A6", ("G0",), 6), ("T7", ("T7",), 0)],
)
def test_the_differences_of_212_b4(home, planets, difference):
    assert needs(settling(planets).empire(TEAL, planet=home).view(), FAR).difference == difference


def test_the_system_fires_with_the_difference_that_remains():
    """SF-39, with the examples of 212 B11 and 513."""
    scene = settling(ships={"development": 3, "pi_development": 1}).system("3324", TEAL).operate()
    scene.dice(*totals(4, 8)).do(Colonize(FAR))
    assert scene.shots(events.AttemptRolled) == [(TEAL, 14, 4), ("system", 6, 1)]
    scene.do(Lose({"development": 1}))
    assert needs(scene.view(), FAR).difference == 2
    scene.next_turn().pass_until("operations").dice(*totals(2, 7)).do(Colonize(FAR))
    assert scene.shots(events.AttemptRolled) == [(TEAL, 10, 4), ("system", 2, 0)]
    assert (scene.survey(FAR).status, needs(scene.view(), FAR).development) == ("colonized", 3)


@pytest.mark.parametrize(
    ("ships", "roll", "strength"),
    [({"development": 3, "pi_development": 1}, 5, 14), ({"development": 5, "pi_development": 2}, 9, 24)],
)
def test_the_first_examples_of_513(ships, roll, strength):
    """Ships cannot make the printed 23 CF, which reads the same columns as 24."""
    scene = settling(ships=ships).operate().dice(*totals(roll, 7)).do(Colonize(FAR))
    assert scene.shots(events.AttemptRolled)[0] == (TEAL, strength, 3)
    assert scene.view().components.development.result(23, 9) == 3


def test_progress_stands_if_every_ship_dies_and_a_difference_may_exceed_15():
    """SF-39 and SF-32."""
    scene = settling(("G0", "G0"), ships={"development": 1, "military": 1}).empire(TEAL, planet="T8").operate()
    scene.dice(*totals(2, 2)).do(Colonize(FAR))
    assert scene.shots(events.AttemptRolled) == [(TEAL, 4, 2), ("system", 16, 8)]
    assert (scene.ships("A"), needs(scene.view(), FAR).difference) == ({"military": 1}, 14)


def test_progress_is_each_players_own_until_someone_finishes():
    """SF-37."""
    scene = settling().fleet(ROSE, "3341", development=9).operate().dice(*totals(7, 7)).do(Colonize(FAR))
    scene.move().do(Move("A", {"development": 4}, ("3361",))).pass_until("movement", ROSE)
    assert (scene.view().me.progress, scene.view().features[FAR].holder) == ({FAR: 3}, None)
    scene.do(Move("3341", {"development": 9}, (FAR,))).end_movement().dice(*totals(7, 7)).do(Colonize(FAR))
    assert scene.shots(events.AttemptRolled, ROSE)[1] == ("system", 6, 0)
    assert (scene.view().me.progress, scene.view().features[FAR].holder) == ({}, ROSE)


def test_an_attempt_is_optional_free_once_a_turn_and_needs_a_clear_hex():
    """SF-38."""
    scene = (
        settling()
        .system("4444")
        .fleet(TEAL, "4444", "B", pi_development=1)
        .system("5544")
        .fleet(TEAL, "5544", "C", military=1)
    )
    scene.system("4424", ROSE).fleet(ROSE, "4444", pi_development=1).operate().do(Fight("4444")).take_losses()
    scene.refused(Colonize("4444"), "SF-38").refused(Colonize("5544"), "212 A2").refused(Develop(FAR), "213 A")
    scene.dice(*totals(3, 3)).do(Colonize(FAR)).refused(Colonize(FAR), "SF-38").do(EndTurn())
    assert (len(scene.heard(events.AttemptMade)), scene.view().me.ledger.outlays) == (1, ())


def test_no_difference_is_colonized_in_step_11_without_dice():
    """SF-40."""
    scene = Scene().system(FAR).fleet(TEAL, "3341", "A", development=1).move().do(Move("A", {"development": 1}, (FAR,)))
    assert scene.end_movement().view().features[FAR].holder is None
    scene.dice(1, 1).do(Colonize(FAR))
    assert (scene.view().features[FAR].holder, scene.survey(FAR).defense) == (TEAL, 0)
    assert (scene.unthrown, scene.ships("A")) == ([1, 1], {"development": 1})


def test_development_meets_the_full_base_each_time_and_is_for_good():
    """SF-39 and SF-41, with the examples of 213 B."""
    scene = settling(holder=TEAL).operate().dice(*totals(6, 2)).do(Develop(FAR))
    assert (scene.ships("A"), needs(scene.view(), FAR).development) == ({"development": 2}, 1)
    scene.next_turn().pass_until("operations").dice(*totals(7, 7)).do(Develop(FAR))
    assert scene.shots(events.AttemptRolled) == [(TEAL, 8, 1), ("system", 3, 0)]
    assert (scene.view().me.ledger.income["33"], spendable(scene.next_turn().view(), "33")) == (3, 4)
    scene.do(BuildPi(FAR, "pi_development")).pass_until("operations").refused(Develop(FAR), "213 A")


def test_the_last_example_of_513_and_that_of_514():
    scene = settling(holder=TEAL, resources=2).operate().dice(*totals(3, 6)).do(Develop(FAR))
    assert scene.shots(events.AttemptRolled)[1] == ("system", 2, 0)
    task = needs(settling(resources=4).view(), FAR)
    assert (task.colonized_output, task.developed_output) == (4, 6)


def friendly(rule_307=True, **fields):
    scene = Scene(friendly_systems=rule_307)
    scene.system(FAR, None, 5, ("M2", "C9"), {TEAL: -3, ROSE: -2}, natives=Natives("H", 2, 3, 5), **fields)
    return scene.fleet(TEAL, FAR, "A", development=9)


def test_friendly_natives_halve_the_work_and_bring_their_defense():
    """SF-55."""
    scene = friendly().operate()
    assert [(it.difference, it.development) for it in (needs(scene.view(seat), FAR) for seat in (TEAL, ROSE))] == [
        (4, 3),
        (7, 5),
    ]
    scene.dice(*totals(6, 7, 6, 7)).do(Colonize(FAR))
    assert (scene.shots(events.AttemptRolled), scene.survey(FAR).defense) == ([(TEAL, 36, 4), ("system", 4, 0)], 5)
    scene.do(Develop(FAR))
    assert (scene.shots(events.AttemptRolled)[1], scene.survey(FAR).status) == (("system", 5, 0), "developed")


@pytest.mark.parametrize(
    ("changes", "defense"), [({"rule_307": False}, 0), ({"damage": 2}, 3), ({"conquered": True}, 0)]
)
def test_they_bring_only_what_is_left_and_only_under_307(changes, defense):
    scene = friendly(**changes).operate().dice(*totals(2, 3)).do(Colonize(FAR))
    assert (scene.survey(FAR).status, scene.survey(FAR).defense) == ("colonized", defense)


def test_a_standing_order_conquers_colonizes_and_develops_unasked():
    scene = (
        Scene()
        .system(FAR, natives=Natives("R", 1, 0, 0), known={TEAL: 0})
        .fleet(TEAL, FAR, "A", military=2, development=4)
    )
    scene.move().do(KeepColonizing(FAR), Delegate("losses")).dice(*totals(7, 7, 7, 7)).end_movement()
    assert (scene.survey(FAR).status, scene.game.waiting) == ("developed", (ROSE,))


def test_a_standing_order_can_rest_a_system_and_never_attacks_a_rivals():
    scene = settling().move().do(KeepColonizing(FAR, False)).end_movement()
    assert (scene.heard(events.AttemptMade), scene.game.waiting) == ([], (ROSE,))
    scene = settling(holder=ROSE).move().do(KeepColonizing(FAR)).end_movement()
    assert scene.view().decision.default == EndTurn()
    assert scene.do(Attack(FAR)).take_losses().last(events.AttemptMade).work == "colonize"


def test_operations_can_be_delegated_whole():
    scene = settling(("T7",)).move().do(Delegate("operations")).dice(*totals(7, 7)).end_movement()
    assert (scene.survey(FAR).status, scene.game.waiting) == ("developed", (ROSE,))
