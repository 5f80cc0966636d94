"""The searching that closes step 8 by itself: standing orders, and then probes."""

from starhall.engine import Seat, Step, Task
from starhall.games.starfall.events import SearchOrderLapsed
from starhall.games.starfall.mapboard import shortest_path
from starhall.games.starfall.reckoning import navigation, searching
from starhall.games.starfall.rules.discovery import Probe, Search
from starhall.games.starfall.rules.standing import KeepSearching, search_order
from starhall.games.starfall.rules.travel import halt, travel
from starhall.games.starfall.ships import FleetId, is_marker
from starhall.games.starfall.state import Game, Sought
from starhall.games.starfall.view import view_of

ONE_EXPLORER = {"explorer": 1}


class StandingSearches(Task, frozen=True):
    seat: Seat

    def run(self, game: Game) -> tuple[Step, ...]:
        orders, view = game.standing_orders(self.seat), view_of(game, self.seat)
        for marker in view.me.fleets if orders and not Search.barred(view) else ():
            if sought := search_order(orders, marker):
                while not game.result and self._search_once(game, marker, sought):
                    pass
        return ()

    def _search_once(self, game: Game, marker: FleetId, sought: Sought) -> bool:
        """An Explorer that parts from the marker takes the order with it."""
        seat, view = self.seat, view_of(game, self.seat)
        fleet = view.me.fleets.get(marker)
        if fleet is None or not fleet.searchers:
            return False
        if fleet.moved.get("explorer", 0) > fleet.searched and searching.search_value(view, fleet.hex, sought):
            Search(marker, sought).apply(game, seat)
            return True
        if "explorer" not in fleet.unmoved:
            return False
        best = searching.best_search(view, fleet.hex, sought, navigation.pace(view, ONE_EXPLORER))
        if best is None:
            game.drop_standing_order(seat, KeepSearching(marker, None).key)
            game.tell(SearchOrderLapsed(seat, marker, fleet.hex), to=(seat,))
            return False
        searcher = marker
        if best != fleet.hex:
            searcher = travel(game, seat, marker, ONE_EXPLORER, shortest_path(fleet.hex, best))
            halt(game, seat, searcher)
        if is_marker(searcher):
            game.keep_standing_order(seat, KeepSearching(searcher, sought))
        Search(searcher, sought).apply(game, seat)
        return True


class Probing(Task, frozen=True):
    seat: Seat

    def run(self, game: Game) -> tuple[Step, ...]:
        view = view_of(game, self.seat)
        for quadrant in () if Probe.barred(view) else Probe.quadrant_choices(view).values:
            Probe(quadrant).apply(game, self.seat)
        return ()
