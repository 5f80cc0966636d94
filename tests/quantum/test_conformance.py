"""The conformance suite, and random play from the midst of a war, which random races seldom reach by themselves."""

from itertools import combinations, permutations
from random import Random

import pytest

from starhall.bots import RandomBot
from starhall.engine import Commit, Game, Rewrite, saves
from starhall.games.quantum import RULES, Quantum, events, orders
from starhall.games.quantum.audit import AUDIT
from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.rules import control, starfarers, treaties, year
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Chart, Commander, FleetTask, Natives, Population, Prisoner, Troops
from starhall.lab import conformance
from tests.quantum.scenes import SOL, TEAL, Scene

VARIANTS = conformance.variants(RULES)
CROWDED = {"galaxy": 12, "home_gap": 2, "black_holes": 6, "end_year": 4, "yard_ships": True, "xenophobes": True}


@pytest.mark.parametrize(("seed", "variant"), list(enumerate(VARIANTS)), ids=lambda it: str(it)[:2])
def test_random_play_and_defaults_end_the_game(seed, variant):
    assert conformance.play_at_random(RULES, *variant, seed, AUDIT, scrutiny=0.001).events["game_ended"] == 1
    assert conformance.play_defaults(RULES, *variant, seed, AUDIT).events["game_ended"] == 1


def test_the_variants_cover_every_number_of_players():
    assert {players for players, _ in VARIANTS} == set(RULES.players)


class Melee(Quantum):
    """Races with every technology and every kind of relation, whose fleets and armies are at each other's worlds."""

    def set_up(self, game):
        steps, ref = super().set_up(game), Referee(game)
        random = Random(game.roll(1, 10**6)[0])
        desks = ref.living()
        squares = [it for it in ref.galaxy.within(desks[0].race.home, 4) if not ref.holder(it)]
        squares = [it for it in squares if not ref.system(it).black_hole]
        random.shuffle(squares)
        for pair in combinations(desks, 2):
            treaties.introduce(ref, *pair)
            treaties.relate(ref, *pair, random.choice(("war", "war", "war", "alliance", "trade", "none")))
        for desk in desks:
            self.found(ref, desk, random, squares)
        worlds = [at for desk in desks for at in desk.race.populations]
        for desk in desks:
            self.arm(ref, desk, random, worlds)
        ref.world.systems[squares[0]] = Chart("habitable", "starfaring")
        starfarers._awaken(ref, squares[0], "nonplayer 1")
        ref.world.systems[squares[0]] = Chart("habitable")
        for square in list(ref.visitors):
            control.mark(ref, square)
        year.brief(ref)
        game.events.clear()
        ref.publish()
        return steps

    def found(self, ref, desk, random, squares):
        race = desk.race
        race.pregame, race.reserve = False, 6000
        race.government = random.choice(("democracy", "autocracy", "autocracy", "hive", "xenophobic"))
        race.tech = {name: min(it.top or 9, random.randint(2, 6)) for name, it in ref.charts.systems.items()}
        for name in ("warfare", "domes", "lend", "supply", "telemetry", "ram", "intensive", "cripples", "prizes"):
            race.settings[name] = random.choice(orders.Set.value_choices(desk, name).candidates)
        for type in ("colony", "dome"):
            square = squares.pop()
            ref.world.entered[square] = 0
            planets = "habitable" if type == "colony" else random.choice(("terraformable", "habitable"))
            ref.world.systems[square] = Chart(planets, "primitive" if planets == "habitable" else "none")
            race.populations[square] = Population(type, type, habitable=planets == "habitable")
            race.natives[square] = Natives(random.choice(("unmet", "war")))
        ref.index(desk)

    def arm(self, ref, desk, random, worlds):
        race = desk.race
        race.charts = {at: ref.system(at) for at in ref.galaxy.squares if ref.system(at).natives != "starfaring"}
        race.prisoners["Rook"] = Prisoner(random.choice(list(race.contacts)), "Rook", 2)
        for at in race.populations:
            desk.set_troops(at, Troops(random.choice((1, 4, 12)), random.randint(0, 2)), "arranged")
        for number in range(4):
            at = random.choice(worlds)
            fleet = desk.new_fleet(f"Fleet {number}", at, orbit=random.random() < 0.5)
            for _ in range(random.randint(1, 3)):
                slots = ["armor", "bombardment", *random.choices(list(ref.charts.systems)[:8], k=3)]
                slots += random.choice(([], [], ["gravitic"], ["repair"]))
                extras = random.choice((None, "laser")), False, random.random() < 0.3, random.random() < 0.5
                ship = desk.new_ship(ships.draw_up(ref.charts, "Raider", "BB", slots, *extras), at, "arranged")
                ship.tech, race.designs["Raider"] = ships.fitted(ship.design, race.tech), ship.design
                desk.assign(ship, fleet)
            if race.government != "hive":
                race.commanders[f"Chief {number}"] = Commander(
                    f"Chief {number}", random.randint(0, 5), ship=ship.number
                )
            fleet.tasks = (random.choice((FleetTask("bombard", aim="both"), FleetTask("support"), FleetTask("orbit"))),)
            convoy = desk.new_fleet(f"Army {number}", at)
            convoy.rung, convoy.tasks = 3, (FleetTask(random.choice(("land", "land", "raid"))),)
            convoy.troops = Troops(random.choice((4, 16)), 1)
            desk.tell(events.TroopNews(at, "arranged", convoy.troops.strength))
        ref.index(desk)


def test_random_play_amid_wars_and_alliances():
    games = [
        conformance.play_at_random(Melee(), 4, CROWDED | {"game_master": seed == 0}, seed, AUDIT, scrutiny=0.002)
        for seed in range(4)
    ]
    for kind in ("battle_report", "ground_battle", "ground_fire", "spy_reported", "convoy_taken", "commander_news"):
        assert sum(game.events[kind] for game in games), kind


def test_the_order_in_which_sheets_arrive_never_matters():

    game, bot = Game.start(Melee(), 3, 5, CROWDED), RandomBot(5)
    while game.result is None:
        sheets = {}
        for seat in game.waiting:
            draft = game.clone()
            for _ in range(25):
                if isinstance(line := bot.choose(draft.view(seat)), orders.Line):
                    draft.apply(seat, line)
            sheets[seat] = draft.view(seat).draft.lines
        outcomes = set()
        for seats in permutations(sheets):
            twin = game.clone()
            for seat in seats:
                twin.apply(seat, Rewrite(sheets[seat]))
                twin.apply(seat, Commit())
            outcomes.add((saves.snapshot(twin), saves.dump_events(twin.rules, twin.events)))
        assert len(outcomes) == 1
        game = twin


TAMPERINGS = {
    "RP differ": lambda race: setattr(race, "reserve", race.reserve + 1),
    "ships differ": lambda race: race.ships.pop("S1"),
    "troops differ": lambda race: race.armies.clear(),
    "populations differ": lambda race: race.populations.clear(),
    "do not hold each ship": lambda race: race.fleets.clear(),
    "impossible armor": lambda race: setattr(race.ships["S1"], "armor", 99),
    "disagree about their treaties": lambda race: setattr(race.contacts["Krell"], "relation", "war"),
}


@pytest.mark.parametrize("fault", TAMPERINGS)
def test_the_audit_notices(fault):
    scene = Scene(fresh=True).relate("none")
    opened = AUDIT(scene.game)
    scene.do(orders.DrawUp.of("Scout", "FF", {"armor": 1}), orders.Build("Scout", SOL), orders.Raise(SOL, "division"))
    scene.year()
    assert not list(opened.after(scene.log).faults(scene.game))
    TAMPERINGS[fault](scene.race(TEAL))
    assert fault in " ".join(opened.after(scene.log).faults(scene.game))
