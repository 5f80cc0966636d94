"""Seeded runs through the real rules, against odds that were worked out apart from them."""

from copy import copy
from itertools import product
from math import prod
from statistics import mean

import pytest

from starhall.engine.dice import Dice
from starhall.games.starfall import RULES, events
from starhall.games.starfall.reckoning.settling import compatibility_difference, needs, prospect
from starhall.games.starfall.rules.discovery import Search
from starhall.games.starfall.rules.improvement import Improve
from starhall.games.starfall.rules.operations import Attack, Fight
from starhall.games.starfall.rules.standing import KeepColonizing
from tests.starfall.scenes import FAR, ROSE, TEAL, Scene, d66, totals

TABLES = RULES.components
ENCOUNTERS = [(11, 100), (66, 70)]
IMPROVEMENT = [(3, 5), (6, 6), (9, 9), (12, 14), (15, 22), (18, 28)]


def runs(scene, count):
    for seed in range(count):
        run = copy(scene)
        run.game, run.log = scene.game.clone(), []
        run.game.state.dice = Dice.from_seed(seed)
        yield run


def assert_share(outcomes, percent):
    """Within three standard errors, and a point for the rounding of the figure."""
    outcomes, share = list(map(bool, outcomes)), percent / 100
    assert mean(outcomes) == pytest.approx(share, abs=3 * (share * (1 - share) / len(outcomes)) ** 0.5 + 0.01)


@pytest.mark.parametrize(
    ("table", "means", "places"),
    [
        (TABLES.combat, [0.2, 0.6, 1.4, 2.2, 2.8, 3.2, 4.2, 4.7, 5.2, 5.7, 6.2, 6.7], 1),
        (TABLES.development, [0.36, 0.58, 0.97, 1.47, 2.33, 2.89], 2),
    ],
    ids=["511", "513"],
)
def test_the_mean_of_each_column(table, means, places):
    columns = map(table.chances, table.column_max)
    assert [round(sum(result * chance for result, chance in it.items()), places) for it in columns] == means


def test_new_systems():
    scene = Scene().fleet(TEAL, FAR, "A", explorer=1).move()
    found = [survey for run in runs(scene, 2000) if (survey := run.do(Search("A", "system")).survey(FAR))]
    differences = [compatibility_difference("T7", survey.planets) for survey in found]
    assert mean(survey.resources for survey in found) == pytest.approx(3.1, abs=0.15)
    assert mean(differences) == pytest.approx(5.4, abs=0.3)
    assert_share((difference <= 4 for difference in differences), 42)
    assert_share((survey.natives for survey in found), 28)
    assert_share((survey.needs_conquest for survey in found), 16)
    assert mean(survey.defense for survey in found if survey.needs_conquest) == pytest.approx(6.9, abs=0.7)


@pytest.mark.parametrize(
    ("ships", "planets", "percent", "turns", "losses"),
    [
        (4, ("T7",), 96, 1.7, 0.8),
        (4, ("C9",), 89, 2.0, 1.3),
        (4, ("H3",), 77, 3.1, 1.9),
        (4, ("G0",), 49, 4.5, 2.8),
        (4, ("G0", "H3"), 16, 6.3, 3.6),
        (8, ("G0", "H3"), 90, None, None),
    ],
)
def test_colonizing_and_developing(ships, planets, percent, turns, losses):
    """Over the base figures of Table 505. The exact outlook that players are shown must agree as well."""
    outcomes, outlooks = [], []
    for cell, resources in enumerate(base for row in TABLES.resources.cells for base in row):
        scene = Scene().system(FAR, None, resources, planets).fleet(TEAL, FAR, "A", development=ships)
        scene.start().do(KeepColonizing(FAR))
        outlooks.append(prospect(scene.view(), needs(scene.view(), FAR), {"development": ships}))
        for seed, run in enumerate(runs(scene, 5)):
            run.game.state.dice, taken = Dice.from_seed(100 * cell + seed), 0
            while run.ships("A") and run.survey(FAR).status != "developed":
                run.operate()
                taken += 1
            outcomes.append((run.survey(FAR).status == "developed", taken, ships - sum(run.ships("A").values())))
    assert_share((done for done, _, _ in outcomes), percent)
    assert mean(it.chance for it in outlooks) == pytest.approx(percent / 100, abs=0.015)
    if turns:
        assert mean(taken for done, taken, _ in outcomes if done) == pytest.approx(turns, rel=0.2)
        assert mean(lost for _, _, lost in outcomes) == pytest.approx(losses, abs=0.25)
        assert mean(it.losses for it in outlooks) == pytest.approx(losses, abs=0.07)


@pytest.mark.parametrize(("defense", "percent"), [(4, 100), (7, 89), (12, 7)])
def test_four_military_ships_against_a_defense(defense, percent):
    def taken(run):
        while run.ships(FAR) and run.view().features[FAR].holder:
            run.operate().do(Attack(FAR)).take_losses()
        return not run.view().features[FAR].holder

    assert_share(
        map(taken, runs(Scene().system(FAR, ROSE, defense=defense).fleet(TEAL, FAR, military=4), 200)), percent
    )


@pytest.mark.parametrize(("ships", "wins", "defeats"), [(6, 27, 27), (8, 95, 0)])
def test_fighting_six_military_ships_to_the_finish(ships, wins, defeats):
    scene = Scene().system(FAR).fleet(TEAL, FAR, military=ships).fleet(ROSE, FAR, military=6).operate()
    ends = [run.do(Fight(FAR)).take_losses() for run in runs(scene, 250)]
    assert_share((run.ships(FAR) for run in ends), wins)
    assert_share((run.ships(FAR, ROSE) for run in ends), defeats)


@pytest.mark.parametrize(("roll", "percent"), ENCOUNTERS)
def test_a_lone_explorer_that_finds_an_enemy_or_a_storm(roll, percent):
    scene = Scene().fleet(TEAL, FAR, explorer=1).move().dice(*d66(roll)).do(Search(FAR, "system"))
    assert_share((not run.end_movement().ships(FAR) for run in runs(scene, 300)), percent)


@pytest.mark.parametrize(("points", "percent"), IMPROVEMENT)
def test_improvement(points, percent):
    scene = Scene(technological_improvement=True).system("1111", TEAL, 6).start()
    attempts = (run.do(Improve("11", None, points)).last(events.ImprovementAttempted) for run in runs(scene, 600))
    assert_share((attempt.success for attempt in attempts), percent)


def exact_percent(scene, outcome):
    """Over every pair of totals of two dice, which tells apart figures that a short run cannot."""
    ways = 0
    for run, sums in zip(runs(scene, 121), product(range(2, 13), repeat=2), strict=True):
        ways += outcome(run.dice(*totals(*sums))) * prod(6 - abs(total - 7) for total in sums)
    return round(100 * ways / 36**2)


@pytest.mark.parametrize(("points", "percent"), IMPROVEMENT)
def test_improvement_exactly(points, percent):
    scene = Scene(technological_improvement=True).system("1111", TEAL, 6).start()
    assert exact_percent(scene, lambda run: "11" in run.do(Improve("11", None, points)).view().me.improved) == percent


@pytest.mark.parametrize(("roll", "percent"), ENCOUNTERS)
def test_a_lone_explorers_encounters_exactly(roll, percent):
    scene = Scene().fleet(TEAL, FAR, explorer=1).move().dice(*d66(roll)).do(Search(FAR, "system"))
    assert exact_percent(scene, lambda run: not run.end_movement().ships(FAR)) == percent
