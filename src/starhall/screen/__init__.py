"""Page parts that all games share. A game's screen draws a view, and turns a player's gestures into actions."""

from starhall.screen.gestures import Act, Gesture, Reaction, Show, Ui
from starhall.screen.page import Automatic, Drawing, Motion, Scene, Screen, Sitter

__all__ = ["Act", "Automatic", "Drawing", "Gesture", "Motion", "Reaction", "Scene", "Screen", "Show", "Sitter", "Ui"]
