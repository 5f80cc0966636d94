"""A battle's sums in words, and the prospects of one that is planned."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from starhall.games.stelcon import odds
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.naming import Names
from starhall.games.stelcon.rules.combat import battle_at
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Battle, Term
from starhall.games.stelcon.view import View

LIKELY, UNLIKELY = 0.7, 0.4
TERMS = {
    "guns": "Guns",
    "squads": "Squads",
    "fighters": "Fighters",
    "sector": "Sector guns",
    "superiority": "Space superiority",
    "die": "Die",
    "underdog": "Lower die",
    "tie_die": "Ties die",
    "converted": "Ties converted",
}


def term_name(say: Names, term: Term) -> str:
    return TERMS.get(term.what) or (say.hull(term.name) if term.what == "ship" else say.card(term.name))


def percent(chance: float) -> str:
    """Only what is certain shows as 0 or 100."""
    return f"{round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))}%"


def grade(chance: float) -> str:
    """The colour of an attack's odds."""
    return "likely" if chance >= LIKELY else "unlikely" if chance < UNLIKELY else "even"


def outlook(s: Situation, battle: Battle) -> str:
    """With no more cards played. Once the dice are down it is no longer a matter of chance."""
    chance = odds.chance(s, battle)
    if battle.attacker.dice and chance in (0, 1):
        return f"The {'attack' if chance else 'defence'} is ahead"
    return f"{percent(chance)} for the attack"


def dice_first(terms: Sequence[Term]) -> list[Term]:
    """So that a phone shows them without scrolling."""
    return sorted(terms, key=lambda term: term.what not in ("die", "tie_die"))


class Forecast(NamedTuple):
    attack: int
    defence: str
    chance: float


def forecast(view: View, s: Situation, at: Location) -> Forecast:
    """With no cards played. A sector that the reader has not seen may be any card that is not in view."""
    contest, cards = odds.contest(s, battle_at(s, at, s.attacks[at])), s.components.sectors
    if s.known(at):
        return Forecast(contest.attacker.score, str(contest.defender.score), contest.chance)
    unseen = Counter({name: card.copies for name, card in cards.items()})
    unseen.subtract([it.card for it in s.galaxy.sectors.values() if it.card] + list(view.scouted.values()))
    if view.deck_sizes["sector"] or at in s.galaxy.sectors:
        unseen.subtract(s.galaxy.discards["sector"])
    possible = Counter([view.scouted[at]]) if at in view.scouted else +unseen
    chances = (
        count * contest.plus("defender", cards[name].guns)._replace(underdog=cards[name].underdog).chance
        for name, count in possible.items()
    )
    guns = sorted({cards[name].guns for name in possible})
    defence = f"{guns[0]}–{guns[-1]}" if guns[1:] else str(guns[0])
    return Forecast(contest.attacker.score, defence, round(sum(chances) / possible.total(), 9))
