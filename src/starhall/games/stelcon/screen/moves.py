"""Moving on the map: which pieces a tap picks, where they can go, and the hops that take them there."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from starhall.engine import Action, IllegalAction, Offer, Refusal, Rewrite
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import hops, movement, operations
from starhall.games.stelcon.rules.hops import Fly, Hop
from starhall.games.stelcon.screen import fights, holds
from starhall.games.stelcon.screen.ui import Ui
from starhall.games.stelcon.situation import WEIGHT, Situation
from starhall.games.stelcon.view import View
from starhall.screen.asking import deciding
from starhall.screen.words import percent


class Trip(NamedTuple):
    actions: Sequence[Action]
    after: Situation | None = None  # For a plan, the table as it would leave it.
    fault: Refusal | None = None


def planning(view: View) -> bool:
    return isinstance(deciding(view), movement.Movement)


def movable(view: View, at: Location) -> list[str]:
    s, question = view.situation, deciding(view)
    if isinstance(question, movement.Movement):
        ships = [ship for ship in s.ships_at(at, s.turn.seats) if not hops.halted(s, ship)]
        riders = {squad.id for ship in ships for squad in hops.may_ride(s, ship)}
        craft = [it.id for it in s.craft_at(at, s.turn.seats) if it.id in riders or not hops.halted(s, it)]
        return [ship.id for ship in ships] + craft if s.adjacent[at] else []
    if isinstance(question, operations.Operations) and not operations.Regroup.barred(view):
        able = operations.Regroup.craft_choices(view)
        return [it.id for it in s.craft_at(at, (view.me,)) if not able.objection(it.id)]
    return []


def own_pieces(view: View) -> set[str]:
    return {ship.id for ship in view.table.ships_of(view.me)} | {craft.id for craft in view.table.craft_of(view.me)}


def unmoved(view: View) -> list[Location]:
    """Where the reader's own pieces can still move from."""
    own = own_pieces(view)
    return [at for at in view.table.layout.locations if own.intersection(movable(view, at))]


def first_picks(view: View, at: Location) -> tuple[str, ...]:
    """The reader's ships with the squads aboard and the fighters or, with no ship, one craft."""
    if not planning(view):
        return ()
    able, fleet = movable(view, at), holds.fleet(view.situation, view.me, at)
    ships = [ship for ship in fleet.ships if ship.id in able]
    picks = [ship.id for ship in ships] + [slot.squad for ship in ships for slot in ship.slots]
    picks += [craft.id for craft in fleet.loose]
    own = [craft.id for craft in view.situation.craft_at(at, (view.me,)) if craft.id in able]
    return tuple(piece for piece in picks if piece and piece in able) or tuple(own[:1])


def _jump(view: View, picks: Sequence[str], to: Location) -> View | None:
    """One jump for all the picks. Squads ride while there is room, and fly alongside if there is none."""
    assert view.draft is not None
    s = view.situation
    waiting = sorted((s.galaxy.craft[it] for it in picks if it in s.galaxy.craft), key=lambda it: -WEIGHT[it.type])
    lines: list[Hop | Fly] = []
    for ship in (s.galaxy.ships[it] for it in picks if it in s.galaxy.ships):
        able = [it for it in waiting if it in hops.may_ride(s, ship) and it.aboard not in set(picks) - {ship.id}]
        riders = sorted(able, key=lambda it: it.aboard != ship.id)[: s.open_slots(ship.id)]
        waiting = [it for it in waiting if it not in riders]
        lines.append(Hop(ship.id, to, {rider.id: 1 for rider in riders}))
    for line in [*lines, *(Fly(craft.id, to) for craft in waiting)]:
        try:
            Offer("", view, (Hop, Fly)).check(line)
        except IllegalAction:
            return None
        assert isinstance(line, Hop | Fly)
        view = replace(view, draft=line.edit(view))
    return view


def trips(view: View, at: Location | None, picks: Sequence[str]) -> dict[Location, Trip]:
    able = movable(view, at) if at and picks else []
    picks = [piece for piece in picks if piece in able]
    if not at or not picks:
        return {}
    s = view.situation
    if not planning(view):
        havens = {name: operations.havens(s, s.galaxy.craft[name]) for name in picks}
        squads = sum(s.galaxy.craft[name].type != "fighter" for name in picks)
        return {
            to: Trip([operations.Regroup(name, to) for name in picks])
            for to in havens[picks[0]]
            if all(to in places for places in havens.values()) and (not squads or s.free_slots(view.me, to) >= squads)
        }
    plans, queue = {at: view}, [at]
    for here in queue:
        for to in s.adjacent[here]:
            if to not in plans and (plan := _jump(plans[here], picks, to)):
                plans[to] = plan
                queue.append(to)
    return {
        to: Trip([Rewrite(plan.draft.lines)], plan.situation, movement.fault_of(s, plan.situation))
        for to, plan in plans.items()
        if to != at and plan.draft
    }


def hindrance(trip: Trip) -> str:
    return ("no slot" if trip.fault.rule == "SI-14" else "needs a ship") if trip.fault else ""


def outcome(view: View, ui: Ui, to: Location, trip: Trip) -> str:
    if trip.after and to in trip.after.attacks:
        it = fights.forecast(view, ui, trip.after, to)
        return f"{percent(it.chance)} to win, and {it.losses['attacker']:.1f} ships lost on average"
    return hindrance(trip) or ("to scout" if trip.after and to in trip.after.scoutings else "")
