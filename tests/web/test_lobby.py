"""The pages before a game, in Chromium."""

import pytest
from playwright.sync_api import expect

from starhall import catalog
from starhall.hall import usual_bot
from tests.support.browser import DESKTOP, PHONE

GAME = catalog.game_ids()[0]
MARKUP = "<img src=x onerror=a()>"


@pytest.fixture
def new_page(new_page):
    """The table page has tests of its own, so here it is left blank."""

    def open_page(*arguments, **options):
        page = new_page(*arguments, **options)
        page.route("**/play/*", lambda route: route.fulfill(content_type="text/html", body=""))
        return page

    return open_page


def held(page):
    return page.evaluate("import('/static/web/keyring.js').then((keyring) => keyring.tables())")


def remember(page, table, *seats):
    keys = [table.id, {"seats": {seat.seat: seat.token for seat in seats}}]
    page.evaluate("(keys) => import('/static/web/keyring.js').then((keyring) => keyring.remember(...keys))", keys)


def test_one_click_starts_the_usual_table_against_bots_and_a_double_click_only_one(page, shared_server):
    page.goto(shared_server.url)
    page.get_by_role("button", name="Quick game").first.dblclick()
    page.wait_for_url("**/play/*")

    [keys] = held(page)
    assert page.url.endswith(keys["seats"]["teal"])
    seats = shared_server.http.get(f"/api/tables/{keys['id']}").json()["seats"]
    assert [seat["bot"] for seat in seats] == [None] + [usual_bot(GAME)] * (catalog.rules(GAME).usual_players - 1)


def test_a_new_table_takes_its_seats_names_and_options_from_the_form(page, toy_server):
    page.goto(toy_server.url)
    page.locator(".game", has_text="Beacons").get_by_role("link", name="New table").click()
    expect(page.get_by_text("Nobody hears that a rival has scanned.")).to_be_visible()
    expect(page.get_by_label("Deal places at random")).to_be_checked()

    page.get_by_label("2 players").check()
    expect(page.get_by_label("Who plays seat 3")).to_be_hidden()
    page.get_by_label("Who plays seat 2").select_option("Someone at this screen")
    page.get_by_label("Name for seat 2").fill("Bo")
    page.get_by_label("Deal places at random").uncheck()
    page.get_by_label("Rounds").fill("7")
    page.get_by_label("Fog").check()
    page.get_by_label("Sky").select_option("Deep space")
    page.get_by_role("button", name="Create table").click()
    page.wait_for_url("**/play/*")

    [keys] = held(page)
    path = f"/api/tables/{keys['id']}"
    assert list(keys["seats"]) == ["teal", "rose"]
    assert [seat["name"] for seat in toy_server.http.get(path).json()["seats"]] == ["Teal", "Bo"]
    options = toy_server.http.get(f"{path}/view").json()["view"]["options"]
    assert options == {"rounds": 7, "fog": True, "sky": "deep_space"}


def test_a_refusal_stays_on_screen_and_keeps_the_form(page, toy_server):
    page.goto(f"{toy_server.url}/new/beacons")
    page.get_by_label("Name for seat 1").fill("Ada\u202e")
    page.get_by_role("button", name="Create table").click()

    expect(page.get_by_role("alert")).to_have_text("A name cannot hold control characters.")
    expect(page.get_by_label("Name for seat 1")).to_have_value("Ada\u202e")
    expect(page.get_by_role("button", name="Create table")).to_be_enabled()


def test_a_browser_that_stores_nothing_is_warned_before_it_loses_a_seat(page, toy_server):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('Denied') }})")
    page.goto(f"{toy_server.url}/new/beacons")
    page.get_by_label("Who plays seat 2").select_option("A friend, by link")
    page.get_by_role("button", name="Create table").click()
    expect(page.get_by_role("alert")).to_contain_text("will not store your seats")

    page.get_by_role("link", name="Back").click()
    page.get_by_role("button", name="Quick game").first.click()
    page.wait_for_url("**/play/*")


def test_a_friend_joins_by_a_copied_link_and_the_host_sees_it(new_page, toy_server):
    host, friend, stranger = new_page(permissions=["clipboard-read"]), new_page(PHONE), new_page()
    host.goto(f"{toy_server.url}/new/beacons")
    host.get_by_label("Who plays seat 2").select_option("A friend, by link")
    host.get_by_role("button", name="Create table").click()
    host.wait_for_url("**/host/*")
    expect(host.get_by_text("These links work only on this computer.")).to_be_visible()
    host.get_by_role("button", name="Copy: Invitation").click()
    invitation = host.evaluate("navigator.clipboard.readText()")

    friend.goto(invitation)
    friend.get_by_label("Your name").fill(MARKUP)
    friend.get_by_role("button", name="Join").click()
    friend.wait_for_url("**/play/*")
    seat_url = friend.url

    expect(host.locator(".seat", has_text=MARKUP)).to_contain_text("Joined")
    expect(host.get_by_role("button", name="Copy: Invitation")).to_have_count(0)
    stranger.goto(invitation)
    expect(stranger.get_by_role("heading", name="This seat is taken")).to_be_visible()
    friend.goto(invitation, wait_until="commit")
    friend.wait_for_url(seat_url)
    host.get_by_role("link", name="Go and play").click()
    host.wait_for_url("**/play/*")
    assert host.url != seat_url


def test_games_to_continue_say_whose_move_it_is(page, toy_server):
    tables = [
        toy_server.create("beacons", ["human", "human"], names=["Ada", MARKUP], options={"rounds": 1}) for _ in range(4)
    ]
    finished, mine, theirs, shared = tables
    for seat in finished.seats * 2:
        seat.act()
    theirs.seats[0].act()
    shared.seats[0].act()
    page.goto(toy_server.url)
    expect(page.get_by_role("heading", name="Your games")).to_be_hidden()
    for table in tables:
        remember(page, table, table.seats[0])
        page.wait_for_timeout(5)
    remember(page, shared, shared.seats[1])

    page.reload()

    expect(page.locator("[data-status]")).to_have_text(
        [f"Your move, {MARKUP}", "Your move", f"Waiting for {MARKUP}", f"Finished: won by Ada and {MARKUP}"]
    )
    expect(page.get_by_role("link", name="Continue").nth(1)).to_have_attribute("href", f"/play/{mine.seats[0].token}")
    page.get_by_role("link", name="Continue").first.click()
    page.wait_for_url(shared.seats[1].url)


def test_a_game_is_forgotten_only_when_that_is_confirmed(page, toy_server, beacons_table):
    page.goto(toy_server.url)
    beacons_table.id = "gone"
    remember(page, beacons_table, beacons_table.seats[0])
    page.reload()
    expect(page.get_by_text("No longer on this server")).to_be_visible()

    page.get_by_role("button", name="Forget", exact=True).click()
    page.get_by_role("button", name="Keep it").click()
    assert len(held(page)) == 1
    page.get_by_role("button", name="Forget", exact=True).click()
    page.get_by_role("button", name="Forget it").click()

    expect(page.get_by_role("heading", name="Your games")).to_be_hidden()
    assert held(page) == []


@pytest.mark.parametrize("size", [DESKTOP, {"width": 900, "height": 700}, PHONE], ids=["desktop", "narrow", "phone"])
def test_every_page_fits_the_screen_and_loads_all_its_parts_from_here(new_page, shared_server, size):
    table = shared_server.create(GAME, ["human", "open"], names=["W" * 24, None])
    page, site = new_page(size), shared_server.url
    missing = []
    page.on("request", lambda request: request.url.startswith(site) or missing.append(request.url))
    page.on("response", lambda response: response.ok or missing.append(response.url))
    page.goto(site)
    remember(page, table, table.seats[0])

    for url in (site, f"{site}/new/{GAME}", table.created["host_url"], table.seats[1].url, f"{site}/dead"):
        page.goto(url, wait_until="networkidle")
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"], url

    assert missing == [f"{site}/dead"]
