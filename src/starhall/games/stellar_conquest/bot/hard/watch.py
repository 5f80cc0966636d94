"""What each rival stack may hold, and where it may strike."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from math import ceil

from starhall.engine import Seat
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.hard.forecast import NONE, Force, force_of, plus, scaled
from starhall.games.stellar_conquest.bot.hard.outlook import Outlook
from starhall.games.stellar_conquest.bot.intelligence import EARLIEST_UNLIMITED_RANGE, Intelligence
from starhall.games.stellar_conquest.rules.posts import RANGE
from starhall.games.stellar_conquest.state import LAST_TURN

Guess = list[tuple[float, Force]]  # Forces, each with its chance.

EARLIEST_DEATH_STARS = 24  # The production.
LIKELIEST = 4  # How many forces a guess keeps.
SURE = 0.9  # The most that the chances of raids on one star come to.


def _merged(guess: Iterable[tuple[float, Force]]) -> Guess:
    chances: dict[Force, float] = defaultdict(float)
    for chance, force in guess:
        chances[force] += chance
    return [(chance, force) for force, chance in chances.items() if chance > 0]


class Watch(Intelligence):
    def __init__(self, outlook: Outlook) -> None:
        super().__init__(outlook)
        self.outlook, self.weights, self.turn = outlook, outlook.weights, outlook.view.turn
        # Turns for which to look ahead. Nothing more can be built until the next production.
        self.horizon = 4 if self.view.phase == "production" else min(2, LAST_TURN + 1 - self.turn)
        self._raids: dict[Hex, Guess] = {}

    def heavy(self, seat: Seat) -> float:
        """The chance that a squadron of his has death stars."""
        if any(seen.seat == seat and "death_star" in seen.ships for seen in self.view.notes.fleets):
            return 0.7
        return min(0.5, max(0, self.outlook.departure - EARLIEST_DEATH_STARS) / 20)

    def _squadron(self, seat: Seat, size: float) -> Guess:
        heavy, corvettes = self.heavy(seat), ceil(size * (1 + self.turn / 24))
        death_stars = max(1, round(size * (self.turn - 20) / 20))
        light: Guess = [(0.6 * (1 - heavy), (ceil(corvettes / 2), 0, 0)), (0.4 * (1 - heavy), (corvettes + 1, 0, 0))]
        return _merged([*light, (0.65 * heavy, (0, 0, death_stars)), (0.35 * heavy, (0, 0, death_stars + 1))])

    @cached_property
    def guesses(self) -> Mapping[tuple[Seat, Hex], Guess]:
        return {(seat, hex): self._contents(seat, hex) for seat, rival in self.rivals.items() for hex in rival.stacks}

    def _contents(self, seat: Seat, hex: Hex) -> Guess:
        rival, shipyard = self.rivals[seat], hex in self.rival_stars
        if seen := self._last_seen(seat, hex):
            force = force_of(seen.ships)
            parts = sum(path[0] == seen.hex for path in rival.paths) + (seen.hex in rival.stacks)
            guess = [(1.0, force)]
            if parts > 1 and seen.turn < self.turn:  # It has split since.
                guess = [(0.7, scaled(force, 1 / parts)), (0.3, force)]
            if shipyard and self._productions_since(seen.turn):
                built = [(0.5, NONE), *((chance / 2, it) for chance, it in self._squadron(seat, 1))]
                guess = [(chance, plus(guess[0][1], it)) for chance, it in built]
            return _merged(guess)
        if not shipyard and not self._in_range_of(seat, hex):
            return [(1, NONE)]
        at_rest = hex in self.board.stars and not any(path[-1] == hex for path in rival.paths)
        armed = 1 if hex in self.me.besieged else 0.8 if at_rest else self.weights.suspicion
        squadron = self._squadron(seat, 1.5 if at_rest and shipyard else 1)
        return _merged([(1 - armed, NONE), *((armed * chance, force) for chance, force in squadron)])

    def _in_range_of(self, seat: Seat, hex: Hex, slack: int = 0) -> bool:
        rival = self.rivals[seat]
        if self.turn >= EARLIEST_UNLIMITED_RANGE:
            return True
        if not self.view.options.posts:  # Its colonies are hidden, and spread about a hex a turn.
            return self.board.distance(rival.entry, hex) <= RANGE + self.turn + slack
        return self.board.post_distances(rival.entry, rival.posts)[hex] <= RANGE + slack

    def ships_at(self, star: Hex) -> Guess:
        guess: Guess = [(1, NONE)]
        for seat in self.rivals:
            if there := self.guesses.get((seat, star)):
                guess = _merged((p * q, plus(one, other)) for p, one in guess for q, other in there)
        return guess

    def _matters(self, seat: Seat) -> float:
        """What a rival's raid counts for. What he takes before this seat's last move can be taken back."""
        seats = self.view.seats
        if self.outlook.left or seats.index(seat) > seats.index(self.me.seat):
            return 1
        return 0 if self.turn == LAST_TURN else 0.5

    @cached_property
    def _approaching(self) -> Mapping[Hex, Guess]:
        raids: dict[Hex, Guess] = defaultdict(list)
        for (seat, hex), guess in self.guesses.items():
            if (armed := [it for it in guess if it[1] != NONE]) and (matters := self._matters(seat)):
                for star, coming in self._destinations(seat, hex):
                    raids[star] += [(matters * coming * chance, force) for chance, force in armed]
        return raids

    def _destinations(self, seat: Seat, hex: Hex) -> Iterator[tuple[Hex, float]]:
        """The stars that a stack may come to soon, each with its chance."""
        paths, away = self.rivals[seat].paths, self.board.distances(hex)
        speed = max([3, *(len(path) - 1 for path in paths)])
        stars = [star for star in self.board.stars if 0 < away[star] <= speed * (self.horizon + 1)]
        path = next((path for path in paths if path[-1] == hex), None)
        if hex in self.board.stars or not path:
            for star in stars:
                if (turns := ceil(away[star] / speed)) <= self.horizon and self._in_range_of(seat, star):
                    yield star, self.weights.raids / turns
            return
        before = self.board.distances(path[0])  # A ship between stars keeps to a direct route (3.7.2).
        lures = {
            star: (3 if star in self.outlook.held_stars else 1) / (2 + away[star]) ** 2
            for star in stars
            if before[star] - away[star] >= max(1, before[hex] - 1)
        }
        total = sum(lures.values())
        yield from ((star, lure / total) for star, lure in lures.items() if away[star] <= speed * self.horizon)

    def _lure(self, star: Hex) -> float:
        """Rivals come looking for the star that holds most of an empire."""
        people = [(it.planet.star, it.population) for it in self.me.colonies.values()]
        here = sum(millions for at, millions in people if at == star)
        return self.weights.capital if 2 * here > sum(millions for _, millions in people) else 1

    def raids_on(self, star: Hex) -> Guess:
        """The forces that may attack it soon: those in sight, and others that may be."""
        if star not in self._raids:
            raids = list(self._approaching.get(star, ()))
            for seat, rival in self.rivals.items():
                near = 1 if self._in_range_of(seat, star) else 0.4 if self._in_range_of(seat, star, RANGE) else 0
                near *= min(1, 14 / min(self.board.distance(star, it) + 1 for it in (rival.entry, *rival.posts)))
                known = 1 if star in rival.explored or star in self.me.posts else 0.5
                chance = self.weights.surprise * self.horizon * near * known * self._lure(star) * self._matters(seat)
                raids += [(chance * share, force) for share, force in self._squadron(seat, 1.5)]
            raids = _merged(raids)
            total = sum(chance for chance, _ in raids)
            kept = sorted(raids, key=lambda raid: -raid[0] * (raid[1][0] + 2.5 * raid[1][1] + 5 * raid[1][2]) ** 0.5)[
                :LIKELIEST
            ]
            scale = total and min(SURE, total) / sum(chance for chance, _ in kept)
            self._raids[star] = [(chance * scale, force) for chance, force in kept]
        return self._raids[star]
