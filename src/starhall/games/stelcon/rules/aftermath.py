"""What follows a battle, in the order of SI-30."""

from collections.abc import Sequence
from typing import ClassVar

from starhall.engine import Action, OneOf, Refusal, Seat, Step, Task
from starhall.games.stelcon.rules import control, decks, elimination, endings, exploration, pieces, rests, retreat
from starhall.games.stelcon.rules import warriors_fate as fate
from starhall.games.stelcon.rules.choices import Compulsory
from starhall.games.stelcon.rules.table import edit, edit_empire, look
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Game, Side, other
from starhall.games.stelcon.view import View


def steps(s: Situation) -> Sequence[Step]:
    winner = s.battle.winner
    early = [fate.Collect(winner)] if winner == "attacker" and fate.risks_last_ship(s) else []
    payments = (fate.Collect(other(winner)), fate.Collect(winner))
    return (*early, Settle(), Casualties(), *payments, Retreats(), ExploreConquest(), EndBattle())


def winners(s: Situation) -> Side:
    """Those of the winning side who fought, with the lead first."""
    battle = s.battle
    return tuple(seat for seat in battle.force(battle.winner).side if seat in battle.combatants)


def with_ships(s: Situation, side: Side) -> Side:
    return tuple(seat for seat in side if s.ships_at(s.battle.at, (seat,)))


class Settle(Task, frozen=True):
    def run(self, game: Game) -> Sequence[Step]:
        s = look(game)
        battle = s.battle
        if battle.winner == "defender":
            if battle.holder:
                endings.score(game, s.sides[battle.holder], 1, "battle")
                endings.check_points(game, s.sides[battle.holder])
        elif claimants := with_ships(s, battle.attacker.side):
            if claimants[1:]:
                return (Claiming(claimants[0]),)
            conquer(game, claimants[0])
        elif battle.at not in s.homes:  # SI-34
            control.abandon(game, battle.at)
        return ()


def conquer(game: Game, seat: Seat) -> None:
    s = look(game)
    at, side = s.battle.at, s.sides[seat]
    control.take(game, seat, at)
    if not s.battle.holder:
        return
    endings.score(game, side, 1, "battle")
    if at in s.homes and s.homes[at] not in side and at not in s.galaxy.empires[seat].homes_taken:  # SI-51
        for partner in side:
            edit_empire(game, partner, homes_taken=(*s.galaxy.empires[partner].homes_taken, at))
        endings.score(game, side, endings.HOMEWORLD_POINTS, "homeworld")
        if not game.options.victory_points:
            endings.finish(game, side, "homeworld")
    endings.check_points(game, side)


class Claim(Action, frozen=True):
    holder: Seat

    @staticmethod
    def holder_choices(view: View) -> OneOf[Seat]:
        s = view.table
        return OneOf(with_ships(s, s.battle.attacker.side), Refusal("SI-55", "Choose a partner with a ship there."))

    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        conquer(game, self.holder)
        return ()


class Claiming(Compulsory, frozen=True):
    actions: ClassVar = (Claim,)


class Casualties(Task, frozen=True):
    """Militia inflict none."""

    def run(self, game: Game) -> Sequence[Step]:
        s = look(game)
        battle = s.battle
        assert battle.outcome is not None
        if not battle.holder:
            return ()
        losers = battle.force(other(battle.winner)).side
        craft = s.craft_at(battle.at, losers)
        pieces.lose_craft(game, (it for it in craft if battle.outcome.rout or it.type == "fighter"), "destroyed")
        if battle.outcome.rout:
            return fate.destroy(game, s.ships_at(battle.at, losers))
        return [ChoosingCasualty(seat) for seat in with_ships(s, losers)[:1]]


class LoseShip(Action, frozen=True):
    ship: str

    @staticmethod
    def ship_choices(view: View) -> OneOf[str]:
        s = view.table
        ships = sorted(s.ships_at(s.battle.at, s.sides[view.me]), key=lambda ship: s.base(ship).firepower)
        return OneOf((ship.id for ship in ships), Refusal("SI-29", "Choose a ship of your side in the battle."))

    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        return fate.destroy(game, [game.world.galaxy.ships[self.ship]])


class ChoosingCasualty(Compulsory, frozen=True):
    actions: ClassVar = (LoseShip,)
    topic: ClassVar = "casualties"


class Retreats(Task, frozen=True):
    def run(self, game: Game) -> Sequence[Step]:
        s = look(game)
        battle = s.battle
        if not (won := winners(s)):
            return retreat.from_militia(game, battle.at, battle.attacker.side)
        retreats = [retreat.Withdraw(battle.at, battle.force(other(battle.winner)).side, won[0])]
        if not s.friendly(won[0], battle.at):  # SI-34: the winners' craft have a free jump.
            retreats += [retreat.Withdraw(battle.at, (seat,), seat) for seat in won]
        return retreats


class ExploreConquest(Task, frozen=True):
    def run(self, game: Game) -> Sequence[Step]:
        s = look(game)
        at = s.battle.at
        if (holder := s.holder(at)) and holder != s.battle.holder and at not in s.homes:  # SI-26, SI-53
            return exploration.explore(game, holder, at)
        return ()


class EndBattle(Task, frozen=True):
    def run(self, game: Game) -> Sequence[Step]:
        s = look(game)
        jumps = s.distances(s.battle.at)
        for seat in winners(s):
            outposts = ((s.effects(card), jumps.get(s.place_of(card.id))) for card in s.cards_of(seat))
            decks.draw(game, seat, sum(it.draw for it, far in outposts if far is not None and far <= it.reach))
        edit(game, battle=None)
        rests.end(game, "battle")
        return (elimination.Eliminate(),)
