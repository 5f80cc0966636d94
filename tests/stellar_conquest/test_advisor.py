"""The advisor's moves, and the figures in its reasons."""

import starhall
from starhall.games.stellar_conquest.advisor import SEED, advise
from starhall.games.stellar_conquest.rules.production import Build
from tests.stellar_conquest.battles import INNER, base_attack, battle
from tests.stellar_conquest.scenes import BARNARD, DUBHE, ROSE, SCORPII, TEAL, Scene

NAMES = {TEAL: "Teal", ROSE: "Rose"}


def advice_in(scene):
    return advise(scene.view(scene.seat), NAMES)


def said(scene):
    return " ".join(advice_in(scene)[:2])


def test_it_gives_the_normal_bots_move():
    scene, bot = Scene.opening(), starhall.bot("normal", seed=SEED)
    while scene.view().turn < 7:
        (action,) = advice_in(scene).actions
        assert action == bot.choose(scene.view(scene.seat))
        scene.do(action)


def test_it_fills_in_a_sheet_and_only_then_suggests_sealing_it():
    scene = Scene.opening()
    advice = advice_in(scene)
    assert advice.label == "Fill in my sheet"
    assert said(scene) == "Build 4 scouts, and put 15 IP into research. That spends 25 IP and completes Speed 3."
    scene.do(*advice.actions)
    assert not scene.view(TEAL).draft.committed
    assert said(scene) == "Seal your orders. They spend 25 of your 25 IP."
    scene.do({"kind": "rewrite", "lines": [Build("fleet", "corvette", 1)]})
    assert advice_in(scene).label == "Replace my sheet"


def test_the_first_move_is_explained_by_the_yellow_deck():
    scene = Scene.opening()
    scene.produce()
    assert "to Scorpii. Scorpii is unexplored and 3 turns away, and its chance of a Terran planet is 75%." in said(
        scene
    )


def test_a_landing_and_a_post_are_explained_by_what_they_gain():
    scene = Scene()
    scene.card(SCORPII, 25)
    scene.ships(TEAL, SCORPII, transport=35, corvette=1)
    scene.start().end_movement()
    assert said(scene).endswith("Scorpii III. It is a Terran planet worth 3 points, and has room for 80 million.")
    scene.land(SCORPII)
    stars = [star for star in scene.board.stars if scene.board.distance(SCORPII, star) <= 8]
    assert said(scene).endswith(f"It brings {len(set(stars) - {SCORPII, BARNARD})} stars into range.")


def test_fights_are_explained_by_their_odds():
    scene = battle({"corvette": 1}, {"corvette": 1}, dice=(6, 6))
    assert (
        said(scene)
        == "Fight on. If you fight to the end, your chance to win is 45%, and you lose 0.5 ships on average."
    )
    scene = battle({"corvette": 1}, {"death_star": 1}, dice=(6,))
    assert said(scene).startswith("Withdraw 1 corvette. If you fight to the end, your chance to win is 0%")
    assert said(base_attack({"corvette": 1}, {})).endswith("if it has 1 missile base your chance is 45%.")


def test_bad_orders_are_cancelled_with_their_cause():
    for ship, star, cause in (("corvette", DUBHE, "would stall"), ("transport", BARNARD, "17% risk")):
        scene = Scene()
        scene.explored(TEAL, SCORPII)
        scene.ships(TEAL, SCORPII, **{ship: 2}, destination=star)
        scene.ships(TEAL, DUBHE, scout=1)
        assert said(scene.start()).startswith(f"Cancel the orders of 2 {ship}s at Scorpii.")
        assert cause in said(scene)


def test_a_colony_under_attack_is_told_its_chance_to_hold_out():
    scene = base_attack({"corvette": 1}, {"missile_base": 1, "factories": 3}, dice=(6, 6))
    scene.attack(INNER)
    assert said(scene) == "Scuttle nothing. The colony has 3 factories, and the chance to hold out is 55%."
