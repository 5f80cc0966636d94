"""Page parts that all games share. A game's screen draws a view, and turns a player's gestures into actions."""

from starhall.screen.advice import Advice
from starhall.screen.chronicle import Chance, Chronicle
from starhall.screen.gestures import Act, Gesture, Reaction, Show, Ui
from starhall.screen.guide import Guide, Lesson, Pointer
from starhall.screen.page import Automatic, Drawing, Motion, Scene, Screen, Sitter

__all__ = [
    "Act", "Advice", "Automatic", "Chance", "Chronicle", "Drawing", "Gesture", "Guide", "Lesson", "Motion", "Pointer",
    "Reaction", "Scene", "Screen", "Show", "Sitter", "Ui",
]  # fmt: skip
