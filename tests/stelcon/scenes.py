"""Arrange a position in StelCon, then play on from it as players do.

    scene = Scene()
    scene.sector("L1", ROSE, "kestrel")
    scene.ship(TEAL, "probe", "L1")
    scene.hand(TEAL, "changing_fate")
    scene.dice(2, 4)
    scene.start_battle("L1")

    scene.pass_to("post")
    scene.play(TEAL, "changing_fate")
    assert scene.sums == ((7, 2), (6, 0))

Only arranging touches the true state. After `start`, everything goes through `game.apply` and the seats' views, and
the game's audit is held against every change. Hands start empty, so nobody is polled who has not been given a card.
"""

import pytest
from msgspec.structs import replace

import starhall
from starhall.engine import Commit, Game, without
from starhall.games.stelcon import RULES, fuel
from starhall.games.stelcon.audit import Books
from starhall.games.stelcon.events import BattleDecided
from starhall.games.stelcon.rules import legality
from starhall.games.stelcon.rules.deeds import Done
from starhall.games.stelcon.rules.hops import Fly, Hop
from starhall.games.stelcon.rules.operations import Fight
from starhall.games.stelcon.rules.plays import Play, PlayFor, Use
from starhall.games.stelcon.rules.polls import CardPoll, Pass
from starhall.games.stelcon.rules.sequence import FROM_MOVEMENT, FROM_OPERATIONS, BeginTurn, EndRound
from starhall.games.stelcon.rules.table import edit, edit_empire, edit_turn, less_one, look, new_id
from starhall.games.stelcon.state import ROLES, Attached, Craft, Mod, Sector, Ship, Turn
from starhall.games.stelcon.tally import tally
from tests.stelcon.figures import HULLS, PINNED, RACES

# Each has the board of its place in this list, except that the second of two players has board 2.
TEAL, ROSE, AMBER, VIOLET, LIME, SKY = Game.start(RULES, 6, seed=0).seats
SPECTATOR = None
TURN = 10  # The number of the scene's first turn. Cards that are arranged were attached before it.


def books_of(game):
    """The audit, opened on the pieces, sectors and hands of an arranged position."""
    books, galaxy = Books(game), game.world.galaxy
    books.places = {it.id: it.at for it in (*galaxy.ships.values(), *galaxy.craft.values())}
    books.holders = {at: sector.holder for at, sector in galaxy.sectors.items() if sector.holder}
    books.hands.update((seat, card) for seat, hand in game.world.hands.items() for card in hand)
    return books


class Scene:
    """An empty map. By default the races are Syyzlök, Zé, Vanguard, Odono IV, Wayfarers and Brotherhood, in order."""

    def __init__(self, players=4, races=(), round=1, seed=1, components=PINNED, **options):
        """`races` are those of the first seats."""
        self.game = game = Game.start(RULES, players, seed, options, components)
        game.state.stack = ()  # Nobody is asked for a race.
        self.log = []  # Every event since the start, each with its audience.
        self.watchers = []  # Each is called with the game after every change.
        left = iter([*races, *(race for race in RACES if race not in races)])
        for seat in game.seats:
            race = next(left)
            edit_empire(game, seat, race=race, docked=dict.fromkeys(HULLS, "dry_dock"))
            self._lay(look(game).home(seat), Sector(race=race, holder=seat))
        for at in look(game).layout.locations:
            if at[0] == "H" and at not in look(game).homes:
                self._lay(at, Sector(race=next(left)))
        edit_turn(game, number=TURN - 1, round=round)

    # Arranging. Cards come out of the decks, so a scene cannot have more copies than the game does.

    def sector(self, at, holder=None, card=None, **fields):
        """A face-up card: by default a plain one whose name is not yet on the map. A homeworld only changes hands."""
        sectors = self._galaxy.sectors
        if at[0] == "H":
            return self._lay(at, replace(sectors[at], holder=holder, **fields))
        laid = {sector.card for sector in sectors.values()}
        plain = [name for name, it in self.game.components.sectors.items() if not it.text and name != "xetar"]
        card = card or next(name for name in plain if name not in laid)
        return self._lay(at, Sector(self._take("sector", card), holder=holder, **fields))

    def sectors(self, holder, *locations):
        for at in locations:
            self.sector(at, holder)

    def face_down(self, at, card, *scouted_by):
        self._lay(at, Sector(face_down=True, scouted_by=scouted_by))
        self._change(face_down={at: self._take("sector", card)})

    def lane(self, a, b):
        edit(self.game, lanes=(*self._galaxy.lanes, (a, b)))

    def ship(self, seat, hull, at, *fittings, **fields):
        """Each fitting is a MOD, a squad or a card. Returns the ship's id."""
        ship = Ship(f"{seat}-{hull}", seat, hull, at, **fields)
        edit(self.game, ships={**self._galaxy.ships, ship.id: ship})
        edit_empire(self.game, seat, docked=without(self._galaxy.empires[seat].docked, hull))
        for fitting in fittings:
            if fitting in ("squad", "double"):
                self.craft(seat, at, fitting, came_from=ship.came_from)
            elif fitting in ("gun", "engine"):
                self.mod(ship.id, fitting)
            else:
                self.attach(ship.id, fitting)
        return ship.id

    def craft(self, seat, at, type="squad", **fields):
        """A squad, a double or a fighter. Returns its id."""
        craft = Craft(new_id(self.game, f"{seat}-{type}"), seat, type, at, **fields)
        edit(self.game, craft={**self._galaxy.craft, craft.id: craft})
        return craft.id

    def mod(self, host, type, disabled=False):
        """On a ship, a homeworld or an outpost."""
        edit(self.game, mods=(*self._galaxy.mods, Mod(host, type, disabled)))

    def attach(self, host, card, mode="attach", owner=None, since=0):
        """To a ship, a location or a library. An infiltrator needs its `owner`. Returns the card's id."""
        attached = Attached(new_id(self.game, card), self._take("conquest", card), card, mode, host, since, owner)
        edit(self.game, cards={**self._galaxy.cards, attached.id: attached})
        return attached.id

    def dock(self, seat, **berths):
        edit_empire(self.game, seat, docked={**self._galaxy.empires[seat].docked, **berths})

    def points(self, seat, points):
        for partner in look(self.game).sides[seat]:
            edit_empire(self.game, partner, points=points)

    def hand(self, seat, *cards):
        held = tuple(self._take("conquest", card) for card in cards)
        self._change(hands={seat: self.game.world.hands[seat] + held})

    def onlooker(self, seat=AMBER):
        """It holds a card that no poll allows, so play stops at every window."""
        self.hand(seat, "asteroid_field")

    def top(self, deck, *cards):
        """The next cards of the "conquest" or the "sector" deck."""
        taken = tuple(self._take(deck, card) for card in cards)
        self._change(decks={deck: taken + self.game.world.decks[deck]})

    def run_down(self, deck, left=0):
        """All but the top cards go to the discard pile."""
        cards, discards = self.game.world.decks[deck], self._galaxy.discards
        self._change(decks={deck: cards[:left]})
        edit(self.game, discards={**discards, deck: discards[deck] + cards[left:]})

    def dice(self, *faces):
        """The next faces to be thrown. A battle throws the attacker's, the defender's, then the Brotherhood's."""
        self.game.state.dice = replace(self.game.state.dice, script=faces)

    def start(self, seat=TEAL, step="star_dock"):
        """Begin this seat's turn, at "star_dock", "movement" or "operations". Play goes on to the end of the game."""
        game, s = self.game, look(self.game)
        side, sides = s.sides[seat], self._galaxy.sides
        first = {"star_dock": (BeginTurn(side),), "movement": FROM_MOVEMENT, "operations": FROM_OPERATIONS}[step]
        if step != "star_dock":
            edit(game, turn=Turn(TURN, s.turn.round, s.led(side)))
        self._books = books_of(game)
        self._books.points.update({seat: empire.points for seat, empire in self._galaxy.empires.items()})
        game.events = []
        game.begin((*first, *map(BeginTurn, sides[sides.index(side) + 1 :]), EndRound()))
        self._record(game.events)
        return self

    def start_battle(self, at):
        """The ships that have been put in a sector not their own attack it, in their step 3."""
        self.start(look(self.game).attacks[at][0], "operations")
        self.fight(at)
        return self

    @property
    def _galaxy(self):
        return self.game.world.galaxy

    def _lay(self, at, sector):
        edit(self.game, sectors={**self._galaxy.sectors, at: sector})

    def _change(self, **entries):
        world = self.game.world
        self.game.world = replace(world, **{name: {**getattr(world, name), **new} for name, new in entries.items()})

    def _take(self, deck, card):
        """The lowest copy, so that those put on top stay there."""
        self._change(decks={deck: less_one(self.game.world.decks[deck][::-1], card)[::-1]})
        return card

    def _record(self, events):
        self.log += events
        self._books = self._books.after(events)
        faults = list(self._books.faults(self.game))
        assert not faults, " ".join(faults)
        for watcher in self.watchers:
            watcher(self.game)

    # Playing.

    def do(self, seat, *actions):
        for action in actions:
            self._record(self.game.apply(seat, action))

    def refusal(self, seat, action):
        """The rule that forbids it."""
        with pytest.raises(starhall.IllegalAction) as illegal:
            self.game.apply(seat, action)
        return illegal.value.rule

    def reload(self):
        self.game = starhall.loads(starhall.dumps(self.game))

    def poll(self, **answers):
        """One poll, in which these seats give these answers and the rest pass."""
        assert self.window
        assert set(answers) <= set(self.game.waiting)
        for seat in self.game.waiting:
            self.do(seat, answers.get(seat, Pass()))

    def answer(self, seat, action):
        """In a poll the others pass."""
        if self.window:
            self.poll(**{seat: action})
        else:
            self.do(seat, action)

    def declare(self, seat, card, mode=None, target=None, second=None):
        """Play a card, in its first mode by default, and stop at the poll for replies if anyone is asked."""
        self.answer(seat, Play(card, mode or legality.from_hand(self.table, card)[0].mode, target, second))

    def play(self, seat, card, mode=None, target=None, second=None):
        """Nobody replies."""
        self.declare(seat, card, mode, target, second)
        self.no_replies()

    def play_for(self, seat, card, beneficiary):
        """Nobody replies. It stops short if the beneficiary has a choice to make."""
        self.answer(seat, PlayFor(card, beneficiary))
        self.no_replies()

    def use(self, seat, card, mode, target=None):
        self.answer(seat, Use(card, mode, target))

    def no_replies(self):
        while self.window == "reply":
            self.poll()

    def pass_to(self, window):
        while self.window != window:
            self.poll()

    def pass_all(self):
        """Until something other than a card is asked for."""
        while self.window:
            self.poll()

    def hop(self, ship, *path, riders=()):
        for to in path:
            self.do(self.table.galaxy.ships[ship].seat, Hop(ship, to, dict.fromkeys(riders, 1)))

    def fly(self, craft, *path):
        for to in path:
            self.do(self.table.galaxy.craft[craft].seat, Fly(craft, to))

    def commit(self):
        for seat in self.game.waiting:
            self.do(seat, Commit())

    def done(self):
        """End step 1 or step 3."""
        for seat in self.game.waiting:
            self.do(seat, Done())

    def fight(self, at):
        self.do(self.table.turn.seats[0], Fight(at))

    def skip_to(self, seat, step="star_dock"):
        """Play defaults, at least one, until this seat's step next begins or resumes."""
        self._default()
        while not (self.asked == step and seat in self.game.waiting):
            self._default()

    def _default(self):
        seat = self.game.waiting[0]
        self.do(seat, self.view(seat).decision.default)

    # Looking. All of it comes from views.

    def view(self, seat=SPECTATOR):
        return self.game.view(seat)

    @property
    def table(self):
        return self.view().table

    @property
    def galaxy(self):
        return self.view().galaxy

    @property
    def asked(self):
        """The kind of question that waits."""
        return self.view(self.game.waiting[0]).question.kind if self.game.waiting else None

    @property
    def window(self):
        """That of the poll which waits, if one does."""
        question = self.view(self.game.waiting[0]).question if self.game.waiting else None
        return question.window if isinstance(question, CardPoll) else None

    @property
    def sums(self):
        """Score and wins-ties, of the attacker and of the defender: in this battle, or as the last one ended."""
        if battle := self.galaxy.battle:
            tallies = [tally(self.table, battle, role) for role in ROLES]
        else:
            tallies = [self.outcome.attacker, self.outcome.defender]
        return tuple((it.score, it.wins_ties) for it in tallies)

    @property
    def outcome(self):
        return self.heard(BattleDecided)[-1].outcome

    @property
    def discards(self):
        return sorted(self.galaxy.discards["conquest"])

    def heard(self, kind, by=SPECTATOR):
        return [event for event in self.log if isinstance(event, kind) and event.seen_by(by)]

    def options(self, seat, kind, **earlier):
        """The legal values of the next field."""
        return list(self.view(seat).decision.choices({"kind": kind, **earlier}).domain.values)

    def where(self, piece):
        """None if it is not on the map."""
        found = self.galaxy.ships.get(piece) or self.galaxy.craft.get(piece)
        return found and found.at

    def craft_at(self, at):
        return sorted(craft.type for craft in self.table.craft_at(at))

    def cards_on(self, host):
        return sorted(card.design for card in self.table.cards_on(host))

    def mods_on(self, host):
        return sorted(f"disabled {mod.type}" if mod.disabled else mod.type for mod in self.table.mods_on(host))

    def docked(self, seat, hull):
        return self.galaxy.empires[seat].docked.get(hull)

    def score(self, seat):
        return self.galaxy.empires[seat].points

    def budget(self, seat=TEAL):
        return fuel.surplus(self.table, seat)

    def yields(self, at):
        return fuel.yield_of(self.table, at)
