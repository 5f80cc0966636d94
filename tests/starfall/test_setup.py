"""108 and 400: the scenarios as they begin."""

import pytest

from starhall.engine import BadSetup, Commit
from starhall.games.starfall import RULES, events
from starhall.games.starfall.mapboard import neighbours
from starhall.games.starfall.reckoning import funds, scoring
from starhall.games.starfall.rules.outfitting import AssignFocus, Commission, Fortify
from starhall.screen.options import options_of
from tests.starfall.scenes import AMBER, ROSE, SPECTATOR, TEAL, VIOLET, Scene, d66, new_game


def holdings(scene, seat):
    view = scene.view(seat)
    return [(hex, survey.status, survey.resources, survey.output) for hex, survey in view.me.surveys.items()]


def test_scenario_1_is_rolled_homes_first_and_rerolled_where_it_must_be():
    """SF-56, SF-57 and SF-61, with the examples of 101 and 501."""
    script = d66(
        *(42, 42, 65),  # Teal: T7 and HM, in quadrant 42, at 65.
        *(65, 42, 11, 44),  # Rose: T8 and M. Quadrant 42 is taken.
        *(65, 66, 11),  # Teal's colony: on the home, then next to it.
        *(66, 11, 42, 33),  # His point may touch the home. Its focus may be nobody's quadrant.
        *(11, 66),
    )
    scene = Scene.opening(script=script)
    assert [(it.planet, it.life) for seat in (TEAL, ROSE) for it in scene.heard(events.HomeChosen, seat)] == [
        ("T7", "HM"),
        ("T8", "M"),
    ]
    assert holdings(scene, TEAL) == [
        ("4265", "developed", 6, 12),
        ("4211", "colonized", 6, 6),
        ("3311", "developed", 6, 9),
    ]
    view = scene.view()
    assert scene.view(ROSE).me.home == "1144"
    assert {point: chart.focus for point, chart in view.me.charts.items()} == {"4266": "33", "3366": "42"}
    assert {(it.planets, it.natives) for it in view.me.surveys.values()} == {(("T7",), None)}
    assert (scene.where("A"), scene.ships("A")) == ("4265", {"explorer": 3, "military": 4, "development": 4})
    assert (scoring.resource_total(view), scoring.link_bonus(view), view.turn) == (27, 10, 1)


@pytest.mark.parametrize("scenario", range(1, 8))
def test_no_set_up_puts_like_features_side_by_side_or_shares_a_quadrant(scenario):
    for seed in range(10):
        game = new_game(4, seed, scenario=scenario)
        features = game.view(SPECTATOR).features
        assert not any(
            features[it].kind == features[hex].kind for hex in features for it in neighbours(hex) if it in features
        )
        claims = {(hex[:2], feature.holder) for hex, feature in features.items() if feature.holder}
        assert len(claims) == len(dict(claims))


@pytest.mark.parametrize(
    ("players", "homes"), [(2, ["1144", "6611"]), (3, ["1144", "1611", "6611"]), (4, ["1144", "1611", "6111", "6611"])]
)
def test_scenario_2_places_only_the_colours_in_play(players, homes):
    """SF-62."""
    scene = Scene.opening(players, scenario=2)
    assert [scene.view(seat).me.home for seat in scene.game.seats] == homes
    assert len(scene.view().features) == 7 * players
    assert funds.links(scene.view()) == (("11", "44"),)
    assert holdings(scene, TEAL)[1:] == [(hex, "developed", 4, 6) for hex in ("1131", "1126", "4412", "4422", "4441")]
    assert scene.view().me.planet == "T7"


@pytest.mark.parametrize("scenario", [3, 4])
def test_scenarios_3_and_4_roll_each_systems_resources(scenario):
    """SF-57 and SF-62, with the examples of 505 and 514."""
    scene = Scene.opening(script=d66(11, 11, 54, 12, 15, 24, 13), scenario=scenario)
    assert [(base, output) for _, _, base, output in holdings(scene, TEAL)] == [
        (6, 12),
        (1, 2),
        (6, 9),
        (4, 6),
        (5, 8),
        (2, 3),
    ]


def test_purchases_before_play_arrive_together_and_the_rest_is_lost():
    """SF-56, with the example of 108 D6."""
    scene = Scene.opening(scenario=2)
    assert scene.game.waiting == (TEAL, ROSE)
    scene.refused(Commission("military", "4412"), "400").refused(Commission("military", "1131", 10), "SF-56")
    scene.do(Commission("military", "1131", 8), Commission("pi_development", "1131"), Fortify("4412", 2))
    assert scene.view().sheet.points == 150 - 128 - 3 - 6
    scene.refused(Commission("explorer", "1131"), "204 A7").do(Commit())
    assert not scene.view().me.fleets
    scene.dice(6, 1).do(Commit())
    assert (scene.ships("A"), scene.survey("4412").defense) == ({"military": 8, "pi_development": 1}, 2)
    assert scene.view().me.ledger.income == {"11": 24, "44": 18}
    assert funds.spendable(scene.view(), "44") == 42


def test_scenario_5_has_each_player_aim_his_points():
    """SF-63 and SF-57."""
    scene = Scene.opening(4, scenario=5)
    assert [scene.view(seat).me.home[:2] for seat in scene.game.seats] == ["22", "52", "25", "55"]
    assert [(base, output) for _, _, base, output in holdings(scene, TEAL)] == [(6, 12), (5, 8), (5, 8)]
    first, second, third = AssignFocus.point_choices(scene.view()).values
    scene.refused(Commit(), "SF-63").refused(AssignFocus(first, "22"), "SF-63").do(AssignFocus(first, "55"))
    scene.refused(AssignFocus(second, "55"), "SF-63").do(AssignFocus(second, "25"), AssignFocus(third, "52"))
    scene.refused(Commission("explorer", scene.view().held[1]), "400").do(Commission("explorer", scene.view().me.home))
    scene.pass_until("movement")
    assert [scene.view().me.charts[point].focus for point in (first, second, third)] == ["55", "25", "52"]
    assert {scene.view(seat).me.planet for seat in scene.game.seats} == {"T7"}
    scene.refused({"kind": "search"}, "SF-63").refused({"kind": "probe"}, "SF-63").default()
    assert not scene.heard(events.Searched)


def test_scenario_6_rolls_for_the_enemy_who_sets_nothing_up():
    """SF-64."""
    scene = Scene.opening(4, script=(3, 6, 6, 1, 2, 5), scenario=6)
    assert (scene.view().enemy_player, scene.game.waiting) == (AMBER, (TEAL, ROSE, VIOLET))
    assert not scene.view(AMBER).held
    view = scene.view()
    home, colony, second, outpost, farthest = view.held
    assert [view.me.surveys[hex].status for hex in view.held] == [
        "developed",
        "colonized",
        "developed",
        "developed",
        "colonized",
    ]
    assert home[:2] == colony[:2] == second[:2]
    assert set(funds.links(view)) == {(home[:2], outpost[:2]), (outpost[:2], farthest[:2])}
    scene.refused(Commission("explorer", home), "400").refused(Commission("military", colony), "400")
    scene.do(Commission("military", outpost, 4), Commission("pi_military", home), Fortify(farthest, 2))
    assert scene.view().sheet.points == 0
    scene.pass_until("building")
    assert AMBER not in scene.view().order
    assert scene.view().me.banned


def test_scenario_7_is_a_home_and_a_fleet():
    scene = Scene.opening(3, scenario=7)
    assert (len(scene.view().features), scoring.score(scene.view()), scene.view().progress) == (3, 12, "Turn 1 of 48")
    assert scene.ships("A") == {"explorer": 3, "military": 4, "development": 4}


@pytest.mark.parametrize(("scenario", "players"), [(4, 1), (5, 1), (5, 2), (5, 3), (6, 1), (6, 2)])
def test_a_scenario_refuses_the_wrong_number_of_players(scenario, players):
    with pytest.raises(BadSetup, match=f"Scenario {scenario} is for .*4 players, not {players}"):
        new_game(players, scenario=scenario)


def test_solitaire_is_blue_against_enemy_fleets_that_nobody_controls():
    """SF-66."""
    view = new_game(1, scenario=2).view(TEAL)
    assert (view.me.home, view.controller, view.free_markers[-1]) == ("1144", None, "S")


@pytest.mark.parametrize(
    ("players", "rule_302", "markers"), [(3, False, 20), (3, True, 19), (2, False, 40), (2, True, 38)]
)
def test_the_number_of_fleet_markers(players, rule_302, markers):
    assert len(Scene(players, enemy_fleets=rule_302).view().free_markers) == markers


def test_the_form_offers_the_scenarios_in_words_and_a_switch_for_each_optional_rule():
    scenario, *rules = options_of(RULES)
    for value in scenario.values:
        assert f": {RULES.components.scenarios[str(value)].turns} turns" in scenario.note(value)
    assert [(rule.control, rule.title[-4:-1]) for rule in rules] == [("switch", str(n)) for n in range(301, 308)]
