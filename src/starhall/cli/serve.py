"""`starhall serve`."""

import logging
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on. 0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8642,
    data: Annotated[
        Path | None, typer.Option(help="The folder that games are kept in.", show_default="your data folder")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")] = False,
    strict_bots: Annotated[bool, typer.Option("--strict-bots", hidden=True)] = False,
) -> None:
    """Host games, until Ctrl-C."""
    import webbrowser

    from platformdirs import user_data_path

    from starhall.hall import Hall, StoreError
    from starhall.web import server

    try:
        folder = (data.expanduser() if data else user_data_path("starhall", appauthor=False)).absolute()
    except RuntimeError:
        raise typer.TyperException(f"The data folder {data} cannot be used: there is no such home folder.") from None

    def announce(url: str) -> None:
        print(
            f"Starhall is ready at {url}\nGames are kept in {folder}. Ctrl-C stops it, and loses nothing.", flush=True
        )
        if not no_browser:
            Thread(target=webbrowser.open, args=[url], daemon=True).start()  # Some browsers do not return.

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    try:
        with server.listen(host, port) as listener, Hall(folder, strict_bots=strict_bots) as hall:
            server.serve(hall, listener, announce)
    except (server.CannotListen, StoreError) as error:
        raise typer.TyperException(str(error)) from None
