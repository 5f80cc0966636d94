"""Positions for rule tests. A scene is arranged directly, and then played only through `Game.apply`."""

import pytest
from msgspec.structs import replace

from starhall.bots.features import Features
from starhall.engine import Commit, Game, IllegalAction
from starhall.games.quantum import RULES, events
from starhall.games.quantum.observation import observe
from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.rules import control, sequence, treaties, year
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Chart, Commander, Natives, Population, Primitives, Troops

TEAL, ROSE, AMBER, SPECTATOR = "teal", "rose", "amber", None
SOL, DEN, SEA, FAR = "5/5", "20/20", "5/20", "7/5"
HOMES = {TEAL: SOL, ROSE: DEN, AMBER: SEA, "violet": "20/5"}
NAMES = {TEAL: "Terrans", ROSE: "Krell", AMBER: "Aquiton", "violet": "Vorn"}
TERRANS, KRELL, AQUITON = NAMES[TEAL], NAMES[ROSE], NAMES[AMBER]

SCOUT, LANCER, GUARD = "FF armor", "DD armor ion ion", "CA armor armor ion ion ion"
FORT, BOMBER = "CA base armor armor ion ion ion ion", "CA armor armor ion bombardment"
HULK = "BB armor armor armor armor armor armor armor ion"
MISS = (6,) * 4000  # Every shot misses.
SURE = (2,) * 4000  # Every shot that can hit on a 4 does, with no critical.


def new_game(players=2, seed=1, **options):
    return Game.start(RULES, players, seed, options)


def observed(view):
    observe(view, features := Features())
    return features


class Scene:
    """Year 1 of Autocracies with Ion-1 and a Homeworld each, in a barren galaxy. With `fresh`, before the purchase."""

    def __init__(self, players=2, fresh=False, seed=1, **options):
        self.game = new_game(players, seed, **{"galaxy": 32, **options})
        self.watchers, self.log, self.opened = [], [], False
        world = self.game.world
        world.systems.clear()
        world.entered.clear()
        for seat, race in world.races.items():
            race.name, race.home, race.weapon, race.description = NAMES[seat], HOMES[seat], "ion", f"The {NAMES[seat]}."
            race.populations = {race.home: Population(f"{race.name} Prime", "homeworld")}
            world.systems[race.home] = Chart("habitable")
            race.charts, race.natives = {race.home: Chart("habitable")}, {}
            race.tech = {"armor": 1, "fusion": 1, "electronics": 1, "gft": 1, "ion": 1}
            if not fresh:
                race.pregame, race.reserve, race.government = False, 0, "autocracy"
        self.game.events = []

    # Arranging.

    def race(self, seat=TEAL):
        return self.game.world.races[seat]

    def arrange(self, change):
        ref = Referee(self.game)
        change(ref)
        for desk in ref.desks.values():
            ref.index(desk)
        for square in list(ref.visitors):
            control.mark(ref, square)
        year.brief(ref)
        self.game.world, self.opened = ref.world, False
        return self

    def edit(self, seat=TEAL, **fields):
        return self.arrange(lambda ref: [setattr(ref.world.races[seat], *field) for field in fields.items()])

    def at_year(self, number):
        self.game.world, self.opened = replace(self.game.world, year=number), False
        return self

    def tech(self, seat=TEAL, **levels):
        return self.edit(seat, tech=self.race(seat).tech | levels)

    def set(self, seat=TEAL, **settings):
        return self.edit(seat, settings=self.race(seat).settings | settings)

    def system(self, square, planets="barren", natives="none"):
        return self.arrange(lambda ref: ref.world.systems.update({square: Chart(planets, natives)}))

    def chart(self, seat, *squares):
        def change(ref):
            for square in squares:
                ref.world.races[seat].charts[square] = ref.system(square)
                if ref.system(square).natives == "primitive":
                    ref.world.races[seat].natives.setdefault(square, Natives())

        return self.arrange(change)

    def population(self, seat, square, type="colony", planets=None, **fields):
        planets = planets or ("barren" if type == "dome" else "habitable")
        self.system(square, planets, self.game.world.systems.get(square, Chart()).natives).chart(seat, square)
        population = Population(f"New {type}", type, habitable=Chart(planets).habitable, **fields)
        return self.edit(seat, populations=self.race(seat).populations | {square: population})

    def occupied(self, by, people, square, type="colony", **troops):
        self.population(by, square, type, taken_from=NAMES[people]).chart(people, square)
        self.arrange(lambda ref: ref.world.origins.update({square: people}))
        return self.troops(by, square, **troops)

    def primitives(self, square, **stances):
        self.system(square, "habitable", "primitive").chart(TEAL, square)

        def change(ref):
            for seat, stance in stances.items():
                ref.world.races[seat].charts[square] = ref.system(square)
                ref.world.races[seat].natives[square] = Natives(stance, rolled=True)
            allies = tuple(seat for seat, stance in stances.items() if stance == "alliance")
            conqueror = next((seat for seat, stance in stances.items() if stance == "conquered"), None)
            ref.world.primitives[square] = Primitives(allies, conqueror)

        return self.arrange(change)

    def troops(self, seat, square, **counts):
        return self.arrange(lambda ref: ref.desks[seat].set_troops(square, Troops(**counts), "arranged"))

    def fleet(self, seat, at, name, *designs, orbit=False, charted=True, **settings):
        """Each design is a hull and its systems. Whatever the race lacks for it is given at level 1."""

        def change(ref):
            desk = ref.desks[seat]
            fleet = desk.new_fleet(name, at, orbit)
            fleet.settings = settings
            for text in designs:
                hull, *words = text.split()
                axial = next((word[6:] for word in words if word.startswith("axial:")), None)
                slots = [word for word in words if word not in ("base", "abs", "tractor") and ":" not in word]
                extras = ("base" in words, "abs" in words, "tractor" in words)
                for system in {word.partition(":")[0] for word in words} - {"base"}:
                    desk.race.tech = {system: 1} | desk.race.tech
                ship = desk.new_ship(ships.draw_up(ref.charts, hull, hull, slots, axial, *extras), at, "arranged")
                ship.tech = ships.fitted(ship.design, desk.race.tech)
                desk.assign(ship, fleet)
            desk.race.tech = dict(sorted(desk.race.tech.items()))
            if charted:
                desk.race.charts[at] = ref.system(at)

        return self.arrange(change)

    def transport(self, seat, at, name, **counts):
        def change(ref):
            convoy = ref.desks[seat].new_fleet(name, at)
            convoy.troops, convoy.rung = Troops(**counts), 1

        return self.arrange(change).chart(seat, at)

    def damage(self, seat, number, **fields):
        return self.arrange(lambda ref: [setattr(ref.world.races[seat].ships[number], *it) for it in fields.items()])

    def commander(self, seat, name, level, ship=None, **fields):
        return self.edit(
            seat, commanders=self.race(seat).commanders | {name: Commander(name, level, ship=ship, **fields)}
        )

    def relate(self, relation, one=TEAL, other=ROSE, **terms):
        def change(ref):
            desks = ref.desks[one], ref.desks[other]
            if ref.relation(*desks) == "unmet":
                treaties.introduce(ref, *desks)
            treaties.relate(ref, *desks, relation, **terms)
            for desk, partner in (desks, desks[::-1]):
                ref.contact(desk, partner).bound = relation in ("trade", "alliance")
                ref.dossier(desk).seen[partner.race.id] = 0

        return self.arrange(change)

    def opinion(self, seat, of, **fields):
        return self.arrange(lambda ref: [setattr(ref.world.races[seat].contacts[of], *it) for it in fields.items()])

    def war(self, one=TEAL, other=ROSE):
        return self.relate("war", one, other)

    # Playing.

    def open(self):
        if not self.opened:
            self.game.begin(sequence.next_year(self.game))
            self.opened = True
        return self

    def do(self, *actions, seat=TEAL):
        for action in actions:
            self.log += self.open().game.apply(seat, action)
            for watcher in self.watchers:
                watcher(self.game)
        return self

    def refused(self, action, seat=TEAL):
        """The rule that is cited."""
        with pytest.raises(IllegalAction) as refusal:
            self.open().game.apply(seat, action)
        return refusal.value.rule

    def year(self, *dice):
        """Everyone commits. `log` then holds that year's events."""
        self.open().game.state.dice = replace(self.game.state.dice, script=dice)
        self.log = []
        for seat in self.game.waiting:
            self.do(Commit(), seat=seat)
        self.game.state.dice = replace(self.game.state.dice, script=())
        return self

    def years(self, count, *dice):
        for _ in range(count):
            self.year(*dice)
        return self

    # Looking.

    def view(self, seat=TEAL):
        return self.open().game.view(seat)

    def heard(self, kind, seat=TEAL):
        return [event for event in self.log if isinstance(event, kind) and event.seen_by(seat)]

    def last(self, kind, seat=TEAL):
        return self.heard(kind, seat)[-1]

    def news(self, seat=TEAL):
        return [event.how for event in self.heard(events.PopulationNews, seat)]

    def jumps(self, seat=TEAL):
        return [(event.day, event.to) for event in self.heard(events.Jumped, seat)]

    def hindrances(self, seat=TEAL):
        return [(event.outcome, event.reason) for event in self.heard(events.Hindered, seat)]

    def accounts(self, seat=TEAL):
        return self.last(events.Accounts, seat)

    def battles(self, seat=TEAL):
        return self.heard(events.BattleReport, seat)

    def deeds(self, *whats, seat=TEAL, own=None, battle=0):
        """The round and the deed, of own units, of others, or of both."""
        return [
            (round.number, deed)
            for round in self.battles(seat)[battle].rounds
            for deed in round.deeds
            if deed.what in whats and own in (None, deed.unit[1:].isdigit())
        ]

    def relation(self, seat=TEAL, label=KRELL):
        return self.race(seat).contacts[label].relation

    def strength(self, seat, square):
        army = self.race(seat).armies.get(square)
        return army.troops.strength if army else 0


def duel(own, theirs, faster=TEAL, own_orders=None, their_orders=None, **options):
    """Fleets "Own" and "Foe" at war in FAR, which both have in supply. Krell ships are numbered from S1 too."""
    scene = Scene(**options).war().population(ROSE, "9/5", "dome")
    if faster:
        scene.tech(faster, fusion=2)
    scene.fleet(TEAL, FAR, "Own", *own, **{"odds": "off", "demand": "no", **(own_orders or {})})
    return scene.fleet(ROSE, FAR, "Foe", *theirs, **{"odds": "off", "demand": "no", **(their_orders or {})})
