"""3.3 and 3.5 to 3.9: speed, clouds, destinations, meetings and task forces."""

import pytest
from msgspec.structs import replace

from starhall.games.stellar_conquest.events import BattleBegan, Explored, Moved
from starhall.games.stellar_conquest.rules.movement import FormTaskForce, Hold, Send
from tests.stellar_conquest.scenes import (
    ALTAIR,
    BARNARD,
    CANOPUS,
    CETI,
    CYGNI,
    DRACONIS,
    DUBHE,
    HAMAL,
    LALANDE,
    MIRA,
    RASTABAN,
    ROSE,
    SCORPII,
    TEAL,
    Scene,
)


def scout_at(hex, *technologies, **fields):
    """Not yet started. No star holds any risk for the scout."""
    scene = Scene()
    scene.explored(TEAL, SCORPII, BARNARD, HAMAL, ALTAIR, CYGNI, CETI, MIRA, RASTABAN, LALANDE, CANOPUS, DRACONIS)
    scene.technologies(TEAL, *technologies)
    scene.ships(TEAL, hex, scout=1, **fields)
    return scene


def sending(scene, origin, destination):
    return Send(origin, scene.pick(origin), destination)


def test_ships_begin_with_speed_2_and_move_from_hex_to_hex():
    scene = scout_at(SCORPII, destination=HAMAL).start()
    assert scene.refused(scene.moving(SCORPII, "AA17")) == "3.3.2"
    assert scene.refused(scene.moving(SCORPII, "AA18", "AA17", "AA16")) == "3.3.4"
    scene.move(SCORPII, "AA18")
    scene.move("AA18", "AA17")
    assert scene.refused(scene.moving("AA17", "AA16")) == "3.3.4"


def test_ships_fly_on_turn_after_turn_and_stop_at_their_destination():
    scene = scout_at(SCORPII).start()
    scene.send(SCORPII, HAMAL)
    scene.skip_to(TEAL, turn=8)
    assert [event.path for event in scene.heard(None, Moved)] == [(SCORPII, "AA18", "AA17"), ("AA17", "AA16", HAMAL)]
    assert scene.me(TEAL).groups[0].destination is None


def test_a_ship_under_way_may_go_slowly_or_stand_still():
    """SC-6."""
    scene = scout_at(SCORPII, destination=HAMAL).start()
    scene.move(SCORPII, "AA18")
    scene.skip_to(TEAL)
    assert scene.stacks(TEAL) == {"AA18"}
    scene.do(Hold("AA18", scene.pick("AA18")))
    scene.skip_to(TEAL, turn=9)
    assert scene.stacks(TEAL) == {"AA18"}

    assert scene.refused(scene.moving("AA18", SCORPII)) == "3.7.2"
    scene.do(Hold("AA18", scene.pick("AA18"), held=False))
    scene.end_movement()
    assert scene.stacks(TEAL) == {"AA16"}


def test_a_step_into_a_cloud_is_the_only_step_of_the_turn():
    """3.5.1, and SC-10: Altair is a star in a cloud."""
    scene = scout_at(HAMAL, "speed_4", destination=ALTAIR).start()
    assert scene.refused(scene.moving(HAMAL, "Z14", ALTAIR)) == "3.5.1"
    scene.move(HAMAL, "Z14")
    assert scene.refused(scene.moving("Z14", ALTAIR)) == "3.5.1"
    scene.skip_to(TEAL)
    scene.move("Z14", ALTAIR)

    scene.send(ALTAIR, DUBHE)
    assert scene.refused(scene.moving(ALTAIR, "Z13")) == "3.3.4"
    scene.end_movement()
    assert scene.stacks(TEAL) == {ALTAIR}


def test_a_star_in_a_cloud_is_explored_like_any_other():
    """SC-10."""
    scene = Scene()
    scene.ships(TEAL, "Z14", scout=1, destination=ALTAIR)
    scene.dice(2)
    scene.start().end_movement()
    assert scene.heard(None, Explored) == [Explored(TEAL, ALTAIR)]


def test_clouds_are_crossed_a_hex_a_turn_and_left_at_full_speed():
    """3.5.2 and 3.5.3."""
    scene = scout_at(ALTAIR, "speed_4", destination=CYGNI).start()
    assert scene.refused(scene.moving(ALTAIR, "X13", CYGNI)) == "3.5.1"
    scene = scout_at(ALTAIR, "speed_4", destination=DUBHE).start()
    scene.move(ALTAIR, "Z13", "AA13", "BB12", DUBHE)
    assert scene.stacks(TEAL) == {DUBHE}


def test_a_destination_is_a_star_and_is_needed_to_leave_one():
    """3.7.1, and SC-8: a ship may sit at a star without one."""
    scene = scout_at(SCORPII).start()
    assert scene.refused(scene.moving(SCORPII, "AA18")) == "3.7.1"
    assert scene.refused(sending(scene, SCORPII, "AA16")) == "3.7.1"
    assert scene.refused(sending(scene, SCORPII, SCORPII)) == "SC-9"
    scene.skip_to(TEAL)
    assert scene.stacks(TEAL) == {SCORPII}


def test_a_destination_cannot_change_between_stars():
    scene = scout_at(SCORPII).start()
    scene.send(SCORPII, BARNARD)
    scene.send(SCORPII, HAMAL)
    scene.move(SCORPII, "AA18")
    assert scene.refused(sending(scene, "AA18", BARNARD)) == "3.7.1"
    scene.do(Hold("AA18", scene.pick("AA18")))
    scene.skip_to(TEAL)
    assert scene.refused(sending(scene, "AA18", BARNARD)) == "3.7.1"


@pytest.mark.parametrize("destination", [HAMAL, "AA9"], ids=["arriving", "passing"])
def test_at_any_star_a_ship_may_take_a_new_destination_and_go_on(destination):
    """3.7.3 and SC-8."""
    scene = scout_at("AA16", destination=destination).start()
    scene.move("AA16", HAMAL)
    scene.send(HAMAL, ALTAIR)
    scene.end_movement()
    assert scene.stacks(TEAL) == {"Z14"}


def test_a_ship_cannot_be_sent_straight_back():
    """3.7.4 and SC-9, in the ruling's own example."""
    scene = scout_at(CETI, "speed_3").start()
    scene.send(CETI, MIRA)
    scene.skip_to(TEAL)
    assert scene.refused(sending(scene, MIRA, CETI)) == "3.7.4"
    scene.send(MIRA, RASTABAN)
    scene.skip_to(TEAL)
    assert scene.refused(sending(scene, RASTABAN, MIRA)) == "3.7.4"
    scene.send(RASTABAN, CETI)
    assert scene.me(TEAL).groups[0].destination == CETI


def test_a_ship_may_pass_through_its_last_star_to_one_beyond():
    """SC-9."""
    scene = scout_at(HAMAL, "speed_5", last_star="AA9").start()
    scene.send(HAMAL, SCORPII)
    scene.skip_to(TEAL)
    scene.send(SCORPII, "AA9")
    scene.move(SCORPII, "AA18", "AA17", "AA16", HAMAL, "AA14")
    assert scene.stacks(TEAL) == {"AA14"}


def test_passing_through_a_star_makes_it_the_last_star():
    """SC-9."""
    scene = scout_at("O10", "speed_3", destination=DRACONIS, last_star="L10").start()
    scene.move("O10", CANOPUS, DRACONIS)
    assert scene.refused(sending(scene, DRACONIS, CANOPUS)) == "3.7.4"
    assert "L10" in scene.choices("send", origin=DRACONIS, ships=scene.pick(DRACONIS)).values


def test_new_ships_have_no_last_star():
    """SC-9."""
    scene = Scene()
    planet = scene.colony(TEAL, SCORPII, 10)
    scene.start_production().produce(teal=[{"kind": "build", "colony": planet, "item": "scout"}])
    destinations = scene.choices("send", origin=SCORPII, ships=scene.pick(SCORPII)).values
    assert set(destinations) == scene.board.stars.keys() - {SCORPII}


def test_unlimited_communications_lifts_all_of_3_7():
    scene = scout_at("AA18", "speed_4", "unlimited_communications", destination=HAMAL, last_star=SCORPII).start()
    scene.move("AA18", "BB18", "BB19", "AA20")
    scene.send("AA20", SCORPII)
    scene.send("AA20", "AA21")
    scene.end_movement()
    assert scene.stacks(TEAL) == {"AA21"}
    scene.move("AA21", "Z20")
    assert scene.stacks(TEAL) == {"Z20"}


def test_enemy_ships_are_ignored_between_stars():
    """3.8.1 and 3.8.2."""
    scene = scout_at(SCORPII, destination=HAMAL)
    scene.ships(ROSE, "AA18", death_star=1)
    scene.ships(ROSE, "AA17", death_star=30)
    scene.start().end_movement()
    assert scene.stacks(TEAL) == {"AA17"}
    assert scene.asked == (ROSE, "movement")
    assert not scene.heard(None, BattleBegan)
    assert not scene.view(TEAL).notes.fleets


def test_a_ship_must_stop_at_a_star_that_holds_enemy_ships():
    """3.8.3, and SC-8: it cannot go on with a new destination either."""
    scene = scout_at("AA16", "speed_4", destination="AA9")
    scene.ships(ROSE, HAMAL, scout=1)
    scene.start()
    assert scene.refused(scene.moving("AA16", HAMAL, "AA14")) == "3.8.3"
    scene.move("AA16", HAMAL)
    scene.send(HAMAL, ALTAIR)
    assert scene.refused(scene.moving(HAMAL, "Z14")) == "3.3.4"
    scene.end_movement()
    assert scene.view().battle.star == HAMAL


def test_ships_split_and_join_without_regard_to_counters():
    """3.8.4 and SC-4: three single scouts are the same as one counter of three."""
    singles, three = Scene(), Scene()
    for _ in range(3):
        singles.ships(TEAL, SCORPII, scout=1)
    three.ships(TEAL, SCORPII, scout=3)
    assert singles.start().me(TEAL) == three.start().me(TEAL)

    three.send(SCORPII, HAMAL, scout=1)
    three.dice(2, 2)
    three.end_movement()
    assert (three.fleet(TEAL, SCORPII), three.fleet(TEAL, "AA17")) == ({"scout": 2}, {"scout": 1})


def test_a_player_orders_only_ships_that_he_has():
    scene = scout_at(SCORPII).start()
    assert scene.refused(Send(SCORPII, dict.fromkeys(scene.pick(SCORPII), 2), HAMAL)) == "3.3.1"
    assert scene.refused(Send(BARNARD, scene.pick(SCORPII), HAMAL)) == "3.3.1"


def test_regrouping_changes_nothing_about_a_ship():
    """SC-5: the task force does not lend its members' movement or destination to each other."""
    scene = Scene()
    scene.ships(TEAL, "AA17", corvette=1, destination=SCORPII, last_star=HAMAL)
    scene.ships(TEAL, "AA18", transport=2, destination=HAMAL, origin="AA19/3", cet=True, people=ROSE)
    scene.start().move("AA17", "AA18")
    before = scene.me(TEAL).groups
    scene.do(FormTaskForce("AA18", scene.pick("AA18"), "Alpha"))
    assert scene.me(TEAL).groups == tuple(replace(group, task_force="Alpha") for group in before)
    scene.do(FormTaskForce("AA18", scene.pick("AA18"), ""))
    assert scene.me(TEAL).groups == before


def test_there_are_fifteen_task_force_labels():
    """3.9.6."""
    scene = scout_at(SCORPII).start()
    ships = scene.pick(SCORPII)
    assert len(set(scene.choices("form_task_force", origin=SCORPII, ships=ships).values) - {""}) == 15
    assert scene.refused(FormTaskForce(SCORPII, ships, "Omega")) == "3.9.6"
