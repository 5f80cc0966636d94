"""A voyage of several turns is carried on with one click."""

import pytest

from starhall import IllegalAction
from tests.starfall.scenes import FAR, HOME, ROSE, TEAL, Scene, d66
from tests.starfall.test_screen import labels, reading

DISTANT = "3134"  # Nine hexes from home.


def click(reader, label):
    """With the moves that the page then makes by itself."""
    reader.click(label)
    while (automatic := reader.automatic) and automatic.action.kind in ("move", "go_on", "halt"):
        reader.apply(reader.seat, automatic.action)


def send(reader, goal, label="Send 4 Development"):
    reader.do(kind="select", hex=goal, picking=False)
    click(reader, label)


def next_movement(scene):
    scene.pass_until("movement", turn=scene.view().turn + 1)


def under_way(marker="A", **more):
    scene = Scene().system(DISTANT, known={TEAL: 0}).fleet(TEAL, HOME, marker, development=4, **more).move()
    reader = reading(scene, watched=True)
    send(reader, DISTANT)
    return scene, reader


@pytest.mark.parametrize(("marker", "more", "fleet"), [("A", {}, "A"), ("A", {"explorer": 1}, "B"), (None, {}, "A")])
def test_one_click_a_turn_brings_a_fleet_to_its_goal(marker, more, fleet):
    scene, reader = under_way(marker, **more)

    for _ in range(2):
        assert "Carry on 1" not in labels(reader)
        next_movement(scene)
        click(reader, "Carry on 1")

    assert (scene.where(fleet), scene.ships(fleet), reader.ui.bound) == (DISTANT, {"development": 4}, {})


def test_one_click_carries_on_every_voyage_through_its_falls():
    scene = Scene().point("2136", "33", [TEAL]).system(FAR, known={TEAL: 0}).system("1364", ROSE)
    reader = reading(scene.fleet(TEAL, HOME, "A", development=4).fleet(TEAL, HOME, "B", military=2).move())
    send(reader, FAR)
    send(reader, "1364", "Send 2 Military")
    next_movement(scene)
    before = scene.where("B")
    scene.dice(*d66(41))

    click(reader, "Carry on 2")

    assert (scene.question, scene.where("A"), reader.ui.sailing) == ("movement", FAR, ())
    assert scene.view().me.fleets["B"].moved
    assert scene.where("B") != before


def test_a_move_that_is_undone_is_not_made_again():
    scene, reader = under_way()
    next_movement(scene)
    click(reader, "Carry on 1")
    assert reader.ui.sailing == ()

    click(reader, "Undo")

    assert not scene.view().me.fleets["A"].moved
    assert "Carry on 1" in labels(reader)


def test_a_voyage_ends_when_it_is_undone_called_off_or_steered_by_hand():
    _, reader = under_way()
    click(reader, "Undo")
    assert reader.ui.bound == {}
    for label in ("Call it off", "Move to 2111"):
        scene, reader = under_way()
        next_movement(scene)
        assert f"On a voyage to {DISTANT}" in reader.text
        click(reader, label)
        assert reader.ui.bound == {}


def test_a_voyage_waits_for_a_look_once_a_rival_is_at_its_goal():
    scene, reader = under_way()
    next_movement(scene.fleet(ROSE, DISTANT, "A", military=3))

    assert "Carry on 1" not in labels(reader)
    assert "to win the battle" in reader.control(f"Carry on to {DISTANT}").label


def test_carrying_on_says_when_pi_ships_would_lose_their_move():
    scene, reader = under_way()
    next_movement(scene.system("1126", TEAL).fleet(TEAL, HOME, "C", pi_development=2))

    assert "Other idle ships then stay" in reader.control("Carry on").label


@pytest.mark.parametrize("wrong", [{"fleet": "Z"}, {"goal": "7777"}, {"ships": {"x": 1}}, {"goal": HOME}])
def test_a_tampered_voyage_is_refused_or_dropped(wrong):
    reader = reading(Scene().system(DISTANT, known={TEAL: 0}).fleet(TEAL, HOME, "A", development=4).move())
    voyage = {"fleet": "A", "goal": DISTANT, "ships": {"development": 4}} | wrong

    with pytest.raises(IllegalAction, match="cannot set out"):
        reader.do(kind="embark", **voyage)
    reader.kept = {"bound": {voyage["fleet"]: voyage | {"turn": 1, "contested": False}}, "sailing": [voyage["fleet"]]}

    assert (reader.ui.bound, reader.automatic) == ({}, None)
