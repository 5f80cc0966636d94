"""Imagined rivals and systems are plausible, and a footing changes only when a player would want to think again."""

from statistics import mean

import pytest
from msgspec.structs import replace

import starhall
from starhall.games.starfall.rules import systems
from starhall.games.starfall.rules.construction import OrderShips
from starhall.games.starfall.rules.movement import Move
from starhall.games.starfall.rules.operations import Attack, Fight
from starhall.games.starfall.ships import PI
from starhall.games.starfall.state import Natives
from tests.starfall.scenes import FAR, HOME, ROSE, TEAL, Scene, new_game, totals
from tests.support.imagined import changed, checked, disguised, many, play, rehearsed

SHIPS = "you have lost ships or a Fleet Marker"
SYSTEM = "a system of yours has been attacked, been lost or risen in revolt"
NEAR = "a rival or an Enemy Fleet has come or gone next to your ships or systems"


def test_twin_worlds_give_the_same_game():
    def arrange(ships, defense, focus):
        scene = Scene().system(FAR, TEAL, defense=defense).point("4444", focus, [TEAL])
        return scene.fleet(TEAL, FAR, "A", **ships).start().game

    one, other = arrange({}, 0, "22"), arrange({"military": 9}, 7, "55")
    assert disguised(one, ROSE) == disguised(other, ROSE)
    assert disguised(one, TEAL) != disguised(other, TEAL)


def test_a_rivals_empire_is_about_as_large_as_a_real_one():
    def sizes(world):
        empire, ships = world.empires[ROSE], game.components.ships
        return (
            sum(ships[ship].cost * count for fleet in empire.fleets.values() for ship, count in fleet.ships.items()),
            sum(survey.output for hex, survey in empire.surveys.items() if world.features[hex].holder == ROSE),
        )

    game, bot = new_game(scenario=4), starhall.bot("normal", 1)
    for turn in (2, 9):
        while game.world.turn < turn:
            play(game, bot, most=1)
        guesses = zip(*map(sizes, many(game.view(TEAL), 10)), strict=True)
        for true, guessed in zip(sizes(game.world), guesses, strict=True):
            assert true / 2 < mean(guessed) < true * 2


@pytest.mark.parametrize("scenario", [1, 2])
def test_what_the_scenario_lays_down_is_as_it_says(scenario):
    game = new_game(scenario=scenario)
    true = game.world.empires[ROSE]
    for world in many(game.view(TEAL), 5):
        rose = world.empires[ROSE]
        assert (rose.home, rose.charts, rose.fleets) == (true.home, true.charts, true.fleets)
        assert {hex: it.output for hex, it in rose.surveys.items()} == {h: it.output for h, it in true.surveys.items()}


def test_a_rival_who_has_committed_has_bought_a_fleet_and_chosen_his_foci():
    scene = Scene.opening(4, scenario=5)
    while ROSE in scene.game.waiting:
        scene.do(scene.view(ROSE).decision.default, seat=ROSE)
    draft = checked(scene.view(TEAL), 1).view(ROSE).draft
    assert (draft.sheet.points < 3, len(set(draft.sheet.foci.values()))) == (True, 3)


def test_a_surveyed_system_is_imagined_so_that_it_would_be_surveyed_alike_and_others_are_rolled():
    scene = Scene(scenario=7).system(FAR, natives=Natives("R", 2, 1, 3), known={TEAL: 1}, damage=2, roused=True, rise=3)
    scene.system("4444", ROSE, 5, defense=8, developed=True).system("5555")
    view = scene.fleet(TEAL, FAR, military=1).fleet(TEAL, "4444", military=1).start().view()
    games = [checked(view, seed) for seed in range(20)]
    for game in games:
        for hex, survey in view.me.surveys.items():
            assert systems.survey_of(game, TEAL, hex, survey.hostility) == replace(survey, turn=view.turn)
    assert len({game.world.systems["5555"] for game in games}) > 10


def test_a_force_is_as_seen_in_battle_and_just_after_it():
    scene = Scene().fleet(TEAL, FAR, "A", explorer=1, military=9).fleet(ROSE, FAR, "B", carrier=6, explorer=2)
    scene.operate().dice(*totals(7, 7)).do(Fight(FAR))
    while scene.question == "losses":
        assert checked(scene.view(), 1).world.empires[ROSE].force(FAR) == scene.view(ROSE).me.force(FAR)
        scene.default()
    assert checked(scene.view(), 1).world.empires[ROSE].fleets["B"].ships == scene.ships("B", ROSE)


def test_a_marker_may_be_a_dummy_unless_it_is_opposed_and_holds_pi_ships_only_in_range():
    scene = Scene(turn=15).fleet(TEAL, FAR, military=1)
    scene.fleet(ROSE, FAR, "A", military=1).fleet(ROSE, "4444", "B").fleet(ROSE, "6644", "C")
    fleets = [world.empires[ROSE].fleets for world in many(scene.start().view(), 60)]
    assert all(it["A"].ships for it in fleets)
    assert {bool(it["B"].ships) for it in fleets} == {True, False}
    assert {marker for it in fleets for marker in it if set(it[marker].ships) & set(PI)} == {"C"}


def facing():
    """Rose is to move. Teal has a system and a ship at FAR, and rose a fleet two hexes from it."""
    scene = Scene().system(FAR, TEAL, defense=2).fleet(TEAL, FAR, "A", development=1)
    return scene.fleet(ROSE, "3324", "A", military=9).move(ROSE)


def test_imagined_rivals_stay_where_they_are_and_do_not_fight_again():
    scene = Scene().fleet(TEAL, FAR, "A", military=20).fleet(ROSE, FAR, "A", military=20)
    scene.system("4444").fleet(ROSE, "4444", "B", explorer=1).operate(ROSE).do(Fight(FAR)).take_losses()
    assert (scene.question, scene.game.waiting) == ("operations", (ROSE,))
    for view in (scene.view(), facing().view()):
        for seed in range(10):
            game = starhall.imagine(view, seed)
            while game.world.active == ROSE and game.world.turn == view.turn:
                play(game, None, most=1)
            assert game.view(TEAL).footprints[ROSE].stacks == view.footprints[ROSE].stacks
            assert changed(view.footing, game.view(TEAL)) == set()
    later = rehearsed(facing().view(), 1, lambda view: view.turn == 7).view(TEAL)
    assert changed(facing().view().footing, later) == set()


def test_income_a_new_turn_ships_falling_due_and_distant_moves_leave_the_footing_alone():
    scene = Scene().fleet(TEAL, FAR, "A", military=1).fleet(ROSE, "5544", "A", military=1).start()
    scene.do(OrderShips("11", "development")).pass_until("movement", TEAL, turn=8)
    scene.dice(1, 6).pass_until("movement", ROSE)  # Rose plays first on turn 9, if not after teal on turn 8.
    before, reasons = scene.view().footing, set()
    scene.watchers.append(lambda game: reasons.update(changed(before, game.view(TEAL))))
    scene.do(Move("A", {"military": 1}, ("5541",))).pass_until("building", TEAL, turn=9)
    assert (reasons, "receive" in scene.view().decision.kinds) == (set(), True)


@pytest.mark.parametrize(
    ("path", "reasons"), [(("3321",), set()), (("3341",), {NEAR}), (("3341", FAR), {SHIPS, SYSTEM})]
)
def test_an_approach_a_loss_and_a_conquest_change_it(path, reasons):
    scene = facing()
    before = scene.view().footing
    scene.do(Move("A", {"military": 9}, path)).end_movement()
    if path[-1] == FAR:
        scene.dice(*totals(2, 7, 2, 7)).do(Fight(FAR)).take_losses().do(Attack(FAR))
        assert scene.view().held == (HOME,)
    assert changed(before, scene.view()) == reasons
    assert scene.view(None).footing == {}
