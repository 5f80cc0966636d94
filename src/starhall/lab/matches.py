"""One game among bots."""

import shlex
import traceback
from typing import Any

from msgspec import Struct

from starhall import catalog
from starhall.engine import Game, IllegalAction, Seat, saves
from starhall.engine.rules import spelling
from starhall.lab.entrants import entrant

MOST_DECISIONS = 200_000


class Match(Struct, frozen=True):
    """All that decides a game. The bots are in seat order, and their seeds are the game's plus 0, 1, 2 and so on."""

    number: int  # In its series, from 1.
    game: str
    options: dict[str, Any]
    seed: int
    bots: tuple[str, ...]

    @property
    def command(self) -> str:
        options = [word for name, value in self.options.items() for word in ("--option", f"{name}={spelling(value)}")]
        return shlex.join(
            ["starhall", "reproduce", self.game, "--bots", ",".join(self.bots), "--seed", str(self.seed), *options]
        )


class Played(Match, frozen=True):
    """A line of the records. `seats`, `wins` and `scores` are in the order of `bots`."""

    seats: tuple[Seat, ...]
    wins: tuple[float, ...]  # A shared win is split.
    scores: tuple[float, ...]
    decisions: int

    @property
    def match(self) -> Match:
        return Match(self.number, self.game, self.options, self.seed, self.bots)


class Failed(Struct, frozen=True):
    """Plain data, since an outside bot's exception may not survive the way back from a worker."""

    match: Match
    reason: str  # One line.
    trace: str
    position: bytes | None  # A save, from before the decision that failed.


def play(match: Match) -> Played | Failed:
    game: Game[Any] | None = None
    culprit, decisions = "the rules", 0
    try:
        game = Game.start(catalog.rules(match.game), len(match.bots), match.seed, match.options)
        named = {seat: f"bot {name!r} in seat {seat}" for seat, name in zip(game.seats, match.bots, strict=True)}
        bots = {}
        for place, seat in enumerate(game.seats):
            culprit = named[seat]
            bots[seat] = entrant(match.game, match.bots[place], match.seed + place)
        while (result := game.result) is None:
            seat, culprit = game.waiting[0], "the rules"
            view = game.view(seat)
            culprit = named[seat]
            if (decisions := decisions + 1) > MOST_DECISIONS:
                raise RuntimeError(f"The game has not ended after {MOST_DECISIONS:,} decisions.")
            action = bots[seat].choose(view)
            culprit = "the rules"
            try:
                game.apply(seat, action)
            except IllegalAction:
                culprit = named[seat]
                raise
    except (Exception, SystemExit) as error:
        reason = " ".join(f"{culprit} failed: {type(error).__name__}: {error}".split())
        return Failed(match, reason, traceback.format_exc(), saves.dumps(game) if game else None)
    wins = tuple(1 / len(result.winners) if seat in result.winners else 0.0 for seat in game.seats)
    scores = tuple(result.scores[seat] for seat in game.seats)
    return Played(match.number, match.game, match.options, match.seed, match.bots, game.seats, wins, scores, decisions)
