"""Arrange a position in Stellar Conquest, then play on from it as players do.

    scene = Scene(turn=5)
    scene.ships(TEAL, CANIS, corvette=2)
    scene.colony(ROSE, CANIS, 10, missile_base=1)
    scene.dice(1, 6, 6)
    scene.start(TEAL)

    scene.end_movement()
    scene.attack(CANIS)
    assert scene.heard(None, Conquered)

Only arranging touches the true state. After `start`, everything goes through `game.apply` and the seats' views.
A seat without ships is passed over, so a scene needs only the pieces that it is about.
"""

import pytest
from msgspec.structs import replace

import starhall
from starhall.games.stellar_conquest.rules import control, fleets
from starhall.games.stellar_conquest.rules.barrage import Aim
from starhall.games.stellar_conquest.rules.colonization import EndTurn, Land, Planets
from starhall.games.stellar_conquest.rules.conquest import Attack
from starhall.games.stellar_conquest.rules.movement import EndMovement, Move, Movement, Send
from starhall.games.stellar_conquest.rules.production import Production
from starhall.games.stellar_conquest.rules.sequence import GameTurn, PlayerTurn, ProductionTurn
from starhall.games.stellar_conquest.rules.withdrawal import Withdraw
from starhall.games.stellar_conquest.state import (
    SHIP_TYPES,
    Colony,
    Group,
    LostColony,
    Survey,
    change,
    summed,
    tally,
)

# With two players, teal enters at FF20 and rose at A1. With three: FF20, A21, FF1. With four: FF20, A21, A1, FF1.
TEAL, ROSE, AMBER, VIOLET = "teal", "rose", "amber", "violet"
SPECTATOR = None

SCORPII, BARNARD, HAMAL, DUBHE, ALTAIR, KRUGER, CYGNI = "AA19", "CC17", "AA15", "CC12", "Y14", "X16", "W13"
INDI, CANIS, OPHIUCHI, KAPETYN, DIPHDA, DENEB = "D4", "G5", "H2", "E7", "F9", "I8"
LALANDE, CETI, MIRA, RASTABAN, ALCOR, CANOPUS, DRACONIS = "B18", "E17", "H18", "I16", "L18", "P10", "Q11"


def new_game(players=2, seed=1, **options):
    return starhall.new_game("stellar-conquest", players=players, seed=seed, **options)


class Scene:
    """An empty map on `turn`. `Scene.opening()` is a new game instead, waiting for the bonus to be spent."""

    def __init__(self, players=2, turn=5, seed=1, **options):
        self.game = new_game(players, seed, **options)
        self.log = []  # Every event since the start, each with its audience.
        self.watchers = []  # Each is called with the game after every change.
        self.game.world = replace(self.game.world, turn=turn, phase="turn")
        for seat in self.game.seats:
            change(self.game, seat, groups=(), groups_made=0)

    @classmethod
    def opening(cls, players=2, seed=1, **options):
        scene = cls(players, seed=seed, **options)
        scene.game = new_game(players, seed, **options)
        return scene

    # Arranging. A planet is given by its id, such as "G5/3", or by its star, which means the innermost one.

    def ships(self, seat, hex, **fields):
        """Counts by type, and any other fields of a Group: `corvette=2, transport=5, destination=CETI`."""
        counts = {ship: fields.pop(ship) for ship in SHIP_TYPES if ship in fields}
        cargo = {"people": seat} | {name: fields.pop(name) for name in ("people", "origin", "cet") if name in fields}
        fields.setdefault("under_way", "destination" in fields and hex not in self.board.stars)
        for ship, count in counts.items():
            group = Group(fleets.NEW, count, ship, hex, **fields, **(cargo if ship == "transport" else {}))
            fleets.add(self.game, seat, [group])

    def card(self, star, card=None):
        """Draw a star's card: by default the first left in its deck that has planets. Returns their ids."""
        cards, components = self.game.world.cards, self.game.components
        if card is None:
            left = (card for card in components.decks[self.board.stars[star].colour] if card not in cards.values())
            card = cards.get(star) or next(card for card in left if components.planets(star, card))
        self.game.world = replace(self.game.world, cards={**cards, star: card})
        return [planet.id for planet in components.planets(star, card)]

    def explored(self, seat, *stars):
        for star in stars:
            self.card(star)
            world = self.game.world
            survey = Survey(world.cards[star], self.game.components.planets(star, world.cards[star]), world.turn - 1)
            change(self.game, seat, surveys={**world.empires[seat].surveys, star: survey})

    def colony(self, seat, planet, population, people=None, **fields):
        """With another's `people` it is a conquered colony, which needs a warship to guard it. Returns its id."""
        star, people = planet.partition("/")[0], people or seat
        self.explored(seat, star)
        self.explored(people, star)
        empires = self.game.world.empires
        site = next(site for site in empires[seat].surveys[star].planets if planet in (star, site.id))
        control.put_colony(self.game, seat, Colony(site, people, population, **fields))
        if people != seat:
            lost = {site.id: LostColony(site, seat, self.game.world.turn - 1)}
            change(self.game, people, lost_colonies={**empires[people].lost_colonies, **lost})
        return site.id

    def technologies(self, seat, *names, **part_paid):
        speed = max([2, *(self.game.components.research[name].speed for name in names)])
        change(self.game, seat, technologies=names, speed=speed, research=part_paid)

    def posts(self, seat, *stars):
        change(self.game, seat, posts=self.board.in_order(stars))

    def dice(self, *faces):
        """The next faces to be thrown, in place of any that were scripted before."""
        self.game.state.dice = replace(self.game.state.dice, script=faces)

    def start(self, seat=TEAL):
        """Begin this seat's turn. Play goes on from there to the end of the game."""
        steps = self._steps_of_turn()
        return self._begin(steps[steps.index(PlayerTurn(seat)) :])

    def start_production(self):
        """Begin the production that follows this turn or, if none does, the next one."""
        self.game.world = replace(self.game.world, turn=-(-self.game.world.turn // 4) * 4)
        steps = self._steps_of_turn()
        return self._begin(steps[steps.index(ProductionTurn()) :])

    def _steps_of_turn(self):
        return GameTurn(self.game.world.turn).run(self.game)

    def _begin(self, steps):
        control.update_sieges(self.game)
        self.game.events = []
        self.game.begin(steps)
        self._record()
        return self

    # Acting. Where no seat is named, it is the one that is waited for.

    def apply(self, seat, action):
        events = self.game.apply(seat, action)
        self._record()
        return events

    def _record(self):
        self.log += self.game.events
        for watcher in self.watchers:
            watcher(self.game)

    def do(self, *actions):
        for action in actions:
            self.apply(self.seat, action)

    def refused(self, action, seat=None):
        """The rule that the refusal cites."""
        with pytest.raises(starhall.IllegalAction) as refusal:
            self.game.apply(seat or self.seat, action)
        return refusal.value.rule

    def send(self, origin, destination, **ships):
        self.do(Send(origin, self.pick(origin, **ships), destination))

    def move(self, origin, *path, **ships):
        self.do(self.moving(origin, *path, **ships))

    def moving(self, origin, *path, **ships):
        """The Move, not yet made."""
        me, picked = self.me(self.seat), self.pick(origin, **ships)
        captives = {group.id: picked.pop(group.id) for group in me.groups if group.id in picked if me.is_captive(group)}
        return Move(origin, path, picked, captives)

    def end_movement(self):
        self.do(EndMovement())

    def aim(self, **targets):
        """For each type of firer, one target a shot: `corvette=["rose-scout-1", "rose-scout-1"]`."""
        self.do(Aim(**{firer: summed((unit, 1) for unit in units) for firer, units in targets.items()}))

    def withdraw(self, **ships):
        self.do(Withdraw(self.pick(self.view(self.seat).battle.star, **ships)))

    def attack(self, *planets):
        """Attack these colonies together. A star means every colony seen there."""
        star = planets[0].partition("/")[0]
        named = self.me(self.seat).surveys[star].colonies if planets == (star,) else planets
        self.do(Attack(star, dict.fromkeys(named, 1)))

    def land(self, planet, millions=None, people=None):
        self.do(self.landing(planet, millions, people))

    def landing(self, planet, millions=None, people=None):
        """The Land, not yet made: by default of all the seat's own people at the star."""
        star, people, me = planet.partition("/")[0], people or self.seat, self.me(self.seat)
        planet = me.surveys[star].planets[0].id if planet == star else planet
        transports = [group for group in me.at(star) if group.people == people]
        return Land(planet, people, _first(transports, millions) if millions else fleets.counts(transports))

    def end_turn(self):
        self.do(EndTurn())

    def play_until(self, done):
        """Everyone answers with defaults until `done()`."""
        while not done():
            assert self.game.result is None, "The game ended first."
            self.do(self.view(self.seat).decision.default)

    def skip_to(self, seat, turn=None):
        """Play defaults until this seat's next movement step begins, or the one on `turn`."""
        now = (self.view().turn, self.view().active)

        def there():
            then = (self.view().turn, self.view().active)
            return isinstance(self.view(seat).question, Movement) and then != now and turn in (None, then[0])

        self.play_until(there)

    def skip_to_question(self, seat, kind):
        self.play_until(lambda: self.asked == (seat, kind))

    def skip_to_planets(self):
        """Play defaults until the next player is asked about attacks and landings."""
        self.play_until(lambda: isinstance(self.question, Planets))

    def skip_to_production(self):
        self.play_until(lambda: isinstance(self.question, Production))

    def produce(self, **orders):
        """Each seat writes the orders listed under its name, and all commit."""
        for seat in self.game.waiting:
            for order in (*orders.get(seat, ()), {"kind": "commit"}):
                self.apply(seat, order)

    def finish(self):
        self.play_until(lambda: self.game.result)
        return self.game.result

    def reload(self):
        self.game = starhall.loads(starhall.dumps(self.game))

    # Seeing.

    @property
    def board(self):
        return self.game.components.board

    @property
    def seat(self):
        return self.game.waiting[0]

    @property
    def question(self):
        return self.view(self.seat).question

    @property
    def asked(self):
        """Who is waited for, and the kind of question."""
        return self.seat, self.question.kind

    def view(self, seat=SPECTATOR):
        return self.game.view(seat)

    def me(self, seat):
        return self.view(seat).me

    def fleet(self, seat, hex=None):
        """The seat's ships in a hex, or on the whole map, by type."""
        return tally(self.me(seat).at(hex) if hex else self.me(seat).groups)

    def stacks(self, seat):
        """The hexes in which everyone sees this seat's ships."""
        return set(self.view().footprints[seat].stacks)

    def pick(self, hex, seat=None, **ships):
        """Group ids and counts for so many ships of each type in a hex, or for all that are there."""
        stack = self.me(seat or self.seat).at(hex)
        picked = {} if ships else fleets.counts(stack)
        for ship, count in ships.items():
            picked |= _first([group for group in stack if group.type == ship], count)
        return picked

    def choices(self, kind, seat=None, **fields):
        """The domain of the field that follows these."""
        return self.view(seat or self.seat).decision.choices({"kind": kind, **fields}).domain

    def heard(self, seat, kind=object):
        """The events of this class that a seat has been told, without their audiences."""
        return [replace(event, audience=()) for event in self.log if isinstance(event, kind) and event.seen_by(seat)]


def _first(groups, count):
    ships = [group.id for group in groups for _ in range(group.count)]
    assert len(ships) >= count, f"There are only {len(ships)} such ships."
    return summed((group, 1) for group in ships[:count])
