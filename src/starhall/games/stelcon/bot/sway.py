"""What a card would do to the battle under way, by its verb and effects."""

from collections.abc import Sequence
from statistics import fmean

from starhall.games.stelcon.odds import FACES, Contest
from starhall.games.stelcon.rules.verbs.skills import Fire
from starhall.games.stelcon.situation import WEIGHT, Situation
from starhall.games.stelcon.state import Played, Role, other

Outcomes = Sequence[Contest]  # Equally likely.


def chance(outcomes: Outcomes) -> float:
    return fmean(contest.chance for contest in outcomes)


def swayed(s: Situation, contest: Contest, played: Played) -> Outcomes:
    battle, effects, role = s.battle, s.effects(played), s.battle.role_of(played.beneficiary)
    match s.mode(played).verb:
        case "boost" if role:
            return [contest.plus(role, effects.roll, effects.wins_ties)]
        case "rally" if role:
            return [contest.plus(role, effects.firepower)]
        case "extra_die" if role:
            return [contest.plus(role, die, effects.wins_ties) for die in FACES]
        case "no_rolls" if role:
            return [contest.plus(role, 0, effects.wins_ties)._replace(no_rolls=True)]
        case "swap" if role:
            mine, theirs = battle.force(role).dice[-1], battle.force(other(role)).dice[-1]
            gain = theirs - mine + contest.underdog * ((mine > theirs) - (mine < theirs))
            return [contest.plus(role, gain, effects.wins_ties).plus(other(role), -gain)]
        case "fire" if role:
            needed = Fire().needed(s, played) or len(FACES) + 1
            return [contest.plus(role, effects.firepower * (die >= needed)) for die in FACES]
        case "spend" | "last_stand" if role:
            kept = s.effects(s.galaxy.cards[played.id])
            return [contest.plus(role, effects.firepower - kept.firepower, effects.wins_ties - kept.wins_ties)]
        case "scramble" if role:
            return [_scrambled(s, contest, played, role)]
        case "crew" | "infiltrate" | "to_ship" | "to_sector":
            return [_at_host(s, contest, played.target, effects.firepower, effects.wins_ties)]
        case "dismiss" | "steal" if played.target and played.target in s.galaxy.cards:
            crew = s.effects(s.galaxy.cards[played.target])
            contest = _at_host(s, contest, s.galaxy.cards[played.target].host, -crew.firepower, -crew.wins_ties)
            return [_at_host(s, contest, played.second, crew.firepower, crew.wins_ties)]
        case "sabotage" if played.target:
            host, mod = played.target.split()
            return [_at_host(s, contest, host, -(mod == "gun"), 0)]
    return [contest]


def _at_host(s: Situation, contest: Contest, host: str | None, firepower: int, wins_ties: int) -> Contest:
    holder = s.holder_of(host) if host and s.place_of(host) == s.battle.at else None
    role = s.battle.role_of(holder) if holder else None
    return contest.plus(role, firepower, wins_ties) if role else contest


def _scrambled(s: Situation, contest: Contest, played: Played, role: Role) -> Contest:
    at, side = s.battle.at, s.battle.force(role).side
    jumps = (jump.split() for jump in (played.target, played.second) if jump)
    moves = [(s.galaxy.craft[name], (to == at) - (s.galaxy.craft[name].at == at)) for name, to in jumps]
    squads = len(s.squads_at(at, played.beneficiary)) + sum(change for _, change in moves)
    firepower = sum(WEIGHT[squad.type] * change for squad, change in moves)
    if role == "defender" and squads and not s.ships_at(at, side) and not s.craft_at(at, side):
        contest = contest.plus("attacker", -1, -1)  # Space superiority is lost.
    return contest.plus(role, firepower, squads * s.effects(played).wins_ties)
