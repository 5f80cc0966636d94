"""What a battle is likely to bring: who wins, what each side loses, and what the conquest yields. It is exact."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from statistics import fmean
from typing import NamedTuple

from starhall.engine import Seat
from starhall.games.stelcon import odds, surveys
from starhall.games.stelcon.components import SectorCard
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.odds import FACES, Contest, Sum
from starhall.games.stelcon.rules import exploration, retreat
from starhall.games.stelcon.rules.combat import ROUT, battle_at
from starhall.games.stelcon.situation import WEIGHT, Situation
from starhall.games.stelcon.state import ROLES, Battle, Role, other
from starhall.games.stelcon.tally import tally
from starhall.games.stelcon.view import View


class Guess(NamedTuple):
    """What the reader supposes of that which they cannot see."""

    attacker: int = 0  # Firepower from cards yet to be played.
    defender: int = 0
    guns: int | None = None  # Of an unseen sector.


NO_GUESS = Guess()


class Forecast(NamedTuple):
    battle: Battle
    attack: int
    defence: str
    chance: float  # That the attacker wins.
    routed: Mapping[Role, float]  # The chance that a side loses all that it has there.
    losses: Mapping[Role, float]  # Ships, on average.
    yields: surveys.Yields | None  # If the attacker wins, and explores.


def firepower(s: Situation, seat: Seat) -> int:
    """Of all its ships, guns and craft, wherever they are."""
    ships = s.ships_of(seat)
    hosts = [*(ship.id for ship in ships), *(host for at in s.held(seat) for host in s.sector_hosts(at))]
    pieces = sum(s.base(ship).firepower for ship in ships) + sum(WEIGHT[craft.type] for craft in s.craft_of(seat))
    return pieces + sum(s.working(host, "gun") for host in hosts)


def defence(s: Situation, at: Location) -> int:
    """All the firepower that would meet an attack there."""
    return tally(s, battle_at(s, at, ()), "defender").score


def contest(s: Situation, battle: Battle) -> Contest:
    """SI-35: with the last stands that militia will make before the dice."""
    found = odds.contest(s, battle)
    if battle.holder or battle.combatants:
        return found
    for card in s.cards_on(battle.at):
        for mode in s.components.modes_of[card.design].values():
            if mode.verb == "last_stand" and card.since != s.turn.number:
                given_up = s.effects(card)
                gains = mode.effects.firepower - given_up.firepower, mode.effects.wins_ties - given_up.wins_ties
                found = found.plus("defender", *gains)
    return found


def forecast(view: View, s: Situation, at: Location, guess: Guess = NO_GUESS) -> Forecast:
    """Of the battle under way there, or else of the attack that waits, if no more cards are played than are guessed."""
    battle = s.battle if s.galaxy.battle and s.battle.at == at else battle_at(s, at, s.attacks[at])
    seen = contest(s, battle).plus("attacker", guess.attacker).plus("defender", guess.defender)
    cards = surveys.possible(view, s, at)
    cards = Counter({card: copies for card, copies in cards.items() if card.guns == guess.guns}) or cards
    contests = {
        card: seen if s.known(at) else seen.plus("defender", card.guns)._replace(underdog=card.underdog)
        for card in cards
    }
    wins = {card: copies * contests[card].chance for card, copies in cards.items()}
    chance = round(sum(wins.values()) / cards.total(), 9)
    routed = dict(zip(ROLES, _routed(seen) if battle.holder else (0.0, 0.0), strict=True))  # SI-25
    beaten: dict[Role, float] = {"attacker": 1 - chance, "defender": chance}
    losses = {role: _ships_lost(s, battle, role, beaten[role], routed[role]) for role in ROLES}
    scores = sorted({it.defender.score for it in contests.values()})
    opposed = f"{scores[0]}–{scores[-1]}" if scores[1:] else str(scores[0])
    yields = _yields(view, s, battle, wins) if chance and at not in s.homes else None
    return Forecast(battle, seen.attacker.score, opposed, chance, routed, losses, yields)


def _ships_lost(s: Situation, battle: Battle, role: Role, beaten: float, routed: float) -> float:
    side = battle.force(role).side
    if not (ships := len(s.ships_at(battle.at, side))):
        return 0
    if not retreat.refuges(s, battle.at, side):  # SI-31
        return beaten * ships
    return routed * ships + (beaten - routed) if battle.holder else 0


def _yields(view: View, s: Situation, battle: Battle, wins: Mapping[SectorCard, float]) -> surveys.Yields:
    """Where partners attack together, it is the reader who takes the sector, or else the lead."""
    able = [seat for seat in battle.attacker.side if s.ships_at(battle.at, (seat,))]
    sensors = exploration.sensors_brought(s, view.me if view.seat in able else able[0], battle.at)
    columns = zip(*(surveys.yields(card, sensors) for card in wins), strict=True)
    return surveys.Yields(*(round(fmean(column, list(wins.values())), 9) for column in columns))


def _routed(contest: Contest) -> tuple[float, float]:
    attacker, defender = contest.attacker, contest.defender
    if contest.no_rolls or (contest.rolled and attacker[:2] != defender[:2]):
        return _verdict(attacker, defender)
    return _routed_by_dice(attacker, defender, contest.underdog)


def _verdict(attacker: Sum, defender: Sum) -> tuple[float, float]:
    """Whether the attacker is routed, and whether the defender is."""
    sums: dict[Role, Sum] = {"attacker": attacker, "defender": defender}
    loser: Role = "defender" if attacker[:2] > defender[:2] else "attacker"
    rout = sums[other(loser)].score >= ROUT * sums[loser].score
    return float(rout and loser == "attacker"), float(rout and loser == "defender")


@lru_cache(maxsize=4096)
def _routed_by_dice(attacker: Sum, defender: Sum, underdog: int) -> tuple[float, float]:
    """SI-24: a tie is rolled again, until the scores are too high for one throw to double either."""
    ends = []
    for attack, defence in _throws(attacker, defender, underdog):
        if attack[:2] != defence[:2]:
            ends.append(_verdict(attack, defence))
        else:
            hopeless = attack.score > 2 * max(FACES) + underdog
            ends.append((0.0, 0.0) if hopeless else _routed_by_dice(attack, defence, underdog))
    return fmean(end[0] for end in ends), fmean(end[1] for end in ends)


def _throws(attacker: Sum, defender: Sum, underdog: int) -> Iterator[tuple[Sum, Sum]]:
    attacks, defences = ([it.plus(0, die) for die in FACES] if it.tie_die_rate else [it] for it in (attacker, defender))
    for attack, defence, mine, theirs in product(attacks, defences, FACES, FACES):
        yield attack.plus(mine + underdog * (mine < theirs)), defence.plus(theirs + underdog * (theirs < mine))
