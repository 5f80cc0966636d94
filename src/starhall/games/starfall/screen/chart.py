"""The features, links and quadrants of the map: what this viewer has learned, or with the fog lifted everything."""

from collections.abc import Mapping
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from starhall.games.starfall.mapboard import AXIAL, QUADRANTS, Hex, Quadrant, around, hexes_of, quadrant_of
from starhall.games.starfall.naming import Names
from starhall.games.starfall.reckoning import funds, scoring
from starhall.games.starfall.state import Empire, Survey, kind_at
from starhall.games.starfall.view import View
from starhall.screen.atlas import Atlas
from starhall.screen.hexmap import Point
from starhall.screen.words import opening

ATLAS = Atlas(AXIAL)
BORDERS = {quadrant: ATLAS.region(hexes_of(quadrant)) for quadrant in QUADRANTS}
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
    """The holder's is the truth. With the fog lifted, a neutral system is shown as it was last seen by anyone."""
    empires, holder = open_empires(view), view.features[hex].holder
    if holder and holder in empires:
        return empires[holder].surveys[hex]
    seen = (empire.surveys[hex] for empire in empires.values() if hex in empire.surveys)
    return max(seen, key=lambda survey: survey.turn, default=None)


def score_of(view: View, seat: str) -> int:
    """Of one of the open empires."""
    return scoring.score(replace(view, seat=seat, empire=open_empires(view)[seat]))


def focus_of(view: View, point: Hex) -> Quadrant | None:
    if view.records:
        return view.records.foci.get(point)
    chart = view.me.charts.get(point) if view.empire else None
    return chart.focus if chart else view.features[point].landing


def facts(say: Names, hex: Hex) -> list[str]:
    """What this viewer knows of a system or a point."""
    view, kind = say.view, kind_at(say.view.features, hex)
    if kind == "system":
        holder, survey = view.features[hex].holder, survey_of(view, hex)
        whose = opening(f"{say.whose(holder)} system") if holder else "Neutral"
        if survey is None:
            return [whose, "Not surveyed"]
        state = f", {survey.status}, defense {survey.defense}" if survey.status != "neutral" else ""
        dated = "" if holder in open_empires(view) else f", as of turn {survey.turn}"
        return [whose, f"{say.survey(survey)}{state}{dated}"]
    if kind == "point":
        focus, charted = focus_of(view, hex), view.empire and hex in view.me.charts
        leads = f"It leads to quadrant {focus}" if focus else "Its focus is unknown"
        return [f"{'Charted' if charted else 'Not charted'}. {leads}" if view.empire else leads]
    return []


def about(say: Names, hex: Hex) -> str:
    """For the card that follows the mouse."""
    return "\n".join([f"{say.title(hex)} · {hex}", *facts(say, hex)])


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
