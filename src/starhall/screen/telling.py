"""What every game's narration stands on."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

from starhall.engine import Event, GameEnded, Resigned, Seat, TimeRanOut, Undone, View
from starhall.screen.page import Scene
from starhall.screen.words import listed, opening

V = TypeVar("V", bound=View)
Tone = Literal["", "good", "bad"]


class Line(NamedTuple):
    text: str
    hex: str | None = None
    seat: Seat | None = None  # Whose doing it was.
    tone: Tone = ""
    rule: str = ""  # As the rulebook finds it.


class Voice(Generic[V]):
    """Speaks to one reader, of the players."""

    def __init__(self, view: V, names: Mapping[Seat, str]) -> None:
        self.view, self.names = view, names

    @classmethod
    def of(cls, scene: Scene[V, Any]) -> Self:
        return cls(scene.view, {seat: scene.name(seat) for seat in scene.view.seats})

    def who(self, seat: Seat) -> str:
        return "You" if seat == self.view.seat else self.names[seat]

    def whom(self, seat: Seat) -> str:
        return "you" if seat == self.view.seat else self.names[seat]

    def whose(self, seat: Seat) -> str:
        return "your" if seat == self.view.seat else f"{self.names[seat]}’s"

    def _of_any_game(self, event: Event) -> Line | None:
        match event:
            case TimeRanOut(seat):
                return Line("Your time ran out, and the computer went on for you.", None, seat, "bad", "Clocks")
            case Undone(seat) if seat != self.view.seat:
                return Line(f"{self.who(seat)} took back an action.", None, seat, rule="Undoing")
            case Resigned(seat):
                return Line(f"{self.who(seat)} resigned. The computer plays the seat.", None, seat, rule="Resigning")
            case GameEnded(winners):
                won = opening(listed(map(self.whom, winners))) if winners else "Nobody"
                return Line(f"The game is over. {won} won.", rule="Game over")
        return None

    def _mine(self, seat: Seat | None, tone: Tone) -> Tone:
        return tone if seat and seat == self.view.seat else ""


def not_undone(events: Sequence[Event], lasting: tuple[type[Event], ...] = ()) -> list[Event]:
    """Less the events of actions that were taken back, unless they are of a `lasting` kind."""
    kept: list[Event] = []
    for event in events:
        for kind in event.withdrawn if isinstance(event, Undone) else ():
            places = [place for place, earlier in enumerate(kept) if earlier.kind == kind]
            if places and not isinstance(kept[places[-1]], lasting):
                del kept[places[-1]]
        kept.append(event)
    return kept
