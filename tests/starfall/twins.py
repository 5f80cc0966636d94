"""Twin worlds that also compare each viewer's observations."""

from tests.starfall.scenes import observed
from tests.support import twins


class Twins(twins.Twins):
    def __init__(self, one, other, probes=()):
        super().__init__(one, other, probes)
        self.observations = [{viewer: [] for viewer in self.viewers} for _ in self.scenes]
        for scene, observations in zip(self.scenes, self.observations, strict=True):
            scene.watchers.append(lambda game, observations=observations: _note(game, observations))
            _note(scene.game, observations)

    def assert_known_to(self, *viewers):
        super().assert_known_to(*viewers)
        one, other = self.observations
        for viewer in self.viewers:
            assert viewer in viewers or one[viewer] == other[viewer], f"The secret is in {viewer}'s observation."


def _note(game, observations):
    for viewer, seen in observations.items():
        if (cells := observed(game.view(viewer)).cells) not in seen[-1:]:
            seen.append(cells)
