"""Retreating (SI-31, SI-32)."""

from collections.abc import Sequence
from typing import ClassVar

from starhall.engine import Action, OneOf, Refusal, Seat, Step, Task
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import decks, pieces
from starhall.games.stelcon.rules.choices import Compulsory
from starhall.games.stelcon.rules.table import edit_turn, look
from starhall.games.stelcon.situation import WEIGHT, Situation
from starhall.games.stelcon.state import Craft, Game, Ship, Side
from starhall.games.stelcon.view import View


def fleet(s: Situation, at: Location, side: Side) -> list[Ship | Craft]:
    return [*s.ships_at(at, side), *s.craft_at(at, side)]


def refuges(s: Situation, at: Location, side: Side) -> list[Location]:
    """For a fleet with a ship: a friendly sector or, failing that, one that it must attack."""
    if friendly := [to for to in s.adjacent[at] if s.friendly(side[0], to)]:
        return friendly
    fought = {place for ship in s.ships_at(at, side) for place in ship.fought}
    contested = {it.at for it in s.galaxy.ships.values() if it.seat not in side and not s.friendly(it.seat, it.at)}
    return [to for to in s.adjacent[at] if to not in fought and to not in contested and to not in s.scoutings]


def shelters(s: Situation, craft: Craft) -> list[Location]:
    if craft.type == "fighter":
        return [to for to in s.adjacent[craft.at] if s.friendly(craft.seat, to)]
    return [to for to in s.adjacent[craft.at] if s.free_slots(craft.seat, to) > 0]


def from_militia(game: Game, at: Location, side: Side) -> Sequence[Step]:
    s = look(game)
    for to in s.adjacent[at]:
        if s.friendly(side[0], to) and (group := [it for it in fleet(s, at, side) if it.came_from == to]):
            pieces.shift(game, group, to, "retreat")
    loser = next(seat for seat in side if seat in s.battle.combatants)
    on_the_right = next(seat for seat in reversed(s.clockwise_from(loser)) if seat not in side)
    return (Withdraw(at, side, on_the_right), DiscardDefiant(at))


class DiscardDefiant(Task, frozen=True):
    """After the retreat, which may use the card's bridges."""

    at: Location

    def run(self, game: Game) -> Sequence[Step]:
        if game.world.galaxy.sectors[self.at].card:
            decks.discard_sector(game, self.at)
        return ()


class Withdraw(Task, frozen=True):
    at: Location
    side: Side
    chooser: Seat

    def run(self, game: Game) -> Sequence[Step]:
        s = look(game)
        craft = s.craft_at(self.at, self.side)
        if ships := s.ships_at(self.at, self.side):
            if refuges(s, self.at, self.side):
                return (Retreating(self.chooser, self.at, self.side),)
            pieces.lose_craft(game, craft, "destroyed")
            return pieces.lose_ships(game, ships, "destroyed")
        if not craft:
            return ()
        first = max(craft, key=lambda it: WEIGHT[it.type])
        if shelters(s, first):
            return (Sheltering(self.chooser, first.id), self)
        pieces.lose_craft(game, [first], "destroyed")
        return (self,)


def _farthest_from_home(view: View, places: Sequence[Location]) -> Location:
    jumps = view.table.distances(view.table.home(view.me))
    return max(places, key=lambda at: jumps.get(at, len(jumps)))


class DriveTo(Action, frozen=True):
    to: Location

    @staticmethod
    def to_choices(view: View) -> OneOf[Location]:
        asked = view.asked(Retreating)
        refusal = Refusal("SI-31", "The fleet goes to an adjacent sector of its own, if it has one.")
        return OneOf(refuges(view.table, asked.at, asked.side), refusal)

    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        s, asked = look(game), game.question
        forced = not s.friendly(asked.side[0], self.to)
        pieces.shift(game, fleet(s, asked.at, asked.side), self.to, "forced" if forced else "retreat")
        if forced:
            edit_turn(game, forced=(*s.turn.forced, self.to))
        return ()


class Retreating(Compulsory, frozen=True):
    actions: ClassVar = (DriveTo,)
    topic: ClassVar = "retreats"
    at: Location
    side: Side

    def default(self, view: View) -> Action:
        return DriveTo(_farthest_from_home(view, refuges(view.table, self.at, self.side)))


class Shelter(Action, frozen=True):
    to: Location

    @staticmethod
    def to_choices(view: View) -> OneOf[Location]:
        craft = view.galaxy.craft[view.asked(Sheltering).craft]
        return OneOf(shelters(view.table, craft), Refusal("Retreating", "It needs a free slot one jump away."))

    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        pieces.shift(game, [game.world.galaxy.craft[game.question.craft]], self.to, "retreat")
        return ()


class Sheltering(Compulsory, frozen=True):
    """Craft with no ship retreat one by one."""

    actions: ClassVar = (Shelter,)
    topic: ClassVar = "retreats"
    craft: str

    def default(self, view: View) -> Action:
        return Shelter(_farthest_from_home(view, shelters(view.table, view.galaxy.craft[self.craft])))
