"""The table's page in a real browser, on a real server."""

import pytest
from playwright.sync_api import expect

from tests.stelcon import test_screen_questions as questions
from tests.stelcon.clicking import Player
from tests.stelcon.scenes import AMBER, ROSE, TEAL, VIOLET, Scene
from tests.support import arranged_server, seeded_server
from tests.support.browser import PHONE
from tests.support.server import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, command=arranged_server.COMMAND) as running:
        yield running


def seated(server, new_page, scene, people, **browser):
    """Each of these seats in a browser of its own."""
    kinds = ["open" if seat in people else "easy" for seat in scene.game.seats]
    table = arranged_server.table_from(server, scene.game, ["human", *kinds[1:]])
    return [Player(new_page(**browser)).open(seat.url) for seat in table.claimed() if seat.seat in people]


def test_a_game_is_played_from_the_front_page_to_its_end(tmp_path, new_page):
    with Server(tmp_path, command=seeded_server.COMMAND) as server:
        page = new_page(reduced_motion="reduce")
        page.goto(server.url)
        page.locator("article", has_text="StelCon").get_by_role("button", name="Quick game").click()
        player = Player(page).ready()

        player.play_to_the_end()

        assert all(player.did[deed] for deed in ("build", "move", "fight", "play")), player.did
        expect(page.locator("#result h2")).to_contain_text("the galaxy")
        expect(page.locator("#result tr")).to_have_count(5)
        player.click("Log")
        while player.can("Show earlier turns"):
            player.click("Show earlier turns")
        player.sees("Rolls for the choice of races")
        page.close()


def test_a_cancel_chain_across_three_browsers_survives_a_restart(server, new_page):
    """The rulebook's example: Warrior's Fate, then Act of the Galaxy, then Clones."""
    scene = Scene(players=3, poll_seconds=120)
    scene.sector("L1", ROSE, "kestrel")
    scene.sector("T0", TEAL)
    scene.ship(TEAL, "probe", "L1")
    scene.ship(TEAL, "corvette", "L1")
    scene.hand(TEAL, "warriors_fate", "asteroid_field")
    scene.hand(ROSE, "act_of_the_galaxy", "asteroid_field")
    scene.hand(AMBER, "clones", "asteroid_field")
    scene.dice(1, 6, 4)
    scene.start_battle("L1").pass_to("post")
    players = teal, rose, amber = seated(server, new_page, scene, (TEAL, ROSE, AMBER))

    def poll(news, player, card, option, *passing):
        for each in (player, *passing):
            expect(each.prompt).to_contain_text(news)
            expect(each.page.get_by_role("timer")).to_be_visible()
        player.play(card, option) if card else player.click("Pass")
        for each in passing:
            each.click("Pass")

    expect(teal.page.locator("#sum-attacker .total b")).to_have_text("7")
    poll("The dice are down", teal, "Warrior's Fate", "Add a die", rose, amber)
    poll("Teal played Warrior's Fate", rose, "Act of the Galaxy", "Cancel it", amber)
    expect(teal.prompt).to_contain_text("Rose played Act of the Galaxy")
    teal.click("Pass")

    server.kill()
    server.start()
    for player in players:
        player.page.reload()
        expect(player.ready().page.locator("#chain li")).to_have_count(2)
    expect(teal.page.get_by_role("timer")).to_have_count(0)  # Its pass was kept.

    poll("Rose played Act of the Galaxy", amber, "Clones", "Cancel it")
    for player in players:
        expect(player.page.locator("#chain li b")).to_have_text(["Clones", "Act of the Galaxy", "Warrior's Fate"])
    poll("Amber played Clones", teal, None, None, rose)
    poll("Teal played Warrior's Fate", rose, None, None, amber)
    for player in players:
        expect(player.page.locator("#sum-attacker .total b")).to_have_text("11")
        player.page.close()


def test_silence_is_a_pass_and_teammates_share_a_plan_and_a_chat(server, new_page):
    scene = Scene(players=6, poll_seconds=5)
    scene.ship(TEAL, "probe", "H0")
    scene.ship(VIOLET, "corvette", "H3")
    scene.hand(ROSE, "asteroid_field")
    scene.start().done()
    teal, rose, violet = seated(server, new_page, scene, (TEAL, ROSE, VIOLET))
    expect(teal.prompt).to_contain_text("Tap a fleet")  # Rose has said nothing.

    teal.click("Your homeworld")
    teal.click("Your left")
    violet.sees("Probe to Teal’s left")
    violet.click("Team chat")
    violet.page.get_by_label("Say to your teammate").fill("<b>Go</b>")
    violet.click("Send")
    teal.sees("<b>Go</b>")
    rose.click("Log")
    rose.sees("The time ran out")
    expect(rose.page.locator("#chrome")).not_to_contain_text("Go</b>")
    expect(rose.page.locator("#plan .leg")).to_have_count(0)
    for player in (teal, rose, violet):
        player.page.close()


def test_a_phone_builds_and_moves_by_tapping_and_never_scrolls_sideways(server, new_page):
    scene = Scene()
    scene.hand(TEAL, "combat_crew")
    [player] = seated(server, new_page, scene.start(), (TEAL,), viewport=PHONE, has_touch=True, is_mobile=True)
    page = player.page
    player.click("Build the Probe")
    player.click("Build a squad")
    expect(page.locator("#budget .spare")).to_have_text("2")
    player.play("Combat Crew", "Your Probe")
    player.click("Done building")
    expect(player.prompt).to_contain_text("Tap a fleet")
    for at in ("H0", "L0"):
        page.locator(f"#at-{at}").tap()
        player.ready()
    player.sees("Probe and 1 squad to your left")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.close()


def within(inner, outer):
    a, b = inner.bounding_box(), outer.bounding_box()
    return all(
        b[at] - 1 <= a[at] and a[at] + a[size] <= b[at] + b[size] + 1 for at, size in (("x", "width"), ("y", "height"))
    )


def test_a_phone_returns_to_the_whole_map_after_a_close_look(server, new_page):
    [player] = seated(server, new_page, Scene(6).start(), (TEAL,), viewport=PHONE, reduced_motion="reduce")
    page, homes = player.page, player.page.locator(".sector.home")
    player.click("Your homeworld")
    assert not all(within(home, page.locator("#stage")) for home in homes.all())
    player.click("Close")
    assert [within(home, page.locator("#stage")) for home in homes.all()] == [True] * 6
    expect(page.get_by_role("button", name="Show the whole map")).to_be_hidden()
    page.close()


def test_a_phone_shows_both_of_the_telepaths_answers(server, new_page):
    [player] = seated(server, new_page, questions.peeking(), (TEAL,), viewport=PHONE)
    assert within(player.button("Discard both"), player.page.locator("#panel-moment"))
    player.page.close()


def test_a_phone_follows_the_latest_line_of_a_rivals_turn(server, new_page):
    scene = Scene(2)
    scene.sectors(ROSE, "L2", "R2", "T2")
    scene.hand(ROSE, *["asteroid_field"] * 6, *["combat_outpost"] * 4)
    scene.start(ROSE)
    table = arranged_server.table_from(server, scene.game, ["human", "open"])
    teal, rose = (Player(new_page(viewport=PHONE)).open(seat.url) for seat in table.claimed())
    for card in ["Asteroid Field"] * 6 + ["Combat Outpost"] * 3:
        rose.play(card, "Discard")
    lines = teal.page.locator("#panel-news .story")
    expect(lines.filter(has_text="Rose discarded")).to_have_count(9)
    assert within(lines.filter(has_text="Rose discarded").last, teal.page.locator("#panel-news"))
    for player in (teal, rose):
        player.page.close()


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1440, 900)])
def test_a_long_hand_fits_and_the_zoom_buttons_cover_no_sector(server, new_page, width, height):
    scene = Scene()
    scene.sector("R0", TEAL, "umber_crown")
    scene.attach("R0", "asteroid_field")
    scene.attach(scene.ship(TEAL, "probe", "H0"), "telepath_crew")
    scene.hand(TEAL, *["combat_outpost"] * 6)
    [player] = seated(server, new_page, scene.start(), (TEAL,), viewport={"width": width, "height": height})
    page = player.page
    assert within(page.locator("#hand .in-play"), page.locator("#hand"))
    sector = page.locator("#at-R0").bounding_box()
    assert sector["y"] + sector["height"] <= page.locator(".tools").bounding_box()["y"]
    page.close()


def test_a_phone_breaks_no_word_of_a_card_name(server, new_page):
    scene = Scene()
    scene.hand(TEAL, "navigational_libraries")
    [player] = seated(server, new_page, scene.start(), (TEAL,), viewport=PHONE, has_touch=True, is_mobile=True)
    lines_of_first_word = """title => {
        const word = new Range();
        word.setStart(title.firstChild, 0);
        word.setEnd(title.firstChild, title.textContent.indexOf(" "));
        return word.getClientRects().length;
    }"""
    title = player.page.locator("#hand [data-card=navigational_libraries] .title")
    assert title.evaluate(lines_of_first_word) == 1
    assert title.evaluate("title => title.scrollWidth <= title.clientWidth")
