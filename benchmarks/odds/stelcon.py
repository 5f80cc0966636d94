"""StelCon's odds: the largest battle, the longest run of tie-breaks, an unseen sector, and the page that shows them."""

from collections.abc import Callable, Iterator
from functools import partial

from starhall.games.stelcon import rehearsal
from starhall.games.stelcon.forecast import forecast
from tests.stelcon.figures import HULLS
from tests.stelcon.scenes import LIME, ROSE, TEAL, VIOLET, Scene
from tests.support.reader import Reader


def siege() -> Scene:
    """Two teams bring all twenty ships, each with a squad."""
    scene = Scene(6, races=["brotherhood"])
    for seat in (TEAL, VIOLET, ROSE, LIME):
        for hull in HULLS:
            scene.ship(seat, hull, "H1", "squad")
    scene.hand(TEAL, "warriors_fate")
    scene.start(step="operations")
    return scene


def skirmish() -> Scene:
    scene = Scene(races=["brotherhood"])
    scene.sector("L1", ROSE, "targets_rest")
    scene.ship(TEAL, "probe", "L1")
    scene.ship(TEAL, "corvette", "R0")
    scene.start(step="operations")
    return scene


def cases() -> Iterator[tuple[str, Callable[[], object]]]:
    large, small = siege(), skirmish()
    yield "Ten ships against ten at a homeworld", partial(forecast, large.view(TEAL), large.table, "H1")
    yield (
        "The Brotherhood at Target's Rest, with every tie-break",
        partial(forecast, small.view(TEAL), small.table, "L1"),
    )
    yield "An uncharted location", partial(forecast, small.view(TEAL), small.table, "R0")
    large.fight("H1")
    large.pass_to("post")
    played = rehearsal.played_by(large.view(TEAL), {"kind": "play", "card": "warriors_fate", "mode": "extra_die"})
    yield "An extra die in the largest battle", partial(rehearsal.chance_after, large.view(TEAL), played)
    yield "The first drawing of its page", Reader(large.game, TEAL, None, large.log).draw
