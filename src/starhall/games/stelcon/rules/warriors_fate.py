"""The price of Warrior's Fate (SI-33)."""

from collections.abc import Sequence
from typing import ClassVar

from starhall.engine import Action, OneOf, Refusal, Seat, Step, Task
from starhall.games.stelcon.rules import pieces
from starhall.games.stelcon.rules.choices import Compulsory
from starhall.games.stelcon.rules.table import edit_force, less_one, look
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Game, Mod, Role, Ship
from starhall.games.stelcon.view import View

MODS = 2  # Disabled, in place of a ship.


def _hosts(s: Situation, seat: Seat) -> list[str]:
    """Slots captured in this battle cannot pay for it."""
    battle = s.battle
    return s.hosts(seat, battle.at) if battle.holder == seat else [it.id for it in s.ships_at(battle.at, (seat,))]


def payable(s: Situation, seat: Seat) -> dict[str, Mod]:
    """Each different MOD that could be disabled. A squad needs a slot to be disabled in."""
    hosts = _hosts(s, seat)
    types = dict.fromkeys(squad.type for squad in s.squads_at(s.battle.at, seat))
    squads = [Mod(host, type) for host in hosts if s.open_slots(host) for type in types if type != "fighter"]
    fixed = [mod for host in hosts for mod in s.mods_on(host) if not mod.disabled]
    return {pieces.mod_key(mod): mod for mod in fixed + squads}


def mods_to_pay_with(s: Situation, seat: Seat) -> int:
    hosts = _hosts(s, seat)
    squads = min(len(s.squads_at(s.battle.at, seat)), sum(map(s.open_slots, hosts)))
    return squads + sum(not mod.disabled for host in hosts for mod in s.mods_on(host))


def credit(s: Situation, seat: Seat) -> int:
    """How many more copies it could pay for."""
    battle = s.battle
    owed = (battle.attacker.debts + battle.defender.debts).count(seat)
    return len(s.ships_at(battle.at, (seat,))) + mods_to_pay_with(s, seat) // MODS - owed


def risks_last_ship(s: Situation) -> bool:
    debts = s.battle.attacker.debts
    return any(debts.count(seat) >= len(s.ships_at(s.battle.at, (seat,))) for seat in debts)


def _pay_one(game: Game, seat: Seat) -> None:
    battle = look(game).battle
    role = battle.role_of(seat)
    if role and seat in (debts := battle.force(role).debts):
        edit_force(game, role, debts=less_one(debts, seat))


def destroy(game: Game, ships: Sequence[Ship]) -> Sequence[Step]:
    """Each ship lost in the battle pays for one copy."""
    for ship in ships:
        _pay_one(game, ship.seat)
    return pieces.lose_ships(game, ships, "destroyed")


class Collect(Task, frozen=True):
    role: Role

    def run(self, game: Game) -> Sequence[Step]:
        s = look(game)
        if not (debts := s.battle.force(self.role).debts):
            return ()
        if s.ships_at(s.battle.at, debts[:1]) or payable(s, debts[0]):
            return (Paying(debts[0]), self)
        _pay_one(game, debts[0])
        return (self,)


class Sacrifice(Action, frozen=True):
    ship: str

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        begun = view.asked(Paying).mods < MODS
        return Refusal("SI-33", "You have begun to pay with MODs.") if begun else None

    @staticmethod
    def ship_choices(view: View) -> OneOf[str]:
        s = view.table
        ships = sorted(s.ships_at(s.battle.at, (view.me,)), key=lambda ship: s.base(ship).firepower)
        return OneOf((ship.id for ship in ships), Refusal("SI-33", "Choose a ship of yours in the battle."))

    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        return destroy(game, [game.world.galaxy.ships[self.ship]])


class Disable(Action, frozen=True):
    mod: str

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        s = view.table
        if mods_to_pay_with(s, view.me) < view.asked(Paying).mods and s.ships_at(s.battle.at, (view.me,)):
            return Refusal("SI-33", "You have too few working MODs there, so you must pay with a ship.")
        return None

    @staticmethod
    def mod_choices(view: View) -> OneOf[str]:
        return OneOf(payable(view.table, view.me), Refusal("SI-33", "Choose a working MOD of yours in the battle."))

    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        pieces.disable(game, payable(look(game), seat)[self.mod])
        if (left := game.question.mods - 1) and payable(look(game), seat):
            return (Paying(seat, left),)
        _pay_one(game, seat)
        return ()


class Paying(Compulsory, frozen=True):
    actions: ClassVar = (Disable, Sacrifice)
    topic: ClassVar = "payments"
    mods: int = MODS  # Still to be disabled.
