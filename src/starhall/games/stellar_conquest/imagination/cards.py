"""The cards of the stars that only rivals have explored, from those that the viewer has not seen."""

from collections.abc import Mapping
from random import Random

from starhall.engine import Seat
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.components import CardLine, Planet
from starhall.games.stellar_conquest.view import View

APPEAL = {"terran": 1.0, "sub_terran": 0.4, "minimal_terran": 0.08, "barren": 0.04}


def appeal(planet: Planet | CardLine) -> float:
    """How likely a planet is to be settled, against another."""
    return APPEAL[planet.type or "barren"] * planet.capacity * (1 + planet.mineral_rich)


def deal(view: View, certain: Mapping[tuple[Seat, Hex], int], random: Random) -> dict[Hex, int]:
    """Each card fits what is known of its star: the planets on which the viewer has people, and room for colonies."""
    components, me, lines = view.components, view.empire, view.components.planet_lines
    seen = {star: survey.card for star, survey in me.surveys.items()} if me else {}
    peopled = [it.planet for held in (me.colonies, me.lost_colonies) for it in held.values()] if me else []
    reported = {report.hex for report in view.notes.colonies}
    taken = set(seen.values())
    decks = {colour: [card for card in deck if card not in taken] for colour, deck in components.decks.items()}

    def candidates(star: Hex) -> list[int]:
        deck = decks[view.board.stars[star].colour]
        known = {planet for planet in peopled if planet.star == star}
        room = len(known) + sum(count for (_, at), count in certain.items() if at == star)
        if not room and star not in reported:
            return random.sample(deck, len(deck))
        fitting = [it for it in deck if len(lines[it]) >= room and known.issubset(components.planets(star, it))]
        return sorted(fitting, key=lambda card: random.expovariate(sum(map(appeal, lines[card])) + 1e-6))

    explored = (star for it in view.footprints.values() for star in it.explored if star not in seen)
    stars = sorted(view.board.in_order(explored), key=lambda star: star not in reported)
    choices = {star: candidates(star) for star in stars}
    dealt: dict[int, Hex] = {}

    def place(star: Hex, tried: set[int]) -> bool:
        """If all its cards have gone, an earlier star gives one up."""
        free = next((card for card in choices[star] if card not in dealt), None)
        for card in choices[star] if free is None else (free,):
            if card not in tried:
                tried.add(card)
                if card == free or place(dealt[card], tried):
                    dealt[card] = star
                    return True
        return False

    for star in stars:
        place(star, set())
    return seen | {star: card for card, star in dealt.items()}
