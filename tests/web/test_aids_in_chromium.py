"""What every table has beside its game, tried on Lodestar; and every kind of page that is no game's, under axe."""

import pytest
from playwright.sync_api import expect

from starhall import catalog
from tests.support.axe import faults_of
from tests.support.browser import DESKTOP, PHONE
from tests.support.clicking import Player, Typist

every_size = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])


def follow_advice_to_the_end(me):
    me.click("Advice")
    while (next_ := me.page.locator("#follow, #after").first).get_attribute("id") == "follow":
        me.click(next_)


def test_axe_finds_a_fault_where_there_is_one(page):
    page.set_content('<html lang="en"><title>A</title><button></button><p style="width: 3000px">Wide</p>')
    assert [fault.partition(":")[0] for fault in faults_of(page)] == ["button-name", "too wide"]


@every_size
def test_the_pages_around_a_game_are_accessible(toy_server, new_page, size):
    page, table = new_page(size), toy_server.create("lodestar", ["human", "open"], pace={"kind": "live"})
    around = [table.host.url, table.seats[1].url, table.spectator.url, table.seats[0].url, "/", "/play/none"]
    for game in catalog.game_ids():
        around += [f"/new/{game}", f"/rules/{game}"]
    for address in [*around, "/rules/stelcon?q=fuel"]:
        page.goto(address if "://" in address else toy_server.url + address)
        if page.locator("body.table").count():
            Player(page).ready()
        page.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
        assert faults_of(page) == [], address

    me = Player(page).open(table.seats[0].url)
    me.click(page.get_by_role("button", name="Table", exact=True))
    assert faults_of(page) == []
    for tab in ("talk", "notes", "seat"):
        page.locator(f"#panel-menu [data-drawer={tab}]").click()
        expect(page.locator(f"#drawer [data-tab={tab}]")).to_be_visible()
        assert faults_of(page) == [], tab
        page.keyboard.press("Escape")
    me.click("Resign")
    assert faults_of(page) == []


@every_size
def test_a_game_is_played_on_advice_and_then_replayed_forked_and_played_again(toy_server, new_page, size):
    page, table = new_page(size), toy_server.create("lodestar", ["human", "normal"])
    me = Player(page).open(table.seats[0].url)
    follow_advice_to_the_end(me)
    page.get_by_role("link", name="Growth and luck").click()
    expect(page.locator("#reader")).to_contain_text("Claims that held")
    assert faults_of(page) == []
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Replay").click()
    me.ready().click("A turn on")
    me.click("A turn on")
    page.locator("#viewer").select_option("rose")
    expect(me.prompt).to_contain_text("as Rose saw it")
    me.ready().sees("Round 3")
    assert faults_of(page) == []
    stranger = Player(new_page(size)).open(page.url)
    expect(stranger.prompt).to_contain_text("as Rose saw it")
    stranger.sees("Round 3")
    stranger.click("Fork")
    assert faults_of(stranger.page) == []
    stranger.page.get_by_role("button", name="Start the fork").click()
    stranger.page.wait_for_url("**/play/*")
    expect(stranger.ready().prompt).to_contain_text("Your move")
    stranger.sees("Round 3")

    page.get_by_role("link", name="Leave").click()
    me.ready().button("Rematch").click()
    expect(page).not_to_have_url(table.seats[0].url)
    me.ready().sees("Round 1")


def test_a_link_to_a_seats_moment_shows_a_stranger_only_what_a_spectator_sees(toy_server, new_page):
    table = toy_server.create("lodestar", ["human", "open"])
    table.seats[0].act({"kind": "prospect", "star": "Vega"})
    me = Player(new_page()).open(table.seats[0].url)
    me.open(f"{toy_server.url}/replay/{table.id}?seat=teal&at=99").sees("Vega holds")
    expect(me.button("Fork")).to_have_count(0)
    stranger = Player(new_page()).open(me.page.url)
    expect(stranger.page.locator("#offline")).to_contain_text("only from your own seat")
    expect(stranger.page.locator("#star-Vega .ore")).to_have_text("?")
    fork = toy_server.http.post(f"/tables/{table.id}/fork", json={"seat": "teal", "token": table.seats[0].token})
    assert fork.status_code == 403


def test_at_a_shared_screen_a_replay_shows_a_seat_only_behind_its_curtain(toy_server, page):
    table = toy_server.create("lodestar", ["human", "human"])
    table.seats[0].act({"kind": "prospect", "star": "Vega"})
    me = Player(page).open(table.seats[0].url)
    page.goto(table.seats[1].url)
    expect(page.locator("#curtain")).to_be_visible()
    me.open(f"{toy_server.url}/replay/{table.id}?at=99")
    expect(page.locator("#viewer option")).to_have_text(["Spectator"])
    page.goto(f"{toy_server.url}/replay/{table.id}?seat=teal&at=99")
    expect(page.locator("#star-Vega .ore")).to_have_text("?")
    me.click("I am Teal")
    me.sees("Vega holds")


def test_a_table_can_switch_off_the_advisor(toy_server, page):
    table = toy_server.create("lodestar", ["human", "normal"], advisor=False)
    expect(Player(page).open(table.seats[0].url).button("Advice")).to_have_count(0)
    asked = {"ui": {"advising": True}}
    assert (
        not toy_server.http.post(f"/tables/{table.id}/screen", json=asked, headers=table.seats[0].headers)
        .json()["band"]
        .strip()
    )


def test_the_keyboard_keeps_its_place_and_reaches_the_rules(toy_server, page):
    me = Typist(page).open(toy_server.create("lodestar", ["human", "normal"]).seats[0].url)
    me.click("The position in words")
    expect(page.locator("#panel-account")).to_be_focused()
    me.click(page.locator("#panel-account").get_by_role("button", name="Vega"))
    expect(page.locator("#panel-star")).to_be_focused()
    me.click(page.locator("a.term"))
    expect(page.locator("#reader .found")).to_be_focused()
    expect(page.locator("#reader .found")).to_contain_text("Ore: what a star scores")
    assert faults_of(page) == []
    page.get_by_role("searchbox").fill("TIE")
    page.keyboard.press("Enter")
    expect(page.locator("#reader mark")).to_have_text(["tie"])
    page.keyboard.press("Escape")
    expect(page.locator("a.term")).to_be_focused()
    me.click("Prospect")
    me.sees("Vega holds")

    me.click(page.get_by_role("button", name="Table", exact=True))
    me.click("Resign")
    for _ in range(6):
        page.keyboard.press("Tab")
        assert page.evaluate("!document.activeElement.closest('#bar, #side, #map')")


def test_the_guide_clicks_for_whoever_asks(toy_server, page):
    page.goto(toy_server.url)
    page.locator(".game:has([data-quick=lodestar]) [data-learn]").click()
    page.wait_for_url("**/play/*")
    me = Typist(page).ready()
    me.click("Next")
    while (next_ := page.locator("#lesson-click, #farewell").first).get_attribute("id") == "lesson-click":
        me.click(next_)
    me.sees("You rolled")
    me.click("Play on")
    expect(page.locator(".band")).to_have_count(0)
