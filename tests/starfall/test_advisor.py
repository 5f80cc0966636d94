"""The advisor gives the `normal` bot's move, with a reason that is true of the position."""

import re
from random import Random

import pytest

import starhall
from starhall.games.starfall.advisor import BOT, advise
from starhall.games.starfall.options import OPTIONAL_RULES
from starhall.games.starfall.rules.operations import Fight
from starhall.games.starfall.rules.outfitting import Commission
from starhall.games.starfall.state import mark
from tests.starfall.scenes import AMBER, FAR, HOME, ROSE, TEAL, Scene

NAMES = {seat: seat.capitalize() for seat in ("teal", "rose", "amber", "violet")}


def told(scene):
    advice = advise(scene.view(scene.game.waiting[0]), NAMES)
    scene.do(*advice.actions)
    return f"{advice.move} {advice.reason}"


def test_a_sheet_is_filled_in_around_what_was_written_and_sealed_only_when_asked_again():
    scene = Scene.opening(4, scenario=5)
    own = Commission("pi_military", scene.view().me.home, 2)
    scene.do(own, seat=TEAL)

    assert "That spends 150 of your 150 RP, and aims a point at each rival." in told(scene)
    assert (scene.view().draft.lines[0], scene.game.waiting[0]) == (own, TEAL)
    assert told(scene).startswith("Seal your purchases.")
    assert TEAL not in scene.game.waiting


def test_a_threat_is_the_reason_for_a_defense():
    scene = Scene().fleet(ROSE, "1124", military=3).start()

    assert f"at {HOME}. Opposing pieces are 2 hexes north of it, and its defense is 0." in told(scene)


def test_settlers_are_told_their_goal_and_its_odds():
    scene = Scene().system("1126", TEAL, 3).fleet(TEAL, HOME, "A", development=3).move()

    assert re.search(r"to 1126\. They are bound for 1126: 9\d% to develop it as things stand, for 4 RP", told(scene))


def test_the_questions_of_a_battle_are_answered():
    scene = Scene(3, avoiding_combat=True).fleet(TEAL, FAR, "A", military=9, explorer=2).fleet(ROSE, FAR, explorer=1)
    scene.fleet(AMBER, FAR, military=2).operate().do(Fight(FAR))
    assert told(scene).startswith("Stand and fight. The odds: 0% to win the battle")
    scene.default().default()

    assert told(scene) == "Fire at Amber. With 20 CF in 2 ships, that is where each hit silences the most."
    assert "That follows your order of losses" in told(scene)


def test_a_revolt_is_fought_and_an_enemy_fleet_is_steered():
    scene = Scene(revolts=True).system(FAR, TEAL, defense=6, revolt=2)
    mark(scene.game, FAR, revolt=True)
    assert f"Fight the revolt at {FAR}. Your 6 CF against the rebels’ 2" in told(scene.operate())

    scene = Scene(controller=ROSE, enemy_fleets=True).enemy("1111", 3).enemy_phase()
    assert f"toward {HOME}, which is no system of yours" in told(scene)


@pytest.mark.parametrize(("players", "scenario"), [(2, 1), (4, 5), (3, 6)])
def test_it_has_words_for_the_bots_move_in_positions_that_no_bot_would_reach(players, scenario):
    game = starhall.new_game("starfall", players, 5, scenario=scenario, **dict.fromkeys(OPTIONAL_RULES, True))
    random, wild, moves = Random(scenario), starhall.bot("random", scenario), set()
    for _ in range(400):
        if game.result:
            break
        view = game.view(game.waiting[0])
        advice = advise(view, NAMES)
        assert view.draft or advice.actions == [BOT.choose(view)]
        assert not re.search(r"_|None|nothing\.|enemy \d", advice.move + advice.reason), advice
        moves.add(advice.move.split()[0])
        game.apply(view.seat, wild.choose(view) if random.random() < 0.3 else advice.actions[0])
    assert len(moves) > 8
