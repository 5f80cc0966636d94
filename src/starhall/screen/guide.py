"""What a game's module `guide` gives as `GUIDE`: a first game on the real rules, with lessons that follow the play."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from starhall.engine import Game
from starhall.screen.page import Scene

SHARED_TABS = ("log", "help", "menu", "account")


class Pointer(NamedTuple):
    text: str
    target: str = ""  # A CSS selector for the control to click. Empty while there is only waiting to do.


MAIN = "#actions [data-key=e]"  # The button that ends a step.
CLOSE_DIALOG = Pointer("Close this.", "#dialog [data-escape]")
CLOSE_PANEL = Pointer("Close this panel.", "#side [data-escape]")


@dataclass(frozen=True)
class Lesson:
    """One with no `done` is only read. The others keep no state of their own, so no click can put them out of step."""

    title: str
    text: str
    rule: str  # As the rulebook finds it.
    done: Callable[[Scene[Any, Any]], bool] | None = None
    point: Callable[[Scene[Any, Any]], Pointer] | None = None  # What to click next, from any position and selection.


class Coaching(NamedTuple):
    passed: int
    total: int
    lesson: Lesson | None  # None once all are passed.
    pointer: Pointer | None = None


@dataclass(frozen=True)
class Guide:
    start: Callable[[], Game[Any]]  # The learner has the first seat.
    rivals: Sequence[str]  # A bot for each of the others.
    lessons: Sequence[Lesson]
    farewell: str

    def coach(self, scene: Scene[Any, Any]) -> Coaching:
        passed, total = self._passed(scene), len(self.lessons)
        if passed >= total or (scene.view.result and self.lessons[passed].done):
            return Coaching(total, total, None)
        lesson = self.lessons[passed]
        if lesson.point and (scene.ui.dialog == "resign" or scene.ui.tab in SHARED_TABS):
            closer = (CLOSE_DIALOG if scene.ui.dialog else CLOSE_PANEL).target
            return Coaching(passed, total, lesson, Pointer("Close this when you are ready to go on.", closer))
        return Coaching(passed, total, lesson, lesson.point(scene) if lesson.point else None)

    def _passed(self, scene: Scene[Any, Any]) -> int:
        """A page that has lost its place goes on after the last deed in a row that is done."""
        lost = scene.ui.lesson is None
        passed = max(0, scene.ui.lesson or 0)
        for number, lesson in enumerate(self.lessons[passed:], start=passed + 1):
            if lesson.done and lesson.done(scene):
                passed = number
            elif lesson.done or not lost:
                break
        return passed
