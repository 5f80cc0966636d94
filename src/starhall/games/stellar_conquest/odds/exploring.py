"""What an unexplored star may hold, and what it may cost to find out."""

from statistics import fmean
from typing import NamedTuple

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.rules.exploration import LOST_ON
from starhall.games.stellar_conquest.view import View

RISK = fmean(face == LOST_ON for face in range(1, 7))  # For each ship without an escort.


class Prospect(NamedTuple):
    """The chance of at least one such planet."""

    terran: float
    sub_terran: float
    mineral_rich: float


def prospect(view: View, star: Hex) -> Prospect:
    """A card that only a rival has drawn is as likely here as any other that this seat has not seen."""
    seen = {survey.card for survey in view.me.surveys.values()} if view.empire else set()
    seen |= set(view.records.cards.values() if view.records else ())
    deck = view.components.decks[view.board.stars[star].colour]
    cards = [view.components.planet_lines[card] for card in deck if card not in seen]
    return Prospect(
        fmean(any(planet.type == "terran" for planet in planets) for planets in cards),
        fmean(any(planet.type == "sub_terran" for planet in planets) for planets in cards),
        fmean(any(planet.mineral_rich for planet in planets) for planets in cards),
    )
