"""Finds games, and their optional parts, by entry point.

A `starhall.games` entry point names a package. The package has `RULES`, and may have these modules, which are
imported only when wanted: `bot` with `BOTS` and perhaps `SPARRING` and `TUNING`, `screen` with `SCREEN`, `sheets` with
`SHEETS`, `audit` with `AUDIT`, `imagination` with `IMAGINATION`, `observation` with `observe`, `components` with
`FILES`, `guide` with `GUIDE`, `advisor` with `advise`, and `chronicle` with `CHRONICLE`.
"""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from starhall.bots import Bot, RandomBot
from starhall.components import ComponentFiles, Edition, folders
from starhall.engine import Action, BadSetup, Game, Rules, View, imagining, saves
from starhall.sheets import Sheets

BotFactory = Callable[[int | None], Bot]


@cache
def _packages() -> dict[str, str]:
    return {point.name: point.module for point in sorted(entry_points(group="starhall.games"), key=lambda p: p.name)}


def game_ids() -> list[str]:
    return list(_packages())


def rules(game_id: str) -> Rules[Any]:
    if game_id not in _packages():
        raise BadSetup(f"There is no game {game_id!r}. The games: {', '.join(game_ids())}.")
    found: Rules[Any] = import_module(_packages()[game_id]).RULES
    return found


def part(game_id: str, name: str) -> ModuleType | None:
    """A game that is one module, and no package, has none."""
    package = rules(game_id).package
    module = f"{package}.{name}"
    return import_module(module) if hasattr(import_module(package), "__path__") and find_spec(module) else None


def order_sheets(game_id: str) -> Sheets | None:
    """A game's order sheets and reports, if it can be played by mail."""
    module = part(game_id, "sheets")
    return module.SHEETS if module else None


def has_component_files(game_id: str) -> bool:
    return hasattr(part(game_id, "components"), "FILES")


def component_files(game_id: str) -> ComponentFiles[Any]:
    if not (module := part(game_id, "components")) or not has_component_files(game_id):
        raise BadSetup(f"{rules(game_id).name} has no component files, so it is played only as it comes.")
    files: ComponentFiles[Any] = module.FILES
    return files


def edition(game_id: str, folder: str | PathLike[str]) -> Edition[Any]:
    """What comes of an owner's folder of component files."""
    if not isinstance(folder, str | PathLike):
        raise BadSetup(f"Components are given as the path of a folder, not as a {type(folder).__name__}.")
    return component_files(game_id).read(folders.read(Path(folder)))


def bots(game_id: str) -> Mapping[str, BotFactory]:
    """The bots that can play a game, weakest first."""
    module = part(game_id, "bot")
    return {"random": RandomBot, **(module.BOTS if module else {})}


def sparring_partners(game_id: str) -> Mapping[str, BotFactory]:
    """Bots with one idea each, for trying other bots against. No table offers them."""
    partners: Mapping[str, BotFactory] = getattr(part(game_id, "bot"), "SPARRING", {})
    return partners


def bot_for(game_id: str, name: str, seed: int | None = None) -> Bot:
    known = {**bots(game_id), **sparring_partners(game_id)}
    if name not in known:
        raise BadSetup(f"{rules(game_id).name} has no bot {name!r}. Its bots: {', '.join(known)}.")
    return known[name](seed)


class _NamedBot:
    """Learns from its first view which game it is playing."""

    def __init__(self, name: str, seed: int | None) -> None:
        self.name, self.seed = name, seed
        self.players: dict[str, Bot] = {}

    def choose(self, view: View) -> Action:
        if view.game not in self.players:
            self.players[view.game] = bot_for(view.game, self.name, self.seed)
        return self.players[view.game].choose(view)


def bot(name: str, seed: int | None = None) -> Bot:
    """A computer player for any game. The same seed and views give the same choices."""
    if name == "random":
        return RandomBot(seed)
    known = dict.fromkeys(known_name for game_id in game_ids() for known_name in bots(game_id))
    if name not in known:
        raise BadSetup(f"There is no bot {name!r}. The bots: {', '.join(known)}.")
    return _NamedBot(name, seed)


def new_game(
    game: str,
    players: int | None = None,
    seed: int | None = None,
    *,
    components: str | PathLike[str] | None = None,
    **options: Any,
) -> Game[Any]:
    """Start a game, by default for its usual number of players. Without a seed, the dice take a secret one."""
    found, own = rules(game), None if components is None else edition(game, components).components
    return Game.start(found, found.usual_players if players is None else players, seed, options, own)


def imagine(view: View, seed: int | None = None) -> Game[Any]:
    """A whole game that agrees with all that the view shows. The same view and seed give the same game."""
    if not isinstance(view, View):
        raise BadSetup(f"A game is imagined from what `game.view` returns, not from a {type(view).__name__}.")
    found, module = rules(view.game), part(view.game, "imagination")
    if module is None:
        raise BadSetup(f"{found.name} cannot be imagined from a view.")
    return imagining.imagine(found, module.IMAGINATION, view, seed)


def loads(data: bytes) -> Game[Any]:
    """Open what `dumps` wrote. A damaged or newer save raises BadSave."""
    return saves.loads(data, rules)
