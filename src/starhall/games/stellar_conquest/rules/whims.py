"""Where the random bot likes to send ships. Picked evenly, most stall out of range, and nobody ever meets a rival."""

from array import array
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from operator import mul
from random import Random

from starhall.engine import OneOf, Refusal
from starhall.engine.domains import draw
from starhall.games.stellar_conquest.board import Board, Hex
from starhall.games.stellar_conquest.rules.posts import RANGE, usable_posts
from starhall.games.stellar_conquest.view import View

SELDOM = 0.03


def to_leave(view: View) -> Callable[[Hex], float] | None:
    """A garrison tends to stay until its colony has produced, and there are conquered transports to escort."""
    me = view.me
    garrisons = {colony.planet.star for colony in me.conquered()}.difference([group.hex for group in me.captives])
    return (lambda origin: SELDOM if origin in garrisons else 1) if garrisons else None


class Destinations(OneOf[Hex]):
    """Near ones are likelier, as are those in range and, for warships, those known to hold a rival's colony."""

    def __init__(
        self, view: View, origin: Hex, places: tuple[Hex, ...], refusal: Refusal, barred: Mapping[Hex, Refusal]
    ) -> None:
        super().__init__(places, refusal, barred.get)
        self.view, self.origin = view, origin

    def sample(self, random: Random) -> Hex:
        view, places = self.view, self.candidates
        in_range = _in_range(view.board, view.me.entry, usable_posts(view), places)
        weights = list(map(mul, _nearness(view.board, self.origin, places), in_range))
        if view.notes.colonies and view.me.armed_at(self.origin):
            for star in dict.fromkeys([report.hex for report in view.notes.colonies]):
                weights[places.index(star)] /= SELDOM
        while self.objection(places[place := draw(weights, random)]):
            weights[place] = 0
        return places[place]


@lru_cache(maxsize=256)
def _nearness(board: Board, origin: Hex, places: tuple[Hex, ...]) -> Sequence[float]:
    away = board.distances(origin)
    return array("d", [0 if to == origin else 1 / away[to] ** 2 for to in places])


@lru_cache(maxsize=64)
def _in_range(board: Board, entry: Hex, posts: tuple[Hex, ...], places: tuple[Hex, ...]) -> Sequence[float]:
    from_posts = board.post_distances(entry, posts)
    return array("d", [1 if from_posts[to] <= RANGE else SELDOM for to in places])
