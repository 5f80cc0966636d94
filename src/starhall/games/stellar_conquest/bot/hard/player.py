"""The jobs of `hard`, in order of priority."""

from functools import partial
from math import inf
from random import Random

from starhall.engine import Action, Order
from starhall.games.stellar_conquest.bot import defence, endgame, exploring, posts, settling, tactics
from starhall.games.stellar_conquest.bot.hard import budget, command
from starhall.games.stellar_conquest.bot.hard.berths import Settlement
from starhall.games.stellar_conquest.bot.hard.outlook import Outlook
from starhall.games.stellar_conquest.bot.hard.tactics import answer
from starhall.games.stellar_conquest.bot.hard.weights import Weights
from starhall.games.stellar_conquest.bot.intelligence import Intelligence
from starhall.games.stellar_conquest.bot.player import Player, review_orders
from starhall.games.stellar_conquest.bot.staff import Staff
from starhall.games.stellar_conquest.bot.temperament import Temperament
from starhall.games.stellar_conquest.view import View


class Hard(Player):
    movement = (
        posts.place_posts,
        partial(review_orders, must_wait=command.must_wait),
        defence.guard_conquests,
        defence.light_garrison,
        partial(settling.send_colonists, new_settlement=Settlement),
        command.direct_warships,
        endgame.grab_with_scouts,
        exploring.survey_with_scouts,
    )
    planets = (tactics.attack_colonies, partial(settling.land, new_settlement=Settlement), posts.place_posts)

    def __init__(self, weights: Weights, seed: int | None) -> None:
        super().__init__(
            Temperament(
                salt=Random(seed).getrandbits(32),
                bonus=(),
                goals=(),
                scouts=0,
                colonies=inf,
                migration=7,
                reach=5,
                thrift=0,
                caution=0,
                militancy=0,
                navy=inf,
                margin=1,
                first_strike=1,
                grab_from=37,
            )
        )
        self.weights = weights

    def study(self, view: View) -> Intelligence:
        return command.Headquarters(Outlook(view, self.temperament, self.weights))

    def plan(self, staff: Staff) -> tuple[Order, ...]:
        drafts = command.headquarters_of(staff).drafts
        if staff.me.groups not in drafts:
            drafts[staff.me.groups] = budget.plan(staff)
        return drafts[staff.me.groups]

    def fight(self, staff: Staff) -> Action | None:
        return answer(staff)
