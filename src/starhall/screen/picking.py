"""Selecting a hex on a map, and picking some of the ships in it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from starhall.screen.atlas import Atlas
from starhall.screen.gestures import Gesture, Reaction, Ui


class MapUi(Ui, frozen=True, omit_defaults=True):
    moment: str = ""  # The decision for which the rest was chosen.
    hex: str | None = None
    picked: Mapping[str, int] = {}  # By the game's name for each group of like ships.
    destination: str | None = None  # One that awaits confirmation.
    sheet_hidden: bool = False

    def picked_among(self, groups: Mapping[str, int]) -> dict[str, int]:
        """As many of the picked ships as are still there."""
        return {name: min(count, self.picked[name]) for name, count in groups.items() if self.picked.get(name, 0) > 0}


class Pick(Gesture, frozen=True):
    group: str
    value: int

    def react(self, view: Any, ui: MapUi) -> Reaction:
        return Reaction(replace(ui, picked={**ui.picked, self.group: self.value}))


class MapPoint(Gesture, frozen=True):
    """A click on the bare map. A game names its subclass `Point`, which is what the browser sends."""

    x: float
    y: float

    def atlas(self, view: Any) -> Atlas:
        raise NotImplementedError

    def tap(self, hex: str) -> Gesture:
        raise NotImplementedError

    def react(self, view: Any, ui: MapUi) -> Reaction:
        if hex := self.atlas(view).under((self.x, self.y)):
            return self.tap(hex).react(view, ui)
        return Reaction(replace(ui, hex=None, picked={}, destination=None, tab="", dialog=""))
