"""Step 2: one plan for the side, which must send nobody on a suicide mission (SI-11 to SI-16)."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, ClassVar

from msgspec.structs import replace

from starhall.engine import EDITS, Action, Commit, Draft, Drafting, Refusal, RemoveLine, Seat, Step, Task
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import berths, decks, hops
from starhall.games.stelcon.rules.deeds import DEEDS
from starhall.games.stelcon.rules.table import edit, edit_turn, look
from starhall.games.stelcon.rules.timing import OwnTime
from starhall.games.stelcon.situation import WEIGHT, Situation
from starhall.games.stelcon.state import Game, Sector, Sheet, Side
from starhall.games.stelcon.view import View

SUICIDE = Refusal("SI-14", "A squad would have no slot to end the turn in, even if every attack were won.")


def strays(s: Situation) -> dict[Location, Refusal]:
    """Where craft have gone with no ship, and may not."""
    faults = {}
    for at in dict.fromkeys(craft.at for craft in s.galaxy.craft.values() if craft.seat in s.turn.seats):
        first, *others = s.craft_at(at, s.turn.seats)
        if s.friendly(first.seat, at) or at in s.attacks:
            continue
        if not s.can_be_scouted(at):
            faults[at] = Refusal("SI-13", "Squads and fighters attack only alongside a ship.")
        elif others or first.type == "fighter":
            faults[at] = Refusal("Scouting", "Without a ship, only one squad may enter, to scout.")
    return faults


def victories(s: Situation) -> Iterator[Situation]:
    """The table with every attack won, for each way in which teammates could share the spoils."""
    if not s.attacks:
        yield s
        return
    captured = {host for at in s.attacks for host in s.sector_hosts(at)}
    mods = tuple(mod for mod in s.galaxy.mods if mod.host not in captured or mod.type not in WEIGHT)
    claims = [dict.fromkeys(ship.seat for ship in s.ships_at(at, side)) for at, side in s.attacks.items()]
    for holders in product(*claims):
        sectors = dict(s.galaxy.sectors)
        for at, holder in zip(s.attacks, holders, strict=True):
            sectors[at] = replace(sectors.get(at, Sector()), holder=holder, face_down=False)
        yield s.given(replace(s.galaxy, sectors=sectors, mods=mods))


def doomed(s: Situation) -> list[str]:
    return min((berths.doomed(won, s.turn.seats) for won in victories(s)), key=len)


def fault_of(table: Situation, plan: Situation) -> Refusal | None:
    """Only what the plan itself does wrong: a card may have stranded a squad since it moved."""
    if astray := strays(plan):
        already = strays(table)
        if refusal := next((why for at, why in astray.items() if at not in already), None):
            return refusal
    lost = doomed(plan)
    return SUICIDE if lost and len(lost) > len(doomed(table)) else None


class Movement(OwnTime, Drafting, frozen=True):
    actions: ClassVar = (hops.Hop, hops.Fly, *EDITS, *DEEDS)
    seats: Side
    serial: int  # So that a commit meant for hops since locked is refused as stale.

    def sides(self, game: Game) -> Sequence[tuple[Seat, ...]]:
        return [self.seats]

    def blank(self, view: View) -> Sheet:
        return Sheet(view.galaxy.ships, view.galaxy.craft, view.galaxy.turn.entered)

    def fault(self, view: View) -> Refusal | None:
        if "fault" not in view.__dict__:  # Each kind of deed asks.
            planned = view.situation is not view.table
            view.__dict__["fault"] = super().fault(view) or (fault_of(view.table, view.situation) if planned else None)
        fault: Refusal | None = view.__dict__["fault"]
        return fault

    def default(self, view: View) -> Action:
        assert view.draft is not None
        return RemoveLine(len(view.draft.lines) - 1) if self.fault(view) else Commit()

    def resumption(self) -> Step:
        return ToMovement()

    def resolve(self, game: Game, drafts: Sequence[Draft[Any, Any]]) -> Sequence[Step]:
        hops.carry_out(game, drafts[0])
        for at in game.world.galaxy.turn.entered:
            if at in look(game).attacks:
                decks.turn_up(game, at)
        return ()


class ToMovement(Task, frozen=True):
    def run(self, game: Game) -> Sequence[Step]:
        edit_turn(game, step="movement", budgets={})
        s = look(game)
        edit(game, serial=s.galaxy.serial + 1)
        seats = tuple(seat for seat in s.seats if seat in s.turn.seats)
        return (Movement(seats, s.galaxy.serial),) if seats else ()
