"""Growth, luck and the open table, for replays."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean, pvariance

from msgspec.structs import replace

from starhall.engine import Event, Seat
from starhall.games.stelcon import events as e
from starhall.games.stelcon import fuel
from starhall.games.stelcon.forecast import firepower
from starhall.games.stelcon.odds import FACES
from starhall.games.stelcon.rules.exploration import shift
from starhall.games.stelcon.state import Game
from starhall.games.stelcon.view import View
from starhall.screen import Chance, Chronicle

MARGINS = [mine - theirs for mine in FACES for theirs in FACES]


def measures(view: View) -> Mapping[str, float]:
    s, me = view.table, view.me
    return {
        "Fuel made": fuel.production(s, me),
        "Firepower": firepower(s, me),
        "Places held": len(s.held(me)),
        "Victory points": s.galaxy.empires[me].points,
    }


def _among(seat: Seat, what: str, actual: int, outcomes: Sequence[int]) -> Chance:
    return Chance(seat, what, actual, fmean(outcomes), float(pvariance(outcomes)))


def chances(events: Sequence[Event], game: Game) -> Iterator[Chance]:
    """Dice as they fell, before any card changed them. Partners share their side's."""
    for event in events:
        match event:
            case e.DiceRolled(attacker=attacker, defender=defender, dice=(attack, defence)):
                what = "Pips ahead of the enemy’s die" if defender else "Pips ahead of the militia’s die"
                yield from (_among(seat, what, attack - defence, MARGINS) for seat in attacker)
                yield from (_among(seat, what, defence - attack, MARGINS) for seat in defender)
            case e.ExplorationRolled(seat=seat, die=die, sensors=sensors):
                shifts = [shift(face + sensors) for face in FACES]
                yield _among(seat, "Fuel gained by exploring", shift(die + sensors), shifts)
            case e.DieAdded(seat=seat, die=die):
                yield _among(seat, "Pips on extra dice", die, FACES)
            case e.CannonFired(seat=seat, die=die, needed=needed):
                yield _among(seat, "Cannon hits", int(die >= needed), [int(face >= needed) for face in FACES])


def unveiled(game: Game) -> View:
    view, world = game.view(None), game.world
    assert isinstance(view, View)
    tops = {deck: cards[0] for deck, cards in world.decks.items() if cards}
    return replace(view, hands=world.hands, scouted=world.face_down, foreseen=tops)


CHRONICLE = Chronicle(measures, chances, unveiled)
