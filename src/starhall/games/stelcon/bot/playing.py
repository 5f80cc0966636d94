"""Which card to play, use, answer or discard."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from starhall.engine import Action
from starhall.games.stelcon.bot.cards import FRESH_CARD, Appraiser
from starhall.games.stelcon.components import Window
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import legality
from starhall.games.stelcon.rules.deeds import Discard
from starhall.games.stelcon.rules.plays import Aim, Play, PlayFor, Use, offered_modes
from starhall.games.stelcon.rules.verbs import VERBS
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Played

WORTH_PLAYING = 0.05
IN_CONCERT = 3  # The most cards that it reckons on playing together.
FITTINGS = ("crew", "to_ship")


def _aims(s: Situation, proposals: legality.Proposals, only_at: Location | None = None) -> Iterator[Played]:
    """The ways of aiming that are worth weighing. A poll leaves no time for all of them."""
    for played, refusal in proposals.values():
        if refusal:
            continue
        verb, name = legality.verb_of(s, played), s.mode(played).verb
        if name == "scramble":
            yield from _scrambles(s, played)
            continue
        targets = verb.targets(s, played)
        if only_at:
            targets = [it for it in targets if it is None or s.place_of(it.split()[0]) == only_at]
        if name == "chart":  # From the sectors nearest home, to what nobody holds.
            jumps = s.distances(s.home(played.beneficiary))
            targets = sorted(targets, key=lambda at: jumps.get(at or "", len(jumps)))[:2]
        for target in targets:
            seconds = verb.seconds(s, replace(played, target=target))
            if name == "chart":
                seconds = [at for at in seconds if at and not s.holder(at)]
            elif name == "steal":
                seconds = [max(seconds, key=lambda ship: _berth(s, ship))]
            yield from (legality.aimed(s, played, target, second) for second in seconds)


def _berth(s: Situation, name: str | None) -> tuple[bool, int]:
    """A crew is best aboard a ship in the battle, and then a large one."""
    ship, battle = s.galaxy.ships[name or ""], s.galaxy.battle
    return battle is not None and battle.at == ship.at, s.base(ship).firepower


def _scrambles(s: Situation, played: Played) -> Iterator[Played]:
    """The one that brings most to the battle."""
    if battle := s.galaxy.battle:
        near = [it for at in s.adjacent[battle.at] for it in s.squads_at(at, played.beneficiary)]
        doubles, singles = ([it for it in near if it.type == kind] for kind in ("double", "squad"))
        room = max(0, min(2, s.free_slots(played.beneficiary, battle.at)))
        jumps = [f"{squad.id} {battle.at}" for squad in (doubles[:1] or singles)[:room]]
        yield replace(played, **dict(zip(("target", "second"), jumps, strict=False)))


def options(judge: Appraiser, window: Window, verbs: Container[str] = VERBS) -> Iterator[Played]:
    s, me = judge.s, judge.me
    friend, only_at = _befriended(judge), s.battle.at if window == "pre" else None
    for card in dict.fromkeys(judge.view.hand):
        if any(window in mode.windows and mode.verb in verbs for mode in s.components.modes_of[card].values()):
            yield from _aims(s, legality.own_plays(s, me, card, window), only_at)
            if friend:
                yield from _aims(s, legality.gifts(s, me, card, friend, window), only_at)
    for attached in s.cards_of(me):
        if len(s.components.modes_of[attached.design]) > 1:
            uses = legality.every_aim(s, legality.uses(s, me, attached, window))
            yield from (played for played in uses if played.window != "dock")


def _befriended(judge: Appraiser) -> str | None:
    """Whom else to play for: an exploring teammate, or a side whose win matters. A battle is a whole team's."""
    s = judge.s
    if roll := s.galaxy.exploration:
        return roll.seat if roll.seat != judge.me and roll.seat in judge.worth.side else None
    if not judge.stakes:
        return None
    side = (s.battle.attacker if judge.stakes > 0 else s.battle.defender).side
    if judge.me in side:
        return None
    return next((seat for seat in side if s.ships_at(s.battle.at, (seat,)) or seat == s.battle.holder), None)


def action_for(s: Situation, played: Played) -> Action:
    verb = legality.verb_of(s, played)
    if verb.in_play:
        return Use(played.id, played.mode, played.target)
    if played.beneficiary != played.player and not verb.attaches:
        return PlayFor(played.card, played.beneficiary)
    return Play(played.card, played.mode, played.target, played.second)


def _cost(judge: Appraiser, played: Played) -> float:
    return 0 if played.id else judge.price(played.card)


def _best(judge: Appraiser, valued: Sequence[tuple[float, Played]]) -> Action | None:
    value, played = max(valued, key=lambda it: it[0], default=(0, None))
    return action_for(judge.s, played) if played and value > WORTH_PLAYING else None


def fitting(s: Situation, played: Played) -> bool:
    """Cards for ships wait until the turn's ships are built."""
    return s.mode(played).verb in FITTINGS


def own_time(judge: Appraiser, waits: Callable[[Situation, Played], bool] | None = None) -> Action | None:
    plays = (it for it in options(judge, "turn") if not (waits and waits(judge.s, it)))
    return _best(judge, [(judge.value(played) - _cost(judge, played), played) for played in plays])


def in_poll(judge: Appraiser, window: Window) -> Action | None:
    if window == "reply":
        return _reply(judge)
    if window == "free" or (window != "explore" and not judge.stakes):
        return None  # What could be played now can wait for a battle, or for the seat's own turn.
    if window != "explore" and judge.assured:
        return None
    plays = list(options(judge, window))
    if window == "post":
        return _in_concert(judge, plays)
    return _best(judge, [(judge.value(played) - _cost(judge, played), played) for played in plays])


def _in_concert(judge: Appraiser, offered: Sequence[Played]) -> Action | None:
    """After the dice, it may take several cards to turn the battle. A die goes first, as the rest may then be saved."""
    s, hand = judge.s, judge.view.hand
    distinct = {(played.id, played.card, played.mode): played for played in reversed(offered)}
    plays = [it for it in distinct.values() for _ in range(hand.count(it.card) if s.mode(it).verb == "boost" else 1)]
    plays.sort(key=lambda played: s.mode(played).verb != "extra_die")
    prices = {played: judge.lasting(played) - _cost(judge, played) for played in plays}
    valued = []
    for group in dict.fromkeys(group for size in range(IN_CONCERT) for group in combinations(plays, size + 1)):
        cards = [played.card for played in group if not played.id]
        if all(cards.count(card) <= hand.count(card) for card in cards):
            valued.append((judge.in_battle(group) + sum(map(prices.__getitem__, group)), group[0]))
    return _best(judge, valued)


def _reply(judge: Appraiser) -> Action | None:
    s = judge.s
    if s.galaxy.pending[-1].player in judge.worth.side:
        return None
    valued = []
    for card in dict.fromkeys(judge.view.hand):
        if any("reply" in mode.windows for mode in s.components.modes_of[card].values()):
            for played in _aims(s, legality.own_plays(s, judge.me, card, "reply")):
                valued.append((_pending_value(judge, [*s.galaxy.pending, played]) - judge.price(card), played))
    return _best(judge, valued)


def _pending_value(judge: Appraiser, chain: Sequence[Played]) -> float:
    """Of the last card in a chain. A cancel is worth what it stops, and a copy adds to its original."""
    *earlier, played = chain
    if judge.s.mode(played).verb == "cancel":
        return -_pending_value(judge, earlier)
    if not legality.stands(judge.s, played):
        return 0
    original = [it for it in earlier[:1] if legality.stands(judge.s, it)]
    return judge.lasting(played) + judge.in_battle([*original, played]) - judge.in_battle(original)


def aim(judge: Appraiser) -> Aim:
    """For a card that another has played for this seat."""
    s, modes = judge.s, offered_modes(judge.s)
    played = max(list(_aims(s, modes)) or [next(legality.every_aim(s, modes))], key=judge.value)
    return Aim(played.mode, played.target, played.second)


def discard(judge: Appraiser) -> Discard | None:
    """Weak cards go, and so do middling ones if the hand is so full that nothing new would come."""
    hand = judge.view.hand
    if not hand or judge.s.attacks:  # A teammate's battles may yet need them.
        return None
    weakest, worth = min(((card, judge.prospect(card)) for card in hand), key=lambda it: it[1])
    room = judge.s.hand_limit(judge.me) - len(hand)
    if room < judge.temperament.fresh_cards:
        return Discard(weakest) if worth < FRESH_CARD + 1 else None
    return Discard(weakest) if worth < FRESH_CARD and not judge.temperament.hoards else None
