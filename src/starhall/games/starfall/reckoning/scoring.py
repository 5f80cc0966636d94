"""400: a seat's score as things stand."""

from starhall.games.starfall.reckoning.funds import links
from starhall.games.starfall.view import View


def resource_total(view: View) -> int:
    """SF-58."""
    return sum(view.me.surveys[hex].output for hex in view.held if not view.features[hex].revolt)


def link_bonus(view: View) -> int:
    """SF-61."""
    developed = view.developed_quadrants
    return view.scenario.link_bonus * len(
        {start for start, to in links(view) if start in developed and to in developed}
    )


def score(view: View) -> int:
    return resource_total(view) + link_bonus(view) + view.me.spoils
