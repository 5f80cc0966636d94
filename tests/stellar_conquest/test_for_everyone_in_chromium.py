"""A whole turn and a production by keyboard alone and by touch, with axe looking at every panel, sheet and dialog."""

from itertools import combinations

import pytest

from tests.stellar_conquest.battles import INNER, OUTER
from tests.stellar_conquest.scenes import BARNARD, HAMAL, ROSE, SCORPII, TEAL, Scene
from tests.support import arranged_server
from tests.support.axe import faults_of
from tests.support.browser import DESKTOP, PHONE
from tests.support.clicking import Toucher, Typist
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), command=arranged_server.COMMAND) as running:
        yield running


def seated(server, player, scene):
    table = arranged_server.table_from(server, scene.game, ["human", "easy"])
    return player.open(table.seats[0].url), table.seats[0]


def eve_of_a_raid():
    """The first round of the battle misses, and so does the base."""
    scene = Scene(turn=8)
    scene.colony(ROSE, INNER, 9, missile_base=1)
    scene.posts(ROSE, SCORPII)
    scene.ships(ROSE, SCORPII, scout=2)
    scene.colony(TEAL, BARNARD, 10)
    scene.technologies(TEAL, "speed_3")
    scene.ships(TEAL, BARNARD, transport=4, corvette=2)
    scene.ships(TEAL, HAMAL, scout=1)
    scene.explored(TEAL, HAMAL)
    scene.dice(6, 6, 1, 6)
    return scene.start()


@pytest.mark.parametrize(("person", "viewport"), [(Typist, DESKTOP), (Toucher, PHONE)])
def test_a_turn_of_moving_fighting_landing_and_producing(server, new_page, person, viewport):
    page = new_page(viewport, has_touch=person is Toucher, reduced_motion="reduce")
    me, seat = seated(server, person(page), eve_of_a_raid())

    def at(kind, *then):
        page.wait_for_selector(f"body[aria-busy=false]:has(#prompt.mine) {kind}")
        assert faults_of(page) == []
        for control in then:
            me.click(page.locator(control).first if control.startswith("#") else control)

    at("#panel-news", "In words")
    at("#panel-account", "#told-your-ships li:has-text('Barnard') button")
    at("#panel-hex", f"#to-{SCORPII}", "#dialog summary", "Guess of Rose’s scouts: more")
    at("#dialog .guesses[open]", "#send", "End turn")
    at("#hold-and-end", "#hold-and-end", "Choose targets myself")
    at("#panel-battle .stepper", "Fire", "Fight on")
    at("#panel-battle button:has-text('North-east')", "North-east")
    at("#panel-planets", "Attack Scorpii III")
    page.wait_for_selector("#panel-planets:has-text('Destroy conquered people')")
    me.click("End turn without landing")
    at("#stay-in-orbit", "Back to the landings", "Land 4 million", "End turn")
    at("#production", "Scout to build: more", "#seal")
    at("#seal-anyway", "Speed 4")
    page.wait_for_selector("#turn:has-text('Turn 9')")
    for tab in ("Your empire", "Log", "Help"):
        me.click(tab)
        at(".panel.tall")
    empire = seat.wait()["view"]["empire"]
    assert {INNER, OUTER} < empire["colonies"].keys()
    assert empire["research"]["speed_4"] > 0


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_the_scores_pass_axe_and_no_two_names_overlap_on_the_whole_map(server, new_page, viewport):
    scene = Scene(turn=44)
    scene.colony(TEAL, INNER, 9)
    scene.ships(TEAL, SCORPII, scout=1, held=True)
    page = new_page(viewport, reduced_motion="reduce")
    me, _ = seated(server, Typist(page), scene.start())
    me.click("End turn")
    page.wait_for_selector("#scores")
    assert faults_of(page) == []
    me.click("See the whole map")
    me.click("Show the whole map")
    boxes = page.locator("#map .name:visible, .afar text:visible").evaluate_all(
        "(names) => names.map((it) => ({ name: it.textContent, ...it.getBoundingClientRect().toJSON() }))"
    )

    def overlap(one, other):
        """By more than the pixel to which boxes are rounded."""
        spans = (("left", "right"), ("top", "bottom"))
        return all(min(one[end], other[end]) - max(one[start], other[start]) > 1 for start, end in spans)

    assert len(boxes) == 54
    assert [(one["name"], other["name"]) for one, other in combinations(boxes, 2) if overlap(one, other)] == []
