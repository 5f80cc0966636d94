"""Each of the rarer questions says what it is about, and is answered by clicking."""

import pytest

from starhall.games.stelcon.events import BattleBegan
from starhall.games.stelcon.rules.aftermath import LoseShip
from tests.stelcon.scenes import AMBER, ROSE, TEAL, VIOLET, Scene
from tests.support.reader import Reader


def beaten(*refuges):
    scene = Scene()
    scene.sectors(ROSE, "T1", *refuges)
    scene.ship(ROSE, "probe", "T1", "gun", "explorer_crew")
    scene.ship(ROSE, "corvette", "T1")
    scene.ship(TEAL, "flagship", "T1", "gun")
    scene.dice(6, 1)
    return scene.start_battle("T1")


def casualty():
    return beaten("L1")


def retreat(refuges=("L1", "R1")):
    scene = beaten(*refuges)
    scene.do(ROSE, LoseShip("rose-probe"))
    return scene


def forced_retreat():
    return retreat(())


def shelter():
    scene = Scene()
    scene.sectors(ROSE, "T1", "L1", "R1")
    for at in ("L1", "R1"):
        scene.attach(at, "trading_outpost")
    scene.ship(ROSE, "flagship", "T1", "squad")
    scene.ship(TEAL, "flagship", "T1", "gun")
    scene.dice(6, 1)
    return scene.start_battle("T1")


def payment():
    scene = Scene()
    scene.sector("L0")
    scene.ship(TEAL, "dreadnaught", "L0", "gun", "engine", "squad")
    scene.ship(TEAL, "probe", "L0")
    scene.hand(TEAL, "warriors_fate")
    scene.start_battle("L0").pass_to("post")
    scene.play(TEAL, "warriors_fate")
    return scene


def claim():
    scene = Scene(6)
    scene.sector("L0", card="kestrel")
    scene.ship(TEAL, "flagship", "L0")
    scene.ship(VIOLET, "probe", "L0")
    scene.dice(6, 1)
    return scene.start_battle("L0")


def gift():
    scene = Scene()
    scene.sector("L0")
    scene.ship(TEAL, "probe", "L0", came_from="H0")
    scene.hand(AMBER, "hubris")
    scene.dice(1, 6)
    scene.start_battle("L0").pass_to("post")
    scene.play_for(AMBER, "hubris", TEAL)
    return scene


def peeking():
    scene = Scene()
    crew = scene.attach(scene.ship(TEAL, "probe", "H0"), "telepath_crew")
    scene.top("conquest", "nebula")
    scene.top("sector", "murk")
    scene.start().use(TEAL, crew, "peek")
    return scene


def resettling():
    scene = Scene()
    scene.sector("L0", TEAL, "kestrel")
    scene.ship(TEAL, "probe", "L0")
    scene.top("sector", "murk")
    scene.hand(TEAL, "supernova")
    scene.dice(6)
    scene.start().play(TEAL, "supernova", target="L0")
    return scene


def storing():
    scene = Scene()
    for at, card in (("L0", "kestrel"), ("R0", "murk")):
        scene.sector(at, TEAL, card)
        scene.attach(at, "genetic_libraries")
    scene.sector("L1", ROSE, "stronghold")
    scene.ship(TEAL, "corvette", "L1", "explorer_crew")
    scene.dice(1, 6)
    return scene.start_battle("L1")


def reinfiltrating():
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel")
    scene.attach(scene.ship(ROSE, "probe", "L1"), "infiltrator_crew", owner=AMBER)
    scene.ship(ROSE, "cruiser", "L1")
    scene.ship(TEAL, "flagship", "L1", "gun")
    scene.dice(6, 1)
    scene.start_battle("L1").do(ROSE, LoseShip("rose-probe"))
    return scene


def playing_on():
    scene = Scene(2, round=40, round_limit=None)
    scene.points(ROSE, 3)
    scene.start(ROSE, "operations").skip_to(TEAL, "playing_on")
    return scene


def shortage():
    scene = Scene()
    scene.sector("L0", TEAL, "ashfall")
    scene.ship(TEAL, "dreadnaught", "L0", "gun", "squad")
    scene.ship(TEAL, "probe", "H0")
    return scene.start()


def asked(scene):
    return Reader(scene.game, scene.game.waiting[0], scene.do, scene.log)


def test_a_casualty_is_chosen_knowing_what_goes_down_with_it():
    page = asked(scene := casualty())
    page.click("Lose your Probe firepower 2, with 1 gun and Explorer Crew")
    assert scene.docked(ROSE, "probe") == "salvage_yard"


def test_a_retreat_is_chosen_on_the_map():
    page = asked(scene := retreat())
    assert "Choose where Rose must go" in page.text
    page.do(kind="tap", at="R1")
    assert scene.where("rose-corvette") == "R1"


def test_a_retreat_with_no_refuge_warns_that_it_is_an_attack():
    page = asked(scene := forced_retreat())
    page.click("Rose’s left to attack it at once")
    assert [it.at for it in scene.heard(BattleBegan)] == ["T1", "L1"]


def test_a_squad_is_sent_to_shelter():
    page = asked(scene := shelter())
    assert "Choose where Rose’s squad goes" in page.text
    page.do(kind="tap", at="L1")
    assert scene.craft_at("L1") == ["squad"]


def test_warriors_fate_is_paid_for_with_two_mods():
    page = asked(scene := payment())
    assert "Lose a ship, or disable 2 MODs" in page.text
    page.click("Disable a gun on your Dreadnaught")
    assert "Disable 1 MOD" in page.text
    page.click("Disable an engine on your Dreadnaught")
    assert scene.mods_on("teal-dreadnaught") == ["disabled engine", "disabled gun"]


def test_warriors_fate_is_paid_for_with_a_ship():
    asked(scene := payment()).click("Lose your Probe")
    assert scene.where("teal-probe") is None


def test_a_sector_won_together_is_claimed():
    asked(scene := claim()).click("Violet takes Kestrel")
    assert scene.table.holder("L0") == VIOLET


def test_a_gift_says_whom_it_is_for_and_is_aimed():
    page = asked(scene := gift())
    assert "Amber played Hubris for you. Choose how it works." in page.text
    page.click("Swap")
    assert scene.table.holder("L0") == TEAL


@pytest.mark.parametrize(("button", "discards"), [("Leave both", []), ("Discard both", ["nebula"])])
def test_telepaths_see_both_cards(button, discards):
    page = asked(scene := peeking())
    assert "Next sector Murk" in page.text
    assert "Next conquest card Nebula" in page.text
    page.click(button)
    assert (scene.asked, scene.discards) == ("star_dock", discards)


@pytest.mark.parametrize(("button", "fuel"), [("Explore, with sensors +1", 3), ("Take the base fuel", 2)])
def test_a_new_sector_is_resettled(button, fuel):
    asked(scene := resettling()).click(button)
    assert (scene.asked, scene.yields("L0")) == ("star_dock", fuel)


def test_a_lost_crew_is_stored():
    page = asked(scene := storing())
    assert "Explorer Crew is lost" in page.text
    page.click("Murk")
    [library] = scene.table.cards_on("R0")
    assert scene.cards_on(library.id) == ["explorer_crew"]


@pytest.mark.parametrize(("button", "aboard"), [("Teal’s Flagship", ["infiltrator_crew"]), ("Discard it", [])])
def test_an_infiltrator_changes_ship(button, aboard):
    asked(scene := reinfiltrating()).click(button)
    assert scene.cards_on("teal-flagship") == aboard
    assert scene.asked != "reinfiltrating"


@pytest.mark.parametrize(("button", "over"), [("Play on", False), ("Stop", True)])
def test_playing_on_is_decided_with_the_points_in_view(button, over):
    scene = playing_on()
    assert "If all stop now: Rose 3 points, you 0 points." in asked(scene).text
    while scene.asked == "playing_on":
        asked(scene).click(button)
    assert bool(scene.game.result) == over


def test_a_shortage_lists_what_each_scuttling_saves_before_all_else():
    page = asked(scene := shortage())
    assert "You are 2 fuel short" in page.text
    assert page.text.index("Scuttle your Dreadnaught at Ashfall, with 1 gun · saves 5 fuel") < page.text.index(
        "Cruiser"
    )
    page.click("Scuttle your squad")
    page.click("Scuttle your Probe")
    page.click("Done building")
    assert scene.asked == "movement"
