"""212, 213 and 307: an attempt to colonize or to develop."""

from starhall.engine import EVERYONE, Seat, Step, Task
from starhall.games.starfall.events import AttemptMade, AttemptRolled, Colonized, Developed, Work
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.reckoning.settling import needs, settlers
from starhall.games.starfall.rules import aftermath, systems, tables, victory
from starhall.games.starfall.rules.losses import Hits
from starhall.games.starfall.rules.standing import colonizing_order
from starhall.games.starfall.state import COLONIZATION, DEVELOPING, Game, change, mark, note
from starhall.games.starfall.view import view_of


def attempt(game: Game, seat: Seat, hex: Hex, work: Work) -> tuple[Step, ...]:
    """SF-39: an exchange on Table 513. SF-40: with no difference there are no dice."""
    view = view_of(game, seat)
    task, table = needs(view, hex), view.components.development
    points = task.difference if work == "colonize" else task.development
    if not points:
        return (Outcome(seat, hex, work, 0, finished=True),)
    ships = tables.fire(game, seat, "system", view.components.development_factor(settlers(view, hex)), table)
    system = tables.fire(game, "system", seat, points if work == "colonize" else task.resistance, table)
    game.tell(AttemptRolled(seat, hex, work, (ships, system), max(0, points - ships.hits)), to=(seat,))
    # Under a standing order nobody saw him waited for, so to ask now would show that he had mixed ships and losses.
    unattended = colonizing_order(view.standing, hex) or "operations" in view.delegated
    losses = Hits(seat, hex, system.hits, "attempt", ask=False if unattended else None, exchange=False)
    return (losses, Outcome(seat, hex, work, ships.hits, finished=ships.hits >= points))


class Outcome(Task, frozen=True):
    """Progress stands even if every ship has died."""

    seat: Seat
    hex: Hex
    work: Work
    removed: int
    finished: bool

    def run(self, game: Game) -> tuple[Step, ...]:
        seat, hex = self.seat, self.hex
        game.tell(AttemptMade(seat, hex, self.work), to=EVERYONE)
        if self.work == "colonize":
            note(game, seat, COLONIZATION, colonizing=hex)
        else:
            note(game, seat, DEVELOPING, developing=hex)
        if self.finished:
            systems.clear_progress(game, hex)
            (_colonize if self.work == "colonize" else _develop)(game, seat, hex)
        elif self.removed:
            progress = game.world.empires[seat].progress
            change(game, seat, progress={**progress, hex: progress.get(hex, 0) + self.removed})
        aftermath.take_stock(game, hex)
        return ()


def _colonize(game: Game, seat: Seat, hex: Hex) -> None:
    system, friendly = game.world.systems[hex], needs(view_of(game, seat), hex).friendly
    mark(game, hex, holder=seat)
    systems.alter(game, hex)
    game.tell(Colonized(seat, hex), to=EVERYONE)
    if friendly and system.natives and not system.conquered:  # SF-55, less what has been shot away.
        systems.fortify(game, seat, hex, max(0, system.natives.defense + system.rise - system.damage), "natives")


def _develop(game: Game, seat: Seat, hex: Hex) -> None:
    systems.alter(game, hex, developed=True)
    game.tell(Developed(seat, hex, systems.output(game, hex)), to=(seat,))
    victory.check_development(game, seat)
