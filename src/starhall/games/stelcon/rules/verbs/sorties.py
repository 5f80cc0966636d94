"""Cards that launch craft (SI-47, supplement 1.4)."""

from collections.abc import Sequence

from msgspec.structs import replace

from starhall.engine import Refusal, Step
from starhall.games.stelcon.rules import pieces
from starhall.games.stelcon.rules.table import edit_turn, look
from starhall.games.stelcon.rules.verbs.base import NOTHING, Verb
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Craft, Game, Played


def _jumps(s: Situation, squads: Sequence[Craft]) -> list[str]:
    return [f"{it.id} {to}" for it in squads for to in s.adjacent[it.at] if s.free_slots(it.seat, to) > 0]


class Scramble(Verb):
    """A target is a squad and a location, with a space between."""

    wants = Refusal("SI-47", "Two squads, or one double, may each jump once to a free slot of yours.")

    def targets(self, s: Situation, played: Played) -> Sequence[str | None]:
        return [None, *_jumps(s, s.squads_of(played.beneficiary))]

    def seconds(self, s: Situation, played: Played) -> Sequence[str | None]:
        if not played.target:
            return NOTHING
        name, to = played.target.split()
        first = s.galaxy.craft[name]
        if first.type == "double":
            return NOTHING
        after = s.given(replace(s.galaxy, craft={**s.galaxy.craft, name: replace(first, at=to)}))
        return [None, *_jumps(after, [it for it in s.craft_of(first.seat) if it.type == "squad" and it.id != name])]

    def struck(self, s: Situation, played: Played) -> Sequence[str]:
        return ()

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        s, seat = look(game), played.beneficiary
        for name, to in (jump.split() for jump in (played.target, played.second) if jump):
            pieces.shift(game, [game.world.galaxy.craft[name]], to, "scramble")
        scrambled = s.turn.scrambled
        edit_turn(game, scrambled={**scrambled, seat: scrambled.get(seat, 0) + s.effects(played).wins_ties})
        return ()


class Launch(Verb):
    def barred(self, s: Situation, played: Played) -> Refusal | None:
        return None if s.holds_home(played.beneficiary) else Refusal("SI-53", "It needs your own homeworld.")

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        s = look(game)
        for _ in range(s.effects(played).fighters):
            pieces.place_craft(game, played.beneficiary, "fighter", s.home(played.beneficiary))
        return ()
