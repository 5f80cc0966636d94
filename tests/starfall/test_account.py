"""The position in words offers all that the map does."""

import pytest

from starhall import IllegalAction
from tests.starfall.scenes import AMBER, FAR, HOME, ROSE, SPECTATOR, TEAL, Scene
from tests.starfall.test_screen import labels, reading


def lit(reader, verb):
    return {label.removeprefix(verb)[:4] for label in labels(reader) if label.startswith(verb)}


@pytest.mark.parametrize("tab", ["", "account"])
@pytest.mark.parametrize(
    ("scene", "seat", "verb"),
    [
        (lambda: Scene().fleet(TEAL, HOME, "A", explorer=1).move(), TEAL, "Move to "),
        (lambda: Scene(3, controller=AMBER, scenario=6).enemy("1124", 6).enemy_phase(), AMBER, "Move to "),
        (lambda: Scene(controller=ROSE, enemy_fleets=True).enemy("1111", 3).enemy_phase(), ROSE, "Steer to "),
    ],
)
def test_every_lit_hex_is_listed_and_leads_there(scene, seat, verb, tab):
    scene = scene()
    reader = reading(scene, seat)
    reader.do(kind="show", changes={"tab": tab, "sought": ""})
    hexes = lit(reader, verb)
    assert len(hexes) > 1
    assert lit(reader, "To ") == hexes

    reader.click(f"To {min(hexes)}")

    assert min(hexes) in scene.view(seat).footprint.stacks or scene.view(seat).enemy_fleets["enemy 1"].hex == min(hexes)


def test_the_most_urgent_comes_first():
    scene = Scene().system(FAR, TEAL).fleet(ROSE, "1124", "A", military=2).fleet(ROSE, FAR, explorer=1)
    reader = reading(scene.fleet(ROSE, "5544", "B").fleet(TEAL, HOME, "A", explorer=1).move())

    reader.click("In words")

    assert (
        f"Urgent {FAR} : Rose, 1 Explorer, at your system. 1124 : Rose, marker A, 2 hexes north of your {HOME}. Latest"
        in reader.text
    )
    assert "To 2131 : 3 hexes north-east. 100% chance of a find." in reader.text


def test_a_spectator_hears_what_all_may_know():
    reader = reading(Scene().fleet(ROSE, FAR, "A", military=7).start(), SPECTATOR)

    reader.click("In words")

    assert "Rose : 1 system, 1 Fleet Marker and 0 ships on order. Fleets 3344 : Rose, marker A." in reader.text


@pytest.mark.parametrize("typed", ["4265", " 42 65 ", "Hex 4265", "42-65"])
def test_any_hex_is_chosen_by_its_code(typed):
    scene = Scene().fleet(TEAL, HOME, "A").move()
    reader = reading(scene)
    reader.do(kind="select", hex=HOME, fleet="A")

    reader.do(kind="type_hex", value=typed)
    reader.click("Go there")

    assert scene.where("A") == "4265"


@pytest.mark.parametrize("typed", ["7777", "426", "home", "<b>"])
def test_a_code_that_is_no_hex_is_explained(typed):
    with pytest.raises(IllegalAction, match="four digits from 1 to 6"):
        reading(Scene().start()).do(kind="type_hex", value=typed)
