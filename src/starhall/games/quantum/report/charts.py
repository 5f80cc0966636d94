"""Parts 8 and 15: surveys, the map and the last sightings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from starhall.games.quantum import events as e
from starhall.games.quantum import naming
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square, xy
from starhall.games.quantum.naming import POPULATIONS, people
from starhall.games.quantum.report.blocks import Block, Paragraph, Row, Verbatim, items, table
from starhall.games.quantum.report.record import Record
from starhall.games.quantum.state import Race
from starhall.screen.telling import Line
from starhall.screen.words import counted, listed

BORDER = 2  # Unknown squares drawn around the known ones.
STRIP = 21  # Columns that fit across the page.
PLANETS = {"barren": "-", "terraformable": "t", "habitable": "h", "twins": "h", "black hole": "@"}
KEY = (
    "North is up, and the map wraps around. Rows and columns far from anything known are left out. "
    "H, C, D: your Homeworld, Colonies and domes. X: a foreign population. "
    "p: Primitives. h: habitable. t: terraformable. -: barren. @: a black hole. A dot is unsurveyed. "
    "After it, * is a fleet of yours, ! foreign ships as last seen, and & both."
)


def surveys(record: Record) -> Iterator[Block]:
    race, place = record.desk.race, record.names.place
    yield from items("", record.told(e.Surveyed))
    begun = (Line(f"{place(at)}: {counted(_days(record.desk, at), 'day')} so far", at) for at in race.surveys)
    yield from items("Under way", begun)
    sites = (
        Row((place(at), str(record.desk.galaxy.distance(race.home, at)), naming.survey(chart)), at)
        for at, chart in sorted(race.charts.items(), key=lambda it: xy(it[0]))
        if PLANETS[chart.planets] in "ht" and at not in race.populations and at not in race.foreign
    )
    yield from table("Free sites, as far as you know", ("System", "From home", "Planets"), sites)


def _days(desk: Desk, at: Square) -> int:
    survey = desk.race.surveys[at]
    return survey.days + (0 if survey.since is None else max(0, desk.date - survey.since))


def star_map(record: Record) -> Iterator[Block]:
    race, place = record.desk.race, record.names.place
    yield from map(Verbatim, _strips(record.desk))
    yield Paragraph(KEY)
    rows = (
        Row((place(at), *map(str, naming.year_and_day(date)), listed(things)), at)
        for (at, date), things in sorted(_sightings(race).items(), key=lambda it: xy(it[0][0]))
    )
    yield from table("Last sightings", ("System", "Year", "Day", "Seen"), rows)
    links = (Line(f"{place(at)} leads to {', '.join(map(place, ends))}", at) for at, ends in race.links.items())
    yield from items("Black hole links", links)


def _sightings(race: Race) -> dict[tuple[Square, int], list[str]]:
    """By system and date."""
    seen = defaultdict(list)
    guards = {None: "", True: " (with troops)", False: " (without troops)"}
    for at, it in race.foreign.items():
        seen[at, it.date].append(f"a {POPULATIONS[it.type]} of {people(it.race)}{guards[it.troops]}")
    for at, sighting in race.sightings.items():
        for label, count in sighting.ships.items():
            seen[at, sighting.date].append(f"{counted(count, 'ship')} of {people(label)}")
    return seen


def _marks(desk: Desk) -> dict[Square, str]:
    race = desk.race
    ground = {at: "p" if it.natives == "primitive" else PLANETS[it.planets] for at, it in race.charts.items()}
    ground |= dict.fromkeys(race.holes, "@") | dict.fromkeys(race.foreign, "X")
    ground |= {at: it.type[0].upper() for at, it in race.populations.items()}
    own = {fleet.at for fleet in race.fleets.values() if fleet.size}
    foreign = {at for at, it in race.sightings.items() if any(it.ships.values())}
    return {at: ground.get(at, ".") + " *!&"[(at in own) + 2 * (at in foreign)] for at in (*ground, *own, *foreign)}


def _axis(known: Iterable[int], home: int, size: int) -> list[int]:
    """The columns or rows near anything known, in order, with home toward the middle."""
    near = {(it + step - 1) % size + 1 for it in known for step in range(-BORDER, BORDER + 1)}
    return sorted(near, key=lambda it: (it - home + size // 2) % size)


def _strips(desk: Desk) -> Iterator[str]:
    marks, (home_x, home_y) = _marks(desk), xy(desk.race.home)
    columns = _axis((xy(at)[0] for at in marks), home_x, desk.galaxy.width)
    for start in range(0, len(columns), STRIP):
        xs = columns[start : start + STRIP]
        rows = _axis((y for x, y in map(xy, marks) if x in xs), home_y, desk.galaxy.height)
        lines = ["     " + "".join(f"{x:>3}" for x in xs)]
        lines += [f"  {y:>3} " + "".join(f" {marks.get(f'{x}/{y}', '. ')}" for x in xs) for y in reversed(rows)]
        if rows:
            yield "\n".join(line.rstrip() for line in lines)
