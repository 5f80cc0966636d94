"""The position in words, and every choice of the map made without it."""

from lxml import html

from starhall.games.stelcon.rules.hops import Hop
from tests.stelcon import test_screen_questions as questions
from tests.stelcon.scenes import ROSE, TEAL, Scene
from tests.stelcon.test_screen import Page


class Listener(Page):
    """Has no map."""

    def draw(self):
        return super().draw()._replace(overlay={})

    def told(self, selector=".told li"):
        found = html.fromstring(f"<main>{self.draw().chrome}</main>").cssselect(selector)
        return [" ".join(it.text_content().split()) for it in found]


def listener(scene, seat=TEAL):
    page = Listener(scene.game, seat, scene.do, scene.log)
    page.click("In words")
    return page


def test_every_location_can_be_opened_and_names_what_is_one_jump_away():
    scene = Scene()
    scene.sector("L0", TEAL, "xetar")
    scene.sector("R2", ROSE, "xetar")
    page = listener(scene.start())
    opened = {it.gesture["at"] for it in page.controls() if it.gesture["kind"] == "select"}
    assert opened == set(scene.table.layout.locations)
    page.click("Xetar (your left)")
    assert page.told(".neighbours button") == [
        "See your homeworld",
        "See your top",
        "See Rose’s top",
        "See Xetar (Amber’s right)",
    ]


def test_a_fleet_is_sent_from_the_account_knowing_the_odds():
    scene = Scene()
    scene.sector("L0", ROSE, "stronghold")
    scene.ship(TEAL, "probe", "H0")
    page = listener(scene.start(step="movement"))
    assert page.told()[1] == "At your gates: Rose holds Stronghold, one jump from your homeworld."
    page.click("Your homeworld")
    page.click("In words")
    assert "To Stronghold: 58% to win, and 0.4 ships lost on average." in page.told()
    page.click("To Stronghold")
    assert scene.view(TEAL).draft.lines == (Hop("teal-probe", "L0"),)
    assert "Attack on Stronghold: 3 against 3, 58% to win." in page.told()


def test_a_card_is_aimed_at_an_empty_place():
    scene = Scene()
    scene.sector("L0", TEAL, "kestrel")
    scene.hand(TEAL, "charted_lane")
    page = listener(scene.start())
    for label in ("Charted Lane", "Kestrel", "Amber’s centre"):
        page.click(label)
    assert scene.galaxy.lanes == (("L0", "C2"),)


def test_a_retreat_is_chosen_from_the_account():
    page = listener(scene := questions.retreat())
    page.click(scene.table.printed("R1").name)
    assert scene.where("rose-corvette") == "R1"


def test_a_battle_comes_first_for_a_spectator_too_and_its_end_is_spoken_unasked():
    scene = Scene()
    scene.ship(TEAL, "probe", "H1", came_from="L1")
    scene.sector("L1", TEAL)
    scene.onlooker()
    scene.dice(3, 4)
    scene.start_battle("H1").pass_to("post")
    assert listener(scene, None).told()[1] == (
        "Battle at Rose’s homeworld: Teal 6, after rolling 3, against Rose 9, after rolling 4; the defence is ahead."
    )
    scene.pass_all()
    assert "Your Probe at Rose’s homeworld was destroyed." in listener(scene).told("[aria-live] p")
