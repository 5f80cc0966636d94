"""302: the Enemy phase, by the procedure or, in scenario 6, as the Enemy player commands."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from starhall.engine import EVERYONE, Action, Ask, OneOf, Refusal, Seat, Step, Task
from starhall.games.starfall.events import Fell, Moved
from starhall.games.starfall.mapboard import Hex, quadrant_of, shortest_path
from starhall.games.starfall.reckoning.enemy import Errand, errand, stops
from starhall.games.starfall.reckoning.navigation import FALL, Course, enemy_course
from starhall.games.starfall.reckoning.searching import search_bar
from starhall.games.starfall.rules import aftermath, discovery, fleets, siege, tables
from starhall.games.starfall.rules.combat import Engagement, commander
from starhall.games.starfall.rules.encounters import Strike
from starhall.games.starfall.rules.travel import roll_exit
from starhall.games.starfall.state import Game, Side, holder_of, kind_at, update
from starhall.games.starfall.view import View, view_of

APPEARS_ON = (2, 3, 12)  # 302 B2.


class EnemyPhase(Task, frozen=True):
    """SF-46."""

    def run(self, game: Game) -> tuple[Step, ...]:
        return (*map(EnemyTurn, game.world.enemy_fleets), Appearance(), aftermath.RangeCheck())


class EnemyTurn(Task, frozen=True):
    fleet: Side

    def run(self, game: Game) -> tuple[Step, ...]:
        if self.fleet not in game.world.enemy_fleets:
            return ()
        left, player = game.components.ships["military"].move, view_of(game, None).enemy_player
        return (Command(player, self.fleet, left) if player else Procedure(self.fleet, left), Arrival(self.fleet))


class Appearance(Task, frozen=True):
    def run(self, game: Game) -> tuple[Step, ...]:
        room = len(game.world.enemy_fleets) < game.components.counters.enemy_fleets
        if sum(game.roll(2)) not in APPEARS_ON or not room:
            return ()
        name = discovery.muster(game, tables.d66(game) + tables.d66(game))
        return (Arrival(name, new=True),) if name else ()


class Arrival(Task, frozen=True):
    fleet: Side
    new: bool = False

    def run(self, game: Game) -> tuple[Step, ...]:
        if self.fleet not in game.world.enemy_fleets:  # Its own search has set off a blast.
            return ()
        hex = game.world.enemy_fleets[self.fleet].hex
        fleets.arrive(game, self.fleet, hex)
        stormy = kind_at(game.world.features, hex) == "storm" and not self.new
        return (*([Strike(self.fleet, hex, "storm")] if stormy else []), Engagement(self.fleet, hex), Raid(self.fleet))


class Raid(Task, frozen=True):
    """SF-45: a held system is attacked to destroy it, with or without rule 301."""

    fleet: Side

    def run(self, game: Game) -> tuple[Step, ...]:
        fleet = game.world.enemy_fleets.get(self.fleet)
        if fleet is None or not holder_of(game.world.features, fleet.hex):
            return ()
        player = view_of(game, None).enemy_player
        return (Raiding(player, self.fleet),) if player else siege.declare(game, self.fleet, fleet.hex, "destroy")


def _alter(game: Game, name: Side, **changes: Any) -> None:
    enemies = game.world.enemy_fleets
    update(game, enemy_fleets={**enemies, name: replace(enemies[name], **changes)})


def _fly(game: Game, name: Side, path: Sequence[Hex]) -> None:
    if path:
        game.tell(Moved(name, (game.world.enemy_fleets[name].hex, *path), contact=True), to=EVERYONE)
        _alter(game, name, hex=path[-1])


def _fall(game: Game, name: Side) -> None:
    fleet = game.world.enemy_fleets[name]
    exit = roll_exit(game, fleet.hex)
    game.tell(Fell(name, fleet.hex, exit), to=EVERYONE)
    _alter(game, name, hex=exit, quadrant=quadrant_of(exit), used=tuple(sorted({*fleet.used, fleet.hex})))


# By the procedure.


class Procedure(Task, frozen=True):
    fleet: Side
    left: int

    def run(self, game: Game) -> tuple[Step, ...]:
        fleet = game.world.enemy_fleets[self.fleet]
        task, targets = errand(view_of(game, None), fleet)
        ways = {target: stops(fleet.hex, target, self.left) for target in targets}
        seat = commander(game, self.fleet)
        if seat and sum(map(len, ways.values())) > 1:
            return (Steering(seat, self.fleet, self.left, task, ways),)
        target = tables.at_random(game, targets)
        return _proceed(game, self.fleet, self.left, task, target, tables.at_random(game, ways[target]))


def _proceed(game: Game, name: Side, left: int, task: Errand, target: Hex, stop: Hex) -> tuple[Step, ...]:
    path = shortest_path(game.world.enemy_fleets[name].hex, stop)
    _fly(game, name, path)
    if task == "migrate":
        _alter(game, name, quadrant=quadrant_of(target))
    elif task == "search" and stop == target:
        discovery.search(game, view_of(game, None), name, stop, "point")
    elif task == "fall" and stop == target:
        _fall(game, name)
        return (Procedure(name, left - len(path)),)
    return ()


class Steer(Action, frozen=True):
    """302 B9: the controller settles equal targets, and equal paths by where they stop."""

    target: Hex
    stop: Hex

    @staticmethod
    def target_choices(view: View) -> OneOf[Hex]:
        return OneOf(view.asked(Steering).ways, Refusal("302 B9", "Choose one of the nearest targets."))

    @staticmethod
    def stop_choices(view: View, target: Hex) -> OneOf[Hex]:
        return OneOf(
            view.asked(Steering).ways[target], Refusal("SF-46", "The fleet goes at full speed by a shortest path.")
        )

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        asked: Steering = game.question
        return _proceed(game, asked.fleet, asked.left, asked.errand, self.target, self.stop)


class EnemyQuestion(Ask, frozen=True):
    fleet: Side

    def delegable_as(self, view: View) -> str:
        return "enemy"


class Steering(EnemyQuestion, frozen=True):
    actions: ClassVar[tuple[type[Action], ...]] = (Steer,)
    left: int
    errand: Errand
    ways: Mapping[Hex, tuple[Hex, ...]]  # For each target, where this turn's move may stop.

    def default(self, view: View) -> Action:
        target = min(self.ways)
        return Steer(target, self.ways[target][0])


# By the Enemy player (SF-64).


class Advance(Action, frozen=True):
    path: tuple[str, ...]

    @staticmethod
    def path_choices(view: View) -> Course:
        asked = view.asked(Command)
        return enemy_course(view, view.enemy_fleets[asked.fleet].hex, asked.left, asked.through)

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        asked: Command = game.question
        hexes = [step for step in self.path if step != FALL]
        _fly(game, asked.fleet, hexes)
        if self.path[-1] != FALL:
            return (replace(asked, left=0),)
        point = game.world.enemy_fleets[asked.fleet].hex
        _fall(game, asked.fleet)
        return (replace(asked, left=asked.left - len(hexes), through=(*asked.through, point)),)


class SearchForPoint(Action, frozen=True):
    """It ends the fleet's move."""

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return search_bar(view, view.enemy_fleets[view.asked(Command).fleet].hex, "point")

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        view, name = view_of(game, seat), game.question.fleet
        discovery.search(game, view, name, view.enemy_fleets[name].hex, "point")
        return ()


class FollowProcedure(Action, frozen=True):
    """Leave the rest of this fleet's move to rule 302."""

    weight: ClassVar[float] = 3.0

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        return (Procedure(game.question.fleet, game.question.left),)


class Stop(Action, frozen=True):
    weight: ClassVar[float] = 0.3

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        return ()


class Command(EnemyQuestion, frozen=True):
    actions: ClassVar[tuple[type[Action], ...]] = (Advance, SearchForPoint, FollowProcedure, Stop)
    left: int
    through: tuple[Hex, ...] = ()

    def default(self, view: View) -> Action:
        return FollowProcedure()

    def automatic(self, view: View) -> tuple[Action, str] | None:
        if not Advance.path_choices(view) and SearchForPoint.barred(view):
            return Stop(), "the fleet can do no more"
        return super().automatic(view)


class Bombard(Action, frozen=True):
    weight: ClassVar[float] = 3.0

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        name = game.question.fleet
        return siege.declare(game, name, game.world.enemy_fleets[name].hex, "destroy")


class Raiding(EnemyQuestion, frozen=True):
    """Whether to attack the system's defense."""

    actions: ClassVar[tuple[type[Action], ...]] = (Bombard, Stop)

    def default(self, view: View) -> Action:
        return Bombard()
