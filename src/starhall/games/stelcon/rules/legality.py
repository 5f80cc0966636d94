"""Which plays are legal (supplement 3.1, 3.4 and 3.5). Nothing here looks at a hand."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from starhall.engine import OneOf, Refusal, Seat
from starhall.games.stelcon.components import Mode, Window
from starhall.games.stelcon.rules.verbs import VERBS, skills
from starhall.games.stelcon.rules.verbs.base import Verb
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import MILITIA, Attached, Played

WHEN: Mapping[Window, str] = {
    "dock": "during your dock moves",
    "turn": "in your own turn",
    "free": "between the steps of a turn",
    "pre": "before a battle's dice",
    "post": "after a battle's dice",
    "explore": "after an exploration roll",
    "reply": "in answer to a card",
}

Proposals = Mapping[str, tuple[Played, Refusal | None]]  # By mode: the play as yet unaimed, and any objection.


def verb_of(s: Situation, played: Played) -> Verb:
    return VERBS[s.mode(played).verb]


def untimely(mode: Mode) -> Refusal:
    return Refusal("3.1", f"Only {', or '.join(WHEN[window] for window in mode.windows)}.")


def objection(s: Situation, played: Played) -> Refusal | None:
    """Timing apart."""
    verb = verb_of(s, played)
    return verb.barred(s, played) or (None if verb.targets(s, played) else verb.wants)


def stands(s: Situation, played: Played) -> bool:
    """3.4 (6): whether it is still legal as it was aimed."""
    verb = verb_of(s, played)
    if verb.barred(s, played) or played.target not in verb.targets(s, played):
        return False
    return played.second in verb.seconds(s, played)


def from_hand(s: Situation, card: str) -> list[Mode]:
    return [mode for mode in s.components.modes_of[card].values() if not VERBS[mode.verb].in_play]


def _timed(s: Situation, played: Played, window: Window) -> Refusal | None:
    mode = s.mode(played)
    if window not in mode.windows:
        return untimely(mode)
    if s.components.cards[played.card].timing == "your_turn" and played.player not in s.turn.seats:
        return Refusal("SI-36", "Only in your own turn.")
    return objection(s, played)


def own_plays(s: Situation, seat: Seat, card: str, window: Window) -> Proposals:
    """For Clones, the modes are those of the card that it would copy."""
    root = s.galaxy.pending[0].window if window == "reply" else window
    proposals: dict[str, tuple[Played, Refusal | None]] = {}
    for mode in from_hand(s, card):
        played = Played("", card, card, seat, seat, root, mode.mode)
        refusal = _timed(s, played, window)
        if mode.verb == "copy" and not refusal:
            copies = (replace(played, design=it.card, mode=it.mode) for it in _copyable(s))
            proposals |= {copy.mode: (copy, objection(s, copy)) for copy in copies}
        else:
            proposals[mode.mode] = (played, refusal)
    return proposals


def _copyable(s: Situation) -> list[Mode]:
    newest = s.galaxy.pending[-1]
    if s.mode(newest).verb == "cancel":
        return [s.mode(newest)]
    return [mode for mode in from_hand(s, newest.design) if newest.window in mode.windows]


def gifts(s: Situation, seat: Seat, card: str, beneficiary: str, window: Window) -> Proposals:
    """3.5: the modes that another could choose. A card that attaches is aimed by its player, so it is not here."""
    proposals = {}
    for mode in from_hand(s, card):
        verb = VERBS[mode.verb]
        if not verb.attaches and not verb.selfish and (verb.for_militia or beneficiary != MILITIA):
            played = Played("", card, card, seat, beneficiary, window, mode.mode)
            proposals[mode.mode] = (played, _timed(s, played, window))
    return proposals


def uses(s: Situation, seat: Seat, card: Attached, window: Window) -> Proposals:
    proposals = {}
    for mode in s.components.modes_of[card.design].values():
        if VERBS[mode.verb].in_play:
            played = skills.using(card, mode, seat)
            timely = window in mode.windows or (window == "turn" and "dock" in mode.windows)
            proposals[mode.mode] = (played, objection(s, played) if timely else untimely(mode))
    return proposals


def usable(s: Situation, seat: Seat, window: Window) -> bool:
    return any(not why for card in s.cards_of(seat) for _, why in uses(s, seat, card, window).values())


def why_none(proposals: Proposals, otherwise: Refusal) -> Refusal | None:
    """None if some mode is legal. An objection to a timely mode says more than one about timing."""
    refusals = [refusal for _, refusal in proposals.values() if refusal]
    if len(refusals) < len(proposals):
        return None
    return next((it for it in refusals if it.rule != "3.1"), refusals[0]) if refusals else otherwise


def mode_choices(proposals: Proposals) -> OneOf[str]:
    return OneOf(proposals, Refusal("Conquest Cards", "The card cannot do that."), lambda mode: proposals[mode][1])


def target_choices(s: Situation, played: Played) -> OneOf[str | None]:
    verb = verb_of(s, played)
    return OneOf(verb.targets(s, played), verb.wants)


def second_choices(s: Situation, played: Played, target: str | None) -> OneOf[str | None]:
    verb = verb_of(s, played)
    return OneOf(verb.seconds(s, replace(played, target=target)), verb.wants)


def aimed(s: Situation, played: Played, target: str | None, second: str | None) -> Played:
    """3.5: a card that attaches is for its host's holder, unless it is hostile."""
    holder = s.holder_of(target) if target and verb_of(s, played).attaches and not s.effects(played).hostile else None
    return replace(played, target=target, second=second, beneficiary=holder or played.beneficiary)


def every_aim(s: Situation, proposals: Proposals) -> Iterator[Played]:
    for played, refusal in proposals.values():
        verb = verb_of(s, played)
        for target in () if refusal else verb.targets(s, played):
            for second in verb.seconds(s, replace(played, target=target)):
                yield aimed(s, played, target, second)
