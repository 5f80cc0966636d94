"""202 and 400: the order of play, and how games end."""

import pytest

from starhall.engine import Action, AnsweredFor, Result
from starhall.games.starfall import RULES, events
from starhall.games.starfall.reckoning import scoring
from starhall.games.starfall.rules.construction import EndBuilding
from starhall.games.starfall.rules.operations import Attack, Colonize, Develop, EndTurn, Fight
from starhall.games.starfall.rules.stacking import Scrap
from starhall.games.starfall.state import Natives, ShipOrder, mark, update
from tests.starfall.scenes import AMBER, FAR, HOME, HOMES, ROSE, TEAL, VIOLET, Scene, d66, totals


def test_order_is_rolled_afresh_and_only_the_tied_roll_again():
    """SF-2."""
    scene = Scene(4).dice(4, 6, 4, 1, 3, 3, 2, 5).game_turn()
    assert scene.view().order == (ROSE, AMBER, TEAL, VIOLET)
    assert scene.last(events.GameTurnBegan).dice == {TEAL: (4, 3, 2), ROSE: (6,), AMBER: (4, 3, 5), VIOLET: (1,)}
    scene.dice(1, 2, 3, 4).next_turn(VIOLET)
    assert [it.seat for it in scene.heard(events.PlayerTurnBegan)] == [ROSE, AMBER, TEAL, VIOLET, VIOLET]


def test_a_game_turn_is_order_then_revolt_then_the_enemy_then_the_players():
    """SF-1."""
    scene = Scene(turn=10, revolts=True, enemy_fleets=True, controller=ROSE)
    scene.dice(6, 1, *d66(55), *totals(12), *d66(3344), *totals(7)).game_turn()
    told = [event.kind for event in scene.log if event.seen_by(None)]
    assert told == ["game_turn_began", "revolt_quadrant_rolled", "enemy_appeared", "player_turn_began"]


def test_combat_comes_before_colonization_and_that_before_development():
    """SF-1."""
    scene = Scene().fleet(TEAL, "2244", "B", military=1).fleet(ROSE, "2244", "A", pi_development=1)
    scene.system("5544", natives=Natives("H", 6, 0, 0)).fleet(TEAL, "5544", "E", military=1)
    for hex, marker, holder in ((FAR, "A", None), ("4444", "C", None), ("2344", "D", TEAL), ("2444", "F", TEAL)):
        scene.system(hex, holder).fleet(TEAL, hex, marker, development=9)
    scene.operate().refused(Colonize(FAR), "SF-28").refused(EndTurn(), "SF-28")
    scene.dice(*totals(7)).do(Fight("2244")).take_losses().do(Colonize(FAR)).refused(Attack("5544"), "SF-1")
    scene.do(Develop("2344")).refused(Colonize("4444"), "SF-1")


def test_nothing_can_be_given_to_a_rival_and_every_rival_is_fought():
    """SF-3."""
    kinds = {action.__name__.lower() for action in RULES.union_of(Action).__args__}
    assert not any(word in kind for kind in kinds for word in ("give", "gift", "trade", "ally"))
    scene = Scene(4).fleet(TEAL, FAR, military=1)
    for seat in (ROSE, AMBER, VIOLET):
        scene.fleet(seat, FAR, explorer=1)
    assert scene.operate().do(Fight(FAR)).last(events.BattleBegan).opponents == (ROSE, AMBER, VIOLET)


def test_a_quiet_turn_is_two_decisions_and_with_no_income_one():
    scene = Scene(homeless=[ROSE]).fleet(TEAL, HOME, "A", development=1).fleet(ROSE, FAR, explorer=1)
    scene.start().do(EndBuilding()).end_movement()
    assert (scene.game.waiting, scene.question) == ((ROSE,), "movement")
    assert scene.last(AnsweredFor).reason == "nothing is left to do"
    assert scene.last(AnsweredFor, ROSE).reason == "nothing can be bought"


def nine_developed(players=2, **options):
    scene = Scene(players, **options)
    for quadrant in ("21", "22", "23", "24", "25", "26", "31", "32"):
        scene.system(quadrant + "44", TEAL, 1, developed=True)
    return scene.system(FAR, TEAL, 1).fleet(TEAL, FAR, "A", development=4)


@pytest.mark.parametrize(("scenario", "wins"), [(1, True), (2, True), (3, True), (4, False), (7, False)])
def test_the_tenth_developed_system_wins_at_once(scenario, wins):
    """SF-60 and SF-62."""
    scene = nine_developed(scenario=scenario).operate().dice(*totals(7, 7)).do(Develop(FAR))
    assert scene.game.result == (Result((TEAL,), {TEAL: 30, ROSE: 12}) if wins else None)


def test_the_total_is_the_output_of_held_systems_and_a_tie_is_shared():
    """SF-58: clouds and revolts count nothing, an improvement counts, and a blast's loss is ignored."""
    scene = Scene(3, turn=20).empire(TEAL, improved={"33": 4}).system(FAR, TEAL, 4).system("4444", ROSE, 5)
    scene.feature("1111", "cloud").fleet(TEAL, "1111", development=1)
    scene.system("5544", AMBER, 6, defense=1, revolt=99)
    mark(scene.game, "5544", revolt=True)
    update(scene.game, stunned=(FAR,), revolts_fought=("5544",))
    scene.start().pass_until(None)
    assert scene.game.result == Result((TEAL, ROSE), {TEAL: 17, ROSE: 17, AMBER: 12})


@pytest.mark.parametrize(("scenario", "bonus"), [(1, 5), (7, 5), (3, 0)])
def test_the_bonus_is_once_for_each_quadrant_with_a_direct_outgoing_link(scenario, bonus):
    """SF-61."""
    scene = Scene(scenario=scenario).system("2244", TEAL, developed=True).system(FAR, TEAL, developed=True)
    scene.system("4444", TEAL).link("11", "22").link("11", "33").link("22", "44").link("44", "11").link("33", "33")
    assert scoring.link_bonus(scene.start().view()) == bonus


def test_a_player_with_no_system_and_no_ship_is_out():
    """SF-59."""
    scene = Scene(3, homeless=[TEAL]).fleet(TEAL, FAR, "A", explorer=1).fleet(TEAL, "4444", "B")
    scene.empire(TEAL, orders=(ShipOrder("military", "11", 8),)).move().do(Scrap("A", {"explorer": 1}))
    assert (scene.view().footprint.out, scene.view().me.fleets, scene.view().me.orders) == (True, {}, ())
    assert scene.next_turn(ROSE).view().order in ((ROSE, AMBER), (AMBER, ROSE))


def test_the_last_player_left_wins_at_once():
    """SF-59."""
    scene = Scene().fleet(TEAL, HOMES[ROSE], "A", military=1).operate().do(Attack(HOMES[ROSE])).take_losses()
    assert scene.game.result == Result((TEAL,), {TEAL: 12, ROSE: 0})


def test_if_the_last_players_go_out_together_it_is_a_draw():
    """SF-59."""
    scene = Scene(homeless=[TEAL, ROSE]).fleet(TEAL, FAR, military=1).fleet(ROSE, FAR, military=1)
    assert scene.operate().dice(*totals(2, 2)).do(Fight(FAR)).take_losses().game.result.winners == ()


@pytest.mark.parametrize(("scenario", "turn", "winners"), [(1, 20, ()), (2, 20, ()), (3, 20, ()), (7, 48, (TEAL,))])
def test_solitaire_needs_ten_systems_except_in_the_campaign(scenario, turn, winners):
    """SF-66."""
    assert Scene(1, turn, scenario=scenario).start().pass_until(None).game.result == Result(winners, {TEAL: 12})


def test_solitaire_is_won_by_ten_systems_and_lost_by_elimination():
    """SF-66."""
    assert nine_developed(1).operate().dice(*totals(7, 7)).do(Develop(FAR)).game.result.winners == (TEAL,)
    assert Scene(1, scenario=7).enemy(HOME, 3).enemy_phase().game.result == Result((), {TEAL: 0})
