"""A real server and Chromium: the time of a click's redraw and of panning, the bytes stored per action, and memory.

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

import typer
from playwright.sync_api import Page, sync_playwright

from benchmarks.common import Games, chosen, megabytes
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
  for (let n = 0; n < 100; n++) await (await fetch("/api/nothing")).json();
  return (performance.now() - began) / 100;
}"""

# Drags the map a little on each frame, and returns the milliseconds between frames.
PAN = """async () => {
  const pointer = (type, x) => document.querySelector("#map").dispatchEvent(
    new PointerEvent(type, { clientX: x, clientY: 400, pointerId: 1, bubbles: true }));
  const stamps = [];
  pointer("pointerdown", 500);
  for (let frame = 0; frame < 180; frame++) {
    pointer("pointermove", 500 + 250 * Math.sin(frame / 15));
    stamps.push(await new Promise(requestAnimationFrame));
  }
  pointer("pointerup", 500);
  return stamps.slice(1).map((stamp, frame) => stamp - stamps[frame]);
}"""


def pan(page: Page) -> list[float]:
    """The finished game's map: whole, and then from close by."""
    page.keyboard.press("Escape")
    page.wait_for_selector(".sheet", state="detached")
    page.locator("[data-camera=fit]").click()
    frames = page.evaluate(PAN)
    for _ in range(3):
        page.locator("[data-camera=in]").click()
    return frames + page.evaluate(PAN)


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
        frames = pan(page)
    slow = quantiles(times, n=20)[-1]
    print(f"Click to redraw, over {len(times)} clicks: median {median(times):.0f} ms, 95th percentile {slow:.0f} ms")
    print(f"  The median is {median(times) / bare:.0f} times a bare request from the same page")
    print(f"Panning the last map: median {median(frames):.0f} ms a frame, 95th {quantiles(frames, n=20)[-1]:.0f} ms")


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
            actions, turns = database.execute("SELECT count(seat), count(milestone) FROM moves").fetchone()
        stored = sum(file.stat().st_size for file in server.data.iterdir())
        print(f"Stored for their {actions:,} actions: {stored / actions:.0f} bytes each, counting the whole database")
        print(f"  That is {stored / turns:,.0f} bytes for each of {turns:,} turns, rounds or years")


def main(
    game: Games = None,
    tables: Annotated[int, typer.Option(min=1, help="Whole games among bots, played at once.")] = 10,
) -> None:
    for it in chosen(game, needs="normal"):
        measure(it, tables)


if __name__ == "__main__":
    typer.run(main)
