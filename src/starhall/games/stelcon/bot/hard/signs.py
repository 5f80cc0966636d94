"""What `hard` looks for in a position at the end of its turn, and how that makes a chance of winning the game."""

from collections.abc import Iterable
from math import e
from operator import mul
from typing import NamedTuple

CHANCES = 5  # The first signs are chances. The rest add to the log-odds.


class Signs(NamedTuple):
    """A position's signs, or the weight of each. Rivals' figures are means, in which the richest counts most."""

    fatal: float = 0  # A rival wins at this side's cost before its next turn.
    race: float = 0  # At another's cost.
    siege: float = 0  # This side wins in its next turn, whatever the defender does.
    danger: float = 0  # A gate is lost for good, and then the homeworld.
    approach: float = 0  # This side takes a gate, and then the homeworld.

    level: float = 0  # Always 1.
    early: float = 0  # Falls with each round.
    tricks: float = 0  # What the hands add to an attack's chance.
    points: float = 0  # The lead, when points will decide the game.

    fuel: float = 0  # This and `peak` are logarithms.
    peak: float = 0  # The firepower of the best fleet that could be kept next turn.
    ships: float = 0  # Afloat, or ready to build.
    crews: float = 0  # Cards on ships.
    sectors: float = 0
    slots: float = 0  # Those that a production MOD could fill, as a share of the fuel.
    draws: float = 0  # Extra cards.
    rival_fuel: float = 0
    rival_peak: float = 0
    rival_ships: float = 0
    rival_crews: float = 0
    rival_sectors: float = 0
    rival_slots: float = 0
    rival_draws: float = 0
    rival_claims: float = 0  # Free locations that a rival could colonise, as a share of its fuel.

    gates_held: float = 0  # Rivals' gates that this side holds.
    gates_lost: float = 0  # Its own that rivals hold.
    gates_faced: float = 0  # Those that it holds or borders.
    gates_open: float = 0  # Its own that rivals hold or border.
    hunter: float = 0  # The best rival's prospect of overpowering this side at home, less with distance.
    others: float = 0  # The same among the rivals.
    rival_reach: float = 0  # The greatest share of a rival's peak that could attack this side.

    guns: float = 0  # On ships, whose slots they fill for good.
    engines: float = 0
    prey: float = 0  # As `hunter`, for this side.
    guard: float = 0  # The share of its peak that could be at home next turn.
    reach: float = 0  # The greatest share that could attack a rival.
    spread: float = 0  # The mean share that could be at each front.

    plunder: float = 0  # What raids are likely to take for good, as shares of the fuel.
    visits: float = 0  # What they take and then lose again.
    casualties: float = 0  # What they destroy, as a share of the peak.
    breach: float = 0  # The chance that a gate is lost for good.
    trap: float = 0  # The chance of beating a raider next turn, by its share of that rival's peak.

    claims: float = 0  # What it could colonise next turn, out of rivals' reach.
    disputes: float = 0  # And within their reach.
    conquest: float = 0  # The best sector that it could take, though the rival musters there.
    threats: float = 0  # What it could take if the rivals stand still.
    fork: float = 0  # The second best of those, as a rival cannot guard both.
    check: float = 0  # Its chance against a homeworld whose holder stands still.

    def chance(self, weights: "Signs") -> float:
        weighed: Iterable[float] = map(mul, self, weights)
        fatal, race, siege, danger, approach, *terms = weighed
        later: float = 1 / (1 + e ** -sum(terms))
        later = (1 - danger) * (later + (1 - later) * approach)
        return (1 - fatal) * (1 - race) * (siege + (1 - siege) * later)
