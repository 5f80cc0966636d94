"""What every verb answers."""

from collections.abc import Sequence
from typing import ClassVar

from starhall.engine import Refusal, Step
from starhall.games.stelcon.rules.table import edit_force, look
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Game, Played, Role, Term

NOTHING: Sequence[str | None] = (None,)


class Verb:
    """One kind of effect. Its legality rests on the open table alone."""

    attaches: ClassVar[bool] = False  # Its player picks the target, and the card stays there.
    lingers: ClassVar[bool] = False  # The verb itself sees to the discard.
    in_play: ClassVar[bool] = False  # A use of a card on the table, which opens no REPLY.
    selfish: ClassVar[bool] = False  # It is never played for another.
    for_militia: ClassVar[bool] = False
    wants: ClassVar[Refusal] = Refusal("Conquest Cards", "It takes no target.")

    def barred(self, s: Situation, played: Played) -> Refusal | None:
        """Why not, whatever the target."""
        return None

    def targets(self, s: Situation, played: Played) -> Sequence[str | None]:
        """Each leaves at least one second target. It is safe to ask at any time."""
        return NOTHING

    def seconds(self, s: Situation, played: Played) -> Sequence[str | None]:
        return NOTHING

    def struck(self, s: Situation, played: Played) -> Sequence[str]:
        """The cards, ships and locations that it is aimed at."""
        return [target.split()[0] for target in (played.target, played.second) if target]

    def harms(self, s: Situation, played: Played) -> bool:
        """Whether it hurts what it strikes, though that may be its player's own."""
        return s.effects(played).hostile

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        raise NotImplementedError


def aim(played: Played) -> str:
    assert played.target is not None
    return played.target


def role_of(s: Situation, played: Played) -> Role | None:
    return s.galaxy.battle.role_of(played.beneficiary) if s.galaxy.battle else None


def add_bonus(game: Game, played: Played, firepower: int, wins_ties: int) -> Role:
    s = look(game)
    role = role_of(s, played)
    assert role is not None
    term = Term("card", played.design, firepower, wins_ties)
    edit_force(game, role, bonuses=(*s.battle.force(role).bonuses, term))
    return role
