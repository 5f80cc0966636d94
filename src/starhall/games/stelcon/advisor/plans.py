"""Step 2: a plan of moves, in words."""

from collections import defaultdict

from msgspec.structs import replace

from starhall.engine import Commit, RemoveLine, Rewrite
from starhall.engine.drafts import redraft
from starhall.games.stelcon import surveys
from starhall.games.stelcon.advisor import facts
from starhall.games.stelcon.forecast import forecast
from starhall.games.stelcon.naming import Names
from starhall.games.stelcon.rules import hops
from starhall.games.stelcon.rules.movement import Movement
from starhall.games.stelcon.view import View
from starhall.screen.words import counted, listed, percent


def told(say: Names, action: Rewrite | RemoveLine | Commit) -> tuple[str, str]:
    view = say.view
    assert view.draft is not None
    if fault := view.asked(Movement).fault(view):
        return "Take back your moves." if isinstance(action, Rewrite) else "Take back the last move.", fault.reason
    if isinstance(action, Rewrite):
        plan = replace(view, draft=redraft(view, action.lines))
        return _move(say, plan), _reason(say, plan)
    return "Commit these moves." if view.draft.lines else "Go on without moving.", _reason(say, view)


def _move(say: Names, plan: View) -> str:
    before, after, arrivals = say.view.situation, plan.situation, defaultdict(list)
    places = {it.id: it.at for group in (before.galaxy.ships, before.galaxy.craft) for it in group.values()}
    for piece in (it for group in (after.galaxy.ships, after.galaxy.craft) for it in group.values()):
        if piece.at != places[piece.id]:
            arrivals[piece.at].append(piece.id)
    sent = (
        f"{say.pieces(pieces)} to {'scout ' * (at in after.scoutings)}{say.place(at)}"
        for at, pieces in arrivals.items()
    )
    count = counted(sum(map(len, arrivals.values())), "piece")
    return facts.briefly(f"Send {'; '.join(sent)}.", f"Send {count} to {counted(len(arrivals), 'place')}.")


def _reason(say: Names, plan: View) -> str:
    s, me = plan.situation, plan.me
    chances = {at: forecast(plan, s, at).chance for at in s.attacks}
    if home := next((at for at in chances if s.opposed(me, s.homes.get(at)) and s.holder(at)), None):
        prize = "is worth 5 points" if s.options.victory_points else "wins the game"
        return f"Taking {say.place(home)} {prize}, and the chance is {percent(chances[home])} before cards."
    if chances:
        each = listed(f"{percent(chance)} at {say.place(at)}" for at, chance in chances.items())
        hoped = f"You can expect to win {sum(chances.values()):.1f} of these {len(chances)} attacks."
        return facts.briefly(f"Before cards, the chance to win is {each}.", hoped)
    if danger := facts.threat(say, s):
        return danger
    if at := next(iter(s.scoutings), None):
        mean = surveys.mean_fuel(surveys.possible(plan, s, at))
        return f"A scout fights nobody, and can throw back a card that makes less than the usual {mean:.0f} fuel."
    ships = s.ships_of(me)
    if not any(not hops.halted(plan.table, ship) for ship in plan.table.ships_of(me)):
        return "You have no ship that can move."
    homes = [home for home, seat in s.homes.items() if s.opposed(me, seat)]
    jumps = [far for ship in ships for home in homes if (far := s.distances(home).get(ship.at)) is not None]
    nearest = f", and your nearest ship will be {counted(min(jumps), 'jump')} from a rival’s homeworld" if jumps else ""
    return f"No rival can reach your sectors next turn{nearest}."
