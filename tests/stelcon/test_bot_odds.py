"""The odds, held against the referee's verdict on every throw."""

from itertools import product

import pytest

from starhall.games.stelcon import odds
from starhall.games.stelcon.odds import FACES, Contest, Sum
from starhall.games.stelcon.rules.combat import battle_at
from tests.stelcon.scenes import ROSE, TEAL, Scene


def skirmish(races, card, defenders):
    scene = Scene(races=races)
    scene.sector("L1", ROSE, card)
    scene.ship(TEAL, "cruiser", "L1", "fuzzy_dice")
    for fittings in defenders:
        scene.ship(ROSE, *fittings)
    scene.onlooker()
    return scene.start_battle("L1")


def verdicts(scene, throws, earlier=()):
    """For each throw: the winner, or None for a tie."""
    start = scene.game
    for throw in throws:
        scene.game = start.clone()
        scene.dice(*earlier, *throw)
        while len((battle := scene.galaxy.battle).attacker.dice) <= bool(earlier):
            for seat in scene.game.waiting:
                scene.game.apply(seat, scene.view(seat).decision.default)
        attack, defence = scene.sums
        assert not battle.outcome
        yield None if attack == defence else attack > defence
    scene.game = start


@pytest.mark.parametrize(
    ("races", "card", "defenders", "dice"),
    [
        (("ze", "odono"), "kestrel", [("corvette", "L1", "fuzzy_dice")], 2),
        (("ze", "odono"), "targets_rest", [("corvette", "L1", "fuzzy_dice")], 2),
        (("brotherhood", "odono"), "targets_rest", [("corvette", "L1", "combat_crew")], 3),
        (("ze", "brotherhood"), "kestrel", [("probe", "L1")], 3),
    ],
)
def test_the_chance_is_that_of_all_throws_with_their_tie_breaks(races, card, defenders, dice):
    scene = skirmish(races, card, defenders)
    throws = list(product(FACES, repeat=dice))
    first = list(verdicts(scene, throws))
    second = list(verdicts(scene, throws, earlier=throws[first.index(None)]))
    tie_break = second.count(True) / (len(throws) - second.count(None))
    expected = (first.count(True) + first.count(None) * tie_break) / len(throws)
    assert odds.chance(scene.table, scene.table.battle) == pytest.approx(expected)


def test_a_battle_can_be_tried_before_it_begins():
    """The rulebook's first battle: 4 against 2, winning ties, loses only to a die higher by 3 or more."""
    scene = Scene()
    scene.sector("L0", None, "kestrel")
    scene.ship(TEAL, "probe", "L0", "squad")
    assert odds.chance(scene.table, battle_at(scene.table, "L0", (TEAL,))) == pytest.approx(30 / 36)


def test_dice_that_lie_or_are_forbidden_leave_no_doubt():
    assert Contest(Sum(7, 1), Sum(7, 0), rolled=True).chance == 1
    assert Contest(Sum(6, 3), Sum(7, 0), rolled=True).chance == 0
    assert Contest(Sum(7, 1), Sum(7, 1), rolled=True).chance == pytest.approx(0.5)
    assert Contest(Sum(7, 1), Sum(7, 1), no_rolls=True).chance == 0  # SI-28
