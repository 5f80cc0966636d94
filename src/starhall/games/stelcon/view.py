"""What one seat may know: the open table, and its own share of the secrets."""

from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec.structs import replace

from starhall import engine
from starhall.engine import Seat, Step
from starhall.engine.memo import lazy
from starhall.games.stelcon.components import Components
from starhall.games.stelcon.footing import footing
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Deck, Galaxy, Game, Options, Sheet


class View(engine.View, frozen=True, kw_only=True):
    delegable: ClassVar[Mapping[str, str]] = {
        "casualties": "When I lose a battle, lose the ship with the least firepower.",
        "retreats": "Drive a beaten fleet to the place farthest from my homeworld.",
        "payments": "Pay for Warrior's Fate with MODs if I can, and otherwise with my weakest ship.",
        "crews": "Put a crew that loses its ship in the first library, or aboard the first ship, that can take it.",
    }

    options: Options
    components: Components
    galaxy: Galaxy
    hands: Mapping[Seat, tuple[str, ...]]  # One's own and, with open hands, the teammate's.
    hand_sizes: Mapping[Seat, int]
    deck_sizes: Mapping[Deck, int]
    scouted: Mapping[Location, str]  # The face-down cards that this side has seen.
    foreseen: Mapping[Deck, str]  # The top cards that this side has seen.
    draw_offers: tuple[Seat, ...]
    agenda: tuple[Step, ...]  # The pending steps, next first. None of them holds a secret.

    @property
    def me(self) -> Seat:
        assert self.seat is not None
        return self.seat

    @property
    def hand(self) -> tuple[str, ...]:
        return self.hands[self.seat] if self.seat else ()

    @lazy
    def table(self) -> Situation:
        """As it lies now, for all to see."""
        return Situation.of(self.galaxy, self.components, self.options)

    @lazy
    def situation(self) -> Situation:
        """As this side's plan of moves would leave it."""
        if self.draft is None or not self.draft.lines:
            return self.table
        return self.table.given(with_sheet(self.galaxy, self.draft.sheet))

    @property
    def footing(self) -> Mapping[str, object]:
        return footing(self.table, self.seat) if self.seat else {}

    @property
    def progress(self) -> str:
        round_, limit = self.galaxy.turn.round, self.options.round_limit
        if not round_:
            return "Choosing races"
        return f"Round {round_} of {limit}" if limit else f"Round {round_}"


def with_sheet(galaxy: Galaxy, sheet: Sheet) -> Galaxy:
    return replace(galaxy, ships=sheet.ships, craft=sheet.craft, turn=replace(galaxy.turn, entered=sheet.entered))


def secrets_of(game: Game, seat: Seat | None) -> dict[str, Any]:
    """The fields that come from the secret part of the world."""
    world = game.world
    side = Situation.of(world.galaxy, game.components, game.options).sides[seat] if seat else ()
    sectors = world.galaxy.sectors
    return {
        "hands": {member: world.hands[member] for member in side if member == seat or game.options.open_hands},
        "hand_sizes": {holder: len(hand) for holder, hand in world.hands.items()},
        "deck_sizes": {deck: len(cards) for deck, cards in world.decks.items()},
        "scouted": {at: card for at, card in world.face_down.items() if seat in sectors[at].scouted_by},
        "foreseen": {deck: world.decks[deck][0] for deck, seers in world.foreseen.items() if seat in seers},
    }
