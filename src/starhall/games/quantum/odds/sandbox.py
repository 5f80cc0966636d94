"""A galaxy of one system, for the real rules to run in: some of a race's forces, and a guess at its enemy's."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from starhall.games.quantum.components import Charts
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import settings, ships
from starhall.games.quantum.state import (
    Chart,
    Commander,
    Contact,
    Design,
    Dossier,
    Fleet,
    Label,
    Population,
    Race,
    Troops,
    World,
)

OWN, FOE = "own", "foe"


class Foe(Struct, frozen=True, kw_only=True):
    """All of this but the label is a guess. It follows the usual standing orders, but never declines battle."""

    label: Label
    warships: int = 0
    bases: int = 0
    hull: str = "CA"
    weapon: str = "ion"
    level: int = 1  # Of that weapon.
    electronics: int = 1
    fusion: int = 1
    commander: int = 0
    troops: Troops = Troops()
    gft: int = 1

    def design(self, charts: Charts, base: bool) -> Design:
        """A full hull, with two slots in five of armor."""
        slots = charts.hulls[self.hull].slots + base
        armor = max(1, 2 * slots // 5)
        return ships.draw_up(charts, "", self.hull, ["armor"] * armor + [self.weapon] * (slots - armor), base=base)


class Sandbox:
    """The two are at war. It is year 1, so that the same forces make the same sandbox in any year."""

    def __init__(self, desk: Desk, at: Square, foe: Foe) -> None:
        real, self.real, self.at, self.foe = desk.race, desk, at, foe
        known, habitable = (
            real.contacts.get(foe.label, Contact()),
            at in real.foreign and real.foreign[at].type != "dome",
        )
        chart = real.charts.get(at, Chart("habitable" if habitable else "barren"))
        own = Race(OWN, OWN, at, real.weapon, government=real.government, tech=real.tech, settings=real.settings)
        own.serial = real.serial
        own.contacts[foe.label] = Contact(
            relation="war",
            weapons_seen=known.weapons_seen,
            restraint_shown=known.restraint_shown,
            unrestrained=known.unrestrained,
            exterminated=known.exterminated,
            executed=known.executed,
        )
        levels = {"fusion": foe.fusion, "electronics": foe.electronics, "gft": foe.gft, foe.weapon: foe.level}
        theirs = Race(FOE, FOE, at, foe.weapon, tech={"armor": 1} | levels, contacts={OWN: Contact(relation="war")})
        own.charts[at] = theirs.charts[at] = chart
        self.own, self.theirs = (Desk(race, desk.charts, desk.options, 1) for race in (own, theirs))
        dossiers = {OWN: Dossier({FOE: foe.label}), FOE: Dossier({OWN: OWN})}
        self.world = World(1, 1, {at: chart}, {OWN: own, FOE: theirs}, dossiers)

    def bring(self, fleets: Iterable[Fleet]) -> None:
        """With their damage, commanders and doctrine, but ready to fight at any odds."""
        real, own = self.real, self.own.race
        eager = {settings.key(name, self.foe.label): value for name, value in (("engage", "seek"), ("odds", "off"))}
        for fleet in fleets:
            orbit, orders = fleet.orbit and fleet.at == self.at, {**fleet.settings, **eager}
            own.fleets[fleet.name] = Fleet(OWN, fleet.name, self.at, fleet.ships, settings=orders, orbit=orbit)
            own.ships |= {ship.number: replace(ship, tows=None) for ship in real.ships_of(fleet)}
        for name, commander in real.race.commanders.items():
            if commander.ship in own.ships and commander.wounded_through < real.year:
                own.commanders[name] = replace(commander, wounded_through=0)

    def launch(self) -> None:
        """The enemy's ships and bases."""
        desk, foe = self.theirs, self.foe
        desk.race.settings["odds"] = "off"
        for base, count in ((False, foe.warships), (True, foe.bases)):
            design = foe.design(desk.charts, base)
            fleet = desk.new_fleet("Fleet", self.at, orbit=base or self.at in self.real.race.foreign)
            for _ in range(count):
                ship = desk.new_ship(design, self.at, "found")
                ship.tech = ships.fitted(design, desk.race.tech)
                desk.assign(ship, fleet)
        if foe.commander and desk.race.ships:
            desk.race.commanders[FOE] = Commander(FOE, foe.commander, ship=next(iter(desk.race.ships)))

    def garrison(self) -> None:
        """The planet as the race knows it, with the troops that are on it."""
        real, at = self.real.race, self.at
        if at in real.armies:
            self.own.race.armies[at] = replace(real.armies[at], since=0)
        if at in real.foreign:
            self.theirs.race.populations[at] = Population(FOE, real.foreign[at].type)
        elif at in real.populations and real.populations[at].contested:
            self.own.race.populations[at] = replace(real.populations[at], taken_from=None)
        else:  # Primitives, whom the troops are sent to attack.
            self.own.race.natives[at] = replace(real.natives[at], stance="war")
            self.own.army(at).order = "attack"
            return
        self.world.systems[at] = replace(self.world.systems[at], natives="none")
        self.theirs.set_troops(at, self.foe.troops, "raised")
