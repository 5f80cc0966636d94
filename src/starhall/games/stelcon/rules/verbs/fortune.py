"""Cards that sway a battle or a roll (SI-23, SI-27, SI-28, SI-33, SI-46)."""

from collections.abc import Sequence

from msgspec.structs import replace

from starhall.engine import Refusal, Step
from starhall.games.stelcon import events
from starhall.games.stelcon.rules import warriors_fate
from starhall.games.stelcon.rules.table import announce, edit, edit_battle, edit_force, look
from starhall.games.stelcon.rules.verbs.base import Verb, add_bonus, role_of
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import ROLES, Game, Played, other

NOT_FIGHTING = Refusal("Combat", "It works only for a side in the battle.")


def no_roll(s: Situation, played: Played) -> Refusal | None:
    if not role_of(s, played):
        return NOT_FIGHTING
    return Refusal("SI-28", "No dice are rolled in this battle.") if s.battle.no_rolls else None


class Boost(Verb):
    for_militia = True

    def barred(self, s: Situation, played: Played) -> Refusal | None:
        if not (roll := s.galaxy.exploration):
            return no_roll(s, played)
        return None if roll.seat == played.beneficiary else Refusal("Exploration", "It works only for the explorer.")

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        s = look(game)
        effects = s.effects(played)
        if roll := s.galaxy.exploration:
            edit(game, exploration=replace(roll, bonus=roll.bonus + effects.roll))
        else:
            add_bonus(game, played, effects.roll, effects.wins_ties)
        return ()


class Swap(Verb):
    for_militia = True

    def barred(self, s: Situation, played: Played) -> Refusal | None:
        return no_roll(s, played)

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        s = look(game)
        for role in ROLES:
            edit_force(game, role, dice=s.battle.force(role).dice[:-1] + s.battle.force(other(role)).dice[-1:])
        add_bonus(game, played, 0, s.effects(played).wins_ties)
        return ()


class ExtraDie(Verb):
    def barred(self, s: Situation, played: Played) -> Refusal | None:
        if not role_of(s, played):
            return NOT_FIGHTING
        unpaid = Refusal("SI-33", "It takes a ship or two working MODs in the battle, for each copy.")
        return None if warriors_fate.credit(s, played.beneficiary) > 0 else unpaid

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        s = look(game)
        [die] = game.roll(1)
        role = add_bonus(game, played, die, s.effects(played).wins_ties)
        edit_force(game, role, debts=(*s.battle.force(role).debts, played.beneficiary))
        announce(game, events.DieAdded(played.beneficiary, die))
        return ()


class NoRolls(Verb):
    for_militia = True

    def barred(self, s: Situation, played: Played) -> Refusal | None:
        if not role_of(s, played):
            return NOT_FIGHTING
        return Refusal("SI-28", "The dice have already been forbidden.") if s.battle.no_rolls else None

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        edit_battle(game, no_rolls=True)
        add_bonus(game, played, 0, look(game).effects(played).wins_ties)
        return ()


class Rally(Verb):
    for_militia = True

    def barred(self, s: Situation, played: Played) -> Refusal | None:
        return None if role_of(s, played) == "defender" else Refusal("SI-46", "It helps only the defender.")

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        add_bonus(game, played, look(game).effects(played).firepower, 0)
        return ()
