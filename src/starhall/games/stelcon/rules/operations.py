"""Step 3: battles and scouting in the order that the lead chooses, and the squads' moves after them."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import Action, Jointly, OneOf, Refusal, Seat, Step, Task
from starhall.games.stelcon import events
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import berths, combat, exploration, scouting
from starhall.games.stelcon.rules.deeds import DEEDS, Done
from starhall.games.stelcon.rules.table import announce, edit, edit_turn, look, use_up
from starhall.games.stelcon.rules.timing import Deed, OwnTime
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Craft, Game
from starhall.games.stelcon.view import View


def not_lead(view: View) -> Refusal | None:
    s = view.table
    return None if s.led(s.turn.seats)[0] == view.me else Refusal("SI-54", "Your teammate leads this turn.")


class Fight(Deed, frozen=True):
    weight: ClassVar[float] = 3
    at: Location

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return not_lead(view)

    @staticmethod
    def at_choices(view: View) -> OneOf[Location]:
        return OneOf(view.table.attacks, Refusal("Combat", "No attack is waiting there."))

    def perform(self, game: Game, seat: Seat) -> Sequence[Step]:
        return (combat.BeginBattle(self.at),)


class Scout(Deed, frozen=True):
    weight: ClassVar[float] = 3
    at: Location

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return not_lead(view)

    @staticmethod
    def at_choices(view: View) -> OneOf[Location]:
        return OneOf(view.table.scoutings, Refusal("Scouting", "No scout is waiting there."))

    def perform(self, game: Game, seat: Seat) -> Sequence[Step]:
        return scouting.scout(game, self.at)


class ExploreAgain(Deed, frozen=True):
    at: Location

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        able = view.table.race(view.me).traits.explores_again
        return None if able else Refusal("Exploration", "Your race explores a sector only as it takes it.")

    @staticmethod
    def at_choices(view: View) -> OneOf[Location]:
        s = view.table
        return OneOf(
            (at for at in s.colonies if s.holder(at) == view.me and s.ships_at(at, (view.me,))),
            Refusal("Exploration", "Choose a sector that you hold and have a ship in."),
            lambda at: Refusal("Exploration", "Once a turn for each sector.") if at in s.turn.used else None,
        )

    def perform(self, game: Game, seat: Seat) -> Sequence[Step]:
        use_up(game, self.at)
        return exploration.explore(game, seat, self.at)


def _fly(game: Game, craft: Craft, arrived: Craft) -> None:
    edit(game, craft={**game.world.galaxy.craft, craft.id: arrived})
    announce(game, events.Moved(craft.seat, (craft.id,), craft.at, arrived.at))


def havens(s: Situation, craft: Craft) -> list[Location]:
    """Where it may fly after the battles. A squad needs a slot there, and may not take one that another needs."""
    reach = berths.reach(s, craft)
    places = [at for at in reach if at != craft.at]
    if craft.type == "fighter":
        return places
    places = [at for at in places if s.free_slots(craft.seat, at) > 0]
    if all(s.free_slots(craft.seat, other.at) >= 0 for other in s.craft_of(craft.seat)):
        return places

    def lost_after(arrived: Craft) -> int:
        after = s.given(replace(s.galaxy, craft={**s.galaxy.craft, craft.id: arrived}))
        return len(berths.doomed(after, (craft.seat,)))

    lost = lost_after(craft)
    return [at for at in places if lost_after(reach[at]) <= lost]


class Regroup(Deed, frozen=True):
    """SI-14: a squad or a fighter uses moves that it has left."""

    weight: ClassVar[float] = 0.3
    craft: str
    to: Location

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return Refusal("SI-14", "Squads move again once all battles are over.") if view.table.attacks else None

    @staticmethod
    def craft_choices(view: View) -> OneOf[str]:
        s = view.table

        def objection(name: str) -> Refusal | None:
            if s.galaxy.craft[name].at in s.scoutings:
                return Refusal("Scouting", "It has yet to scout.")
            return None if havens(s, s.galaxy.craft[name]) else Refusal("SI-14", "It can reach no free slot.")

        refusal = Refusal("SI-14", "Choose a squad or a fighter of yours.")
        return OneOf((craft.id for craft in s.craft_of(view.me)), refusal, objection)

    @staticmethod
    def to_choices(view: View, craft: str) -> OneOf[Location]:
        refusal = Refusal("SI-14", "It must fly through friendly sectors, and a squad must end in a free slot.")
        return OneOf(havens(view.table, view.galaxy.craft[craft]), refusal)

    def perform(self, game: Game, seat: Seat) -> Sequence[Step]:
        craft = game.world.galaxy.craft[self.craft]
        _fly(game, craft, berths.reach(look(game), craft)[self.to])
        return ()


class Operations(OwnTime, Jointly, frozen=True):
    actions: ClassVar = (Fight, Scout, ExploreAgain, Regroup, *DEEDS, Done)

    def unfinished(self, view: View) -> Refusal | None:
        if (view.table.attacks or view.table.scoutings) and not not_lead(view):
            return Refusal("Combat", "Every attack and scouting trip must be resolved first.")
        return None

    def default(self, view: View) -> Action:
        s = view.table
        if not self.unfinished(view):
            return Done()
        return Fight(next(iter(s.attacks))) if s.attacks else Scout(next(iter(s.scoutings)))

    def resumption(self) -> Step:
        return ToOperations()


class ToOperations(Task, frozen=True):
    def run(self, game: Game) -> Sequence[Step]:
        edit_turn(game, step="operations")
        s = look(game)
        seats = s.led(s.turn.seats)
        return (Operations(seats),) if seats else ()


class FindBerths(Task, frozen=True):
    """Squads that have been left without a slot fly to one, if they can."""

    def run(self, game: Game) -> Sequence[Step]:
        edit_turn(game, step="draw")
        s = look(game)
        for seat in s.turn.seats:
            for name, at in berths.berthing(s, seat).items():
                if at and at != (craft := s.galaxy.craft[name]).at:
                    _fly(game, craft, berths.reach(s, craft)[at])
        return ()
