"""The gestures of the map: selecting ships, and giving them orders."""

from collections.abc import Iterable

from msgspec.structs import replace

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.routes import after_step
from starhall.games.stellar_conquest.rules import fleets
from starhall.games.stellar_conquest.rules.movement import EndMovement, Hold, Move, Send
from starhall.games.stellar_conquest.rules.navigation import may_redirect
from starhall.games.stellar_conquest.screen.selection import Selection
from starhall.games.stellar_conquest.screen.stacks import idle_groups, idle_stacks
from starhall.games.stellar_conquest.screen.ui import Ui, moving
from starhall.games.stellar_conquest.state import Group
from starhall.games.stellar_conquest.view import View
from starhall.screen import Gesture, Reaction
from starhall.screen.atlas import Atlas
from starhall.screen.picking import MapPoint


def _selected(view: View, ui: Ui, hex: Hex | None, groups: Iterable[Group] = ()) -> Ui:
    return replace(ui, hex=hex, picked=fleets.counts(groups), by_hand=False, tab="", dialog="", destination=None)


class Select(Gesture, frozen=True):
    """Open a hex, and pick the idle ships in it."""

    hex: Hex
    whole_stack: bool = False  # With none idle, pick the others.

    def react(self, view: View, ui: Ui) -> Reaction:
        ships = view.me.at(self.hex) if moving(view) else ()
        picked = idle_groups(view, ships)
        if not picked and self.whole_stack:
            picked = [group for group in ships if may_redirect(view, group)] or list(ships)
        return Reaction(_selected(view, ui, self.hex, picked))


class Tap(Gesture, frozen=True):
    """A click on a hex: the picked ships go there or, if that is not meant, it is selected."""

    hex: Hex
    whole_stack: bool = False
    confirmed: bool = False

    def react(self, view: View, ui: Ui) -> Reaction:
        selection, origin, hex = Selection(view, ui), ui.hex, self.hex
        if origin and selection.groups and hex != origin:
            if not selection.sending and hex in selection.steps:
                return self._move(view, ui, origin, selection)
            destinations = Send.destination_choices(view, origin, ui.picked)
            if selection.sending and hex in destinations.candidates:
                if not self.confirmed and hex in destinations.values and selection.needs_thought(hex):
                    return Reaction(replace(ui, dialog="risk", destination=hex))
                return Reaction(_after_sending(view, ui, origin), [Send(origin, ui.picked, hex)])
        occupied = any(hex in footprint.stacks for footprint in view.footprints.values())
        if hex in view.board.stars or occupied:
            return Select(hex, self.whole_stack).react(view, ui)
        return Reaction(_selected(view, ui, None))

    def _move(self, view: View, ui: Ui, origin: Hex, selection: Selection) -> Reaction:
        captives = fleets.counts(filter(view.me.is_captive, selection.groups))
        ships = {group: count for group, count in ui.picked.items() if group not in captives}
        path, spent = selection.steps[self.hex], max(group.spent for group in selection.groups)
        for hex in path:
            spent = after_step(view.board, view.me.speed, spent, hex) or view.me.speed
        # Ships that can go on stay picked. Those split off get new ids, and must be picked again.
        going_on = selection.groups if spent < view.me.speed else ()
        return Reaction(_selected(view, ui, self.hex, going_on), [Move(origin, path, ships, captives)])


def _after_sending(view: View, ui: Ui, origin: Hex) -> Ui:
    """Scouts go out one by one, so pick as many again. Others are picked only when all need a destination."""
    left = [replace(g, count=g.count - ui.picked.get(g.id, 0)) for g in idle_groups(view, view.me.at(origin))]
    left = [group for group in left if group.count]
    enough = all(fleets.counts(left).get(group, 0) >= count for group, count in ui.picked.items())
    sent = fleets.picked(view.me, ui.picked)
    again = sent if enough and all(group.type == "scout" for group in sent) else left if view.turn == 1 else ()
    return _selected(view, ui, origin if left else None, again)


class Point(MapPoint, frozen=True):
    def atlas(self, view: View) -> Atlas:
        return Atlas(view.board.axial)

    def tap(self, hex: Hex) -> Gesture:
        return Tap(hex)


class HoldIdleAndEnd(Gesture, frozen=True):
    def react(self, view: View, ui: Ui) -> Reaction:
        holds = [Hold(hex, fleets.counts(groups)) for hex, groups in idle_stacks(view).items()]
        return Reaction(_selected(view, ui, None), [*holds, EndMovement()])
