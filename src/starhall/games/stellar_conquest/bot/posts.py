"""Command posts. Each gives a colony away, so one goes up only where it brings more stars into range."""

from collections.abc import Iterator

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.staff import Staff
from starhall.games.stellar_conquest.rules.posts import RANGE, PlacePost, post_sites


def place_posts(staff: Staff) -> Iterator[PlacePost]:
    appraisal, board = staff.appraisal, staff.view.board
    wanted = [star for star in board.stars if star not in appraisal.in_range and appraisal.points(star)]

    def gain(site: Hex) -> float:
        distances = board.distances(site)
        return sum(appraisal.points(star) for star in wanted if distances[star] <= RANGE)

    if wanted and (sites := post_sites(staff.view, staff.me.posts).values) and gain(best := max(sites, key=gain)) >= 1:
        yield PlacePost(best)
