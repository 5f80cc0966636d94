"""Hands each question to the part of the bot that answers it."""

from functools import partial
from random import Random

from starhall import engine
from starhall.engine import Action
from starhall.games.stelcon.bot import answers, moving, playing
from starhall.games.stelcon.bot.cards import Appraiser
from starhall.games.stelcon.bot.dock import Quartermaster, dock_move
from starhall.games.stelcon.bot.moving import Navigator
from starhall.games.stelcon.bot.temperament import Temperament
from starhall.games.stelcon.rules.choices import Compulsory
from starhall.games.stelcon.rules.movement import Movement
from starhall.games.stelcon.rules.operations import Operations
from starhall.games.stelcon.rules.plays import Aiming
from starhall.games.stelcon.rules.polls import CardPoll
from starhall.games.stelcon.rules.scouting import Scouting
from starhall.games.stelcon.rules.setup import ChooseRace, ChoosingRace, unchosen
from starhall.games.stelcon.rules.star_dock import StarDock
from starhall.games.stelcon.rules.verbs.cosmic import Resettling
from starhall.games.stelcon.rules.verbs.skills import Peeking
from starhall.games.stelcon.view import View


class Player:
    def __init__(self, temperament: Temperament, seed: int | None) -> None:
        self.temperament, self.random = temperament, Random(seed)
        self.quartermaster, self.navigator = (
            Quartermaster(temperament),
            Navigator(partial(moving.plan, temperament=temperament)),
        )

    def choose(self, view: engine.View) -> Action:
        decision = view.decision
        if decision is None:
            raise ValueError("This seat has no decision to make.")
        assert isinstance(view, View)
        return self._answer(view) or decision.default

    def appraiser(self, view: View) -> Appraiser:
        return Appraiser(view, self.temperament)

    def race(self, view: View) -> str:
        return self.random.choice(unchosen(view.table))

    def star_dock(self, judge: Appraiser) -> Action | None:
        return (
            dock_move(judge.view)
            or playing.own_time(judge, waits=playing.fitting)
            or self.quartermaster.next_build(judge.view)
            or answers.collect_crew(judge)
            or playing.own_time(judge)
        )

    def after_battles(self, judge: Appraiser) -> Action | None:
        return playing.own_time(judge) or playing.discard(judge)

    def peeked(self, judge: Appraiser) -> Action:
        return answers.peeked(judge)

    def _answer(self, view: View) -> Action | None:
        """None for the default: to pass, to be done, or to stop a game that has no limit."""
        judge = self.appraiser(view)
        match view.question:
            case CardPoll(window=window):
                return playing.in_poll(judge, window)
            case StarDock():
                return self.star_dock(judge)
            case Movement():
                return self.navigator.choose(view)
            case Operations():
                return (
                    answers.resolve(judge)
                    or answers.explore_again(judge)
                    or answers.collect_crew(judge)
                    or self.after_battles(judge)
                )
            case ChoosingRace():
                return ChooseRace(self.race(view))
            case Scouting(at=at):
                return answers.scouted(judge, at)
            case Peeking():
                return self.peeked(judge)
            case Resettling(at=at):
                return answers.resettle(judge, at)
            case Aiming():
                return playing.aim(judge)
            case Compulsory() as question:
                return answers.compulsory(judge, question)
        return None
