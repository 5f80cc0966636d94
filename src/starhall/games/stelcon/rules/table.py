"""How rules read and change the open table."""

from typing import Any, TypeVar

from msgspec.structs import replace

from starhall.engine import EVERYONE, Event, Seat
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Game, Role

V = TypeVar("V")


def look(game: Game) -> Situation:
    return Situation.of(game.world.galaxy, game.components, game.options)


def announce(game: Game, event: Event) -> None:
    game.tell(event, to=EVERYONE)


def less_one(items: tuple[V, ...], item: V) -> tuple[V, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def edit(game: Game, **changes: Any) -> None:
    game.world = replace(game.world, galaxy=replace(game.world.galaxy, **changes))


def edit_turn(game: Game, **changes: Any) -> None:
    edit(game, turn=replace(game.world.galaxy.turn, **changes))


def edit_budget(game: Game, seat: Seat, **changes: Any) -> None:
    budgets = game.world.galaxy.turn.budgets
    edit_turn(game, budgets={**budgets, seat: replace(budgets[seat], **changes)})


def edit_empire(game: Game, seat: Seat, **changes: Any) -> None:
    empires = game.world.galaxy.empires
    edit(game, empires={**empires, seat: replace(empires[seat], **changes)})


def edit_sector(game: Game, at: Location, **changes: Any) -> None:
    sectors = game.world.galaxy.sectors
    edit(game, sectors={**sectors, at: replace(sectors[at], **changes)})


def edit_card(game: Game, card: str, **changes: Any) -> None:
    cards = game.world.galaxy.cards
    edit(game, cards={**cards, card: replace(cards[card], **changes)})


def edit_battle(game: Game, **changes: Any) -> None:
    edit(game, battle=replace(look(game).battle, **changes))


def edit_force(game: Game, role: Role, **changes: Any) -> None:
    edit_battle(game, **{role: replace(look(game).battle.force(role), **changes)})


def new_id(game: Game, name: str) -> str:
    serial = game.world.galaxy.serial + 1
    edit(game, serial=serial)
    return f"{name}-{serial}"


def use_up(game: Game, what: str) -> None:
    edit_turn(game, used=(*game.world.galaxy.turn.used, what))
