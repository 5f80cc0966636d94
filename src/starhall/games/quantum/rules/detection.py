"""3.3, QT-25, QT-28 and QT-39: who sees whom, first contact, and guests without a chart."""

from itertools import combinations

from starhall.games.quantum import events
from starhall.games.quantum.components import look_up
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.rules import colonies, stances, surveys, treaties
from starhall.games.quantum.rules.referee import Referee, by_name
from starhall.games.quantum.state import RELATIONS, AlliedFleet, AlliedShip, Fleet, FleetTask, Label, Sighting


def detect(ref: Referee, square: Square) -> None:
    holder = ref.holder(square)
    counts = {desk.race.id: stances.count(ref, desk, square) for desk in ref.around(square)}
    watchers = by_name(desk for desk in ref.around(square) if counts[desk.race.id] or desk is holder)
    visible = []
    for desk in watchers:
        for other in watchers:
            shown = other is holder and other is not desk and _sees_population(ref, desk, other, square)
            if shown:
                visible.append(desk)
            if other is not desk and (shown or counts[other.race.id]):
                ref.dossier(desk).seen.setdefault(other.race.id, ref.year)
    for one, other in combinations(watchers, 2):
        mutual = other.race.id in ref.dossier(one).seen and one.race.id in ref.dossier(other).seen
        if mutual and ref.relation(one, other) == "unmet":
            first_contact(ref, one, other, square)
    for desk in watchers:
        _record(ref, desk, square, [(other, counts[other.race.id]) for other in watchers if other is not desk])
        orbiting = any(fleet.orbit for fleet in ref.fleets_at(desk, square))
        if holder and desk in visible:
            surveys.see_population(
                ref, desk, holder, square, bool(holder.troops_at(square).strength) if orbiting else None
            )
        elif holder is None and square in desk.race.foreign:
            del desk.race.foreign[square]
            desk.forget("waypoints")
        if holder and (host := surveys.host(ref, desk, square)):
            _receive(ref, host, desk, square)


def _sees_population(ref: Referee, desk: Desk, holder: Desk, square: Square) -> bool:
    known = desk.race.foreign.get(square)
    if ref.order(holder, "hail", versus=desk) == "yes" or ref.allied(desk, holder):
        return True
    surveyed = known is not None and holder.race.id in ref.dossier(desk).seen
    return surveyed or any(fleet.orbit for fleet in ref.fleets_at(desk, square))


def _record(ref: Referee, desk: Desk, square: Square, others: list[tuple[Desk, int]]) -> None:
    """Sorted by label, since the order of the races would tell players from non-players."""
    seen: dict[Label, int] = {}
    for other, number in others:
        if number:
            seen[ref.label(desk, other)] = seen.get(ref.label(desk, other), 0) + number
    last = desk.race.sightings.pop(square, None)
    before = last.ships if last else {}
    if seen:
        desk.race.sightings[square] = Sighting(ref.date, dict(sorted(seen.items())))
    headings = {}
    if square in desk.race.charts:
        headings = {
            ref.label(desk, it): way for it in ref.around(square) if (way := ref.headings.get((square, it.race.id)))
        }
    for label in sorted({*seen, *before}):
        if seen.get(label, 0) != before.get(label, 0):
            desk.tell(events.Sighted(square, label, seen.get(label, 0), headings.get(label)))


def reaction(ref: Referee, desk: Desk) -> str:
    """C9: a non-player's."""
    tables = ref.charts.tables
    return look_up(tables.xenophobe_reaction if desk.race.government == "xenophobic" else tables.reaction, ref.roll())


def _offer(ref: Referee, desk: Desk, stranger: Desk, square: Square) -> int:
    fleets = ref.fleets_at(desk, square)
    offer = (
        reaction(ref, desk) if ref.runs(desk) else ref.order(desk, "contact", fleets[0] if fleets else None, stranger)
    )
    if desk.in_upheaval:
        return RELATIONS.index("none")
    return min(
        RELATIONS.index(offer), RELATIONS.index("nonaggression" if desk.race.government == "xenophobic" else "alliance")
    )


def first_contact(ref: Referee, one: Desk, other: Desk, square: Square) -> None:
    """The lower of the two offers stands."""
    offers = _offer(ref, one, other, square), _offer(ref, other, one, square)
    treaties.introduce(ref, one, other)
    treaties.relate(ref, one, other, RELATIONS[min(offers)])


def _receive(ref: Referee, host: Desk, guest: Desk, square: Square) -> None:
    """QT-25."""
    if "passage" in ref.contact(guest, host).grants and surveys.copy_chart(ref, host, square, guest, "passage"):
        return
    surveys.see_population(ref, guest, host, square)
    for fleet in ref.fleets_at(guest, square):
        if fleet.came_from and not fleet.escorting and not (fleet.tasks and fleet.tasks[0].verb == "leave"):
            guest.hinder(fleet, "dropped", "A treaty partner lives here, and guides the fleet back the way it came.")
            roving = fleet.tasks[:1] == (FleetTask("explore"),)
            rest = () if fleet.convoy else fleet.tasks if roving else fleet.tasks[1:]
            fleet.tasks = (
                FleetTask("leave", fleet.came_from),
                *(colonies.elsewhere(ref, guest, fleet) if fleet.colonists else rest),
            )


def show_allied_fleets(ref: Referee) -> None:
    """2.1: those that share a system with the race's ships as the year ends. Their names are the viewer's own."""
    for desk in ref.living():
        race, real = desk.race, ref.dossier(desk).allied_fleets
        race.allied_fleets.clear()
        real.clear()
        places = {fleet.at for fleet in race.fleets.values() if fleet.ships}
        for ally in filter(lambda it: ref.allied(desk, it), ref.acquaintances(desk)):
            label = ref.label(desk, ally)
            fleets = [fleet for fleet in ally.race.fleets.values() if fleet.ships and fleet.at in places]
            for number, fleet in enumerate(fleets, start=1):
                shown = race.allied_fleets[f"{label} {number}"] = _as_shown(ref, ally, fleet, label)
                real[f"{label} {number}"] = (ally.race.id, fleet.name)
                contact, named = race.contacts[label], (ship.commander for ship in shown.ships if ship.commander)
                contact.commanders_known = tuple(dict.fromkeys((*contact.commanders_known, *named)))


def _as_shown(ref: Referee, ally: Desk, fleet: Fleet, label: Label) -> AlliedFleet:
    aboard = ally.ships_of(fleet)
    ranked = {it.ship: it for it in ally.race.commanders.values() if it.level}
    shown = []
    for ship in aboard:
        commander, weapons = ranked.get(ship.number), tuple(name for _, name in ships.mounts(ref.charts, ship))
        rank = ally.race.ranks[commander.level] if commander else None
        shown.append(
            AlliedShip(ship.design.hull, ship.design.base, weapons, commander.name if commander else None, rank)
        )
    rung = ships.fleet_speed(ref.charts, aboard)
    return AlliedFleet(label, fleet.at, tuple(shown), ref.charts.drive(rung).days if rung >= 0 else None)
