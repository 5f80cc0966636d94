"""What the map shows: what this viewer has learned, and at the end everything."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist
from typing import NamedTuple

from starhall.engine import Event
from starhall.games.starfall.events import Fell, Moved
from starhall.games.starfall.mapboard import AXIAL, QUADRANTS, Hex, Quadrant, around, hexes_of, quadrant_of
from starhall.games.starfall.naming import Names
from starhall.games.starfall.reckoning import funds
from starhall.games.starfall.ships import DEVELOPMENT, FleetId, Tally, only, summed
from starhall.games.starfall.state import Empire, Side, Survey
from starhall.games.starfall.view import View
from starhall.screen import Motion
from starhall.screen.atlas import Atlas
from starhall.screen.hexmap import Point
from starhall.screen.words import listed, opening

ATLAS = Atlas(AXIAL)
BORDERS = {quadrant: ATLAS.region(hexes_of(quadrant)) for quadrant in QUADRANTS}
LEADERS = ("carrier", "military", "explorer", "development", "pi_military", "pi_development")
# Where the counters in one hex lie, from its centre.
BESIDE_FEATURE = ((21, -17), (-21, -17), (24, 10), (-24, 10), (0, -30))
IN_SPACE = {1: ((0, 0),), 2: ((-14, 0), (14, 0)), 3: ((-14, 10), (14, 10), (0, -14))}
NOTES = {
    "point": "A one-way door to some quadrant. Take an Explorer through, and from your next turn your other Infinity "
    "ships and your RP can follow.",
    "cloud": "A development ship in a Star Cloud adds one die of RP a turn, if you have a developed "
    "system in its quadrant.",
    "storm": "An Ion Storm stays for good, and strikes all ships that end a turn in it.",
    "enemy": "Raiders from beyond the map fire on any ship that they meet.",
    "destroyed": "Nothing can be settled here again, though it still counts against searches nearby.",
}


def middle(quadrant: Quadrant) -> Point:
    xs, ys = zip(*map(ATLAS.at, hexes_of(quadrant)), strict=True)
    return round(sum(xs) / len(xs), 1), round(sum(ys) / len(ys), 1)


MIDDLES = {quadrant: middle(quadrant) for quadrant in QUADRANTS}


def open_empires(view: View) -> Mapping[str, Empire]:
    return view.records.empires if view.records else {view.seat: view.me} if view.seat else {}


def survey_of(view: View, hex: Hex) -> Survey | None:
    """The holder's is the truth. At the end, a neutral system is shown as it was last seen by anyone."""
    empires, holder = open_empires(view), view.features[hex].holder
    if holder and holder in empires:
        return empires[holder].surveys[hex]
    seen = (empire.surveys[hex] for empire in empires.values() if hex in empire.surveys)
    return max(seen, key=lambda survey: survey.turn, default=None)


def about(say: Names, hex: Hex) -> str:
    """For the card that follows the mouse."""
    view, lines = say.view, [f"{say.title(hex)} · {hex}"]
    feature = view.features.get(hex)
    if feature and feature.kind == "system":
        survey = survey_of(view, hex)
        lines.append(opening(f"{say.whose(feature.holder)} system") if feature.holder else "Neutral")
        lines.append(f"{say.survey(survey)}, as of turn {survey.turn}" if survey else "Not surveyed")
    elif feature and feature.kind == "point":
        chart = view.me.charts.get(hex) if view.empire else None
        focus = chart.focus if chart else feature.landing
        lines.append(f"{'Charted' if chart else 'Not charted'}{f'. It leads to quadrant {focus}' if focus else ''}")
    return "\n".join(lines)


class Link(NamedTuple):
    point: Hex
    focus: Quadrant
    seat: str | None  # Who has charted it. None: pieces have only been seen to land there.

    @property
    def curve(self) -> str:
        """Bowed to its right, so that a link and its return lie apart. It stops short of the quadrant's middle."""
        (x, y), (to_x, to_y) = ATLAS.at(self.point), MIDDLES[self.focus]
        length = max(1.0, dist((x, y), (to_x, to_y)))
        ahead_x, ahead_y, bow = (to_x - x) / length, (to_y - y) / length, min(130, length / 5)
        short = min(110, length / 3)
        start_x, start_y, end_x, end_y = (
            x + 18 * ahead_x,
            y + 18 * ahead_y,
            to_x - short * ahead_x,
            to_y - short * ahead_y,
        )
        bend_x, bend_y = (x + end_x) / 2 - bow * ahead_y, (y + end_y) / 2 + bow * ahead_x
        return f"M{start_x:.0f} {start_y:.0f}Q{bend_x:.0f} {bend_y:.0f} {end_x:.0f} {end_y:.0f}"


def links(view: View, chosen: Hex | None) -> list[Link]:
    empires = open_empires(view)
    charted = {point: Link(point, it.focus, seat) for seat in empires for point, it in empires[seat].charts.items()}
    seen = (Link(hex, it.landing, None) for hex, it in view.features.items() if it.landing and hex not in charted)
    return [*(link for link in seen if link.point == chosen or not view.empire), *charted.values()]


class Purse(NamedTuple):
    own: int
    spendable: int


def purses(view: View, building: bool) -> dict[Quadrant, Purse]:
    """What each quadrant yields, and what it can spend: now while building, or else at the next step 1."""
    if not view.empire or view.result:
        return {}
    if building:
        return {it: Purse(own, funds.spendable(view, it)) for it, own in view.me.ledger.income.items()}
    forecast = funds.forecast(view)
    return {it: Purse(own, forecast[it]) for it, own in funds.system_income(view).items()}


def clearing(view: View, quadrant: Quadrant) -> Hex:
    """A hex well inside the quadrant and away from its features, for a label."""

    def room(hex: Hex) -> tuple[int, float]:
        near = around(hex, 2)
        return min((near[it] for it in near if it in view.features), default=3), -dist(ATLAS.at(hex), MIDDLES[quadrant])

    return max((hex for hex in hexes_of(quadrant) if dist(ATLAS.at(hex), MIDDLES[quadrant]) < 135), key=room)


def realms(view: View) -> dict[Quadrant, str]:
    """The seat with the most systems in each quadrant that has any."""
    holders: dict[Quadrant, list[str]] = {}
    for hex, feature in view.features.items():
        if feature.holder:
            holders.setdefault(quadrant_of(hex), []).append(feature.holder)
    return {quadrant: max(seats, key=seats.count) for quadrant, seats in holders.items()}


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
        return listed(parts) if parts else "Strength unknown" if self.hidden else "A dummy"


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
