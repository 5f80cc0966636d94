"""The advisor says what the `normal` bot would do, and gives figures that are true."""

import re

import pytest

import starhall
from starhall.engine import Commit, Rewrite
from starhall.games.stelcon.advisor import advise
from starhall.games.stelcon.rules.deeds import Done
from starhall.games.stelcon.rules.hops import Fly
from tests.stelcon import test_screen_questions as questions
from tests.stelcon.scenes import ROSE, TEAL, Scene

SENTENCE = re.compile(r"[A-Z0-9][^_{}\[\]]{2,160}\.")


def advice_for(game, seat=None):
    return advise(game.view(seat or game.waiting[0]), {each: each.capitalize() for each in game.seats})


def follow(scene):
    seat, advice = scene.game.waiting[0], advice_for(scene.game)
    scene.do(seat, *advice.actions)
    return advice


@pytest.mark.parametrize(
    "arrange",
    [
        questions.casualty, questions.retreat, questions.forced_retreat, questions.shelter, questions.payment,
        questions.claim, questions.gift, questions.peeking, questions.resettling, questions.storing,
        questions.reinfiltrating, questions.playing_on, questions.shortage,
    ],
)  # fmt: skip
def test_each_rare_question_gets_the_normal_bots_answer_in_words(arrange):
    scene = arrange()
    expected = starhall.bot("normal", 0).choose(scene.view(scene.game.waiting[0]))
    advice = follow(scene)
    assert advice.actions[0] == expected
    assert SENTENCE.fullmatch(advice.move)
    assert SENTENCE.fullmatch(advice.reason)


def test_a_turns_purchases_come_as_one_and_are_left_open():
    scene, twin, bot = Scene(2).start(), Scene(2).start(), starhall.bot("normal", 0)
    advice = follow(scene)
    while (action := bot.choose(twin.view(TEAL))) != Done():
        twin.do(TEAL, action)
    assert scene.galaxy == twin.galaxy
    assert advice[:2] == (
        "Build the Probe, the Corvette and 1 production MOD.",
        "It takes your firepower from 0 to 5 and your fuel next turn from 4 to 5.",
    )
    assert scene.view(TEAL).can_undo
    assert advice_for(scene.game)[:3] == ("Finish building.", "All 4 of this turn’s fuel is spent.", [Done()])


def test_a_plan_is_filled_in_and_committed_only_when_asked_again():
    scene = Scene(2)
    scene.face_down("L0", "halcyon", TEAL)
    scene.sector("R0", TEAL)
    scene.ship(TEAL, "probe", "H0")
    advice = follow(scene.start(step="movement"))
    assert (type(advice.actions[0]), advice.label, scene.asked) == (Rewrite, "Fill in my plan", "movement")
    assert advice[:2] == ("Send Probe to your left.", "Before cards, the chance to win is 83% at your left.")
    assert follow(scene).actions == [Commit()]


def test_an_unsound_plan_is_taken_back_with_the_rules_reason():
    scene = Scene(2)
    scene.sector("L0", ROSE)
    squad = scene.craft(TEAL, "H0")
    scene.start(step="movement").do(TEAL, Fly(squad, "L0"))
    assert follow(scene)[:2] == ("Take back your moves.", "Squads and fighters attack only alongside a ship.")
    assert not scene.view(TEAL).draft.lines


def test_a_card_that_turns_a_battle_is_given_with_its_odds():
    scene = Scene(2)
    scene.sector("L2", ROSE, "kestrel")
    scene.ship(TEAL, "probe", "L2")
    scene.hand(TEAL, "changing_fate")
    scene.dice(2, 5)
    scene.start_battle("L2").pass_to("post")
    assert follow(scene)[:2] == ("Play Changing Fate.", "It takes the attack’s chance from 0% to 100%.")
    assert scene.table.holder("L2") == TEAL


@pytest.mark.parametrize(("players", "seed"), [(3, 2), (6, 4)])
def test_a_table_that_only_follows_advice_finishes_its_game_without_dithering(players, seed):
    game, asked = starhall.new_game("stelcon", players, seed, round_limit=4), 0
    while not game.result:
        seat, advice = game.waiting[0], advice_for(game)
        assert SENTENCE.fullmatch(advice.move), advice
        assert SENTENCE.fullmatch(advice.reason), advice
        for action in advice.actions:
            game.apply(seat, action)
        assert (asked := asked + 1) < 2500
