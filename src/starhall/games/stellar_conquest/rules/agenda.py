"""3.10: how far a battle has come, as one seat may know it."""

from msgspec.structs import replace

from starhall.engine import Seat, Step
from starhall.games.stellar_conquest.rules import fleets
from starhall.games.stellar_conquest.rules.colonization import Planetfall, Planets
from starhall.games.stellar_conquest.rules.conquest import Scuttling
from starhall.games.stellar_conquest.rules.withdrawal import Retreat
from starhall.games.stellar_conquest.state import Game, tally


def known_to(game: Game, seat: Seat | None) -> tuple[Step, ...]:
    """The steps to the end of the attacker's turn. Another's withdrawing ships are counted by type, not by group."""
    battle = game.world.battle
    if battle is None or (game.options.private and seat not in battle.sides):
        return ()
    steps: list[Step] = []
    for step in (pending.step for pending in reversed(game.state.stack)):
        match step:
            case Retreat() if seat != step.seat:
                step = replace(step, ships=tally(fleets.picked(game.world.empires[step.seat], step.ships)))
            case Scuttling() if seat not in (step.seat, battle.attacker):
                step = replace(step, planet="")
            case Planets() if seat != step.seat:
                step = Planets(step.seat, attacked=(battle.star,))
        steps.append(step)
        if isinstance(step, Planetfall | Planets):
            break
    return tuple(steps)
