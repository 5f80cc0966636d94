"""Each event as a line of the log, with its rule."""

from collections.abc import Mapping

from starhall.engine import AnsweredFor, Event
from starhall.games.stellar_conquest import events as e
from starhall.games.stellar_conquest.rules.accounts import all_built
from starhall.games.stellar_conquest.wording import Wording
from starhall.screen.telling import Line
from starhall.screen.words import counted, listed, opening

QUESTIONS = {
    "targets": "Your targets were chosen",
    "stay_or_withdraw": "Whether to withdraw was decided",
    "withdrawal_hex": "The withdrawal hex was picked",
    "last_posts": "Your command posts were seen to",
    "scuttling": "Your factories were spared",
}
RULES: Mapping[type[Event], str] = {
    e.Entered: "3.4",
    e.Moved: "3.3.4",
    e.PostPlaced: "SC-14",
    e.PostLifted: "3.6.3",
    e.Examined: "SC-18",
    e.ShipsSighted: "3.11.6",
    e.RiskRolled: "3.11.3",
    e.LostExploring: "3.11.3",
    e.Explored: "SC-16",
    e.Discovered: "3.11.4",
    e.ColonySighted: "3.11.6",
    e.StacksAppeared: "6.5.9",
    e.BattleBegan: "4.1.1",
    e.Withdrew: "4.1.12",
    e.BattleEnded: "4.1.1",
    e.AttackAnnounced: "4.2.1",
    e.Conquered: "4.2.6",
    e.ColonyTaken: "4.4.1",
    e.ColonyHeld: "4.4.1",
    e.ColonyFreed: "4.4.6",
    e.TransportsReverted: "SC-33",
    e.SiegeChanged: "4.3.1",
    e.Landed: "5.1.2",
    e.Overcrowded: "5.1.7",
    e.FactoriesDestroyed: "Destroying factories",
    e.PopulationDestroyed: "4.4.10",
    e.ColonyEmptied: "4.4.8",
    e.Produced: "Production",
    e.PassedOver: "SC-50",
    AnsweredFor: "SC-52",
}


class Narrator(Wording):
    def line(self, event: Event) -> Line | None:
        """None for what needs no line of its own."""
        line = self._of_space(event) or self._of_war(event) or self._of_colonies(event) or self._of_the_table(event)
        return line and line._replace(rule=line.rule or RULES[type(event)])

    def _of_space(self, event: Event) -> Line | None:
        me = self.view.seat
        match event:
            case e.Entered(seat, hex):
                return Line(f"{self.who(seat)} entered the cluster.", hex, seat)
            case e.PostPlaced(seat, star):
                return Line(f"{self.who(seat)} placed a command post at {self.star(star)}.", star, seat)
            case e.PostLifted(seat, star):
                return Line(opening(f"{self.whose(seat)} command post at {self.star(star)} is gone."), star, seat)
            case e.Examined(seat, star, mover):
                colony = f"{'Your' if seat == me else self.whose(seat)} colony at {self.star(star)}"
                return Line(f"{colony} examined {self.whose(mover)} ships.", star, seat)
            case e.ShipsSighted(seat, star, ships):
                return Line(f"At {self.star(star)}, {self.whom(seat)} had {self.pieces(ships)}.", star, me)
            case e.LostExploring(seat, star, ships):
                text = f"{self.who(seat)} lost {self.pieces(ships)} exploring {self.star(star)}."
                return Line(text, star, seat, self._mine(seat, "bad"))
            case e.Explored(seat, star) if seat != me:
                return Line(f"{self.who(seat)} explored {self.star(star)}.", star, seat)
            case e.Discovered(star, _, planets):
                found = listed(map(self.world, planets)) if planets else "no planets"
                habitable = any(planet.type in ("terran", "sub_terran") for planet in planets)
                return Line(f"You explored {self.star(star)}: {found}.", star, me, "good" if habitable else "")
            case e.ColonySighted(planet, seen):
                held = f", held by {self.whom(seen.controller)}" if seen.controller != seen.people else ""
                colony = f"{self.whose(seen.people)} {'shielded ' if seen.shield else ''}colony{held}"
                return Line(f"On {self.planet(planet)} you found {colony}.", planet.star, me)
            case e.StacksAppeared(seat, hexes) if seat != me:
                return Line(f"{self.who(seat)} launched new ships at {self.places(hexes)}.", hexes[0], seat)
        return None

    def _of_war(self, event: Event) -> Line | None:
        me = self.view.seat
        match event:
            case e.BattleBegan(star, attacker, defender, forces):
                sides = f"{self.pieces(forces[attacker])} against {self.pieces(forces[defender])}"
                return Line(
                    f"{self.who(attacker)} met {self.whom(defender)} at {self.star(star)}: {sides}.", star, attacker
                )
            case e.Withdrew(seat, star, to, ships, forced, lost):
                why = ", as neither side had a warship" if forced else ""
                fate = f" Out of range, {self.pieces(lost)} perished." if lost else ""
                text = f"{self.who(seat)} withdrew {self.pieces(ships)} from {self.star(star)}{why}.{fate}"
                return Line(text, to, seat, self._mine(seat, "bad") if lost else "")
            case e.BattleEnded(star, holder):
                text = f"{self.who(holder)} won." if holder else "No ship was left on either side."
                return Line(text, star, holder, self._mine(holder, "good"))
            case e.AttackAnnounced(star, attacker, owner, bases):
                defence = f"defended by {self.pieces(bases)}" if bases else "which had no bases"
                text = f"{self.who(attacker)} attacked {self.whose(owner)} colony at {self.star(star)}, {defence}."
                return Line(text, star, attacker)
            case e.Conquered(star, conqueror, owner) if owner != me:  # An owner is told which planet it was.
                text = f"{self.who(conqueror)} conquered {self.whose(owner)} colony at {self.star(star)}."
                return Line(text, star, conqueror, self._mine(conqueror, "good"))
            case e.ColonyTaken(_, planet, _, population, factories):
                figures = (
                    f"{population} million people and {counted(factories, 'factory') if factories else 'no factories'}"
                )
                return Line(f"{self.planet(planet)} has {figures}.", planet.star, me)
            case e.ColonyHeld(planet, conqueror):
                text = f"{self.who(conqueror)} now holds your colony on {self.planet(planet)}."
                return Line(text, planet.star, conqueror, "bad")
            case e.ColonyFreed(planet, owner, conqueror):
                text = f"{self.planet(planet)} went back to {self.whom(owner)}: {self.whose(conqueror)} guard is gone."
                return Line(text, planet.star, me, "good" if owner == me else "bad")
            case e.TransportsReverted(hex, owner, _, count):
                text = f"{counted(count, 'unguarded transport')} {self.at(hex)} went back to {self.whom(owner)}."
                return Line(text, hex, me, "good" if owner == me else "bad")
            case e.SiegeChanged(star, besieged):
                text = f"{self.star(star)} is {'under siege' if besieged else 'no longer besieged'}."
                return Line(text, star, me, "bad" if besieged else "good")
        return None

    def _of_colonies(self, event: Event) -> Line | None:
        me = self.view.seat
        match event:
            case e.Landed(_, planet, _, millions, founded):
                deed = "founded a colony of" if founded else "landed"
                return Line(f"You {deed} {millions} million on {self.planet(planet)}.", planet.star, me, "good")
            case e.Overcrowded(planet, _, millions):
                return Line(f"{self.planet(planet)} had no room for {millions} million.", planet.star, me, "bad")
            case e.FactoriesDestroyed(planet, factories):
                return Line(f"You destroyed {counted(factories, 'factory')} on {self.planet(planet)}.", planet.star, me)
            case e.PopulationDestroyed(planet, _, millions):
                return Line(f"You destroyed {millions} million people on {self.planet(planet)}.", planet.star, me)
            case e.ColonyEmptied(planet, _):
                return Line(f"The colony on {self.planet(planet)} is empty, and is abandoned.", planet.star, me)
            case e.Produced(_, turn, ledgers, _, acquired) if ledgers:
                built = all_built(ledgers)
                output = sum(ledger.output for ledger in ledgers)
                text = f"{'Your colonies made' if turn else 'Your bonus was'} {output} IP."
                text += f" Built: {self.pieces(built)}." if built else ""
                names = (self.view.components.research[name].name for name in acquired)
                text += f" Acquired: {listed(names)}." if acquired else ""
                return Line(text, None, me, "good" if acquired else "", "" if turn else "2.7.2")
        return None

    def _of_the_table(self, event: Event) -> Line | None:
        match event:
            case e.PassedOver(_, seat):
                return Line(f"{self.who(seat)} had no ships to move.", None, seat)
            case AnsweredFor(seat, question, reason):
                return Line(f"{QUESTIONS[question]} for you: {reason}.", None, seat)
        return self._of_any_game(event)
