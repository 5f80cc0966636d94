"""A real server under load: durable actions a second, memory, the effect of thinking bots, and opening a long game."""

import asyncio
import json
import re
from collections.abc import Iterator
from contextlib import AsyncExitStack
from itertools import count, cycle, islice, repeat
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory
from time import monotonic, perf_counter
from typing import Annotated, Any, NamedTuple
from unittest.mock import patch

import typer

import starhall
from benchmarks import bare_server
from benchmarks.common import Games, chosen, megabytes, report
from starhall.engine import Game, saves
from starhall.hall import Hall
from tests.support import arranged_server
from tests.support.server import Server, Table

TABLES, DEALS = 100, 4
SHORT, LONG = 100, 1000  # Moves. Each is about as far from a state that is stored whole.
UNRATIONED = ["--most-requests", "1000000"]  # All the load comes from one address.


class Step(NamedTuple):
    before: Game[Any]
    seat: str
    decision: str
    action: dict[str, Any]


def script(name: str, seed: int) -> list[Step]:
    """A game among `normal` bots. A sheet is given an order at a time, as a person at the page gives it."""
    game, steps = starhall.new_game(name, seed=seed), []
    bots = {seat: starhall.bot("normal", seed=seed) for seat in game.seats}
    while game.result is None:
        seat = game.waiting[0]
        whole = starhall.to_json(bots[seat].choose(view := game.view(seat)))
        for action in (whole["kind"] == "rewrite" and not view.draft.lines and whole["lines"]) or [whole]:
            step = Step(game.clone(), seat, game.view(seat).decision.id, action)
            try:
                game.apply(seat, action)
            except starhall.IllegalAction:  # In a whole sheet, it would have been struck.
                game.apply(seat, whole)
                steps.append(step._replace(action=whole))
                break
            steps.append(step)
    return steps


def request(method: str, path: str, token: str | None = None, body: object = None) -> bytes:
    """Written by hand, since an HTTP library would cost the client more than the bare route costs its server."""
    content = b"" if body is None else json.dumps(body).encode()
    bearer = f"Authorization: Bearer {token}\r\n" if token else ""
    head = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n{bearer}Content-Length: {len(content)}\r\n\r\n"
    return head.encode() + content


def commands(table: Table, steps: list[Step]) -> Iterator[bytes]:
    tokens = {place.seat: place.token for place in table.seats}
    for _, seat, decision, action in steps:
        yield request("POST", f"{table.path}/actions", tokens[seat], {"decision": decision, "action": action})


async def send(port: int, requests: Iterator[bytes], until: float) -> list[float]:
    """One after another, on one connection. Returns the seconds that each took."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
    times = []
    while monotonic() < until and (sent := next(requests, None)):
        began = perf_counter()
        writer.write(sent)
        head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        assert head.startswith(b"HTTP/1.1 200"), body
        times.append(perf_counter() - began)
    writer.close()
    return times


class Stream(asyncio.Protocol):
    messages, is_open = 0, True

    def data_received(self, data: bytes) -> None:
        self.messages += data.count(b"\ndata: ")

    def connection_lost(self, _: Exception | None) -> None:
        self.is_open = False


async def rate(port: int, senders: list[Iterator[bytes]], seconds: float) -> float:
    began = monotonic()
    done = await asyncio.gather(*(send(port, requests, began + seconds) for requests in senders))
    return sum(map(len, done)) / (monotonic() - began)


async def sustain(server: Server, bare: Server, played: list[tuple[Table, list[Step]]], seconds: float) -> bool:
    """The two servers take turns, so that a slow spell of the disk or the processor hits both."""
    size = round(mean(len(saves.snapshot(steps[0].before)) for _, steps in played))
    senders, streams = [commands(table, steps) for table, steps in played], list[Stream]()
    async with AsyncExitStack() as opened:
        for table, _ in played:
            for viewer in (*table.seats, table.spectator):
                transport, stream = await asyncio.get_running_loop().create_connection(Stream, "127.0.0.1", server.port)
                opened.callback(transport.close)
                transport.write(request("GET", f"{table.path}/events", viewer.token))
                streams.append(stream)
        while not all(stream.messages for stream in streams):
            await asyncio.sleep(0.1)
        ours, theirs = [], []
        for _ in range(3):
            ours.append(await rate(server.port, senders, seconds / 3))
            theirs.append(await rate(bare.port, [repeat(request("POST", f"/rows/{size}"))] * TABLES, seconds / 6))
        memory = megabytes(server)
        assert all(stream.is_open for stream in streams)
    pushed, ratio = sum(stream.messages - 1 for stream in streams), mean(ours) / mean(theirs)
    print(f"{len(played)} tables and {len(streams)} streams, which got {pushed:,} messages")
    rates = f"{mean(ours):,.0f} actions a second, to {mean(theirs):,.0f} bare rows of {size:,} bytes: {ratio:.2f}"
    return report(rates, "0.3", ratio >= 0.3) & report(f"Memory: {memory:.0f} MB", "500", memory < 500)


def seated(server: Server, steps: list[Step]) -> tuple[Table, list[Step]]:
    """People at separate screens take up the game, with a clock running."""
    game = steps[0].before
    table = arranged_server.table_from(server, game, ["open"] * len(game.seats), pace={"kind": "correspondence"})
    table.claimed()
    return table, steps


def beside_bots(server: Server, steps: list[Step], seconds: float) -> None:
    for label, busy in (("on an idle server", 0), ("while 20 tables of bots play", 20)):
        start = steps[0].before
        bots = [arranged_server.table_from(server, start, ["normal"] * len(start.seats)) for _ in range(busy)]
        times = asyncio.run(send(server.port, commands(*seated(server, steps)), monotonic() + seconds / 6))
        assert not bots or not all(table.spectator.view()["result"] for table in bots), "The bots finished too soon."
        slow = quantiles(times, n=100, method="inclusive")[-1]
        print(f"An action {label}: median {1000 * median(times):.0f} ms, 99th percentile {1000 * slow:.0f} ms")


def opening(folder: Path, steps: list[Step]) -> None:
    """Two tables reach the same position, and one has ten times the history."""
    with Hall(folder) as hall:
        ids = []
        for length in (SHORT, LONG):
            played = steps[LONG - length : LONG]
            with patch.object(Game, "start", return_value=played[0].before.clone()):
                ids.append(hall.create(played[0].before.rules.id, ["human"] * len(played[0].before.seats)).id)
            for _, seat, decision, action in played:
                hall.act(ids[-1], seat, decision, action)
        times: dict[str, list[tuple[float, float]]] = {table: [] for table in ids}
        for table in islice(cycle(ids), 100):
            hall.room.forget(table)
            began, look, opened = perf_counter(), hall.look(table, steps[0].seat), perf_counter()
            hall.log(look, last=20)
            times[table].append((opened - began, perf_counter() - opened))
    for length, taken in zip((SHORT, LONG), times.values(), strict=True):
        game, log = (1000 * median(part) for part in zip(*taken, strict=True))
        print(f"Opening a game of {length:,} moves: {game:.1f} ms, and {log:.1f} ms for its last events", flush=True)


def measure(name: str, seconds: float) -> bool:
    scripts = list(islice((steps for seed in count() if len(steps := script(name, seed)) >= LONG), DEALS))
    # The tables are spread over the middle half of a game.
    starts = [
        steps[len(steps) * (TABLES + 2 * number) // (4 * TABLES) :]
        for number, steps in zip(range(TABLES), cycle(scripts))
    ]
    with TemporaryDirectory() as folder:
        with (
            Server(Path(folder, "hall"), arranged_server.COMMAND, options=UNRATIONED) as server,
            Server(Path(folder, "bare"), bare_server.COMMAND) as bare,
        ):
            met = asyncio.run(sustain(server, bare, [seated(server, steps) for steps in starts], seconds))
            beside_bots(server, starts[0], seconds)
        opening(Path(folder, "opening"), scripts[0])
    return met


def main(game: Games = None, seconds: Annotated[float, typer.Option(min=1, help="Of load.")] = 18) -> None:
    """Exit 1 if a target is missed."""
    met = [measure(it, seconds) for it in chosen(game, needs="normal")]
    if not all(met):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
