"""The staff of `hard`, with what its jobs share: who the rivals are, and where the front is."""

from collections import Counter
from functools import cached_property

from msgspec.structs import replace

from starhall.engine.drafts import MOST_LINES
from starhall.games.quantum import orders
from starhall.games.quantum.bot import temperament
from starhall.games.quantum.bot.hard.strategy import Strategy
from starhall.games.quantum.bot.staff import Staff
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import navigation
from starhall.games.quantum.state import Label

SCOUTING = 68  # Frigates.
REMEMBERED = 6  # Years, for a sighting at an enemy's world.
ARMY_LEAD = 2  # Years before it may start a war in which it arms for it.
EMPIRE = 4  # Known worlds. A non-player seldom has so many early on, and never agrees a border.


class Council(Staff):
    def __init__(self, desk: Desk, strategy: Strategy) -> None:
        super().__init__(desk, replace(temperament.ADVISER, salt=strategy.salt))
        self.strategy = strategy
        self.last_end = desk.options.possible_ends[1]
        self.clearing: set[Square] = set()  # The enemy worlds that warships have been sent to.
        self.war_chest = 0  # What growth must leave for arms.
        self.saving = 0  # What is set aside for next year's colonies.

    @property
    def room(self) -> int:
        """The lines that the sheet can still take."""
        return MOST_LINES - len(self.lines)

    def order(self, line: orders.Line, keeping: int = 0) -> bool:
        return self.room > 0 and super().order(line, keeping)

    def is_past(self, share: float, years_ahead: int = 0) -> bool:
        return self.year + years_ahead >= share * self.first_end

    @property
    def planning_war(self) -> bool:
        return self.is_past(self.strategy.first_strike, ARMY_LEAD)

    @cached_property
    def worlds_known(self) -> Counter[Label]:
        return Counter(foreign.race for foreign in self.race.foreign.values())

    @cached_property
    def rivals(self) -> list[Label]:
        """The races that look like players, largest first."""
        known = self.worlds_known
        likely = (label for label, it in self.race.contacts.items() if known[label] >= (1 if it.border else EMPIRE))
        return sorted(likely, key=lambda label: -known[label])

    @property
    def foes(self) -> list[Label]:
        """The enemies with a world in its reach, or who have come to one of its own."""
        return [label for label in self.enemies if label in self._neighbours]

    @cached_property
    def _neighbours(self) -> set[Label]:
        race = self.race
        beset = [at for at, it in race.populations.items() if (it.blockaded or it.contested) and at in race.sightings]
        come = {label for at in beset for label in race.sightings[at].ships}
        return come | {it.race for at, it in race.foreign.items() if at in self.in_reach}

    @cached_property
    def picketing(self) -> set[Label]:
        """The races that guard their colonies, by the ships seen there or by more frigates than scouting needs."""
        race = self.race
        colonies = ((at, it.race) for at, it in race.foreign.items() if it.type == "colony" and at in race.sightings)
        seen = Counter(label for at, label in colonies if label in race.sightings[at].ships)
        reports = (it for it in race.intelligence if it.topic == "military")
        counted = {it.race for it in reports if int(dict(it.facts).get("FF", 0)) > SCOUTING}
        return counted | {label for label, count in seen.items() if count >= max(2, self.worlds_known[label] // 12)}

    def guards(self, at: Square) -> int:
        """The ships that it expects at an enemy's world."""
        foreign = self.race.foreign[at]
        if seen := self.hostile_ships(at, years=REMEMBERED):
            return seen
        return int(foreign.type != "dome" and foreign.race in self.picketing and not self.watched(at))

    def watched(self, at: Square) -> bool:
        """Whether its news of a foreign world is fresh."""
        return navigation.year_of(self.race.foreign[at].date) >= self.year - 1 or at in self.race.armies

    @cached_property
    def to_front(self) -> dict[Square, int]:
        """How far each square is from a world of an enemy, or failing that of any race but an ally."""
        race = self.race
        strangers = [
            it for it in self.worlds_known if it not in race.contacts or race.contacts[it].relation != "alliance"
        ]
        feared = self.foes or ([self.prey] if self.prey else strangers)
        return self.galaxy.distances([at for at, it in race.foreign.items() if it.race in feared] or [race.home])
