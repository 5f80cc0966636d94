"""Words for purchases: a move, and its reason."""

from starhall.engine import Action, Order
from starhall.games.starfall.mapboard import distance, nearest, quadrant_of
from starhall.games.starfall.naming import SHIPS, Names
from starhall.games.starfall.odds import rolls
from starhall.games.starfall.rules.construction import BuildDefense, BuildPi, OrderShips, Receive
from starhall.games.starfall.rules.improvement import Improve
from starhall.games.starfall.rules.outfitting import AssignFocus
from starhall.games.starfall.rules.systems import IMPROVEMENT
from starhall.games.starfall.screen.account import bearing
from starhall.games.starfall.screen.yards import unspent
from starhall.games.starfall.ships import summed
from starhall.games.starfall.state import Outfit
from starhall.screen.words import counted, listed, percent

USES = {"explorer": "search", "military": "fight", "development": "settle"}
NEAR = 6  # Hexes: two moves.


def opening(say: Names, sheet: Outfit, added: list[Order]) -> tuple[str, str]:
    ships, factors, budget = summed(sheet.ships.values()), sum(sheet.defense.values()), say.view.scenario.points
    parts = [*(counted(count, SHIPS[ship]) for ship, count in ships.items()), f"{factors} System Defense"]
    aimed = ", and aims a point at each rival" * any(isinstance(line, AssignFocus) for line in added)
    return f"Start with {listed(parts)}.", f"That spends {budget - sheet.points} of your {budget} RP{aimed}."


def words(say: Names, action: Action) -> tuple[str, str]:
    view = say.view
    match action:
        case Receive(system, ships):
            reason = f"The order is due in quadrant {quadrant_of(system)}, and can move in this turn."
            return f"Take delivery of {say.ships(ships)} at {system}.", reason
        case BuildDefense(system, factors):
            return f"Buy {factors} System Defense at {system}.", _why_defend(say, system)
        case BuildPi(system, ship, count):
            return f"Build {say.ships({ship: count})} at {system}.", _why_pi(say, system, ship)
        case OrderShips(quadrant, ship, count):
            owned, due = view.ships_owned.get(ship, 0), view.turn + view.components.ships[ship].build_time
            reason = f"You have {owned} on the map or on order, and more could {USES[ship]} from turn {due}."
            return f"Order {say.ships({ship: count})} in quadrant {quadrant}.", reason
        case Improve(quadrant, _, points):
            gain = sum(IMPROVEMENT[hex in view.developed] for hex in view.held if quadrant_of(hex) == quadrant)
            reason = f"It succeeds {percent(rolls.improvement(view.components, points))} of the time"
            return f"Spend {points} RP to improve quadrant {quadrant}.", f"{reason}, and would add {gain} RP a turn."
    left = unspent(view)
    return "End your building.", f"Nothing of use can be had for your last {left} RP." if left else "Every RP is spent."


def _why_defend(say: Names, system: str) -> str:
    view, survey = say.view, say.view.me.surveys[system]
    threat = nearest(system, sorted(view.opposed))
    if view.opposed and distance(system, threat) <= NEAR:
        where = "there" if threat == system else f"{bearing(system, threat)} of it"
        return f"Opposing pieces are {where}, and its defense is {survey.defense}."
    if not survey.defense:
        return f"It yields {survey.output} RP, and with no defense any armed ship could take it without a roll."
    return (
        f"A defense of {survey.defense} guards its {survey.output} RP, and your last {unspent(view)} cannot be saved."
    )


def _why_pi(say: Names, system: str, ship: str) -> str:
    view, prices = say.view, say.view.components.ships
    if ship == "pi_military":
        carriers = say.ships({"military": view.me.force(system).get("military", 0)})
        return f"With {carriers} there to carry them, they take hits at {prices[ship].cost} RP each."
    work = [
        hex
        for hex, it in view.features.items()
        if quadrant_of(hex) == quadrant_of(system) and hex in view.pi_range and hex not in view.developed
        if it.kind == "cloud" or (it.kind == "system" and it.holder in (None, view.seat))
    ]
    return f"At {prices[ship].cost} RP each they are ready at once, and have work in range at {listed(work[:3])}."
