"""The features on the map, sorted out once for as long as none changes."""

from collections.abc import Mapping
from functools import lru_cache

from starhall.engine import Seat
from starhall.engine.memo import by_identity
from starhall.games.starfall.mapboard import Hex, around, quadrant_of
from starhall.games.starfall.state import Feature, Sought

PI_RANGE = 2  # 208 C4.
COUNTED: Mapping[Sought, tuple[str, ...]] = {"system": ("system", "destroyed"), "point": ("point",)}  # On Table 502.


class Sky:
    def __init__(self, features: Mapping[Hex, Feature]) -> None:
        self.features = features
        self.quadrants = set(map(quadrant_of, features))  # Those with a feature.
        self.revolts = [hex for hex, feature in features.items() if feature.revolt]
        self.counted = {
            sought: {hex for hex, feature in features.items() if feature.kind in kinds}
            for sought, kinds in COUNTED.items()
        }
        self.holdings: dict[Seat | None, tuple[Hex, ...]] = {}
        for hex, feature in features.items():
            if feature.holder:
                self.holdings[feature.holder] = (*self.holdings.get(feature.holder, ()), hex)

    def pi_range(self, seat: Seat | None) -> frozenset[Hex]:
        return _within_range(self.holdings.get(seat, ()))


sky_of = by_identity(Sky)


@lru_cache(maxsize=64)
def _within_range(systems: tuple[Hex, ...]) -> frozenset[Hex]:
    return frozenset().union(*(around(hex, PI_RANGE) for hex in systems))
