"""The figures that are not fitted: how `hard` reads a position, and what it thinks of cards."""

from collections.abc import Mapping

from msgspec import Struct

from starhall.bots.tuning import Weight


class Weights(Struct, frozen=True):
    surprise: float = 0.0  # The firepower that a rival's own cards add in its turn.
    slack: float = 0.7  # How far its attack on a homeworld falls short of the most that it could bring.
    daring: float = 0.7  # The firepower that its own small cards add to an attack, such as crews and cannons.
    meddling: float = 5.0  # The firepower that third parties, half the time, take from a storm before it comes.
    growth: float = 2.0  # The firepower that a fleet gains while it waits a turn at a gate.
    muster: float = 0.5  # The share of its fleet with which a rival meets a threat to its gate.
    upset: float = 0.6  # How surely a rival that can take the base of an attack does so.
    pinned: float = 0.5  # The share of its raids that a rival gives up when its homeworld is in peril.
    busy: float = 0.4  # The same when it is at any other siege.
    attrition: float = 0.5  # The share of what raids cost that is missed at a siege.
    haste: float = 1.7  # What winning a colony at once is worth, against what `normal` reckons.
    horizon: float = 5.0  # The turns of yield that a card is credited with.
    reserve: float = 1.0  # What it costs to spend a battle card, against what `normal` reckons.
    fresh: float = 3.3  # A card that is worth less in the hand is discarded.
    kept: float = 3.0  # The most cards that it carries into the next turn.


RANGES = {
    "surprise": (-2, 3),
    "slack": (-2, 3),
    "daring": (-2, 3),
    "meddling": (0, 10),
    "growth": (-1, 6),
    "muster": (0, 1),
    "upset": (0, 1),
    "pinned": (0, 1),
    "busy": (0, 1),
    "attrition": (0, 1),
    "haste": (0.5, 4),
    "horizon": (2, 8),
    "reserve": (0.1, 1.5),
    "fresh": (2, 5),
    "kept": (0, 6),
}
WEIGHTS: Mapping[str, Weight] = {name: Weight(getattr(Weights(), name), *RANGES[name]) for name in RANGES}
