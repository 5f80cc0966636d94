"""Kills a server again and again under load, and holds each of its games to a copy that is played in this process."""

import json
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx
from sqlalchemy import func, select

import starhall
from starhall import catalog
from starhall.hall.database import open_database
from starhall.hall.schema import moves, tables
from tests.support import seeded_server
from tests.support.server import Server

LONGEST_LIFE = 0.8  # Seconds of play between two kills.


class Shadow:
    """Plays one game after another at random. The server's dice are the copy's, so the two must never differ."""

    def __init__(self, server, game):
        self.server, self.name, self.seeds = server, game, count()
        self.game = self.unanswered = None
        self.played, self.tally = Counter(), Counter()

    def check(self):
        """After a restart. A command that got no answer has been stored whole, or not at all."""
        if self.game is None or self.game.result:
            self.game = starhall.new_game(self.name, seed=seeded_server.SEED)
            self.table = self.server.create(self.name, ["human"] * len(self.game.seats))
            self.seats = {place.seat: place for place in self.table.seats}
            self.bot = starhall.bot("random", seed=next(self.seeds))
        shown = [place.view()["view"] for place in self.seats.values()]
        if shown != _views(self.game):
            assert self.unanswered, f"{self.name}: the stored game is not the one that was acknowledged."
            assert shown == _views(self.unanswered[2]), f"{self.name}: a command was stored in part."
            self.tally["commands stored, whose answer was lost"] += 1

    def load(self):
        while self.game.result is None:
            self.unanswered = self.unanswered or self._choose()
            seat, command, after = self.unanswered
            for _ in range(2):
                shown = self.seats[seat].post("/actions", command).raise_for_status().json()["view"]
                assert shown == starhall.to_json(after.view(seat)), f"{self.name}: {command} had another effect."
                self.played[self.table.id] += self.game is not after
                self.game = after
            self.unanswered = None

    def _choose(self):
        seat, after = self.game.waiting[0], self.game.clone()
        view = self.game.view(seat)
        action = self.bot.choose(view)
        after.apply(seat, action)
        return seat, {"decision": view.decision.id, "action": starhall.to_json(action)}, after


def _views(game):
    return [starhall.to_json(game.view(seat)) for seat in game.seats]


class Spectator:
    """Watches bots. They choose afresh after a restart, so a move that was shown and then lost would be missed."""

    def __init__(self, server, game):
        self.server, self.name, self.table, self.tally = server, game, None, Counter()

    def check(self):
        if self.table and self.latest:
            again = next(self._messages(self.latest[0]["number"] - 1))
            assert again[: len(self.latest)] == self.latest, "A bot's move was shown, and then played otherwise."
            self.tally["times that bots' last moves were read again"] += 1
        if self.table is None or self.table.spectator.view()["result"]:
            self.table = self.server.create(self.name, ["random"] * catalog.rules(self.name).usual_players)
            self.latest = []

    def load(self):
        for events in self._messages(self.latest[-1]["number"] if self.latest else 0):
            self.latest = events or self.latest

    def _messages(self, after):
        with self.server.http.stream("GET", f"{self.table.path}/events", headers={"Last-Event-ID": str(after)}) as sent:
            yield from (json.loads(line[5:])["events"] for line in sent.iter_lines() if line.startswith("data:"))


def _until_killed(client):
    with suppress(httpx.TransportError):
        client.load()


def run(folder, kills, seed, database=None):
    """Raises AssertionError at the first fault. Returns counts of what was done."""
    chance, games = random.Random(seed), catalog.game_ids()
    with Server(folder, seeded_server.COMMAND, options=["--database", database] if database else []) as server:
        shadows = [Shadow(server, game) for game in games]
        clients = [*shadows, Spectator(server, chance.choice(games))]
        for _ in range(kills):
            for client in clients:
                client.check()
            with ThreadPoolExecutor(len(clients)) as pool:
                loads = pool.map(_until_killed, clients)
                time.sleep(chance.uniform(0, LONGEST_LIFE))
                server.process.kill()
                list(loads)
            server.kill()
            server.start()
        for client in clients:
            client.check()

    with open_database(database or server.data) as opened, opened.reading() as db:
        by_table = select(tables.c.id, func.count(moves.c.seat)).join(moves).group_by(tables.c.id)
        stored = dict(db.execute(by_table).all())
    for shadow in shadows:
        for table, acknowledged in shadow.played.items():
            in_doubt = bool(shadow.unanswered) and table == shadow.table.id
            assert acknowledged <= stored[table] <= acknowledged + in_doubt, f"{shadow.name}: moves lost or doubled."
    acknowledged = Counter({"actions acknowledged": sum(shadow.played.total() for shadow in shadows)})
    return sum((client.tally for client in clients), acknowledged)
