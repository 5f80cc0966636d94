"""All that differs between the bots. Worth is counted in fuel: one unit, for one turn."""

from msgspec import Struct


class Temperament(Struct, frozen=True):
    victory: float = 200  # What winning the game is worth, against how things stand.
    defeat: float = 150
    horizon: float = 4  # The turns of a sector's yield that it counts.
    wariness: float = 0.5  # How likely a rival is to attack a colony that it could take.
    doubt: float = 0.4  # The chance that a rival brings only part of what it could against the homeworld.
    least_odds: float = 0.0  # For an attack on a player.
    spite: float = 0.8  # What a rival's loss is worth, shared among the rivals.
    drive: float = 0.03  # The pull of prizes more than a turn away.
    invests: bool = True  # It builds production MODs.
    schemes: bool = True  # It spends for particular attacks and colonies at risk, and trades squads for ships.
    meddles: bool = True  # It plays cards in its rivals' battles.
    fresh_cards: int = 2  # It makes room to draw this many each turn.
    hoards: bool = False  # Beyond that, it keeps even weak cards.


NORMAL = Temperament()
EASY = Temperament(
    wariness=0, least_odds=0.75, spite=0, invests=False, schemes=False, meddles=False, fresh_cards=1, hoards=True
)
