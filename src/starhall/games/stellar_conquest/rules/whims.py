"""Where the random bot likes to send ships. Picked evenly, most stall out of range, and nobody ever meets a rival."""

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.rules.posts import RANGE, post_distances
from starhall.games.stellar_conquest.view import View

SELDOM = 0.03


def to_leave(view: View, origin: Hex) -> float:
    """A garrison tends to stay until its colony has produced, and there are conquered transports to escort."""
    me = view.me
    garrison = any(colony.planet.star == origin for colony in me.conquered())
    return SELDOM if garrison and not any(map(me.is_captive, me.at(origin))) else 1


def to_visit(view: View, origin: Hex, destination: Hex) -> float:
    prey = view.me.armed_at(origin) and any(report.hex == destination for report in view.notes.colonies)
    in_range = post_distances(view)[destination] <= RANGE
    return (1 if prey else SELDOM) * (1 if in_range else SELDOM) / view.board.distance(origin, destination) ** 2
