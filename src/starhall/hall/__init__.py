"""Tables in play: who sits where, what is stored, and the computer's seats."""

from starhall.hall.errors import AlreadyClaimed, NoSuchTable, StaleDecision, StoreError, UnknownToken
from starhall.hall.hall import Hall
from starhall.hall.seating import HUMAN, LONGEST_NAME, OPEN, Link, NewTable, Occupant, Place, usual_bot
from starhall.hall.table import Entry, Look

__all__ = [
    "HUMAN", "LONGEST_NAME", "OPEN", "AlreadyClaimed", "Entry", "Hall", "Link", "Look", "NewTable", "NoSuchTable",
    "Occupant", "Place", "StaleDecision", "StoreError", "UnknownToken", "usual_bot",
]  # fmt: skip
