"""Quantum's odds, from a skirmish to the whole navies that `normal` bots keep at the end of a long game."""

from collections.abc import Callable, Iterator
from functools import partial

from starhall.games.quantum.odds import exact, fights
from starhall.games.quantum.odds.sandbox import Foe
from starhall.games.quantum.state import Troops
from tests.quantum.scenes import BOMBER, FAR, GUARD, KRELL, LANCER, ROSE, SOL, TEAL, Scene

LASERS = "BC armor armor laser laser laser laser laser"  # Two shots to a mount: the most dice that a ship throws.
BATTLES = (
    (LANCER, 1, Foe(label=KRELL, warships=1, hull="DD")),
    (GUARD, 4, Foe(label=KRELL, warships=3, bases=1)),
    (GUARD, 12, Foe(label=KRELL, warships=12, weapon="missile")),
    (LASERS, 75, Foe(label=KRELL, warships=75, hull="BC", weapon="laser", level=5)),
)


def cases() -> Iterator[tuple[str, Callable[[], object]]]:
    for design, count, foe in BATTLES:
        desk = Scene().war().tech(laser=5).fleet(TEAL, SOL, "Own", *[design] * count).view().desk
        work = partial(fights.battle, desk, FAR, [desk.race.fleets["Own"]], foe)
        yield f"A battle of {count} against {foe.warships + foe.bases}", work

    scene = Scene().war().population(ROSE, FAR).chart(TEAL, FAR).fleet(TEAL, FAR, "Own", *[BOMBER] * 4, orbit=True)
    desk, foe = scene.year().view().desk, Foe(label=KRELL, troops=Troops(40), level=2)
    yield "16 Divisions invading 10", partial(fights.ground_war, desk, FAR, Troops(64), False, foe)
    yield "4 cruisers bombarding 10 Divisions", partial(fights.bombardment, desk, FAR, [desk.race.fleets["Own"]], foe)
    yield "A survey", partial(exact.survey, desk, "9/9")
