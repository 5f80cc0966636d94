"""Six Players: teammates confer in private, as far as the table allows."""

from typing import ClassVar

from starhall.engine import OffTurn, Refusal, Seat, Text
from starhall.games.stelcon import events
from starhall.games.stelcon.rules.table import look
from starhall.games.stelcon.state import Game
from starhall.games.stelcon.view import View

LONGEST = 200


class Say(OffTurn, frozen=True):
    weight: ClassVar[float] = 0.1
    text: str

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        chat = view.options.team_chat
        if len(view.table.sides[view.me]) == 1 or chat == "off":
            return Refusal("Six Players", "There is no team chat at this table.")
        if chat == "others_turns" and view.me in view.galaxy.turn.seats:
            return Refusal("Six Players", "At this table, teammates confer only in other teams' turns.")
        return None

    @staticmethod
    def text_choices(view: View) -> Text:
        return Text(LONGEST, Refusal("Six Players", f"A message is one line, of up to {LONGEST} characters."))

    def apply(self, game: Game, seat: Seat) -> None:
        game.tell(events.Said(seat, self.text), to=look(game).sides[seat])
