"""2.5.2 and QT-33: ships that change hands."""

from collections.abc import Mapping

from msgspec.structs import replace

from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import navigation, ships
from starhall.games.quantum.rules import treaties
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import UNKNOWN, Design, Label, Ship


def _enrol(desk: Desk, design: Design, tech: Mapping[str, int], at: Square, how: str, prize: Label | None) -> Ship:
    ship = desk.new_ship(replace(design, name="Prize") if prize else design, at, how)
    ship.tech, ship.prize, ship.status = tech, prize, "mothballed"
    return ship


def _transfer(old: Ship, desk: Desk, at: Square, how: str, prize: Label | None) -> Ship:
    ship = _enrol(desk, old.design, old.tech, at, how, prize)
    ship.armor, ship.reflective, ship.faults, ship.wrecked = old.armor, old.reflective, old.faults, old.wrecked
    return ship


def capture(ref: Referee, captor: Desk, owner: Desk, old: Ship) -> Ship:
    """It lies mothballed until the captor commissions it. A race's own ship, retaken, is no prize."""
    at = owner.where(old)
    owner.lose(old, "captured")
    captor.race.kills += 1
    retaken = old.prize is not None and old.prize != UNKNOWN and old.prize == ref.label(owner, captor)
    return _transfer(old, captor, at, "captured", None if retaken else ref.label(captor, owner))


def salvage(ref: Referee, finder: Desk, square: Square) -> None:
    """QT-58."""
    for derelict in ref.world.derelicts.pop(square):
        _enrol(finder, derelict.design, derelict.tech, square, "salvaged", UNKNOWN)


def send_back(ref: Referee, captor: Desk, old: Ship) -> None:
    """It reaches its owner's Homeworld, or failing that another population, as the year ends."""
    assert old.prize is not None
    owner = ref.known_as(captor, old.prize)
    ports = navigation.own_sources(owner) or list(owner.race.populations)
    if ports:
        owner.commission(
            _transfer(old, owner, owner.race.home if owner.race.home in ports else ports[0], "returned", None)
        )
    treaties.show_restraint(ref, captor, owner)


def refit(desk: Desk, ship: Ship) -> None:
    """Systems that the captor lacks become voids, and the rest take its levels."""
    old, tech = ship.design, desk.race.tech
    for name, level in ship.tech.items():
        desk.aid(name, level, "prize")
    axial = old.axial if "axial" in tech and tech.get(old.axial or "", 0) >= ships.AXIAL_LEVEL else None
    slots = [slot if slot in tech else "void" for slot in old.slots]
    slots += ["void"] * desk.charts.systems["axial"].slots if old.axial and not axial else []
    shield, tractor = old.shield and "abs" in tech, old.tractor and "tractor" in tech
    design = ships.draw_up(desk.charts, old.name, old.hull, slots, axial, old.base, shield, tractor)
    ship.design = replace(design, armor=max(design.armor, int(not design.reflective)))  # Voids alone would be a hulk.
    ship.armor, ship.reflective, ship.faults, ship.wrecked = ship.design.armor, ship.design.reflective, (), ()
    ship.tech, ship.prize, ship.repairs_paid = ships.fitted(design, tech), None, 0
