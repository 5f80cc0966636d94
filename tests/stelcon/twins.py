"""Twin worlds that also compare what learning programs are given."""

from starhall.bots.features import Features
from starhall.games.stelcon.observation import observe
from tests.support import twins


def features_of(view):
    features = Features()
    observe(view, features)
    return features


class Twins(twins.Twins):
    def __init__(self, one, other, probes=()):
        super().__init__(one, other, probes)
        self.observed = [_Observations(self.viewers) for _ in self.scenes]
        for scene, observations in zip(self.scenes, self.observed, strict=True):
            scene.watchers.append(observations)
            observations(scene.game)

    def assert_known_to(self, *viewers):
        super().assert_known_to(*viewers)
        one, other = (each.seen for each in self.observed)
        for viewer in self.viewers:
            assert viewer in viewers or one[viewer] == other[viewer], f"The observation of {viewer} holds the secret."


class _Observations:
    def __init__(self, viewers):
        self.seen = {viewer: [] for viewer in viewers}

    def __call__(self, game):
        for viewer, seen in self.seen.items():
            cells = features_of(game.view(viewer)).cells
            if seen[-1:] != [cells]:
                seen.append(cells)
