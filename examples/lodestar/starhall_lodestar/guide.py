"""A first game, in three lessons."""

from typing import Any

from starhall.engine import Game
from starhall.screen import Guide, Lesson, Pointer, Scene
from starhall_lodestar import RULES
from starhall_lodestar.bot import worth
from starhall_lodestar.rules import Claim, ClaimRolled, Prospect
from starhall_lodestar.screen import Ui
from starhall_lodestar.state import Star, View

WHOLE_LOG = 500


def _toward(scene: Scene[View, Ui], stars: list[Star], verb: str) -> Pointer:
    if not scene.view.decision or not stars:
        return Pointer("Wait for your turn.")
    if scene.ui.star in stars:
        return Pointer(f"Now choose {verb}.", f"#{verb.lower()}")
    return Pointer(f"Choose {stars[0]} on the map.", f"#star-{stars[0]}")


def _to_prospect(scene: Scene[View, Ui]) -> Pointer:
    return _toward(scene, list(Prospect.star_choices(scene.view).values), "Prospect")


def _to_claim(scene: Scene[View, Ui]) -> Pointer:
    free = Claim.star_choices(scene.view).values
    return _toward(scene, sorted(free, key=lambda star: -worth(scene.view, star))[:1], "Claim")


def _has_claimed(scene: Scene[Any, Any]) -> bool:
    return any(isinstance(it, ClaimRolled) and it.seat == scene.view.seat for it in scene.log(WHOLE_LOG))


GUIDE = Guide(
    start=lambda: Game.start(RULES, 2, seed=1),
    rivals=["normal"],
    lessons=[
        Lesson("The aim", "Each star hides some ore. Claim the most to win.", "4.1"),
        Lesson("Prospecting", "A look costs a turn.", "2.1", lambda scene: bool(scene.view.ore), _to_prospect),
        Lesson("Claiming", "A claim holds on a roll of 3 or more.", "3.1", _has_claimed, _to_claim),
    ],
    farewell="That is all there is to it.",
)
