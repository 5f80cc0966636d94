"""The systems that could be settled, what each is worth to the schedule, and who would conquer its natives."""

from typing import NamedTuple

from starhall.games.starfall.bot import appraisal, odds
from starhall.games.starfall.bot.hard.council import Council
from starhall.games.starfall.bot.odds import WARSHIPS
from starhall.games.starfall.bot.staff import FAR
from starhall.games.starfall.mapboard import Hex, distance, quadrant_of
from starhall.games.starfall.reckoning.settling import Needs

MILITIA = "pi_military"
USUAL_OUTPUT = 4.5
NEAR, FARTHEST = 6, 15  # Hexes from any Development ship or yard.
HOPELESS_WORK, EASY_WORK = 13, 5  # Points to be removed by Development ships.
FEEBLE = 3  # Natives whom Development ships can conquer unaided.
STOUT = 10  # The strongest against whom it builds Pi Military ships.


class Conquest(NamedTuple):
    turns: float  # Until the one in which the natives fall.
    origin: Hex
    militia: int = 0  # The Pi Military ships that set out from there. 0: the warships there go.


class Site(NamedTuple):
    hex: Hex
    needs: Needs
    worth: float  # In systems.
    income: float  # Likewise, for each turn of a race.
    conquest: Conquest | None  # None: any natives are left to the crew.
    ease: float  # From 0 to 1: how inviting it is to Development ships. 0 where Pi ships can do the work.
    local: bool


def sites(council: Council) -> list[Site]:
    """The most inviting first."""
    view, found = council.view, []
    usual = appraisal.worth_of_output(council, USUAL_OUTPUT)
    usual += appraisal.MILESTONE if view.scenario.developed_to_win else 0
    for hex, task, worth, local in appraisal.sites(council):
        away = min((council.routes.length(base, hex) for base in council.bases), default=FAR)
        if hex in view.opposed or (away > FARTHEST and hex not in view.pi_range):
            continue
        conquest = None if task.conquest is None else _conquest(council, hex, task.conquest, local)
        if conquest or (task.conquest or 0) <= FEEBLE:
            work, safety = task.difference + task.development + (task.conquest or 0), _safety(council, hex, away, local)
            ease = min(1, max(0, (HOPELESS_WORK - work) / (HOPELESS_WORK - EASY_WORK))) / (1 + (away / NEAR) ** 2)
            worth, income = (1, council.weights.income * task.developed_output) if council.to_go else (worth / usual, 0)
            site = Site(hex, task, safety * worth, income, conquest, 0 if local else safety * ease, local)
            found.append((site.worth * (1 + 2 * local) / (1 + work + away), site))
    return [site for _, site in sorted(found, key=lambda pair: -pair[0])]


def _safety(council: Council, hex: Hex, away: float, local: bool) -> float:
    """The share of its worth that surprises, warships and a rival's settlers leave."""
    view, weights = council.view, council.weights
    safety = (1 - weights.wariness * council.watch.exposure(hex)) * (1 if hex in view.me.surveys else weights.unseen)
    theirs = (at for at, feature in view.features.items() if feature.holder not in (None, view.seat))
    contested = hex not in view.held and not local and any(distance(at, hex) < min(away, NEAR) for at in theirs)
    return safety * (1 - weights.poached * contested)


def _conquest(council: Council, hex: Hex, defense: int, local: bool) -> Conquest | None:
    view, ways = council.view, []
    for party in council.parties(WARSHIPS):
        delay = int(council.delay(party, hex))
        siege = odds.siege(view.components, odds.force_of(view.components, party.ships), odds.Force(), defense)
        if siege and delay <= 2 and 2 * siege.losses <= party.size:
            ways.append(Conquest(delay + siege.turns - 1, party.hex))
    if local and defense <= STOUT and not view.me.banned:
        wanted = 2 if defense <= 2 else 4  # 6 CF and 12 CF, each at the foot of a column of Table 511.
        camps = [party.hex for party in council.parties([MILITIA]) if 2 * party.size >= wanted]
        blow = odds.hits(view.components, view.components.combat_factor({MILITIA: wanted}))
        for origin in [*camps, *council.berths.get(quadrant_of(hex), ())]:
            if quadrant_of(origin) == quadrant_of(hex) and (path := council.pi_paths(origin).get(hex)) is not None:
                delay = max(0, (len(path) - 1) // view.components.ships[MILITIA].move)
                turns = delay + max(0, defense / blow - 0.6) + (0 if origin in camps else 0.6)  # They must be paid for.
                ways.append(Conquest(turns, origin, wanted))
    return min(ways, default=None)
