"""Growth, luck and the open map, for looking back on a game."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean, pvariance

from msgspec.structs import replace

from starhall.engine import Event
from starhall.games.stellar_conquest.events import Barrage, Discovered, Explored, RiskRolled
from starhall.games.stellar_conquest.odds.exploring import RISK
from starhall.games.stellar_conquest.rules.exploration import LOST_ON
from starhall.games.stellar_conquest.rules.scoring import POINTS, colony_points
from starhall.games.stellar_conquest.state import WARSHIPS, Game
from starhall.games.stellar_conquest.view import View, records_of, view_of
from starhall.screen import Chance, Chronicle


def measures(view: View) -> Mapping[str, float]:
    me, prices = view.me, view.components.prices
    settled = sum(colony.population for colony in me.colonies.values())
    return {
        "Points in colonies": colony_points(me),
        "People, in millions": settled + me.fleet.get("transport", 0),
        "IP in the last production": sum(ledger.output for ledger in me.last_production if ledger.population),
        "Warships, by their price in IP": sum(prices[ship].price * me.fleet.get(ship, 0) for ship in WARSHIPS),
        "Stars explored": len(me.surveys),
    }


def chances(events: Sequence[Event], game: Game) -> Iterator[Chance]:
    components = game.components
    for event in events:
        if isinstance(event, Barrage):
            for shot in event.shots:
                cell, chance = (
                    ask(shot.firer, shot.target_type) for ask in (components.attack, components.kill_chance)
                )
                yield from (Chance.of_success(shot.seat, "Hits scored", cell.kills(it), chance) for it in shot.throws)
        elif isinstance(event, RiskRolled):
            (explorer,) = filter(event.seen_by, game.seats)
            for face in event.dice:
                yield Chance.of_success(explorer, "Ships that survived exploring", face != LOST_ON, 1 - RISK)
    yield from _draws(events, game)


def _draws(events: Sequence[Event], game: Game) -> Iterator[Chance]:
    """Only the first explorer draws. In a fork, some cards were drawn before the log begins."""
    components, world = game.components, game.world
    finds = [
        (it.seat, found) for it, found in pairwise(events) if isinstance(it, Explored) and isinstance(found, Discovered)
    ]
    logged = {(seat, found.star) for seat, found in finds}
    drawn = {
        survey.card
        for seat, empire in world.empires.items()
        for star, survey in empire.surveys.items()
        if (seat, star) not in logged
    }
    for seat, found in finds:
        if found.card not in drawn:
            deck = (card for card in components.decks[components.board.stars[found.star].colour] if card not in drawn)
            points = {card: sum(POINTS[it.type] for it in components.planets(found.star, card)) for card in deck}
            spread = fmean(points.values()), pvariance(points.values())
            yield Chance(seat, "Points on the star cards drawn", points[found.card], *spread)
            drawn.add(found.card)


def unveiled(game: Game) -> View:
    return replace(view_of(game, None), records=records_of(game), battle=game.world.battle)


CHRONICLE = Chronicle(measures, chances, unveiled)
