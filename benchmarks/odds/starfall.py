"""Starfall's odds, up to fights between all the ships that the counters allow."""

from collections.abc import Callable, Iterator
from functools import partial

from starhall.games.starfall.screen import foresight
from starhall.games.starfall.screen.ui import Ui
from tests.starfall.scenes import FAR, ROSE, TEAL, Scene


def _assault(players: int, defense: int, own: dict[str, int], other: dict[str, int]) -> Callable[[], object]:
    scene = Scene(players).system(FAR, ROSE, defense=defense).fleet(TEAL, FAR, "A", **own)
    for seat in scene.game.seats[1:] if other else ():
        scene.fleet(seat, FAR, **other)
    return partial(foresight.at, scene.start().view(), Ui(), FAR, {})


def cases() -> Iterator[tuple[str, Callable[[], object]]]:
    yield "8 Military ships against 6 and a defense of 10", _assault(2, 10, {"military": 8}, {"military": 6})
    yield "50 loaded carriers against a defense of 99", _assault(2, 99, {"carrier": 50}, {})
    fleet = {"carrier": 50, "explorer": 10, "development": 25, "pi_development": 25}
    yield "All 160 ships against three fleets of 30", _assault(4, 40, fleet, {"carrier": 10, "development": 10})
    twice = {ship: 2 * count for ship, count in fleet.items()}
    yield "All 320 ships of each of two players, then a defense of 99", _assault(2, 99, twice, twice)
    view = Scene().system(FAR, None, 6, ("G0", "M1"), known={TEAL: 0}).start().view()
    settlers = {"development": 50, "pi_development": 50}
    yield "All 100 development ships at a difference of 13", partial(foresight.of_settling, view, FAR, settlers)
    yield "A search, with 160 ships in the hex", partial(foresight.of_search, view, fleet, 5 / 6)
