"""Game Setup (SI-1, SI-2, SI-54, SI-56)."""

from collections.abc import Sequence
from typing import ClassVar

from starhall.engine import Action, OneOf, Refusal, Seat, Step, Task
from starhall.games.stelcon import events
from starhall.games.stelcon.layout import layout
from starhall.games.stelcon.rules import decks
from starhall.games.stelcon.rules.choices import Compulsory
from starhall.games.stelcon.rules.sequence import BeginRound
from starhall.games.stelcon.rules.table import announce, edit, edit_empire, look
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Empire, Galaxy, Game, Sector, World
from starhall.games.stelcon.view import View

DEALT = 5


def teams(players: int) -> Sequence[Sequence[int]]:
    return ((0, 3), (1, 4), (2, 5)) if players == 6 else ()


def set_up(game: Game) -> Sequence[Step]:
    seats, components = game.seats, game.components
    boards = layout(len(seats), game.options.neutral_boards).seated
    empires = {seat: Empire(f"H{board}") for seat, board in zip(seats, boards, strict=True)}
    sides = tuple(tuple(seats[place] for place in team) for team in teams(len(seats)))
    galaxy = Galaxy(empires, sides or tuple((seat,) for seat in seats), discards={"conquest": (), "sector": ()})
    cards = components.cards.values()
    starters = game.shuffled([card.card for card in cards for _ in range(card.starters)])
    others = game.shuffled([card.card for card in cards for _ in range(card.copies - card.starters)])
    sectors = game.shuffled([card.sector for card in components.sectors.values() for _ in range(card.copies)])
    game.world = World(galaxy, {"conquest": (*starters, *others), "sector": tuple(sectors)}, dict.fromkeys(seats, ()))
    order, dice = game.roll_off(seats)
    announce(game, events.RolledForRaces({seat: dice[seat] for seat in order}))
    return (*map(ChoosingRace, order), Deal(order[0]))


def unchosen(s: Situation) -> list[str]:
    chosen = {empire.race for empire in s.galaxy.empires.values()}
    return [race for race in s.components.races if race not in chosen]


class ChooseRace(Action, frozen=True):
    race: str

    @staticmethod
    def race_choices(view: View) -> OneOf[str]:
        return OneOf(unchosen(view.table), Refusal("SI-1", "Choose a race that nobody has taken."))

    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        s = look(game)
        edit_empire(game, seat, race=self.race, docked=dict.fromkeys(game.components.hulls, "dry_dock"))
        edit(game, sectors={**s.galaxy.sectors, s.home(seat): Sector(race=self.race, holder=seat)})
        announce(game, events.RaceChosen(seat, self.race))
        return ()


class ChoosingRace(Compulsory, frozen=True):
    actions: ClassVar = (ChooseRace,)


class Deal(Task, frozen=True):
    highest: Seat

    def run(self, game: Game) -> Sequence[Step]:
        s = look(game)
        neutral = [at for at in s.layout.locations if at[0] == "H" and at not in s.homes]
        for at, race in zip(neutral, game.shuffled(unchosen(s)) if neutral else (), strict=False):
            edit(game, sectors={**game.world.galaxy.sectors, at: Sector(race=race)})
            announce(game, events.NeutralPlaced(at, race))
        for seat in game.seats:
            decks.draw(game, seat, DEALT)
        first = next((seat for seat in game.seats if s.race(seat).traits.first), self.highest)
        sides = s.galaxy.sides
        start = sides.index(s.sides[first])
        edit(game, sides=sides[start:] + sides[:start])
        return (BeginRound(),)
