"""What the active side may do at any point of steps 1 to 3, outside battle (SI-8, SI-36, SI-41)."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import Action, OneOf, Refusal, Seat, Step
from starhall.games.stelcon import fuel
from starhall.games.stelcon.rules import crews, decks, elimination, pieces, plays
from starhall.games.stelcon.rules.berths import all_boosted
from starhall.games.stelcon.rules.combat import ForcedBattles
from starhall.games.stelcon.rules.table import edit, look
from starhall.games.stelcon.rules.timing import Deed, dock_first, end_dock_moves
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Attached, Game
from starhall.games.stelcon.view import View


class Done(Action, frozen=True):
    """The seat has finished step 1 or step 3."""

    weight: ClassVar[float] = 0.7

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        unfinished: Refusal | None = view.question.unfinished(view)  # type: ignore[union-attr]
        return unfinished

    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        end_dock_moves(game, seat)
        rest = tuple(other for other in game.question.seats if other != seat)
        return (replace(game.question, seats=rest),) if rest else ()


class Scuttle(Deed, frozen=True):
    weight: ClassVar[float] = 0.01
    piece: str

    @staticmethod
    def piece_choices(view: View) -> OneOf[str]:
        s = view.situation
        places = {ship.id: ship.at for ship in s.ships_of(view.me)}
        places |= {craft.id: craft.at for craft in s.squads_of(view.me)}
        committed = Refusal("SI-8", "It is committed to an attack or a scouting trip.")
        return OneOf(
            places,
            Refusal("Scuttle", "Only your ships and working squads can be scuttled."),
            lambda piece: committed if places[piece] in s.attacks or places[piece] in s.scoutings else None,
        )

    def perform(self, game: Game, seat: Seat) -> Sequence[Step]:
        edit(game, craft=all_boosted(look(game)))
        s = look(game)
        if craft := s.galaxy.craft.get(self.piece):
            pieces.lose_craft(game, [craft], "scuttled")
            return ()
        ship = s.galaxy.ships[self.piece]
        forced = seat in s.turn.budgets and fuel.surplus(s, seat) < 0  # SI-43
        with pieces.losing_slots(game, ship.at):
            questions = pieces.lose_ships(game, [ship], "scuttled", willingly=not forced)
        return [*questions, elimination.Eliminate(), ForcedBattles()] if elimination.beaten(look(game)) else questions


class Discard(Action, frozen=True):
    """To no effect. It is no play, so it locks no hops."""

    weight: ClassVar[float] = 0.05
    card: str

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return dock_first(view)

    @staticmethod
    def card_choices(view: View) -> OneOf[str]:
        return OneOf(dict.fromkeys(view.hand), plays.NOT_HELD)

    def apply(self, game: Game, seat: Seat) -> None:
        end_dock_moves(game, seat)
        decks.discard_from_hand(game, seat, self.card)


def crews_of(s: Situation, seat: Seat) -> list[Attached]:
    """Those aboard its ships, and those stored in its libraries."""
    return [it for it in s.galaxy.cards.values() if s.mode(it).verb == "crew" and s.holder_of(it.id) == seat]


class Transfer(Deed, frozen=True):
    """A crew boards another ship in its sector. If it comes from a ship, any crew there takes its place."""

    weight: ClassVar[float] = 0.07
    crew: str
    ship: str

    @staticmethod
    def crew_choices(view: View) -> OneOf[str]:
        s = view.situation

        def objection(name: str) -> Refusal | None:
            crew = s.galaxy.cards[name]
            if crew.host in s.galaxy.cards and crew.since == s.turn.number:
                return Refusal("SI-43", "It can be collected from your next turn on.")
            ships = Transfer.ship_choices(view, name)
            return None if ships else ships.refusal

        refusal = Refusal("SI-41", "Choose a crew of yours that is in play.")
        return OneOf((crew.id for crew in crews_of(s, view.me)), refusal, objection)

    @staticmethod
    def ship_choices(view: View, crew: str) -> OneOf[str]:
        s = view.situation
        host = s.galaxy.cards[crew].host
        ships = [ship.id for ship in s.ships_at(s.place_of(crew), (view.me,)) if ship.id != host]
        if host in s.galaxy.ships:
            return OneOf(ships, Refusal("SI-41", "A crew can move only to another ship of yours in its sector."))
        refusal = Refusal("SI-43", "It takes a ship of yours in that sector, with no crew.")
        return OneOf((ship for ship in ships if not s.crew_of(ship)), refusal)

    def perform(self, game: Game, seat: Seat) -> Sequence[Step]:
        s = look(game)
        if other := s.crew_of(self.ship):
            crews.move(game, seat, other.id, s.galaxy.cards[self.crew].host)
        crews.move(game, seat, self.crew, self.ship)
        return ()


class Dismiss(Deed, frozen=True):
    """A crew is discarded willingly."""

    weight: ClassVar[float] = 0.02
    crew: str

    @staticmethod
    def crew_choices(view: View) -> OneOf[str]:
        s = view.situation
        aboard = (crew.id for crew in s.crews if s.holder_of(crew.id) == view.me)
        return OneOf(aboard, Refusal("SI-42", "You may discard only a crew of your own, from a ship."))

    def perform(self, game: Game, seat: Seat) -> Sequence[Step]:
        decks.discard_attached(game, [self.crew])
        return ()


DEEDS = (*plays.PLAYS, Discard, Transfer, Dismiss, Scuttle)
