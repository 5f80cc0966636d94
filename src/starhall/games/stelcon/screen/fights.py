"""A battle's sums in words, and its odds as the reader guesses them."""

from collections.abc import Sequence

from starhall.games.stelcon import forecast as forecasts
from starhall.games.stelcon.forecast import Forecast, Guess
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.naming import Names
from starhall.games.stelcon.rules.operations import Fight, Scout
from starhall.games.stelcon.screen.ui import Ui, guess_key
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import ROLES, Term
from starhall.games.stelcon.view import View
from starhall.screen.words import percent

LIKELY, UNLIKELY = 0.7, 0.4
MOST_GUESSED = 15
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


def grade(chance: float) -> str:
    """The colour of an attack's odds."""
    return "likely" if chance >= LIKELY else "unlikely" if chance < UNLIKELY else "even"


def outlook(s: Situation, chance: float | None = None) -> str:
    """Of the battle under way. Once the dice are down it is no longer a matter of chance."""
    chance = forecasts.contest(s, s.battle).chance if chance is None else chance
    if s.battle.attacker.dice and chance in (0, 1):
        return f"the {'attack' if chance else 'defence'} is ahead"
    return f"{percent(chance)} for the attack"


def dice_first(terms: Sequence[Term]) -> list[Term]:
    """So that a phone shows them without scrolling."""
    return sorted(terms, key=lambda term: term.what not in ("die", "tie_die"))


def in_order(view: View) -> list[Location]:
    """The surest battle goes first, since each sector won is one more to retreat to."""
    s = view.table
    return sorted(s.attacks, key=lambda at: -forecasts.forecast(view, s, at).chance)


def next_up(view: View) -> Fight | Scout:
    """Scouts go last."""
    s = view.table
    return Fight(in_order(view)[0]) if s.attacks else Scout(next(iter(s.scoutings)))


def guess(view: View, ui: Ui, at: Location) -> Guess:
    attacker, defender = (ui.amount(guess_key(view, at, role), 0, MOST_GUESSED) for role in ROLES)
    return Guess(attacker, defender, ui.amounts.get(guess_key(view, at, "guns")))


def forecast(view: View, ui: Ui, s: Situation, at: Location) -> Forecast:
    return forecasts.forecast(view, s, at, guess(view, ui, at))
