"""Building ships, squads and other MODs (SI-4, SI-7, SI-9)."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from starhall.engine import OneOf, Refusal, Seat, Step, without
from starhall.games.stelcon import events, fuel
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import pieces
from starhall.games.stelcon.rules.table import announce, edit, edit_budget, edit_empire, look
from starhall.games.stelcon.rules.timing import Deed
from starhall.games.stelcon.situation import WEIGHT, Situation
from starhall.games.stelcon.state import Game, Mod, Ship
from starhall.games.stelcon.view import View

FixedMod = Literal["gun", "engine", "production"]
SquadType = Literal["squad", "double"]

COMBINED = 3
NO_HOME = Refusal("SI-53", "Ships and squads are built only at your own homeworld, which you have lost.")
NO_DOUBLE = Refusal("MODs", "You have no double squad on the landing pad.")


def too_dear(view: View, cost: int) -> Refusal | None:
    spare = fuel.surplus(view.table, view.me)
    return Refusal("SI-4", f"It needs {cost} fuel, and you have {max(spare, 0)} to spare.") if cost > spare else None


class BuildShip(Deed, frozen=True):
    weight: ClassVar[float] = 3
    hull: str

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return super().barred(view) or (None if view.table.holds_home(view.me) else NO_HOME)

    @staticmethod
    def hull_choices(view: View) -> OneOf[str]:
        docked = view.galaxy.empires[view.me].docked
        return OneOf(
            (hull for hull in view.components.hulls if docked.get(hull) == "dry_dock"),
            Refusal("Building", "Only a ship in the Dry Dock can be built."),
            lambda hull: too_dear(view, view.table.ship_class(view.me, hull).fuel),
        )

    def perform(self, game: Game, seat: Seat) -> Sequence[Step]:
        s = look(game)
        ship = Ship(f"{seat}-{self.hull}", seat, self.hull, s.home(seat))
        edit(game, ships={**s.galaxy.ships, ship.id: ship})
        edit_empire(game, seat, docked=without(s.galaxy.empires[seat].docked, self.hull))
        announce(game, events.ShipBuilt(seat, ship.id))
        return ()


def sites(s: Situation, seat: Seat, mod_type: FixedMod) -> list[str]:
    """The hosts that could take such a MOD, were a slot free."""
    ships = [ship.id for ship in s.ships_of(seat)] if mod_type != "production" else []
    sectors = [host for at in s.held(seat) for host in s.sector_hosts(at)] if mod_type != "engine" else []
    return ships + sectors


class BuildMod(Deed, frozen=True):
    weight: ClassVar[float] = 0.6
    type: FixedMod
    host: str

    @staticmethod
    def type_choices(view: View) -> OneOf[FixedMod]:
        def objection(mod_type: FixedMod) -> Refusal | None:
            no_slot = Refusal("Building", "You have no free slot that could take it.")
            return too_dear(view, 1) or (None if BuildMod.host_choices(view, mod_type) else no_slot)

        types: tuple[FixedMod, ...] = ("gun", "engine", "production")
        return OneOf(types, Refusal("Building", "Choose a gun, an engine or a production MOD."), objection)

    @staticmethod
    def host_choices(view: View, type: FixedMod) -> OneOf[str]:
        s, full = view.table, Refusal("Building", "It has no free slot.")
        return OneOf(
            sites(s, view.me, type),
            Refusal("Building", "Engines go on your ships, production MODs in your sectors, and guns in either."),
            lambda host: None if s.open_slots(host) and s.free_slots(view.me, s.place_of(host)) > 0 else full,
        )

    def perform(self, game: Game, seat: Seat) -> Sequence[Step]:
        s = look(game)
        edit(game, mods=(*s.galaxy.mods, Mod(self.host, self.type)))
        if self.type == "production":  # It costs once, where the others cost upkeep.
            edit_budget(game, seat, paid=s.turn.budgets[seat].paid + 1)
        announce(game, events.ModBuilt(seat, self.type, self.host, s.place_of(self.host)))
        return ()


def place_squad(game: Game, seat: Seat, squad_type: SquadType, at: Location) -> None:
    if squad_type == "double":
        edit_budget(game, seat, doubles=game.world.galaxy.turn.budgets[seat].doubles - 1)
    pieces.place_craft(game, seat, squad_type, at)


class BuildSquad(Deed, frozen=True):
    weight: ClassVar[float] = 1.5
    type: SquadType

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        s = view.table
        if refusal := super().barred(view) or (None if s.holds_home(view.me) else NO_HOME):
            return refusal
        full = Refusal("Building", "A new squad needs a free slot at your homeworld, or on a ship there.")
        return None if s.free_slots(view.me, s.home(view.me)) > 0 else full

    @staticmethod
    def type_choices(view: View) -> OneOf[SquadType]:
        types: tuple[SquadType, ...] = ("squad", "double")
        doubles = view.galaxy.turn.budgets[view.me].doubles
        return OneOf(
            types,
            Refusal("Building", "Choose a squad or a double squad."),
            lambda type: NO_DOUBLE if type == "double" and doubles <= 0 else too_dear(view, WEIGHT[type]),
        )

    def perform(self, game: Game, seat: Seat) -> Sequence[Step]:
        place_squad(game, seat, self.type, look(game).home(seat))
        return ()


class Combine(Deed, frozen=True):
    """Three squads become a double."""

    at: Location

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return super().barred(view) or (None if view.galaxy.turn.budgets[view.me].doubles > 0 else NO_DOUBLE)

    @staticmethod
    def at_choices(view: View) -> OneOf[Location]:
        places = [craft.at for craft in view.table.craft_of(view.me) if craft.type == "squad"]
        refusal = Refusal("SI-9", "It takes three working single squads of yours in one sector.")
        return OneOf((at for at in dict.fromkeys(places) if places.count(at) >= COMBINED), refusal)

    def perform(self, game: Game, seat: Seat) -> Sequence[Step]:
        pieces.lose_craft(game, pieces.weakest_squads(look(game), seat, self.at, COMBINED), "combined")
        place_squad(game, seat, "double", self.at)
        return ()


BUILDS = (BuildShip, BuildMod, BuildSquad, Combine)
