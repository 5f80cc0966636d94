"""4.1.4 and 4.1.12: leaving a battle."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import Action, Counts, OneOf, Refusal, Seat, Step, Task
from starhall.games.stellar_conquest.board import Board, Hex
from starhall.games.stellar_conquest.events import Withdrew
from starhall.games.stellar_conquest.rules import fleets
from starhall.games.stellar_conquest.rules.barrage import FIRERS, InBattle, battle_of, change_battle, muster
from starhall.games.stellar_conquest.rules.control import ANY_PAUSE, update_sieges
from starhall.games.stellar_conquest.rules.posts import (
    RANGE,
    LiftPost,
    PlacePost,
    Rescue,
    bound_by_range,
    post_distances,
    post_sites,
    range_allows,
    usable_posts,
)
from starhall.games.stellar_conquest.rules.secrets import note_entering, witnesses
from starhall.games.stellar_conquest.state import Game, Tally, tally
from starhall.games.stellar_conquest.view import View, view_of


def withdrawal_hexes(board: Board, star: Hex) -> list[Hex]:
    """SC-24."""
    return [hex for hex in board.neighbours[star] if hex not in board.stars]


def fatal_hexes(view: View) -> list[Hex]:
    """SC-25: where the opponent could send this seat's ships in the battle to be destroyed, as its posts stand."""
    battle, seat = view.fight, view.me.seat
    if not any(bound_by_range(view, ship) for ship in battle.forces(seat)):
        return []
    possible = [battle.retreats[seat]] if seat in battle.retreats else withdrawal_hexes(view.board, battle.star)
    return [hex for hex in possible if not range_allows(post_distances(view), battle.star, hex)]


def withdrawal(game: Game, seat: Seat, ships: Tally, forced: bool) -> tuple[Step, ...]:
    battle = battle_of(game)
    named = tally(fleets.picked(game.world.empires[seat], ships))
    pick = () if seat in battle.retreats else (WithdrawalHex(battle.opponent(seat), named),)
    return (*pick, RangeCheck(seat, named), Retreat(seat, ships, forced))


class Stay(Action, frozen=True):
    weight: ClassVar[float] = 3.0

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        return ()


class Withdraw(Action, frozen=True):
    ships: Tally

    @staticmethod
    def ships_choices(view: View) -> Counts:
        present = fleets.counts(view.me.at(view.fight.star))
        return Counts(present, Refusal("4.1.4", "Choose at least one of your ships in the battle."))

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        return withdrawal(game, seat, self.ships, forced=False)


class StayOrWithdraw(InBattle, frozen=True):
    actions: ClassVar[tuple[type[Action], ...]] = (Stay, Withdraw, *ANY_PAUSE)

    def default(self, view: View) -> Action:
        """SC-52: leave once nothing of his can hit anything, unless range could destroy the ships."""
        battle = view.fight
        firers = [type for type in battle.forces(self.seat) if type in FIRERS]
        enemies = battle.forces(battle.opponent(self.seat))
        if any(view.components.kill_chance(firer, enemy) for firer in firers for enemy in enemies) or fatal_hexes(view):
            return Stay()
        return Withdraw(fleets.counts(view.me.at(battle.star)))

    def delegable_as(self, view: View) -> str | None:
        return None if self.seat == view.fight.attacker else "withdrawal"


class PickHex(Action, frozen=True):
    hex: Hex

    @staticmethod
    def hex_choices(view: View) -> OneOf[Hex]:
        refusal = Refusal("SC-24", "Ships withdraw to a neighbouring hex that holds no star.")
        return OneOf(withdrawal_hexes(view.board, view.fight.star), refusal)

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        battle = battle_of(game)
        change_battle(game, retreats={**battle.retreats, battle.opponent(seat): self.hex})
        return ()


class WithdrawalHex(InBattle, frozen=True):
    """The opponent picks the one hex that takes all of a side's withdrawals in this battle."""

    actions: ClassVar[tuple[type[Action], ...]] = (PickHex, *ANY_PAUSE)
    leaving: Tally

    def default(self, view: View) -> Action:
        from_entry = view.board.distances(view.me.entry)
        return PickHex(max(withdrawal_hexes(view.board, view.fight.star), key=from_entry.__getitem__))

    def delegable_as(self, view: View) -> str | None:
        return None if self.seat == view.fight.attacker else "withdrawal_hex"


class RangeCheck(Task, frozen=True):
    """SC-25: offer the owner his posts whenever, for all that others know, the ships could be lost."""

    seat: Seat
    leaving: Tally

    def run(self, game: Game) -> tuple[Step, ...]:
        view = view_of(game, self.seat)
        surely_usable = tuple(post for post in view.me.posts if post not in view.enemy_stars)
        distance = view.board.post_distances(view.me.entry, surely_usable)[view.fight.retreats[self.seat]]
        at_risk = distance > RANGE and set(self.leaving) != {"scout"}
        return (LastPosts(self.seat),) if at_risk and view.options.posts else ()


class Proceed(Action, frozen=True):
    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        return ()


def saving_posts(view: View) -> list[Hex]:
    """The stars at which a new post would save the withdrawing ships."""
    battle, me = view.fight, view.me

    def with_post(star: Hex) -> Mapping[Hex, int]:
        return view.board.post_distances(me.entry, (*usable_posts(view), star))

    sites = [star for star in post_sites(view, ()).values if star not in me.posts] if fatal_hexes(view) else []
    return [star for star in sites if range_allows(with_post(star), battle.star, battle.retreats[me.seat])]


class LastPosts(InBattle, Rescue, frozen=True):
    actions: ClassVar[tuple[type[Action], ...]] = (Proceed, *ANY_PAUSE)

    def saving_posts(self, view: View) -> list[Hex]:
        return saving_posts(view)

    def default(self, view: View) -> Action:
        me, to_hex = view.me, view.board.distances(view.fight.retreats[self.seat])
        if not (sites := saving_posts(view)):
            return Proceed()
        if post_sites(view, me.posts):
            return PlacePost(min(sites, key=to_hex.__getitem__))
        return LiftPost(max(me.posts, key=lambda post: (post in me.besieged, to_hex[post])))

    def delegable_as(self, view: View) -> str | None:
        return "posts"


class Retreat(Task, frozen=True):
    """It costs no movement (SC-24), and the ships need a new destination (SC-26)."""

    seat: Seat
    ships: Tally
    forced: bool

    def run(self, game: Game) -> tuple[Step, ...]:
        seat, view = self.seat, view_of(game, self.seat)
        star, to = view.fight.star, view.fight.retreats[seat]
        leaving = fleets.picked(view.me, self.ships)
        fatal = not range_allows(post_distances(view), star, to)
        lost = [group for group in leaving if fatal and bound_by_range(view, group.type)]
        saved = [group for group in leaving if group not in lost]

        fleets.remove(game, seat, fleets.counts(lost))
        fleets.alter(
            game, seat, fleets.counts(saved), lambda g: replace(g, **fleets.AWAITING_ORDERS, hex=to, last_star=star)
        )
        audience = witnesses(game, *view.fight.sides)
        game.tell(Withdrew(seat, star, to, tally(leaving), self.forced, tally(lost)), to=audience)
        note_entering(game, seat, to, tally(saved), to=audience)
        muster(game)
        update_sieges(game)
        return ()
