"""Books kept from the events alone, which the conformance suite holds against the true state.

They use the components, but none of the code in `rules`, so that a slip there is not made twice.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import copy
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from starhall.engine import Event, Seat
from starhall.games.stellar_conquest import events
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.state import BASES, SHIP_TYPES, WARSHIPS, Empire, Game, Ledger, PlanetId, Tally

DEFENCES = (*BASES, "planet_shield")


class Entry(Struct, frozen=True):
    """One colony in the books."""

    planet: Planet
    people: Seat
    controller: Seat
    population: int
    factories: int = 0
    defences: Tally = {}  # As built. A barrage does not say which colony at the star lost a base.
    bombarded: bool = False
    idle: bool = False
    owners_factories: float = 0  # Per million, when it fell.


class Books:
    def __init__(self, game: Game) -> None:
        """The opening balance is the position as it stands, so books can also begin from an arranged one."""
        world, empires = game.world, game.world.empires.values()
        self.components = game.components
        self.ships: Counter[tuple[Seat, str]] = Counter()
        # By people, with losses not taken off: a loss does not say whose people were aboard.
        self.embarked = Counter(dict.fromkeys(game.seats, 0))
        self.colonies: dict[PlanetId, Entry] = {}
        self.landed_on: set[PlanetId] = set()  # This turn.
        self.invested = Counter({(it.seat, name): paid for it in empires for name, paid in it.research.items()})
        self.technologies = {empire.seat: frozenset(empire.technologies) for empire in empires}
        self.cards = dict(world.cards)
        self.explored = {(empire.seat, star) for empire in empires for star in empire.surveys}
        self.posts = {(empire.seat, star) for empire in empires for star in empire.posts}
        self.objections: list[str] = []  # To events that do not add up.
        for empire in empires:
            for group in empire.groups:
                self.ships[empire.seat, group.type] += group.count
                if group.people:
                    self.embarked[group.people] += group.count
            for it in empire.colonies.values():
                defences = {item: getattr(it, item) for item in DEFENCES}
                entry = Entry(it.planet, it.people, empire.seat, it.population, it.factories, defences, idle=it.idle)
                self._enter(replace(entry, owners_factories=world.owner_factory_limits.get(it.planet.id, 0)))

    def after(self, told: Sequence[Event]) -> Self:
        if not told:
            return self
        books = copy(self)
        vars(books).update({name: copy(value) for name, value in vars(self).items() if name != "components"})
        for event in told:
            books._book(event)
        return books

    def faults(self, game: Game) -> Iterator[str]:
        yield from self.objections
        world = game.world
        yield from _differences("Star cards", world.cards, self.cards)
        aboard: Counter[Seat | None] = Counter()
        for empire in world.empires.values():
            for group in empire.groups:
                aboard[group.people] += group.count
            yield from self._holdings(game, empire)
            yield from self._colonies(empire)
            yield from _guards(game, empire)
            yield from _posts(game, empire)
        for people, embarked in self.embarked.items():
            if aboard[people] > embarked:
                yield f"{aboard[people]} million of {people}'s people are in space, but only {embarked} embarked."

    # The events.

    def _book(self, event: Event) -> None:
        match event:
            case events.TurnBegan() | events.ProductionBegan():
                self.landed_on.clear()
            case events.PostPlaced():
                self.posts.add((event.seat, event.star))
            case events.PostLifted():
                self.posts.discard((event.seat, event.star))
            case events.Explored():
                self.explored.add((event.seat, event.star))
            case events.Discovered():
                self._draw(event.star, event.card)
            case events.LostExploring():
                self._lose(event.seat, event.ships)
            case events.Withdrew():
                self._lose(event.seat, event.lost)
            case events.Barrage():
                self._barrage(event)
            case events.TransportsReverted():
                self.ships[event.conqueror, "transport"] -= event.count
                self.ships[event.owner, "transport"] += event.count
            case events.Landed():
                self._land(event)
            case events.ColonyTaken():
                self._hand_over(event)
            case events.FactoriesDestroyed():
                entry = self.colonies[event.planet.id]
                self._enter(replace(entry, factories=entry.factories - event.factories))
            case events.PopulationDestroyed() | events.Overcrowded():
                entry = self.colonies[event.planet.id]
                self._enter(replace(entry, population=entry.population - event.millions))
            case events.ColonyEmptied():
                left = self.colonies.pop(event.planet.id).population
                self._expect(left == 0, f"{event.planet.id} was abandoned with {left} million people.")
            case events.Produced():
                self._produce(event)

    def _expect(self, holds: bool, objection: str) -> None:
        if not holds:
            self.objections.append(objection)

    def _enter(self, entry: Entry) -> None:
        self.colonies[entry.planet.id] = entry

    def _draw(self, star: Hex, card: int) -> None:
        deck = self.components.decks[self.components.board.stars[star].colour]
        self._expect(card in deck, f"Card {card} is not of {star}'s colour.")
        self._expect(star in self.cards or card not in self.cards.values(), f"Card {card} was drawn twice.")
        self._expect(self.cards.setdefault(star, card) == card, f"{star} has had two cards.")

    def _lose(self, seat: Seat, ships: Tally) -> None:
        self.ships.subtract({(seat, ship): count for ship, count in ships.items() if ship in SHIP_TYPES})

    def _barrage(self, barrage: events.Barrage) -> None:
        killed = Counter(shot.target_type for shot in barrage.shots if shot.outcome == "kill")
        lost = sum(map(Counter, barrage.losses.values()), Counter[str]())
        self._expect(killed == lost, f"A barrage killed {dict(killed)}, but the losses were {dict(lost)}.")
        for seat, losses in barrage.losses.items():
            self._lose(seat, losses)
            if any(base in losses for base in BASES):
                for entry in list(self.colonies.values()):
                    if (entry.planet.star, entry.controller) == (barrage.star, seat):
                        self._enter(replace(entry, bombarded=True))

    def _land(self, landed: events.Landed) -> None:
        """5.1.6: one colony to a planet, and 4.4.3: one people to a colony."""
        entry = self.colonies.get(landed.planet.id, Entry(landed.planet, landed.people, landed.seat, 0))
        theirs = (entry.people, entry.controller) == (landed.people, landed.seat)
        self._expect(theirs, f"{landed.seat} landed on another's colony at {landed.planet.id}.")
        self._enter(replace(entry, population=entry.population + landed.millions))
        self.ships[landed.seat, "transport"] -= landed.millions
        self.embarked[landed.people] -= landed.millions
        self.landed_on.add(landed.planet.id)

    def _hand_over(self, taken: events.ColonyTaken) -> None:
        entry = self.colonies[taken.planet.id]
        figures = (taken.people, taken.population, taken.factories)
        same = figures == (entry.people, entry.population, entry.factories)
        self._expect(same, f"{taken.planet.id} changed hands with other figures: {figures}.")
        if taken.seat == entry.people:
            self._enter(replace(entry, controller=taken.seat, idle=False, owners_factories=0))
            return
        if entry.controller == entry.people:  # SC-32.
            entry = replace(entry, owners_factories=_factories_a_million(self.technologies[entry.people]))
        self._enter(replace(entry, controller=taken.seat, idle=True, defences={}, bombarded=False))

    def _produce(self, produced: events.Produced) -> None:
        seat = produced.seat
        before, ships_before = self.technologies[seat], self.ships.copy()
        if produced.turn:
            due = sorted(planet for planet, entry in self.colonies.items() if entry.controller == seat)
            given = sorted(ledger.colony for ledger in produced.ledgers)
            self._expect(given == due, f"{seat} has ledgers for {given}, but holds {due}.")
        for ledger in produced.ledgers:
            output = self._work(self.colonies[ledger.colony], ledger) if produced.turn else 25  # 2.7.2.
            self._spend(seat, ledger, output)
        acquired = self.technologies[seat] - before
        self._expect(acquired == set(produced.acquired), f"{seat} paid for {sorted(acquired)}: {produced.acquired}.")
        for _, ship in self.ships - ships_before:  # SC-4. Reverting transports may pass the limit; new ones may not.
            self._expect(self.ships[seat, ship] <= self.components.counters[ship].limit, f"{seat} overbuilt {ship}s.")

    def _work(self, entry: Entry, ledger: Ledger) -> int:
        """6.2 to 6.4: growth, emigration and building. Returns the output."""
        free = entry.people == entry.controller
        growth = {"terran": entry.population // 5, "sub_terran": entry.population // 10}.get(entry.planet.type, 0)
        population = entry.population + (growth if free else 0)
        most_bonus = min(ledger.emigrants, growth + 3) // 3 if free else 0
        self._expect(ledger.bonus <= most_bonus, f"{ledger.colony} took a bonus of {ledger.bonus}, not {most_bonus}.")
        self._expect(ledger.emigrants <= population, f"{ledger.colony} shipped out more people than it had.")
        self.embarked[entry.people] += ledger.emigrants + ledger.bonus
        self._enter(
            replace(
                entry,
                population=population - ledger.emigrants,
                factories=entry.factories + ledger.built.get("factory", 0),
                defences={item: entry.defences.get(item, 0) + ledger.built.get(item, 0) for item in DEFENCES},
                idle=False,
            )
        )
        manned = population * max(_factories_a_million(self.technologies[entry.controller]), entry.owners_factories)
        output = population + int(min(entry.factories, manned))
        return 0 if entry.idle else output * (2 if entry.planet.mineral_rich else 1)

    def _spend(self, seat: Seat, ledger: Ledger, output: int) -> None:
        """Every point is spent on something, or lost. A price may fall part-way through a ledger (SC-39)."""
        bought = {**ledger.built, "transport": ledger.emigrants + ledger.bonus}
        dearest = self._cost(seat, bought)
        self._invest(seat, ledger.invested)
        paid = output - ledger.unspent - sum(ledger.invested.values())
        adds_up = ledger.output == output and ledger.unspent >= 0 and self._cost(seat, bought) <= paid <= dearest
        self._expect(adds_up, f"With an output of {output} IP, this does not add up: {ledger}.")
        for item, count in bought.items():
            self._expect(
                self.components.prices[item].allowed_by(self.technologies[seat]), f"{seat} cannot build {item}."
            )
            if item in SHIP_TYPES:
                self.ships[seat, item] += count

    def _cost(self, seat: Seat, bought: Tally) -> int:
        return sum(self.components.prices[item].cost(count, self.technologies[seat]) for item, count in bought.items())

    def _invest(self, seat: Seat, invested: Tally) -> None:
        """SC-44."""
        research = self.components.research
        for name, points in invested.items():
            self.invested[seat, name] += points
            owed = name not in self.technologies[seat] and self.invested[seat, name] <= research[name].price
            self._expect(owed, f"{seat} overpaid for {name}.")
        while paid_off := {
            name
            for name, technology in research.items()
            if name not in self.technologies[seat]
            and self.invested[seat, name] >= technology.price_with(self.technologies[seat])
        }:
            self.technologies[seat] |= paid_off

    # The state.

    def _holdings(self, game: Game, empire: Empire) -> Iterator[str]:
        seat = empire.seat
        ships = dict.fromkeys(SHIP_TYPES, 0)
        for group in empire.groups:
            ships[group.type] += group.count
            if group.count < 1 or (group.people is None) == (group.type == "transport"):
                yield f"{seat} has an impossible group: {group}."
        yield from _differences(f"{seat}'s ships", ships, {ship: self.ships[seat, ship] for ship in SHIP_TYPES})
        owned = self.technologies[seat]
        accounts = {name: paid for (payer, name), paid in self.invested.items() if payer == seat and name not in owned}
        yield from _differences(f"{seat}'s research", empire.research, accounts)
        for what, held, booked in (
            ("technologies", empire.technologies, owned),
            ("posts", empire.posts, [star for owner, star in self.posts if owner == seat]),
            ("explored stars", empire.surveys, [star for explorer, star in self.explored if explorer == seat]),
        ):
            yield from _differences(f"{seat}'s {what}", sorted(held), sorted(booked))
        if any(survey.card != game.world.cards.get(star) for star, survey in empire.surveys.items()):
            yield f"{seat} has recorded a card that is not its star's."

    def _colonies(self, empire: Empire) -> Iterator[str]:
        """Each entry has one controller, so a planet that two empires list is a fault."""
        entries = {planet: entry for planet, entry in self.colonies.items() if entry.controller == empire.seat}
        yield from _differences(
            f"{empire.seat}'s colonies",
            {planet: (it.people, it.population, it.factories) for planet, it in empire.colonies.items()},
            {planet: (it.people, it.population, it.factories) for planet, it in entries.items()},
        )
        for planet in entries.keys() & empire.colonies.keys():
            colony, entry = empire.colonies[planet], entries[planet]
            if colony.population < 1 or (colony.population > colony.planet.capacity and planet not in self.landed_on):
                yield f"{planet} holds {colony.population} million, with room for {colony.planet.capacity}."
            for item in DEFENCES:
                standing, built = getattr(colony, item), entry.defences.get(item, 0)
                if not (0 if entry.bombarded else built) <= standing <= built:
                    yield f"{planet} has {standing} of {item}, having built {built}."
                if standing and colony.people != empire.seat:
                    yield f"{planet} is conquered, yet has a {item}."


def _factories_a_million(technologies: Collection[str]) -> float:
    """SC-42."""
    if "robotic_industry" in technologies:
        return float("inf")
    return 2 if "improved_industry" in technologies else int("industrial_technology" in technologies)


def _guards(game: Game, empire: Empire) -> Iterator[str]:
    """4.4.6: the conquered have a warship with them, except between the tests of SC-30."""
    battle = game.world.battle
    moving = game.result is None and game.question.kind == "movement" and game.world.active == empire.seat
    if moving or (battle and empire.seat in battle.sides):
        return
    held = [colony.planet.star for colony in empire.colonies.values() if colony.people != empire.seat]
    held += [group.hex for group in empire.groups if group.people not in (None, empire.seat)]
    for hex in held:
        if not any(group.hex == hex and group.type in WARSHIPS for group in empire.groups):
            yield f"{empire.seat} holds a conquered people at {hex} without a warship."


def _posts(game: Game, empire: Empire) -> Iterator[str]:
    """3.6.5, SC-14 and SC-51."""
    if len(empire.posts) > (game.components.counters["command_post"].limit if game.options.posts else 0):
        yield f"{empire.seat} has too many posts."
    for star in empire.posts:
        if not any(colony.planet.star == star and colony.people == empire.seat for colony in empire.colonies.values()):
            yield f"{empire.seat} has a post at {star} without a free colony."


def _differences(what: str, held: Mapping[str, object] | list[str], booked: object) -> Iterator[str]:
    if held != booked:
        yield f"{what} are {held}, but the events give {booked}."


AUDIT = Books
