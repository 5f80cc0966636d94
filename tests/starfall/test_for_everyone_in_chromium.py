"""A whole turn by keyboard alone and by touch, and axe on every kind of panel, sheet and dialog."""

import pytest

from starhall.games.starfall.rules.operations import Fight
from starhall.games.starfall.rules.victory import VictoryCheck
from starhall.games.starfall.state import Natives
from tests.starfall.scenes import AMBER, FAR, HOME, ROSE, TEAL, Scene, d66, totals
from tests.support import arranged_server
from tests.support.axe import faults_of
from tests.support.browser import DESKTOP, PHONE
from tests.support.clicking import Player, Toucher, Typist
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), command=arranged_server.COMMAND) as running:
        yield running


def sit(server, player, scene):
    seats = ["human", *["easy"] * len(scene.game.seats[1:])]
    return player.open(arranged_server.table_from(server, scene.game, seats).seats[0].url)


@pytest.mark.parametrize(
    ("kind", "window"), [(Typist, {"viewport": DESKTOP}), (Toucher, {"viewport": PHONE, "has_touch": True})]
)
def test_a_whole_turn(server, new_page, kind, window):
    scene = Scene().system("1126", TEAL).system("1164", ROSE, defense=2).fleet(ROSE, "1164", "A", military=2)
    scene.system("1111", natives=Natives("R", 1, 0, 2), known={TEAL: 1}).point("1124", "33", [TEAL])
    scene.fleet(TEAL, HOME, "A", explorer=1, military=5, development=4).start()
    scene.dice(*d66(22, 33, 12, 12, 44), *totals(7, 7))
    page = new_page(reduced_motion="reduce", **window)
    me = sit(server, kind(page), scene)

    def checked(*labels):
        for label in labels:
            me.click(label)
        assert faults_of(page) == []

    def to(hex):
        if kind is Toucher:
            me.click(page.locator(f"#feature-{hex}").or_(page.locator(f"#step-{hex}")).last)
        else:
            checked("In words")
            me.click(f"To {hex}")

    checked()
    checked("Done")
    checked("Back to buying", "Buy Development ship", "Done")
    checked("Go to develop 1126", "Close")
    me.click(page.locator("#fleet-A"))
    me.click("5 Military ships")
    to("1164")
    checked(page.locator("#dialog summary"), "Guess for Rose’s Military ships: more")
    me.sees("Your 50 CF against a guess of 30")
    me.click("Go there")
    to("2151")
    checked()
    checked("Enter it in the log sheet", "End movement")
    for label in ("Fight at 1164", "Attack 1164", "Develop 1126"):
        page.wait_for_timeout(500)  # Or it would count as a double tap.
        me.click(label)

    me.sees("Turn 6")
    checked("Log")
    for deed in ("You found a system at 2151", "Rose lost 2 Military ships", "You worked to develop 1126"):
        me.sees(deed)


def in_battle(**options):
    scene = Scene(3, **options).fleet(TEAL, FAR, "A", military=4, explorer=2).fleet(ROSE, FAR, "A", military=2)
    return scene.fleet(AMBER, FAR, explorer=1).operate().dice(*totals(7, 7, 7)).do(Fight(FAR))


def over():
    scene = Scene(turn=20).fleet(TEAL, HOME, "A", military=1)
    scene.game.begin([VictoryCheck()])
    return scene


def test_the_other_panels_sheets_and_dialogs(server, new_page):
    page = new_page(reduced_motion="reduce")
    me = Player(page)
    exploring = Scene().fleet(TEAL, HOME, "A", explorer=1).system("1126", known={TEAL: 0}).point("1124").move()
    tours = [
        (Scene.opening(4, scenario=5), [None, "Help", "Advice"]),
        (exploring, ["End movement", "Close", "Log sheet", "1126", "Standing orders", "In words"]),
        (in_battle(avoiding_combat=True), [None]),
        (in_battle(), [None, "Fire at Rose"]),
        (Scene(3, controller=TEAL, scenario=6).enemy("6624", 6).enemy_phase(), [None]),
        (over(), [None]),
    ]
    for scene, clicks in tours:
        sit(server, me, scene)
        for label in clicks:
            if label:
                me.click(label)
            page.locator("#side details, .sheet details").evaluate_all("all => all.forEach(it => it.open = true)")
            for size in (PHONE, DESKTOP) if label != "Close" else ():
                page.set_viewport_size(size)
                assert faults_of(page) == [], (label, size)
