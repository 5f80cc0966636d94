"""The Secrets table, row by row: twin worlds for each secret, and a spectator for what is public."""

import pytest

from starhall import to_json
from starhall.engine import Commit, Delegate
from starhall.games.starfall import events
from starhall.games.starfall.rules.avoidance import Avoid, Stand
from starhall.games.starfall.rules.combat import Target
from starhall.games.starfall.rules.construction import BuildDefense, BuildPi, EndBuilding, OrderShips, Receive
from starhall.games.starfall.rules.discovery import Search
from starhall.games.starfall.rules.improvement import Improve
from starhall.games.starfall.rules.movement import Halt, Move
from starhall.games.starfall.rules.operations import Attack, Colonize, Develop, EndTurn, Fight
from starhall.games.starfall.rules.outfitting import AssignFocus, Commission
from starhall.games.starfall.rules.stacking import PlaceDummy, Scrap
from starhall.games.starfall.rules.standing import KeepColonizing, KeepSearching, LoseFirst
from starhall.games.starfall.state import Natives
from tests.starfall.scenes import AMBER, FAR, HOME, ROSE, SPECTATOR, TEAL, VIOLET, Scene, d66, totals
from tests.starfall.twins import Twins

EXPLORER = {"explorer": 1}


def twins_of(arrange, one, other, begin=Scene.start, **options):
    """Rose has an Explorer beside FAR."""
    scenes = [Scene(3, **options).fleet(ROSE, "3341", "A", explorer=1) for _ in range(2)]
    for scene, secret in zip(scenes, (one, other), strict=True):
        arrange(scene, secret)
        begin(scene)
    return Twins(*scenes)


def rose_visits(twins, *dice):
    for scene in twins:
        if (scene.question, scene.game.waiting) != ("movement", (ROSE,)):
            scene.pass_until("movement", ROSE)
        scene.dice(*dice).do(Move("A", EXPLORER, (FAR, "3361")))


def whole_turn(twins):
    for scene in twins:
        scene.next_turn()


def test_a_spectator_sees_the_order_the_features_their_holders_and_destruction():
    scene = Scene(system_destruction=True).point("4444", number=23).system(FAR).fleet(TEAL, FAR, "A", military=1)
    scene.operate().do(Attack(FAR, "destroy"))
    shown = to_json(scene.view(SPECTATOR))
    assert (shown["order"], shown["features"][HOME]["holder"]) == ([TEAL, ROSE], TEAL)
    assert [shown["features"][hex] for hex in ("4444", FAR)] == [
        {"kind": "point", "number": 23},
        {"kind": "destroyed", "number": 3},
    ]
    assert scene.last(events.SystemAttacked, SPECTATOR).aim == "destroy"


def test_a_spectator_sees_markers_loose_ships_and_their_paths():
    scene = Scene().fleet(TEAL, FAR, "A", military=1).fleet(TEAL, FAR, explorer=2).move()
    scene.do(Move("A", {"military": 1}, ("3341", "3324")), Move(FAR, EXPLORER, ("3345",)))
    assert [(it.marker, it.loose, it.path) for it in scene.heard(events.Moved, SPECTATOR)] == [
        ("A", {}, (FAR, "3341", "3324")),
        (None, EXPLORER, (FAR, "3345")),
    ]
    stacks = to_json(scene.view(SPECTATOR))["footprints"][TEAL]["stacks"]
    assert stacks == {"3324": {"markers": ["A"]}, FAR: {"loose": EXPLORER}, "3345": {"loose": EXPLORER}}


@pytest.mark.parametrize("ships", [{}, {"pi_military": 3}, {"carrier": 1}, {"explorer": 1}, {"development": 2}])
def test_a_markers_contents_and_its_step_do_not_show_as_it_moves_or_waits_at_a_colony(ships):
    def arrange(scene, contents):
        scene.system("4444", TEAL).fleet(TEAL, "4441", "A", **contents)

    twins = twins_of(arrange, {"military": 1}, ships, Scene.move)
    for scene in twins:
        scene.do(Move("A", scene.ships("A"), ("4444",))).next_turn()
    twins.assert_known_to(TEAL)


def test_contents_are_shown_to_those_in_a_battle_but_only_after_the_choice_to_avoid():
    def arrange(scene, ships):
        scene.fleet(TEAL, FAR, "A", **ships).fleet(ROSE, FAR, "B", military=9)

    twins = twins_of(arrange, {"military": 9}, {"carrier": 5, "explorer": 8}, Scene.operate, avoiding_combat=True)
    for scene in twins:
        scene.do(Fight(FAR), Stand())
    twins.assert_known_to(TEAL)
    for scene in twins:
        scene.do(Stand()).take_losses()
    twins.assert_known_to(TEAL, ROSE)


def test_a_dummy_is_exposed_to_all():
    twins = twins_of(lambda scene, ships: scene.fleet(TEAL, FAR, "A", **ships), {}, EXPLORER, lambda it: it.move(ROSE))
    twins.assert_known_to(TEAL)
    for scene in twins:
        scene.do(Move("A", EXPLORER, (FAR,)))
    twins.assert_known_to_all()


def test_an_orders_type_and_quadrant_never_show_but_its_due_turn_does():
    def arrange(scene, _):
        scene.system(FAR, TEAL, 6, developed=True).link("11", "33").fleet(TEAL, FAR, "A").fleet(TEAL, HOME, "B")

    twins = twins_of(arrange, None, None)
    for scene, order in zip(twins, (OrderShips("11", "development"), OrderShips("33", "explorer")), strict=True):
        assert scene.do(order, EndBuilding()).end_movement().view(SPECTATOR).footprints[TEAL].orders_due == (9,)
        scene.pass_until("movement", turn=9)
        assert scene.heard(events.ShipsPlaced)
    twins.assert_known_to(TEAL)


def two_yards(scene, _):
    scene.system(FAR, TEAL, 6, developed=True).system("1111", TEAL, 6).system("1155", TEAL, 6).link("11", "33")
    scene.fleet(TEAL, FAR, "A").fleet(TEAL, HOME, "B")


@pytest.mark.parametrize("second", [OrderShips("11", "development"), OrderShips("33", "explorer")], ids=str)
def test_whether_ships_on_order_are_of_one_type_and_quadrant_does_not_show(second):
    twins = twins_of(two_yards, None, None)
    twins.scenes[0].do(OrderShips("11", "development", 2))
    twins.scenes[1].do(OrderShips("11", "development"), second)
    for scene in twins:
        [shown] = scene.do(EndBuilding()).end_movement().heard(events.OrdersShown, SPECTATOR)
        assert (shown.count, shown.due, scene.view(SPECTATOR).footprints[TEAL].orders_due) == (2, 9, (9, 9))
    twins.assert_known_to(TEAL)


def test_an_order_does_not_tell_a_marker_with_new_ships_from_a_dummy():
    twins = twins_of(lambda scene, _: scene.system("1111", TEAL, 6), None, None)
    twins.scenes[0].do(OrderShips("11", "development"), BuildPi(HOME, "pi_military"), EndBuilding())
    twins.scenes[1].do(OrderShips("11", "development"), EndBuilding(), PlaceDummy(HOME))
    for scene in twins:
        assert scene.end_movement().heard(events.OrdersShown, SPECTATOR)
    twins.assert_known_to(TEAL)


def test_how_ships_are_shared_out_on_delivery_does_not_show():
    twins = twins_of(two_yards, None, None)
    for scene in twins:
        scene.do(OrderShips("33", "development", 2)).pass_until("building", turn=9)
    twins.scenes[0].do(Receive(FAR, {"development": 1}))
    for scene in twins:
        assert scene.do(EndBuilding()).end_movement().view(SPECTATOR).footprints[TEAL].orders_due == ()
    twins.assert_known_to(TEAL)


def test_income_and_cloud_rolls():
    def arrange(scene, die):
        scene.feature("1111", "cloud").fleet(TEAL, "1111", "A", development=1).dice(die)

    twins = twins_of(arrange, 1, 6)
    for scene in twins:
        scene.pass_until("building", ROSE)
    twins.assert_known_to(TEAL)


def test_having_too_little_to_build_does_not_show():
    twins = twins_of(lambda scene, resources: scene.system(FAR, TEAL, resources), 1, 6, homeless=[TEAL])
    assert [scene.question for scene in twins] == ["movement", "building"]
    for scene in twins:
        scene.pass_until("building", ROSE)
    twins.assert_known_to(TEAL)


@pytest.mark.parametrize("action", [BuildPi(HOME, "pi_military", 2), BuildDefense(HOME, 4), Scrap("A", EXPLORER)])
def test_pi_and_defense_purchases_and_scrapping_inside_a_marker(action):
    twins = twins_of(lambda scene, _: scene.fleet(TEAL, HOME, "A", explorer=1), None, None)
    twins.scenes[0].do(action)
    whole_turn(twins)
    twins.assert_known_to(TEAL)


@pytest.mark.parametrize(
    "secret",
    [{"defense": 5}, {"planets": ("T7", "G0")}, {"planets": ("C9",)}, {"resources": 6}, {"developed": True}],
    ids=str,
)
def test_a_held_systems_defense_type_resources_and_status_show_only_to_a_visitor(secret):
    twins = twins_of(lambda scene, fields: scene.system(FAR, TEAL, **fields), {}, secret)
    whole_turn(twins)
    twins.assert_known_to(TEAL)
    rose_visits(twins)
    twins.assert_known_to(TEAL, ROSE)


@pytest.mark.parametrize(("hex", "knowing"), [("3361", [TEAL]), (FAR, [TEAL, ROSE])])
def test_a_survey_is_dated_and_kept_up_only_while_a_ship_is_there(hex, knowing):
    twins = twins_of(lambda scene, _: scene.system(FAR, TEAL, 6), None, None, lambda scene: scene.move(ROSE))
    for scene in twins:
        scene.do(Move("A", EXPLORER, tuple(dict.fromkeys((FAR, hex))))).next_turn()
    twins.scenes[0].do(BuildDefense(FAR, 2))
    twins.assert_known_to(*knowing)
    assert twins.scenes[0].survey(FAR, ROSE).turn == (6 if hex == FAR else 5)


@pytest.mark.parametrize(
    "secret",
    [
        {"natives": Natives("M", 2, 1, 3)},
        {"natives": Natives("R", 6, 1, 3)},
        {"natives": Natives("R", 2, 5, 12)},
        {"damage": 2},
    ],
    ids=str,
)
def test_natives_and_their_damage_show_only_to_a_visitor(secret):
    def arrange(scene, fields):
        scene.system(FAR, known={TEAL: 0}, **{"natives": Natives("R", 2, 1, 3)} | fields)

    twins = twins_of(arrange, {}, secret)
    whole_turn(twins)
    twins.assert_known_to(TEAL)
    rose_visits(twins)
    twins.assert_known_to(TEAL, ROSE)


def test_whether_natives_need_conquest_does_not_show_in_what_the_visitor_is_asked():
    def arrange(scene, natives):
        scene.system(FAR, natives=natives, known={TEAL: 0}).fleet(TEAL, FAR, explorer=1)

    twins = twins_of(arrange, None, Natives("R", 2, 1, 3))
    whole_turn(twins)
    twins.assert_known_to(TEAL)


def test_hostility_is_known_only_to_its_object_even_after_a_visit():
    twins = twins_of(lambda scene, it: scene.system(FAR, natives=Natives("R", 2, 1, 3), known={TEAL: it}), -3, 4)
    rose_visits(twins)
    twins.assert_known_to(TEAL)


@pytest.mark.parametrize(("holder", "attempt"), [(None, Colonize), (TEAL, Develop)])
def test_that_an_attempt_is_made_shows_but_not_its_dice_losses_or_progress(holder, attempt):
    def arrange(scene, _):
        scene.system(FAR, holder, 6, ("M1",)).system("3324", TEAL).fleet(
            TEAL, FAR, "A", development=3, pi_development=3
        )

    twins = twins_of(arrange, None, None, Scene.operate)
    for scene, rolls in zip(twins, ((3, 3), (2 if holder else 4, 2)), strict=True):
        scene.dice(*totals(*rolls)).do(attempt(FAR)).take_losses()
        assert scene.heard(events.AttemptMade, SPECTATOR)
    assert [len(scene.heard(events.ShipsLost)) for scene in twins] == [0, 1]
    whole_turn(twins)
    twins.assert_known_to(TEAL)


def test_home_type_and_score_until_the_game_ends():
    def arrange(scene, secret):
        scene.empire(TEAL, planet=secret[0]).system(FAR, TEAL, secret[1], (secret[0],))

    twins = twins_of(arrange, ("A6", 1), ("T8", 6), turn=19)
    whole_turn(twins)
    twins.assert_known_to(TEAL)
    for scene in twins:
        scene.pass_until(None)
    twins.assert_known_to_all()
    assert twins.scenes[0].view(SPECTATOR).records.empires[TEAL].planet == "A6"


def test_a_focus_is_known_to_those_who_charted_it_and_watching_charts_nothing():
    twins = twins_of(lambda scene, focus: scene.point(FAR, focus, [TEAL]).fleet(TEAL, FAR, military=1), "22", "55")
    for scene in twins:
        scene.do(EndBuilding())
    twins.assert_known_to(TEAL)
    for scene in twins:
        scene.do(Move(FAR, {"military": 1}, ("fall",)), Halt())
    twins.assert_known_to_all()
    view = twins.scenes[0].view(ROSE)
    assert (view.features[FAR].landing, view.me.charts) == ("22", {})


def test_a_focus_that_nobody_has_charted_is_known_to_nobody():
    twins = twins_of(lambda scene, focus: scene.point(FAR, focus), None, "55")
    rose_visits(twins)
    twins.assert_known_to()


def test_a_search_is_public_but_the_rolls_for_a_system_are_not():
    twins = twins_of(lambda scene, _: scene.fleet(TEAL, "4444", "A", explorer=1), None, None, Scene.move)
    for scene, rolls in zip(twins, ((22, 11, 11, 15), (42, 25, 22, 13, 16, 23, 21, 12)), strict=True):
        searched = scene.dice(*d66(*rolls)).do(Search("A", "system")).last(events.Searched, SPECTATOR)
        assert (searched.hex, searched.sought, searched.found) == ("4444", "system", "system")
        scene.pass_until("building", ROSE)
    twins.assert_known_to(TEAL)


@pytest.mark.parametrize("delegating", [None, TEAL, ROSE])
def test_a_battles_dice_and_losses_are_known_only_to_those_in_it(delegating):
    twins = twins_of(lambda scene, _: battle(scene), None, None, Scene.operate)
    for scene, rolls in zip(twins, ((7, 7), (6, 6)), strict=True):
        if delegating:
            scene.do(Delegate("losses"), seat=delegating)
        scene.dice(*totals(*rolls)).do(Fight(FAR)).take_losses()
        assert scene.last(events.BattleBegan, SPECTATOR).hex == FAR
    assert [len(scene.heard(events.ShipsLost)) for scene in twins] == [0, 2]
    twins.assert_known_to(TEAL, ROSE)


def battle(scene):
    scene.fleet(TEAL, FAR, "A", explorer=1, development=2).fleet(ROSE, FAR, "B", explorer=1, development=2)


def test_an_attacks_dice_and_the_defense_are_known_only_to_the_attacker_and_the_owner():
    def arrange(scene, defense):
        scene.system(FAR, ROSE, defense=defense).fleet(TEAL, FAR, "A", military=3, explorer=1)

    twins = twins_of(arrange, 5, 9, Scene.operate)
    for scene, rolls in zip(twins, ((7, 7), (6, 2)), strict=True):
        scene.dice(*totals(*rolls)).do(Attack(FAR)).take_losses()
    twins.assert_known_to(TEAL, ROSE)


@pytest.mark.parametrize("ships", [{}, {"military": 1}, {"military": 3, "explorer": 3}])
def test_a_storms_dice_are_public_but_not_what_a_marker_loses(ships):
    twins = twins_of(
        lambda scene, it: scene.feature(FAR, "storm").fleet(TEAL, FAR, "A", **it), {"military": 9}, ships, Scene.move
    )
    for scene in twins:
        scene.dice(*totals(4, 4)).end_movement().take_losses()
        assert scene.last(events.Struck, SPECTATOR).shot.hits == 3
    twins.assert_known_to(TEAL)


@pytest.mark.parametrize("ships", [{"explorer": 1}, {"explorer": 2, "military": 3}])
def test_so_are_those_of_a_basic_enemy_fleet(ships):
    twins = twins_of(lambda scene, it: scene.fleet(TEAL, FAR, "A", **it), {"explorer": 9}, ships, Scene.move)
    for scene in twins:
        scene.dice(*d66(11), *totals(8, 7)).do(Search("A", "system")).end_movement().take_losses()
        shot = scene.last(events.Struck, SPECTATOR).shot
        assert (shot.firer, shot.strength, shot.hits) == ("enemy", 40, 2)
    twins.assert_known_to(TEAL)


def test_a_dummy_that_falls_on_a_rivals_marker_does_not_find_out_what_it_is():
    """SF-18."""

    def arrange(scene, ships):
        scene.point("4444", "55", [TEAL]).fleet(TEAL, "4444", "A").fleet(ROSE, "5511", "B", **ships)

    twins = twins_of(arrange, {}, EXPLORER, Scene.move)
    for scene in twins:
        scene.dice(*d66(11)).do(Move("A", {}, ("fall",)), Halt())
        assert [(it.seat, it.reason) for it in scene.heard(events.MarkerRemoved)] == [(TEAL, "stranded")]
    twins.assert_known_to(ROSE)


def test_how_often_the_controller_picks_a_target_does_not_show_to_onlookers():
    scenes = [Scene(4, enemy_fleets=True, controller=AMBER).system("3364", VIOLET).system(FAR) for _ in range(2)]
    for scene, ships in zip(scenes, (1, 3), strict=True):
        scene.fleet(TEAL, FAR, "A", development=ships).fleet(ROSE, FAR, "A", development=1).enemy("3321", 3)
        scene.dice(*totals(7) * 12).enemy_phase()
    twins = Twins(*scenes)
    for scene in twins:
        while scene.question in ("targeting", "losses"):
            scene.do(Target(TEAL)) if scene.question == "targeting" else scene.default()
    assert [len(scene.heard(events.Exchanged)) for scene in twins] == [2, 3]
    twins.assert_known_to(TEAL, ROSE, AMBER)


def test_a_choice_to_avoid_shows_only_when_all_have_chosen():
    twins = twins_of(
        lambda scene, _: battle(scene), None, None, lambda it: it.operate().do(Fight(FAR)), avoiding_combat=True
    )
    for scene, choice in zip(twins, (Avoid(), Stand()), strict=True):
        scene.do(choice, seat=TEAL)
    twins.assert_known_to()
    for scene in twins:
        scene.do(Stand(), seat=ROSE)
    twins.assert_known_to_all()


def test_a_spectator_sees_an_attempt_at_improvement():
    scene = Scene(technological_improvement=True).start().dice(*totals(7, 2)).do(Improve("11", None, 4))
    attempt = scene.last(events.ImprovementAttempted, SPECTATOR)
    assert (attempt.quadrant, attempt.points, attempt.success) == ("11", 4, True)


def test_a_spectator_sees_declarations_and_revolts_but_not_a_revolts_strength():
    def arrange(scene, hostility):
        scene.system(FAR, TEAL, natives=Natives("R", 2, 1, 3), known={TEAL: hostility}, conquered=True, defense=9)
        scene.dice(6, 5, 4, *d66(33))

    twins = twins_of(arrange, 0, 5, Scene.game_turn, turn=10, revolts=True, life_form_destruction=True)
    for scene in twins:
        assert scene.view(SPECTATOR).features[FAR].revolt
        scene.pass_until("operations").dice(*totals(7, 7)).default().pass_until("movement", ROSE)
        scene.do(Move("A", EXPLORER, (FAR,))).end_movement().do(Attack(FAR, "exterminate"))
        assert scene.last(events.SystemAttacked, SPECTATOR).aim == "exterminate"
    twins.assert_known_to(TEAL)


def test_an_enemy_fleets_strength_is_the_controllers_until_combat():
    def arrange(scene, ships):
        scene.enemy(FAR, ships).fleet(TEAL, FAR, "A", military=30)

    twins = twins_of(arrange, 11, 12, Scene.operate, enemy_fleets=True, controller=AMBER)
    twins.assert_known_to(AMBER)
    for scene in twins:
        scene.dice(*totals(7, 7)).do(Fight(FAR)).take_losses()
    twins.assert_known_to(TEAL, AMBER)


def test_in_solitaire_nobody_knows_it():
    scenes = [Scene(1).dice(*totals(2), *d66(FAR), *totals(roll)).enemy_phase() for roll in (2, 7)]
    assert [scene.game.world.enemy_strength for scene in scenes] == [{"enemy 1": 12}, {"enemy 1": 3}]
    Twins(*scenes).assert_known_to()


def test_set_up_purchases_and_the_foci_of_scenario_5():
    twins = Twins(Scene.opening(4, scenario=5), Scene.opening(4, scenario=5))
    for scene, ship, focus in zip(twins, ("military", "pi_military"), ("52", "55"), strict=True):
        view = scene.view()
        scene.do(Commission(ship, view.me.home, 3), AssignFocus(AssignFocus.point_choices(view).values[0], focus))
        scene.default().default().do(Commit()).pass_until("movement")
    twins.assert_known_to(TEAL)


def test_standing_orders():
    twins = twins_of(lambda scene, _: scene.fleet(TEAL, HOME, "A", explorer=1), None, None)
    twins.scenes[0].do(KeepSearching("A", "point"), KeepColonizing(HOME), LoseFirst(("military",)), seat=TEAL)
    twins.assert_known_to(TEAL)


def test_the_mover_is_asked_to_end_his_turn_wherever_onlookers_think_he_might_act():
    scene = Scene().system(FAR, TEAL, developed=True).fleet(TEAL, FAR, "A").operate()
    assert (scene.view().decision.kinds, scene.view().decision.default) == (("end_turn",), EndTurn())


def test_onlookers_hear_which_pieces_left_the_map():
    scene = Scene().fleet(TEAL, FAR, military=3).fleet(ROSE, FAR, "A", military=2).operate()
    scene.dice(*totals(7, 7)).do(Fight(FAR)).take_losses()
    changed = scene.last(events.LooseShipsChanged, SPECTATOR)
    assert (changed.before, changed.after) == ({"military": 3}, {"military": 2})
    assert scene.last(events.MarkerRemoved, SPECTATOR).marker == "A"
