"""What a race calls things, in narration, reports and pages."""

from collections import Counter

from starhall.games.quantum.components import Charts
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.state import DIVISION, UNKNOWN, YEAR, Chart, Design, FleetTask, Label, Race, Troops
from starhall.screen.words import counted, listed

RANGES = ("Point Blank", "Short", "Medium", "Long", "Extreme")
POPULATIONS = {"homeworld": "Homeworld", "colony": "Colony", "dome": "dome"}
GOVERNMENTS = {"democracy": "Democracy", "autocracy": "Autocracy", "hive": "Hive Culture", "xenophobic": "Xenophobic"}
PACTS = {
    "war": "war",
    "none": "no treaty",
    "peace": "peace",
    "nonaggression": "a Non-Aggression Pact",
    "trade": "a Trade Pact",
    "alliance": "an Alliance",
    "alliance+trade": "an Alliance with trade",
    "border": "a border agreement",
}
PLANETS = {
    "barren": "no habitable planet",
    "terraformable": "a terraformable planet",
    "habitable": "a habitable planet",
    "twins": "two habitable planets",
    "black hole": "a black hole",
}
BILLS = {
    "upheaval": "change of government",
    "navy": "navy logistics",
    "army": "army logistics",
    "transport": "troop transport",
    "counterintel": "counter-intelligence",
}
FAULTS = {
    "reactor": "reactor breached",
    "generator": "quantum generator wrecked",
    "drive": "drive out",
    "electronics": "electronics out",
    "weapon": "a weapon wrecked",
    "double": "damage doubled",
    "triple": "damage tripled",
    "em": "EM shield down",
    "slowed": "drive slowed",
    "bridge": "bridge hit",
    "shield": "AbS knocked down",
}
MISSIONS = {
    "info": "information gathering",
    "rebellion": "inciting rebellion",
    "steal": "technology theft",
    "navigation": "chart theft",
    "industry": "industrial sabotage",
    "comms": "code theft",
    "frame": "diplomatic sabotage",
    "assassinate": "assassination",
    "sabotage": "technology sabotage",
}
_SIMPLE_TASKS = {
    "orbit": "enter orbit",
    "support": "support the troops",
    "ecocide": "destroy the ecosystem",
    "resupply": "return to supply",
}


def year_and_day(days: int) -> tuple[int, int]:
    """Of a date counted from the start of play. Day 0 of a later year is given as day 360 of the one before."""
    year, day = divmod(days - 1, YEAR) if days > 0 else (0, -1)
    return year + 1, day + 1


def date(days: int) -> str:
    year, day = year_and_day(days)
    return f"day {day} of year {year}"


def people(label: Label | None) -> str:
    return "an unknown race" if label in (None, UNKNOWN) else str(label)


def troops(force: Troops) -> str:
    divisions, regiments = divmod(force.regiment, DIVISION)
    parts = (
        divisions and counted(divisions, "Division"),
        regiments and counted(regiments, "Regiment"),
        force.commando and f"{force.commando} Commando{'es' * (force.commando != 1)}",
        force.militia and f"{force.militia} militia",
    )
    return listed(part for part in parts if part) if force.strength else "no troops"


def survey(chart: Chart) -> str:
    return PLANETS[chart.planets] + (", with a Primitive Culture" if chart.natives == "primitive" else "")


def relation(kind: str, trade: bool = False, border: bool = False) -> str:
    treaty = PACTS["alliance+trade" if kind == "alliance" and trade else kind]
    return f"{treaty}, with an agreed border" if border else treaty


class Names:
    """The names that rest on the charts, or on what one race has named. A spectator has no race."""

    def __init__(self, charts: Charts, race: Race | None) -> None:
        self.charts, self.race = charts, race

    def place(self, square: Square) -> str:
        """As in "Sol (12/7)", or the bare square if the race has no name for it."""
        name = None
        if self.race:
            population = self.race.populations.get(square)
            name = self.race.names.get(square) or (population.name if population else self.race.lost.get(square))
        return f"{name} ({square})" if name else square

    def ship(self, number: str, name: str = "") -> str:
        if not name and self.race and number in self.race.ships:
            name = self.race.ships[number].name
        return f"{name} ({number})" if name else number

    def technology(self, tech: str, level: int | None = None) -> str:
        """As in "Ion Beam-3". One without levels shows none."""
        system = self.charts.systems[tech]
        return f"{system.title}-{level}" if level and system.top != 1 else system.title

    def systems(self, design: Design) -> str:
        """As in "2 Armor, 3 Ion Beam, Tractor"."""
        counts = Counter("void" if slot == "void" else self.technology(slot) for slot in design.slots)
        parts = [f"axial {self.technology(design.axial)}"] if design.axial else []
        parts += [f"{count} {title}" if count > 1 else title for title, count in counts.items()]
        parts += [self.technology(it) for it, fitted in (("abs", design.shield), ("tractor", design.tractor)) if fitted]
        return ", ".join(parts)

    def task(self, task: FleetTask) -> str:
        """As in "move to Sol (12/7) via 13/7"."""
        to = self.place(task.to) if task.to else ""
        match task.verb:
            case "move":
                return f"move to {to}" + (f" via {listed(map(self.place, task.via))}" if task.via else "")
            case "explore":
                return f"explore {to or 'the nearest unsurveyed systems'}"
            case "transit":
                return f"transit to {to or 'a new black hole'}"
            case "hold":
                return f"hold until {date(task.until)}" if task.until else "hold"
            case "follow" | "join":
                return f"{task.verb} {task.fleet or 'a fleet that is gone'}"
            case "repair":
                return f"repair at {to}" if to else "repair"
            case "bombard":
                aim = "production and troops" if task.aim == "both" else task.aim
                return f"bombard {aim}" + (f" for {counted(task.months, 'month')}" if task.months else "")
            case "leave":
                return f"be guided back to {to}"
        return _SIMPLE_TASKS.get(task.verb, task.verb)

    def rank(self, level: int) -> str:
        return self.race.ranks[level] if self.race else f"level {level}"
