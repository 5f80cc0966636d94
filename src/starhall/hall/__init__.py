"""Tables in play: who sits where, what is stored, the clocks, the notices and the computer's seats."""

from starhall.hall.affairs import Occupant, Pace
from starhall.hall.errors import (
    AlreadyClaimed,
    Declined,
    NoSuchTable,
    NotAllowed,
    NotKept,
    StaleDecision,
    StoreError,
    TooMany,
    UnknownToken,
)
from starhall.hall.hall import Hall
from starhall.hall.hosting import REQUESTS
from starhall.hall.seating import HUMAN, LONGEST_NAME, OPEN, Link, NewTable, Place, usual_bot
from starhall.hall.table import Entry, Look

__all__ = [
    "HUMAN", "LONGEST_NAME", "OPEN", "REQUESTS", "AlreadyClaimed", "Declined", "Entry", "Hall", "Link", "Look",
    "NewTable", "NoSuchTable", "NotAllowed", "NotKept", "Occupant", "Pace", "Place", "StaleDecision",
    "StoreError", "TooMany", "UnknownToken", "usual_bot",
]  # fmt: skip
