"""A year by keyboard alone and by touch on a phone, with axe looking at each kind of panel, sheet and dialog."""

import pytest
from playwright.sync_api import expect

from starhall.games.quantum.guide import GUIDE
from tests.quantum.scenes import new_game
from tests.support import arranged_server
from tests.support.axe import faults_of
from tests.support.browser import DESKTOP, PHONE
from tests.support.clicking import Toucher, Typist
from tests.support.server import Server

WAYS = pytest.mark.parametrize(("hands", "viewport"), [(Typist, DESKTOP), (Toucher, PHONE)], ids=["keyboard", "touch"])


@pytest.fixture(scope="module")
def arranged(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("arranged"), command=arranged_server.COMMAND) as server:
        yield server


@pytest.fixture
def me(new_page, hands, viewport):
    return hands(new_page(viewport, has_touch=hands is Toucher, reduced_motion="reduce"))


def visit(me, *controls):
    """Each is a button's name, or a selector that begins with #. What the last opens must have no fault."""
    for control in controls:
        me.click(me.page.locator(control) if control.startswith("#") else control)
    assert faults_of(me.page) == []


def locate(me, square):
    """A finger taps the map, where the keyboard names the system."""
    if isinstance(me, Toucher):
        me.page.locator("[data-camera=fit]").tap()
        me.click(me.page.locator(f"#system-{square.replace('/', '-')}"))
    else:
        me.page.keyboard.press("w")
        me.ready()
        me.click(me.page.locator("#locator input"))
        me.page.keyboard.type(square + "\n")
        me.ready()


@WAYS
def test_a_whole_year_is_played(arranged, me):
    game = GUIDE.start()
    (lair,), page = game.view("teal").race.foreign, me.page
    me.open(arranged_server.table_from(arranged, game, ["human", "easy"]).seats[0].url)

    visit(me, "Send a colony")
    visit(me, "In words")
    visit(me, "Cook")
    me.click(page.locator("[data-to]").first)
    visit(me, "#to-science", "Begin Fusion")
    visit(me, "#to-ships", "Build one Cruiser")
    visit(me, "Destroyer", "Armor: fewer", "Armor: more")
    me.click("Add to my orders")
    locate(me, lair)
    visit(me, "#guesses-ships summary", "Weapon level: more")
    expect(page.locator("#odds")).to_contain_text("cruisers with Ion Beam-2")
    me.click("Send Home Fleet here")
    visit(me, "#to-races", "#spies-1 summary")
    visit(me, "#to-draft")
    expect(page.locator(".line code")).to_have_count(7)
    visit(me, "As an order sheet")
    visit(me, "Close", "Seal my orders")
    me.click("Seal anyway")

    expect(page.locator("#turn")).to_have_text("Year 2")
    visit(me.ready(), "Watch the battle", "Next round")
    visit(me, "Close", "Turn report")
    visit(me, "Close", "Log")
    me.sees("You won a battle with Reavers")
    visit(me, "Help")
    for name in ("doctrine", "fleets", "worlds"):
        visit(me, *["Close"] * (name == "doctrine"), f"#to-{name}")


@WAYS
def test_the_founding_the_game_master_a_spectator_and_the_scores_have_no_fault(arranged, me):
    game = new_game(3, galaxy=12, home_gap=4, black_holes=2, end_year=1, game_master=True)
    table = arranged_server.table_from(arranged, game, ["human", "easy", "human"])

    visit(me.open(f"{arranged.url}/watch/{table.id}"))
    expect(me.page.locator("#dark-map")).to_be_in_viewport()
    visit(me.open(table.seats[2].url))
    visit(me, "Set a population")
    me.click("Cancel")
    me.click("Let year 1 begin")
    me.page.evaluate("localStorage.clear()")  # Or the two seats would share the screen, behind a curtain.
    visit(me.open(table.seats[0].url), "Suggest")
    for step in ("Fill in my purchase", "Begin", "Fill in my orders", "Seal them"):
        expect(me.page.locator("#follow")).to_have_text(step)
        me.page.wait_for_timeout(360)  # Or it would count as a double tap.
        me.click(me.page.locator("#follow"))

    expect(me.page.locator("#scores")).to_be_visible()
    visit(me.ready())
