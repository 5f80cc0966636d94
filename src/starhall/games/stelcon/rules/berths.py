"""How far squads and fighters can fly, and whether every squad can end the turn in a slot (SI-14, SI-15)."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from starhall.engine import Seat
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Craft

MOVES = 2


def boosted(s: Situation, craft: Craft) -> Craft:
    """With the extra moves that it gains where it is: one for each card of its owner's, each turn."""
    if craft.seat not in s.turn.seats or craft.seat not in s.speeding:
        return craft
    hosts = [ship.id for ship in s.ships_at(craft.at, (craft.seat,))]
    hosts += [craft.at] if s.holder(craft.at) == craft.seat else []
    gained = tuple(
        card.id
        for host in hosts
        for card in s.cards_on(host)
        if (s.effects(card).fighter_moves if craft.type == "fighter" else s.effects(card).squad_moves)
        if card.id not in craft.boosts
    )
    return replace(craft, boosts=craft.boosts + gained) if gained else craft


def all_boosted(s: Situation) -> dict[str, Craft]:
    """To be kept before anything moves or leaves play, since a move once gained stays."""
    return {name: boosted(s, craft) for name, craft in s.galaxy.craft.items()}


def moves_left(s: Situation, craft: Craft) -> int:
    return MOVES + len(boosted(s, craft).boosts) - craft.moved


def flown(s: Situation, craft: Craft, to: Location) -> Craft:
    return replace(boosted(s, craft), at=to, moved=craft.moved + 1, came_from=craft.at, aboard=None)


def reach(s: Situation, craft: Craft) -> dict[Location, Craft]:
    """Where it is, and each friendly sector that it can fly to, with how it would best arrive."""
    best = {craft.at: craft}
    queue = [craft]
    seen = set()
    for here in queue:
        if moves_left(s, here) <= 0:
            continue
        for to in s.adjacent[here.at]:
            if not s.friendly(craft.seat, to):
                continue
            there = flown(s, here, to)
            if (key := (to, frozenset(there.boosts))) not in seen:
                seen.add(key)
                queue.append(there)
                if to not in best or (to != craft.at and moves_left(s, there) > moves_left(s, best[to])):
                    best[to] = there
    return best


def berthing(s: Situation, seat: Seat) -> Mapping[str, Location | None]:
    """A slot for as many of the seat's squads as can have one. Those that need not move stay, and doubles go first."""
    squads = sorted(s.squads_of(seat), key=lambda it: it.type != "double")
    lodged: dict[Location, list[Craft]] = {}
    homeless: list[Craft] = []
    for squad in squads:
        here = lodged.setdefault(squad.at, [])
        (here if len(here) < _room(s, seat, squad.at) else homeless).append(squad)

    def lodge(squad: Craft, tried: set[Location]) -> bool:
        places = [at for at in reach(s, squad) if at not in tried]
        tried.update(places)
        for at in places:
            if len(lodged.setdefault(at, [])) < _room(s, seat, at):
                lodged[at].append(squad)
                return True
        for at in places:
            for index, lodger in enumerate(lodged[at]):
                if lodge(lodger, tried):
                    lodged[at][index] = squad
                    return True
        return False

    lost = [squad for squad in homeless if not lodge(squad, set())]
    return {squad.id: at for at, group in lodged.items() for squad in group} | {squad.id: None for squad in lost}


def _room(s: Situation, seat: Seat, at: Location) -> int:
    return s.squad_slots(seat, at) if s.friendly(seat, at) else 0


def doomed(s: Situation, seats: Sequence[Seat]) -> list[str]:
    return [squad for seat in seats for squad, at in berthing(s, seat).items() if at is None]
