"""A first game: two turns that build, move, search, fight and settle. A lesson that cannot be done passes."""

from collections.abc import Iterator
from typing import TypeVar

from starhall.engine import Event
from starhall.games.starfall import events as e
from starhall.games.starfall.guide import pointing
from starhall.games.starfall.guide.pointing import Page, next_click
from starhall.games.starfall.guide.position import COLONY, HOME, NATIVES, POINT, PRIZE, start
from starhall.games.starfall.mapboard import Hex, quadrant_of
from starhall.games.starfall.reckoning import settling
from starhall.games.starfall.rules.construction import BuildDefense, BuildPi, OrderShips
from starhall.games.starfall.rules.operations import Attack, Colonize, Develop
from starhall.games.starfall.screen import news
from starhall.games.starfall.screen.idle import open_sites
from starhall.games.starfall.state import COMBAT, kind_at
from starhall.screen import Guide, Lesson, Pointer
from starhall.screen.telling import not_undone

E = TypeVar("E", bound=Event)

WHOLE_LOG = 3000
CREW = 4  # Pi Development ships.


def _own(page: Page, kind: type[E]) -> Iterator[E]:
    heard = (it for it in not_undone(page.log(WHOLE_LOG)) if isinstance(it, kind))
    return (it for it in heard if page.view.seat in (getattr(it, "seat", None), getattr(it, "side", None)))


def _has(page: Page, ship: str, hex: Hex | None = None) -> bool:
    return any(ship in fleet.ships and hex in (None, fleet.hex) for fleet in page.view.me.fleets.values())


def _crew_built(page: Page) -> bool:
    built = sum(it.ships.get("pi_development", 0) for it in _own(page, e.ShipsPlaced))
    return built >= CREW or HOME not in page.view.developed or _worked_on(page, COLONY)


def _ordered(page: Page) -> bool:
    return any(_own(page, e.ShipsOrdered)) or HOME not in page.view.developed or page.view.turn > 1


def _fortified(page: Page) -> bool:
    view = page.view
    spent = view.turn > 2 or (view.turn == 2 and page.refusal(BuildDefense(HOME)) is not None)
    return HOME not in view.held or (spent and view.me.surveys[HOME].defense > 0)


def _worked_on(page: Page, hex: Hex) -> bool:
    return hex not in open_sites(page.view) or any(it.hex == hex for it in _own(page, e.AttemptMade))


def _settled(page: Page, hex: Hex, ship: str) -> bool:
    return _worked_on(page, hex) or not (_has(page, ship) or settling.settlers(page.view, hex))


def _arrived(page: Page, hex: Hex, ship: str) -> bool:
    return _settled(page, hex, ship) or bool(settling.settlers(page.view, hex))


def _embarked(page: Page) -> bool:
    return any(it.goal == PRIZE for it in page.ui.bound.values()) or _arrived(page, PRIZE, "development")


def _attacked(page: Page) -> bool:
    view = page.view
    waiting = NATIVES in open_sites(view) and view.me.surveys[NATIVES].needs_conquest and _has(page, "military")
    return not waiting or any(_own(page, e.SystemAttacked))


def _searched(page: Page) -> bool:
    tried = any(not it.probe for it in _own(page, e.Searched)) or not _has(page, "explorer")
    return tried and not news.unacknowledged(page)


def _charted(page: Page) -> bool:
    gone = kind_at(page.view.features, POINT) != "point" or not _has(page, "explorer")
    return gone or any(chart.turn for chart in page.view.me.charts.values())


def _to_fortify(page: Page) -> Pointer:
    if page.view.turn == 1:
        return next_click(page, None)
    defense = pointing.to_buy(page, HOME, BuildDefense(HOME), "defense")
    warship = pointing.to_buy(page, HOME, OrderShips(quadrant_of(HOME), "military"), "military")
    return next_click(page, warship if warship and page.view.me.surveys[HOME].defense else defense)


def _to_attack(page: Page) -> Pointer:
    attack = pointing.to_work(page, Attack(NATIVES), NATIVES)
    return next_click(page, attack or pointing.to_bring(page, "military", NATIVES))


def _to_develop(page: Page) -> Pointer:
    work = pointing.to_work(page, Develop(COLONY), COLONY) or pointing.to_work(page, Colonize(COLONY), COLONY)
    return next_click(page, work or pointing.to_bring(page, "pi_development", COLONY))


def _to_colonize(page: Page) -> Pointer:
    work = pointing.to_work(page, Colonize(PRIZE), PRIZE)
    return next_click(page, work or pointing.to_embark(page, "development", PRIZE))


LESSONS = (
    Lesson(
        "The aim",
        "Find star systems, colonize them, then develop them. Ten developed systems win at once, and you have two. "
        "This start is arranged so that all you need lies close to home.",
        "Winning",
    ),
    Lesson(
        "The map",
        f"Space is cut into blocks, the quadrants. Each hex has a number: your home, {HOME}, is in quadrant "
        f"{quadrant_of(HOME)}. Suns are systems, marked with their yield. Violet whirls are Starfall Points.",
        "The map",
    ),
    Lesson(
        "Building",
        "Your systems yield Resource Points (RP), which cannot be saved. Pi ships are cheap and ready at once, but "
        "stay near home. Buy four Pi Development ships.",
        "Pi ships",
        _crew_built,
        lambda page: next_click(page, pointing.to_buy(page, HOME, BuildPi(HOME, "pi_development"), "pi_development")),
    ),
    Lesson(
        "Planning ahead",
        "Infinity ships go anywhere, but take four turns to build. Order a Development ship now, for systems that you "
        "have yet to find.",
        "Infinity ships",
        _ordered,
        lambda page: next_click(
            page, pointing.to_buy(page, HOME, OrderShips(quadrant_of(HOME), "development"), "development")
        ),
    ),
    Lesson(
        "Moving",
        "Pick ships, then a lit hex. Pi ships must move before all others. Send yours to develop your colony at "
        f"{COLONY}.",
        "Order of movement",
        lambda page: _arrived(page, COLONY, "pi_development"),
        lambda page: next_click(page, pointing.to_bring(page, "pi_development", COLONY)),
    ),
    Lesson(
        "Voyages",
        f"The system at {PRIZE} is free, but two turns away. A fleet’s panel offers the best systems for its "
        "Development ships, with the odds.",
        "Voyages",
        _embarked,
        lambda page: next_click(page, pointing.to_embark(page, "development", PRIZE)),
    ),
    Lesson(
        "Warships",
        f"The natives of {NATIVES} are hostile, and must be conquered before it can be colonized. Send your Military "
        "ships.",
        "Natives",
        lambda page: _attacked(page) or _has(page, "military", NATIVES),
        lambda page: next_click(page, pointing.to_bring(page, "military", NATIVES)),
    ),
    Lesson(
        "Searching",
        "Space is empty until it is searched. Explorers move last, and each hex shows their chance. It is best far "
        "from other systems, and certain in an empty quadrant.",
        "The chance of a find",
        _searched,
        lambda page: next_click(page, pointing.to_search(page)),
    ),
    Lesson(
        "Starfall Points",
        "Each is a one-way door to some quadrant. Take an Explorer through to chart it. From next turn, your other "
        "Infinity ships and your RP can follow.",
        "Charting",
        _charted,
        lambda page: next_click(page, pointing.to_fall(page, POINT)),
    ),
    Lesson(
        "Probes",
        "As your movement ends, each quadrant with a developed system of yours searches one random hex for free.",
        "Probes",
        lambda page: page.view.turn > 1 or page.view.me.done.step >= COMBAT,
        lambda page: next_click(page, None),
    ),
    Lesson(
        "A fight",
        "Combat Factors (CF) are fighting strength: the more a side has, the more hits its two dice score. Your hits "
        "wear the defense down, and its hits destroy ships.",
        "Attacks on a system",
        _attacked,
        _to_attack,
    ),
    Lesson(
        "Developing",
        "Developing takes some points of work. Your ships roll to remove them, and the system rolls to destroy ships. "
        "Progress is kept. A developed system yields more, and builds ships.",
        "Developing",
        lambda page: _settled(page, COLONY, "pi_development"),
        _to_develop,
    ),
    Lesson(
        "Defense",
        "A system with no System Defense falls to any armed ship, without a roll. In your second turn, spend your RP "
        "on defense for your home and on a Military ship.",
        "System Defense",
        _fortified,
        _to_fortify,
    ),
    Lesson(
        "Carrying on",
        "A fleet on a voyage remembers where it is bound. Once you have built, one click moves every such fleet.",
        "Voyages",
        lambda page: _arrived(page, PRIZE, "development"),
        lambda page: next_click(page, pointing.to_embark(page, "development", PRIZE)),
    ),
    Lesson(
        "Colonizing",
        "The less a system is like your home, the more work and ships it costs. A colony yields RP at once, and can be "
        "developed in the same turn.",
        "Colonizing",
        lambda page: _settled(page, PRIZE, "development"),
        _to_colonize,
    ),
    Lesson(
        "Your rival",
        "A lettered counter may hide any ships, or none. Ships that meet must fight. Choose a rival’s counter to "
        "see your odds, and to change the guess behind them.",
        "Battles",
    ),
    Lesson(
        "Winning",
        "Your score is your systems’ RP, and 5 for each developed quadrant that links to another. If "
        "nobody develops ten systems, the highest after turn 20 wins.",
        "Winning",
    ),
)

GUIDE = Guide(
    start,
    ["easy"],
    LESSONS,
    "That is the whole round: build, move, search, fight and settle. Whenever you are unsure, the light bulb gives "
    "advice.",
)
