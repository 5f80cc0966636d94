"""A whole turn by keyboard alone and by touch, and axe on every kind of panel, sheet and dialog, at both sizes."""

from itertools import count

import pytest
from playwright.sync_api import expect

import starhall
from starhall.games.stelcon.guide import position
from tests.stelcon import test_screen_questions as questions
from tests.stelcon.scenes import ROSE, TEAL, VIOLET, Scene
from tests.support import arranged_server
from tests.support.axe import faults_of
from tests.support.browser import DESKTOP, PHONE
from tests.support.clicking import Player, Toucher, Typist
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), command=arranged_server.COMMAND) as running:
        yield running


def whole_turn(server, me, choose_place, send_to):
    """Yields at each new kind of panel."""
    page = me.page
    me.open(arranged_server.table_from(server, position.start(), ["human", "easy"]).seats[0].url)
    me.click("In words")
    me.click(page.get_by_role("switch", name="Wait for me"))
    yield
    me.click("Close")
    for name in ("Build the Probe", "Build a gun on your Cruiser"):
        me.click(name)
    yield
    me.click("Combat Crew")
    yield
    me.click("Your Cruiser")
    me.click("Done building")
    expect(me.prompt).to_contain_text("Move.")
    for origin, goal in (("Your homeworld", "your right"), ("Redvein", "Kestrel"), ("Redvein", "your top")):
        choose_place(origin)
        if goal == "Kestrel":
            yield
        send_to(goal)
    me.click(page.locator("#forecast-T1 summary"))
    me.click("Cards add to the defence at Kestrel: more")
    expect(page.locator("#forecast-T1")).to_contain_text("6 against 6 58% to win")
    yield
    me.click("Commit moves")
    yield
    for name in ("Fight at Juniper", "Pass", "Pass", "Fight at Kestrel", "Pass", "Changing Fate", "Add 2"):
        page.wait_for_timeout(360)  # Or a second Pass would count as a double tap.
        me.click(page.locator("#actions [data-key=e]", has_text=name) if name == "Pass" else name)
    expect(page.locator("#battle")).to_contain_text("Changing Fate")
    yield
    me.click("Pass all battle")
    me.click("Scout")
    yield
    me.click("Leave it face down")
    me.sees("You beat Rose at Kestrel, 10 to 9.")
    me.click("End turn")
    expect(page.locator("#round")).to_contain_text("Round 2")


def test_a_turn_is_played_by_keyboard_alone_without_the_map(server, new_page):
    me = Typist(page := new_page(DESKTOP, reduced_motion="reduce"))

    def choose_place(name):
        page.keyboard.press("w")
        me.click(me.ready().page.locator("#panel-account").get_by_role("button", name=name, exact=True))

    for _ in whole_turn(server, me, choose_place, lambda name: me.click(f"To {name}")):
        assert faults_of(page) == []


def test_a_turn_is_played_by_touch_on_the_map(server, new_page):
    me = Toucher(page := new_page(PHONE, has_touch=True, reduced_motion="reduce"))

    def tap(name):
        me.click(page.locator("#map").get_by_role("button", name=name))

    for _ in whole_turn(server, me, tap, tap):
        assert faults_of(page) == []


def races():
    game = next(it for seed in count() if (it := starhall.new_game("stelcon", 2, seed)).waiting == (ROSE,))
    game.apply(ROSE, {"kind": "choose_race", "race": "odono"})
    return game, []


def teams():
    scene = Scene(6)
    scene.hand(TEAL, "hubris")
    scene.hand(VIOLET, "nebula")
    scene.hand(ROSE, "fighter_wing")
    scene.start(ROSE).declare(ROSE, "fighter_wing")
    return scene.game, ["Empires", "Card orders", "Team chat", "Log", "Help"]


def waiting():
    return Scene(2).start(ROSE).game, ["Your left"]


def stranded():
    scene = Scene(2)
    scene.sector("C0", TEAL)
    scene.craft(TEAL, "C0")
    return scene.start(step="operations").game, ["End turn"]


def short():
    return questions.shortage().game, []


def won():
    scene = Scene(2)
    scene.ship(TEAL, "flagship", "H2")
    scene.dice(6, 1)
    return scene.start_battle("H2").game, []


@pytest.mark.parametrize("arrange", [races, teams, waiting, stranded, short, won])
def test_axe_finds_nothing_on_the_other_panels_sheets_and_dialogs(server, new_page, arrange):
    game, buttons = arrange()
    seats = ["human", "open", *["easy"] * (len(game.seats) - 2)]
    me = Player(new_page(reduced_motion="reduce")).open(arranged_server.table_from(server, game, seats).seats[0].url)
    for button in [None, *buttons]:
        if button:
            me.click(button)
        for size in (PHONE, DESKTOP):
            me.page.set_viewport_size(size)
            assert faults_of(me.page) == []
    assert arrange is not stranded or me.page.locator("#dialog").is_visible()
