"""Scouting: a lone squad looks at a sector card in secret (SI-17)."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import Action, Ask, Seat, Step
from starhall.games.stelcon import events
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import decks
from starhall.games.stelcon.rules.table import announce, edit, edit_sector, edit_turn, look
from starhall.games.stelcon.state import Game, Sector
from starhall.games.stelcon.view import View


def scout(game: Game, at: Location) -> Sequence[Step]:
    s = look(game)
    seat = s.scoutings[at].seat
    drawn = at not in s.galaxy.sectors
    if drawn:
        card = decks.draw_sector(game)
        game.world = replace(game.world, face_down={**game.world.face_down, at: card})
        edit(game, sectors={**s.galaxy.sectors, at: Sector(face_down=True)})
    seen = game.world.galaxy.sectors[at].scouted_by
    edit_sector(game, at, scouted_by=tuple(dict.fromkeys(seen + s.sides[seat])))
    edit_turn(game, scouted=(*s.turn.scouted, at))
    announce(game, events.Scouted(seat, at, drawn))
    game.tell(events.SectorSeen(at, decks.card_at(game, at)), to=s.sides[seat])
    return (Scouting(seat, at),)


class LeaveSector(Action, frozen=True):
    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        announce(game, events.SectorLeft(seat, game.question.at))
        return ()


class DiscardSector(Action, frozen=True):
    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        decks.discard_sector(game, game.question.at)
        return ()


class Scouting(Ask, frozen=True):
    actions: ClassVar = (LeaveSector, DiscardSector)
    at: Location

    def default(self, view: View) -> Action:
        return LeaveSector()
