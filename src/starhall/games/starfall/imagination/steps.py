"""The pending steps: the view's agenda, with stand-ins for what a rival is doing unseen."""

from msgspec.structs import replace

from starhall.engine import Question, Step
from starhall.games.starfall.rules.aftermath import RangeCheck
from starhall.games.starfall.rules.losses import Losses
from starhall.games.starfall.rules.operations import Operations
from starhall.games.starfall.rules.sequence import from_movement
from starhall.games.starfall.state import COLONIZATION, COMBAT, DEVELOPING, PI_MOVES, PROBING, Done
from starhall.games.starfall.view import View


def done(view: View) -> Done:
    """The active rival is taken to be at the first step of movement or later that fits what all have seen him do."""
    seen = view.done
    fighting = seen.fought or seen.attacked or not isinstance(view.agenda[0], RangeCheck)
    reached = {DEVELOPING: seen.developing, COLONIZATION: seen.colonizing, COMBAT: fighting, PROBING: seen.probed}
    return replace(seen, step=max((step for step, sign in reached.items() if sign), default=PI_MOVES))


def pending(view: View) -> list[Step]:
    steps = list(view.agenda)
    if view.active and view.active != view.seat:
        end = steps.index(RangeCheck())
        steps[end:end] = (Operations(view.active),) if done(view).step >= COMBAT else from_movement(view.active)
    if not isinstance(steps[0], Question):
        # Only a choice of losses or of a target can be hidden, and a choice of no losses changes nothing.
        hex = view.battle.hex if view.battle else next(step.hex for step in steps if hasattr(step, "hex"))
        steps.insert(0, Losses(view.waiting[0], hex, 0, "storm", involved=(), exchange=False))
    return steps
