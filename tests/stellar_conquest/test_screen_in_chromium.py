"""The table's page in a real browser, on a real server."""

from hashlib import sha256

import pytest
from playwright.sync_api import expect

from tests.stellar_conquest.clicking import Player
from tests.support import seeded_server
from tests.support.browser import PHONE
from tests.support.server import Server

GAME = "stellar-conquest"


def seated(server, page, *rivals):
    table = server.create(GAME, ["human", *(rivals or ["easy"])])
    return Player(page).open(table.seats[0].url), table


def on_turn_one(server, page):
    player, table = seated(server, page)
    player.outfit()
    player.sees("Choose a star")
    return player, table


def pose(page):
    """Where the board's origin is, and the zoom."""
    return page.evaluate(
        "() => { const m = document.querySelector('#camera').getScreenCTM(); return [m.e, m.f, m.a]; }"
    )


def test_a_game_is_played_from_the_front_page_to_the_scores(tmp_path, new_page):
    with Server(tmp_path, command=seeded_server.COMMAND) as server:
        page = new_page(reduced_motion="reduce")
        page.goto(server.url)
        page.locator("article", has_text="Stellar Conquest").get_by_role("button", name="Quick game").click()
        player = Player(page).ready()
        player.click("Table")
        commitment = page.locator("#dice-commitment").inner_text()
        expect(page.locator("#dice-secret")).to_have_count(0)
        player.click("Close")

        player.play_to_the_end()

        assert player.turn == 44
        assert all(player.did[deed] for deed in ("move", "settle", "produce", "fight")), player.did
        scores = [int(score) for score in page.locator(".standing .score").all_inner_texts()]
        assert len(scores) == 4
        assert scores == sorted(scores, reverse=True)
        page.locator("#record-rose > summary").click()
        expect(page.locator("#record-rose")).to_contain_text("Speed 3")
        page.locator("#record-rest > summary").click()
        assert sha256(bytes.fromhex(page.locator("#dice-secret").inner_text())).hexdigest() == commitment
        player.click("Log")
        while player.can("Show earlier turns"):
            player.click("Show earlier turns")
        player.sees("You explored Scorpii")
        page.close()


def test_two_browsers_are_updated_live_and_each_is_shown_only_its_own_secrets(shared_server, new_page):
    table = shared_server.create(GAME, ["human", "open"])
    teal, rose, watcher = Player(new_page()), Player(new_page(PHONE)), Player(new_page())
    teal.open(table.seats[0].url).sees("Outfit your fleet")
    rose.page.goto(table.seats[1].url)
    rose.page.get_by_role("textbox").fill("Ada")
    rose.page.get_by_role("button", name="Join").click()
    rose.ready()
    watcher.open(table.spectator.url)

    teal.outfit()
    teal.sees("Waiting for Ada")
    rose.sees("25 of 25 IP left")
    rose.click("IP for Speed 3: max")
    rose.click("Corvette to build: max")
    rose.click("Seal orders")
    rose.click("Seal anyway")
    for turn in (1, 2, 3):
        for player, star in ((teal, "Scorpii"), (rose, "Indi")):
            expect(player.prompt).to_contain_text("Your move")
            player.ready()
            if turn == 1:
                player.send_to(star)
            player.end_turn()
            player.stay_in_orbit()

    for player, own, other in ((teal, "AA19", "D4"), (rose, "D4", "AA19")):
        expect(player.page.locator(".stack")).to_have_count(2)
        expect(player.page.locator(".stack.open")).to_have_count(1)
        expect(player.page.locator(f"#system-{own}")).to_have_count(1)
        expect(player.page.locator(f"#system-{other}")).to_have_count(0)
    assert "8 scouts" in teal.page.content()
    assert "5 corvettes" in rose.page.content()
    assert "8 scouts" not in rose.page.content() + watcher.page.content()
    assert "5 corvettes" not in teal.page.content() + watcher.page.content()
    watcher.sees("Turn 4")
    expect(watcher.page.locator(".stack:not(.open)")).to_have_count(2)
    expect(watcher.page.locator("[id^=system-]")).to_have_count(0)


def test_a_curtain_falls_between_seats_that_share_a_screen(shared_server, page):
    table = shared_server.create(GAME, ["human", "human"], names=["Ann", "Bo"])
    player = Player(page).open(table.seats[1].url)
    page.goto(table.seats[0].url)
    expect(page.get_by_text("Ann, take the screen")).to_be_visible()
    expect(page.locator("#production")).to_be_hidden()
    player.click("I am Ann")
    player.outfit()
    player.button("Pass the screen to Bo").click()
    expect(page.get_by_text("Bo, take the screen")).to_be_visible()
    expect(page.locator("#map")).to_be_hidden()
    player.click("I am Bo")
    player.sees("25 of 25 IP left")


def test_a_half_written_sheet_survives_a_killed_server_and_a_closed_tab(server, new_page):
    player, table = seated(server, new_page())
    player.click("Scout to build: more")
    server.kill()
    expect(player.page.locator("#offline")).to_be_visible()
    server.start()
    expect(player.page.locator("#offline")).to_be_hidden()
    player.click("Scout to build: more")
    player.page.close()
    Player(new_page()).open(table.seats[0].url).sees("20 of 25 IP left")


def test_a_number_that_has_just_been_typed_counts_in_the_next_click(shared_server, page):
    player, table = seated(shared_server, page)
    page.get_by_role("spinbutton", name="Scout to build").fill("10")
    player.click("Seal orders")
    player.sees("14 scouts")
    assert table.seats[0].view()["view"]["turn"] == 1


def test_a_double_click_ends_one_turn_and_undo_takes_back_an_order(shared_server, page):
    player, _ = on_turn_one(shared_server, page)
    player.send_to("Barnard")
    expect(page.locator(".route")).to_have_count(1)
    player.click("Undo")
    expect(page.locator(".route")).to_have_count(0)
    player.click("Next idle")
    player.send_to("Procyon")
    player.button("End turn").hover()
    for clicks in (1, 2):  # The second half lands on the next turn's button.
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        expect(page.locator("#turn")).to_contain_text("Turn 2")
        player.wait_for_move()
    assert player.ready().turn == 2
    assert not player.can("Undo")


def test_a_refusal_cites_its_rule_and_stays_through_a_reload(shared_server, new_page):
    player, _ = on_turn_one(shared_server, new_page(reduced_motion="reduce"))
    player.send_to("Scorpii")
    for star in (None, None, "Barnard", None):
        player.wait_for_move()
        if star:
            player.click("Next idle")
            player.send_to(star)
        player.end_turn()
        player.stay_in_orbit()
    player.sees("Turn 5")  # Nothing has landed, so the page sealed the empty sheet.
    player.wait_for_move()
    player.click("Next idle")
    player.click("Send to Scorpii")
    player.page.reload()
    expect(player.page.locator("#refusal")).to_contain_text("Rule 3.7.4")
    expect(player.page.locator(".ships.picked")).to_have_count(3)


def test_the_map_pans_and_zooms_by_mouse(shared_server, new_page):
    page = new_page(reduced_motion="reduce")
    on_turn_one(shared_server, page)
    x, y, zoom = pose(page)
    page.mouse.move(400, 300)
    page.mouse.down()
    page.mouse.move(520, 380, steps=4)
    page.mouse.up()
    assert pose(page) == pytest.approx([x + 120, y + 80, zoom], abs=0.01)
    expect(page.locator("#panel-hex")).to_be_visible()  # A drag is not a click.
    page.mouse.wheel(0, -300)
    page.wait_for_function(f"() => document.querySelector('#camera').getScreenCTM().a > {zoom * 1.3}")


def test_a_phone_pinches_and_taps_and_never_scrolls_sideways(shared_server, new_page):
    page = new_page(PHONE, has_touch=True, reduced_motion="reduce")
    player, _ = on_turn_one(shared_server, page)
    player.button("Send to Scorpii").tap()
    expect(page.locator(".route")).to_have_count(1)
    zoom, touch = pose(page)[2], page.context.new_cdp_session(page)
    for kind, gap in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 0)):
        fingers = [{"x": 195 + side * gap, "y": 300, "id": side + 1} for side in (-1, 1) if gap]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.wait_for_function(f"() => Math.abs(document.querySelector('#camera').getScreenCTM().a - {zoom * 2}) < 0.01")
    for tab in ("Your empire", "Log", "Help", "Table"):
        player.click(tab)
        assert page.locator(".panel").evaluate("(panel) => panel.scrollWidth <= panel.clientWidth"), tab
