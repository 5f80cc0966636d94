"""A real server and Chromium: the time from a click to its redraw, the bytes stored per action, and memory.

Run it from the project's root, as `python -m benchmarks.table`. For each game it plays what the tests play, with the
`Player` of that game's `tests/NAME/clicking.py`.
"""

import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Annotated

import psutil
import typer
from playwright.sync_api import sync_playwright

from benchmarks.common import Games, chosen
from starhall import catalog
from tests.support import seeded_server
from tests.support.browser import DESKTOP, find_chromium
from tests.support.server import Server, eventually

# From a click until the first frame has been painted after the answer to it was put on the page.
STOPWATCH = """
window.redraws = [];
addEventListener("click", (click) => {
  if (!click.target.closest("[data-do], [data-step]")) return;
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => redraws.push(performance.now() - click.timeStamp)));
  });
  watcher.observe(document.querySelector("#chrome"), { subtree: true, childList: true, attributes: true });
}, true);
"""
BARE_REQUEST = """async () => {
  const began = performance.now();
  for (let n = 0; n < 100; n++) await (await fetch("/health")).json();
  return (performance.now() - began) / 100;
}"""


def clicks(server: Server, game: str, seats: list[str]) -> None:
    name = catalog.rules(game).package.rpartition(".")[2]
    if not Path("tests", name, "clicking.py").exists():
        print(f"Click to redraw: not measured, as there is no tests/{name}/clicking.py")
        return
    player = import_module(f"tests.{name}.clicking").Player
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        page = browser.new_page(viewport=DESKTOP, reduced_motion="reduce")
        page.add_init_script(STOPWATCH)
        player(page).open(server.create(game, ["human", *seats[1:]]).seats[0].url).play_to_the_end()
        times, bare = page.evaluate("redraws"), page.evaluate(BARE_REQUEST)
    slow = quantiles(times, n=20)[-1]
    print(f"Click to redraw, over {len(times)} clicks: median {median(times):.0f} ms, 95th percentile {slow:.0f} ms")
    print(f"  The median is {median(times) / bare:.0f} times a bare request from the same page")


def megabytes(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def measure(game: str, tables: int) -> None:
    seats = ["normal"] * catalog.rules(game).usual_players
    with TemporaryDirectory() as folder:
        with Server(Path(folder) / "clicks", command=seeded_server.COMMAND) as server:
            idle = megabytes(server)
            clicks(server, game, seats)
            print(f"Server memory: {idle:.0f} MB at the start, {megabytes(server):.0f} MB after that game")

        with Server(Path(folder) / "bots") as server:
            for table in [server.create(game, seats) for _ in range(tables)]:
                eventually(lambda table=table: table.spectator.get("").json()["result"], timeout=3600)
            print(f"Server memory after {tables} games among {len(seats)} normal bots: {megabytes(server):.0f} MB")
        with closing(sqlite3.connect(server.data / "starhall.sqlite")) as database:
            [actions] = database.execute("SELECT count(*) FROM moves WHERE seat IS NOT NULL").fetchone()
        stored = sum(file.stat().st_size for file in server.data.iterdir())
        print(f"Stored for their {actions:,} actions: {stored / actions:.0f} bytes each, counting the whole database")


def main(
    game: Games = None,
    tables: Annotated[int, typer.Option(min=1, help="Whole games among bots, played at once.")] = 10,
) -> None:
    for it in chosen(game, needs="normal"):
        measure(it, tables)


if __name__ == "__main__":
    typer.run(main)
