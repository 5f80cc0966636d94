"""The chances of a battle, a bombardment and a ground war, found by running each many times with dice of its own."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import sqrt
from statistics import fmean
from typing import Any, NamedTuple

from starhall import engine
from starhall.engine.dice import Dice
from starhall.engine.state import State
from starhall.games.quantum import RULES, events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.odds.sandbox import FOE, OWN, Foe, Sandbox
from starhall.games.quantum.recall import recalled
from starhall.games.quantum.rules import encounters, ground, landings, missions
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import MONTH, NEVER, Fleet, FleetTask, Troops

FEWEST_TRIALS = 6
MARGIN = 0.05  # Trials stop once the chance of winning is known so closely.
EFFORT = 18_000  # Throws, after which no more trials are begun. It is not a time, so that the odds never vary.
SETTING_UP = 15  # What a trial takes before its first throw, counted as throws.
YEARS_OF_WAR = 5


class Trial(NamedTuple):
    outcome: str  # "won", "draw", "withdrew" or "lost".
    own_losses: int  # Ships, or strength of troops.
    their_losses: int
    toll: int = 0  # The RP that the race's lost ships cost, or the years that a ground war took.


class Odds(NamedTuple):
    trials: int
    shares: Mapping[str, float]  # By outcome.
    own_losses: float
    their_losses: float
    toll: float
    certain: bool  # No die was thrown.

    @property
    def won(self) -> float:
        return self.shares.get("won", 0)

    @property
    def margin(self) -> float:
        return 0 if self.certain else _margin(self.won * self.trials, self.trials)


def _margin(wins: float, trials: int) -> float:
    """Nineteen times in twenty, by Agresti and Coull's interval."""
    share = (wins + 2) / (trials + 4)
    return 1.96 * sqrt(share * (1 - share) / (trials + 4))


def _odds(box: Sandbox, run: Callable[..., Trial], *given: object) -> Odds:
    charts, options = box.real.charts, box.real.options

    def sample() -> Odds:
        state: Any = State(box.world, Dice.from_seed(0), {}, {}, {})
        game, trials, outcomes = engine.Game(RULES, (), options, charts, state), list[Trial](), Counter[str]()
        while len(trials) < FEWEST_TRIALS or (
            _margin(outcomes["won"], len(trials)) > MARGIN and state.dice.tick + SETTING_UP * len(trials) < EFFORT
        ):
            trials.append(run(Referee(game), box.at, *given))
            outcomes[trials[-1].outcome] += 1
        _, *figures = zip(*trials, strict=True)
        shares = {outcome: count / len(trials) for outcome, count in outcomes.items()}
        own, theirs, toll = map(fmean, figures)
        return Odds(len(trials), shares, own, theirs, toll, not state.dice.tick)

    return recalled((run.__name__, given, box.world, options, charts), sample)


def _ships_lost(desk: Desk) -> Callable[[], list[int]]:
    """What it gives tells the cost of each ship that has gone since."""
    before = list(desk.race.ships.values())
    return lambda: [ship.design.cost for ship in before if ship.number not in desk.race.ships]


def _fight(ref: Referee, at: Square) -> Trial:
    """5.1: the ships meet, and any bases fight once the other side has come down to orbit."""
    own, lost, taken = ref.desks[OWN], _ships_lost(ref.desks[OWN]), _ships_lost(ref.desks[FOE])
    encounters.check(ref, at)
    for fleet in ref.fleets():
        fleet.held, fleet.orbit = NEVER, not fleet.withdrew
    encounters.check(ref, at)
    outcomes = [it.outcome for it in own.news if isinstance(it, events.BattleReport)]
    return Trial(outcomes[-1] if outcomes else "draw", len(lost()), len(taken()), sum(lost()))


def battle(desk: Desk, at: Square, fleets: Sequence[Fleet], foe: Foe) -> Odds:
    box = Sandbox(desk, at, foe)
    box.bring(fleets)
    box.launch()
    return _odds(box, _fight)


def _bombard(ref: Referee, at: Square) -> Trial:
    own, theirs = ref.desks[OWN], ref.desks[FOE]
    lost, troops = _ships_lost(own), theirs.troops_at(at).strength
    for fleet in ref.fleets():
        fleet.tasks, fleet.doing, fleet.orbit = (FleetTask("bombard", aim="both"),), "bombard", True
    months = 0
    while months < missions.MONTHS_TO_KNOCK_OUT and any(map(partial(_can_bombard, ref), ref.fleets())):
        months += 1
        ref.turn_to(MONTH * months)
        for fleet in ref.fleets():
            if ref.exists(fleet) and _can_bombard(ref, fleet):
                fleet.due, fleet.months = ref.date + MONTH, months
                missions.month_of_bombardment(ref, own, fleet)
    outcome = "won" if theirs.race.populations[at].produces_from else "lost"
    return Trial(outcome, len(lost()), troops - theirs.troops_at(at).strength, sum(lost()))


def _can_bombard(ref: Referee, fleet: Fleet) -> bool:
    return bool(missions.mission_ships(ref, ref.desks[OWN], fleet, "bombard"))


def bombardment(desk: Desk, at: Square, fleets: Sequence[Fleet], foe: Foe) -> Odds:
    """6.2 and 6.6: of production and troops, from a clear orbit. It is won if it lasts until production stops."""
    box = Sandbox(desk, at, foe)
    box.bring(fleets)
    box.garrison()
    return _odds(box, _bombard)


def _campaign(ref: Referee, at: Square, landing: Troops, supported: bool) -> Trial:
    own, theirs = ref.desks[OWN], ref.desks[FOE]
    before = own.troops_at(at).strength + landing.strength, theirs.troops_at(at).strength
    if landing.strength:
        transport = own.new_fleet("Transport", at, orbit=True)
        transport.troops = landing
        ref.visit(own, at)
        landings.land(ref, own, transport)
    ref.support[at, OWN] = set(range(ground.SUPPORT_DAYS * supported))
    years, outcome = 0, "draw"
    while outcome == "draw" and years < YEARS_OF_WAR:
        years += 1
        ground.fight(ref, at)
        held = at in own.race.populations or (at in own.race.natives and own.race.natives[at].stance == "conquered")
        if held and not theirs.troops_at(at).strength:
            outcome = "won"
        elif not held and not own.troops_at(at).strength:
            outcome = "lost"
    return Trial(outcome, before[0] - own.troops_at(at).strength, before[1] - theirs.troops_at(at).strength, years)


def ground_war(desk: Desk, at: Square, landing: Troops, supported: bool, foe: Foe) -> Odds:
    """6.5.2 and 6.9: these troops join any that are there, and neither side gets more. To win is to hold the planet."""
    box = Sandbox(desk, at, foe)
    box.garrison()
    return _odds(box, _campaign, landing, supported)
