"""Scenery for the twin worlds. Teal has the secret, rose is his rival and amber a bystander."""

import pytest

from starhall.bots.features import Features
from starhall.engine import Undo
from starhall.games.stellar_conquest.observation import observe
from starhall.games.stellar_conquest.rules.conquest import Attack
from starhall.games.stellar_conquest.rules.control import DestroyFactories
from starhall.games.stellar_conquest.rules.posts import PlacePost
from starhall.games.stellar_conquest.rules.production import Build
from starhall.games.stellar_conquest.view import Examine
from tests.stellar_conquest.battles import INNER
from tests.stellar_conquest.scenes import (
    AMBER,
    ROSE,
    SCORPII,
    SPECTATOR,
    TEAL,
    Scene,
)
from tests.support import twins as shared

EVERYONE = (TEAL, ROSE, AMBER, SPECTATOR)
MISSES = [6] * 200
PROBES = [
    Attack(SCORPII, {INNER: 1}),
    PlacePost(SCORPII),
    Examine(SCORPII, "always"),
    DestroyFactories(INNER, 1),
    Build(INNER, "scout"),
    Undo(),
]
# Each option that changes who hears of a battle, and whether it makes them private (SC-51b).
either_way = pytest.mark.parametrize(
    ("options", "private"),
    [({}, False), ({"private_battles": True}, True), ({"tournament": True}, True)],
    ids=["open", "private", "tournament"],
)


def observed(view):
    features = Features()
    observe(view, features)
    return features


class Twins(shared.Twins):
    """Also compares the observations, which may differ only for those who know the secret."""

    def __init__(self, one, other, probes=()):
        super().__init__(one, other, probes)
        self.observations = [self._watch(scene) for scene in self]

    def _watch(self, scene):
        observations = {viewer: [] for viewer in self.viewers}

        def watcher(game):
            for viewer, so_far in observations.items():
                if [cells := observed(game.view(viewer)).cells] != so_far[-1:]:
                    so_far.append(cells)

        scene.watchers.append(watcher)
        watcher(scene.game)
        return observations

    def assert_known_to(self, *viewers):
        super().assert_known_to(*viewers)
        one, other = self.observations
        assert {viewer for viewer in self.viewers if one[viewer] != other[viewer]} <= set(viewers)


def table(turn=7, **options):
    """All three have a scout in a corner, and so take their turns. Rose's ships may go anywhere."""
    scene = Scene(players=3, turn=turn, **options)
    scene.card(SCORPII)
    scene.dice(*MISSES)
    scene.technologies(ROSE, "unlimited_range")
    for seat in scene.game.seats:
        scene.ships(seat, scene.game.world.empires[seat].entry, scout=1)
    return scene


def twins_of(arrange, one, other):
    """`arrange` makes a scene with either value of the secret, and it starts with teal's turn."""
    return Twins(arrange(one).start(), arrange(other).start(), PROBES)


def alike(arrange):
    """For a secret that is made in play, by doing something in the second world only."""
    return Twins(arrange().start(), arrange().start(), PROBES)


def play_to(twins, seat, turn=None):
    for scene in twins:
        scene.skip_to(seat, turn)


def visit(twins, attack=False):
    """Rose, whose turn it is, sends her ships at AA18 into Scorpii, and fights whatever she must."""
    for scene in twins:
        scene.send("AA18", SCORPII)
        scene.skip_to_planets()
        if attack:
            scene.attack(SCORPII)


def witnesses(private, *involved):
    return involved if private else EVERYONE
