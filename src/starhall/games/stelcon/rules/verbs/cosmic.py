"""Cards that change the galaxy itself (SI-18, SI-48, SI-49)."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import Action, Ask, Refusal, Seat, Step
from starhall.games.stelcon import events
from starhall.games.stelcon.layout import PLACES, Location, board_of
from starhall.games.stelcon.rules import decks, exploration, pieces
from starhall.games.stelcon.rules.table import announce, edit, edit_budget, look
from starhall.games.stelcon.rules.verbs.base import Verb, aim
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Flare, Game, Played
from starhall.games.stelcon.view import View


class SolarFlare(Verb):
    lingers = True

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        s = look(game)
        effects = s.effects(played)
        decks.draw(game, played.beneficiary, effects.draw)
        for seat, budget in s.turn.budgets.items():  # There are none after step 1.
            edit_budget(game, seat, production=budget.production + effects.fuel)
        owed = tuple(seat for seat in s.seats if seat not in s.turn.seats)
        edit(game, flares=(*s.galaxy.flares, Flare(played.card, effects.fuel, owed)))
        return ()


class Supernova(Verb):
    wants = Refusal("SI-49", "It needs a sector card that a player holds.")

    def targets(self, s: Situation, played: Played) -> Sequence[str | None]:
        return [at for at in s.colonies if s.galaxy.sectors[at].card]

    def struck(self, s: Situation, played: Played) -> Sequence[str]:
        """Every face-up copy, in the order that they are replaced."""
        card = s.galaxy.sectors[aim(played)].card
        ring = [*s.clockwise_from(s.turn.seats[0]), None]
        copies = [at for at, sector in s.galaxy.sectors.items() if sector.card == card and not sector.face_down]
        return sorted(copies, key=lambda at: (ring.index(s.holder(at)), board_of(at), PLACES.index(at[0])))

    def harms(self, s: Situation, played: Played) -> bool:
        return True

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        s = look(game)
        copies = self.struck(s, played)
        # 3.4 (6): a waiting clone named a sector card, and not whatever comes to lie in its place.
        waiting = (replace(it, target=None) if it.target in copies else it for it in s.galaxy.resolving)
        edit(game, resolving=tuple(waiting))
        for at in copies:
            with pieces.losing_slots(game, at):
                decks.discard_sector(game, at)
        for at in copies:
            decks.turn_up(game, at, s.holder(at))
        return [Resettling(holder, at) for at in copies if (holder := s.holder(at)) and s.ships_at(at, (holder,))]


class Explore(Action, frozen=True):
    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        return exploration.explore(game, seat, game.question.at)


class TakePrinted(Action, frozen=True):
    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        return ()


class Resettling(Ask, frozen=True):
    actions: ClassVar = (Explore, TakePrinted)
    at: Location

    def default(self, view: View) -> Action:
        return TakePrinted()


def _lay_lane(game: Game, a: Location, b: Location) -> Sequence[Step]:
    edit(game, lanes=(*game.world.galaxy.lanes, (a, b)))
    announce(game, events.LaneLaid(a, b))
    return ()


class OpenCentre(Verb):
    def ends(self, s: Situation, played: Played) -> tuple[Location, Location]:
        board = board_of(s.home(played.beneficiary))
        return f"T{board}", f"C{board}"

    def barred(self, s: Situation, played: Played) -> Refusal | None:
        joined = set(self.ends(s, played)) in map(set, s.galaxy.lanes)
        return Refusal("Conquest Cards", "Tokens already join the top and the centre.") if joined else None

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        return _lay_lane(game, *self.ends(look(game), played))


class Chart(Verb):
    wants = Refusal("Conquest Cards", "It joins a sector of yours to a location not next to it, but no homeworld.")

    def far_ends(self, s: Situation, at: Location) -> list[Location]:
        return [to for to in s.layout.locations if to != at and to not in s.homes and to not in s.adjacent[at]]

    def targets(self, s: Situation, played: Played) -> Sequence[str | None]:
        return [at for at in s.colonies if s.holder(at) == played.beneficiary and self.far_ends(s, at)]

    def seconds(self, s: Situation, played: Played) -> Sequence[str | None]:
        return self.far_ends(s, aim(played))

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        assert played.second is not None
        return _lay_lane(game, aim(played), played.second)
