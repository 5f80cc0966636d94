"""The answers that need no asking."""

from starhall.games.starfall.rules.construction import Building
from starhall.games.starfall.rules.losses import Losses
from starhall.games.starfall.rules.movement import EndMovement, Movement
from starhall.games.starfall.rules.operations import EndTurn, Operations
from starhall.games.starfall.screen import sailing
from starhall.games.starfall.screen.ui import Ui
from starhall.games.starfall.view import View
from starhall.screen import Automatic


def answer(view: View, ui: Ui, watched: bool) -> Automatic | None:
    """Among people, an answer that came at once would tell them that there was nothing to decide."""
    if leg := sailing.next_leg(view, ui):
        return Automatic(leg)
    if view.decision is None or watched:
        return None
    match view.question:
        case Building() if view.decision.kinds in (("end_building",), ("scrap", "end_building")) and not view.can_undo:
            return None if view.me.ledger.outlays else Automatic(view.decision.default)
        case Movement() if not view.me.fleets and not view.can_undo:
            return Automatic(EndMovement(ui.probes))
        case Operations() if view.decision.kinds == ("end_turn",):
            return Automatic(EndTurn())
        case Losses(count=count) as losses:
            targets = losses.targets(view)
            if len(targets) < 2 or count in (0, sum(targets.values())):
                return Automatic(view.decision.default)
    return None
