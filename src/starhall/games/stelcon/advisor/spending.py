"""Step 1: a turn's dock moves and purchases, as one piece of advice."""

from collections import Counter
from collections.abc import Sequence
from typing import cast

from starhall.engine import Action
from starhall.games.stelcon import fuel, rehearsal
from starhall.games.stelcon.advisor import facts
from starhall.games.stelcon.bot.dock import Quartermaster
from starhall.games.stelcon.bot.player import Player
from starhall.games.stelcon.bot.temperament import NORMAL
from starhall.games.stelcon.bot.yard import Yard
from starhall.games.stelcon.forecast import firepower
from starhall.games.stelcon.naming import BERTHS, TYPES, Names
from starhall.games.stelcon.rules.building import BUILDS, COMBINED, BuildMod, BuildShip, BuildSquad, Combine
from starhall.games.stelcon.rules.deeds import Scuttle
from starhall.games.stelcon.rules.star_dock import DockMove, StarDock
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.view import View
from starhall.screen.words import counted, listed, opening


class Content(Quartermaster):
    def next_build(self, view: View) -> None:
        return None


def rehearsed(view: View) -> tuple[Player, Sequence[Action], Situation]:
    """A bot, its purchases, and the table after them.

    The bot plans once a turn, but is asked afresh here. So it is stopped from scuttling only to build the same again,
    and from tearing down what the player has just spent all their fuel on.
    """
    bot = Player(NORMAL, seed=0)
    purchases, after = _purchases(view, bot)
    s, me = view.table, view.me
    spent = view.can_undo and fuel.surplus(s, me) == 0
    if any(isinstance(it, Scuttle) for it in purchases) and (spent or Yard(s, me).holdings == Yard(after, me).holdings):
        bot.quartermaster = Content(NORMAL)
        purchases, after = _purchases(view, bot)
    return bot, purchases, after


def _purchases(view: View, bot: Player) -> tuple[Sequence[Action], Situation]:
    game, purchases = rehearsal.stage(view), []
    while view.decision and isinstance(view.question, StarDock):
        if not isinstance(action := bot.choose(view), (DockMove, Scuttle, *BUILDS)):
            break
        purchases.append(action)
        game.apply(view.me, action)
        view = cast(View, game.view(view.me))
    return purchases, view.table


def told(say: Names, purchases: Sequence[Action], after: Situation) -> tuple[str, str]:
    return _move(say, purchases), _reason(say, purchases, after)


def _move(say: Names, purchases: Sequence[Action]) -> str:
    sent = [f"the {say.hull(it.hull)} to the {BERTHS[it.to]}" for it in purchases if isinstance(it, DockMove)]
    scuttled = [it.piece for it in purchases if isinstance(it, Scuttle)]
    ships = [f"the {say.hull(it.hull)}" for it in purchases if isinstance(it, BuildShip)]
    mods = Counter(TYPES[it.type] for it in purchases if isinstance(it, BuildMod | BuildSquad))
    combined = sum(isinstance(it, Combine) for it in purchases)

    def sentence(sending: str, scuttling: str, building: Sequence[str]) -> str:
        deeds = [sending] * bool(sent) + [f"scuttle {scuttling}"] * bool(scuttled)
        deeds += [f"combine {counted(COMBINED * combined, 'squad')}"] * bool(combined)
        return "; ".join(deeds + [f"build {listed(building)}"] * bool(building)) + "."

    fittings = [counted(count, name) for name, count in mods.items()]
    sums = [counted(count, name) for name, count in (("ship", len(ships)), ("MOD", mods.total())) if count]
    return facts.briefly(
        sentence(f"send {listed(sent)}", say.pieces(scuttled), ships + fittings),
        sentence(f"make {counted(len(sent), 'dock move')}", counted(len(scuttled), "piece"), sums),
    )


def _reason(say: Names, purchases: Sequence[Action], after: Situation) -> str:
    s, me = say.view.table, say.view.me
    if (spare := fuel.surplus(s, me)) < 0 <= fuel.surplus(after, me):
        return f"You are {-spare} fuel short, and this breaks even with {firepower(after, me)} firepower left."
    engines = sum(isinstance(it, BuildMod) and it.type == "engine" for it in purchases)
    changes = [
        f"your {name} from {measure(s, me)} to {measure(after, me)}"
        for name, measure in (("firepower", firepower), ("fuel next turn", fuel.production))
        if measure(s, me) != measure(after, me)
    ]
    if changes:
        gain = f"It takes {listed(changes)}{', and adds ' + counted(engines, 'jump') if engines else ''}."
        danger = facts.threat(say, after, home_only=True)
        return facts.briefly(f"{gain} {opening(danger)}", gain) if danger else gain
    if engines:
        return f"It adds {counted(engines, 'jump')}, so that more of your fleet can reach the front this turn."
    if any(isinstance(it, DockMove) and it.to != "salvage_yard" for it in purchases):
        return f"A ship can be built again only from the Dry Dock, and you have {len(s.ships_of(me))} on the map."
    return (
        f"It leaves you {counted(len(after.ships_of(me)), 'ship')} and {max(0, fuel.surplus(after, me))} fuel to spare."
    )


def finished(say: Names) -> tuple[str, str]:
    view = say.view
    assert view.decision is not None
    spare, made = fuel.surplus(view.table, view.me), view.table.turn.budgets[view.me].production
    if spare <= 0:
        return "Finish building.", f"All {made} of this turn’s fuel is spent."
    if all(kind.obstacle(view) for kind in BUILDS):
        return "Finish building.", f"No ready ship or free slot can take your last {spare} fuel."
    return (
        "Finish building.",
        f"You have {firepower(view.table, view.me)} firepower, and {spare} fuel would add little.",
    )
