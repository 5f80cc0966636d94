"""306: revolts."""

from starhall.engine import EVERYONE, Seat, Step, Task
from starhall.games.starfall.events import DefenseChanged, Exchanged, RevoltBegan, RevoltQuadrantRolled
from starhall.games.starfall.mapboard import Hex, quadrant_of
from starhall.games.starfall.rules import aftermath, systems, tables
from starhall.games.starfall.rules.losses import Hits, asks_for_losses
from starhall.games.starfall.state import Game, change, holder_of, mark, update

FIRST_TURN = 10  # 306 B2.


def revolts_possible(game: Game) -> bool:
    return game.options.revolts and game.world.turn >= FIRST_TURN


def _unrest(game: Game, hex: Hex) -> int:
    """SF-53: the CF with which the system would rise, or 0 if it cannot."""
    world = game.world
    holder = holder_of(world.features, hex)
    if not holder or not world.systems[hex].conquered or world.systems[hex].revolt:
        return 0
    return max(0, world.empires[holder].surveys[hex].temper)


def _rise(game: Game, hex: Hex, provoked_by: Seat | None) -> Seat:
    holder = game.world.features[hex].holder
    assert holder is not None
    mark(game, hex, revolt=True)
    systems.alter(game, hex, revolt=_unrest(game, hex))
    game.tell(RevoltBegan(holder, hex, provoked_by), to=EVERYONE)
    return holder


class RevoltRoll(Task, frozen=True):
    """306 B."""

    def run(self, game: Game) -> tuple[Step, ...]:
        quadrant = tables.d66(game)
        game.tell(RevoltQuadrantRolled(quadrant), to=EVERYONE)
        for hex in sorted(game.world.systems):
            if quadrant_of(hex) == quadrant and _unrest(game, hex):
                _rise(game, hex, None)
        aftermath.take_stock(game)
        return ()


class Provocation(Task, frozen=True):
    """306 C: a player opens combat in a hex, and a rival's system there may rise. It is tested once in a stay."""

    seat: Seat
    hex: Hex

    def run(self, game: Game) -> tuple[Step, ...]:
        stays, holder = game.world.empires[self.seat].stays, holder_of(game.world.features, self.hex)
        if not game.options.revolts or holder in (None, self.seat) or self.hex in stays:
            return ()
        change(game, self.seat, stays=(*stays, self.hex))
        if not revolts_possible(game) or not _unrest(game, self.hex):
            return ()
        if tables.read(game, "507", game.components.hostility)[0] < 0:
            return ()
        holder = _rise(game, self.hex, self.seat)
        if game.world.systems[self.hex].defense:
            return (Uprising(holder, self.hex),)
        aftermath.end_revolt(game, holder, self.hex, succeeded=True)  # 306 C7.
        return (aftermath.Aftermath(self.hex),)


class Uprising(Task, frozen=True):
    """SF-54: a revolt's one exchange of the Game Turn."""

    seat: Seat
    hex: Hex

    def run(self, game: Game) -> tuple[Step, ...]:
        seat, hex, world = self.seat, self.hex, game.world
        system = world.systems[hex]
        update(game, revolts_fought=(*world.revolts_fought, hex))
        garrison = system.defense + game.components.combat_factor(world.empires[seat].force(hex))
        loyal, rebel = tables.fire(game, seat, "revolt", garrison), tables.fire(game, "revolt", seat, system.revolt)
        game.tell(Exchanged(hex, (loyal, rebel)), to=(seat,))
        absorbed = min(rebel.hits, system.defense)
        if absorbed:
            game.tell(DefenseChanged(hex, system.defense, system.defense - absorbed), to=(seat,))
        systems.alter(game, hex, defense=system.defense - absorbed, revolt=max(0, system.revolt - loyal.hits))
        if loyal.hits >= system.revolt:
            aftermath.end_revolt(game, seat, hex, succeeded=False)
        ask = True if hex in world.footprints[seat].stacks and asks_for_losses(game, seat) else None
        return (Hits(seat, hex, rebel.hits - absorbed, "revolt", ask), aftermath.Aftermath(hex))
