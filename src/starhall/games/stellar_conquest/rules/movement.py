"""3.3 to 3.9: the movement step.

A player gives ships destinations, and they fly when he ends the step. He may also move any of them by hand first.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import EVERYONE, YES_OR_NO, Action, Ask, Counts, OneOf, Path, Refusal, Seat, Step
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.events import Examined, Moved, ShipsSighted
from starhall.games.stellar_conquest.routes import after_step
from starhall.games.stellar_conquest.rules import fleets, whims
from starhall.games.stellar_conquest.rules.control import ANY_PAUSE, settle_control
from starhall.games.stellar_conquest.rules.navigation import (
    Helm,
    Position,
    convoys,
    legs,
    may_redirect,
    moves_freely,
)
from starhall.games.stellar_conquest.rules.secrets import note_approaches, note_colony, note_entering, witnesses
from starhall.games.stellar_conquest.state import Game, Group, Tally, change, tally
from starhall.games.stellar_conquest.view import View, examines, view_of

# 3.9.6: fifteen markers.
TASK_FORCES = (
    "Alpha", "Beta", "Gamma", "Delta", "Epsilon", "Zeta", "Eta", "Theta", "Iota", "Kappa", "Lambda", "Mu", "Nu", "Xi",
    "Omicron",
)  # fmt: skip

NO_SHIPS = Refusal("3.3.1", "You have no ships there.")
NOT_THOSE_SHIPS = Refusal("3.3.1", "Choose at least one ship, and no more than you have in that hex.")
UNDER_WAY = Refusal("3.7.1", "A ship between stars cannot change its destination.")
NOT_A_STAR = Refusal("3.7.1", "A destination must be a star.")
STRAIGHT_BACK = Refusal(
    "3.7.4", "A ship cannot go straight back to the star that it last left. It may, from any other star."
)
UNGUARDED = Refusal("SC-33", "A conquered people's transports move only together with one of your warships.")

Fleet = tuple[tuple[int, Position], ...]  # The groups, by their place in the stack, that can follow a path so far.


def _ships_that(groups: Sequence[Group], objection: Callable[[Group], Refusal | None], low: int = 1) -> Counts:
    barred = {group.id: refusal for group in groups if (refusal := objection(group))}
    able = {group.id: group.count for group in groups if group.id not in barred}
    return Counts(able, NOT_THOSE_SHIPS, low=low, barred=barred)


class StackOrder(Action, frozen=True):
    """An order to some or all of the ships in one hex."""

    origin: Hex
    ships: Tally

    @staticmethod
    def origin_choices(view: View) -> OneOf[Hex]:
        return OneOf(view.me.stacks, NO_SHIPS)

    @staticmethod
    def ships_choices(view: View, origin: Hex) -> Counts:
        return Counts(fleets.counts(view.me.at(origin)), NOT_THOSE_SHIPS)


class Send(StackOrder, frozen=True):
    """3.7.1: give ships a destination. One out of range is legal, though they will stall (SC-11)."""

    weight: ClassVar[float] = 2.0
    destination: Hex

    @staticmethod
    def origin_choices(view: View) -> OneOf[Hex]:
        free = {group.hex for group in view.me.groups if not group.under_way}
        bound = dict.fromkeys(() if moves_freely(view) else view.me.stacks.keys() - free, UNDER_WAY)
        return OneOf(view.me.stacks, NO_SHIPS, bound.get, weight=whims.to_leave(view))

    @staticmethod
    def ships_choices(view: View, origin: Hex) -> Counts:
        return _ships_that(view.me.at(origin), lambda group: None if may_redirect(view, group) else UNDER_WAY)

    @staticmethod
    def destination_choices(view: View, origin: Hex, ships: Tally) -> OneOf[Hex]:
        there = {origin: Refusal("SC-9", "The ships are already there.")}
        if moves_freely(view):
            return whims.Destinations(view, origin, view.board.hexes, Refusal("3.7.6", "There is no such hex."), there)
        left = {group.last_star: STRAIGHT_BACK for group in view.me.at(origin) if group.id in ships and group.last_star}
        return whims.Destinations(view, origin, tuple(view.board.stars), NOT_A_STAR, left | there)

    def apply(self, game: Game, seat: Seat) -> None:
        def sent(group: Group) -> Group:
            leg = group.leg if group.destination == self.destination else ()
            return replace(group, destination=self.destination, leg=leg, held=False)

        fleets.alter(game, seat, self.ships, sent)


class Hold(StackOrder, frozen=True):
    """SC-6: ships stay where they are, turn after turn, until released. Those under way keep their destination."""

    weight: ClassVar[float] = 0.1
    held: bool = True

    @staticmethod
    def held_choices(view: View, origin: Hex, ships: Tally) -> OneOf[bool]:
        return YES_OR_NO

    def apply(self, game: Game, seat: Seat) -> None:
        view = view_of(game, seat)

        def told(group: Group) -> Group:
            if self.held and may_redirect(view, group) and not _entering(view, group):
                group = replace(group, **fleets.AWAITING_ORDERS)
            return replace(group, held=self.held)

        fleets.alter(game, seat, self.ships, told)


class FormTaskForce(StackOrder, frozen=True):
    """SC-5: a private label with no effect on play. An empty name removes it."""

    weight: ClassVar[float] = 0.02
    name: str

    @staticmethod
    def name_choices(view: View, origin: Hex, ships: Tally) -> OneOf[str]:
        return OneOf(("", *TASK_FORCES), Refusal("3.9.6", "There is no task force marker of that name."))

    def apply(self, game: Game, seat: Seat) -> None:
        fleets.alter(game, seat, self.ships, lambda group: replace(group, task_force=self.name))


class Move(Action, frozen=True):
    """3.3: move ships now, along a path of the player's choosing. `path` lists the hexes entered."""

    weight: ClassVar[float] = 0.15
    origin: Hex
    path: tuple[Hex, ...]
    ships: Tally
    captives: Tally = {}

    @staticmethod
    def origin_choices(view: View) -> OneOf[Hex]:
        def objection(origin: Hex) -> Refusal | None:
            groups = _own_ships(view, origin)
            return None if any(Helm(view, group).can_move for group in groups) else _why_stuck(view, groups)

        return OneOf(view.me.stacks, NO_SHIPS, objection)

    @staticmethod
    def path_choices(view: View, origin: Hex) -> Path[Fleet]:
        return paths_for(view, _own_ships(view, origin))

    @staticmethod
    def ships_choices(view: View, origin: Hex, path: tuple[Hex, ...]) -> Counts:
        def objection(group: Group) -> Refusal | None:
            return UNGUARDED if view.me.is_captive(group) else Helm(view, group).allows(path)

        return _ships_that(view.me.at(origin), objection)

    @staticmethod
    def captives_choices(view: View, origin: Hex, path: tuple[Hex, ...], ships: Tally) -> Counts:
        guarded = any(group.armed for group in fleets.picked(view.me, ships))
        captives = [group for group in view.me.at(origin) if view.me.is_captive(group)]
        return _ships_that(captives, lambda group: Helm(view, group).allows(path) if guarded else UNGUARDED, low=0)

    def apply(self, game: Game, seat: Seat) -> None:
        _fly(game, view_of(game, seat), {(self.origin, *self.path): {**self.ships, **self.captives}})


def _own_ships(view: View, hex: Hex) -> list[Group]:
    return [group for group in view.me.at(hex) if not view.me.is_captive(group)]


def paths_for(view: View, groups: Sequence[Group]) -> Path[Fleet]:
    """The paths that at least one of these groups, all in one hex, may take."""
    helms = [Helm(view, group) for group in groups]

    def steps(fleet: Fleet) -> Mapping[Hex, Fleet]:
        onward: dict[Hex, Fleet] = {}
        for number, at in fleet:
            for to, reached in helms[number].steps(at).items():
                onward[to] = (*onward.get(to, ()), (number, reached))
        return onward

    def why_not(fleet: Fleet, to: Hex) -> Refusal | None:
        # The ships with a destination, and the most movement left, are the ones that the player meant.
        number, at = min(fleet, key=lambda entry: (groups[entry[0]].destination is None, entry[1].spent))
        refusal = helms[number].step(at, to)
        return refusal if isinstance(refusal, Refusal) else None

    start = tuple(enumerate(helm.start for helm in helms))
    return Path(start, steps, _why_stuck(view, groups), why_not)


def _why_stuck(view: View, groups: Sequence[Group]) -> Refusal:
    if not groups:
        return UNGUARDED
    fresh = [group for group in groups if group.spent < view.me.speed]
    if not fresh:
        return Refusal("3.3.4", "Those ships have finished their move for this turn.")
    if not moves_freely(view) and not any(group.destination for group in fresh):
        return Refusal("3.7.1", "A ship needs a star for its destination before it moves.")
    if all(group.spent for group in fresh) and view.board.clouds.intersection(view.board.neighbours[fresh[0].hex]):
        return Refusal("3.5.1", "Those ships must wait until next turn to enter the cloud.")
    return Refusal("3.6.1", "A path is a list of hexes that keeps the ships in range and on a direct route.")


class EndMovement(Action, frozen=True):
    """Every ship with a destination flies on, unless it is holding or was moved by hand."""

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return Refusal("3.7.1", "Every ship needs a destination as it enters the map.") if undirected(view) else None

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        view = view_of(game, seat)
        flights: dict[tuple[Hex, ...], dict[str, int]] = {}
        for convoy in convoys(view):
            if view.me.captives and not any(group.armed for group in convoy):
                convoy = [group for group in convoy if not view.me.is_captive(group)]
            if convoy and convoy[0].destination and (path := next(legs(view, convoy, convoy[0].destination))):
                flights.setdefault((convoy[0].hex, *path), {}).update(fleets.counts(convoy))
        _fly(game, view, flights)
        groups = game.world.empires[seat].groups
        rested = tuple([_rested(view, it) if it.spent or it.leg or view.turn == 1 else it for it in groups])
        if rested != groups:
            fleets.set_groups(game, seat, rested)
        settle_control(game)
        return ()


def _rested(view: View, group: Group) -> Group:
    return replace(group, spent=0, leg=(), under_way=group.under_way or _entering(view, group))


def _entering(view: View, group: Group) -> bool:
    return view.turn == 1 and group.hex == view.me.entry


def undirected(view: View) -> list[Group]:
    """Ships on the entry hex that still lack the destination that they must enter with (3.7.1)."""
    return [group for group in view.me.at(view.me.entry) if group.destination is None and _entering(view, group)]


class Movement(Ask, frozen=True):
    actions: ClassVar[tuple[type[Action], ...]] = (Send, Move, Hold, FormTaskForce, *ANY_PAUSE, EndMovement)

    def default(self, view: View) -> Action:
        if ships := undirected(view):
            entry, stars = view.me.entry, view.board.stars
            nearest = min(stars, key=lambda star: (stars[star].colour != "yellow", view.board.distance(entry, star)))
            return Send(entry, fleets.counts(ships), nearest)
        return EndMovement()


def _fly(game: Game, view: View, flights: Mapping[tuple[Hex, ...], Tally]) -> None:
    """Move ships along paths that have been checked, each given from the hex where it begins."""
    if not flights:
        return
    seat = view.me.seat
    path_of = {group: path for path, ships in flights.items() for group in ships}
    ships = {group: count for ships in flights.values() for group, count in ships.items()}
    only_path = next(iter(flights), ())  # Only a move by hand splits groups, and it has one path.
    fleets.alter(game, seat, ships, lambda group: _flown(view, group, path_of.get(group.id, only_path)))

    paths = sorted(flights)  # Not in the order of the groups, which is secret.
    change(game, seat, paths=(*view.me.paths, *paths))
    note_approaches(game, seat, (path[-1] for path in paths))
    for path in paths:
        stars = [hex for hex in path[1:] if hex in view.board.stars]
        game.tell(Moved(seat, path, through_star=bool(stars)), to=EVERYONE)
        for star in stars:
            _examine(game, seat, star, tally(fleets.picked(view.me, flights[path])))


def _flown(view: View, group: Group, path: tuple[Hex, ...]) -> Group:
    board, speed, end = view.board, view.me.speed, path[-1]
    spent = group.spent
    for hex in path[1:]:
        spent = after_step(board, speed, spent, hex) or speed
    left = [hex for hex in path[:-1] if hex in board.stars]
    group = replace(
        group,
        hex=end,
        spent=speed if end in view.enemy_stars else spent,
        leg=(*group.leg[:-1], *path),
        under_way=end not in board.stars,
        last_star=left[-1] if left else group.last_star,
        held=False,
    )
    return replace(group, **fleets.AWAITING_ORDERS) if group.destination in (end, None) else group


def _examine(game: Game, mover: Seat, star: Hex, ships: Tally) -> None:
    """SC-18: a colony's owner learns what enters its hex, and gives the colony away."""
    for seat, empire in game.world.empires.items():
        if seat == mover or star not in empire.home_stars:
            continue
        when = examines(game.state.standing[seat], star)
        if when == "always" or (when == "with_post" and star in empire.posts):
            audience = witnesses(game, seat, mover)
            game.tell(Examined(seat, star, mover), to=audience)
            note_colony(game, seat, star, to=audience)
            game.tell(ShipsSighted(mover, star, ships), to=(seat,))
            note_entering(game, mover, star, ships, to=(seat,))
