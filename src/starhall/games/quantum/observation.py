"""A seat's view as numbers. The race is shown with its draft so far, and the map is turned so that its home is at 0, 0.

Nobody knows which seat a foreign race has, so those that it has met are listed in the order of meeting.
"""

from collections import Counter

from starhall.bots.features import Features, own_first
from starhall.engine.records import kind_of
from starhall.engine.steps import Question
from starhall.games.quantum.components import Charts
from starhall.games.quantum.desk import Desk, galaxy_of
from starhall.games.quantum.galaxy import Square, xy
from starhall.games.quantum.orders import ORDERS
from starhall.games.quantum.reckoning import budget, ships
from starhall.games.quantum.rules.master import Review
from starhall.games.quantum.rules.sequence import Orders
from starhall.games.quantum.rules.trial import Trial
from starhall.games.quantum.rules.victory import CATEGORIES
from starhall.games.quantum.state import RELATIONS, YEAR, Race
from starhall.games.quantum.view import View

RP, FLEET_RP, TROOPS, SHIPS, YEARS, LEVELS = 30_000, 10_000, 32, 20, 12, 10  # What counts as 1.
FIGURES = {"economic": RP, "territory": 300, "military": 100, "scientific": 60}
QUESTIONS: tuple[type[Question], ...] = (Orders, Review, Trial)
GOVERNMENTS = ("democracy", "autocracy", "hive", "xenophobic")
STATUSES = ("active", "building", "mothballed", "renovating")
PLANES = (
    "barren", "terraformable", "habitable", "twins", "black hole", "primitive", "natives pay", "surveying",
    "homeworld", "colony", "dome", "years to produce", "terraforming", "occupied", "beset",
    "warships", "bases", "unarmed", "in the yard", "troops", "recruits", "colonists", "transports", "bound for",
    "foreign homeworld", "foreign colony", "foreign dome", "enemy world", "foreign ships", "enemy ships", "age of news",
)  # fmt: skip
_PLANE = {name: index for index, name in enumerate(PLANES)}
_KIND = {order: index for index, order in enumerate(ORDERS)}


def observe(view: View, features: Features) -> None:
    features.numbers("year", (view.year / view.possible_ends[1], view.year >= view.possible_ends[0]))
    features.one_of("question", view.question and view.question.kind, (kind_of(it) for it in QUESTIONS))
    _seats(view, features)
    _draft(view, features)
    # A spectator and a game master have no race, so theirs is one with nothing.
    desk = view.desk if view.race else Desk(Race("", "", "1/1", "", government=""), view.components, view.options, 0)
    _affairs(desk, features)
    _forces(desk, features)
    _contacts(desk, features, len(view.seats))
    _map(desk, features)


def _seats(view: View, features: Features) -> None:
    """With the figures of QT-55, once they are announced."""
    block = features.block("seats", len(view.seats), 4 + len(CATEGORIES))
    standings = view.world.standings if view.world else {}
    for place, seat in enumerate(own_first(view)):
        won = view.result is not None and seat in view.result.winners
        values: list[float] = [seat in view.waiting, seat in view.resigned, seat == view.master, won]
        if seat in standings:
            values += [getattr(standings[seat], category) / FIGURES[category] for category in CATEGORIES]
        for index, value in enumerate(values):
            if value:
                block.add(place, index, value=value)


def _draft(view: View, features: Features) -> None:
    draft = view.draft
    features.numbers("draft", (len(draft.lines) / 100, len(draft.struck) / 10, draft.committed) if draft else (0, 0, 0))
    block = features.block("lines", len(ORDERS))
    for order, count in Counter(map(type, draft.standing_lines if draft else ())).items():
        block.add(_KIND[order], value=count / 10)


def _affairs(desk: Desk, features: Features) -> None:
    race, charts = desk.race, desk.charts
    navy, army = (budget.logistics_bill(charts, basic(desk)) for basic in (budget.navy_basic, budget.army_basic))
    science = sum(budget.research_price(desk, tech) for tech in race.projects)
    sums = race.reserve, race.receipts, budget.production(desk), budget.tariffs(desk), navy, army, science
    features.numbers("money", (amount / RP for amount in (*sums, desk.tally.get("spent", 0))))
    features.one_of("government", race.government, GOVERNMENTS)
    levels = sum(commander.level for commander in race.commanders.values())
    flags = race.pregame, race.out, desk.in_upheaval, race.counterintel
    features.numbers("race", (*flags, race.kills / FIGURES["military"], levels / LEVELS))
    features.numbers("technology", (race.tech.get(tech, 0) / LEVELS for tech in charts.systems))
    features.numbers("aid", (race.aid.get(tech, 0) / LEVELS for tech in charts.systems))
    begun = {tech: (1 + project.paid) / YEARS for tech, project in race.projects.items()}
    features.numbers("research", (begun.get(tech, 0) for tech in charts.systems))


def _forces(desk: Desk, features: Features) -> None:
    hulls = list(desk.charts.hulls)
    block = features.block("ships", len(hulls), len(STATUSES) + 1)  # The last column is the damaged.
    for ship in desk.race.ships.values():
        block.add(hulls.index(ship.design.hull), STATUSES.index(ship.status), value=1 / SHIPS)
        if ships.damaged(ship):
            block.add(hulls.index(ship.design.hull), len(STATUSES), value=1 / SHIPS)


def _estimate(race: Race, label: str, charts: Charts) -> list[float]:
    report = next((it for it in race.intelligence if (it.race, it.topic) == (label, "military")), None)
    facts = dict(report.facts if report else ())
    return [*(int(facts.get(hull, 0)) / SHIPS for hull in charts.hulls), int(facts.get("troops", 0)) / (4 * TROOPS)]


def _contacts(desk: Desk, features: Features, players: int) -> None:
    """A game master can raise more races than the options allow for. Those met last then show only on the map."""
    nonplayers = players if desk.options.max_nonplayers is None else desk.options.max_nonplayers
    rows = players - 1 + nonplayers
    block = features.block("contacts", rows, len(RELATIONS) + 5 + len(desk.charts.hulls) + 1)
    for row, (label, it) in zip(range(rows), desk.race.contacts.items(), strict=False):
        terms = it.trade, it.border, it.bound, bool(it.offers), bool(it.their_offers)
        values = *(it.relation == relation for relation in RELATIONS), *terms, *_estimate(desk.race, label, desk.charts)
        for index, value in enumerate(values):
            if value:
                block.add(row, index, value=value)


def _map(desk: Desk, features: Features) -> None:
    race, galaxy = desk.race, galaxy_of(desk.options)
    block = features.block("map", len(PLANES), galaxy.width, galaxy.height)
    east, north = xy(race.home)

    def mark(plane: str, at: Square, value: float = 1) -> None:
        if value:
            x, y = xy(at)
            block.add(_PLANE[plane], (x - east) % galaxy.width, (y - north) % galaxy.height, value=value)

    for at, chart in race.charts.items():
        mark(chart.planets, at)
    for at in race.holes:
        mark("black hole", at, at not in race.charts)
    for at, natives in race.natives.items():
        mark("primitive", at)
        mark("natives pay", at, natives.pays)
    for at in race.surveys:
        mark("surveying", at)
    for at, population in race.populations.items():
        mark(population.type, at)
        mark("years to produce", at, min(1, max(0, population.produces_from - desk.year) / YEARS))
        mark("terraforming", at, population.terraforming is not None)
        mark("occupied", at, population.taken_from is not None)
        mark("beset", at, population.blockaded or population.contested or population.resistance)
    for ship in race.ships.values():
        afloat = "bases" if ship.design.base else "warships" if ships.armed(desk.charts, ship) else "unarmed"
        mark(afloat if ship.status == "active" else "in the yard", desk.where(ship), ship.design.cost / FLEET_RP)
    for at, army in race.armies.items():
        mark("troops", at, army.troops.strength / TROOPS)
        mark("recruits", at, army.recruits.strength / TROOPS)
    for fleet in race.fleets.values():
        mark("colonists", fleet.at, fleet.colonists is not None)
        mark("transports", fleet.at, fleet.troops.strength / TROOPS if fleet.troops else 0)
        for task in fleet.tasks:
            if task.to:
                mark("bound for", task.to, fleet.size / SHIPS)
    for at, foreign in race.foreign.items():
        mark(f"foreign {foreign.type}", at)
        mark("enemy world", at, desk.at_war(foreign.race))
    for at, sighting in race.sightings.items():
        mark("age of news", at, min(1, (desk.date - sighting.date) / (YEARS * YEAR)))
        for label, count in sighting.ships.items():
            mark("enemy ships" if desk.at_war(label) else "foreign ships", at, count / SHIPS)
