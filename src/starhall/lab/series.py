"""Many games, here or on a cluster. They come back in order, so nothing depends on where they were played."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from hashlib import sha256
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import msgspec

from starhall import catalog
from starhall.components import folders
from starhall.engine import BadSetup, to_json
from starhall.lab import entrants, pool, records, with_extra
from starhall.lab.matches import Failed, Match, Own, Played, Texts, components_of, play


class SimulationFailed(RuntimeError):
    """A bot, a rule or the workers failed. The message is one line."""


class Venue(NamedTuple):
    """Where a series is played, and what is kept of it."""

    jobs: int | None = 1  # None: one for each core.
    scheduler: str | None = None
    records: Path | None = None
    failures: Path | None = None  # The folder for a game that fails.
    progress: Callable[[], object] = lambda: None  # Called after each game.


class Series(NamedTuple):
    game: str
    bots: Sequence[str]
    games: int
    seed: int
    options: dict[str, Any]  # All of them, defaults included.
    components: Own | None = None
    texts: Texts = ()

    @classmethod
    def checked(
        cls, game: str, bots: Sequence[str], players: int, games: int, seed: int, options: Mapping[str, Any]
    ) -> "Series":
        rules = catalog.rules(game)
        for name in dict.fromkeys(bots):
            entrants.check(game, name)
        if players not in rules.players:
            counts = ", ".join(map(str, rules.players))
            raise BadSetup(f"{rules.name} is for {counts} players, with one bot for each seat, not {players}.")
        if games < 1:
            raise BadSetup(f"Play at least one game, not {games}.")
        settings = rules.read_options(options)
        if misfit := rules.misfit(players, settings):
            raise BadSetup(misfit)
        return cls(game, bots, games, seed, to_json(settings))

    def with_components(self, folder: Path | None) -> "Series":
        if folder is None:
            return self
        texts = tuple(folders.read(folder).items())
        digest = sha256(msgspec.json.encode(components_of(self.game, texts))).hexdigest()
        return self._replace(components=Own(str(folder), digest), texts=texts)

    def play(self, lineup: Callable[[int], Sequence[int]], venue: Venue) -> Iterator[tuple[Sequence[int], Played]]:
        """`lineup` gives a game's entries in seat order, as places in `bots`, from the game's index."""
        if venue.jobs is not None and venue.jobs < 1:
            raise BadSetup(f"Use at least one job, not {venue.jobs}.")
        matches = (self._match(index, lineup(index)) for index in range(self.games))
        with ExitStack() as stack:
            kept = stack.enter_context(records.opened(venue.records)) if venue.records else None
            for played in chain(kept.resume(matches) if kept else (), self._play_anew(matches, venue, kept)):
                yield lineup(played.number - 1), played
                venue.progress()

    def _match(self, index: int, entries: Sequence[int]) -> Match:
        seed = Random(f"{self.seed}:{index}").getrandbits(48)
        bots = tuple(self.bots[entry] for entry in entries)
        return Match(index + 1, self.game, self.options, seed, bots, components=self.components)

    def _play_anew(self, matches: Iterator[Match], venue: Venue, kept: records.Records | None) -> Iterator[Played]:
        if (first := next(matches, None)) is None:
            return
        matches, work = chain([first], matches), partial(play, texts=self.texts)
        if venue.scheduler:
            cluster = with_extra("cluster", "A cluster")
            outcomes = cluster.run_all(work, matches, venue.scheduler, entrants.loose_files(self.bots))
        else:
            outcomes = pool.run_all(work, matches, venue.jobs)
        try:
            for outcome in outcomes:
                if isinstance(outcome, Failed):
                    raise SimulationFailed(_report(outcome, venue.failures))
                if kept:
                    kept.add(outcome)
                yield outcome
        except pool.WorkersLost as loss:
            raise SimulationFailed(" ".join(str(loss).split())) from None
        finally:
            outcomes.close()


def _report(failed: Failed, folder: Path | None) -> str:
    match = failed.match
    where = f"Game {match.number} (seed {match.seed}, bots {','.join(match.bots)})"
    if folder is None:
        return f"{where}: {failed.reason}"
    stem = folder / f"{match.game}-{match.seed}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        stem.with_suffix(".txt").write_text(f"{match.command}\n\n{failed.trace}", encoding="utf-8")
        if failed.position:
            stem.with_suffix(".starhall").write_bytes(failed.position)
    except OSError as error:
        return f"{where}, which cannot be saved in {folder} ({error.strerror}): {failed.reason}"
    return f"{where}, saved with its command as {stem}.*: {failed.reason}"


def parse_options(pairs: Iterable[str]) -> dict[str, str]:
    """Options as typed on a command line."""
    options: dict[str, str] = {}
    for pair in pairs:
        name, _, value = (part.strip() for part in pair.partition("="))
        name = name.lower().replace("-", "_")
        if not name or not value:
            raise BadSetup(f"An option is written name=value, not {pair!r}.")
        if options.setdefault(name, value) != value:
            raise BadSetup(f"The option {name!r} is given twice, with different values.")
    return options
