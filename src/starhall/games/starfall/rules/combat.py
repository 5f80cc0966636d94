"""211 A to C: battles between fleets."""

from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import EVERYONE, Action, Ask, OneOf, Refusal, Seat, Step, Task, Terms
from starhall.games.starfall.events import BattleBegan, BattleEnded, Exchanged, ForcesShown
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.rules import aftermath, fleets, raids, tables
from starhall.games.starfall.rules.avoidance import PENALTY, Avoidance
from starhall.games.starfall.rules.losses import Hits, asks_for_losses
from starhall.games.starfall.ships import is_marker
from starhall.games.starfall.state import Battle, ForceSighting, Game, Side, change, holder_of, kind_at, update
from starhall.games.starfall.view import View, force_of, players_among


def commander(game: Game, side: Side) -> Seat | None:
    """Who chooses for a side. None: the dice do, in solitaire (SF-66) or once the controller is out."""
    seat = side if side in game.seats else game.world.controller
    return seat if seat and not game.world.footprints[seat].out else None


def _battle(game: Game) -> Battle:
    assert game.world.battle is not None
    return game.world.battle


def _strength(game: Game, side: Side) -> int:
    battle = _battle(game)
    factor: int = game.components.combat_factor(force_of(game.world, side, battle.hex))
    return max(0, factor - PENALTY) if side in battle.penalised else factor


def _opponents_left(game: Game) -> tuple[Side, ...]:
    battle = _battle(game)
    return tuple(side for side in battle.opponents if force_of(game.world, side, battle.hex))


class Engagement(Task, frozen=True):
    """The mover's ships fight whatever opposes them in the hex. SF-46: Enemy Fleets ignore each other."""

    mover: Side
    hex: Hex

    def run(self, game: Game) -> tuple[Step, ...]:
        world, kind, avoidable = game.world, kind_at(game.world.features, self.hex), game.options.avoiding_combat
        sides = [side for side in fleets.sides_at(world, self.hex) if force_of(world, side, self.hex)]
        opponents = [side for side in sides if side != self.mover and (side in game.seats or self.mover in game.seats)]
        if self.mover not in sides or not opponents or (kind == "cloud" and not avoidable):
            return ()
        battle = Battle(self.hex, self.mover, tuple(opponents))
        update(game, battle=battle)
        game.tell(BattleBegan(self.hex, self.mover, battle.opponents), to=EVERYONE)
        players = tuple(side for side in battle.sides if side in game.seats)
        poll = [Avoidance(players, self.hex)] if avoidable and kind != "system" else []
        return (*poll, Showing(), Exchange(), Parting(), aftermath.Aftermath(self.hex))


class Showing(Task, frozen=True):
    """211 B3."""

    def run(self, game: Game) -> tuple[Step, ...]:
        battle = _battle(game)
        if battle.opponents:
            update(game, battle=replace(battle, shown=True))
            fleets.remove_dummies(game, battle.hex, battle.sides, "exposed")
            forces = {side: force_of(game.world, side, battle.hex) for side in battle.sides}
            game.tell(ForcesShown(battle.hex, forces), to=players_among(game, *battle.sides))
        return ()


class Exchange(Task, frozen=True):
    """211 B4 and SF-29: one in open space, but at a system as many as it takes."""

    def run(self, game: Game) -> tuple[Step, ...]:
        battle, opponents, features = _battle(game), _opponents_left(game), game.world.features
        if not opponents or not force_of(game.world, battle.mover, battle.hex):
            return ()
        armed = any(_strength(game, side) for side in (battle.mover, *opponents))
        if battle.exchanges and not (armed and kind_at(features, battle.hex) == "system"):
            return ()
        holder = holder_of(features, battle.hex)
        targets = (holder,) if holder and holder in opponents else opponents  # SF-30.
        if len(targets) == 1 or not _strength(game, battle.mover):
            return (Volley(targets[0]), self)
        seat = commander(game, battle.mover)
        return (Targeting(seat, battle.hex, targets) if seat else Volley(tables.at_random(game, targets)), self)


class Target(Action, frozen=True):
    side: Side

    @staticmethod
    def side_choices(view: View) -> OneOf[Side]:
        return OneOf(view.asked(Targeting).targets, Refusal("SF-30", "Choose an opponent with ships in the hex."))

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        return (Volley(self.side),)


class Targeting(Ask, frozen=True):
    actions: ClassVar[tuple[type[Action], ...]] = (Target,)
    hex: Hex
    targets: tuple[Side, ...]

    def default(self, view: View) -> Action:
        return Target(self.targets[0])

    def delegable_as(self, view: View) -> str:
        return "targets"

    def terms(self, view: View) -> Terms:
        return Terms(secret=view.field is None)

    def seen_waiting(self, game: Game, viewer: Seat | None) -> tuple[Seat, ...]:
        """As for losses: a wait that passed to the Enemy's controller and back would count the exchanges."""
        involved = players_among(game, *_battle(game).sides)
        return game.waiting if viewer in (*involved, *game.waiting) else involved[:1]


class Volley(Task, frozen=True):
    """SF-30: the mover fires at one opponent, and all of them fire at him, before anyone takes losses."""

    target: Side

    def run(self, game: Game) -> tuple[Step, ...]:
        battle, opponents = _battle(game), _opponents_left(game)
        hex, mover, involved = battle.hex, battle.mover, players_among(game, *battle.sides)
        shot = tables.fire(game, mover, self.target, _strength(game, mover))
        replies = [tables.fire(game, side, mover, _strength(game, side)) for side in opponents]
        game.tell(Exchanged(hex, (shot, *replies)), to=involved)
        if shot.strength and self.target == holder_of(game.world.features, hex):
            raids.fired_on(game, mover, hex, self.target)
        update(game, battle=replace(battle, exchanges=battle.exchanges + 1))
        hits = {mover: sum(reply.hits for reply in replies), **dict.fromkeys(opponents, 0), self.target: shot.hits}
        asked = None if battle.exchanges else next((side for side in hits if asks_for_losses(game, side)), None)
        return tuple(Hits(side, hex, hits[side], "battle", side == asked or None, involved) for side in hits)


class Parting(Task, frozen=True):
    """Each player remembers what the others had left, in place of older notes on the same hex or markers."""

    def run(self, game: Game) -> tuple[Step, ...]:
        battle, world = _battle(game), game.world
        for side in battle.sides if battle.shown else ():
            markers = tuple(filter(is_marker, world.empires[side].at(battle.hex))) if side in game.seats else ()
            sighting = ForceSighting(world.turn, side, battle.hex, markers, force_of(world, side, battle.hex))
            for seat in players_among(game, *battle.sides):
                if seat != side:
                    kept = (old for old in game.world.empires[seat].forces_seen if not _supersedes(sighting, old))
                    change(game, seat, forces_seen=(*kept, sighting))
        update(game, battle=None)
        game.tell(BattleEnded(battle.hex), to=EVERYONE)
        return ()


def _supersedes(new: ForceSighting, old: ForceSighting) -> bool:
    return new.side == old.side and (new.hex == old.hex or set(old.markers) <= set(new.markers))
