"""The position in words, and the lists that stand in for the map."""

import json
from itertools import combinations

from lxml import html

from starhall.games.stellar_conquest.screen import labels
from starhall.games.stellar_conquest.wording import Wording
from tests.stellar_conquest.battles import battle
from tests.stellar_conquest.scenes import BARNARD, CANIS, HAMAL, ROSE, SCORPII, TEAL, Scene
from tests.support.reader import Reader


def reader(scene, seat=TEAL):
    return Reader(scene.game, seat, scene.apply, scene.log)


def hexes_offered(markup, selector):
    gestures = (json.loads(it.get("data-do")) for it in html.fromstring(f"<main>{markup}</main>").cssselect(selector))
    return {gesture.get("action", gesture)["hex"] for gesture in gestures}


def test_it_tells_the_urgent_first_and_leads_to_every_star_and_stack():
    scene = Scene()
    scene.colony(TEAL, SCORPII, 12, factories=2)
    scene.ships(TEAL, "AA17", scout=1, destination=HAMAL)
    scene.ships(TEAL, BARNARD, corvette=2)
    scene.ships(ROSE, SCORPII, fighter=1)
    scene.ships(ROSE, "H5", transport=4, destination=CANIS)
    page = reader(scene.start())
    page.click("In words")
    told = [
        "Scorpii : under siege",
        "Barnard : no orders for 2 corvettes",
        "The next production comes after turn 8",
        "2 south of Hamal : 1 scout for Hamal in 1 turn",
        "12 million, 2 factories",
        "1 south-east of Canis : a face-down stack",
    ]
    places = [page.text.index(words) for words in told]
    assert places == sorted(places)
    assert hexes_offered(page.draw().chrome, ".told button") == {*scene.board.stars, "AA17", "H5"}


def test_the_panel_lists_each_destination_step_and_withdrawal_hex_that_the_map_lights():
    scene = Scene()
    scene.ships(TEAL, SCORPII, scout=1, last_star=BARNARD, destination=HAMAL)
    page = reader(scene.start())
    page.do(kind="select", hex=SCORPII, whole_stack=True)
    page.click("All the stars")
    drawing = page.draw()
    listed = hexes_offered(drawing.chrome, "#destinations .choices button")
    assert listed == hexes_offered(drawing.overlay["targets"], ".target:not(.barred)")
    assert len(listed) == 52
    page.click("Move by hand")
    drawing = page.draw()
    assert hexes_offered(drawing.chrome, "#steps button") == hexes_offered(drawing.overlay["targets"], ".step") != set()

    drawing = reader(battle({"scout": 1}, {"scout": 1}), ROSE).draw()
    listed = hexes_offered(drawing.chrome, "#panel-battle .row button")
    assert listed == hexes_offered(drawing.overlay["targets"], ".step") == set(scene.board.neighbours[SCORPII])


def test_with_unlimited_communications_any_empty_hex_is_reached_by_the_compass():
    scene = Scene()
    scene.technologies(TEAL, "unlimited_communications")
    scene.ships(TEAL, SCORPII, scout=1)
    page = reader(scene.start())
    page.do(kind="select", hex=SCORPII)
    for label in ("North", "North", "North-west", "Send them 1 north-west and 2 north"):
        page.click(label)
    assert scene.me(TEAL).groups[0].destination == "Z16"


def test_no_two_hexes_have_the_same_whereabouts():
    view = Scene().view()
    assert len(set(map(Wording(view, {}).whereabouts, view.board.hexes))) == len(view.board.hexes)


def test_from_afar_every_star_has_a_name_that_touches_no_other():
    board = Scene().board
    placed = labels.from_afar(board)
    assert sorted(label.name for label in placed) == sorted(star.name for star in board.stars.values())
    assert [(one, other) for one, other in combinations(placed, 2) if one.overlaps(other)] == []
