"""304: avoiding combat."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import EVERYONE, Action, Poll, Seat, Step
from starhall.games.starfall.events import AvoidanceChosen, AvoidanceRolled
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.state import Game, kind_at, update
from starhall.games.starfall.view import View

BONUS: Mapping[str | None, int] = {"cloud": 1, "storm": 3}  # 304 C2.
PENALTY = 30  # 304 C6.


class Avoid(Action, frozen=True):
    pass


class Stand(Action, frozen=True):
    pass


class Avoidance(Poll, frozen=True):
    """SF-51: all choose at once, and the mover is then settled against each opponent in turn."""

    actions: ClassVar[tuple[type[Action], ...]] = (Avoid, Stand)
    hex: Hex

    def default(self, view: View) -> Action:
        return Stand()

    def delegable_as(self, view: View) -> str:
        return "avoidance"

    def answered(self, game: Game, answers: Mapping[Seat, Action]) -> tuple[Step, ...]:
        battle, bonus = game.world.battle, BONUS.get(kind_at(game.world.features, self.hex), 0)
        assert battle is not None
        avoiding = tuple(seat for seat, answer in answers.items() if isinstance(answer, Avoid))
        game.tell(AvoidanceChosen(self.hex, avoiding), to=EVERYONE)
        fighting, caught = [], []
        for opponent in battle.opponents:
            shy, bold = (battle.mover, opponent) if battle.mover in avoiding else (opponent, battle.mover)
            if shy not in avoiding:
                fighting.append(opponent)
            elif bold not in avoiding:
                own, other = dice = game.roll(2)
                game.tell(AvoidanceRolled(self.hex, shy, bold, dice, bonus, own + bonus >= other), to=EVERYONE)
                if own + bonus < other:
                    fighting.append(opponent)
                    caught.append(shy)
        update(game, battle=replace(battle, opponents=tuple(fighting), penalised=tuple(dict.fromkeys(caught))))
        return ()
