"""211 D and E, which is step 9: Ion Storms and basic Enemy Fleets."""

from typing import Literal

from starhall.engine import EVERYONE, Seat, Step, Task
from starhall.games.starfall.events import Struck
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.rules import aftermath, fleets, tables
from starhall.games.starfall.rules.losses import Hits, asks_for_losses
from starhall.games.starfall.ships import Fleet
from starhall.games.starfall.state import COMBAT, Game, Side, change, kind_at, note, update


class Encounters(Task, frozen=True):
    """SF-36. No strike bears on another, so the mover is not asked for their order."""

    seat: Seat

    def run(self, game: Game) -> tuple[Step, ...]:
        moving = game.world.empires[self.seat].fleets
        rested = {name: Fleet(it.hex, it.ships, deployed=it.deployed) for name, it in moving.items()}
        change(game, self.seat, fleets=rested)
        note(game, self.seat, COMBAT)
        aftermath.take_stock(game)
        world = game.world
        update(game, encounters=())
        storms = [hex for hex in world.footprints[self.seat].stacks if kind_at(world.features, hex) == "storm"]
        steps: list[Step] = []
        for hex in sorted({*storms, *world.encounters}):
            sides = sorted(fleets.sides_at(world, hex), key=lambda side: side != self.seat)
            steps += [Strike(side, hex, "storm") for side in sides if hex in storms]
            for _ in range(world.encounters.count(hex)):
                steps += [Strike(side, hex, "enemy") for side in sides if side in game.seats]
            steps.append(aftermath.Aftermath(hex))
        return tuple(steps)


class Strike(Task, frozen=True):
    """The dice are public, so they are thrown at dummies too, and the owner of any marker is asked for its losses."""

    side: Side
    hex: Hex
    cause: Literal["storm", "enemy"]

    def run(self, game: Game) -> tuple[Step, ...]:
        if self.side not in fleets.sides_at(game.world, self.hex):
            return ()
        strength, reading = tables.encounter_strength(game, storm=self.cause == "storm")
        shot = tables.fire(game, self.cause, self.side, strength)
        game.tell(Struck(self.hex, reading, shot), to=EVERYONE)
        hidden = asks_for_losses(game, self.side) and game.world.footprints[self.side].stacks[self.hex].markers
        return (Hits(self.side, self.hex, shot.hits, self.cause, ask=True if hidden and shot.hits else None),)
