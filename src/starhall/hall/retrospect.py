"""Each empire's growth and each seat's luck, as far as the holder of a seat may know them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from starhall import catalog
from starhall.engine import Game, Seat
from starhall.hall.errors import NotKept
from starhall.hall.history import History
from starhall.hall.replay import every_event
from starhall.hall.store import Store
from starhall.hall.table import Table
from starhall.screen.chronicle import Chronicle, Luck, luck_of

MOST_POINTS = 60  # On a plot. A longer game's turns are sampled evenly.


class Retrospect(NamedTuple):
    turns: Sequence[str]
    growth: Mapping[str, Mapping[Seat, Mapping[int, float]]]  # By title, seat and place among the turns.
    luck: Mapping[str, Mapping[Seat, Luck]]  # Empty until the game is over.


def retrospect(store: Store, table: Table, holder: Seat | None) -> Retrospect:
    part, over = catalog.part(table.game.rules.id, "chronicle"), table.game.result is not None
    if part is None:
        raise NotKept(f"{table.game.rules.name} has no charts.")
    chronicle: Chronicle = part.CHRONICLE
    if not over and holder is None:
        return Retrospect((), {}, {})
    milestones = History(store.database, table).milestones()
    steps = {it.step: it.progress for it in milestones[:: -(-len(milestones) // MOST_POINTS)]}
    if over:
        steps[table.step] = "The end"
    growth: dict[str, dict[Seat, dict[int, float]]] = {}
    for place, step in enumerate(steps):
        game: Game[Any] = store.game_at(table, step)
        for seat in game.seats if over else filter(None, [holder]):
            for title, value in chronicle.measures(game.view(seat)).items():
                growth.setdefault(title, {}).setdefault(seat, {})[place] = value
    luck = luck_of(chronicle.chances(every_event(store, table), table.game)) if over else {}
    return Retrospect(list(steps.values()), growth, luck)
