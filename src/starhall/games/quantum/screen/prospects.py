"""What a fight in one system would be between: the forces that the player picks, and their guesses at the enemy's."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from starhall.engine import Event
from starhall.games.quantum import events, naming
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.odds import fights
from starhall.games.quantum.odds.sandbox import Foe
from starhall.games.quantum.reckoning import settings, ships
from starhall.games.quantum.screen.agenda import Agenda
from starhall.games.quantum.screen.ui import Ui
from starhall.games.quantum.state import UNKNOWN, Fleet, Label, Troops
from starhall.screen.words import percent

MOST_SHIPS, MOST_TROOPS, HIGHEST_LEVEL, BEST_COMMANDER = 99, 200, 30, 5
MOST_OFFERED = 4  # Of the fleets that are neither there nor on their way.


class Guess(NamedTuple):
    key: str  # Among the page's amounts.
    label: str
    value: int
    most: int
    choices: Sequence[str] = ()  # Their words, if the value is a place in a list.


def opponent(agenda: Agenda, square: Square) -> Label | None:
    """Who would be fought there: an enemy before any other. Primitives have no label."""
    race, desk = agenda.race, agenda.desk
    there = [race.foreign[square].race] if square in race.foreign else []
    there += race.sightings[square].ships if square in race.sightings else ()
    if square in race.populations and race.populations[square].contested:
        there += filter(desk.at_war, race.contacts)
    if there:
        return max(there, key=desk.at_war)
    stance = race.natives[square].stance if square in race.natives else "conquered"
    free = stance == "war" if square in race.populations else stance != "conquered"
    return UNKNOWN if free and race.government != "democracy" else None


def aim(agenda: Agenda, fleet: Fleet) -> Square | None:
    """Where a fleet of warships or troops will first meet an opponent."""
    if not fleet.troops and fleet not in agenda.roles.get("Warships", ()):
        return None
    stops = [task.to for task in fleet.tasks if task.to] or [fleet.at]
    return next((it for it in stops if opponent(agenda, it)), None)


def share(odds: fights.Odds, outcome: str) -> str:
    """Trials prove no certainty, unless they threw no dice. What never happened gets Laplace's estimate."""
    least = 0 if odds.certain else 1 / (odds.trials + 2)
    return percent(min(1 - least, max(least, odds.shares.get(outcome, 0))))


class Prospect:
    """For a system with an `opponent`. `log` gives what the race has heard, for what its battles have shown."""

    def __init__(self, agenda: Agenda, ui: Ui, square: Square, log: Callable[[], Sequence[Event]]) -> None:
        self.agenda, self.desk, self.race = agenda, agenda.desk, agenda.race
        self.ui, self.at, self.log = ui, square, log
        self.label = opponent(agenda, square) or UNKNOWN
        self.primitive = not (square in self.race.foreign or square in self.race.sightings or self.defending)
        hostile = self.race.natives[square].stance == "war" if self.primitive else self.desk.at_war(self.label)
        self.asked = self.switch("odds", "Show the odds", hostile)

    def switch(self, name: str, label: str, on: bool) -> Guess:
        return self._guess(name, label, on, 1)

    def _guess(self, name: str, label: str, usual: int, most: int, least: int = 0) -> Guess:
        key = f"{self.at} {name}"
        return Guess(key, label, max(least, self.ui.amount(key, usual, most)), most)

    def _choice(self, name: str, label: str, words: Mapping[str, str], usual: str) -> Guess:
        place = list(words).index(usual) if usual in words else 0
        return self._guess(name, label, place, len(words) - 1)._replace(choices=list(words.values()))

    # The race's own forces.

    def _bound(self, fleet: Fleet) -> bool:
        led = self.race.fleets.get(fleet.escorting or "", fleet)
        stops = [task.to for task in led.tasks if task.to]
        return self.at in stops if stops else fleet.at == self.at

    @cached_property
    def fleets(self) -> list[tuple[Fleet, Guess]]:
        """Those that are there or on their way take part; or with none, the largest."""
        roles = self.agenda.roles
        bound = [it for it in (*roles.get("Warships", ()), *roles.get("Bases", ())) if it.ships and self._bound(it)]
        others = [it for it in roles.get("Warships", ()) if it.ships and it not in bound][:MOST_OFFERED]
        return [(it, self.switch(f"with {it.name}", it.name, it in (bound or others[:1]))) for it in (*bound, *others)]

    @property
    def force(self) -> list[Fleet]:
        return [fleet for fleet, taking_part in self.fleets if taking_part.value]

    @property
    def shy(self) -> list[str]:
        """The fleets whose doctrine would have them avoid this battle."""
        own, theirs = sum(it.size for it in self.force), self.foe.warships + self.foe.bases

        def avoids(fleet: Fleet) -> bool:
            engage, odds = (settings.setting(self.race, it, fleet, self.label) for it in ("engage", "odds"))
            bold = odds == "off" or fleet.escorting or self.at in self.race.populations
            return engage == "avoid" or not (bold or theirs <= float(odds) * own)

        return [fleet.name for fleet in self.force if avoids(fleet)]

    @property
    def defending(self) -> bool:
        return self.at in self.race.populations and self.race.populations[self.at].contested

    @property
    def on_the_ground(self) -> bool:
        return self.primitive or self.defending or self.at in self.race.foreign

    @cached_property
    def _transported(self) -> Troops:
        """What is on its way; or with nothing there or coming, the largest army that could be sent."""
        aboard = [(it.troops, self._bound(it)) for it in self.race.fleets.values() if it.troops]
        coming = Troops()
        for troops in (troops for troops, bound in aboard if bound):
            coming = coming.plus(troops)
        if coming.strength or self.desk.troops_at(self.at).strength:
            return coming
        armies = (*(troops for troops, _ in aboard), *(army.troops for army in self.race.armies.values()))
        return Troops(max((troops.regiment for troops in armies), default=0))

    @property
    def landing(self) -> Guess:
        return self._guess("landing", "Your Regiments to land", self._transported.regiment, MOST_TROOPS)

    @property
    def batteries(self) -> bool:
        return any(ships.carries(ship, "bombardment") for it in self.force for ship in self.desk.ships_of(it))

    @property
    def support(self) -> Guess:
        ordered = any(task.verb == "support" for fleet in self.force for task in fleet.tasks)
        return self.switch("support", "With support from orbit", ordered)

    # The enemy's.

    @cached_property
    def _last_battle(self) -> events.BattleReport | None:
        battles = (it for it in reversed(self.log()) if isinstance(it, events.BattleReport))
        return next((it for it in battles if any(unit.race == self.label for unit in it.enemy)), None)

    def _usual_hull(self) -> str:
        """As in the last battle with them, or by a spy's count, in which frigates are taken for scouts."""
        seen = Counter(it.hull for it in self._last_battle.enemy if it.hull) if self._last_battle else Counter()
        for estimate in self.race.intelligence if not seen else ():
            if (estimate.race, estimate.topic) == (self.label, "military"):
                seen.update({hull: int(count) for hull, count in estimate.facts if hull not in ("FF", "troops")})
        return max(seen, key=seen.__getitem__, default="CA")

    def _usual_fusion(self) -> int:
        """The level nearest to the speed that they have shown."""
        days = self._last_battle.enemy_speed if self._last_battle else None
        drives = [it for it in self.desk.charts.drives if it.fusion]
        nearest = min(drives, key=lambda it: abs(it.days - days)).fusion if days else None
        return nearest or self.race.tech.get("fusion", 1)

    def _usual_troops(self) -> int:
        """What was left of them after the last fighting there; or else a garrison, unless none was seen."""
        fought = (it for it in reversed(self.log()) if isinstance(it, events.GroundBattle) and it.at == self.at)
        if (last := next(fought, None)) and last.enemy == self.label:
            return last.enemy_strength - last.enemy_losses
        foreign = self.race.foreign.get(self.at)
        if foreign and foreign.troops is False:
            return 0
        return self.desk.charts.populations[(foreign or self.race.populations[self.at]).type].garrison

    @cached_property
    def guesses(self) -> dict[str, Guess]:
        """What has not been seen is taken to be like the race's own."""
        if self.primitive:
            return {}
        race, charts, battle = self.race, self.desk.charts, self._last_battle
        seen = race.sightings[self.at].ships.get(self.label, 0) if self.at in race.sightings else 0
        fortified = int(seen > 0 and self.at in race.foreign and race.foreign[self.at].type == "homeworld")
        shown = race.contacts[self.label].weapons_seen if self.label in race.contacts else ()
        level = max((race.tech.get(it, 0) for it in charts.weapons), default=1)
        electronics = [it.electronics for it in battle.enemy if it.electronics] if battle else []
        hulls = {hull: hull for hull in charts.hulls if hull != "LV"}
        weapons = {name: charts.systems[name].title for name in charts.weapons}
        weapon = self._choice("weapon", "Weapon", weapons, next(iter(shown), race.weapon))

        def tech(name: str, label: str, usual: int, system: str = "") -> Guess:
            return self._guess(name, label, usual, charts.systems[system or name].top or HIGHEST_LEVEL, least=1)

        found = {
            "warships": self._guess("warships", "Their warships", seen - fortified, MOST_SHIPS),
            "bases": self._guess("bases", "Their bases", fortified, MOST_SHIPS),
            "hull": self._choice("hull", "Hull", hulls, self._usual_hull().replace("LV", "BB")),
            "weapon": weapon,
            "level": tech("level", "Weapon level", level, list(weapons)[weapon.value]),
            "electronics": tech(
                "electronics", "Electronics", max(electronics, default=race.tech.get("electronics", 1))
            ),
            "fusion": tech("fusion", "Drive, as a level of Fusion", self._usual_fusion()),
            "commander": self._guess("commander", "Commander’s level (a Hive’s is 3)", 0, BEST_COMMANDER),
        }
        if self.on_the_ground:
            found["regiments"] = self._guess("regiments", "Their Regiments", self._usual_troops(), MOST_TROOPS)
            found["militia"] = self._guess("militia", "Their militia", 0, MOST_TROOPS)
            found["gft"] = tech("gft", "Ground forces level", race.tech.get("gft", 1))
        return found

    @cached_property
    def foe(self) -> Foe:
        if self.primitive:
            return Foe(label=self.label)
        charts, value = self.desk.charts, {name: guess.value for name, guess in self.guesses.items()}
        troops = Troops(value.pop("regiments", 0), militia=value.pop("militia", 0))
        hull, weapon = self.guesses["hull"].choices[value.pop("hull")], list(charts.weapons)[value.pop("weapon")]
        return Foe(label=self.label, hull=hull, weapon=weapon, troops=troops, **value)

    @property
    def outline(self) -> str:
        """The guess at their ships, in a line."""
        foe, names = self.foe, naming.Names(self.desk.charts, self.race)
        return f"{self.desk.charts.hulls[foe.hull].title}s with {names.technology(foe.weapon, foe.level)}"

    # The odds.

    @property
    def battle(self) -> fights.Odds | None:
        joined = self.force and self.foe.warships + self.foe.bases
        return fights.battle(self.desk, self.at, self.force, self.foe) if joined else None

    @property
    def bombardment(self) -> fights.Odds | None:
        able = self.batteries and self.at in self.race.foreign
        return fights.bombardment(self.desk, self.at, self.force, self.foe) if able else None

    @property
    def ground_war(self) -> fights.Odds | None:
        landing = Troops(self.landing.value, self._transported.commando)
        if not self.on_the_ground or not (landing.strength or self.desk.troops_at(self.at).strength):
            return None
        return fights.ground_war(self.desk, self.at, landing, bool(self.support.value), self.foe)
