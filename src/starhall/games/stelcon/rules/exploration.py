"""Exploration: one die, which settles what a sector yields."""

from collections.abc import Sequence

from starhall.engine import Seat, Step, Task
from starhall.games.stelcon import events
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import decks
from starhall.games.stelcon.rules.table import announce, edit, edit_sector, look
from starhall.games.stelcon.rules.timing import OpenWindow
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Exploration, Game

POOR, RICH = 1, 6


def sensors(s: Situation, seat: Seat, at: Location) -> int:
    return sensors_brought(s, seat, at) + s.printed(at).sensors


def sensors_brought(s: Situation, seat: Seat, at: Location) -> int:
    """The ship with the best sensors leads, since no other choice could gain anything."""
    ships = s.ships_at(at, (seat,))
    crews = sum(s.effects(card).sensors_here for ship in ships for card in s.cards_on(ship.id))
    libraries = sum(s.effects(card).sensors_elsewhere for card in s.cards_of(seat) if card.host != at)
    return max(s.base(ship).sensors for ship in ships) + crews + libraries


def shift(total: int) -> int:
    return (total >= RICH) - (total <= POOR)


def explore(game: Game, seat: Seat, at: Location) -> Sequence[Step]:
    [die] = game.roll(1)
    roll = Exploration(seat, at, die, sensors(look(game), seat, at))
    edit(game, exploration=roll)
    announce(game, events.ExplorationRolled(seat, at, die, roll.sensors))
    return (OpenWindow("explore"), EndExploration())


class EndExploration(Task, frozen=True):
    def run(self, game: Game) -> Sequence[Step]:
        s = look(game)
        roll = s.galaxy.exploration
        assert roll is not None
        change = shift(roll.total)
        edit(game, exploration=None)
        edit_sector(game, roll.at, explored=change)
        announce(game, events.Explored(roll.seat, roll.at, roll.total, change, s.printed(roll.at).fuel + change))
        decks.discard_attached(game, (card.id for card in s.cards_on(roll.at) if s.effects(card).barren))  # SI-45
        return ()
