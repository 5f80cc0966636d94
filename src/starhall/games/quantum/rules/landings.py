"""6.6-6.9 and QT-51: troops coming down."""

from msgspec.structs import replace

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.rules import control, populations, stances, treaties
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import DIVISION, Fleet, Natives, Troops

LAST_DAY_TO_FIGHT = 330
DIVISIONS_TO_DOWN_ONE = 5


def defender(ref: Referee, desk: Desk, square: Square) -> Desk | None:
    """The foreign race, not an ally, that would be invaded: the holder, or else one with troops among Primitives."""
    holder = ref.holder(square)
    others = (holder,) if holder else (it for it in ref.around(square) if it.troops_at(square).strength)
    return next((other for other in others if not ref.friendly(desk, other)), None)


def _welcome(ref: Referee, desk: Desk, square: Square) -> bool:
    natives = desk.race.natives.get(square)
    return ref.holder(square) is not None or (natives is not None and natives.stance in ("alliance", "conquered"))


def objection(ref: Referee, desk: Desk, square: Square) -> str | None:
    """Why these troops may never land there as things stand."""
    holder, enemy, natives = ref.holder(square), defender(ref, desk, square), desk.race.natives.get(square)
    if holder is None and ref.system(square).natives != "primitive":
        return "There is no population here."
    if enemy and treaties.protected(ref, desk, enemy):
        return "A treaty protects the planet."
    if desk.in_upheaval and (enemy or not _welcome(ref, desk, square)):
        return "No offensive may be made in the year of a change of government."
    if not enemy and not _welcome(ref, desk, square) and desk.race.government == "democracy":
        return "A Democracy does not conquer Primitives."
    shielded = holder and holder is not desk and not enemy and holder.race.government == "democracy"
    if shielded and natives and natives.stance == "war":
        return "A Democracy lets no ally conquer the Primitives where it has a colony."
    return None


def opposed(ref: Referee, desk: Desk, square: Square) -> bool:
    """Whether it must wait for the orbit to be cleared."""
    if enemy := defender(ref, desk, square):
        return any(other is enemy or ref.at_war(desk, other) for other in stances.in_orbit_armed(ref, square))
    return stances.enemy_in_control(ref, desk, square) is not None


def _put_down(ref: Referee, desk: Desk, square: Square, troops: Troops) -> None:
    desk.set_troops(square, desk.troops_at(square).plus(troops), "landed", moved=True)
    if ref.day > LAST_DAY_TO_FIGHT:
        key = square, desk.race.id
        ref.late[key] = ref.late.get(key, Troops()).plus(troops)
    holder = ref.holder(square)
    if holder and ref.at_war(desk, holder) and ref.friendly(desk, populations.people_of(ref, holder, square)):
        ref.unrest.add(square)
    control.mark(ref, square)
    ref.stirred.add(square)


def land(ref: Referee, desk: Desk, fleet: Fleet) -> None:
    square = fleet.at
    assert fleet.troops is not None
    if enemy := defender(ref, desk, square):
        treaties.go_to_war(ref, desk, enemy)
        guns = sum(other.troops_at(square).divisions for other in ref.around(square) if ref.at_war(desk, other))
        desk.thin_convoy(fleet, min(fleet.troops.regiment, guns // DIVISIONS_TO_DOWN_ONE * DIVISION), "shot down")
    elif not _welcome(ref, desk, square):
        natives = desk.race.natives.setdefault(square, Natives())
        if natives.stance != "war":
            natives.stance, natives.rolled, natives.talking = "war", True, False
            desk.tell(events.NativesNews(square, "war"))
    if fleet.troops.strength:
        _put_down(ref, desk, square, fleet.troops)
        desk.dissolve(fleet)


def raid(ref: Referee, desk: Desk, fleet: Fleet, holder: Desk) -> None:
    """6.8. Any Regiments stay aboard."""
    square = fleet.at
    assert fleet.troops is not None
    raiders, fleet.troops = Troops(commando=fleet.troops.commando), replace(fleet.troops, commando=0)
    treaties.go_to_war(ref, desk, holder)
    populations.knock_out(ref, holder, square, "raided")
    desk.tell(events.PopulationNews(square, "", "raided", ref.label(desk, holder)))
    if any(other.troops_at(square).divisions for other in ref.around(square) if ref.at_war(desk, other)):
        desk.tell(events.TroopNews(square, "killed", -raiders.strength))
    else:
        _put_down(ref, desk, square, raiders)
    if not fleet.troops.strength:
        desk.dissolve(fleet)
