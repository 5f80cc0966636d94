"""What can be taken back in this game, and what closes undo."""

import pytest

import starhall
from starhall.engine import Undo, Undone
from starhall.games.stellar_conquest.rules.conquest import DestroyPopulation
from starhall.games.stellar_conquest.rules.control import DestroyFactories
from starhall.games.stellar_conquest.rules.movement import FormTaskForce, Hold
from starhall.games.stellar_conquest.rules.posts import LiftPost
from starhall.games.stellar_conquest.rules.production import Build
from starhall.games.stellar_conquest.rules.withdrawal import Stay
from tests.stellar_conquest.battles import INNER, OUTER, base_attack, battle
from tests.stellar_conquest.scenes import BARNARD, DUBHE, HAMAL, ROSE, SCORPII, TEAL, Scene

MOVEMENT = {
    "send": lambda scene: scene.send(SCORPII, HAMAL, transport=1),
    "hold": lambda scene: scene.do(Hold("AA17", scene.pick("AA17"))),
    "task force": lambda scene: scene.do(FormTaskForce(SCORPII, scene.pick(SCORPII), "Beta")),
    "move in open space": lambda scene: scene.move("AA17", "AA16", scout=1),
    "lift a post": lambda scene: scene.do(LiftPost(DUBHE)),
    "destroy factories": lambda scene: scene.do(DestroyFactories(INNER, 2)),
}
PLANETS = {
    "destroy population": lambda scene: scene.do(DestroyPopulation(INNER, 3)),
    "land": lambda scene: scene.land(OUTER, 1),
    "lift a post": MOVEMENT["lift a post"],
}


def empire():
    scene = Scene()
    scene.colony(TEAL, INNER, 3, people=ROSE, factories=2)
    scene.colony(TEAL, BARNARD, 5)
    scene.colony(TEAL, DUBHE, 5)
    scene.posts(TEAL, DUBHE)
    scene.ships(TEAL, SCORPII, fighter=1, transport=3)
    scene.ships(TEAL, "AA17", scout=2, destination=HAMAL)
    scene.dice(2, 2)
    return scene.start()


def position(scene):
    """All the views, less the ids of their offers, which never recur."""
    views = [starhall.to_json(scene.view(seat)) for seat in (TEAL, ROSE, None)]
    return [view | {"decision": view["decision"] and view["decision"]["question"], "anytime": None} for view in views]


@pytest.mark.parametrize("deeds", [MOVEMENT, PLANETS], ids=["movement", "planets"])
def test_deeds_that_teach_nothing_are_undone_one_by_one(deeds):
    scene = empire()
    if deeds is PLANETS:
        scene.end_movement()
    positions = [position(scene)]
    for deed in deeds.values():
        deed(scene)
        assert position(scene) != positions[-1]
        positions.append(position(scene))
    scene.reload()
    for earlier in reversed(positions[:-1]):
        scene.do(Undo())
        assert position(scene) == earlier
    assert scene.refused(Undo()) == "undo"


@pytest.mark.parametrize(("deed", "public"), [("send", False), ("move in open space", True), ("lift a post", True)])
def test_others_hear_of_an_undo_only_if_they_saw_the_deed(deed, public):
    scene = empire()
    MOVEMENT[deed](scene)
    scene.do(Undo())
    assert [undone.seat for undone in scene.heard(ROSE, Undone)] == [TEAL] * public


@pytest.mark.parametrize("path", [["AA16", HAMAL], ["AA16", HAMAL, "AA14"]], ids=["into", "through"])
def test_a_move_that_touches_a_star_closes_undo(path):
    scene = Scene()
    scene.technologies(TEAL, "speed_3")
    scene.ships(TEAL, "AA17", scout=2, destination="AA9")
    scene.start().move("AA17", "AA16", scout=1)
    assert scene.view(TEAL).can_undo
    scene.move("AA17", *path)
    assert scene.refused(Undo()) == "undo"


def test_ending_the_movement_closes_undo():
    scene = empire()
    MOVEMENT["send"](scene)
    scene.end_movement()
    assert scene.refused(Undo(), TEAL) == "undo"


@pytest.mark.parametrize("bases", [0, 1])
def test_an_attack_closes_undo_with_or_without_a_roll(bases):
    scene = base_attack({"corvette": 1}, {"missile_base": bases}, dice=[1, 6])
    scene.attack(SCORPII)
    assert (scene.asked, scene.refused(Undo())) == ((TEAL, "planets"), "undo")


def test_a_roll_closes_undo():
    scene = battle({"corvette": 1}, {"scout": 2}, dice=[6, 6])
    scene.aim(corvette=["rose-scout-1"])
    assert scene.refused(Undo(), TEAL) == "undo"
    scene.do(Stay())
    assert scene.refused(Undo(), TEAL) == "undo"


def test_a_line_of_production_can_be_undone():
    scene = Scene()
    scene.colony(TEAL, INNER, 20)
    scene.start_production().do(Build(INNER, "scout"), Build(INNER, "corvette"), Undo())
    scene.produce()
    assert scene.fleet(TEAL) == {"scout": 1}
