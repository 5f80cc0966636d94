"""A seat with no homeworld and no ship is out (SI-53)."""

from collections.abc import Sequence

from starhall.engine import Seat, Step, Task
from starhall.games.stelcon import events
from starhall.games.stelcon.rules import control, decks, endings, flares, pieces, retreat
from starhall.games.stelcon.rules.table import announce, edit_empire, look
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Game


def beaten(s: Situation) -> Seat | None:
    return next((seat for seat in s.seats if not s.holds_home(seat) and not s.ships_of(seat)), None)


class Eliminate(Task, frozen=True):
    def run(self, game: Game) -> Sequence[Step]:
        s = look(game)
        if not (seat := beaten(s)):
            return ()
        announce(game, events.Eliminated(seat))
        for card in game.world.hands[seat]:
            decks.discard_from_hand(game, seat, card)
        decks.discard_attached(game, (card.id for card in s.galaxy.cards.values() if card.owner == seat))
        pieces.lose_craft(game, s.craft_of(seat), "destroyed")
        flares.collect(game, seat)
        for at in s.held(seat):
            control.abandon(game, at)
        edit_empire(game, seat, out=True)
        endings.check_last_side(game, "last_side")
        endings.check_draw(game)
        partners = look(game).led(s.sides[seat])
        return (*(retreat.Withdraw(at, partners, partners[0]) for at in s.held(seat) if partners), self)
