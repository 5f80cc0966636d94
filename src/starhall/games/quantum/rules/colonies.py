"""1.2 and 1.3: colonies land, begin to produce, are terraformed and are taken off."""

from msgspec.structs import replace

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk, unique
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import navigation
from starhall.games.quantum.rules import populations, stances, supply, surveys
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import UNROLLED, Fleet, FleetTask, Population

ALLYS_SPACE = 2  # Squares around an ally's population in which settling needs its leave.


def obstacle(ref: Referee, desk: Desk, square: Square) -> str | None:
    """Why colonists cannot land there."""
    if ref.holder(square):
        return "The site is taken."
    hostile = (other for other in ref.around(square) if ref.at_war(desk, other))
    if stances.enemy_in_control(ref, desk, square) or any(other.troops_at(square).strength for other in hostile):
        return "An enemy holds the site."
    race, near = desk.race, set(ref.galaxy.within(square, ALLYS_SPACE))
    if near.isdisjoint(race.populations):
        # Only those that it knows of, or colonists could be sent to find them out.
        neighbours = (race.contacts.get(race.foreign[at].race) for at in near if at in race.foreign)
        if any(it and it.relation == "alliance" and "settle" not in it.grants for it in neighbours):
            return "It is in an ally's space, and the ally has not given leave to settle."
    return None


def elsewhere(ref: Referee, desk: Desk, fleet: Fleet) -> tuple[FleetTask, ...]:
    """Where `colonyblocked` sends it, if anywhere."""
    race, colonists = desk.race, fleet.colonists
    assert colonists is not None
    policy = ref.order(desk, "colonyblocked", fleet)
    if policy == "return":
        return (FleetTask("move", colonists.origin),)
    if policy == "wait":
        return ()
    claimed = {task.to for other in race.fleets.values() if other.colonists for task in other.tasks}
    claimed |= {fleet.at, *race.populations, *race.foreign, *colonists.refused}
    wanted = colonists.type == "colony"
    sites = [at for at, it in race.charts.items() if it.habitable == wanted and not it.black_hole and at not in claimed]
    site = navigation.nearest(desk, navigation.pace(desk, fleet), fleet.at, sites)
    if site is None:
        return ()
    fleet.colonists = replace(colonists, blind=False, refused=(*colonists.refused, fleet.at))
    return FleetTask("move", site), FleetTask("land")


def added_delay(desk: Desk, square: Square) -> int:
    """1.2.2 and 7.2: the incomes withheld beyond the die."""
    natives = desk.race.natives.get(square)
    helped = natives is not None and natives.stance == "alliance"
    return (not helped) + (desk.race.government in ("autocracy", "xenophobic"))


def _delay(ref: Referee, desk: Desk, square: Square) -> int:
    return ref.roll_for(desk, "settling", 1) + added_delay(desk, square)


def terraforming_years(desk: Desk, dice: int) -> int:
    """1.3.1 and QT-54, from 3D6."""
    return dice - (desk.race.government == "hive")


def land(ref: Referee, desk: Desk, fleet: Fleet) -> bool:
    """QT-14. False if the reserve is short of what the wrong kind of planet costs."""
    square, colonists, race = fleet.at, fleet.colonists, desk.race
    assert colonists is not None
    habitable = ref.system(square).habitable
    type = "colony" if habitable and not colonists.blind else "dome"
    if type != colonists.type and not desk.pay(ref.charts.prices.conversion, "conversion"):
        return False
    if square in race.charts:
        surveys.learn(desk, square, ref.system(square), "landing")
    name = race.names.setdefault(square, unique(colonists.name, race.names.values()))
    first_income = ref.year + _delay(ref, desk, square) + 1
    race.populations[square] = Population(name, type, first_income, ref.year, habitable)
    desk.dissolve(fleet)
    desk.tell(events.PopulationNews(square, name, "founded", produces_from=first_income))
    ref.stirred.add(square)
    supply.sources_changed(ref, desk, gained=True)
    return True


def land_before_play(ref: Referee) -> None:
    """QT-5. Where two races bought the same site, it goes by lot and the other is repaid."""
    bought = [
        (desk, at) for desk in ref.living() for at, it in desk.race.populations.items() if it.produces_from == UNROLLED
    ]
    rivals = len({at for _, at in bought}) < len(bought)
    settled = set()
    for desk, square in ref.by_lot(bought) if rivals else bought:
        population = desk.race.populations[square]
        ref.visit(desk, square)
        if square in settled:
            populations.remove(ref, desk, square, "forestalled")
            desk.credit(ref.charts.prices.colony, "refund")
        else:
            settled.add(square)
            population.produces_from = _delay(ref, desk, square) + 1
            desk.tell(events.PopulationNews(square, population.name, "founded", produces_from=population.produces_from))


def begin_terraforming(ref: Referee, desk: Desk) -> None:
    """For the domes that have had their first payment."""
    for square, dome in desk.race.populations.items():
        if dome.terraforming == 1:
            ref.dossier(desk).terraforming[square] = terraforming_years(desk, ref.roll(3))


def grow(ref: Referee) -> None:
    """The year's end: terraforming, first incomes and domes taken off."""
    for desk in ref.living():
        for square, population in list(desk.race.populations.items()):
            if population.produces_from == ref.year + 1:
                desk.tell(events.PopulationNews(square, population.name, "producing", produces_from=ref.year + 1))
            if population.terraforming is not None:
                _terraform(ref, desk, square, population)
            if population.evacuated_in is not None and population.evacuated_in <= ref.year:
                populations.remove(ref, desk, square, "evacuated")


def _terraform(ref: Referee, desk: Desk, square: Square, dome: Population) -> None:
    needed = ref.dossier(desk).terraforming[square]
    if (dome.terraforming or 0) >= needed:
        dome.type, dome.habitable = "colony", True
        dome.terraforming = dome.terraformed_in = dome.evacuated_in = None
        ref.world.systems[square] = replace(ref.system(square), planets="habitable")
        surveys.learn(desk, square, ref.system(square), "terraforming")
        desk.tell(events.PopulationNews(square, dome.name, "terraformed"))
    elif dome.produces_from <= ref.year + 1:
        dome.terraformed_in = needed
