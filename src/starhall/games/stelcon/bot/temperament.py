"""All that differs between the bots. Worth is counted in fuel: one unit, for one turn."""

from msgspec import Struct


class Temperament(Struct, frozen=True):
    victory: float = 200  # What winning the game is worth, against how things stand.
    defeat: float = 150
    horizon: float = 4  # The turns of a sector's yield that it counts.
    wariness: float = 0.5  # How likely a rival is to attack a colony that it could take.
    least_odds: float = 0.0  # For an attack on a player.
    spite: float = 0.8  # What a rival's loss is worth, shared among the rivals.
    drive: float = 0.03  # The pull of prizes more than a turn away.
    invests: bool = True  # It builds production MODs.
    schemes: bool = True  # It weighs several ways to spend its fuel, with engines and scuttling among them.
    meddles: bool = True  # It plays cards in its rivals' battles.
    cycles: int = 2  # The cards that it makes room for each turn.


NORMAL = Temperament()
EASY = Temperament(wariness=0, least_odds=0.75, spite=0, invests=False, schemes=False, meddles=False, cycles=1)
