"""A game that is imagined from a view agrees with it, for every seat and at every kind of question of every game."""

import os
import subprocess
import sys
from itertools import count
from typing import get_args

import pytest

import starhall
from starhall import catalog
from starhall.bots import RandomBot
from starhall.engine import Game, Question, Step, Undo
from starhall.engine.records import kind_of
from starhall.lab import conformance
from tests.lab.test_stellar_conquest_at_war import AtWar as StellarConquestAtWar
from tests.starfall import scenes as starfall
from tests.stelcon import scenes as stelcon
from tests.stelcon.test_at_war import AtWar as StelConAtWar
from tests.support.imagined import checked, disguised, play, positions

GAMES = catalog.game_ids()
every_game = pytest.mark.parametrize("game_id", GAMES)
MOST_GAMES = 300
# Decisions played in each game. Quantum's are slow, and all alike.
LENGTH = {"stellar-conquest": 400, "stelcon": 300, "starfall": 300, "quantum": 120}


def crewed_ship_routed():
    """Its crew has two libraries to go to, and its infiltrator another ship."""
    scene = stelcon.Scene()
    scene.sectors(stelcon.ROSE, "L1", "T1", "R1")
    for at in ("T1", "R1"):
        scene.attach(at, "genetic_libraries")
    probe = scene.ship(stelcon.ROSE, "probe", "L1", "explorer_crew")
    scene.attach(probe, "infiltrator_crew", owner=stelcon.AMBER)
    scene.ship(stelcon.TEAL, "flagship", "L1", "gun", "gun")
    scene.dice(6, 1)
    return scene.start_battle("L1").game


def at_war(game_id, seed):
    """Arranged positions, which soon lead to the questions that play from the start seldom reaches."""
    match game_id:
        case "stellar-conquest":
            yield Game.start(StellarConquestAtWar(), 2 + seed % 3, seed, {"private_battles": seed % 3 == 1})
        case "stelcon":
            yield Game.start(StelConAtWar(), 2 + seed % 5, seed, {"victory_points": True, "round_limit": 3})
            if not seed:
                scene = stelcon.Scene(2, round=40, round_limit=None).start(stelcon.ROSE, "operations")
                yield scene.game
                scene = stelcon.Scene(6)
                for seat in (stelcon.TEAL, stelcon.VIOLET):
                    scene.ship(seat, "flagship", "L1")
                yield scene.start_battle("L1").game
                yield crewed_ship_routed()
        case "starfall" if not seed:
            scene = starfall.Scene(4, enemy_fleets=True, controller=starfall.AMBER)
            scene.system("3364", starfall.VIOLET).system(starfall.FAR).enemy("3321", 3)
            for seat in (starfall.TEAL, starfall.ROSE):
                scene.fleet(seat, starfall.FAR, "A", development=3, military=1)
            yield scene.enemy_phase().game


def sampled(game_id):
    """Positions from a spread of variants, and from more games for as long as a kind of question has not come up."""
    rules = catalog.rules(game_id)
    variants = conformance.variants(rules)
    variants = variants[:: 1 + len(variants) // 12]
    questions = (step for step in get_args(rules.union_of(Step)) if issubclass(step, Question))
    unmet, met = {kind_of(question) for question in questions if not question.__subclasses__()}, set()
    for seed in count():
        assert seed < MOST_GAMES, f"No position was found for {unmet}."
        if seed >= len(variants) and not unmet:
            return
        players, options = variants[seed % len(variants)]
        fresh = starhall.new_game(game_id, players, seed, **options)
        for game in (fresh, *(at_war(game_id, seed) if unmet or seed < 3 else ())):
            bot = "normal" if seed % 5 == 1 else "random"
            for position in positions(game, bot, seed, met, most=LENGTH[game_id]):
                unmet -= {pending.step.kind for pending in position.state.stack[-1:]}
                yield position


@every_game
def test_at_every_kind_of_question_each_view_gives_a_sound_game_that_agrees_with_it(game_id):
    for number, position in enumerate(sampled(game_id)):
        viewers = (*position.seats, None)
        games = [checked(position.view(seat), number) for seat in viewers]
        seat, game = viewers[number % len(viewers)], games[number % len(viewers)]
        assert disguised(game, seat) == disguised(position, seat), "The two games are twin worlds for that seat."
        loaded = starhall.loads(starhall.dumps(game))
        assert loaded.view(seat) == position.view(seat)
        assert play(loaded, RandomBot(number), most=5).state == play(game, RandomBot(number), most=5).state
        if number % 50 == 0:
            assert play(game, RandomBot(number) if number % 100 else None).result


def under_way(game_id, seed=1):
    return play(starhall.new_game(game_id, 3, seed), RandomBot(seed), most=60)


@every_game
def test_a_finished_game_is_imagined_with_its_result(game_id):
    game = play(under_way(game_id), None)
    for seat in (*game.seats, None):
        assert checked(game.view(seat), 1).result == game.result is not None


@every_game
def test_seeds_differ_in_the_unknown_and_the_dice_are_fresh(game_id):
    game = under_way(game_id)
    one, other, unseeded, again = (starhall.imagine(game.view(game.seats[0]), seed) for seed in (1, 2, None, None))
    assert game.world != one.world != other.world
    assert len({it.state.dice.secret for it in (game, one, other, unseeded, again)}) == 5


@every_game
def test_the_real_game_is_left_alone(game_id):
    game = under_way(game_id)
    before = starhall.dumps(game)
    play(starhall.imagine(game.view(game.seats[0]), 1), RandomBot(1), most=100)
    assert starhall.dumps(game) == before


IN_ANY_PROCESS = """
import hashlib, sys, starhall
for name in sys.argv[1:]:
    game, bot = starhall.new_game(name, 3, seed=1), starhall.bot("random", seed=1)
    for number in range(300):
        if game.result is None:
            game.apply(game.waiting[0], bot.choose(game.view(game.waiting[0])))
        for seat in (game.seats[0], None) if number % 50 == 49 else ():
            print(hashlib.sha256(starhall.dumps(starhall.imagine(game.view(seat), seed=5))).hexdigest())
"""


def test_the_same_view_and_seed_give_the_same_game_in_any_process():
    command = [sys.executable, "-c", IN_ANY_PROCESS, *GAMES]
    one, other = (subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": seed}) for seed in "12")
    assert one == other != b""


def test_undo_takes_back_a_drafts_last_line_and_a_commit_can_be_reopened():
    game = starhall.new_game("stellar-conquest", 2, seed=1)
    for item in ("scout", "corvette"):
        game.apply("teal", {"kind": "build", "colony": "fleet", "item": item})
    imagined = starhall.imagine(game.view("teal"), 1)
    imagined.apply("teal", Undo())
    assert [line.item for line in imagined.view("teal").draft.lines] == ["scout"]
    game.apply("teal", {"kind": "commit"})
    imagined = starhall.imagine(game.view("teal"), 1)
    assert imagined.waiting == ("rose",)
    imagined.apply("teal", {"kind": "reopen"})
    assert len(imagined.view("teal").draft.lines) == 2


def test_undo_takes_back_what_was_done_since_and_then_nothing():
    scene = starfall.Scene().start().do({"kind": "build_defense", "system": starfall.HOME})
    game = starhall.imagine(scene.view(), 1)
    game.apply("teal", {"kind": "build_defense", "system": starfall.HOME, "factors": 2})
    for can_undo in (True, False):
        game.apply("teal", Undo())
        view = game.view("teal")
        assert (view.me, view.standing, view.can_undo) == (scene.view().me, {}, can_undo)


def test_what_is_not_a_view_or_a_seed_is_refused():
    view = starhall.new_game("stelcon").view(None)
    with pytest.raises(starhall.BadSetup, match="not from a dict"):
        starhall.imagine(starhall.to_json(view))
    with pytest.raises(starhall.BadSetup, match="whole number"):
        starhall.imagine(view, seed="7")


@every_game
def test_in_twin_worlds_every_bot_makes_the_same_choice(game_id):
    game, names = starhall.new_game(game_id, 3, seed=4), [*catalog.bots(game_id), *catalog.sparring_partners(game_id)]
    twins = [it for it in positions(game, "normal", 4, set(), share=0.03, most=LENGTH[game_id] // 3) if it.waiting]
    for number, real in enumerate(twins[1::2]):
        seat = real.waiting[0]
        twin = starhall.imagine(real.view(seat), number)
        assert twin.state != real.state
        for name in names:
            one, other = (catalog.bot_for(game_id, name, 1).choose(it.view(seat)) for it in (real, twin))
            assert one == other, name
    assert len(twins) > 3
