"""302 and SF-64: steering Enemy Fleets, as their controller or as the Enemy player."""

from starhall.engine import Action
from starhall.games.starfall.bot import helm, odds
from starhall.games.starfall.bot.staff import FAR, Staff
from starhall.games.starfall.mapboard import Hex, distance, quadrant_of
from starhall.games.starfall.reckoning.routes import Routes
from starhall.games.starfall.rules.enemy import Advance, Command, FollowProcedure, Steer, Steering, Stop
from starhall.games.starfall.state import holder_of

LONG_VOYAGE = 15  # Hexes: beyond this, a point with an unknown focus is the better bet.
LAST_OF_QUADRANT = 0.5  # SF-65: to destroy it would let everyone build defenses.


def steer(staff: Staff) -> Steer:
    """302 B9: at a rival rather than oneself, at one's own best defense if need be, and never onto one's own ships."""
    view, ways = staff.view, staff.view.asked(Steering).ways

    def harm(way: tuple[Hex, Hex]) -> tuple[float, ...]:
        target, stop = way
        own = target in view.held
        away = min((distance(target, hex) for hex in view.held), default=0)
        return own, -view.me.surveys[target].defense if own else 0, view.me.has_ships(stop), -away

    return Steer(*min(((target, stop) for target in ways for stop in ways[target]), key=harm))


def command(staff: Staff) -> Action:
    view, asked = staff.view, staff.view.asked(Command)
    if not staff.temperament.cunning:
        return FollowProcedure()
    here, course = view.enemy_fleets[asked.fleet].hex, Advance.path_choices(view)
    if holder_of(view.features, here):
        return Stop()
    points = {hex: it.landing for hex, it in view.features.items() if it.kind == "point"}
    routes = Routes({hex: landing for hex, landing in points.items() if landing})
    prey = _prey(staff, asked.fleet, routes)
    length, point = routes.way(here, prey) if prey else (FAR, None)
    if length > LONG_VOYAGE:
        unknown = [hex for hex, landing in points.items() if not landing and distance(here, hex) < LONG_VOYAGE / 3]
        point = min(unknown, key=lambda hex: distance(here, hex), default=point)
    path = helm.toward(course, point or prey or here, fall=bool(point), fight=bool(prey and not point))
    return Advance(path) if path else Stop()


def _prey(staff: Staff, name: str, routes: Routes) -> Hex | None:
    """The system that gives the most output for each turn spent, among those whose ships the fleet should beat."""
    view, intelligence = staff.view, staff.intelligence
    here, own = view.enemy_fleets[name].hex, intelligence.enemy_fleet(name)
    held = [hex for hex, feature in view.features.items() if feature.holder]
    quadrants = [quadrant_of(hex) for hex in held]
    razed = {quadrant_of(hex) for hex, feature in view.features.items() if feature.kind == "destroyed"}
    banned = razed <= set(quadrants)

    def merit(hex: Hex) -> float:
        left = odds.survivors(view.components, own, intelligence.players.get(hex, odds.Force())).ships / own.ships
        last = banned and quadrants.count(quadrant_of(hex)) == 1
        worth = intelligence.output(hex) * (0.1 + left) * (LAST_OF_QUADRANT if last else 1)
        return worth / (3 + routes.length(here, hex))

    return max(held, key=merit, default=None)
