"""Options that may also come from the environment, and those that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer


def setting(name: str, about: str, panel: str | None = None, **more: Any) -> Any:
    variable = "STARHALL_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=about, rich_help_panel=panel, **more)


Data = Annotated[Path | None, setting("data", "The folder that games are kept in.", show_default="your data folder")]
DatabaseUrl = Annotated[str | None, setting("database", "Keep games at postgresql://USER:PASSWORD@HOST/NAME instead.")]


def place_of(data: Path | None, database: str | None) -> Path | str:
    from platformdirs import user_data_path

    if data and database:
        raise typer.BadParameter("Give --data or --database, and not both.")
    try:
        return database or (data.expanduser() if data else user_data_path("starhall", appauthor=False)).absolute()
    except RuntimeError:
        raise typer.TyperException(f"The data folder {data} cannot be used: there is no such home folder.") from None
