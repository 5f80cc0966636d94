"""Where a crew goes when it loses its ship: Genetic Libraries (SI-43), or another ship to infiltrate (SI-42)."""

from collections.abc import Sequence
from typing import ClassVar

from starhall.engine import Action, OneOf, Refusal, Seat, Step
from starhall.games.stelcon import events
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import decks
from starhall.games.stelcon.rules.choices import Compulsory
from starhall.games.stelcon.rules.table import announce, edit_card, look
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import ADRIFT, Game
from starhall.games.stelcon.view import View


def move(game: Game, seat: Seat, crew: str, to: str) -> None:
    holder = None if game.world.galaxy.cards[crew].host == ADRIFT else look(game).holder_of(crew)
    edit_card(game, crew, host=to, since=game.world.galaxy.turn.number)
    announce(game, events.CrewMoved(seat, crew, to, None if holder == seat else holder))


def libraries(s: Situation, seat: Seat) -> list[str]:
    return [card.id for card in s.cards_of(seat) if s.effects(card).keeps_crew]


def lose(game: Game, crew: str) -> list[Step]:
    """Against its holder's will."""
    seat = look(game).holder_of(crew)
    assert seat is not None
    if libraries(look(game), seat):
        return cast_adrift(game, Storing(seat, crew))
    decks.discard_attached(game, [crew])
    return []


def cast_adrift(game: Game, question: "Storing | Reinfiltrating") -> list[Step]:
    edit_card(game, question.crew, host=ADRIFT)
    return [question]


class StoreCrew(Action, frozen=True):
    library: str

    @staticmethod
    def library_choices(view: View) -> OneOf[str]:
        return OneOf(libraries(view.table, view.me), Refusal("SI-43", "Choose Genetic Libraries that you hold."))

    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        move(game, seat, game.question.crew, self.library)
        return ()


class Storing(Compulsory, frozen=True):
    actions: ClassVar = (StoreCrew,)
    topic: ClassVar = "crews"
    crew: str


class Reinfiltrate(Action, frozen=True):
    """With no ship, the crew is discarded."""

    ship: str | None

    @staticmethod
    def ship_choices(view: View) -> OneOf[str | None]:
        s = view.table
        ships = s.ships_at(view.asked(Reinfiltrating).at)
        hosts = [ship.id for ship in ships if s.opposed(view.me, ship.seat) and not s.infiltrator_on(ship.id)]
        return OneOf([*hosts, None], Refusal("SI-42", "Choose an opposing ship there that has no infiltrator."))

    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        if self.ship:
            move(game, seat, game.question.crew, self.ship)
        else:
            decks.discard_attached(game, [game.question.crew])
        return ()


class Reinfiltrating(Compulsory, frozen=True):
    actions: ClassVar = (Reinfiltrate,)
    topic: ClassVar = "crews"
    crew: str
    at: Location
