"""The guided game's start: the real opening, with a good planet and a weak outpost put close at hand."""

from msgspec.structs import replace

from starhall.games.stellar_conquest import RULES
from starhall.games.stellar_conquest.rules.control import put_colony
from starhall.games.stellar_conquest.rules.posts import set_posts
from starhall.games.stellar_conquest.rules.production import Production
from starhall.games.stellar_conquest.rules.sequence import GameTurn
from starhall.games.stellar_conquest.state import Colony, Game, Survey, change

SCORPII, BARNARD, HAMAL, PROCYON = "AA19", "CC17", "AA15", "V19"
HOME_CARD = 24  # A Terran planet and a sub-Terran one.
SEED = 4


def start() -> Game:
    """The rival's fleet enters at the far corner, and the outpost is too small to build a warship."""
    game = Game.start(RULES, 2, seed=SEED)
    components, rival = game.components, game.seats[1]
    card, planet = next(
        (card, planet)
        for card in components.decks["red"]
        for planet in components.planets(BARNARD, card)
        if planet.type == "sub_terran"
    )
    game.world = replace(game.world, cards={SCORPII: HOME_CARD, BARNARD: card})
    change(game, rival, surveys={BARNARD: Survey(card, components.planets(BARNARD, card), 0)})
    put_colony(game, rival, Colony(planet, rival, 5, missile_base=2))
    set_posts(game, rival, (BARNARD,))
    game.begin((Production(), GameTurn(1)))  # Afresh, so that the rival's sheet has the post.
    return game
