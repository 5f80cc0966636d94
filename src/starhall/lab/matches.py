"""One game among bots."""

import shlex
import traceback
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from starhall import catalog
from starhall.engine import Game, IllegalAction, Seat, saves
from starhall.engine.rules import spelling
from starhall.lab.entrants import entrant

MOST_DECISIONS = 200_000


Texts = tuple[tuple[str, str], ...]  # Component files, by name.


class Own(Struct, frozen=True):
    """An owner's components. The digest keeps a series from being resumed after they have changed."""

    folder: str
    sha256: str


class _Equipped(Struct, frozen=True, kw_only=True, omit_defaults=True):
    components: Own | None = None


class Match(_Equipped, frozen=True):
    """All that decides a game. The bots are in seat order, and their seeds are the game's plus 0, 1, 2 and so on."""

    number: int  # In its series, from 1.
    game: str
    options: dict[str, Any]
    seed: int
    bots: tuple[str, ...]

    @property
    def command(self) -> str:
        options = [word for name, value in self.options.items() for word in ("--option", f"{name}={spelling(value)}")]
        options += ["--components", self.components.folder] if self.components else []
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
        return Match(self.number, self.game, self.options, self.seed, self.bots, components=self.components)


class Failed(Struct, frozen=True):
    """Plain data, since an outside bot's exception may not survive the way back from a worker."""

    match: Match
    reason: str  # One line.
    trace: str
    position: bytes | None  # A save, from before the decision that failed.


@lru_cache(maxsize=4)
def components_of(game: str, texts: Texts) -> Struct | None:
    return catalog.component_files(game).read(dict(texts)).components if texts else None


def play(match: Match, texts: Texts = ()) -> Played | Failed:
    """The files come along, since a worker on another machine cannot read their folder."""
    game: Game[Any] | None = None
    culprit, decisions = "the rules", 0
    try:
        components = components_of(match.game, texts)
        game = Game.start(catalog.rules(match.game), len(match.bots), match.seed, match.options, components)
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
    return Played(**asdict(match), seats=game.seats, wins=wins, scores=scores, decisions=decisions)
