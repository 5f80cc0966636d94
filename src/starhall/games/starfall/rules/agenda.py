"""The pending steps, as far as one seat may know them."""

from msgspec.structs import replace

from starhall.engine import Seat, Step
from starhall.games.starfall.rules.aftermath import Aftermath, RangeCheck
from starhall.games.starfall.rules.avoidance import Avoidance
from starhall.games.starfall.rules.combat import Engagement, Exchange, Parting, Showing, Targeting
from starhall.games.starfall.rules.encounters import Strike
from starhall.games.starfall.rules.enemy import Appearance, Arrival, Command, EnemyTurn, Raid, Raiding, Steering
from starhall.games.starfall.rules.losses import Hits, Losses
from starhall.games.starfall.rules.outfitting import Outfitting
from starhall.games.starfall.rules.sequence import GameTurn, PlayerTurn
from starhall.games.starfall.rules.siege import Bombardment
from starhall.games.starfall.rules.victory import VictoryCheck
from starhall.games.starfall.state import Game
from starhall.games.starfall.view import players_among

# These follow from the sequence of play and from what everyone hears.
PUBLIC = frozenset((
    Outfitting, GameTurn, PlayerTurn, RangeCheck, VictoryCheck,
    EnemyTurn, Steering, Command, Arrival, Raid, Raiding, Appearance,
    Strike, Engagement, Avoidance, Showing, Exchange, Parting, Bombardment, Aftermath,
))  # fmt: skip


def known_to(game: Game, seat: Seat | None) -> tuple[Step, ...]:
    """The public steps, the seat's own, and the hits and targets of a battle that it is in."""
    battle = game.world.battle
    fighting = battle is not None and seat in players_among(game, *battle.sides)
    steps: list[Step] = []
    for pending in reversed(game.state.stack):
        step = pending.step
        if type(step) in PUBLIC or (seat and getattr(step, "seat", None) == seat):
            steps.append(step)
        elif fighting and isinstance(step, Hits):
            steps.append(replace(step, ask=None))  # Whom it asks rests on the sides' standing orders.
        elif fighting and isinstance(step, Losses | Targeting):
            steps.append(step)
    return tuple(steps)
