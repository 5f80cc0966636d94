"""Putting pieces on the map, shifting them, and taking them off."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from msgspec.structs import replace

from starhall.engine import Seat, Step, without
from starhall.games.stelcon import events
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import crews, decks
from starhall.games.stelcon.rules.table import announce, edit, edit_empire, less_one, look, new_id
from starhall.games.stelcon.situation import WEIGHT, Situation
from starhall.games.stelcon.state import Craft, CraftType, Game, Mod, Ship


def place_craft(game: Game, seat: Seat, craft_type: CraftType, at: Location) -> None:
    craft = Craft(new_id(game, f"{seat}-{craft_type}"), seat, craft_type, at)
    edit(game, craft={**game.world.galaxy.craft, craft.id: craft})
    announce(game, events.CraftPlaced(seat, craft.id, at))


def shift(
    game: Game, pieces: Sequence[Ship | Craft], to: Location, how: Literal["move", "scramble", "retreat", "forced"]
) -> None:
    """A jump that uses no move, by pieces that are together."""
    galaxy = game.world.galaxy
    ships = {it.id: replace(it, at=to, came_from=it.at) for it in pieces if isinstance(it, Ship)}
    craft = {it.id: replace(it, at=to, came_from=it.at, aboard=None) for it in pieces if isinstance(it, Craft)}
    edit(game, ships={**galaxy.ships, **ships}, craft={**galaxy.craft, **craft})
    for seat in dict.fromkeys(piece.seat for piece in pieces):
        own = tuple(piece.id for piece in pieces if piece.seat == seat)
        announce(game, events.Moved(seat, own, pieces[0].at, to, how))


def lose_craft(game: Game, lost: Iterable[Craft], how: events.Loss) -> None:
    for craft in list(lost):
        edit(game, craft=without(game.world.galaxy.craft, craft.id))
        announce(game, events.PieceLost(craft.seat, craft.id, craft.at, how))


def lose_ships(
    game: Game, ships: Sequence[Ship], how: Literal["scuttled", "destroyed"], willingly: bool = False
) -> list[Step]:
    """Their MODs and cards go with them. Returns the questions of where their crews go."""
    questions: list[Step] = []
    for ship in ships:
        announce(game, events.PieceLost(ship.seat, ship.id, ship.at, how))
        for card in look(game).cards_on(ship.id):
            if card.owner:
                questions += crews.cast_adrift(game, crews.Reinfiltrating(card.owner, card.id, ship.at))
            elif look(game).mode(card).verb == "crew" and not willingly:
                questions += crews.lose(game, card.id)
            else:
                decks.discard_attached(game, [card.id])
        galaxy = game.world.galaxy
        mods = tuple(mod for mod in galaxy.mods if mod.host != ship.id)
        edit(game, ships=without(galaxy.ships, ship.id), mods=mods)
        berth = "shipyard" if how == "scuttled" else "salvage_yard"
        edit_empire(game, ship.seat, docked={**galaxy.empires[ship.seat].docked, ship.hull: berth})
    return questions


def weakest_squads(s: Situation, seat: Seat, at: Location, count: int) -> list[Craft]:
    """Squads are always placed to their owner's benefit, so singles that have moved most are the first to go."""
    squads = sorted(s.squads_at(at, seat), key=lambda squad: (WEIGHT[squad.type], len(squad.boosts) - squad.moved))
    return squads[: max(0, count)]


@contextmanager
def losing_slots(game: Game, at: Location) -> Iterator[None]:
    """SI-50: squads that lose their slots by what is done within take others there, or die at once."""
    already_without = {seat: max(0, -look(game).free_slots(seat, at)) for seat in game.seats}
    yield
    s = look(game)
    for seat, count in already_without.items():
        lose_craft(game, weakest_squads(s, seat, at, -s.free_slots(seat, at) - count), "stranded")


def lose_the_stranded(game: Game) -> None:
    """SI-14: at the end of every turn."""
    s = look(game)
    for seat, at in dict.fromkeys((craft.seat, craft.at) for craft in s.galaxy.craft.values()):
        if s.friendly(seat, at):
            lose_craft(game, weakest_squads(s, seat, at, -s.free_slots(seat, at)), "stranded")
        else:
            lose_craft(game, s.craft_at(at, (seat,)), "stranded")


def mod_key(mod: Mod) -> str:
    return f"{mod.host} {mod.type}"


def disable(game: Game, mod: Mod) -> None:
    """SI-10. A squad becomes fixed in the slot."""
    s = look(game)
    seat = s.holder_of(mod.host)
    assert seat is not None
    mods = s.galaxy.mods
    if mod in mods:
        mods = less_one(mods, mod)
    else:
        squads = weakest_squads(s, seat, s.place_of(mod.host), len(s.galaxy.craft))
        lose_craft(game, [next(squad for squad in squads if squad.type == mod.type)], "disabled")
    edit(game, mods=(*mods, replace(mod, disabled=True)))
    announce(game, events.ModDisabled(seat, mod.type, mod.host))


def clear_disabled_squads(game: Game, at: Location) -> None:
    """SI-10: they die when their sector is lost."""
    hosts = look(game).sector_hosts(at)
    edit(game, mods=tuple(mod for mod in game.world.galaxy.mods if mod.host not in hosts or mod.type not in WEIGHT))
