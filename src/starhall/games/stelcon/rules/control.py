"""Gaining and losing control of a sector."""

from starhall.engine import Seat
from starhall.games.stelcon import events
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import pieces
from starhall.games.stelcon.rules.table import announce, edit_card, edit_sector, look
from starhall.games.stelcon.state import Game


def take(game: Game, seat: Seat, at: Location) -> None:
    s = look(game)
    pieces.clear_disabled_squads(game, at)
    edit_sector(game, at, holder=seat, explored=0)
    for library in s.cards_on(at):
        for crew in s.cards_on(library.id):
            edit_card(game, crew.id, since=0)  # A conqueror may collect them at once.
    announce(game, events.SectorTaken(seat, at, s.holder(at)))


def abandon(game: Game, at: Location) -> None:
    """SI-34. A homeworld is printed on its board, so it stays face up."""
    pieces.clear_disabled_squads(game, at)
    edit_sector(game, at, holder=None, explored=0, face_down=game.world.galaxy.sectors[at].race is None)
    announce(game, events.SectorAbandoned(at))
