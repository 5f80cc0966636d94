"""Tables that do not begin with a fresh set-up from a form: a guided game, a fork and a rematch."""

from typing import Any

import msgspec

from starhall import catalog
from starhall.engine import Game, Seat
from starhall.hall.affairs import Affairs, Pace
from starhall.hall.errors import Declined, NotAllowed, NotKept
from starhall.hall.founding import Founding
from starhall.hall.replay import Replay
from starhall.hall.seating import HUMAN, OPEN, dealt_at_random, usual_bot
from starhall.hall.table import Table


def guided(game_id: str) -> Founding:
    part = catalog.part(game_id, "guide")
    if part is None:
        raise NotKept(f"{catalog.rules(game_id).name} has no guided game.")
    game: Game[Any] = part.GUIDE.start()
    return Founding(game, game.seats, [HUMAN, *part.GUIDE.rivals], None, Affairs({}, guided=True))


def may_fork(table: Table, holder: Seat | None) -> bool:
    """A fork shows secrets, so it needs a game that is over, or one with nobody else to mind."""
    people = [seat for seat, occupant in table.occupants.items() if not occupant.bot]
    return table.game.result is not None or people == [holder]


def fork(replay: Replay, place: int, seat: Seat, friends: bool) -> Founding:
    """With new dice and shuffles. The other people's seats go to invitations if `friends`, and otherwise to bots."""
    table = replay.table
    if not may_fork(table, replay.holder) or (table.game.result is None and seat != replay.holder):
        raise NotAllowed("Only a finished game can be forked, or your own against bots.")
    past = replay.game(place)
    if past.result or seat not in past.seats:
        raise Declined("Choose one of the game’s seats, and a moment before its end.")
    game = past.rolled_back_from(past)
    for resigned in () if game.rules.take_over else game.state.resigned:
        game.reinstate(resigned)
    others = OPEN if friends else usual_bot(game.rules.id)
    record = f"This game is a fork of another, from {game.view(None).progress or 'part of the way'}, with new dice."
    return _like(table, game, game.seats, seat, others, record)


def rematch(table: Table, holder: Seat | None) -> Founding:
    """The same players, options and components, in places dealt afresh."""
    old = table.game
    if old.result is None or holder is None:
        raise NotAllowed("A rematch is for the players of a game that is over.")
    game = Game.start(old.rules, len(old.seats), None, msgspec.to_builtins(old.options), old.components)
    dealt = dealt_at_random(game.seats, game.rules.teams(len(game.seats)), game.rules.master(game))
    invited = any(chair.invitations for chair in table.affairs.chairs.values())
    return _like(table, game, tuple(dealt), holder, OPEN if invited else HUMAN)


def _like(table: Table, game: Game[Any], dealt: tuple[Seat, ...], own: Seat, others: str, record: str = "") -> Founding:
    """Those who sat at `table` take the seats `dealt`, in order. A name that was only a seat's stays with the seat."""
    kinds = [HUMAN if seat == own else it.bot or others for seat, it in table.occupants.items()]
    names = [
        it.name if it.name != seat.capitalize() and bool(it.bot) == (kind not in (HUMAN, OPEN)) else None
        for (seat, it), kind in zip(table.occupants.items(), kinds, strict=True)
    ]
    pace = table.affairs.pace if OPEN in kinds else Pace()
    return Founding(game, dealt, kinds, names, Affairs({}, pace, advisor=table.affairs.advisor), record)
