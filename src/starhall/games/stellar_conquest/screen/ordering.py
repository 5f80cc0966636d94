"""The gestures of the production sheet. Each rewrites the whole draft."""

from msgspec.structs import replace

from starhall.engine import Commit, IllegalAction, Offer, Order, Rewrite
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.rules import accounts
from starhall.games.stellar_conquest.rules.production import (
    OrderPost,
    Production,
    RecallPost,
)
from starhall.games.stellar_conquest.screen.orders import (
    NOT_DRAFTING,
    PLENTY,
    Desk,
    Pool,
    Spending,
    at_stake,
    fitted,
    for_most_output,
    lines_of,
    repeated,
    struck_lines,
    trying,
)
from starhall.games.stellar_conquest.screen.ui import Ui
from starhall.games.stellar_conquest.state import PlanetId
from starhall.games.stellar_conquest.view import View
from starhall.screen import Gesture, Reaction


def _post_orders(view: View) -> list[Order]:
    return [line for line in lines_of(view) if not isinstance(line, Spending)]


class SetOrder(Gesture, frozen=True):
    colony: PlanetId
    what: str
    name: str
    value: int

    def react(self, view: View, ui: Ui) -> Reaction:
        prices, research = view.components.prices, view.components.research
        loading = ("",) if view.phase == "production" else ()
        names = {"emigrate": loading, "bonus": loading, "build": prices, "research": research}.get(self.what, ())
        if not view.draft or self.colony not in accounts.producers(view) or self.name not in names:
            raise IllegalAction(NOT_DRAFTING)
        return Reaction(ui, [Rewrite(tuple(Desk(view, self.colony).with_amount(self.what, self.name, self.value)))])


class PoolResearch(Gesture, frozen=True):
    name: str
    value: int

    def react(self, view: View, ui: Ui) -> Reaction:
        if not view.draft or self.name not in view.components.research:
            raise IllegalAction(NOT_DRAFTING)
        return Reaction(ui, [Rewrite(tuple(lines_of(Pool(view).paying(self.name, self.value))))])


class SetPost(Gesture, frozen=True):
    star: Hex
    wanted: bool

    def react(self, view: View, ui: Ui) -> Reaction:
        lines = [line for line in lines_of(view) if getattr(line, "star", None) != self.star]
        if self.wanted != (self.star in view.me.posts):
            order = OrderPost(self.star) if self.wanted else RecallPost(self.star)
            Offer("", trying(view, lines), Production.actions).check(order)
            lines.append(order)
        return Reaction(ui, [Rewrite(tuple(lines))])


class RepeatOrders(Gesture, frozen=True):
    def react(self, view: View, ui: Ui) -> Reaction:
        return Reaction(ui, [Rewrite((*_post_orders(view), *for_most_output(view, repeated(view))))])


class MendOrders(Gesture, frozen=True):
    def react(self, view: View, ui: Ui) -> Reaction:
        return Reaction(ui, [Rewrite(tuple(fitted(view, lines_of(view))))])


class InvestTheRest(Gesture, frozen=True):
    """Every colony puts what it has left toward one technology. The orders are sealed if nothing is then lost."""

    technology: str

    def react(self, view: View, ui: Ui) -> Reaction:
        if not view.draft or self.technology not in view.components.research:
            raise IllegalAction(NOT_DRAFTING)
        view = Pool(view).paying(self.technology, PLENTY)
        rewrite = Rewrite(tuple(lines_of(view)))
        if at_stake(view):
            return Reaction(ui, [rewrite])
        return Reaction(replace(ui, dialog=""), [rewrite] if struck_lines(view) else [rewrite, Commit()])
