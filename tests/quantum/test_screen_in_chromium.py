"""The table's page in a real browser, on a real server."""

import re

from playwright.sync_api import expect

from tests.quantum.clicking import Player
from tests.support import seeded_server
from tests.support.browser import PHONE
from tests.support.server import Server

CLOSE = {"Galaxy": 12, "Gap between homeworlds": 2, "Black holes": 0, "Last year": 9}


def new_table(server, page):
    page.goto(server.url)
    page.locator("article", has_text="Quantum").get_by_role("link", name="New table").click()
    page.get_by_role("radio", name="2 players").check(force=True)
    page.get_by_role("checkbox", name=re.compile("^Deal places")).uncheck()
    page.get_by_text("More options").click()
    for title, value in CLOSE.items():
        option = page.locator(".option", has=page.get_by_text(title, exact=True))
        for unset in option.locator("[data-none]").all():
            unset.uncheck()
        option.locator("input[type=number]").fill(str(value))
    page.get_by_role("checkbox", name=re.compile("^Quick start")).check()
    page.get_by_role("button", name="Create table").click()
    return Player(page).ready()


def found_a_race(player):
    player.type("Your race’s name", "Terrans <b>")
    player.click("Human")
    player.click("Autocracy")
    player.turn_to("Ships")
    player.click("Scout")
    player.click("Add to my orders")
    for _ in range(6):
        player.click("Build one Scout")
    player.click("Destroyer")
    expect(player.page.locator("#design-cost")).to_have_text("400")
    player.click(player.page.locator("#field-hull").get_by_role("button", name="Cruiser", exact=True))
    player.click("Armor: more")
    expect(player.page.locator("#design-cost")).to_have_text("500")
    player.type("Name", "Lancer")
    player.click("Add to my orders")
    player.click("More")
    player.page.get_by_label("How many", exact=True).fill("10")
    player.type("Into the fleet called", "Armada")
    player.click("Add to my orders")
    player.turn_to("Science")
    player.click("Begin Tractor")
    player.click("Begin year 1")
    player.confirm("Begin anyway")


def attack(player):
    """Send the Armada to a rival's world or, with none known, to its ships."""
    rivals = player.page.locator("#systems .seat-hostile").or_(player.page.locator("#stacks .seat-hostile"))
    player.turn_to("Fleets")
    if rivals.count() and player.can("Armada"):
        player.click("Armada")
        if player.button("Send to a system").get_attribute("aria-pressed") == "false":
            player.click("Send to a system")
        rivals.first.dispatch_event("click")
        player.ready()


def test_a_game_is_played_from_race_design_through_a_colony_and_a_battle_to_its_end(tmp_path, new_page):
    with Server(tmp_path, command=seeded_server.COMMAND) as server:
        page = new_page(reduced_motion="reduce")
        player = new_table(server, page)
        found_a_race(player)
        for _ in range(4):  # Some may find their site taken.
            player.click("Send a colony")
        player.turn_to("Doctrine")
        page.get_by_label("Offer at first meeting").select_option("war")
        player.ready()

        while not player.over:
            if player.can("Watch the battle"):
                player.did["battle"] += 1
                player.click("Watch the battle")
                player.click(page.get_by_role("button", name=re.compile(r"^Round 1\b")))
                player.sees("Round 1 of")
                page.keyboard.press("Escape")
                player.ready()
            if player.can("Keep them exploring"):  # Only once a colony has carried supply past the first charts.
                player.did["explore"] += 1
                player.click("Keep them exploring")
            attack(player)
            player.seal()

        assert player.did["battle"]
        assert player.did["explore"]
        expect(page.locator("#scores")).to_contain_text("Terrans <b>")
        player.click("Log")
        for news in ("was founded", "First contact with", "a battle with"):
            player.sees(news)
        page.close()


def test_rare_options_are_folded_away_until_one_holds_a_slip(shared_server, page):
    page.goto(f"{shared_server.url}/new/quantum")
    expect(page.locator("[data-option]:visible b")).to_have_text(
        ["Galaxy", "Quick start", "Non-player races", "Last year", "Game master"]
    )
    fold, gap = page.get_by_text("More options"), page.locator("[data-option=home_gap] input")
    fold.click()
    gap.fill("99")
    fold.click()

    page.get_by_role("button", name="Create table").click()

    expect(gap).to_be_focused()


def test_a_draft_is_downloaded_edited_and_uploaded_on_a_phone(shared_server, new_page, tmp_path):
    page = new_page(PHONE, has_touch=True, reduced_motion="reduce")
    player = Player(page).open(shared_server.create("quantum", ["human", "easy"]).seats[0].url)
    player.suggested()
    player.turn_to("Orders")
    before = page.locator(".line code").all_inner_texts()
    player.click("As an order sheet")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    sheet = download.value.path().read_text().replace("\nend", '\nrace "Zé"\nreserch laser\nend')
    (tmp_path / "orders.txt").write_bytes(sheet.replace("\n", "\r\n").encode("utf-8-sig"))

    page.get_by_label("Load a file").set_input_files(tmp_path / "orders.txt")
    expect(page.get_by_role("textbox", name="Order sheet")).to_have_value(re.compile("reserch"))
    player.click("Use these orders")

    expect(page.locator("#receipt")).to_contain_text("Nearest spelling: research")
    expect(page.get_by_role("textbox", name="Order sheet")).to_have_value(re.compile("reserch"))
    player.click("Close")
    expect(page.locator(".line code")).to_have_text([*before, "race Zé", "; not understood: reserch laser"])
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
