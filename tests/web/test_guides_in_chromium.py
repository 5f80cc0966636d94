"""Each guided game, from the front page to its end, by touch on a phone."""

from starhall import catalog
from tests.support.axe import faults_of
from tests.support.browser import PHONE
from tests.support.clicking import Player
from tests.test_guides import MOST_CLICKS, every_game


@every_game
def test_it_is_finished_by_tapping_what_is_ringed(shared_server, new_page, game_id):
    page = new_page(PHONE, has_touch=True, reduced_motion="reduce")
    page.goto(shared_server.url)
    page.locator(f".game:has([data-quick={game_id}]) [data-learn]").tap()
    page.wait_for_url("**/play/*")
    me, taps, last = Player(page).ready(), 0, None
    assert faults_of(page) == []
    while page.locator("[data-coached], #farewell").first.get_attribute("id") != "farewell":
        target = page.locator("#coach").get_attribute("data-target")
        if target == last:
            page.wait_for_timeout(360)  # Or it would count as a double tap.
        page.locator("[data-coached]").tap()
        me.ready()
        last = target
        assert (taps := taps + 1) <= MOST_CLICKS
    assert taps >= len(catalog.part(game_id, "guide").GUIDE.lessons)
    assert faults_of(page) == []
