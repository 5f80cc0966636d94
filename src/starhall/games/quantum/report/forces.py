"""Parts 10 and 11: fleets, yards, troops and commanders."""

from collections.abc import Iterator, Mapping, Sequence

from starhall.games.quantum import events as e
from starhall.games.quantum import naming
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.language.pieces import spell_name
from starhall.games.quantum.naming import FAULTS, POPULATIONS, Names
from starhall.games.quantum.reckoning import navigation, ships
from starhall.games.quantum.reckoning.arrivals import Stop, itinerary
from starhall.games.quantum.report.blocks import Block, Items, Row, items, table
from starhall.games.quantum.report.record import Record
from starhall.games.quantum.state import Army, Commander, Fleet, FleetTask, Ship
from starhall.screen.telling import Line
from starhall.screen.words import counted, listed

STOPS = {
    "jump": "jumps to {}",
    "surveyed": "finishes surveying {}",
    "orbit": "reaches orbit at {}",
    "lands": "lands at {}",
    "no route": "HALTS: it knows no route to {}",
    "no supply": "HALTS: {} is out of supply",
    "black hole": "HALTS: {} is a black hole",
}


def arrivals(desk: Desk, stops: Mapping[str, Sequence[Stop]]) -> tuple[Block, ...]:
    place = Names(desk.charts, desk.race).place
    rows = (
        Row(("" if index else fleet, str(it.year), str(it.day), STOPS[it.what].format(place(it.at))), it.at)
        for fleet, voyage in stops.items()
        for index, it in enumerate(voyage)
    )
    return table("", ("Fleet", "Year", "Day", "Event"), rows)


def whereabouts(names: Names, fleet: Fleet) -> str:
    return f"{spell_name(fleet.name)}, {'in orbit ' * fleet.orbit}at {names.place(fleet.at)}"


def queue(names: Names, fleet: Fleet) -> str:
    """A survey that ended with the year stays in the queue until day 1, and is left out."""
    done = fleet.tasks[:1] == (FleetTask("explore", fleet.at),) and bool(names.race and fleet.at in names.race.charts)
    tasks = [f"escort {fleet.escorting}"] * bool(fleet.escorting) + [names.task(it) for it in fleet.tasks[done:]]
    return ", then ".join(tasks) or "none"


def fleets(record: Record) -> Iterator[Block]:
    desk, names = record.desk, record.names
    for fleet in (it for it in desk.race.fleets.values() if it.size):
        yield Items(whereabouts(names, fleet), tuple(map(Line, _fleet(desk, names, fleet))), fleet.at)
    for name, ally in desk.race.allied_fleets.items():
        lines = [Line(f"{ally.speed} days to near-C." if ally.speed else "It cannot move.")]
        for ship in ally.ships:
            weapons = ", ".join(map(names.technology, ship.weapons)) or "unarmed"
            commander = f", under {ship.rank} {ship.commander}" if ship.commander else ""
            lines.append(Line(f"{ship.hull}{' base' * ship.base}: {weapons}{commander}"))
        yield from items(f"{name}, a fleet of your ally {ally.race}, at {names.place(ally.at)}", lines, ally.at)


def _fleet(desk: Desk, names: Names, fleet: Fleet) -> Iterator[str]:
    yield f"Tasks: {queue(names, fleet)}." + f" It waits. {fleet.waiting}" * bool(fleet.waiting)
    jump = next((it for it in itinerary(desk, fleet) if it.what == "jump"), None)
    if jump:
        yield f"Next jump: day {jump.day} of year {jump.year}, to {names.place(jump.at)}."
    elif fleet.doing == "jump" and fleet.due:
        yield f"Next jump: {naming.date(fleet.due)}" + (f", to {names.place(fleet.hop)}." if fleet.hop else ".")
    pace = navigation.pace(desk, fleet)
    speed = f"{counted(pace.jumps, 'jump')} a year, of up to {pace.reach} squares" if pace else "It cannot jump"
    cut_off = [it.unsupplied for it in desk.ships_of(fleet) if it.unsupplied is not None]
    supply = f"OUT OF SUPPLY since {naming.date(min(cut_off))}" if cut_off else "In supply"
    yield f"{speed}. {'It needs no supply' if fleet.convoy else supply}."
    if fleet.colonists:
        yield f"A colony ship, with a {POPULATIONS[fleet.colonists.type]} aboard."
    if fleet.troops:
        yield f"A transport, with {naming.troops(fleet.troops)} aboard."
    yield from (_ship(desk, ship) for ship in desk.ships_of(fleet))


def _ship(desk: Desk, ship: Ship) -> str:
    listing = ships.listing(desk.charts, ship.design, f"{ship.number} {ship.name or ship.design.name}")
    armor, full = ships.points(ship), ships.full_points(ship)
    notes = [f"{armor} of {full} armor left"] * (armor < full)
    notes += [FAULTS.get(it, it) for it in ship.faults]
    notes += [f"{counted(len(ship.wrecked), 'weapon')} wrecked"] * bool(ship.wrecked)
    notes += [f"a prize from {naming.people(ship.prize)}"] * bool(ship.prize)
    notes += [f"towing {ship.tows}"] * bool(ship.tows) + ["refits off"] * (not ship.refits)
    return listing + f" ({'; '.join(notes)})" * bool(notes)


def establishment(record: Record) -> Iterator[Block]:
    desk, race, names = record.desk, record.desk.race, record.names
    berthed = (Line(f"{_ship(desk, it)}: {_work(desk, names, it)}", it.berth) for it in race.ships.values() if it.berth)
    yield from items("In yards and mothballs", berthed)
    designs = (
        Line(f"{ships.listing(desk.charts, it, name)}; {counted(it.years, 'year')} to build")
        for name, it in race.designs.items()
    )
    yield from items("Designs", designs)
    armies = (Row((names.place(at), naming.troops(it.troops), _duty(it)), at) for at, it in race.armies.items())
    yield from table("Troops", ("System", "Force", "Notes"), armies)
    officers = (
        Row((f"{names.rank(it.level)} {it.name}", str(it.level), _posting(desk, names, it)))
        for it in race.commanders.values()
    )
    yield from table("Commanders", ("Name", "Level", "Post"), officers)
    yield from items("", record.dated(e.CommanderNews))
    prisoners = (Row((name, naming.people(it.race), str(it.level))) for name, it in race.prisoners.items())
    yield from table("Prisoners", ("Name", "Race", "Level"), prisoners)


def _work(desk: Desk, names: Names, ship: Ship) -> str:
    place = f"{ship.status} at {names.place(desk.where(ship))}"
    if ship.status == "mothballed":
        return place
    if ship.owed:
        return f"{place}, once {ship.owed:,} RP more are paid"
    return f"{place}, ready at the end of year {desk.year + ship.years - 1}" + f", for {ship.fleet}" * bool(ship.fleet)


def _duty(army: Army) -> str:
    notes = ["in combat"] * army.fighting + [f"ordered to {army.order}"] * bool(army.order)
    notes += [f"eradicating for {counted(army.eradicating, 'year')}"] * bool(army.eradicating)
    notes += [f"raising {naming.troops(army.recruits)}"] * bool(army.recruits.strength)
    return listed(notes) if notes else ""


def _posting(desk: Desk, names: Names, commander: Commander) -> str:
    post = f"aboard {names.ship(commander.ship)}" + " as second" * commander.second if commander.ship else "ashore"
    wounded = commander.wounded_through >= desk.year
    return post + f"; wounded through year {commander.wounded_through}" * wounded
