"""For the form of a new table: a game's component files, and a check of the owner's edits."""

from typing import Annotated

from fastapi import APIRouter, Response

from starhall import catalog
from starhall.components import folders
from starhall.components.sets import first_of
from starhall.web.bodies import Json, body_of

router = APIRouter(include_in_schema=False)

MOST_LINES = 100  # Of errors or changes.


@router.get("/new/{game_id}/components.zip")
def default_components(game_id: str) -> Response:
    archive = folders.zipped(catalog.component_files(game_id).export())
    headers = {"Content-Disposition": f'attachment; filename="{catalog.rules(game_id).id}-components.zip"'}
    return Response(archive, media_type="application/zip", headers=headers)


@router.post("/new/{game_id}/components")
def check_components(game_id: str, texts: Annotated[dict[str, str], body_of(dict[str, str])]) -> Json:
    edition = catalog.component_files(game_id).read(texts)
    lists = {"faults": edition.faults, "changes": edition.changes, "notes": edition.notes}
    return Json({"verdict": edition.verdict, **{name: first_of(lines, MOST_LINES) for name, lines in lists.items()}})
