"""Events in plain English, for one reader."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from starhall.engine import AnsweredFor, Event, GameEnded, Resigned, TimeRanOut, Undone
from starhall.games.stelcon import events as e
from starhall.games.stelcon.citations import rule_of
from starhall.games.stelcon.naming import BERTHS, TYPES, Names
from starhall.games.stelcon.rules.verbs import VERBS
from starhall.games.stelcon.state import Played, Side
from starhall.screen import telling
from starhall.screen.telling import Tone
from starhall.screen.words import counted, listed, opening

ENDINGS: Mapping[e.Ending, str] = {
    "homeworld": "A homeworld has fallen",
    "points": "Eight victory points have been won",
    "last_side": "Only one side is left",
    "round_limit": "The last round is over",
    "agreed": "All have agreed to a draw",
    "resignation": "A resignation has ended the game",
}
YIELDS = {-1: "under-produces", 0: "produces as usual", 1: "over-produces"}
LOSSES = {"scuttled": "was scuttled", "destroyed": "was destroyed", "stranded": "had no slot, and was lost"}
POINTS = {"battle": "the battle", "homeworld": "the homeworld", "occupation": "sectors on rivals’ boards"}


class Line(telling.Line):
    routine = False

    def routine_if(self, routine: bool) -> "Line":
        return Routine(*self) if routine else self


class Routine(Line):
    """The news sums these up, or leaves them out."""

    routine = True


class Narrator(Names):
    def lines(self, events: Sequence[Event]) -> list[tuple[Event, Line | None]]:
        """The latest events. They are read backwards, so that each place has its name and holder of then."""
        present, told = (dict(self.cards), dict(self.holders)), []
        for before, event in reversed(list(pairwise([None, *events]))):
            assert event is not None
            if line := self.line(event):
                line = line._replace(text=opening(line.text), rule=line.rule or rule_of(event, before, self.components))
            told.append((event, line))
            if isinstance(event, e.SectorDiscarded):
                self.cards[event.at] = event.card
            elif isinstance(event, e.SectorTurnedUp | e.SectorSeen):
                self.cards.pop(event.at, None)
            elif isinstance(event, e.SectorTaken):
                self.holders[event.at] = event.loser
        self.cards, self.holders = present
        return told[::-1]

    def line(self, event: Event) -> Line | None:
        """None for an event that another tells better."""
        return self._sequence(event) or self._pieces(event) or self._sectors(event) or self._cards(event)

    def _tone(self, gainers: Side = (), losers: Side = ()) -> Tone:
        return "good" if self.view.seat in gainers else "bad" if self.view.seat in losers else ""

    def _sequence(self, event: Event) -> Line | None:
        match event:
            case e.RolledForRaces(rolls=rolls):
                dice = (f"{self.who(seat)} {', then '.join(map(str, faces))}" for seat, faces in rolls.items())
                return Line(f"Rolls for the choice of races: {'; '.join(dice)}.")
            case e.RaceChosen(seat=seat, race=race):
                return Line(f"{self.who(seat)} chose {self.components.races[race].name}.", seat=seat)
            case e.NeutralPlaced(at=at, race=race):
                return Line(f"{self.position(at)} is that of {self.components.races[race].name}.", at)
            case e.Scored(side=side, points=points, why=why):
                text = f"{self.side(side)} scored {counted(points, 'point')} for {POINTS[why]}."
                implied = why == "battle" and self.view.seat not in side  # By the battle's own line.
                return Line(text, seat=side[0], tone=self._tone(side)).routine_if(implied)
            case e.Eliminated(seat=seat):
                return Line(f"With no homeworld and no ship, {self.who(seat)} went out.", seat=seat, tone="bad")
            case e.DrawOffered(seat=seat, standing=standing):
                return Line(
                    f"{self.who(seat)} {'offered a draw' if standing else 'withdrew an offer to draw'}.", seat=seat
                )
            case e.Said(seat=seat, text=text):
                return Line(f"{self.who(seat)}, to the team: “{text}”", seat=seat)
            case e.Ended(why=why):
                return Line(f"{ENDINGS[why]}.")
            case GameEnded(winners=winners) if winners:
                return Line(f"{self.side(winners)} won.", seat=winners[0], tone=self._tone(winners))
            case Undone(seat=seat):
                return Routine(f"{self.who(seat)} took that back.", seat=seat)
            case AnsweredFor(seat=seat, question="card_poll", reason=reason):
                return (
                    Line("Your standing order answered for you.", seat=seat) if reason == "by standing order" else None
                )
            case TimeRanOut(seat=seat, question="card_poll"):
                return Routine("The time ran out, so you passed.", seat=seat)
            case TimeRanOut() | Resigned() if shared := self._of_any_game(event):
                return Line(*shared)
            case AnsweredFor(seat=seat, reason=reason):
                return Routine(f"A choice was made for you: {reason}.", seat=seat)
        return None

    def _pieces(self, event: Event) -> Line | None:
        match event:
            case e.DockMoved(seat=seat, hull=hull, to=to, fee=fee):
                paid = f", for {fee} fuel" if fee else ""
                return Routine(f"{self.whose(seat)} {self.hull(hull)} went to the {BERTHS[to]}{paid}.", seat=seat)
            case e.ShipBuilt(seat=seat, ship=ship):
                return Routine(f"{self.who(seat)} built the {self.piece(ship)}.", seat=seat)
            case e.ModBuilt(seat=seat, type=type, host=host, at=at, free=free):
                where = f" at {self.place(at)}" if host.partition("-")[0] in self.components.cards else ""
                text = f"{self.who(seat)} {'gained' if free else 'built'} {self.thing(f'{host} {type}')}{where}."
                return Routine(text, at, seat)
            case e.CraftPlaced(seat=seat, craft=craft, at=at):
                return Routine(f"{self.who(seat)} put a {self.piece(craft)} at {self.place(at)}.", at, seat)
            case e.PieceLost(seat=seat, piece=piece, at=at, how=how) if how in LOSSES:
                tone = "" if how == "scuttled" else self._tone(losers=(seat,))
                return Line(f"{self.thing(piece)} at {self.place(at)} {LOSSES[how]}.", at, seat, tone).routine_if(
                    how == "scuttled"
                )
            case e.ModDisabled(seat=seat, type=type, host=host):
                text = f"{self.whose(seat)} {TYPES[type]} on {self.thing(host)} was disabled."
                return Line(text, seat=seat, tone=self._tone(losers=(seat,)))
            case e.Moved(seat=seat, pieces=pieces, origin=origin, to=to, how=how):
                verb = {"move": "moved", "scramble": "scrambled", "retreat": "pulled", "forced": "had to fling"}[how]
                way = "back to" if how == "retreat" else f"from {self.place(origin)} to"
                text = f"{self.who(seat)} {verb} {self.pieces(pieces)} {way} {self.place(to)}."
                return Line(text, to, seat).routine_if(how == "move")
            case e.CrewMoved(seat=seat, crew=crew, to=to, loser=str(loser)):
                text = f"{self.whose(loser)} {self.thing(crew)} defected to {self.thing(to)}."
                return Line(text, seat=seat, tone=self._tone((seat,), (loser,)))
            case e.CrewMoved(seat=seat, crew=crew, to=to):
                return Routine(f"{self.thing(crew)} went to {self.thing(to)}.", seat=seat)
        return None

    def _sectors(self, event: Event) -> Line | None:
        match event:
            case e.SectorTurnedUp(at=at, card=card):
                return Routine(f"{self.position(at)} turned out to be {self.sector(card)}.", at)
            case e.Scouted(seat=seat, at=at):
                return Routine(f"{self.who(seat)} scouted {self.position(at)}.", at, seat)
            case e.SectorSeen(at=at, card=card):
                return Line(f"The scout saw {self.sector(card)}.", at)
            case e.SectorLeft(seat=seat, at=at):
                return Routine(f"{self.who(seat)} left the card face down.", at, seat)
            case e.SectorDiscarded(at=at, card=card):
                return Routine(f"{self.sector(card)} was discarded from {self.position(at)}.", at)
            case e.SectorTaken(seat=seat, at=at, loser=loser):
                text = f"{self.who(seat)} took {self.place(at)}{f' from {self.who(loser)}' if loser else ''}."
                return Line(text, at, seat, self._tone((seat,), (loser,) if loser else ()))
            case e.SectorAbandoned(at=at):
                return Line(f"{self.place(at)} was left with no holder.", at)
            case e.LaneLaid(a=a, b=b):
                return Line(f"A jump lane now joins {self.place(a)} and {self.place(b)}.", a)
            case e.ExplorationRolled(seat=seat, at=at, die=die, sensors=sensors):
                text = f"{self.who(seat)} explored: a roll of {die}, with sensors {sensors:+}."
                return Routine(text, at, seat)
            case e.Explored(seat=seat, at=at, shift=shift, fuel=fuel):
                return Line(f"{self.place(at)} {YIELDS[shift]}: {fuel} fuel.", at, seat).routine_if(
                    seat != self.view.seat
                )
            case e.BattleBegan(at=at, attacker=attacker, defender=defender):
                foe = self.side(defender)
                return Routine(f"{self.side(attacker)} attacked {foe} at {self.place(at)}.", at, attacker[0])
            case e.DiceRolled(dice=dice, tie_dice=tie_dice, tie_break=tie_break):
                extra = "".join(f" The Brotherhood’s die: {die}." for die in tie_dice if die)
                return Routine(f"{'Tie-break' if tie_break else 'Dice'}: {dice[0]} to {dice[1]}.{extra}")
            case e.DieAdded(seat=seat, die=die):
                return Line(f"{self.who(seat)} added a die: {die}.", seat=seat)
            case e.CannonFired(seat=seat, die=die, needed=needed):
                result = "a hit" if die >= needed else "a miss"
                return Line(f"{self.whose(seat)} shot needed {needed}, and rolled {die}: {result}.", seat=seat)
            case e.BattleDecided():
                return self._verdict(event)
        return None

    def _verdict(self, event: e.BattleDecided) -> Line:
        outcome = event.outcome
        sides = [(event.attacker, outcome.attacker), (event.defender, outcome.defender)]
        (winners, high), (losers, low) = sides if outcome.winner == "attacker" else sides[::-1]
        verb = "routed" if outcome.rout else "beat" if outcome.winner == "attacker" else "repelled"
        score = f"{high.score} to {low.score}{', on ties' if high.score == low.score else ''}"
        text = f"{self.side(winners)} {verb} {self.side(losers)} at {self.place(event.at)}, {score}."
        routine = not event.defender and self.view.seat not in event.attacker
        return Line(text, event.at, winners[0] if winners else None, self._tone(winners, losers)).routine_if(routine)

    def played(self, played: Played) -> str:
        """As it follows the card's name: for whom, and at what."""
        modes = self.components.modes_of[played.design]
        copy = f" as {self.card(played.design)}" if played.design != played.card else ""
        named = played.mode and len(modes) > 1 and not played.target
        mode = f" ({modes[played.mode].label.lower()})" if named else ""
        targets = [self.thing(it) for it in (played.target, played.second) if it]
        aim = f": {(' and ' if ' ' in (played.second or '') else ' to ').join(targets)}" if targets else ""
        gift = played.beneficiary != played.player and not (played.mode and VERBS[modes[played.mode].verb].attaches)
        return f"{copy}{f' for {self.who(played.beneficiary)}' if gift else ''}{mode}{aim}"

    def _cards(self, event: Event) -> Line | None:
        match event:
            case e.CardsReceived(seat=seat, cards=cards):
                return Routine(f"{self.who(seat)} drew {self.designs(cards)}.", seat=seat)
            case e.CardsDrawn(seat=seat, count=count) if not self.view.seat or seat not in self.view.hands:
                return Routine(f"{self.who(seat)} drew {counted(count, 'card')}.", seat=seat)
            case e.Reshuffled(deck=deck):
                return Routine(f"The {deck} discards were shuffled into a new deck.")
            case e.CardDiscarded(card=card, source="hand", seat=str(seat)):
                return Routine(f"{self.who(seat)} discarded {self.card(card)}.", seat=seat)
            case e.CardDiscarded(card=card, source="table", seat=seat):
                whose = f"{self.whose(seat)} " if seat else ""
                tone = self._tone(losers=(seat,) if seat else ())
                return Line(f"{whose}{self.card(card)} left play.", seat=seat, tone=tone).routine_if(not tone)
            case e.CardPlayed(played=it) | e.CardUsed(played=it):
                verb = "played" if isinstance(event, e.CardPlayed) else "used"
                text = f"{self.who(it.player)} {verb} {self.card(it.card)}{self.played(it)}."
                own_affair = it.window in ("dock", "turn") and it.beneficiary == it.player and not self._spreads(it)
                tone = self._tone(losers=self._victims(it))
                return Line(text, seat=it.player if it.player in self.names else None, tone=tone).routine_if(own_affair)
            case e.CardCancelled(played=it, by=by):
                text = f"{self.whose(it.player)} {self.card(it.card)} was cancelled."
                return Line(text, seat=by.player, tone=self._tone(losers=(it.player,)))
            case e.CardWasted(played=it):
                return Line(f"{self.whose(it.player)} {self.card(it.card)} had lost its target.", seat=it.player)
            case e.TopsSeen(cards=cards):
                tops = (self.sector(card) if deck == "sector" else self.card(card) for deck, card in cards.items())
                return Routine(f"On top of the decks: {listed(tops)}.")
            case e.TopsKept(seat=seat):
                return Routine(f"{self.who(seat)} left both cards on top.", seat=seat)
            case e.TopsDiscarded(seat=seat, cards=cards):
                tops = (self.sector(card) if deck == "sector" else self.card(card) for deck, card in cards.items())
                return Routine(f"{self.who(seat)} discarded {listed(tops)} from the decks.", seat=seat)
        return None

    def _spreads(self, played: Played) -> bool:
        """Whether others feel it. Solar Flares gives fuel to all."""
        return self._hurts(played) or self.components.modes_of[played.design][played.mode].verb == "flare"

    def _victims(self, played: Played) -> Side:
        """The seat whose ship or sector another's card strikes."""
        if not played.target or not self._hurts(played):
            return ()
        stem = played.target.partition("-")[0]
        victim = stem if stem in self.view.seats else self.holders.get(played.target)
        return (victim,) if victim and victim != played.player else ()

    def _hurts(self, played: Played) -> bool:
        mode = self.components.modes_of[played.design][played.mode]
        return mode.effects.hostile or mode.verb in ("dismiss", "steal", "sabotage", "raze", "supernova")
