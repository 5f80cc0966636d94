"""What a player takes to be in a hex: what he sees, and his guess at the rest, from his last sighting."""

from typing import NamedTuple

from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.odds.rolls import TOTALS
from starhall.games.starfall.screen.ui import Ui, guess_key
from starhall.games.starfall.ships import TYPES, Tally, minus, plus, summed
from starhall.games.starfall.state import Side, holder_of
from starhall.games.starfall.view import View

UNSEEN = {"military": 2}  # For each marker that no battle has shown.
MOST = 99  # Of one type of ship, or of System Defense.


class Guess(NamedTuple):
    key: str  # In the page's amounts.
    value: int


class Opponent(NamedTuple):
    side: Side
    shown: Tally
    guesses: dict[str, Guess]  # By type of ship. Empty if nothing is hidden.
    seen: int | None = None  # The turn of the oldest sighting that they start from.

    @property
    def ships(self) -> Tally:
        return plus(self.shown, {ship: guess.value for ship, guess in self.guesses.items()})


class Defense(NamedTuple):
    factors: int
    fires: bool = True
    guess: Guess | None = None  # None: it is in sight.
    seen: int | None = None


def opponents(view: View, ui: Ui, hex: Hex) -> list[Opponent]:
    """SF-30: the system's owner comes first. The Enemy player's own fleets are not among them."""
    rivals = [seat for seat, it in view.footprints.items() if seat != view.seat and hex in it.stacks]
    raiders = [name for name, it in view.enemy_fleets.items() if it.hex == hex and view.seat != view.enemy_player]
    rivals.sort(key=lambda seat: seat != holder_of(view.features, hex))
    return [*(_rival(view, ui, seat, hex) for seat in rivals), *(_raider(view, ui, name) for name in raiders)]


def defense(view: View, ui: Ui, hex: Hex) -> Defense | None:
    """Of a rival's system, or of natives who are known to be hostile."""
    holder, survey = holder_of(view.features, hex), view.me.surveys.get(hex)
    if holder == view.seat or not (holder or (survey and survey.needs_conquest)):
        return None
    if survey and view.me.has_ships(hex):
        return Defense(survey.defense)
    if survey and holder and survey.status == "neutral":
        survey = None  # That was its natives' defense.
    guess = _guess(view, ui, f"{hex} {survey and survey.defense}", survey.defense if survey else view.turn // 2)
    return Defense(guess.value, guess=guess, seen=survey.turn if survey else None)


def _guess(view: View, ui: Ui, subject: str, usual: int) -> Guess:
    key = guess_key(view, subject)
    return Guess(key, ui.amount(key, usual, max(MOST, usual)))


def _rival(view: View, ui: Ui, seat: Side, hex: Hex) -> Opponent:
    stack = view.footprints[seat].stacks[hex]
    unseen, sightings = set(stack.markers), []
    for sighting in reversed(view.me.forces_seen):
        if sighting.side == seat and sighting.ships and not unseen.isdisjoint(sighting.markers):
            unseen -= set(sighting.markers)
            sightings.append(sighting)
    usual = summed([minus(summed(it.ships for it in sightings), stack.loose), *(UNSEEN for _ in unseen)])
    subject = f"{seat} {'+'.join(stack.markers)}"
    guesses = {ship: _guess(view, ui, f"{subject} {ship}", usual.get(ship, 0)) for ship in TYPES if stack.markers}
    return Opponent(seat, stack.loose, guesses, min((it.turn for it in sightings), default=None))


def _raider(view: View, ui: Ui, name: Side) -> Opponent:
    if name in view.enemy_strength:
        return Opponent(name, {"military": view.enemy_strength[name]}, {})
    seen = next((it for it in reversed(view.me.forces_seen) if it.side == name), None)
    mean = sum(likely * view.components.encounter.cells[0][total - 2] for total, likely in TOTALS.items())
    usual = seen.ships.get("military", 0) if seen else round(mean / view.components.ships["military"].combat_cf)
    return Opponent(name, {}, {"military": _guess(view, ui, name, usual)}, seen.turn if seen else None)
