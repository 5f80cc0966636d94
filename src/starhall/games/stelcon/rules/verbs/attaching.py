"""Cards that stay on a ship or a sector (SI-37, SI-41, SI-42)."""

from collections.abc import Sequence

from starhall.engine import Refusal, Step
from starhall.games.stelcon.rules.table import edit, new_id
from starhall.games.stelcon.rules.verbs.base import Verb, aim
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Attached, Game, Played


class Attach(Verb):
    attaches = lingers = True

    def hosts(self, s: Situation, played: Played) -> Sequence[str]:
        raise NotImplementedError

    def targets(self, s: Situation, played: Played) -> Sequence[str | None]:
        """A copy is for the cloner, so it cannot be a gift."""
        hosts = self.hosts(s, played)
        if played.card == played.design or s.effects(played).hostile:
            return hosts
        return [host for host in hosts if s.holder_of(host) == played.player]

    def owner(self, played: Played) -> str | None:
        return None

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        name, turn = new_id(game, played.design), game.world.galaxy.turn.number
        card = Attached(name, played.card, played.design, played.mode, aim(played), turn, self.owner(played))
        edit(game, cards={**game.world.galaxy.cards, name: card})
        return ()


class Crew(Attach):
    wants = Refusal("SI-41", "It needs a ship that has no crew.")

    def hosts(self, s: Situation, played: Played) -> Sequence[str]:
        return [ship for ship in s.galaxy.ships if not s.crew_of(ship)]


class Infiltrate(Attach):
    wants = Refusal("SI-42", "It needs an opposing ship that has no infiltrator.")

    def hosts(self, s: Situation, played: Played) -> Sequence[str]:
        ships = s.galaxy.ships.values()
        return [ship.id for ship in ships if s.opposed(played.player, ship.seat) and not s.infiltrator_on(ship.id)]

    def owner(self, played: Played) -> str | None:
        return played.player


class ToShip(Attach):
    wants = Refusal("SI-37", "It needs a ship on the map, of a size that it fits.")

    def hosts(self, s: Situation, played: Played) -> Sequence[str]:
        fit = s.effects(played)
        sizes = {ship.id: s.base(ship).firepower for ship in s.galaxy.ships.values()}
        return [ship for ship, size in sizes.items() if fit.lightest <= size <= (fit.heaviest or size)]


class ToSector(Attach):
    wants = Refusal("Conquest Cards", "It needs a sector that a player holds, other than a homeworld.")

    def hosts(self, s: Situation, played: Played) -> Sequence[str]:
        return s.colonies
