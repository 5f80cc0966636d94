"""Step 4 of the year's end: ships, renovations and troops are completed, and every unit is refitted."""

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.rules import prizes
from starhall.games.quantum.state import Troops


def complete(desk: Desk) -> None:
    race = desk.race
    for ship in list(race.ships.values()):
        if ship.status in ("building", "renovating") and not ship.owed:
            ship.years -= 1
            if ship.years <= 0:
                desk.tell(events.ShipChanged(ship.number, "completed", desk.where(ship)))
                if ship.prize:
                    prizes.refit(desk, ship)
                desk.commission(ship)
        if ship.refits and not ship.prize:
            ship.tech = {**ship.tech, **ships.fitted(ship.design, race.tech)}
    for square, army in list(race.armies.items()):
        if army.recruits.strength:
            troops, army.recruits = army.troops.plus(army.recruits), Troops()
            desk.set_troops(square, troops, "raised")
    for fleet in race.fleets.values():
        if fleet.troops:
            fleet.rung = ships.best_rung(desk.charts, race.tech)
    for commander in race.commanders.values():
        commander.ashore = None
        if commander.posted_to:
            commander.ship, commander.posted_to = commander.posted_to, None
