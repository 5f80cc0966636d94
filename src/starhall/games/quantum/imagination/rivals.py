"""Which races there are, which of those met are players, and where their Homeworlds lie."""

from collections import Counter
from random import Random
from typing import NamedTuple

from starhall.games.quantum import phrases
from starhall.games.quantum.desk import galaxy_of
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.state import UNKNOWN, Label, Race, RaceId
from starhall.games.quantum.view import View

PLAYER = 0.65  # The chance that a small race with a stock name is a player's.
LARGE = 5  # Populations, which few non-players reach.
SITES_TRIED = 60


class Rival(NamedTuple):
    id: RaceId
    label: Label | None  # UNKNOWN for the one that owns whatever was seen of races not met. None: never seen.
    home: Square


def presence(race: Race | None) -> set[Square]:
    """Where a race has something now, and so would see a newcomer."""
    return {*race.populations, *race.armies, *(fleet.at for fleet in race.fleets.values())} if race else set()


def _labels(race: Race) -> Counter[Label]:
    """Every race of which it has seen anything, with how many of its populations."""
    seen = Counter(dict.fromkeys(race.contacts, 0))
    seen.update(foreign.race for foreign in race.foreign.values())
    seen.update(population.taken_from for population in race.populations.values() if population.taken_from)
    if any(UNKNOWN in sighting.ships for sighting in race.sightings.values()):
        seen[UNKNOWN] += 0
    return seen


def identify(view: View, random: Random) -> list[Rival]:
    """Those that have been seen come first. A non-player that has not been seen has yet to come to life."""
    race, players = view.race, [seat for seat in view.seats if seat != view.master]
    seats = [seat for seat in random.sample(players, len(players)) if seat != view.seat]
    most = len(players) if view.options.max_nonplayers is None else view.options.max_nonplayers
    seen = _labels(race) if race else Counter()

    def surely_a_player(label: Label) -> bool:
        return seen[label] >= LARGE or label not in (*phrases.RACES, UNKNOWN)

    named: list[tuple[RaceId, Label | None]] = []
    nonplayers = 0
    for label in sorted(seen, key=lambda label: (not surely_a_player(label), random.random())):
        if seats and (surely_a_player(label) or nonplayers >= most or random.random() < PLAYER):
            named.append((seats.pop(), label))
        else:
            nonplayers += 1
            named.append((f"nonplayer {nonplayers}", label))
    named += [(seat, None) for seat in seats]
    known = {id: home for id, label in named if race and label and (home := _seen_home(race, label))}
    homes = [*known.values(), *([race.home] if race else [])]
    for id, name in named:
        if id not in known:
            known[id] = _likely_home(view, name, homes, random)
            homes.append(known[id])
    return [Rival(id, label, known[id]) for id, label in named]


def _seen_home(race: Race, label: Label) -> Square | None:
    taken = (at for at, it in race.populations.items() if it.type == "homeworld" and it.taken_from == label)
    seen = (at for at, it in race.foreign.items() if (it.race, it.type) == (label, "homeworld") and at not in race.lost)
    return next(taken, None) or next(seen, None)


def _likely_home(view: View, label: Label | None, homes: list[Square], random: Random) -> Square:
    """QT-1: clear of the other homes, where the viewer has not looked, and near what it has seen of that race."""
    galaxy, race = galaxy_of(view.options), view.race
    taken, charted, signs = {*homes, *presence(race)}, set(), []
    if race:
        taken |= {*race.foreign, *race.holes, *(at for at, chart in race.charts.items() if chart.black_hole)}
        charted = set(race.charts)
        signs = [at for at, it in race.foreign.items() if it.race == label]
        signs = signs[:4] or [at for at, it in race.sightings.items() if label in it.ships][:4]
    free = [square for square in galaxy.squares if square not in taken]
    free = [square for square in free if square not in charted] or free or list(galaxy.squares)

    def misfit(square: Square) -> tuple[int, int]:
        crowding = max((view.options.home_gap + 1 - galaxy.distance(square, home) for home in homes), default=0)
        return max(0, crowding), sum(galaxy.distance(square, sign) for sign in signs)

    sites = random.sample(free, min(len(free), SITES_TRIED))
    return next((square for square in sites if misfit(square) == (0, 0)), None) or min(sites, key=misfit)
