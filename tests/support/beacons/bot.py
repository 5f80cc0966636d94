from tests.support.beacons import Bid, Bidding


class Steady:
    """Bids 7, once a round."""

    def __init__(self, seed=None):
        pass

    def choose(self, view):
        return Bid(7) if isinstance(view.question, Bidding) and not view.draft.lines else view.decision.default


BOTS = {"normal": Steady}
