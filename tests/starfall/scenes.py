"""Arrange a position in Starfall, then play on from it as players do.

    scene = Scene()
    scene.fleet(TEAL, "3344", "A", military=4)
    scene.fleet(ROSE, "3344", "A", explorer=1)
    scene.operate().dice(*totals(7, 7)).do(Fight("3344")).take_losses()

Only arranging touches the true state. Each seat begins with a T7 Home System in a corner, and nothing else.
"""

import pytest
from msgspec.structs import replace

from starhall.bots.features import Features
from starhall.engine import Game, IllegalAction
from starhall.games.starfall import RULES
from starhall.games.starfall.observation import observe
from starhall.games.starfall.rules import fleets, outfitting, systems
from starhall.games.starfall.rules.construction import EndBuilding
from starhall.games.starfall.rules.enemy import EnemyPhase
from starhall.games.starfall.rules.movement import EndMovement
from starhall.games.starfall.rules.operations import EndTurn
from starhall.games.starfall.rules.sequence import GameTurn, PlayerTurn
from starhall.games.starfall.rules.victory import VictoryCheck
from starhall.games.starfall.ships import Fleet, plus
from starhall.games.starfall.state import Empire, EnemyFleet, Feature, Footprint, System, World, change, update

TEAL, ROSE, AMBER, VIOLET = "teal", "rose", "amber", "violet"
SPECTATOR = None
HOMES = {TEAL: "1144", ROSE: "6644", AMBER: "1644", VIOLET: "6144"}
HOME = HOMES[TEAL]
FAR = "3344"  # In an empty quadrant. It touches 3336, 3341, 3345, 3353, 3361 and 3362.


def new_game(players=2, seed=1, script=(), **options):
    """`script` holds the first faces that the set-up throws."""
    game = Game.start(RULES, players, seed, options)
    if script:
        game.state.dice, game.events = replace(game.state.dice, script=tuple(script)), []
        game.begin(RULES.set_up(game))
    return game


def observed(view):
    observe(view, features := Features())
    return features


def totals(*sums):
    """Two dice for each."""
    return [face for total in sums for face in (total // 2, total - total // 2)]


def d66(*codes):
    return [int(digit) for code in codes for digit in str(code)]


class Scene:
    def __init__(self, players=2, turn=5, seed=1, controller=None, homeless=(), **options):
        self.game = game = new_game(players, seed, **options)
        self.log, self.watchers = [], []
        seats = game.seats
        game.world = World(dict.fromkeys(seats, Empire()), dict.fromkeys(seats, Footprint()), turn, seats)
        update(game, controller=controller)
        for seat in seats:
            if options.get("scenario") != 6 or seat != controller:
                change(game, seat, home=HOMES[seat], planet="T7", life="H", banned=options.get("scenario") == 6)
                if seat not in homeless:
                    self.system(HOMES[seat], seat, 6, developed=True, home_output=12)

    @classmethod
    def opening(cls, players=2, seed=1, script=(), **options):
        scene = cls.__new__(cls)
        scene.game, scene.watchers = new_game(players, seed, script, **options), []
        scene.log = list(scene.game.events)
        return scene

    # Arranging.

    def system(self, hex, holder=None, resources=3, planets=("T7",), known=None, **fields):
        """`known` gives the Hostility toward each seat that has surveyed it."""
        systems.place_system(self.game, hex, System(planets, resources, **fields), holder)
        features = self.game.world.features
        update(self.game, features={**features, hex: replace(features[hex], founded=hex == HOMES.get(holder))})
        for seat, hostility in ({holder: 0} | (known or {})).items():
            if seat:
                systems.log(self.game, seat, hex, hostility)
        return self

    def feature(self, hex, kind, number=0):
        systems.place_feature(self.game, hex, Feature(kind, number))
        return self

    def point(self, hex, focus=None, charted=(), number=11):
        self.feature(hex, "point", number)
        if focus:
            update(self.game, foci={**self.game.world.foci, hex: focus})
        for seat in charted:
            outfitting.chart(self.game, seat, hex, focus)
        return self

    def link(self, start, to, seat=TEAL):
        hex = next(start + zone for zone in ("11", "23", "54") if start + zone not in self.game.world.features)
        return self.point(hex, to, [seat])

    def fleet(self, seat, hex, marker=None, **ships):
        """With no marker the ships are loose, and with no ships it is a dummy."""
        fleets.add(self.game, seat, marker or hex, Fleet(hex, plus({}, ships)))
        if ships and seat not in [s for s, empire in self.game.world.empires.items() if hex in empire.surveys]:
            systems.visit(self.game, seat, hex)
        return self

    def enemy(self, hex, ships):
        world = self.game.world
        name = f"enemy {world.enemies_seen + 1}"
        update(
            self.game,
            enemy_fleets={**world.enemy_fleets, name: EnemyFleet(hex, hex[:2])},
            enemy_strength={**world.enemy_strength, name: ships},
            enemies_seen=world.enemies_seen + 1,
        )
        return self

    def empire(self, seat, **fields):
        change(self.game, seat, **fields)
        return self

    def dice(self, *faces):
        """The next faces to be thrown, in place of any that were scripted before."""
        self.game.state.dice = replace(self.game.state.dice, script=faces)
        return self

    def start(self, seat=TEAL):
        """Begin this seat's turn. The others follow in the order of seats, and then play goes on as usual."""
        seats = self.game.seats
        return self._begin(*self._turns(seats[seats.index(seat) :] + seats[: seats.index(seat)]))

    def enemy_phase(self):
        return self._begin(EnemyPhase(), *self._turns(self.game.seats))

    def game_turn(self):
        return self._begin(GameTurn(self.game.world.turn))

    def _turns(self, seats):
        playing = (seat for seat in seats if self.game.world.empires[seat].home)
        return (*map(PlayerTurn, playing), VictoryCheck(), GameTurn(self.game.world.turn + 1))

    def _begin(self, *steps):
        self.game.events = []
        self.game.begin(steps)
        return self._changed()

    # Playing.

    def move(self, seat=TEAL):
        """Begin this seat's turn, and go on to its movement."""
        self.start(seat)
        return self.do(EndBuilding()) if self.question == "building" else self

    def operate(self, seat=TEAL):
        return self.move(seat).end_movement()

    def end_movement(self):
        return self.do(EndMovement(probes=False))

    def do(self, *actions, seat=None):
        for action in actions:
            self.game.apply(seat or self.game.waiting[0], action)
            self._changed()
        return self

    def refused(self, action, rule, seat=None):
        with pytest.raises(IllegalAction) as caught:
            self.game.apply(seat or self.game.waiting[0], action)
        assert caught.value.rule == rule, caught.value
        return self

    def default(self):
        return self.do(self.view(self.game.waiting[0]).decision.default)

    def take_losses(self):
        while self.question == "losses":
            self.default()
        return self

    def pass_until(self, question, seat=TEAL, turn=None):
        """Everyone does as little as he can, at least once."""
        while True:
            decision = self.view(self.game.waiting[0]).decision
            idle = {"end_movement": EndMovement(probes=False), "end_turn": EndTurn()}
            self.do(next((idle[kind] for kind in decision.kinds if kind in idle), decision.default))
            if self.game.result or (
                (self.question, self.game.waiting) == (question, (seat,)) and turn in (None, self.game.world.turn)
            ):
                return self

    def next_turn(self, seat=TEAL):
        """On to this seat's building in the next Game Turn."""
        return self.pass_until("building", seat, self.game.world.turn + 1)

    def _changed(self):
        self.log += self.game.events
        for watcher in self.watchers:
            watcher(self.game)
        return self

    # Looking.

    @property
    def question(self):
        return None if self.game.result else self.game.question.kind

    @property
    def unthrown(self):
        return list(self.game.state.dice.script)

    def view(self, seat=TEAL):
        return self.game.view(seat)

    def ships(self, name, seat=TEAL):
        fleet = self.view(seat).me.fleets.get(name)
        return fleet and fleet.ships

    def where(self, name, seat=TEAL):
        return self.view(seat).me.fleets[name].hex

    def survey(self, hex, seat=TEAL):
        return self.view(seat).me.surveys.get(hex)

    def heard(self, kind, seat=TEAL):
        return [event for event in self.log if isinstance(event, kind) and event.seen_by(seat)]

    def last(self, kind, seat=TEAL):
        return self.heard(kind, seat)[-1]

    def shots(self, kind, seat=TEAL):
        """The firer, strength and hits of each shot in the latest such event."""
        return [(shot.firer, shot.strength, shot.hits) for shot in self.last(kind, seat).shots]
