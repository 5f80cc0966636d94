"""Rivals' empires. None has given its ships a destination, so by default they stay where they are seen."""

from collections.abc import Iterator, Mapping
from random import Random

from msgspec.structs import replace

from starhall.engine import Seat
from starhall.games.stellar_conquest.imagination import ships, steps
from starhall.games.stellar_conquest.imagination.colonies import Settlement
from starhall.games.stellar_conquest.imagination.economy import Economy, technologies
from starhall.games.stellar_conquest.rules.control import factory_limit
from starhall.games.stellar_conquest.state import (
    BASES,
    ColonyReport,
    Empire,
    Group,
    LostColony,
    Notes,
    SeenColony,
    Survey,
    World,
)
from starhall.games.stellar_conquest.view import View


def world(view: View, settled: Settlement, economies: Mapping[Seat, Economy], random: Random) -> World:
    known = {
        seat: technologies(view.components, _shown(view, seat, settled), economy.research, random)
        for seat, economy in economies.items()
    }
    for seat, economy in economies.items():
        _equip(view, seat, settled, economy, known[seat], random)
    empires = {
        seat: view.me if seat == view.seat else _empire(view, seat, settled, economies[seat], known[seat], random)
        for seat in view.seats
    }
    for seat in economies:
        others = [empire for other, empire in empires.items() if other != seat]
        besieged = (star for star in empires[seat].home_stars if any(it.armed_at(star) for it in others))
        empires[seat] = replace(empires[seat], besieged=tuple(besieged))
    limits = {
        planet: colony.owner_factory_limit or factory_limit(empires[colony.people].technologies)
        for planet, (controller, colony) in settled.held.items()
        if controller != colony.people
    }
    return World(
        empires,
        view.turn,
        view.phase,
        view.active,
        settled.cards,
        view.battle and replace(view.battle, planets=settled.attacked),
        _posts(view, None) if view.seat else view.notes,
        {planet: limit for planet, limit in limits.items() if limit},
    )


def _shown(view: View, seat: Seat, settled: Settlement) -> Iterator[str]:
    """The technologies that its flights, ships and colonies have given away."""
    components, footprint = view.components, view.footprints[seat]
    flown = max((len(path) - (view.turn > 1) for path in footprint.paths), default=0)
    if flown > Empire(seat, footprint.entry).speed:
        yield from [name for name, it in components.research.items() if it.speed >= flown][:1]
    items = [ship for seen in ships.sighted(view, seat) for ship in seen]
    items += view.battle.forces(seat) if view.battle else ()
    for colony in settled.controlled_by(seat).values():
        items += [*colony.bases, *["planet_shield"] * colony.planet_shield]
        if colony.planet.type == "barren" and colony.people == seat:
            yield "controlled_environment"
    for item in dict.fromkeys(items):
        yield from components.prices[item].needs.split()[:1]


def _equip(
    view: View, seat: Seat, settled: Settlement, economy: Economy, known: tuple[str, ...], random: Random
) -> None:
    """Factories, and bases at the colonies that nobody has been seen to attack."""
    colonies, prices = settled.controlled_by(seat), view.components.prices
    people = sum(colony.population for colony in colonies.values())
    base = next((base for base in reversed(BASES) if prices[base].allowed_by(known)), None)
    for planet, colony in colonies.items():
        each = economy.factories_a_million * random.uniform(0.6, 1) * min(2, factory_limit(known))
        settled.alter(planet, factories=int(colony.population * each))
        under_attack = view.battle and view.battle.against_bases and view.battle.star == colony.planet.star
        if base and colony.people == seat and planet not in settled.counted and not under_attack:
            settled.alter(planet, **{base: economy.bases * colony.population // people // prices[base].price})


def _empire(
    view: View, seat: Seat, settled: Settlement, economy: Economy, known: tuple[str, ...], random: Random
) -> Empire:
    footprint, colonies = view.footprints[seat], settled.controlled_by(seat)
    empire = Empire(seat, footprint.entry, paths=footprint.paths, colonies=colonies, posts=footprint.posts)
    speed = max([empire.speed, *(view.components.research[name].speed for name in known)])
    theirs = [(controller, colony) for controller, colony in settled.held.values() if colony.people == seat]
    aboard = max(0, economy.people - sum(colony.population for _, colony in theirs))
    fleet = ships.bought(view, known, economy.ships, aboard, random)
    spent = steps.spent(view, seat, speed)
    groups: list[Group] = []
    for hex, stack in ships.Deployment(view, seat, fleet, colonies, random).stacks.items():
        for ship, count in stack.items():
            group = Group(f"g{len(groups) + 1}", count, ship, hex, spent=spent.get(hex, 0))
            cet = "controlled_environment" in known
            groups.append(replace(group, people=seat, cet=cet) if ship == "transport" else group)
    return replace(
        empire,
        groups=tuple(groups),
        groups_made=len(groups),
        lost_colonies={it.planet.id: LostColony(it.planet, by, view.turn) for by, it in theirs if by != seat},
        technologies=known,
        speed=speed,
        surveys={star: _survey(view, seat, settled, star) for star in footprint.explored},
        notes=_posts(view, seat),
    )


def _survey(view: View, seat: Seat, settled: Settlement, star: str) -> Survey:
    """It knows the colonies where its ships are now, and nothing of those at the other stars that it has explored."""
    planets = settled.planets[star]
    if star not in view.footprints[seat].stacks:
        return Survey(settled.cards[star], planets, 0)
    held = (settled.held[planet.id] for planet in planets if planet.id in settled.held)
    seen = {it.planet.id: SeenColony(it.people, by, bool(it.planet_shield)) for by, it in held if by != seat}
    return Survey(settled.cards[star], planets, view.turn, seen)


def _posts(view: View, viewer: Seat | None) -> Notes:
    """What anyone can tell from the map."""
    others = ((seat, footprint) for seat, footprint in view.footprints.items() if seat != viewer)
    return Notes(colonies=tuple(ColonyReport(star, seat, view.turn) for seat, it in others for star in it.posts))
