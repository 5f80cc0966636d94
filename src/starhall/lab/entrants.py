"""Bots by name: the game's own, or anyone's as `module:Class`."""

import inspect
from collections.abc import Iterable, Iterator
from pathlib import Path
from pkgutil import resolve_name

from starhall import catalog
from starhall.bots import Bot
from starhall.engine import BadSetup


def parse_names(text: str) -> list[str]:
    """As typed on a command line. Letter case matters only in Python's names."""
    return [name if ":" in name else name.lower() for name in text.replace(",", " ").split()]


def entrant(game_id: str, name: str, seed: int | None = None) -> Bot:
    """An outside bot is given the seed if its class takes one."""
    if ":" not in name:
        return catalog.bot_for(game_id, name, seed)
    maker = resolve_name(name)
    bot: Bot = maker(seed=seed) if "seed" in inspect.signature(maker).parameters else maker()
    return bot


def check(game_id: str, name: str) -> None:
    try:
        bot = entrant(game_id, name, 0)
    except BadSetup:
        raise
    except Exception as error:
        raise BadSetup(f"The bot {name!r} cannot be made: {type(error).__name__}: {error}") from error
    if not callable(getattr(bot, "choose", None)):
        raise BadSetup(f"The bot {name!r} has no method choose(view).")


def loose_files(names: Iterable[str]) -> Iterator[Path]:
    """The bots that are single files in the working folder, which no other machine will have installed."""
    for module in dict.fromkeys(name.partition(":")[0] for name in names if ":" in name):
        if (file := Path(f"{module}.py")).is_file():
            yield file
