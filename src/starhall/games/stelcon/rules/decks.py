"""The two decks, the hands, and the sector cards on the map."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from starhall.engine import Seat, without
from starhall.games.stelcon import events
from starhall.games.stelcon.layout import Location, board_of
from starhall.games.stelcon.rules.table import announce, edit, edit_sector, edit_turn, less_one, look
from starhall.games.stelcon.state import Deck, Game, Sector, Side


def top(game: Game, deck: Deck) -> str | None:
    """SI-39: the discards become a new deck when a card must be drawn or seen."""
    discards = game.world.galaxy.discards
    if not game.world.decks[deck] and discards[deck]:
        game.world = replace(game.world, decks={**game.world.decks, deck: tuple(game.shuffled(discards[deck]))})
        reshuffled = tuple(dict.fromkeys((*game.world.galaxy.reshuffled, deck)))
        edit(game, discards={**discards, deck: ()}, reshuffled=reshuffled)
        announce(game, events.Reshuffled(deck))
    return next(iter(game.world.decks[deck]), None)


def take(game: Game, deck: Deck) -> str | None:
    card = top(game, deck)
    decks, foreseen = game.world.decks, game.world.foreseen
    game.world = replace(game.world, decks={**decks, deck: decks[deck][1:]}, foreseen=without(foreseen, deck))
    return card


def pile(game: Game, deck: Deck, card: str) -> None:
    discards = game.world.galaxy.discards
    edit(game, discards={**discards, deck: (*discards[deck], card)})


# Conquest cards.


def privy_to_hand(game: Game, seat: Seat) -> Side:
    return look(game).sides[seat] if game.options.open_hands else (seat,)


def draw(game: Game, seat: Seat, count: int) -> None:
    cards = tuple(card for _ in range(count) if (card := take(game, "conquest")))
    if cards:
        game.world = replace(game.world, hands={**game.world.hands, seat: game.world.hands[seat] + cards})
        announce(game, events.CardsDrawn(seat, len(cards)))
        game.tell(events.CardsReceived(seat, cards), to=privy_to_hand(game, seat))


def take_from_hand(game: Game, seat: Seat, card: str) -> None:
    hand = less_one(game.world.hands[seat], card)
    game.world = replace(game.world, hands={**game.world.hands, seat: hand})
    if card not in hand:  # An order lapses with its card.
        for key, order in game.standing_orders(seat).items():
            if getattr(order, "card", None) == card:
                game.drop_standing_order(seat, key)


def discard(game: Game, card: str, source: Literal["hand", "table", "play", "deck"], seat: Seat | None) -> None:
    pile(game, "conquest", card)
    announce(game, events.CardDiscarded(card, source, seat))


def discard_from_hand(game: Game, seat: Seat, card: str) -> None:
    take_from_hand(game, seat, card)
    discard(game, card, "hand", seat)


def discard_attached(game: Game, cards: Iterable[str]) -> None:
    """Each goes with its stored crews and its MODs."""
    for card in list(cards):
        discard_attached(game, (stored.id for stored in look(game).cards_on(card)))
        s = look(game)
        mods = tuple(mod for mod in s.galaxy.mods if mod.host != card)
        edit(game, cards=without(s.galaxy.cards, card), mods=mods)
        discard(game, s.galaxy.cards[card].card, "table", s.holder_of(card))


# Sector cards.


def draw_sector(game: Game) -> str:
    card = take(game, "sector")
    assert card is not None, "There are more sector cards than locations."
    return card


def card_at(game: Game, at: Location) -> str:
    return game.world.galaxy.sectors[at].card or game.world.face_down[at]


def turn_up(game: Game, at: Location, holder: Seat | None = None) -> None:
    """SI-16: the location's card comes into view. It is drawn, if there is none."""
    sectors = game.world.galaxy.sectors
    if at in sectors and not sectors[at].face_down:
        return
    card = card_at(game, at) if at in sectors else draw_sector(game)
    centre = sectors[at].centre if at in sectors else None
    game.world = replace(game.world, face_down=without(game.world.face_down, at))
    edit(game, sectors={**sectors, at: Sector(card, holder=holder, centre=centre)})
    announce(game, events.SectorTurnedUp(at, card, drawn=at not in sectors))
    if game.components.sectors[card].to_centre and centre is None:
        edit_sector(game, at, centre=_centre_for(game, at))


def _centre_for(game: Game, at: Location) -> Location:
    """Papathan Node is bridged to its own board's centre or, failing that, to another by lot."""
    centres = [other for other in look(game).layout.locations if other[0] == "C" and other != at]
    own = f"C{board_of(at)}"
    return own if own in centres else game.shuffled(centres)[0]


def discard_sector(game: Game, at: Location) -> None:
    card = card_at(game, at)
    pile(game, "sector", card)
    announce(game, events.SectorDiscarded(at, card))
    discard_attached(game, (attached.id for attached in look(game).cards_on(at)))
    game.world = replace(game.world, face_down=without(game.world.face_down, at))
    edit(game, sectors=without(game.world.galaxy.sectors, at))
    edit_turn(game, used=tuple(it for it in game.world.galaxy.turn.used if it != at))  # The next card is a new sector.


def reshuffle_unseen(game: Game) -> None:
    """A top card that has been foreseen stays there."""
    world, decks = game.world, {}
    for deck, cards in world.decks.items():
        kept = int(deck in world.foreseen)
        decks[deck] = (*cards[:kept], *game.shuffled(cards[kept:]))
    game.world = replace(world, decks=decks)
