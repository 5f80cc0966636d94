"""Combat, from the first window to the verdict (SI-21 to SI-28)."""

from collections.abc import Sequence

from msgspec.structs import replace

from starhall.engine import Step, Task
from starhall.games.stelcon import events
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import aftermath, decks
from starhall.games.stelcon.rules.berths import all_boosted
from starhall.games.stelcon.rules.table import announce, edit, edit_battle, edit_force, edit_turn, look
from starhall.games.stelcon.rules.timing import OpenWindow
from starhall.games.stelcon.rules.verbs import skills
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import ROLES, Battle, Force, Game, Outcome, Role, Side, other
from starhall.games.stelcon.tally import combatants, tally, tie_die_rate

ROUT = 2


def battle_at(s: Situation, at: Location, attacker: Side) -> Battle:
    holder = s.holder(at)
    return Battle(at, Force(s.led(attacker)), Force(s.led(s.sides[holder]) if holder else ()), holder)


class BeginBattle(Task, frozen=True):
    at: Location

    def run(self, game: Game) -> Sequence[Step]:
        decks.turn_up(game, self.at)
        s = look(game)
        battle = battle_at(s, self.at, s.attacks[self.at])
        fighting = {ship.id: replace(ship, fought=(*ship.fought, self.at)) for ship in s.ships_at(self.at)}
        edit(game, battle=battle, ships={**s.galaxy.ships, **fighting})
        announce(game, events.BattleBegan(self.at, battle.attacker.side, battle.defender.side))
        return (OpenWindow("pre"), Engage(), ForcedBattles())


class Engage(Task, frozen=True):
    def run(self, game: Game) -> Sequence[Step]:
        s = look(game)
        edit(game, craft=all_boosted(s))
        edit_battle(game, combatants=combatants(s))
        if not s.battle.defender.side:
            skills.resist(game)
        if not s.battle.no_rolls:
            roll(game)
        return (OpenWindow("post"), Judge())


def roll(game: Game) -> None:
    s = look(game)
    battle, dice = s.battle, game.roll(2)
    tie_dice = tuple(game.roll(1)[0] if tie_die_rate(s, battle, role) else None for role in ROLES)
    for role, die, tie_die in zip(ROLES, dice, tie_dice, strict=True):
        force = battle.force(role)
        edit_force(game, role, dice=(*force.dice, die), tie_dice=force.tie_dice + ((tie_die,) if tie_die else ()))
    tie_break = bool(battle.attacker.dice)
    announce(game, events.DiceRolled(battle.attacker.side, battle.defender.side, dice, tie_dice, tie_break))


class Judge(Task, frozen=True):
    def run(self, game: Game) -> Sequence[Step]:
        s = look(game)
        battle = s.battle
        sums = {role: tally(s, battle, role) for role in ROLES}
        attack, defence = ((it.score, it.wins_ties) for it in sums.values())
        if attack == defence and not battle.no_rolls:  # SI-24
            roll(game)
            return (OpenWindow("post"), self)
        winner: Role = "attacker" if attack > defence else "defender"
        rout = bool(battle.defender.side) and sums[winner].score >= ROUT * sums[other(winner)].score  # SI-25
        outcome = Outcome(winner, sums["attacker"], sums["defender"], rout)
        edit_battle(game, outcome=outcome)
        announce(game, events.BattleDecided(battle.at, battle.attacker.side, battle.defender.side, outcome))
        return aftermath.steps(look(game))


class ForcedBattles(Task, frozen=True):
    """SI-31: a fleet that was driven into a sector not its own attacks at once."""

    def run(self, game: Game) -> Sequence[Step]:
        s = look(game)
        if not s.turn.forced:
            return ()
        at, *later = s.turn.forced
        edit_turn(game, forced=tuple(later))
        return (BeginBattle(at),) if at in s.attacks else (self,)
