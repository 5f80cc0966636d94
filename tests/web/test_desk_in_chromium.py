"""The clock, talk, notices, planning ahead and the host's desk, by clicking."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

import starhall
from starhall.hall import ahead
from tests.support import arranged_server
from tests.support.browser import DESKTOP, PHONE
from tests.support.clicking import Player
from tests.support.post_office import GAMES, text_of
from tests.support.server import Server, eventually

SLOW = {"pace": {"kind": "correspondence"}}
MARKUP = "<img src=x onerror=alert(1)> & co"


def agreeing(page):
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture
def table(shared_server):
    table = shared_server.create("stellar-conquest", ["human", "open", "open"], names=["Ada", "Bo", "Cy"], **SLOW)
    table.claimed()
    return table


@pytest.fixture(scope="module")
def arranged(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("arranged"), arranged_server.COMMAND) as running:
        yield running


@pytest.mark.parametrize(("size", "zone"), [(DESKTOP, "Asia/Tokyo"), (PHONE, "America/Chicago")])
def test_the_deadline_shows_in_the_readers_time_zone_with_the_state_of_their_orders(new_page, table, size, zone):
    ada = Player(new_page(size, timezone_id=zone, locale="en-GB")).open(table.seats[0].url)
    chip = ada.page.locator(".deadline")
    due = datetime.fromtimestamp(round(table.seats[0].get("/desk").json()["own"]["deadline"]["due"]), ZoneInfo(zone))
    expect(chip).to_contain_text("No orders")
    ada.click("Fill that in")
    expect(chip).to_contain_text("Draft")
    ada.click("Seal orders")
    expect(chip).to_contain_text("Final")

    chip.click()

    expect(ada.page.locator("#drawer")).to_contain_text(f"{due:%H:%M}")
    assert fits(ada.page)


def test_talk_reaches_those_it_is_for_as_text(new_page, table):
    ada, bo, cy = (
        Player(new_page(size)).open(seat.url) for seat, size in zip(table.seats, (DESKTOP, PHONE, DESKTOP), strict=True)
    )
    ada.click("Table talk")
    for hearer, text in (("To all", MARKUP), ("To Bo", "Leave Sirius to me.")):
        ada.page.get_by_label("To whom").select_option(label=hearer)
        ada.page.get_by_label("Your message").fill(text)
        ada.page.keyboard.press("Enter")
        expect(ada.page.get_by_label("Your message")).to_be_empty()

    for player, heard in ((bo, [MARKUP, "Leave Sirius to me."]), (cy, [MARKUP])):
        expect(player.page.locator("#strip .count")).to_have_text(str(len(heard)))
        player.click("Table talk")
        expect(player.page.locator(".talk p")).to_have_text(heard)
        expect(player.page.locator("#strip .count")).to_be_hidden()


def test_notes_are_kept_as_they_are_typed(new_page, table):
    notes = f"\n</textarea>{MARKUP}\nE, U and N press no buttons here."
    for typing in (True, False):
        ada = Player(new_page()).open(table.seats[0].url)
        ada.click("Table talk")
        ada.click("Notes")
        if typing:
            ada.page.get_by_label("Your notes").press_sequentially(notes)
            expect(ada.page.locator("#saved")).to_have_text("Saved.")
        expect(ada.page.get_by_label("Your notes")).to_have_value(notes)


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_the_host_runs_the_clock_calls_the_caretaker_and_rolls_back_with_consent(new_page, table, size):
    ada, bo, cy = table.seats
    host, player = agreeing(new_page(size)), Player(new_page(size)).open(bo.url)
    host.goto(table.host.url)
    due = ada.get("/desk").json()["own"]["deadline"]["due"]

    host.get_by_role("button", name="Add 6 hours").click()
    expect(host.locator(".talk")).to_contain_text("extended the deadline by 6 hours")
    assert ada.get("/desk").json()["own"]["deadline"]["due"] == due + 6 * 3600
    host.get_by_role("button", name="Pause").click()
    player.sees("The clock is stopped")
    host.locator(f"#more-{bo.seat} summary").click()
    host.get_by_role("button", name="Call the caretaker").click()
    player.sees("The computer is playing your seat")
    host.get_by_role("button", name="Propose it").click()
    player.sees("The host proposes to go back")
    assert fits(host)
    assert fits(player.page)
    player.click("Take it back")
    player.click("Agree")
    for other in (ada, cy):
        other.ask("vote", to=other.get("/desk").json()["rollback"]["to"], agree=True)

    expect(host.locator(".talk")).to_contain_text("All have agreed")
    expect(player.page.locator(".banner")).to_have_count(0)


def test_a_substitute_takes_a_seat_and_its_old_page_goes_dead(new_page, table):
    host, bo = agreeing(new_page()), Player(new_page()).open(table.seats[1].url)
    host.goto(table.host.url)
    host.locator(f"#more-{table.seats[1].seat} summary").click()
    host.get_by_role("button", name="Replace the player").click()

    table.server.http.post(host.get_by_role("textbox", name="Invitation for Bo").input_value(), json={"name": "Di"})

    expect(host.locator(".talk")).to_contain_text("Di has taken Bo’s seat")
    expect(bo.page.locator("#offline")).to_contain_text("has been replaced")


def test_the_form_sets_the_pace_and_the_front_page_puts_the_nearest_deadline_first(new_page, shared_server, table):
    page = new_page(PHONE)
    page.goto(f"{shared_server.url}/new/quantum")
    page.get_by_label("Who plays seat 2").select_option(label="A friend, by link")
    page.get_by_label("Pace").select_option(label="5 minutes a turn")
    page.locator("form button.primary").click()
    shared_server.http.post(page.get_by_role("textbox", name="Invitation for").input_value())
    sealed = shared_server.create("stellar-conquest", ["human", "open"])
    sealed.seats[0].act()
    for seat in (table.seats[0], sealed.seats[0]):
        Player(page).open(seat.url)

    page.goto(shared_server.url)

    expect(page.locator("#continue h3")).to_have_text(["Quantum", "Stellar Conquest", "Stellar Conquest"])
    expect(page.locator("[data-status]")).to_have_text(["Your move", "Your move", "Waiting for Rose"])
    expect(page.locator("#continue [data-due]").first).to_contain_text(re.compile(r"[2-5]:\d\d left"))


def test_an_address_is_confirmed_tested_and_unsubscribed(new_page, office, tmp_path):
    address = "ada@example.org"

    def follow(subject, route, button):
        other = new_page(PHONE)
        other.goto(re.search(rf"http\S+/{route}/\S+", text_of(office.wait_for(address, subject)))[0])
        other.get_by_role("button", name=button).click()
        expect(other.locator("form [role=status]")).to_be_visible()

    with Server(tmp_path, options=["--smtp", office.url("smtp"), "--mail-from", GAMES]) as server:
        seat, _ = server.create("quantum", ["human", "open"], **SLOW).claimed()
        ada = Player(new_page(timezone_id="Europe/Paris")).open(seat.url)
        ada.page.locator(".deadline").click()
        ada.page.get_by_role("textbox", name="E-mail").fill(address)
        ada.click("Save: E-mail")
        follow("confirm", "confirm", "Confirm my address")
        expect(ada.page.locator("#email .chip")).to_have_text("On")
        ada.click("Send a test")
        assert "(Europe/Paris)" in text_of(office.wait_for(address, "a test notice"))
        follow("a test notice", "unsubscribe", "Unsubscribe")

        expect(ada.page.locator("#email .chip")).to_have_count(0)


@pytest.mark.parametrize("name", ["stellar-conquest", "stelcon", "starfall"])
@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_turn_is_planned_on_the_map_and_played_when_it_comes(new_page, arranged, name, size):
    game, bot = starhall.new_game(name, players=2, seed=1), starhall.bot("normal", seed=1)
    while not (game.view(None).progress.split()[1:2] == ["2"] and ahead._is_turn(game.view(game.waiting[0]))):
        game.apply(game.waiting[0], bot.choose(game.view(game.waiting[0])))
    seats = arranged_server.table_from(arranged, game, ["open", "open"], **SLOW).claimed()
    active, idle = sorted(seats, key=lambda seat: seat.seat not in game.waiting)
    player = Player(new_page(size)).open(idle.url)

    player.click("Plan ahead")
    player.sees("Planning ahead")
    expect(player.prompt).to_contain_text("Next turn")
    player.click(player.page.locator("#actions [data-key=e]"))
    while player.page.locator("#dialog").count():
        player.click(player.page.locator("#dialog").get_by_role("button", name=re.compile("anyway|Let them go")))
    player.click("Done")
    player.sees("queued")
    expect(player.prompt).not_to_contain_text("Next turn")

    def play_on():
        for seat in (active, idle):
            decision = seat.view()["decision"]
            if decision and (seat is active or decision["terms"]["secret"]):
                seat.post("/actions", {"decision": decision["id"], "action": decision["default"]})
        return idle.get("/talk").json()

    assert [remark["text"] for remark in eventually(play_on)] == ["Your queued moves were played."]


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_game_master_inspects_a_trial_and_then_confirms_it(new_page, shared_server, size):
    table = shared_server.create("quantum", ["normal", "normal", "human"], options={"game_master": True})
    master = table.seats[2]
    anytime = master.wait()["view"]["anytime"]["id"]
    master.post("/actions", {"decision": anytime, "action": {"kind": "hold_trials"}}).raise_for_status()
    while "confirm_year" not in master.wait()["decision"]["kinds"]:
        master.act()
    before, player = table.spectator.view(), Player(new_page(size)).open(master.url)

    player.click("Inspect the trial")
    player.sees("This is how the year would end.")
    expect(player.page.locator("#actions button:visible")).to_have_count(0)
    assert table.spectator.view() == before
    player.click("Back")
    player.click("Confirm")

    assert table.spectator.view() != before
