"""Where a card that stays on the table does most: each target is tried, and the position that it leaves is judged."""

from collections.abc import Callable, Iterator
from math import log

from msgspec.structs import replace

from starhall.engine import Action, without
from starhall.games.stelcon.bot import playing
from starhall.games.stelcon.bot.cards import Appraiser
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import legality, pieces
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Attached, Played

Rate = Callable[[Situation], float]  # The chance of winning from there.
HUNCH = 0.015  # The log-odds of one unit of an appraisal, which sees further ahead but less clearly.


def supposing(s: Situation, played: Played) -> Situation:
    """The table after a card that attaches, razes an outpost, disables a MOD or lays a lane."""
    galaxy, target = s.galaxy, played.target or ""
    match s.mode(played).verb:
        case "chart":
            return s.given(replace(galaxy, lanes=(*galaxy.lanes, (target, played.second or ""))))
        case "raze":
            mods = tuple(mod for mod in galaxy.mods if mod.host != target)
            return s.given(replace(galaxy, cards=without(galaxy.cards, target), mods=mods))
        case "sabotage":
            index = next(i for i, mod in enumerate(galaxy.mods) if not mod.disabled and pieces.mod_key(mod) == target)
            mods = (*galaxy.mods[:index], replace(galaxy.mods[index], disabled=True), *galaxy.mods[index + 1 :])
            return s.given(replace(galaxy, mods=mods))
        case verb:
            owner = played.beneficiary if verb == "infiltrate" else None
            card = Attached("supposed", played.card, played.design, played.mode, target, s.turn.number, owner)
            return s.given(replace(galaxy, cards={**galaxy.cards, card.id: card}))


def _log_odds(chance: float) -> float:
    return log((chance + 1e-9) / (1 + 1e-9 - chance))


def best_aim(judge: Appraiser, verbs: tuple[str, ...], rate: Rate) -> Action | None:
    """For the card with such a verb that is most worth playing. A card that shuts bridges must prove its worth."""
    s = judge.s
    options = [it for it in playing.options(judge, "turn", verbs) if s.mode(it).verb in verbs]
    merits = {it: judge.value(it) - judge.price(it.card) for it in options}
    useful = [it for it in options if merits[it] > playing.WORTH_PLAYING or _shuts_bridges(s, it)]
    for card in dict.fromkeys(it.card for it in sorted(useful, key=merits.__getitem__, reverse=True)):
        aims = [it for it in useful if it.card == card]
        if len(aims) == 1 and not _shuts_bridges(s, aims[0]):
            return playing.action_for(s, aims[0])
        values = {it: _log_odds(rate(supposing(s, it))) + HUNCH * merits[it] for it in aims}
        best = max(aims, key=values.__getitem__)
        if not _shuts_bridges(s, best) or values[best] > _log_odds(rate(s)) + HUNCH:
            return playing.action_for(s, best)
    return None


def _shuts_bridges(s: Situation, played: Played) -> bool:
    return s.effects(played).closes_bridges and any(played.target in link[:2] for link in s.bridges)


def best_lane(judge: Appraiser, rate: Rate) -> Action | None:
    """A lane may open a new colony, or bring the fleet to a rival's gate with no warning."""
    s = judge.s
    for card in dict.fromkeys(judge.view.hand):
        if any(mode.verb == "chart" for mode in s.components.modes_of[card].values()):
            values = {it: rate(supposing(s, it)) for it in _lanes(s, judge.me, card)}
            if values and values[best := max(values, key=values.__getitem__)] > rate(s):
                return playing.action_for(s, best)
    return None


def _lanes(s: Situation, me: str, card: str) -> Iterator[Played]:
    """From beside home or from its main fleet, to the rivals' gates, their richest sector and an empty centre."""
    lanes = [it for it in legality.every_aim(s, legality.own_plays(s, me, card, "turn")) if it.target and it.second]
    starts: list[Location] = list(dict.fromkeys(it.target or "" for it in lanes))
    jumps = s.distances(s.home(me))
    near = {
        min(starts, key=lambda at: (jumps.get(at, len(jumps)), -len(s.ships_at(at))), default=None),
        max(starts, key=lambda at: sum(s.base(ship).firepower for ship in s.ships_at(at)), default=None),
    }
    far = {at for home, seat in s.homes.items() if s.opposed(me, seat) for at in s.adjacent[home]}
    rich = (at for at in s.colonies if s.opposed(me, s.holder(at)))
    far.add(max(rich, key=lambda at: len(s.cards_on(at)), default=""))
    far.add(next((at for at in s.layout.locations if not s.adjacent[at]), ""))
    return (it for it in lanes if it.target in near and it.second in far)
