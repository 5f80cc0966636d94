"""Events in plain English, for one reader."""

from starhall.engine import AnsweredFor, Event
from starhall.games.starfall import events as e
from starhall.games.starfall.citations import rule_of
from starhall.games.starfall.naming import LIFE, THINGS, Names
from starhall.screen.telling import Line, Tone
from starhall.screen.words import counted, listed, opening

QUESTIONS = {
    "building": "Your building was ended",
    "movement": "Your movement was ended",
    "operations": "A step of your turn was taken",
    "losses": "Your losses were chosen",
    "avoidance": "Whether to avoid combat was decided",
    "targeting": "Your target was chosen",
}
AIMS = {"conquer": "to conquer it", "destroy": "to destroy it", "exterminate": "to kill its natives"}
REMOVALS = {
    "withdrawn": "was withdrawn from",
    "exposed": "was exposed as a dummy at",
    "stranded": "was empty, and came off the map at",
    "blast": "vanished in the blast at",
    "out": "left the map at",
}
ARRIVALS = {"set_up": "began at", "built": "built at", "delivered": "arrived at"}
LOSSES = {"range": " They were out of range of any system.", "blast": " The blast took them."}


class Narrator(Names):
    def line(self, event: Event) -> Line | None:
        """None for an event that another tells better."""
        for chapter in (self._building, self._space, self._combat, self._systems, self._table):
            if line := chapter(event):
                return line._replace(text=opening(line.text), rule=line.rule or rule_of(event))
        return None

    def _fortune(self, gainer: str | None, loser: str | None) -> Tone:
        return self._mine(gainer, "good") or self._mine(loser, "bad")

    def _building(self, event: Event) -> Line | None:
        match event:
            case e.IncomeCounted(seat, income, clouds):
                yields = "".join(f" The Star Cloud at {hex} gave {points}." for hex, points in clouds.items())
                return Line(f"Your income was {sum(income.values())} RP.{yields}", None, seat)
            case e.ShipsPlaced(seat, hex, _, ships, source):
                return Line(f"{self.ships(ships)} {ARRIVALS[source]} {hex}.", hex, seat)
            case e.ShipsOrdered(seat, quadrant, ships, due):
                return Line(f"{self.ships(ships)} ordered in quadrant {quadrant}, for turn {due}.", None, seat)
            case e.OrdersShown(seat, count, due) if seat != self.view.seat:
                return Line(f"{self.who(seat)} ordered {counted(count, 'Infinity ship')} for turn {due}.", None, seat)
            case e.DeliveryFailed(seat, quadrant, ships, lost):
                fate = "lost: you have no developed system there" if lost else "delayed a turn by the attack there"
                return Line(f"Your order of {self.ships(ships)} in quadrant {quadrant} is {fate}.", None, seat, "bad")
            case e.DefenseBuilt(seat, hex, factors, source):
                how = ", from its friendly natives" if source == "natives" else ""
                return Line(f"{factors} System Defense added at {hex}{how}.", hex, seat)
            case e.Scrapped(seat, hex, ships, proceeds):
                return Line(f"{self.ships(ships)} scrapped at {hex}, for {proceeds} RP of defense.", hex, seat)
            case e.ImprovementAttempted(seat, quadrant, points, _, _, success):
                text = f"{self.who(seat)} spent {points} RP to improve quadrant {quadrant}, and "
                return Line(
                    text + ("succeeded." if success else "failed."),
                    None,
                    seat,
                    self._mine(seat, "good") if success else "",
                )
        return None

    def _space(self, event: Event) -> Line | None:
        match event:
            case e.MarkerRemoved(seat, marker, hex, reason):
                return Line(f"{self.whose(seat)} marker {marker} {REMOVALS[reason]} {hex}.", hex, seat)
            case e.Fell(side, point, exit):
                return Line(f"{self.side(side)} fell through the point at {point}, to {exit}.", exit, self.seat(side))
            case e.Charted(seat, point, focus):
                return Line(f"You charted the point at {point}: it leads to quadrant {focus}.", point, seat, "good")
            case e.Searched():
                return self._search(event)
            case e.Surveyed(seat, hex, survey, True):
                return Line(f"You surveyed {hex}: {self.survey(survey)}.", hex, seat)
            case e.SearchOrderLapsed(seat, marker, hex):
                return Line(f"Fleet {marker} stopped searching: nothing within its reach has a chance.", hex, seat)
            case e.PointEliminated(hex, number):
                return Line(f"Starfall Point {number} exploded at {hex}.", hex, None, "bad")
            case e.PointTested(hex, number, die, failed):
                return Line(f"Starfall Point {number} rolled {die}, and {'was set off' if failed else 'held'}.", hex)
            case e.EnemyAppeared(fleet, hex):
                return Line(f"{self.side(fleet)} appeared at {hex}.", hex, None, "bad")
            case e.EnemyMustered(fleet, ships):
                return Line(f"{self.side(fleet)} has {self.ships({'military': ships})}, as only you know.")
            case e.EnemyDestroyed(fleet, hex):
                return Line(f"{self.side(fleet)} was destroyed at {hex}.", hex)
        return None

    def _search(self, event: e.Searched) -> Line:
        seat, found = self.seat(event.side), event.found
        searcher = f"{self.whose(event.side)} probe" if event.probe else self.side(event.side)
        if found:
            tone = self._mine(seat, "bad" if found in ("storm", "enemy") else "good")
            return Line(f"{searcher} found {THINGS[found]} at {event.hex}.", event.hex, seat, tone)
        why = (
            event.barred or f"The die was {event.die}, and needed to be {event.value}{' or less' * (event.value > 1)}."
        )
        return Line(f"{searcher} found nothing at {event.hex}. {why}", event.hex, seat)

    def _combat(self, event: Event) -> Line | None:
        match event:
            case e.BattleBegan(hex, mover, opponents):
                text = f"{self.side(mover)} met {listed(map(self.side, opponents))} at {hex}."
                return Line(text, hex, self.seat(mover))
            case e.AvoidanceChosen(hex, avoiding) if avoiding:
                return Line(f"{listed(map(self.whom, avoiding))} tried to avoid combat.", hex)
            case e.AvoidanceRolled(hex, seat, against, (own, other), bonus, avoided):
                roll = f"{self.who(seat)} rolled {own}{f' + {bonus}' if bonus else ''} against {other}"
                return Line(
                    f"{roll}, and {'slipped away from' if avoided else 'fought'} {self.side(against)}.", hex, seat
                )
            case e.ForcesShown(hex, forces):
                return Line(" ".join(opening(f"{self.side(it)}: {self.ships(forces[it])}.") for it in forces), hex)
            case e.ShipsLost(side, hex, ships, cause):
                text = f"{self.side(side)} lost {self.ships(ships)}"
                text += f" at {hex}.{LOSSES[cause]}" if cause in LOSSES else "."
                return Line(text, hex, self.seat(side), self._mine(side, "bad"))
            case e.Struck(hex, _, shot):
                text = f"{THINGS[shot.firer]} struck {self.side(shot.target)} at {hex}."
                return Line(text, hex, self.seat(shot.target))
            case e.SystemAttacked(side, hex, aim):
                return Line(f"{self.side(side)} attacked the system at {hex}, {AIMS[aim]}.", hex, self.seat(side))
            case e.DefenseChanged(hex, before, after) if before != after:
                return Line(f"Its defense {'rose' if after > before else 'fell'} from {before} to {after}.", hex)
        return None

    def _systems(self, event: Event) -> Line | None:
        match event:
            case e.SystemTaken(side, hex, loser):
                text = f"{self.side(side)} conquered {self.whose(loser)} system at {hex}. It is neutral again."
                return Line(text, hex, self.seat(side), self._fortune(side, loser))
            case e.NativesConquered(seat, hex, killed):
                text = f"The natives of {hex} were {'wiped out' if killed else 'conquered'}."
                return Line(text, hex, seat, self._mine(seat, "good"))
            case e.SystemDestroyed(hex, loser, by):
                text = (
                    f"{self.side(by) if by else 'the blast'} destroyed {self.whose(loser) if loser else 'the'} system"
                )
                return Line(f"{text} at {hex}.", hex, self.seat(by or ""), self._fortune(by, loser))
            case e.AttemptRolled(seat, hex, work, _, remaining):
                left = f"{counted(remaining, 'point')} to go" if remaining else "the last point is gone"
                return Line(f"You worked to {work} {hex}: {left}.", hex, seat)
            case e.AttemptMade(seat, hex, work) if seat != self.view.seat:
                return Line(f"{self.who(seat)} worked to {work} {hex}.", hex, seat)
            case e.Colonized(seat, hex):
                return Line(f"{self.who(seat)} colonized {hex}.", hex, seat, self._mine(seat, "good"))
            case e.Developed(seat, hex, output):
                return Line(f"You developed {hex}. It now yields {output} RP.", hex, seat, "good")
            case e.RevoltQuadrantRolled(quadrant):
                return Line(f"The roll for revolts fell on quadrant {quadrant}.")
            case e.RevoltBegan(seat, hex):
                return Line(f"The natives of {hex} rose against {self.whom(seat)}.", hex, seat, self._mine(seat, "bad"))
            case e.RevoltEnded(seat, hex, succeeded):
                text = f"The revolt at {hex} {'won, and the system is neutral' if succeeded else 'was put down'}."
                return Line(text, hex, seat, self._mine(seat, "bad" if succeeded else "good"))
            case e.EnemyScored(hex, points):
                return Line(f"The Enemy scored {counted(points, 'point')} at {hex}.", hex)
            case e.BanLifted(seats):
                text = f"{listed(map(self.whom, seats))} may now build System Defense and Military ships."
                return Line(text, None, None, "good" if self.view.seat in seats else "")
        return None

    def _table(self, event: Event) -> Line | None:
        match event:
            case e.ControllerChosen(seat):
                role = "lead" if self.view.scenario.enemy_player else "settle equal choices for"
                return Line(f"{self.who(seat)} rolled highest, and will {role} the Enemy Fleets.", None, seat)
            case e.HomeChosen(seat, planet, life):
                return Line(f"Your people are {LIFE[life].lower()}, from a {self.planet(planet)} world.", None, seat)
            case e.GameTurnBegan(_, order, dice) if len(order) > 1:
                rolls = (f"{self.whom(seat)} ({', then '.join(map(str, dice[seat]))})" for seat in order)
                return Line(f"Order of play: {', '.join(rolls)}.")
            case e.PlayerOut(seat):
                return Line(f"With no system and no ship, {self.whom(seat)} went out.", None, seat, "bad")
            case AnsweredFor(seat, question, reason):
                return Line(f"{QUESTIONS.get(question, 'The Enemy Fleet was led')} for you: {reason}.", None, seat)
        return self._of_any_game(event)
