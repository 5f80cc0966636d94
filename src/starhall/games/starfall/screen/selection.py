"""The ships that are picked: where they can go, what they might find there, and what they risk."""

from collections.abc import Mapping
from functools import cached_property

from starhall.engine import Action, Refusal
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.naming import Names
from starhall.games.starfall.reckoning import navigation, searching
from starhall.games.starfall.reckoning.navigation import FALL, Course
from starhall.games.starfall.rules.discovery import Search
from starhall.games.starfall.rules.enemy import Advance, Command
from starhall.games.starfall.rules.movement import Emerged, GoOn, Move
from starhall.games.starfall.screen import foresight
from starhall.games.starfall.screen.idle import forfeited, moving
from starhall.games.starfall.screen.ui import Ui
from starhall.games.starfall.ships import FleetId, Tally, is_marker, minus, plus
from starhall.games.starfall.state import Sought, kind_at
from starhall.games.starfall.view import View
from starhall.screen.words import listed, percent


class Selection:
    """With no `course`, nothing is picked that can move."""

    def __init__(self, view: View, ui: Ui) -> None:
        self.view, self.ui = view, ui
        self.question = question = view.question if view.seat not in view.resigned else None
        self.course: Course | None = None
        self.ships: Tally = {}
        self.fleet: FleetId = ""
        self.bar: Refusal | None = None  # Why those that are picked cannot move.
        if isinstance(question, Command):
            self.course = Advance.path_choices(view)
        elif isinstance(question, Emerged):
            self.course, self.ships, self.fleet = question.course(view), question.ships, question.fleet
        elif moving(view) and ui.fleet and (ui.picked or not view.me.fleets[ui.fleet].ships):
            fleet, self.ships, self.fleet = view.me.fleets[ui.fleet], ui.picked, ui.fleet
            for ship in minus(ui.picked, navigation.movable(view, fleet)):
                self.bar = navigation.move_bar(view, fleet, ship) or navigation.ONE_MOVE
            self.course = None if self.bar else Move.path_choices(view, ui.fleet, ui.picked)

    @property
    def origin(self) -> Hex | None:
        return None if self.course is None else self.course.start[0]

    @property
    def force(self) -> Tally:
        """The ships that would move, be they the player's own or an Enemy Fleet that he commands."""
        commanded = self.question.fleet if isinstance(self.question, Command) else None
        return {"military": self.view.enemy_strength[commanded]} if commanded else self.ships

    @cached_property
    def reach(self) -> Mapping[Hex, tuple[Hex, ...]]:
        return {} if self.course is None else self.course.reach()

    @property
    def dummy(self) -> bool:
        return bool(self.fleet) and not self.ships

    @property
    def explorers(self) -> bool:
        """Whether they are Explorers alone, which can search where they stop without holding up other ships."""
        return self.course is not None and set(self.ships) == {"explorer"} and not Search.barred(self.view)

    @property
    def sought(self) -> Sought | None:
        return self.ui.sought if self.explorers and self.ui.sought else None

    def can_fall(self, hex: Hex) -> bool:
        return self.course is not None and hex in self.reach and not self.course.point_bar(hex)

    def risks(self, hex: Hex) -> list[str]:
        """What the player should know before the move ends there."""
        view, kind, risks = self.view, kind_at(self.view.features, hex), []
        if self.dummy or self.course is None:
            return []
        if kind == "point" and (bar := self.course.point_bar(hex)):
            risks.append(f"They cannot fall there. {bar.reason}")
        if kind == "storm":
            toll = foresight.of_storm(view, plus(view.me.force(hex), self.force))
            odds = f"expect to lose {toll.losses:.1f} ships, and all of them {percent(toll.wiped_out)} of the time"
            risks.append(f"The Ion Storm will strike them: {odds}.")
        # The Enemy player's own fleets are among the opposed hexes.
        opposed = hex in view.opposed if self.ships else any(hex in it.stacks for it in view.footprints.values())
        if opposed and (kind != "cloud" or view.options.avoiding_combat):
            risks.append("Opposing pieces are there. Unless they are dummies, there will be a battle.")
        if self.sought and not kind and (bar := searching.search_bar(view, hex, self.sought)):
            risks.append(f"That search is barred there. {bar.reason}")
        return risks + self.forfeits(self.ships)

    def forfeits(self, ships: Tally) -> list[str]:
        view, say = self.view, Names(self.view, {})
        waiting = forfeited(view, self.ui.bound, ships)
        left = [f"{say.ships(idle)} at {view.me.fleets[name].hex}" for name, idle in waiting.items()]
        order = "Pi ships go first, then other Infinity ships, and Explorers last."
        return [f"After this, your {listed(left)} cannot move in this turn. {order}"] if left else []

    def actions(self, hex: Hex, fall: bool) -> list[Action]:
        """Go there, and then fall or search."""
        path = (*self.reach[hex], FALL) if fall else self.reach[hex]
        if isinstance(self.question, Command):
            return [Advance(path)]
        emerged = isinstance(self.question, Emerged)
        move = GoOn(path) if emerged else Move(self.fleet, self.ships, path)
        if fall or not self.sought or not searching.search_value(self.view, hex, self.sought):
            return [move]
        marker: FleetId | None = self.fleet if is_marker(self.fleet) else None
        if marker and self.ships != self.view.me.fleets[marker].ships:
            marker = next(iter(self.view.free_markers), None)
        return [move, Search(marker or hex, self.sought)]
