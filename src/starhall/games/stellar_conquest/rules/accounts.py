"""6.2 to 6.6: the arithmetic of a production sheet."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from starhall.engine import Refusal, without
from starhall.games.stellar_conquest.components import Components
from starhall.games.stellar_conquest.rules.control import NO_LIMIT, factory_limit
from starhall.games.stellar_conquest.state import BASES, SHIP_TYPES, Colony, Ledger, PlanetId, Sheet, Tally, summed
from starhall.games.stellar_conquest.view import View

FLEET: PlanetId = "fleet"  # Stands for a colony when the bonus is spent.
BONUS_IP = 25
MILLIONS_PER_BIRTH = {"terran": 5, "sub_terran": 10}


def producers(view: View) -> list[PlanetId]:
    return [FLEET] if view.phase == "bonus" else list(view.me.colonies)


def growth(colony: Colony) -> int:
    """6.2, for a free colony. It may pass the planet's capacity (SC-40)."""
    per_birth = MILLIONS_PER_BIRTH.get(colony.planet.type)
    return colony.population // per_birth if per_birth else 0


def working_factories(colony: Colony, population: int, technologies: Collection[str]) -> int:
    """SC-32 and SC-42."""
    return min(colony.factories, population * max(factory_limit(technologies), colony.owner_factory_limit))


def ledger_of(view: View, colony_id: PlanetId) -> Ledger:
    """The colony's ledger on the sheet, or the one that it would open with the technologies now on the sheet."""
    sheet = view.sheet
    for ledger in sheet.ledgers:
        if ledger.colony == colony_id:
            return ledger
    if colony_id == FLEET:
        return Ledger(FLEET, 0, 0, BONUS_IP, BONUS_IP)
    colony = view.me.colonies[colony_id]
    born = growth(colony) if colony.people == view.seat else 0  # 4.4.5.
    population = colony.population + born
    output = population + working_factories(colony, population, sheet.technologies)
    output = 0 if colony.idle else output * (2 if colony.planet.mineral_rich else 1)  # SC-31, SC-47.
    return Ledger(colony_id, population, born, output, output)


def spend(view: View, colony_id: PlanetId, points: int, **changes: Any) -> Sheet:
    ledger = ledger_of(view, colony_id)
    closed = (other for other in view.sheet.ledgers if other.colony != colony_id)
    return replace(view.sheet, ledgers=(*closed, replace(ledger, unspent=ledger.unspent - points, **changes)))


def cannot_spend(view: View, colony_id: PlanetId) -> Refusal | None:
    if colony_id in [ledger.colony for ledger in view.sheet.ledgers[:-1]]:
        return Refusal("6.1.2", "Each colony's orders go together: this one's were finished when the next began.")
    if colony_id != FLEET and view.me.colonies[colony_id].idle:
        return Refusal("4.4.2", "A colony yields nothing in the first production after its conquest.")
    return None if ledger_of(view, colony_id).unspent else Refusal("6.5.3", "The colony has spent all its points.")


def bonus_limit(ledger: Ledger) -> int:
    """6.4.5a."""
    return ledger.growth + 3


def bonus_earned(view: View, ledger: Ledger, emigrants: int) -> int:
    """SC-41. A conquered people earns none (4.4.5)."""
    return min(emigrants, bonus_limit(ledger)) // 3 if view.me.colonies[ledger.colony].people == view.seat else 0


def ships_built(ledger: Ledger, ship: str) -> int:
    return ledger.emigrants + ledger.bonus if ship == "transport" else ledger.built.get(ship, 0)


def all_built(ledgers: Collection[Ledger]) -> Tally:
    loaded = (("transport", ships_built(ledger, "transport")) for ledger in ledgers)
    return summed([*loaded, *(pair for ledger in ledgers for pair in ledger.built.items())])


def in_stock(view: View, ship: str) -> int:
    """SC-4."""
    in_play = view.me.fleet.get(ship, 0) + sum([ships_built(ledger, ship) for ledger in view.sheet.ledgers])
    return max(0, view.components.counters[ship].limit - in_play)


def shipyard_objection(view: View, colony_id: PlanetId, ship: str) -> Refusal | None:
    colony = view.me.colonies.get(colony_id)
    if colony and colony.people == view.seat and colony.planet.star in view.me.besieged:
        return Refusal("4.3.2", "A besieged colony cannot build ships.")
    return None if in_stock(view, ship) else Refusal("3.8.5", "All your counters of that type are in play.")


def added_cost(view: View, ledger: Ledger, item: str, count: int) -> int:
    """What `count` more of an item cost this colony. Scouts pair up across its orders (SC-45)."""
    price, built, technologies = view.components.prices[item], ledger.built.get(item, 0), view.sheet.technologies
    return price.cost(built + count, technologies) - price.cost(built, technologies)


def room_for(view: View, colony_id: PlanetId, item: str) -> tuple[int, Refusal]:
    """How many more of an item the colony may build, whatever they cost, and the rule that sets the limit."""
    sheet, colony = view.sheet, view.me.colonies.get(colony_id)
    if colony is None and item not in ("scout", "corvette"):
        return 0, Refusal("2.7.2", "The bonus buys only scouts, corvettes and level 1 research.")
    if not view.components.prices[item].allowed_by(sheet.technologies):
        return 0, Refusal("6.5.5", "You lack the technology to build that.")
    if colony is None or item in SHIP_TYPES:
        if objection := shipyard_objection(view, colony_id, item):
            return 0, objection
        return in_stock(view, item), Refusal("3.8.5", "You have not that many counters of that type left.")
    ledger = ledger_of(view, colony_id)
    if item == "factory":
        limit = factory_limit(sheet.technologies)
        staying = min(ledger.population - ledger.emigrants, colony.planet.capacity)
        room = NO_LIMIT if limit == NO_LIMIT else limit * staying - colony.factories - ledger.built.get(item, 0)
        return max(0, room), Refusal("SC-42", f"A colony may build up to {limit} for each million people who stay.")
    if colony.people != view.seat:
        return 0, Refusal("4.4.4", "A conquered colony cannot build defences.")
    room = NO_LIMIT if item in BASES else 1 - colony.planet_shield - ledger.built.get(item, 0)
    return room, Refusal("6.5.1", "A colony has at most one planet shield.")


def most_buildable(view: View, colony_id: PlanetId, item: str) -> tuple[int, Refusal]:
    room, limited_by = room_for(view, colony_id, item)
    if not room:
        return room, limited_by
    ledger = ledger_of(view, colony_id)
    affordable = ledger.unspent // view.components.prices[item].price_with(view.sheet.technologies)
    while added_cost(view, ledger, item, affordable + 1) <= ledger.unspent:
        affordable += 1
    if room <= affordable:
        return room, limited_by
    return affordable, Refusal("6.5.3", f"The colony has only {ledger.unspent} IP left, and must pay by itself.")


def research_objection(view: View, name: str) -> Refusal | None:
    research, owned = view.components.research, view.sheet.technologies
    technology = research[name]
    if name in owned:
        return Refusal("SC-44", "You already have that technology.")
    if view.phase == "bonus" and technology.level > 1:
        return Refusal("2.7.2", "The bonus buys only scouts, corvettes and level 1 research.")
    below = (technology.field, technology.level - 1)
    if technology.level > 1 and not any((research[other].field, research[other].level) == below for other in owned):
        rule = "6.6.2" if technology.level == 2 else "SC-43"
        return Refusal(rule, f"You need a level {below[1]} {technology.field} technology first.")
    return None


def owed(components: Components, sheet: Sheet, name: str) -> int:
    return components.research[name].price_with(sheet.technologies) - sheet.research.get(name, 0)


def with_research(components: Components, sheet: Sheet, research: Tally) -> Sheet:
    """SC-44: settle every account that is now paid up. Each new technology may cheapen another, so look again."""
    sheet = replace(sheet, research=research)
    for name in research:
        if owed(components, sheet, name) <= 0:
            rest = without(research, name)
            return with_research(components, replace(sheet, technologies=(*sheet.technologies, name)), rest)
    return sheet
