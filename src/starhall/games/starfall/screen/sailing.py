"""Voyages of several turns: the page remembers where each fleet is bound, and one click carries them all on."""

from msgspec.structs import replace

from starhall.engine import Action, IllegalAction, Refusal
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.reckoning import navigation
from starhall.games.starfall.reckoning.navigation import FALL
from starhall.games.starfall.rules.fleets import NEW
from starhall.games.starfall.rules.movement import Emerged, GoOn, Halt, Move
from starhall.games.starfall.rules.stacking import Regroup
from starhall.games.starfall.screen.idle import forfeited, moving
from starhall.games.starfall.screen.ui import Bound, Ui
from starhall.games.starfall.screen.voyages import Voyage, leg, plot
from starhall.games.starfall.ships import FleetId, Tally, common, is_marker, minus
from starhall.games.starfall.state import kind_at
from starhall.games.starfall.view import View
from starhall.screen import Gesture, Reaction

NO_WAY = Refusal("Voyages", "Those ships cannot set out for that system now.")


class Embark(Gesture, frozen=True):
    """Make this turn's move toward a system, and remember it under the marker that the ships leave with."""

    fleet: FleetId
    ships: Tally
    goal: Hex

    def react(self, view: View, ui: Ui) -> Reaction:
        fleet = view.me.fleets.get(self.fleet) if moving(view) and self.goal in view.features else None
        ships = common(navigation.movable(view, fleet), self.ships) if fleet else {}
        if not fleet or not ships or not (voyage := plot(view, self.fleet, ships, self.goal)):
            raise IllegalAction(NO_WAY)
        whole = is_marker(self.fleet) and ships == fleet.ships
        marker = self.fleet if whole else next(iter(view.free_markers), None)
        bound = {name: it for name, it in ui.bound.items() if name != marker}
        ui = replace(
            ui, hex=self.goal, fleet=None, picked={}, tab="", pick_next=ui.hex if ui.hex == fleet.hex else None
        )
        if voyage.arrives or marker is None:
            return Reaction(replace(ui, bound=bound), [voyage.move])
        bound[marker] = Bound(self.goal, ships, view.turn, _contested(view, self.goal))
        loose = [Regroup(self.fleet, ships, NEW), Move(marker, ships, voyage.move.path)]
        return Reaction(replace(ui, bound=bound, sailing=(marker,)), [voyage.move] if is_marker(self.fleet) else loose)


class CarryOn(Gesture, frozen=True):
    """The moves up to the first fall are made now. The rest follow by themselves, once its exit is known."""

    def react(self, view: View, ui: Ui) -> Reaction:
        moves = [voyage.move for voyage in clear(view, ui)]
        fall = next((place for place, move in enumerate(moves) if move.path[-1] == FALL), len(moves))
        afresh = replace(ui, moment="", sailing=tuple(move.fleet for move in moves))  # So the next idle are picked.
        return Reaction(afresh, moves[: fall + 1])


class CallOff(Gesture, frozen=True):
    fleet: FleetId

    def react(self, view: View, ui: Ui) -> Reaction:
        return Reaction(ui.unbound(self.fleet))


def under_way(view: View, ui: Ui) -> dict[FleetId, Voyage]:
    """Those that have yet to make this turn's move, in the order in which they must."""
    fleets = {name: view.me.fleets[name] for name in ui.bound if moving(view)}
    ready = [name for name, fleet in fleets.items() if navigation.movable(view, fleet) == fleet.ships]
    ready.sort(key=lambda name: navigation.step_of(fleets[name].ships))
    return {name: voyage for name in ready if (voyage := plot(view, name, fleets[name].ships, ui.bound[name].goal))}


def clear(view: View, ui: Ui) -> list[Voyage]:
    """Less any whose goal a rival has come to since they set out. The player must look at those again."""
    voyages = under_way(view, ui)
    return [it for name, it in voyages.items() if ui.bound[name].contested or not _contested(view, it.goal)]


def left_behind(view: View, ui: Ui) -> bool:
    """202: whether carrying on would cost other idle ships their move."""
    going = {voyage.move.fleet: voyage.move.ships for voyage in clear(view, ui)}
    return any(forfeited(view, ui.bound, ships).keys() - going.keys() for ships in going.values())


def next_leg(view: View, ui: Ui) -> Action | None:
    """What is left of the last click's work."""
    question = view.question
    if isinstance(question, Emerged) and question.fleet in ui.sailing:
        path = leg(question.course(view), ui.bound[question.fleet].goal)
        return GoOn(path) if path else Halt()
    voyages = under_way(view, ui) if ui.sailing else {}
    return next((voyage.move for name, voyage in voyages.items() if name in ui.sailing), None)


def tidy(view: View, ui: Ui) -> Ui:
    if not ui.bound and not ui.sailing:
        return ui
    ui = replace(ui, bound={name: it for name, it in ui.bound.items() if _stands(view, name, it)})
    waiting = ui.bound if isinstance(view.question, Emerged) else under_way(view, ui)
    return replace(ui, sailing=tuple(name for name in ui.sailing if name in waiting))


def _stands(view: View, name: FleetId, bound: Bound) -> bool:
    """A voyage ends when the fleet arrives, is lost or is joined by other ships, and when its first move is undone."""
    fleet = view.me.fleets.get(name) if view.empire else None
    if (
        not fleet
        or not fleet.ships
        or minus(fleet.ships, bound.ships)
        or kind_at(view.features, bound.goal) != "system"
    ):
        return False
    undone = moving(view) and bound.turn >= view.turn and not fleet.moved
    return isinstance(view.question, Emerged) or not (undone or fleet.hex == bound.goal)


def _contested(view: View, goal: Hex) -> bool:
    return goal in view.opposed or view.features[goal].holder not in (None, view.seat)
