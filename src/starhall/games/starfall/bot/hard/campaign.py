"""Where `hard` sends its warships and its Pi Military ships."""

from collections.abc import Iterator

from starhall.games.starfall.bot import appraisal, odds, war
from starhall.games.starfall.bot.hard.council import Council
from starhall.games.starfall.bot.hard.plan import Plan
from starhall.games.starfall.bot.hard.sites import MILITIA
from starhall.games.starfall.bot.staff import FAR, Errand
from starhall.games.starfall.bot.war import Objective
from starhall.games.starfall.mapboard import Hex, quadrant_of
from starhall.games.starfall.state import kind_at


def errands(council: Council, plan: Plan) -> Iterator[Errand]:
    """The conquests that the schedule counts on come first."""
    for errand in war.errands(council, lambda _: _objectives(council)):
        natives = None if errand.party.moved else plan.conquests.get(errand.party.hex)
        yield Errand(errand.party, natives) if natives else errand


def _objectives(council: Council) -> list[Objective]:
    """In a race, a rival's crew is worth as much as his system, and his newest systems have had little time to arm."""
    view, weights, found = council.view, council.weights, war.objectives(council)
    crew = weights.crew * appraisal.MILESTONE
    if not council.to_go:
        return found
    rivals = [it for it in found if view.features[it.hex].holder not in (None, view.seat)]
    found = [it for it in found if it not in rivals]
    for objective in rivals:
        young = not view.features[objective.hex].founded and objective.hex not in view.me.surveys
        found.append(
            objective._replace(
                worth=objective.worth * weights.spite + crew * (objective.hex in view.opposed),
                defense=objective.defense * (weights.young if young else weights.old),
                repairs=weights.repairs,
            )
        )
    for hex in sorted(view.opposed):
        if kind_at(view.features, hex) == "system" and not view.features[hex].holder:
            found.append(Objective(hex, crew, council.intelligence.at(hex)))
    return found


def intruders(council: Council) -> list[Hex]:
    """The systems in Pi range, its own or neutral, where opposing ships stand."""
    view = council.view
    systems = (hex for hex in sorted(view.opposed & view.pi_range) if kind_at(view.features, hex) == "system")
    return [
        hex for hex in systems if view.features[hex].holder in (None, view.seat) and quadrant_of(hex) in council.berths
    ]


def militia_errands(council: Council, plan: Plan) -> Iterator[Errand]:
    """Those with no posting throw out an intruder whom they should beat."""
    view = council.view
    yield from plan.errands(council, MILITIA)
    for party in council.parties([MILITIA]):
        if (party.hex, MILITIA) not in plan.muster:
            own = odds.force_of(view.components, party.ships)
            near = (hex for hex in intruders(council) if council.length(party, hex) < FAR)
            beaten = [hex for hex in near if odds.survivors(view.components, own, council.intelligence.at(hex)).ships]
            if beaten:
                yield Errand(party, min(beaten, key=lambda hex: council.length(party, hex)), fight=True)
