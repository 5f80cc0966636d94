"""Orders as a sheet, narrow enough that mail leaves its lines alone."""

from collections.abc import Iterable
from textwrap import wrap

from starhall.games.quantum.language.grammar import spell
from starhall.games.quantum.language.pieces import spell_name
from starhall.games.quantum.language.reading import END, TITLE
from starhall.games.quantum.language.words import printable
from starhall.games.quantum.orders import Line, Unread
from starhall.games.quantum.view import View
from starhall.sheets import Address

WIDTH = 72
UNADDRESSED = Address("game", "none")  # For a game that no hall keeps.


def write(view: View, lines: Iterable[Line], address: Address | None = None) -> str:
    return framed(view, map(_written, lines), address)


def _written(line: Line) -> str:
    """A comment cannot be carried on with a backslash."""
    return comment(spell(line).removeprefix("; ")) if isinstance(line, Unread) else continued(spell(line))


def framed(view: View, body: Iterable[str], address: Address | None) -> str:
    assert view.race is not None
    game, key = address or UNADDRESSED
    header = f"{TITLE} {game} {spell_name(view.race.name)} year {view.year} key {key}"
    return "\n".join((continued(header), *body, END)) + "\n"


def continued(line: str) -> str:
    """It is broken only at spaces, which is what a reader puts between the pieces."""
    if len(line) <= WIDTH:
        return line
    return " \\\n".join(wrap(line, WIDTH - 2, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False))


def comment(text: str) -> str:
    return "\n".join(
        wrap(printable(text), WIDTH, initial_indent="; ", subsequent_indent=";   ", break_on_hyphens=False)
    )
