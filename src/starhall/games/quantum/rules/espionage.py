"""2.7, C10 and QT-35. Every mission is rolled and looked into before any takes effect."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from starhall.games.quantum import events, orders
from starhall.games.quantum.components import Charts, look_up
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.orders.covert import Spy
from starhall.games.quantum.reckoning import science
from starhall.games.quantum.rules import detection, diplomacy, ground, populations, research, surveys, treaties
from starhall.games.quantum.rules.battle import commanders, report
from starhall.games.quantum.rules.referee import Referee, by_name
from starhall.games.quantum.state import RELATIONS, Commander, Intelligence, Troops

MOST_DOUBLINGS = 3
Facts = tuple[tuple[str, str], ...]


def result_of(charts: Charts, total: int, guarded: bool) -> str:
    return look_up(charts.tables.guarded_espionage if guarded else charts.tables.espionage, total)


def works(mission: str, result: str) -> bool:
    return result in ("success", "inform") or mission == "info"


@dataclass
class Plan:
    """What a mission would come to."""

    found: bool = True  # Whether its target is still there.
    subject: str | None = None  # What the target is told that it was after, if it backfires.
    facts: Facts = ()
    effect: Callable[[], object] = lambda: None
    blunder: Callable[[], object] = lambda: None
    modifier: int = 0


@dataclass
class Bureau:
    ref: Referee
    messages: list[tuple[Desk, Desk, str]]
    notices: list[tuple[Desk, Desk | None, events.SpyDetected]] = field(default_factory=list)

    def run(self, sheets: diplomacy.Sheets) -> None:
        ref, effects = self.ref, list[Callable[[], object]]()
        for desk in by_name(ref.living()):
            for line in sheets.get(desk.race.id, ()):
                if isinstance(line, Spy):
                    effects += self._attempt(desk, ref.known_as(desk, line.race), line)
        for effect in effects:
            effect()
        # In an order of their own, so that a frame sits where a real backfire would.
        blamed = set()
        for target, source, notice in sorted(
            self.notices, key=lambda it: (it[2].mission, it[2].source or "", it[2].subject or "")
        ):
            if source and (target, source, notice.mission) in blamed:
                continue  # A race tries a mission once a year, so a second notice would prove a frame.
            blamed.add((target, source, notice.mission))
            target.tell(notice)
            if source and ref.runs(target) and ref.relation(target, source) != "unmet":
                self._sour(target, source)

    def _attempt(self, desk: Desk, target: Desk, line: Spy) -> list[Callable[[], object]]:
        ref = self.ref
        plan = Plan(found=False) if target.race.out else self._plan(desk, target, line)
        result = (
            result_of(ref.charts, ref.roll() + plan.modifier, target.race.counterintel) if plan.found else "failure"
        )
        worked = plan.found and works(line.mission, result)
        outcome = "backfire" if result == "backfire" else "success" if worked else "failure"
        desk.tell(events.SpyReported(line.race, line.mission, outcome, plan.facts if worked else ()))
        if result == "inform":
            self.notices.append((target, None, events.SpyDetected(line.mission)))
        elif result == "backfire":
            self._expose(target, desk, line.mission, plan.subject)
        return [plan.effect] * worked + [plan.blunder] * (result == "backfire")

    def _expose(self, target: Desk, source: Desk, mission: str, subject: str | None) -> None:
        self.notices.append((target, source, events.SpyDetected(mission, self.ref.called(target, source), subject)))

    def _sour(self, target: Desk, source: Desk) -> None:
        """2.3: a non-player rolls again, and only a worse relation counts."""
        ref, contact = self.ref, self.ref.contact(target, source)
        rolled = detection.reaction(ref, target)
        if rolled == "war" and target.race.government == "democracy" and contact.bound:
            rolled = "none"
        if RELATIONS.index(rolled) < RELATIONS.index(contact.relation):
            treaties.relate(ref, target, source, rolled, border=contact.border and rolled != "war")

    def _plan(self, desk: Desk, target: Desk, line: Spy) -> Plan:
        ref = self.ref
        match line:
            case orders.SpyInfo():
                estimate = Intelligence(line.race, line.topic, ref.year, self._estimate(desk, target, line.topic))
                return Plan(facts=estimate.facts, effect=partial(_file, desk, estimate))
            case orders.SpyRebellion():
                return self._rebellion(target, line.at)
            case orders.SpySteal():
                level, held = line.level or science.next_level(desk, line.tech), target.race.tech.get(line.tech, 0)
                if held < level:
                    return Plan(
                        subject=line.tech, facts=((line.tech, f"they have level {held}" if held else "they lack it"),)
                    )
                facts: Facts = ((line.tech, f"level {level} stolen"),)
                return Plan(subject=line.tech, facts=facts, effect=partial(desk.aid, line.tech, level, "theft"))
            case orders.SpyNavigation():
                known = [at for at in (line.at, *ref.galaxy.within(line.at, 1)) if at in target.race.charts]
                facts = tuple((at, "charted") for at in known)
                return Plan(
                    True, line.at, facts, lambda: [surveys.copy_chart(ref, target, at, desk, "theft") for at in known]
                )
            case orders.SpyIndustry():
                return self._industry(desk, target, line)
            case orders.SpyComms():
                return self._comms(desk, target)
            case orders.SpyFrame():
                framed = ref.known_as(desk, line.framed)
                if not _credible(ref, target, framed, line.charge):
                    return Plan(found=False)
                return Plan(
                    subject=ref.called(target, framed), effect=partial(self._frame, target, framed, line.charge)
                )
            case orders.SpyAssassinate():
                victim = _commander(target, line.commander)
                if victim is None:
                    return Plan(found=False)
                kill = partial(commanders.strike_off, target, victim, "assassinated")
                return Plan(effect=kill, blunder=partial(self._wound, target, victim))
            case orders.SpySabotage():
                return Plan(subject=line.tech, effect=partial(self._sabotage, target, line.tech))
        raise AssertionError(line)

    def _estimate(self, desk: Desk, target: Desk, topic: str) -> Facts:
        ref, race = self.ref, target.race
        if topic == "population":
            kinds = (
                (it.name, it.type + ", not producing" * (it.type == "colony" and it.produces_from > ref.year))
                for it in race.populations.values()
            )
            return tuple(sorted(kinds))
        if topic == "diplomacy":
            others = ((it, ref.contact(target, it)) for it in ref.acquaintances(target))
            return tuple(
                sorted(
                    (ref.called(desk, other), it.relation + "+trade" * (it.trade and it.relation == "alliance"))
                    for other, it in others
                )
            )
        hulls = Counter(ship.design.hull for ship in target.active())
        troops = [army.troops for army in race.armies.values()] + [
            it.troops for it in race.fleets.values() if it.troops
        ]
        return (
            *((hull, str(hulls[hull])) for hull in ref.charts.hulls if hulls[hull]),
            ("troops", str(sum(it.strength for it in troops))),
        )

    def _rebellion(self, target: Desk, square: Square) -> Plan:
        if square not in _restive(target):
            return Plan(found=False)
        population = target.race.populations[square]
        garrisons = target.troops_at(square).strength // self.ref.charts.populations[population.type].garrison
        doublings = min(MOST_DOUBLINGS, max(0, garrisons.bit_length() - 1))
        return Plan(subject=square, effect=partial(self._revolt, target, square), modifier=doublings)

    def _revolt(self, target: Desk, square: Square) -> None:
        """QT-52. A people whose race is out, or has made peace, resists without taking up arms."""
        ref, population = self.ref, target.race.populations.get(square)
        if population is None:
            return
        population.resistance = True
        target.tell(events.PopulationNews(square, population.name, "resisting"))
        people = populations.people_of(ref, target, square)
        if not people.race.out and ref.at_war(people, target):
            troops = people.troops_at(square)
            militia = max(0, ref.charts.populations[population.type].militia - troops.militia)
            people.set_troops(square, troops.plus(Troops(militia=militia)), "risen")
            people.army(square).order = "attack"
            ref.visit(people, square)
            ground.fight(ref, square)

    def _industry(self, desk: Desk, target: Desk, line: orders.SpyIndustry) -> Plan:
        ref, worlds = self.ref, target.race.populations
        named = [at for at, it in worlds.items() if line.planet in ("random", at, it.name)]
        if not named:
            return Plan(found=False)
        square = ref.pick(named)

        def sabotage() -> None:
            if square in worlds and line.destroy and worlds[square].type == "dome":
                ref.dossier(desk).conquests.setdefault(f"{square} {worlds[square].founded}", ref.year)
                populations.remove(ref, target, square, "destroyed")
            elif square in worlds:
                populations.knock_out(ref, target, square, "sabotaged")

        return Plan(facts=((worlds[square].name, worlds[square].type),), effect=sabotage)

    def _comms(self, desk: Desk, target: Desk) -> Plan:
        ref = self.ref
        heard: list[events.Dated] = [
            events.MessageHeard(ref.called(desk, sender), ref.called(desk, to), text, intercepted=True)
            for sender, to, text in self.messages
            if target in (sender, to) and desk not in (sender, to)
        ]
        if ref.options.spy_telemetry:
            battles = (it for it in target.news if isinstance(it, events.BattleReport) and it.source is None)
            heard += [report.relayed(ref, battle, target, desk) for battle in battles]
        return Plan(effect=lambda: list(map(desk.tell, heard)))

    def _frame(self, target: Desk, framed: Desk, charge: str) -> None:
        """With all that a real backfire would show."""
        ref, race = self.ref, target.race
        techs = [name for name, system in ref.charts.systems.items() if system.research]
        subjects = {
            "steal": techs,
            "sabotage": ["all", *techs],
            "navigation": list(race.charts),
            "rebellion": _restive(target) or [race.home],
        }
        self._expose(target, framed, charge, ref.pick(subjects[charge]) if charge in subjects else None)
        if charge == "assassinate" and (victim := _commander(target, "best")):
            self._wound(target, victim)

    def _wound(self, target: Desk, commander: Commander) -> None:
        if commander.wounded_through <= self.ref.year:
            commander.wounded_through = self.ref.year + 1
            target.tell(events.CommanderNews(commander.name, "wounded", commander.level))

    def _sabotage(self, target: Desk, tech: str) -> None:
        for project in target.race.projects:
            if tech in ("all", project):
                research.lengthen(self.ref, target, project, 1 if tech == "all" else self.ref.roll())


def _restive(desk: Desk) -> list[Square]:
    """The populations that it holds and that could rebel."""
    return [at for at, it in desk.race.populations.items() if it.taken_from and it.type != "dome"]


def _credible(ref: Referee, target: Desk, framed: Desk, charge: str) -> bool:
    """Whether such a mission of theirs could have backfired. Any other frame would be known for one."""
    aims = {"rebellion": _restive(target), "assassinate": target.race.commanders}
    return ref.relation(target, framed) != "unmet" and not framed.race.out and bool(aims.get(charge, True))


def _commander(desk: Desk, name: str) -> Commander | None:
    officers = desk.race.commanders
    return max(officers.values(), key=lambda it: it.level, default=None) if name == "best" else officers.get(name)


def _file(desk: Desk, estimate: Intelligence) -> None:
    kept = (it for it in desk.race.intelligence if (it.race, it.topic) != (estimate.race, estimate.topic))
    desk.race.intelligence = (*kept, estimate)
