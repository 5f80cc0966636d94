"""6.1, 6.2.1 and QT-10: what follows from who controls a system, and from whose troops are on its planet."""

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.rules import populations, prizes, stances, supply
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Fleet


def take_stock(ref: Referee, square: Square) -> None:
    races = ref.around(square)
    if square in ref.world.derelicts and (
        finders := [it for it in races if any(f.ships for f in ref.fleets_at(it, square))]
    ):
        prizes.salvage(ref, ref.pick(finders), square)
    if len(races) > 1:
        in_control = stances.controllers(ref, square)
        for desk in races:
            for enemy in filter(lambda it: ref.at_war(desk, it), in_control):
                _plunder(ref, enemy, desk, square)
            for fleet in ref.fleets_at(desk, square) if desk not in in_control else ():
                fleet.ecocide = False
    mark(ref, square)


def _plunder(ref: Referee, victor: Desk, loser: Desk, square: Square) -> None:
    """Each armed fleet in orbit follows its own standing orders, and one that would do harm is enough."""
    fleets = [fleet for fleet in ref.fleets_at(victor, square) if stances.armed_in_orbit(ref, victor, fleet)]
    berthed = [ship for ship in loser.race.ships.values() if ship.berth == square]
    unfinished = [ship for ship in berthed if ship.status != "mothballed"]
    if unfinished and any(ref.order(victor, "yards", fleet, loser) == "destroy" for fleet in fleets):
        for ship in unfinished:
            loser.lose(ship, "destroyed in the yard")
        victor.tell(events.YardRaided(ref.label(victor, loser), len(unfinished), square))
    for ship in berthed:
        if ship.status == "mothballed":
            prize = prizes.capture(ref, victor, loser, ship)
            if any(ref.order(victor, "prizes", fleet, loser) != "keep" for fleet in fleets):
                victor.lose(prize, "scuttled")
    dome = loser.race.populations.get(square)
    if dome and dome.type == "dome" and any(fires_on_dome(ref, victor, loser, square, it) for it in fleets):
        populations.destroy_dome(ref, loser, square, victor)


def fires_on_dome(ref: Referee, desk: Desk, holder: Desk, square: Square, fleet: Fleet | None) -> bool:
    willing = ref.order(desk, "domes", fleet, holder) == "fire" and not ref.restrained(desk, holder, fleet)
    return willing and not desk.in_upheaval and not ref.friendly(desk, populations.people_of(ref, holder, square))


def assails_natives(ref: Referee, desk: Desk, square: Square) -> bool:
    """2.2 and QT-27. Where there is a colony, troops only guard it unless they are told to attack."""
    natives, army = desk.race.natives.get(square), desk.race.armies.get(square)
    if natives is None or army is None or natives.stance != "war" or desk.race.government == "democracy":
        return False
    order = army.order or ref.order(desk, "ground")
    return not desk.in_upheaval and order != "defend" and not (order == "auto" and ref.holder(square))


def mark(ref: Referee, square: Square) -> None:
    """Note on armies and the population whether they are fought over or blockaded."""
    holder = ref.holder(square)
    # Primitive militia are no threat to a population by themselves (2.2).
    landed = [it for it in ref.around(square) if it.troops_at(square).strength > (it.levies(square) if holder else 0)]
    for desk in ref.around(square):
        if army := desk.race.armies.get(square):
            invading = desk in landed and ref.at_war(desk, holder) if holder else assails_natives(ref, desk, square)
            army.fighting = invading or any(ref.at_war(desk, other) for other in landed)
    if holder:
        population = holder.race.populations[square]
        contested = any(ref.at_war(holder, other) for other in landed)
        blockaded = stances.enemy_in_control(ref, holder, square) is not None
        for was, now, began, ended in (
            (population.contested, contested, "invaded", "cleared"),
            (population.blockaded, blockaded, "blockaded", "relieved"),
        ):
            if was != now:
                holder.tell(events.PopulationNews(square, population.name, began if now else ended))
        if (contested, blockaded) != (population.contested, population.blockaded):
            population.contested, population.blockaded = contested, blockaded
            supply.sources_changed(ref, holder)
