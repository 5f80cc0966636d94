"""Cards that strike at what another has in play."""

from collections.abc import Sequence

from starhall.engine import Refusal, Step
from starhall.games.stelcon.rules import crews, decks, pieces
from starhall.games.stelcon.rules.table import look
from starhall.games.stelcon.rules.verbs.base import Verb, aim
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Game, Mod, Played


class Dismiss(Verb):
    wants = Refusal("Conquest Cards", "It needs a crew that is aboard a ship.")

    def harms(self, s: Situation, played: Played) -> bool:
        return True

    def targets(self, s: Situation, played: Played) -> Sequence[str | None]:
        return [crew.id for crew in s.crews]

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        s, crew = look(game), aim(played)
        if s.galaxy.cards[crew].owner or s.holder_of(crew) == played.player == played.beneficiary:  # SI-43
            decks.discard_attached(game, [crew])
            return ()
        return crews.lose(game, crew)


class Steal(Verb):
    wants = Refusal("Conquest Cards", "It needs a crew on an opposing ship, and a ship of yours that has none.")

    def targets(self, s: Situation, played: Played) -> Sequence[str | None]:
        theirs = [it.id for it in s.crews if not it.owner and s.opposed(played.beneficiary, s.holder_of(it.id))]
        return theirs if self.seconds(s, played) else ()

    def seconds(self, s: Situation, played: Played) -> Sequence[str | None]:
        return [ship.id for ship in s.ships_of(played.beneficiary) if not s.crew_of(ship.id)]

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        assert played.second is not None
        crews.move(game, played.beneficiary, aim(played), played.second)
        return ()


class Sabotage(Verb):
    wants = Refusal("Conquest Cards", "It needs a working gun or engine on an opposing ship.")

    def mods(self, s: Situation, played: Played) -> dict[str, Mod]:
        ships = [ship for ship in s.galaxy.ships.values() if s.opposed(played.beneficiary, ship.seat)]
        return {pieces.mod_key(mod): mod for ship in ships for mod in s.mods_on(ship.id) if not mod.disabled}

    def targets(self, s: Situation, played: Played) -> Sequence[str | None]:
        return list(self.mods(s, played))

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        pieces.disable(game, self.mods(look(game), played)[aim(played)])
        return ()


class Raze(Verb):
    wants = Refusal("SI-50", "It needs an outpost in an opposing sector.")

    def targets(self, s: Situation, played: Played) -> Sequence[str | None]:
        opposing = [at for at in s.colonies if s.opposed(played.beneficiary, s.holder(at))]
        return [card.id for at in opposing for card in s.cards_on(at) if s.effects(card).slots]

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        s, outpost = look(game), aim(played)
        with pieces.losing_slots(game, s.place_of(outpost)):
            decks.discard_attached(game, [outpost])
        return ()
