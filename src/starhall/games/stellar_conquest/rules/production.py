"""6.0 and 2.7.2: the orders of a production turn, and of the bonus before play."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from starhall.engine import EDITS, EVERYONE, Action, Between, Draft, Drafting, OneOf, Order, Refusal, Seat, Step
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.events import Produced, StacksAppeared
from starhall.games.stellar_conquest.rules import accounts, fleets
from starhall.games.stellar_conquest.rules.accounts import FLEET, ledger_of, spend
from starhall.games.stellar_conquest.rules.colonization import cut_to_capacity
from starhall.games.stellar_conquest.rules.control import put_colony, update_sieges
from starhall.games.stellar_conquest.rules.posts import post_sites, set_posts, standing_posts
from starhall.games.stellar_conquest.state import (
    OFF_MAP,
    SHIP_TYPES,
    Colony,
    Game,
    Group,
    Ledger,
    PlanetId,
    Sheet,
    change,
    summed,
)
from starhall.games.stellar_conquest.view import View, view_of

NOT_YOUR_COLONY = Refusal("6.1.3", "You control no colony there.")


class Emigrate(Order, frozen=True):
    """6.4: each million who leave, and each million of the bonus, need a transport."""

    weight: ClassVar[float] = 1.5
    colony: PlanetId
    millions: int
    bonus: int = 0

    @staticmethod
    def colony_choices(view: View) -> OneOf[PlanetId]:
        def objection(colony: PlanetId) -> Refusal | None:
            refusal = accounts.cannot_spend(view, colony) or accounts.shipyard_objection(view, colony, "transport")
            if not refusal and any(ledger.colony == colony for ledger in view.sheet.ledgers):
                return Refusal("6.1.5", "A colony loads its emigrants in one order, before it spends anything else.")
            return refusal or (None if _berths(view, colony) else Refusal("6.4.2", "The colony cannot pay for one."))

        return OneOf(view.me.colonies, NOT_YOUR_COLONY, objection)

    @staticmethod
    def millions_choices(view: View, colony: PlanetId) -> Between:
        most = min(ledger_of(view, colony).population, _berths(view, colony))
        return Between(1, most, Refusal("6.4.2", f"The colony has people and transports for at most {most} million."))

    @staticmethod
    def bonus_choices(view: View, colony: PlanetId, millions: int) -> Between:
        most = min(accounts.bonus_earned(view, ledger_of(view, colony), millions), _berths(view, colony) - millions)
        return Between(0, most, Refusal("SC-41", f"These emigrants can bring a bonus of at most {most} million."))

    def write(self, view: View) -> Sheet:
        cost = view.components.prices["transport"].cost(self.millions + self.bonus, ())
        return spend(view, self.colony, cost, emigrants=self.millions, bonus=self.bonus)


def _berths(view: View, colony: PlanetId) -> int:
    affordable = ledger_of(view, colony).unspent // view.components.prices["transport"].price
    return min(affordable, accounts.in_stock(view, "transport"))


class Build(Order, frozen=True):
    """6.5."""

    weight: ClassVar[float] = 3.0
    colony: PlanetId
    item: str
    count: int = 1

    @staticmethod
    def colony_choices(view: View) -> OneOf[PlanetId]:
        def objection(colony: PlanetId) -> Refusal | None:
            if refusal := accounts.cannot_spend(view, colony):
                return refusal
            return None if Build.item_choices(view, colony) else accounts.most_buildable(view, colony, "scout")[1]

        return OneOf(accounts.producers(view), NOT_YOUR_COLONY, objection)

    @staticmethod
    def item_choices(view: View, colony: PlanetId) -> OneOf[str]:
        def objection(item: str) -> Refusal | None:
            if item == "transport":
                return Refusal("5.2.3", "Transports are built only to carry emigrants.")
            most, limited_by = accounts.most_buildable(view, colony, item)
            return None if most else limited_by

        return OneOf(view.components.prices, Refusal("6.5.1", "The price schedule has no such item."), objection)

    @staticmethod
    def count_choices(view: View, colony: PlanetId, item: str) -> Between:
        return Between(1, *accounts.most_buildable(view, colony, item))

    def write(self, view: View) -> Sheet:
        ledger = ledger_of(view, self.colony)
        cost = accounts.added_cost(view, ledger, self.item, self.count)
        return spend(view, self.colony, cost, built=summed([*ledger.built.items(), (self.item, self.count)]))


class Research(Order, frozen=True):
    """6.6: pay toward a technology. Once paid off it works for all the orders that follow (SC-39)."""

    weight: ClassVar[float] = 3.0
    colony: PlanetId
    technology: str
    points: int

    @staticmethod
    def colony_choices(view: View) -> OneOf[PlanetId]:
        if not Research.technology_choices(view, FLEET):
            return OneOf((), Refusal("SC-44", "You already have every technology."))
        return OneOf(accounts.producers(view), NOT_YOUR_COLONY, lambda colony: accounts.cannot_spend(view, colony))

    @staticmethod
    def technology_choices(view: View, colony: PlanetId) -> OneOf[str]:
        unknown = Refusal("6.6.1", "There is no such technology.")
        return OneOf(view.components.research, unknown, lambda name: accounts.research_objection(view, name))

    @staticmethod
    def points_choices(view: View, colony: PlanetId, technology: str) -> Between:
        unspent, owed = ledger_of(view, colony).unspent, accounts.owed(view.components, view.sheet, technology)
        if owed <= unspent:
            return Between(1, owed, Refusal("SC-44", f"Only {owed} IP are still owed on that technology."))
        return Between(1, unspent, Refusal("6.5.1", f"The colony has only {unspent} IP left."))

    def write(self, view: View) -> Sheet:
        payment = (self.technology, self.points)
        invested = summed([*ledger_of(view, self.colony).invested.items(), payment])
        sheet = spend(view, self.colony, self.points, invested=invested)
        return accounts.with_research(view.components, sheet, summed([*sheet.research.items(), payment]))


class OrderPost(Order, frozen=True):
    """SC-14: place a post as production ends."""

    weight: ClassVar[float] = 1.0
    star: Hex

    @staticmethod
    def star_choices(view: View) -> OneOf[Hex]:
        return post_sites(view, view.sheet.posts)

    def write(self, view: View) -> Sheet:
        return replace(view.sheet, posts=(*view.sheet.posts, self.star))


class RecallPost(Order, frozen=True):
    """SC-14: lift a post as production ends."""

    weight: ClassVar[float] = 0.02
    star: Hex

    @staticmethod
    def star_choices(view: View) -> OneOf[Hex]:
        return standing_posts(view.sheet.posts)

    def write(self, view: View) -> Sheet:
        return replace(view.sheet, posts=tuple(star for star in view.sheet.posts if star != self.star))


class Production(Drafting, frozen=True):
    """SC-39 and SC-2: sealed orders that take effect together.

    Every player is asked, since passing over one without colonies would betray that he has none.
    """

    actions: ClassVar[tuple[type[Action], ...]] = (Emigrate, Build, Research, OrderPost, RecallPost, *EDITS)

    def blank(self, view: View) -> Sheet:
        return Sheet(view.me.technologies, view.me.research, view.me.posts)

    def resolve(self, game: Game, drafts: Sequence[Draft[Any, Sheet]]) -> tuple[Step, ...]:
        for view in [view_of(game, seat) for seat in game.seats]:
            _produce(game, view)
        update_sieges(game)
        return ()


def all_ledgers(view: View) -> tuple[Ledger, ...]:
    """Those on the sheet, then those of the colonies that were given no orders."""
    ordered = dict.fromkeys([*(ledger.colony for ledger in view.sheet.ledgers), *accounts.producers(view)])
    return tuple(ledger_of(view, colony) for colony in ordered)


def _produce(game: Game, view: View) -> None:
    me, sheet, ledgers = view.me, view.sheet, all_ledgers(view)
    seat, cet = me.seat, "controlled_environment" in sheet.technologies  # SC-37.
    speed = max([me.speed, *(view.components.research[name].speed for name in sheet.technologies)])
    change(game, seat, technologies=sheet.technologies, research=sheet.research, speed=speed, last_production=ledgers)
    peoples = {planet: colony.people for planet, colony in me.colonies.items()}
    game.tell(Produced(seat, view.turn, ledgers, peoples, sheet.technologies[len(me.technologies) :]), to=(seat,))

    ships: list[Group] = []
    for ledger in ledgers:
        colony = me.colonies.get(ledger.colony)
        hex = colony.planet.star if colony else OFF_MAP
        ships += [Group(fleets.NEW, count, item, hex) for item, count in ledger.built.items() if item in SHIP_TYPES]
        if colony:
            loaded = ledger.emigrants + ledger.bonus
            ships.append(
                Group(fleets.NEW, loaded, "transport", hex, people=colony.people, origin=ledger.colony, cet=cet)
            )
            put_colony(game, seat, _after_production(colony, ledger))
    fleets.add(game, seat, ships)
    if view.phase == "bonus" and cet:
        _equip_starting_fleet(game, seat)
    cut_to_capacity(game, seat)

    after = game.world.empires[seat]
    set_posts(game, seat, tuple(star for star in sheet.posts if star in after.home_stars))
    if new_stacks := tuple(hex for hex in after.footprint.stacks if hex not in me.stacks):
        game.tell(StacksAppeared(seat, new_stacks), to=EVERYONE)


def _after_production(colony: Colony, ledger: Ledger) -> Colony:
    built = ledger.built
    return replace(
        colony,
        population=ledger.population - ledger.emigrants,
        factories=colony.factories + built.get("factory", 0),
        missile_base=colony.missile_base + built.get("missile_base", 0),
        advanced_base=colony.advanced_base + built.get("advanced_base", 0),
        planet_shield=colony.planet_shield + built.get("planet_shield", 0),
        idle=False,
    )


def _equip_starting_fleet(game: Game, seat: Seat) -> None:
    """SC-2."""
    groups = game.world.empires[seat].groups
    fleets.set_groups(game, seat, (replace(group, cet=group.type == "transport") for group in groups))
