"""Options and teams on the form for a new table, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE

DEFAULTS = {"polls": 2, "seconds": 15, "silence": "default", "duel": False, "whispers": None}


@pytest.fixture
def form(page, toy_server):
    page.goto(f"{toy_server.url}/new/parley")
    return page


def option(form, name):
    return form.locator(f"[data-option={name}]")


def created(form):
    """Submit the form, and give the view of the seat that it leads to."""
    form.get_by_role("button", name="Create table").click()
    form.wait_for_url("**/play/*")
    table = form.evaluate("JSON.parse(document.body.dataset.table).id")
    return form.evaluate(f"fetch('/api/tables/{table}/view').then((answer) => answer.json())")["view"]


def test_an_untouched_form_and_a_quick_game_both_give_the_usual_table(form, toy_server):
    view = created(form)
    assert (len(view["seats"]), view["options"]) == (3, DEFAULTS)

    form.goto(toy_server.url)
    form.locator(".game", has_text="Parley").get_by_role("button", name="Quick game").click()
    expect(form.locator(".seats li")).to_have_count(3)


def test_each_kind_of_option_reaches_the_game_and_the_tables_menu(form):
    form.get_by_label("6 players").check()
    form.get_by_label("Polls on a motion").fill("9")
    form.get_by_label("No limit").check()
    expect(option(form, "seconds").get_by_role("spinbutton")).to_be_disabled()
    form.get_by_label("Silence").select_option("A stand-in answers")
    option(form, "whispers").get_by_label("Off").uncheck()

    assert created(form)["options"] == DEFAULTS | {"polls": 9, "seconds": None, "silence": "bot", "whispers": 0}
    form.get_by_role("button", name="Table").click()
    expect(form.locator("#panel-menu b")).to_have_text(
        ["Polls on a motion: 9.", "Seconds: No limit.", "Silence: A stand-in answers.", "Whispers: 0."]
    )
    expect(form.locator("#panel-menu .team")).to_have_text(["Team A", "Team B", "Team C"] * 2)


def test_an_option_for_other_numbers_of_players_is_hidden_and_not_sent_even_if_wrong(form):
    expect(option(form, "duel")).to_be_hidden()
    form.get_by_label("2 players").check()
    form.get_by_label("Duel").check()
    form.get_by_label("6 players").check()
    option(form, "whispers").get_by_label("Off").uncheck()
    option(form, "whispers").get_by_role("spinbutton").fill("99")

    form.get_by_label("4 players").check()

    expect(form.locator("[data-option]:visible")).to_have_count(3)
    assert created(form)["options"] == DEFAULTS


@pytest.mark.parametrize(
    ("typed", "fault"),
    [("0", "rangeUnderflow"), ("601", "rangeOverflow"), ("1.5", "stepMismatch"), ("", "valueMissing")],
)
def test_a_number_out_of_bounds_holds_up_the_form_at_its_field(form, typed, fault):
    field = option(form, "seconds").get_by_role("spinbutton")
    field.fill(typed)
    form.get_by_role("button", name="Create table").click()
    expect(field).to_be_focused()
    assert field.evaluate(f"(field) => field.validity.{fault}")


@pytest.mark.parametrize("size", [DESKTOP, PHONE, {"width": 320, "height": 640}], ids=["desktop", "phone", "small"])
def test_six_seats_show_their_teams_and_fit_the_screen(form, size):
    def overflowing():
        return form.evaluate("""[...document.querySelectorAll(".card *")]
            .filter((part) => part.getBoundingClientRect().right > part.closest(".card").getBoundingClientRect().right)
            .map((part) => part.outerHTML)""")

    form.set_viewport_size(size)
    expect(form.locator(".team:visible")).to_have_count(0)
    form.get_by_label("6 players").check()
    form.get_by_label("Who plays seat 4").select_option("A friend, by link")
    expect(form.locator(".team:visible")).to_have_text(["Team A", "Team B", "Team C"] * 2)
    assert (overflowing(), form.evaluate("document.documentElement.scrollWidth")) == ([], size["width"])

    form.get_by_role("button", name="Create table").click()
    form.wait_for_url("**/host/*")
    expect(form.locator(".team")).to_have_text(["Team A", "Team B", "Team C"] * 2)
    assert (overflowing(), form.evaluate("document.documentElement.scrollWidth")) == ([], size["width"])
