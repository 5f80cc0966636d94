"""2.6, 2.7, 3.1, 3.2 and 3.4: setting up, entering the map and the order of play."""

import pytest

import starhall
from starhall.engine import Commit, Resign
from starhall.games.stellar_conquest.events import Entered, PassedOver, ProductionBegan, TurnBegan
from starhall.games.stellar_conquest.rules.accounts import FLEET
from starhall.games.stellar_conquest.rules.colonization import EndTurn
from starhall.games.stellar_conquest.rules.movement import EndMovement, Hold, Move, Send
from starhall.games.stellar_conquest.rules.posts import PlacePost
from starhall.games.stellar_conquest.rules.production import Build, Research
from tests.stellar_conquest.scenes import AMBER, BARNARD, HAMAL, ROSE, SCORPII, TEAL, Scene, new_game

ENTRY = "FF20"


def first_turn(*bonus):
    scene = Scene.opening()
    scene.produce(teal=bonus)
    return scene


@pytest.mark.parametrize(
    ("players", "entries"), [(2, ["FF20", "A1"]), (3, ["FF20", "A21", "FF1"]), (4, ["FF20", "A21", "A1", "FF1"])]
)
def test_players_enter_and_play_in_entry_order_on_the_same_map(players, entries):
    """SC-1."""
    scene = Scene.opening(players)
    scene.skip_to(TEAL, turn=2)
    assert [(event.seat, event.hex) for event in scene.heard(None, Entered)] == list(
        zip(scene.game.seats, entries, strict=True)
    )
    assert [event.seat for event in scene.heard(None, TurnBegan)] == [*scene.game.seats, TEAL]
    assert scene.view().components == new_game(4).view(None).components


@pytest.mark.parametrize("players", [1, 5])
def test_the_game_is_for_two_to_four(players):
    with pytest.raises(starhall.BadSetup, match="2, 3, 4"):
        new_game(players)


def test_every_option_is_off_by_default():
    """SC-51."""
    assert set(starhall.to_json(new_game().view(None))["options"].values()) == {False}


def test_the_starting_fleet():
    """2.7.1."""
    assert first_turn().fleet(TEAL, ENTRY) == {"scout": 4, "transport": 35, "corvette": 4}


def test_the_bonus_is_spent_by_all_at_once_and_takes_effect_when_all_have_sealed():
    """SC-2, with the scouts' pair price: 10 for four scouts and 8 for a corvette leave 7."""
    scene = Scene.opening()
    assert scene.game.waiting == (TEAL, ROSE)
    scene.do(Build(FLEET, "scout", 4), Build(FLEET, "corvette"))
    assert scene.view(TEAL).sheet.ledgers[0].unspent == 7
    scene.do(Commit())
    assert scene.fleet(TEAL)["scout"] == 4

    scene.apply(ROSE, Commit())
    assert scene.fleet(TEAL, ENTRY) == {"scout": 8, "transport": 35, "corvette": 5}


def test_the_bonus_buys_only_scouts_corvettes_and_level_1_research():
    scene = Scene.opening()
    assert scene.choices("build", colony=FLEET).values == ("scout", "corvette")
    assert set(scene.choices("research", colony=FLEET).values) == {
        "speed_3", "speed_4", "missile_base", "fighter_ship", "controlled_environment", "industrial_technology",
    }  # fmt: skip
    assert scene.refused(Build(FLEET, "corvette", 4)) == "6.5.3"
    scene.do(Research(FLEET, "speed_3", 15))
    assert scene.refused(Research(FLEET, "speed_5", 1)) == "2.7.2"
    assert scene.refused(Build(FLEET, "factory")) == "2.7.2"


def test_part_payments_of_the_bonus_carry_over_and_the_rest_is_lost():
    """SC-2."""
    scene = first_turn(Research(FLEET, "fighter_ship", 20))
    scene.skip_to_production()
    assert scene.view(TEAL).sheet.research == {"fighter_ship": 20}
    assert scene.view(TEAL).decision.kinds == ("rewrite", "commit")


def test_speed_bought_with_the_bonus_works_on_turn_1():
    """SC-2, and 3.4.2: the entry hex is the first of the three steps."""
    scene = first_turn(Research(FLEET, "speed_3", 15))
    scene.send(ENTRY, SCORPII)
    scene.end_movement()
    assert [scene.board.distance(ENTRY, hex) for hex in scene.stacks(TEAL)] == [2]


def test_controlled_environment_bought_with_the_bonus_equips_the_starting_transports():
    """SC-2."""
    scene = first_turn(Research(FLEET, "controlled_environment", 25))
    assert [group.count for group in scene.me(TEAL).groups if group.cet] == [35]
    assert not any(group.cet for group in scene.me(ROSE).groups)


def test_the_entry_hex_is_a_step():
    """3.4.2 and SC-10."""
    scene = first_turn()
    scene.send(ENTRY, SCORPII)
    assert scene.refused(scene.moving(ENTRY, "EE20", "DD19")) == "3.3.4"
    scene.move(ENTRY, "EE20")
    assert scene.stacks(TEAL) == {"EE20"}


def test_every_ship_needs_a_destination_before_the_first_movement_ends():
    """3.7.1, even one that is told to wait on the entry hex."""
    scene = first_turn()
    assert scene.refused(EndMovement()) == "3.7.1"
    scene.send(ENTRY, SCORPII, scout=4, corvette=4, transport=34)
    scene.do(Hold(ENTRY, scene.pick(ENTRY)))
    assert scene.refused(EndMovement()) == "3.7.1"
    scene.do(scene.view(TEAL).decision.default, EndMovement())
    assert scene.seat == ROSE


def test_ships_may_stop_on_the_entry_hex_but_are_then_under_way():
    """SC-3."""
    scene = first_turn()
    scene.send(ENTRY, SCORPII)
    scene.do(Hold(ENTRY, scene.pick(ENTRY)))
    scene.skip_to(TEAL)
    assert scene.stacks(TEAL) == {ENTRY}
    assert scene.refused(Send(ENTRY, scene.pick(ENTRY), BARNARD)) == "3.7.1"


def test_no_ship_leaves_the_map_and_a_rivals_entry_hex_is_open():
    """SC-3."""
    scene = Scene()
    scene.technologies(TEAL, "unlimited_communications")
    scene.ships(TEAL, "B1", scout=1)
    scene.ships(ROSE, "A1", corvette=1)
    scene.start()
    assert scene.refused(scene.moving("B1", "A1", "")) == "3.3.2"
    scene.move("B1", "A1")
    scene.end_movement()
    assert scene.stacks(TEAL) == scene.stacks(ROSE) == {"A1"}


def test_a_whole_game_has_44_turns_and_ten_productions():
    """6.1.4. SC-50: nobody has a ship or a colony, and still the game does not end early."""
    scene = Scene(turn=1)
    scene.start()
    scene.finish()
    assert [event.turn for event in scene.heard(None, ProductionBegan)] == [4, 8, 12, 16, 20, 24, 28, 32, 36, 40]
    assert [event.turn for event in scene.heard(None, PassedOver) if event.seat == ROSE] == list(range(1, 45))


def test_the_activities_of_a_turn_come_in_order_and_none_comes_back():
    """3.1.2 and 3.2."""
    scene = Scene()
    scene.ships(TEAL, SCORPII, death_star=1, transport=2)
    scene.ships(ROSE, SCORPII, scout=1)
    scene.colony(ROSE, SCORPII, 5)
    scene.start()
    assert scene.refused(EndTurn()) == "turn"
    assert scene.refused(EndMovement(), ROSE) == "turn"
    scene.skip_to_planets()
    kinds = [event.kind for event in scene.heard(TEAL)]
    assert kinds.index("discovered") < kinds.index("battle_began") < kinds.index("battle_ended")
    assert scene.refused(Move(SCORPII, ("AA18",), scene.pick(SCORPII))) == "turn"

    scene.land("AA19/4")
    assert scene.refused({"kind": "attack", "star": SCORPII, "colonies": {"AA19/3": 1}}) == "3.1.2"


def test_a_player_without_ships_is_passed_over_colonies_or_not_but_asked_in_production():
    """SC-50."""
    scene = Scene(players=3, turn=8)
    scene.ships(TEAL, "BB18", scout=1)
    scene.colony(ROSE, HAMAL, 10)
    scene.start()
    scene.end_movement()
    assert scene.heard(None, PassedOver) == [PassedOver(8, ROSE), PassedOver(8, AMBER)]
    assert scene.game.waiting == (TEAL, ROSE, AMBER)

    scene.produce(rose=[Build("AA15/2", "scout")])
    scene.end_movement()
    assert scene.asked == (ROSE, "movement")


def test_a_player_plays_again_when_transports_revert_to_him():
    """SC-50."""
    scene = Scene()
    scene.ships(TEAL, BARNARD, corvette=1, transport=2, people=ROSE)
    scene.start()
    scene.send(BARNARD, SCORPII, corvette=1)
    scene.end_movement()
    assert scene.asked == (ROSE, "movement")


def test_nothing_can_be_traded_and_a_seat_that_resigns_plays_on():
    """SC-50: the game goes on asking the seat, and whoever runs it finds the computer player."""
    scene = first_turn()
    assert set(scene.view(TEAL).decision.types) == {
        "send", "move", "hold", "form_task_force", "place_post", "lift_post", "destroy_factories", "end_movement",
    }  # fmt: skip
    scene.apply(ROSE, Resign())
    scene.skip_to(ROSE)
    assert scene.view().resigned == (ROSE,)
    assert scene.fleet(ROSE)["transport"] == 35


def test_anyone_with_ships_at_a_star_is_asked_about_planets_even_with_nothing_to_do():
    scene = Scene()
    scene.explored(TEAL, SCORPII)
    scene.ships(TEAL, SCORPII, scout=1)
    scene.start()
    scene.end_movement()
    assert scene.view(TEAL).decision.kinds == ("end_turn",)
    assert scene.refused(PlacePost(SCORPII)) == "SC-14"
