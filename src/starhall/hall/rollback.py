"""Taking a game back to the start of an earlier turn. Nothing is erased: the moves since are marked as withdrawn."""

from sqlalchemy import update

from starhall.engine import saves
from starhall.hall import notices, timekeeping
from starhall.hall.change import Change
from starhall.hall.schema import moves
from starhall.hall.store import Store
from starhall.hall.table import Move


def carry_out_if_agreed(change: Change, store: Store) -> None:
    proposal, later = change.affairs.proposal, change.game
    voters = [seat for seat in change.people if not change.chair(seat).occupant.unclaimed]
    if proposal is None or not set(voters) <= set(proposal.agreed):
        return
    game = store.game_at(change.table, proposal.step).rolled_back_from(later)
    change.take(game, [Move((), saves.snapshot(game), proposal.progress, rolls=tuple(game.rolls))])
    since = moves.c.table_key == change.table.key, moves.c.step > proposal.step
    change.statements.append(update(moves).where(*since).values(withdrawn=True))
    hold = change.affairs.hold if change.affairs.hold and change.affairs.hold.why == "pause" else None
    change.edit(proposal=None, hold=hold, former_dice=(*change.affairs.former_dice, later.state.dice.secret))
    for seat in change.game.seats:
        change.edit_chair(seat, turn=None, waited_since=None, queue=None, reported=-1)
    timekeeping.wind(change)
    news = f"All have agreed. The game is back at the start of {proposal.progress}, with new dice."
    change.record(news)
    notices.send_news(change, news)
