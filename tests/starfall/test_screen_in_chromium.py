"""The table's page in a real browser, on a real server."""

from playwright.sync_api import expect

from starhall.games.starfall.mapboard import AXIAL
from starhall.screen.atlas import Atlas
from tests.starfall.clicking import Player
from tests.starfall.scenes import HOME, TEAL, Scene
from tests.support import arranged_server, seeded_server
from tests.support.browser import PHONE
from tests.support.server import Server


def test_scenario_1_is_played_from_the_front_page_to_its_end(tmp_path, new_page):
    with Server(tmp_path, command=seeded_server.COMMAND) as server:
        page = new_page(reduced_motion="reduce")
        page.goto(server.url)
        page.locator("article", has_text="Starfall").get_by_role("button", name="Quick game").click()
        player = Player(page).ready()

        player.play_to_the_end()

        assert all(player.did[deed] for deed in ("search", "find", "fall", "colonize", "develop", "fight")), player.did
        expect(page.locator("#scores h2")).to_contain_text("the nebula")
        player.click("Log")
        while player.can("Show earlier turns"):
            player.click("Show earlier turns")
        for deed in ("You colonized", "You developed", "You fell through"):
            player.sees(deed)
        page.close()


def test_every_scenario_is_started_from_the_front_page(shared_server, page):
    for scenario, players in {1: 1, 2: 2, 3: 3, 4: 2, 5: 4, 6: 3, 7: 4}.items():
        page.goto(shared_server.url)
        page.locator("article", has_text="Starfall").get_by_role("link", name="New table").click()
        page.get_by_role("radio", name=f"{players} players", exact=True).check(force=True)
        page.get_by_role("radio", name=f"{scenario}. ").check()
        page.get_by_role("button", name="Create table").click()
        player = Player(page).ready()

        while "Set-up" in page.locator("#turn").inner_text():
            if player.prompt.inner_text().startswith("Outfit"):
                player.outfit()

        player.click("Help")
        player.sees(f"Scenario {scenario}")


def test_a_scenario_gives_way_when_too_few_would_play(shared_server, page):
    page.goto(f"{shared_server.url}/new/starfall")
    page.get_by_role("radio", name="5. ").check()

    page.get_by_role("radio", name="3 players", exact=True).check(force=True)

    expect(page.get_by_role("radio", name="5. ")).to_be_disabled()
    expect(page.get_by_role("radio", name="1. ")).to_be_checked()
    expect(page.get_by_role("radio", name="6. ")).to_be_enabled()


def test_on_a_phone_the_whole_reach_can_be_tapped_and_the_map_zooms_to_quadrants(tmp_path, new_page):
    scene = Scene().fleet(TEAL, HOME, "A", explorer=1).move()
    with Server(tmp_path, command=arranged_server.COMMAND) as server:
        page = new_page(PHONE, has_touch=True, reduced_motion="reduce")
        player = Player(page).open(arranged_server.table_from(server, scene.game, ["human", "easy"]).seats[0].url)
        stage = page.locator("#stage").bounding_box()
        for box in (step.bounding_box() for step in page.locator(".step").all()):
            assert min(box["width"], box["height"]) >= 44
            assert stage["x"] < box["x"] + box["width"] / 2 < stage["x"] + stage["width"]
            assert stage["y"] < box["y"] + box["height"] / 2 < stage["y"] + stage["height"]
        expect(page.locator(".codes")).to_be_visible()

        page.locator("#step-2151").tap()
        player.click("Enter it in the log sheet")
        player.click("Show the whole map")

        expect(page.locator(".codes")).to_be_hidden()
        x, y = page.locator("#camera").evaluate(
            "(camera, [x, y]) => { const at = new DOMPoint(x, y).matrixTransform(camera.getScreenCTM());"
            " return [at.x, at.y] }",
            Atlas(AXIAL).at("4265"),
        )
        page.touchscreen.tap(x, y)
        player.sees("Hex 4265")
