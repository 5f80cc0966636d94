"""All that a table keeps beside its game. It is stored as one record, with every change."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from starhall.engine import Seat

HOUR, DAY = 3600, 86_400
LONGEST_CLOCK = 60 * DAY

Channel = Literal["email", "webhook"]
Answerer = Literal["default", "bot"]


class Pace(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["live", "correspondence", "unclocked"] = "unclocked"
    seconds: Annotated[int, Meta(ge=10, le=LONGEST_CLOCK)] | None = None  # For a turn.
    grace: Annotated[int, Meta(ge=0, le=LONGEST_CLOCK)] | None = None
    patience: Annotated[int, Meta(ge=1, le=99)] = 2  # Turns missed in a row, after which the caretaker stays.

    def filled(self) -> "Pace":
        """With the usual figures for those left out."""
        if self.kind == "unclocked":
            return Pace(patience=self.patience)
        seconds = self.seconds or (600 if self.kind == "live" else DAY)
        return Pace(self.kind, seconds, seconds // 12 if self.grace is None else self.grace, self.patience)


class Occupant(Struct, frozen=True):
    name: str
    bot: str | None = None
    unclaimed: bool = False


class Turn(Struct, frozen=True, omit_defaults=True):
    """A spell of being waited for. It outlasts the seat's own actions, and the sealing and reopening of a draft."""

    key: str
    seconds: int | None = None  # The whole allowance.
    due: float | None = None
    grace: int = 0
    brisk: bool = False  # A game's own few seconds for a poll: no grace, notice or consequence.
    tell_at: float | None = None  # When the seat is to be told that it is waited for.
    reminded: int = 0
    lapsed: Answerer | None = None
    told_of_lapse: bool = False


class Absence(Struct, frozen=True):
    misses: int  # In a row.
    during: str | None  # The caretaker plays while the game's progress reads so; with None, until the seat is back.


class Queue(Struct, frozen=True):
    """Moves given ahead."""

    actions: tuple[Mapping[str, Any], ...]
    footing: Mapping[str, bytes]  # A digest of each thing that they rest on.
    begun: str | None = None  # The game's progress when the first was played.


class Contact(Struct, frozen=True):
    address: str
    confirmed: bool


class Chair(Struct, frozen=True, omit_defaults=True):
    """One seat's affairs."""

    occupant: Occupant
    sheet_key: str  # In the clear, since every report prints it.
    lock: int = 0  # How often all its links have been revoked.
    invitation: bytes | None = None  # The hash of the one that can be claimed.
    invitations: int = 0  # How many have been made.
    turn: Turn | None = None
    waited_since: float | None = None  # As far as all may know.
    absence: Absence | None = None
    acted: float = 0
    last_command: tuple[str, bytes, bytes] | None = None  # Its decision, and its digests as sent and as checked.
    queue: Queue | None = None
    contacts: Mapping[Channel, Contact] = {}
    zone: str = "UTC"  # For the times in its notices.
    reported: int = -1  # The last year whose report was sent.
    remarks: int = 0  # Private ones, that it made or was made.


class Hold(Struct, frozen=True):
    """The clocks stand still."""

    why: Literal["pause", "silence"]
    since: float
    silent: tuple[Seat, ...] = ()
    needed: int = 0  # How many more of those must be heard from.


class Proposal(Struct, frozen=True):
    """To roll the game back."""

    step: int
    progress: str
    agreed: tuple[Seat, ...] = ()


class Affairs(Struct, frozen=True, omit_defaults=True):
    chairs: Mapping[Seat, Chair]  # In the order of play.
    pace: Pace = Pace()
    shared_screen: bool = False  # Several seats went to whoever made the table. No time is kept.
    advisor: bool = True
    guided: bool = False  # A first game, whose dice are the same for everyone.
    progress: str = ""
    hold: Hold | None = None
    proposal: Proposal | None = None
    remarks: int = 0  # Public ones.
    former_dice: tuple[bytes, ...] = ()  # The secrets that rollbacks have replaced.
    last_requests: Mapping[str, str] = {}  # The id of each caller's, by which a repeat is known.

    def people(self, resigned: Collection[Seat]) -> list[Seat]:
        """The seats that belong to people, unclaimed and absent ones included."""
        return [seat for seat, chair in self.chairs.items() if not chair.occupant.bot and seat not in resigned]

    def in_care(self, seat: Seat, progress: str) -> bool:
        absence = self.chairs[seat].absence
        return absence is not None and absence.during in (None, progress)
