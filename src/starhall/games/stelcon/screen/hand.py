"""Which of the reader's cards can be played now, how, and for whom."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from starhall.engine import Action, IllegalAction, Refusal
from starhall.games.stelcon import rehearsal
from starhall.games.stelcon.components import Mode
from starhall.games.stelcon.rules import legality, plays
from starhall.games.stelcon.rules.timing import window_of
from starhall.games.stelcon.rules.verbs import VERBS
from starhall.games.stelcon.view import View
from starhall.screen.asking import deciding

Partial = Mapping[str, Any]


def offered(view: View, kind: type[Action]) -> bool:
    question = deciding(view)
    return question is not None and kind in question.actions


def why_not(view: View, card: str) -> Refusal | None:
    """Why a card in hand cannot be played for oneself now, or a card in play not used."""
    kind = plays.Use if card in view.galaxy.cards else plays.Play
    if not offered(view, kind):
        return Refusal("3.1", "Wait until you are asked.")
    assert view.decision is not None
    try:
        view.decision.choices({"kind": "use" if kind is plays.Use else "play", "card": card})
    except IllegalAction as illegal:
        return illegal.refusal
    return None


def beneficiaries(view: View, card: str) -> Sequence[str]:
    if not offered(view, plays.PlayFor) or plays.PlayFor.barred(view) or card not in view.hand:
        return ()
    return plays.PlayFor.beneficiary_choices(view, card).values


def usable(view: View) -> Sequence[str]:
    return plays.Use.card_choices(view).values if offered(view, plays.Use) and not plays.Use.barred(view) else ()


def unusual(view: View, mode: Mode, target: str | None) -> bool:
    s = view.situation
    if target and (mode.effects.hostile or mode.verb == "dismiss"):
        return not s.opposed(view.me, s.holder_of(target))
    return bool(target and VERBS[mode.verb].attaches and s.holder_of(target) != view.me)


def prospect(view: View, card: str) -> Literal["lit", "gift", ""]:
    """Whether a card in hand can be played now for the reader's own good, or only for another's."""
    if why_not(view, card):
        return "gift" if beneficiaries(view, card) else ""
    s = view.situation
    aims = legality.every_aim(s, legality.own_plays(s, view.me, card, window_of(view)))
    return "gift" if all(unusual(view, s.mode(played), played.target) for played in aims) else "lit"


def modes(view: View, partial: Partial) -> Mapping[str, Mode]:
    proposals = rehearsal.proposals(view, partial)
    return {name: view.situation.mode(played) for name, (played, refusal) in proposals.items() if not refusal}
