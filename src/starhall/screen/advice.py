"""What a game's module `advisor` gives: `advise(view, names)` suggests a move, from that seat's view alone."""

from collections.abc import Sequence
from typing import NamedTuple

from starhall.engine import Action


class Advice(NamedTuple):
    move: str  # One sentence, such as "Send 2 scouts to Altair."
    reason: str  # Another.
    actions: Sequence[Action]  # The first answers the decision, and each of the others follows on from it.
    label: str = "Do it"  # For the button that plays them.
