"""A whole game from one view. The table and the steps are public, so only the unseen cards are dealt afresh."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from starhall import engine
from starhall.engine import Seat, Step
from starhall.games.stelcon.rules.endings import OfferDraw
from starhall.games.stelcon.rules.verbs.skills import Peeking
from starhall.games.stelcon.state import DECKS, Deck, Game, World
from starhall.games.stelcon.view import View


def _shuffled(cards: Counter[str], random: Random) -> list[str]:
    return random.sample(list(cards.elements()), cards.total())


def _foreseen(view: View, deck: Deck) -> list[str]:
    return [view.foreseen[deck]] if deck in view.foreseen else []


def unseen_starters_and_others(view: View) -> tuple[Counter[str], Counter[str]]:
    """Of the conquest deck. Once it has been reshuffled, no card is a starter (SI-2)."""
    galaxy, cards = view.galaxy, view.components.cards
    on_their_way = (*galaxy.pending, *galaxy.copies, *galaxy.resolving, galaxy.offered)
    seen = Counter(it.card for group in (galaxy.cards.values(), galaxy.flares, on_their_way) for it in group if it)
    for pile in (galaxy.discards["conquest"], _foreseen(view, "conquest"), *view.hands.values()):
        seen.update(pile)
    unseen = Counter({name: card.copies for name, card in cards.items()}) - seen
    if "conquest" in galaxy.reshuffled:
        return Counter(), unseen
    starters = Counter({name: card.starters for name, card in cards.items()}) - seen
    return starters, unseen - starters


def unseen_conquest_cards(view: View, random: Random) -> list[str]:
    """In an order in which they could have left the deck."""
    return [card for cards in unseen_starters_and_others(view) for card in _shuffled(cards, random)]


def unseen_sectors(view: View) -> Counter[str]:
    galaxy = view.galaxy
    seen = Counter(sector.card for sector in galaxy.sectors.values() if sector.card)
    seen.update((*galaxy.discards["sector"], *view.scouted.values(), *_foreseen(view, "sector")))
    return Counter({name: card.copies for name, card in view.components.sectors.items()}) - seen


def _seers(view: View) -> dict[Deck, tuple[Seat, ...]]:
    """The viewer's side, for the top cards that it has seen, and a side that is looking at them now."""
    seers = dict.fromkeys(view.foreseen, view.table.sides[view.me]) if view.seat else {}
    if view.agenda and isinstance(asked := view.agenda[0], Peeking):
        for deck in (deck for deck in DECKS if view.deck_sizes[deck]):
            seers[deck] = tuple(dict.fromkeys(seers.get(deck, ()) + view.table.sides[asked.seat]))
    return seers


class Imagination(engine.Imagination):
    def position(self, game: Game, view: View, random: Random) -> Sequence[Step]:
        conquest, sectors = unseen_conquest_cards(view, random), _shuffled(unseen_sectors(view), random)
        hidden = {seat: size for seat, size in view.hand_sizes.items() if seat not in view.hands}
        held = sum(hidden.values())
        dealt = random.sample(conquest[:held], held)
        hands = {seat: tuple(dealt.pop() for _ in range(size)) for seat, size in hidden.items()} | dict(view.hands)
        turned_down = (at for at, sector in view.galaxy.sectors.items() if sector.face_down and not sector.card)
        face_down = {**view.scouted, **{at: sectors.pop() for at in turned_down if at not in view.scouted}}
        decks: dict[Deck, tuple[str, ...]] = {
            "conquest": (*_foreseen(view, "conquest"), *conquest[held:]),
            "sector": (*_foreseen(view, "sector"), *sectors),
        }
        game.world = World(view.galaxy, decks, {seat: hands[seat] for seat in view.seats}, face_down, _seers(view))
        for seat in view.draw_offers:
            game.keep_standing_order(seat, OfferDraw())
        return view.agenda


IMAGINATION = Imagination()
