"""108, 400 and SF-56: laying out a scenario."""

from starhall.engine import EVERYONE, Seat, Step
from starhall.games.starfall.components import Colour, Placement
from starhall.games.starfall.events import ControllerChosen, HomeChosen
from starhall.games.starfall.mapboard import Hex, Quadrant, neighbours
from starhall.games.starfall.rules import elimination, fleets, systems, tables
from starhall.games.starfall.rules.outfitting import Outfitting, chart
from starhall.games.starfall.rules.sequence import GameTurn
from starhall.games.starfall.state import Empire, Footprint, Game, System, World, change, kind_at, scenario_of, update
from starhall.games.starfall.view import uses_enemy_fleets


def set_up(game: Game) -> tuple[Step, ...]:
    scenario, seats = scenario_of(game), game.seats
    game.world = World(dict.fromkeys(seats, Empire()), dict.fromkeys(seats, Footprint()))
    if len(seats) > 1 and uses_enemy_fleets(game.options, game.components, seats):  # 302 A2.
        controller = game.roll_off(seats)[0][0]
        update(game, controller=controller)
        game.tell(ControllerChosen(controller), to=EVERYONE)
        seats = tuple(seat for seat in seats if seat != controller or not scenario.enemy_player)
    named = [game.components.colours[name] for name in scenario.colours.get(str(len(seats)), ())]
    layout = _Layout(game, dict(zip(seats, named or [Colour()] * len(seats), strict=True)))
    for seat in seats:
        _choose_home_type(game, seat)
        change(game, seat, home=layout.place(seat, 0))
    for seat in seats:
        for line in range(1, len(scenario.layout)):
            layout.place(seat, line)
        if scenario.fleet:
            fleets.place(game, seat, game.world.empires[seat].home, scenario.fleet, "set_up", None)
    return (Outfitting(), GameTurn(1)) if scenario.points else (GameTurn(1),)


def _choose_home_type(game: Game, seat: Seat) -> None:
    """Table 501."""
    planets, lives = game.components.home.cells
    planet, life = scenario_of(game).planet, lives[0]
    if planet is None:
        first, second = game.roll(2)
        planet, life = planets[first - 1], lives[second - 1]
    change(game, seat, planet=planet, life=life)
    game.tell(HomeChosen(seat, planet, life), to=(seat,))


class _Layout:
    def __init__(self, game: Game, colours: dict[Seat, Colour]) -> None:
        self.game, self.colours = game, colours
        self.quadrants = {seat: list(colour.quadrants) for seat, colour in colours.items()}

    def quadrant(self, seat: Seat, number: int) -> Quadrant:
        """One that has yet to be rolled must be new to everyone's set-up."""
        while len(self.quadrants[seat]) <= number:
            rolled = tables.d66(self.game)
            if not any(rolled in used for used in self.quadrants.values()):
                self.quadrants[seat].append(rolled)
        return self.quadrants[seat][number]

    def place(self, seat: Seat, line: int) -> Hex:
        game, placement, fixed = self.game, scenario_of(self.game).layout[line], self.colours[seat].hexes
        kind = "point" if placement.piece == "point" else "system"
        hex = fixed[line] if fixed else self._roll_hex(self.quadrant(seat, placement.quadrant), kind)
        if kind == "system":
            systems.place_system(game, hex, self._system(seat, placement), seat)
            systems.log(game, seat, hex, 0)
            return hex
        elimination.place_point(game, hex)
        if placement.focus is not None:
            chart(game, seat, hex, self.quadrant(seat, placement.focus))
        return hex

    def _roll_hex(self, quadrant: Quadrant, kind: str) -> Hex:
        features = self.game.world.features
        while True:
            hex = quadrant + tables.d66(self.game)
            if hex not in features and all(kind_at(features, near) != kind for near in neighbours(hex)):
                return hex

    def _system(self, seat: Seat, placement: Placement) -> System:
        """SF-57: a stated figure is the output, from which the base is read back."""
        components, planets = self.game.components, (self.game.world.empires[seat].planet,)
        developed = placement.piece != "colonized"
        outputs = components.outputs(developed)
        if placement.output is None:
            return System(planets, tables.read(self.game, "505", components.resources)[0], developed=developed)
        if placement.piece == "home":
            return System(planets, len(outputs), home_output=placement.output, developed=True)
        return System(planets, outputs.index(placement.output) + 1, developed=developed)
