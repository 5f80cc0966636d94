"""Which seat the computer is to answer for next, and on whose authority."""

from typing import Any, NamedTuple

from starhall.engine import Drafting, Game, Poll, Seat, View
from starhall.hall.affairs import Affairs, Answerer


class Mandate(NamedTuple):
    seat: Seat
    by: Answerer
    overdue: bool = False  # It answers for a person whose time ran out.


def turn_key(view: View) -> str | None:
    """It stays the same through one turn, poll or draft. None if the seat has none."""
    if isinstance(view.question, Poll):
        return view.decision_id
    if isinstance(view.question, Drafting):
        return f"{view.progress}: {view.question.kind}"
    return None if view.decision_id is None else f"{view.progress}:"


def mandate_for(game: Game[Any], affairs: Affairs, seat: Seat) -> Mandate | None:
    """For a seat that is waited for."""
    chair = affairs.chairs[seat]
    if chair.occupant.bot or seat in game.state.resigned:
        return Mandate(seat, "bot")
    if chair.turn and chair.turn.lapsed and chair.turn.key == turn_key(game.view(seat)):
        return Mandate(seat, chair.turn.lapsed, overdue=True)
    return Mandate(seat, "bot") if chair.absence and affairs.in_care(seat, game.view(seat).progress) else None


def next_mandate(game: Game[Any], affairs: Affairs) -> Mandate | None:
    for seat in game.waiting:
        if (mandate := mandate_for(game, affairs, seat)) and (mandate.overdue or not _gives_way(game, affairs, seat)):
            return mandate
    return None


def _gives_way(game: Game[Any], affairs: Affairs, seat: Seat) -> bool:
    """A bot leaves a shared draft alone from a person's edit to their commit: any move would close their undo."""
    draft = game.view(seat).draft
    mates = (mate for mate in draft.seats if mate != seat) if draft else ()
    return any(game.view(mate).can_undo and not mandate_for(game, affairs, mate) for mate in mates)
