"""Growth, luck and the open map, for replays."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from starhall.engine import Event, View
from starhall.screen import Chance, Chronicle
from starhall_lodestar import state
from starhall_lodestar.rules import CLAIM_CHANCE, ClaimRolled, holds


def measures(view: state.View) -> Mapping[str, float]:
    mine = [star for star, seat in view.claims.items() if seat == view.seat]
    return {"Ore": sum(view.ore[star] for star in mine), "Stars": len(mine)}


def chances(events: Sequence[Event], game: state.Game) -> Iterator[Chance]:
    for event in events:
        if isinstance(event, ClaimRolled):
            yield Chance.of_success(event.seat, "Claims that held", holds(event.die), CLAIM_CHANCE)


def unveiled(game: state.Game) -> View:
    return replace(game.view(None), ore=game.world.ore)


CHRONICLE = Chronicle(measures, chances, unveiled)
