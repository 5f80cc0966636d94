"""Books kept from the events alone, which the conformance suite holds against the true state.

They use none of the code in `rules`, so that a slip there is not made twice.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from typing import Self

from starhall.engine import Event
from starhall.games.stelcon import events
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import ADRIFT, Game


class Books:
    def __init__(self, game: Game) -> None:
        """As before set-up: all is told from there."""
        self.homes = {seat: empire.home for seat, empire in game.world.galaxy.empires.items()}
        self.places: dict[str, Location] = {}
        self.holders: dict[Location, str] = {}
        self.hands: Counter[tuple[str, str]] = Counter()
        self.points: Counter[str] = Counter()
        self.offered = False
        self.between_turns = False
        self.objections: list[str] = []

    def after(self, told: Sequence[Event]) -> Self:
        books = copy(self)
        vars(books).update({name: copy(value) for name, value in vars(self).items()})
        books.between_turns = False
        for event in told:
            books.enter(event)
        return books

    def enter(self, event: Event) -> None:
        match event:
            case events.RaceChosen(seat=seat):
                self.holders[self.homes[seat]] = seat
            case events.SectorTaken(seat=seat, at=at):
                self.holders[at] = seat
            case events.SectorAbandoned(at=at):
                self.holders.pop(at, None)
            case events.ShipBuilt(seat=seat, ship=ship):
                self.places[ship] = self.homes[seat]
            case events.CraftPlaced(craft=craft, at=at):
                self.places[craft] = at
            case events.Moved(pieces=pieces, origin=origin, to=to):
                self.objections += [f"{it} was not at {origin}." for it in pieces if self.places.get(it) != origin]
                self.places |= dict.fromkeys(pieces, to)
            case events.PieceLost(piece=piece, at=at):
                if self.places.pop(piece, None) != at:
                    self.objections.append(f"{piece} was not at {at}.")
            case events.Scored(side=side, points=points):
                self.points.update(dict.fromkeys(side, points))
            case events.CardsReceived(seat=seat, cards=cards):
                self.hands.update((seat, card) for card in cards)
            case events.CardDiscarded(card=card, source="hand", seat=str(seat)):
                self.hands[seat, card] -= 1
            case events.CardOffered(played=played) | events.CardPlayed(played=played):
                self.hands[played.player, played.card] -= not self.offered
                self.offered = isinstance(event, events.CardOffered)
            case events.TurnBegan():
                self.between_turns = True

    def faults(self, game: Game) -> Iterator[str]:
        world, galaxy = game.world, game.world.galaxy
        yield from self.objections
        if self.places != {it.id: it.at for pieces in (galaxy.ships, galaxy.craft) for it in pieces.values()}:
            yield "Pieces are not where the events left them."
        if self.holders != {at: sector.holder for at, sector in galaxy.sectors.items() if sector.holder}:
            yield "Sectors are not held by those who took them."
        if self.hands != Counter((seat, card) for seat, hand in world.hands.items() for card in hand):
            yield "Hands differ from what was drawn, less what was played and discarded."
        if any(self.points[seat] != empire.points for seat, empire in galaxy.empires.items()):
            yield "Points differ from those scored."
        yield from _lost_cards(game)
        if galaxy.turn.round and not game.result:
            s = Situation.of(galaxy, game.components, game.options)
            yield from _misplaced(s)
            if self.between_turns:
                yield from _left_over(s)


def _lost_cards(game: Game) -> Iterator[str]:
    world, galaxy, components = game.world, game.world.galaxy, game.components
    on_their_way = (*galaxy.pending, *galaxy.copies, *galaxy.resolving, galaxy.offered)
    conquest = Counter(it.card for group in (galaxy.cards.values(), galaxy.flares, on_their_way) for it in group if it)
    for pile in (world.decks["conquest"], galaxy.discards["conquest"], *world.hands.values()):
        conquest.update(pile)
    if conquest != {name: card.copies for name, card in components.cards.items()}:
        yield "Conquest cards are not conserved."
    sectors = Counter(sector.card for sector in galaxy.sectors.values() if sector.card)
    sectors.update((*world.decks["sector"], *galaxy.discards["sector"], *world.face_down.values()))
    if sectors != {name: card.copies for name, card in components.sectors.items()}:
        yield "Sector cards are not conserved."


def _misplaced(s: Situation) -> Iterator[str]:
    galaxy = s.galaxy
    for seat, empire in galaxy.empires.items():
        if sorted([*empire.docked, *(ship.hull for ship in s.ships_of(seat))]) != sorted(s.components.hulls):
            yield f"{seat} does not have one ship of each hull."
        if sum(craft.type == "double" for craft in s.craft_of(seat)) > s.race(seat).traits.doubles:
            yield f"{seat} has too many double squads."
    hosts = {*galaxy.ships, *galaxy.cards, *galaxy.sectors}
    if any(card.host not in hosts and card.host != ADRIFT for card in galaxy.cards.values()):
        yield "A card has no host."
    for host, count in Counter(mod.host for mod in galaxy.mods).items():
        race = galaxy.sectors[host].race if host in s.homes else None
        if host not in hosts or (count > s.slots(host) and not (race and s.components.races[race].traits.free_mods)):
            yield f"The MODs on {host} lack slots."
    if max(Counter((crew.host, bool(crew.owner)) for crew in s.crews).values(), default=0) > 1:
        yield "A ship has two crews."


def _left_over(s: Situation) -> Iterator[str]:
    for piece in (it for pieces in (s.galaxy.ships, s.galaxy.craft) for it in pieces.values()):
        if not s.friendly(piece.seat, piece.at) or s.free_slots(piece.seat, piece.at) < 0:
            yield f"{piece.id} ended a turn where it may not."
    if any(not it.holder and not it.face_down and it.card for it in s.galaxy.sectors.values()):
        yield "A card lies face up with no holder."


AUDIT = Books
