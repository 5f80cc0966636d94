"""The parts of a table's page that all games share, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.games import with_toys
from tests.support.parley import LONGEST_REMARK
from tests.support.parley.screen import LINGER
from tests.support.server import Server, eventually

SCREEN = "**/screen"
MARKUP = "<img src=x onerror=a()>"


def sit(page, seat):
    page.goto(seat.url)
    expect(page.locator("#prompt")).to_be_visible()
    return page


def off_turn(seat, action):
    seat.post("/actions", {"decision": seat.view()["view"]["anytime"]["id"], "action": action}).raise_for_status()


def say(seat, text):
    off_turn(seat, {"kind": "say", "text": text})


def with_habit(server, habit, seats=("human", "normal"), **options):
    """Seats at a table whose first poll is open, and at which the first has that habit."""
    seats = server.create("parley", seats, options=options).claimed()
    off_turn(seats[0], {"kind": "habit", "habit": habit})
    seats[0].act()
    return seats


def draw(seat, **body):
    answer = seat.table.server.http.post(f"/tables/{seat.table.id}/screen", json=body, headers=seat.headers)
    return answer.raise_for_status().json()


def polls_closed(seat):
    return len(seat.view()["view"]["votes"])


@pytest.fixture
def friends(toy_server):
    return toy_server.create("parley", ["human", "open"], options={"seconds": None}).claimed()


# The countdown.


def test_the_countdown_runs_down_and_the_page_then_says_that_the_time_ran_out(page, toy_server):
    teal, rose = toy_server.create("parley", ["human", "open"], options={"seconds": 7, "polls": 1}).claimed()
    sit(page, rose)
    expect(page.locator("#company")).to_have_text("Watched")
    expect(page.get_by_role("timer")).to_have_count(0)

    teal.act()

    expect(page.get_by_role("timer")).to_be_visible()
    expect(page.locator(".countdown.urgent b")).to_have_text(re.compile("^[1-3]$"))
    expect(page.locator(".answered")).to_have_text("the time ran out")
    expect(page.get_by_role("timer")).to_have_count(0)


def test_a_reload_does_not_wind_the_countdown_back(page, toy_server):
    teal, _ = with_habit(toy_server, "ask", ["human", "open"], seconds=600)
    expect(sit(page, teal).locator(".countdown b")).to_have_text(re.compile("^59[0-8]$"))
    assert int(sit(page, teal).locator(".countdown b").inner_text()) <= 598


def test_against_bots_there_is_no_countdown(page, toy_server):
    sit(page, with_habit(toy_server, "ask")[0])
    expect(page.get_by_role("button", name="Object")).to_be_visible()
    expect(page.locator("#company")).to_have_text("Alone")
    expect(page.get_by_role("timer")).to_have_count(0)


# Automatic answers.


@pytest.mark.parametrize("tabs", [1, 2])
def test_a_long_run_of_polls_is_passed_to_its_end(new_page, toy_server, tabs):
    teal, *_ = with_habit(toy_server, "pass", ["human", "normal", "normal"], polls=60)
    for page in [sit(new_page(), teal) for _ in range(tabs)]:
        expect(page.locator("#prompt")).to_have_text("Adjourned", timeout=60_000)
        expect(page.get_by_role("alert")).to_have_count(0)


def test_a_pause_ends_once_and_only_for_its_own_decision(toy_server):
    teal, rose = with_habit(toy_server, "linger", ["human", "open"], seconds=None)
    rose.act()
    first = draw(teal)
    assert (first["pause"], polls_closed(teal)) == (LINGER, 0)
    assert draw(teal)["decision"] == first["decision"]

    second = draw(teal, paused=first["decision"])
    rose.act()
    again = draw(teal, paused=first["decision"])

    assert (again["decision"], again["pause"], polls_closed(teal)) == (second["decision"], LINGER, 1)


def test_a_change_of_mind_during_the_pause_stops_the_answer(toy_server):
    teal, _ = with_habit(toy_server, "linger")
    decision = draw(teal)["decision"]
    off_turn(teal, {"kind": "habit", "habit": "ask"})
    after = draw(teal, paused=decision)
    assert (after["decision"], after["pause"]) == (decision, None)


def test_a_busy_table_does_not_keep_a_pause_from_ending(page, toy_server):
    teal, rose = with_habit(toy_server, "linger", ["human", "open"], seconds=None)
    rose.act()
    sit(page, teal)
    eventually(lambda: say(rose, "Hurry") or polls_closed(teal), timeout=20)


def test_an_automatic_answer_leaves_a_refusal_on_the_page(toy_server):
    teal, _ = with_habit(toy_server, "linger")
    refused = draw(teal, gesture={"kind": "speak", "value": "x" * 99}, anytime=draw(teal)["anytime"])
    after = draw(teal, ui=refused["ui"], paused=refused["decision"])
    assert after["decision"] != refused["decision"]
    assert "Keep it short" in after["chrome"]


def test_a_click_that_is_overtaken_says_so_but_the_second_of_two_does_not(toy_server):
    teal, _ = with_habit(toy_server, "ask", polls=3)
    decision, default = draw(teal)["decision"], teal.view()["view"]["decision"]["default"]
    for _ in range(2):
        assert not draw(teal, gesture={"kind": "act", "action": default}, decision=decision)["refused"]
    late = draw(teal, gesture={"kind": "act", "action": {"kind": "object"}}, decision=decision)
    assert "it did not count" in late["chrome"]


@pytest.mark.parametrize("lost", ["request", "response"])
def test_an_automatic_answer_that_is_lost_on_the_way_does_not_stall_the_game(page, toy_server, lost):
    teal, _ = with_habit(toy_server, "linger")
    dropped = []

    def drop_one(route):
        if dropped or not route.request.post_data_json.get("paused"):
            return route.continue_()
        dropped.append(route.fetch() if lost == "response" else route)
        return route.abort()

    page.route(SCREEN, drop_one)
    expect(sit(page, teal).locator("#prompt")).to_have_text("Adjourned")
    assert dropped


def test_an_illegal_automatic_answer_is_logged_and_the_player_is_asked(tmp_path):
    server = Server(tmp_path, env=with_toys(tmp_path)).start()
    try:
        drawn = draw(with_habit(server, "blunder")[0])
    finally:
        server.stop()
    assert (bool(drawn["decision"]), drawn["pause"], drawn["ui"]) == (True, None, {})
    assert "automatic answer is illegal" in server.errors


# Text boxes and selects.


def test_a_remark_is_sent_once_as_text_and_its_box_emptied(new_page, friends):
    mine, theirs = (sit(new_page(), seat) for seat in friends)
    box = mine.get_by_label("Remark")
    box.fill(MARKUP)
    box.press("Enter")
    box.press("Enter")
    box.fill("and more")
    mine.get_by_role("button", name="Send").click()

    expect(theirs.locator(".said")).to_have_text([MARKUP, "and more"])
    expect(box).to_have_value("")


def test_text_being_typed_keeps_its_caret_and_focus_through_redraws(page, friends):
    teal, rose = friends
    box = sit(page, teal).get_by_label("Remark")
    box.press_sequentially("hold Rigel")
    for _ in "Rigel":
        page.keyboard.press("ArrowLeft")

    say(rose, "Well?")
    teal.act()
    expect(page.get_by_role("button", name="Object")).to_be_visible()
    page.keyboard.type("up ")

    expect(page.locator(".said")).to_have_text("Well?")
    expect(box).to_have_value("hold up Rigel")


def test_unsent_text_comes_back_with_its_box(page, friends):
    box = sit(page, friends[0]).get_by_label("Remark")
    box.fill("half a thought")
    page.get_by_role("button", name="Table", exact=True).click()
    expect(box).to_have_count(0)
    page.get_by_role("button", name="Close").click()
    expect(box).to_have_value("half a thought")


def test_a_remark_that_is_refused_or_lost_comes_back(page, friends):
    box = sit(page, friends[0]).get_by_label("Remark")
    box.evaluate("(box, text) => (box.value = text)", long := "x" * (LONGEST_REMARK + 1))
    box.press("Enter")
    expect(page.locator("#refusal")).to_contain_text("Keep it short")
    expect(box).to_have_value(long)

    page.route(SCREEN, lambda route: route.abort(), times=1)
    box.fill("anyone there?")
    box.press("Enter")
    expect(page.locator("#offline")).to_be_visible()
    expect(box).to_have_value("anyone there?")


def test_a_select_sends_its_choice_and_shows_what_the_server_holds(page, friends):
    teal, _ = friends
    select = sit(page, teal).get_by_label("Habit")
    select.select_option("Linger")
    eventually(lambda: teal.view()["view"]["standing"].get("habit") == {"kind": "habit", "habit": "linger"})
    expect(select).to_have_value("linger")

    off_turn(teal, {"kind": "habit", "habit": "ask"})

    expect(select).to_have_value("ask")
