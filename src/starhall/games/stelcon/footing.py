"""What a side's plans for its next turn rest on."""

from collections.abc import Mapping

from starhall.engine import Seat
from starhall.games.stelcon.situation import Situation


def footing(s: Situation, seat: Seat) -> Mapping[str, object]:
    """Working MODs are left out: one is lost only with its host or by being disabled, and a race may get one free."""
    galaxy, side = s.galaxy, s.sides[seat]
    pieces = {it.id: it.at for group in (galaxy.ships, galaxy.craft) for it in group.values() if it.seat in side}
    sectors = {at: sector.card for at, sector in galaxy.sectors.items() if sector.holder in side}
    cards = {card.id: card.host for card in galaxy.cards.values() if s.holder_of(card.host) in side}
    disabled = sorted(f"{it.host} {it.type}" for it in galaxy.mods if it.disabled and s.holder_of(it.host) in side)
    near = {to for at in (*pieces.values(), *sectors) for to in (at, *s.adjacent[at])}
    rivals = {ship.id: ship.at for ship in galaxy.ships.values() if ship.seat not in side and ship.at in near}
    return {
        "your ships or squads have been lost or have moved": pieces,
        "a sector of yours has changed hands or been destroyed": sectors,
        "the cards or MODs on your ships or sectors have changed": {"cards": cards, "disabled": disabled},
        "a rival's ships have come or gone next to your pieces or sectors": rivals,
    }
