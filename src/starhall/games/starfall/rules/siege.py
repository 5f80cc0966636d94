"""211 C and F, 301 and 305: attacks on a system's defense."""

from starhall.engine import EVERYONE, Seat, Step, Task
from starhall.games.starfall.events import DefenseChanged, Exchanged, NativesConquered, SystemAttacked, SystemTaken
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.rules import aftermath, raids, systems, tables
from starhall.games.starfall.rules.losses import Hits, asks_for_losses
from starhall.games.starfall.rules.revolt import Provocation
from starhall.games.starfall.state import Aim, Game, Side, change, note
from starhall.games.starfall.view import force_of, players_among


def declare(game: Game, side: Side, hex: Hex, aim: Aim) -> tuple[Step, ...]:
    """The steps of an attack that has been checked."""
    holder = game.world.features[hex].holder
    game.tell(SystemAttacked(side, hex, aim), to=EVERYONE)
    attack = (Bombardment(side, hex, aim, holder), aftermath.Aftermath(hex))
    if side not in game.seats:
        return attack
    change(game, side, sieges={hex: aim == "exterminate", **game.world.empires[side].sieges})
    if aim == "exterminate" and not game.world.systems[hex].roused:  # SF-52.
        defense = _defense(game, side, hex)
        rise = (defense + 1) // 2
        systems.alter(game, hex, roused=True, **({"defense": defense + rise} if holder else {"rise": rise}))
        game.tell(DefenseChanged(hex, defense, defense + rise), to=players_among(game, side, holder))
    return (Provocation(side, hex), *attack)


def _defense(game: Game, side: Side, hex: Hex) -> int:
    world = game.world
    return world.systems[hex].defense if world.features[hex].holder else world.empires[side].surveys[hex].defense


class Bombardment(Task, frozen=True):
    """SF-34: one exchange, in which the defense fires at its strength before it."""

    side: Side
    hex: Hex
    aim: Aim
    holder: Seat | None

    def run(self, game: Game) -> tuple[Step, ...]:
        side, hex, holder = self.side, self.hex, self.holder
        if game.world.features[hex].holder != holder:  # A revolt has won it, so the attacker may think again.
            return ()
        if side in game.seats:
            note(game, side, attacked=hex)
        if holder:
            raids.fired_on(game, side, hex, holder)
        involved, defense, hits, lost = players_among(game, side, holder), _defense(game, side, hex), 0, 0
        if defense:  # SF-35: against none, the declaration is enough.
            defender = "defense" if holder else "natives"
            fires = holder or game.world.empires[side].surveys[hex].needs_conquest  # SF-27.
            shot = tables.fire(game, side, defender, game.components.combat_factor(force_of(game.world, side, hex)))
            reply = tables.fire(game, defender, side, defense if fires else 0)
            hits, lost = min(shot.hits, defense), reply.hits
            game.tell(Exchanged(hex, (shot, reply)), to=involved)
            game.tell(DefenseChanged(hex, defense, defense - hits), to=involved)
            damage = game.world.systems[hex].damage + hits
            systems.alter(game, hex, **({"defense": defense - hits} if holder else {"damage": damage}))
        if hits == defense:
            self._prevail(game, involved)
        return (Hits(side, hex, lost, "defense", asks_for_losses(game, side) or None, involved, exchange=defense > 0),)

    def _prevail(self, game: Game, involved: tuple[Seat, ...]) -> None:
        if self.aim == "destroy":
            raids.raze(game, self.side, self.hex)
            return
        natives = game.world.systems[self.hex].natives
        survivors = None if self.aim == "exterminate" else natives
        if self.holder:
            systems.turn_neutral(game, self.hex, self.holder, conquered=True, natives=survivors)
            game.tell(SystemTaken(self.side, self.hex, self.holder), to=EVERYONE)
        else:
            systems.alter(game, self.hex, conquered=True, natives=survivors)
        if natives:
            game.tell(NativesConquered(self.side, self.hex, killed=survivors is None), to=involved)
