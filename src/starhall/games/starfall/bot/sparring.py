"""Opponents with one idea each. In all else they play as `normal` does."""

from collections.abc import Iterator

from msgspec.structs import replace

from starhall.engine import Action
from starhall.games.starfall.bot import defence, economy, moving, temperament, war
from starhall.games.starfall.bot.odds import WARSHIPS
from starhall.games.starfall.bot.player import Player
from starhall.games.starfall.bot.staff import Errand, Staff
from starhall.games.starfall.mapboard import Hex, around, distance
from starhall.games.starfall.rules.construction import Purchase
from starhall.games.starfall.view import View

NEVER = 999
ARMING = 4  # The turns whose income a rush spends on warships.
WAR_PARTY = 10  # The Military ships of a rush, and of a grab.
AMBUSH = 4  # Hexes from its prey: out of a defender's reach, and two moves at most from the attack.


def rush(seed: int | None) -> Player:
    """Its first income buys warships, and all of them make for the nearest rival, however far."""
    return _Rush(replace(temperament.normal(seed), margin=1, reach=12))


def turtle(seed: int | None) -> Player:
    """It walls in each system before it settles the next, and its warships fight only at home."""
    return _Turtle(replace(temperament.normal(seed), first_strike=NEVER, reach=3, vigilance=9, warships=6))


def greed(seed: int | None) -> Player:
    """Explorers and settlers. It buys no arms but with points that nothing else could use."""
    normal = temperament.normal(seed)
    return _Greed(replace(normal, explorers=5, settlers=25, pi_settlers=20, projects=9, first_strike=NEVER))


def grab(seed: int | None) -> Player:
    """It keeps the peace while a fleet gathers at a rival's door, and strikes when the game is about to end."""
    return _Grab(replace(temperament.normal(seed), margin=1, first_strike=NEVER))


class _Rush(Player):
    def purchases(self, staff: Staff) -> Iterator[Action]:
        if staff.view.turn <= ARMING and not Purchase.barred(staff.view):
            yield from economy.order(staff, "military", WAR_PARTY)
        yield from economy.orders(staff)


def _wall(staff: Staff, system: Hex) -> int:
    """6 is the least that Table 511 gives a likely hit."""
    return max(defence.needed(staff, system), min(6, 1 + staff.view.turn // 2))


class _Turtle(Player):
    def purchases(self, staff: Staff) -> Iterator[Action]:
        if not Purchase.barred(staff.view):
            yield from economy.fortify(staff, _wall)
        yield from economy.orders(staff)


class _Greed(Player):
    def purchases(self, staff: Staff) -> Iterator[Action]:
        if not Purchase.barred(staff.view):
            yield from economy.pi_settlers(staff)
            if staff.view.scenario.searching:
                yield from economy.order(staff, "explorer", 2)
                yield from economy.order(staff, "development", economy.SETTLERS_IN_HAND)
                yield from economy.order(staff, "explorer", staff.temperament.explorers)
            yield from economy.order(staff, "development", staff.temperament.settlers)
        yield from economy.orders(staff)


def _rivals_systems(view: View) -> dict[Hex, str]:
    return {hex: it.holder for hex, it in view.features.items() if it.holder and it.holder != view.seat}


def _lie_in_wait(staff: Staff) -> Iterator[Errand]:
    view, prey = staff.view, _rivals_systems(staff.view)
    if staff.temperament.first_strike < NEVER or not prey or 4 * view.turn < view.scenario.turns:
        yield from war.errands(staff)
        return
    parties = staff.parties(WARSHIPS)
    main = max(parties, key=lambda party: party.size)
    nearest = min(prey, key=lambda hex: staff.length(main, hex))
    empty = (hex for hex in around(nearest, AMBUSH) if hex not in view.features)
    lair = staff.nearest(main, (hex for hex in empty if distance(hex, nearest) == AMBUSH)) or main.hex
    yield from (Errand(party, lair) for party in parties)


class _Grab(Player):
    jobs = tuple((types, _lie_in_wait if job is war.errands else job) for types, job in moving.JOBS)

    def staff(self, view: View) -> Staff:
        """SF-60: the end is also near when a rival holds nearly enough systems to win."""
        holders, goal = list(_rivals_systems(view).values()), view.scenario.developed_to_win or NEVER
        ending = view.scenario.turns - view.turn <= 2 or max(map(holders.count, holders), default=0) >= goal - 2
        return Staff(view, replace(self.temperament, first_strike=1) if ending else self.temperament)

    def purchases(self, staff: Staff) -> Iterator[Action]:
        if staff.view.turn % 3 == 0 and not Purchase.barred(staff.view):
            yield from economy.order(staff, "military", WAR_PARTY)
        yield from economy.orders(staff)
