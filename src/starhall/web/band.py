"""The band under a table's bar: the lesson of a guided game, the advisor's word, and what may follow a game."""

import logging
from typing import Any

from starhall import catalog
from starhall.hall import Look
from starhall.screen import Advice, Scene
from starhall.screen.guide import Coaching
from starhall.screen.page import rule_url
from starhall.web.pages import templates

logger = logging.getLogger(__name__)


def may_be_advised(look: Look) -> bool:
    view = look.view
    playing = view.anytime_id is not None and view.seat not in view.resigned
    return playing and look.desk.advisor and catalog.part(view.game, "advisor") is not None


def coaching_for(scene: Scene[Any, Any]) -> Coaching | None:
    if not scene.guided or scene.view.seat is None or scene.preview:
        return None
    if (part := catalog.part(scene.view.game, "guide")) is None:
        return None
    coaching: Coaching = part.GUIDE.coach(scene)
    return coaching


def band(scene: Scene[Any, Any], look: Look, coaching: Coaching | None) -> str:
    game, advising = scene.view.game, scene.advisor and scene.ui.advising
    guide = catalog.part(game, "guide") if coaching else None
    return templates.get_template("band.html").render(
        scene=scene,
        look=look,
        coaching=coaching,
        farewell=guide and guide.GUIDE.farewell,
        advising=advising,
        advice=_advice(look) if advising and look.view.decision_id else None,
        charts=scene.view.result is not None and catalog.part(game, "chronicle") is not None,
        rule_url=lambda rule: rule_url(game, rule),
    )


def _advice(look: Look) -> Advice | None:
    """Kept with the view, as most clicks draw the same one again. A failure must not take the page with it."""
    view, part = look.view, catalog.part(look.view.game, "advisor")
    if part and Advice not in view.findings:
        try:
            view.findings[Advice] = part.advise(view, look.names)
        except Exception:
            logger.exception("The advisor failed.")
            view.findings[Advice] = None
    advice: Advice | None = view.findings.get(Advice)
    return advice
