"""What awaits a race's attention this year, and what it can afford."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from starhall.engine import IllegalAction, Refusal
from starhall.engine.offers import NOT_NOW
from starhall.engine.records import kind_of
from starhall.games.quantum import events, orders
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.orders.worlds import site_objection
from starhall.games.quantum.reckoning import budget, ships
from starhall.games.quantum.reckoning.forecast import forecast
from starhall.games.quantum.screen import chart
from starhall.games.quantum.screen.ui import writing
from starhall.games.quantum.state import Fleet, Label, Offer
from starhall.games.quantum.view import View


class Quote(NamedTuple):
    price: int
    refusal: Refusal | None


class Site(NamedTuple):
    at: Square
    type: str
    origin: Square | None


class Agenda:
    """For a view with a race."""

    def __init__(self, view: View) -> None:
        self.view, self.desk, self.race = view, view.desk, view.desk.race
        self.forecast = forecast(view)

    @classmethod
    def of(cls, view: View) -> "Agenda":
        """Kept with the view, since many clicks change only what is open."""
        agenda: Agenda = view.findings.get(cls) or view.findings.setdefault(cls, cls(view))
        return agenda

    @cached_property
    def accounts(self) -> events.Accounts:
        return (self.forecast.pregame_accounts if self.race.pregame else None) or self.forecast.accounts

    @property
    def free(self) -> int:
        return self.accounts.kept + self.accounts.lost

    @cached_property
    def arrivals(self) -> Mapping[str, list[Any]]:
        return self.forecast.arrivals

    def quote(self, line: object) -> Quote:
        if not writing(self.view) or self.view.decision is None:
            return Quote(0, NOT_NOW)
        try:
            order = self.view.decision.check(line)
        except IllegalAction as illegal:
            return Quote(0, illegal.refusal)
        price = order.price(self.desk) if isinstance(order, orders.Line) else 0
        dear = Refusal("1.1", f"It costs {price:,} RP, and {self.free:,} are free.")
        return Quote(price, dear if price > self.free else None)

    def possible(self, kind: str, **given: object) -> bool:
        """Whether an order that begins so can be finished."""
        decision = self.view.decision
        try:
            return (
                writing(self.view) and decision is not None and bool(decision.choices({"kind": kind, **given}) or True)
            )
        except IllegalAction:
            return False

    @property
    def offers(self) -> list[tuple[Label, Offer]]:
        """Those that await an answer."""
        return [
            (label, offer)
            for label, contact in self.race.contacts.items()
            for offer in contact.their_offers
            if offer.treaty not in (it.treaty for it in contact.offers)
            and self.possible("propose", race=label, treaty=offer.treaty)
        ]

    @cached_property
    def fronts(self) -> dict[Square, int]:
        """An enemy's ships, as seen lately or at a world: the most first, and of equals those at the race's own."""
        race, found = self.race, {}
        for at, sighting in race.sightings.items():
            lasting = at in race.populations or at in race.foreign or self.desk.date - sighting.date <= chart.RECENT
            if count := lasting * sum(count for label, count in sighting.ships.items() if self.desk.at_war(label)):
                found[at] = count
        return dict(sorted(found.items(), key=lambda it: (-it[1], it[0] not in race.populations)))

    @cached_property
    def idle_scouts(self) -> list[str]:
        """While anything in supply is left to survey."""
        unknown = (
            chart.supply_zone(self.desk, None).keys() - self.race.charts.keys() - {*self.race.holes, *self.race.foreign}
        )
        unarmed = (fleet.name for fleet in self._idle if unknown and fleet.ships and not self._armed(fleet))
        return [name for name in unarmed if self.possible("explore", fleet=name)]

    @cached_property
    def idle_convoys(self) -> list[str]:
        """With no orders, or with orders that cannot go on."""
        stalled = (fleet for fleet in self.race.fleets.values() if fleet.tasks and self.stalled(fleet))
        return [fleet.name for fleet in (*self._idle, *stalled) if fleet.convoy]

    def stalled(self, fleet: Fleet) -> bool:
        return bool(fleet.waiting) and fleet.ordered < self.view.year

    @property
    def _idle(self) -> list[Fleet]:
        return [fleet for fleet in self.race.fleets.values() if not fleet.tasks and not fleet.escorting]

    def _armed(self, fleet: Fleet) -> bool:
        return any(ships.armed(self.desk.charts, ship) or ship.prize for ship in self.desk.ships_of(fleet))

    @cached_property
    def roles(self) -> dict[str, list[Fleet]]:
        """The fleets under their headings, the largest first."""
        found: dict[str, list[Fleet]] = {role: [] for role in ("Warships", "Convoys", "Bases", "Scouts")}
        for fleet in sorted(self.race.fleets.values(), key=lambda it: -it.size):
            if fleet.size or fleet.borrowed:
                found[self._role(fleet)].append(fleet)
        return {role: fleets for role, fleets in found.items() if fleets}

    def _role(self, fleet: Fleet) -> str:
        if fleet.convoy:
            return "Convoys"
        if chart.piece_of(self.desk, fleet) == "base":
            return "Bases"
        return "Warships" if fleet.borrowed or self._armed(fleet) else "Scouts"

    @cached_property
    def sites(self) -> list[Site]:
        """Free worlds to which no colonists are bound: the habitable first, and the nearest."""
        race = self.race
        bound = {task.to for fleet in race.fleets.values() if fleet.colonists for task in fleet.tasks}
        kinds = {at: "colony" if it.habitable else "dome" for at, it in race.charts.items() if it.planets != "barren"}
        free = (
            at
            for at, kind in kinds.items()
            if at not in race.foreign and at not in bound and not site_objection(self.desk, kind, at)
        )
        sites = [Site(at, kinds[at], self.origin_for(at)) for at in free]
        return sorted(sites, key=lambda it: (it.type, self.desk.galaxy.distance(it.at, it.origin or race.home)))

    def origin_for(self, site: Square) -> Square | None:
        return min(self._origins, key=lambda at: self.desk.galaxy.distance(at, site), default=None)

    @cached_property
    def _origins(self) -> Sequence[Square]:
        return orders.Colonize.origin_choices(self.desk, "dome").values

    @property
    def unimproved(self) -> list[dict[str, str]]:
        """The orders that would make more of a dome."""
        kinds = (orders.Upgrade, orders.Terraform) if writing(self.view) and not self.race.pregame else ()
        return [{"kind": kind_of(kind), "at": at} for kind in kinds for at in kind.at_choices(self.desk).values]

    @cached_property
    def damaged(self) -> set[str]:
        return {ship.number for ship in self.desk.active() if ships.damaged(ship)}

    @property
    def yards(self) -> list[Square]:
        return [at for at in self.race.populations if budget.yard_factor(self.desk, at)]
