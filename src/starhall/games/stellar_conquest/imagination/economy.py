"""What a rival could have grown, earned and bought by now. The rates are near those of the `normal` bot."""

from collections.abc import Collection, Iterable, Iterator
from random import Random
from typing import NamedTuple, Self

from starhall.engine import Order
from starhall.games.stellar_conquest.components import Components, Technology
from starhall.games.stellar_conquest.rules import accounts
from starhall.games.stellar_conquest.rules.production import Build, Research
from starhall.games.stellar_conquest.state import PRODUCTION_EVERY
from starhall.games.stellar_conquest.view import View

GROWTH = (1.04, 1.13)  # In each production, after losses and emigration.
FULLY_INDUSTRIAL = 6  # Productions until there is a factory for each million.
ON_RESEARCH, ON_BASES, ON_SHIPS = (0.4, 0.62), (0.0, 0.08), (0.04, 0.28)


class Economy(NamedTuple):
    people: int  # Millions, on planets and aboard.
    factories_a_million: float
    research: int  # This and the rest are IP spent.
    bases: int
    ships: int

    @classmethod
    def drawn(cls, view: View, random: Random) -> Self:
        people: float = view.components.counters["transport"].at_start
        earned: float = accounts.BONUS_IP if view.turn else 0
        growth, industry = random.uniform(*GROWTH), 0.0
        for production in range(1, (view.turn - 1) // PRODUCTION_EVERY + 1):
            people *= growth
            earned += people * (1 + industry)
            industry = min(1, production / FULLY_INDUSTRIAL)
        spent = (int(earned * random.uniform(*share)) for share in (ON_RESEARCH, ON_BASES, ON_SHIPS))
        return cls(round(people), industry, *spent)


def _open(components: Components, owned: Collection[str]) -> list[Technology]:
    """6.6.2: those that can be researched next."""
    research = components.research
    reached = {(research[name].field, research[name].level + 1) for name in owned}
    unowned = (it for name, it in research.items() if name not in owned)
    return [it for it in unowned if it.level == 1 or (it.field, it.level) in reached]


def technologies(components: Components, shown: Iterable[str], points: int, random: Random) -> tuple[str, ...]:
    """Those that it has shown, with what they require, and then what its points allow. Cheap ones are likelier."""
    owned: list[str] = []

    def acquire(technology: Technology) -> None:
        nonlocal points
        while technology not in (available := _open(components, owned)):
            below = (it for it in available if it.field == technology.field and it.level < technology.level)
            acquire(max(below, key=lambda it: (it.level, -it.price)))
        points -= technology.price_with(owned)
        owned.append(technology.technology)

    for name in shown:
        if name not in owned:
            acquire(components.research[name])
    while affordable := [it for it in _open(components, owned) if it.price_with(owned) <= points]:
        acquire(random.choices(affordable, [it.price_with(owned) ** -3 for it in affordable])[0])
    return tuple(owned)


def production_orders(view: View, random: Random) -> list[Order]:
    """Research, and corvettes with what is left. Ships go only where there are some, so that no new stack shows."""
    me, components = view.me, view.components
    wanted = [it for it in _open(components, me.technologies) if view.turn or it.level == 1]
    wanted.sort(key=lambda it: it.price * random.uniform(1, 2))
    owed = {it.technology: accounts.owed(components, view.sheet, it.technology) for it in wanted[:2]}

    def orders(colony: str) -> Iterator[Order]:
        left = accounts.ledger_of(view, colony).unspent
        for name in owed:
            if points := min(left, owed[name]):
                owed[name] -= points
                left -= points
                yield Research(colony, name, points)
        if colony == accounts.FLEET or me.at(me.colonies[colony].planet.star):
            yield Build(colony, "corvette", left // components.prices["corvette"].price)

    return [order for colony in accounts.producers(view) for order in orders(colony)]
