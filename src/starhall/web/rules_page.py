"""A game's rules, to read and search. A table's page shows them in a dialog."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from starhall import catalog
from starhall.engine import BadSetup
from starhall.hall import NotKept
from starhall.screen.rulebook import rulebook_of
from starhall.web.pages import page

router = APIRouter(include_in_schema=False)

Words = Annotated[str, Query(max_length=200)]


@router.get("/rules/{game_id}")
def rules(game_id: str, rule: Words = "", q: Words = "") -> HTMLResponse:
    """A `rule` that the book does not set out is searched for."""
    try:
        game = catalog.rules(game_id)
    except BadSetup as error:
        raise NotKept(str(error)) from None
    book = rulebook_of(game.package)
    found = book.cited(rule)
    query = "" if found else (q or rule).strip()
    return page("rules.html", rules=game, book=book, found=found, query=query, results=book.search(query))
