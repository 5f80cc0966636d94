from tests.support.parley import Object, Vote


class Contrary:
    """Objects to everything."""

    def __init__(self, seed=None):
        pass

    def choose(self, view):
        return Object() if isinstance(view.question, Vote) else view.decision.default


BOTS = {"normal": Contrary}
