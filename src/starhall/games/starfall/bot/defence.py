"""How much System Defense each system wants."""

from math import ceil

from starhall.games.starfall.bot import odds
from starhall.games.starfall.bot.staff import Staff
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.view import uses_enemy_fleets

SIEGE, STRIKE, APPROACH = 3.5, 2, 1  # The attacks to be ready for: in the hex, a move away, and farther off.
AGAINST_ENEMY_FLEETS = 6  # Enough to outlast the first attack of most that a search turns up next door.


def needed(staff: Staff, system: Hex) -> int:
    """To outlast what is in sight until the owner can build again. SF-2: a rival may move twice running."""
    view, survey = staff.view, staff.me.surveys[system]
    reach, wanted = view.components.ships["military"].move, 0.0
    for away, force in staff.intelligence.threats(system, staff.temperament.vigilance):
        attacks = SIEGE if not away else STRIKE if away <= reach else APPROACH
        wanted = max(wanted, 1 + min(attacks, staff.turns_left + 1) * odds.hits(view.components, force.cf))
    if view.options.revolts and survey.conquered and survey.temper > 0:
        wanted = max(wanted, survey.temper + 1)
    return ceil(wanted)


def customary(staff: Staff, system: Hex) -> int:
    """With nothing in sight. SF-35: a system with none falls to any armed ship."""
    view = staff.view
    raiders = uses_enemy_fleets(view.options, view.components, view.seats) and staff.temperament.cunning
    return AGAINST_ENEMY_FLEETS if raiders else 1 + staff.me.surveys[system].output // 6


def weakest(staff: Staff, systems: list[Hex]) -> Hex:
    """Where a spare factor does most."""
    surveys = staff.me.surveys
    return min(systems, key=lambda hex: (1 + surveys[hex].defense - needed(staff, hex) / 2) / (4 + surveys[hex].output))
