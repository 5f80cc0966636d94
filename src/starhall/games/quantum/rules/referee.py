"""The game master's table while a year is run: a working copy of the world, a desk for each race, and the dice."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from starhall.engine import EVERYONE
from starhall.games.quantum import events
from starhall.games.quantum.components import Charts
from starhall.games.quantum.desk import Desk, galaxy_of
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.options import Options
from starhall.games.quantum.reckoning import settings
from starhall.games.quantum.state import (
    UNKNOWN,
    YEAR,
    Chart,
    Contact,
    Dossier,
    Fleet,
    Game,
    Label,
    Race,
    RaceId,
    Troops,
)
from starhall.games.quantum.view import master_of

T = TypeVar("T")
BARREN = Chart()


def by_name(desks: Iterable[Desk]) -> list[Desk]:
    """The order in which races act on each other, which must not show who plays them."""
    return sorted(desks, key=lambda desk: (desk.race.name, desk.race.home))


class Referee:
    """Nothing shows in the game until `publish`."""

    def __init__(self, game: Game) -> None:
        self.game, self.world = game, game.world.copy()
        self.charts: Charts = game.components
        self.options: Options = game.options
        self.galaxy, self.year, self.day = galaxy_of(self.options), self.world.year, 0
        self.desks = {id: Desk(race, self.charts, self.options, self.year) for id, race in self.world.races.items()}
        self.public: list[events.Dated] = []
        # Every race that has had anything in a system this year. Empty space costs nothing.
        self.visitors: dict[Square, dict[RaceId, Desk]] = {}
        self.stirred: set[Square] = set()  # Where something has changed since the last check.
        self.headings: dict[tuple[Square, RaceId], str] = {}  # Of the day's jumps, as seen from that system.
        self.late: dict[tuple[Square, RaceId], Troops] = {}  # Landed too late to fight this year.
        self.support: dict[tuple[Square, RaceId], set[int]] = {}  # Days of orbital support.
        self.unrest: set[Square] = set()  # Where a cause of Resistance arose this year.
        for desk in self.desks.values():
            self.index(desk)

    # The calendar and the dice.

    @property
    def date(self) -> int:
        return (self.year - 1) * YEAR + self.day

    def turn_to(self, day: int) -> None:
        self.day = day
        for desk in self.desks.values():
            desk.day = day

    def roll(self, dice: int = 1) -> int:
        return sum(self.game.roll(dice))

    def roll_for(self, desk: Desk | None, purpose: str, dice: int) -> int:
        """A roll that counts toward the race's luck."""
        total = self.roll(dice)
        if desk and self.is_player(desk):
            self.game.tell(events.Thrown(desk.race.id, purpose, (total,)), to=())
        return total

    def by_lot(self, things: Sequence[T]) -> list[T]:
        return self.game.shuffled(things) if len(things) > 1 else list(things)

    def pick(self, things: Sequence[T]) -> T:
        return self.by_lot(things)[0]

    # Races.

    def admit(self, race: Race) -> Desk:
        self.world.races[race.id], self.world.dossiers[race.id] = race, Dossier()
        desk = self.desks[race.id] = Desk(race, self.charts, self.options, self.year)
        desk.day = self.day
        self.visit(desk, race.home)
        return desk

    def living(self) -> list[Desk]:
        return [desk for desk in self.desks.values() if not desk.race.out]

    def is_player(self, desk: Desk) -> bool:
        return desk.race.id in self.game.seats

    def runs(self, desk: Desk) -> bool:
        """Whether the referee writes its sheets."""
        return not self.is_player(desk) or (desk.race.dropped and self.options.dropout == "isolationist")

    def dossier(self, desk: Desk) -> Dossier:
        return self.world.dossiers[desk.race.id]

    def label(self, viewer: Desk, other: Desk) -> Label:
        return self.dossier(viewer).labels.get(other.race.id, UNKNOWN)

    def called(self, viewer: Desk, other: Desk) -> str:
        """Its name, for when that is told even of a race not met."""
        return self.dossier(viewer).labels.get(other.race.id, other.race.name)

    def known_as(self, viewer: Desk, label: Label) -> Desk:
        return next(self.desks[id] for id, it in self.dossier(viewer).labels.items() if it == label)

    def acquaintances(self, desk: Desk) -> list[Desk]:
        return [self.desks[id] for id in self.dossier(desk).labels]

    def contact(self, desk: Desk, other: Desk) -> Contact:
        """For races that have not met, a blank that is not kept."""
        return desk.race.contacts.get(self.label(desk, other)) or Contact(relation="unmet")

    def relation(self, desk: Desk, other: Desk) -> str:
        label = self.world.dossiers[desk.race.id].labels.get(other.race.id)
        return desk.race.contacts[label].relation if label else "unmet"

    def at_war(self, desk: Desk, other: Desk) -> bool:
        return self.relation(desk, other) == "war"

    def allied(self, desk: Desk, other: Desk) -> bool:
        return self.relation(desk, other) == "alliance"

    def friendly(self, desk: Desk, other: Desk) -> bool:
        return desk is other or self.allied(desk, other)

    def order(self, desk: Desk, name: str, fleet: Fleet | None = None, versus: Desk | None = None) -> str:
        """A standing order."""
        return settings.setting(desk.race, name, fleet, self.label(desk, versus) if versus else None)

    def restrained(self, desk: Desk, versus: Desk, fleet: Fleet | None = None) -> bool:
        return settings.restrained(desk.race, self.label(desk, versus), fleet)

    # Systems.

    def system(self, square: Square) -> Chart:
        return self.world.systems.get(square, BARREN)

    def visit(self, desk: Desk, square: Square) -> None:
        self.visitors.setdefault(square, {})[desk.race.id] = desk

    def index(self, desk: Desk) -> None:
        race = desk.race
        berths = (ship.berth for ship in race.ships.values() if ship.berth)
        for square in (*race.populations, *race.armies, *berths, *(fleet.at for fleet in race.fleets.values())):
            self.visit(desk, square)

    def around(self, square: Square) -> list[Desk]:
        """The races that may have something there."""
        return list(self.visitors.get(square, {}).values())

    def holder(self, square: Square) -> Desk | None:
        return next((desk for desk in self.around(square) if square in desk.race.populations), None)

    def fleets(self) -> list[Fleet]:
        return [it for desk in self.desks.values() for it in desk.race.fleets.values() if it.ships or it.convoy]

    def fleets_at(self, desk: Desk, square: Square) -> list[Fleet]:
        return [fleet for fleet in desk.fleets_at(square) if fleet.ships or fleet.convoy]

    def exists(self, fleet: Fleet) -> bool:
        return self.desks[fleet.owner].race.fleets.get(fleet.name) is fleet and fleet.size > 0

    # Results.

    def announce(self, event: events.Dated) -> None:
        self.public.append(replace(event, year=self.year, day=self.day))

    def publish(self) -> None:
        game, master = self.game, master_of(self.game.seats, self.options)
        for id, desk in self.desks.items():
            readers = tuple(seat for seat in game.seats if seat in (id, master))
            for event in desk.news:
                game.tell(event, to=readers)
        for event in self.public:
            game.tell(event, to=EVERYONE)
        game.world = self.world
