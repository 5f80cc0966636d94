"""3.11: exploration."""

from msgspec.structs import replace

from starhall.engine import EVERYONE, Seat, Step, Task
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.events import Discovered, Explored, LostExploring, RiskRolled
from starhall.games.stellar_conquest.rules import fleets
from starhall.games.stellar_conquest.rules.secrets import look, witnesses
from starhall.games.stellar_conquest.state import Game, Survey, change, summed, tally

LOST_ON = 1  # 3.11.3: the face of its die that destroys an unescorted ship.


def occupied_stars(game: Game, seat: Seat) -> tuple[Hex, ...]:
    board = game.components.board
    stars: tuple[Hex, ...] = board.in_order(board.star_hexes.intersection(game.world.empires[seat].stacks))
    return stars


class Exploration(Task, frozen=True):
    """It is compulsory (SC-15), and covers every star that holds the player's ships (SC-16)."""

    seat: Seat

    def run(self, game: Game) -> tuple[Step, ...]:
        seat = self.seat
        stars, explored = occupied_stars(game, seat), game.world.empires[seat].surveys
        for star in stars:
            if star not in explored:
                _run_the_risk(game, seat, star)
        for star in filter(game.world.empires[seat].stacks.__contains__, stars):
            if star not in explored:
                _discover(game, seat, star)
            look(game, seat, star)
        return ()


def _run_the_risk(game: Game, seat: Seat, star: Hex) -> None:
    """3.11.3 and SC-17: without a warship, each ship is lost on a 1 of its own die."""
    empire = game.world.empires[seat]
    exposed = [] if empire.armed_at(star) else [group.id for group in empire.at(star) for _ in range(group.count)]
    dice = game.roll(len(exposed))
    if dice:
        game.tell(RiskRolled(star, dice), to=(seat,))
    if lost := summed((group, 1) for group, face in zip(exposed, dice, strict=True) if face == LOST_ON):
        game.tell(LostExploring(seat, star, tally(fleets.picked(empire, lost))), to=witnesses(game, seat))
        fleets.remove(game, seat, lost)


def _discover(game: Game, seat: Seat, star: Hex) -> None:
    """3.11.4 and 3.11.5: the first explorer draws the star's card."""
    world, components = game.world, game.components
    if star not in world.cards:
        drawn = set(world.cards.values())
        deck = [card for card in components.decks[components.board.stars[star].colour] if card not in drawn]
        game.world = replace(world, cards={**world.cards, star: game.shuffled(deck)[0]})
    card = game.world.cards[star]
    planets = components.planets(star, card)
    empire = game.world.empires[seat]
    change(game, seat, surveys={**empire.surveys, star: Survey(card, planets, world.turn)})
    game.tell(Explored(seat, star), to=EVERYONE)
    game.tell(Discovered(star, card, planets), to=(seat,))
