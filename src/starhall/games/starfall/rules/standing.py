"""Standing orders: routine work that a player can leave running."""

from collections.abc import Mapping
from typing import Any

from starhall.engine import OneOf, Path, Refusal, StandingOrder
from starhall.engine.errors import FORM
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.reckoning.searching import NO_EXPLORATION, SOUGHT
from starhall.games.starfall.ships import FleetId, is_marker
from starhall.games.starfall.state import Sought
from starhall.games.starfall.view import View

DELEGABLE = {
    "losses": "Take my losses in my chosen order, without asking.",
    "operations": "Fight where I must, and colonize and develop wherever I can, without asking.",
    "avoidance": "Never try to avoid combat.",
    "targets": "With several opponents in a hex, fire at the first.",
    "enemy": "Leave Enemy Fleets to the procedure of rule 302, and take the first of any equal choices.",
}
CHEAPEST_FIRST = ("pi_development", "pi_military", "development", "explorer", "military", "carrier")


class KeepSearching(StandingOrder, frozen=True):
    """At the end of each movement, the marker's idle Explorers fly to the best hex in reach and search. None: stop."""

    marker: FleetId
    sought: Sought | None

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return None if view.scenario.searching else NO_EXPLORATION

    @staticmethod
    def marker_choices(view: View) -> OneOf[FleetId]:
        fleets = view.me.fleets
        markers = (it for it in fleets if "explorer" in fleets[it].ships or search_order(view.standing, it))
        return OneOf(filter(is_marker, markers), Refusal("209 B1", "Name a Fleet Marker that holds an Explorer."))

    @staticmethod
    def sought_choices(view: View, marker: FleetId) -> OneOf[Sought | None]:
        return OneOf((*SOUGHT, None), Refusal("209 A2", "Say system or point, or null to stop."))

    @property
    def key(self) -> str:
        return f"search {self.marker}"


class KeepColonizing(StandingOrder, frozen=True):
    """Ships at the system conquer its natives, colonize and develop it unasked. False: they rest. None: ask again."""

    system: Hex
    enabled: bool | None = True

    @staticmethod
    def system_choices(view: View) -> OneOf[Hex]:
        return OneOf(view.me.surveys, Refusal("212 A1", "You know of no system there."))

    @staticmethod
    def enabled_choices(view: View, system: Hex) -> OneOf[bool | None]:
        return OneOf((True, False, None), Refusal(FORM, "Say true, false or null."))

    @property
    def key(self) -> str:
        return f"colonize {self.system}"


class LoseFirst(StandingOrder, frozen=True):
    """The order in which the default takes losses. Types that are left out follow, the cheapest first."""

    order: tuple[str, ...]

    @staticmethod
    def order_choices(view: View) -> Path[tuple[str, ...]]:
        def onward(unnamed: tuple[str, ...]) -> Mapping[str, tuple[str, ...]]:
            return {ship: tuple(other for other in unnamed if other != ship) for ship in unnamed}

        return Path(CHEAPEST_FIRST, onward, Refusal("211 E4", "List types of ship, each once."))

    @property
    def key(self) -> str:
        return "losses"


def search_order(standing: Mapping[str, Any], marker: FleetId) -> Sought | None:
    none = KeepSearching(marker, None)
    order: KeepSearching = standing.get(none.key, none)
    return order.sought


def colonizing_order(standing: Mapping[str, Any], system: Hex) -> bool | None:
    none = KeepColonizing(system, None)
    order: KeepColonizing = standing.get(none.key, none)
    return order.enabled


def order_of_losses(standing: Mapping[str, Any]) -> tuple[str, ...]:
    none = LoseFirst(())
    return tuple(dict.fromkeys((*standing.get(none.key, none).order, *CHEAPEST_FIRST)))
