"""Gives the orders that a campaign calls for, and holds ships back in space."""

from collections import Counter
from collections.abc import Iterator

from starhall.engine import Order
from starhall.games.stellar_conquest.bot import settling
from starhall.games.stellar_conquest.bot.hard.campaign import Campaign, Plan, Squadron
from starhall.games.stellar_conquest.bot.hard.forecast import force_of
from starhall.games.stellar_conquest.bot.hard.outlook import Outlook
from starhall.games.stellar_conquest.bot.hard.stakes import Stakes, stakes_of
from starhall.games.stellar_conquest.bot.staff import Staff, send, some
from starhall.games.stellar_conquest.rules.movement import Hold, Send
from starhall.games.stellar_conquest.rules.navigation import may_redirect, voyage
from starhall.games.stellar_conquest.state import LAST_TURN, WARSHIPS, Group, tally

ALONE = 0.75  # The chance of winning with which ships do not wait for friends.


class Headquarters(Stakes):
    """Keeps what has been planned in this step, which only saves time."""

    def __init__(self, outlook: Outlook) -> None:
        super().__init__(outlook)
        self.plans: dict[object, Plan] = {}
        self.drafts: dict[tuple[Group, ...], tuple[Order, ...]] = {}


def headquarters_of(staff: Staff) -> Headquarters:
    assert isinstance(staff.intelligence, Headquarters)
    return staff.intelligence


def direct_warships(staff: Staff) -> Iterator[Send | Hold]:
    """The plan ignores the orders of ships that can still be redirected, so following it never changes it."""
    view, me, stakes = staff.view, staff.me, headquarters_of(staff)
    convoys = {(it.hex, it.destination) for it in me.groups if it.type == "transport" and it.destination}
    squadrons: dict[Squadron, list[Group]] = {}
    committed = []
    for group in (group for group in me.groups if group.armed):
        if may_redirect(view, group) and (group.hex, group.destination) not in convoys:
            squadrons.setdefault(Squadron.of(group), []).append(group)
        else:
            committed.append(group)
    free = {squadron: sum(group.count for group in groups) for squadron, groups in squadrons.items()}
    key = (frozenset(free.items()), frozenset((it.hex, it.type, it.count, it.destination) for it in committed))
    if key not in stakes.plans:
        stakes.plans[key] = Campaign(stakes, free, committed).draw_up()

    for squadron, groups in squadrons.items():
        lacking = Counter(stakes.plans[key][squadron])
        surplus = []
        for group in groups:
            bound_for = group.destination or group.hex
            placed = min(group.count, lacking[bound_for])
            lacking[bound_for] -= placed
            surplus += [some(group, group.count - placed)] if placed < group.count else []
        for star, count in (+lacking).items():
            if staff.can_send(surplus[0], star):
                yield send([some(surplus[0], count)], star)
        for group in surplus:
            if group.destination and view.turn > 1:  # Every ship enters with a destination (3.7.1).
                yield Hold(group.hex, {group.id: group.count})


def must_wait(staff: Staff, group: Group) -> bool:
    """Nothing can be attacked between stars (3.8.2), so ships wait there for their friends, or for the last turn."""
    star, turn = group.destination, staff.view.turn
    if star is None or star not in staff.view.board.stars or turn == LAST_TURN:
        return False
    if not group.armed:
        return settling.must_wait(staff, group)
    outlook, stakes = staff.appraisal, stakes_of(staff)
    if outlook.turns(group.hex, star) > 1 or len(voyage(staff.view, [group], star).turns) > 1:
        return False
    if any(it.type == "transport" and it.destination == star for it in staff.me.at(group.hex)):
        return False
    stake = stakes.at(star)
    if stakes.ending and not stake.own + stake.guarded:
        return True
    coming = [it for it in staff.bound_for(star, WARSHIPS) if not may_redirect(staff.view, it)]
    near = [it for it in coming if outlook.turns(it.hex, star) <= 1]
    force = force_of(tally(near))
    wins = sum(
        chance * stakes.attacking.forecast(force, it, stake.rival_bases).wins for chance, it in stake.rival_ships
    )
    return wins < ALONE and (len(near) < len(coming) or (wins < 0.3 and (turn + int(group.hex[-1])) % 3 > 0))
