"""The screen's drawing and gestures, without a browser."""

import re
from math import dist

import pytest

from starhall import screen
from starhall.games.stelcon.forecast import forecast
from starhall.games.stelcon.layout import Link
from starhall.games.stelcon.narration import Narrator
from starhall.games.stelcon.rules.building import BuildMod, BuildShip
from starhall.games.stelcon.rules.hops import Fly, Hop
from starhall.games.stelcon.screen import hand
from starhall.games.stelcon.screen.ring import ring_of
from tests.stelcon.scenes import AMBER, ROSE, TEAL, VIOLET, Scene
from tests.support.reader import Reader


class Page(Reader):
    """What is drawn depends on whether other people are at the table, too."""

    def draw(self):
        heard = [event for event in self.log if event.seen_by(self.seat)]
        drawn_from = self.game.rules, self.view, self.ui, self.sitters, lambda n: heard[-n:], 5, "table", "hash", None
        return self.screen.draw(screen.Scene(*drawn_from, watched=self.watched))


def reader(scene, seat=TEAL, **more):
    return Page(scene.game, seat, scene.do, scene.log, **more)


def tap(page, *places):
    for at in places:
        page.do(kind="tap", at=at)


def test_a_tap_sends_a_fleet_as_far_as_it_can_go_with_its_riders():
    scene = Scene()
    scene.sector("L0", TEAL)
    ship = scene.ship(TEAL, "dreadnaught", "H0", "engine")
    squad = scene.craft(TEAL, "H0")
    page = reader(scene.start(step="movement"))
    tap(page, "H0", "T0")
    assert scene.view(TEAL).draft.lines == (Hop(ship, "L0", {squad: 1}), Hop(ship, "T0", {squad: 1}))


def test_removing_a_move_removes_those_that_follow_from_it():
    scene = Scene()
    scene.sector("L0", TEAL)
    scene.ship(TEAL, "probe", "H0", "engine")
    squad = scene.craft(TEAL, "H0")
    page = reader(scene.start(step="movement"))
    tap(page, "H0", "T0", "H0", "R0")
    page.click("Remove this move")
    assert scene.view(TEAL).draft.lines == (Fly(squad, "R0"),)


def test_a_squad_with_no_room_aboard_flies_alongside():
    scene = Scene()
    ship = scene.ship(TEAL, "probe", "H0", "gun")
    squad = scene.craft(TEAL, "H0")
    page = reader(scene.start(step="movement"))
    tap(page, "H0")
    page.click("Squad")
    tap(page, "L0")
    assert scene.view(TEAL).draft.lines == (Hop(ship, "L0"), Fly(squad, "L0"))


def test_the_odds_of_an_attack_use_what_the_scout_saw():
    scene = Scene()
    scene.face_down("L0", "stronghold", TEAL)
    scene.ship(TEAL, "probe", "L0")
    scene.start(step="movement")
    seen, unseen = (forecast(scene.view(seat), scene.table, "L0") for seat in (TEAL, ROSE))
    assert (seen.attack, seen.defence, round(seen.chance * 36)) == (3, "3", 21)
    assert unseen.defence == "1–3"
    assert unseen.chance > seen.chance


def test_cards_light_up_or_say_why_not_and_a_tap_gives_nothing_away():
    scene = Scene()
    scene.sector("L1", ROSE)
    scene.hand(TEAL, "fighter_wing", "asteroid_field", "hubris")
    page = reader(scene.start())
    assert [hand.prospect(page.view, card) for card in page.view.hand] == ["lit", "gift", ""]
    page.click("Hubris")
    assert "Not now. Only after a battle's dice" in page.text
    page.click("Asteroid Field")
    tap(page, "L1")
    assert "asteroid_field" in page.view.hand


def test_a_card_with_two_targets_is_aimed_on_the_map():
    scene = Scene()
    scene.sector("L0", TEAL)
    scene.hand(TEAL, "charted_lane")
    page = reader(scene.start())
    page.click("Charted Lane")
    tap(page, "L0", "C2")
    assert scene.galaxy.lanes == (("L0", "C2"),)


def test_a_standing_order_is_written_in_the_form_and_played():
    scene = Scene(pace="correspondence")
    scene.ship(TEAL, "probe", "H0")
    scene.hand(TEAL, "fighter_wing")
    scene.hand(AMBER, "hubris", "act_of_the_galaxy")
    page = reader(scene.start(), AMBER)
    page.click("Card orders")
    page.do(kind="set_field", name="card", value="act_of_the_galaxy")
    page.set("Answering", "fighter_wing")
    page.click("Leave this order")
    assert "only to Fighter Wing" in page.text
    scene.play(TEAL, "fighter_wing")
    assert scene.discards == ["act_of_the_galaxy", "fighter_wing"]


def test_the_log_calls_a_place_by_the_name_that_it_had_then():
    scene = Scene()
    scene.top("sector", "stronghold")
    ship = scene.ship(TEAL, "probe", "H0")
    scene.dice(1, 6)
    scene.start(step="movement").hop(ship, "L0")
    scene.commit()
    scene.fight("L0")
    say = Narrator(scene.view(TEAL), {seat: seat.capitalize() for seat in scene.game.seats})
    assert [line.text for _, line in say.lines(scene.log) if line] == [
        "You moved Probe from your homeworld to your left.",
        "Your left turned out to be Stronghold.",
        "You attacked the militia at Stronghold.",
        "Dice: 1 to 6.",
        "The militia repelled you at Stronghold, 9 to 4.",
        "You pulled Probe back to your homeworld.",
        "Stronghold was discarded from your left.",
    ]


def test_a_rivals_quiet_turn_is_summed_up():
    scene = Scene(2)
    scene.sector("L2", ROSE, "kestrel")
    scene.start(ROSE).do(ROSE, BuildShip("corvette"), BuildMod("gun", "rose-corvette"))
    scene.done()
    scene.hop("rose-corvette", "L2")
    scene.commit()
    scene.skip_to(TEAL)
    for seat in (TEAL, None):
        assert "Rose built the Corvette and 1 MOD; moved to Kestrel." in reader(scene, seat).text


def test_a_turn_with_an_undo_is_told_in_full():
    scene = Scene(2).start(ROSE)
    for action in (BuildShip("corvette"), {"kind": "undo"}):
        scene.log += scene.game.apply(ROSE, action)  # The scene's audit does not follow an undo.
    scene.skip_to(TEAL)
    assert "Rose built the Corvette. § Rose took that back." in reader(scene).text


def test_a_defender_who_was_never_asked_still_sees_the_dice():
    scene = Scene(2)
    scene.sector("L0", TEAL, "kestrel")
    scene.sector("T0", ROSE)
    ship = scene.ship(ROSE, "flagship", "T0")
    scene.dice(5, 2)
    scene.start(ROSE).done()
    scene.hop(ship, "L0")
    scene.commit()
    scene.skip_to(TEAL)
    page = reader(scene)
    assert "Your battle at Kestrel" in page.text
    assert re.findall(r'class="die"[^>]*aria-label="(\d)"', page.draw().chrome) == ["5", "2"]


def told(scene, seat=TEAL):
    say = Narrator(scene.view(seat), {each: each.capitalize() for each in scene.game.seats})
    return {line.text: line for _, line in say.lines(scene.log) if line}


def test_a_card_that_strikes_the_reader_is_an_alert_even_if_the_sector_then_falls():
    scene = Scene()
    scene.sector("L0", TEAL, "kestrel")
    scene.ship(ROSE, "flagship", "L0")
    scene.hand(ROSE, "pirate_haven")
    scene.dice(6, 1)
    scene.start(ROSE, "operations").play(ROSE, "pirate_haven", target="L0")
    scene.fight("L0")
    assert scene.table.holder("L0") == ROSE
    assert [told(scene, seat)["Rose played Pirate Haven: Kestrel."].tone for seat in (TEAL, AMBER)] == ["bad", ""]


def test_the_log_places_an_outposts_mod_and_does_not_bury_solar_flares():
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel")
    outpost = scene.attach("L1", "combat_outpost")
    scene.hand(ROSE, "solar_flares")
    scene.start(ROSE).do(ROSE, BuildMod("gun", outpost))
    scene.play(ROSE, "solar_flares")
    assert "Rose built a gun on Combat Outpost at Kestrel." in told(scene)
    assert not told(scene)["Rose played Solar Flares."].routine


def test_the_first_turn_names_the_goal_the_teammate_and_only_what_the_race_can_build():
    team, vanguard = reader(Scene(6).start()).text, reader(Scene(races=["vanguard"]).start()).text
    assert "Conquer any rival’s homeworld to win. Violet is your teammate" in team
    assert "and a production MOD" in team
    assert "and a production MOD" not in vanguard
    assert "teammate" not in vanguard


def test_a_sectors_badge_counts_all_that_defends_it_and_no_attacker():
    scene = Scene()
    scene.sector("L1", ROSE, "stronghold")
    scene.ship(ROSE, "probe", "L1", "gun")
    scene.ship(TEAL, "flagship", "L1")
    sectors = reader(scene.start(step="operations")).draw().overlay["sectors"]
    assert re.search(r'id="at-L1".*?badge defence.*?>(\d+)</text>', sectors, re.DOTALL)[1] == str(3 + 2 + 1)


def test_good_and_bad_odds_differ_in_colour():
    scene = Scene()
    scene.sector("L0", ROSE, "stronghold")
    scene.ship(ROSE, "flagship", "L0")
    scene.ship(TEAL, "corvette", "H0")
    page = reader(scene.start(step="movement"))
    tap(page, "H0")
    drawn = page.draw()
    assert sorted(re.findall(r"mark target (\w+)", drawn.overlay["labels"])) == ["likely", "unlikely"]
    assert sorted(re.findall(r"chip odds (\w+)", drawn.chrome)) == ["likely", "unlikely"]


def test_a_teammates_moves_do_not_pass_for_the_readers_own():
    scene = Scene(6)
    scene.ship(TEAL, "probe", "H0")
    scene.ship(VIOLET, "probe", "H3")
    scene.start(step="movement")
    tap(reader(scene, VIOLET), "H3", "L3")
    page = reader(scene)
    assert "Go on without moving" in page.text
    assert page.text.index("Free to move") < page.text.index("The plan")
    assert page.draw().overlay["halos"].count("mark ready") == 1
    tap(page, "H0", "L0")
    assert "Commit moves" in page.text
    assert "mark ready" not in page.draw().overlay["halos"]


def test_ships_that_are_too_dear_are_folded_away():
    page = reader(Scene().start())
    assert "Too dear now: Flagship" in page.text
    page.click("Build the Corvette")
    assert "Too dear now: Cruiser, Dreadnaught, Flagship" in page.text


def test_a_reconstructed_value_is_not_called_printed():
    page = reader(Scene().start())
    tap(page, "H0")
    assert "base" in page.text
    assert "printed" not in page.text


def test_a_crew_lost_in_a_rivals_turn_is_an_alert():
    scene = Scene()
    crew = scene.attach(scene.ship(TEAL, "probe", "H0"), "combat_crew")
    scene.hand(ROSE, "no_fate")
    scene.start(ROSE).play(ROSE, "no_fate", target=crew)
    assert told(scene)["Your Combat Crew left play."].tone == "bad"
    assert told(scene, AMBER)["Teal’s Combat Crew left play."].routine


def test_a_crew_that_defects_is_an_alert():
    scene = Scene()
    crew = scene.attach(scene.ship(TEAL, "probe", "H0"), "combat_crew")
    ship = scene.ship(ROSE, "probe", "H1")
    scene.hand(ROSE, "defectors")
    scene.start(ROSE).play(ROSE, "defectors", target=crew, second=ship)
    assert told(scene)["Your Combat Crew defected to Rose’s Probe."].tone == "bad"


def test_links_between_the_same_two_sectors_are_drawn_apart():
    ring = ring_of(Scene().start().view(TEAL))
    links = [Link("L0", "L2", "bridge"), Link("L2", "L0", "token"), Link("L0", "L2", "token")]
    assert len({frozenset(curve.ports) for _, curve in ring.bridges(links)}) == 3
    assert all(dist(curve.ports[0], ring.points[link.a]) < 60 for link, curve in ring.bridges(links))


@pytest.mark.parametrize("rule", ["SI-32", "Scouting", "SI-49"])
def test_a_discarded_sector_cites_the_rule_that_discarded_it(rule):
    scene = Scene()
    if rule == "SI-32":
        scene.sector("L0", card="kestrel")
        scene.ship(TEAL, "probe", "L0", came_from="H0")
        scene.dice(1, 6)
        scene.start_battle("L0")
    elif rule == "Scouting":
        scene.face_down("L0", "kestrel")
        scene.craft(TEAL, "L0")
        scene.start(step="operations").do(TEAL, {"kind": "scout", "at": "L0"}, {"kind": "discard_sector"})
    else:
        scene.sector("L0", TEAL, "kestrel")
        scene.hand(TEAL, "supernova")
        scene.start().play(TEAL, "supernova", target="L0")
    assert told(scene)["Kestrel was discarded from your left."].rule == rule
