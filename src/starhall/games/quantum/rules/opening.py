"""Day 0: all sheets are read together, and what they do between the races is settled."""

from collections.abc import Mapping, Sequence
from copy import copy

from starhall.engine import Draft
from starhall.games.quantum import events, orders
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.orders import Line
from starhall.games.quantum.reckoning.day_zero import DayZero
from starhall.games.quantum.rules import colonies, control, nonplayers, occupation, research, supply, treaties
from starhall.games.quantum.rules.battle import commanders
from starhall.games.quantum.rules.referee import Referee, by_name
from starhall.games.quantum.state import NEVER, RELATIONS, Contact, RaceId, Sheet


def _read(ref: Referee, desk: Desk, draft: Draft[Line, Sheet] | None) -> DayZero:
    race = desk.race
    if ref.runs(desk):
        if written := ref.world.rulings.sheets.get(race.id):
            return DayZero(desk, orders.decode(written))
        return DayZero(desk, nonplayers.sheet(desk, isolationist=race.dropped))
    assert draft is not None
    race.missed = race.missed + 1 if draft.sheet.missed else 0
    if draft.sheet.missed:
        desk.tell(events.RaceNews("no sheet"))
    return DayZero(desk, draft.lines, draft.struck)


def run(ref: Referee, drafts: Mapping[RaceId, Draft[Line, Sheet]]) -> dict[RaceId, Sequence[Line]]:
    """Returns the lines that ran."""
    days = [_read(ref, desk, drafts.get(desk.race.id)) for desk in ref.living()]
    before = {desk.race.id: {it: copy(contact) for it, contact in desk.race.contacts.items()} for desk in ref.living()}
    for day in days:
        _new_year(day.desk)
        day.open()
    if ref.year == 1:
        _keep_one_human(ref)
        colonies.land_before_play(ref)
    for day in days:
        _purge(ref, day.desk)
    _cancel_treaties(ref, before)
    for day in days:
        day.spend()
    for day in days:
        ref.index(day.desk)
        research.begin(ref, day.desk)
        colonies.begin_terraforming(ref, day.desk)
    for desk in by_name(ref.living()):
        _commandeer(ref, desk)
    treaties.brief_all(ref)
    for desk in ref.living():
        for square in list(desk.race.armies):
            control.mark(ref, square)
        supply.disband_stranded(ref, desk)
        occupation.note_thin_garrisons(ref, desk)
    supply.recheck(ref)
    return {day.desk.race.id: day.ran for day in days}


def _new_year(desk: Desk) -> None:
    for ship in desk.race.ships.values():
        ship.jumps = 0
    for fleet in desk.race.fleets.values():
        fleet.jumps, fleet.waiting, fleet.withdrew = 0, None, False
        if fleet.held <= desk.date:
            fleet.held = NEVER


def _keep_one_human(ref: Referee) -> None:
    """QT-6: in Campaign I, of several who chose to be human one is, by lot."""
    humans = [desk for desk in ref.living() if desk.race.species == "human"] if ref.options.campaign == "I" else []
    for desk in ref.by_lot(humans)[1:]:
        desk.race.species = "alien"
        desk.tell(events.RaceNews("alien"))


def _purge(ref: Referee, desk: Desk) -> None:
    """7.1 and 7.2: the dice of a change of government."""
    if desk.in_upheaval:
        coup = desk.race.government == "autocracy"
        for commander in list(desk.race.commanders.values()):
            if ref.roll() <= (1 if coup else commander.level):
                commanders.strike_off(desk, commander, "purged")
        if coup:
            research.lose_democratic_year(ref, desk)


def _cancel_treaties(ref: Referee, before: Mapping[RaceId, Mapping[str, Contact]]) -> None:
    """Each sheet has lowered its own side of a relation. The lower side stands for both."""
    pairs = [(desk, other) for desk in by_name(ref.living()) for other in ref.acquaintances(desk)]
    wishes = {(desk, other): copy(ref.contact(desk, other)) for desk, other in pairs}
    for desk, other in pairs:
        was, own = before[desk.race.id][ref.label(desk, other)], wishes[desk, other]
        theirs = wishes.get((other, desk), own)
        if (own.relation, own.trade, own.border) == (was.relation, was.trade, was.border):
            continue
        relation = min(own.relation, theirs.relation, key=RELATIONS.index)
        trade = own.trade and theirs.trade
        relation = "nonaggression" if relation == "trade" and not trade else relation
        also_theirs = (theirs.relation, theirs.trade, theirs.border) != (was.relation, was.trade, was.border)
        told = not (also_theirs and theirs is not own and pairs.index((other, desk)) < pairs.index((desk, other)))
        treaties.relate(ref, desk, other, relation, trade, own.border and theirs.border, told)
        if own.relation == "war" != was.relation:
            treaties.go_to_war(ref, desk, other)
            for one, two in ((desk, other), (other, desk)):
                ref.contact(one, two).offers = ref.contact(one, two).their_offers = ()


def _commandeer(ref: Referee, desk: Desk) -> None:
    """QT-26: the stand-in hands its tasks to the real fleet, unless that has urgent orders."""
    for stand_in in [fleet for fleet in desk.race.fleets.values() if fleet.borrowed]:
        id, name = ref.dossier(desk).allied_fleets[stand_in.name]
        ally = ref.desks[id]
        fleet = ally.race.fleets.get(name)
        ruled = {(race, it): urgent for race, it, urgent in ref.world.rulings.urgency}.get((id, name))
        willing = fleet and not fleet.tasks and not fleet.escorting and ref.order(ally, "lend", fleet, desk) == "yes"
        there = fleet and fleet.ships and fleet.at == stand_in.at
        free = fleet and there and not fleet.lent and fleet.ordered != ref.year and ref.allied(desk, ally)
        if fleet and free and (willing if ruled is None else not ruled):
            fleet.tasks, fleet.lent = stand_in.tasks, True
            ally.tell(events.FleetLent(fleet.name, ref.label(ally, desk)))
            desk.tell(events.FleetLent(stand_in.name, ref.label(desk, ally), borrowed=True))
        else:
            desk.hinder(stand_in, "dropped", "The ally's fleet has urgent orders of its own.")
        desk.dissolve(stand_in)
