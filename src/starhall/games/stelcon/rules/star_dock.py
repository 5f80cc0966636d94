"""Step 1: Star Dock and Fuel Check (SI-3 to SI-5)."""

from collections.abc import Sequence
from typing import ClassVar

from starhall.engine import Action, Jointly, OneOf, Refusal, Seat, Step, Task
from starhall.games.stelcon import events, fuel
from starhall.games.stelcon.rules import building, flares
from starhall.games.stelcon.rules.deeds import DEEDS, Done, Scuttle
from starhall.games.stelcon.rules.table import announce, edit, edit_budget, edit_empire, edit_turn, look
from starhall.games.stelcon.rules.timing import OwnTime, dock_first
from starhall.games.stelcon.situation import WEIGHT, Situation
from starhall.games.stelcon.state import Berth, Budget, Game, Mod
from starhall.games.stelcon.view import View

FEE = 1


def open_books(game: Game, seat: Seat) -> None:
    s = look(game)
    docked = s.galaxy.empires[seat].docked
    doubles = sum(craft.type == "double" for craft in s.craft_of(seat))
    doubles += sum(mod.type == "double" and s.holder_of(mod.host) == seat for mod in s.galaxy.mods)
    budget = Budget(
        fuel.production(s, seat) + flares.collect(game, seat),
        s.race(seat).traits.doubles - doubles,
        must_move=tuple(hull for hull, berth in docked.items() if berth == "shipyard"),
        may_move=tuple(hull for hull, berth in docked.items() if berth == "salvage_yard"),
    )
    edit_turn(game, budgets={**s.turn.budgets, seat: budget})
    home = s.home(seat)
    colonies = sum(s.holder(at) == seat for at in s.colonies)
    if s.race(seat).traits.free_mods and s.holds_home(seat) and colonies > len(s.mods_on(home)):
        edit(game, mods=(*s.galaxy.mods, Mod(home, "production")))
        announce(game, events.ModBuilt(seat, "production", home, home, free=True))


def dock_moves(s: Situation, seat: Seat, hull: str) -> tuple[Berth, ...]:
    """Fees apart."""
    budget = s.turn.budgets[seat]
    if hull in budget.must_move:
        return ("dry_dock", "salvage_yard")
    if hull not in budget.may_move:
        return ()
    return ("shipyard",) if s.galaxy.empires[seat].docked[hull] == "salvage_yard" else ("dry_dock",)


class DockMove(Action, frozen=True):
    weight: ClassVar[float] = 8
    hull: str
    to: Berth

    @staticmethod
    def hull_choices(view: View) -> OneOf[str]:
        def objection(hull: str) -> Refusal | None:
            berths = DockMove.to_choices(view, hull)
            return None if berths else berths.objection(berths.candidates[0])

        budget = view.galaxy.turn.budgets[view.me]
        refusal = Refusal("SI-3", "A ship makes one dock move a turn, and dock moves come before all else.")
        return OneOf((*budget.must_move, *budget.may_move), refusal, objection)

    @staticmethod
    def to_choices(view: View, hull: str) -> OneOf[Berth]:
        s, me = view.table, view.me
        too_dear = Refusal("SI-4", "You could not pay the fee, even by scuttling all that you have.")
        most = fuel.surplus(s, me) + fuel.fleet_upkeep(s, me)
        refusal = Refusal("Star Dock", "The ship cannot go there this turn.")
        return OneOf(
            dock_moves(s, me, hull), refusal, lambda to: too_dear if to != "salvage_yard" and most < FEE else None
        )

    def apply(self, game: Game, seat: Seat) -> None:
        galaxy = game.world.galaxy
        budget, fee = galaxy.turn.budgets[seat], 0 if self.to == "salvage_yard" else FEE
        must, may = (tuple(it for it in hulls if it != self.hull) for hulls in (budget.must_move, budget.may_move))
        edit_budget(game, seat, paid=budget.paid + fee, must_move=must, may_move=may)
        edit_empire(game, seat, docked={**galaxy.empires[seat].docked, self.hull: self.to})
        announce(game, events.DockMoved(seat, self.hull, self.to, fee))


class StarDock(OwnTime, Jointly, frozen=True):
    actions: ClassVar = (DockMove, *building.BUILDS, *DEEDS, Done)

    def unfinished(self, view: View) -> Refusal | None:
        s = view.table
        if fuel.surplus(s, view.me) < 0 and fuel.fleet_upkeep(s, view.me):  # SI-5
            return dock_first(view) or Refusal("Fuel Check", "You are short of fuel. Scuttle until you break even.")
        return dock_first(view)

    def default(self, view: View) -> Action:
        s = view.table
        if hulls := s.turn.budgets[view.me].must_move:
            return DockMove(hulls[0], "dry_dock" if fuel.surplus(s, view.me) >= FEE else "salvage_yard")
        if not self.unfinished(view):
            return Done()
        if squads := s.squads_of(view.me):
            return Scuttle(min(squads, key=lambda squad: WEIGHT[squad.type]).id)
        return Scuttle(min(s.ships_of(view.me), key=lambda ship: fuel.ship_upkeep(s, ship)).id)

    def resumption(self) -> Step:
        return ToStarDock()


class ToStarDock(Task, frozen=True):
    def run(self, game: Game) -> Sequence[Step]:
        s = look(game)
        seats = s.led(s.turn.seats)
        return (StarDock(seats),) if seats else ()
