"""The galaxy and the players' races."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

from starhall.games.quantum import phrases
from starhall.games.quantum.components import look_up
from starhall.games.quantum.desk import galaxy_of
from starhall.games.quantum.galaxy import Galaxy, Square
from starhall.games.quantum.options import Options
from starhall.games.quantum.orders.founding import first_weapons
from starhall.games.quantum.rules import natives, surveys
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Chart, Game, Population, Race, World
from starhall.games.quantum.view import master_of

PLACINGS = 200
CLEAR_OF_HOLES, CLEAR_OF_STARFARERS, QUICK_START_REACH = 2, 5, 5
HOME = Chart("habitable")
BLACK_HOLE = Chart("black hole")


def _place(galaxy: Galaxy, count: int, gap: int, draw: Callable[[int], int]) -> list[Square] | None:
    """QT-1. `draw` gives a number below the one that it is given."""
    for _ in range(PLACINGS):
        free, homes = list(galaxy.squares), list[Square]()
        while free and len(homes) < count:
            homes.append(free[draw(len(free))])
            near = {homes[-1], *galaxy.within(homes[-1], gap)}
            free = [square for square in free if square not in near]
        if len(homes) == count:
            return homes
    return None


@lru_cache(maxsize=64)
def layout(galaxy: Galaxy, count: int, gap: int) -> list[Square] | None:
    """Some way to fit the homeworlds, if one is found. It decides whether a map is refused, whatever the seed."""
    return _place(galaxy, count, gap, Random(0).randrange)


def misfit(players: int, options: Options) -> str | None:
    races, galaxy = players - options.game_master, galaxy_of(options)
    if layout(galaxy, races, options.home_gap):
        return None
    size = f"{galaxy.width} by {galaxy.height}"
    return f"A galaxy of {size} cannot fit {races} homeworlds more than {options.home_gap} apart (QT-1)."


def _homes(game: Game, galaxy: Galaxy, count: int) -> list[Square]:
    gap = game.options.home_gap
    if homes := _place(galaxy, count, gap, lambda size: game.roll(1, size)[0] - 1):
        return homes
    east, north = game.roll(1, galaxy.width)[0], game.roll(1, galaxy.height)[0]
    known = (galaxy.offset("1/1", home) for home in layout(galaxy, count, gap) or ())
    return game.shuffled([galaxy.square(x + east, y + north) for x, y in known])


def black_holes(options: Options) -> int:
    """QT-2."""
    usual = min(100, max(20, len(galaxy_of(options).squares) // 50))
    return usual if options.black_holes is None else options.black_holes


def _systems(game: Game, galaxy: Galaxy, homes: list[Square]) -> dict[Square, Chart]:
    """QT-2 and QT-7."""
    tables, squares = game.components.tables, galaxy.squares
    clear = {square for home in homes for square in (home, *galaxy.within(home, CLEAR_OF_HOLES))}
    holes = game.shuffled([square for square in squares if square not in clear])[: black_holes(game.options)]
    settled = {square for home in homes for square in galaxy.within(home, CLEAR_OF_STARFARERS)}
    dice = iter(game.roll(2 * len(squares)))
    systems = {}
    for square in squares:
        planets, people = look_up(tables.planets, next(dice) + next(dice)), "none"
        if planets in ("habitable", "twins"):
            people = look_up(tables.natives, max(sum(game.roll(2)) for _ in range(1 + (planets == "twins"))))
        if planets != "barren":
            systems[square] = Chart(planets, "primitive" if people == "starfaring" and square in settled else people)
    return systems | dict.fromkeys(holes, BLACK_HOLE) | dict.fromkeys(homes, HOME)


def new_race(ref: Referee, id: str, home: Square, weapon: str) -> Race:
    """With a name and description by lot, and a Homeworld."""
    used = {desk.race.name for desk in ref.desks.values()}
    name = ref.pick([name for name in phrases.RACES if name not in used])
    description = f"{ref.pick(phrases.TEMPERS)} people {ref.pick(phrases.ORIGINS)}, {ref.pick(phrases.CUSTOMS)}."
    race = Race(id, name, home, weapon, "human" if ref.options.campaign == "II" else "alien", description=description)
    race.populations[home], race.charts[home] = Population("Homeworld", "homeworld"), ref.system(home)
    ref.world.entered.setdefault(home, ref.year)
    return race


def set_up(game: Game) -> None:
    options: Options = game.options
    galaxy, seats = galaxy_of(options), [seat for seat in game.seats if seat != master_of(game.seats, options)]
    homes = _homes(game, galaxy, len(seats))
    game.world = World(
        1, options.end_year or options.possible_ends[0] - 2 + sum(game.roll(2)), _systems(game, galaxy, homes)
    )
    ref = Referee(game)
    weapons: list[str] = []
    for seat, home in zip(seats, homes, strict=True):
        desk = ref.admit(new_race(ref, seat, home, ""))
        weapons = weapons or ref.by_lot(first_weapons(desk))
        race = desk.race
        race.weapon, race.pregame, race.reserve = weapons.pop(), True, options.purse
        race.tech = {"armor": 1} | dict.fromkeys(("fusion", "electronics", "gft", race.weapon), options.start_tech)
    if options.quick_start:
        for desk in ref.living():
            for square in galaxy.within(desk.race.home, QUICK_START_REACH):
                ref.world.entered.setdefault(square, 0)
                surveys.complete(ref, desk, square)
        natives.hold_talks(ref)
        natives.share_out(ref)
    ref.publish()
