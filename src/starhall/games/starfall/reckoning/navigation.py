"""207 and 208: which ships may move, and where."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from random import Random

from starhall.engine import Path, Refusal
from starhall.games.starfall.mapboard import Hex, nearest, neighbours, quadrant_of
from starhall.games.starfall.ships import PI, Fleet, Tally
from starhall.games.starfall.state import EXPLORING, INFINITY_MOVES, PI_MOVES, holder_of, kind_at
from starhall.games.starfall.view import View

FALL = "fall"  # The last step of a path that goes through the Starfall Point that it has reached.
Position = tuple[Hex, int]  # With the movement left.
Bar = Callable[[Hex], Refusal | None]
FALLEN: Position = (FALL, 0)

STEPS = {"explorer": EXPLORING, **dict.fromkeys(PI, PI_MOVES)}

ONE_MOVE = Refusal("SF-11", "Each ship makes one move in a turn, and a search ends it.")
OUT_OF_STEP = Refusal("202", "Pi ships move first, then other Infinity ships, then Explorers, and probes come last.")
HEMMED_IN = Refusal("207 E4", "That dummy has no free hex beside it. Send it farther instead.")
BAD_PATH = Refusal("208 C1", 'A path is a list of neighbouring hexes, and may end with "fall".')
NO_POINT = Refusal("208 D2", "There is no Starfall Point in that hex.")
ONCE_EACH = Refusal("SF-17", "A ship may fall through each Starfall Point only once in a turn.")
LURED = 0.6  # How often the random bot heads for something, rather than wandering.


def step_of(ships: Iterable[str]) -> int:
    """SF-11: a group moves in the earliest step of any of its ships."""
    return min([STEPS.get(ship, INFINITY_MOVES) for ship in ships])


def pace(view: View, ships: Iterable[str]) -> int:
    """Of the slowest. A dummy that means to pass for a fleet moves as a Military ship does."""
    statistics = view.components.ships
    return min([statistics[ship].move for ship in ships], default=statistics["military"].move)


def move_bar(view: View, fleet: Fleet, ship: str) -> Refusal | None:
    """Why no ship of that type in the fleet can move now."""
    if fleet.ships.get(ship, 0) <= fleet.moved.get(ship, 0):
        return ONE_MOVE
    if STEPS.get(ship, INFINITY_MOVES) < view.me.done.step:
        return OUT_OF_STEP
    if ship in PI and all(pi_bar(view, fleet.hex, hex) for hex in neighbours(fleet.hex)):
        return Refusal("SF-13", "No hex next to those Pi ships is within their range.")
    return None


def fleet_bar(view: View, fleet: Fleet) -> Refusal | None:
    """Why nothing in the fleet can move now."""
    if not fleet.ships:
        blocked = all(dummy_bar(view, hex) for hex in neighbours(fleet.hex))
        return HEMMED_IN if blocked and fall_bar(view, fleet.hex, {}, fleet.fallen) else None
    refusal = ONE_MOVE
    for ship, count in fleet.ships.items():
        if count > fleet.moved.get(ship, 0):
            if not (bar := move_bar(view, fleet, ship)):
                return None
            refusal = bar
    return refusal


def movable(view: View, fleet: Fleet) -> Tally:
    return {ship: count for ship, count in fleet.unmoved.items() if not move_bar(view, fleet, ship)}


def pi_bar(view: View, origin: Hex, hex: Hex) -> Refusal | None:
    if quadrant_of(hex) != quadrant_of(origin):
        return Refusal("208 C8", "A Pi ship cannot leave its quadrant unless it is carried.")
    if hex not in view.pi_range:
        return Refusal("SF-13", "A Pi ship must keep within two hexes of one of your systems.")
    return None


def dummy_bar(view: View, hex: Hex) -> Refusal | None:
    """Why a dummy may not stand there."""
    foreign = hex in view.opposed or holder_of(view.features, hex) not in (None, view.seat)
    if foreign and not view.me.has_ships(hex):
        return Refusal("207 A3", "A dummy cannot stand with opposing pieces or systems, unless your ships are there.")
    return None


def fall_bar(view: View, point: Hex, ships: Tally, through: Sequence[Hex] = ()) -> Refusal | None:
    """Why these ships, or with none a dummy, cannot fall there."""
    if kind_at(view.features, point) != "point":
        return NO_POINT
    if any(ship in PI for ship in ships):
        return Refusal("208 D4", "A Pi ship cannot fall unless it is carried.")
    if point in through:
        return ONCE_EACH
    chart = view.me.charts.get(point)
    if set(ships) != {"explorer"} and (chart is None or chart.turn == view.turn):
        return Refusal("SF-16", "Only Explorers may use a Starfall Point until the turn after you chart it.")
    return None


def _no_bar(hex: Hex) -> None:
    return None


@lru_cache(maxsize=4096)
def _onward(hex: Hex, left: int) -> Mapping[str, Position]:
    return {near: (near, left - 1) for near in neighbours(hex)} if left else {}


class Course(Path[Position]):
    """The paths from a hex: up to `left` hexes, and then perhaps a fall."""

    refusal = BAD_PATH

    def __init__(self, view: View, origin: Hex, left: int, entry_bar: Bar, point_bar: Bar) -> None:
        self.start = origin, left
        self.view, self.entry_bar, self.point_bar = view, entry_bar, point_bar

    def steps(self, at: Position) -> Mapping[str, Position]:
        hex, left = at
        if at == FALLEN:
            return {}
        onward, bar = _onward(hex, left), self.entry_bar
        if bar is not _no_bar:
            onward = {near: reached for near, reached in onward.items() if not bar(near)}
        return {**onward, FALL: FALLEN} if hex in self.view.features and not self.point_bar(hex) else onward

    def why_not(self, at: Position, step: str) -> Refusal | None:
        hex, left = at
        if at == FALLEN:
            return Refusal("SF-17", "A path ends with its fall. You go on once you see where it comes out.")
        if step == FALL:
            return self.point_bar(hex)
        if step not in neighbours(hex):
            return None
        return self.entry_bar(step) if left else Refusal("208 A", "Those ships cannot go so far in one turn.")

    def reach(self) -> dict[Hex, tuple[Hex, ...]]:
        """A shortest path to each hex where the move can end without a fall. The origin's is empty."""
        paths: dict[Hex, tuple[Hex, ...]] = {self.start[0]: ()}
        queue = [self.start]
        for at in queue:
            for step, reached in self.steps(at).items():
                if step != FALL and step not in paths:
                    paths[step] = (*paths[at[0]], step)
                    queue.append(reached)
        return paths

    def sample(self, random: Random) -> tuple[str, ...]:
        """Aimless ships would hardly ever fall, settle or fight on so large a map."""
        path: list[str] = []
        if random.random() < LURED:
            lures = [*self.view.features, *sorted(self.view.opposed)]
            at = self.start
            lure = nearest(at[0], random.sample(lures, (len(lures) + 2) // 3))
            while at[0] != lure and at[1] and (onward := [step for step in self.steps(at) if step != FALL]):
                path.append(nearest(lure, onward))
                at = path[-1], at[1] - 1
            if not self.point_bar(at[0]):
                path.append(FALL)
        return tuple(path) or super().sample(random)


def course(view: View, origin: Hex, ships: Tally, left: int | None = None, through: Sequence[Hex] = ()) -> Course:
    """For the seat's ships or, with none, a dummy. `left` and `through` are for the rest of a move after a fall."""
    entry_bar: Bar = _no_bar
    if not ships:
        entry_bar = partial(dummy_bar, view)
    elif not ships.keys().isdisjoint(PI):
        entry_bar = partial(pi_bar, view, origin)
    left = pace(view, ships) if left is None else left
    return Course(view, origin, left, entry_bar, lambda point: fall_bar(view, point, ships, through))


def enemy_course(view: View, origin: Hex, left: int, through: Sequence[Hex] = ()) -> Course:
    """SF-64: the Enemy player needs no charts."""

    def point_bar(point: Hex) -> Refusal | None:
        return NO_POINT if kind_at(view.features, point) != "point" else ONCE_EACH if point in through else None

    return Course(view, origin, left, _no_bar, point_bar)
