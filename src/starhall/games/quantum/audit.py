"""Books kept from the events alone, for the conformance suite: money, ships, troops and populations are conserved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from starhall.engine import Event
from starhall.games.quantum import events
from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.state import Game, Race, RaceId, World

GAINED = ("founded", "conquered", "retaken", "freed")
LOST = ("lost", "destroyed", "eradicated", "evacuated", "ecosystem destroyed", "plague", "abandoned", "game master")


@dataclass(frozen=True)
class Ledger:
    reserve: int = 0
    receipts: int = 0
    ships: frozenset[str] = frozenset()
    troops: int = 0
    populations: int | None = None  # Unknown for a non-player, until its first accounts.
    errors: tuple[str, ...] = ()

    def after(self, event: events.Dated) -> "Ledger":
        match event:
            case events.Accounts():
                left = event.reserve + event.income + event.trade + event.receipts
                left -= sum(event.bills.values()) + event.spent + event.lost
                sound = left == event.kept >= 0 and event.reserve == self.reserve and event.receipts <= self.receipts
                errors = self.errors if sound else (*self.errors, f"its accounts for year {event.year} do not add up")
                return replace(self, reserve=event.kept, receipts=self.receipts - event.receipts, errors=errors)
            case events.Paid():
                return replace(self, reserve=self.reserve - event.amount)
            case events.Credited():
                return replace(self, receipts=self.receipts + event.amount)
            case events.ShipGained():
                return replace(self, ships=self.ships | {event.ship})
            case events.ShipLost():
                return replace(self, ships=self.ships - {event.ship})
            case events.TroopNews():
                return replace(self, troops=self.troops + event.change)
            case events.PopulationNews() if event.name and self.populations is not None:
                return replace(self, populations=self.populations + (event.how in GAINED) - (event.how in LOST))
        return self


@dataclass(frozen=True)
class Books:
    ledgers: dict[RaceId, Ledger]
    checked: list[World] = field(default_factory=list)  # A draft's edits leave the world as it is.

    def after(self, told: Sequence[Event]) -> "Books":
        dated = [event for event in told if isinstance(event, events.Dated) and event.reader]
        if not dated:
            return self
        ledgers = dict(self.ledgers)
        for event in dated:
            ledgers[event.reader] = ledgers.get(event.reader, Ledger()).after(event)
        return Books(ledgers)

    def faults(self, game: Game) -> Iterator[str]:
        world = game.world
        if any(world is seen for seen in self.checked):
            return
        self.checked[:] = [world]
        for id, race in world.races.items():
            for fault in (*_against_books(race, self.ledgers.get(id, Ledger())), *_within(game, race)):
                yield f"{id}: {fault}."
        yield from _between(world)


def _against_books(race: Race, ledger: Ledger) -> Iterator[str]:
    yield from ledger.errors
    troops = [army.troops for army in race.armies.values()] + [it.troops for it in race.fleets.values() if it.troops]
    populations = len(race.populations)
    for what, true, booked in (
        ("RP", (race.reserve, race.receipts), (ledger.reserve, ledger.receipts)),
        ("ships", sorted(race.ships), sorted(ledger.ships)),
        ("troops", sum(it.strength for it in troops), ledger.troops),
        ("populations", populations, populations if ledger.populations is None else ledger.populations),
    ):
        if true != booked:
            yield f"its {what} differ from the books, {true} against {booked}"
    if race.reserve < 0 or any(min(it.regiment, it.commando, it.militia) < 0 for it in troops):
        yield "it has less than nothing of something"


def _within(game: Game, race: Race) -> Iterator[str]:
    listed = sorted((number, name) for name, fleet in race.fleets.items() for number in fleet.ships)
    if listed != sorted((it.number, it.fleet or "") for it in race.ships.values() if it.status == "active"):
        yield "its fleets do not hold each ship in commission once"
    for ship in race.ships.values():
        if not (0 <= ship.armor <= ship.design.armor and 0 <= ship.reflective <= ship.design.reflective):
            yield f"{ship.number} has impossible armor"
        at = ship.berth or getattr(race.fleets.get(ship.fleet or ""), "at", "")
        if at in game.world.systems and game.world.systems[at].black_hole and not ships.gravitic(ship):
            yield f"{ship.number} has survived a black hole without a Gravitic drive"
    if any(it.ship is not None and it.ship not in race.ships for it in race.commanders.values()):
        yield "a commander is aboard a ship that is gone"
    if race.out and (race.ships or race.fleets or race.populations or race.armies):
        yield "it is out, and still has something"


def _between(world: World) -> Iterator[str]:
    held = [square for race in world.races.values() for square in race.populations]
    if len(held) != len(set(held)):
        yield "Two populations share a system."
    occupied = {at for race in world.races.values() for at, it in race.populations.items() if it.taken_from}
    if occupied != set(world.origins):
        yield "The occupied populations are not those on record."
    for id, dossier in world.dossiers.items():
        for other, label in dossier.labels.items():
            own = world.races[id].contacts[label]
            theirs = world.races[other].contacts[world.dossiers[other].labels[id]]
            if (own.relation, own.trade, own.border) != (theirs.relation, theirs.trade, theirs.border):
                yield f"{id} and {other} disagree about their treaties."


def AUDIT(game: Game) -> Books:
    return Books({id: Ledger(race.reserve, populations=len(race.populations)) for id, race in game.world.races.items()})
