"""Sides, ships, planets and places in plain English, for one reader."""

from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.ships import FleetId, Tally, is_marker
from starhall.games.starfall.state import Side, Survey
from starhall.games.starfall.view import View
from starhall.screen.telling import Voice
from starhall.screen.words import counted, listed

SHIPS = {
    "explorer": "Explorer",
    "military": "Military ship",
    "carrier": "loaded carrier",
    "development": "Development ship",
    "pi_military": "Pi Military ship",
    "pi_development": "Pi Development ship",
}
CLIMATES = {"M": "Molten", "H": "Hot", "A": "Arid", "T": "Temperate", "C": "Cold", "F": "Frozen", "G": "Gas"}
LIFE = {
    "H": "Human", "M": "Mammalian", "R": "Reptilian", "AV": "Avian", "AQ": "Aquatic", "Ro": "Robotic", "G": "Gaseous",
    "S": "Silicate", "I": "Insect", "HM": "Humanoid mammalian", "HR": "Humanoid reptilian", "HAQ": "Humanoid aquatic",
}  # fmt: skip
THINGS = {
    "system": "a system",
    "point": "a Starfall Point",
    "cloud": "a Star Cloud",
    "storm": "an Ion Storm",
    "enemy": "an Enemy Fleet",
}
FIRERS = {
    "defense": "the System Defense",
    "natives": "the natives",
    "revolt": "the rebels",
    "system": "the system",
    "storm": "the Ion Storm",
    "enemy": "the Enemy Fleet",
}


class Names(Voice[View]):
    def side(self, side: Side) -> str:
        """Anything that can fire or be fired at."""
        if side in self.view.seats:
            return self.whom(side)
        return FIRERS.get(side) or f"Enemy Fleet {side.rpartition(' ')[2]}"

    def seat(self, side: Side) -> str | None:
        return side if side in self.view.seats else None

    def ships(self, ships: Tally) -> str:
        return listed(counted(count, SHIPS[ship]) for ship, count in ships.items())

    def fleet(self, name: FleetId) -> str:
        return f"Fleet {name}" if is_marker(name) else "Loose ships"

    def planet(self, code: str) -> str:
        return f"{CLIMATES[code[0]]} {code[1:]}"

    def planets(self, survey: Survey) -> str:
        return listed(map(self.planet, survey.planets))

    def survey(self, survey: Survey) -> str:
        natives = "" if not survey.natives else ", hostile natives" if survey.needs_conquest else ", natives"
        return f"{self.planets(survey)}, base {survey.resources} RP{natives}"

    def title(self, hex: Hex) -> str:
        feature = self.view.features.get(hex)
        if feature is None:
            return "Empty space"
        if feature.kind == "system" and self.view.empire and hex == self.view.me.home:
            return "Your Home System" if feature.holder == self.view.seat else "Your lost Home System"
        titles = {"system": "System {}", "destroyed": "Ruins of system {}", "point": "Starfall Point {}"}
        return titles.get(feature.kind, THINGS.get(feature.kind, "").partition(" ")[2]).format(feature.number)

    def goal(self) -> str:
        """400."""
        scenario, alone = self.view.scenario, len(self.view.seats) == 1
        if scenario.enemy_player:
            return (
                "The Enemy wins by destroying more RP of output than all the others have left. Otherwise a sole leader "
                f"with at least {scenario.least_to_win} wins after turn {scenario.turns}."
            )
        if alone and scenario.developed_to_win:
            return f"Hold {scenario.developed_to_win} developed systems by turn {scenario.turns} to win."
        race = f"{scenario.developed_to_win} developed systems win at once. " if scenario.developed_to_win else ""
        bonus = f", with {scenario.link_bonus} for each developed quadrant that links to another" * bool(
            scenario.link_bonus
        )
        measure = "your score is your" if alone else "the winner has the highest"
        return f"{race}After turn {scenario.turns}, {measure} RP output{bonus}."
