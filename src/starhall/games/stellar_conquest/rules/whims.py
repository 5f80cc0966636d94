"""Where the random bot likes to send ships. Picked evenly, most stall out of range, and nobody ever meets a rival."""

from collections.abc import Callable

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.rules.posts import RANGE, post_distances
from starhall.games.stellar_conquest.view import View

SELDOM = 0.03


def to_leave(view: View, origin: Hex) -> float:
    """A garrison tends to stay until its colony has produced, and there are conquered transports to escort."""
    me = view.me
    garrison = any(colony.planet.star == origin for colony in me.conquered())
    return SELDOM if garrison and not any(map(me.is_captive, me.at(origin))) else 1


def to_visit(view: View, origin: Hex) -> Callable[[Hex], float]:
    prey = {report.hex for report in view.notes.colonies} if view.me.armed_at(origin) else ()
    from_posts, away = post_distances(view), view.board.distances(origin)
    return lambda to: (1 if to in prey else SELDOM) * (1 if from_posts[to] <= RANGE else SELDOM) / away[to] ** 2
