"""Tiny games that exercise the kernel. Each is one module, and needs no entry point."""

from msgspec import Struct

from starhall.engine import Game, Rules, saves


class Nothing(Struct, frozen=True):
    pass


class Toy(Rules):
    summary = "A toy."
    options_type = Nothing
    components_type = Nothing

    def load_components(self):
        return self.components_type()


def reloaded(game: Game) -> Game:
    return saves.loads(saves.dumps(game), lambda _: game.rules)
