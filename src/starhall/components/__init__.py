"""A game's components as CSV files, which owners of the printed game can correct in a spreadsheet.

A game offers them by giving its `components` module a `FILES`, with the default files beside it:

    class Price(Row, frozen=True):
        item: Id
        cost: Annotated[int, Meta(ge=1, le=99)]

    PRICES = File("prices.csv", Price)
    FILES = ComponentFiles(__package__, [PRICES], lambda rows: Components(rows[PRICES]))
"""

from starhall.components.cells import Id, Name, Sentence
from starhall.components.files import Change, Fault, File, Row, Stated
from starhall.components.sets import BadComponents, ComponentFiles, Edition, Objections, Rows

__all__ = [
    "BadComponents", "Change", "ComponentFiles", "Edition", "Fault", "File", "Id", "Name", "Objections", "Row", "Rows",
    "Sentence", "Stated",
]  # fmt: skip
