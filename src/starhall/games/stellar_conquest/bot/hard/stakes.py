"""What a force is worth at a star, in points: for what it takes, what it keeps, and the ships that it trades."""

from functools import cached_property
from typing import NamedTuple

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.hard.forecast import NONE, Force, force_of, gunnery, plus
from starhall.games.stellar_conquest.bot.hard.outlook import Outlook
from starhall.games.stellar_conquest.bot.hard.watch import Guess, Watch
from starhall.games.stellar_conquest.bot.odds import joined
from starhall.games.stellar_conquest.bot.staff import Staff
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.rules.accounts import working_factories
from starhall.games.stellar_conquest.rules.barrage import shots_each
from starhall.games.stellar_conquest.rules.scoring import POINTS
from starhall.games.stellar_conquest.state import LAST_TURN, Colony


class Stake(NamedTuple):
    own: float  # Its own people's colonies, which are lost only to an attack.
    guarded: float  # Its conquests, which are lost without a warship (4.4.6).
    prize: float  # What taking the star would add.
    news: float  # What getting there is worth, whatever follows.
    bases: Force
    rival_bases: Force
    rival_ships: Guess
    hostile: bool


class Stakes(Watch):
    def __init__(self, outlook: Outlook) -> None:
        super().__init__(outlook)
        view, weights = self.view, self.weights
        ships, bases = (shots_each(it, self.me.technologies, view.options) for it in ("corvette", "missile_base"))
        self.attacking, self.defending = (
            gunnery(view.components, ships, 1, 1),
            gunnery(view.components, 1, ships, bases),
        )
        self.ending = not outlook.left
        self.denial = 1 / len(self.rivals)  # What a rival's loss is worth beside its own gain.
        self.point = 1 if self.ending else weights.early_points * (0.3 + (self.turn / LAST_TURN) ** 2)
        self.ip = weights.ip * outlook.unit  # In points.
        self.ship_ip = weights.ip * (min(1, (LAST_TURN - self.turn) / 4) if self.ending else 1)
        self._later = sum(outlook.prices.ip[: outlook.left + 1]) * weights.ip  # Of 1 IP in each production to come.
        self._stakes: dict[Hex, Stake] = {}
        self._worth: dict[tuple[Hex, Force, bool], float] = {}

    def at(self, star: Hex) -> Stake:
        if star not in self._stakes:
            self._stakes[star] = self._stake(star)
        return self._stakes[star]

    def _stake(self, star: Hex) -> Stake:
        me, outlook = self.me, self.outlook
        held = [colony for colony in me.colonies.values() if colony.planet.star == star]
        own, guarded = (
            sum(self._held(colony) for colony in held if (colony.people == me.seat) == free) for free in (True, False)
        )
        survey = me.surveys.get(star)
        taken = [lost.planet for lost in me.lost_colonies.values() if lost.planet.star == star]
        prize = sum(self._foreign(planet) for planet in taken) * self.weights.homecoming
        if survey:
            foreign = (it for it in survey.planets if it.id in survey.colonies and it not in taken)
            prize += sum(self._foreign(planet) for planet in foreign if not survey.colonies[planet.id].shield)
        vacant, bases = outlook.vacant_points(star), force_of(self.bases_at(star))
        if star in self.reported_stars:
            prize += vacant * self.point * (1 + self.denial) + self.weights.plunder * self._later * self.turn / 3
        elif self.ending and held:  # 2.5.2d.
            own += vacant / 2
            prize += vacant * (1 if star in self.view.enemy_stars or not own else 0)
        elif self.ending:
            unseen = any(star in it.explored for it in self.rivals.values()) and (not survey or survey.visited < 37)
            prize += vacant * (1 + self.denial * (1 if star in self.view.enemy_stars else 0.5))
            bases = plus(bases, (int(unseen and vacant > 1), 0, 0))
        news = 0 if survey or self.ending else self.weights.curiosity * outlook.promise(star) * outlook.liking(star)
        own_bases = force_of(joined(*(colony.bases for colony in held)))
        hostile = star in self.view.enemy_stars or bases != NONE
        return Stake(own, guarded, prize, news, own_bases, bases, self.ships_at(star), hostile)

    def _held(self, colony: Colony) -> float:
        output = colony.population + working_factories(colony, colony.population, self.me.technologies)
        output *= 2 if colony.planet.mineral_rich else 1
        return (POINTS[colony.planet.type] * self.point + output * self._later) * (1 + self.denial)

    def _foreign(self, planet: Planet) -> float:
        """Its size is secret (3.11.6), so it is guessed from the planet and the turn."""
        output: float = 15 if planet.type == "terran" else 6
        if planet.mineral_rich:
            output = planet.capacity * min(5, 1 + self.turn / 8)
        return (POINTS[planet.type] * self.point + self.weights.plunder * output * self._later) * (1 + self.denial)

    def worth(self, star: Hex, force: Force, soon: bool) -> float:
        """With `soon`, the force is there in this turn, and so meets the ships that are there now."""
        if (key := (star, force, soon)) not in self._worth:
            self._worth[key] = self.worth_with(star, force, self.at(star).bases, soon)
        return self._worth[key]

    def worth_with(self, star: Hex, force: Force, bases: Force, soon: bool) -> float:
        stake = self.at(star)
        if force == NONE:
            besiegers = stake.rival_ships if star in self.me.besieged else []
            return self._kept(star, NONE, bases, stake.own, besiegers) * (0.7 if besiegers and not self.ending else 1)
        wins, trade = 1.0, 0.0
        if stake.hostile:
            wins = 0
            for chance, ships in stake.rival_ships:
                fight = self.attacking.forecast(force, ships, stake.rival_bases)
                wins += chance * fight.wins
                trade += chance * ((fight.killed * self.weights.bloodlust if soon else 0) - fight.lost) * self.ship_ip
        held = self._kept(star, force, bases, stake.own + stake.guarded + stake.prize, [])
        failed = (1 - wins) * self.worth_with(star, NONE, bases, soon) if stake.own and wins < 1 else 0
        return wins * held + failed + trade + stake.news

    def _kept(self, star: Hex, force: Force, bases: Force, stake: float, besiegers: Guess) -> float:
        worth = stake
        for chance, raiders in besiegers or self.raids_on(star):
            fight = self.defending.forecast(raiders, force, bases)
            # A raider who would lose stays away, and a garrison that would lose withdraws.
            trade = min(0, fight.lost - fight.killed) * self.weights.exposure * self.ship_ip
            worth += chance * (trade - fight.wins * stake)
        return worth

    @cached_property
    def targets(self) -> list[Hex]:
        """The stars at which a warship could be of use."""
        stakes = ((star, self.at(star)) for star in self.board.stars)
        return [star for star, it in stakes if it.own or it.guarded or it.prize or it.news or it.hostile]


def stakes_of(staff: Staff) -> Stakes:
    assert isinstance(staff.intelligence, Stakes)
    return staff.intelligence
