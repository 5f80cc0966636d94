"""What `hard` believes. Standing is counted in fuel a turn, and is then turned into a chance of winning the game."""

from collections.abc import Mapping

from msgspec import Struct

from starhall.bots.tuning import Weight


class Weights(Struct, frozen=True):
    steepness: float = 0.15  # What a fuel of standing adds to the log-odds of winning.
    foothold: float = 1.0  # Any sector, beside its yield.
    wreck: float = 0.7  # Any ship that is lost.
    hull: float = 0.15  # Each point of a lost ship's firepower.
    readiness: float = 0.15  # Each point of firepower that could be at a front next turn.
    rigidity: float = 0.15  # A gun or an engine, which fills its slot for good.
    point: float = 2.0  # When points will decide the game.
    wariness: float = 0.8  # How surely a lone rival makes its best raid.
    crowd: float = 0.6  # What is left of that when the rival has others to fight.
    respite: float = 0.3  # The share of a sector's worth that is lost even if it is retaken at once.
    surprise: float = 0.5  # The firepower that a rival's own cards add in its turn.
    growth: float = 2.0  # The firepower that a fleet gains while it waits a turn at a gate.
    claim: float = 0.4  # A sector that could be colonised next turn, against one that is held.
    threat: float = 0.3  # The same for a rival's sector.
    muster: float = 0.5  # The share of its fleet with which a rival meets such a threat.
    danger: float = 0.7  # How surely a rival takes a gate and then storms the homeworld, if it can.
    siege: float = 0.9  # Trust in a homeworld's fall next turn.
    approach: float = 0.3  # Trust in its fall the turn after.
    horizon: float = 5.0  # The turns of yield that a card is credited with.
    reserve: float = 0.7  # What it costs to spend a battle card, against what `normal` reckons.
    fresh: float = 3.3  # A card that is worth less in the hand is discarded.
    kept: float = 3.0  # The most cards that it carries into the next turn.


RANGES = {
    "steepness": (0.05, 0.3),
    "foothold": (0, 3),
    "wreck": (0, 2),
    "hull": (0, 0.5),
    "readiness": (0, 0.5),
    "rigidity": (0, 0.6),
    "point": (0.5, 5),
    "wariness": (0.2, 1.2),
    "crowd": (0.1, 1),
    "respite": (0, 0.8),
    "surprise": (-2, 3),
    "growth": (-1, 6),
    "claim": (0, 0.8),
    "threat": (0, 0.8),
    "muster": (0, 1),
    "danger": (0, 1),
    "siege": (0.3, 1),
    "approach": (0, 0.9),
    "horizon": (2, 8),
    "reserve": (0.1, 1.5),
    "fresh": (2, 5),
    "kept": (0, 6),
}
WEIGHTS: Mapping[str, Weight] = {name: Weight(getattr(Weights(), name), *RANGES[name]) for name in RANGES}
