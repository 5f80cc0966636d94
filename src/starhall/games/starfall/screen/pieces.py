"""The counters on the map: what each shows, where it lies, and how it came there."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from starhall.engine import Event
from starhall.games.starfall.events import Fell, Moved
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.naming import Names
from starhall.games.starfall.screen.chart import ATLAS, open_empires
from starhall.games.starfall.ships import DEVELOPMENT, FleetId, Tally, only, summed
from starhall.games.starfall.state import Side
from starhall.games.starfall.view import View
from starhall.screen import Motion
from starhall.screen.hexmap import Point
from starhall.screen.words import listed

LEADERS = ("carrier", "military", "explorer", "development", "pi_military", "pi_development")
# Where the counters in one hex lie, from its centre.
BESIDE_FEATURE = ((21, -17), (-21, -17), (24, 10), (-24, 10), (0, -30))
IN_SPACE = {1: ((0, 0),), 2: ((-14, 0), (14, 0)), 3: ((-14, 10), (14, 10), (0, -14))}


class Counter(NamedTuple):
    side: Side
    hex: Hex
    offset: Point
    markers: tuple[FleetId, ...]
    ships: Tally  # Those that this viewer can see.
    hidden: bool  # Whether there may be more.

    @property
    def id(self) -> str:
        return counter_id(self.side, self.hex)

    @property
    def leader(self) -> str:
        return next(ship for ship in LEADERS if ship in self.ships)

    @property
    def badge(self) -> str | None:
        """Settlers or Explorers that the leading ship would hide."""
        return next((it for it in only(self.ships, ("explorer", *DEVELOPMENT)) if it != self.leader), None)

    def contents(self, say: Names) -> str:
        markers = [f"marker {marker}" for marker in self.markers] if self.hidden else []
        parts = [*markers, *([say.ships(self.ships)] if self.ships else [])]
        return listed(parts) if parts else "strength unknown" if self.hidden else "a dummy"


def counter_id(side: Side, hex: Hex) -> str:
    return f"stack-{side.replace(' ', '-')}-{hex}"


def counters(view: View) -> Iterator[Counter]:
    empires, present = open_empires(view), dict[Hex, list[Counter]]()
    for seat in sorted(view.seats, key=lambda seat: seat != view.seat):
        for hex, stack in view.footprints[seat].stacks.items():
            ships = summed(it.ships for it in empires[seat].at(hex).values()) if seat in empires else stack.loose
            hidden = seat not in empires and bool(stack.markers)
            present.setdefault(hex, []).append(Counter(seat, hex, (0, 0), stack.markers, ships, hidden))
    strengths = view.records.enemy_strength if view.records else view.enemy_strength
    for name, fleet in view.enemy_fleets.items():
        ships = {"military": strengths[name]} if name in strengths else {}
        present.setdefault(fleet.hex, []).append(Counter(name, fleet.hex, (0, 0), (), ships, not ships))
    for hex, here in present.items():
        places = BESIDE_FEATURE if hex in view.features else IN_SPACE.get(len(here), BESIDE_FEATURE)
        yield from (it._replace(offset=places[place % len(places)]) for place, it in enumerate(here))


def trails(view: View, events: Sequence[Event]) -> list[Moved]:
    """The moves by which others' pieces came to where they are."""
    standing = {(seat, hex) for seat, it in view.footprints.items() for hex in it.stacks if seat != view.seat}
    standing |= {(name, fleet.hex) for name, fleet in view.enemy_fleets.items()}
    latest = {(it.side, it.path[-1]): it for it in events if isinstance(it, Moved)}
    return [move for place, move in latest.items() if place in standing]


def motions(unseen: Sequence[Event]) -> list[Motion]:
    """Counters glide along the paths that the page has yet to show."""
    paths = (
        (it.side, it.path if isinstance(it, Moved) else (it.point, it.exit))
        for it in unseen
        if isinstance(it, Moved | Fell)
    )
    latest = {counter_id(side, path[-1]): path for side, path in paths}
    return [ATLAS.glide(*entry) for entry in latest.items()]
