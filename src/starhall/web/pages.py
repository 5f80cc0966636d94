"""Templates, and the folders of static files."""

from pathlib import Path
from typing import Any

from fastapi.responses import HTMLResponse

from starhall import catalog, screen
from starhall.hall.words import described, span
from starhall.screen.page import environment

templates = environment("starhall.web")
templates.filters.update(span=span, pace=described)
templates.globals.update(has_guide=lambda game: catalog.part(game, "guide") is not None)


def page(template: str, **context: Any) -> HTMLResponse:
    """A `status` is also that of the response."""
    return HTMLResponse(templates.get_template(template).render(context), context.get("status", 200))


def static_folders() -> dict[str, Path]:
    """Each folder, by its address under /static/."""
    folders = {"web": Path(__file__).parent / "static", "screen": Path(screen.__file__).parent / "static"}
    for game_id in catalog.game_ids():
        for package in getattr(catalog.part(game_id, "screen"), "__path__", ()):
            folders[f"games/{game_id}"] = Path(package) / "static"
    return {address: folder for address, folder in folders.items() if folder.is_dir()}
