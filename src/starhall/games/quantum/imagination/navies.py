"""A rival's ships and troops: where they were seen, then what spies counted or its years could have bought, at home."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.imagination.rivals import presence
from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import DIVISION, YEAR, Fleet, Label, Race, Troops

# These are near the `normal` bot's, and the non-players'.
HULLS = {"FF": 8, "DD": 4, "CA": 3, "BC": 1}
FIRST_FLEET, BUILT_FROM, RP_A_YEAR = 4400, 9, (700, 1600)
MOST_SLOTS = 12  # Of a Leviathan.


class Navy:
    def __init__(self, ref: Referee, desk: Desk, random: Random) -> None:
        self.ref, self.desk, self.race, self.random = ref, desk, desk.race, random

    def launch(self, fleet: Fleet, hull: str, weapons: Sequence[str] | None = None, base: bool = False) -> None:
        """Unless its weapons were seen, a frigate is a scout and a larger ship has its race's own."""
        race, charts = self.race, self.ref.charts
        room = min(MOST_SLOTS, charts.hulls[hull].slots + base)
        if weapons is None:
            weapons = [] if hull == "FF" else [race.weapon] * (room - max(1, room // 3))
        fitted = [*weapons, *["gravitic"] * self.ref.system(fleet.at).black_hole]
        slots = (*["armor"] * (1 if hull == "FF" else max(1, room - len(fitted))), *fitted)
        race.tech |= {system: 1 for system in fitted if system not in race.tech}
        design = next((it for it in race.designs.values() if (it.hull, it.slots, it.base) == (hull, slots, base)), None)
        if design is None:
            design = ships.draw_up(charts, f"Type {len(race.designs) + 1}", hull, slots, base=base)
            race.designs[design.name] = design
        ship = self.desk.new_ship(design, fleet.at, "found")
        ship.tech = ships.fitted(design, race.tech)
        self.desk.assign(ship, fleet)

    def place_seen(self, viewer: Race, label: Label) -> None:
        """An ally's fleets as shown, and as many other ships as were sighted where the viewer is, or was last year."""
        desk, shown = self.desk, Counter[Square]()
        for name, allied in viewer.allied_fleets.items():
            if allied.race == label:
                fleet = desk.new_fleet("Fleet", allied.at, allied.at in self.race.populations)
                for ship in allied.ships:
                    self.launch(fleet, ship.hull, ship.weapons, ship.base)
                shown[allied.at] += len(allied.ships)
                self.ref.world.dossiers[viewer.id].allied_fleets[name] = (self.race.id, fleet.name)
        watched, at_war = presence(viewer), label in viewer.contacts and viewer.contacts[label].relation == "war"
        for square, sighting in viewer.sightings.items():
            count = sighting.ships.get(label, 0) - shown[square]
            if count > 0 and (square in watched or sighting.date >= self.ref.date - YEAR):
                blockading = at_war and square in viewer.populations and viewer.populations[square].blockaded
                fleet = desk.new_fleet("Fleet", square, blockading or square in self.race.populations)
                hulls = list(HULLS)[blockading or count > 2 :]  # Scouts go in ones and twos.
                for hull in self.random.choices(hulls, [HULLS[hull] for hull in hulls], k=count):
                    self.launch(fleet, hull)

    def place_rest(self, counted: dict[str, str], watched: set[Square]) -> None:
        """`counted` is a spy's report on its forces. The viewer would see these ships in any system that it watches."""
        race = self.race
        ports = [at for at, it in race.populations.items() if at not in watched and it.type != "dome"]
        if not ports:
            return
        bases = [ports[0], *self.random.sample(ports[1:], min(len(ports) - 1, self.ref.year // 6))]
        fleets: dict[Square, Fleet] = {}
        for hull in self._hulls(counted):
            at = self.random.choice([bases[0], *bases])
            if hull == "FF" or at not in fleets:
                fleet = self.desk.new_fleet(f"Fleet {len(race.fleets) + 1}", at, orbit=True)
            self.launch(fleet if hull == "FF" else fleets.setdefault(at, fleet), hull)

    def _hulls(self, counted: dict[str, str]) -> Iterator[str]:
        afloat = self.race.ships.values()
        if counted:
            wanted = Counter({hull: int(count) for hull, count in counted.items() if hull in self.ref.charts.hulls})
            yield from (wanted - Counter(ship.design.hull for ship in afloat)).elements()
            return
        years = max(0, self.ref.year - BUILT_FROM) if self.ref.is_player(self.desk) else 0
        left = FIRST_FLEET + years * self.random.randint(*RP_A_YEAR) - sum(ship.design.cost for ship in afloat)
        weights = [weight + (hull != "FF") * years for hull, weight in HULLS.items()]
        while left > 0:
            yield self.random.choices(list(HULLS), weights)[0]
            left -= self.race.ships[f"S{self.race.serial}"].design.cost

    def garrison(self, square: Square, divisions: int) -> None:
        self.desk.set_troops(square, Troops(regiment=divisions * DIVISION), "raised")
