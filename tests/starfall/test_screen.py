"""The page, drawn and clicked without a browser."""

import pytest

from starhall.games.starfall import events
from starhall.games.starfall.reckoning.searching import search_value
from starhall.games.starfall.reckoning.settling import needs, prospect
from starhall.games.starfall.rules.movement import Move
from starhall.games.starfall.state import Natives
from tests.starfall.scenes import AMBER, FAR, HOME, ROSE, SPECTATOR, TEAL, Scene, d66, totals
from tests.support.reader import Reader


def reading(scene, seat=TEAL, **settings):
    return Reader(scene.game, seat, lambda seat, action: scene.do(action, seat=seat), scene.log, **settings)


def labels(reader):
    return [control.label for control in reader.controls()]


def test_an_explorer_shows_each_hexs_chance_and_why_one_is_barred():
    scene = Scene().fleet(TEAL, HOME, "A", explorer=2).move()
    reader = reading(scene)

    offered = {label[8:12]: label[12:] for label in labels(reader) if label.startswith("Move to")}

    assert (offered["1141"], offered["1124"], offered["2131"]) == ("", " and search: 17%", " and search: 100%")
    assert all(bool(odds) == bool(search_value(scene.view(), hex, "system")) for hex, odds in offered.items())
    reader.click("Move to 1141")
    assert "No system can lie next to another" in reader.text
    assert scene.where("A") == HOME
    reader.click("Choose again")
    reader.click("Seek a point")
    assert reader.control("Move to 1141").label.endswith("83%")


def test_one_click_moves_and_searches_and_the_find_is_shown_once():
    scene = Scene().fleet(TEAL, HOME, "A", explorer=2).move().dice(*d66(22, 33, 12, 12))
    reader = reading(scene)

    reader.click("Move to 2131")

    assert "Your Explorer at 2131 has found A system" in reader.text
    assert "Hot 3 Base value 6 RP" in reader.text
    assert "remove 4 points of difference from your Temperate 7" in reader.text
    reader.click("Enter it in the log sheet")
    assert "has found" not in reader.text
    assert (reader.ui.hex, reader.ui.picked) == (HOME, {"explorer": 1})  # The other is ready to go.
    assert "has found" not in reading(scene, ROSE).text


@pytest.mark.parametrize("marker", ["A", None])
def test_an_explorer_falls_goes_on_and_searches(marker):
    scene = Scene().point("1124", "33").fleet(TEAL, HOME, marker, explorer=1).move().dice(*d66(44, 15))
    reader = reading(scene)

    reader.click("Move to 1124")
    reader.click("Fall through")
    assert "You came out at 3344" in reader.text
    reader.click("Move to 3341")

    assert scene.view().features["3341"].kind == "cloud"


def test_moving_an_explorer_warns_only_while_development_ships_are_idle():
    scene = Scene().system("1126", TEAL).fleet(TEAL, HOME, "A", explorer=1, development=2).move()
    reader = reading(scene)
    assert reader.ui.picked == {"development": 2}

    reader.do(kind="show", changes={"picked": {"explorer": 1}})
    reader.click("Move to 2134")
    assert f"your 2 Development ships at {HOME} cannot move in this turn" in reader.text
    reader.click("Choose again")
    reader.do(kind="show", changes={"picked": {"development": 2}})
    reader.click("Go to develop 1126")
    reader.click("Move to 2134")

    assert (scene.where("B"), scene.where("A")) == ("1126", "2134")


def test_settlers_are_sent_by_way_of_a_charted_point():
    scene = Scene().point("1124", "33", [TEAL]).system(FAR, known={TEAL: 0}).fleet(TEAL, HOME, "A", development=4)
    reader = reading(scene.move().dice(*d66(41)))

    reader.do(kind="select", hex=FAR)
    reader.click("Send 4 Development ships")

    assert (scene.question, scene.where("A")) == ("emerged", "3341")
    assert reader.ui.hex == "3341"


def test_an_errand_counts_the_ships_already_there():
    scene = Scene().system("1126", TEAL, 6).fleet(TEAL, "1126", "B", development=2)
    reader = reading(scene.fleet(TEAL, HOME, "A", development=2).move())
    view = scene.view()
    alone, together = (prospect(view, needs(view, "1126"), {"development": count}).chance for count in (2, 4))

    assert together > alone + 0.3
    assert f"{together:.0%} to develop it, with those there" in reader.control("Go to develop 1126").label


def test_an_errand_says_what_it_risks():
    scene = Scene().system("1126", TEAL).system("1164", known={TEAL: 0}).fleet(ROSE, "1164", "A", military=1)
    scene.fleet(TEAL, "1126", "A", development=2).fleet(TEAL, HOME, "B", pi_development=1)
    reader = reading(scene.move())

    reader.do(kind="select", hex="1164")

    label = reader.control("Send 2 Development ships").label
    assert all(risk in label for risk in ("Opposing pieces", "leave their work at 1126", "cannot move afterward"))


def test_warships_are_shown_the_way_to_a_rival():
    scene = Scene().point("1124", "33", [TEAL]).system(FAR, ROSE, defense=4).fleet(TEAL, HOME, "A", military=4)
    reader = reading(scene.move().dice(*d66(41)))

    reader.do(kind="select", hex=HOME)
    assert "Its defense is unknown" in reader.control(f"Go to attack Rose at {FAR}").label
    reader.click(f"Go to attack Rose at {FAR}")

    assert scene.where("A") == "3341"


def test_warships_are_idle_in_empty_space_but_not_on_guard():
    scene = Scene().fleet(TEAL, HOME, "A", military=2).fleet(TEAL, FAR, "B", military=3).move()
    reader = reading(scene)

    assert (reader.ui.hex, reader.ui.picked) == (FAR, {"military": 3})
    assert "Next idle 1" in reader.text


def test_an_uncharted_point_is_listed_and_offers_an_explorer():
    scene = Scene().point("1124", "33").fleet(TEAL, HOME, "A", explorer=2, military=1).move().dice(*d66(44))
    reader = reading(scene)

    reader.click("Log sheet")
    assert "Focus unknown: 1124" in reader.text
    reader.click("1124")
    reader.click(f"Chart it with an Explorer from {HOME}")
    reader.click("Fall through")

    assert scene.view().me.charts["1124"].focus == "33"
    assert scene.ships("A") == {"explorer": 1, "military": 1}


def test_choosing_what_to_seek_picks_an_explorer():
    scene = Scene().system("1126", TEAL).fleet(TEAL, HOME, "A", explorer=2, development=2).move()
    reader = reading(scene)

    reader.click("Seek a point")

    assert (reader.ui.picked, reader.ui.sought) == ({"explorer": 1}, "point")


def test_a_fleet_without_explorers_is_not_called_searching():
    scene = Scene().fleet(TEAL, HOME, "A", explorer=1, military=1).move()
    reader = reading(scene)
    reader.click("Keep searching for systems")
    assert "its idle Explorers fly" in reader.text

    scene.do(Move("A", {"explorer": 1}, ("1141",)))
    reader.click("Log sheet")

    assert f"Fleet A at {HOME}" in reader.text
    assert f"Fleet A at {HOME} searching" not in reader.text


def test_rp_left_in_another_quadrant_are_not_lost_unasked():
    reader = reading(Scene().system(FAR, TEAL, 6, developed=True).system("3311", TEAL, 6).start())
    reader.click("Buy Development ship")

    reader.click("Done, with 15 RP unspent")
    reader.click("Spend 15 RP in quadrant 33")

    assert reader.ui.yard == FAR


def test_destroying_a_system_is_folded_away_and_explained():
    scene = Scene(system_destruction=True).system(FAR, known={TEAL: 0}).fleet(TEAL, FAR, "A", military=1).operate()

    before, _, folded = str(reading(scene).draw().chrome).partition('<details id="other-attacks">')

    assert "Destroy 3344" not in before
    assert "The system would be gone for good" in folded


def test_like_purchases_are_told_once():
    reader = reading(Scene().start())

    for _ in range(3):
        reader.click("Buy Pi Development ship")

    assert reader.text.count("built at") == 1
    assert f"built at {HOME}. × 3" in reader.text


def test_the_suggested_opening_fleet_takes_one_click():
    scene = Scene.opening(2, scenario=2)

    reading(scene).click("Buy that fleet")

    view = scene.view()
    assert (view.sheet.points, view.sheet.ships) == (
        4,
        {view.me.home: {"explorer": 3, "development": 5, "military": 2}},
    )


def test_an_attempt_gives_the_odds_of_the_whole_work_and_goes_by_strength():
    scene = Scene().system("1126", TEAL, 6).fleet(TEAL, "1126", "A", development=2).operate()
    reader = reading(scene.dice(*totals(7, 7)))
    assert "they develop it 16% of the time" in reader.text

    reader.click("Develop 1126")

    assert "You · strength 8" in reader.text


def test_a_system_shows_what_was_known_and_when():
    scene = Scene(turn=3).system(FAR, ROSE, natives=Natives("Ro", 2, 1, 3), defense=4, known={TEAL: 1}).start()
    scene.next_turn().next_turn()
    teal, spectator = reading(scene), reading(scene, SPECTATOR)
    for reader in (teal, spectator):
        reader.do(kind="select", hex=FAR)

    assert "as of turn 3" in teal.text
    assert "Conquer a defense of 4" in teal.text
    assert "Robotic" in teal.text
    assert "Only visitors know what is here" in spectator.text


def test_each_quadrant_shows_what_it_can_still_spend():
    scene = Scene().system(FAR, TEAL, 4, developed=True).link("11", "33").start()
    reader = reading(scene)
    assert "Quadrant 11 can spend 12" in reader.text
    assert "Quadrant 33 can spend 18" in reader.text

    reader.do(kind="tap", hex=FAR)
    reader.click("Buy Development ship")

    assert "Quadrant 11 can spend 6" in reader.text
    assert next(label for label in labels(reader) if label.startswith("Buy")).startswith("Buy Pi Military")
    assert 'id="link-1111"' in reader.draw().overlay["links"]
    assert "link-1111" not in reading(scene, ROSE).draw().overlay["links"]
    reader.click("Log sheet")
    assert "Turn 9, in quadrant 33" in reader.text
    reader.click("Undo")
    reader.click("Back to building")
    assert "ordered" not in reader.text


def test_the_chance_of_improvement_is_the_supplements():
    scene = Scene(technological_improvement=True).system("1126", TEAL, 6).start()

    assert "3 RP 5% 6 RP 6% 9 RP 9% 12 RP 14% 15 RP 22% 18 RP 28%" in reading(scene).text


def test_opening_purchases_and_foci_are_set_in_any_order():
    scene = Scene.opening(4, scenario=5)
    reader = reading(scene)

    reader.set("Military ship", 99)
    reader.set("System Defense", 2)
    reader.set("Military ship", 8)
    aims = [label for label in labels(reader) if label.startswith("Aim")]
    assert "Choose where each point leads" in reader.text
    for choice in (0, 4, 8, 1):  # The last takes a focus that another point has, so they swap.
        reader.click(aims[choice])

    sheet = scene.view().sheet
    assert (sheet.points, list(sheet.ships.values())) == (16, [{"military": 8}])
    assert [sheet.foci[point] for point in sorted(sheet.foci)] == ["52", "25", "55"]


def test_a_battle_shows_its_dice_and_takes_the_chosen_losses():
    scene = Scene().fleet(TEAL, FAR, "A", military=4, development=3).fleet(ROSE, FAR, "A", military=5).operate()
    reader = reading(scene.dice(*totals(6, 6)))

    reader.click("Fight at 3344")
    assert "You · 46 CF 4 hits Rose · 50 CF 4 hits" in reader.text
    reader.set("Development ships to lose", 1)
    assert "Choose 2 more" in reader.text
    reader.set("Military ships to lose", 3)
    reader.click("Take these losses")

    assert scene.ships("A") == {"military": 1, "development": 2}
    assert "CF" not in reading(scene, SPECTATOR).text


def test_a_long_battle_is_summed_up():
    scene = Scene().system(FAR, ROSE).fleet(TEAL, FAR, "A", military=9).fleet(ROSE, FAR, "A", military=9).operate()
    scene.dice(*totals(*[7] * 20)).default()
    scene.take_losses()
    reader = reading(scene)
    lost = [it.ships["military"] for it in scene.heard(events.ShipsLost) if it.side == ROSE]

    assert len(lost) > 1
    assert f"In all, Rose lost {sum(lost)} Military ships." in reader.text


def test_a_reconstructed_roll_is_marked():
    scene = Scene().fleet(TEAL, FAR, "A", military=1).fleet(ROSE, FAR, "A", military=1).operate()
    reader = reading(scene.dice(*totals(2, 7)))

    reader.click("Fight at 3344")

    assert [shot.reconstructed for shot in scene.last(events.Exchanged).shots] == [False, True]
    assert reader.text.count("†") == 1


def test_an_empty_question_passes_against_bots_but_not_among_people():
    scene = Scene().system("1126", TEAL).fleet(TEAL, "1126", "A", military=1).operate()

    assert reading(scene).automatic.action.kind == "end_turn"
    assert reading(scene, watched=True).automatic is None
    assert "Rivals cannot see that" in reading(scene, watched=True).text


def test_losses_pass_by_themselves_only_when_there_is_no_choice():
    for ships, passes in (({"military": 5}, True), ({"military": 4, "explorer": 1}, False)):
        scene = Scene().fleet(TEAL, FAR, "A", **ships).fleet(ROSE, FAR, "A", military=2).operate().dice(*totals(7, 2))
        scene.default()
        assert bool(reading(scene).automatic) == passes


def test_idle_explorers_can_be_left_searching():
    scene = Scene().fleet(TEAL, HOME, "A", explorer=2).move()
    reader = reading(scene)

    reader.click("End movement")
    reader.click("Let them search")

    assert sum(not search.probe for search in scene.heard(events.Searched)) == 2


def test_the_order_of_losses_is_changed_a_place_at_a_time():
    scene = Scene().start()
    reader = reading(scene)

    reader.click("Standing orders")
    reader.click("Lose the Explorer sooner")

    assert "3. Explorer Sooner 4. Development ship" in reader.text


def test_a_dummy_is_placed_sent_far_and_withdrawn():
    scene = Scene().move()
    reader = reading(scene)

    reader.do(kind="tap", hex=HOME)
    reader.click("Place a dummy")
    reader.click("Fleet A")
    reader.do(kind="tap", hex=FAR)
    reader.click("Go there")
    assert scene.where("A") == FAR
    reader.click("Fleet A")
    reader.click("Withdraw")

    assert not scene.view().me.fleets


def test_pi_ships_are_loaded_and_a_marker_is_split():
    scene = Scene().fleet(TEAL, HOME, "A", military=3, pi_military=2).move()
    reader = reading(scene)

    reader.do(kind="tap", hex=HOME)
    reader.click("Load 2")
    reader.do(kind="show", changes={"picked": {"carrier": 2}})
    reader.click("Put the picked ships under a new marker")

    assert (scene.ships("A"), scene.ships("B")) == ({"military": 1}, {"carrier": 2})


def test_the_enemy_player_flies_and_attacks():
    scene = Scene(3, controller=AMBER, scenario=6).enemy("1124", 6).enemy_phase()
    reader = reading(scene, AMBER)
    assert "It has 6 Military ships. You are the Enemy." in reader.text
    assert "Stay where it is" in labels(reader)
    assert "6 Military" not in str(reading(scene).draw().overlay)

    reader.click(f"Move to {HOME}")
    reader.click("Attack the system")

    assert scene.view().features[HOME].kind == "destroyed"


def test_the_enemy_player_is_warned_of_a_battle_and_told_how_it_went():
    scene = Scene(3, controller=AMBER, scenario=6).enemy("1124", 6).fleet(TEAL, HOME, "A", military=1).enemy_phase()
    reader = reading(scene.dice(*totals(7, 7)), AMBER)

    reader.click(f"Move to {HOME}")
    assert "there will be a battle" in reader.text
    reader.click("Go there")
    scene.take_losses()

    assert "Attack it, or hold your fire" in reader.text
    assert "Teal lost 1 Military ship" in reader.text


def test_a_controller_steers_by_clicking_a_hex():
    scene = Scene(controller=ROSE, enemy_fleets=True).enemy("1111", 3).enemy_phase()
    reader = reading(scene, ROSE)
    stop = [label for label in labels(reader) if label.startswith("Steer")][-1]

    reader.click(stop)

    assert scene.view().enemy_fleets["enemy 1"].hex == stop[9:13]


def test_what_a_marker_holds_changes_nothing_on_a_rivals_page():
    def page(**ships):
        scene = Scene().fleet(TEAL, FAR, "A", **ships).move().do(Move("A", ships, ("3341",)))
        reader = reading(scene, ROSE)
        reader.do(kind="select", hex="3341")
        return reader.draw()

    assert page(military=9) == page(explorer=1, development=2) == page()


def test_names_stay_text():
    scene = Scene().fleet(ROSE, FAR, "A", military=1).start()
    reader = reading(scene, names={ROSE: '<img src="x">'})
    reader.do(kind="select", hex=FAR)

    drawing = reader.draw()

    assert '<img src="x">' in reader.text
    assert '<img src="x"' not in "".join([drawing.chrome, *drawing.overlay.values()])


@pytest.mark.parametrize(
    "ui", [{"hex": "7777"}, {"fleet": "Z", "picked": {"x": 3}}, {"yard": FAR}, {"dialog": "confirm"}]
)
def test_a_stale_or_tampered_selection_is_dropped(ui):
    scene = Scene().start()
    reader, fresh = reading(scene), reading(scene)
    reader.kept = {"moment": fresh.ui.moment, **ui}

    assert reader.text == fresh.text
