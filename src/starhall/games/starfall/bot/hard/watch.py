"""What `hard` takes a rival's markers to be, and the chance that they take a system before it can build again."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import ceil
from typing import NamedTuple

from starhall.games.starfall.bot.intelligence import ENEMY_FLEET, Intelligence
from starhall.games.starfall.bot.odds import Force, force_of
from starhall.games.starfall.components import ResultsTable
from starhall.games.starfall.mapboard import Hex, distance, quadrant_of
from starhall.games.starfall.state import Side, holder_of, kind_at
from starhall.games.starfall.view import View, uses_enemy_fleets

FIRST_FLEET, FIRST_REINFORCEMENT, GROWTH = 4, 8, 0.4  # Military ships, a turn, and ships a turn.
ABROAD = 6  # Hexes from its owner's systems, beyond which a stack is seldom anything but warships.
# How likely a stack is to be the warships, by where it stands.
AT_WORK, AT_HOME, UNDER_WAY, RAIDING = 0.4, 1.2, 1, 6
FLEETS, SUREST = 1.3, 0.9  # The stacks that his warships make, and the best chance that any one is among them.
LIKELY = 0.4  # From this chance, an attacker reckons with warships.
CREW, SCOUT = Force(7, 4), Force(1, 5)  # What else it would be: at a system, and anywhere else.
FROM_THE_EXIT = 2  # Hexes that a fall is taken to leave between a fleet and its prey.


class Contact(NamedTuple):
    side: Side
    hex: Hex
    chance: float  # That it is `warships`.
    warships: Force
    otherwise: Force

    @property
    def likely(self) -> Force:
        """Not the mean, which would give a crew's numbers the fire of warships."""
        return self.warships if self.chance >= LIKELY else self.otherwise


class Watch(Intelligence):
    """For a race, in which a rival has few warships and most of his markers are Explorers and crews."""

    @cached_property
    def contacts(self) -> list[Contact]:
        view = self.view
        contacts = [it for seat in view.footprints if seat != view.seat for it in self._contacts_of(seat)]
        enemies = ((name, fleet.hex, self.enemy_fleet(name)) for name, fleet in view.enemy_fleets.items())
        return contacts + [Contact(name, hex, 1, force, force) for name, hex, force in enemies]

    def _contacts_of(self, seat: Side) -> Iterator[Contact]:
        view, stacks = self.view, self.view.footprints[seat].stacks
        ships = round(FIRST_FLEET + GROWTH * max(0, view.turn - FIRST_REINFORCEMENT))
        fleet = force_of(view.components, {"military": ships})
        systems = [hex for hex, feature in view.features.items() if feature.holder == seat]

        def odds(hex: Hex) -> float:
            if hex in view.held or all(distance(hex, it) > ABROAD for it in systems):
                return RAIDING
            if holder_of(view.features, hex) == seat:
                return AT_HOME if view.features[hex].founded else AT_WORK
            return AT_WORK if kind_at(view.features, hex) in ("system", "cloud") else UNDER_WAY

        weights = {hex: odds(hex) for hex, stack in stacks.items() if stack.markers}
        for hex, stack in stacks.items():
            loose, seen = force_of(view.components, stack.loose), self._seen(seat, stack.markers)
            if seen or not stack.markers:
                known = loose.plus(seen or Force())
                yield Contact(seat, hex, 1, known, known)
            else:
                chance = min(SUREST, FLEETS * weights[hex] / sum(weights.values()))
                otherwise = CREW if kind_at(view.features, hex) == "system" else SCOUT
                yield Contact(seat, hex, chance, fleet.plus(loose), otherwise.plus(loose))

    @cached_property
    def players(self) -> dict[Hex, Force]:
        forces: dict[Hex, Force] = {}
        for contact in self.contacts:
            if contact.side in self.view.footprints:
                forces[contact.hex] = forces.get(contact.hex, Force()).plus(contact.likely)
        return forces

    def strikes(self, contact: Contact, hex: Hex) -> dict[int, float]:
        """How often it could attack there before the seat's next turn, with the chance of each number above 0."""
        view = self.view
        doors = (distance(contact.hex, door) + FROM_THE_EXIT for door in self._doors.get(quadrant_of(hex), ()))
        away = min([distance(contact.hex, hex), *doors])
        approach = max(0, ceil(away / view.components.ships["military"].move) - 1)
        return {moves - approach: chance for moves, chance in _moves(view, contact.side).items() if moves > approach}

    def peril(self, system: Hex, defense: int) -> float:
        """The chance that it falls with that defense, if all that can reach it make for it."""
        safe, table = 1.0, self.view.components.combat
        for contact, strikes in self._within_reach(system):
            kinds = ((contact.chance, contact.warships), (1 - contact.chance, contact.otherwise))
            safe *= 1 - sum(
                likely * chance * _at_least(table, ceil(force.cf), attacks, defense)
                for likely, force in kinds
                for attacks, chance in strikes.items()
                if force.cf
            )
        return 1 - safe

    def ambush(self, defense: int) -> float:
        """302: the chance that it falls to the first attack of an Enemy Fleet that has yet to appear."""
        view = self.view
        if not uses_enemy_fleets(view.options, view.components, view.seats):
            return 0
        strength = view.components.combat_factor({"military": ENEMY_FLEET})
        return _at_least(view.components.combat, strength, 1, defense)

    def exposure(self, hex: Hex) -> float:
        """The chance that warships could fall on ships there before the seat's next turn."""
        armed = (it.chance * sum(strikes.values()) for it, strikes in self._within_reach(hex) if it.warships.cf >= 10)
        return min(1, sum(armed))

    def _within_reach(self, hex: Hex) -> list[tuple[Contact, dict[int, float]]]:
        if hex not in self._reaching:
            self._reaching[hex] = [(it, strikes) for it in self.contacts if (strikes := self.strikes(it, hex))]
        return self._reaching[hex]

    @cached_property
    def _reaching(self) -> dict[Hex, list[tuple[Contact, dict[int, float]]]]:
        return {}


def _moves(view: View, side: Side) -> dict[int, float]:
    """SF-2: one who has yet to move in this Game Turn may move twice running, and one who has may not move at all."""
    more = view.turn < view.scenario.turns
    if side not in view.order:  # Enemy Fleets move first in every turn.
        return {int(more): 1}
    assert view.seat is not None
    waiting = int(view.order.index(side) > view.order.index(view.seat))
    return {waiting: 0.5, waiting + 1: 0.5} if more else {waiting: 1}


@lru_cache(maxsize=4096)
def _at_least(table: ResultsTable, strength: int, attacks: int, hits: int) -> float:
    """The chance of so many hits in so many attacks. SF-35: against no defense, one attack is enough."""
    if hits <= 0 or not attacks:
        return float(hits <= 0)
    rolls = table.chances(strength).items()
    return sum(chance * _at_least(table, strength, attacks - 1, hits - result) for result, chance in rolls)
