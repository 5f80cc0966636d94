"""3.6: command posts and range."""

from collections.abc import Mapping
from typing import ClassVar

from starhall.engine import EVERYONE, Action, OneOf, Refusal, Seat
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.events import PostLifted, PostPlaced
from starhall.games.stellar_conquest.rules.secrets import note_colony
from starhall.games.stellar_conquest.state import Game, change
from starhall.games.stellar_conquest.view import View

RANGE = 8
NO_POSTS = Refusal("SC-51", "This table plays without command posts.")


def usable_posts(view: View) -> tuple[Hex, ...]:
    """Without posts, every colony that could hold one serves as one (SC-51c)."""
    me = view.me
    posts = me.posts if view.options.posts else me.home_stars
    return tuple([star for star in posts if star not in me.besieged]) if me.besieged else posts


def post_distances(view: View) -> Mapping[Hex, int]:
    return view.board.post_distances(view.me.entry, usable_posts(view))


def bound_by_range(view: View, ship: str) -> bool:
    return ship != "scout" and "unlimited_range" not in view.me.technologies


def range_allows(distances: Mapping[Hex, int], start: Hex, to: Hex) -> bool:
    """SC-11, and SC-13: a stranded ship may only come closer."""
    return distances[to] <= RANGE or distances[to] < distances[start]


def post_sites(view: View, placed: tuple[Hex, ...]) -> OneOf[Hex]:
    """SC-14: where another post may go."""

    def objection(star: Hex) -> Refusal | None:
        if star in placed:
            return Refusal("3.6.2", "A post already stands there.")
        if star in view.me.besieged:
            return Refusal("4.3.2", "A besieged colony cannot take a command post.")
        if len(placed) >= view.components.counters["command_post"].limit:
            return Refusal("3.6.5", "All your command posts are in use. Lift one first.")
        return None

    if not view.options.posts:
        return OneOf((), NO_POSTS)
    return OneOf(view.me.home_stars, Refusal("SC-14", "A post needs a free colony of your own people."), objection)


def standing_posts(placed: tuple[Hex, ...]) -> OneOf[Hex]:
    return OneOf(placed, Refusal("3.6.3", "You have no command post there."))


def set_posts(game: Game, seat: Seat, posts: tuple[Hex, ...]) -> None:
    """Every change is public, and gives the colony away."""
    before = game.world.empires[seat].posts
    after = game.components.board.in_order(posts)
    change(game, seat, posts=after)
    for star in before:
        if star not in after:
            game.tell(PostLifted(seat, star), to=EVERYONE)
    for star in after:
        if star not in before:
            game.tell(PostPlaced(seat, star), to=EVERYONE)
            note_colony(game, seat, star, to=EVERYONE)


def off_turn(view: View) -> Refusal | None:
    """For what is allowed at any pause in the player's own turn."""
    return None if view.active == view.seat else Refusal("3.1.2", "That must wait for your own turn.")


class Rescue:
    """A question in which a player may set posts even off-turn, if that saves ships (SC-25)."""

    __slots__ = ()

    def saving_posts(self, view: View) -> list[Hex]:
        raise NotImplementedError


def _rescues(view: View) -> list[Hex]:
    return view.question.saving_posts(view) if isinstance(view.question, Rescue) else []


class PlacePost(Action, frozen=True):
    weight: ClassVar[float] = 0.5
    star: Hex

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return None if _rescues(view) else off_turn(view)

    @staticmethod
    def star_choices(view: View) -> OneOf[Hex]:
        sites = post_sites(view, view.me.posts)
        if not off_turn(view):
            return sites
        useless = Refusal("SC-25", "In a rival's turn you may place a post only to save withdrawing ships.")
        return OneOf(_rescues(view), useless, sites.objection)

    def apply(self, game: Game, seat: Seat) -> None:
        set_posts(game, seat, (*game.world.empires[seat].posts, self.star))


class LiftPost(Action, frozen=True):
    weight: ClassVar[float] = 0.02
    star: Hex

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return PlacePost.barred(view)

    @staticmethod
    def star_choices(view: View) -> OneOf[Hex]:
        return standing_posts(view.me.posts)

    def apply(self, game: Game, seat: Seat) -> None:
        set_posts(game, seat, tuple(star for star in game.world.empires[seat].posts if star != self.star))
