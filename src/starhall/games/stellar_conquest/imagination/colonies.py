"""Rivals' colonies: those that must be there, then those last seen or heard of, then others at stars they know."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from starhall.engine import Seat
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.imagination.cards import appeal
from starhall.games.stellar_conquest.imagination.economy import Economy
from starhall.games.stellar_conquest.rules.conquest import Scuttling
from starhall.games.stellar_conquest.rules.posts import RANGE
from starhall.games.stellar_conquest.state import BASES, PRODUCTION_EVERY, Colony, PlanetId, SeenColony, Tally, summed
from starhall.games.stellar_conquest.view import View

TURNS_A_COLONY = 7  # After the first, which is founded as soon as there is a planet worth it.
WORTH_SETTLING = 8  # In appeal.
RECENT = 6  # Turns for which a visit rules out a colony that it did not show.


def reach(view: View) -> int:
    """How far from its posts a rival may be. Without posts, range runs from unseen colonies, which spread with time."""
    return RANGE if view.options.posts else RANGE + view.turn // PRODUCTION_EVERY


def _defended(view: View) -> dict[int, tuple[Seat, Tally]]:
    """The owner and the bases of each colony under attack, by its place in the battle."""
    bases = [unit for unit in view.battle.units if unit.type in BASES] if view.battle else []
    return {
        unit.colony: (unit.seat, summed((it.type, 1) for it in bases if it.colony == unit.colony)) for unit in bases
    }


def certain(view: View) -> Counter[tuple[Seat, Hex]]:
    """How many free colonies each rival must have at each star, going by its posts and by any attack on its bases."""
    counts = Counter((seat, star) for seat, footprint in view.footprints.items() for star in footprint.posts)
    counts |= Counter((seat, view.fight.star) for seat, _ in _defended(view).values())
    counts |= Counter((step.seat, view.fight.star) for step in view.agenda if isinstance(step, Scuttling))
    return Counter({place: count for place, count in counts.items() if place[0] != view.seat})


class Settlement:
    def __init__(self, view: View, cards: Mapping[Hex, int], economies: Mapping[Seat, Economy], random: Random) -> None:
        self.view, self.cards, self.random = view, cards, random
        self.planets = {star: view.components.planets(star, card) for star, card in cards.items()}
        self.held: dict[PlanetId, tuple[Seat, Colony]] = {}  # With its controller. The viewer's own are among them.
        self.seen: dict[PlanetId, SeenColony] = {}
        self.counted: set[PlanetId] = set()  # Those whose bases are known.
        if me := view.empire:
            self.held = {planet: (me.seat, colony) for planet, colony in me.colonies.items()}
            self.held |= {
                planet: (lost.conqueror, Colony(lost.planet, me.seat, 0, idle=self._idle(lost.turn)))
                for planet, lost in me.lost_colonies.items()
            }
            self.seen = {planet: it for survey in me.surveys.values() for planet, it in survey.colonies.items()}
        self.attacked = self._place_attacked()
        for (seat, star), count in certain(view).items():
            for _ in range(count - len(self.free_colonies(seat, star))):
                self._found(self._site(seat, star), seat)
        self._place_sighted()
        for seat in economies:
            self._place_unheard_of(seat)
        for seat in view.seats:
            self._populate(seat, economies.get(seat) or Economy.drawn(view, random))

    def controlled_by(self, seat: Seat) -> dict[PlanetId, Colony]:
        return {planet: colony for planet, (controller, colony) in self.held.items() if controller == seat}

    def free_colonies(self, seat: Seat, star: Hex) -> list[PlanetId]:
        held = (self.held[planet.id] for planet in self.planets[star] if planet.id in self.held)
        return [colony.planet.id for controller, colony in held if controller == colony.people == seat]

    def alter(self, planet: PlanetId, **changes: Any) -> None:
        controller, colony = self.held[planet]
        self.held[planet] = (controller, replace(colony, **changes))

    def _idle(self, conquered_on: int) -> bool:
        """SC-31: no production has followed yet."""
        return (conquered_on - 1) // PRODUCTION_EVERY == (self.view.turn - 1) // PRODUCTION_EVERY

    def _vacant(self, star: Hex) -> list[Planet]:
        return [planet for planet in self.planets[star] if planet.id not in self.held]

    def _site(self, seat: Seat, star: Hex) -> Planet:
        """Where its people were seen or, failing that, the best planet on which no others were."""

        def rank(planet: Planet) -> tuple[int, float]:
            seen = self.seen.get(planet.id)
            return (0 if seen is None else 1 if seen.people == seat else -1), appeal(planet)

        return max(self._vacant(star), key=rank)

    def _found(self, planet: Planet, people: Seat, controller: Seat | None = None) -> None:
        """A conqueror who has left, or whose warships would be besieging the viewer, has lost the colony."""
        view, me, star = self.view, self.view.empire, planet.star
        at_peace = me and star in me.home_stars and star not in me.besieged
        fighting = view.battle and view.battle.star == star
        guarded = controller and star in view.footprints[controller].stacks and (fighting or not at_peace)
        controller = controller if controller and guarded and controller != view.seat else people
        colony, seen = Colony(planet, people, 0), self.seen.get(planet.id)
        if seen and seen.controller == controller == people:
            colony = replace(colony, planet_shield=int(seen.shield), **(seen.bases or {}))
            if seen.bases is not None:
                self.counted.add(planet.id)
        self.held[planet.id] = (controller, colony)

    def _place_attacked(self) -> tuple[PlanetId, ...]:
        """Returns the planets of the battle. One whose bases are gone is no longer needed, and may stay blank."""
        if (battle := self.view.battle) is None:
            return ()
        planets = list(battle.planets)
        named = {planet.id: planet for planet in self.planets.get(battle.star, ())}
        for step in self.view.agenda:
            if isinstance(step, Scuttling) and step.planet and step.planet not in self.held:
                self._found(named[step.planet], step.seat)
        for place, (seat, bases) in _defended(self.view).items():
            if seat != self.view.seat:
                site = named[planets[place]] if planets[place] else self._site(seat, battle.star)
                planets[place] = site.id
                self.held[site.id] = (seat, replace(Colony(site, seat, 0), **bases))
                self.counted.add(site.id)
        return tuple(planets)

    def _place_sighted(self) -> None:
        view = self.view
        conquerors = {(report.hex, report.seat): report.conqueror for report in view.notes.colonies}
        for planet in (planet for planets in self.planets.values() for planet in planets):
            if (seen := self.seen.get(planet.id)) and planet.id not in self.held and seen.people != view.seat:
                self._found(planet, seen.people, conquerors.get((planet.star, seen.people)) or seen.controller)
        for report in (report for report in view.notes.colonies if report.seat != view.seat):
            present = any(it.people == report.seat and it.planet.star == report.hex for _, it in self.held.values())
            if not present and self._vacant(report.hex):
                self._found(self._site(report.seat, report.hex), report.seat, report.conqueror)
            free = self.free_colonies(report.seat, report.hex)
            if report.bases is not None and free and self.counted.isdisjoint(free):
                self.alter(free[0], **report.bases)
                self.counted.add(free[0])

    def _place_unheard_of(self, seat: Seat) -> None:
        view, me, footprint = self.view, self.view.empire, self.view.footprints[seat]
        watched = {star for star, it in me.surveys.items() if view.turn - it.visited < RECENT} if me else set()
        others = {colony.planet.star for controller, colony in self.held.values() if controller != seat}
        others |= {hex for rival, it in view.footprints.items() if rival != seat for hex in it.stacks}
        ruled_out, away = watched | others, view.board.post_distances(footprint.entry, footprint.posts)
        stars = (star for star in footprint.explored if star not in ruled_out and away[star] <= reach(view))
        sites = [planet for star in stars for planet in self._vacant(star) if appeal(planet) >= WORTH_SETTLING]
        sites.sort(key=lambda planet: self.random.expovariate(appeal(planet) / (1 + away[planet.star])))
        expected = 1 + int(view.turn / TURNS_A_COLONY * self.random.uniform(0.5, 1.2))
        for planet in sites[: max(0, expected - sum(colony.people == seat for _, colony in self.held.values()))]:
            self._found(planet, seat)

    def _populate(self, seat: Seat, economy: Economy) -> None:
        """A people is shared among its colonies by their appeal."""
        theirs = [colony for _, colony in self.held.values() if colony.people == seat]
        total = sum(appeal(colony.planet) for colony in theirs)
        for colony in (colony for colony in theirs if not colony.population):
            share = economy.people * appeal(colony.planet) / total * self.random.uniform(0.7, 1.05)
            self.alter(colony.planet.id, population=max(1, min(colony.planet.capacity, int(share))))
