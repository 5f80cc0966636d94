"""4.1: ship combat."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from starhall.engine import Action, Ask, OneOf, Refusal, Seat, Step, Task
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.events import BattleBegan, BattleEnded
from starhall.games.stellar_conquest.rules import fleets
from starhall.games.stellar_conquest.rules.barrage import barrage_round, battle_of, muster
from starhall.games.stellar_conquest.rules.control import ANY_PAUSE, settle_control
from starhall.games.stellar_conquest.rules.secrets import note_attack, witnesses
from starhall.games.stellar_conquest.rules.withdrawal import StayOrWithdraw, withdrawal
from starhall.games.stellar_conquest.state import Battle, Game
from starhall.games.stellar_conquest.view import View, view_of


def battles_due(view: View) -> list[tuple[Hex, Seat]]:
    """SC-19 and SC-20: each rival in each star hex that holds the active player's ships."""
    contested = view.board.in_order(view.enemy_stars.intersection(view.me.stacks))
    return [
        (star, rival)
        for star in contested
        for rival, footprint in view.footprints.items()
        if rival != view.seat and star in footprint.stacks
    ]


def _shares_a_hex(game: Game, seat: Seat) -> bool:
    empires = game.world.empires
    own = empires[seat].stacks.keys()
    return any(not own.isdisjoint(rival.stacks) for rival in empires.values() if rival.seat != seat)


class Combat(Task, frozen=True):
    """4.1.1: the player fights on until he shares no star hex. Transports that revert may give him more to fight."""

    seat: Seat

    def run(self, game: Game) -> tuple[Step, ...]:
        if not _shares_a_hex(game, self.seat):
            return ()
        match battles_due(view_of(game, self.seat)):
            case []:
                return ()
            case [(star, defender)]:
                return (*Fight(star, defender).apply(game, self.seat), self)
            case _:
                return (NextBattle(self.seat), self)


class Fight(Action, frozen=True):
    """4.1.2: the attacker picks the next battle."""

    star: Hex
    defender: Seat

    @staticmethod
    def star_choices(view: View) -> OneOf[Hex]:
        stars = dict.fromkeys(star for star, _ in battles_due(view))
        return OneOf(stars, Refusal("4.1.1", "Your ships share that hex with no enemy."))

    @staticmethod
    def defender_choices(view: View, star: Hex) -> OneOf[Seat]:
        rivals = (rival for place, rival in battles_due(view) if place == star)
        return OneOf(rivals, Refusal("SC-20", "That player has no ships there."))

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        game.world = replace(game.world, battle=Battle(self.star, seat, (self.defender,)))
        muster(game)
        battle = battle_of(game)
        note_attack(game, battle)
        forces = {side: battle.forces(side) for side in battle.sides}
        game.tell(BattleBegan(self.star, seat, self.defender, forces), to=witnesses(game, *battle.sides))
        return (Lull("fire"),)


class NextBattle(Ask, frozen=True):
    actions: ClassVar[tuple[type[Action], ...]] = (Fight, *ANY_PAUSE)

    def default(self, view: View) -> Action:
        return Fight(*battles_due(view)[0])


class Lull(Task, frozen=True):
    """4.1.4: fire, then the attacker may withdraw, then the defender. Before each, see whether the battle is over."""

    then: Literal["fire", "attacker", "defender"]

    def run(self, game: Game) -> tuple[Step, ...]:
        battle = battle_of(game)
        attacker, defender = (game.world.empires[seat] for seat in battle.sides)
        if not attacker.at(battle.star) or not defender.at(battle.star):
            return (EndOfBattle(),)
        if not attacker.armed_at(battle.star) and not defender.armed_at(battle.star):  # SC-23.
            everything = fleets.counts(attacker.at(battle.star))
            return (*withdrawal(game, attacker.seat, everything, forced=True), EndOfBattle())
        match self.then:
            case "fire":
                return (*barrage_round(game), Lull("attacker"))
            case "attacker":
                return (StayOrWithdraw(attacker.seat), Lull("defender"))
            case "defender":
                return (StayOrWithdraw(defender.seat), Lull("fire"))


class EndOfBattle(Task, frozen=True):
    def run(self, game: Game) -> tuple[Step, ...]:
        battle = battle_of(game)
        holder = next((seat for seat in battle.sides if game.world.empires[seat].at(battle.star)), None)
        game.tell(BattleEnded(battle.star, holder), to=witnesses(game, *battle.sides))
        # Ships that were only passing stop for new orders.
        survivors = fleets.counts(game.world.empires[battle.attacker].at(battle.star))
        fleets.alter(game, battle.attacker, survivors, lambda group: replace(group, destination=None))
        game.world = replace(game.world, battle=None)
        settle_control(game, battle)
        return ()
