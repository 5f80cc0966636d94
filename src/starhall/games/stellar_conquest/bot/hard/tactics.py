"""Decisions under fire."""

from starhall.engine import Action
from starhall.games.stellar_conquest.bot.hard.forecast import NONE, force_of
from starhall.games.stellar_conquest.bot.hard.stakes import stakes_of
from starhall.games.stellar_conquest.bot.staff import Staff
from starhall.games.stellar_conquest.rules import fleets
from starhall.games.stellar_conquest.rules.conquest import Scuttle, Scuttling
from starhall.games.stellar_conquest.rules.withdrawal import (
    PickHex,
    Stay,
    StayOrWithdraw,
    Withdraw,
    WithdrawalHex,
    fatal_hexes,
    withdrawal_hexes,
)
from starhall.games.stellar_conquest.state import LAST_TURN

SAFE = 0.85  # The chance of winning with which transports stay in a battle.
DOOMED = 0.9


def answer(staff: Staff) -> Action | None:
    match staff.view.question:
        case StayOrWithdraw():
            return _stay_or_withdraw(staff)
        case WithdrawalHex():
            return _pick_hex(staff)
        case Scuttling():
            return _scuttle(staff)
    return None


def _stay_or_withdraw(staff: Staff) -> Stay | Withdraw:
    view, battle, stakes = staff.view, staff.view.fight, stakes_of(staff)
    ships, stake = staff.me.at(battle.star), stakes.at(battle.star)
    ours, theirs = (force_of(battle.forces(seat)) for seat in (staff.me.seat, battle.opponent(staff.me.seat)))
    if theirs == NONE:
        return Stay()
    fight = stakes.attacking.forecast(ours, theirs)
    if fight.killed and (fatal_hexes(view) or (view.turn == LAST_TURN and fight.wins)):  # Leaving would save nothing.
        return Stay()
    at_risk = stake.own * stakes.defending.forecast(theirs, NONE, stake.bases).wins + stake.guarded
    prize = stake.prize * stakes.attacking.forecast(ours, theirs, stake.rival_bases).wins
    trade = (fight.killed * stakes.weights.bloodlust - fight.lost) * stakes.ship_ip
    if (fight.wins * at_risk + prize) * stakes.weights.resolve + trade <= 0:
        return Withdraw(fleets.counts(ships))
    transports = [group for group in ships if group.type == "transport"]
    if transports and fight.wins < SAFE and not fatal_hexes(view):
        return Withdraw(fleets.counts(transports))
    return Stay()


def _pick_hex(staff: Staff) -> PickHex:
    """The farthest from the rival's posts, since out of range his ships are lost (SC-25). Failing that, a cloud."""
    board, battle = staff.view.board, staff.view.fight
    rival = staff.view.footprints[battle.opponent(staff.me.seat)]
    away = board.post_distances(rival.entry, rival.posts)
    return PickHex(max(withdrawal_hexes(board, battle.star), key=lambda hex: (away[hex], hex in board.clouds)))


def _scuttle(staff: Staff) -> Scuttle | None:
    """Only if the colony will fall, the conqueror will have its output, and the whole navy could not free it."""
    view, stakes = staff.view, stakes_of(staff)
    colony = staff.me.colonies[view.asked(Scuttling).planet]
    attackers = force_of(view.fight.forces(view.fight.attacker))
    falls = stakes.defending.forecast(attackers, NONE, force_of(colony.bases)).wins > DOOMED
    freed = stakes.attacking.forecast(force_of(staff.me.fleet), attackers).wins > 1 - DOOMED
    only_hope = sum(it.factories for it in staff.me.colonies.values()) < 2 * colony.factories
    return Scuttle(colony.factories) if falls and not freed and not only_hope and stakes.outlook.left > 1 else None
