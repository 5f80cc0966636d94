"""The screen's drawing and gestures, without a browser."""

from starhall.games.stelcon.narration import Narrator
from starhall.games.stelcon.rules.hops import Fly, Hop
from starhall.games.stelcon.rules.polls import Pass
from starhall.games.stelcon.screen import fights, menus
from tests.stelcon.scenes import AMBER, ROSE, TEAL, Scene
from tests.support.reader import Reader


def reader(scene, seat=TEAL, **more):
    return Reader(scene.game, seat, scene.do, scene.log, **more)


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
    seen, unseen = (fights.forecast(scene.view(seat), scene.table, "L0") for seat in (TEAL, ROSE))
    assert (seen.attack, seen.defence, round(seen.chance * 36)) == (3, "3", 21)
    assert unseen.defence == "1–3"
    assert unseen.chance > seen.chance


def test_cards_light_up_or_say_why_not_and_a_tap_gives_nothing_away():
    scene = Scene()
    scene.sector("L1", ROSE)
    scene.hand(TEAL, "fighter_wing", "asteroid_field", "hubris")
    page = reader(scene.start())
    assert [menus.prospect(page.view, card) for card in page.view.hand] == ["lit", "gift", ""]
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


def bystander(card, holder=None):
    scene = Scene()
    scene.sector("L0", holder)
    scene.ship(TEAL, "probe", "L0", came_from="H0")
    scene.hand(AMBER, card)
    scene.start_battle("L0").pass_to("post")
    return scene


def test_the_page_passes_for_a_lone_player_with_nothing_to_play_but_never_among_people():
    scene = bystander("asteroid_field")
    assert reader(scene, AMBER).automatic.action == Pass()
    assert reader(scene, AMBER, watched=True).automatic is None


def test_a_lone_player_is_stopped_to_meddle_between_players_and_against_militia_only_if_they_wish():
    assert reader(bystander("changing_fate", ROSE), AMBER).automatic is None
    page = reader(bystander("changing_fate"), AMBER)
    assert page.automatic.action == Pass()
    page.click("Card orders")
    page.click("Stop when")
    assert page.automatic is None


def test_a_seat_that_has_just_finished_is_asked_again_only_if_a_card_is_played():
    scene = Scene()
    scene.hand(TEAL, "scramble_fighters")
    scene.hand(ROSE, "scramble_fighters")
    page = reader(scene.start(), watched=True)
    page.click("Done building")
    assert page.automatic.action == Pass()
    scene.play(ROSE, "scramble_fighters")
    assert scene.window == "free"
    assert page.automatic is None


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
