"""When the page passes by itself, and what it shows meanwhile."""

import pytest

from starhall.games.stelcon.rules.polls import Pass
from tests.stelcon.scenes import AMBER, ROSE, TEAL, VIOLET, Scene
from tests.stelcon.test_screen import reader


def bystander(card, holder=None):
    scene = Scene()
    scene.sector("L0", holder)
    scene.ship(TEAL, "probe", "L0", came_from="H0")
    scene.hand(AMBER, card)
    scene.start_battle("L0").pass_to("post")
    return scene


def test_the_page_passes_for_a_lone_player_with_nothing_to_play_but_never_among_people():
    scene = bystander("asteroid_field")
    assert reader(scene, AMBER).automatic.action == Pass()
    assert reader(scene, AMBER, watched=True).automatic is None


def test_a_lone_player_is_stopped_to_meddle_between_players_and_against_militia_only_if_they_wish():
    assert reader(bystander("changing_fate", ROSE), AMBER).automatic is None
    page = reader(bystander("changing_fate"), AMBER)
    assert page.automatic.action == Pass()
    page.click("Card orders")
    page.click("Stop when")
    assert page.automatic is None


def test_a_seat_that_has_just_finished_is_asked_again_only_if_a_card_is_played():
    scene = Scene()
    scene.hand(TEAL, "scramble_fighters")
    scene.hand(ROSE, "scramble_fighters")
    page = reader(scene.start(), watched=True)
    page.click("Done building")
    assert page.automatic.action == Pass()
    scene.play(ROSE, "scramble_fighters")
    assert scene.window == "free"
    assert page.automatic is None


def test_a_page_that_is_about_to_pass_asks_for_nothing_and_has_no_main_button():
    scene = bystander("asteroid_field", ROSE)
    alone, among_people = reader(scene, AMBER), reader(scene, AMBER, watched=True)
    assert "so pass" in among_people.text
    assert "so pass" not in alone.text
    assert not [it for it in alone.controls() if it.label.startswith("Pass")]
    shown = alone.view.decision_id
    alone.click("Skip ahead")
    assert alone.view.decision_id != shown


@pytest.mark.parametrize(
    ("dice", "holder", "watched", "passes"),
    [
        ((6, 1), None, False, True),
        ((1, 6), None, False, False),
        ((6, 1), ROSE, False, False),
        ((6, 1), None, True, False),
    ],
)
def test_a_lone_player_whose_dice_beat_militia_is_not_stopped(dice, holder, watched, passes):
    scene = Scene()
    scene.sector("L0", holder)
    scene.ship(TEAL, "probe", "L0", came_from="H0")
    scene.hand(TEAL, "changing_fate")
    scene.dice(*dice)
    scene.start_battle("L0").pass_to("post")
    page = reader(scene, watched=watched)
    assert (page.automatic is not None) == passes
    assert f"The {'attack' if dice == (6, 1) else 'defence'} is ahead" in page.text


@pytest.mark.parametrize("kept", [{"patient": True}, {"lesson": 0}])
def test_a_learner_and_a_listener_are_left_to_look_at_the_dice_until_they_switch_that_off(kept):
    scene = bystander("asteroid_field", ROSE)
    page = reader(scene, AMBER)
    assert page.automatic.pause
    page.kept = kept
    assert page.automatic is None
    assert page.control("Pass")
    page.click("In words")
    page.click("Wait for me")
    assert page.automatic.pause


def with_no_fate(at, holder, players=4):
    scene = Scene(players)
    scene.sector(at, holder)
    scene.ship(ROSE, "probe", at, "combat_crew")
    scene.hand(TEAL, "no_fate")
    return scene.start_battle(at)


@pytest.mark.parametrize(
    ("at", "holder", "players", "passes"),
    [("L2", AMBER, 4, True), ("L2", TEAL, 4, False), ("H2", AMBER, 4, False), ("L2", VIOLET, 6, False)],
)
def test_a_saved_card_stops_play_only_for_ones_own_side_or_a_homeworld(at, holder, players, passes):
    first = reader(with_no_fate("L2", AMBER))
    assert first.automatic is None
    first.click("Save No Fate")
    page = reader(with_no_fate(at, holder, players))
    page.kept = first.kept
    assert (page.automatic is not None) == passes
    page.click("Card orders")
    page.click("Stop saving")
    assert page.automatic is None


def test_among_people_no_card_can_be_saved():
    page = reader(with_no_fate("L2", AMBER), watched=True)
    assert "Save No Fate" not in page.text
    page.do(kind="show", changes={"saved": ["no_fate"]})
    assert page.automatic is None


def test_a_rivals_turn_stops_for_an_any_time_card_before_it_moves_but_not_as_it_ends():
    scene = Scene()
    scene.ship(ROSE, "probe", "H1", "engine")
    scene.hand(TEAL, "sabotage")
    scene.start(ROSE).done()
    page = reader(scene)
    assert (scene.window, page.automatic) == ("free", None)
    scene.skip_to(ROSE, "operations")
    scene.done()
    assert (scene.window, page.automatic.action) == ("free", Pass())


def about_to_fight(card, holder=None):
    scene = Scene()
    scene.sector("L0", holder)
    scene.ship(TEAL, "probe", "L0", came_from="H0")
    scene.hand(TEAL, card)
    scene.hand(ROSE, "scramble_fighters")
    return scene.start(step="operations")


@pytest.mark.parametrize("button", [0, 1], ids=["in the panel", "main"])
@pytest.mark.parametrize(
    ("card", "holder", "watched", "passes"),
    [
        ("combat_crew", None, False, True),
        ("nebula", None, False, False),
        ("combat_crew", ROSE, False, False),
        ("combat_crew", None, True, False),
    ],
)
def test_one_click_fights_militia_unless_a_card_had_to_wait_for_the_battle(button, card, holder, watched, passes):
    scene = about_to_fight(card, holder)
    page = reader(scene, watched=watched)
    page.do(**[it for it in page.controls() if it.label.startswith("Fight at")][button].gesture)
    assert scene.window == "pre"
    assert (page.automatic is not None) == passes


def test_a_rivals_card_gives_the_attacker_of_militia_another_chance_to_play():
    scene = about_to_fight("combat_crew")
    page = reader(scene)
    page.click("Fight at")
    scene.play(ROSE, "scramble_fighters")
    assert (scene.window, page.automatic) == ("pre", None)


def test_the_prompt_names_the_cards_that_stopped_play():
    scene = Scene()
    scene.sector("L0", ROSE)
    scene.ship(TEAL, "probe", "L0", "fuzzy_dice", came_from="H0")
    scene.hand(TEAL, "combat_crew", "asteroid_field")
    assert "play Combat Crew, use Fuzzy Dice, or pass." in reader(scene.start_battle("L0")).text


@pytest.mark.parametrize(("die", "passes"), [(6, True), (2, False)])
def test_a_lone_player_is_not_stopped_to_better_the_best_exploration(die, passes):
    scene = about_to_fight("changing_fate")
    scene.dice(6, 1, die)
    scene.fight("L0")
    scene.pass_to("explore")
    assert scene.galaxy.exploration.die == die
    assert (reader(scene).automatic is not None) == passes
