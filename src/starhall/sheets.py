"""What a game offers if it can be played by written orders. Its `sheets` module then has a `SHEETS`."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from starhall.engine import Event, Order

LARGEST_SHEET = 2**18  # Bytes of UTF-8.
TOO_LARGE = f"A sheet is at most {LARGEST_SHEET:,} bytes."


class BadSheet(ValueError):
    """A sheet is rejected whole, and nothing has changed."""


class Address(NamedTuple):
    """What a sheet's header must give to be taken for a seat's: a word for its table, and the seat's secret key."""

    game: str
    key: str


class Heading(NamedTuple):
    """What a sheet's header says."""

    address: Address
    year: int


class Wording(NamedTuple):
    """A sheet as read with no game at hand. Each entry has its line's number, or 0 if it is about the whole."""

    orders: Sequence[tuple[int, str]]
    errors: Sequence[tuple[int, str]]
    notes: Sequence[tuple[int, str]]


class Receipt(Protocol):
    @property
    def rejected(self) -> str | None:
        """Why the whole sheet is."""

    @property
    def check(self) -> bool:
        """Whether its sender asked for a forecast only."""

    @property
    def draft(self) -> Sequence[Order]:
        """The lines that are to replace the seat's draft."""

    def as_text(self) -> str: ...


class Sheets(Protocol):
    """With no `address`, headers are written with a placeholder, and their game and key are not checked."""

    def recognises(self, text: str) -> bool:
        """Whether the text holds what is meant to be a sheet for this game."""

    def heading(self, text: str) -> Heading | None:
        """That of the first sheet in the text that is not quoted. Its address is in small letters."""

    def parse(self, text: str) -> Wording: ...

    def write(self, view: Any, address: Address | None = None) -> str:
        """The view's draft as a sheet."""

    def receipt(self, view: Any, text: str, address: Address | None = None) -> Receipt: ...

    def reported(self, view: Any) -> int:
        """The year that a report on this view would cover: 0 before the first. It never falls as a game goes on."""

    def report(self, view: Any, events: Sequence[Event], address: Address | None = None) -> str:
        """From the view, and from the seat's log, which may run on past it."""


def decode(data: bytes | bytearray) -> str:
    if len(data) > LARGEST_SHEET:
        raise BadSheet(TOO_LARGE)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadSheet(f"Line {line} is not UTF-8. Save the sheet as plain text in UTF-8.") from None
