"""Where the guided game begins: a few turns in, so that one turn holds a purchase, a scout and both kinds of battle."""

from collections.abc import Sequence

from msgspec.structs import replace

from starhall.engine import Seat, without
from starhall.games.stelcon import RULES
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import decks, pieces
from starhall.games.stelcon.rules.setup import ChooseRace, Deal
from starhall.games.stelcon.rules.table import edit, edit_empire, less_one, new_id
from starhall.games.stelcon.state import Attached, Deck, Game, Sector, Ship

SEED = 11  # Its dice beat the militia, and leave the attack on the rival to be saved by Changing Fate.
CREW, FATE, FIELD, SAILS = "combat_crew", "changing_fate", "asteroid_field", "solar_sails"
HAND = (CREW, FIELD, FATE, "trading_outpost", SAILS)
RIVALS_HAND = ("explorer_crew", "telepath_crew", "salvage_outpost", "refueling_outpost", "navigational_libraries")


def start() -> Game:
    game = Game.start(RULES, 2, SEED)
    learner, rival = game.seats
    ChooseRace("syyzlok").apply(game, learner)
    ChooseRace("ze").apply(game, rival)
    _hold(game, learner, "L0", "redvein")
    _launch(game, learner, "cruiser", "L0")
    outpost = _take(game, "conquest", "combat_outpost")
    name = new_id(game, outpost)
    edit(game, cards={name: Attached(name, outpost, outpost, "attach", "L0", since=0)})
    pieces.place_craft(game, learner, "squad", "L0")
    _hold(game, rival, "L2", "halcyon")
    _hold(game, rival, "T1", "kestrel")
    _launch(game, rival, "corvette", "T1")
    _stack(game, "conquest", HAND + RIVALS_HAND)  # None of the rival's can be played in the learner's turn.
    _stack(game, "sector", ("juniper", "umber_crown"))
    game.begin([Deal(learner)])
    return game


def _stack(game: Game, deck: Deck, cards: Sequence[str]) -> None:
    rest = game.world.decks[deck]
    for card in cards:
        rest = less_one(rest, card)
    game.world = replace(game.world, decks={**game.world.decks, deck: (*cards, *rest)})


def _take(game: Game, deck: Deck, card: str) -> str:
    _stack(game, deck, [card])
    decks.take(game, deck)
    return card


def _hold(game: Game, seat: Seat, at: Location, card: str) -> None:
    sector = Sector(_take(game, "sector", card), holder=seat)
    edit(game, sectors={**game.world.galaxy.sectors, at: sector})


def _launch(game: Game, seat: Seat, hull: str, at: Location) -> None:
    galaxy, ship = game.world.galaxy, Ship(f"{seat}-{hull}", seat, hull, at)
    edit(game, ships={**galaxy.ships, ship.id: ship})
    edit_empire(game, seat, docked=without(galaxy.empires[seat].docked, hull))
